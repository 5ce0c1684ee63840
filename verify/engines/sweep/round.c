#include "verify/engines/sweep/round.h"

#include "verify/engines/sweep/learn.h"
#include "verify/engines/sweep/search.h"
#include "verify/engines/sweep/weigh.h"

#include "models/puzzle/board.h"

#include <math.h>

enum {
    BUILD_WORK = 20,       /* For each word of a node. */
    GROWTH_PER_X = 20,     /* Of a sweep's work, at the least, with each X of slack. */
    LEAST_SWEEP = 1 << 18, /* Work that is always worth a try. */
    BEAM_WORK = 60,        /* For each state and site. */
    LEAST_BEAM = 16,
    FAR_GAP = 16,
    PASSES = 5,
    LEAST_SAMPLE = 64,
    SAMPLE_PER_ROOT = 6, /* Of the nodes in the widest layer. */
    NEAR_GAP = 3         /* A sweep that must close more Xs than this will not end the call. */
};

static const double first_temperature = 0.1, caution_after_setback = 1.5;
static const uint64_t most_sweep_work = UINT64_C(100000000000);

typedef struct {
    gc_call *call;
    gc_cover *cover;
    uint64_t work;        /* Of building and learning. */
    uint64_t most_states; /* That the checker could hold. */
    /* The last sweep that ended, from which the cost of the next is foreseen. */
    double known_slack;
    uint64_t known_work;
} cover_round;

static double slack_of(const cover_round *self, int64_t target) {
    return ((double)self->cover->most / self->cover->scale - (double)target) / self->cover->grain;
}

static bool spend(cover_round *self, uint64_t work) {
    self->work += work;
    self->call->work += work;
    return gc_meter_spend(&self->call->meter, work);
}

/* Then a long sweep would gain little, and cost much to check. */
static bool is_far(const gc_call *call) {
    return gc_call_gap(call) > FAR_GAP * (int64_t)call->grain;
}

static bool is_near(const gc_call *call) {
    return gc_call_gap(call) <= NEAR_GAP * (int64_t)call->grain;
}

static bool note_bound(cover_round *self, int64_t bound, uint64_t steps) {
    gc_call *call = self->call;
    if (bound >= call->bounds->upper) return true;
    const double seconds = gc_checking_seconds(self->cover, steps);
    if (!gc_call_expect_proof(call, seconds) ||
        !gc_sweep_proof_set(&call->proof, self->cover, bound, seconds))
        return false;
    gc_call_note_proof(call);
    return true;
}

static bool note_filling(cover_round *self, gc_search *search) {
    const gc_sequence *sequence = self->cover->sequence;
    bool *is_x;
    if (!GC_NEW_ZEROED(&search->trace.arena, is_x, sequence->system.site_count)) return false;
    gc_trace_next(&search->trace, NULL, is_x);
    gc_call_note_filling(self->call, sequence, is_x);
    return true;
}

/* The two cases of a site that a search has passed share out its states, and do so best where an X
 * has an even chance. */
static void note_doubt(cover_round *self, int32_t swept) {
    const gc_cover *cover = self->cover;
    int32_t best = swept / 2;
    for (int32_t site = best; site < swept; site++)
        if (cover->leads[site] < cover->leads[best]) best = site;
    self->call->doubtful = cover->sequence->origins[best];
}

/* Runs a search and notes what it shows. A search that passes its cap shows nothing, and is no
 * halt. */
static bool run_search(cover_round *self, gc_search *search) {
    gc_call *call = self->call;
    search->most_states = search->beam ? 0 : self->most_states;
    const bool has_ended = gc_search_run(self->cover, search);
    call->work += search->work;
    search->is_complete &= has_ended;
    if (!has_ended) {
        if (search->swept && !search->beam) note_doubt(self, search->swept);
        gc_arena_clear(&search->trace.arena);
    } else if (!call->bounds) {
        call->trace = search->trace;
        if (!search->is_found) call->trace.stage_count = 0;
        return call->is_done = gc_sweep_proof_set(&call->proof, self->cover, call->value, 0);
    } else {
        const bool is_noted = !search->is_found || note_filling(self, search);
        gc_arena_clear(&search->trace.arena);
        const int64_t bound = search->is_found ? call->bounds->lower : search->target - 1;
        if (is_noted && search->is_complete) note_bound(self, bound, search->steps);
    }
    return !gc_is_final(gc_meter_resume(&call->meter));
}

/* Refutes one X less each time. Each sweep costs so much more than the one before that little is
 * wasted, and each leaves a better bound. Stops at one that would take more than `most_work`. */
static bool descend(cover_round *self, uint64_t most_work) {
    gc_call *call = self->call;
    while (!call->is_done) {
        const int64_t step = gc_call_gap(call) < call->grain ? gc_call_gap(call) : call->grain;
        gc_search search = {.target = call->bounds ? call->bounds->upper + 1 - step : call->value,
                            .keeps_ties = !call->bounds,
                            .most_work = gc_call_allows(call, most_work + LEAST_SWEEP)};
        const double slack = slack_of(self, search.target);
        const double foreseen =
            (double)self->known_work * pow(GROWTH_PER_X, slack - self->known_slack);
        if (foreseen > (double)search.most_work) return true;
        if (!run_search(self, &search)) return false;
        self->known_slack = slack;
        self->known_work = search.is_complete ? search.work : 2 * search.work;
        if (!search.is_complete) return true;
    }
    return true;
}

static bool propose(cover_round *self, uint64_t work) {
    gc_call *call = self->call;
    if (call->is_done || !call->bounds || !gc_tuning(&call->meter.budget.options, GC_BEAM))
        return true;
    const gc_cover *cover = self->cover;
    const uint64_t each = BEAM_WORK + 2 * (uint64_t)cover->place_count;
    const uint64_t beam = work / each / (uint64_t)cover->sequence->system.site_count;
    const int64_t known = call->bounds->upper - gc_call_gap(call);
    gc_search search = {
        .target = known + 1, .beam = (uint32_t)(beam + LEAST_BEAM), .most_work = UINT64_MAX};
    return run_search(self, &search);
}

static bool note_weights(cover_round *self) {
    return !self->call->bounds ||
           note_bound(self,
                      self->cover->most < 0 ? GC_NO_BOARD : self->cover->most / self->cover->scale,
                      0);
}

/* One band needs no weights. Its bound is exact, and its best path is found without a search. */
static bool run_alone(cover_round *self) {
    gc_call *call = self->call;
    gc_search search = {.target = call->bounds ? self->cover->most : call->value,
                        .beam = call->bounds ? 1 : 0,
                        .keeps_ties = !call->bounds,
                        .most_work = UINT64_MAX};
    return note_weights(self) && (call->is_done || run_search(self, &search));
}

static bool take_lessons(cover_round *self, gc_learner *learner) {
    gc_call *call = self->call;
    gc_cover *cover = self->cover;
    const int64_t lessons = gc_tuning(&call->meter.budget.options, GC_LESSONS);
    for (int lesson = 0; lesson < lessons && !call->is_done && gc_call_allows(call, 1); lesson++) {
        const int64_t before = cover->most;
        const double cooled = fmin(1, lesson / fmax(1, (double)lessons - 2));
        const double temperature =
            first_temperature * pow(GC_LEAST_TEMPERATURE / first_temperature, cooled);
        if (!gc_learn(learner, temperature, PASSES)) return false;
        if (cover->most > before) learner->caution *= caution_after_setback;
        if (!note_weights(self) || !spend(self, learner->work)) return false;
        if (lesson >= lessons / 3 && is_near(call) && !descend(self, learner->work / 4))
            return false;
    }
    return true;
}

static bool learn(cover_round *self) {
    gc_learner learner;
    const double size = LEAST_SAMPLE + SAMPLE_PER_ROOT * sqrt(self->cover->widest);
    const bool has_learned =
        gc_learner_start(&learner, self->cover, (uint32_t)fmin(size, GC_MOST_SAMPLED)) &&
        take_lessons(self, &learner);
    gc_arena_clear(&learner.arena);
    return has_learned;
}

/* Any weights will do for that proof. */
static bool note_no_filling(cover_round *self) {
    gc_call *call = self->call;
    gc_cover_round(self->cover);
    if (call->bounds) return note_bound(self, GC_NO_BOARD, 0);
    return call->is_done = gc_sweep_proof_set(&call->proof, self->cover, call->value, 0);
}

bool gc_round_run(gc_call *call, gc_cover *cover, bool is_last) {
    cover_round self = {.call = call, .cover = cover};
    if (!spend(&self, cover->built * BUILD_WORK + cover->nodes)) return false;
    /* A fifth is left for the rest of the check. */
    const uint64_t room = gc_budget_bytes(&call->meter.budget) / 5 * 4,
                   taken = gc_checking_bytes(cover);
    if (taken >= room) return gc_meter_halt(&call->meter, GC_CAUSE_MEMORY);
    self.most_states = (room - taken) / gc_checking_bytes_per_state(cover) + 1;
    if (cover->is_blocked) return note_no_filling(&self);
    if (!gc_cover_weigh(cover)) return false;
    if (cover->band_count == 1) return run_alone(&self);
    if (!note_weights(&self) || !learn(&self)) return false;
    note_doubt(&self, cover->sequence->system.site_count);
    if (!descend(&self, self.work / (is_far(call) ? 64 : 8)) || !propose(&self, self.work / 4))
        return false;
    if (is_last && !is_far(call)) return descend(&self, most_sweep_work);
    return !is_near(call) || descend(&self, 2 * self.work);
}
