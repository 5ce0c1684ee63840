#include "models/system/packing.h"

#include "models/puzzle/sets.h"

#include <gridcert/board.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POLL_CELLS = 1 << 12 };

/* A copy that lies wholly on the rectangle counts, wrapped or not, and its set is not empty. */
static gc_packing pack_boxes(const gridcert_board *board, size_t number) {
    const gc_pattern *pattern = &board->rule->patterns[number];
    int64_t boxes = (board->length / pattern->columns) * (board->height / pattern->rows);
    return (gc_packing){board->length * board->height - boxes, number, .by_boxes = true};
}

static bool take_if_apart(const gc_set *set, bool *is_taken) {
    for (int k = 0; k < set->size; k++)
        if (is_taken[set->cells[k]]) return false;
    for (int k = 0; k < set->size; k++) is_taken[set->cells[k]] = true;
    return set->size > 0;
}

static gridcert_status pack_greedily(const gridcert_board *board, size_t number, bool *is_taken,
                                     const gc_budget *budget, gc_packing *packing,
                                     gridcert_error *error) {
    const gc_pattern *pattern = &board->rule->patterns[number];
    bool holds_anchor = pattern->marks[pattern->anchor].kind == GC_MARK_X;
    memset(is_taken, 0, (size_t)(board->length * board->height));
    *packing = (gc_packing){.bound = gridcert_board_describe(board).cells, .pattern = number};
    int64_t cell = 0;
    for (int64_t row = 0; row < board->height; row++)
        for (int64_t column = 0; column < board->length; column++, cell++) {
            if (cell % POLL_CELLS == POLL_CELLS - 1) GC_TRY(gc_budget_poll(budget, error));
            if (board->cells[cell] == GC_HOLE) continue;
            if (holds_anchor && is_taken[cell]) continue;
            gc_set set;
            if (gc_set_at(board, pattern, row, column, &set))
                packing->bound -= take_if_apart(&set, is_taken);
        }
    return GRIDCERT_OK;
}

gridcert_status gc_pack_sets(const gridcert_board *board, const gc_budget *budget,
                             gc_packing *packing, gridcert_error *error) {
    size_t tried = board->rule->pattern_count;
    bool *is_taken = NULL;
    if (board->cells) {
        size_t size = (size_t)(board->length * board->height);
        if (tried > GRIDCERT_MAX_CELLS / size) tried = GRIDCERT_MAX_CELLS / size;
        GC_TRY(gc_budget_afford(budget, size, "a count of forbidden sets", error));
        is_taken = malloc(size);
        if (!is_taken) return gc_out_of_memory(error);
    }
    gridcert_status status = GRIDCERT_OK;
    for (size_t number = 0; number < tried && !status; number++) {
        gc_packing found = pack_boxes(board, number);
        if (is_taken) status = pack_greedily(board, number, is_taken, budget, &found, error);
        if (!number || found.bound < packing->bound) *packing = found;
    }
    free(is_taken);
    return status;
}

int64_t gc_counting_bound(const gridcert_board *board) {
    const gc_budget unlimited = {.options.memory_limit = UINT32_MAX, .deadline = INFINITY};
    gc_packing packing = {0};
    if (gc_pack_sets(board, &unlimited, &packing, NULL))
        packing.bound = gridcert_board_describe(board).cells;
    /* With run 2, each 2x2 block holds at most one X. */
    int64_t blocks = (board->length + 1) / 2 * ((board->height + 1) / 2);
    return board->rule->run == 2 && blocks < packing.bound ? blocks : packing.bound;
}
