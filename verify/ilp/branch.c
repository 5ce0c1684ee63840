/* Branch and bound on GLPK's relaxation, written down as it goes. */
#include "models/board/runs.h"
#include "models/grid/grid.h"
#include "models/support/error.h"
#include "verify/ilp/relaxation.h"

#include <stdlib.h>

/* A value this close to an integer is taken for it. Only the search rests on that. */
static const double tolerance = 1e-4;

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
    gc_relaxation relaxation;
    history *histories;
    decision *path;
    gc_term *terms;
    int *numbers; /* By constraint: a cut's number in the certificate, once it has been used. */
    int depth;
} tree;

/* Deciding a cell in line with Xs forces others, and so closes a branch sooner. */
static int crowding(const tree *self, int cell) {
    gridcert_board drawn = self->step->board;
    drawn.cells = self->relaxation.cells;
    gridcert_position at = gc_flat_position(drawn.length, cell);
    int total = 1;
    for (int k = 0; k < GC_DIRECTIONS; k++)
        for (int n = 1 - drawn.rule->run; n < drawn.rule->run; n++) {
            char other = gc_board_cell(&drawn, at.row + n * gc_directions[k].down,
                                       at.column + n * gc_directions[k].right);
            int nearness = drawn.rule->run - abs(n);
            total += other == GC_X ? 2 * nearness + 2 : other == GC_FREE ? nearness : 0;
        }
    return total;
}

/* The fractional cell that promises to lower the value most on both sides, or -1 if none is. */
static int choose_cell(const tree *self) {
    int chosen = -1;
    double best = 0;
    for (int cell = 0; cell < self->relaxation.cell_count; cell++) {
        double share = self->relaxation.point[cell];
        if (share < tolerance || share > 1 - tolerance) continue;
        const history *past = &self->histories[cell];
        double score = share * (1 - share);
        for (int side = 0; side < 2; side++)
            score *= (past->fall[side] + 0.3) / (past->trials[side] + 1) * crowding(self, cell);
        if (score <= best) continue;
        best = score;
        chosen = cell;
    }
    return chosen;
}

static void learn(tree *self) {
    const decision *last = &self->path[self->depth - 1];
    int side = self->relaxation.cells[last->cell] == GC_X;
    double fall = last->value - self->relaxation.value;
    if (fall > 0)
        self->histories[last->cell].fall[side] += fall / (side ? 1 - last->share : last->share);
    self->histories[last->cell].trials[side]++;
}

/* Writes a leaf if the last solution yields one. A cut is cited when a leaf first uses it. */
static bool close_leaf(tree *self) {
    const gc_pool *pool = self->relaxation.pool;
    gc_step *step = self->step;
    int count = 0,
        scale = gc_relaxation_certify(&self->relaxation, step->most, self->terms, &count);
    if (!scale) return false;
    gc_buffer_printf(&step->refutation, "leaf %d %d", scale, count);
    for (int k = 0; k < count; k++) {
        int constraint = self->terms[k].constraint;
        const gc_citation *citation = gc_pool_citation(pool, constraint);
        if (citation && !self->numbers[constraint]) {
            gc_buffer_append(&step->citations, citation, sizeof *citation);
            self->numbers[constraint] = pool->line_count + (int)gc_step_citation_count(step);
        }
        gc_buffer_printf(&step->refutation, " %d %d",
                         citation ? self->numbers[constraint] : constraint + 1,
                         self->terms[k].factor);
    }
    gc_buffer_puts(&step->refutation, "\n");
    return true;
}

/* Takes a solution with no fractional cell as the new best. The leaves so far hold all the more. */
static gridcert_status adopt(tree *self, gridcert_error *error) {
    gridcert_placement *found = gc_placement_new(&self->step->board);
    if (!found) return gc_out_of_memory(error);
    for (int cell = 0; cell < self->relaxation.cell_count; cell++)
        if (found->cells[cell] == GC_FREE && self->relaxation.point[cell] > 0.5)
            found->cells[cell] = GC_X;
    bool is_better = gc_placement_count(found) > self->step->most &&
                     !gridcert_placement_find_run(found, self->step->board.rule->run, NULL);
    for (int cell = 0; is_better && cell < self->relaxation.cell_count; cell++)
        self->best->cells[cell] = found->cells[cell];
    free(found);
    if (!is_better) return gc_fail(error, GRIDCERT_FAILED, "GLPK's solution fails an exact test");
    gc_dolls_adopt(self->step, self->best);
    return GRIDCERT_OK;
}

/* Solves the current node, and writes it as a leaf or sets `cell` to the one to branch on. */
static gridcert_status visit(tree *self, int *cell, gridcert_error *error) {
    gc_relaxation *relaxation = &self->relaxation;
    *cell = -1;
    gridcert_status status =
        gc_relaxation_solve(relaxation, self->step->most + 1 - tolerance, error);
    if (status) return status;
    if (self->depth > 0) learn(self);
    if (relaxation->value < self->step->most + 1 - tolerance) {
        if (close_leaf(self)) return GRIDCERT_OK;
        /* Rounding has lost the margin. A branch needs a solution that breaks no line. */
        if ((status = gc_relaxation_solve(relaxation, 0, error))) return status;
        if (close_leaf(self)) return GRIDCERT_OK;
    }
    if ((*cell = choose_cell(self)) >= 0) return GRIDCERT_OK;
    if ((status = adopt(self, error))) return status;
    return close_leaf(self) ? GRIDCERT_OK
                            : gc_fail(error, GRIDCERT_FAILED, "GLPK's duals fail an exact test");
}

static gridcert_status search(tree *self, gridcert_error *error) {
    gc_relaxation *relaxation = &self->relaxation;
    gc_buffer *text = &self->step->refutation;
    for (;;) {
        int cell = -1;
        gridcert_status status =
            gc_budget_afford(self->budget, text->capacity, "the ILP proof", error);
        if (!status) status = text->failed ? gc_out_of_memory(error) : visit(self, &cell, error);
        if (status) return status;
        if (cell >= 0) {
            gc_buffer_printf(text, "branch %d\n", cell + 1);
            self->path[self->depth++] =
                (decision){cell, relaxation->value, relaxation->point[cell]};
            gc_relaxation_decide(relaxation, cell, GC_X);
            continue;
        }
        while (self->depth > 0 && relaxation->cells[self->path[self->depth - 1].cell] == GC_HOLE)
            gc_relaxation_decide(relaxation, self->path[--self->depth].cell, GC_FREE);
        if (self->depth == 0) return GRIDCERT_OK;
        gc_relaxation_decide(relaxation, self->path[self->depth - 1].cell, GC_HOLE);
    }
}

static gridcert_status branch_and_bound(tree *self, const gc_pool *pool, gridcert_error *error) {
    size_t cells = (size_t)(pool->board->length * pool->board->height);
    self->histories = calloc(cells, sizeof *self->histories);
    self->path = calloc(cells, sizeof *self->path);
    self->terms = calloc(cells, sizeof *self->terms);
    self->numbers = calloc((size_t)pool->count + 1, sizeof *self->numbers);
    gridcert_status status = gc_relaxation_start(&self->relaxation, pool, self->budget, error);
    if (!status && !(self->histories && self->path && self->terms && self->numbers))
        status = gc_out_of_memory(error);
    if (!status) status = search(self, error);
    gc_relaxation_release(&self->relaxation);
    free(self->histories);
    free(self->path);
    free(self->terms);
    free(self->numbers);
    return status;
}

static gridcert_status settle(const gc_dolls *dolls, gc_step *step, gridcert_placement *best,
                              gridcert_error *error) {
    gc_pool pool;
    gridcert_status status = gc_pool_fill(dolls, step, &pool, error);
    tree self = {.step = step, .best = best, .budget = dolls->budget};
    if (!status) status = branch_and_bound(&self, &pool, error);
    gc_pool_release(&pool);
    return status;
}

/* One leaf, which sums the cuts that lie in no other. Those inside a cut stand just before it. */
static gridcert_status add_up(gc_step *step, gridcert_error *error) {
    gc_buffer outermost = {0};
    gc_area last = {0};
    for (size_t k = gc_step_citation_count(step); k-- > 0;) {
        const gc_citation *citation = &gc_step_citations(step)[k];
        if (gc_area_contains(last, citation->cut.area)) continue;
        last = citation->cut.area;
        gc_buffer_append(&outermost, citation, sizeof *citation);
    }
    gc_buffer_free(&step->citations);
    step->citations = outermost;
    size_t lines = 0, count = gc_step_citation_count(step);
    for (gc_runs runs = {.board = &step->board}; gc_runs_next(&runs);) lines++;
    gc_buffer_printf(&step->refutation, "leaf 1 %zu", count);
    for (size_t k = 1; k <= count; k++) gc_buffer_printf(&step->refutation, " %zu 1", lines + k);
    gc_buffer_puts(&step->refutation, "\n");
    return outermost.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

gridcert_status gc_prove_ilp(const gc_task *task, gc_outcome *outcome, gridcert_error *error) {
    static const gc_solver solver = {GRIDCERT_METHOD_ILP, "ilp", settle, add_up};
    return gc_dolls_prove(&solver, task, outcome, error);
}
