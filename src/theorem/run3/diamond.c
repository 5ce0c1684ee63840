#include "src/theorem/run3/diamond.h"

#include "models/base/error.h"
#include "models/puzzle/sets.h"
#include "verify/engines/ilp/lp.h"
#include "verify/engines/sat/solver.h"

#include <math.h>

enum {
    SIZE = GC_DIAMOND_SIZE,
    LINES = 44,        /* of SIZE cells, without a run */
    ORBITS = 6,        /* classes of cells under the square's symmetries */
    HEAVIEST = ORBITS, /* the LP's last column */
    MAX_TOTAL = 50,    /* the most that a certificate allows */
    MAX_ROUNDS = 1000
};

static const double tolerance = 1e-7;

static int orbit_of(int row, int column) {
    int first = row < SIZE / 2 ? row : SIZE - 1 - row;
    int second = column < SIZE / 2 ? column : SIZE - 1 - column;
    return first < second ? second * (second + 1) / 2 + first : first * (first + 1) / 2 + second;
}

typedef struct {
    double weight;
    int count[ORBITS + 1]; /* Xs by orbit, and room for a cut's last coefficient */
} filling;

static filling with_row(filling rows, int row, unsigned line, const double *weights) {
    for (int column = 0; column < SIZE; column++) {
        if (!(line >> column & 1)) continue;
        rows.weight += weights[orbit_of(row, column)];
        rows.count[orbit_of(row, column)]++;
    }
    return rows;
}

/* The row DP, from the last row up, in floating point: it only suggests cuts. */
static filling heaviest_filling(const gc_ranks *ranks, const double *weights) {
    filling best[LINES][LINES] = {{{0}}}, longer[LINES][LINES];
    for (int row = SIZE - 1; row >= 0; row--) {
        for (int b = 0; b < LINES; b++)
            for (int c = 0; c < LINES; c++)
                longer[b][c] = with_row(best[b][c], row, ranks->masks[c], weights);
        for (int a = 0; a < LINES; a++)
            for (int b = 0; b < LINES; b++) {
                uint32_t forbidden = gc_forbidden(ranks->masks[a], ranks->masks[b]);
                best[a][b] = longer[b][0];
                for (int c = 1; c < LINES; c++)
                    if (!(ranks->masks[c] & forbidden) && longer[b][c].weight > best[a][b].weight)
                        best[a][b] = longer[b][c];
            }
    }
    return best[0][0];
}

/* Minimises the heaviest filling under total weight 1, adding that filling as a cut each round. */
static gridcert_status solve_weights(gc_lp *lp, const gc_ranks *ranks, double *weights,
                                     gridcert_error *error) {
    int columns[ORBITS + 1], cells[ORBITS] = {0};
    for (int k = 0; k <= ORBITS; k++) columns[k] = k;
    for (int k = 0; k < SIZE * SIZE; k++) cells[orbit_of(k / SIZE, k % SIZE)]++;
    gc_lp_add_row(lp, ORBITS, columns, cells, 1, 1);
    gc_lp_set_objective(lp, HEAVIEST, -1);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        gridcert_status status = gc_lp_solve(lp, error);
        if (status) return status == GRIDCERT_WRONG ? GRIDCERT_FAILED : status;
        for (int k = 0; k < ORBITS; k++) weights[k] = gc_lp_primal(lp, k);
        filling cut = heaviest_filling(ranks, weights);
        if (cut.weight < gc_lp_primal(lp, HEAVIEST) + tolerance) return GRIDCERT_OK;
        cut.count[HEAVIEST] = -1;
        gc_lp_add_row(lp, ORBITS + 1, columns, cut.count, -GC_LP_INFINITY, 0);
    }
    return gc_fail(error, GRIDCERT_FAILED, "the diamond's LP did not converge");
}

static bool scale_to_integers(const double *weights, int total, gc_diamond *diamond) {
    diamond->total = total;
    for (int k = 0; k < SIZE * SIZE; k++) {
        double scaled = weights[orbit_of(k / SIZE, k % SIZE)] * total;
        if (fabs(scaled - round(scaled)) > MAX_TOTAL * tolerance) return false;
        diamond->weight[k / SIZE][k % SIZE] = (int)lround(scaled);
    }
    return true;
}

typedef struct weighing {
    const gc_budget *budget;
    double weights[ORBITS];
} weighing;

static gridcert_status weigh(void *context, gridcert_error *error) {
    weighing *self = context;
    gc_ranks ranks;
    gc_lp *lp = gc_lp_new(ORBITS + 1, self->budget);
    gridcert_status status = gc_ranks_init(&ranks, SIZE) && lp
                                 ? solve_weights(lp, &ranks, self->weights, error)
                                 : gc_out_of_memory(error);
    gc_ranks_free(&ranks);
    gc_lp_free(lp);
    return status;
}

gridcert_status gc_diamond_find(gc_diamond *diamond, const gc_budget *budget,
                                gridcert_error *error) {
    weighing found = {.budget = budget};
    GC_TRY(gc_lp_run_apart(weigh, &found, error));
    for (int total = 1; total <= MAX_TOTAL; total++)
        if (scale_to_integers(found.weights, total, diamond)) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_FAILED, "the diamond's weights are not small integers");
}

/* The variable that says: the first `cells` cells hold Xs that weigh at least `weight`. */
static int at_least(int cells, int weight) {
    return SIZE * SIZE + cells * MAX_TOTAL + weight;
}

gridcert_status gc_diamond_prove(const gc_diamond *diamond, bool *holds, const gc_budget *budget,
                                 gridcert_error *error) {
    gc_sat *sat = gc_sat_new(budget, NULL);
    if (!sat) return gc_out_of_memory(error);
    const gridcert_board window = {.length = SIZE, .height = SIZE, .rule = gc_run_rule(3)};
    for (gc_sets sets = {.board = &window}; gc_sets_next(&sets);) {
        int clause[4] = {0};
        for (int k = 0; k < 3; k++) clause[k] = -1 - (int)sets.set.cells[k];
        gc_sat_add(sat, clause, 4);
    }
    const int too_much = diamond->total / 2 + 1;
    for (int weight = 1; weight <= too_much; weight++) {
        gc_sat_add(sat, (int[]){-at_least(0, weight), 0}, 2);
        for (int cell = 0; cell < SIZE * SIZE; cell++) {
            int sum = at_least(cell + 1, weight);
            int rest = weight - diamond->weight[cell / SIZE][cell % SIZE];
            gc_sat_add(sat, (int[]){-sum, at_least(cell, weight), cell + 1, 0}, 4);
            if (rest > 0) gc_sat_add(sat, (int[]){-sum, at_least(cell, rest), 0}, 3);
        }
    }
    gc_sat_add(sat, (int[]){at_least(SIZE * SIZE, too_much), 0}, 2);
    bool beaten = true;
    gridcert_status status = gc_sat_solve(sat, &beaten, error);
    *holds = !status && !beaten;
    gc_sat_free(sat);
    return status;
}

/* Lays the diamonds on the corner of a board, as far as the first column of its side. */
gc_ring_weights gc_diamond_remainder(const gc_diamond *diamond) {
    enum { DEPTH = GC_RING_DEPTH, MARGIN = DEPTH + 1 - SIZE };
    int laid[DEPTH + SIZE][DEPTH + SIZE] = {{0}};
    for (int top = MARGIN; top <= DEPTH; top++)
        for (int left = MARGIN; left <= DEPTH; left++)
            for (int k = 0; k < SIZE * SIZE; k++)
                laid[top + k / SIZE][left + k % SIZE] += diamond->weight[k / SIZE][k % SIZE];
    gc_ring_weights weights;
    for (int row = 0; row < DEPTH; row++) {
        weights.side[row] = diamond->total - laid[row][DEPTH];
        for (int column = 0; column < DEPTH; column++)
            weights.corner[row][column] = diamond->total - laid[row][column];
    }
    return weights;
}
