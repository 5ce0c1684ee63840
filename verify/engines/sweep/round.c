#include "verify/engines/sweep/round.h"

#include "verify/engines/sweep/learn.h"
#include "verify/engines/sweep/search.h"
#include "verify/engines/sweep/weigh.h"

#include <math.h>

enum {
    BUILD_WORK = 20,       /* For each word of a node. */
    GROWTH_PER_X = 20,     /* Of a sweep's work, at the least, with each X of slack. */
    LEAST_SWEEP = 1 << 18, /* Work that is always worth a try. */
    BEAM_WORK = 60,        /* For each state and site. */
    LEAST_BEAM = 16,
    LESSONS = 8,
    FAR_GAP = 16,
    PASSES = 5,
    LEAST_SAMPLE = 64,
    SAMPLE_PER_ROOT = 6, /* Of the nodes in the widest layer. */
    NEAR_GAP = 3         /* A sweep that must close more Xs than this will not end the quest. */
};

static const double first_temperature = 0.1, caution_after_setback = 1.5;
static const uint64_t most_sweep_work = UINT64_C(100000000000);

typedef struct {
    gc_quest *quest;
    gc_cover *cover;
    uint64_t work;        /* Of building and learning. */
    uint64_t most_states; /* That the checker could hold. */
    /* The last sweep that ended, from which the cost of the next is foreseen. */
    double known_slack;
    uint64_t known_work;
} player;

static double slack_of(const player *self, int64_t target) {
    return (double)self->cover->most / self->cover->scale - (double)target;
}

static void spend(player *self, uint64_t work) {
    self->work += work;
    self->quest->work += work;
}

/* Then a long sweep would gain little, and cost much to check. */
static bool is_far(const gc_quest *quest) {
    return gc_quest_gap(quest) > FAR_GAP;
}

static bool is_near(const gc_quest *quest) {
    return gc_quest_gap(quest) <= NEAR_GAP;
}

static bool note_bound(player *self, int64_t bound, uint64_t steps) {
    gc_quest *quest = self->quest;
    if (bound >= quest->bounds->upper) return true;
    const double seconds = gc_checking_seconds(self->cover, steps);
    if (!gc_quest_expect_proof(quest, seconds) ||
        !gc_sweep_proof_set(&quest->proof, self->cover, bound, seconds))
        return false;
    gc_quest_note_proof(quest);
    return true;
}

static bool note_filling(player *self, gc_search *search) {
    const gc_sequence *sequence = self->cover->sequence;
    bool *is_x;
    if (!GC_NEW_ZEROED(&search->trace.arena, is_x, sequence->system.site_count)) return false;
    gc_trace_next(&search->trace, NULL, is_x);
    gc_quest_note_filling(self->quest, sequence, is_x);
    return true;
}

/* The two cases of a site that a search has passed share out its states, and do so best where an X
 * has an even chance. */
static void note_doubt(player *self, int32_t swept) {
    const gc_cover *cover = self->cover;
    int32_t best = swept / 2;
    for (int32_t site = best; site < swept; site++)
        if (cover->leads[site] < cover->leads[best]) best = site;
    self->quest->doubtful = cover->sequence->origins[best];
}

/* Runs a search and notes what it shows. A search that passes its cap shows nothing, and is no
 * halt. */
static bool run_search(player *self, gc_search *search) {
    gc_quest *quest = self->quest;
    search->most_states = search->beam ? 0 : self->most_states;
    const bool has_ended = gc_search_run(self->cover, search);
    quest->work += search->work;
    search->is_complete &= has_ended;
    if (!has_ended) {
        if (search->swept && !search->beam) note_doubt(self, search->swept);
        gc_arena_clear(&search->trace.arena);
    } else if (!quest->bounds) {
        quest->trace = search->trace;
        if (!search->is_found) quest->trace.stage_count = 0;
        return quest->is_done = gc_sweep_proof_set(&quest->proof, self->cover, quest->value, 0);
    } else {
        const bool is_noted = !search->is_found || note_filling(self, search);
        gc_arena_clear(&search->trace.arena);
        const int64_t bound = search->is_found ? quest->bounds->lower : search->target - 1;
        if (is_noted && search->is_complete) note_bound(self, bound, search->steps);
    }
    return gc_meter_resume(&quest->meter) <= GC_HALT_MEMORY;
}

/* Refutes one X less each time. Each sweep costs so much more than the one before that little is
 * wasted, and each leaves a better bound. Stops at one that would take more than `most_work`. */
static bool descend(player *self, uint64_t most_work) {
    gc_quest *quest = self->quest;
    while (!quest->is_done) {
        gc_search search = {.target = quest->bounds ? quest->bounds->upper : quest->value,
                            .keeps_ties = !quest->bounds,
                            .most_work = gc_quest_allows(quest, most_work + LEAST_SWEEP)};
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

static bool propose(player *self, uint64_t work) {
    gc_quest *quest = self->quest;
    if (quest->is_done || !quest->bounds) return true;
    const gc_cover *cover = self->cover;
    const uint64_t each = BEAM_WORK + 2 * (uint64_t)cover->place_count;
    const uint64_t beam = work / each / (uint64_t)cover->sequence->system.site_count;
    const int64_t known = quest->bounds->upper - gc_quest_gap(quest);
    gc_search search = {
        .target = known + 1, .beam = (uint32_t)(beam + LEAST_BEAM), .most_work = UINT64_MAX};
    return run_search(self, &search);
}

static bool note_weights(player *self) {
    return !self->quest->bounds || note_bound(self, self->cover->most / self->cover->scale, 0);
}

/* One band needs no weights. Its bound is exact, and its best path is found without a search. */
static bool play_alone(player *self) {
    gc_quest *quest = self->quest;
    gc_search search = {.target = quest->bounds ? self->cover->most : quest->value,
                        .beam = quest->bounds ? 1 : 0,
                        .keeps_ties = !quest->bounds,
                        .most_work = UINT64_MAX};
    return note_weights(self) && (quest->is_done || run_search(self, &search));
}

static bool take_lessons(player *self, gc_learner *learner) {
    gc_quest *quest = self->quest;
    gc_cover *cover = self->cover;
    for (int lesson = 0; lesson < LESSONS && !quest->is_done && gc_quest_allows(quest, 1);
         lesson++) {
        const int64_t before = cover->most;
        const double cooled = fmin(1, lesson / (LESSONS - 2.0));
        const double temperature =
            first_temperature * pow(GC_LEAST_TEMPERATURE / first_temperature, cooled);
        if (!gc_learn(learner, temperature, PASSES)) return false;
        spend(self, learner->work);
        if (cover->most > before) learner->caution *= caution_after_setback;
        if (!note_weights(self)) return false;
        if (lesson >= LESSONS / 3 && is_near(quest) && !descend(self, learner->work / 4))
            return false;
    }
    return true;
}

static bool learn(player *self) {
    gc_learner learner;
    const double size = LEAST_SAMPLE + SAMPLE_PER_ROOT * sqrt(self->cover->widest);
    const bool has_learned =
        gc_learner_start(&learner, self->cover, (uint32_t)fmin(size, GC_MOST_SAMPLED)) &&
        take_lessons(self, &learner);
    gc_arena_clear(&learner.arena);
    return has_learned;
}

bool gc_round_play(gc_quest *quest, gc_cover *cover, bool is_last) {
    player self = {.quest = quest, .cover = cover};
    spend(&self, cover->built * BUILD_WORK + cover->nodes);
    /* A fifth is left for the rest of the check. */
    const uint64_t room = gc_budget_bytes(&quest->meter.budget) / 5 * 4,
                   taken = gc_checking_bytes(cover);
    if (taken >= room) return gc_meter_halt(&quest->meter, GC_HALT_MEMORY);
    self.most_states = (room - taken) / gc_checking_bytes_per_state(cover) + 1;
    if (!gc_cover_weigh(cover)) return false;
    if (cover->band_count == 1) return play_alone(&self);
    if (!note_weights(&self) || !learn(&self)) return false;
    note_doubt(&self, cover->sequence->system.site_count);
    if (!descend(&self, self.work / (is_far(quest) ? 64 : 8)) || !propose(&self, self.work / 4))
        return false;
    if (is_last && !is_far(quest)) return descend(&self, most_sweep_work);
    return !is_near(quest) || descend(&self, 2 * self.work);
}
