/* A weighted window in which Xs never take more than half the weight. */
#ifndef GC_THEOREM_DIAMOND_H
#define GC_THEOREM_DIAMOND_H

#include "src/theorem/run3/corner.h"

enum { GC_DIAMOND_SIZE = 6 };

typedef struct gc_diamond {
    int weight[GC_DIAMOND_SIZE][GC_DIAMOND_SIZE];
    int total;
} gc_diamond;

/** Has GLPK find the symmetric weights whose heaviest legal filling is lightest. Unproven. */
gridcert_status gc_diamond_find(gc_diamond *diamond, const gc_budget *budget,
                                gridcert_error *error);

/** Has PicoSAT decide whether every legal filling has at most half the weight. */
gridcert_status gc_diamond_prove(const gc_diamond *diamond, bool *holds, const gc_budget *budget,
                                 gridcert_error *error);

/** What is left of each cell's weight near the borders once diamonds cover the middle. */
gc_ring_weights gc_diamond_remainder(const gc_diamond *diamond);

#endif
