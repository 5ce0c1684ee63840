/* Layered decision diagrams, whose paths are the legal fillings of a sequence. */
#ifndef GC_DIAGRAM_H
#define GC_DIAGRAM_H

#include "verify/engines/sweep/sequence.h"

/** In every layer, node 0 is a dead end. The first and the last layer have one more, the root, and
 * every other node has a path to the last; but if no filling is legal, there are only dead ends. */
enum { GC_DEAD_END = 0, GC_ROOT = 1 };

/** The nodes before one site. */
typedef struct gc_layer {
    uint32_t count;
    uint32_t (*next)[2]; /**< By node: where no X leads, and where an X does. */
} gc_layer;

typedef struct gc_diagram {
    gc_layer *layers; /**< One for each site, and one after the last. */
    uint64_t nodes;
    uint32_t widest; /**< The most nodes in a layer. */
    /* While it was built: the same two, and the words of a state. */
    uint64_t built;
    uint32_t widest_built;
    size_t words;
} gc_diagram;

static inline bool gc_has_path(const gc_diagram *diagram) {
    return diagram->layers[0].count > GC_ROOT;
}

/** Halts with GC_CAUSE_EFFORT at a layer of more than `most_in_layer` nodes.
 *  If it `is_alone`, on the thread of its engine, it counts its own work. */
bool gc_diagram_build(gc_arena *arena, const gc_sequence *sequence, uint32_t most_in_layer,
                      bool is_alone, gc_diagram *diagram);

#endif
