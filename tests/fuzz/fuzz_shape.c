/* No text crashes the readers of shapes and boards, on either lattice, and what they accept reads
 * the same when written back, in each notation that can say it. */
#include "tests/support/boards.h"

#include <gridcert/gridcert.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_WRITTEN_CELLS = 10000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_and_read_back(const gridcert_board *board, gridcert_placement *placement,
                                gridcert_notation notation) {
    const gridcert_window whole = {0, 0, board->height, board->length};
    if (gc_area(board) > MOST_WRITTEN_CELLS ||
        gridcert_result_write(board, NULL, whole, notation, NULL, NULL, NULL))
        return;
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    const gridcert_result result = {.placement = placement};
    gridcert_placement *again;
    if (!stream || gridcert_result_write(board, &result, whole, notation, NULL, stream, NULL) ||
        fclose(stream) || gridcert_placement_parse(text, size, "copy", NULL, board, &again, NULL) ||
        again->length != board->length || again->height != board->height ||
        memcmp(again->cells, placement->cells, (size_t)gc_area(board)) != 0 ||
        (placement->tiles && memcmp(again->tiles, placement->tiles,
                                    (size_t)gc_area(board) * sizeof *again->tiles) != 0))
        abort();
    free(text);
    free(again);
}

static bool is_accepted(gridcert_status status, const gridcert_error *error) {
    if (status && !strstr(error->message, "input: line ")) abort();
    return !status;
}

static void read_shape(const char *text, size_t size, const gridcert_rule *rule) {
    gridcert_board *board;
    gridcert_error error;
    if (!is_accepted(gridcert_board_parse_shape(text, size, "input", rule, GRIDCERT_WRAP_NONE,
                                                &board, &error),
                     &error))
        return;
    gridcert_placement *start = gc_placement_new(board);
    if (!start) abort();
    const gridcert_board filled = {board->length, board->height, rule, .cells = start->cells};
    if (rule->run && !is_legal_placement(&filled, start)) abort();
    write_and_read_back(board, start, GRIDCERT_NOTATION_TEXT);
    free(start);
    gridcert_board_free(board);
}

static void read_placement(const char *text, size_t size, const gridcert_rule *rule) {
    gridcert_placement *drawing;
    gridcert_error error;
    if (!is_accepted(gridcert_placement_parse(text, size, "input", rule, NULL, &drawing, &error),
                     &error))
        return;
    const gridcert_board board = {drawing->length, drawing->height, rule, .cells = drawing->cells};
    for (int64_t k = 0; k < gc_area(&board); k++)
        if (!drawing->cells[k] || !strchr("X.#", drawing->cells[k])) abort();
    write_and_read_back(&board, drawing, GRIDCERT_NOTATION_TEXT);
    write_and_read_back(&board, drawing, GRIDCERT_NOTATION_RLE);
    gridcert_placement_free(drawing);
}

static void read_tiling(const char *text, size_t size, const char *rule_text) {
    gridcert_rule *rule;
    gridcert_board *board;
    gridcert_placement *drawing;
    gridcert_error error;
    if (gridcert_rule_parse(rule_text, strlen(rule_text), "rule", &rule, NULL)) abort();
    if (is_accepted(gridcert_board_parse_shape(text, size, "input", rule, GRIDCERT_WRAP_NONE,
                                               &board, &error),
                    &error))
        gridcert_board_free(board);
    if (is_accepted(gridcert_placement_parse(text, size, "input", rule, NULL, &drawing, &error),
                    &error)) {
        const gridcert_board under = {drawing->length, drawing->height, rule,
                                      .cells = drawing->cells};
        write_and_read_back(&under, drawing, GRIDCERT_NOTATION_TEXT);
        gridcert_placement_free(drawing);
    }
    gridcert_rule_free(rule);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_tiling((const char *)data, size,
                size % 2 ? "pieces A X\ntile D\nDD\n" : "grid hex\npieces A\ntile D\nD D\n");
    gridcert_rule *hexagonal;
    if (gridcert_rule_open((const char *[]){"grid hex"}, 1, NULL, &hexagonal, NULL)) abort();
    const gridcert_rule *rules[] = {gc_run_rule(2 + (int)(size % 4)), hexagonal};
    for (size_t k = 0; k < sizeof rules / sizeof(const gridcert_rule *); k++) {
        read_shape((const char *)data, size, rules[k]);
        read_placement((const char *)data, size, rules[k]);
    }
    gridcert_rule_free(hexagonal);
    return 0;
}
