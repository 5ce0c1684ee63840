/* No text crashes the reader of rule files or is refused unexplained. A rule that it accepts reads
 * the same when written back, and gives a small board the value that brute force gives it. */
#include "models/encode/certificate.h"
#include "tests/support/oracle.h"

#include <gridcert/prove.h>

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

static void solve_a_board(const gridcert_rule *rule, gridcert_wrap wrap) {
    enum { LENGTH = 3, HEIGHT = 2 };
    gc_buffer text = {0};
    oracle_puzzle puzzle;
    gc_write_rule_lines(&text, rule, true);
    const bool is_small = oracle_read_rule(&puzzle, text.data);
    gc_buffer_free(&text);
    if (!is_small) return;
    puzzle.length = LENGTH;
    puzzle.height = HEIGHT;
    puzzle.wraps_length = wrap & GRIDCERT_WRAP_LENGTH;
    puzzle.wraps_height = wrap & GRIDCERT_WRAP_HEIGHT;
    if (!oracle_is_quick(&puzzle)) return;
    for (int row = 0; row < HEIGHT; row++) memset(puzzle.cells[row], '.', LENGTH);

    const gridcert_options options = {.method = GRIDCERT_METHOD_DP, .threads = 1};
    gridcert_board *board;
    gridcert_result result;
    if (gridcert_board_new(LENGTH, HEIGHT, rule, wrap, &board, NULL) ||
        gridcert_prove(board, GRIDCERT_GOAL_PROOF, &options, &result, NULL) ||
        result.lower != oracle_solve(&puzzle).value)
        abort();
    gridcert_result_release(&result);
    gridcert_board_free(board);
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
    solve_a_board(rule, (gridcert_wrap)(size % (GRIDCERT_WRAP_BOTH + 1)));
    gridcert_rule_free(rule);
    return 0;
}
