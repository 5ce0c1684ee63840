#include "src/theorem/rules.h"

#include <gridcert/theorem.h>

#include <inttypes.h>

gridcert_status gc_theorem_subject_open(gc_theorem_subject *self, const gridcert_rule *rule,
                                        int64_t boards, gridcert_error *error) {
    *self = (gc_theorem_subject){.board = {GRIDCERT_MAX_SIDE, GRIDCERT_MAX_SIDE, .rule = rule}};
    if (boards < GRIDCERT_ALL_TRIANGLES || boards > GRIDCERT_MAX_THEOREM_WIDTH)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a width must be from 1 to %d, not %" PRId64,
                       GRIDCERT_MAX_THEOREM_WIDTH, boards);
    if (rule->has_slider)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a theorem needs moves of bounded reach, and this rule has a slider");
    if (rule->depth)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a theorem is about the piece X alone, with no tiles");
    if (gc_has_flat_goal(rule))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a theorem needs a goal, and this one gives every board the same value");
    if (boards == GRIDCERT_ALL_TRIANGLES) {
        GC_TRY(gc_rule_on_hexagons(rule, &self->hexagonal, error));
        self->board.rule = self->hexagonal;
    }
    /* Only its rule is used. A smaller one keeps the goal's values in range. */
    self->board.length = self->board.height = 4 * (int64_t)GRIDCERT_MAX_PATTERN_SIDE;
    const gc_budget budget = gc_budget_start(NULL);
    return gc_normal_open(&self->normal, &self->board, &budget, error);
}

void gc_theorem_subject_close(gc_theorem_subject *self) {
    gc_normal_close(&self->normal);
    gridcert_rule_free(self->hexagonal);
}
