#include "verify/sweep/suffixes.h"

#include "models/support/random.h"

#include <string.h>

enum {
    MOST_WORDS = 4,
    SITES_PER_MEMO = 4, /* Few searches meet at any one site. */
    STEP_WORK = 16,
    WORK_PER_POLL = STEP_WORK << 16,
    HEAD_START = 32, /* In sites, for the allowance. */
    FIRST_PLACES = 16
};

/* States at one site, each followed by the least need that is known to be too much for it, or 0. */
typedef struct gc_memo {
    uint64_t *entries;
    size_t places, count;
} gc_memo;

typedef enum { TRY_X, TRY_EMPTY, GIVE_UP } choice;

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

/* Starts a site's frame, which gives up at once if the need is known to be too much. */
GC_UNROLLED bool enter(gc_suffixes *self, size_t words, int32_t site, int32_t need) {
    gc_frame *frame = &self->frames[site];
    *frame = (gc_frame){need, need > self->maxima[site] ? GIVE_UP : TRY_X, NULL};
    if (frame->next == GIVE_UP || site % SITES_PER_MEMO || need <= 0) return true;
    gc_memo *memo = &self->memos[site / SITES_PER_MEMO];
    if (3 * memo->count >= 2 * memo->places && !grow(self, memo)) return false;
    uint64_t *entry = find_entry(memo, words, self->states + (size_t)site * words);
    if (entry[words] && entry[words] <= (uint64_t)need)
        frame->next = GIVE_UP;
    else
        frame->entry = entry;
    return true;
}

GC_UNROLLED void note_failure(gc_suffixes *self, size_t words, int32_t site) {
    const gc_frame *frame = &self->frames[site];
    if (!frame->entry) return;
    self->memos[site / SITES_PER_MEMO].count += !frame->entry[words];
    memcpy(frame->entry, self->states + (size_t)site * words, words * sizeof *frame->entry);
    frame->entry[words] = (uint64_t)frame->need;
}

/* Seeks a filling of the sites from `first` on that is worth `maxima[first]`. Returns the site
 * before which it ends, or 0 if there is none, or -1 if the meter has halted. */
GC_UNROLLED int32_t seek(gc_suffixes *self, size_t words, int32_t first, uint64_t most_work) {
    gc_meter *meter = self->arena.meter;
    memset(self->states + (size_t)first * words, 0, words * sizeof *self->states);
    if (!enter(self, words, first, self->maxima[first])) return -1;
    for (int32_t site = first; site >= first;) {
        gc_frame *frame = &self->frames[site];
        if (frame->need <= 0) return site;
        if (frame->next == GIVE_UP) {
            note_failure(self, words, site--);
            continue;
        }
        const gc_move *move = &self->moves[site];
        uint64_t *before = self->states + (size_t)site * words, *after = before + words;
        int32_t need = frame->need;
        if (frame->next == TRY_X && gc_place_x(move, words, before, after)) {
            frame->next = TRY_EMPTY;
            need -= self->sequence->system.sites[site].worth;
        } else {
            frame->next = GIVE_UP;
            for (size_t k = 0; k < words; k++) after[k] = before[k] & ~move->through[k];
        }
        if (need > self->maxima[site + 1]) continue;
        self->work += STEP_WORK;
        if (self->work > most_work) gc_meter_halt(meter, GC_HALT_CAP);
        if ((self->work > most_work || self->work % WORK_PER_POLL == 0) && !gc_meter_poll(meter))
            return -1;
        if (!enter(self, words, ++site, need)) return -1;
    }
    return 0;
}

/* A first walk finds how many words the states need, and a second keeps the moves. */
static bool prepare(gc_suffixes *self) {
    const int32_t sites = self->sequence->system.site_count;
    gc_arena *arena = &self->arena;
    gc_remainders walk = {.arena = arena, .sequence = self->sequence};
    while (walk.site < sites) {
        if (walk.move.words > MOST_WORDS) return gc_meter_halt(arena->meter, GC_HALT_CAP);
        if (!gc_remainders_advance(&walk) || !gc_meter_poll(arena->meter)) return false;
    }
    self->words = walk.move.words;
    walk = (gc_remainders){.arena = arena, .sequence = self->sequence, .move.words = self->words};
    if (!GC_NEW(arena, self->moves, sites)) return false;
    for (gc_move *move = self->moves; move < self->moves + sites; move++)
        if (!gc_remainders_advance(&walk) || !gc_remainders_keep_move(&walk, move) ||
            !gc_meter_poll(arena->meter))
            return false;
    return GC_NEW_ZEROED(arena, self->memos, sites / SITES_PER_MEMO + 1) &&
           GC_NEW(arena, self->frames, sites + 1) &&
           GC_NEW(arena, self->states, ((size_t)sites + 1) * self->words) &&
           GC_NEW_ZEROED(arena, self->is_x, sites) && GC_NEW_ZEROED(arena, self->maxima, sites + 1);
}

static int32_t seek_unrolled(gc_suffixes *self, int32_t first, uint64_t most_work) {
    if (self->words == 1) return seek(self, 1, first, most_work);
    if (self->words == 2) return seek(self, 2, first, most_work);
    return seek(self, self->words, first, most_work);
}

bool gc_suffixes_find(gc_suffixes *self, uint64_t allowance) {
    const gc_system *system = &self->sequence->system;
    if (!self->maxima && !prepare(self)) return false;
    for (; self->known < system->site_count; self->known++) {
        const int32_t first = system->site_count - 1 - self->known;
        const uint64_t most_work = allowance * ((uint64_t)self->known + HEAD_START);
        /* A site adds its worth at most. The first value that some filling has is the maximum. */
        int32_t *maximum = &self->maxima[first], end = 0;
        for (*maximum = maximum[1] + system->sites[first].worth; *maximum > maximum[1];
             --*maximum) {
            end = seek_unrolled(self, first, most_work);
            if (end) break;
        }
        if (end < 0) return false;
        for (int32_t site = first; end && site < system->site_count; site++)
            self->is_x[site] = site < end && self->frames[site].next == TRY_EMPTY;
    }
    return true;
}
