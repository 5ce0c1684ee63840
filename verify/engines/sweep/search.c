/* Few states meet at any one site, so they are merged only at the end of a stage of several sites.
 * They are held in heaps, by their hash. Each heap is first extended on its own, and then each new
 * heap merges its part of them all. The number of heaps depends on the number of states alone, so
 * the result does not depend on the threads. */
#include "verify/engines/sweep/search.h"

#include "models/base/parallel.h"
#include "verify/engines/sweep/weigh.h"

#include <math.h>
#include <string.h>

/* A state is a row of words, padded with zeros to whole chunks. */
enum { SLACK, PARENT, XS, NODES, CHUNK = 4 };

enum {
    MOST_STAGE_SITES = 8,
    STATES_PER_HEAP = 4096,
    MOST_HEAPS = 512,
    BATCH = 128,
    SHORT_STATE = 12, /* Words. */
    MOST_STATES = 1 << 30,
    MOST_EXACT_SLACK = INT16_MAX - 1, /* A leaning that was cut short loses more than this. */
    STEP_WORK = 8,
    SEAT_WORK = 2,
    MERGE_WORK = 20,
    STAGE_WORK = 500,
    BINS = 1024
};

typedef struct {
    gc_edge edge;
    uint32_t slack;
} tie;

typedef struct {
    uint32_t *states;
    uint32_t count, first; /* `first` numbers its first state among all. */
    tie *ties;             /* The other ways into its states. */
    uint32_t tie_count;
    uint32_t *sorted, *starts; /* Once extended: its states, by the heap that they go to. */
    uint64_t steps;
} heap;

/* A site in one band. */
typedef struct {
    uint32_t (*next)[2];
    const int16_t *leanings;
    size_t word;
} gate;

typedef struct {
    uint32_t *rows[2], *table;
} workspace;

typedef struct {
    const gc_cover *cover;
    gc_search *search;
    gc_arena arena;
    size_t words;
    int32_t first, sites;  /* Of the stage. */
    gc_image_stage images; /* If the cover has any. Its mark follows the nodes of a state. */
    gate *gates;           /* By seat, from the stage's first. */
    heap *old, *new;
    size_t old_count, new_count;
    uint64_t states, peak;
    workspace spaces[GC_MAX_THREADS];
} sweep;

static inline void copy_state(uint32_t *restrict to, const uint32_t *restrict from, size_t words) {
    for (size_t k = 0; k < words; k += CHUNK) memcpy(to + k, from + k, CHUNK * sizeof *to);
}

static inline uint64_t hash_of(const uint32_t *state, size_t words) {
    uint64_t hash = state[NODES];
    for (size_t k = NODES + 1; k < words; k += 2) {
        uint64_t pair;
        memcpy(&pair, state + k, sizeof pair);
        hash = (hash << 23 | hash >> 41) * UINT64_C(0xbf58476d1ce4e5b9) + pair;
    }
    return (hash ^ hash >> 31) * UINT64_C(0x9e3779b97f4a7c15);
}

/* Both successors of a short state are written, and the count passes over those that are dropped:
 * no branch to predict. `to` has room for twice the states. Returns how many it holds. */
static inline __attribute__((always_inline)) size_t step(const gate *gates, size_t gate_count,
                                                         size_t words, uint32_t bit,
                                                         const uint32_t *from, size_t count,
                                                         uint32_t *restrict to) {
    uint32_t *out = to;
    for (const uint32_t *state = from; state < from + count * words; state += words) {
        int32_t slacks[2] = {(int32_t)state[SLACK], (int32_t)state[SLACK]};
        for (size_t k = 0; k < gate_count; k++) {
            const uint32_t node = state[gates[k].word];
            slacks[0] -= gc_loss(gates[k].leanings[node], 0);
            slacks[1] -= gc_loss(gates[k].leanings[node], 1);
            slacks[0] = gates[k].next[node][0] == GC_DEAD_END ? -1 : slacks[0];
            slacks[1] = gates[k].next[node][1] == GC_DEAD_END ? -1 : slacks[1];
        }
        for (int x = 0; x < 2; x++) {
            if (words > SHORT_STATE && slacks[x] < 0) continue;
            copy_state(out, state, words);
            for (size_t k = 0; k < gate_count; k++)
                out[gates[k].word] = gates[k].next[state[gates[k].word]][x];
            out[SLACK] = (uint32_t)slacks[x];
            out[XS] = state[XS] | (x ? bit : 0);
            out += slacks[x] >= 0 ? words : 0;
        }
    }
    return (size_t)(out - to) / words;
}

/* Takes `count` states in `space->rows[0]` through the stage, and leaves the result there. */
static bool extend_batch(sweep *self, workspace *space, heap *own, size_t *count) {
    const int32_t *starts = self->cover->seat_starts + self->first;
    for (int32_t k = 0; k < self->sites && *count; k++) {
        const gate *gates = self->gates + (starts[k] - starts[0]);
        const size_t gate_count = (size_t)(starts[k + 1] - starts[k]), words = self->words;
        if (!GC_FIT(&self->arena, space->rows[1], 0, 2 * *count * words)) return false;
        uint32_t *from = space->rows[0], *to = space->rows[1];
        own->steps += *count;
        /* With the number of gates known, the compiler keeps them in registers. */
        if (gate_count == 1)
            *count = step(gates, 1, words, 1U << k, from, *count, to);
        else if (gate_count == 2)
            *count = step(gates, 2, words, 1U << k, from, *count, to);
        else
            *count = step(gates, gate_count, words, 1U << k, from, *count, to);
        space->rows[0] = to;
        space->rows[1] = from;
    }
    return true;
}

/* Returns how many of the `count` states are still needed, which it moves to the front. */
static size_t keep_images(const sweep *self, uint32_t *states, size_t count) {
    const size_t words = self->words, mark = NODES + (size_t)self->cover->place_count;
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        uint32_t *state = states + k * words;
        if (!gc_keeps_image(&self->images, state[XS], state + mark)) continue;
        if (kept != k) copy_state(states + kept * words, state, words);
        kept++;
    }
    return kept;
}

static size_t heap_of(const sweep *self, const uint32_t *state) {
    return (hash_of(state, self->words) >> 32) * self->new_count >> 32;
}

static bool sort_heap(sweep *self, workspace *space, heap *own) {
    if (!GC_NEW_ZEROED(&self->arena, own->starts, self->new_count + 1) ||
        !GC_NEW(&self->arena, own->sorted, own->count) ||
        !GC_FIT(&self->arena, space->table, 0, own->count))
        return false;
    for (uint32_t k = 0; k < own->count; k++) {
        space->table[k] = (uint32_t)heap_of(self, own->states + k * self->words);
        own->starts[space->table[k]]++;
    }
    for (size_t k = 0; k < self->new_count; k++) own->starts[k + 1] += own->starts[k];
    for (uint32_t k = own->count; k-- > 0;) own->sorted[--own->starts[space->table[k]]] = k;
    return true;
}

static void extend_heap(void *context, size_t index, unsigned worker) {
    sweep *self = context;
    heap *own = &self->old[index];
    workspace *space = &self->spaces[worker];
    const size_t words = self->words, size = words * sizeof(uint32_t);
    uint32_t *extended = NULL;
    size_t total = 0;
    for (uint32_t first = 0; first < own->count; first += BATCH) {
        size_t count = own->count - first < BATCH ? own->count - first : BATCH;
        if (first % STATES_PER_HEAP == 0 && !gc_meter_poll(self->arena.meter)) return;
        if (!GC_FIT(&self->arena, space->rows[0], 0, count * words)) return;
        memcpy(space->rows[0], own->states + first * words, count * size);
        for (uint32_t k = 0; k < count; k++) {
            space->rows[0][k * words + PARENT] = own->first + first + k;
            space->rows[0][k * words + XS] = 0;
        }
        if (!extend_batch(self, space, own, &count)) return;
        if (self->cover->images) count = keep_images(self, space->rows[0], count);
        const size_t room = total + count < own->count ? own->count : total + count;
        if (!GC_FIT(&self->arena, extended, total * words, room * words)) return;
        memcpy(extended + total * words, space->rows[0], count * size);
        total += count;
    }
    gc_arena_free(&self->arena, own->states);
    own->states = extended;
    own->count = (uint32_t)total;
    sort_heap(self, space, own);
}

static bool same_nodes(const uint32_t *a, const uint32_t *b, size_t words) {
    uint32_t differs = 0;
    for (size_t k = NODES; k < words; k++) differs |= a[k] ^ b[k];
    return !differs;
}

/* Equal nodes have equal futures, so only the most slack is kept. */
static bool merge_state(sweep *self, heap *own, uint32_t *table, size_t mask,
                        const uint32_t *state) {
    const size_t words = self->words;
    size_t place = hash_of(state, words) >> 20 & mask;
    while (table[place] && !same_nodes(own->states + (table[place] - 1) * words, state, words))
        place = (place + 1) & mask;
    const bool is_new = !table[place];
    if (is_new) table[place] = ++own->count;
    uint32_t *known = own->states + (table[place] - 1) * words;
    if (is_new || state[SLACK] > known[SLACK]) {
        copy_state(known, state, words);
    } else if (state[SLACK] == known[SLACK] && self->search->keeps_ties) {
        if (!GC_FIT(&self->arena, own->ties, own->tie_count, own->tie_count + 1)) return false;
        own->ties[own->tie_count++] =
            (tie){{state[PARENT], table[place] - 1, state[XS]}, state[SLACK]};
    }
    return true;
}

static void merge_heap(void *context, size_t index, unsigned worker) {
    enum { AHEAD = 8 };
    sweep *self = context;
    heap *own = &self->new[index];
    workspace *space = &self->spaces[worker];
    const size_t words = self->words;
    size_t most = 0, places = 2;
    for (const heap *old = self->old; old < self->old + self->old_count; old++)
        most += old->starts[index + 1] - old->starts[index];
    while (places < 2 * most) places *= 2;
    if (!gc_meter_poll(self->arena.meter) || !GC_NEW(&self->arena, own->states, most * words) ||
        !GC_FIT(&self->arena, space->table, 0, places))
        return;
    memset(space->table, 0, places * sizeof *space->table);
    for (const heap *old = self->old; old < self->old + self->old_count; old++)
        for (uint32_t k = old->starts[index], end = old->starts[index + 1]; k < end; k++) {
            if (k + AHEAD < end) __builtin_prefetch(old->states + old->sorted[k + AHEAD] * words);
            if (!merge_state(self, own, space->table, places - 1,
                             old->states + old->sorted[k] * words))
                return;
        }
    uint32_t kept = 0;
    for (uint32_t k = 0; k < own->tie_count; k++)
        if (own->ties[k].slack == own->states[own->ties[k].edge.to * words + SLACK])
            own->ties[kept++] = own->ties[k];
    own->tie_count = kept;
}

/* Keeps the `beam` states with most slack, as nearly as bins of it can tell them apart. */
static void narrow_beam(sweep *self) {
    const size_t words = self->words;
    const uint32_t bin_width = (uint32_t)(self->cover->scale * self->cover->grain) / 128 + 1;
    uint32_t best = 0, counts[BINS + 1] = {0}, room = self->search->beam, last = 0;
    for (const heap *own = self->new; own < self->new + self->new_count; own++)
        for (size_t k = 0; k < own->count; k++)
            if (own->states[k * words + SLACK] > best) best = own->states[k * words + SLACK];
    for (const heap *own = self->new; own < self->new + self->new_count; own++)
        for (size_t k = 0; k < own->count; k++) {
            const uint32_t bin = (best - own->states[k * words + SLACK]) / bin_width;
            counts[bin < BINS ? bin : BINS]++;
        }
    for (; last < BINS && counts[last] < room; last++) room -= counts[last];
    for (heap *own = self->new; own < self->new + self->new_count; own++) {
        uint32_t kept = 0;
        for (size_t k = 0; k < own->count; k++) {
            const uint32_t bin = (best - own->states[k * words + SLACK]) / bin_width;
            if (bin > last || (bin == last && room == 0)) continue;
            room -= bin == last;
            if (kept != k) copy_state(own->states + kept * words, own->states + k * words, words);
            kept++;
        }
        own->count = kept;
    }
    self->search->is_complete = false;
}

static uint64_t count_states(const heap *heaps, size_t count) {
    uint64_t states = 0;
    for (size_t k = 0; k < count; k++) states += heaps[k].count;
    return states;
}

static bool record_stage(sweep *self) {
    uint64_t edges = self->states;
    for (size_t k = 0; k < self->new_count; k++) edges += self->new[k].tie_count;
    if (edges > MOST_STATES) return gc_meter_halt(self->arena.meter, GC_CAUSE_MEMORY);
    gc_edge *edge = gc_trace_add(&self->search->trace, self->first, self->sites,
                                 (uint32_t)self->states, (uint32_t)edges);
    if (!edge) return false;
    uint32_t first = 0;
    for (heap *own = self->new; own < self->new + self->new_count; first += own++->count) {
        own->first = first;
        for (uint32_t k = 0; k < own->count; k++) {
            const uint32_t *state = own->states + k * self->words;
            *edge++ = (gc_edge){state[PARENT], first + k, state[XS]};
        }
        for (uint32_t k = 0; k < own->tie_count; k++) {
            *edge = own->ties[k].edge;
            edge++->to += first;
        }
    }
    return true;
}

static void open_gates(sweep *self) {
    const gc_cover *cover = self->cover;
    const int32_t first = cover->seat_starts[self->first];
    for (int32_t k = first; k < cover->seat_starts[self->first + self->sites]; k++) {
        const gc_band *band = &cover->bands[cover->seats[k].band];
        const int32_t site = cover->seats[k].site;
        self->gates[k - first] = (gate){band->diagram.layers[site].next, band->leanings[site],
                                        NODES + (size_t)band->place};
    }
}

static void retire_heaps(sweep *self) {
    for (heap *own = self->old; own < self->old + self->old_count; own++) {
        void *blocks[] = {own->states, own->ties, own->sorted, own->starts};
        for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++)
            gc_arena_free(&self->arena, blocks[k]);
    }
    heap *spare = self->old;
    self->old = self->new;
    self->old_count = self->new_count;
    self->new = spare;
}

/* Stages are as long as they can be without the states multiplying unmerged. */
static int32_t next_length(const sweep *self, uint64_t before, uint64_t extended) {
    if (self->search->beam) return 1;
    if (extended > 2 * before) return (self->sites + 1) / 2;
    return self->sites + (2 * extended < 3 * before && self->sites < MOST_STAGE_SITES);
}

/* States that are near their peak last for two ranks at the least, or for as long again as they
 * have so far. So a hopeless search is given up while it is still cheap. */
static uint64_t foresee_work(const sweep *self) {
    if (2 * self->states < self->peak) return 0;
    const double sites = self->cover->sequence->system.site_count, states = (double)self->states;
    const double steps = (double)self->search->steps;
    const double ahead =
        fmin(fmax(2 * sqrt(sites), steps / states), sites - self->first - self->sites);
    return (uint64_t)(ahead * states / steps * (double)self->search->work);
}

static bool run_stage(sweep *self) {
    gc_meter *meter = self->arena.meter;
    gc_search *search = self->search;
    const uint64_t before = self->states;
    const unsigned threads = gc_threads_for(meter, before * MERGE_WORK);
    self->new_count = (size_t)(before / STATES_PER_HEAP) + 1;
    if (self->new_count > MOST_HEAPS) self->new_count = MOST_HEAPS;
    memset(self->new, 0, self->new_count * sizeof *self->new);
    open_gates(self);
    gc_parallel_for(threads, self->old_count, extend_heap, self);
    if (meter->halt) return false;
    gc_parallel_for(threads, self->new_count, merge_heap, self);
    if (meter->halt) return false;

    const uint64_t extended = count_states(self->old, self->old_count);
    const int32_t *starts = self->cover->seat_starts + self->first;
    const uint64_t seats = (uint64_t)((starts[self->sites] - starts[0]) / self->sites);
    const uint64_t work_before = search->work;
    for (const heap *own = self->old; own < self->old + self->old_count; own++) {
        search->steps += own->steps;
        search->work += own->steps * (STEP_WORK + SEAT_WORK * seats + self->words / 2);
    }
    search->work += extended * (MERGE_WORK + 2 * self->words) + STAGE_WORK;
    if (!gc_meter_spend(meter, search->work - work_before)) return false;
    if (search->beam && count_states(self->new, self->new_count) > search->beam) narrow_beam(self);
    self->states = count_states(self->new, self->new_count);
    if (self->states > self->peak) self->peak = self->states;
    search->foreseen = foresee_work(self);
    if (self->states &&
        (search->foreseen > search->most_work || search->work / 2 > search->most_work))
        return gc_meter_halt(meter, GC_CAUSE_EFFORT);
    if (search->most_states && self->states > search->most_states)
        return gc_meter_halt(meter, GC_CAUSE_MEMORY);
    if (!record_stage(self)) return false;
    retire_heaps(self);
    self->first += self->sites;
    self->sites = next_length(self, before, extended);
    return true;
}

static bool run_stages(sweep *self, int64_t slack) {
    const gc_cover *cover = self->cover;
    const int32_t sites = cover->sequence->system.site_count;
    self->words =
        ((size_t)cover->place_count + (cover->images != NULL) + NODES + CHUNK - 1) / CHUNK * CHUNK;
    if (!GC_NEW(&self->arena, self->gates, MOST_STAGE_SITES * (size_t)cover->most_seats) ||
        !GC_NEW(&self->arena, self->old, MOST_HEAPS) ||
        !GC_NEW(&self->arena, self->new, MOST_HEAPS))
        return false;
    *self->old = (heap){.count = 1};
    if (!GC_NEW_ZEROED(&self->arena, self->old->states, self->words)) return false;
    self->old->states[SLACK] = (uint32_t)slack;
    for (int32_t k = 0; k < cover->place_count; k++) self->old->states[NODES + k] = GC_ROOT;
    while (self->first < sites && self->states) {
        if (self->sites > sites - self->first) self->sites = sites - self->first;
        if (cover->images) {
            self->images =
                gc_image_stage_at(cover->images, self->first, self->sites, self->search->target);
            self->sites = self->images.sites;
        }
        if (!run_stage(self)) return false;
    }
    self->search->is_found = self->states > 0;
    return !self->states || gc_trace_finish(&self->search->trace);
}

bool gc_search_run(const gc_cover *cover, gc_search *search) {
    gc_meter *meter = cover->arena.meter;
    const int64_t slack = cover->most - search->target * cover->scale;
    search->trace = (gc_trace){.arena = gc_arena_start(meter)};
    search->is_found = false;
    search->is_complete = true;
    search->steps = search->work = search->foreseen = 0;
    search->swept = 0;
    if (slack < 0) return true;
    if (slack > MOST_EXACT_SLACK && !search->beam) return gc_meter_halt(meter, GC_CAUSE_EFFORT);
    sweep self = {.cover = cover,
                  .search = search,
                  .arena = gc_arena_start(meter),
                  .sites = 1,
                  .old_count = 1,
                  .states = 1};
    const bool is_done = run_stages(&self, slack < INT32_MAX / 2 ? slack : INT32_MAX / 2);
    search->swept = self.first;
    /* With more slack than is exact, a worse filling may have taken the place of a better one. */
    if (slack > MOST_EXACT_SLACK && (search->is_found || slack >= INT32_MAX / 2))
        search->is_complete = false;
    gc_arena_clear(&self.arena);
    return is_done;
}
