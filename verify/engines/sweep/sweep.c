/* Starts with narrow bands, and widens them by as much as makes each round a few times the work of
 * the last. Before each round it tries what a thin shape allows: the maxima of suffixes, and one
 * band for everything. */
#include "verify/engines/sweep/sweep.h"

#include "verify/engines/sweep/round.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum {
    FIRST_CAP = 4096,     /* Nodes in a layer. */
    MOST_CAP = 1 << 26,   /* The same. */
    LONG_REACH = 5,       /* From here on, a band that spans a set is too costly to start with. */
    CASES_GAP = 6,        /* Cases will not close more Xs than this. */
    CAP_WORK = 200,       /* For each node of a cap that was passed. */
    SHORT_ALLOWANCE = 12, /* Work for a suffix, for each node of the cap. */
    LONG_ALLOWANCE = 128,
    FIRST_STRIP_ALLOWANCE = 1500000, /* A strip gets the rest once bands have given a bound. */
    CHECKED_MIB = 3800 /* So that the checker's default memory limit admits the proof. */
};

static const double growth_per_round = 3, least_growth_per_lane = 1.3,
                    diagram_share_of_memory = 0.7;

/* What a round's cover came to, or is foreseen to. */
typedef struct {
    int32_t width;
    double widest, bytes, work, nodes;
} extent;

struct gc_sweep {
    const gc_system *system;
    const gc_budget *budget;
    gc_quest quest;
    gc_arena arena; /* Holds the orders. */
    gc_lanes lanes;
    gc_suffixes suffixes; /* Within one call. */
    gc_sequence narrow, slanted;
    int64_t worth;
    extent played, next; /* Of no width before the first round, and after the last. */
    uint32_t cap;        /* On a layer of the next cover. */
    uint32_t whole_cap;  /* One band for everything has a layer of more nodes than this. */
    bool is_whole;       /* Unless it was built. */
    bool has_left_suffixes, lacks_memory;
};

gc_sweep *gc_sweep_new(const gc_system *system, const gc_budget *budget) {
    gc_sweep *self = malloc(sizeof *self);
    if (!self) return NULL;
    *self = (gc_sweep){.system = system, .budget = budget, .cap = FIRST_CAP};
    self->arena = gc_arena_start(&self->quest.meter);
    self->quest.trace.arena = gc_arena_start(&self->quest.meter);
    for (int32_t k = 0; k < system->site_count; k++) self->worth += system->sites[k].worth;
    return self;
}

void gc_sweep_free(gc_sweep *self) {
    if (!self) return;
    gc_arena_clear(&self->arena);
    gc_arena_clear(&self->quest.trace.arena);
    gc_sweep_proof_clear(&self->quest.proof);
    gc_sweep_proof_clear(&self->quest.fallback);
    free(self);
}

static bool make_orders(gc_sweep *self) {
    if (self->narrow.origins) return true;
    assert(self->system->site_count > 0);
    gc_sequence narrow;
    if (!gc_order_narrow(&self->arena, self->system, &narrow)) return false;
    self->narrow = narrow;
    self->lanes = gc_lanes_of(self->system);
    self->next.width = self->lanes.reach >= LONG_REACH ? 1 : self->lanes.reach + 1;
    return true;
}

/* Bands of long sets are weak or costly, so there suffixes get every turn but the first, which the
 * narrowest bands often make needless. Otherwise they get only a short first one. */
static uint64_t suffix_allowance(const gc_sweep *self) {
    if (!self->quest.bounds || self->has_left_suffixes) return 0;
    uint64_t strip = gc_strip_allowance(self->system, &self->lanes);
    if (!self->played.width && strip > FIRST_STRIP_ALLOWANCE) strip = FIRST_STRIP_ALLOWANCE;
    uint64_t usual = self->played.width ? (uint64_t)self->cap * LONG_ALLOWANCE : 0;
    if (self->lanes.reach < LONG_REACH) usual = FIRST_CAP * SHORT_ALLOWANCE;
    return strip > usual ? strip : usual;
}

static bool try_suffixes(gc_sweep *self) {
    gc_quest *quest = &self->quest;
    gc_suffixes *suffixes = &self->suffixes;
    const uint64_t allowance = suffix_allowance(self), before = suffixes->work;
    if (!allowance) return true;
    if (gc_suffixes_find(suffixes, allowance)) {
        const double seconds = (double)suffixes->work * 1e-9;
        gc_quest_note_filling(quest, &self->narrow, suffixes->is_x);
        if (!quest->is_done && gc_quest_expect_proof(quest, seconds) &&
            gc_sweep_proof_of_suffixes(&quest->proof, suffixes, seconds))
            gc_quest_note_proof(quest);
    }
    quest->work += suffixes->work - before;
    const gc_halt halt = gc_meter_resume(&quest->meter);
    const bool will_get_more = self->lanes.reach >= LONG_REACH ||
                               allowance < gc_strip_allowance(self->system, &self->lanes);
    self->has_left_suffixes = halt == GC_HALT_MEMORY || !suffixes->maxima || !will_get_more;
    if (self->has_left_suffixes) gc_arena_clear(&suffixes->arena);
    return halt <= GC_HALT_MEMORY;
}

static bool try_whole(gc_sweep *self) {
    gc_quest *quest = &self->quest;
    const uint32_t cap = 2 * self->cap;
    if (quest->is_done) return true;
    if (self->whole_cap >= cap && !self->is_whole) return true;
    gc_cover cover;
    self->is_whole = gc_cover_build(&quest->meter, &self->narrow, NULL, 0, cap, &cover);
    if (self->is_whole) gc_round_play(quest, &cover, true);
    gc_arena_clear(&cover.arena);
    const gc_halt halt = gc_meter_resume(&quest->meter);
    quest->work += halt == GC_HALT_CAP ? (uint64_t)cap * CAP_WORK : 0;
    self->is_whole &= quest->is_done;
    self->whole_cap = halt == GC_HALT_CAP ? cap : UINT32_MAX;
    return halt <= GC_HALT_MEMORY;
}

/* The cover after `now`, by how much each lane has added so far; of no width if none would fit. */
static extent foresee(const gc_sweep *self, extent now) {
    const int32_t reach = self->lanes.reach;
    const double room =
        diagram_share_of_memory * (double)gc_budget_bytes(&self->quest.meter.budget);
    if (now.width < reach) return (extent){.width = reach + 1, .widest = now.widest};
    double factor = growth_per_round;
    if (self->played.width >= reach && self->played.width < now.width)
        factor = pow(now.nodes / self->played.nodes, 1.0 / (now.width - self->played.width));
    factor = fmax(factor, least_growth_per_lane);
    for (long lanes = lround(fmax(1, log(growth_per_round) / log(factor))); lanes > 0; lanes--) {
        const double times = pow(factor, (double)lanes);
        if (now.bytes * times <= room)
            return (extent){
                .width = now.width + (int32_t)lanes, .widest = now.widest * times, .work = times};
    }
    return (extent){0};
}

static bool play_round(gc_sweep *self, gc_cover *cover, bool is_last) {
    gc_quest *quest = &self->quest;
    const extent now = {.width = self->next.width,
                        .widest = cover->widest,
                        .bytes = (double)gc_checking_bytes(cover),
                        .nodes = (double)cover->nodes};
    extent next = is_last ? (extent){0} : foresee(self, now);
    const uint64_t work_before = quest->work;
    if (!gc_round_play(quest, cover, !next.width)) return false;
    /* A round that was cut short is played again by the next call. */
    if (quest->is_done || (quest->aim.effort && quest->work >= quest->aim.effort)) return true;
    next.work *= (double)(quest->work - work_before) / 2;
    self->played = now;
    self->next = next;
    self->cap = (uint32_t)fmin(fmax(self->cap, 2 * next.widest), MOST_CAP);
    return true;
}

/* Bands that do not fit in memory leave the widest that did to be played to the end. */
static bool try_bands(gc_sweep *self, bool *is_last) {
    gc_quest *quest = &self->quest;
    gc_sequence slanted = self->slanted;
    if (!slanted.origins && !gc_order_slanted(&self->arena, self->system, &self->lanes, &slanted))
        return false;
    self->slanted = slanted;
    gc_cover cover = {.arena = gc_arena_start(&quest->meter)};
    if (self->next.width >= self->lanes.count && self->lanes.count > 1)
        gc_meter_halt(&quest->meter, self->whole_cap == UINT32_MAX ? GC_HALT_MEMORY : GC_HALT_CAP);
    else if (gc_cover_build(&quest->meter, &self->slanted, &self->lanes, self->next.width,
                            self->cap, &cover))
        play_round(self, &cover, *is_last);
    gc_arena_clear(&cover.arena);
    const gc_halt halt = gc_meter_resume(&quest->meter);
    if (halt == GC_HALT_CAP && self->cap < MOST_CAP) {
        quest->work += (uint64_t)self->cap * CAP_WORK;
        self->cap *= 4;
    } else if (halt) {
        self->next = *is_last ? (extent){0} : self->played;
        *is_last = true;
    }
    return halt <= GC_HALT_MEMORY;
}

static gridcert_status report_halt(gc_sweep *self, gridcert_error *error) {
    const gc_halt halt = self->quest.meter.halt;
    if (halt == GC_HALT_NO_MEMORY) return gc_out_of_memory(error);
    if (halt == GC_HALT_BUDGET) {
        GC_TRY(gc_budget_poll(self->budget, error));
        return gc_stop(self->budget, GC_CAUSE_TIME, error, "the time limit of %g s was reached",
                       self->budget->options.time_limit);
    }
    self->lacks_memory = gc_quest_gap(&self->quest) <= CASES_GAP;
    return gc_stop(self->budget, GC_CAUSE_MEMORY, error,
                   "the sweep's states would not fit in memory");
}

static gridcert_status take_tries(gc_sweep *self, gridcert_error *error) {
    gc_quest *quest = &self->quest;
    bool is_last = !self->next.width;
    if (is_last) self->next = self->played;
    while (try_suffixes(self) && try_whole(self)) {
        if (quest->is_done) return GRIDCERT_OK;
        if (self->worth > GC_MOST_SHARED_WORTH || !self->next.width) break;
        if (!try_bands(self, &is_last)) break;
        if (quest->is_done) return GRIDCERT_OK;
        if (quest->aim.effort && (double)quest->work + self->next.work >= (double)quest->aim.effort)
            return gc_stop(self->budget, GC_CAUSE_EFFORT, error, "the sweep's effort ran out");
    }
    return report_halt(self, error);
}

static gridcert_status pursue(gc_sweep *self, gridcert_error *error) {
    gc_quest *quest = &self->quest;
    gc_budget *own = &quest->meter.budget;
    *own = *self->budget;
    if (gc_budget_bytes(own) >> 20 > CHECKED_MIB)
        own->options.memory_limit = CHECKED_MIB + (own->held >> 20);
    quest->meter.halt = GC_HALT_NONE;
    quest->deadline = own->deadline;
    quest->work = 0;
    self->lacks_memory = false;
    if (!make_orders(self)) return report_halt(self, error);
    self->suffixes =
        (gc_suffixes){.arena = gc_arena_start(&quest->meter), .sequence = &self->narrow};
    const gridcert_status status = take_tries(self, error);
    gc_arena_clear(&self->suffixes.arena);
    return status;
}

gridcert_status gc_sweep_maximise(gc_sweep *self, gc_sweep_aim aim, gc_bounds *bounds,
                                  gridcert_error *error) {
    gc_quest *quest = &self->quest;
    if (bounds->upper <= bounds->lower || bounds->upper <= aim.enough) return GRIDCERT_OK;
    const int64_t given = quest->proof.order ? self->worth : bounds->upper;
    quest->aim = aim;
    quest->bounds = bounds;
    quest->is_done = false;
    const gridcert_status status = pursue(self, error);
    if (status && aim.is_checked && gc_is_cancelled(&self->budget->options) &&
        quest->proof.seconds > GC_QUICK_CHECK_SECONDS) {
        gc_sweep_proof_clear(&quest->proof);
        quest->proof = quest->fallback;
        quest->fallback = (gc_sweep_proof){0};
        bounds->upper = quest->proof.order ? quest->proof.bound : given;
    }
    return status;
}

bool gc_sweep_lacks_memory(const gc_sweep *self) {
    return self->lacks_memory;
}

int32_t gc_sweep_doubtful_site(const gc_sweep *self) {
    return self->quest.doubtful;
}

const int32_t *gc_sweep_order(const gc_sweep *self) {
    return self->quest.proof.order;
}

void gc_sweep_write(const gc_sweep *self, gc_buffer *proof) {
    gc_buffer_append(proof, self->quest.proof.text.data, self->quest.proof.text.size);
}

gridcert_status gc_sweep_list(gc_sweep *self, int64_t value, gridcert_error *error) {
    gc_quest *quest = &self->quest;
    gc_arena_clear(&quest->trace.arena);
    quest->trace = (gc_trace){.arena = gc_arena_start(&quest->meter)};
    quest->aim = (gc_sweep_aim){0};
    quest->bounds = NULL;
    quest->value = value;
    quest->is_done = false;
    return pursue(self, error);
}

bool gc_sweep_next(gc_sweep *self, bool *is_x) {
    gc_quest *quest = &self->quest;
    return quest->trace.stage_count && gc_trace_next(&quest->trace, quest->proof.order, is_x);
}

gridcert_status gc_sweep_count(gc_sweep *self, int64_t value, gc_natural *count,
                               gridcert_error *error) {
    gc_trace *trace = &self->quest.trace;
    GC_TRY(gc_sweep_list(self, value, error));
    gc_natural_set_small(count, 0);
    const bool is_counted = !trace->stage_count || gc_trace_count(trace, count);
    gc_arena_clear(&trace->arena);
    trace->stage_count = 0;
    return is_counted ? GRIDCERT_OK : report_halt(self, error);
}
