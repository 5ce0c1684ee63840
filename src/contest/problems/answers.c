#include "src/contest/problems/answers.h"

#include "models/puzzle/normal.h"
#include "models/puzzle/sets.h"
#include "src/solve/prove.h"
#include "src/theorem/derive.h"
#include "verify/engines/theorem/theorem.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

/* The counted work for one board, in the sweep's steps. */
static const uint64_t board_effort = 200000000;

/* Whether work ended only because its counted effort ran out. What the clock, the memory or the
 * caller cuts short must not decide which tests are made. */
static bool ran_out_of_effort(gridcert_status status, const gc_causes *causes) {
    return status == GRIDCERT_UNDECIDED && !gc_causes_include(causes, GC_CAUSE_DEADLINE) &&
           !gc_causes_include(causes, GC_CAUSE_MEMORY);
}

gridcert_status gc_answers_find_theorem(gc_answers *answers, gridcert_error *error) {
    if (answers->theorem || answers->wrap != GRIDCERT_WRAP_NONE || answers->rule->is_general)
        return GRIDCERT_OK;
    /* Under a `*`, no contestant could be expected to find the formula. */
    if (answers->rule->has_star) return GRIDCERT_OK;
    answers->theorem = gridcert_theorem_stored(answers->rule);
    if (answers->theorem) return GRIDCERT_OK;

    gc_causes causes;
    gc_budget budget = gc_budget_watch(answers->budget, &causes);
    gridcert_error reason;
    gridcert_status status =
        gc_theorem_derive(answers->rule, 0, NULL, GC_QUICK, &budget, &answers->derived, &reason);
    if (ran_out_of_effort(status, &causes)) return GRIDCERT_OK;
    if (status) return gc_fail(error, status, "%s", reason.message);
    assert(gridcert_theorem_describe(answers->derived).is_complete);
    answers->theorem = answers->derived;
    return GRIDCERT_OK;
}

int gc_answers_span(const gc_answers *answers) {
    const gridcert_rule *rule = answers->rule;
    const int span = rule->rows > rule->columns ? rule->rows : rule->columns;
    return rule->tile_side > span ? rule->tile_side : span;
}

bool gc_answers_are_transposable(const gc_answers *answers) {
    bool is_cylinder =
        answers->wrap == GRIDCERT_WRAP_LENGTH || answers->wrap == GRIDCERT_WRAP_HEIGHT;
    return !is_cylinder && gc_rule_keeps(answers->rule, GC_TRANSPOSE);
}

/* GRIDCERT_BAD_INPUT if the rectangle has no legal board, unless the rule is general. */
static gridcert_status check_puzzle(const gc_answers *answers, int64_t length, int64_t height,
                                    gridcert_error *error) {
    GC_TRY(gc_budget_poll(answers->budget, error));
    const gridcert_board board = {length, height, answers->rule, .wrap = answers->wrap};
    if (answers->rule->is_general || !gc_has_empty_set(&board)) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "no board is legal: on %" PRId64 " x %" PRId64
                   " cells, a pattern with a '+' has no cell under any '*'",
                   length, height);
}

/* Only a pattern of `+` and `*` can give an empty set, and a side of twice the span shows it every
 * way in which it can meet the borders. */
gridcert_status gc_answers_least_side(const gc_answers *answers, int64_t *side,
                                      gridcert_error *error) {
    *side = 1;
    if (answers->rule->is_general || !answers->rule->has_star || !answers->rule->has_plus)
        return GRIDCERT_OK;
    int64_t most = 2 * (int64_t)gc_answers_span(answers);
    GC_TRY(check_puzzle(answers, most, most, error));
    gridcert_error reason;
    for (int64_t shorter = most - 1; shorter >= 1; shorter--)
        for (int64_t longer = shorter; longer <= most; longer++) {
            gridcert_status status = check_puzzle(answers, longer, shorter, &reason);
            if (!status) status = check_puzzle(answers, shorter, longer, &reason);
            if (!status) continue;
            *side = shorter + 1;
            return status == GRIDCERT_BAD_INPUT ? GRIDCERT_OK
                                                : gc_fail(error, status, "%s", reason.message);
        }
    return GRIDCERT_OK;
}

static void release_proven(gc_proven_board *proven) {
    gridcert_result_release(&proven->result);
    gridcert_board_free(proven->board);
}

static gridcert_status prove_within_effort(const gc_answers *answers, gc_proven_board *proven,
                                           gridcert_error *error) {
    gc_budget budget = *answers->budget;
    const uint64_t work = board_effort / GC_MILLION * answers->effort;
    gc_tune(&budget.options, GC_WORK_LIMIT, work < INT32_MAX ? (int64_t)work : INT32_MAX);
    gc_normal normal;
    gridcert_status status = gc_normal_open(&normal, proven->board, &budget, error);
    if (!status) {
        gc_request request =
            gc_request_for(&normal.board, GRIDCERT_GOAL_CERTIFICATE, GRIDCERT_METHOD_AUTO, NULL);
        request.methods &= ~(GC_METHOD(SAT) | GC_METHOD(ILP));
        request.is_hasty = true;
        status = gc_prove_request(&request, budget, &proven->result, error);
    }
    gc_normal_close(&normal);
    return status;
}

static gridcert_status prove(gc_answers *answers, gc_proven_board *proven, gridcert_error *error) {
    gridcert_error reason;
    gridcert_status status = prove_within_effort(answers, proven, &reason);
    if (status)
        return gc_fail(error, status, "the %" PRId64 " x %" PRId64 " board was not proven: %s",
                       proven->board->length, proven->board->height, reason.message);
    if (!GC_PUSH(&answers->proven, *proven)) return gc_out_of_memory(error);
    answers->budget->held += proven->result.certificate_size;
    return GRIDCERT_OK;
}

static bool is_kept_transposed(const gc_answers *answers, int64_t length, int64_t height) {
    return length < height && gc_answers_are_transposable(answers);
}

/* `*found` lasts until the next board is proven. */
static gridcert_status find_proven(gc_answers *answers, int64_t length, int64_t height,
                                   const gc_proven_board **found, gridcert_error *error) {
    if (is_kept_transposed(answers, length, height))
        return find_proven(answers, height, length, found, error);
    for (size_t k = 0; k < answers->proven.count; k++) {
        *found = &answers->proven.items[k];
        if ((*found)->board->length == length && (*found)->board->height == height)
            return GRIDCERT_OK;
    }
    /* This polls, since a board with no forbidden set is settled even after the limit. */
    GC_TRY(check_puzzle(answers, length, height, error));
    gc_proven_board proven = {0};
    GC_TRY(gridcert_board_new(length, height, answers->rule, answers->wrap, &proven.board, error));
    gridcert_status status = prove(answers, &proven, error);
    if (status)
        release_proven(&proven);
    else
        *found = &answers->proven.items[answers->proven.count - 1];
    return status;
}

/* The square is the hardest, so it comes first. */
static gridcert_status prove_side(gc_answers *answers, int64_t least, int64_t side,
                                  gridcert_error *error) {
    for (int64_t other = side; other >= least; other--) {
        const gc_proven_board *proven;
        GC_TRY(find_proven(answers, side, other, &proven, error));
        GC_TRY(find_proven(answers, other, side, &proven, error));
    }
    return GRIDCERT_OK;
}

gridcert_status gc_answers_reach(gc_answers *answers, int64_t least, int64_t *side,
                                 gridcert_error *error) {
    for (int64_t next = least; next <= *side; next++) {
        gc_budget_progress(answers->budget, "proving sides", (uint64_t)next, (uint64_t)*side);
        size_t before = answers->proven.count;
        gc_causes causes;
        gc_causes *watchers = answers->budget->causes;
        *answers->budget = gc_budget_watch(answers->budget, &causes);
        gridcert_error reason;
        gridcert_status status = prove_side(answers, least, next, &reason);
        answers->budget->causes = watchers;
        if (!status) continue;
        if (next == least || !ran_out_of_effort(status, &causes))
            return gc_fail(error, status, "%s", reason.message);
        while (answers->proven.count > before)
            release_proven(&answers->proven.items[--answers->proven.count]);
        *side = next - 1;
    }
    return GRIDCERT_OK;
}

gridcert_status gc_answers_value(gc_answers *answers, int64_t length, int64_t height,
                                 int64_t *value, gridcert_error *error) {
    if (answers->theorem)
        return gridcert_theorem_maximum(answers->theorem, length, height, value, error);
    const gc_proven_board *proven;
    GC_TRY(find_proven(answers, length, height, &proven, error));
    *value = proven->result.lower;
    return GRIDCERT_OK;
}

gc_goal gc_answers_goal(const gc_answers *answers) {
    const gc_goal goal = answers->rule->goal;
    if (!answers->rule->depth) return goal;
    int32_t least = goal.per_empty < 0 ? goal.per_empty : 0;
    for (char letter = 'A'; gc_is_letter(letter); letter++)
        if (gc_factor(&goal, letter) < least) least = gc_factor(&goal, letter);
    return (gc_goal){.is_fewest = goal.is_fewest, .per_x = least + 1, .per_empty = least};
}

int64_t gc_answers_xs(const gc_answers *answers, int64_t cells, int64_t value) {
    const gc_goal goal = gc_answers_goal(answers);
    if (value == GRIDCERT_NO_VALUE) return GC_NO_BOARD;
    return gc_is_flat(goal) ? 0 : (value - goal.per_empty * cells) / (goal.per_x - goal.per_empty);
}

static gridcert_status copy_from_theorem(const gridcert_theorem *theorem, int64_t length,
                                         int64_t height, gridcert_window window,
                                         gridcert_placement **part, gridcert_error *error) {
    gc_stretch stretch;
    GC_TRY(gc_theorem_board(theorem, length, height, &stretch, error));
    const gridcert_status status =
        gridcert_window_copy(&(gridcert_board){.length = length, .height = height},
                             &(gridcert_result){.stretch = &stretch}, window, part, error);
    free(stretch.stored);
    return status;
}

/* Takes over `placement`. NULL if there is no memory. */
static gridcert_placement *transpose(gridcert_placement *placement) {
    int64_t rows = placement->height, columns = placement->length;
    gridcert_placement *turned =
        gc_placement_new(&(gridcert_board){.length = rows, .height = columns});
    for (int64_t cell = 0; turned && cell < rows * columns; cell++)
        turned->cells[cell % columns * rows + cell / columns] = placement->cells[cell];
    free(placement);
    return turned;
}

gridcert_status gc_answers_window(gc_answers *answers, int64_t length, int64_t height,
                                  bool is_transposed, gridcert_window window,
                                  gridcert_placement **part, gridcert_error *error) {
    if (is_transposed || (!answers->theorem && is_kept_transposed(answers, length, height))) {
        gridcert_window turned = {window.column, window.row, window.columns, window.rows};
        GC_TRY(gc_answers_window(answers, height, length, false, turned, part, error));
        *part = transpose(*part);
        return *part ? GRIDCERT_OK : gc_out_of_memory(error);
    }
    if (answers->theorem)
        return copy_from_theorem(answers->theorem, length, height, window, part, error);
    const gc_proven_board *proven;
    GC_TRY(find_proven(answers, length, height, &proven, error));
    return gridcert_window_copy(proven->board, &proven->result, window, part, error);
}

void gc_answers_release(gc_answers *answers) {
    for (size_t k = 0; k < answers->proven.count; k++) release_proven(&answers->proven.items[k]);
    free(answers->proven.items);
    gridcert_theorem_free(answers->derived);
    *answers = (gc_answers){0};
}
