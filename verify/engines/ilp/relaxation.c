#include "verify/engines/ilp/relaxation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FACTOR = 1 << 24, /* The limit of the certificate format. */
    MAX_IDLE = 8,         /* Nodes for which a row may stay slack. */
    IDLE_SHARE = 8,       /* Idle rows go once they are one in so many. */
    CELLS_PER_NEW_ROW = 3 /* In one round. */
};

/* A set is added however slightly it is broken, so that a cell which would fill one is never
 * fractional. A cut is added only where it will move the solution. */
static const double set_tolerance = 1e-6, cut_tolerance = 0.01;

gridcert_status gc_relaxation_start(gc_relaxation *self, const gc_pool *pool,
                                    const gc_budget *budget, gridcert_error *error) {
    const gridcert_board *board = &pool->step->board;
    size_t cells = (size_t)gc_step_cells(pool->step);
    size_t constraints = (size_t)pool->count + 1;
    *self = (gc_relaxation){.pool = pool,
                            .lp = gc_lp_new((int)cells, budget),
                            .cell_count = (int)cells,
                            .cells = malloc(cells),
                            .point = calloc(cells, sizeof *self->point),
                            .rows = calloc(constraints, sizeof *self->rows),
                            .held = calloc(constraints, sizeof *self->held),
                            .distances = calloc(constraints, sizeof *self->distances),
                            .scratch = calloc(cells + constraints, sizeof *self->scratch),
                            .ones = calloc(cells, sizeof *self->ones),
                            .gains = calloc(cells, sizeof *self->gains)};
    if (!self->lp || !self->cells || !self->point || !self->rows || !self->held ||
        !self->distances || !self->scratch || !self->ones || !self->gains)
        return gc_out_of_memory(error);
    for (int cell = 0; cell < self->cell_count; cell++) {
        self->ones[cell] = 1;
        gc_lp_set_objective(self->lp, cell, 1);
        gc_relaxation_decide(self, cell, board->cells ? board->cells[cell] : GC_FREE);
    }
    return GRIDCERT_OK;
}

void gc_relaxation_release(gc_relaxation *self) {
    gc_lp_free(self->lp);
    void *blocks[] = {self->cells,     self->point,   self->rows, self->held,
                      self->distances, self->scratch, self->ones, self->gains};
    for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++) free(blocks[k]);
}

void gc_relaxation_decide(gc_relaxation *self, int cell, char state) {
    self->cells[cell] = state;
    gc_lp_set_bounds(self->lp, cell, state == GC_X, state != GC_HOLE);
}

static bool is_broken(const gc_relaxation *self, int constraint) {
    bool is_set = constraint < self->pool->set_count;
    return !self->held[constraint] &&
           self->distances[constraint] > (is_set ? set_tolerance : cut_tolerance);
}

static int by_distance(const void *left, const void *right, void *context) {
    const double *distances = context;
    int a = *(const int *)left, b = *(const int *)right;
    return distances[a] > distances[b] ? -1 : distances[a] < distances[b] ? 1 : a - b;
}

/* Adds the constraints that the solution breaks by most. Returns whether there were any. */
static bool add_broken(gc_relaxation *self) {
    gc_pool_measure(self->pool, self->point, self->distances);
    int *broken = self->scratch + self->cell_count;
    int count = 0;
    for (int constraint = 0; constraint < self->pool->count; constraint++)
        if (is_broken(self, constraint)) broken[count++] = constraint;
    qsort_r(broken, (size_t)count, sizeof *broken, by_distance, self->distances);
    for (int k = 0; k < count && k <= self->cell_count / CELLS_PER_NEW_ROW; k++) {
        int size = gc_pool_cells(self->pool, broken[k], self->scratch);
        gc_lp_add_row(self->lp, size, self->scratch, self->ones, -GC_LP_INFINITY,
                      gc_pool_most(self->pool, broken[k]));
        self->rows[self->row_count++] = (struct gc_row){broken[k], 0};
        self->held[broken[k]] = true;
    }
    return count > 0;
}

/* Removing a row costs GLPK its factorisation, so idle rows go in batches. */
static void remove_idle(gc_relaxation *self) {
    int idle = 0;
    for (int row = 0; row < self->row_count; row++) {
        struct gc_row *entry = &self->rows[row];
        entry->idle = gc_lp_is_slack(self->lp, row) ? entry->idle + 1 : 0;
        if (entry->idle > MAX_IDLE) self->scratch[idle++] = row;
    }
    if (idle < self->row_count / IDLE_SHARE) return;
    gc_lp_remove_rows(self->lp, idle, self->scratch);
    int kept = 0;
    for (int row = 0; row < self->row_count; row++) {
        if (self->rows[row].idle > MAX_IDLE)
            self->held[self->rows[row].constraint] = false;
        else
            self->rows[kept++] = self->rows[row];
    }
    self->row_count = kept;
}

gridcert_status gc_relaxation_solve(gc_relaxation *self, double enough, gridcert_error *error) {
    remove_idle(self);
    do {
        GC_TRY(gc_lp_solve(self->lp, error));
        self->value = gc_lp_objective(self->lp);
        for (int cell = 0; cell < self->cell_count; cell++)
            self->point[cell] = gc_lp_primal(self->lp, cell);
    } while (self->value >= enough && add_broken(self));
    return GRIDCERT_OK;
}

/* The bound that the duals give once they are rounded to multiples of 1 / scale. */
static int64_t round_duals(gc_relaxation *self, int scale, gc_term *terms, int *count) {
    int64_t total = 0;
    for (int cell = 0; cell < self->cell_count; cell++) self->gains[cell] = scale;
    *count = 0;
    for (int row = 0; row < self->row_count && *count < self->cell_count; row++) {
        double factor = gc_lp_dual(self->lp, row) * scale + 0.5;
        if (!(factor >= 1)) continue;
        gc_term term = {self->rows[row].constraint, factor < MAX_FACTOR ? (int)factor : MAX_FACTOR};
        terms[(*count)++] = term;
        total += (int64_t)term.factor * gc_pool_most(self->pool, term.constraint);
        for (int k = gc_pool_cells(self->pool, term.constraint, self->scratch); k-- > 0;)
            self->gains[self->scratch[k]] -= term.factor;
    }
    for (int cell = 0; cell < self->cell_count; cell++)
        if (self->cells[cell] == GC_X || (self->cells[cell] == GC_FREE && self->gains[cell] > 0))
            total += self->gains[cell];
    return total / scale;
}

int gc_relaxation_certify(gc_relaxation *self, int most, gc_term *terms, int *count) {
    /* Duals are mostly fractions of small denominator, and small factors make a short proof. */
    static const int scales[] = {1, 6, 60, 840, 27720, 2162160};
    for (size_t k = 0; k < sizeof scales / sizeof *scales; k++)
        if (round_duals(self, scales[k], terms, count) <= most) return scales[k];
    return 0;
}
