/* How each state of a search was reached, from which its fillings are read back or counted. */
#ifndef GC_TRACE_H
#define GC_TRACE_H

#include "models/base/arena.h"
#include "models/base/natural.h"

/** Leads from a state of one stage to a state of the next. */
typedef struct gc_edge {
    uint32_t from, to;
    uint32_t xs; /**< Bit k is an X on the stage's site k. */
} gc_edge;

typedef struct gc_stage {
    int32_t first, sites;
    uint32_t states; /**< At its end. */
    uint32_t edge_count;
    gc_edge *edges;
    uint32_t chosen; /**< The edge of the filling that was read last. */
} gc_stage;

/** Start it as all zeros but for the arena. */
typedef struct gc_trace {
    gc_arena arena;
    gc_stage *stages;
    size_t stage_count, pruned_stages;
    uint64_t edges, pruned_edges; /**< Now, and when it was last pruned. */
    bool is_being_read;
} gc_trace;

/** Adds a stage, whose edges the caller then fills in. NULL if it cannot. */
gc_edge *gc_trace_add(gc_trace *self, int32_t first, int32_t sites, uint32_t states,
                      uint32_t edge_count);

/** Ends a trace whose last stage has one state, and readies it to be read. */
bool gc_trace_finish(gc_trace *self);

/** Writes the next filling to `is_x[origins[site]]`, or with no `origins` to `is_x[site]`. After
 * the last, false, and it starts again. */
bool gc_trace_next(gc_trace *self, const int32_t *origins, bool *is_x);

bool gc_trace_count(gc_trace *self, gc_natural *count);

#endif
