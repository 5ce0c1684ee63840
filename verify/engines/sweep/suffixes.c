#include "verify/engines/sweep/suffixes.h"

#include "models/base/random.h"

#include <string.h>

enum {
    MOST_WORDS = 4,
    SITES_PER_MEMO = 4, /* Few searches meet at any one site. */
    STEP_WORK = 16,
    MISS_COST = 2, /* What the table adds to the time of a step, which has 1 for each word. */
    WORK_PER_POLL = STEP_WORK << 16,
    HEAD_START = 32, /* In sites, for the allowance. */
    FIRST_PLACES = 16,
    HALF = 32
};

/* States at one site. Each is followed by a word that is not 0: its low half is the least need that
 * is known to be too much, and its high half the most that is known to be met; or 0 for none. */
typedef struct gc_memo {
    uint64_t *entries;
    size_t places, count;
} gc_memo;

typedef enum { TRY_X, TRY_EMPTY, GIVE_UP, SUCCEED } choice;

typedef enum { HALTED = -1, NOT_MET, MET } answer;

/* One for each site, in place of a call stack as deep as the board is long. */
typedef struct gc_frame {
    int32_t need;
    choice next;
    uint64_t *entry; /* In the site's memo, or NULL. */
} gc_frame;

GC_UNROLLED uint64_t *find_entry(const gc_memo *memo, size_t words, const uint64_t *state) {
    uint64_t hash = 0;
    for (size_t k = 0; k < words; k++) hash = gc_mix(hash ^ state[k]);
    for (;; hash++) {
        uint64_t *entry = memo->entries + (hash & (memo->places - 1)) * (words + 1), differs = 0;
        for (size_t k = 0; k < words; k++) differs |= entry[k] ^ state[k];
        if (!differs || !entry[words]) return entry;
    }
}

static bool grow(gc_suffixes *self, gc_memo *memo) {
    const size_t size = self->words + 1;
    gc_memo larger = {.places = memo->places ? 2 * memo->places : FIRST_PLACES, memo->count};
    if (!GC_NEW_ZEROED(&self->arena, larger.entries, larger.places * size)) return false;
    for (size_t k = 0; k < memo->places; k++) {
        const uint64_t *entry = memo->entries + k * size;
        if (entry[self->words])
            memcpy(find_entry(&larger, self->words, entry), entry, size * sizeof *entry);
    }
    gc_arena_free(&self->arena, memo->entries);
    *memo = larger;
    return true;
}

/* Starts a site's frame, which ends at once if the answer is known. */
GC_UNROLLED bool enter(gc_suffixes *self, size_t words, int32_t site, int32_t need) {
    gc_frame *frame = &self->frames[site];
    *frame = (gc_frame){need, need > self->maxima[site] ? GIVE_UP : TRY_X, NULL};
    if (need <= 0) frame->next = SUCCEED;
    if (frame->next != TRY_X || site % SITES_PER_MEMO) return true;
    gc_memo *memo = &self->memos[site / SITES_PER_MEMO];
    if (3 * memo->count >= 2 * memo->places && !grow(self, memo)) return false;
    uint64_t *entry = find_entry(memo, words, self->states + (size_t)site * words);
    const uint32_t too_much = (uint32_t)entry[words], met = (uint32_t)(entry[words] >> HALF);
    if (too_much && too_much <= (uint32_t)need)
        frame->next = GIVE_UP;
    else if (met >= (uint32_t)need)
        frame->next = SUCCEED;
    else
        frame->entry = entry;
    return true;
}

GC_UNROLLED void note(gc_suffixes *self, size_t words, int32_t site, answer found) {
    const gc_frame *frame = &self->frames[site];
    if (!frame->entry) return;
    uint64_t *known = &frame->entry[words];
    const int shift = found == MET ? HALF : 0;
    self->memos[site / SITES_PER_MEMO].count += !*known;
    memcpy(frame->entry, self->states + (size_t)site * words, words * sizeof *frame->entry);
    *known = (*known & ~((uint64_t)UINT32_MAX << shift)) | (uint64_t)frame->need << shift;
}

/* Whether the sites from `first` on can be worth `wanted` after the state that is stored there. */
GC_UNROLLED answer seek(gc_suffixes *self, size_t words, int32_t first, int32_t wanted,
                        uint64_t most_work) {
    gc_meter *meter = self->arena.meter;
    if (!enter(self, words, first, wanted)) return HALTED;
    for (int32_t site = first; site >= first;) {
        gc_frame *frame = &self->frames[site];
        if (frame->next == SUCCEED) {
            while (--site >= first) note(self, words, site, MET);
            return MET;
        }
        if (frame->next == GIVE_UP) {
            note(self, words, site--, NOT_MET);
            continue;
        }
        const gc_move *move = &self->moves[site];
        uint64_t *before = self->states + (size_t)site * words, *after = before + words;
        int32_t need = frame->need;
        if (frame->next == TRY_X && gc_pass_site(move, true, words, before, after)) {
            frame->next = TRY_EMPTY;
            need -= self->sequence->system.sites[site].worth;
        } else {
            frame->next = GIVE_UP;
            gc_pass_site(move, false, words, before, after);
        }
        if (need > self->maxima[site + 1]) continue;
        self->work += STEP_WORK;
        if (self->work > most_work) gc_meter_halt(meter, GC_CAUSE_EFFORT);
        if (self->work % WORK_PER_POLL == 0)
            gc_meter_spend(meter, WORK_PER_POLL * (MISS_COST + words));
        if (meter->halt) return HALTED;
        if (!enter(self, words, ++site, need)) return HALTED;
    }
    return NOT_MET;
}

/* Every move has the same number of words, so the walk starts again when it needs more. */
static bool prepare(gc_suffixes *self) {
    const int32_t sites = self->sequence->system.site_count;
    gc_arena *arena = &self->arena;
    if (!GC_NEW(arena, self->moves, sites)) return false;
    self->words = 1;
    gc_remainders walk = {.arena = arena, .sequence = self->sequence};
    while (walk.site < sites) {
        gc_move *move = &self->moves[walk.site];
        if (!gc_remainders_advance(&walk) || !gc_remainders_keep_move(&walk, move) ||
            !gc_meter_poll(arena->meter))
            return false;
        if (move->words == self->words) continue;
        if (move->words > MOST_WORDS) return gc_meter_halt(arena->meter, GC_CAUSE_EFFORT);
        self->words = move->words;
        walk =
            (gc_remainders){.arena = arena, .sequence = self->sequence, .move.words = self->words};
    }
    return GC_NEW_ZEROED(arena, self->memos, sites / SITES_PER_MEMO + 1) &&
           GC_NEW(arena, self->frames, sites + 1) &&
           GC_NEW(arena, self->states, ((size_t)sites + 1) * self->words) &&
           GC_NEW_ZEROED(arena, self->is_x, sites) && GC_NEW_ZEROED(arena, self->maxima, sites + 1);
}

static answer seek_unrolled(gc_suffixes *self, int32_t first, int32_t wanted, uint64_t most_work) {
    if (self->words == 1) return seek(self, 1, first, wanted, most_work);
    if (self->words == 2) return seek(self, 2, first, wanted, most_work);
    return seek(self, self->words, first, wanted, most_work);
}

/* Takes each X that leaves the maximum within reach. The memos have most of the answers. */
static bool find_filling(gc_suffixes *self) {
    const gc_system *system = &self->sequence->system;
    const size_t words = self->words;
    int32_t need = self->maxima[0];
    memset(self->states, 0, words * sizeof *self->states);
    for (int32_t site = 0; site < system->site_count; site++) {
        const gc_move *move = &self->moves[site];
        uint64_t *before = self->states + (size_t)site * words, *after = before + words;
        answer found = NOT_MET;
        if (gc_pass_site(move, true, words, before, after))
            found = seek_unrolled(self, site + 1, need - system->sites[site].worth, UINT64_MAX);
        if (found == HALTED) return false;
        self->is_x[site] = found == MET;
        if (found == MET) need -= system->sites[site].worth;
        if (found != MET) gc_pass_site(move, false, words, before, after);
    }
    return true;
}

bool gc_suffixes_find(gc_suffixes *self, uint64_t allowance) {
    const gc_system *system = &self->sequence->system;
    if (!self->maxima && !prepare(self)) return false;
    for (; self->known < system->site_count; self->known++) {
        const int32_t first = system->site_count - 1 - self->known;
        const uint64_t most_work = allowance * ((uint64_t)self->known + HEAD_START);
        memset(self->states + (size_t)first * self->words, 0, self->words * sizeof *self->states);
        /* A site adds its worth at most. That is tried first, and then what is open is halved. */
        int32_t *maximum = &self->maxima[first], reached = maximum[1];
        *maximum = reached + system->sites[first].worth;
        for (int32_t wanted = *maximum; reached < *maximum;
             wanted = *maximum - (*maximum - reached) / 2) {
            const answer found = seek_unrolled(self, first, wanted, most_work);
            if (found == HALTED) return false;
            if (found == MET) reached = wanted;
            if (found != MET) *maximum = wanted - 1;
        }
    }
    return find_filling(self);
}

/* The longer a strip is for its width, the more slack its bands would have. */
uint64_t gc_strip_allowance(const gc_system *system, const gc_lanes *lanes) {
    enum { LEAST_SITES = 64, LEAST_RATIO = 3, WORK_PER_SQUARED_RATIO = 50000, MOST_RATIO = 24 };
    uint64_t ratio = (uint64_t)(system->site_count / lanes->count / lanes->count);
    if (system->site_count < LEAST_SITES || ratio < LEAST_RATIO) return 0;
    if (ratio > MOST_RATIO) ratio = MOST_RATIO;
    return ratio * ratio * WORK_PER_SQUARED_RATIO;
}
