#include "src/solve/turns.h"

#include "src/solve/attempt.h"
#include "src/solve/known.h"
#include "verify/engines/propose/propose.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    /* Up to this width the classic DP mends a rough proposal sooner than the proposer could. */
    QUICK_CLASSIC_WIDTH = 14,
    BRIEF_EFFORT = 50 * 1000 * 1000, /* Before the thorough proposer gets its turn. */
    MOST_AUTO_SAT_CELLS = 400, /* Past this SAT would not end, so `auto` settles for bounds. */
    MOST_SMALL_CELLS = 128,
    SMALL_DP_EFFORT = 500 * 1000 * 1000,
    SMALL_ILP_EFFORT = 2000 * 1000 * 1000,
    SPLITTING_EFFORT_PER_SHARD = 200 * 1000,
    THEOREM_FIRST_CELLS = 1024,
    MOST_LATE_CELLS = 1 << 20,
    WIDE_SIDE = 40,
    IMPROVING_PER_CELL = 10 * 1000 * 1000,
    STAGE_SIZE = 128
};

/* Shares of the time that is left under a limit. */
static const double proposing_share = 0.3; /* So that a prover gets its turn. */
static const double proving_share = 0.85;  /* So that the checker gets its turn. */
static const double wide_dp_share = 0.75;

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

static gc_budget next_budget(const search *self, double share) {
    return gc_standing_budget(self->standing, &self->budget, share);
}

/* The weighted sweep leaves time for its own check; other provers are stopped early for theirs. */
static gc_budget budget_for(const search *self, gridcert_method method) {
    bool is_sweep = method == GRIDCERT_METHOD_DP && !gc_is_classic(self->standing->board);
    return next_budget(self, !self->turns->is_piece && !is_sweep ? proving_share : 1);
}

/* A turn that merely ran into a limit leaves the next one its chance. */
static gridcert_status unless_undecided(gridcert_status status) {
    return status == GRIDCERT_UNDECIDED ? GRIDCERT_OK : status;
}

/* A small board gets a quick proposal even when time is up; a huge one could not be checked. */
static bool is_worth_proposing(const search *self, gc_effort effort) {
    const gc_standing *standing = self->standing;
    if (self->turns->is_piece || gc_standing_is_settled(standing) ||
        gc_standing_is_past_grace(standing))
        return false;
    if (standing->witness.stretch.stored && effort == GC_EFFORT_QUICK) return false;
    return standing->board->length * standing->board->height <= MOST_LATE_CELLS ||
           gc_budget_poll(&self->budget, NULL) == GRIDCERT_OK;
}

static gridcert_status propose(search *self, gc_effort effort) {
    if (!is_worth_proposing(self, effort)) return GRIDCERT_OK;
    const gc_budget budget = next_budget(self, proposing_share);
    gc_budget_progress(&budget, "proposing", 0, 0);
    double start = gc_now();
    gc_witness found = {0};
    gridcert_status status =
        gc_propose_up_to(self->standing->board, gc_standing_bound(self->standing)->upper, effort,
                         &budget, &found.placement, self->error);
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
                     .work = self->turns->settings->work};
}

static gridcert_status run_task(search *self, gridcert_method method, const gc_task *task) {
    gridcert_attempt *attempt = attempt_of(self, method);
    gridcert_status status = gc_attempt_run(task, !self->turns->is_piece, self->standing, attempt);
    return status ? gc_fail(self->error, status, "%s", attempt->reason.message) : GRIDCERT_OK;
}

static gridcert_status try_method(search *self, gridcert_method method, uint64_t effort) {
    const gc_budget budget = budget_for(self, method);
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
        const gc_budget budget = budget_for(self, method);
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

static gridcert_status try_for(search *self, gridcert_method method, uint64_t effort) {
    return goes_on(self) ? unless_undecided(try_method(self, method, effort)) : GRIDCERT_OK;
}

static gridcert_status try_solver(search *self, gridcert_method method) {
    GC_TRY(propose(self, GC_EFFORT_QUICK));
    GC_TRY(try_for(self, method, BRIEF_EFFORT));
    if (goes_on(self)) GC_TRY(propose(self, GC_EFFORT_THOROUGH));
    return goes_on(self) ? try_method(self, method, 0) : GRIDCERT_OK;
}

/* Searches on from the best board, for as long as a board of its size can gain by it. */
static gridcert_status improve(search *self) {
    const gridcert_board *board = self->standing->board;
    gc_budget budget = next_budget(self, 1);
    budget.options.seed++;
    gc_budget_progress(&budget, "improving the board", 0, 0);
    gc_witness found = {.placement = gc_placement_copy(self->standing->witness.placement)};
    if (!found.placement) return gc_out_of_memory(self->error);
    const uint64_t work = (uint64_t)gridcert_board_cell_count(board) * IMPROVING_PER_CELL;
    gridcert_status status = gc_improve(board, found.placement, work, &budget, self->error);
    found.count = gc_placement_count(found.placement);
    if (!status) status = gc_standing_offer(self->standing, &found, self->error);
    gc_witness_release(&found);
    return unless_undecided(status);
}

/* The DP will seldom settle a board that is wide both ways, so under a time limit it leaves the
 * last part of the time to the proposer. */
static gridcert_status try_dp_in_full(search *self) {
    const gridcert_board *board = self->standing->board;
    const bool shares_time = self->budget.options.time_limit > 0 && !self->turns->is_piece &&
                             !self->turns->settings->work && board->length >= WIDE_SIDE &&
                             board->height >= WIDE_SIDE;
    gc_budget budget = next_budget(self, shares_time ? wide_dp_share : 1);
    const gc_task task = new_task(self, &budget);
    GC_TRY(unless_undecided(run_task(self, GRIDCERT_METHOD_DP, &task)));
    return shares_time && goes_on(self) ? improve(self) : GRIDCERT_OK;
}

/* A board that a theorem covers is here because a proof from nothing was chosen for it. */
static gridcert_status ask_theorem(search *self) {
    if (self->turns->method != GRIDCERT_METHOD_AUTO || self->turns->is_piece) return GRIDCERT_OK;
    if (gc_standing_is_settled(self->standing) || gc_theorem_covers(self->standing->board))
        return GRIDCERT_OK;
    GC_TRY(gc_offer_theorem_bound(self->standing, self->error));
    return unless_undecided(gc_offer_theorem_board(self->standing, self->error));
}

/* On a smaller board the DP comes first, since its proof is quicker to check. */
static bool asks_theorem_first(const search *self) {
    const gridcert_board *board = self->standing->board;
    return !self->turns->settings->work && board->length * board->height > THEOREM_FIRST_CELLS;
}

/* The cheap turns come first, so that an easy board pays for no others. ILP wins where its
 * relaxation is tight, and on some small boards that have no narrow way through, such as tori. */
static gridcert_status try_cheaply(search *self) {
    const bool is_auto = self->turns->method == GRIDCERT_METHOD_AUTO;
    GC_TRY(try_for(self, GRIDCERT_METHOD_DP, BRIEF_EFFORT));
    if (!asks_theorem_first(self)) GC_TRY(ask_theorem(self));
    if (is_auto) GC_TRY(try_for(self, GRIDCERT_METHOD_ILP, BRIEF_EFFORT));
    if (goes_on(self)) GC_TRY(propose(self, GC_EFFORT_THOROUGH));
    if (!is_auto || gridcert_board_cell_count(self->standing->board) > MOST_SMALL_CELLS)
        return GRIDCERT_OK;
    GC_TRY(try_for(self, GRIDCERT_METHOD_DP, SMALL_DP_EFFORT));
    return try_for(self, GRIDCERT_METHOD_ILP, SMALL_ILP_EFFORT);
}

/* Splitting a board for many shards can cost far more than proving it. So each shard, and the
 * merge, first gives the whole a turn of about that cost. */
static gridcert_status try_unshared(search *self) {
    const gc_work *work = self->turns->settings->work;
    if (work->shards <= GC_FEW_SHARDS || !goes_on(self)) return GRIDCERT_OK;
    const gc_budget budget = budget_for(self, GRIDCERT_METHOD_DP);
    gc_task task = new_task(self, &budget);
    task.work = NULL;
    task.effort = BRIEF_EFFORT + (uint64_t)work->shards * SPLITTING_EFFORT_PER_SHARD;
    return unless_undecided(run_task(self, GRIDCERT_METHOD_DP, &task));
}

static gridcert_status try_in_stages(search *self) {
    const gridcert_settings *settings = self->turns->settings;
    if (asks_theorem_first(self)) GC_TRY(ask_theorem(self));
    GC_TRY(propose(self, GC_EFFORT_QUICK));
    if (settings->effort) return try_for(self, GRIDCERT_METHOD_DP, settings->effort);
    GC_TRY(settings->work ? try_unshared(self) : try_cheaply(self));
    if (settings->work && goes_on(self)) GC_TRY(propose(self, GC_EFFORT_THOROUGH));
    if (goes_on(self)) GC_TRY(try_dp_in_full(self));

    const bool is_shared = settings->work && settings->work->shards > 1;
    const bool may_use_sat =
        self->turns->method == GRIDCERT_METHOD_AUTO && !is_shared &&
        gridcert_board_cell_count(self->standing->board) <= MOST_AUTO_SAT_CELLS;
    return may_use_sat && goes_on(self) ? fall_back_on_sat(self) : GRIDCERT_OK;
}

static gridcert_status take_turns(search *self) {
    const gridcert_method method = self->turns->method;
    if (method == GRIDCERT_METHOD_SAT || method == GRIDCERT_METHOD_ILP)
        return try_solver(self, method);
    bool is_classic = gc_is_classic(self->standing->board) && !self->turns->settings->work;
    return is_classic ? try_classic(self) : try_in_stages(self);
}

gridcert_status gc_take_turns(const gc_turns *turns, gridcert_error *error) {
    gridcert_error reason = {"the search has ended"};
    search self = {turns, turns->standing, *turns->standing->budget, .error = &reason};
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
