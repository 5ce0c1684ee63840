/* A rectangular part of a board, and the order in which its cells are swept. */
#ifndef GC_PROFILE_TILE_H
#define GC_PROFILE_TILE_H

#include "models/board/runs.h"

/** No tile is swept that has more cells, a greater product of run and width (the checker's
 *  limit), or a wider front. */
enum { GC_TILE_MOST_CELLS = 1 << 22, GC_TILE_MOST_SPAN = 1 << 16, GC_TILE_MOST_FRONT = 128 };

typedef struct gc_tile {
    const gridcert_board *board;
    int64_t row, column, rows, columns;
    bool by_columns;
    /** The most unswept cells that are ever next in a run that the sweep has begun. The number of
     *  states is exponential in it. Above GC_TILE_MOST_FRONT it is not exact. */
    int front;
} gc_tile;

/** The tile at this place, swept in the way that has the smaller front. False if there is no
 *  memory. A tile past the limits above gets a front above GC_TILE_MOST_FRONT. */
bool gc_tile_at(const gridcert_board *board, int64_t row, int64_t column, int64_t rows,
                int64_t columns, gc_tile *tile);

/** The cells in one line of the sweep. */
static inline int64_t gc_tile_width(const gc_tile *tile) {
    return tile->by_columns ? tile->rows : tile->columns;
}

/** How far apart in the sweep two neighbours in a direction are. */
static inline int64_t gc_tile_step(const gc_tile *tile, int direction) {
    return gc_directions[direction].down * gc_tile_width(tile) + gc_directions[direction].right;
}

/** The board's flat index of the cell that is swept at `at`. */
int64_t gc_tile_index(const gc_tile *tile, int64_t at);

char gc_tile_cell(const gc_tile *tile, int64_t at);

/** Whether a run of the tile has its first cell at `at`, which may be negative. */
bool gc_tile_starts_run(const gc_tile *tile, int64_t at, int direction);

#endif
