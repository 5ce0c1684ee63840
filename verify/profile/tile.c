#include "verify/profile/tile.h"

#include <stdlib.h>

int64_t gc_tile_index(const gc_tile *tile, int64_t at) {
    int64_t line = at / gc_tile_width(tile), place = at % gc_tile_width(tile);
    return (tile->row + (tile->by_columns ? place : line)) * tile->board->length + tile->column +
           (tile->by_columns ? line : place);
}

char gc_tile_cell(const gc_tile *tile, int64_t at) {
    if (!tile->board->cells) return GC_FREE;
    return tile->board->cells[gc_tile_index(tile, at)];
}

bool gc_tile_starts_run(const gc_tile *tile, int64_t at, int direction) {
    int64_t width = gc_tile_width(tile), span = tile->board->rule->run - 1;
    int64_t last_place = at % width + span * gc_directions[direction].right;
    int64_t step = gc_tile_step(tile, direction);
    if (at < 0 || last_place < 0 || last_place >= width ||
        at + span * step >= tile->rows * tile->columns)
        return false;
    for (int64_t k = 0; tile->board->cells && k <= span; k++)
        if (gc_tile_cell(tile, at + k * step) == GC_HOLE) return false;
    return true;
}

/* `marks` starts as zeros. Its low bits get the directions in which a run goes on from a cell. */
static int measure_front(const gc_tile *tile, uint8_t *marks) {
    enum { IN_FRONT = 1 << GC_DIRECTIONS };
    int front = 0, most = 0;
    for (int64_t at = 0; at < tile->rows * tile->columns && most <= GC_TILE_MOST_FRONT; at++) {
        if (marks[at] & IN_FRONT) front--;
        for (int d = 0; d < GC_DIRECTIONS; d++) {
            int64_t step = gc_tile_step(tile, d);
            if (gc_tile_starts_run(tile, at, d))
                for (int k = 0; k < tile->board->rule->run - 1; k++)
                    marks[at + k * step] |= (uint8_t)(1 << d);
            if (!(marks[at] >> d & 1) || marks[at + step] & IN_FRONT) continue;
            marks[at + step] |= IN_FRONT;
            front++;
        }
        if (front > most) most = front;
    }
    return most;
}

bool gc_tile_at(const gridcert_board *board, int64_t row, int64_t column, int64_t rows,
                int64_t columns, gc_tile *tile) {
    *tile = (gc_tile){board, row, column, rows, columns, false, GC_TILE_MOST_FRONT + 1};
    if (rows > GC_TILE_MOST_CELLS / columns) return true;
    uint8_t *marks = calloc(2, (size_t)(rows * columns));
    if (!marks) return false;
    gc_tile turned = *tile;
    turned.by_columns = true;
    if (columns <= GC_TILE_MOST_SPAN / board->rule->run) tile->front = measure_front(tile, marks);
    if (rows <= GC_TILE_MOST_SPAN / board->rule->run)
        turned.front = measure_front(&turned, marks + rows * columns);
    if (turned.front < tile->front || (turned.front == tile->front && rows < columns))
        *tile = turned;
    free(marks);
    return true;
}
