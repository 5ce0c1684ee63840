/* The ILP prover: branch and bound on GLPK's relaxation, written down as it goes. */
#include "verify/engines/ilp/relaxation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    NO_CHOICE = -1,
    /* What the search and the relaxation hold beside GLPK, rounded up. */
    BYTES_PER_CELL = 160,
    BYTES_PER_CONSTRAINT = 64,
    PROOF_COPIES = 2,
    LOST_CROWDING = 4 /* Of a cell that is decided and does not count, against 1 for a free one. */
};

/* Nanoseconds at each node, beside GLPK's. The greater sum counts. */
enum { WORK_PER_CONSTRAINT = 40, WORK_PER_LITERAL = 4 };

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
    int choice;          /* Among the relaxation's cases: a cell, or a constraint that is split. */
    double value, share; /* The relaxation's, and the cell's in it or 0, before the branch. */
} decision;

typedef struct tree {
    gc_step *step;
    gc_witness *best;
    int enough;                  /* The Xs of a board that ends the search. */
    gridcert_placement *rounded; /* The last solution. */
    const gc_budget *budget;
    gridcert_error *error;
    gc_relaxation relaxation;
    history *histories;
    double *crowding;
    GC_ARRAY(decision) path;
    gc_term *terms;
    int *numbers; /* By constraint: a cut's number in the certificate, once it has been used. */
} tree;

static bool is_fractional(double share) {
    return share >= tolerance && share <= 1 - tolerance;
}

/* Deciding a cell whose constraints have lost literals forces others, and so closes a branch
 * sooner. */
static void measure_crowding(tree *self) {
    const gc_system *system = &self->step->system;
    const char *cells = self->relaxation.cases;
    for (int cell = 0; cell < self->relaxation.cell_count; cell++) self->crowding[cell] = 1;
    for (int32_t n = 0; n < system->constraint_count; n++) {
        const int32_t *members = gc_members(system, n), size = gc_member_count(system, n);
        int weight = 0;
        for (int32_t k = 0; k < size; k++) {
            const char cell = cells[members[k]];
            if (cell == GC_FREE)
                weight += 1;
            else if (!gc_counted(gc_weight(system, n, k), cell == GC_X))
                weight += LOST_CROWDING;
        }
        for (int32_t k = 0; k < size; k++) self->crowding[members[k]] += weight;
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
    int chosen = NO_CHOICE;
    double best = -INFINITY;
    measure_crowding(self);
    for (int cell = 0; cell < self->relaxation.cell_count; cell++) {
        double share = self->relaxation.point[cell];
        if (!is_fractional(share)) continue;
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
    const decision *last = &self->path.items[self->path.count - 1];
    if (!is_fractional(last->share)) return;
    history *past = &self->histories[last->choice];
    int side = self->relaxation.cases[last->choice] == GC_X;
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
    self->numbers[constraint] = pool->own_count + (int)self->step->citations.count;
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

/* Rounds the solution. Returns the choice of the first constraint that is yet to be split and that
 * it breaks, if there is one. */
static int round_solution(tree *self) {
    const gc_relaxation *relaxation = &self->relaxation;
    const gc_system *system = &self->step->system;
    char *cells = self->rounded->cells;
    for (int cell = 0; cell < relaxation->cell_count; cell++)
        if (cells[cell] != GC_HOLE) cells[cell] = relaxation->point[cell] > 0.5 ? GC_X : GC_FREE;
    for (int32_t n = 0; n < system->constraint_count; n++)
        if (relaxation->sides[n] == GC_EITHER &&
            gc_is_barred(gc_barred(system, n), gc_step_sum(self->step, n, cells)))
            return relaxation->cell_count + n;
    return NO_CHOICE;
}

/* Takes the rounded solution if it is a better board. The leaves so far hold all the more. */
static void adopt(tree *self) {
    const gridcert_placement *found = self->rounded;
    if (gc_step_value(self->step, found) <= self->step->most ||
        !gc_step_allows(self->step, found->cells))
        return;
    memcpy(self->best->placement->cells, found->cells, (size_t)self->relaxation.cell_count);
    gc_step_adopt(self->step, self->best);
}

/* Solves the current node, and writes it as a leaf or sets `choice` to the one to branch on. */
static gridcert_status visit(tree *self, int *choice) {
    gc_relaxation *relaxation = &self->relaxation;
    double closing = self->step->most + 1 - tolerance;
    *choice = NO_CHOICE;
    GC_TRY(gc_relaxation_solve(relaxation, closing, self->error));
    if (self->path.count > 0) learn(self);
    if (relaxation->value < closing) {
        if (close_leaf(self)) return GRIDCERT_OK;
        /* Rounding has lost the margin. A branch needs a solution that fills no set. */
        GC_TRY(gc_relaxation_solve(relaxation, -INFINITY, self->error));
        if (close_leaf(self)) return GRIDCERT_OK;
    }
    *choice = choose_cell(self);
    if (*choice == NO_CHOICE) *choice = round_solution(self);
    if (*choice != NO_CHOICE) return GRIDCERT_OK;
    adopt(self);
    if (close_leaf(self)) return GRIDCERT_OK;
    /* Large weights can defeat the rounding. Each cell that is decided makes it more exact. */
    const char *open = memchr(relaxation->cases, GC_FREE, (size_t)relaxation->cell_count);
    if (!open) return gc_fail(self->error, GRIDCERT_FAILED, "GLPK's duals fail an exact test");
    *choice = (int)(open - relaxation->cases);
    return GRIDCERT_OK;
}

/* Goes into the first case of a choice. */
static gridcert_status descend(tree *self, int choice) {
    gc_relaxation *relaxation = &self->relaxation;
    const bool is_cell = choice < relaxation->cell_count;
    const decision next = {choice, relaxation->value, is_cell ? relaxation->point[choice] : 0};
    if (!GC_PUSH(&self->path, next)) return gc_out_of_memory(self->error);
    gc_buffer_printf(&self->step->refutation, is_cell ? "branch %d\n" : "split %d\n",
                     choice + 1 - (is_cell ? 0 : relaxation->cell_count));
    gc_relaxation_decide(relaxation, choice, GC_X);
    return GRIDCERT_OK;
}

/* Moves from a leaf to the next second case. False if there is none. */
static bool backtrack(tree *self) {
    for (; self->path.count > 0; self->path.count--) {
        int choice = self->path.items[self->path.count - 1].choice;
        bool was_first = self->relaxation.cases[choice] == GC_X;
        gc_relaxation_decide(&self->relaxation, choice, was_first ? GC_HOLE : GC_FREE);
        if (was_first) return true;
    }
    return false;
}

static uint64_t work_per_node(const gc_pool *pool) {
    const uint64_t rows = (uint64_t)pool->count * WORK_PER_CONSTRAINT;
    const uint64_t literals =
        (uint64_t)pool->step->system.starts[pool->own_count] * WORK_PER_LITERAL;
    return rows > literals ? rows : literals;
}

static gridcert_status search(tree *self, const gc_pool *pool) {
    gc_relaxation *relaxation = &self->relaxation;
    gc_buffer *text = &self->step->refutation;
    while (self->best->count < self->enough) {
        if (text->failed) return gc_out_of_memory(self->error);
        uint64_t bytes = PROOF_COPIES * text->size + gc_lp_bytes(relaxation->lp);
        GC_TRY(gc_budget_afford(self->budget, bytes, "the ILP proof", self->error));
        GC_TRY(gc_spend(self->budget, work_per_node(pool), self->error));
        int choice = NO_CHOICE;
        GC_TRY(visit(self, &choice));
        if (choice != NO_CHOICE)
            GC_TRY(descend(self, choice));
        else if (!backtrack(self))
            break;
    }
    return GRIDCERT_OK;
}

static gridcert_status branch_and_bound(tree *self, const gc_pool *pool) {
    size_t cells = (size_t)gc_step_cells(self->step);
    GC_TRY(gc_budget_afford(self->budget, 0, "the ILP", self->error));
    self->histories = calloc(cells, sizeof *self->histories);
    self->crowding = calloc(cells, sizeof *self->crowding);
    self->rounded = gc_placement_new(&self->step->board);
    self->terms = calloc(cells, sizeof *self->terms);
    self->numbers = calloc((size_t)pool->count + 1, sizeof *self->numbers);
    if (!self->histories || !self->crowding || !self->rounded || !self->terms || !self->numbers)
        return gc_out_of_memory(self->error);
    GC_TRY(gc_relaxation_start(&self->relaxation, pool, self->budget, self->error));
    return search(self, pool);
}

static gridcert_status settle(gc_dolls *dolls, gc_step *step, gc_witness *best, int enough,
                              gridcert_error *error) {
    gc_pool pool;
    gridcert_status status = gc_pool_fill(dolls, step, &pool, error);
    gc_budget budget = dolls->budget;
    budget.held += (uint64_t)gc_step_cells(step) * BYTES_PER_CELL +
                   (uint64_t)pool.count * BYTES_PER_CONSTRAINT +
                   pool.citations.capacity * sizeof(gc_citation);
    tree self = {.step = step, .best = best, .enough = enough, .budget = &budget, .error = error};
    if (!status) status = branch_and_bound(&self, &pool);
    gc_relaxation_release(&self.relaxation);
    gc_pool_release(&pool);
    free(self.histories);
    free(self.crowding);
    free(self.rounded);
    free(self.path.items);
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
        gc_buffer_printf(&step->refutation, " %zu 1", (size_t)step->system.constraint_count + k);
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
                                 .takes_general = true,
                                 .takes_variables = true,
                                 .applies = gc_dolls_apply,
                                 .run = run};
