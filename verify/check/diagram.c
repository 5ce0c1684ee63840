/* After some sites, a set that has begun and holds only Xs so far has a remainder: its later sites,
 * which now may not all hold an X. A node stands for the remainders that a filling leaves, less any
 * that contains another of them and so forbids nothing more. Each remainder has a bit while some
 * filling can leave it. */
#include "diagram.h"

#include <string.h>

enum { WORD = 64, NONE = -1 };

check_keys check_keys_new(checker *self, size_t words, size_t most) {
    check_keys new = {.words = words, .index_size = 2};
    /* Numbers have 32 bits. More keys than that are past any limit on memory. */
    new.keys = check_alloc(self, most < CHECK_NO_NODE ? most : SIZE_MAX, words * sizeof *new.keys);
    while (new.index_size < most + most / 2) new.index_size *= 2;
    new.index = check_alloc(self, new.index_size, sizeof *new.index);
    return new;
}

void check_keys_release(checker *self, const check_keys *keys) {
    check_release(self, keys->keys);
    check_release(self, keys->index);
}

uint32_t check_keys_add(checker *self, check_keys *keys, const uint64_t *key) {
    const size_t words = keys->words;
    uint64_t hash = 0;
    for (size_t k = 0; k < words; k++)
        hash = (hash ^ hash >> 32 ^ key[k] ^ key[k] >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    for (size_t at = hash >> 32, probes = 1;; at++, probes++) {
        if (probes % 16 == 0) check_spend(self, 64 * words);
        uint32_t *entry = &keys->index[at & (keys->index_size - 1)];
        if (!*entry) {
            for (size_t k = 0; k < words; k++) keys->keys[keys->count * words + k] = key[k];
            *entry = (uint32_t)++keys->count;
            return *entry - 1;
        }
        const uint64_t *known = keys->keys + (*entry - 1) * words;
        size_t same = 0;
        while (same < words && known[same] == key[same]) same++;
        if (same == words) return *entry - 1;
    }
}

/* Rising sites. With none, the bit that it belongs to is free. */
typedef struct remainder {
    const int32_t *sites;
    int64_t size;
} remainder;

typedef struct builder {
    checker *check;
    remainder *live; /* By bit. */
    int64_t bits;
} builder;

/* What one site does to a node. Each mask has `words`. */
typedef struct move {
    size_t words;
    bool forbidden;      /* The site is a set by itself. */
    uint64_t *through;   /* The remainders that start with it. */
    int64_t *shortened;  /* By bit of those: the bit of the rest, or NONE if nothing is left. */
    uint64_t *begun;     /* The remainders of the sets that start with it. */
    uint64_t *contained; /* The remainders that lie inside another. */
    uint64_t *around;    /* By bit of those: a mask of such others. */
} move;

static void set_bit(uint64_t *mask, int64_t bit) {
    mask[bit / WORD] |= UINT64_C(1) << bit % WORD;
}

static bool lies_inside(remainder inner, remainder outer) {
    int64_t found = 0;
    for (int64_t k = 0; k < outer.size && found < inner.size; k++)
        found += outer.sites[k] == inner.sites[found];
    return found == inner.size;
}

/* The bit of what is left of `whole` after its first site, or NONE if that is nothing. */
static int64_t bit_of_rest(builder *self, remainder whole) {
    const remainder rest = {whole.sites + 1, whole.size - 1};
    if (rest.size == 0) return NONE;
    check_spend(self->check, (uint64_t)(self->bits * rest.size));
    int64_t unused = self->bits;
    for (int64_t bit = self->bits - 1; bit >= 0; bit--) {
        if (self->live[bit].size == rest.size && lies_inside(rest, self->live[bit])) return bit;
        if (self->live[bit].size == 0) unused = bit;
    }
    self->bits += unused == self->bits;
    self->live[unused] = rest;
    return unused;
}

/* Only a remainder that an X has just left can be in a pair that was not there before. */
static void find_containments(const builder *self, const uint64_t *fresh, move *step) {
    for (int64_t a = 0; a < self->bits; a++) {
        if (!(fresh[a / WORD] >> a % WORD & 1)) continue;
        check_spend(self->check, (uint64_t)(self->bits * (4 + self->live[a].size)));
        for (int64_t b = 0; b < self->bits; b++) {
            int64_t inner = self->live[a].size < self->live[b].size ? a : b, outer = a + b - inner;
            if (a == b || !self->live[inner].size) continue;
            if (!lies_inside(self->live[inner], self->live[outer])) continue;
            set_bit(step->contained, inner);
            set_bit(step->around + (size_t)inner * step->words, outer);
        }
    }
}

/* Moves the live remainders past `site`, at which the `count` sets in `starting` start. */
static move plan_move(builder *self, int64_t site, const remainder *starting, int64_t count) {
    const int64_t old_bits = self->bits, most_bits = old_bits + count;
    remainder *old = self->live;
    self->live = check_alloc(self->check, (size_t)most_bits, sizeof *old);
    for (int64_t bit = 0; bit < old_bits; bit++)
        if (old[bit].size && old[bit].sites[0] != site) self->live[bit] = old[bit];

    move step = {.shortened = check_alloc(self->check, (size_t)most_bits, sizeof(int64_t))};
    for (int64_t bit = 0; bit < old_bits; bit++)
        if (old[bit].size && old[bit].sites[0] == site)
            step.shortened[bit] = bit_of_rest(self, old[bit]);
    int64_t *begun = step.shortened + old_bits;
    for (int64_t k = 0; k < count; k++) begun[k] = bit_of_rest(self, starting[k]);

    step.words = (size_t)self->bits / WORD + 1;
    step.through = check_alloc(self->check, 4 + (size_t)self->bits, step.words * sizeof(uint64_t));
    step.begun = step.through + step.words;
    step.contained = step.begun + step.words;
    uint64_t *fresh = step.contained + step.words;
    step.around = fresh + step.words;
    for (int64_t k = 0; k < count; k++) {
        step.forbidden |= begun[k] == NONE;
        if (begun[k] != NONE) set_bit(step.begun, begun[k]);
    }
    memcpy(fresh, step.begun, step.words * sizeof *fresh);
    for (int64_t bit = 0; bit < old_bits; bit++) {
        if (!old[bit].size || old[bit].sites[0] != site) continue;
        set_bit(step.through, bit);
        if (step.shortened[bit] != NONE) set_bit(fresh, step.shortened[bit]);
    }
    find_containments(self, fresh, &step);
    check_release(self->check, old);
    return step;
}

/* Turns `node` from what an empty site leaves of `before` into what an X leaves. False if that X
 * fills a set. */
static bool place_x(const move *step, const uint64_t *before, size_t old_words, uint64_t *node) {
    const size_t words = step->words;
    for (size_t k = 0; k < old_words; k++)
        for (uint64_t bits = before[k] & step->through[k]; bits; bits &= bits - 1) {
            int64_t rest = step->shortened[k * WORD + (size_t)__builtin_ctzll(bits)];
            if (rest == NONE) return false;
            set_bit(node, rest);
        }
    for (size_t k = 0; k < words; k++) node[k] |= step->begun[k];
    for (size_t k = 0; k < words; k++)
        for (uint64_t bits = node[k] & step->contained[k]; bits; bits &= bits - 1) {
            const uint64_t *others =
                step->around + (k * WORD + (size_t)__builtin_ctzll(bits)) * words;
            for (size_t n = 0; n < words; n++) node[n] &= ~others[n];
        }
    return !step->forbidden;
}

struct check_walk {
    builder state;
    /* The sets that start at site t are `sets[first[t]]` to before `sets[first[t + 1]]`. */
    int64_t *first, site;
    remainder *sets;
    move step;
    uint64_t *node;
};

check_walk *check_walk_new(checker *self, const check_system *system) {
    const size_t sites = (size_t)system->site_count;
    check_walk *walk = check_alloc(self, 1, sizeof *walk);
    int64_t *first = walk->first = check_alloc(self, sites + 1, sizeof *first);
    walk->sets = check_alloc(self, (size_t)system->set_count, sizeof *walk->sets);
    walk->state.check = self;
    for (int64_t k = 0; k < system->set_count; k++) first[system->members[system->starts[k]]]++;
    for (size_t site = 0; site < sites; site++) first[site + 1] += first[site];
    for (int64_t k = 0; k < system->set_count; k++) {
        remainder set = {system->members + system->starts[k],
                         system->starts[k + 1] - system->starts[k]};
        walk->sets[--first[set.sites[0]]] = set;
    }
    return walk;
}

void check_walk_release(checker *self, check_walk *walk) {
    void *blocks[] = {walk->step.through, walk->step.shortened, walk->node, walk->state.live,
                      walk->first,        walk->sets,           walk};
    for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++) check_release(self, blocks[k]);
}

check_keys check_walk_on(checker *self, check_walk *walk, size_t most) {
    const int64_t *first = walk->first + walk->site;
    check_release(self, walk->step.through);
    check_release(self, walk->step.shortened);
    walk->step = plan_move(&walk->state, walk->site++, walk->sets + *first, first[1] - *first);
    walk->node = check_resize(self, walk->node, walk->step.words, sizeof *walk->node);
    return check_keys_new(self, walk->step.words, most);
}

uint32_t check_walk_arc(checker *self, check_walk *walk, const check_keys *from, size_t node, int x,
                        check_keys *to) {
    const move *step = &walk->step;
    const uint64_t *before = from->keys + node * from->words;
    if (node % WORD == 0) check_spend(self, WORD * (8 + 2 * step->words * step->words));
    for (size_t k = 0; k < step->words; k++)
        walk->node[k] = k < from->words ? before[k] & ~step->through[k] : 0;
    if (x && !place_x(step, before, from->words, walk->node)) return CHECK_NO_NODE;
    return check_keys_add(self, to, walk->node);
}

check_layer *check_diagram(checker *self, const check_system *system) {
    const size_t sites = (size_t)system->site_count;
    check_walk *walk = check_walk_new(self, system);
    check_layer *layers = check_alloc(self, sites + 1, sizeof *layers);
    check_keys from = check_keys_new(self, 1, 1);
    check_keys_add(self, &from, &(uint64_t){0});
    for (check_layer *layer = layers; layer < layers + sites; layer++) {
        check_keys to = check_walk_on(self, walk, 2 * from.count);
        *layer = (check_layer){from.count, check_alloc(self, from.count, sizeof *layer->next)};
        for (size_t node = 0; node < from.count; node++) {
            layer->next[node][0] = check_walk_arc(self, walk, &from, node, 0, &to);
            layer->next[node][1] = check_walk_arc(self, walk, &from, node, 1, &to);
        }
        check_keys_release(self, &from);
        from = to;
    }
    layers[sites].count = 1; /* No remainder outlives the last site. */
    check_keys_release(self, &from);
    check_walk_release(self, walk);
    return layers;
}

void check_diagram_release(checker *self, check_layer *layers, int64_t site_count) {
    for (int64_t site = 0; site < site_count; site++) check_release(self, layers[site].next);
    check_release(self, layers);
}
