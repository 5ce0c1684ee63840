/* Works backwards from the strip's end. Each rank more maps the vector of best continuations, by
 * state, in a way that commutes with adding a constant. So once it repeats, it does for ever.
 * Under a general rule a state may be cut off from the best cycles, and gain less than others. */
#include "verify/engines/strip/exact.h"

#include "models/base/parallel.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { STATES_PER_JOB = 1 << 18, MOST_RANKS = 2 * GC_MAX_STRIP_START };

/* 0 if no legal end follows; or else one more than the most Xs that can. */
typedef uint16_t score;
static_assert(MOST_RANKS * GC_MAX_STRIP_WIDTH + 2 <= UINT16_MAX, "scores overflow");

struct gc_exact {
    gc_automaton automaton;
    gc_strip_values values;
    score *scores[MOST_RANKS + 1]; /* by ranks left, then by state at place 0 */
    /* By place, then by state: all zeros between walks, and during one a score plus 1. */
    score *scratch[GC_MAX_STRIP_WIDTH];
};

static int64_t least_gain(const gc_strip_values *strip) {
    int64_t least = (int64_t)strip->period * strip->width;
    for (int extent = strip->settled; extent < strip->settled + strip->period; extent++) {
        const int64_t gain = strip->values[extent + strip->period] - strip->values[extent];
        if (strip->values[extent] != GC_NO_BOARD && gain < least) least = gain;
    }
    return least;
}

int64_t gc_strip_gain(const gc_strip_values *strip, int64_t extent) {
    if (strip->gain != GC_UNEVEN_GAIN) return strip->gain;
    const int64_t first = strip->settled + (extent - strip->settled) % strip->period;
    if (strip->values[first] == GC_NO_BOARD) return least_gain(strip);
    return strip->values[first + strip->period] - strip->values[first];
}

int64_t gc_strip_value(const gc_strip_values *strip, int64_t extent) {
    if (extent < strip->settled) return strip->values[extent];
    const int64_t periods = (extent - strip->settled) / strip->period;
    return gc_plus(strip->values[extent - periods * strip->period],
                   periods * gc_strip_gain(strip, extent));
}

typedef struct cell_step {
    const gc_automaton_place *place;
    const score *later;
    score *scores;
    int worth; /* of an X: 0 or 1 */
} cell_step;

static inline int with_x(int later) {
    return later ? later + 1 : 0;
}

static void step_states(void *context, size_t job, unsigned worker) {
    (void)worker;
    const cell_step *step = context;
    uint32_t(*const arcs)[2] = step->place->arcs;
    const score *restrict later = step->later;
    score *restrict scores = step->scores;
    const int worth = step->worth;
    size_t end = (job + 1) * STATES_PER_JOB;
    if (end > step->place->state_count) end = step->place->state_count;
    for (size_t state = job * STATES_PER_JOB; state < end; state++) {
        const int empty = later[arcs[state][0]], after_x = later[arcs[state][1]];
        const int filled = after_x + (worth & (after_x != 0));
        scores[state] = (score)(empty > filled ? empty : filled);
    }
}

/* Fills `scores` for one more rank left than `later`, which is another vector. */
static gridcert_status add_rank(gc_exact *self, const score *later, score *scores, int worth,
                                const gc_budget *budget, gridcert_error *error) {
    const gc_automaton *automaton = &self->automaton;
    for (int place = automaton->width - 1; place >= 0; place--) {
        GC_TRY(gc_budget_poll(budget, error));
        score *filled = place ? self->scratch[place] : scores;
        cell_step step = {&automaton->places[place], later, filled, worth};
        const size_t jobs = (step.place->state_count - 1) / STATES_PER_JOB + 1;
        gc_parallel_for(jobs > 1 ? budget->options.threads : 1, jobs, step_states, &step);
        later = filled;
    }
    return GRIDCERT_OK;
}

static gridcert_status add_scores(gc_exact *self, int ranks, const gc_budget *budget,
                                  gridcert_error *error) {
    const gc_automaton *automaton = &self->automaton;
    const uint64_t size = automaton->places[0].state_count * sizeof(score);
    const uint64_t per_state = sizeof *automaton->places->arcs + sizeof(score);
    GC_TRY(gc_budget_afford(budget,
                            automaton->state_count * per_state + size * (uint64_t)(ranks + 2),
                            "the strip", error));
    self->scores[ranks] = calloc((size_t)size, 1);
    return self->scores[ranks] ? GRIDCERT_OK : gc_out_of_memory(error);
}

/* Whether the same states have an end, and all of them gain the same, which is then `*gain`. */
static bool gains_evenly(const gc_exact *self, int earlier, int ranks, int64_t *gain) {
    const size_t count = self->automaton.places[0].state_count;
    const score *before = self->scores[earlier], *after = self->scores[ranks];
    size_t state = 0;
    while (state < count && !before[state] && !after[state]) state++;
    const int added = state < count ? after[state] - before[state] : 0;
    for (; state < count; state++)
        if (before[state] ? !after[state] || after[state] != before[state] + added : after[state])
            return false;
    *gain = added;
    return true;
}

/* Sets the strip's period if the scores with `ranks` left are earlier ones plus a constant. */
static void find_repeat(gc_exact *self, int ranks) {
    gc_strip_values *strip = &self->values;
    for (int earlier = ranks - 1; earlier >= 1 && !strip->period; earlier--)
        if (earlier <= GC_MAX_STRIP_START && ranks - earlier <= GC_MAX_STRIP_START &&
            gains_evenly(self, earlier, ranks, &strip->gain)) {
            strip->settled = earlier;
            strip->period = ranks - earlier;
        }
}

/* Whether the states that have an end stay the same, and each that gains `least` or more in the
 * first period gains the same in the second. Far from the end, an optimal board meets no others. So
 * its walk can go from the end of the second period to its start, again and again. */
static bool gains_recur(const gc_exact *self, int64_t least) {
    const int settled = self->values.settled, period = self->values.period;
    for (size_t state = 0; state < self->automaton.places[0].state_count; state++) {
        const int before = self->scores[settled][state];
        const int between = self->scores[settled + period][state];
        const int after = self->scores[settled + 2 * period][state];
        if (!before != !between) return false;
        if (before && between - before >= least && after - between != between - before)
            return false;
    }
    return true;
}

/* The checker's gain of a state, as a score. */
static int gain_of(const gc_exact *self, int64_t least, size_t state) {
    const gc_strip_values *strip = &self->values;
    const int before = self->scores[strip->settled][state];
    const int gain = self->scores[strip->settled + strip->period][state] - before;
    return before ? 1 + (int)(gain > least ? gain : least) : 0;
}

/* Whether the gains bound all later periods, as docs/proof-rules.md has it. `gains` is room for a
 * vector. It takes the ranks that it has run from `*allowance`. */
static gridcert_status test_gains(gc_exact *self, score *gains, int *allowance, bool *holds,
                                  const gc_budget *budget, gridcert_error *error) {
    const gc_strip_values *strip = &self->values;
    const size_t count = self->automaton.places[0].state_count;
    const int64_t least = least_gain(strip);
    *holds = least >= 0 && gains_recur(self, least);
    for (size_t state = 0; *holds && state < count; state++)
        gains[state] = (score)gain_of(self, least, state);
    for (int ranks = 0; *holds && ranks < strip->period; ranks++, --*allowance) {
        *holds = gains[self->automaton.start] - 1 <= gc_strip_gain(strip, strip->settled + ranks);
        GC_TRY(add_rank(self, gains, self->scratch[0], 0, budget, error));
        memcpy(gains, self->scratch[0], count * sizeof *gains);
    }
    for (size_t state = 0; *holds && state < count; state++)
        *holds = gains[state] <= gain_of(self, least, state);
    return GRIDCERT_OK;
}

/* Sets the strip's period if two of them, within `ranks`, show a lasting gain for each extent. The
 * states that gain less than any extent does need have no period. */
static gridcert_status find_uneven_repeat(gc_exact *self, int ranks, const gc_budget *budget,
                                          gridcert_error *error) {
    gc_strip_values *strip = &self->values;
    score *gains = malloc(self->automaton.places[0].state_count * sizeof *gains);
    if (!gains) return gc_out_of_memory(error);
    gridcert_status status = GRIDCERT_OK;
    bool holds = false;
    int allowance = 2 * ranks;
    for (int period = 1; 2 * period < ranks && allowance > 0 && !status && !holds; period++) {
        const int latest = ranks - 2 * period;
        strip->settled = latest < GC_MAX_STRIP_START ? latest : GC_MAX_STRIP_START;
        strip->period = period;
        strip->gain = GC_UNEVEN_GAIN;
        status = test_gains(self, gains, &allowance, &holds, budget, error);
    }
    if (!holds) strip->period = 0;
    free(gains);
    return status;
}

static gridcert_status find_period(gc_exact *self, bool is_general, const gc_budget *budget,
                                   gridcert_error *error) {
    const gc_automaton *automaton = &self->automaton;
    gc_strip_values *strip = &self->values;
    GC_TRY(add_scores(self, 0, budget, error));
    for (size_t state = 0; state < automaton->places[0].state_count; state++)
        self->scores[0][state] = automaton->may_end[state];
    /* The search for uneven gains may cost more than all the ranks so far, so it is rare. */
    for (int ranks = 1, due = 1; ranks <= MOST_RANKS; ranks++) {
        GC_TRY(add_scores(self, ranks, budget, error));
        GC_TRY(add_rank(self, self->scores[ranks - 1], self->scores[ranks], 1, budget, error));
        find_repeat(self, ranks);
        if (is_general && !strip->period && (ranks == due || ranks == MOST_RANKS)) {
            GC_TRY(find_uneven_repeat(self, ranks, budget, error));
            due += 1 + due / 4;
        }
        if (strip->period) return GRIDCERT_OK;
        if (ranks < MOST_RANKS) strip->values[ranks] = self->scores[ranks][automaton->start] - 1;
    }
    return gc_stop(budget, GC_CAUSE_EFFORT, error,
                   "a strip of width %d does not repeat in %d ranks", strip->width,
                   GC_MAX_STRIP_START);
}

static gridcert_status solve(gc_exact *self, gc_strip_boards boards, uint64_t most_size,
                             const gc_budget *budget, gridcert_error *error) {
    const gc_automaton_place *places = self->automaton.places;
    GC_TRY(gc_automaton_build(&self->automaton, boards, most_size, budget, error));
    for (int place = 0; place < boards.width; place++) {
        self->scratch[place] = malloc(places[place].state_count * sizeof(score));
        if (!self->scratch[place]) return gc_out_of_memory(error);
    }
    GC_TRY(find_period(self, boards.rule->is_general, budget, error));
    for (int place = 0; place < boards.width; place++)
        memset(self->scratch[place], 0, places[place].state_count * sizeof(score));
    return GRIDCERT_OK;
}

gridcert_status gc_exact_solve(gc_strip_boards boards, uint64_t most_size, const gc_budget *budget,
                               gc_exact **exact, gridcert_error *error) {
    *exact = NULL;
    if (boards.width > GC_MAX_STRIP_WIDTH)
        return gc_stop(budget, GC_CAUSE_EFFORT, error, "a strip is at most %d wide",
                       GC_MAX_STRIP_WIDTH);
    gc_exact *self = calloc(1, sizeof *self);
    if (!self) return gc_out_of_memory(error);
    self->values.width = boards.width;
    self->values.is_tall = boards.is_tall;
    const gridcert_status status = solve(self, boards, most_size, budget, error);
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
static int best_from(gc_exact *self, const score *later, int place, uint32_t state) {
    if (place == self->automaton.width) return later[state];
    score *known = &self->scratch[place][state];
    if (!*known) {
        const uint32_t *arcs = self->automaton.places[place].arcs[state];
        const int empty = best_from(self, later, place + 1, arcs[0]);
        const int filled = with_x(best_from(self, later, place + 1, arcs[1]));
        *known = (score)(1 + (empty > filled ? empty : filled));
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
    /* Under uneven gains, only the second period's scores tell which ranks stay best. */
    const int steady = strip->settled + (strip->gain == GC_UNEVEN_GAIN ? strip->period : 0);
    int64_t after = left - 1;
    if (after > steady) after = steady + (after - steady) % strip->period;
    const score *later = self->scores[after];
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
