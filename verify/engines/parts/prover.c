/* The DP for any puzzle. Tiles and the whole board take turns, with growing effort, for as long as
 * the tiles have the better bound. */
#include "verify/engines/engine.h"

#include "verify/engines/parts/reach.h"
#include "verify/engines/parts/stored.h"
#include "verify/engines/parts/tiles.h"

#include <stdlib.h>

enum {
    FIRST_EFFORT = 1 << 20,
    EFFORT_GROWTH = 8,
    TILES_SHARE = 8,           /* They get an eighth of a turn's effort. */
    LAST_TILES_TURN = 1 << 30, /* On a shape there is also some for each cell. */
    TILES_EFFORT_PER_CELL = 200,
    MOST_UNTILED_CELLS = 64
};

typedef struct parts_proof {
    const gc_task *task;
    gridcert_error *error;
    int64_t proposed;
    gc_tiling tiling;
    gc_parts_solver whole;
    bool is_whole_spent; /* Whether no more work can help it. */
} parts_proof;

static int64_t whole_upper(const parts_proof *self) {
    const gc_proof_case *root = self->whole.root;
    return root ? self->whole.required + root->bounds.upper : INT64_MAX;
}

static int64_t best_lower(const parts_proof *self) {
    const gc_proof_case *root = self->whole.root;
    return root ? self->whole.required + root->bounds.lower : self->proposed;
}

static bool is_proven(const parts_proof *self) {
    return self->tiling.upper == best_lower(self) || whole_upper(self) == best_lower(self);
}

static gridcert_status improve_tiles(parts_proof *self, uint64_t effort) {
    gc_budget budget = *self->task->budget;
    budget.held += self->whole.space.meter.bytes;
    return gc_tiling_improve(&self->tiling, &budget, best_lower(self), effort, self->error);
}

static gridcert_status lay_and_improve(parts_proof *self, uint64_t effort) {
    gc_parts_solver *whole = &self->whole;
    if (!whole->root) {
        GC_TRY(gc_solver_lay(whole, self->task->board, NULL, self->task->proposal));
        if (whole->work) GC_TRY(gc_share_out(whole));
    }
    return gc_case_improve(whole, whole->root, 0, effort);
}

static gridcert_status improve_whole(parts_proof *self, uint64_t effort) {
    self->whole.space.meter.budget.held = self->task->budget->held + self->tiling.proof.capacity;
    gridcert_status status = lay_and_improve(self, effort);
    if (status != GRIDCERT_UNDECIDED || !gc_workspace_is_full(&self->whole.space)) return status;
    self->is_whole_spent = true;
    if (!self->whole.root) gc_solver_close(&self->whole);
    return GRIDCERT_OK;
}

static gridcert_status take_turns(parts_proof *self, uint64_t most_effort) {
    const gridcert_board *board = self->task->board;
    uint64_t cells = (uint64_t)(board->length * board->height);
    uint64_t last = LAST_TILES_TURN + (board->cells ? cells * TILES_EFFORT_PER_CELL : 0);
    if (cells <= MOST_UNTILED_CELLS) return GRIDCERT_OK;
    for (uint64_t effort = FIRST_EFFORT;; effort *= EFFORT_GROWTH) {
        bool is_whole_due = !self->is_whole_spent && effort >= gc_laying_work(board);
        if (is_whole_due && effort > FIRST_EFFORT) {
            GC_TRY(improve_whole(self, effort));
            if (is_proven(self) || whole_upper(self) < self->tiling.upper) break;
        }
        GC_TRY(improve_tiles(self, effort / TILES_SHARE));
        if (is_proven(self) || effort >= last || effort >= most_effort / EFFORT_GROWTH) break;
    }
    return GRIDCERT_OK;
}

/* Stored cases go straight to the whole, as the tiles' turns would only break their work up. */
static gridcert_status search(parts_proof *self) {
    const gc_task *task = self->task;
    uint64_t effort = task->effort ? task->effort : GC_ANY_EFFORT;
    if (!task->work || self->is_whole_spent) GC_TRY(take_turns(self, effort));
    if (!is_proven(self) && !self->is_whole_spent && effort >= gc_laying_work(task->board))
        GC_TRY(improve_whole(self, effort));
    return is_proven(self) ? GRIDCERT_OK : gc_solver_give_up(&self->whole);
}

static gridcert_status report_shares(parts_proof *self, gridcert_status status) {
    gc_work *work = self->task->work;
    gc_report_shares(&self->whole);
    if (status == GRIDCERT_OK) work->is_done = true;
    if (status != GRIDCERT_UNDECIDED || !work->is_done) return status;
    return gc_fail(self->error, status, "cases of other shards are left: %zu", work->left);
}

static gridcert_status hand_over(parts_proof *self, gc_outcome *outcome) {
    const gc_proof_case *root = self->whole.root;
    if (root && best_lower(self) > self->proposed) {
        outcome->better = gc_placement_new(self->task->board);
        if (!outcome->better) return gc_out_of_memory(self->error);
        gc_solver_place(&self->whole, root->bounds.is_x, outcome->better);
    }
    outcome->needs_version_2 = true;
    if (self->tiling.upper <= whole_upper(self)) {
        outcome->upper = self->tiling.upper;
        outcome->proof = self->tiling.proof;
        self->tiling.proof = (gc_buffer){0};
        return GRIDCERT_OK;
    }
    outcome->upper = whole_upper(self);
    gc_buffer_puts(&outcome->proof, "proof parts\n");
    gc_case_write(root, &outcome->proof);
    return outcome->proof.failed ? gc_out_of_memory(self->error) : GRIDCERT_OK;
}

gridcert_status gc_prove_parts(const gc_task *task, gc_outcome *outcome, gridcert_error *error) {
    parts_proof self = {.task = task,
                        .error = error,
                        .proposed = gc_placement_count(task->proposal),
                        .tiling = {.task = task, .upper = INT64_MAX},
                        .is_whole_spent = !gc_is_whole_in_reach(task->board)};
    gc_solver_start(&self.whole, task->budget, false, error);
    self.whole.is_checked = true;
    self.whole.work = task->work;
    outcome->upper = INT64_MAX;
    gridcert_status status = search(&self);
    if (status == GRIDCERT_UNDECIDED && is_proven(&self)) status = GRIDCERT_OK;
    if (task->work) status = report_shares(&self, status);
    if (status == GRIDCERT_OK || status == GRIDCERT_UNDECIDED) {
        gridcert_status handed = hand_over(&self, outcome);
        if (handed) status = handed;
    }
    gc_solver_close(&self.whole);
    gc_buffer_free(&self.tiling.proof);
    return status;
}
