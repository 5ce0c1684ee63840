#include "src/theorem/ring.h"

#include "models/puzzle/variables.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_CORNER_CELLS = 2 * GC_MAX_RING_DEPTH * GC_MAX_RING_DEPTH };

/* On a triangle, each lane of a corner starts one rank later than the lane outside it. */
static int first_rank(const gc_ring *ring, int lane) {
    return ring->is_triangle ? lane : 0;
}

static int corner_ranks(const gc_ring *ring) {
    return ring->depth + first_rank(ring, ring->depth - 1);
}

int gc_least_depth(const gc_ring *ring, const gridcert_rule *rule) {
    const int across = ring->window.side - 1 + first_rank(ring, ring->window.side - 1);
    return across > rule->columns ? across : rule->columns;
}

int gc_least_ring_side(const gc_ring *ring) {
    return ring->depth + corner_ranks(ring);
}

/* The copies that are not laid are those with all their weights in the ring along one side. */
static int64_t weight_at(const gc_ring *ring, int lane, int rank) {
    const gc_weighted_window *window = &ring->window;
    int last_row = 0, last_along = -window->side;
    for (int row = 0; row < window->side; row++)
        for (int column = 0; column < window->side; column++) {
            if (!window->weights[row][column]) continue;
            last_row = row;
            if (column - first_rank(ring, row) > last_along)
                last_along = column - first_rank(ring, row);
        }
    int64_t weight = 0;
    for (int row = 0; row < window->side; row++)
        for (int column = 0; column < window->side; column++)
            if (lane - row + last_row < ring->depth ||
                rank - column - first_rank(ring, lane - row) + last_along < ring->depth)
                weight += window->weights[row][column];
    return weight;
}

int64_t gc_side_weight(const gc_ring *ring, int lane) {
    return weight_at(ring, lane, corner_ranks(ring));
}

/* The added cells that are not in the ring get copies of the window, and the ranks get the rest. */
void gc_set_toll(gc_ring *ring, int side, int period, int64_t gain) {
    gc_weighted_window *window = &ring->window;
    const int64_t ranks = (ring->is_triangle ? 3 : 4) * (int64_t)period;
    int64_t cells = (int64_t)period * (2 * side + period), in_ring = 0;
    if (ring->is_triangle) cells = (cells + period) / 2;
    for (int lane = 0; lane < ring->depth; lane++) in_ring += ranks * gc_side_weight(ring, lane);
    const int64_t tolls = window->total * gain - window->most * (cells - in_ring / window->total);
    const int64_t factor = ranks / gc_common_divisor(tolls, ranks);
    ring->toll = tolls * factor / ranks;
    window->total *= factor;
    window->most *= factor;
    for (int k = 0; k < window->side * window->side; k++)
        window->weights[k / window->side][k % window->side] *= factor;
}

void gc_write_window(const gc_weighted_window *window, gc_buffer *text) {
    gc_buffer_printf(text, "window %d\n", window->side);
    for (int row = 0; row < window->side; row++)
        for (int column = 0; column < window->side; column++)
            gc_buffer_printf(text, "%" PRId64 "%c", window->weights[row][column],
                             column + 1 < window->side ? ' ' : '\n');
    gc_buffer_printf(text, "most %" PRId64 "\n", window->most);
}

/* A cell of the corner, as seen from just inside the ring, in half cells. */
typedef struct bearing {
    int lane, rank;
    int outwards, back;
} bearing;

/* The front turns about the inner corner, from the side before to the side after, and so stays as
 * short as the ring allows. Along one bearing, the outer cells come first. */
static int by_bearing(const void *first, const void *second) {
    const bearing *a = first, *b = second;
    const int turn = a->outwards * b->back - b->outwards * a->back;
    return turn ? turn : a->lane - b->lane;
}

void gc_write_corner_order(const gc_ring *ring, gc_buffer *text) {
    const int ranks = corner_ranks(ring);
    bearing cells[MOST_CORNER_CELLS];
    int turns[MOST_CORNER_CELLS], count = 0;
    for (int lane = 0; lane < ring->depth; lane++)
        for (int rank = first_rank(ring, lane); rank < ranks; rank++)
            cells[count++] =
                (bearing){lane, rank, 2 * (ring->depth - lane) - 1, 2 * (ranks - rank) - 1};
    qsort(cells, (size_t)count, sizeof *cells, by_bearing);
    for (int turn = 0; turn < count; turn++)
        turns[cells[turn].lane * ranks + cells[turn].rank] = turn;
    gc_buffer_puts(text, "order\n");
    for (int lane = 0; lane < ring->depth; lane++)
        for (int rank = first_rank(ring, lane); rank < ranks; rank++)
            gc_buffer_printf(text, "%d%c", turns[lane * ranks + rank],
                             rank + 1 < ranks ? ' ' : '\n');
}

void gc_write_ring(const gc_ring *ring, int least, gc_buffer *text) {
    const int ranks = corner_ranks(ring);
    gc_write_window(&ring->window, text);
    gc_buffer_printf(text, "ring depth %d\nside", ring->depth);
    for (int lane = 0; lane < ring->depth; lane++)
        gc_buffer_printf(text, " %" PRId64, gc_side_weight(ring, lane));
    gc_buffer_puts(text, "\ncorner\n");
    for (int lane = 0; lane < ring->depth; lane++)
        for (int rank = first_rank(ring, lane); rank < ranks; rank++)
            gc_buffer_printf(text, "%" PRId64 "%c", weight_at(ring, lane, rank),
                             rank + 1 < ranks ? ' ' : '\n');
    gc_write_corner_order(ring, text);
    gc_buffer_printf(text, "from %d toll %" PRId64 "\n", least, ring->toll);
}
