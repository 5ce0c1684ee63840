/* A path's mass is exp(weight / temperature). Behind a moving front each node holds the mass of the
 * paths that lead to it, and ahead of the front that of the paths that go on from it. So at the
 * front each band knows its odds of an X, and the site's shares are set to make them equal.
 *
 * There is one front, on one thread: two would both mend the same disagreement, and overshoot. */
#include "verify/engines/sweep/learn.h"

#include "models/base/parallel.h"
#include "verify/engines/sweep/weigh.h"

#include <math.h>
#include <string.h>

enum {
    SAMPLE_WORK = 20,
    PASS_WORK = 8,
    SEAT_WORK = 200,
    LANES = 4,
    SITES_PER_POLL = 16,
    FIRST_CAUTION = 9
};

/* No mass is less, so that a product of two is never a slow subnormal number. */
static const double least_mass = 1e-150;
static const double most_exponent = 300;

typedef struct gc_pupil {
    gc_sample sample;
    double *anchors; /* The shares when the sample was drawn. */
} gc_pupil;

static void normalise(const gc_sample_layer *layer) {
    double *restrict mass = layer->mass;
    double sums[LANES] = {least_mass};
    size_t node = 0;
    mass[GC_DEAD_END] = 0;
    for (; node + LANES <= layer->count; node += LANES)
        for (size_t lane = 0; lane < LANES; lane++) sums[lane] += mass[node + lane];
    for (; node < layer->count; node++) sums[0] += mass[node];
    const double factor = 1 / (sums[0] + sums[1] + sums[2] + sums[3]);
    for (node = GC_ROOT; node < layer->count; node++) mass[node] = mass[node] * factor + least_mass;
}

static void pass_forwards(const gc_sample_layer *layer, double factor) {
    const double *restrict from = layer->mass;
    double *restrict to = memset(layer[1].mass, 0, layer[1].count * sizeof *to);
    for (size_t node = GC_ROOT; node < layer->count; node++) {
        to[layer->next[node][0]] += from[node];
        to[layer->next[node][1]] += from[node] * factor;
    }
    normalise(layer + 1);
}

static void pass_backwards(const gc_sample_layer *layer, double factor) {
    const double *restrict from = layer[1].mass;
    double *restrict to = layer->mass;
    for (size_t node = GC_ROOT; node < layer->count; node++)
        to[node] = from[layer->next[node][0]] + from[layer->next[node][1]] * factor;
    normalise(layer);
}

/* The logarithm of the odds of an X at the front, if it had no weight. */
static double log_odds(const gc_sample_layer *layer) {
    const double *into = layer->mass, *onward = layer[1].mass;
    double without = least_mass * least_mass, with = without;
    for (size_t node = GC_ROOT; node < layer->count; node++) {
        without += into[node] * onward[layer->next[node][0]];
        with += into[node] * onward[layer->next[node][1]];
    }
    return log(with) - log(without);
}

static double *share_of(const gc_learner *self, gc_seat seat) {
    return &self->cover->bands[seat.band].shares[seat.site];
}

static const gc_sample_layer *layer_of(const gc_learner *self, gc_seat seat) {
    return &self->pupils[seat.band].sample.layers[seat.site];
}

static double factor_of(const gc_learner *self, gc_seat seat) {
    return exp(fmin(*share_of(self, seat) / self->temperature, most_exponent));
}

/* The largest multiple of `change`, up to `step`, that leaves a share where its sample still holds
 * the paths that matter, and within `most` in size. */
static double limit_step(const gc_learner *self, gc_seat seat, double change, double step,
                         double most) {
    const gc_pupil *pupil = &self->pupils[seat.band];
    const double anchor = pupil->anchors[seat.site], reach = pupil->sample.depth / self->caution;
    const double edge = change > 0 ? fmin(anchor + reach, most) : fmax(anchor - reach, -most);
    const double room = edge - *share_of(self, seat);
    return fabs(change) * step > fabs(room) ? fmax(room / change, 0) : step;
}

/* Moves the shares until the bands agree, or as far as they may go. Returns what they agree on: how
 * much more weight an X here gives than none. */
static double settle_site(const gc_learner *self, int32_t site) {
    const gc_cover *cover = self->cover;
    const gc_seat *seats = cover->seats + cover->seat_starts[site];
    const int32_t count = cover->seat_starts[site + 1] - cover->seat_starts[site];
    const double most = (GC_MOST_SHARE - 1) *
                        fmax(1, (double)cover->sequence->system.sites[site].worth / cover->grain);
    double mean = 0, step = 1;
    for (int32_t k = 0; k < count; k++) {
        self->changes[k] =
            *share_of(self, seats[k]) + self->temperature * log_odds(layer_of(self, seats[k]));
        mean += self->changes[k] / count;
    }
    for (int32_t k = 0; k < count; k++) {
        self->changes[k] = mean - self->changes[k];
        step = limit_step(self, seats[k], self->changes[k], step, most);
    }
    for (int32_t k = 0; k < count; k++) *share_of(self, seats[k]) += step * self->changes[k];
    return mean;
}

static bool pass(gc_learner *self, bool forwards) {
    const gc_cover *cover = self->cover;
    const int32_t sites = cover->sequence->system.site_count;
    for (int32_t done = 0; done < sites; done++) {
        if (done % SITES_PER_POLL == 0 && !gc_meter_poll(self->arena.meter)) return false;
        const int32_t site = forwards ? done : sites - 1 - done;
        cover->leads[site] = fabs(settle_site(self, site));
        for (int32_t k = cover->seat_starts[site]; k < cover->seat_starts[site + 1]; k++) {
            const gc_seat seat = cover->seats[k];
            (forwards ? pass_forwards : pass_backwards)(layer_of(self, seat),
                                                        factor_of(self, seat));
        }
    }
    return true;
}

/* Draws a band's sample, and puts the front at its start. */
static void prepare_band(void *context, size_t index, unsigned worker) {
    (void)worker;
    gc_learner *self = context;
    const gc_band *band = &self->cover->bands[index];
    const int32_t sites = band->sequence.system.site_count;
    gc_pupil *pupil = &self->pupils[index];
    if (!gc_sample_draw(&self->arena, band, self->cover->scale * self->cover->grain,
                        self->sample_size, &pupil->sample))
        return;
    memcpy(pupil->anchors, band->shares, (size_t)sites * sizeof *band->shares);
    pupil->sample.layers[sites].mass[GC_DEAD_END] = 0;
    pupil->sample.layers[sites].mass[GC_ROOT] = 1;
    for (gc_seat seat = {(int32_t)index, sites - 1}; seat.site >= 0; seat.site--) {
        if (seat.site % SITES_PER_POLL == 0 && !gc_meter_poll(self->arena.meter)) return;
        pass_backwards(layer_of(self, seat), factor_of(self, seat));
    }
}

bool gc_learner_start(gc_learner *self, gc_cover *cover, uint32_t sample_size) {
    *self = (gc_learner){.arena = gc_arena_start(cover->arena.meter),
                         .cover = cover,
                         .sample_size = sample_size,
                         .caution = FIRST_CAUTION};
    if (!GC_NEW_ZEROED(&self->arena, self->pupils, cover->band_count)) return false;
    for (int32_t k = 0; k < cover->band_count; k++)
        if (!GC_NEW(&self->arena, self->pupils[k].anchors,
                    cover->bands[k].sequence.system.site_count))
            return false;
    return GC_NEW(&self->arena, self->changes, cover->most_seats);
}

bool gc_learn(gc_learner *self, double temperature, int passes) {
    gc_cover *cover = self->cover;
    gc_meter *meter = self->arena.meter;
    self->temperature = fmax(temperature, GC_LEAST_TEMPERATURE);
    gc_parallel_for(gc_threads_for(meter, cover->nodes * PASS_WORK), (size_t)cover->band_count,
                    prepare_band, self);
    if (meter->halt) return false;
    for (int left = passes; left > 0; left--)
        if (!pass(self, true) || !pass(self, false)) return false;

    uint64_t nodes = 0;
    for (int32_t k = 0; k < cover->band_count; k++) nodes += self->pupils[k].sample.nodes;
    const uint64_t seats = (uint64_t)cover->seat_starts[cover->sequence->system.site_count];
    self->work = nodes * SAMPLE_WORK + (uint64_t)passes * (nodes * PASS_WORK + seats * SEAT_WORK) +
                 cover->nodes;
    return gc_cover_weigh(cover);
}
