#include "verify/engines/sweep/remainders.h"

#include <string.h>

enum { MASKS = 6, MOST_BITS = 1 << 12, NOTHING = -1 };

typedef struct gc_remainder {
    const int32_t *sites;
    int32_t size;       /* 0 if the bit is free. */
    int32_t bit;        /* While it is ending. */
    uint64_t signature; /* Has bit s % 64 for each site s. */
} gc_remainder;

static void set_bit(uint64_t *mask, int32_t bit) {
    mask[bit / GC_WORD_BITS] |= UINT64_C(1) << bit % GC_WORD_BITS;
}

static bool has_bit(const uint64_t *mask, int32_t bit) {
    return mask[bit / GC_WORD_BITS] >> bit % GC_WORD_BITS & 1;
}

static bool is_within(const gc_remainder *inner, const gc_remainder *outer) {
    if (inner->signature & ~outer->signature) return false;
    const int32_t *at = outer->sites, *end = at + outer->size;
    for (int32_t k = 0; k < inner->size; k++) {
        while (at < end && *at < inner->sites[k]) at++;
        if (at == end || *at != inner->sites[k]) return false;
    }
    return true;
}

/* The bit of all the sites but the first. */
static int32_t find_rest(gc_remainders *self, const int32_t *sites, int32_t size) {
    if (size == 1) return NOTHING;
    gc_remainder rest = {.sites = sites + 1, .size = size - 1};
    for (int32_t k = 0; k < rest.size; k++) set_bit(&rest.signature, rest.sites[k] % GC_WORD_BITS);
    for (int32_t bit = 0; bit < self->bits; bit++)
        if (self->live[bit].size == rest.size && is_within(&rest, &self->live[bit])) return bit;
    int32_t bit = 0;
    while (bit < self->bits && self->live[bit].size) bit++;
    if (bit == self->bits) self->bits++;
    self->live[bit] = rest;
    return bit;
}

static void note_pair(gc_remainders *self, int32_t inner, int32_t outer) {
    gc_move *move = &self->move;
    const gc_remainder *a = &self->live[inner], *b = &self->live[outer];
    if (!a->size || a->size >= b->size || !is_within(a, b)) return;
    if (has_bit(move->begun, inner)) {
        set_bit(move->covered, outer);
        return;
    }
    uint64_t *row = move->outer + (size_t)inner * move->words;
    if (!has_bit(move->inner, inner)) memset(row, 0, move->words * sizeof *row);
    set_bit(move->inner, inner);
    set_bit(row, outer);
}

/* A state holds no pair before the move, so one of any new pair is among the `fresh`. */
static void note_pairs(gc_remainders *self, const uint64_t *fresh) {
    for (int32_t a = 0; a < self->bits; a++) {
        if (!has_bit(fresh, a)) continue;
        for (int32_t b = 0; b < self->bits; b++) {
            note_pair(self, a, b);
            note_pair(self, b, a);
        }
    }
}

static void place_masks(gc_move *move) {
    move->filled = move->through + move->words;
    move->begun = move->filled + move->words;
    move->covered = move->begun + move->words;
    move->inner = move->covered + move->words;
    move->outer = move->through + MASKS * move->words;
}

/* Returns a spare mask, or NULL. */
static uint64_t *clear_masks(gc_remainders *self) {
    gc_move *move = &self->move;
    while (!move->words || move->words * GC_WORD_BITS < (size_t)self->bits) move->words++;
    if (!GC_FIT(self->arena, move->through, 0, (MASKS + (size_t)self->bits) * move->words))
        return NULL;
    memset(move->through, 0, MASKS * move->words * sizeof *move->through);
    place_masks(move);
    move->is_barred = false;
    return move->inner + move->words;
}

bool gc_remainders_advance(gc_remainders *self) {
    const gc_system *system = &self->sequence->system;
    const int32_t site = self->site++, first = self->sequence->firsts[site];
    const int32_t starting = self->sequence->firsts[site + 1] - first, old_bits = self->bits;
    gc_move *move = &self->move;
    if (old_bits + starting > MOST_BITS) return gc_meter_halt(self->arena->meter, GC_CAUSE_EFFORT);
    if (!GC_FIT(self->arena, self->live, old_bits, old_bits + starting) ||
        !GC_FIT(self->arena, self->ending, 0, old_bits) ||
        !GC_FIT(self->arena, move->rests, 0, old_bits + starting))
        return false;

    int32_t ending = 0;
    for (int32_t bit = 0; bit < old_bits; bit++) {
        if (!self->live[bit].size || self->live[bit].sites[0] != site) continue;
        self->ending[ending] = self->live[bit];
        self->ending[ending++].bit = bit;
        self->live[bit].size = 0;
    }
    for (const gc_remainder *old = self->ending; old < self->ending + ending; old++)
        move->rests[old->bit] = find_rest(self, old->sites, old->size);
    int32_t *begun = move->rests + old_bits;
    for (int32_t k = 0; k < starting; k++)
        begun[k] =
            find_rest(self, gc_members(system, first + k), gc_member_count(system, first + k));

    uint64_t *fresh = clear_masks(self);
    if (!fresh) return false;
    for (int32_t k = 0; k < starting; k++) {
        if (begun[k] == NOTHING)
            move->is_barred = true;
        else
            set_bit(move->begun, begun[k]);
    }
    memcpy(fresh, move->begun, move->words * sizeof *fresh);
    for (const gc_remainder *old = self->ending; old < self->ending + ending; old++) {
        set_bit(move->through, old->bit);
        if (old->size == 1)
            set_bit(move->filled, old->bit);
        else
            set_bit(fresh, move->rests[old->bit]);
    }
    note_pairs(self, fresh);
    return true;
}

bool gc_remainders_keep_move(const gc_remainders *self, gc_move *copy) {
    const size_t words = (MASKS + (size_t)self->bits) * self->move.words;
    *copy = self->move;
    if (!GC_NEW(self->arena, copy->through, words) || !GC_NEW(self->arena, copy->rests, self->bits))
        return false;
    memcpy(copy->through, self->move.through, words * sizeof *copy->through);
    memcpy(copy->rests, self->move.rests, (size_t)self->bits * sizeof *copy->rests);
    place_masks(copy);
    return true;
}
