#include "diagram.h"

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

/* Goes back from the last layer. It drops each node whose arcs are both missing, and merges those
 * with the same arcs. Forbidden sets alone leave neither kind. */
static void reduce(checker *self, check_layer *layers, size_t sites) {
    uint32_t *later = check_alloc(self, 1, sizeof *later); /* The new names in the next layer. */
    for (check_layer *layer = layers + sites; layer-- > layers;) {
        uint32_t *names = check_alloc(self, layer->count, sizeof *names);
        check_keys kept = check_keys_new(self, 1, layer->count);
        check_spend(self, 16 * layer->count);
        for (size_t node = 0; node < layer->count; node++) {
            uint32_t arcs[2];
            for (int x = 0; x < 2; x++)
                arcs[x] = layer->next[node][x] == CHECK_NO_NODE ? CHECK_NO_NODE
                                                                : later[layer->next[node][x]];
            names[node] = CHECK_NO_NODE;
            if (arcs[0] == CHECK_NO_NODE && arcs[1] == CHECK_NO_NODE) continue;
            names[node] =
                check_keys_add(self, &kept, &(uint64_t){(uint64_t)arcs[0] << 32 | arcs[1]});
            layer->next[names[node]][0] = arcs[0];
            layer->next[names[node]][1] = arcs[1];
        }
        layer->count = kept.count;
        layer->next = check_resize(self, layer->next, layer->count, sizeof *layer->next);
        check_keys_release(self, &kept);
        check_release(self, later);
        later = names;
    }
    check_release(self, later);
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
    layers[sites].count = from.count; /* No remainder outlives the last site. */
    check_keys_release(self, &from);
    check_walk_release(self, walk);
    if (system->weights) reduce(self, layers, sites);
    return layers;
}

void check_diagram_release(checker *self, check_layer *layers, int64_t site_count) {
    for (int64_t site = 0; site < site_count; site++) check_release(self, layers[site].next);
    check_release(self, layers);
}
