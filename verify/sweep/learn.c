/* A path's mass is exp(weight / temperature). Behind a moving front each node holds the mass of the
 * paths that lead to it, and ahead of the front that of the paths that go on from it. So at the
 * front each band knows its odds of an X, and the site's shares are set to make them equal.
 *
 * The sites are cut into segments, each with a front of its own that goes to one end and back while
 * the masses at its ends stay as they were. That number depends on the sites alone, so the result
 * does not depend on the threads. */
#include "verify/sweep/learn.h"

#include "models/support/parallel.h"
#include "verify/sweep/weigh.h"

#include <math.h>
#include <string.h>

enum { SITES_PER_SEGMENT = 512, SAMPLE_WORK = 12, ROUND_WORK = 6, SEAT_WORK = 150, LANES = 4 };

/* Masses under this are dropped, long before they would become slow subnormal numbers. */
static const double least_mass = 1e-100;

/* A band's part of a segment: the sites from `first` to before `end`. The masses at both ends are
 * its own, since its neighbours use the same layers. */
typedef struct {
    int32_t first, end;
    double *arriving, *leaving; /* Given: into layer `first`, and on from layer `end`. */
    double *arrived, *left;     /* Found: into layer `end`, and on from layer `first`. */
} stretch;

typedef struct gc_pupil {
    gc_sample sample;
    double *anchors;    /* The shares when the sample was drawn. */
    double *previous;   /* The shares before the last round. */
    stretch *stretches; /* By segment. */
} gc_pupil;

typedef struct gc_segment {
    int32_t first, end;
    double *odds; /* By seat of one site. */
    double doubt; /* The least size of the odds in the last round. */
    int32_t doubtful;
} gc_segment;

typedef struct {
    gc_learner *learner;
    double reach; /* How far a share may move from its anchor. */
    double momentum, over;
} lesson;

static double *masses_into(const gc_pupil *pupil, const stretch *part, int32_t layer) {
    return layer == part->first ? part->arriving
           : layer == part->end ? part->arrived
                                : pupil->sample.layers[layer].mass;
}

static double *masses_from(const gc_pupil *pupil, const stretch *part, int32_t layer) {
    return layer == part->end     ? part->leaving
           : layer == part->first ? part->left
                                  : pupil->sample.layers[layer].mass;
}

static void normalise(double *restrict mass, size_t count) {
    double sums[LANES] = {0};
    size_t k = 0;
    mass[GC_DEAD_END] = 0;
    for (; k + LANES <= count; k += LANES)
        for (size_t lane = 0; lane < LANES; lane++) sums[lane] += mass[k + lane];
    for (; k < count; k++) sums[0] += mass[k];
    const double factor = 1 / (sums[0] + sums[1] + sums[2] + sums[3] + least_mass);
    for (k = GC_ROOT; k < count; k++) mass[k] = mass[k] * factor + least_mass;
}

static void pass_forwards(const gc_sample_layer *layer, double factor, const double *restrict from,
                          double *restrict to) {
    memset(to, 0, layer[1].count * sizeof *to);
    for (size_t node = GC_ROOT; node < layer->count; node++) {
        to[layer->next[node][0]] += from[node];
        to[layer->next[node][1]] += from[node] * factor;
    }
    normalise(to, layer[1].count);
}

static void pass_backwards(const gc_sample_layer *layer, double factor, const double *restrict from,
                           double *restrict to) {
    for (size_t node = GC_ROOT; node < layer->count; node++)
        to[node] = from[layer->next[node][0]] + from[layer->next[node][1]] * factor;
    normalise(to, layer->count);
}

/* The logarithm of the odds of an X, if it had no weight. */
static double log_odds(const gc_sample_layer *layer, const double *into, const double *onward) {
    const double tiny = least_mass * least_mass;
    double without[2] = {tiny, 0}, with[2] = {tiny, 0};
    size_t node = GC_ROOT;
    for (; node + 2 <= layer->count; node += 2)
        for (size_t lane = 0; lane < 2; lane++) {
            without[lane] += into[node + lane] * onward[layer->next[node + lane][0]];
            with[lane] += into[node + lane] * onward[layer->next[node + lane][1]];
        }
    if (node < layer->count) {
        without[0] += into[node] * onward[layer->next[node][0]];
        with[0] += into[node] * onward[layer->next[node][1]];
    }
    return log((with[0] + with[1]) / (without[0] + without[1]));
}

static double factor_of(const gc_learner *self, int32_t band, int32_t site) {
    return exp(fmin(self->cover->bands[band].shares[site] / self->temperature, 200));
}

/* The most, up to `step`, by which `change` may be taken without going too far from `anchor`. */
static double limit_step(double step, double share, double change, double anchor, double reach,
                         double most) {
    const double edge = change > 0 ? fmin(anchor + reach, most) : fmax(anchor - reach, -most);
    return fabs(change) * step > fabs(edge - share) ? fmax((edge - share) / change, 0) : step;
}

/* Moves each share of a site by `step` times its change, or by as much as all of them may. */
static void move_shares(const lesson *now, int32_t site, const double *changes, double step) {
    const gc_learner *self = now->learner;
    const gc_cover *cover = self->cover;
    const gc_seat *seats = cover->seats + cover->seat_starts[site];
    const int32_t count = cover->seat_starts[site + 1] - cover->seat_starts[site];
    const double most = (GC_MOST_SHARE - 1) * cover->sequence->system.sites[site].worth;
    for (int32_t k = 0; k < count; k++)
        step = limit_step(step, cover->bands[seats[k].band].shares[seats[k].site], changes[k],
                          self->pupils[seats[k].band].anchors[seats[k].site], now->reach, most);
    for (int32_t k = 0; k < count; k++)
        cover->bands[seats[k].band].shares[seats[k].site] += step * changes[k];
}

static void settle_site(const lesson *now, size_t index, int32_t site) {
    const gc_learner *self = now->learner;
    const gc_cover *cover = self->cover;
    gc_segment *segment = &self->segments[index];
    const gc_seat *seats = cover->seats + cover->seat_starts[site];
    const int32_t count = cover->seat_starts[site + 1] - cover->seat_starts[site];
    if (count < 2) return;
    double mean = 0;
    for (int32_t k = 0; k < count; k++) {
        const gc_pupil *pupil = &self->pupils[seats[k].band];
        const stretch *part = &pupil->stretches[index];
        const int32_t own = seats[k].site;
        segment->odds[k] =
            cover->bands[seats[k].band].shares[own] +
            self->temperature * log_odds(&pupil->sample.layers[own], masses_into(pupil, part, own),
                                         masses_from(pupil, part, own + 1));
        mean += segment->odds[k] / count;
    }
    for (int32_t k = 0; k < count; k++) segment->odds[k] = mean - segment->odds[k];
    move_shares(now, site, segment->odds, now->over);
    if (fabs(mean) >= segment->doubt) return;
    segment->doubt = fabs(mean);
    segment->doubtful = site;
}

static void pass_site(const gc_learner *self, size_t index, int32_t site, bool forwards) {
    const gc_cover *cover = self->cover;
    for (int32_t k = cover->seat_starts[site]; k < cover->seat_starts[site + 1]; k++) {
        const gc_seat seat = cover->seats[k];
        const gc_pupil *pupil = &self->pupils[seat.band];
        const stretch *part = &pupil->stretches[index];
        const gc_sample_layer *layer = &pupil->sample.layers[seat.site];
        const double factor = factor_of(self, seat.band, seat.site);
        if (forwards)
            pass_forwards(layer, factor, masses_into(pupil, part, seat.site),
                          masses_into(pupil, part, seat.site + 1));
        else
            pass_backwards(layer, factor, masses_from(pupil, part, seat.site + 1),
                           masses_from(pupil, part, seat.site));
    }
}

static void run_segment(void *context, size_t index, unsigned worker) {
    (void)worker;
    const lesson *now = context;
    gc_learner *self = now->learner;
    gc_segment *segment = &self->segments[index];
    segment->doubt = INFINITY;
    for (int32_t site = segment->first; site < segment->end; site++) {
        if (site % 32 == 0 && !gc_meter_poll(self->arena.meter)) return;
        settle_site(now, index, site);
        pass_site(self, index, site, true);
    }
    for (int32_t site = segment->end; site-- > segment->first;) {
        if (site % 32 == 0 && !gc_meter_poll(self->arena.meter)) return;
        settle_site(now, index, site);
        pass_site(self, index, site, false);
    }
}

static void copy_masses(const gc_pupil *pupil, int32_t layer, const double *from, double *to) {
    memcpy(to, from, pupil->sample.layers[layer].count * sizeof *to);
}

/* Gives each stretch of a band what its neighbours have found. */
static void exchange(const gc_learner *self, const gc_pupil *pupil) {
    stretch *parts = pupil->stretches;
    for (int32_t k = 0, last = -1; k < self->segment_count; k++) {
        if (parts[k].first == parts[k].end) continue;
        if (last >= 0) {
            copy_masses(pupil, parts[k].first, parts[last].arrived, parts[k].arriving);
            copy_masses(pupil, parts[k].first, parts[k].left, parts[last].leaving);
        }
        last = k;
    }
}

/* Finds the masses at the ends of each stretch, and leaves those of the onward paths inside. */
static void spread_masses(void *context, size_t index, unsigned worker) {
    (void)worker;
    gc_learner *self = context;
    const gc_pupil *pupil = &self->pupils[index];
    const gc_sample_layer *layers = pupil->sample.layers;
    const double root[] = {[GC_ROOT] = 1}, *masses = root;
    const int32_t sites = self->cover->bands[index].sequence.system.site_count;
    for (stretch *part = pupil->stretches; part < pupil->stretches + self->segment_count; part++) {
        if (part->first == part->end) continue;
        if (!gc_meter_poll(self->arena.meter)) return;
        copy_masses(pupil, part->first, masses, part->arriving);
        for (int32_t site = part->first; site < part->end && part->end < sites; site++)
            pass_forwards(&layers[site], factor_of(self, (int32_t)index, site),
                          masses_into(pupil, part, site), masses_into(pupil, part, site + 1));
        masses = part->arrived;
    }
    masses = root;
    for (stretch *part = pupil->stretches + self->segment_count; part-- > pupil->stretches;) {
        if (part->first == part->end) continue;
        if (!gc_meter_poll(self->arena.meter)) return;
        copy_masses(pupil, part->end, masses, part->leaving);
        for (int32_t site = part->end; site-- > part->first;)
            pass_backwards(&layers[site], factor_of(self, (int32_t)index, site),
                           masses_from(pupil, part, site + 1), masses_from(pupil, part, site));
        masses = part->left;
    }
}

static bool make_stretches(gc_learner *self, const gc_band *band, gc_pupil *pupil) {
    const gc_sequence *own = &band->sequence;
    const size_t widest = pupil->sample.widest;
    if (!GC_NEW_ZEROED(&self->arena, pupil->stretches, self->segment_count)) return false;
    for (int32_t k = 0, site = 0; k < self->segment_count; k++) {
        stretch *part = &pupil->stretches[k];
        part->first = site;
        while (site < own->system.site_count && own->origins[site] < self->segments[k].end) site++;
        part->end = site;
        if (part->first == part->end) continue;
        if (!GC_NEW(&self->arena, part->arriving, 4 * widest)) return false;
        part->leaving = part->arriving + widest;
        part->arrived = part->leaving + widest;
        part->left = part->arrived + widest;
    }
    return GC_NEW(&self->arena, pupil->anchors, own->system.site_count) &&
           GC_NEW(&self->arena, pupil->previous, own->system.site_count);
}

static void prepare_band(void *context, size_t index, unsigned worker) {
    gc_learner *self = context;
    const gc_band *band = &self->cover->bands[index];
    gc_pupil *pupil = &self->pupils[index];
    if (!gc_sample_draw(&self->arena, band, self->cover->scale, self->sample_size, &pupil->sample))
        return;
    if (!pupil->stretches && !make_stretches(self, band, pupil)) return;
    const size_t size = (size_t)band->sequence.system.site_count * sizeof *band->shares;
    memcpy(pupil->anchors, band->shares, size);
    if (!self->work) memcpy(pupil->previous, band->shares, size);
    spread_masses(self, index, worker);
}

/* Goes on some way in the direction of the last round. */
static void add_momentum(const lesson *now) {
    const gc_learner *self = now->learner;
    const gc_cover *cover = self->cover;
    double *changes = self->segments->odds;
    for (int32_t site = 0; site < cover->sequence->system.site_count; site++) {
        const gc_seat *seats = cover->seats + cover->seat_starts[site];
        for (int32_t k = 0; k < cover->seat_starts[site + 1] - cover->seat_starts[site]; k++) {
            const double share = cover->bands[seats[k].band].shares[seats[k].site];
            double *previous = &self->pupils[seats[k].band].previous[seats[k].site];
            changes[k] = share - *previous;
            *previous = share;
        }
        move_shares(now, site, changes, now->momentum);
    }
}

bool gc_learner_start(gc_learner *self, gc_cover *cover, uint32_t sample_size) {
    const int32_t sites = cover->sequence->system.site_count;
    *self = (gc_learner){.arena = gc_arena_start(cover->arena.meter),
                         .cover = cover,
                         .sample_size = sample_size,
                         .segment_count = 2 * (sites / (2 * SITES_PER_SEGMENT) + 1),
                         .caution = 12};
    if (!GC_NEW_ZEROED(&self->arena, self->pupils, cover->band_count) ||
        !GC_NEW_ZEROED(&self->arena, self->segments, self->segment_count))
        return false;
    for (int32_t k = 0; k < self->segment_count; k++) {
        self->segments[k].first = (int32_t)((int64_t)sites * k / self->segment_count);
        self->segments[k].end = (int32_t)((int64_t)sites * (k + 1) / self->segment_count);
        if (!GC_NEW(&self->arena, self->segments[k].odds, cover->most_seats)) return false;
    }
    return true;
}

bool gc_learn(gc_learner *self, double temperature, int rounds) {
    gc_cover *cover = self->cover;
    gc_meter *meter = self->arena.meter;
    const size_t bands = (size_t)cover->band_count;
    self->temperature = temperature;
    gc_parallel_for(gc_threads_for(meter, cover->nodes * ROUND_WORK), bands, prepare_band, self);
    if (meter->halt) return false;

    lesson now = {.learner = self, .reach = 1, .momentum = 0, .over = 1.4};
    uint64_t nodes = 0;
    double depth = 0;
    for (const gc_pupil *pupil = self->pupils; pupil < self->pupils + bands; pupil++) {
        nodes += pupil->sample.nodes;
        depth = pupil->sample.depth;
        now.reach = fmin(now.reach, depth / self->caution);
    }
    const uint64_t seats = (uint64_t)cover->seat_starts[cover->sequence->system.site_count];
    const uint64_t round_work = nodes * ROUND_WORK + seats * SEAT_WORK;
    const unsigned threads = gc_threads_for(meter, round_work);
    for (int round = 0; round < rounds && !meter->halt; round++) {
        if (now.momentum > 0) {
            add_momentum(&now);
            gc_parallel_for(threads, bands, spread_masses, self);
        } else if (round)
            for (size_t k = 0; k < bands; k++) exchange(self, &self->pupils[k]);
        gc_parallel_for(threads, (size_t)self->segment_count, run_segment, &now);
    }
    self->work = nodes * SAMPLE_WORK + (uint64_t)rounds * round_work + cover->nodes;
    return !meter->halt && gc_cover_weigh(cover);
}

int32_t gc_learner_doubtful_site(const gc_learner *self) {
    const gc_segment *best = self->segments;
    for (const gc_segment *other = best; other < self->segments + self->segment_count; other++)
        if (other->doubt < best->doubt) best = other;
    return best->doubtful;
}
