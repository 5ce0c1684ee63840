/* The weights of a ring, as docs/theorems.md has them. Lane 0 lies at the border. */
#ifndef GC_DERIVE_RING_H
#define GC_DERIVE_RING_H

#include "models/base/buffer.h"
#include "verify/engines/strip/window.h"

enum { GC_MAX_RING_DEPTH = 32 };

typedef struct gc_ring {
    gc_weighted_window window;
    bool is_triangle;
    int depth;
    int64_t toll; /**< For each rank of a side. */
} gc_ring;

/** The least depth that keeps the window, and each copy of a pattern, on the board. */
int gc_least_depth(const gc_ring *ring, const gridcert_rule *rule);

/** The least side of a board that has room for it. */
int gc_least_ring_side(const gc_ring *ring);

/** What the windows leave to a cell of a side. */
int64_t gc_side_weight(const gc_ring *ring, int lane);

/** Sets the toll under which the bound gains `gain` Xs from one side to that side plus `period`, on
 * a triangle or on a square. It scales the window so that the toll is a whole number. */
void gc_set_toll(gc_ring *ring, int side, int period, int64_t gain);

void gc_write_window(const gc_weighted_window *window, gc_buffer *text);

/** Appends the order in which a corner is read. Only the ring's depth and outline matter. */
void gc_write_corner_order(const gc_ring *ring, gc_buffer *text);

/** Appends the window and the ring, which is to bound the sides from `least` on. */
void gc_write_ring(const gc_ring *ring, int least, gc_buffer *text);

#endif
