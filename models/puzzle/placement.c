#include "models/base/error.h"
#include "models/puzzle/variables.h"

#include <gridcert/board.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

gridcert_placement *gc_placement_blank(int64_t length, int64_t height, bool has_tiles) {
    const size_t size = (size_t)(length * height), numbers = has_tiles ? size * sizeof(int32_t) : 0;
    const size_t padded = (size + sizeof(int32_t) - 1) / sizeof(int32_t) * sizeof(int32_t);
    gridcert_placement *placement =
        malloc(sizeof *placement + (has_tiles ? padded : size) + numbers);
    if (!placement) return NULL;
    placement->length = length;
    placement->height = height;
    placement->tiles = has_tiles ? memset(placement->cells + padded, 0, numbers) : NULL;
    memset(placement->cells, GC_FREE, size);
    return placement;
}

gridcert_placement *gc_placement_new(const gridcert_board *board) {
    gridcert_placement *placement = gc_placement_blank(board->length, board->height, false);
    for (int64_t k = 0; placement && board->cells && k < gc_area(board); k++)
        placement->cells[k] = board->cells[k] == GC_KEPT_EMPTY ? GC_FREE : board->cells[k];
    return placement;
}

gridcert_placement *gc_placement_copy(const gridcert_placement *placement) {
    const size_t size = (size_t)(placement->length * placement->height);
    gridcert_placement *copy =
        gc_placement_blank(placement->length, placement->height, placement->tiles);
    if (copy) memcpy(copy->cells, placement->cells, size);
    if (copy && placement->tiles) memcpy(copy->tiles, placement->tiles, size * sizeof *copy->tiles);
    return copy;
}

bool gc_renumber_tiles(gridcert_placement *placement, int64_t most) {
    int32_t *numbers = calloc((size_t)most + 1, sizeof *numbers), last = 0;
    if (!numbers) return false;
    const int32_t *end = placement->tiles + placement->length * placement->height;
    for (int32_t *tile = placement->tiles; tile < end; tile++) {
        if (*tile && !numbers[*tile]) numbers[*tile] = ++last;
        *tile = numbers[*tile];
    }
    free(numbers);
    return true;
}

int64_t gc_placement_count(const gridcert_placement *placement) {
    int64_t count = 0;
    for (int64_t k = 0; k < placement->length * placement->height; k++)
        count += placement->cells[k] == GC_X;
    return count;
}

gridcert_status gc_placement_check_fit(const gridcert_placement *placement,
                                       const gridcert_board *board, gridcert_error *error) {
    if (board->model) return gc_fail(error, GRIDCERT_BAD_INPUT, "a model takes no drawing");
    if (placement->length != board->length || placement->height != board->height)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the drawing has %" PRId64 " columns and %" PRId64
                       " rows, but the board has %" PRId64 " and %" PRId64,
                       placement->length, placement->height, board->length, board->height);
    const int64_t size = board->length * board->height;
    for (int64_t k = 0; k < size; k++) {
        const char given = board->cells ? board->cells[k] : GC_FREE, drawn = placement->cells[k];
        const bool is_tiled = placement->tiles && placement->tiles[k];
        const int known =
            is_tiled ? board->rule->letters & ~board->rule->pieces : board->rule->pieces;
        if (gc_is_letter(drawn) && !(gc_content_of(drawn) & known))
            return gc_fail(
                error, GRIDCERT_BAD_INPUT,
                "the drawing has '%c' at (%" PRId64 ", %" PRId64 "), and the rule has no such %s",
                drawn, k / board->length, k % board->length, is_tiled ? "tile" : "piece");
        if (given == GC_FREE ? drawn != GC_HOLE
                             : drawn == (given == GC_KEPT_EMPTY ? GC_FREE : given))
            continue;
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the drawing has '%c' at (%" PRId64 ", %" PRId64
                       "), where the board has '%c'",
                       drawn, k / board->length, k % board->length, given);
    }
    return GRIDCERT_OK;
}

void gridcert_placement_free(gridcert_placement *placement) {
    free(placement);
}

int64_t gridcert_placement_length(const gridcert_placement *placement) {
    return placement->length;
}

int64_t gridcert_placement_height(const gridcert_placement *placement) {
    return placement->height;
}

/* The sum of the goal's factors for each piece, tile and empty cell. The first cell of a tile has a
 * higher number than any before it. */
static int64_t add_up(const gridcert_placement *placement, const gc_goal *goal) {
    int64_t sum = 0;
    int32_t last = 0;
    for (int64_t k = 0; k < placement->length * placement->height; k++) {
        const int32_t tile = placement->tiles ? placement->tiles[k] : 0;
        if (placement->cells[k] == GC_HOLE || (tile && tile <= last)) continue;
        sum += gc_factor(goal, placement->cells[k]);
        if (tile) last = tile;
    }
    return sum;
}

int64_t gridcert_placement_count(const gridcert_placement *placement) {
    gc_goal all = GC_MOST_X;
    for (int k = 0; k < GC_LETTERS; k++) all.per_other[k] = 1;
    return add_up(placement, &all);
}

int64_t gridcert_placement_value(const gridcert_placement *placement, const gridcert_board *board) {
    if (!board->model) return add_up(placement, &board->rule->goal);
    int64_t value = gc_constant(board);
    for (int64_t k = 0; k < board->length; k++)
        value += placement->cells[k] == GC_X ? gc_gain(board, k) : 0;
    return value;
}

int64_t gridcert_placement_tile(const gridcert_placement *placement, int64_t row, int64_t column) {
    return placement->tiles ? placement->tiles[row * placement->length + column] : 0;
}

const char *gridcert_placement_row(const gridcert_placement *placement, int64_t row) {
    return placement->cells + row * placement->length;
}
