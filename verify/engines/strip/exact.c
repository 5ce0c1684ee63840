/* Works backwards from the strip's end. Each rank more maps the vector of best continuations, by
 * state, in a way that commutes with adding a constant. So once it repeats, it does for ever. */
#include "verify/engines/strip/exact.h"

#include "models/base/parallel.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A score is a byte. It is 0 if no legal end follows. Otherwise it counts Xs, from a level that
     * makes the best of a rank's first place TOP_SCORE, and leaves room for a rank of Xs. */
    TOP_SCORE = UINT8_MAX - 1 - GC_MAX_STRIP_WIDTH,
    STATES_PER_JOB = 1 << 18,
    MOST_RANKS = 2 * GC_MAX_STRIP_START
};

struct gc_exact {
    gc_automaton automaton;
    gc_strip_values values;
    uint8_t *scores[MOST_RANKS + 1]; /* by ranks left, then by state at place 0 */
    /* By place, then by state: all zeros between walks, and during one a score plus 1. */
    uint8_t *scratch[GC_MAX_STRIP_WIDTH];
};

typedef struct cell_step {
    const gc_automaton_place *place;
    const uint8_t *later;
    uint8_t *scores;
} cell_step;

static inline int with_x(int score) {
    return score ? score + 1 : 0;
}

static void step_states(void *context, size_t job, unsigned worker) {
    (void)worker;
    const cell_step *step = context;
    uint32_t(*const arcs)[2] = step->place->arcs;
    const uint8_t *restrict later = step->later;
    uint8_t *restrict scores = step->scores;
    size_t end = (job + 1) * STATES_PER_JOB;
    if (end > step->place->state_count) end = step->place->state_count;
    for (size_t state = job * STATES_PER_JOB; state < end; state++) {
        const int empty = later[arcs[state][0]], filled = with_x(later[arcs[state][1]]);
        scores[state] = (uint8_t)(empty > filled ? empty : filled);
    }
}

/* Fills the scores with `ranks` left, and says how far their level has risen. */
static gridcert_status add_rank(gc_exact *self, int ranks, int *rise, const gc_budget *budget,
                                gridcert_error *error) {
    const gc_automaton *automaton = &self->automaton;
    uint8_t *scores = self->scores[ranks];
    cell_step step = {.scores = self->scores[ranks - 1]};
    for (int place = automaton->width - 1; place >= 0; place--) {
        GC_TRY(gc_budget_poll(budget, error));
        step = (cell_step){&automaton->places[place], step.scores,
                           place ? self->scratch[place] : scores};
        const size_t jobs = (step.place->state_count - 1) / STATES_PER_JOB + 1;
        gc_parallel_for(jobs > 1 ? budget->options.threads : 1, jobs, step_states, &step);
    }
    const size_t count = automaton->places[0].state_count;
    uint8_t best = 0, worst_less_1 = UINT8_MAX;
    for (size_t state = 0; state < count; state++) {
        const uint8_t less_1 = (uint8_t)(scores[state] - 1);
        best = scores[state] > best ? scores[state] : best;
        worst_less_1 = less_1 < worst_less_1 ? less_1 : worst_less_1;
    }
    const int risen = *rise = best ? best - TOP_SCORE : 0;
    if (worst_less_1 < risen)
        return gc_stop(budget, GC_CAUSE_EFFORT, error,
                       "the states of a strip of width %d differ by too many Xs", automaton->width);
    for (size_t state = 0; state < count; state++)
        scores[state] = (uint8_t)(scores[state] ? scores[state] - risen : 0);
    return GRIDCERT_OK;
}

static gridcert_status add_scores(gc_exact *self, int ranks, const gc_budget *budget,
                                  gridcert_error *error) {
    const gc_automaton *automaton = &self->automaton;
    const uint64_t count = automaton->places[0].state_count;
    const uint64_t per_state = sizeof *automaton->places->arcs + sizeof **self->scratch;
    GC_TRY(gc_budget_afford(budget,
                            automaton->state_count * per_state + count * (uint64_t)(ranks + 2),
                            "the strip", error));
    self->scores[ranks] = calloc(count, 1);
    return self->scores[ranks] ? GRIDCERT_OK : gc_out_of_memory(error);
}

/* The ranks left, fewer than `ranks`, with the same scores; 0 if there are none. */
static int find_repeat(const gc_exact *self, int ranks) {
    const size_t count = self->automaton.places[0].state_count;
    for (int earlier = ranks - 1; earlier >= 1; earlier--)
        if (earlier <= GC_MAX_STRIP_START && ranks - earlier <= GC_MAX_STRIP_START &&
            memcmp(self->scores[earlier], self->scores[ranks], count) == 0)
            return earlier;
    return 0;
}

static gridcert_status find_period(gc_exact *self, const gc_budget *budget, gridcert_error *error) {
    const gc_automaton *automaton = &self->automaton;
    gc_strip_values *strip = &self->values;
    GC_TRY(add_scores(self, 0, budget, error));
    for (size_t state = 0; state < automaton->places[0].state_count; state++)
        self->scores[0][state] = automaton->may_end[state] ? TOP_SCORE : 0;
    int levels[MOST_RANKS + 1] = {-TOP_SCORE};
    for (int ranks = 1; ranks <= MOST_RANKS; ranks++) {
        int rise = 0;
        GC_TRY(add_scores(self, ranks, budget, error));
        GC_TRY(add_rank(self, ranks, &rise, budget, error));
        levels[ranks] = levels[ranks - 1] + rise;
        strip->settled = find_repeat(self, ranks);
        if (strip->settled) {
            strip->period = ranks - strip->settled;
            strip->gain = levels[ranks] - levels[strip->settled];
            return GRIDCERT_OK;
        }
        const int score = self->scores[ranks][automaton->start];
        if (ranks < MOST_RANKS) strip->values[ranks] = score ? levels[ranks] + score : GC_NO_BOARD;
    }
    return gc_stop(budget, GC_CAUSE_EFFORT, error,
                   "a strip of width %d does not repeat in %d ranks", strip->width,
                   GC_MAX_STRIP_START);
}

static gridcert_status solve(gc_exact *self, const gridcert_rule *rule, uint64_t most_size,
                             const gc_budget *budget, gridcert_error *error) {
    const gc_strip_values *strip = &self->values;
    const gc_automaton_place *places = self->automaton.places;
    GC_TRY(gc_automaton_build(&self->automaton, rule, strip->width, strip->is_tall, most_size,
                              budget, error));
    for (int place = 0; place < strip->width; place++) {
        self->scratch[place] = malloc(places[place].state_count);
        if (!self->scratch[place]) return gc_out_of_memory(error);
    }
    GC_TRY(find_period(self, budget, error));
    for (int place = 0; place < strip->width; place++)
        memset(self->scratch[place], 0, places[place].state_count);
    if (strip->values[strip->settled] != GC_NO_BOARD) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "under this rule no long board of %s %d is legal",
                   strip->is_tall ? "length" : "height", strip->width);
}

gridcert_status gc_exact_solve(const gridcert_rule *rule, int width, bool is_tall,
                               uint64_t most_size, const gc_budget *budget, gc_exact **exact,
                               gridcert_error *error) {
    *exact = NULL;
    if (width > GC_MAX_STRIP_WIDTH)
        return gc_stop(budget, GC_CAUSE_EFFORT, error, "a strip is at most %d wide",
                       GC_MAX_STRIP_WIDTH);
    gc_exact *self = calloc(1, sizeof *self);
    if (!self) return gc_out_of_memory(error);
    self->values.width = width;
    self->values.is_tall = is_tall;
    const gridcert_status status = solve(self, rule, most_size, budget, error);
    if (status)
        gc_exact_free(self);
    else
        *exact = self;
    return status;
}

void gc_exact_free(gc_exact *exact) {
    if (!exact) return;
    gc_automaton_free(&exact->automaton);
    for (int ranks = 0; ranks <= MOST_RANKS; ranks++) free(exact->scores[ranks]);
    for (int place = 0; place < GC_MAX_STRIP_WIDTH; place++) free(exact->scratch[place]);
    free(exact);
}

const gc_strip_values *gc_exact_values(const gc_exact *exact) {
    return &exact->values;
}

uint64_t gc_exact_size(const gc_exact *exact) {
    return exact->automaton.size;
}

/* The best score from a state within a rank, given the scores after the rank. */
static int best_from(gc_exact *self, const uint8_t *later, int place, uint32_t state) {
    if (place == self->automaton.width) return later[state];
    uint8_t *known = &self->scratch[place][state];
    if (!*known) {
        const uint32_t *arcs = self->automaton.places[place].arcs[state];
        const int empty = best_from(self, later, place + 1, arcs[0]);
        const int filled = with_x(best_from(self, later, place + 1, arcs[1]));
        *known = (uint8_t)(1 + (empty > filled ? empty : filled));
    }
    return *known - 1;
}

static void forget_from(gc_exact *self, int place, uint32_t state) {
    if (place == self->automaton.width || !self->scratch[place][state]) return;
    self->scratch[place][state] = 0;
    forget_from(self, place + 1, self->automaton.places[place].arcs[state][0]);
    forget_from(self, place + 1, self->automaton.places[place].arcs[state][1]);
}

/* Takes the first best rank with `left` to go, this one included. Returns the mask of its Xs. */
static uint64_t walk_rank(gc_exact *self, int64_t left, uint32_t *state) {
    const gc_strip_values *strip = &self->values;
    int64_t after = left - 1;
    if (after > strip->settled) after = strip->settled + (after - strip->settled) % strip->period;
    const uint8_t *later = self->scores[after];
    const uint32_t first = *state;
    uint64_t xs = 0;
    for (int place = 0; place < strip->width; place++) {
        const uint32_t *arcs = self->automaton.places[place].arcs[*state];
        const int best = best_from(self, later, place, *state);
        assert(best > 0);
        const bool is_x = with_x(best_from(self, later, place + 1, arcs[1])) == best;
        xs |= (uint64_t)is_x << place;
        *state = arcs[is_x];
    }
    forget_from(self, 0, first);
    return xs;
}

gridcert_status gc_exact_board(gc_exact *exact, int64_t extent, const gc_budget *budget,
                               gridcert_placement **board, gridcert_error *error) {
    const gc_strip_values *strip = &exact->values;
    const gridcert_board empty = {.length = strip->is_tall ? strip->width : extent,
                                  .height = strip->is_tall ? extent : strip->width};
    gridcert_placement *made = *board = gc_placement_new(&empty);
    if (!made) return gc_out_of_memory(error);
    uint32_t state = exact->automaton.start;
    for (int64_t rank = 0; rank < extent; rank++) {
        GC_TRY(gc_budget_poll(budget, error));
        for (uint64_t xs = walk_rank(exact, extent - rank, &state); xs; xs &= xs - 1) {
            const int64_t place = __builtin_ctzll(xs);
            made->cells[strip->is_tall ? rank * made->length + place : place * extent + rank] =
                GC_X;
        }
    }
    assert(gc_placement_count(made) == gc_strip_value(strip, extent));
    return GRIDCERT_OK;
}

/* Far from the end, a period of ranks maps states to states. Brent's method finds its cycle. */
gridcert_status gc_exact_cycle(gc_exact *exact, int64_t extent, int most, const gc_budget *budget,
                               int *cycle, gridcert_error *error) {
    const int period = exact->values.period;
    const int64_t far = extent % period + (int64_t)period * MOST_RANKS;
    uint32_t state = exact->automaton.start, marked = state;
    for (int steps = 1, leap = 1; leap * period <= 4 * most; steps++) {
        for (int rank = 0; rank < period; rank++) {
            GC_TRY(gc_budget_poll(budget, error));
            walk_rank(exact, far - rank, &state);
        }
        *cycle = steps * period;
        if (state == marked && *cycle <= most) return GRIDCERT_OK;
        if (steps < leap) continue;
        marked = state;
        leap *= 2;
        steps = 0;
    }
    return gc_stop(budget, GC_CAUSE_EFFORT, error,
                   "the boards of a strip of width %d do not repeat in %d ranks",
                   exact->values.width, most);
}
