#include "verify/engines/repair/patch.h"

#include "models/puzzle/sets.h"

#include <assert.h>
#include <stdlib.h>

enum {
    NO_SITE = -1,
    OPEN = '?',         /* Marks the window's free cells on the canvas while a patch is read. */
    BLOCK_WORTH = 4,    /* Of a cell in a block that repeats; its square where two blocks cross. */
    STEPS_PER_MARK = 8, /* To lay a pattern. */
    /* In the patch and in a search of it. */
    BYTES_PER_SITE = 72,
    BYTES_PER_SET = 24,
    BYTES_PER_MEMBER = 8,
    MAX_MEMBERS = 1 << 23
};

/* A seam's block and the columns or rows after it that repeat its first. */
static int64_t span_of(gc_seam seam, int reach) {
    return seam.period ? seam.period + reach - 1 : 0;
}

/* The first of the columns or rows that `place` is tied to. */
static int64_t first_tied(gc_seam seam, int reach, int64_t place) {
    if (place < seam.at || place >= seam.at + span_of(seam, reach)) return place;
    return seam.at + (place - seam.at) % seam.period;
}

static int32_t worth_along(gc_seam seam, int64_t place) {
    return place >= seam.at && place < seam.at + seam.period ? BLOCK_WORTH : 1;
}

/* Widens `size` columns or rows from `start` to hold the whole seam, if they hold any of it. */
static void take_in_seam(gc_seam seam, int reach, int64_t side, int64_t *start, int64_t *size) {
    const int64_t span = span_of(seam, reach);
    for (int64_t at = seam.at; span && at < *start + *size; at += side) {
        if (at + span <= *start) continue;
        const int64_t end = at + span > *start + *size ? at + span : *start + *size;
        if (at < *start) *start = at;
        *size = end - *start;
    }
    if (*size < side) return;
    *start = 0;
    *size = side;
}

/* Both are less than a lap past the edge. */
static int64_t wrapped_once(int64_t place, int64_t side) {
    if (place < 0) return place + side;
    return place < side ? place : place - side;
}

/* The flat index on the board of a cell of the window. */
static int64_t cell_of(const gc_patch *patch, int64_t row, int64_t column) {
    return wrapped_once(patch->window.row + row, patch->system.height) * patch->system.length +
           wrapped_once(patch->window.column + column, patch->system.length);
}

/* The other way round. */
static int64_t place_of(const gc_patch *patch, int64_t row, int64_t column) {
    return wrapped_once(row - patch->window.row, patch->system.height) * patch->window.columns +
           wrapped_once(column - patch->window.column, patch->system.length);
}

/* Gives a free cell its site, which is new unless the cell is tied to an earlier one. */
static void open_cell(gc_patch *patch, gc_canvas *canvas, int64_t row, int64_t column) {
    const gc_stretch *filling = &canvas->filling;
    const gridcert_board *board = canvas->board;
    const int64_t first_row = first_tied(filling->rows, board->rule->rows, row);
    const int64_t first_column = first_tied(filling->columns, board->rule->columns, column);
    char *cell = &filling->stored->cells[row * board->length + column];
    int32_t *site = &patch->site_of.items[place_of(patch, row, column)];
    if (first_row == row && first_column == column) {
        *site = (int32_t)patch->sites.count;
        patch->sites.items[patch->sites.count++] =
            (gc_site){(int32_t)row, (int32_t)column, .worth = 0};
        patch->is_x.items[patch->is_x.count++] = *cell == GC_X;
    } else {
        *site = patch->site_of.items[place_of(patch, first_row, first_column)];
    }
    patch->sites.items[*site].worth +=
        worth_along(filling->rows, row) * worth_along(filling->columns, column);
    *cell = OPEN;
}

static void open_window(gc_patch *patch, gc_canvas *canvas) {
    const gridcert_board *board = canvas->board;
    for (int64_t down = 0; down < patch->window.rows; down++)
        for (int64_t right = 0; right < patch->window.columns; right++) {
            const int64_t row = wrapped_once(patch->window.row + down, board->height);
            const int64_t column = wrapped_once(patch->window.column + right, board->length);
            patch->site_of.items[patch->site_of.count++] = NO_SITE;
            if (gc_board_cell(board, row, column) == GC_FREE) open_cell(patch, canvas, row, column);
        }
}

/* Adds a site to the last set, which stays rising. */
static void add_member(gc_patch *patch, int32_t site) {
    int32_t *members = patch->members.items;
    const size_t first = (size_t)patch->starts.items[patch->starts.count - 1];
    size_t place = patch->members.count;
    while (place > first && members[place - 1] > site) place--;
    if (place > first && members[place - 1] == site) return;
    for (size_t k = patch->members.count++; k > place; k--) members[k] = members[k - 1];
    members[place] = site;
}

/* Adds the set's open cells, unless it has none or a blank outside hits it. False without memory.
 */
static bool add_set(gc_patch *patch, const char *cells, const gc_set *set) {
    bool is_open = false;
    for (int k = 0; k < set->size; k++) {
        if (cells[set->cells[k]] == GC_FREE) return true;
        is_open |= cells[set->cells[k]] == OPEN;
    }
    if (!is_open) return true;
    if (!GC_RESERVE(&patch->members, (size_t)set->size)) return false;
    for (int k = 0; k < set->size; k++) {
        const int32_t cell = (int32_t)set->cells[k], length = patch->system.length;
        if (cells[cell] != OPEN) continue;
        add_member(patch, patch->site_of.items[place_of(patch, cell / length, cell % length)]);
    }
    return GC_PUSH(&patch->starts, (int32_t)patch->members.count);
}

/* Turns `size` columns or rows from `start` into those where the anchor of a copy that meets them
 * may lie. The pattern is `reach` across, with its anchor at `anchor`. */
static void widen_to_anchors(int reach, int anchor, int64_t side, bool wraps, int64_t *start,
                             int64_t *size) {
    int64_t end = *start + *size + anchor;
    *start -= reach - 1 - anchor;
    if (!wraps && *start < 0) *start = 0;
    if (!wraps && end > side) end = side;
    *size = end - *start < side ? end - *start : side;
}

static gridcert_window anchors_near(const gridcert_board *board, const gc_pattern *pattern,
                                    gridcert_window window) {
    const gc_mark anchor = pattern->marks[pattern->anchor];
    widen_to_anchors(pattern->rows, anchor.row, board->height, board->wrap & GRIDCERT_WRAP_HEIGHT,
                     &window.row, &window.rows);
    widen_to_anchors(pattern->columns, anchor.column, board->length,
                     board->wrap & GRIDCERT_WRAP_LENGTH, &window.column, &window.columns);
    return window;
}

uint64_t gc_patch_work(const gridcert_board *board, gridcert_window window) {
    uint64_t work = 0;
    for (size_t k = 0; k < board->rule->pattern_count; k++) {
        const gc_pattern *pattern = &board->rule->patterns[k];
        const gridcert_window anchors = anchors_near(board, pattern, window);
        work += (uint64_t)(anchors.rows * anchors.columns * pattern->mark_count) * STEPS_PER_MARK;
    }
    return work;
}

static gridcert_status afford_patch(const gc_patch *patch, const gc_budget *budget,
                                    gridcert_error *error) {
    if (patch->members.count > MAX_MEMBERS)
        return gc_stop(budget, GC_CAUSE_EFFORT, error, "a window has too many forbidden sets");
    const uint64_t bytes = patch->site_of.count * BYTES_PER_SITE +
                           patch->starts.count * BYTES_PER_SET +
                           patch->members.count * BYTES_PER_MEMBER;
    return gc_budget_afford(budget, bytes, "the proposer", error);
}

static gridcert_status add_sets(gc_patch *patch, const gc_canvas *canvas, const gc_budget *budget,
                                gridcert_error *error) {
    const gridcert_board *board = canvas->board;
    for (size_t k = 0; k < board->rule->pattern_count; k++) {
        const gc_pattern *pattern = &board->rule->patterns[k];
        const gridcert_window anchors = anchors_near(board, pattern, patch->window);
        GC_TRY(gc_budget_poll(budget, error));
        for (int64_t row = anchors.row; row < anchors.row + anchors.rows; row++) {
            for (int64_t column = anchors.column; column < anchors.column + anchors.columns;
                 column++) {
                gc_set set;
                if (!gc_set_at(board, pattern, row, column, &set)) continue;
                if (!add_set(patch, canvas->filling.stored->cells, &set))
                    return gc_out_of_memory(error);
            }
            GC_TRY(afford_patch(patch, budget, error));
        }
    }
    return GRIDCERT_OK;
}

gridcert_status gc_patch_read(gc_patch *patch, gc_canvas *canvas, gridcert_window window,
                              const gc_budget *budget, gridcert_error *error) {
    const gridcert_board *board = canvas->board;
    assert(board->length * board->height <= GRIDCERT_MAX_CELLS);
    assert(window.row >= 0 && window.row < board->height);
    assert(window.column >= 0 && window.column < board->length);
    take_in_seam(canvas->filling.rows, board->rule->rows, board->height, &window.row, &window.rows);
    take_in_seam(canvas->filling.columns, board->rule->columns, board->length, &window.column,
                 &window.columns);
    patch->window = window;
    patch->system =
        (gc_system){(int32_t)board->length, (int32_t)board->height, .wrap = board->wrap};
    patch->is_x.count = patch->sites.count = patch->site_of.count = 0;
    patch->starts.count = patch->members.count = 0;
    const size_t cells = (size_t)(window.rows * window.columns);
    if (!GC_RESERVE(&patch->is_x, cells) || !GC_RESERVE(&patch->sites, cells) ||
        !GC_RESERVE(&patch->site_of, cells) || !GC_PUSH(&patch->starts, 0))
        return gc_out_of_memory(error);

    open_window(patch, canvas);
    const gridcert_status status = add_sets(patch, canvas, budget, error);
    gc_patch_write(patch, canvas);
    patch->system.site_count = (int32_t)patch->sites.count;
    patch->system.constraint_count = (int32_t)patch->starts.count - 1;
    patch->system.sites = patch->sites.items;
    patch->system.starts = patch->starts.items;
    patch->system.members = patch->members.items;
    return status;
}

void gc_patch_refresh(gc_patch *patch, const gc_canvas *canvas) {
    const gridcert_placement *placement = canvas->filling.stored;
    for (size_t k = 0; k < patch->sites.count; k++) {
        const gc_site site = patch->sites.items[k];
        patch->is_x.items[k] = placement->cells[site.row * placement->length + site.column] == GC_X;
    }
}

int64_t gc_patch_worth(const gc_patch *patch) {
    int64_t worth = 0;
    for (size_t k = 0; k < patch->sites.count; k++)
        worth += patch->is_x.items[k] ? patch->sites.items[k].worth : 0;
    return worth;
}

void gc_patch_write(const gc_patch *patch, gc_canvas *canvas) {
    const int32_t *site = patch->site_of.items;
    for (int64_t row = 0; row < patch->window.rows; row++)
        for (int64_t column = 0; column < patch->window.columns; column++, site++)
            if (*site != NO_SITE)
                canvas->filling.stored->cells[cell_of(patch, row, column)] =
                    patch->is_x.items[*site] ? GC_X : GC_FREE;
}

void gc_patch_release(gc_patch *patch) {
    free(patch->is_x.items);
    free(patch->sites.items);
    free(patch->starts.items);
    free(patch->members.items);
    free(patch->site_of.items);
}
