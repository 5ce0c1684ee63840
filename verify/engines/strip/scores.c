#include "verify/engines/strip/scores.h"

#include <math.h>
#include <string.h>

/* The checker gives up after 1,000 ranks. */
enum { MOST_RANKS = 900, WORK_PER_STATE = 2 };

gridcert_status gc_scored_build(gc_workspace *space, gc_strip_boards boards, uint64_t most_size,
                                gc_scored *self) {
    const gc_budget budget = gc_workspace_budget(space);
    GC_TRY(gc_automaton_build(&self->automaton, boards, most_size, &budget, space->error));
    for (int place = 0; place <= boards.width; place++)
        GC_TAKE(space, self->scores[place],
                self->automaton.places[place % boards.width].state_count);
    return GRIDCERT_OK;
}

/* Fills the scores of a rank from those after it. */
static gridcert_status weigh_rank(gc_workspace *space, const gc_scored *self,
                                  const double *weights) {
    const gc_automaton *automaton = &self->automaton;
    self->scores[automaton->width][GC_DEAD_STATE] = -INFINITY;
    for (int place = automaton->width - 1; place >= 0; place--) {
        const gc_automaton_place *states = &automaton->places[place];
        const double *after = self->scores[place + 1], weight = weights[place];
        for (uint32_t state = 0; state < states->state_count; state++) {
            const double empty = after[states->arcs[state][0]];
            const double filled = after[states->arcs[state][1]] + weight;
            self->scores[place][state] = empty > filled ? empty : filled;
        }
    }
    return gc_workspace_spend(space, automaton->state_count * WORK_PER_STATE);
}

/* Takes the best rank from a state, adds its Xs to `xs`, and returns the next state. */
static uint32_t walk_rank(const gc_scored *self, uint32_t state, int *xs) {
    for (int place = 0; place < self->automaton.width; place++) {
        const uint32_t *arcs = self->automaton.places[place].arcs[state];
        const bool is_x = self->scores[place + 1][arcs[0]] < self->scores[place][state];
        xs[place] += is_x;
        state = arcs[is_x];
    }
    return state;
}

/* The cycle that the best ranks from a state run into, by Brent's method; none if they die out. */
static gc_cycle follow(const gc_scored *self, uint32_t state) {
    for (int leap = 1; state != GC_DEAD_STATE; leap *= 2) {
        gc_cycle cycle = {0};
        for (const uint32_t marked = state; cycle.ranks < leap;) {
            state = walk_rank(self, state, cycle.xs);
            cycle.ranks++;
            if (state == marked && state != GC_DEAD_STATE) return cycle;
        }
    }
    return (gc_cycle){0};
}

/* Bellman-Ford: scores rise for ever just if some cycle beats the toll. */
gridcert_status gc_find_heavy_cycle(gc_workspace *space, gc_scored *self, const double *weights,
                                    double toll, gc_cycle *cycle) {
    const int width = self->automaton.width;
    const uint32_t count = self->automaton.places[0].state_count;
    double *best = memset(self->scores[width], 0, count * sizeof *best);
    for (int ranks = 0; ranks < MOST_RANKS; ranks++) {
        GC_TRY(weigh_rank(space, self, weights));
        uint32_t risen = GC_DEAD_STATE;
        double most_rise = GC_SCORE_TOLERANCE;
        for (uint32_t state = GC_DEAD_STATE + 1; state < count; state++) {
            const double rise = self->scores[0][state] - toll - best[state];
            if (rise > most_rise) risen = state;
            if (rise > most_rise) most_rise = rise;
        }
        *cycle = follow(self, risen);
        double gain = -toll * cycle->ranks;
        for (int lane = 0; lane < width; lane++) gain += weights[lane] * cycle->xs[lane];
        if (risen == GC_DEAD_STATE || gain > GC_SCORE_TOLERANCE * cycle->ranks) return GRIDCERT_OK;
        for (uint32_t state = GC_DEAD_STATE + 1; state < count; state++)
            best[state] = fmax(best[state], self->scores[0][state] - toll);
    }
    return gc_stop(&space->meter.budget, GC_CAUSE_EFFORT, space->error,
                   "the scores of a band do not settle");
}

gridcert_status gc_fill_heaviest(gc_workspace *space, gc_scored *self, const double *weights,
                                 bool *is_x, double *weight) {
    const size_t side = (size_t)self->automaton.width, count = self->automaton.places->state_count;
    double *after = NULL; /* by rank, and then by state */
    GC_TAKE(space, after, side * count);
    for (size_t rank = side - 1; rank > 0; rank--) {
        memcpy(self->scores[side], after + rank * count, count * sizeof *after);
        GC_TRY(weigh_rank(space, self, weights + rank * side));
        memcpy(after + (rank - 1) * count, self->scores[0], count * sizeof *after);
    }
    uint32_t state = self->automaton.start;
    for (size_t rank = 0; rank < side; rank++) {
        int xs[GC_MAX_STRIP_WIDTH] = {0};
        memcpy(self->scores[side], after + rank * count, count * sizeof *after);
        GC_TRY(weigh_rank(space, self, weights + rank * side));
        if (rank == 0) *weight = self->scores[0][state];
        state = walk_rank(self, state, xs);
        for (size_t lane = 0; lane < side; lane++) is_x[rank * side + lane] = xs[lane];
    }
    gc_workspace_release(space, after);
    return GRIDCERT_OK;
}

int64_t gc_common_denominator(const double *values, int count, int64_t most) {
    for (int64_t factor = 1; factor <= most; factor++) {
        int whole = 0;
        while (whole < count && fabs(remainder(values[whole] * (double)factor, 1)) <
                                    GC_SCORE_TOLERANCE * (double)factor)
            whole++;
        if (whole == count) return factor;
    }
    return 0;
}
