/* The ILP prover: branch and bound on GLPK's relaxation, written down as it goes. */
#include "verify/engines/ilp/relaxation.h"

#include <math.h>
#include <stdlib.h>

enum {
    NO_CELL = -1,
    /* What the search and the relaxation hold beside GLPK, rounded up. */
    BYTES_PER_CELL = 160,
    BYTES_PER_CONSTRAINT = 32,
    PROOF_COPIES = 2,
    X_CROWDING = 4,          /* Against 1 for a free cell. */
    WORK_PER_CONSTRAINT = 40 /* Nanoseconds at each node, beside GLPK's. */
};

/* A value this close to an integer is taken for it. Only the search rests on that. */
static const double tolerance = 1e-4;

/* The fall that is expected of a cell which has not been tried. */
static const double first_guess = 0.3;

/* What each cell along a strip takes off the logarithm of a promise. */
static const double lateness_per_cell = 0.3;

/* How far the value has fallen, per unit that a cell was moved, on setting it to 0 or to 1. */
typedef struct history {
    double fall[2], trials[2];
} history;

typedef struct decision {
    int cell;
    double value, share; /* The relaxation's, and the cell's in it, before the branch. */
} decision;

typedef struct tree {
    gc_step *step;
    gridcert_placement *best;
    const gc_budget *budget;
    gridcert_error *error;
    gc_relaxation relaxation;
    history *histories;
    double *crowding;
    decision *path;
    gc_term *terms;
    int *numbers; /* By constraint: a cut's number in the certificate, once it has been used. */
    int depth;
} tree;

/* Deciding a cell that shares sets with Xs forces others, and so closes a branch sooner. */
static void measure_crowding(tree *self) {
    const gc_set_list *sets = &self->step->sets;
    const char *cells = self->relaxation.cells;
    for (int cell = 0; cell < self->relaxation.cell_count; cell++) self->crowding[cell] = 1;
    for (size_t index = 0; index < sets->ends.count; index++) {
        gc_listed_set set = gc_set_list_at(sets, index);
        int weight = 0;
        for (int k = 0; k < set.size; k++) {
            if (cells[set.cells[k]] == GC_X) weight += X_CROWDING;
            if (cells[set.cells[k]] == GC_FREE) weight += 1;
        }
        for (int k = 0; k < set.size; k++) self->crowding[set.cells[k]] += weight;
    }
}

/* A strip is decided from one end, so that the lemma on the rest of it bounds each case. */
static double lateness(const gridcert_board *board, int cell) {
    if (!gc_is_strip(board)) return 0;
    int64_t along = board->length >= board->height ? cell % board->length : cell / board->length;
    return lateness_per_cell * (double)along;
}

/* The fractional cell that promises to lower the value most on both sides, if there is one. */
static int choose_cell(tree *self) {
    int chosen = NO_CELL;
    double best = -INFINITY;
    measure_crowding(self);
    for (int cell = 0; cell < self->relaxation.cell_count; cell++) {
        double share = self->relaxation.point[cell];
        if (share < tolerance || share > 1 - tolerance) continue;
        const history *past = &self->histories[cell];
        double promise = share * (1 - share);
        for (int side = 0; side < 2; side++)
            promise *=
                (past->fall[side] + first_guess) / (past->trials[side] + 1) * self->crowding[cell];
        double score = log(promise) - lateness(&self->step->board, cell);
        if (score <= best) continue;
        best = score;
        chosen = cell;
    }
    return chosen;
}

static void learn(tree *self) {
    const decision *last = &self->path[self->depth - 1];
    history *past = &self->histories[last->cell];
    int side = self->relaxation.cells[last->cell] == GC_X;
    double fall = last->value - self->relaxation.value;
    if (fall > 0) past->fall[side] += fall / (side ? 1 - last->share : last->share);
    past->trials[side]++;
}

/* A constraint's number in the certificate. A cut is cited when a leaf first uses it. */
static int cite(tree *self, int constraint) {
    const gc_pool *pool = self->relaxation.pool;
    const gc_citation *citation = gc_pool_citation(pool, constraint);
    if (!citation) return constraint + 1;
    if (self->numbers[constraint]) return self->numbers[constraint];
    if (!GC_PUSH(&self->step->citations, *citation)) self->step->refutation.failed = true;
    self->numbers[constraint] = pool->set_count + (int)self->step->citations.count;
    return self->numbers[constraint];
}

/* Writes a leaf if the last solution yields one. */
static bool close_leaf(tree *self) {
    gc_buffer *text = &self->step->refutation;
    int count = 0;
    int scale = gc_relaxation_certify(&self->relaxation, self->step->most, self->terms, &count);
    if (!scale) return false;
    gc_buffer_printf(text, "leaf %d %d", scale, count);
    for (int k = 0; k < count; k++)
        gc_buffer_printf(text, " %d %d", cite(self, self->terms[k].constraint),
                         self->terms[k].factor);
    gc_buffer_puts(text, "\n");
    return true;
}

/* Takes a solution with no fractional cell as the new best. The leaves so far hold all the more. */
static gridcert_status adopt(tree *self) {
    gridcert_placement *found = gc_placement_new(&self->step->board);
    if (!found) return gc_out_of_memory(self->error);
    for (int cell = 0; cell < self->relaxation.cell_count; cell++)
        if (found->cells[cell] == GC_FREE && self->relaxation.point[cell] > 0.5)
            found->cells[cell] = GC_X;
    bool is_better =
        gc_placement_count(found) > self->step->most && gc_step_allows(self->step, found->cells);
    for (int cell = 0; is_better && cell < self->relaxation.cell_count; cell++)
        self->best->cells[cell] = found->cells[cell];
    free(found);
    if (!is_better)
        return gc_fail(self->error, GRIDCERT_FAILED, "GLPK's solution fails an exact test");
    gc_step_adopt(self->step, self->best);
    return GRIDCERT_OK;
}

/* Solves the current node, and writes it as a leaf or sets `cell` to the one to branch on. */
static gridcert_status visit(tree *self, int *cell) {
    gc_relaxation *relaxation = &self->relaxation;
    double enough = self->step->most + 1 - tolerance;
    *cell = NO_CELL;
    GC_TRY(gc_relaxation_solve(relaxation, enough, self->error));
    if (self->depth > 0) learn(self);
    if (relaxation->value < enough) {
        if (close_leaf(self)) return GRIDCERT_OK;
        /* Rounding has lost the margin. A branch needs a solution that fills no set. */
        GC_TRY(gc_relaxation_solve(relaxation, 0, self->error));
        if (close_leaf(self)) return GRIDCERT_OK;
    }
    *cell = choose_cell(self);
    if (*cell != NO_CELL) return GRIDCERT_OK;
    GC_TRY(adopt(self));
    if (close_leaf(self)) return GRIDCERT_OK;
    return gc_fail(self->error, GRIDCERT_FAILED, "GLPK's duals fail an exact test");
}

/* Moves from a leaf to the next case without an X. False if there is none. */
static bool backtrack(tree *self) {
    for (; self->depth > 0; self->depth--) {
        int cell = self->path[self->depth - 1].cell;
        bool has_x = self->relaxation.cells[cell] == GC_X;
        gc_relaxation_decide(&self->relaxation, cell, has_x ? GC_HOLE : GC_FREE);
        if (has_x) return true;
    }
    return false;
}

static gridcert_status search(tree *self, const gc_pool *pool) {
    gc_relaxation *relaxation = &self->relaxation;
    gc_buffer *text = &self->step->refutation;
    for (;;) {
        if (text->failed) return gc_out_of_memory(self->error);
        uint64_t bytes = PROOF_COPIES * text->size + gc_lp_bytes(relaxation->lp);
        GC_TRY(gc_budget_afford(self->budget, bytes, "the ILP proof", self->error));
        uint64_t work = (uint64_t)pool->count * WORK_PER_CONSTRAINT;
        GC_TRY(gc_spend(self->budget, work, self->error));
        int cell = NO_CELL;
        GC_TRY(visit(self, &cell));
        if (cell == NO_CELL) {
            if (backtrack(self)) continue;
            return GRIDCERT_OK;
        }
        gc_buffer_printf(text, "branch %d\n", cell + 1);
        self->path[self->depth++] = (decision){cell, relaxation->value, relaxation->point[cell]};
        gc_relaxation_decide(relaxation, cell, GC_X);
    }
}

static gridcert_status branch_and_bound(tree *self, const gc_pool *pool) {
    size_t cells = (size_t)gc_step_cells(self->step);
    GC_TRY(gc_budget_afford(self->budget, 0, "the ILP", self->error));
    self->histories = calloc(cells, sizeof *self->histories);
    self->crowding = calloc(cells, sizeof *self->crowding);
    self->path = calloc(cells, sizeof *self->path);
    self->terms = calloc(cells, sizeof *self->terms);
    self->numbers = calloc((size_t)pool->count + 1, sizeof *self->numbers);
    if (!self->histories || !self->crowding || !self->path || !self->terms || !self->numbers)
        return gc_out_of_memory(self->error);
    GC_TRY(gc_relaxation_start(&self->relaxation, pool, self->budget, self->error));
    return search(self, pool);
}

static gridcert_status settle(gc_dolls *dolls, gc_step *step, gridcert_placement *best,
                              gridcert_error *error) {
    gc_pool pool;
    gridcert_status status = gc_pool_fill(dolls, step, &pool, error);
    gc_budget budget = dolls->budget;
    budget.held += (uint64_t)gc_step_cells(step) * BYTES_PER_CELL +
                   (uint64_t)pool.count * BYTES_PER_CONSTRAINT +
                   pool.citations.capacity * sizeof(gc_citation);
    tree self = {.step = step, .best = best, .budget = &budget, .error = error};
    if (!status) status = branch_and_bound(&self, &pool);
    gc_relaxation_release(&self.relaxation);
    gc_pool_release(&pool);
    free(self.histories);
    free(self.crowding);
    free(self.path);
    free(self.terms);
    free(self.numbers);
    return status;
}

/* One leaf, which sums the cuts that lie in no other. Those inside a cut stand just before it. */
static void add_up(gc_step *step) {
    gc_citations *citations = &step->citations;
    size_t count = 0;
    for (size_t k = 0; k < citations->count; k++) {
        gridcert_window window = citations->items[k].cut.window;
        while (count > 0 && gc_encloses(window, citations->items[count - 1].cut.window)) count--;
        citations->items[count++] = citations->items[k];
    }
    citations->count = count;
    gc_buffer_printf(&step->refutation, "leaf 1 %zu", count);
    for (size_t k = 1; k <= count; k++)
        gc_buffer_printf(&step->refutation, " %zu 1", step->sets.ends.count + k);
    gc_buffer_puts(&step->refutation, "\n");
}

/* An engine that runs in slices has a thread of its own, as GLPK needs. */
static gridcert_status run(gc_task *task, gridcert_error *error) {
    static const gc_solver solver = {GRIDCERT_METHOD_ILP, "ilp", settle, add_up};
    return gc_dolls_prove(&solver, task, error);
}

const gc_engine gc_ilp_engine = {"ilp",
                                 "branch and bound on GLPK's relaxation",
                                 GRIDCERT_METHOD_ILP,
                                 .needs_placement = true,
                                 .applies = gc_dolls_apply,
                                 .run = run};
