/* Defines a rule, proves the maximum for it on a 6x6 torus, and checks the certificate.
 * Build with: cc rule.c $(pkg-config --cflags --libs gridcert) */
#include <gridcert/gridcert.h>

#include <stdio.h>
#include <string.h>

static const char patterns[] = "c No L of three Xs, and no three in a row or column\n"
                               "XX\n"
                               "X.\n"
                               "\n"
                               "XXX\n";

static gridcert_status prove(const gridcert_board *board, gridcert_error *error) {
    gridcert_window whole = {0, 0, gridcert_board_height(board), gridcert_board_length(board)};
    gridcert_result result;
    gridcert_claim claim;
    gridcert_status status = gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, NULL, &result, error);
    if (status == GRIDCERT_OK)
        status =
            gridcert_check(NULL, result.certificate, result.certificate_size, NULL, &claim, error);
    if (status == GRIDCERT_OK)
        status = gridcert_window_write(board, result.placement, whole, stdout, error);
    if (status == GRIDCERT_OK) printf("verified: %s\n", claim.text);
    gridcert_result_release(&result);
    return status;
}

int main(void) {
    gridcert_rule *rule = NULL;
    gridcert_board *board = NULL;
    gridcert_error error;

    gridcert_status status =
        gridcert_rule_parse(patterns, strlen(patterns), "patterns", &rule, &error);
    if (status == GRIDCERT_OK)
        status = gridcert_board_new(6, 6, rule, GRIDCERT_WRAP_BOTH, &board, &error);
    if (status == GRIDCERT_OK) status = prove(board, &error);

    if (status != GRIDCERT_OK) fprintf(stderr, "%s\n", error.message);
    gridcert_board_free(board);
    gridcert_rule_free(rule);
    return (int)status;
}
