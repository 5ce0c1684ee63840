#include "src/solve/run.h"

#include "models/puzzle/normal.h"

#include "verify/engines/lemma/cache.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>

enum {
    FOREGROUND_MEMORY = 2, /* The weight of the checker, and of the engines that have no slices. */
    HOPELESS_SHARE = 64,   /* Of `solver-work`, for an engine that lags. */
    HEAD_START = 400 * GC_MILLION, /* Steps in which the DP's bound is not yet held against it. */
    LONG_RUN = 2000 * GC_MILLION,  /* Steps after which an engine may have freed much memory. */
    MANY_TIMES = 4,                /* The DP's gap, from which a solver's holds it back. */
    LITTLE_WORK = 100 * GC_MILLION,
    FEW_XS = 4,
    STAGE_SIZE = 128,
    NUMBER_SIZE = 24
};

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static const gridcert_options *options_of(const gc_portfolio *self) {
    return &self->incumbent->budget->options;
}

/* An engine's callbacks pass through its run. */
static bool is_cancelled(void *context) {
    const gc_runner *run = context;
    return gc_is_cancelled(options_of(run->portfolio));
}

static void show_progress(void *context, const char *stage, uint64_t done, uint64_t total) {
    gc_portfolio *self = ((gc_runner *)context)->portfolio;
    char text[STAGE_SIZE];
    char shown[2][NUMBER_SIZE] = {"none", "none"};
    int64_t bounds[2] = {self->incumbent->witness.count,
                         gc_incumbent_bound(self->incumbent)->upper};
    gc_restate_bounds(self->incumbent->board, &bounds[0], &bounds[1]);
    for (int k = 0; k < 2; k++)
        if (bounds[k] != GRIDCERT_NO_VALUE) snprintf(shown[k], NUMBER_SIZE, "%" PRId64, bounds[k]);
    snprintf(text, sizeof text, "%s..%s, %s", shown[0], shown[1], stage);
    pthread_mutex_lock(&self->lock);
    gc_budget_progress(self->incumbent->budget, text, done, total);
    pthread_mutex_unlock(&self->lock);
}

static gc_task task_for(gc_portfolio *self, const gc_engine *engine) {
    const gc_incumbent *incumbent = self->incumbent;
    if (!engine->is_verified && !self->knows_room) {
        gc_budget_resolve(incumbent->budget);
        self->is_held = !gc_incumbent_afford_cells(incumbent, self->reason);
        self->knows_room = true;
    }
    return (gc_task){self->request,
                     incumbent->board,
                     incumbent->budget,
                     gc_incumbent_bound(incumbent)->upper,
                     self->is_held,
                     .has_stretch = incumbent->witness.stretch.stored != NULL,
                     .witness.count = incumbent->witness.count,
                     .bound = {.upper = INT64_MAX, .method = engine->method}};
}

bool gc_portfolio_wants(gc_portfolio *self, const gc_schedule_row *row) {
    const gc_engine *engine = row->engine;
    if (self->request->board->rule->is_general && !engine->takes_general) return false;
    if (gc_is_giant_triangle(self->request->board) && !engine->is_verified) return false;
    if (self->request->board->rule->depth && !engine->takes_variables) return false;
    if (engine->method != GRIDCERT_METHOD_AUTO) {
        if (!(self->request->methods >> engine->method & 1)) return false;
        if (options_of(self)->tuning.engines_off >> (row - self->rows) & 1) return false;
    }
    for (const gc_schedule_row *other = self->rows; row->unless && other < row; other++)
        if (other->engine == row->unless && gc_portfolio_wants(self, other)) return false;
    const gc_task task = task_for(self, engine);
    return (task.is_held || !engine->needs_placement) &&
           (!engine->applies || engine->applies(&task));
}

/* The shares depend on the board and the settings alone, since engines choose by their memory. */
static uint64_t memory_share(gc_portfolio *self, const gc_schedule_row *row) {
    uint64_t weights = FOREGROUND_MEMORY;
    for (const gc_schedule_row *other = self->rows; other < self->rows + self->row_count; other++)
        if (other->first_slice && gc_portfolio_wants(self, other)) weights += other->memory;
    gc_budget budget = *self->incumbent->budget;
    if (self->is_held) budget.held += gc_incumbent_cell_bytes(self->incumbent);
    return gc_budget_bytes(&budget) / weights * row->memory;
}

static void run_engine(void *context) {
    gc_runner *run = context;
    run->attempt.status = run->row->engine->run(&run->task, &run->attempt.reason);
}

static gridcert_status prepare(gc_runner *run, gridcert_error *error) {
    gc_incumbent *incumbent = run->portfolio->incumbent;
    run->task = task_for(run->portfolio, run->row->engine);
    run->task.budget = &run->budget;
    run->task.lemmas = &run->lemmas;
    run->offered = incumbent->witness.count;
    run->coroutine = (gc_coroutine){.body = run_engine, .context = run};
    if (!run->row->engine->needs_placement) return GRIDCERT_OK;
    GC_TRY(gc_incumbent_draw(incumbent, error));
    run->task.witness.placement = gc_placement_copy(incumbent->witness.placement);
    return run->task.witness.placement ? GRIDCERT_OK : gc_out_of_memory(error);
}

static void start(gc_runner *run, gc_portfolio *self, const gc_schedule_row *row) {
    run->row = row;
    run->portfolio = self;
    run->lemmas = NULL;
    run->last_upper = INT64_MAX;
    run->bytes = row->first_slice ? memory_share(self, row) : 0;
    run->attempt = (gridcert_attempt){row->engine->method, .engine = row->engine->name};
    gc_budget *budget = &run->budget;
    *budget = gc_incumbent_budget(self->incumbent);
    if (row->time > 0 && budget->options.time_limit > 0) {
        const double now = gc_now();
        if (now < budget->deadline) budget->deadline = now + row->time * (budget->deadline - now);
    }
    budget->options.context = run;
    if (budget->options.cancelled) budget->options.cancelled = is_cancelled;
    if (budget->options.progress) budget->options.progress = show_progress;
    if (!row->first_slice) return;
    budget->coroutine = &run->coroutine;
    budget->held =
        self->incumbent->budget->held + gc_budget_bytes(self->incumbent->budget) - run->bytes;
    self->incumbent->lent += run->bytes;
}

/* Ends the engine if it is paused, and counts what this start of it has cost. */
static void stop(gc_runner *run) {
    gc_coroutine_end(&run->coroutine);
    gridcert_attempt *attempt = &run->attempt;
    const bool proposes = attempt->method == GRIDCERT_METHOD_HEURISTIC;
    *(proposes ? &attempt->seconds_proposing : &attempt->seconds_proving) += run->coroutine.seconds;
    attempt->work += run->coroutine.work;
    run->coroutine.seconds = 0;
    run->coroutine.work = 0;
}

static bool is_prover(gridcert_method method) {
    return method == GRIDCERT_METHOD_DP || method == GRIDCERT_METHOD_SAT ||
           method == GRIDCERT_METHOD_ILP;
}

/* A result has one attempt for each method that sought a proof. The first has all the proposing. */
static void add_attempt(gridcert_result *result, const gridcert_attempt *attempt) {
    result->attempts[0].seconds_proposing += attempt->seconds_proposing;
    if (!is_prover(attempt->method)) return;
    gridcert_attempt *sum = result->attempts;
    while (sum < result->attempts + result->attempt_count && sum->method != attempt->method) sum++;
    if (sum == result->attempts + result->attempt_count) {
        result->attempt_count++;
        *sum = (gridcert_attempt){attempt->method, GRIDCERT_UNDECIDED, .lower = GC_NO_BOARD,
                                  .upper = INT64_MAX, .seconds_proposing = sum->seconds_proposing};
    }
    if (sum->status && (!attempt->status || attempt->upper <= sum->upper)) {
        sum->status = attempt->status;
        sum->reason = attempt->reason;
    }
    if (attempt->lower > sum->lower) sum->lower = attempt->lower;
    if (attempt->upper < sum->upper) sum->upper = attempt->upper;
    sum->checked |= attempt->checked;
    sum->seconds_proving += attempt->seconds_proving;
    sum->seconds_checking += attempt->seconds_checking;
    sum->work += attempt->work;
}

static void note_bounds(gc_runner *run) {
    run->attempt.lower = run->task.witness.count;
    run->attempt.upper = least(run->task.bound.upper, run->portfolio->incumbent->trivial.upper);
}

static void release(gc_runner *run) {
    gc_portfolio *self = run->portfolio;
    if (self->result) add_attempt(self->result, &run->attempt);
    gc_restate_bounds(self->incumbent->board, &run->attempt.lower, &run->attempt.upper);
    if (options_of(self)->report)
        options_of(self)->report(options_of(self)->context, &run->attempt);
    gc_witness_release(&run->task.witness);
    gc_bound_release(&run->task.bound);
    gc_bound_release(&run->task.spare);
    gc_lemma_cache_free(run->lemmas);
}

static gc_runner *take_paused(gc_portfolio *self, size_t place) {
    gc_runner *run = self->paused[place];
    for (self->paused_count--; place < self->paused_count; place++)
        self->paused[place] = self->paused[place + 1];
    stop(run);
    self->incumbent->lent -= run->bytes;
    /* What its thread has freed is of no use to the checker's until the system has it back. */
    if (run->attempt.work >= LONG_RUN) malloc_trim(0);
    return run;
}

void gc_portfolio_end(gc_portfolio *self) {
    while (self->paused_count) {
        gc_runner *run = take_paused(self, 0);
        note_bounds(run);
        release(run);
        free(run);
    }
}

static gridcert_status offer_findings(gc_runner *run) {
    gc_portfolio *self = run->portfolio;
    gc_incumbent *incumbent = self->incumbent;
    gc_task *task = &run->task;
    gridcert_attempt *attempt = &run->attempt;
    if (run->row->engine->is_verified) {
        if (task->bound.proof.failed) return gc_out_of_memory(&attempt->reason);
        gc_incumbent_take(incumbent, &task->witness, &task->bound);
        return GRIDCERT_OK;
    }
    /* The others' memory goes back before the last check needs it. */
    if (task->bound.upper == task->witness.count || task->bound.upper == incumbent->witness.count)
        gc_portfolio_end(self);
    GC_TRY(gc_incumbent_offer_witness(incumbent, &task->witness, &attempt->reason));
    if (task->bound.upper < incumbent->proven.upper && attempt->method != GRIDCERT_METHOD_AUTO)
        gc_budget_progress(&run->budget, "checking", 0, 0);
    const int64_t before = incumbent->proven.upper;
    const double began = gc_now();
    if (task->spare.proof.size)
        GC_TRY(gc_incumbent_offer_bound(incumbent, &task->spare, &attempt->reason));
    const gridcert_status status =
        gc_incumbent_offer_bound(incumbent, &task->bound, &attempt->reason);
    attempt->seconds_checking = gc_now() - began;
    attempt->checked = incumbent->proven.upper < before && !incumbent->is_unchecked;
    return status;
}

/* An engine that declines, or meets a limit, leaves the others their chance. */
static gridcert_status finish(gc_runner *run, gridcert_error *error) {
    gc_portfolio *self = run->portfolio;
    gridcert_attempt *attempt = &run->attempt;
    note_bounds(run);
    const gridcert_status offered =
        gc_has_bounds(attempt->status) ? offer_findings(run) : GRIDCERT_OK;
    if (offered) attempt->status = offered;
    if (offered) attempt->upper = self->incumbent->trivial.upper;
    /* A bound that meets another engine's board is a proof too. */
    if (!offered && attempt->checked && gc_incumbent_is_met(self->incumbent, attempt->upper)) {
        attempt->status = GRIDCERT_OK;
        attempt->lower = self->incumbent->witness.count;
    }
    const gridcert_status status = attempt->status;
    /* Under a general rule, only its strip could have settled a board that is too large to hold. */
    const bool was_the_hope = self->is_held || (self->request->board->rule->is_general &&
                                                attempt->method == GRIDCERT_METHOD_THEOREM);
    if (status == GRIDCERT_UNDECIDED && was_the_hope && !self->has_provers_reason) {
        *self->reason = attempt->reason;
        self->has_provers_reason = run->row->engine->needs_placement && !run->row->may_lag;
    }
    if (!gc_has_bounds(status)) gc_describe(error, "%s", attempt->reason.message);
    release(run);
    return gc_has_bounds(status) ? GRIDCERT_OK : status;
}

/* Every engine with slices but the DP is. */
static bool is_side(const gc_schedule_row *row) {
    return row->may_lag || row->thrift;
}

/* How far the engine's own bound is above the best board. */
static int64_t gap_of(const gc_portfolio *self, const gc_runner *run) {
    return least(least(run->task.bound.upper, run->last_upper), self->incumbent->trivial.upper) -
           self->incumbent->witness.count;
}

/* On a user's model the lemmas say little, and the DP may have no narrow front. */
static bool is_lagging(const gc_portfolio *self, const gc_runner *run) {
    return run->row->may_lag && !gc_given_board(self->request->board)->model &&
           gap_of(self, run) > gc_tuning(options_of(self), GC_NEAR_GAP);
}

/* Without a time limit `auto` has to end, though a solver might search for years. */
static bool has_had_enough(const gc_portfolio *self, const gc_runner *run) {
    const gridcert_options *options = options_of(self);
    const uint64_t work = (run->attempt.work + run->coroutine.work) / GC_MILLION;
    const uint64_t limit = (uint64_t)gc_tuning(options, GC_WORK_LIMIT);
    if (limit && work >= limit) return true;
    if (!run->row->may_lag || options->time_limit > 0 ||
        !(self->request->methods & GC_METHOD(AUTO)))
        return false;
    const uint64_t most = (uint64_t)gc_tuning(options, GC_SOLVER_WORK);
    return work >= (is_lagging(self, run) ? most / HOPELESS_SHARE : most);
}

static gridcert_status share_board(gc_runner *run, gridcert_error *error) {
    gc_task *task = &run->task;
    task->best = run->portfolio->incumbent->witness.count;
    if (task->on_pause) task->on_pause(task->context);
    if (task->witness.count <= run->offered) return GRIDCERT_OK;
    run->offered = task->witness.count;
    gc_witness copy = {task->witness.count,
                       .placement = gc_placement_copy(task->witness.placement)};
    if (!copy.placement) return gc_out_of_memory(error);
    gridcert_error reason;
    const gridcert_status status =
        gc_incumbent_offer_witness(run->portfolio->incumbent, &copy, &reason);
    return gc_has_bounds(status) ? GRIDCERT_OK : gc_fail(error, status, "%s", reason.message);
}

/* The place of the engine with the best bound among those that are done; or `paused_count`. */
static size_t find_done(const gc_portfolio *self) {
    size_t best = self->paused_count;
    for (size_t k = 0; k < self->paused_count; k++) {
        const gc_runner *run = self->paused[k];
        const int64_t upper = run->task.bound.upper;
        if (!run->coroutine.has_ended && !gc_incumbent_is_met(self->incumbent, upper) &&
            !has_had_enough(self, run))
            continue;
        if (best == self->paused_count || upper < self->paused[best]->task.bound.upper) best = k;
    }
    return best;
}

/* All is taken in the order of the schedule, whichever engine was first on the clock. */
static gridcert_status collect(gc_portfolio *self, gridcert_error *error) {
    for (size_t k = 0; k < self->paused_count; k++)
        if (!self->paused[k]->coroutine.has_ended) GC_TRY(share_board(self->paused[k], error));
    for (size_t place; (place = find_done(self)) < self->paused_count;) {
        gc_runner *run = take_paused(self, place);
        const gridcert_status status = finish(run, error);
        free(run);
        GC_TRY(status);
    }
    return GRIDCERT_OK;
}

static gridcert_status no_thread(gridcert_error *error) {
    return gc_fail(error, GRIDCERT_FAILED, "out of memory, or of threads");
}

static gridcert_status run_at_once(gc_portfolio *self, const gc_schedule_row *row,
                                   gridcert_error *error) {
    gc_runner run;
    start(&run, self, row);
    run.attempt.status = prepare(&run, &run.attempt.reason);
    const double began = gc_now();
    if (!run.attempt.status) run_engine(&run);
    run.coroutine.seconds = gc_now() - began;
    stop(&run);
    GC_TRY(finish(&run, error));
    return collect(self, error);
}

/* `parts` has the work for each paused engine, which may be none. */
static gridcert_status take_slices(gc_portfolio *self, const uint64_t *parts,
                                   gridcert_error *error) {
    bool has_threads = true;
    for (size_t k = 0; k < self->paused_count; k++) {
        if (parts[k]) has_threads &= gc_coroutine_resume(&self->paused[k]->coroutine, parts[k]);
        if (options_of(self)->threads == 1) gc_coroutine_wait(&self->paused[k]->coroutine);
    }
    for (size_t k = 0; k < self->paused_count; k++) gc_coroutine_wait(&self->paused[k]->coroutine);
    return has_threads ? collect(self, error) : no_thread(error);
}

/* The DP goes on beside an engine's first slice. */
gridcert_status gc_portfolio_join(gc_portfolio *self, const gc_schedule_row *row,
                                  gridcert_error *error) {
    if (!row->first_slice) return run_at_once(self, row, error);
    gc_runner *run = malloc(sizeof *run);
    if (!run) return gc_out_of_memory(error);
    start(run, self, row);
    self->paused[self->paused_count++] = run;
    GC_TRY(prepare(run, error));
    uint64_t parts[GC_MOST_ENGINES];
    for (size_t k = 0; k < self->paused_count; k++) {
        const bool goes_on = self->paused[k] == run || !is_side(self->paused[k]->row);
        parts[k] = goes_on ? (uint64_t)row->first_slice * GC_MILLION : 0;
    }
    return take_slices(self, parts, error);
}

/* The DP's bound says how near it is. A solver's says little until its search ends, unless it is
 * far off, or many times as far as the DP's. If all lag, none is held back. */
static uint64_t part_of(const gc_portfolio *self, const gc_runner *run, uint64_t slice) {
    bool has_leader = false, is_behind = false;
    int64_t times_as_far = 0;
    for (size_t k = 0; k < self->paused_count; k++) {
        const gc_runner *other = self->paused[k];
        if (is_lagging(self, other)) continue;
        has_leader = true;
        is_behind |= other->row->may_lag && other->task.bound.upper < run->task.bound.upper - 1;
        if (!is_side(other->row) && gap_of(self, other) > 0)
            times_as_far = gap_of(self, run) / gap_of(self, other);
    }
    if (run->row->thrift) slice /= run->row->thrift;
    if (!run->row->may_lag) return is_behind && self->sliced >= HEAD_START ? slice / 2 : slice;
    if (has_leader && is_lagging(self, run))
        return slice / (uint64_t)gc_tuning(options_of(self), GC_LAG);
    return times_as_far >= MANY_TIMES ? slice / (uint64_t)times_as_far : slice;
}

gridcert_status gc_portfolio_resume(gc_portfolio *self, uint64_t slice, gridcert_error *error) {
    uint64_t parts[GC_MOST_ENGINES];
    for (size_t k = 0; k < self->paused_count; k++)
        parts[k] = part_of(self, self->paused[k], slice);
    self->sliced += slice;
    return take_slices(self, parts, error);
}

/* Once the DP has come some way, its beam will find a board that is only a little better. */
static bool gains_by_restart(const gc_portfolio *self, const gc_runner *run) {
    if (run->task.heeds_best) return false;
    return run->coroutine.work < LITTLE_WORK ||
           self->incumbent->witness.count - run->offered > FEW_XS;
}

gridcert_status gc_portfolio_restart(gc_portfolio *self, bool only_side, gridcert_error *error) {
    for (size_t k = 0; k < self->paused_count; k++) {
        gc_runner *run = self->paused[k];
        const gc_schedule_row *row = run->row;
        if (!row->engine->needs_placement || run->offered >= self->incumbent->witness.count)
            continue;
        if ((only_side && !is_side(row)) || gc_budget_poll(&run->budget, NULL)) continue;
        if (!is_side(row) && !gains_by_restart(self, run)) continue;
        const int64_t upper = run->task.bound.upper;
        stop(run);
        gc_witness_release(&run->task.witness);
        gc_bound_release(&run->task.bound);
        gc_bound_release(&run->task.spare);
        GC_TRY(prepare(run, error));
        run->last_upper = least(upper, run->last_upper);
    }
    return GRIDCERT_OK;
}
