/* A bound for a board of any size: cut it into tiles, and ignore the sets that cross a cut.
 * Tiles with equal cells are proven once. */
#ifndef GC_TILES_H
#define GC_TILES_H

#include "verify/engines/engine.h"

/** Start it with `task` and an `upper` of INT64_MAX. The caller frees `proof`. */
typedef struct gc_tiling {
    const gc_task *task; /**< Its proposal may be NULL. */
    int64_t side;        /**< Of the tiles to try next; 0 at first. */
    int64_t upper;       /**< The best bound so far. */
    gc_buffer proof;     /**< Of that, from `proof` on, if the task wants it. */
} gc_tiling;

/** Tries ever larger tiles, until the bound is down to `enough` or `effort` is spent. Both are
 *  GRIDCERT_OK. A later call goes on from there. */
gridcert_status gc_tiling_improve(gc_tiling *tiling, const gc_budget *budget, int64_t enough,
                                  uint64_t effort, gridcert_error *error);

#endif
