#include "verify/engines/strip/rectangles.h"

#include "models/base/array.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

enum { SIDES = GC_MAX_LEMMA_SIDE + 1, COSTLIEST_STRIP = 15 };

typedef struct proven_lemma {
    int length, height;
    int64_t bound;
    gc_buffer proof;
    bool is_written;
} proven_lemma;

typedef struct strip_lemma {
    gc_strip_values values;
    bool is_written;
} strip_lemma;

/* The best known way to bound one size. */
typedef struct way {
    int64_t bound;
    int64_t cost; /* a rough measure of the time to check it, which breaks ties */
    enum { BY_CELLS, BY_PROOF, BY_STRIP, BY_CUT } kind;
    int32_t item;        /* the proof or the strip */
    int32_t slabs, side; /* a cut takes off `slabs` of this length, or of this height */
    bool is_tall;
    bool is_written;
} way;

struct gc_rectangles {
    gridcert_rule rule;
    gc_pattern *unclipped; /* the patterns of `rule` if they are not the caller's, or NULL */
    GC_ARRAY(proven_lemma) proofs;
    GC_ARRAY(strip_lemma) strips;
    bool is_planned;
    way ways[SIDES][SIDES]; /* by length, then height */
};

gc_rectangles *gc_rectangles_new(const gridcert_rule *rule) {
    gc_rectangles *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->rule = *rule;
    if (!rule->has_star) return self;
    /* The order of the patterns stays, since proofs name forbidden sets by it. */
    self->rule.patterns = self->unclipped = calloc(rule->pattern_count, sizeof *self->unclipped);
    self->rule.has_star = false;
    for (size_t n = 0; self->unclipped && n < rule->pattern_count; n++) {
        gc_pattern *pattern = &self->unclipped[n];
        *pattern = rule->patterns[n];
        pattern->anchor = 0;
        for (int k = 0; k < pattern->mark_count; k++)
            if (pattern->marks[k].kind == GC_MARK_STAR) pattern->marks[k].kind = GC_MARK_X;
    }
    if (self->unclipped) return self;
    free(self);
    return NULL;
}

void gc_rectangles_free(gc_rectangles *lemmas) {
    if (!lemmas) return;
    for (size_t k = 0; k < lemmas->proofs.count; k++)
        gc_buffer_free(&lemmas->proofs.items[k].proof);
    free(lemmas->proofs.items);
    free(lemmas->strips.items);
    free(lemmas->unclipped);
    free(lemmas);
}

const gridcert_rule *gc_rectangles_rule(const gc_rectangles *lemmas) {
    return &lemmas->rule;
}

gridcert_status gc_rectangles_add_proof(gc_rectangles *lemmas, int length, int height,
                                        int64_t bound, const char *proof, size_t size,
                                        gridcert_error *error) {
    assert(length < SIDES && height < SIDES);
    proven_lemma lemma = {.length = length, .height = height, .bound = bound};
    gc_buffer_append(&lemma.proof, proof, size);
    lemmas->is_planned = false;
    if (!lemma.proof.failed && GC_PUSH(&lemmas->proofs, lemma)) return GRIDCERT_OK;
    gc_buffer_free(&lemma.proof);
    return gc_out_of_memory(error);
}

gridcert_status gc_rectangles_add_strip(gc_rectangles *lemmas, const gc_strip_values *strip,
                                        gridcert_error *error) {
    lemmas->is_planned = false;
    if (GC_PUSH(&lemmas->strips, (strip_lemma){.values = *strip})) return GRIDCERT_OK;
    return gc_out_of_memory(error);
}

static bool is_transposable(const gc_rectangles *self) {
    return gc_rule_keeps(&self->rule, GC_TRANSPOSE);
}

static void offer(way *best, way other) {
    if (other.bound < best->bound || (other.bound == best->bound && other.cost < best->cost))
        *best = other;
}

/* The best way with no cut and no proof of its own. */
static way uncut_way(const gc_rectangles *self, int64_t length, int64_t height) {
    way best = {.bound = length * height, .kind = BY_CELLS};
    for (int32_t k = 0; k < (int32_t)self->strips.count; k++) {
        const gc_strip_values *strip = &self->strips.items[k].values;
        const int doublings = 2 * (strip->width < COSTLIEST_STRIP ? strip->width : COSTLIEST_STRIP);
        const int64_t cost = INT64_C(1) << doublings;
        if (height == strip->width && (!strip->is_tall || is_transposable(self)))
            offer(&best, (way){gc_strip_value(strip, length), cost, BY_STRIP, .item = k});
        if (length == strip->width && (strip->is_tall || is_transposable(self)))
            offer(&best, (way){gc_strip_value(strip, height), cost, BY_STRIP, .item = k});
    }
    return best;
}

static void offer_cut(way *best, const way *slab, int64_t slabs, int side, bool is_tall,
                      const way *rest) {
    const int64_t bound = slabs * slab->bound + rest->bound;
    if (bound > best->bound) return;
    way cut = {bound, slab->cost + rest->cost, BY_CUT, 0, (int32_t)slabs, side, is_tall, false};
    /* A rest that is, or begins with, more of the same slab joins the cut. */
    const bool has_more = rest->kind == BY_CUT && rest->is_tall == is_tall && rest->side == side;
    if (rest == slab || has_more) {
        cut.slabs += rest == slab ? 1 : rest->slabs;
        cut.cost = rest->cost;
    }
    offer(best, cut);
}

static void plan(gc_rectangles *self) {
    if (self->is_planned) return;
    self->is_planned = true;
    for (int length = 1; length < SIDES; length++)
        for (int height = 1; height < SIDES; height++)
            self->ways[length][height] = uncut_way(self, length, height);
    for (int32_t k = 0; k < (int32_t)self->proofs.count; k++) {
        const proven_lemma *lemma = &self->proofs.items[k];
        const int64_t cells = (int64_t)lemma->length * lemma->height;
        const way proven = {lemma->bound, cells * cells, BY_PROOF, .item = k};
        offer(&self->ways[lemma->length][lemma->height], proven);
        if (is_transposable(self)) offer(&self->ways[lemma->height][lemma->length], proven);
    }
    for (int length = 1; length < SIDES; length++)
        for (int height = 1; height < SIDES; height++) {
            way *best = &self->ways[length][height];
            for (int side = 1; side < length; side++)
                offer_cut(best, &self->ways[side][height], 1, side, false,
                          &self->ways[length - side][height]);
            for (int side = 1; side < height; side++)
                offer_cut(best, &self->ways[length][side], 1, side, true,
                          &self->ways[length][height - side]);
        }
}

/* The sizes that share one long side: their length, or their height if `is_tall`. */
typedef struct long_ways {
    int64_t extent;
    bool is_tall;
    way by_width[SIDES];
    way whole; /* for the rectangle that was asked for */
} long_ways;

/* Offers each cut of a side of `size` into equal slabs and a rest, whose ways are `stride` apart.
 */
static void offer_slabs(way *best, int64_t size, bool is_tall, const way *by_side, size_t stride) {
    for (int side = 1; side < SIDES; side++)
        for (int64_t rest = size % side; rest < SIDES; rest += side)
            offer_cut(best, &by_side[(size_t)side * stride], (size - rest) / side, side, is_tall,
                      &by_side[(size_t)rest * stride]);
}

static void plan_along(const gc_rectangles *self, int64_t extent, int64_t across, bool is_tall,
                       long_ways *out) {
    *out = (long_ways){.extent = extent, .is_tall = is_tall};
    for (int width = 1; width < SIDES && width <= across; width++) {
        way *best = &out->by_width[width];
        *best = is_tall ? uncut_way(self, width, extent) : uncut_way(self, extent, width);
        offer_slabs(best, extent, is_tall, is_tall ? self->ways[width] : &self->ways[0][width],
                    is_tall ? 1 : SIDES);
        for (int side = 1; side < width; side++)
            offer_cut(best, &out->by_width[side], 1, side, !is_tall, &out->by_width[width - side]);
    }
    out->whole = across < SIDES ? out->by_width[across] : (way){.bound = extent * across};
    if (across >= SIDES) offer_slabs(&out->whole, across, !is_tall, out->by_width, 1);
}

/* For a rectangle with a side past the table. */
static void plan_giant(const gc_rectangles *self, int64_t length, int64_t height, long_ways *out) {
    const bool is_tall = length < height;
    plan_along(self, is_tall ? height : length, is_tall ? length : height, is_tall, out);
    if (length < SIDES || height < SIDES || is_transposable(self)) return;
    long_ways other;
    plan_along(self, is_tall ? length : height, is_tall ? height : length, !is_tall, &other);
    if (other.whole.bound < out->whole.bound) *out = other;
}

int64_t gc_rectangles_bound(gc_rectangles *lemmas, int64_t length, int64_t height) {
    plan(lemmas);
    if (length < SIDES && height < SIDES) return lemmas->ways[length][height].bound;
    long_ways giant;
    plan_giant(lemmas, length, height, &giant);
    return giant.whole.bound;
}

static void write_strip(const gc_strip_values *strip, const char *reading, gc_buffer *text) {
    const int end = strip->settled + strip->period;
    bool is_even = true;
    for (int extent = strip->settled + 1; extent < end; extent++)
        is_even &= gc_strip_gain(strip, extent) == gc_strip_gain(strip, strip->settled);
    gc_buffer_printf(text, "strip %s%s %d settled %d period %d %s", reading,
                     strip->is_tall ? "length" : "height", strip->width, strip->settled,
                     strip->period, is_even ? "gain" : "gains");
    for (int extent = is_even ? end - 1 : strip->settled; extent < end; extent++)
        gc_buffer_printf(text, " %" PRId64, gc_strip_gain(strip, extent));
    gc_buffer_puts(text, " values\n");
    for (int extent = 1; extent < end; extent++)
        gc_buffer_printf(text, "%d%c", strip->values[extent], extent + 1 < end ? ' ' : '\n');
}

void gc_write_strip(const gc_strip_values *strip, gc_buffer *text) {
    write_strip(strip, "", text);
}

static const char *reading_of(const gc_rectangles *self) {
    return self->unclipped ? "unclipped " : "";
}

static void write_strip_once(const gc_rectangles *self, strip_lemma *strip, gc_buffer *text) {
    if (!strip->is_written) write_strip(&strip->values, reading_of(self), text);
    strip->is_written = true;
}

static void write_proof_once(const gc_rectangles *self, proven_lemma *lemma, gc_buffer *text) {
    if (lemma->is_written) return;
    lemma->is_written = true;
    gc_buffer_printf(text, "piece %s%d %d <= %" PRId64 "\n", reading_of(self), lemma->length,
                     lemma->height, lemma->bound);
    gc_buffer_append(text, lemma->proof.data, lemma->proof.size);
}

static way *way_of(gc_rectangles *self, long_ways *giant, int64_t length, int64_t height) {
    if (length < SIDES && height < SIDES) return &self->ways[length][height];
    const int64_t width = giant->is_tall ? length : height;
    return width < SIDES ? &giant->by_width[width] : &giant->whole;
}

static void write_size(gc_rectangles *self, long_ways *giant, int64_t length, int64_t height,
                       gc_buffer *text) {
    if (length < height && height < SIDES && is_transposable(self)) {
        write_size(self, giant, height, length, text);
        return;
    }
    way *best = way_of(self, giant, length, height);
    if (best->kind == BY_PROOF) write_proof_once(self, &self->proofs.items[best->item], text);
    if (best->kind == BY_STRIP) write_strip_once(self, &self->strips.items[best->item], text);
    if (best->kind != BY_CUT || best->is_written) return;
    best->is_written = true;
    const int64_t cut_off = (int64_t)best->slabs * best->side;
    if (best->is_tall) {
        write_size(self, giant, length, best->side, text);
        write_size(self, giant, length, height - cut_off, text);
    } else {
        write_size(self, giant, best->side, height, text);
        write_size(self, giant, length - cut_off, height, text);
    }
    gc_buffer_printf(text, "cut %" PRId64 " %" PRId64 " into %d %s %d\n", length, height,
                     best->slabs, best->is_tall ? "height" : "length", best->side);
}

void gc_rectangles_write(gc_rectangles *lemmas, int64_t length, int64_t height, gc_buffer *text) {
    plan(lemmas);
    long_ways giant = {0};
    if (length >= SIDES || height >= SIDES) plan_giant(lemmas, length, height, &giant);
    write_size(lemmas, &giant, length, height, text);
}

void gc_rectangles_rewind(gc_rectangles *lemmas) {
    for (size_t k = 0; k < lemmas->proofs.count; k++) lemmas->proofs.items[k].is_written = false;
    for (size_t k = 0; k < lemmas->strips.count; k++) lemmas->strips.items[k].is_written = false;
    for (int length = 0; length < SIDES; length++)
        for (int height = 0; height < SIDES; height++)
            lemmas->ways[length][height].is_written = false;
}

void gc_rectangles_write_strip(gc_rectangles *lemmas, int width, bool is_tall, gc_buffer *text) {
    strip_lemma *strip = lemmas->strips.items;
    while (strip->values.width != width || strip->values.is_tall != is_tall) strip++;
    assert(strip < lemmas->strips.items + lemmas->strips.count);
    write_strip_once(lemmas, strip, text);
}

void gc_rectangles_write_sparsest(gc_rectangles *lemmas, gc_buffer *text) {
    strip_lemma *strip = NULL;
    proven_lemma *proven = NULL;
    int64_t xs = 1, cells = 1;
    for (size_t k = 0; k < lemmas->strips.count; k++) {
        const gc_strip_values *values = &lemmas->strips.items[k].values;
        const int64_t in_period = (int64_t)values->period * values->width;
        if (values->gain * cells >= xs * in_period) continue;
        strip = &lemmas->strips.items[k];
        xs = values->gain;
        cells = in_period;
    }
    for (size_t k = 0; k < lemmas->proofs.count; k++) {
        const proven_lemma *lemma = &lemmas->proofs.items[k];
        const int64_t in_lemma = (int64_t)lemma->length * lemma->height;
        if (lemma->bound * cells >= xs * in_lemma) continue;
        proven = &lemmas->proofs.items[k];
        xs = lemma->bound;
        cells = in_lemma;
    }
    if (proven)
        write_proof_once(lemmas, proven, text);
    else if (strip)
        write_strip_once(lemmas, strip, text);
}
