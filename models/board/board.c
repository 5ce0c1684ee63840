#include "models/board/drawing.h"
#include "models/support/error.h"
#include "models/support/file.h"

#include <gridcert/board.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static gridcert_status check_range(const char *what, int64_t value, int least, int most,
                                   gridcert_error *error) {
    if (value >= least && value <= most) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "the %s must be from %d to %d, not %" PRId64, what,
                   least, most, value);
}

gridcert_status gridcert_board_rectangle(int64_t length, int64_t height, int run,
                                         gridcert_board **board, gridcert_error *error) {
    *board = NULL;
    if (check_range("length", length, 1, GRIDCERT_MAX_SIDE, error) ||
        check_range("height", height, 1, GRIDCERT_MAX_SIDE, error) ||
        check_range("run length", run, GRIDCERT_MIN_RUN, GRIDCERT_MAX_RUN, error))
        return GRIDCERT_BAD_INPUT;
    *board = malloc(sizeof **board);
    if (!*board) return gc_out_of_memory(error);
    **board = GC_RUN_BOARD(length, height, run, NULL);
    return GRIDCERT_OK;
}

static gridcert_status refuse_run(const char *name, int64_t first_line, const gridcert_line *run,
                                  gridcert_error *error) {
    gc_describe(error, "%s: line %" PRId64 ": the required Xs already form a run of %d, at", name,
                first_line + run->start.row, run->length);
    for (int64_t k = 0; error && k < run->length; k++)
        gc_describe(error, "%s (%" PRId64 ", %" PRId64 ")", error->message,
                    run->start.row + k * run->down, run->start.column + k * run->right);
    return gc_fail(error, GRIDCERT_BAD_INPUT, "%s as (row, column) from 0",
                   error ? error->message : "");
}

static gridcert_status take_cells(gridcert_board *board, const gridcert_placement *drawing,
                                  gridcert_error *error) {
    size_t size = (size_t)(drawing->length * drawing->height);
    if (!memchr(drawing->cells, GC_HOLE, size) && !memchr(drawing->cells, GC_X, size))
        return GRIDCERT_OK;
    board->cells = malloc(size);
    if (!board->cells) return gc_out_of_memory(error);
    memcpy(board->cells, drawing->cells, size);
    return GRIDCERT_OK;
}

/* Frees the drawing. */
static gridcert_status make_shape(gridcert_placement *drawing, const char *name, int64_t first_line,
                                  int run, gridcert_board **board, gridcert_error *error) {
    gridcert_line line;
    gridcert_board *made;
    gridcert_status status =
        gridcert_board_rectangle(drawing->length, drawing->height, run, &made, error);
    if (!status && gridcert_placement_find_run(drawing, run, &line))
        status = refuse_run(name, first_line, &line, error);
    if (!status) status = take_cells(made, drawing, error);
    free(drawing);
    if (status) gridcert_board_free(made);
    *board = status ? NULL : made;
    return status;
}

gridcert_status gridcert_board_parse(const char *text, size_t size, const char *name, int run,
                                     gridcert_board **board, gridcert_error *error) {
    *board = NULL;
    gridcert_placement *drawing;
    int64_t first_line;
    gridcert_status status = gc_drawing_parse(text, size, name, &drawing, &first_line, error);
    return status ? status : make_shape(drawing, name, first_line, run, board, error);
}

gridcert_status gridcert_board_load(const char *path, int run, gridcert_board **board,
                                    gridcert_error *error) {
    *board = NULL;
    gridcert_placement *drawing;
    int64_t first_line;
    gridcert_status status = gc_drawing_load(path, &drawing, &first_line, error);
    return status ? status
                  : make_shape(drawing, gc_input_name(path), first_line, run, board, error);
}

void gridcert_board_free(gridcert_board *board) {
    if (board) free(board->cells);
    free(board);
}

int64_t gridcert_board_length(const gridcert_board *board) {
    return board->length;
}

int64_t gridcert_board_height(const gridcert_board *board) {
    return board->height;
}

int gridcert_board_run(const gridcert_board *board) {
    return board->rule->run;
}

bool gridcert_board_is_shape(const gridcert_board *board) {
    return board->cells != NULL;
}
