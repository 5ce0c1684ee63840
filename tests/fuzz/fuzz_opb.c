/* No text crashes the reader of models or is refused unexplained. A small model that it accepts
 * gets the value that brute force gives it, and the checker ties the certificate to that text. */
#include "tests/support/models.h"
#include "verify/check/check.h"

#include <gridcert/prove.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_ascii(const char *text, size_t size) {
    for (size_t k = 0; k < size; k++)
        if ((text[k] < ' ' || text[k] > '~') && text[k] != '\n') return false;
    return true;
}

static void solve_and_check(const gridcert_board *board, const char *text, size_t size) {
    const gridcert_options options = {.method = GRIDCERT_METHOD_DP, .threads = 1};
    gridcert_result result;
    if (gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, NULL) ||
        result.lower != solve_model(board).value)
        abort();
    const check_request request = {result.certificate, result.certificate_size, .model = text,
                                   .model_size = size};
    check_report report;
    if (check_certificate(&request, &report) == CHECK_VERIFIED)
        check_report_release(&report);
    else if (is_ascii(text, size))
        abort();
    gridcert_result_release(&result);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gridcert_board *board;
    gridcert_error error;
    if (gridcert_board_parse_model((const char *)data, size, "input", &board, &error)) {
        if (!strstr(error.message, "input: line ")) abort();
        return 0;
    }
    if (gridcert_board_length(board) <= MOST_TRIED_VARIABLES)
        solve_and_check(board, (const char *)data, size);
    gridcert_board_free(board);
    return 0;
}
