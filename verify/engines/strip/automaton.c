#include "verify/engines/strip/automaton.h"

#include "verify/engines/strip/steps.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 64, /* states whose look-ups are under way together, to hide the memory's delay */
    STATES_PER_POLL = 1 << 16,
    FIRST_SLOTS = 8 * BATCH,
    CHECKER_BYTES = 2 << 20, /* for the rest of a theorem */
    CHECKER_BYTES_A_PLACE = 300 << 10
};

/* The states that have been met at one place. */
typedef struct state_table {
    uint64_t *masks;
    uint32_t *slots;
    size_t slot_count; /* a power of two */
    size_t room;       /* for masks and for arcs */
    uint32_t expanded; /* the states before this have their arcs */
} state_table;

typedef struct builder {
    gc_automaton *automaton;
    gc_strip_steps remainders;
    state_table tables[GC_MAX_STRIP_WIDTH];
    uint64_t most_size;
    uint64_t slot_count; /* of all tables */
    const gc_budget *budget;
} builder;

static uint64_t hash_of(const uint64_t *mask, size_t words) {
    uint64_t hash = words;
    while (words--) {
        hash = (hash + mask[words]) * UINT64_C(0xD6E8FEB86659FD93);
        hash = (hash ^ hash >> 29) * UINT64_C(0xD6E8FEB86659FD93);
    }
    return hash >> 32;
}

/* A strip is of no use unless its check fits too. The checker keeps only the arcs, so it is enough
 * to count these tables with their unfilled room, half of the largest again, and its remainders. */
static gridcert_status afford(const builder *self, size_t largest, gridcert_error *error) {
    const uint64_t per_state = (self->remainders.words + 1) * sizeof(uint64_t);
    const uint64_t per_slot = sizeof(uint32_t) + per_state * 3 / 4;
    const uint64_t fixed = CHECKER_BYTES + (uint64_t)self->automaton->width * CHECKER_BYTES_A_PLACE;
    return gc_budget_afford(self->budget, fixed + (self->slot_count + largest / 2) * per_slot,
                            "the strip", error);
}

static gridcert_status double_table(builder *self, int place, gridcert_error *error) {
    const size_t words = self->remainders.words;
    gc_automaton_place *states = &self->automaton->places[place];
    state_table *table = &self->tables[place];
    const size_t more = table->slot_count ? table->slot_count : FIRST_SLOTS;
    self->slot_count += more;
    table->slot_count += more;
    GC_TRY(afford(self, table->slot_count, error));
    table->room = table->slot_count / 4 * 3;
    free(table->slots);
    table->slots = calloc(table->slot_count, sizeof *table->slots);
    uint64_t *masks = realloc(table->masks, table->room * words * sizeof *masks);
    if (masks) table->masks = masks;
    uint32_t(*arcs)[2] = realloc(states->arcs, table->room * sizeof *arcs);
    if (arcs) states->arcs = arcs;
    if (!table->slots || !masks || !arcs) return gc_out_of_memory(error);

    for (uint32_t state = 1; state < states->state_count; state++) {
        if (state % STATES_PER_POLL == 0) GC_TRY(gc_budget_poll(self->budget, error));
        size_t slot = hash_of(masks + state * words, words) & (table->slot_count - 1);
        while (table->slots[slot]) slot = (slot + 1) & (table->slot_count - 1);
        table->slots[slot] = state;
    }
    return GRIDCERT_OK;
}

static bool is_same(const uint64_t *a, const uint64_t *b, size_t words) {
    while (words && a[words - 1] == b[words - 1]) words--;
    return words == 0;
}

/* The table must have room for one more. */
static uint32_t intern(builder *self, int place, const uint64_t *mask, uint64_t hash) {
    if (mask[0] & 1) return GC_DEAD_STATE;
    const size_t words = self->remainders.words;
    state_table *table = &self->tables[place];
    size_t slot = hash & (table->slot_count - 1);
    for (; table->slots[slot]; slot = (slot + 1) & (table->slot_count - 1))
        if (is_same(table->masks + table->slots[slot] * words, mask, words))
            return table->slots[slot];
    const uint32_t state = self->automaton->places[place].state_count++;
    assert(state < table->room);
    memcpy(table->masks + state * words, mask, words * sizeof *mask);
    self->automaton->state_count++;
    self->automaton->size += words;
    return table->slots[slot] = state;
}

/* Writes the masks after an empty cell and after an X, one after the other. */
static inline void follow(const gc_strip_steps *remainders, size_t words, int place,
                          const uint64_t *mask, uint64_t *restrict after) {
    const uint64_t *steps = gc_strip_step(remainders, place, 0);
    memcpy(after, steps, 2 * words * sizeof *after);
    for (size_t word = 0; word < words; word++)
        for (uint64_t bits = mask[word]; bits; bits &= bits - 1) {
            const uint64_t *step = steps + (64 * word + (size_t)__builtin_ctzll(bits)) * 2 * words;
            for (size_t k = 0; k < 2 * words; k++) after[k] |= step[k];
        }
}

static void expand_batch(builder *self, int place, int next, size_t count) {
    const size_t words = self->remainders.words;
    state_table *from = &self->tables[place], *to = &self->tables[next];
    uint64_t after[2 * BATCH * GC_MAX_STATE_WORDS], hashes[2 * BATCH];
    for (size_t k = 0; k < count; k++) {
        const uint64_t *mask = from->masks + (from->expanded + k) * words;
        /* With the usual size as a constant, the compiler keeps both masks in a register. */
        if (words == 1)
            follow(&self->remainders, 1, place, mask, after + 2 * k);
        else
            follow(&self->remainders, words, place, mask, after + 2 * k * words);
    }
    for (size_t k = 0; k < 2 * count; k++) {
        hashes[k] = hash_of(after + k * words, words) & (to->slot_count - 1);
        __builtin_prefetch(to->slots + hashes[k]);
    }
    for (size_t k = 0; k < 2 * count; k++)
        __builtin_prefetch(to->masks + to->slots[hashes[k]] * words);
    uint32_t(*arcs)[2] = self->automaton->places[place].arcs + from->expanded;
    for (size_t k = 0; k < 2 * count; k++)
        arcs[k / 2][k % 2] = intern(self, next, after + k * words, hashes[k]);
    from->expanded += (uint32_t)count;
}

static gridcert_status expand_place(builder *self, int place, gridcert_error *error) {
    const gc_automaton *automaton = self->automaton;
    const int next = (place + 1) % automaton->width;
    for (size_t batches = 0;; batches++) {
        const size_t left = automaton->places[place].state_count - self->tables[place].expanded;
        if (!left) return GRIDCERT_OK;
        if (automaton->size > self->most_size)
            return gc_stop(self->budget, GC_CAUSE_EFFORT, error,
                           "a strip of width %d has too many states", automaton->width);
        if (batches % (STATES_PER_POLL / BATCH / GC_MAX_STATE_WORDS) == 0)
            GC_TRY(gc_budget_poll(self->budget, error));
        if (automaton->places[next].state_count + 2 * BATCH > self->tables[next].room)
            GC_TRY(double_table(self, next, error));
        expand_batch(self, place, next, left < BATCH ? left : BATCH);
    }
}

static gridcert_status mark_ends(const builder *self, gridcert_error *error) {
    gc_automaton *automaton = self->automaton;
    const size_t words = self->remainders.words;
    automaton->may_end = calloc(automaton->places[0].state_count, sizeof *automaton->may_end);
    if (!automaton->may_end) return gc_out_of_memory(error);
    for (size_t state = 1; state < automaton->places[0].state_count; state++) {
        uint64_t completed = 0;
        for (size_t k = 0; k < words; k++)
            completed |= self->tables[0].masks[state * words + k] & self->remainders.clipped[k];
        automaton->may_end[state] = !completed;
    }
    return GRIDCERT_OK;
}

static gridcert_status list_states(builder *self, gridcert_error *error) {
    gc_automaton *automaton = self->automaton;
    for (int place = 0; place < automaton->width; place++) {
        automaton->places[place].state_count = self->tables[place].expanded = 1;
        GC_TRY(double_table(self, place, error));
        memset(automaton->places[place].arcs, GC_DEAD_STATE, sizeof *automaton->places->arcs);
    }
    const uint64_t *start = self->remainders.start;
    automaton->start = intern(self, 0, start, hash_of(start, self->remainders.words));
    /* Once a whole rank brings no new state to place 0, no place has one. */
    while (self->tables[0].expanded < automaton->places[0].state_count)
        for (int place = 0; place < automaton->width; place++)
            GC_TRY(expand_place(self, place, error));
    return mark_ends(self, error);
}

static void free_builder(builder *self) {
    free(self->remainders.steps);
    for (int place = 0; place < GC_MAX_STRIP_WIDTH; place++) {
        free(self->tables[place].masks);
        free(self->tables[place].slots);
    }
    free(self);
}

gridcert_status gc_automaton_build(gc_automaton *automaton, gc_strip_boards boards,
                                   uint64_t most_size, const gc_budget *budget,
                                   gridcert_error *error) {
    assert(most_size < UINT32_MAX / 2);
    *automaton = (gc_automaton){.width = boards.width};
    builder *self = calloc(1, sizeof *self);
    if (!self) return gc_out_of_memory(error);
    *self = (builder){.automaton = automaton, .most_size = most_size, .budget = budget};
    gridcert_status status = gc_list_strip_steps(&self->remainders, boards, budget, error);
    if (!status) status = list_states(self, error);
    free_builder(self);
    return status;
}

void gc_automaton_free(gc_automaton *automaton) {
    for (int place = 0; place < automaton->width; place++) free(automaton->places[place].arcs);
    free(automaton->may_end);
    *automaton = (gc_automaton){0};
}
