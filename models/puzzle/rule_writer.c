/* Writing a rule file. */
#include "models/base/error.h"
#include "models/base/file.h"
#include "models/puzzle/hex_row.h"
#include "models/puzzle/rule.h"

const char *gc_turn_word(size_t k, gridcert_lattice lattice, unsigned *turns) {
    static const struct {
        const char *word;
        unsigned on_squares, on_hexagons;
    } words[] = {{"all", GC_ALL_TURNS, GC_ALL_HEX_TURNS},
                 {"rotate", GC_ROTATIONS, GC_HEX_ROTATIONS},
                 {"none", GC_NO_TURNS, GC_NO_TURNS}};
    if (k >= sizeof words / sizeof *words) return NULL;
    *turns = lattice == GRIDCERT_LATTICE_HEX ? words[k].on_hexagons : words[k].on_squares;
    return words[k].word;
}

static const char *widest_turn(const gridcert_rule *rule, unsigned *turns) {
    for (size_t k = 0;; k++) {
        const char *word = gc_turn_word(k, rule->lattice, turns);
        if ((rule->turns & *turns) == *turns) return word;
    }
}

static bool is_first_of_its_turns(const gc_pattern *pattern, gridcert_lattice lattice,
                                  unsigned turns) {
    for (unsigned turn = 0; turns >> turn; turn++) {
        gc_pattern turned = gc_pattern_turn(pattern, lattice, turn);
        if (turns >> turn & 1 && gc_pattern_compare(&turned, pattern) < 0) return false;
    }
    return true;
}

size_t gc_rule_next_drawn(const gridcert_rule *rule, size_t from) {
    unsigned turns = 0;
    widest_turn(rule, &turns);
    while (from < rule->pattern_count &&
           !is_first_of_its_turns(&rule->patterns[from], rule->lattice, turns))
        from++;
    return from;
}

const char *gc_rule_turn_word(const gridcert_rule *rule) {
    return widest_turn(rule, &(unsigned){0});
}

static void write_on_squares(const gc_pattern *pattern, FILE *stream) {
    gc_pattern_rows rows;
    gc_pattern_draw(pattern, rows);
    for (int row = 0; row < pattern->rows; row++) fprintf(stream, "%s\n", rows[row]);
}

/* Each row has a `.` wherever it has no mark between the leftmost of all and its own last. */
static void write_on_hexagons(const gc_pattern *pattern, FILE *stream) {
    const gc_mark *end = pattern->marks + pattern->mark_count;
    int64_t left = INT64_MAX;
    for (const gc_mark *mark = pattern->marks; mark < end; mark++)
        if (gc_hex_indent(mark->row, mark->column) < left)
            left = gc_hex_indent(mark->row, mark->column);
    const gc_mark *next = pattern->marks;
    for (int row = 0; row < pattern->rows; row++) {
        int64_t place = left + ((left + row) % 2 != 0);
        fputs(place > left ? " " : "", stream);
        do {
            const bool is_mark = next->row == row && gc_hex_indent(row, next->column) == place;
            fputc(is_mark ? next++->kind : '.', stream);
            fputc(next < end && next->row == row ? ' ' : '\n', stream);
            place += 2;
        } while (next < end && next->row == row);
    }
}

gridcert_status gridcert_rule_write(const gridcert_rule *rule, FILE *stream,
                                    gridcert_error *error) {
    char text[GC_STATEMENT_SIZE];
    if (rule->lattice == GRIDCERT_LATTICE_HEX) fputs("grid hex\n", stream);
    if (!gc_goals_equal(rule->goal, GC_MOST_X) || !(rule->pattern_count + rule->statement_count))
        fprintf(stream, "%s\n", gc_goal_text(rule->goal, text));
    for (size_t k = 0; k < rule->statement_count; k++)
        fprintf(stream, "%s\n", gc_statement_text(&rule->statements[k], text));
    if (rule->pattern_count) fprintf(stream, "turn %s\n", gc_rule_turn_word(rule));
    for (size_t k = 0; k < rule->pattern_count; k = gc_rule_next_drawn(rule, k + 1)) {
        if (k) fputc('\n', stream);
        (rule->lattice == GRIDCERT_LATTICE_HEX ? write_on_hexagons
                                               : write_on_squares)(&rule->patterns[k], stream);
    }
    return ferror(stream) ? gc_system_failure(error, "write", "the rule") : GRIDCERT_OK;
}
