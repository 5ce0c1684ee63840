/* Layered diagrams, whose paths are the legal fillings of some sites. */
#ifndef CHECK_DIAGRAM_H
#define CHECK_DIAGRAM_H

#include "system.h"

#define CHECK_NO_NODE UINT32_MAX

/** The nodes before one site. `next[node][x]` is the node after it, where x is 1 for an X and 0 for
 *  none; it is CHECK_NO_NODE if that would break a constraint. */
typedef struct check_layer {
    size_t count;
    uint32_t (*next)[2];
} check_layer;

/** A layer for each site, and one after the last. The first and the last have the one node 0, and
 * every node has a path to the last. If no filling is legal, no layer has a node. */
check_layer *check_diagram(checker *self, const check_system *system);

void check_diagram_release(checker *self, check_layer *layers, int64_t site_count);

/** Numbers the distinct keys that it is given, from 0. */
typedef struct check_keys {
    size_t words, count, index_size;
    uint64_t *keys;  /**< Key n is the `words` from n * `words` on. */
    uint32_t *index; /**< A hash table of their numbers plus 1. */
} check_keys;

/** Room for `most` keys. */
check_keys check_keys_new(checker *self, size_t words, size_t most);

/** The key's number; a new key gets `keys->count`, which then rises. */
uint32_t check_keys_add(checker *self, check_keys *keys, const uint64_t *key);

void check_keys_release(checker *self, const check_keys *keys);

/** Goes over the sites of a system. A node is a key; one of zeros has no remainder. */
typedef struct check_walk check_walk;

check_walk *check_walk_new(checker *self, const check_system *system);
void check_walk_release(checker *self, check_walk *walk);

/** Goes on to the next site, and returns room for `most` nodes after it. */
check_keys check_walk_on(checker *self, check_walk *walk, size_t most);

/** Adds to `to` the node that `x` on that site makes of a node of `from`, and returns its number.
 */
uint32_t check_walk_arc(checker *self, check_walk *walk, const check_keys *from, size_t node, int x,
                        check_keys *to);

#endif
