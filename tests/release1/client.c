/* A program of release 1: it is compiled against that release's headers, and never changes. */
#include <gridcert/gridcert.h>

#include <inttypes.h>
#include <stdlib.h>

static gridcert_error error;

static void must(gridcert_status status) {
    if (status == GRIDCERT_OK) return;
    fprintf(stderr, "status %d: %s\n", (int)status, error.message);
    exit(1);
}

static void prove(const char *shape, size_t size, int run, gridcert_method method) {
    gridcert_board *board = NULL;
    gridcert_result result;
    gridcert_claim claim;
    const gridcert_options options = {.method = method, .threads = 1};
    must(gridcert_board_parse(shape, size, "shape", run, &board, &error));
    must(gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, &error));
    must(gridcert_check(NULL, result.certificate, result.certificate_size, NULL, &claim, &error));
    printf("%s by %s, run %d, %" PRId64 " Xs\n", claim.text, gridcert_method_name(result.method),
           gridcert_board_run(board), gridcert_placement_count(result.placement));
    gridcert_result_release(&result);
    gridcert_board_free(board);
}

static void score(void) {
    gridcert_placement *drawing = NULL;
    gridcert_score verdict;
    must(gridcert_placement_parse("..X\n.X.\nX..\n", 12, "drawing", &drawing, &error));
    gridcert_status status = gridcert_placement_score(drawing, 3, NULL, &verdict, &error);
    printf("score %d: from column %" PRId64 " by %d, %d\n", (int)status,
           verdict.first_run.start.column, verdict.first_run.down, verdict.first_run.right);
    gridcert_placement_free(drawing);
}

static void knight(void) {
    gridcert_knight *board = NULL;
    gridcert_knight_counts counts;
    must(gridcert_knight_new(3, 3, 2, 1, &board, &error));
    must(gridcert_knight_solve(board, NULL, &counts, &error));
    printf("knight %" PRId64 " %" PRId64 "\n", counts.even, counts.odd);
    gridcert_knight_free(board);
}

static void table(void) {
    const gridcert_table_spec spec = {.length = {1, 4}, .height = {1, 3}, .run = 4};
    gridcert_table_summary summary;
    must(gridcert_table_make(&spec, "client-table", NULL, &summary, &error));
    printf("table %zu %zu %zu\n", summary.rows, summary.undecided, summary.boards);
}

int main(void) {
    static const char shape[] = "..#..\n.....\n.X...\n...\n", square[] = "...\n...\n...\n";
    prove(square, sizeof square - 1, 3, GRIDCERT_METHOD_DP);
    prove(shape, sizeof shape - 1, 4, GRIDCERT_METHOD_DP);
    prove(shape, sizeof shape - 1, 4, GRIDCERT_METHOD_SAT);
    prove(shape, sizeof shape - 1, 4, GRIDCERT_METHOD_ILP);
    score();
    knight();
    table();
    int64_t value = 0;
    must(gridcert_theorem_value(1000, 1000, &value, &error));
    printf("theorem %" PRId64 " %s\n", value, gridcert_theorem_hash());
    return 0;
}
