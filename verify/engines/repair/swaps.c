/* The blanks must hit every set, so this is a search for a cheap hitting set. It keeps the blanks
 * cheaper than the best so far, and moves them to hit the sets that are left full. A set that stays
 * full gains weight, which drives the search out of local optima. */
#include "verify/engines/repair/swaps.h"

#include "models/base/array.h"

#include <stdlib.h>

enum {
    NONE = -1,
    FIRST_WEIGHT = 10,    /* Of a set. It gains 1 each time that it is picked while full. */
    STAKE_SCALE = 1 << 8, /* Stakes are compared for each unit of worth, to this precision. */
    AGE_BITS = 24,        /* A search has fewer swaps than these can count. */
    STEPS_PER_LINK = 8,   /* To visit one set of a site. */
    STEPS_PER_MOVE = 20,  /* Of a blank in the heap. */
    POLL_STEPS = 1 << 22
};

typedef struct {
    /* Its stake for each unit of worth, above the swap at which it last changed. An X's stake is
     * the weight of its full sets, and a blank's the weight of the sets that it alone hits. */
    int64_t key;
    int64_t unit;          /* What a weight of 1 adds to the key. */
    int32_t first, degree; /* Its sets, within `links`. */
    int32_t place;         /* In `blanks`; NONE for an X. */
    int32_t worth;
} site_state;

typedef struct {
    int32_t blank_count;
    int32_t blank_names; /* The exclusive or of its blanks, which names the last one. */
    int32_t weight;
    int32_t place; /* In `full`, while it has no blank. */
} set_state;

typedef struct {
    int64_t key;
    int32_t site;
} heap_entry;

struct gc_swaps {
    const gc_system *system;
    GC_ARRAY(site_state) sites;
    GC_ARRAY(set_state) sets;
    GC_ARRAY(int32_t) links, full;
    GC_ARRAY(heap_entry) blanks; /* A binary heap, with the least key on top. */
    int64_t cost;                /* The worth of the blanks. */
    int64_t swap;                /* The number of the swap under way. */
    uint64_t spent;
};

gc_swaps *gc_swaps_new(void) {
    return calloc(1, sizeof(gc_swaps));
}

void gc_swaps_free(gc_swaps *swaps) {
    if (!swaps) return;
    free(swaps->sites.items);
    free(swaps->sets.items);
    free(swaps->links.items);
    free(swaps->blanks.items);
    free(swaps->full.items);
    free(swaps);
}

bool gc_swaps_load(gc_swaps *swaps, const gc_system *system) {
    const size_t site_count = (size_t)system->site_count,
                 constraint_count = (size_t)system->constraint_count;
    const int32_t link_count = system->starts[constraint_count];
    swaps->system = system;
    swaps->blanks.count = swaps->full.count = 0;
    if (!GC_RESERVE(&swaps->sites, site_count) || !GC_RESERVE(&swaps->blanks, site_count) ||
        !GC_RESERVE(&swaps->sets, constraint_count) ||
        !GC_RESERVE(&swaps->full, constraint_count) ||
        !GC_RESERVE(&swaps->links, (size_t)link_count + 1))
        return false;
    site_state *sites = swaps->sites.items;
    for (size_t k = 0; k < site_count; k++) {
        const int32_t worth = system->sites[k].worth;
        const int64_t scaled = (STAKE_SCALE + worth - 1) / worth;
        sites[k] = (site_state){.unit = scaled << AGE_BITS, .worth = worth};
    }
    for (int32_t k = 0; k < link_count; k++) sites[system->members[k]].degree++;
    for (int32_t k = 0, end = 0; k < system->site_count; k++) {
        end += sites[k].degree;
        sites[k].first = end;
    }
    for (int32_t set = 0; set < system->constraint_count; set++)
        for (int32_t k = system->starts[set]; k < system->starts[set + 1]; k++)
            swaps->links.items[--sites[system->members[k]].first] = set;
    return true;
}

static void add_stakes(gc_swaps *self, int32_t set, int32_t weight) {
    const int32_t *member = self->system->members + self->system->starts[set];
    const int32_t *end = self->system->members + self->system->starts[set + 1];
    self->spent += (uint64_t)(end - member);
    for (; member < end; member++) {
        site_state *site = &self->sites.items[*member];
        site->key += site->unit * weight;
    }
}

static void put_blank(gc_swaps *self, size_t place, heap_entry entry) {
    self->blanks.items[place] = entry;
    self->sites.items[entry.site].place = (int32_t)place;
}

/* Puts a blank in the heap, above or below the free `place`. */
static void settle_blank(gc_swaps *self, size_t place, int32_t site) {
    const heap_entry *heap = self->blanks.items, entry = {self->sites.items[site].key, site};
    for (; place && heap[(place - 1) / 2].key > entry.key; place = (place - 1) / 2)
        put_blank(self, place, heap[(place - 1) / 2]);
    for (size_t child = 2 * place + 1; child < self->blanks.count; child = 2 * place + 1) {
        child += child + 1 < self->blanks.count && heap[child + 1].key < heap[child].key;
        if (heap[child].key >= entry.key) break;
        put_blank(self, place, heap[child]);
        place = child;
    }
    put_blank(self, place, entry);
}

static void add_stake(gc_swaps *self, int32_t blank, int32_t weight) {
    site_state *site = &self->sites.items[blank];
    site->key += site->unit * weight;
    settle_blank(self, (size_t)site->place, blank);
    self->spent += STEPS_PER_MOVE;
}

/* A site's stake is the same just before and just after it changes. */
static void note_change(gc_swaps *self, site_state *site, int64_t key_before) {
    site->key = (key_before >> AGE_BITS << AGE_BITS) + self->swap;
    self->spent += (uint64_t)site->degree * STEPS_PER_LINK;
}

static void make_blank(gc_swaps *self, int32_t index) {
    site_state *site = &self->sites.items[index];
    const int64_t key = site->key;
    self->cost += site->worth;
    const int32_t *link = self->links.items + site->first, *end = link + site->degree;
    for (; link < end; link++) {
        set_state *set = &self->sets.items[*link];
        if (set->blank_count == 1) add_stake(self, set->blank_names, -set->weight);
        set->blank_names ^= index;
        if (set->blank_count++) continue;
        add_stakes(self, *link, -set->weight);
        const int32_t last = self->full.items[--self->full.count];
        self->full.items[set->place] = last;
        self->sets.items[last].place = set->place;
    }
    note_change(self, site, key);
    settle_blank(self, self->blanks.count++, index);
}

static void make_x(gc_swaps *self, int32_t index) {
    site_state *site = &self->sites.items[index];
    const int64_t key = site->key;
    const int32_t last = self->blanks.items[--self->blanks.count].site;
    if (last != index) settle_blank(self, (size_t)site->place, last);
    site->place = NONE;
    self->cost -= site->worth;
    const int32_t *link = self->links.items + site->first, *end = link + site->degree;
    for (; link < end; link++) {
        set_state *set = &self->sets.items[*link];
        set->blank_names ^= index;
        if (--set->blank_count == 1) add_stake(self, set->blank_names, set->weight);
        if (set->blank_count) continue;
        add_stakes(self, *link, set->weight);
        set->place = (int32_t)self->full.count;
        self->full.items[self->full.count++] = *link;
    }
    note_change(self, site, key);
}

/* The blank with least at stake; of equals, the one that has waited longest. */
static int32_t cheapest_blank(const gc_swaps *self, int32_t barred) {
    const heap_entry *heap = self->blanks.items;
    if (heap[0].site != barred || self->blanks.count == 1) return heap[0].site;
    return self->blanks.count > 2 && heap[2].key < heap[1].key ? heap[2].site : heap[1].site;
}

/* The site of a full set with most at stake; of equals, the one that has waited longest. */
static int32_t best_member(const gc_swaps *self, int32_t set, int32_t barred) {
    const int64_t age_bits = (INT64_C(1) << AGE_BITS) - 1;
    int32_t chosen = barred;
    int64_t most = INT64_MIN;
    for (int32_t k = self->system->starts[set]; k < self->system->starts[set + 1]; k++) {
        const int32_t index = self->system->members[k];
        const int64_t key = self->sites.items[index].key ^ age_bits;
        if (key <= most || index == barred) continue;
        most = key;
        chosen = index;
    }
    return chosen;
}

/* Takes up a filling as it is, with all sets of one weight. */
static void take_up(gc_swaps *self, const bool *is_x) {
    const gc_system *system = self->system;
    self->blanks.count = self->full.count = 0;
    self->cost = self->swap = 0;
    self->spent = (uint64_t)system->starts[system->constraint_count] * 2;
    for (int32_t index = 0; index < system->site_count; index++) {
        site_state *site = &self->sites.items[index];
        site->key = 0;
        site->place = NONE;
        if (is_x[index]) continue;
        settle_blank(self, self->blanks.count++, index);
        self->cost += site->worth;
    }
    for (int32_t index = 0; index < system->constraint_count; index++) {
        set_state set = {.weight = FIRST_WEIGHT, .place = (int32_t)self->full.count};
        for (int32_t k = system->starts[index]; k < system->starts[index + 1]; k++) {
            const bool is_blank = !is_x[system->members[k]];
            set.blank_count += is_blank;
            set.blank_names ^= is_blank ? system->members[k] : 0;
        }
        self->sets.items[index] = set;
        if (set.blank_count == 1) add_stake(self, set.blank_names, FIRST_WEIGHT);
        if (set.blank_count) continue;
        add_stakes(self, index, FIRST_WEIGHT);
        self->full.items[self->full.count++] = index;
    }
}

static void mend_and_fill(gc_swaps *self) {
    while (self->full.count)
        make_blank(self, best_member(self, self->full.items[self->full.count - 1], NONE));
    for (int32_t index = 0; index < self->system->site_count; index++) {
        const site_state *site = &self->sites.items[index];
        if (site->place != NONE && site->key >> AGE_BITS == 0) make_x(self, index);
    }
}

static void record(gc_swaps *self, bool *is_x) {
    self->spent += (uint64_t)self->system->site_count;
    for (int32_t k = 0; k < self->system->site_count; k++)
        is_x[k] = self->sites.items[k].place == NONE;
}

uint64_t gc_swaps_search(gc_swaps *swaps, bool *is_x, uint64_t work, const gc_budget *budget,
                         gc_random *random) {
    take_up(swaps, is_x);
    mend_and_fill(swaps);
    record(swaps, is_x);
    int64_t least = swaps->cost;
    int32_t blanked = NONE, marked = NONE;
    uint64_t polled = 0;
    while (least && swaps->spent < work && ++swaps->swap < INT64_C(1) << AGE_BITS) {
        if (swaps->spent - polled >= POLL_STEPS) {
            if (gc_budget_poll(budget, NULL)) break;
            polled = swaps->spent;
        }
        while (swaps->cost >= least) {
            marked = cheapest_blank(swaps, blanked);
            make_x(swaps, marked);
        }
        if (swaps->full.count) {
            const int32_t target = swaps->full.items[gc_random_below(random, swaps->full.count)];
            swaps->sets.items[target].weight++;
            add_stakes(swaps, target, 1);
            blanked = best_member(swaps, target, marked);
            make_blank(swaps, blanked);
        }
        if (swaps->full.count || swaps->cost > least) continue;
        least = swaps->cost;
        record(swaps, is_x);
    }
    return swaps->spent;
}
