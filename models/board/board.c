/* Making a board, and refusing a puzzle that has no legal placement. */
#include "models/board/drawing.h"
#include "models/board/sets.h"
#include "models/grid/grid.h"
#include "models/support/error.h"
#include "models/support/file.h"

#include <gridcert/board.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static gridcert_status check_side(const char *what, int64_t side, gridcert_error *error) {
    if (side >= 1 && side <= GRIDCERT_MAX_SIDE) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "the %s must be from 1 to %d, not %" PRId64, what,
                   GRIDCERT_MAX_SIDE, side);
}

static gridcert_status check_wrap(gridcert_wrap wrap, gridcert_error *error) {
    if ((unsigned)wrap <= GRIDCERT_WRAP_BOTH) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no wrap %d", (int)wrap);
}

static gridcert_status refuse_empty_set(int64_t row, int64_t column, gridcert_error *error) {
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "no board is legal: a pattern with its '+' at (%" PRId64 ", %" PRId64
                   ") has no cell under any '*', as (row, column) from 0",
                   row, column);
}

static gridcert_status refuse_required_xs(const gc_sets *full, gridcert_error *error) {
    gridcert_error cells = {""};
    for (int k = 0; k < full->set.size; k++) {
        gridcert_position at = gc_flat_position(full->board->length, full->set.cells[k]);
        gc_describe(&cells, "%s (%" PRId64 ", %" PRId64 ")", cells.message, at.row, at.column);
    }
    if (full->board->rule->run == full->set.size)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the required Xs already form a run of %d, at%s as (row, column) from 0",
                       full->set.size, cells.message);
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "no board is legal: the required Xs already fill a forbidden set, at%s as (row, "
                   "column) from 0",
                   cells.message);
}

/* Positions that are a pattern's size or more from both ends of a side are all alike, so a small
 * rectangle stands for a large one. */
static gridcert_status check_rectangle(const gridcert_board *board, gridcert_error *error) {
    const gridcert_rule *rule = board->rule;
    gridcert_board small = *board;
    if (small.height > 2 * rule->rows) small.height = 2 * rule->rows;
    if (small.length > 2 * rule->columns) small.length = 2 * rule->columns;
    gc_sets empty;
    if (!gc_find_full_set(&small, NULL, &empty)) return GRIDCERT_OK;
    if (empty.row >= rule->rows) empty.row += board->height - small.height;
    if (empty.column >= rule->columns) empty.column += board->length - small.length;
    return refuse_empty_set(empty.row, empty.column, error);
}

static gridcert_status check_shape(const gridcert_board *board, const char *name,
                                   int64_t first_line, gridcert_error *error) {
    gc_sets full;
    if (!gc_find_full_set(board, board->cells, &full)) return GRIDCERT_OK;
    gridcert_error cause;
    gridcert_status status = full.set.size ? refuse_required_xs(&full, &cause)
                                           : refuse_empty_set(full.row, full.column, &cause);
    return gc_fail(error, status, "%s: line %" PRId64 ": %s", name, first_line + full.row,
                   cause.message);
}

/* A board that owns what `borrowed` borrows. */
static gridcert_status keep(const gridcert_board *borrowed, gridcert_board **board,
                            gridcert_error *error) {
    gridcert_board *made = malloc(sizeof *made);
    if (!made) return gc_out_of_memory(error);
    size_t size = (size_t)(borrowed->length * borrowed->height);
    *made = *borrowed;
    made->rule = gc_rule_copy(borrowed->rule);
    made->cells = borrowed->cells ? malloc(size) : NULL;
    if (!made->rule || (borrowed->cells && !made->cells)) {
        gridcert_board_free(made);
        return gc_out_of_memory(error);
    }
    if (made->cells) memcpy(made->cells, borrowed->cells, size);
    *board = made;
    return GRIDCERT_OK;
}

gridcert_status gridcert_board_new(int64_t length, int64_t height, const gridcert_rule *rule,
                                   gridcert_wrap wrap, gridcert_board **board,
                                   gridcert_error *error) {
    *board = NULL;
    GC_TRY(check_side("length", length, error));
    GC_TRY(check_side("height", height, error));
    GC_TRY(check_wrap(wrap, error));
    gridcert_board rectangle = {length, height, rule, NULL, .wrap = wrap};
    GC_TRY(check_rectangle(&rectangle, error));
    return keep(&rectangle, board, error);
}

/* Frees the drawing. */
static gridcert_status make_shape(gridcert_placement *drawing, const char *name, int64_t first_line,
                                  const gridcert_rule *rule, gridcert_wrap wrap,
                                  gridcert_board **board, gridcert_error *error) {
    gridcert_board shape = {drawing->length, drawing->height, rule, drawing->cells, .wrap = wrap};
    gridcert_status status = check_shape(&shape, name, first_line, error);
    size_t size = (size_t)(shape.length * shape.height);
    if (!memchr(shape.cells, GC_HOLE, size) && !memchr(shape.cells, GC_X, size)) shape.cells = NULL;
    if (!status) status = keep(&shape, board, error);
    free(drawing);
    return status;
}

gridcert_status gridcert_board_parse_shape(const char *text, size_t size, const char *name,
                                           const gridcert_rule *rule, gridcert_wrap wrap,
                                           gridcert_board **board, gridcert_error *error) {
    *board = NULL;
    gridcert_placement *drawing;
    int64_t first_line;
    GC_TRY(check_wrap(wrap, error));
    GC_TRY(gc_drawing_parse(text, size, name, &drawing, &first_line, error));
    return make_shape(drawing, name, first_line, rule, wrap, board, error);
}

gridcert_status gridcert_board_load_shape(const char *path, const gridcert_rule *rule,
                                          gridcert_wrap wrap, gridcert_board **board,
                                          gridcert_error *error) {
    *board = NULL;
    gridcert_placement *drawing;
    int64_t first_line;
    GC_TRY(check_wrap(wrap, error));
    GC_TRY(gc_drawing_load(path, &drawing, &first_line, error));
    return make_shape(drawing, gc_input_name(path), first_line, rule, wrap, board, error);
}

gridcert_status gridcert_board_rectangle(int64_t length, int64_t height, int run,
                                         gridcert_board **board, gridcert_error *error) {
    *board = NULL;
    GC_TRY(gc_check_run(run, error));
    return gridcert_board_new(length, height, gc_run_rule(run), GRIDCERT_WRAP_NONE, board, error);
}

gridcert_status gridcert_board_parse(const char *text, size_t size, const char *name, int run,
                                     gridcert_board **board, gridcert_error *error) {
    *board = NULL;
    GC_TRY(gc_check_run(run, error));
    return gridcert_board_parse_shape(text, size, name, gc_run_rule(run), GRIDCERT_WRAP_NONE, board,
                                      error);
}

gridcert_status gridcert_board_load(const char *path, int run, gridcert_board **board,
                                    gridcert_error *error) {
    *board = NULL;
    GC_TRY(gc_check_run(run, error));
    return gridcert_board_load_shape(path, gc_run_rule(run), GRIDCERT_WRAP_NONE, board, error);
}

void gridcert_board_free(gridcert_board *board) {
    if (!board) return;
    gridcert_rule_free((gridcert_rule *)board->rule);
    free(board->cells);
    free(board);
}

int64_t gridcert_board_length(const gridcert_board *board) {
    return board->length;
}

int64_t gridcert_board_height(const gridcert_board *board) {
    return board->height;
}

bool gridcert_board_is_shape(const gridcert_board *board) {
    return board->cells != NULL;
}

gridcert_wrap gridcert_board_wrap(const gridcert_board *board) {
    return board->wrap;
}

const gridcert_rule *gridcert_board_rule(const gridcert_board *board) {
    return board->rule;
}

int gridcert_board_run(const gridcert_board *board) {
    return board->rule->run;
}

int64_t gridcert_board_cell_count(const gridcert_board *board) {
    int64_t size = board->length * board->height, holes = 0;
    for (int64_t k = 0; board->cells && k < size; k++) holes += board->cells[k] == GC_HOLE;
    return size - holes;
}
