#include "src/solve/incumbent.h"

#include "models/puzzle/normal.h"

#include "src/solve/check.h"

#include <math.h>

/* Two placements, a certificate's text, and the checker's copy of its grids. */
enum { BYTES_PER_CELL = 5, BYTES_PER_SHAPE_CELL = 9 };

/* For the cheapest steps, however late they come. */
static const double least_grace_seconds = 0.05;

gc_incumbent gc_incumbent_start(const gridcert_board *board, gc_budget *budget) {
    return (gc_incumbent){board, budget, .witness.count = gc_blank_count(board),
                          .trivial.upper = INT64_MAX, .proven.upper = INT64_MAX};
}

void gc_incumbent_release(gc_incumbent *self) {
    gc_witness_release(&self->witness);
    gc_bound_release(&self->trivial);
    gc_bound_release(&self->proven);
}

const gc_bound *gc_incumbent_bound(const gc_incumbent *self) {
    return self->trivial.upper < self->proven.upper ? &self->trivial : &self->proven;
}

/* If the goal gives every board one value, the first that is found is optimal. */
bool gc_incumbent_is_met(const gc_incumbent *self, int64_t upper) {
    if (upper == INT64_MAX) return false;
    return self->witness.count >= upper ||
           gc_value_of(self->board, self->witness.count) == gc_value_of(self->board, upper);
}

gc_budget gc_incumbent_budget(const gc_incumbent *self) {
    const uint64_t grids =
        (uint64_t)(self->board->cells != NULL) + (self->witness.placement != NULL);
    gc_budget budget = *self->budget;
    budget.held += grids * (uint64_t)gc_area(self->board) + self->proven.proof.size + self->lent;
    return budget;
}

uint64_t gc_incumbent_cell_bytes(const gc_incumbent *self) {
    return (uint64_t)gc_area(self->board) *
           (self->board->cells ? BYTES_PER_SHAPE_CELL : BYTES_PER_CELL);
}

gridcert_status gc_incumbent_afford_cells(const gc_incumbent *self, gridcert_error *error) {
    if (gc_area(self->board) > GRIDCERT_MAX_CELLS)
        return gc_stop(self->budget, GC_CAUSE_EFFORT, error, "the provers take at most %d cells",
                       GRIDCERT_MAX_CELLS);
    gc_budget_resolve(self->budget);
    return gc_budget_afford(self->budget, gc_incumbent_cell_bytes(self), "the board", error);
}

/* A check that is under way when the caller cancels gets the grace too. */
static bool has_spent_grace(void *context) {
    gc_incumbent *self = context;
    const gridcert_options *options = &self->budget->options;
    if (self->grace_ends == 0 && gc_is_cancelled(options))
        self->grace_ends = gc_now() + gc_grace_seconds(options);
    return gc_incumbent_is_past_grace(self);
}

/* All the checks that come after a limit share one grace. */
static gc_budget checking_budget(gc_incumbent *self) {
    gc_budget_resolve(self->budget);
    gc_budget budget = gc_incumbent_budget(self);
    const double grace_seconds = gc_grace_seconds(&budget.options);
    if (self->grace_ends == 0 && gc_budget_poll(&budget, NULL))
        self->grace_ends =
            fmax(fmin(gc_now(), budget.deadline) + grace_seconds, gc_now() + least_grace_seconds);
    if (self->grace_ends == 0) {
        budget.deadline += grace_seconds;
        budget.options.cancelled = has_spent_grace;
        budget.options.progress = NULL;
        budget.options.context = self;
    } else {
        budget.options.cancelled = NULL;
        budget.deadline = self->grace_ends;
    }
    return budget;
}

bool gc_incumbent_is_past_grace(const gc_incumbent *self) {
    return self->grace_ends != 0 && gc_now() >= self->grace_ends;
}

static gridcert_status verify(gc_incumbent *self, const gc_buffer *text, gc_budget budget,
                              gridcert_error *error) {
    budget.held += text->size;
    gridcert_error reason;
    const gridcert_status status = gc_check_own(text, self->theorem, &budget, &reason);
    if (status == GRIDCERT_WRONG)
        return gc_fail(error, GRIDCERT_FAILED, "the checker rejected our own proof: %s",
                       reason.message);
    /* If a limit of the caller's was met, that is the reason to give. */
    if (status == GRIDCERT_UNDECIDED) gc_budget_poll(self->budget, &reason);
    if (self->grace_ends == 0 && gc_now() >= budget.deadline) self->grace_ends = budget.deadline;
    return status ? gc_fail(error, status, "%s", reason.message) : GRIDCERT_OK;
}

static gridcert_status check(gc_incumbent *self, const gc_witness *witness, const gc_bound *bound,
                             const char *count, gc_buffer *certificate, gridcert_error *error) {
    if (bound->proof.failed) return gc_out_of_memory(error);
    if (self->is_unchecked) return GRIDCERT_OK;
    const gc_budget budget = checking_budget(self);
    if (gc_incumbent_is_past_grace(self)) {
        gc_describe(error, "interrupted");
        gc_budget_poll(self->budget, error);
        return GRIDCERT_UNDECIDED;
    }
    gc_buffer text;
    GC_TRY(gc_write_certificate(self->board, witness, bound, count, &text, error));
    const gridcert_status status = verify(self, &text, budget, error);
    self->is_trivial_checked |= !status && bound == &self->trivial;
    if (certificate && !status)
        *certificate = text;
    else
        gc_buffer_free(&text);
    return status;
}

gridcert_status gc_incumbent_check(gc_incumbent *self, const gc_bound *bound, const char *count,
                                   gc_buffer *certificate, gridcert_error *error) {
    return check(self, &self->witness, bound, count, certificate, error);
}

static bool is_drawn(const gc_witness *witness) {
    return witness->count != GC_NO_BOARD && (witness->placement || witness->stretch.stored);
}

static bool is_better_witness(const gc_incumbent *self, const gc_witness *witness) {
    if (witness->count != self->witness.count) return witness->count > self->witness.count;
    return is_drawn(witness) && !is_drawn(&self->witness);
}

/* A method that was named is to give its own proof, even of the trivial bound. */
static bool is_better_bound(const gc_incumbent *self, const gc_bound *bound) {
    if (bound->upper == self->proven.upper) return self->proven.citing && !bound->citing;
    return bound->upper < self->proven.upper &&
           (bound->upper < self->trivial.upper || gc_incumbent_is_met(self, bound->upper));
}

void gc_incumbent_take(gc_incumbent *self, gc_witness *witness, gc_bound *bound) {
    if (witness && is_better_witness(self, witness)) {
        gc_witness_release(&self->witness);
        self->witness = *witness;
        *witness = (gc_witness){0};
    }
    if (bound && is_better_bound(self, bound)) {
        gc_bound_release(&self->proven);
        self->proven = *bound;
        bound->proof = (gc_buffer){0};
    }
    if (witness) gc_witness_release(witness);
    if (bound) gc_bound_release(bound);
}

gridcert_status gc_incumbent_offer_witness(gc_incumbent *self, gc_witness *witness,
                                           gridcert_error *error) {
    const bool is_new = is_drawn(witness) && is_better_witness(self, witness);
    const gridcert_status status =
        is_new ? check(self, witness, &self->trivial, NULL, NULL, error) : GRIDCERT_OK;
    if (is_new && !status) gc_incumbent_take(self, witness, NULL);
    gc_witness_release(witness);
    return status;
}

gridcert_status gc_incumbent_offer_bound(gc_incumbent *self, gc_bound *bound,
                                         gridcert_error *error) {
    gridcert_status status = bound->proof.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
    if (!status && bound->proof.size && bound->method == GRIDCERT_METHOD_AUTO) {
        gc_bound_release(&self->trivial);
        self->trivial = *bound;
        bound->proof = (gc_buffer){0};
    } else if (!status && bound->proof.size && is_better_bound(self, bound)) {
        status = check(self, &self->witness, bound, NULL, NULL, error);
        if (!status) gc_incumbent_take(self, NULL, bound);
    }
    gc_bound_release(bound);
    return status;
}

gridcert_status gc_incumbent_draw(gc_incumbent *self, gridcert_error *error) {
    const gridcert_board *board = self->board;
    gc_witness *witness = &self->witness;
    if (witness->placement) return GRIDCERT_OK;
    witness->placement = witness->stretch.stored
                             ? gc_stretch_placement(&witness->stretch, board->length, board->height)
                             : gc_placement_new(board);
    return witness->placement ? GRIDCERT_OK : gc_out_of_memory(error);
}
