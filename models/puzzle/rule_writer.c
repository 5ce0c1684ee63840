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

/* It draws the first of each pattern's turns. */
bool gc_rule_draws(const gridcert_rule *rule, const gc_pattern *pattern) {
    unsigned turns = 0;
    widest_turn(rule, &turns);
    for (unsigned turn = 0; turns >> turn; turn++) {
        gc_pattern turned = gc_pattern_turn(pattern, rule->lattice, turn);
        if (turns >> turn & 1 && gc_pattern_compare(&turned, pattern) < 0) return false;
    }
    return true;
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
    char text[GRIDCERT_GOAL_SIZE];
    const size_t drawings = rule->pattern_count + rule->tile_count;
    if (rule->lattice == GRIDCERT_LATTICE_HEX) fputs("grid hex\n", stream);
    if (rule->depth && rule->pieces)
        fprintf(stream, "pieces %s\n", gc_spell(rule->pieces, " ", text));
    if (rule->depth || !gc_goals_equal(rule->goal, GC_MOST_X) ||
        !(drawings + rule->statement_count))
        fprintf(stream, "%s\n", gc_goal_text(rule->goal, text));
    for (size_t k = 0; k < rule->statement_count; k++)
        fprintf(stream, "%s\n", gc_statement_text(&rule->statements[k], text));
    if (drawings) fprintf(stream, "turn %s\n", gc_rule_turn_word(rule));
    for (size_t k = 0; k < drawings; k++) {
        const bool is_tile = k < rule->tile_count;
        const gc_pattern *drawn = is_tile ? &rule->tiles[k] : &rule->patterns[k - rule->tile_count];
        if (!gc_rule_draws(rule, drawn)) continue;
        if (k) fputc('\n', stream);
        if (is_tile) fprintf(stream, "tile %c\n", drawn->marks[0].kind);
        (rule->lattice == GRIDCERT_LATTICE_HEX ? write_on_hexagons : write_on_squares)(drawn,
                                                                                       stream);
    }
    return ferror(stream) ? gc_system_failure(error, "write", "the rule") : GRIDCERT_OK;
}
