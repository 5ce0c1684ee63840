#include "verify/engines/run3/sweep.h"

#include "models/base/error.h"
#include "models/base/random.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16, MAX_CAPACITY = 1 << 30, POLL_EVERY = 256 };

/* A layer being made, and the state being expanded into it. */
typedef struct {
    gc_advance *advance;
    gc_row_layer *layer;
    size_t capacity;
    uint32_t *slots; /* open addressing, 2 * capacity of them: 1 + a state's place, or 0 */
    int32_t cutoff;  /* the least slack worth keeping */
    gc_state from;
    uint32_t allowed;
    gridcert_status status;
    gridcert_error *error;
} builder;

static uint64_t key_of(const gc_state *state) {
    return (uint64_t)state->older << 32 | state->newer;
}

static int by_rows(const void *first, const void *second) {
    return (key_of(first) > key_of(second)) - (key_of(first) < key_of(second));
}

static int by_slack(const void *first, const void *second) {
    int32_t one = ((const gc_state *)first)->slack, other = ((const gc_state *)second)->slack;
    return one == other ? by_rows(first, second) : (one < other) - (one > other);
}

static uint32_t *slot_of(const builder *self, const gc_state *state) {
    const size_t mask = 2 * self->capacity - 1;
    size_t slot = gc_mix(key_of(state)) & mask;
    while (self->slots[slot] && by_rows(&self->layer->states[self->slots[slot] - 1], state))
        slot = (slot + 1) & mask;
    return &self->slots[slot];
}

static void narrow_to_beam(builder *self) {
    gc_row_layer *layer = self->layer;
    qsort(layer->states, layer->count, sizeof *layer->states, by_slack);
    layer->count = self->advance->beam;
    self->cutoff = layer->states[layer->count - 1].slack + 1;
    self->advance->truncated = true;
}

static gridcert_status grow(builder *self) {
    size_t capacity = self->capacity ? 2 * self->capacity : FIRST_CAPACITY;
    if (capacity > MAX_CAPACITY)
        return gc_stop(self->advance->budget, GC_CAUSE_EFFORT, self->error,
                       "the DP has too many states in one row");
    /* Sorting may take as much again as the states. */
    uint64_t bytes = self->advance->bytes + 2 * capacity * (sizeof(gc_state) + sizeof(uint32_t));
    GC_TRY(gc_budget_afford(self->advance->budget, bytes, "the DP", self->error));
    gc_state *states = realloc(self->layer->states, capacity * sizeof *states);
    if (!states) return gc_out_of_memory(self->error);
    self->layer->states = states;
    free(self->slots);
    self->slots = malloc(2 * capacity * sizeof *self->slots);
    if (!self->slots) return gc_out_of_memory(self->error);
    self->capacity = capacity;
    return GRIDCERT_OK;
}

static gridcert_status make_room(builder *self) {
    if (self->capacity && self->capacity / 2 >= self->advance->beam)
        narrow_to_beam(self);
    else
        GC_TRY(grow(self));
    memset(self->slots, 0, 2 * self->capacity * sizeof *self->slots);
    for (size_t k = 0; k < self->layer->count; k++)
        *slot_of(self, &self->layer->states[k]) = (uint32_t)k + 1;
    return GRIDCERT_OK;
}

static void keep(builder *self, uint32_t row, int32_t slack) {
    gc_row_layer *layer = self->layer;
    if (!self->status && layer->count == self->capacity) self->status = make_room(self);
    if (self->status) return;
    gc_state state = {self->from.newer, row, slack, self->from.parent};
    uint32_t *slot = slot_of(self, &state);
    if (!*slot)
        *slot = (uint32_t)++layer->count;
    else if (layer->states[*slot - 1].slack >= slack)
        return;
    layer->states[*slot - 1] = state;
}

/* Chooses the next row band by band; `decided` marks the columns chosen so far. No band's choice
 * can raise the slack, so a partial row that is under the cutoff is dropped. */
static void extend(builder *self, int place, uint32_t row, uint32_t decided, int32_t slack) {
    if (place >= self->advance->guide_count) {
        keep(self, row, slack);
        return;
    }
    const gc_guide *guide = &self->advance->guides[place];
    const int16_t *index = guide->ranks->index;
    const int offset = guide->offset;
    const uint32_t mask = (1U << guide->ranks->depth) - 1;
    const size_t older = (size_t)index[self->from.older >> offset & mask];
    const size_t newer = (size_t)index[self->from.newer >> offset & mask];
    const int16_t *next = guide->next + newer * guide->ranks->count;
    const int32_t base = slack - guide->now[older * guide->ranks->count + newer] - guide->rise;
    const uint32_t open = (self->allowed & ~decided) >> offset & mask, given = row >> offset;
    for (uint32_t chosen = open;; chosen = (chosen - 1) & open) {
        int rank = index[given | chosen];
        if (rank >= 0 && base + guide->gain[rank] + next[rank] >= self->cutoff)
            extend(self, place + 1, row | chosen << offset, decided | mask << offset,
                   base + guide->gain[rank] + next[rank]);
        if (!chosen) break;
    }
}

gridcert_status gc_advance_layer(gc_advance *advance, const gc_row_layer *from, gc_row_layer *to,
                                 gridcert_error *error) {
    builder self = {.advance = advance, .layer = to, .error = error};
    *to = (gc_row_layer){0};
    for (size_t k = 0; k < from->count && !self.status; k++) {
        if (k % POLL_EVERY == 0) self.status = gc_budget_poll(advance->budget, error);
        self.from = from->states[k];
        self.from.parent = (uint32_t)k;
        self.allowed = ~gc_forbidden(self.from.older, self.from.newer);
        if (self.from.slack >= self.cutoff) extend(&self, 0, 0, 0, self.from.slack);
    }
    free(self.slots);
    advance->bytes += self.capacity * sizeof(gc_state);
    if (!self.status && to->count) qsort(to->states, to->count, sizeof *to->states, by_rows);
    return self.status;
}

bool gc_layers_equal(const gc_row_layer *first, const gc_row_layer *second) {
    if (first->count != second->count) return false;
    for (size_t k = 0; k < first->count; k++)
        if (by_slack(&first->states[k], &second->states[k])) return false;
    return true;
}

void gc_layers_free(gc_row_layer *layers, int64_t count) {
    for (int64_t k = 0; layers && k < count; k++) free(layers[k].states);
    free(layers);
}

gridcert_status gc_sweep_rows(const gc_bands *bands, int64_t rows, int64_t target, size_t beam,
                              const gc_budget *budget, gc_row_layer **layers, bool *truncated,
                              gridcert_error *error) {
    gc_advance advance = {.guide_count = bands->count, .beam = beam, .budget = budget};
    advance.bytes = bands->bytes + ((size_t)rows + 1) * sizeof(gc_row_layer);
    *truncated = false;
    gc_row_layer *made = *layers = calloc((size_t)rows + 1, sizeof *made);
    if (!made || !(made->states = calloc(1, sizeof *made->states))) return gc_out_of_memory(error);
    int64_t slack = gc_bands_bound(bands, rows) - GC_BAND_SCALE * target;
    assert(slack >= INT32_MIN && slack <= INT32_MAX);
    made->states->slack = (int32_t)slack;
    made->count = slack >= 0;

    gridcert_status status = GRIDCERT_OK;
    for (int64_t row = 0; row < rows && made[row].count && !status; row++) {
        for (int place = 0; place < bands->count; place++) {
            const gc_column_band *band = &bands->band[place];
            const gc_band_future *now = gc_band_stage(band, rows - row);
            advance.guides[place] =
                (gc_guide){&band->ranks, band->offset, now->rise,
                           band->gain,   now->togo,    gc_band_stage(band, rows - row - 1)->togo};
        }
        status = gc_advance_layer(&advance, &made[row], &made[row + 1], error);
    }
    *truncated = advance.truncated;
    return status;
}
