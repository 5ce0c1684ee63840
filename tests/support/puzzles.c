#include "tests/support/puzzles.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ANY(random, choices)                                                                       \
    ((choices)[below((random), (int)(sizeof(choices) / sizeof *(choices)))])

static int below(gc_random *random, int bound) {
    return (int)gc_random_below(random, (uint64_t)bound);
}

__attribute__((format(printf, 2, 3))) static void type(char *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t used = strlen(text);
    vsnprintf(text + used, PUZZLE_TEXT_SIZE - used, format, arguments);
    va_end(arguments);
}

static void type_rows(char *text, bool is_hex, int count, char rows[][ORACLE_SIDE + 1]) {
    for (int row = 0; row < count; row++) {
        if (is_hex) type(text, "%*s", count - 1 - row, "");
        for (const char *cell = rows[row]; *cell; cell++)
            type(text, is_hex && cell[1] ? "%c " : "%c", *cell);
        type(text, "\n");
    }
}

static void draw_pattern(gc_random *random, typed_puzzle *self) {
    static const char *const alphabets[] = {"XX_*+..", "X_", "__.", "XX.", "X*+_"};
    oracle_pattern *pattern = &self->known.patterns[self->known.pattern_count++];
    const char *alphabet = ANY(random, alphabets);
    for (bool is_placed = false, asks = false; !is_placed || !asks;) {
        *pattern = (oracle_pattern){.rows = 1 + below(random, 3), .columns = 2 + below(random, 2)};
        is_placed = asks = false;
        for (int k = 0; k < pattern->rows * pattern->columns; k++) {
            const char mark = alphabet[below(random, (int)strlen(alphabet))];
            pattern->marks[k / pattern->columns][k % pattern->columns] = mark;
            is_placed |= strchr("X_+", mark) != NULL;
            asks |= strchr("X_*", mark) != NULL;
        }
    }
    type_rows(self->rule, self->known.is_hex, pattern->rows, pattern->marks);
    type(self->rule, "\n");
}

static void draw_statement(gc_random *random, typed_puzzle *self) {
    static const char *const subjects[] = {"X", "X", "X", "empty", "empty", "cell", "outside"};
    static const char *const objects[] = {"X", "X", "X", "X", "empty", "empty", "X+empty"};
    static const char *const counts[] = {"0",     "0",   "1..",   "1..",    "1",       "2",
                                         "3",     "..1", "..2",   "2..",    "1..2",    "2..3",
                                         "..1/2", "1/2", "1/3..", "1..2/3", "1/4..3/4"};
    static const char *const on_squares[] = {"grid",       "king",       "knight",   "leaper:0,2",
                                             "leaper:1,3", "leaper:2,2", "rook",     "bishop",
                                             "queen",      "rider:1,2",  "rider:0,2"};
    static const char *const on_hexagons[] = {"grid", "knight", "rook"};
    oracle_statement *statement = &self->known.statements[self->known.statement_count++];
    snprintf(statement->subject, ORACLE_WORD, "%s", ANY(random, subjects));
    snprintf(statement->object, ORACLE_WORD, "%s", ANY(random, objects));
    snprintf(statement->count, ORACLE_WORD, "%s", ANY(random, counts));
    const bool is_outside = *statement->subject == 'o';
    do
        snprintf(statement->move, ORACLE_WORD, "%s",
                 self->known.is_hex ? ANY(random, on_hexagons) : ANY(random, on_squares));
    while (is_outside && strchr("rbq", *statement->move));
    const bool names_zero = strchr(".0", *statement->count) || statement->count[1] == '/';
    statement->is_negated = is_outside ? !names_zero : below(random, 4) == 0;
    type(self->rule, "each %s sees %s%s %s by %s\n", statement->subject,
         statement->is_negated ? "not " : "", statement->count, statement->object, statement->move);
}

static void draw_rule(gc_random *random, typed_puzzle *self) {
    static const char *const turns[] = {"all", "all", "rotate", "none"};
    static const struct goal {
        const char *line;
        int per_x, per_empty;
    } goals[] = {{"c no goal", 1, 0},
                 {"most X", 1, 0},
                 {"fewest X", 1, 0},
                 {"fewest X", 1, 0},
                 {"most empty", 0, 1},
                 {"fewest empty", 0, 1},
                 {"most 2 X - 3 empty", 2, -3},
                 {"fewest empty + -2 X", -2, 1},
                 {"fewest 5 X + 2 empty", 5, 2},
                 {"most X + empty", 1, 1}};
    oracle_puzzle *known = &self->known;
    const struct goal goal = ANY(random, goals);
    known->is_fewest = *goal.line == 'f';
    known->per_x = goal.per_x;
    known->per_empty = goal.per_empty;
    known->turn = ANY(random, turns);
    for (int left = 1 + below(random, 2) + below(random, 2); left > 0; left--)
        (below(random, 3) ? draw_statement : draw_pattern)(random, self);
    type(self->rule, "%s\nturn %s\ngrid %s\n", goal.line, known->turn,
         known->is_hex ? "hex" : "square");
}

/* A shape's corners are cells, so that the rows that are drawn are the rows of its board. */
static char draw_cell(gc_random *random, const typed_puzzle *self, int row, int column) {
    static const char cells[] = "........##X_";
    if (self->outline == GRIDCERT_TRIANGLE) return column <= row ? '.' : '#';
    if (self->outline == GRIDCERT_HEXAGON) return abs(column - row) < self->side ? '.' : '#';
    const bool is_corner = (row == 0 || row == self->known.height - 1) &&
                           (column == 0 || column == self->known.length - 1);
    return self->outline == GRIDCERT_RECTANGLE || is_corner
               ? '.'
               : cells[below(random, sizeof cells - 1)];
}

void draw_puzzle(gc_random *random, typed_puzzle *self) {
    *self = (typed_puzzle){.known.is_hex = below(random, 3) == 0};
    oracle_puzzle *known = &self->known;
    draw_rule(random, self);
    self->outline = (gridcert_outline)below(random, known->is_hex ? 4 : 2);
    if (self->outline == GRIDCERT_TRIANGLE)
        known->length = known->height = self->side = 1 + below(random, 5);
    if (self->outline == GRIDCERT_HEXAGON)
        known->length = known->height = 2 * (self->side = 1 + below(random, 2)) - 1;
    while (!self->side && (!known->length || known->length * known->height > ORACLE_CELLS)) {
        known->length = 1 + below(random, 6);
        known->height = 1 + below(random, 6);
        const bool may_wrap = !known->is_hex || self->outline == GRIDCERT_RECTANGLE;
        known->wraps_length = may_wrap && below(random, 3) == 0;
        known->wraps_height = may_wrap && below(random, 3) == 0;
    }
    for (int row = 0; row < known->height; row++)
        for (int column = 0; column < known->length; column++)
            known->cells[row][column] = draw_cell(random, self, row, column);
    type_rows(self->shape, known->is_hex, known->height, known->cells);
}

gridcert_status pose_puzzle(const typed_puzzle *self, gridcert_board **board,
                            gridcert_error *error) {
    const oracle_puzzle *known = &self->known;
    const gridcert_wrap wrap = (known->wraps_length ? GRIDCERT_WRAP_LENGTH : 0) |
                               (known->wraps_height ? GRIDCERT_WRAP_HEIGHT : 0);
    gridcert_rule *rule;
    gridcert_status status =
        gridcert_rule_parse(self->rule, strlen(self->rule), "rule", &rule, error);
    if (status) return status;
    if (self->side)
        status = gridcert_board_hexagonal(self->outline, self->side, rule, board, error);
    else if (self->outline == GRIDCERT_SHAPE)
        status = gridcert_board_parse_shape(self->shape, strlen(self->shape), "shape", rule, wrap,
                                            board, error);
    else
        status = gridcert_board_new(known->length, known->height, rule, wrap, board, error);
    gridcert_rule_free(rule);
    return status;
}
