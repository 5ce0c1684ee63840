#include "verify/engines/sweep/remainders.h"

#include <string.h>

/* The masks are `through`, five for each effect, and a spare one. */
enum { EFFECT_MASKS = 5, MASKS = 2 * EFFECT_MASKS + 2, MOST_BITS = 1 << 12, MET = -1, BROKEN = -2 };

typedef struct gc_remainder {
    gc_constraint rest; /* Of no size if the bit is free. */
    uint64_t signature; /* Has bit s % 64 for each site s. */
    /* While it passes the site: its bit, or -1 if it starts there; and what each choice leaves. */
    int32_t bit, leaves[2];
} gc_remainder;

static void set_bit(uint64_t *mask, int32_t bit) {
    mask[bit / GC_WORD_BITS] |= UINT64_C(1) << bit % GC_WORD_BITS;
}

static bool has_bit(const uint64_t *mask, int32_t bit) {
    return mask[bit / GC_WORD_BITS] >> bit % GC_WORD_BITS & 1;
}

static bool is_same(const gc_remainder *one, const gc_remainder *other) {
    const gc_constraint *a = &one->rest, *b = &other->rest;
    return one->signature == other->signature && a->size == b->size &&
           a->barred.low == b->barred.low && a->barred.high == b->barred.high &&
           memcmp(a->literals, b->literals, (size_t)a->size * sizeof *a->literals) == 0;
}

/* The usual test between inequalities: a multiple of the one, less the weight that the other lacks,
 * still passes the other's range. Only a shorter or a stricter one counts, so that no two drop each
 * other. */
static bool implies(const gc_remainder *one, const gc_remainder *other) {
    const gc_constraint *strong = &one->rest, *weak = &other->rest;
    if (!strong->barred.high && one->signature & ~other->signature) return false;
    if (!strong->size || strong->barred.low || strong->size > weak->size) return false;
    if (strong->size == weak->size && strong->barred.high <= weak->barred.high) return false;
    const int64_t times = weak->barred.high / (strong->barred.high + 1) + 1;
    int64_t spare = times * (strong->barred.high + 1) - weak->barred.high - 1;
    const gc_literal *at = weak->literals, *end = at + weak->size;
    for (int32_t k = 0; k < strong->size && spare >= 0; k++) {
        const gc_literal own = strong->literals[k];
        while (at < end && at->site < own.site) at++;
        const int32_t there =
            at < end && at->site == own.site ? gc_counted(at->weight, own.weight > 0) : 0;
        if (times * abs(own.weight) > there) spare -= times * abs(own.weight) - there;
    }
    return spare >= 0;
}

/* Sets `bit` to that of what a choice leaves of a constraint, or to MET or BROKEN. The rest of a
 * clause is the end of its literals, and any other has a copy. */
static bool find_rest(gc_remainders *self, const gc_constraint *whole, bool is_x, int32_t *bit) {
    const int32_t counted = gc_counted(whole->literals[0].weight, is_x);
    gc_remainder found = {.rest = {whole->literals + 1,
                                   whole->size - 1,
                                   {whole->barred.low - counted, whole->barred.high - counted}}};
    gc_constraint *rest = &found.rest;
    *bit = MET;
    if (rest->barred.high < 0) return true;
    if (whole->barred.high) {
        if (!GC_FIT(self->arena, self->scratch, 0, whole->size)) return false;
        rest->literals =
            memcpy(self->scratch, rest->literals, (size_t)rest->size * sizeof(gc_literal));
        if (!gc_constraint_simplify(rest)) return true;
    }
    *bit = BROKEN;
    if (!rest->size) return true;

    for (int32_t k = 0; k < rest->size; k++)
        set_bit(&found.signature, rest->literals[k].site % GC_WORD_BITS);
    for (*bit = 0; *bit < self->bits; ++*bit)
        if (is_same(&found, &self->live[*bit])) return true;
    if (whole->barred.high) {
        if (!GC_NEW(self->arena, rest->literals, rest->size)) return false;
        memcpy(rest->literals, self->scratch, (size_t)rest->size * sizeof(gc_literal));
    }
    for (*bit = 0; *bit < self->bits && self->live[*bit].rest.size;) ++*bit;
    if (*bit == self->bits) self->bits++;
    self->live[*bit] = found;
    return true;
}

static void note_pair(gc_remainders *self, gc_effect *own, int32_t strong, int32_t weak) {
    gc_move *move = &self->move;
    if (!implies(&self->live[strong], &self->live[weak])) return;
    if (has_bit(own->begun, strong)) {
        set_bit(own->covered, weak);
        return;
    }
    uint64_t *row = move->implied + (size_t)strong * move->words;
    if (!has_bit(move->of[0].strong, strong) && !has_bit(move->of[1].strong, strong))
        memset(row, 0, move->words * sizeof *row);
    set_bit(own->strong, strong);
    set_bit(row, weak);
}

/* A state holds no pair before the move, so one of any new pair is among the `fresh`. */
static void make_effect(gc_remainders *self, bool is_x, int32_t passing, uint64_t *fresh) {
    gc_effect *own = &self->move.of[is_x];
    own->is_barred = false;
    own->only_ends = true;
    memset(fresh, 0, self->move.words * sizeof *fresh);
    for (const gc_remainder *old = self->passing; old < self->passing + passing; old++) {
        const int32_t rest = old->leaves[is_x];
        if (rest == MET) continue;
        own->only_ends = false;
        if (rest != BROKEN) set_bit(fresh, rest);
        if (old->bit >= 0) {
            set_bit(rest == BROKEN ? own->broken : own->carried, old->bit);
            own->rests[old->bit] = rest;
        } else if (rest == BROKEN) {
            own->is_barred = true;
        } else {
            set_bit(own->begun, rest);
        }
    }
    for (int32_t a = 0; a < self->bits && !own->only_ends; a++) {
        if (!has_bit(fresh, a)) continue;
        for (int32_t b = 0; b < self->bits; b++) {
            note_pair(self, own, a, b);
            note_pair(self, own, b, a);
        }
    }
}

static void place_masks(gc_move *move, int32_t bits) {
    const size_t words = move->words;
    for (size_t x = 0; x < 2; x++) {
        gc_effect *own = &move->of[x];
        own->broken = move->through + (1 + x * EFFECT_MASKS) * words;
        own->carried = own->broken + words;
        own->begun = own->carried + words;
        own->covered = own->begun + words;
        own->strong = own->covered + words;
    }
    move->of[1].rests = move->of[0].rests + bits;
    move->implied = move->through + MASKS * words;
}

static bool make_move(gc_remainders *self, int32_t passing) {
    gc_move *move = &self->move;
    while (!move->words || move->words * GC_WORD_BITS < (size_t)self->bits) move->words++;
    if (!GC_FIT(self->arena, move->through, 0, (MASKS + (size_t)self->bits) * move->words) ||
        !GC_FIT(self->arena, move->of[0].rests, 0, 2 * self->bits))
        return false;
    memset(move->through, 0, MASKS * move->words * sizeof *move->through);
    place_masks(move, self->bits);
    for (int32_t k = 0; k < passing && self->passing[k].bit >= 0; k++)
        set_bit(move->through, self->passing[k].bit);
    make_effect(self, false, passing, move->implied - move->words);
    make_effect(self, true, passing, move->implied - move->words);
    return true;
}

bool gc_remainders_advance(gc_remainders *self) {
    const gc_system *system = &self->sequence->system;
    const int32_t site = self->site++, first = self->sequence->firsts[site],
                  end = self->sequence->firsts[site + 1];
    const int32_t most = self->bits + end - first;
    gc_literal *literals;
    if (most > MOST_BITS) return gc_meter_halt(self->arena->meter, GC_CAUSE_EFFORT);
    if (!GC_FIT(self->arena, self->live, self->bits, 2 * most) ||
        !GC_FIT(self->arena, self->passing, 0, most) ||
        !GC_NEW(self->arena, literals, system->starts[end] - system->starts[first]))
        return false;

    int32_t passing = 0;
    for (int32_t bit = 0; bit < self->bits; bit++) {
        gc_remainder *live = &self->live[bit];
        if (!live->rest.size || live->rest.literals[0].site != site) continue;
        self->passing[passing++] = (gc_remainder){live->rest, .bit = bit};
        live->rest.size = 0;
    }
    for (int32_t n = first; n < end; literals += gc_member_count(system, n++))
        self->passing[passing++] =
            (gc_remainder){gc_system_copy(system, n, NULL, 0, literals), .bit = -1};
    for (gc_remainder *old = self->passing; old < self->passing + passing; old++)
        if (!find_rest(self, &old->rest, true, &old->leaves[1]) ||
            !find_rest(self, &old->rest, false, &old->leaves[0]))
            return false;
    return make_move(self, passing);
}

bool gc_remainders_keep_move(const gc_remainders *self, gc_move *copy) {
    const size_t words = (MASKS + (size_t)self->bits) * self->move.words,
                 rests = 2 * (size_t)self->bits;
    *copy = self->move;
    if (!GC_NEW(self->arena, copy->through, words) ||
        !GC_NEW(self->arena, copy->of[0].rests, rests))
        return false;
    memcpy(copy->through, self->move.through, words * sizeof *copy->through);
    memcpy(copy->of[0].rests, self->move.of[0].rests, rests * sizeof(int32_t));
    place_masks(copy, self->bits);
    return true;
}
