#include "src/prove/turns.h"

#include "src/propose/propose.h"
#include "src/prove/attempt.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    /* Up to this width the classic DP mends a rough proposal sooner than the proposer could. */
    QUICK_CLASSIC_WIDTH = 14,
    FIRST_DP_EFFORT = 50 * 1000 * 1000, /* Before the thorough proposer gets its turn. */
    MOST_AUTO_SAT_CELLS = 400, /* Past this SAT would not end, so `auto` settles for bounds. */
    STAGE_SIZE = 128
};

/* Of the time that is left under a limit: what a proposer may take, so that a prover gets its turn;
 * and what the search may take if its last proof must then be checked. */
static const double proposing_share = 0.3, searching_share = 0.85;

typedef struct search {
    const gc_turns *turns;
    gc_standing *standing;
    gc_budget budget; /* Its callbacks pass through this struct. */
    double seconds_proposing;
    gridcert_error *error;
} search;

static bool is_cancelled(void *context) {
    const search *self = context;
    return gc_is_cancelled(&self->standing->budget->options);
}

static void show_progress(void *context, const char *stage, uint64_t done, uint64_t total) {
    const gc_standing *standing = ((const search *)context)->standing;
    char text[STAGE_SIZE];
    snprintf(text, sizeof text, "%" PRId64 "..%" PRId64 ", %s", standing->witness.count,
             gc_standing_bound(standing)->upper, stage);
    gc_budget_progress(standing->budget, text, done, total);
}

static gc_budget with_share(gc_budget budget, double share) {
    double now = gc_now();
    if (now < budget.deadline) budget.deadline = now + share * (budget.deadline - now);
    return budget;
}

static gc_budget next_budget(const search *self) {
    gc_budget budget = self->budget;
    budget.held += gc_standing_bytes(self->standing);
    return budget;
}

/* A turn that merely ran into a limit leaves the next one its chance. */
static gridcert_status unless_undecided(gridcert_status status) {
    return status == GRIDCERT_UNDECIDED ? GRIDCERT_OK : status;
}

static gridcert_status propose(search *self, gc_effort effort) {
    if (self->turns->is_piece) return GRIDCERT_OK;
    const gc_budget budget = with_share(next_budget(self), proposing_share);
    gc_budget_progress(&budget, "proposing", 0, 0);
    double start = gc_now();
    gc_witness found = {0};
    gridcert_status status =
        gc_propose(self->standing->board, effort, &budget, &found.placement, self->error);
    if (!status) {
        found.count = gc_placement_count(found.placement);
        status = gc_standing_offer(self->standing, &found, self->error);
    }
    self->seconds_proposing += gc_now() - start;
    return unless_undecided(status);
}

static gridcert_attempt *attempt_of(const search *self, gridcert_method method) {
    gridcert_result *result = self->turns->result;
    for (size_t k = 0; k < result->attempt_count; k++)
        if (result->attempts[k].method == method) return &result->attempts[k];
    gridcert_attempt *attempt = &result->attempts[result->attempt_count++];
    *attempt = (gridcert_attempt){.method = method, .upper = self->standing->counted.upper};
    return attempt;
}

static gc_task new_task(const search *self, const gc_budget *budget) {
    return (gc_task){.board = self->standing->board,
                     .proposal = self->standing->witness.placement,
                     .propose = gc_propose,
                     .budget = budget,
                     .lemmas = self->turns->settings->lemmas,
                     .work = self->turns->settings->work,
                     .want_proof = self->turns->wants_proof};
}

static gridcert_status run_task(search *self, gridcert_method method, const gc_task *task) {
    bool needs_check = !self->turns->is_piece && (task->want_proof || method != GRIDCERT_METHOD_DP);
    gridcert_attempt *attempt = attempt_of(self, method);
    gridcert_status status = gc_attempt_run(task, needs_check, self->standing, attempt);
    return status ? gc_fail(self->error, status, "%s", attempt->reason.message) : GRIDCERT_OK;
}

static gridcert_status try_method(search *self, gridcert_method method, uint64_t effort) {
    const gc_budget budget = next_budget(self);
    gc_task task = new_task(self, &budget);
    task.effort = effort;
    return run_task(self, method, &task);
}

/* Each prover starts from the proposal alone, and all must finish. */
static gridcert_status try_all(search *self) {
    GC_TRY(propose(self, GC_EFFORT_THOROUGH));
    gridcert_placement *proposal = gc_placement_copy(self->standing->witness.placement);
    if (!proposal) return gc_out_of_memory(self->error);
    gridcert_status verdict = GRIDCERT_OK;
    for (gridcert_method method = GRIDCERT_METHOD_DP;
         method <= GRIDCERT_METHOD_ILP && !unless_undecided(verdict); method++) {
        const gc_budget budget = next_budget(self);
        gc_task task = new_task(self, &budget);
        task.proposal = proposal;
        gridcert_status status = run_task(self, method, &task);
        if (status) verdict = status;
        if (status == GRIDCERT_UNDECIDED)
            gc_describe(self->error, "%s did not confirm the value: %s",
                        gridcert_method_name(method), attempt_of(self, method)->reason.message);
    }
    free(proposal);
    return verdict;
}

static gridcert_status try_classic(search *self) {
    const gridcert_board *board = self->standing->board;
    bool is_narrow = board->length <= QUICK_CLASSIC_WIDTH || board->height <= QUICK_CLASSIC_WIDTH;
    GC_TRY(propose(self, is_narrow ? GC_EFFORT_QUICK : GC_EFFORT_THOROUGH));
    return try_method(self, GRIDCERT_METHOD_DP, 0);
}

/* Without a time limit SAT gets a fixed effort, of about a minute, so that `auto` ends. */
static gridcert_status fall_back_on_sat(search *self) {
    const uint64_t effort = self->budget.options.time_limit > 0 ? 0 : UINT64_C(60000000000);
    return try_method(self, GRIDCERT_METHOD_SAT, effort);
}

/* Whether more turns are in order. A named method must give its own proof; `auto` takes any. */
static bool goes_on(const search *self) {
    const gc_standing *standing = self->standing;
    bool is_auto = self->turns->method == GRIDCERT_METHOD_AUTO;
    int64_t upper = is_auto ? gc_standing_bound(standing)->upper : standing->proven.upper;
    return standing->witness.count < upper && !gc_budget_poll(&self->budget, self->error);
}

/* The cheap turns come first, so that an easy board pays for no others. */
static gridcert_status try_in_stages(search *self) {
    const gridcert_settings *settings = self->turns->settings;
    const bool is_auto = self->turns->method == GRIDCERT_METHOD_AUTO;
    const bool is_shared = settings->work && settings->work->shards > 1;
    GC_TRY(propose(self, GC_EFFORT_QUICK));
    if (settings->effort)
        return goes_on(self) ? try_method(self, GRIDCERT_METHOD_DP, settings->effort) : GRIDCERT_OK;

    if (goes_on(self) && !settings->work)
        GC_TRY(unless_undecided(try_method(self, GRIDCERT_METHOD_DP, FIRST_DP_EFFORT)));
    if (goes_on(self)) GC_TRY(propose(self, GC_EFFORT_THOROUGH));
    if (goes_on(self)) GC_TRY(unless_undecided(try_method(self, GRIDCERT_METHOD_DP, 0)));
    if (is_auto && !is_shared && goes_on(self) &&
        gridcert_board_cell_count(self->standing->board) <= MOST_AUTO_SAT_CELLS)
        return fall_back_on_sat(self);
    return GRIDCERT_OK;
}

static gridcert_status take_turns(search *self) {
    const gridcert_method method = self->turns->method;
    if (method == GRIDCERT_METHOD_SAT || method == GRIDCERT_METHOD_ILP) {
        GC_TRY(propose(self, GC_EFFORT_THOROUGH));
        return try_method(self, method, 0);
    }
    bool is_classic = gc_is_classic(self->standing->board) && !self->turns->settings->work;
    return is_classic ? try_classic(self) : try_in_stages(self);
}

gridcert_status gc_take_turns(const gc_turns *turns, gridcert_error *error) {
    gridcert_error reason = {"the search has ended"};
    search self = {turns, turns->standing, *turns->standing->budget, .error = &reason};
    if (turns->wants_proof && !turns->is_piece)
        self.budget = with_share(self.budget, searching_share);
    gridcert_options *options = &self.budget.options;
    options->context = &self;
    if (options->cancelled) options->cancelled = is_cancelled;
    if (options->progress) options->progress = show_progress;

    gridcert_status status =
        turns->method == GRIDCERT_METHOD_ALL ? try_all(&self) : unless_undecided(take_turns(&self));
    turns->result->attempts[0].seconds_proposing = self.seconds_proposing;
    if (!status && !gc_standing_is_settled(turns->standing)) status = GRIDCERT_UNDECIDED;
    return status ? gc_fail(error, status, "%s", reason.message) : GRIDCERT_OK;
}
