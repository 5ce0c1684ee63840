/* Proves the maximum for a 9x9 board, prints a board that reaches it, and checks the certificate.
 * Build with: cc prove.c $(pkg-config --cflags --libs gridcert) */
#include <gridcert/gridcert.h>

#include <stdio.h>

static void print_placement(const gridcert_placement *placement) {
    for (int64_t row = 0; row < gridcert_placement_height(placement); row++)
        printf("%.*s\n", (int)gridcert_placement_length(placement),
               gridcert_placement_row(placement, row));
}

int main(void) {
    gridcert_options options = {.method = GRIDCERT_METHOD_SAT, .time_limit = 600};
    gridcert_board *board = NULL;
    gridcert_result result = {0};
    gridcert_claim claim;
    gridcert_error error;

    gridcert_status status = gridcert_board_rectangle(9, 9, 3, &board, &error);
    if (status == GRIDCERT_OK)
        status = gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, &error);
    if (status == GRIDCERT_OK)
        status =
            gridcert_check(NULL, result.certificate, result.certificate_size, NULL, &claim, &error);

    if (status == GRIDCERT_OK) {
        print_placement(result.placement);
        printf("verified: %s\n", claim.text);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    gridcert_result_release(&result);
    gridcert_board_free(board);
    return (int)status;
}
