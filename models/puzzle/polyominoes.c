#include "models/puzzle/polyominoes.h"

#include <string.h>

/* Rows end in `/`. */
static const struct {
    const char *name, *rows;
} polyominoes[] = {
    {"I2", "XX"},         {"I3", "XXX"},       {"L3", "XX/X"},    {"I4", "XXXX"},
    {"L4", "XXX/X"},      {"O4", "XX/XX"},     {"S4", ".XX/XX"},  {"T4", "XXX/.X"},
    {"F5", ".XX/XX/.X"},  {"I5", "XXXXX"},     {"L5", "XXXX/X"},  {"N5", "XXX/..XX"},
    {"P5", "XXX/XX"},     {"T5", "XXX/.X/.X"}, {"U5", "XXX/X.X"}, {"V5", "XXX/X/X"},
    {"W5", "XX/.XX/..X"}, {"X5", ".X/XXX/.X"}, {"Y5", "XXXX/.X"}, {"Z5", "XX/.X/.XX"}};

bool gc_draw_polyomino(const char *name, char kind, gc_pattern *pattern) {
    *pattern = (gc_pattern){0};
    for (size_t k = 0; k < sizeof polyominoes / sizeof *polyominoes; k++) {
        if (strcmp(name, polyominoes[k].name) != 0) continue;
        gc_mark mark = {.kind = kind};
        for (const char *at = polyominoes[k].rows; *at; at++) {
            if (*at == 'X') pattern->marks[pattern->mark_count++] = mark;
            mark.column++;
            if (*at == '/') mark = (gc_mark){(int8_t)(mark.row + 1), 0, kind};
        }
    }
    return pattern->mark_count > 0;
}
