/* No text crashes the reader of rule files or is refused unexplained. A rule that it accepts reads
 * the same when written back, and is laid on a board as brute force lays it. */
#include "tests/support/boards.h"

#include <gridcert/board.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_and_read_back(const gridcert_rule *rule) {
    char *text = NULL;
    size_t size = 0;
    gridcert_rule *again;
    FILE *stream = open_memstream(&text, &size);
    if (!stream || gridcert_rule_write(rule, stream, NULL) || fclose(stream) ||
        gridcert_rule_parse(text, size, "copy", &again, NULL) || !gridcert_rule_equal(rule, again))
        abort();
    gridcert_rule_free(again);
    free(text);
}

static void lay_on_a_board(const gridcert_rule *rule, gridcert_wrap wrap) {
    const gridcert_board plain = {.length = 5, .height = 3, .rule = rule, .wrap = wrap};
    gridcert_placement *empty = gc_placement_new(&plain);
    gridcert_board *board;
    gridcert_board_new(plain.length, plain.height, rule, wrap, &board, NULL);
    if (!empty || (board != NULL) != is_legal_placement(&plain, empty)) abort();
    gridcert_board_free(board);
    free(empty);
}

static void try_as_name(const uint8_t *data, size_t size) {
    char *name = strndup((const char *)data, size);
    gridcert_rule *rule = NULL;
    if (name && !gridcert_rule_named(name, &rule, NULL)) write_and_read_back(rule);
    gridcert_rule_free(rule);
    free(name);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gridcert_rule *rule;
    gridcert_error error;
    if (gridcert_rule_parse((const char *)data, size, "input", &rule, &error)) {
        if (!strstr(error.message, "input: line ")) abort();
        if (size) try_as_name(data, size);
        return 0;
    }
    write_and_read_back(rule);
    lay_on_a_board(rule, (gridcert_wrap)(size % (GRIDCERT_WRAP_BOTH + 1)));
    gridcert_rule_free(rule);
    return 0;
}
