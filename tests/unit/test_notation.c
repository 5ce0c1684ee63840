/* What is written of a board reads back as that board. */
#include "tests/support/boards.h"

#include <gridcert/gridcert.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static gridcert_window whole(const gridcert_board *board) {
    return (gridcert_window){0, 0, board->height, board->length};
}

/* The caller frees the text. */
static char *text_of(const gridcert_board *board, gridcert_placement *placement,
                     gridcert_notation notation) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    const gridcert_result result = {.placement = placement};
    assert_int_equal(placement ? gridcert_result_write(board, &result, whole(board), notation, NULL,
                                                       stream, NULL)
                               : gridcert_window_write(board, NULL, whole(board), stream, NULL),
                     GRIDCERT_OK);
    assert_int_equal(fclose(stream), 0);
    return text;
}

static gridcert_placement *read_back(const char *text, const gridcert_board *board) {
    gridcert_placement *read;
    assert_int_equal(gridcert_placement_parse(text, strlen(text), "text", NULL, board, &read, NULL),
                     GRIDCERT_OK);
    return read;
}

static void check_round_trips(const char *rule_text, const char *cells, gridcert_notation notation,
                              uint64_t most_length) {
    gridcert_rule *rule = rule_of(rule_text);
    gc_random random = {11};
    for (int trial = 0; trial < 300; trial++) {
        gridcert_board board = {1 + (int64_t)gc_random_below(&random, most_length),
                                1 + (int64_t)gc_random_below(&random, 6), .rule = rule};
        gridcert_placement *placement = gc_placement_new(&board);
        for (int64_t k = 0; k < gc_area(&board); k++)
            placement->cells[k] = cells[gc_random_below(&random, strlen(cells))];
        board.cells = placement->cells;
        char *text = text_of(&board, placement, notation);
        gridcert_placement *read = read_back(text, &board);
        assert_memory_equal(read->cells, placement->cells, (size_t)gc_area(&board));
        free(read);
        free(text);
        free(placement);
    }
    gridcert_rule_free(rule);
}

static void hexagons_read_back_among_any_holes(void **state) {
    (void)state;
    check_round_trips("grid hex\n", "X.###", GRIDCERT_NOTATION_TEXT, 5);
}

static void rle_reads_back(void **state) {
    (void)state;
    check_round_trips("life", "X.......", GRIDCERT_NOTATION_RLE, 4);
    check_round_trips("life", "XX.", GRIDCERT_NOTATION_RLE, 150);
}

/* These rules are runs once they are normalised, the second with Xs and empty cells exchanged. */
static void a_stored_theorem_draws_any_rule_that_is_its_own(void **state) {
    (void)state;
    const struct {
        const char *rule;
        int64_t xs;
    } cases[] = {{"apart:king", 25}, {"fewest X\n___\n\n_..\n._.\n.._\n", 39}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_board *board = rectangle_of(9, 9, cases[k].rule, GRIDCERT_WRAP_NONE);
        char *text = text_of(board, NULL, GRIDCERT_NOTATION_TEXT);
        gridcert_placement *read = read_back(text, board);
        gridcert_score score;
        assert_int_equal(gridcert_board_score(board, read, NULL, NULL, &score, NULL), GRIDCERT_OK);
        assert_int_equal(score.value, cases[k].xs);
        free(read);
        free(text);
        gridcert_board_free(board);
    }
    gridcert_board *other = rectangle_of(9, 9, "life", GRIDCERT_WRAP_NONE);
    assert_int_equal(gridcert_window_write(other, NULL, whole(other), stdout, NULL),
                     GRIDCERT_BAD_INPUT);
    gridcert_board_free(other);
}

static void a_claim_is_in_the_terms_of_its_goal(void **state) {
    (void)state;
    gridcert_rule *rule = rule_of("attack:grid");
    const int64_t values[] = {GRIDCERT_NO_VALUE, 2};
    for (int side = 1; side <= 2; side++) {
        gridcert_board *board;
        gridcert_result result;
        gridcert_claim claim;
        assert_int_equal(gridcert_board_hexagonal(GRIDCERT_TRIANGLE, side, rule, &board, NULL), 0);
        assert_int_equal(gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, NULL, &result, NULL), 0);
        assert_int_equal(
            gridcert_check(NULL, result.certificate, result.certificate_size, NULL, &claim, NULL),
            GRIDCERT_OK);
        assert_int_equal(claim.outline, GRIDCERT_TRIANGLE);
        assert_int_equal(claim.lower, values[side - 1]);
        assert_int_equal(claim.upper, values[side - 1]);
        gridcert_result_release(&result);
        gridcert_board_free(board);
    }
    gridcert_rule_free(rule);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hexagons_read_back_among_any_holes),
        cmocka_unit_test(rle_reads_back),
        cmocka_unit_test(a_stored_theorem_draws_any_rule_that_is_its_own),
        cmocka_unit_test(a_claim_is_in_the_terms_of_its_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
