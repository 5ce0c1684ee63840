/* Making one rule of two, and a hexagonal one of a rule that leaves its lattice open. */
#include "models/base/error.h"
#include "models/puzzle/rule.h"
#include "models/puzzle/statement_reader.h"

#include <stdlib.h>
#include <string.h>

gridcert_status gc_rule_check_size(gridcert_rule **rule, const char *whose, gridcert_error *error) {
    if (!*rule) return gc_out_of_memory(error);
    const struct {
        size_t count;
        int limit;
        const char *name;
    } sizes[] = {{(*rule)->pattern_count, GRIDCERT_MAX_PATTERNS, "patterns"},
                 {(*rule)->tile_count, GRIDCERT_MAX_PATTERNS, "tiles"},
                 {(*rule)->statement_count, GRIDCERT_MAX_STATEMENTS, "statements"}};
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++) {
        if (sizes[k].count <= (size_t)sizes[k].limit) continue;
        gridcert_rule_free(*rule);
        *rule = NULL;
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s %zu %s, past the limit of %d", whose,
                       sizes[k].count, sizes[k].name, sizes[k].limit);
    }
    return GRIDCERT_OK;
}

static int tile_letters(const gridcert_rule *rule) {
    int letters = 0;
    for (size_t k = 0; k < rule->tile_count; k++)
        letters |= gc_content_of(rule->tiles[k].marks[0].kind);
    return letters;
}

gridcert_status gc_rule_check_letters(gridcert_rule **rule, gridcert_error *error) {
    const int twice = (*rule)->pieces & tile_letters(*rule);
    const int used = (*rule)->named | gc_counted_letters(&(*rule)->goal);
    const int unknown = used & ~(*rule)->letters & ~GC_HAS_EMPTY;
    if (!twice && !unknown) return GRIDCERT_OK;
    gridcert_rule_free(*rule);
    *rule = NULL;
    if (twice)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%c is both a piece and a tile",
                       gc_cell_of(twice & -twice));
    return gc_fail(
        error, GRIDCERT_BAD_INPUT,
        "a rule is about %c, which the others leave no piece or tile; name it in a 'pieces' line",
        gc_cell_of(unknown & -unknown));
}

gridcert_status gc_rule_on_hexagons(const gridcert_rule *rule, gridcert_rule **made,
                                    gridcert_error *error) {
    *made = NULL;
    gridcert_rule draft = *rule;
    if (rule->lattice == GRIDCERT_LATTICE_SQUARE) {
        if (rule->states_lattice)
            return gc_fail(error, GRIDCERT_BAD_INPUT,
                           "a rule says 'grid square', but the cells are hexagons");
        if (rule->tile_count || (rule->pattern_count && !rule->named_run))
            return gc_fail(
                error, GRIDCERT_BAD_INPUT,
                "a rule is drawn on squares, but the cells are hexagons; draw it after the line "
                "'grid hex', or use run:K, apart:MOVE, cover:MOVE or attack:MOVE");
        for (size_t k = 0; k < rule->statement_count; k++)
            GC_TRY(gc_check_hex_move(&rule->statements[k], error));
        draft.lattice = GRIDCERT_LATTICE_HEX;
        draft.states_lattice = true;
        if (rule->named_run) draft.patterns = gc_run_rule(rule->named_run)->patterns;
        if (rule->named_run) draft.pattern_count = 1;
    }
    *made = gc_rule_make(&draft, rule->lattice == draft.lattice ? GC_NO_TURNS : GC_ALL_HEX_TURNS);
    return *made ? GRIDCERT_OK : gc_out_of_memory(error);
}

static int least_named_run(const gridcert_rule *a, const gridcert_rule *b) {
    if (!a->pattern_count || !b->pattern_count) return a->named_run + b->named_run;
    return a->named_run < b->named_run ? a->named_run : b->named_run;
}

/* Both are on one lattice. NULL if there is no memory. */
static gridcert_rule *join(const gridcert_rule *a, const gridcert_rule *b) {
    const size_t pattern_count = a->pattern_count + b->pattern_count;
    gc_pattern *patterns =
        malloc((pattern_count + a->tile_count + b->tile_count + 1) * sizeof *patterns);
    if (!patterns) return NULL;
    gc_pattern *tiles = patterns + pattern_count;
    gc_statement statements[2 * GRIDCERT_MAX_STATEMENTS];
    gridcert_rule draft = {.patterns = patterns,
                           .statements = statements,
                           .lattice = a->lattice,
                           .goal = a->states_goal ? a->goal : b->goal,
                           .states_lattice = a->states_lattice || b->states_lattice,
                           .states_goal = a->states_goal || b->states_goal,
                           .named_run = least_named_run(a, b),
                           .tiles = tiles,
                           .pieces = a->states_pieces ? a->pieces : b->pieces,
                           .states_pieces = a->states_pieces || b->states_pieces,
                           .draws_tiles = a->draws_tiles || b->draws_tiles};
    for (int side = 0; side < 2; side++) {
        const gridcert_rule *own = side ? b : a;
        for (size_t k = 0; k < own->pattern_count; k++)
            patterns[draft.pattern_count++] = own->patterns[k];
        for (size_t k = 0; k < own->tile_count; k++) tiles[draft.tile_count++] = own->tiles[k];
        for (size_t k = 0; k < own->statement_count; k++)
            statements[draft.statement_count++] = own->statements[k];
    }
    gridcert_rule *joined = gc_rule_make(&draft, GC_NO_TURNS);
    free(patterns);
    return joined;
}

static size_t count_tiles(const gridcert_rule *rule, char letter) {
    size_t count = 0;
    for (size_t k = 0; k < rule->tile_count; k++) count += rule->tiles[k].marks[0].kind == letter;
    return count;
}

/* A letter that both have for a tile, and not for the same ones; or 0. */
static char clashing_tile(const gridcert_rule *a, const gridcert_rule *b,
                          const gridcert_rule *joined) {
    for (int both = tile_letters(a) & tile_letters(b); joined->draws_tiles && both;
         both &= both - 1) {
        const char letter = gc_cell_of(both & -both);
        if (2 * count_tiles(joined, letter) > count_tiles(a, letter) + count_tiles(b, letter))
            return letter;
    }
    return 0;
}

gridcert_status gc_rule_join_parts(const gridcert_rule *a, const gridcert_rule *b,
                                   gridcert_rule **rule, gridcert_error *error) {
    *rule = NULL;
    char first[GRIDCERT_GOAL_SIZE], second[GRIDCERT_GOAL_SIZE];
    if (a->states_goal && b->states_goal && !gc_goals_equal(a->goal, b->goal))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the goals '%s' and '%s' clash; a puzzle has one",
                       gc_goal_text(a->goal, first), gc_goal_text(b->goal, second));
    if (a->states_pieces && b->states_pieces && a->pieces != b->pieces)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "'pieces %s' and 'pieces %s' clash; name them all in one line",
                       gc_spell(a->pieces, " ", first), gc_spell(b->pieces, " ", second));
    gridcert_rule *hexagonal = NULL;
    if (a->lattice != b->lattice) {
        const gridcert_rule **square = a->lattice == GRIDCERT_LATTICE_SQUARE ? &a : &b;
        GC_TRY(gc_rule_on_hexagons(*square, &hexagonal, error));
        *square = hexagonal;
    }
    *rule = join(a, b);
    const char letter = *rule ? clashing_tile(a, b, *rule) : '\0';
    gridcert_rule_free(hexagonal);
    if (!letter) return gc_rule_check_size(rule, "together the rules have", error);
    gridcert_rule_free(*rule);
    *rule = NULL;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "two rules have different tiles %c; give each its own letter", letter);
}

gridcert_status gridcert_rule_join(const gridcert_rule *a, const gridcert_rule *b,
                                   gridcert_rule **rule, gridcert_error *error) {
    GC_TRY(gc_rule_join_parts(a, b, rule, error));
    return gc_rule_check_letters(rule, error);
}
