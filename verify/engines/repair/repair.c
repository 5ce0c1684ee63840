#include "verify/engines/repair/repair.h"

#include <stdlib.h>
#include <string.h>

enum {
    TILE_MARKS = 1 << 19, /* Of all the copies of patterns on one tile. */
    BYTES_PER_MARK = 64,  /* Leaves most of a small memory limit to others. */
    MIN_TILE_SIDE = 8,
    MAX_TILE_SIDE = 128,
    WHOLE_CELLS = 2500, /* Up to so many free cells, one search of the whole board does best. */
    WINDOW_SIDE = 24,
    SHARE_PER_PAIR = 40, /* Steps for each pair of cells and each mark, on a small board. */
    SHARE_PER_CELL = 5000,
    SEAM_WORTH = 1 << 10 /* Of an X in a block that repeats, when two canvases are compared. */
};

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static size_t area_of(const gridcert_board *board) {
    return (size_t)(board->length * board->height);
}

static int64_t worth_of(gc_gains gains) {
    return gains.stored + SEAM_WORTH * (gains.columns + gains.rows + SEAM_WORTH * gains.crossing);
}

static void note_best(gc_repair *self, gc_gains gains) {
    self->best_worth = worth_of(gains);
    self->is_found = gc_gains_reach(gains, self->wanted);
}

void gc_repair_start(gc_repair *repair, gc_seam columns, gc_seam rows) {
    const gridcert_board *board = repair->board;
    repair->trial = (gc_canvas){board, {gc_placement_new(board), columns, .rows = rows}};
    repair->best = (gc_canvas){board, {gc_placement_new(board), columns, .rows = rows}};
    repair->swaps = gc_swaps_new();
    if (!repair->trial.filling.stored || !repair->best.filling.stored || !repair->swaps) {
        repair->status = GRIDCERT_FAILED;
        return;
    }
    note_best(repair, gc_stretch_gains(&repair->best.filling));
    repair->free_cells = (int64_t)area_of(board);
    for (size_t k = 0; board->cells && k < area_of(board); k++)
        repair->free_cells -= board->cells[k] != GC_FREE;
    for (size_t k = 0; k < board->rule->pattern_count; k++)
        repair->marks += board->rule->patterns[k].mark_count;
}

bool gc_repair_is_over(gc_repair *repair) {
    if (repair->status || repair->is_found || repair->spent >= repair->work) return true;
    repair->status = gc_spend(repair->budget, repair->spent - repair->told, NULL);
    repair->told = repair->spent;
    return repair->status != GRIDCERT_OK;
}

void gc_repair_keep(gc_repair *repair) {
    const gc_gains gains = gc_stretch_gains(&repair->trial.filling);
    repair->spent += area_of(repair->board);
    if (worth_of(gains) <= repair->best_worth && !gc_gains_reach(gains, repair->wanted)) return;
    memcpy(repair->best.filling.stored->cells, repair->trial.filling.stored->cells,
           area_of(repair->board));
    note_best(repair, gains);
}

void gc_repair_recall(gc_repair *repair) {
    memcpy(repair->trial.filling.stored->cells, repair->best.filling.stored->cells,
           area_of(repair->board));
}

bool gc_is_all_free(const gridcert_board *board, gridcert_window window) {
    if (window.row < 0 || window.row + window.rows > board->height) return false;
    if (window.column < 0 || window.column + window.columns > board->length) return false;
    for (int64_t row = window.row; board->cells && row < window.row + window.rows; row++) {
        const char *cells = board->cells + row * board->length + window.column;
        if (memchr(cells, GC_HOLE, (size_t)window.columns)) return false;
        if (memchr(cells, GC_X, (size_t)window.columns)) return false;
    }
    return true;
}

/* Whether every cell in reach of the window is there and free. A crystal is then legal in it, and
 * is left alone. */
static bool is_plain(const gridcert_board *board, gridcert_window window) {
    const int64_t rows = board->rule->rows, columns = board->rule->columns;
    return gc_is_all_free(board,
                          (gridcert_window){window.row - rows, window.column - columns,
                                            window.rows + 2 * rows, window.columns + 2 * columns});
}

/* Readies `patch` and `swaps`. The sets of the whole board never change, so they are read once. */
static bool open_patch(gc_repair *self, gridcert_window window) {
    const bool is_whole = (size_t)(window.rows * window.columns) == area_of(self->board);
    if (is_whole && self->has_whole_patch) {
        gc_patch_refresh(&self->patch, &self->trial);
        self->spent += area_of(self->board);
        return true;
    }
    self->status = gc_patch_read(&self->patch, &self->trial, window, self->budget, NULL);
    if (!self->status && !gc_swaps_load(self->swaps, &self->patch.system))
        self->status = GRIDCERT_FAILED;
    self->spent += gc_patch_work(self->board, self->patch.window);
    self->has_whole_patch = is_whole && !self->status;
    return !self->status;
}

static void search_patch(gc_repair *self, uint64_t work) {
    self->spent +=
        gc_swaps_search(self->swaps, self->patch.is_x.items, work, self->budget, &self->random);
}

void gc_repair_window(gc_repair *repair, gridcert_window window, const gc_crystal *crystal,
                      uint64_t work) {
    gc_patch *patch = &repair->patch;
    if (!open_patch(repair, window)) return;
    const int64_t before = crystal ? gc_patch_worth(patch) : 0;
    for (size_t k = 0; crystal && k < patch->sites.count; k++) {
        const gc_site site = patch->sites.items[k];
        patch->is_x.items[k] = gc_crystal_at(crystal, site.row, site.column);
    }
    search_patch(repair, work);
    if (gc_patch_worth(patch) >= before) gc_patch_write(patch, &repair->trial);
}

/* The side of the largest square whose sets are worth holding at once. */
static int64_t tile_side(const gc_repair *self) {
    const int64_t marks =
        smaller(TILE_MARKS, (int64_t)gc_budget_bytes(self->budget) / BYTES_PER_MARK);
    int64_t side = MAX_TILE_SIDE;
    while (side > MIN_TILE_SIDE && side * side * self->marks > marks) side--;
    return side;
}

/* A window at the top left corner with the area of a square of this side, if the board has room. */
static gridcert_window first_window(const gridcert_board *board, int64_t side) {
    const int64_t rows = smaller(board->height, side * side / smaller(board->length, side));
    return (gridcert_window){0, 0, rows, smaller(board->length, side * side / rows)};
}

/* The whole board if its sets are worth holding and it has at most `most_cells` free cells. */
static gridcert_window window_size(const gc_repair *self, int64_t most_cells) {
    const int64_t side = tile_side(self);
    const gridcert_window size = first_window(self->board, side);
    const bool is_whole = (size_t)(size.rows * size.columns) == area_of(self->board);
    if (is_whole && self->free_cells <= most_cells) return size;
    const gridcert_rule *rule = self->board->rule;
    const bool is_small = rule->rows <= WINDOW_SIDE && rule->columns <= WINDOW_SIDE;
    return first_window(self->board, is_small ? smaller(side, WINDOW_SIDE) : side);
}

/* Mends and fills each tile that is not plain. Once a tile is done, no set that meets it is full,
 * and later tiles keep that so. Returns the number of rows that are done. */
static int64_t settle_tiles(gc_repair *self, bool must_finish) {
    const gridcert_board *board = self->board;
    const gridcert_window size = window_size(self, INT64_MAX);
    for (int64_t row = 0; row < board->height; row += size.rows)
        for (int64_t column = 0; column < board->length; column += size.columns) {
            const gridcert_window tile = {row, column, smaller(size.rows, board->height - row),
                                          smaller(size.columns, board->length - column)};
            if (is_plain(board, tile)) continue;
            if (!must_finish && gc_repair_is_over(self)) return row;
            gc_repair_window(self, tile, NULL, 0);
            if (self->status) return row;
        }
    return board->height;
}

bool gc_repair_settle(gc_repair *repair) {
    const gridcert_board *board = repair->board;
    const int64_t rows = settle_tiles(repair, true);
    const size_t done = (size_t)(rows * board->length);
    /* A shape has no seams, so it can keep the rows that are done and leave the others bare. */
    if (board->cells)
        memcpy(repair->trial.filling.stored->cells + done, board->cells + done,
               area_of(board) - done);
    if (board->cells || rows == board->height) gc_repair_keep(repair);
    return rows == board->height;
}

/* Empties the cells of a rectangle that a copy of a pattern can hold when it crosses the border. */
static void clear_frame(gc_canvas *canvas) {
    const gridcert_board *board = canvas->board;
    const int64_t depth = board->rule->rows - 1;
    const size_t width = (size_t)smaller(board->rule->columns - 1, board->length);
    for (int64_t row = 0; row < board->height; row++) {
        char *cells = canvas->filling.stored->cells + row * board->length;
        if (row < depth || row >= board->height - depth)
            memset(cells, GC_FREE, (size_t)board->length);
        memset(cells, GC_FREE, width);
        memset(cells + board->length - width, GC_FREE, width);
    }
}

static bool frame_spares_seams(const gc_canvas *canvas) {
    const gc_stretch *filling = &canvas->filling;
    const gridcert_rule *rule = canvas->board->rule;
    return (!filling->columns.period || filling->columns.at >= rule->columns - 1) &&
           (!filling->rows.period || filling->rows.at >= rule->rows - 1);
}

/* Whether every forbidden set of the board is one of the open plane, and all its cells are free. */
static bool takes_any_crystal(const gridcert_board *board) {
    if (board->rule->has_star || board->wrap != GRIDCERT_WRAP_NONE) return false;
    return !board->cells || !memchr(board->cells, GC_X, area_of(board));
}

bool gc_repair_lay(gc_repair *repair, const gc_crystal *crystal, bool fills) {
    const gridcert_board *board = repair->board;
    if (repair->status == GRIDCERT_FAILED) return false;
    gc_crystal_lay(crystal, board, repair->trial.filling.stored);
    repair->spent += area_of(board);
    if (takes_any_crystal(board)) {
        gc_repair_keep(repair);
        if (!fills) return true;
        settle_tiles(repair, false);
        gc_repair_keep(repair);
        return true;
    }
    if (gc_repair_settle(repair)) return true;
    if (board->cells) return false;
    /* The budget has run out, and this needs none. */
    gc_crystal_lay(crystal, board, repair->trial.filling.stored);
    clear_frame(&repair->trial);
    if (frame_spares_seams(&repair->trial)) gc_repair_keep(repair);
    return false;
}

int64_t gc_repair_next(gc_repair *repair, int64_t start, int64_t size, int64_t total) {
    if (start + size >= total) return total;
    const int64_t step =
        (size + 1) / 2 + (int64_t)gc_random_below(&repair->random, (uint64_t)size / 6 + 1);
    return smaller(start + step, total - size);
}

/* How far windows of `size` go along a side. Where it wraps, the last lies across the edge. */
static int64_t extent(int64_t side, int64_t size, bool wraps) {
    return wraps && size < side ? side + size / 2 : side;
}

/* Searches overlapping windows for `work` steps each, and returns how many. With no work it only
 * counts them. */
static uint64_t polish_windows(gc_repair *self, gridcert_window at, uint64_t work) {
    const gridcert_board *board = self->board;
    const int64_t height = extent(board->height, at.rows, board->wrap & GRIDCERT_WRAP_HEIGHT);
    const int64_t length = extent(board->length, at.columns, board->wrap & GRIDCERT_WRAP_LENGTH);
    uint64_t count = 0;
    for (; at.row < height; at.row = gc_repair_next(self, at.row, at.rows, height))
        for (at.column = 0; at.column < length;
             at.column = gc_repair_next(self, at.column, at.columns, length)) {
            if (is_plain(board, at)) continue;
            count++;
            if (!work) continue;
            if (gc_repair_is_over(self)) return count;
            gc_repair_window(self, at, NULL, work);
        }
    return count;
}

void gc_repair_polish(gc_repair *repair) {
    if (gc_repair_is_over(repair)) return;
    const uint64_t share = gc_repair_share(repair), left = repair->work - repair->spent;
    const uint64_t work = share < left ? share : left;
    const gridcert_window size = window_size(repair, WHOLE_CELLS);
    const uint64_t windows = polish_windows(repair, size, 0);
    if (windows) polish_windows(repair, size, work / windows + 1);
    gc_repair_keep(repair);
}

uint64_t gc_repair_share(const gc_repair *repair) {
    const int64_t cells = repair->free_cells;
    const int64_t per_cell = smaller(cells * SHARE_PER_PAIR, SHARE_PER_CELL);
    return (uint64_t)(cells * per_cell * repair->marks);
}

gridcert_status gc_repair_finish(gc_repair *repair, gc_stretch *best, gridcert_error *error) {
    free(repair->trial.filling.stored);
    gc_patch_release(&repair->patch);
    gc_swaps_free(repair->swaps);
    *best = repair->best.filling;
    if (repair->status != GRIDCERT_FAILED) return GRIDCERT_OK;
    free(best->stored);
    best->stored = NULL;
    return gc_out_of_memory(error);
}
