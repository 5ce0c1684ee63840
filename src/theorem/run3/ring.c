#include "src/theorem/run3/ring.h"

#include "models/base/error.h"
#include "verify/engines/run3/sweep.h"

#include <limits.h>
#include <stdlib.h>

static int by_number(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

/* The exits of one entry's corner that a ring over the threshold can take. */
static gridcert_status leave_corner(gc_ring *ring, int entry, int needed, gc_row_layer *layer,
                                    gridcert_error *error) {
    const uint16_t *masks = ring->corner.ranks.masks;
    int16_t *scores = ring->potential.scratch;
    gc_corner_row(&ring->corner, (size_t)entry, scores);
    layer->states = malloc(GC_RING_STATES * sizeof *layer->states);
    if (!layer->states) return gc_out_of_memory(error);
    for (size_t k = 0; k < GC_RING_STATES; k++) {
        int slack = scores[k] + ring->potential.togo[k] - needed;
        if (slack >= 0)
            layer->states[layer->count++] =
                (gc_state){masks[k / GC_RING_LINES], masks[k % GC_RING_LINES], slack, 0};
    }
    return GRIDCERT_OK;
}

static gridcert_status record_legs(const gc_ring *ring, int place, int needed,
                                   const gc_row_layer *layer, gc_legs *legs,
                                   gridcert_error *error) {
    const int16_t *index = ring->corner.ranks.index;
    for (size_t k = 0; k < layer->count; k++) {
        int state = index[layer->states[k].older] * GC_RING_LINES + index[layer->states[k].newer];
        const int *entry =
            bsearch(&state, ring->entries, (size_t)ring->entry_count, sizeof state, by_number);
        if (!entry) continue;
        const gc_leg leg = {place, (int)(entry - ring->entries),
                            layer->states[k].slack + needed - ring->potential.togo[state]};
        if (!GC_PUSH(legs, leg)) return gc_out_of_memory(error);
    }
    return GRIDCERT_OK;
}

/* The legs, and the first layer that is made for each entry. */
static uint64_t bytes_of_legs(const gc_ring *ring) {
    uint64_t bytes = GC_RING_STATES * sizeof(gc_state);
    for (int side = 0; side < GC_RING_SIDES; side++)
        bytes += ring->legs[side].count * sizeof(gc_leg);
    return bytes;
}

/* `layers` is by side, and starts empty. */
static gridcert_status follow_entry(gc_ring *ring, int place, gc_row_layer *layers,
                                    const gc_budget *budget, gridcert_error *error) {
    const int16_t *togo = ring->potential.togo;
    const int needed = ring->threshold + ring->potential.value[ring->entries[place]];
    gc_advance advance = {
        .guides = {{&ring->corner.ranks, 0, 0, ring->corner.side_gain, togo, togo}},
        .guide_count = 1,
        .beam = SIZE_MAX,
        .budget = budget,
        .bytes = bytes_of_legs(ring)};
    GC_TRY(gc_budget_poll(budget, error));
    GC_TRY(gc_budget_afford(budget, advance.bytes, "the ring", error));
    GC_TRY(leave_corner(ring, ring->entries[place], needed, &layers[GC_RING_SHORTFALL], error));
    for (int side = GC_RING_SHORTFALL + 1; side < GC_RING_SIDES; side++) {
        GC_TRY(gc_advance_layer(&advance, &layers[side - 1], &layers[side], error));
        GC_TRY(record_legs(ring, place, needed, &layers[side], &ring->legs[side], error));
    }
    while (!gc_layers_equal(&layers[ring->from], &layers[ring->from + GC_RING_PERIOD]))
        if (++ring->from + GC_RING_PERIOD == GC_RING_SIDES)
            return gc_fail(error, GRIDCERT_FAILED, "the ring's legs do not repeat");
    return GRIDCERT_OK;
}

gridcert_status gc_ring_new(const gc_ring_weights *weights, int threshold, const gc_budget *budget,
                            gc_ring **ring, gridcert_error *error) {
    *ring = NULL;
    GC_TRY(gc_budget_afford(budget, sizeof **ring, "the ring", error));
    gc_budget left = *budget;
    left.held += sizeof **ring;
    gc_ring *self = *ring = calloc(1, sizeof *self);
    if (!self || !gc_corner_init(&self->corner, weights)) return gc_out_of_memory(error);
    self->threshold = threshold;
    self->from = GC_RING_LEAST;
    GC_TRY(gc_potential_find(&self->potential, &self->corner, &left, error));
    for (int k = 0; k < GC_RING_STATES; k++)
        if (self->potential.lap[k] - self->potential.value[k] >= threshold)
            self->entries[self->entry_count++] = k;
    for (int place = 0; place < self->entry_count; place++) {
        gc_budget_progress(budget, "ring: legs", (uint64_t)place, (uint64_t)self->entry_count);
        gc_row_layer *layers = calloc(GC_RING_SIDES, sizeof *layers);
        if (!layers) return gc_out_of_memory(error);
        const gridcert_status status = follow_entry(self, place, layers, &left, error);
        gc_layers_free(layers, GC_RING_SIDES);
        if (status) return status;
    }
    return GRIDCERT_OK;
}

void gc_ring_free(gc_ring *ring) {
    if (!ring) return;
    for (int side = 0; side < GC_RING_SIDES; side++) free(ring->legs[side].items);
    gc_ranks_free(&ring->corner.ranks);
    free(ring);
}

static size_t first_leg_from(const gc_leg *legs, size_t count, int from) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (legs[middle].from < from)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

gridcert_status gc_ring_bound(const gc_ring *ring, int length, int height, int *bound,
                              gridcert_error *error) {
    enum { BIAS = INT_MAX / 4 }; /* added to half a ring's score, so that 0 can stand for none */
    const gc_leg *across = ring->legs[length].items, *down = ring->legs[height].items;
    const size_t across_count = ring->legs[length].count, down_count = ring->legs[height].count;
    const size_t entries = (size_t)ring->entry_count;
    int *halves = calloc(entries * entries + 1, sizeof *halves);
    if (!halves) return gc_out_of_memory(error);

    *bound = ring->threshold - 1;
    for (size_t first = 0; first < across_count; first++)
        for (size_t second = first_leg_from(down, down_count, across[first].to);
             second < down_count && down[second].from == across[first].to; second++) {
            const size_t start = (size_t)across[first].from, end = (size_t)down[second].to;
            int *half = &halves[start * entries + end];
            int score = BIAS + across[first].score + down[second].score;
            if (score > *half) *half = score;
            int whole = *half + halves[end * entries + start] - 2 * BIAS;
            if (whole > *bound) *bound = whole;
        }
    free(halves);
    return GRIDCERT_OK;
}

void gc_ring_write(const gc_ring *ring, gc_buffer *text) {
    enum { PER_LINE = 12 };
    gc_buffer_printf(text, "threshold %d\nentries %d", ring->threshold, ring->entry_count);
    for (int k = 0; k < ring->entry_count; k++)
        gc_buffer_printf(text, "%c%d", k % PER_LINE ? ' ' : '\n', ring->entries[k]);
    gc_buffer_puts(text, "\npotential");
    for (int k = 0; k < GC_RING_STATES; k++)
        gc_buffer_printf(text, "%c%d", k % (2 * PER_LINE) ? ' ' : '\n', ring->potential.value[k]);
    gc_buffer_puts(text, "\n");
}
