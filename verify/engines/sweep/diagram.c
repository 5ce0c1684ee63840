#include "verify/engines/sweep/diagram.h"

#include "verify/engines/sweep/remainders.h"

#include <string.h>

/* Nodes are taken in batches, so that the table's cache misses overlap. */
enum { BATCH = 64, NODES_PER_POLL = 256 * BATCH, NODE_WORK = 20, WORD_WORK = 10, HALF = 32 };

typedef struct {
    gc_arena scratch;
    bool is_alone;
    gc_remainders remainders;
    uint64_t *from, *to; /* The states of two layers, by node. */
    size_t from_words;
    uint32_t count;    /* Of `to`. */
    uint32_t *table;   /* Nodes of `to` by the hash of their state. */
    unsigned shift;    /* From a hash to its place. */
    uint64_t *pending; /* The successors of a batch. */
} builder;

GC_UNROLLED uint32_t place_of(const builder *self, size_t words, const uint64_t *state) {
    uint64_t hash = 0;
    for (size_t k = 0; k < words; k++) {
        hash = (hash ^ state[k]) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    const uint32_t place = (uint32_t)(hash * UINT64_C(0xbf58476d1ce4e5b9) >> self->shift);
    __builtin_prefetch(self->table + place);
    return place;
}

GC_UNROLLED uint32_t node_of(builder *self, size_t words, const uint64_t *state, uint32_t place) {
    for (const uint64_t mask = UINT64_MAX >> self->shift;; place = (uint32_t)((place + 1) & mask)) {
        const uint32_t node = self->table[place];
        if (node == GC_DEAD_END) {
            for (size_t k = 0; k < words; k++) self->to[self->count * words + k] = state[k];
            return self->table[place] = self->count++;
        }
        uint64_t differs = 0;
        for (size_t k = 0; k < words; k++) differs |= self->to[node * words + k] ^ state[k];
        if (!differs) return node;
    }
}

GC_UNROLLED void link_batch(builder *self, size_t words, gc_layer *layer, uint32_t first,
                            uint32_t end) {
    struct {
        uint32_t *arc, place;
    } wanted[2 * BATCH];
    size_t count = 0;
    for (uint32_t node = first; node < end; node++) {
        const uint64_t *before = self->from + node * words;
        uint64_t *after = self->pending + count * words;
        layer->next[node][0] = layer->next[node][1] = GC_DEAD_END;
        if (gc_pass_site(&self->remainders.move, false, words, before, after)) {
            wanted[count].arc = &layer->next[node][0];
            wanted[count++].place = place_of(self, words, after);
            after += words;
        }
        if (!gc_pass_site(&self->remainders.move, true, words, before, after)) continue;
        wanted[count].arc = &layer->next[node][1];
        wanted[count++].place = place_of(self, words, after);
    }
    for (size_t k = 0; k < count; k++)
        *wanted[k].arc = node_of(self, words, self->pending + k * words, wanted[k].place);
}

/* Gives the states of `from` as many words as the move has. */
static bool widen_states(builder *self, uint32_t count) {
    const size_t old = self->from_words, words = self->remainders.move.words;
    if (old == words) return true;
    uint64_t *wider;
    if (!GC_NEW_ZEROED(&self->scratch, wider, (uint64_t)count * words)) return false;
    for (size_t node = GC_ROOT; node < count; node++)
        memcpy(wider + node * words, self->from + node * old, old * sizeof *wider);
    gc_arena_free(&self->scratch, self->from);
    self->from = wider;
    self->from_words = words;
    return true;
}

static bool may_link(const builder *self, uint32_t nodes) {
    if (!self->is_alone) return gc_meter_poll(self->scratch.meter);
    const uint64_t each = NODE_WORK + WORD_WORK * self->remainders.move.words;
    return gc_meter_spend(self->scratch.meter,
                          (nodes < NODES_PER_POLL ? nodes : NODES_PER_POLL) * each);
}

/* Readies `to` and an empty table for so many states. */
static bool start_layer(builder *self, size_t most, size_t words) {
    self->shift = (unsigned)__builtin_clzll(most + most / 4);
    const size_t places = (size_t)(UINT64_MAX >> self->shift) + 1;
    if (!GC_FIT(&self->scratch, self->to, 0, most * words) ||
        !GC_FIT(&self->scratch, self->table, 0, places) ||
        !GC_FIT(&self->scratch, self->pending, 0, 2 * BATCH * words))
        return false;
    memset(self->table, GC_DEAD_END, places * sizeof *self->table);
    self->count = GC_ROOT;
    return true;
}

static bool link_layer(builder *self, gc_layer *layer) {
    const size_t words = self->remainders.move.words;
    if (!widen_states(self, layer->count) || !start_layer(self, 2 * (size_t)layer->count, words))
        return false;
    layer->next[GC_DEAD_END][0] = layer->next[GC_DEAD_END][1] = GC_DEAD_END;
    for (uint32_t first = GC_ROOT; first < layer->count; first += BATCH) {
        if ((first - GC_ROOT) % NODES_PER_POLL == 0 && !may_link(self, layer->count - first))
            return false;
        const uint32_t end = layer->count - first < BATCH ? layer->count : first + BATCH;
        /* With the number of words known, the compiler unrolls the loops over them. */
        if (words == 1)
            link_batch(self, 1, layer, first, end);
        else if (words == 2)
            link_batch(self, 2, layer, first, end);
        else
            link_batch(self, words, layer, first, end);
    }
    uint64_t *spare = self->from;
    self->from = self->to;
    self->to = spare;
    return true;
}

static bool link_layers(builder *self, gc_arena *arena, const gc_sequence *sequence,
                        uint32_t most_in_layer, gc_diagram *diagram) {
    const int32_t sites = sequence->system.site_count;
    self->remainders = (gc_remainders){.arena = &self->scratch, .sequence = sequence};
    if (!GC_NEW(arena, diagram->layers, sites + 1) ||
        !GC_NEW_ZEROED(&self->scratch, self->from, self->count))
        return false;
    for (int32_t site = 0; site < sites; site++) {
        gc_layer *layer = &diagram->layers[site];
        layer->count = self->count;
        diagram->nodes += layer->count;
        if (layer->count > diagram->widest) diagram->widest = layer->count;

        if (layer->count > most_in_layer) return gc_meter_halt(arena->meter, GC_CAUSE_EFFORT);
        if (!GC_NEW(arena, layer->next, layer->count) ||
            !gc_remainders_advance(&self->remainders) || !link_layer(self, layer))
            return false;
    }
    diagram->layers[sites] = (gc_layer){.count = self->count};
    diagram->words = self->from_words;
    diagram->built = diagram->nodes;
    return true;
}

/* `later` has the new names of the next layer's nodes, and `names` gets this one's. */
static bool reduce_layer(builder *self, gc_arena *arena, gc_layer *layer, const uint32_t *later,
                         uint32_t *names) {
    if (!may_link(self, 0) || !start_layer(self, layer->count + 1, 1)) return false;
    names[GC_DEAD_END] = GC_DEAD_END;
    for (uint32_t first = GC_ROOT; first < layer->count; first += BATCH) {
        const uint32_t count = layer->count - first < BATCH ? layer->count - first : BATCH;
        uint32_t places[BATCH];
        for (uint32_t k = 0; k < count; k++) {
            self->pending[k] = (uint64_t)later[layer->next[first + k][1]] << HALF |
                               later[layer->next[first + k][0]];
            places[k] = place_of(self, 1, &self->pending[k]);
        }
        for (uint32_t k = 0; k < count; k++)
            names[first + k] =
                self->pending[k] ? node_of(self, 1, &self->pending[k], places[k]) : GC_DEAD_END;
    }
    gc_arena_free(arena, layer->next);
    layer->count = self->count;
    if (!GC_NEW(arena, layer->next, layer->count)) return false;
    self->to[GC_DEAD_END] = 0;
    for (uint32_t node = 0; node < layer->count; node++) {
        layer->next[node][0] = (uint32_t)self->to[node];
        layer->next[node][1] = (uint32_t)(self->to[node] >> HALF);
    }
    return true;
}

/* Goes back from the last layer. It drops the nodes with no path to that, and merges those with the
 * same arcs. Forbidden sets alone leave neither kind. */
static bool reduce(builder *self, gc_arena *arena, int32_t sites, gc_diagram *diagram) {
    uint32_t *later, *names;
    if (!GC_NEW(&self->scratch, later, diagram->widest) ||
        !GC_NEW(&self->scratch, names, diagram->widest))
        return false;
    later[GC_DEAD_END] = GC_DEAD_END;
    later[GC_ROOT] = GC_ROOT;
    diagram->nodes = diagram->widest = 0;
    for (gc_layer *layer = diagram->layers + sites; layer-- > diagram->layers;) {
        if (!reduce_layer(self, arena, layer, later, names)) return false;
        diagram->nodes += layer->count;
        if (layer->count > diagram->widest) diagram->widest = layer->count;
        uint32_t *spare = later;
        later = names;
        names = spare;
    }
    return true;
}

bool gc_diagram_build(gc_arena *arena, const gc_sequence *sequence, uint32_t most_in_layer,
                      bool is_alone, gc_diagram *diagram) {
    builder self = {.scratch = gc_arena_start(arena->meter),
                    .is_alone = is_alone,
                    .from_words = 1,
                    .count = GC_ROOT + 1};
    *diagram = (gc_diagram){0};
    bool is_built = link_layers(&self, arena, sequence, most_in_layer, diagram);
    diagram->widest_built = diagram->widest;
    if (is_built && sequence->system.weights)
        is_built = reduce(&self, arena, sequence->system.site_count, diagram);
    gc_arena_clear(&self.scratch);
    return is_built;
}
