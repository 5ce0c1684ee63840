#include "src/solve/schedule.h"

#include "src/solve/run.h"
#include "src/solve/standing.h"
#include "verify/engines/theorem/theorem.h"

#include <assert.h>

/* ROW(name, ...) runs gc_name_engine. The cheap engines come first, so that an easy board pays for
 * no others. The sweep leaves time for its own check; other provers are stopped early for theirs.
 */
// clang-format off
#define POLISHING .time = 0.6, .first_slice = 1, .memory = 2, .thrift = 1, .polishes = true
#define ROWS(ROW)                                                                                  \
    ROW(theorem, .runs_late = true)                                                                \
    ROW(trivial, .runs_late = true)                                                                \
    ROW(given, .runs_late = true)                                                                  \
    ROW(strip, .time = 0.5)                                                                        \
    ROW(crystal, .time = 0.5, .runs_late = true)                                                   \
    ROW(uniform, .runs_late = true)                                                                \
    ROW(slabs, .time = 0.5)                                                                        \
    ROW(propose, .time = 0.3, .runs_late = true)                                                   \
    ROW(flips, .time = 0.3)                                                                        \
    ROW(run3, .time = 0.85)                                                                        \
    ROW(parts, .first_slice = 50, .memory = 16)                                                    \
    ROW(panels, .time = 0.85, .first_slice = 1, .memory = 1, .thrift = 4, .may_lag = true)         \
    ROW(enclose, .runs_late = true)                                                                \
    ROW(ilp, .time = 0.85, .first_slice = 20, .memory = 1, .may_lag = true)                        \
    ROW(sat, .time = 0.85, .first_slice = 40, .memory = 1, .may_lag = true)                        \
    ROW(exchange, POLISHING)                                                                       \
    ROW(polish, POLISHING, .unless = &gc_exchange_engine)                                          \
    ROW(cases, .first_slice = 50, .memory = 16)                                                    \
    ROW(roam, .time = 0.95, .first_slice = 10, .memory = 1, .thrift = 4)                           \
    ROW(wander, .time = 0.95, .first_slice = 1, .memory = 1, .thrift = 1)
// clang-format on

#define DECLARE(name, ...) extern const gc_engine gc_##name##_engine;
#define LIST(name, ...) {&gc_##name##_engine, __VA_ARGS__},
ROWS(DECLARE)
static const gc_schedule_row rows[] = {ROWS(LIST)};

enum { ROW_COUNT = sizeof rows / sizeof *rows, FIRST_SLICE = 16 * GC_MILLION, SLICE_GROWTH = 8 };
static_assert((int)ROW_COUNT <= GC_MOST_ENGINES, "each engine needs a bit of engines_off");

static bool is_open(const gc_portfolio *self) {
    const gc_incumbent *incumbent = self->incumbent;
    if (self->request->methods & GC_METHOD(AUTO)) return !gc_incumbent_is_settled(incumbent);
    return !gc_incumbent_is_met(incumbent, incumbent->proven.upper);
}

static bool is_polishing(const gc_portfolio *self) {
    for (size_t k = 0; k < self->paused_count; k++)
        if (self->paused[k]->row->polishes) return true;
    return false;
}

/* The engines join one by one. Those that have not ended then go on side by side, each slice an
 * eighth of all before it. Only counted work decides, so the clock and the threads do not. */
static gridcert_status search(gc_portfolio *self, gridcert_error *error) {
    for (const gc_schedule_row *row = rows; row < rows + ROW_COUNT && is_open(self); row++) {
        if (!row->runs_late && gc_budget_poll(self->incumbent->budget, NULL)) continue;
        if (gc_incumbent_is_past_grace(self->incumbent)) break;
        if (!gc_portfolio_wants(self, row)) continue;
        GC_TRY(gc_portfolio_join(self, row, error));
        GC_TRY(gc_show_standing(self, error));
    }
    const gridcert_options *options = &self->incumbent->budget->options;
    const uint64_t longest = (uint64_t)gc_tuning(options, GC_LONGEST_SLICE) * GC_MILLION;
    for (bool had_polished = false; self->paused_count && is_open(self);) {
        GC_TRY(gc_portfolio_restart(self, had_polished || is_polishing(self), error));
        had_polished = !is_polishing(self);
        const uint64_t slice = FIRST_SLICE + self->sliced / SLICE_GROWTH;
        GC_TRY(gc_portfolio_resume(self, slice < longest ? slice : longest, error));
        GC_TRY(gc_show_standing(self, error));
    }
    return GRIDCERT_OK;
}

gridcert_status gc_schedule(const gc_request *request, gc_incumbent *incumbent,
                            gridcert_result *result, gridcert_error *error) {
    gridcert_error reason;
    *reason.message = '\0';
    gc_portfolio self = {rows,
                         ROW_COUNT,
                         request,
                         incumbent,
                         result,
                         .shown = GC_NO_BOARD,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .reason = &reason};
    incumbent->theorem = request->theorem;
    const gridcert_status status = search(&self, error);
    gc_portfolio_end(&self);
    if (status || gc_incumbent_is_settled(incumbent)) return status;
    GC_TRY(gc_check_has_cells(request->board, error));
    GC_TRY(gc_budget_poll(incumbent->budget, error));
    return gc_fail(error, GRIDCERT_UNDECIDED, "%s",
                   *reason.message ? reason.message : "no engine is left that could prove it");
}

gc_request gc_request_for(const gridcert_board *board, gridcert_goal goal, gridcert_method method,
                          const gc_given *given) {
    gc_request request = {board, goal, .methods = 1U << method | GC_METHOD(HEURISTIC)};
    if (method == GRIDCERT_METHOD_AUTO) request.methods = ~0U;
    request.wants_best_board = method == GRIDCERT_METHOD_HEURISTIC;
    if (request.wants_best_board) request.methods |= GC_METHOD(AUTO);
    if (given) request.given = *given;
    request.theorem = gc_theorem_of_board(board, request.given.theorem);
    if (method != GRIDCERT_METHOD_AUTO || goal == GRIDCERT_GOAL_VALUE || request.given.theorem)
        return request;
    request.avoids_theorem = gc_theorem_outweighs(request.theorem, board);
    for (const gc_schedule_row *row = rows; row < rows + ROW_COUNT; row++)
        request.avoids_theorem |= row->engine->is_quick && row->engine->is_quick(board);
    return request;
}

const gc_engine *gc_engine_at(size_t k) {
    return k < ROW_COUNT ? rows[k].engine : NULL;
}
