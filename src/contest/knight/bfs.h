/* The knight's breadth-first search. */
#ifndef GC_KNIGHT_BFS_H
#define GC_KNIGHT_BFS_H

#include "models/base/budget.h"
#include "src/contest/knight/knight.h"

typedef enum gc_knight_square {
    GC_KNIGHT_WATER,
    GC_KNIGHT_UNREACHED,
    GC_KNIGHT_EVEN,
    GC_KNIGHT_ODD
} gc_knight_square;

/** Takes at most 2 bytes a square, and 4 for each square of its two largest levels. */
gridcert_status gc_knight_bfs(const gridcert_knight *knight, const gc_budget *budget,
                              gridcert_knight_counts *counts, gridcert_error *error);

/** Gives a gc_knight_square for each square, by grid index. The caller frees `*map`. */
gridcert_status gc_knight_map(const gridcert_knight *knight, uint8_t **map, gridcert_error *error);

#endif
