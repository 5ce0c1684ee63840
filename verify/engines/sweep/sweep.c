/* Starts with narrow bands, and widens them by as much as makes each round a few times the work of
 * the last. Before each round it tries what a thin shape allows: the maxima of suffixes, and one
 * band for everything. */
#include "verify/engines/sweep/sweep.h"

#include "verify/engines/sweep/ends.h"
#include "verify/engines/sweep/round.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum {
    FIRST_CAP = 4096,     /* Nodes in a layer. */
    MOST_CAP = 1 << 26,   /* The same. */
    LONG_REACH = 5,       /* From here on, a band that spans a set is too costly to start with. */
    CASES_GAP = 6,        /* Cases will not close more Xs than this. */
    FIRST_GROWTH = 8,     /* Of a sweep with each X of slack, until that is measured. */
    CAP_WORK = 200,       /* For each node of a cap that was passed. */
    SHORT_ALLOWANCE = 12, /* Work for a suffix, for each node of the cap. */
    LONG_ALLOWANCE = 128,
    NEAR_THRIFT = 32,                /* Of that, once the bands are near. */
    FIRST_STRIP_ALLOWANCE = 1500000, /* A strip gets the rest once bands have given a bound. */
    HARD_NODES = 16000000, /* Built and kept, in a round before which ends are worth a trial. */
    CHECKED_MIB = 3800     /* So that the checker's default memory limit admits the proof. */
};

static const double growth_per_round = 3, least_growth_per_lane = 1.3,
                    diagram_share_of_memory = 0.6;

/* What a round's cover came to, or is foreseen to. */
typedef struct {
    int32_t width;
    double widest, bytes, work, nodes;
    int64_t most;
} extent;

struct gc_sweep {
    const gc_system *system;
    const gc_budget *budget;
    gc_call call;
    gc_arena arena; /* Holds the orders. */
    gc_lanes lanes, ranks;
    gc_legacy *legacy;
    gc_images images;      /* Of `slanted`, once they have been sought. */
    uint64_t earlier_work; /* Of the calls before this one. */
    gc_suffixes suffixes;  /* Within one call. */
    gc_sequence narrow, slanted;
    int64_t worth;
    extent latest, next; /* Of no width before the first round, and after the last. */
    extent yardstick;    /* The first round that was well wider than a constraint. */
    uint32_t cap;        /* On a layer of the next cover. */
    uint32_t whole_cap;  /* One band for everything has a layer of more nodes than this. */
    bool is_whole;       /* Unless it was built. */
    bool is_monotone, has_left_suffixes, has_tried_ends, has_ends, lacks_memory;
};

gc_sweep *gc_sweep_new(const gc_system *system, const gc_budget *budget) {
    gc_sweep *self = malloc(sizeof *self);
    if (!self) return NULL;
    *self = (gc_sweep){.system = system, .budget = budget, .cap = FIRST_CAP};
    self->arena = gc_arena_start(&self->call.meter);
    self->call.trace.arena = gc_arena_start(&self->call.meter);
    self->worth = gc_system_worth(system, NULL);
    self->call.grain = gc_usual_worth(system);
    self->call.growth = FIRST_GROWTH;
    self->is_monotone = gc_system_is_monotone(system);
    return self;
}

void gc_sweep_free(gc_sweep *self) {
    if (!self) return;
    gc_arena_clear(&self->arena);
    gc_arena_clear(&self->call.trace.arena);
    gc_sweep_proof_clear(&self->call.proof);
    gc_sweep_proof_clear(&self->call.fallback);
    free(self);
}

static bool make_orders(gc_sweep *self) {
    if (self->narrow.origins) return true;
    assert(self->system->site_count > 0);
    gc_sequence narrow;
    if (!gc_order_narrow(&self->arena, self->system, &narrow)) return false;
    self->narrow = narrow;
    self->lanes = gc_lanes_of(self->system);
    self->next.width = self->lanes.reach >= LONG_REACH ? 1 : self->lanes.reach;
    self->ranks = gc_ranks_of(self->system, &self->lanes);
    return true;
}

/* Bands of long sets are weak or costly, so there suffixes get every round but the first, which the
 * narrowest bands often make needless. Otherwise they get only a short first one. */
static uint64_t suffix_allowance(const gc_sweep *self) {
    if (!self->call.bounds || self->has_left_suffixes) return 0;
    if (!gc_tuning(&self->budget->options, GC_SUFFIXES) || !self->is_monotone) return 0;
    uint64_t strip = gc_strip_allowance(self->system, &self->lanes);
    if (!self->latest.width && strip > FIRST_STRIP_ALLOWANCE) strip = FIRST_STRIP_ALLOWANCE;
    uint64_t usual = self->latest.width ? (uint64_t)self->cap * LONG_ALLOWANCE : 0;
    if (gc_call_gap(&self->call) <= CASES_GAP * (int64_t)self->call.grain) usual /= NEAR_THRIFT;
    if (self->lanes.reach < LONG_REACH) usual = FIRST_CAP * SHORT_ALLOWANCE;
    return strip > usual ? strip : usual;
}

static bool try_suffixes(gc_sweep *self) {
    gc_call *call = &self->call;
    gc_suffixes *suffixes = &self->suffixes;
    const uint64_t allowance = suffix_allowance(self), before = suffixes->work;
    if (!allowance) return true;
    if (gc_suffixes_find(suffixes, allowance)) {
        const double seconds = (double)suffixes->work * 1e-9;
        gc_call_note_filling(call, &self->narrow, suffixes->is_x);
        if (!call->is_done && gc_call_expect_proof(call, seconds) &&
            gc_sweep_proof_of_suffixes(&call->proof, suffixes, seconds))
            gc_call_note_proof(call);
    }
    call->work += suffixes->work - before;
    const gc_cause halt = gc_meter_resume(&call->meter);
    const bool will_get_more = self->lanes.reach >= LONG_REACH ||
                               allowance < gc_strip_allowance(self->system, &self->lanes);
    self->has_left_suffixes = halt == GC_CAUSE_MEMORY || !suffixes->maxima || !will_get_more;
    if (self->has_left_suffixes) gc_arena_clear(&suffixes->arena);
    return !gc_is_final(halt);
}

static bool try_whole(gc_sweep *self) {
    gc_call *call = &self->call;
    const uint32_t cap = 2 * self->cap;
    if (call->is_done) return true;
    if (self->whole_cap >= cap && !self->is_whole) return true;
    gc_cover cover;
    self->is_whole = gc_cover_build(&call->meter, &self->narrow, (gc_layout){0}, cap, &cover);
    if (self->is_whole) gc_round_run(call, &cover, 0);
    gc_arena_clear(&cover.arena);
    const gc_cause halt = gc_meter_resume(&call->meter);
    call->work += halt == GC_CAUSE_EFFORT ? (uint64_t)cap * CAP_WORK : 0;
    self->is_whole &= call->is_done;
    self->whole_cap = halt == GC_CAUSE_EFFORT ? cap : UINT32_MAX;
    return !gc_is_final(halt);
}

/* The cover after `now`, by how much each lane has added so far; of no width if none would fit. */
static extent foresee(const gc_sweep *self, extent now) {
    const int32_t reach = self->lanes.reach;
    const double room = diagram_share_of_memory * (double)gc_budget_bytes(&self->call.meter.budget);
    if (now.width < reach) return (extent){.width = reach, .widest = now.widest, .work = 1};
    double factor = growth_per_round;
    if (self->latest.width >= reach && self->latest.width < now.width)
        factor = pow(now.nodes / self->latest.nodes, 1.0 / (now.width - self->latest.width));
    factor = fmax(factor, least_growth_per_lane);
    for (long lanes = lround(fmax(1, log(growth_per_round) / log(factor))); lanes > 0; lanes--) {
        const double times = pow(factor, (double)lanes);
        if (now.bytes * times <= room)
            return (extent){.width = now.width + (int32_t)lanes,
                            .widest = now.widest * times,
                            .work = times,
                            .nodes = now.nodes * times};
    }
    return (extent){0};
}

/* An easy proof does without, and so keeps to an earlier version of certificate. */
static bool use_images(gc_sweep *self, gc_cover *cover) {
    gc_call *call = &self->call;
    const uint64_t plain = (uint64_t)gc_tuning(&self->budget->options, GC_PLAIN_WORK) * GC_MILLION;
    call->is_plain =
        !call->bounds || call->aim.keeps_all || self->earlier_work + call->work < plain;
    if (call->is_plain) return true;
    if (!self->images.system &&
        !gc_images_find(&self->arena, &self->slanted, &self->lanes, &self->images))
        return false;
    if (gc_has_images(&self->images)) cover->images = &self->images;
    return true;
}

static bool run_round(gc_sweep *self, gc_cover *cover, bool is_last) {
    gc_call *call = &self->call;
    const extent now = {.width = self->next.width,
                        .widest = cover->widest_built,
                        .bytes = (double)gc_checking_bytes(cover),
                        .nodes = (double)(cover->built + cover->nodes)};
    extent next = is_last ? (extent){0} : foresee(self, now);
    const uint64_t work_before = call->work;
    if (!gc_cover_inherit(cover, self->legacy) || !use_images(self, cover)) return false;
    if (!gc_round_run(call, cover, next.width ? next.work : 0)) return false;
    /* A round that was cut short is run again by the next call. */
    if (call->is_done || (call->aim.effort && call->work >= call->aim.effort)) return true;
    if (now.width >= self->lanes.reach && !gc_legacy_add(&self->arena, cover, &self->legacy))
        return false;
    next.work *= (double)(call->work - work_before) / 2;
    self->latest = now;
    self->latest.most = cover->most;
    if (!self->yardstick.width && now.width >= self->lanes.reach + 2)
        self->yardstick = self->latest;
    self->next = next;
    self->cap = (uint32_t)fmin(fmax(self->cap, 2 * next.widest), MOST_CAP);
    return true;
}

static bool try_ends(gc_sweep *self) {
    if (self->has_tried_ends || self->next.nodes < HARD_NODES || !self->yardstick.width)
        return true;
    if (self->lanes.wrap || self->ranks.wrap || self->call.is_done) return true;
    if (gc_call_gap(&self->call) > CASES_GAP * (int64_t)self->call.grain) return true;
    self->has_tried_ends = true;
    gc_legacy *legacy;
    const gc_layout layout = {&self->lanes, self->yardstick.width, &self->ranks};
    if (!gc_try_ends(&self->call, &self->slanted, layout, self->cap, self->yardstick.most,
                     &self->arena, &legacy))
        return false;
    self->has_ends = legacy != NULL;
    if (legacy) self->legacy = legacy;
    return true;
}

/* Bands that do not fit in memory leave the widest that did to be run to the end. */
static bool try_bands(gc_sweep *self, bool *is_last) {
    gc_call *call = &self->call;
    gc_sequence slanted = self->slanted;
    if (!slanted.origins && !gc_order_slanted(&self->arena, self->system, &self->lanes, &slanted))
        return false;
    self->slanted = slanted;
    gc_cover cover = {.arena = gc_arena_start(&call->meter)};
    if (self->next.width >= self->lanes.count && self->lanes.count > 1)
        gc_meter_halt(&call->meter,
                      self->whole_cap == UINT32_MAX ? GC_CAUSE_MEMORY : GC_CAUSE_EFFORT);
    else if (gc_cover_build(
                 &call->meter, &self->slanted,
                 (gc_layout){&self->lanes, self->next.width, self->has_ends ? &self->ranks : NULL},
                 self->cap, &cover))
        run_round(self, &cover, *is_last);
    gc_arena_clear(&cover.arena);
    const gc_cause halt = gc_meter_resume(&call->meter);
    if (halt == GC_CAUSE_EFFORT && self->cap < MOST_CAP) {
        call->work += (uint64_t)self->cap * CAP_WORK;
        if (!gc_meter_spend(&call->meter, (uint64_t)self->cap * CAP_WORK)) return false;
        self->cap *= 4;
    } else if (halt) {
        self->next = *is_last ? (extent){0} : self->latest;
        *is_last = true;
    }
    return !gc_is_final(halt);
}

static gridcert_status report_halt(gc_sweep *self, gridcert_error *error) {
    const gc_cause halt = self->call.meter.halt;
    if (halt == GC_CAUSE_NO_MEMORY) return gc_out_of_memory(error);
    if (halt == GC_CAUSE_DEADLINE) {
        GC_TRY(gc_budget_poll(self->budget, error));
        return gc_stop(self->budget, GC_CAUSE_DEADLINE, error, "the time limit of %g s was reached",
                       self->budget->options.time_limit);
    }
    self->lacks_memory = gc_call_gap(&self->call) <= CASES_GAP * (int64_t)self->call.grain;
    return gc_stop(self->budget, GC_CAUSE_MEMORY, error,
                   "the sweep's states would not fit in memory");
}

static gridcert_status take_rounds(gc_sweep *self, gridcert_error *error) {
    gc_call *call = &self->call;
    bool is_last = !self->next.width;
    if (is_last) self->next = self->latest;
    while (try_suffixes(self) && try_whole(self) && try_ends(self)) {
        if (call->is_done) return GRIDCERT_OK;
        if (!gc_may_share(self->system) || !self->next.width) break;
        if (!try_bands(self, &is_last)) break;
        if (call->is_done) return GRIDCERT_OK;
        if (call->aim.effort && (double)call->work + self->next.work >= (double)call->aim.effort)
            return gc_stop(self->budget, GC_CAUSE_EFFORT, error, "the sweep's effort ran out");
    }
    return report_halt(self, error);
}

static gridcert_status pursue(gc_sweep *self, gridcert_error *error) {
    gc_call *call = &self->call;
    gc_budget *own = &call->meter.budget;
    *own = *self->budget;
    if (gc_budget_bytes(own) >> 20 > CHECKED_MIB)
        own->options.memory_limit = CHECKED_MIB + (own->held >> 20);
    call->meter.halt = GC_CAUSE_NONE;
    call->deadline = own->deadline;
    self->earlier_work += call->work;
    call->work = 0;
    self->lacks_memory = false;
    if (!make_orders(self)) return report_halt(self, error);
    self->suffixes =
        (gc_suffixes){.arena = gc_arena_start(&call->meter), .sequence = &self->narrow};
    const gridcert_status status = take_rounds(self, error);
    gc_arena_clear(&self->suffixes.arena);
    return status;
}

/* Whether there was a quick proof to take the place of the last. */
static bool fall_back(gc_call *call) {
    gc_sweep_proof_clear(&call->proof);
    call->proof = call->fallback;
    call->fallback = (gc_sweep_proof){0};
    return call->proof.order != NULL;
}

gridcert_status gc_sweep_maximise(gc_sweep *self, gc_sweep_aim aim, gc_bounds *bounds,
                                  gridcert_error *error) {
    gc_call *call = &self->call;
    if (bounds->upper <= bounds->lower || bounds->upper <= aim.enough) return GRIDCERT_OK;
    const int64_t given = call->proof.order ? self->worth : bounds->upper;
    call->aim = aim;
    call->bounds = bounds;
    call->is_done = false;
    const gridcert_status status = pursue(self, error);
    if (status && aim.is_checked && gc_is_cancelled(&self->budget->options) &&
        !gc_call_checks_quickly(call, call->proof.seconds))
        bounds->upper = fall_back(call) ? call->proof.bound : given;
    return status;
}

double gc_sweep_check_seconds(const gc_sweep *self) {
    return self->call.proof.seconds;
}

bool gc_sweep_fall_back(gc_sweep *self, int64_t *upper) {
    gc_call *call = &self->call;
    if (!gc_call_checks_quickly(call, call->proof.seconds) && call->fallback.order) fall_back(call);
    if (!call->proof.order || !gc_call_checks_quickly(call, call->proof.seconds)) return false;
    *upper = call->proof.bound;
    return true;
}

void gc_sweep_aim_at(gc_sweep *self, int64_t enough) {
    if (enough > self->call.aim.enough) self->call.aim.enough = enough;
}

bool gc_sweep_lacks_memory(const gc_sweep *self) {
    return self->lacks_memory;
}

int32_t gc_sweep_doubtful_site(const gc_sweep *self) {
    return self->call.doubtful;
}

const int32_t *gc_sweep_order(const gc_sweep *self) {
    return self->call.proof.order;
}

void gc_sweep_write(const gc_sweep *self, gc_buffer *proof) {
    gc_buffer_append(proof, self->call.proof.text.data, self->call.proof.text.size);
}

gridcert_status gc_sweep_list(gc_sweep *self, int64_t value, gridcert_error *error) {
    gc_call *call = &self->call;
    gc_arena_clear(&call->trace.arena);
    call->trace = (gc_trace){.arena = gc_arena_start(&call->meter)};
    call->aim = (gc_sweep_aim){0};
    call->bounds = NULL;
    call->value = value;
    call->is_done = false;
    return pursue(self, error);
}

bool gc_sweep_next(gc_sweep *self, bool *is_x) {
    gc_call *call = &self->call;
    return call->trace.stage_count && gc_trace_next(&call->trace, call->proof.order, is_x);
}

gridcert_status gc_sweep_count(gc_sweep *self, int64_t value, gc_natural *count,
                               gridcert_error *error) {
    gc_trace *trace = &self->call.trace;
    GC_TRY(gc_sweep_list(self, value, error));
    gc_natural_set_small(count, 0);
    const bool is_counted = !trace->stage_count || gc_trace_count(trace, count);
    gc_arena_clear(&trace->arena);
    trace->stage_count = 0;
    return is_counted ? GRIDCERT_OK : report_halt(self, error);
}
