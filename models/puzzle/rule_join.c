/* Making one rule of two, and a hexagonal one of a rule that leaves its lattice open. */
#include "models/base/error.h"
#include "models/puzzle/rule.h"
#include "models/puzzle/statement_reader.h"

#include <stdlib.h>
#include <string.h>

gridcert_status gc_rule_check_size(gridcert_rule **rule, const char *whose, gridcert_error *error) {
    if (!*rule) return gc_out_of_memory(error);
    const size_t patterns = (*rule)->pattern_count, statements = (*rule)->statement_count;
    if (patterns <= GRIDCERT_MAX_PATTERNS && statements <= GRIDCERT_MAX_STATEMENTS)
        return GRIDCERT_OK;
    gridcert_rule_free(*rule);
    *rule = NULL;
    if (patterns > GRIDCERT_MAX_PATTERNS)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s %zu patterns, past the limit of %d", whose,
                       patterns, GRIDCERT_MAX_PATTERNS);
    return gc_fail(error, GRIDCERT_BAD_INPUT, "%s %zu statements, past the limit of %d", whose,
                   statements, GRIDCERT_MAX_STATEMENTS);
}

gridcert_status gc_rule_on_hexagons(const gridcert_rule *rule, gridcert_rule **made,
                                    gridcert_error *error) {
    *made = NULL;
    gridcert_rule draft = *rule;
    if (rule->lattice == GRIDCERT_LATTICE_SQUARE) {
        if (rule->states_lattice)
            return gc_fail(error, GRIDCERT_BAD_INPUT,
                           "a rule says 'grid square', but the cells are hexagons");
        if (rule->pattern_count && !rule->named_run)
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
    gc_pattern *patterns = malloc((a->pattern_count + b->pattern_count + 1) * sizeof *patterns);
    if (!patterns) return NULL;
    gc_statement statements[2 * GRIDCERT_MAX_STATEMENTS];
    gridcert_rule draft = {patterns,
                           0,
                           statements,
                           0,
                           a->lattice,
                           a->states_goal ? a->goal : b->goal,
                           a->states_lattice || b->states_lattice,
                           a->states_goal || b->states_goal,
                           .named_run = least_named_run(a, b)};
    for (int side = 0; side < 2; side++) {
        const gridcert_rule *own = side ? b : a;
        for (size_t k = 0; k < own->pattern_count; k++)
            patterns[draft.pattern_count++] = own->patterns[k];
        for (size_t k = 0; k < own->statement_count; k++)
            statements[draft.statement_count++] = own->statements[k];
    }
    gridcert_rule *joined = gc_rule_make(&draft, GC_NO_TURNS);
    free(patterns);
    return joined;
}

gridcert_status gridcert_rule_join(const gridcert_rule *a, const gridcert_rule *b,
                                   gridcert_rule **rule, gridcert_error *error) {
    *rule = NULL;
    char first[GRIDCERT_GOAL_SIZE], second[GRIDCERT_GOAL_SIZE];
    if (a->states_goal && b->states_goal && !gc_goals_equal(a->goal, b->goal))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the goals '%s' and '%s' clash; a puzzle has one",
                       gc_goal_text(a->goal, first), gc_goal_text(b->goal, second));
    gridcert_rule *hexagonal = NULL;
    if (a->lattice != b->lattice) {
        const gridcert_rule **square = a->lattice == GRIDCERT_LATTICE_SQUARE ? &a : &b;
        GC_TRY(gc_rule_on_hexagons(*square, &hexagonal, error));
        *square = hexagonal;
    }
    *rule = join(a, b);
    gridcert_rule_free(hexagonal);
    return gc_rule_check_size(rule, "together the rules have", error);
}
