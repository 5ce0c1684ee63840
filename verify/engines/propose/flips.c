#include "verify/engines/propose/flips.h"

#include <string.h>

enum {
    FAN_BITS = 5,
    FAN = 1 << FAN_BITS,
    MOST_FAULT = 4,    /* A sum that is further from an allowed one counts no more. */
    MOST_WEIGHED = 16, /* Broken constraints whose weight rises in one step. */
    MOST_WEIGHT = 1 << 20,
    MOST_GAIN = 1 << 30,
    WORK_PER_MEMBER = 6,
    NO_SITE = -1
};

/* A key that has yet to be found from the level below, and that of a site which has an X or gains
 * nothing by one. */
static const int64_t stale = INT64_MAX, unfit = INT64_MIN;

typedef struct gc_flip_seat {
    int32_t constraint, weight;
} seat;

typedef struct gc_flip_tally {
    int32_t sum, weight;
    int32_t place; /* In `broken`, while it is that. */
} tally;

static int32_t fault(gc_range barred, int32_t sum) {
    if (!gc_is_barred(barred, sum)) return 0;
    const int32_t short_by = barred.low ? 1 : barred.high + 1 - sum;
    return short_by < MOST_FAULT ? short_by : MOST_FAULT;
}

/* What a flip adds to a sum. */
static int32_t change(int32_t weight, bool is_x) {
    return is_x ? -weight : weight;
}

/* By gain, and then the site that was flipped the longest ago. */
static int64_t key_of(const gc_flips *self, int32_t site) {
    const int64_t gain = self->gains[site];
    const int64_t held = gain > MOST_GAIN ? MOST_GAIN : gain < -MOST_GAIN ? -MOST_GAIN : gain;
    return held * (INT64_C(1) << 32) + (UINT32_MAX - self->flipped[site]);
}

static void touch(gc_flips *self, int32_t site) {
    for (int level = 0; level < self->levels; level++) {
        site >>= FAN_BITS;
        if (self->keys[level][site] == stale) return;
        self->keys[level][site] = stale;
    }
}

/* Level -1 is the sites. */
static int64_t key_at(gc_flips *self, int level, int32_t entry) {
    if (level < 0)
        return entry < self->system->site_count && !self->is_x[entry] &&
                       self->system->sites[entry].worth
                   ? key_of(self, entry)
                   : unfit;
    int64_t *key = &self->keys[level][entry];
    if (*key != stale) return *key;
    *key = unfit;
    for (int32_t below = entry * FAN; below < (entry + 1) * FAN; below++) {
        const int64_t own = key_at(self, level - 1, below);
        if (own > *key) *key = own;
    }
    self->space->work += 2 * (uint64_t)FAN;
    return *key;
}

/* The best empty site but `spared`, or NO_SITE. */
static int32_t best_empty(gc_flips *self, int32_t spared) {
    const bool hides = spared != NO_SITE && !self->is_x[spared];
    if (hides) self->is_x[spared] = true;
    if (hides) touch(self, spared);
    const int64_t key = key_at(self, self->levels - 1, 0);
    int32_t entry = 0;
    for (int level = self->levels - 2; level >= -1 && key != unfit; level--)
        for (entry *= FAN; key_at(self, level, entry) != key;) entry++;
    if (hides) self->is_x[spared] = false;
    if (hides) touch(self, spared);
    return key == unfit ? NO_SITE : entry;
}

/* Adds `times` what the constraint gives each site's gain at its present sum. */
static void add_gains(gc_flips *self, int32_t constraint, int64_t times) {
    const gc_system *system = self->system;
    const gc_range barred = gc_barred(system, constraint);
    const int32_t sum = self->tallies[constraint].sum, now = fault(barred, sum);
    /* No weight is more than the range and 1. */
    if (sum > 2 * (int64_t)barred.high + 1) return;
    const int32_t size = gc_member_count(system, constraint),
                  *members = gc_members(system, constraint);
    for (int32_t k = 0; k < size; k++) {
        const int32_t gain = now - fault(barred, sum + change(gc_weight(system, constraint, k),
                                                              self->is_x[members[k]]));
        if (!gain) continue;
        self->gains[members[k]] += times * gain;
        touch(self, members[k]);
    }
    self->space->work += (uint64_t)size * WORK_PER_MEMBER / 2;
}

static void note_broken(gc_flips *self, int32_t constraint, bool was_broken) {
    tally *own = &self->tallies[constraint];
    if (gc_is_barred(gc_barred(self->system, constraint), own->sum) == was_broken) return;
    if (!was_broken) {
        self->broken[own->place = self->broken_count++] = constraint;
        return;
    }
    const int32_t last = self->broken[own->place] = self->broken[--self->broken_count];
    self->tallies[last].place = own->place;
}

static void flip(gc_flips *self, int32_t site) {
    const seat *first = self->seats + self->seat_starts[site],
               *end = self->seats + self->seat_starts[site + 1];
    const bool was_x = self->is_x[site];
    for (const seat *at = first; at < end; at++)
        add_gains(self, at->constraint, -self->tallies[at->constraint].weight);
    self->is_x[site] = !was_x;
    self->count += change(self->system->sites[site].worth, was_x);
    self->flipped[site] = ++self->step;
    touch(self, site);
    for (const seat *at = first; at < end; at++) {
        tally *own = &self->tallies[at->constraint];
        const bool was_broken = gc_is_barred(gc_barred(self->system, at->constraint), own->sum);
        own->sum += change(at->weight, was_x);
        note_broken(self, at->constraint, was_broken);
        add_gains(self, at->constraint, own->weight);
    }
    self->space->work += (uint64_t)(end - first + 4) * WORK_PER_MEMBER * 2;
}

static int32_t any_broken(gc_flips *self) {
    return self->broken[gc_random_below(&self->random, (uint64_t)self->broken_count)];
}

/* The best flip that helps a broken constraint. It undoes the last one only if nothing else helps.
 */
static int32_t best_mend(gc_flips *self, int32_t constraint) {
    const gc_system *system = self->system;
    const bool needs_more = gc_barred(system, constraint).low == 0;
    int32_t best = NO_SITE;
    int64_t best_key = unfit;
    for (int32_t k = 0; k < gc_member_count(system, constraint); k++) {
        const int32_t site = gc_members(system, constraint)[k];
        if (needs_more && change(gc_weight(system, constraint, k), self->is_x[site]) < 0) continue;
        const int64_t key = self->flipped[site] == self->step ? unfit : key_of(self, site);
        if (key < best_key) continue;
        best = site;
        best_key = key;
    }
    self->space->work += (uint64_t)gc_member_count(system, constraint) * WORK_PER_MEMBER;
    return best;
}

static void weigh_broken(gc_flips *self) {
    const bool takes_all = self->broken_count <= MOST_WEIGHED;
    for (int32_t k = 0; k < (takes_all ? self->broken_count : 1); k++) {
        const int32_t constraint = takes_all ? self->broken[k] : any_broken(self);
        if (self->tallies[constraint].weight == MOST_WEIGHT) continue;
        self->tallies[constraint].weight++;
        add_gains(self, constraint, 1);
    }
}

static void keep(gc_flips *self) {
    if (self->broken_count || self->count <= self->best_count) return;
    memcpy(self->best, self->is_x, (size_t)self->system->site_count);
    self->best_count = self->count;
    self->space->work += (uint64_t)self->system->site_count / FAN;
}

gridcert_status gc_flips_run(gc_flips *self, int64_t enough, uint64_t most_work) {
    gridcert_status status = GRIDCERT_OK;
    while (!status && self->best_count < enough && self->space->work < most_work) {
        if (self->broken_count) {
            const int32_t mended = best_mend(self, any_broken(self));
            flip(self, mended);
            const int32_t added =
                self->count <= self->best_count ? best_empty(self, mended) : NO_SITE;
            if (added != NO_SITE) flip(self, added);
            weigh_broken(self);
        } else {
            /* A filling is copied only once no X can be added to it. */
            const int32_t added = best_empty(self, NO_SITE);
            if (added == NO_SITE || self->gains[added] < 0) keep(self);
            if (added == NO_SITE) break;
            flip(self, added);
        }
        status = gc_workspace_spend(self->space, FAN);
    }
    keep(self);
    return status;
}

static gridcert_status seat_sites(gc_flips *self) {
    const gc_system *system = self->system;
    GC_TAKE(self->space, self->seat_starts, system->site_count + 1);
    GC_TAKE(self->space, self->seats, system->starts[system->constraint_count]);
    int32_t *starts = self->seat_starts;
    for (int32_t at = 0; at < system->starts[system->constraint_count]; at++)
        starts[system->members[at]]++;
    for (int32_t site = 0; site < system->site_count; site++) starts[site + 1] += starts[site];
    for (int32_t n = 0; n < system->constraint_count; n++) {
        for (int32_t k = 0; k < gc_member_count(system, n); k++)
            self->seats[--starts[gc_members(system, n)[k]]] = (seat){n, gc_weight(system, n, k)};
        GC_TRY(gc_workspace_spend(self->space,
                                  (uint64_t)gc_member_count(system, n) * WORK_PER_MEMBER));
    }
    return GRIDCERT_OK;
}

static gridcert_status make_tournament(gc_flips *self) {
    int32_t entries = self->system->site_count;
    do {
        entries = entries / FAN + 1;
        int64_t **keys = &self->keys[self->levels++];
        const int32_t padded = (entries / FAN + 1) * FAN;
        GC_TAKE(self->space, *keys, padded);
        for (int32_t k = 0; k < padded; k++) (*keys)[k] = k < entries ? stale : unfit;
    } while (entries > 1);
    return GRIDCERT_OK;
}

gridcert_status gc_flips_start(gc_flips *self) {
    const gc_system *system = self->system;
    self->best_count = GC_NO_BOARD;
    GC_TAKE(self->space, self->best, system->site_count);
    GC_TAKE(self->space, self->gains, system->site_count);
    GC_TAKE(self->space, self->flipped, system->site_count);
    GC_TAKE(self->space, self->tallies, system->constraint_count);
    GC_TAKE(self->space, self->broken, system->constraint_count);
    GC_TRY(seat_sites(self));
    GC_TRY(make_tournament(self));

    self->count = gc_system_worth(system, self->is_x);
    self->step = 1;
    for (int32_t n = 0; n < system->constraint_count; n++) {
        self->tallies[n] = (tally){gc_sum(system, n, self->is_x), .weight = 1};
        note_broken(self, n, false);
        add_gains(self, n, 1);
        GC_TRY(gc_workspace_spend(self->space, (uint64_t)gc_member_count(system, n)));
    }
    return GRIDCERT_OK;
}
