#include "verify/engines/parts/tiles.h"

#include "verify/engines/parts/case.h"

#include <inttypes.h>

enum { END_OF_ROW = 3, BRANCHES = 4, WORK_PER_CELL = 3, LEAST_WORK_PER_SITE = 300 };

/* Tiles are told apart by a trie of their cells. A tile's node has its number from 1. */
typedef struct trie_node {
    int32_t next[BRANCHES], tile;
} trie_node;

typedef struct distinct_tile {
    gridcert_window first;
    int64_t copies;
} distinct_tile;

/* The try of one size. */
typedef struct tiling_try {
    const gc_task *task;
    gc_workspace space;
    int64_t rows, columns;
    uint64_t effort;
    trie_node *nodes;
    distinct_tile *tiles;
    int32_t node_count, node_room, tile_count, tile_room;
    int64_t upper; /* INT64_MAX unless every tile has a bound. */
    bool is_exact; /* Whether each of those is the tile's maximum. */
    gc_buffer proof;
} tiling_try;

static int64_t shorter(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static gridcert_status descend(tiling_try *self, int32_t *node, int branch) {
    if (!self->nodes[*node].next[branch]) {
        if (self->node_count == self->node_room) {
            self->node_room *= 2;
            GC_RESIZE(&self->space, self->nodes, self->nodes, self->node_room);
        }
        self->nodes[self->node_count] = (trie_node){0};
        self->nodes[*node].next[branch] = self->node_count++;
    }
    *node = self->nodes[*node].next[branch];
    return GRIDCERT_OK;
}

static gridcert_status note_tile(tiling_try *self, gridcert_window tile, int64_t copies) {
    int32_t node = 0;
    for (int64_t row = tile.row; row < tile.row + tile.rows; row++) {
        for (int64_t column = tile.column; column < tile.column + tile.columns; column++) {
            char cell = gc_board_cell(self->task->board, row, column);
            GC_TRY(descend(self, &node, (cell == GC_HOLE) + 2 * (cell == GC_X)));
        }
        GC_TRY(descend(self, &node, END_OF_ROW));
        GC_TRY(gc_workspace_spend(&self->space, (uint64_t)tile.columns * WORK_PER_CELL));
    }
    if (!self->nodes[node].tile) {
        if (self->tile_count == self->tile_room) {
            self->tile_room = 2 * self->tile_room + 4;
            GC_RESIZE(&self->space, self->tiles, self->tiles, self->tile_room);
        }
        self->tiles[self->tile_count++] = (distinct_tile){tile, 0};
        self->nodes[node].tile = self->tile_count;
    }
    self->tiles[self->nodes[node].tile - 1].copies += copies;
    return GRIDCERT_OK;
}

/* How many tiles from here on are known to be equal without a look: on a rectangle, all that fit.
 */
static int64_t equal_tiles(const gridcert_board *board, int64_t left, int64_t side) {
    return board->cells ? 1 : left / side;
}

static bool is_past_effort(const tiling_try *self) {
    uint64_t sites = (uint64_t)self->tile_count * (uint64_t)(self->rows * self->columns);
    return self->space.work > self->effort || sites > self->effort / LEAST_WORK_PER_SITE;
}

static gridcert_status sort_tiles(tiling_try *self) {
    const gridcert_board *board = self->task->board;
    self->node_count = self->node_room = 1;
    GC_TAKE(&self->space, self->nodes, self->node_room);
    for (int64_t row = 0; row < board->height;) {
        int64_t rows = shorter(self->rows, board->height - row);
        int64_t down = equal_tiles(board, board->height - row, rows);
        for (int64_t column = 0; column < board->length;) {
            if (is_past_effort(self)) return GRIDCERT_OK;
            int64_t columns = shorter(self->columns, board->length - column);
            int64_t across = equal_tiles(board, board->length - column, columns);
            GC_TRY(note_tile(self, (gridcert_window){row, column, rows, columns}, down * across));
            column += across * columns;
        }
        row += down * rows;
    }
    gc_workspace_release(&self->space, self->nodes);
    return GRIDCERT_OK;
}

static gridcert_status solve_tile(tiling_try *self, gc_parts_solver *solver,
                                  const distinct_tile *tile, int64_t *upper) {
    GC_TRY(gc_solver_lay(solver, self->task->board, &tile->first, self->task->proposal));
    GC_TRY(gc_case_improve(solver, solver->root, 0, self->effort / (uint64_t)self->tile_count));
    *upper += tile->copies * (solver->required + solver->root->bounds.upper);
    if (!gc_bounds_suffice(&solver->root->bounds, 0)) self->is_exact = false;
    gc_case_write(solver->root, &self->proof);
    return self->proof.failed ? gc_out_of_memory(self->space.error) : GRIDCERT_OK;
}

static gridcert_status try_size(tiling_try *self) {
    GC_TRY(sort_tiles(self));
    if (is_past_effort(self)) return GRIDCERT_OK;

    gc_buffer_printf(&self->proof, "proof parts\ntiles %" PRId64 " %" PRId64 "\n", self->rows,
                     self->columns);
    int64_t upper = 0;
    self->is_exact = true;
    for (int32_t k = 0; k < self->tile_count; k++) {
        gc_budget budget = gc_workspace_budget(&self->space);
        budget.held += self->proof.capacity;
        gc_parts_solver solver;
        gc_solver_start(&solver, &budget, false, self->space.error);
        gridcert_status status = solve_tile(self, &solver, &self->tiles[k], &upper);
        gc_solver_close(&solver);
        GC_TRY(status);
        GC_TRY(gc_workspace_spend(&self->space, solver.space.work));
        if (k + 1 < self->tile_count && self->space.work > 2 * self->effort) return GRIDCERT_OK;
    }
    self->upper = upper;
    return GRIDCERT_OK;
}

/* Every side is tried while the tiles are small, since one may suit the period of the best board.
 * Along a strip the cost rises slowly, so there the side doubles. */
static int64_t next_side(const gridcert_board *board, int64_t side) {
    enum { SIDES_PER_DOUBLING = 16, STRIP_RATIO = 4 };
    bool is_strip = side > SIDES_PER_DOUBLING + STRIP_RATIO * shorter(board->length, board->height);
    return is_strip ? 2 * side : side + 1 + side / SIDES_PER_DOUBLING;
}

/* The checker takes a tile whose sets cannot have more than INT32_MAX members in all. */
static int64_t most_cells(const gridcert_rule *rule, uint64_t effort) {
    int64_t checked = INT32_MAX / (int64_t)rule->pattern_count / GRIDCERT_MAX_PATTERN_MARKS;
    return shorter(shorter(checked, GRIDCERT_MAX_CELLS), (int64_t)(effort / LEAST_WORK_PER_SITE));
}

gridcert_status gc_tiling_improve(gc_tiling *tiling, const gc_budget *budget, int64_t enough,
                                  uint64_t effort, gridcert_error *error) {
    const gridcert_board *board = tiling->task->board;
    const gridcert_rule *rule = board->rule;
    if (!tiling->side) tiling->side = rule->rows > rule->columns ? rule->rows : rule->columns;
    while (tiling->upper > enough &&
           (tiling->side < board->length || tiling->side < board->height)) {
        gc_budget rest = *budget;
        rest.held += tiling->proof.capacity;
        tiling_try attempt = {.task = tiling->task,
                              .rows = shorter(tiling->side, board->height),
                              .columns = shorter(tiling->side, board->length),
                              .effort = effort,
                              .upper = INT64_MAX};
        if (attempt.rows * attempt.columns > most_cells(rule, effort)) break;
        gc_workspace_open(&attempt.space, &rest, error);
        gridcert_status status = try_size(&attempt);
        gc_workspace_close(&attempt.space);
        bool is_better = attempt.upper < tiling->upper;
        gc_buffer_free(is_better ? &tiling->proof : &attempt.proof);
        if (is_better) tiling->proof = attempt.proof;
        if (is_better) tiling->upper = attempt.upper;
        /* A lack of memory only ends the growth. */
        if (status == GRIDCERT_UNDECIDED) return gc_budget_poll(budget, error);
        if (status || attempt.upper == INT64_MAX || !attempt.is_exact) return status;
        tiling->side = next_side(board, tiling->side);
        if (attempt.space.work >= effort) break;
        effort -= attempt.space.work;
    }
    return GRIDCERT_OK;
}
