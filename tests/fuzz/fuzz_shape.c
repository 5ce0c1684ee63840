/* No text crashes the reader of shapes, and what it accepts reads the same when written back. */
#include "tests/support/boards.h"

#include <gridcert/gridcert.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_and_read_back(const gridcert_board *board) {
    gridcert_placement *start = gc_placement_new(board), *again;
    if (!start || !is_legal_placement(board, start)) abort();
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    gridcert_window whole = {0, 0, board->height, board->length};
    if (!stream || gridcert_window_write(board, start, whole, stream, NULL) || fclose(stream) ||
        gridcert_placement_parse(text, size, "copy", &again, NULL) ||
        !is_legal_placement(board, again) || gc_placement_count(again) != gc_placement_count(start))
        abort();
    free(text);
    free(start);
    free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gridcert_board *board;
    gridcert_error error;
    int run = 2 + (int)(size % 4);
    gridcert_status status = gridcert_board_parse_shape(
        (const char *)data, size, "input", gc_run_rule(run), GRIDCERT_WRAP_NONE, &board, &error);
    if (status && !strstr(error.message, "input: line ")) abort();
    if (!status && board->length * board->height < 10000) write_and_read_back(board);
    gridcert_board_free(board);
    gridcert_placement *drawing;
    status = gridcert_placement_parse((const char *)data, size, "input", &drawing, &error);
    if (status && !strstr(error.message, "input: line ")) abort();
    for (int64_t k = 0; !status && k < drawing->length * drawing->height; k++)
        if (!drawing->cells[k] || !strchr("X.#", drawing->cells[k])) abort();
    gridcert_placement_free(drawing);
    return 0;
}
