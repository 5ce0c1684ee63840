/* The engines that propose boards under a general rule, which has no crystals. */
#include "models/system/constraints.h"
#include "verify/engines/engine.h"
#include "verify/engines/propose/flips.h"

/* Steps for each literal and cell of the system, and the most in all without a time limit. */
enum { FIRST_EFFORT = 1000, FULL_EFFORT = 200000 };
static const uint64_t most_first_work = 400 * (uint64_t)GC_MILLION,
                      most_work = 4000 * (uint64_t)GC_MILLION;

typedef struct search {
    gc_task *task;
    gc_system system;
    int64_t required;
    gc_flips flips;
} search;

static char *cell_of(const search *self, int32_t site) {
    return self->task->witness.placement->cells + self->system.sites[site].cell;
}

static void tell_best(void *context) {
    const search *self = context;
    if (!self->flips.best) return;
    const int64_t count = gc_plus(self->required, self->flips.best_count);
    if (count <= self->task->witness.count) return;
    for (int32_t site = 0; site < self->system.site_count; site++)
        *cell_of(self, site) = self->flips.best[site] ? GC_X : GC_FREE;
    self->task->witness.count = count;
}

static gridcert_status flip(search *self, gc_workspace *space, uint64_t effort, uint64_t most) {
    const gc_task *task = self->task;
    const gc_system *system = &self->system;
    GC_TRY(gc_system_lay(space, task->board, NULL, &self->system, &self->required));
    if (system->is_broken) return GRIDCERT_OK;
    self->flips = (gc_flips){space, system, .random = {task->budget->options.seed + effort}};
    GC_TAKE(space, self->flips.is_x, system->site_count);
    for (int32_t site = 0; site < system->site_count; site++)
        self->flips.is_x[site] = *cell_of(self, site) == GC_X;
    GC_TRY(gc_flips_start(&self->flips));
    const uint64_t work =
        effort * (uint64_t)(system->starts[system->constraint_count] + system->site_count + 1);
    const int64_t enough = gc_has_flat_goal(task->board->rule) ? 0 : task->upper - self->required;
    return gc_flips_run(&self->flips, enough, space->work + (work < most ? work : most));
}

static gridcert_status propose(gc_task *task, uint64_t effort, uint64_t most,
                               gridcert_error *error) {
    search self = {.task = task};
    gc_workspace space;
    gc_workspace_open(&space, task->budget, error);
    task->on_pause = tell_best;
    task->context = &self;
    const gridcert_status status = flip(&self, &space, effort, most);
    tell_best(&self);
    task->on_pause = NULL;
    task->context = NULL;
    gc_workspace_close(&space);
    return status;
}

static gridcert_status run_briefly(gc_task *task, gridcert_error *error) {
    return propose(task, FIRST_EFFORT, most_first_work, error);
}

static gridcert_status run_long(gc_task *task, gridcert_error *error) {
    return propose(task, FULL_EFFORT,
                   task->budget->options.time_limit > 0 ? UINT64_MAX / 2 : most_work, error);
}

static bool is_general(const gc_task *task) {
    return task->board->rule->is_general && gc_can_lay(task->board);
}

static bool wants_good_board(const gc_task *task) {
    return is_general(task) && !task->request->is_hasty && !task->request->given.shard;
}

const gc_engine gc_flips_engine = {"flips",
                                   "local search under a general rule",
                                   GRIDCERT_METHOD_HEURISTIC,
                                   .needs_placement = true,
                                   .takes_general = true,
                                   .takes_variables = true,
                                   .applies = is_general,
                                   .run = run_briefly};
const gc_engine gc_roam_engine = {"roam",
                                  "the same for longer, beside the provers",
                                  GRIDCERT_METHOD_HEURISTIC,
                                  .needs_placement = true,
                                  .takes_general = true,
                                  .takes_variables = true,
                                  .applies = wants_good_board,
                                  .run = run_long};
