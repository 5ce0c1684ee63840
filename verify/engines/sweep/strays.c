/* A band starts from one stray constraint, and takes in each later one that starts at one of its
 * sites and does not widen its diagram much: any constraint while the band is small, and after that
 * only those that go on along the same straight path. */
#include "verify/engines/sweep/strays.h"

#include <string.h>

enum { SMALL_BAND = 10 };

typedef struct {
    gc_arena *arena;
    const gc_sequence *sequence;
    const bool *is_kept;
    int32_t *sites, count; /* Rising. */
} gathering;

static bool is_on_path(const gc_system *system, gc_site from, gc_site toward, int32_t constraint) {
    for (int32_t k = 0; k < gc_member_count(system, constraint); k++) {
        const gc_site site = system->sites[gc_members(system, constraint)[k]];
        if ((int64_t)(site.row - from.row) * (toward.column - from.column) !=
            (int64_t)(site.column - from.column) * (toward.row - from.row))
            return false;
    }
    return true;
}

static bool take_in(gathering *self, int32_t constraint) {
    const gc_system *system = &self->sequence->system;
    const int32_t size = gc_member_count(system, constraint);
    if (!GC_FIT(self->arena, self->sites, self->count, self->count + size)) return false;
    for (int32_t k = 0; k < size; k++) {
        const int32_t site = gc_members(system, constraint)[k];
        int32_t place = self->count;
        while (place > 0 && self->sites[place - 1] > site) place--;
        if (place > 0 && self->sites[place - 1] == site) continue;
        memmove(self->sites + place + 1, self->sites + place,
                (size_t)(self->count++ - place) * sizeof *self->sites);
        self->sites[place] = site;
    }
    return true;
}

static bool gather(gathering *self, int32_t seed) {
    const gc_system *system = &self->sequence->system;
    const int32_t *members = gc_members(system, seed), *firsts = self->sequence->firsts;
    const gc_site from = system->sites[members[0]];
    const gc_site toward = system->sites[members[gc_member_count(system, seed) - 1]];
    const bool is_straight = is_on_path(system, from, toward, seed);
    if (!take_in(self, seed)) return false;
    for (int32_t k = 0; k < self->count; k++)
        for (int32_t constraint = firsts[self->sites[k]]; constraint < firsts[self->sites[k] + 1];
             constraint++) {
            if (self->is_kept[constraint]) continue;
            const bool fits = is_straight ? is_on_path(system, from, toward, constraint)
                                          : self->count <= SMALL_BAND;
            if (fits && !take_in(self, constraint)) return false;
        }
    return true;
}

bool gc_gather_strays(gc_arena *arena, const gc_sequence *sequence, const bool *is_kept,
                      gc_band_taker *take, void *context) {
    for (int32_t constraint = 0; constraint < sequence->system.constraint_count; constraint++) {
        if (is_kept[constraint]) continue;
        gathering band = {.arena = arena, .sequence = sequence, .is_kept = is_kept};
        if (!gather(&band, constraint) || !take(context, band.sites, band.count)) return false;
    }
    return true;
}
