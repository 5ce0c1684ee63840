/* The jobs that solve, count and list. */
#include "src/binding/jobs.h"
#include "src/binding/puzzle.h"
#include "src/binding/records.h"
#include "src/solve/prove.h"
#include "src/solve/standing.h"

#include <gridcert/count.h>

typedef struct search {
    const gridcert_call *call;
    gridcert_window window;
    bool tells_boards;
    gc_standing told;
} search;

static gridcert_status tell_standing(void *context, const gc_standing *now, gridcert_error *error) {
    search *self = context;
    const gridcert_result best = {.placement = now->placement};
    if (now->placement && self->tells_boards)
        GC_TRY(gc_tell_board(self->call, &best, self->window, error));
    if (!now->placement && now->lower == self->told.lower && now->upper == self->told.upper &&
        now->reached == self->told.reached)
        return GRIDCERT_OK;
    self->told = *now;
    gc_tell_bounds(self->call, now->lower, now->upper);
    gc_tell_number(self->call, "reached", now->reached);
    gc_tell_kind(self->call, "standing");
    return GRIDCERT_OK;
}

static gridcert_status tell_answer(const search *self, const gridcert_result *result,
                                   gridcert_error *error) {
    const gridcert_call *call = self->call;
    if (self->tells_boards && (result->placement || result->stretch))
        GC_TRY(gc_tell_board(call, result, self->window, error));
    gc_tell_bounds(call, result->lower, result->upper);
    gc_tell_text(call, "method", gridcert_method_name(result->method));
    gc_tell_flag(call, "cites-theorem", result->cites_theorem);
    gc_tell_text(call, "certificate", result->certificate);
    gc_tell_kind(call, "answer");
    return GRIDCERT_OK;
}

gridcert_status gc_job_solve(gridcert_call *call, gridcert_error *error) {
    GC_TRY(gc_open_puzzle(call, error));
    GC_TRY(gc_tell_puzzle(call, error));
    search self = {call, .told = {.lower = INT64_MAX}};
    GC_TRY(gc_field_window(call, &self.window, error));
    self.tells_boards = gc_field_text(call, "rows") || call->board->model ||
                        gc_area(call->board) <= GRIDCERT_MAX_SVG_CELLS;
    const gc_watcher watcher = {tell_standing, &self};
    const gridcert_settings settings = {
        {call->drawing, call->theorem, .watcher = gc_field_text(call, "watch") ? &watcher : NULL},
        .folder = gc_field_word(call, "work")};
    const gridcert_goal goal =
        gc_field_text(call, "certificate") ? GRIDCERT_GOAL_CERTIFICATE : GRIDCERT_GOAL_VALUE;
    gridcert_options options = gc_binding_options(call);
    if (!self.tells_boards && goal == GRIDCERT_GOAL_VALUE) gc_tune(&options, GC_DRAW, 0);
    gridcert_result result;
    const gridcert_status status =
        gridcert_prove_with(call->board, goal, &options, &settings, &result, error);
    const gridcert_status told =
        gc_has_bounds(status) ? tell_answer(&self, &result, error) : GRIDCERT_OK;
    gridcert_result_release(&result);
    return told ? told : status;
}

gridcert_status gc_job_count(gridcert_call *call, gridcert_error *error) {
    GC_TRY(gc_open_puzzle(call, error));
    const gridcert_options options = gc_binding_options(call);
    gridcert_tally *tally;
    const gridcert_status status =
        gridcert_count(call->board, gc_field_text(call, "up-to-symmetry"), &options, &tally, error);
    if (!tally) return status;
    gc_tell_bounds(call, tally->lower, tally->upper);
    gc_tell_text(call, "boards", tally->boards);
    gc_tell_text(call, "classes", tally->classes);
    if (gc_field_text(call, "certificate")) gc_tell_text(call, "certificate", tally->certificate);
    gc_tell_kind(call, "count");
    gridcert_tally_free(tally);
    return status;
}

typedef struct listing {
    const gridcert_call *call;
    gridcert_window window;
    int64_t skip, limit;
    gridcert_status status;
    gridcert_error reason;
} listing;

static bool tell_next(void *context, const gridcert_placement *placement) {
    listing *self = context;
    if (self->skip) return self->skip-- > 0;
    const gridcert_result result = {.placement = (gridcert_placement *)placement};
    self->status = gc_tell_board(self->call, &result, self->window, &self->reason);
    return !self->status && --self->limit > 0;
}

gridcert_status gc_job_list(gridcert_call *call, gridcert_error *error) {
    GC_TRY(gc_open_puzzle(call, error));
    GC_TRY(gc_tell_puzzle(call, error));
    listing self = {call, .limit = INT64_MAX};
    GC_TRY(gc_field_window(call, &self.window, error));
    GC_TRY(gc_field_number(call, "skip", 0, INT64_MAX, &self.skip, error));
    GC_TRY(gc_field_number(call, "limit", 1, INT64_MAX, &self.limit, error));
    const gridcert_options options = gc_binding_options(call);
    GC_TRY(gridcert_list(call->board, gc_field_text(call, "up-to-symmetry"), &options, tell_next,
                         &self, error));
    return self.status ? gc_fail(error, self.status, "%s", self.reason.message) : GRIDCERT_OK;
}
