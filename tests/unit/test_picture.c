/* Views, scores and pictures, as a program calls them. */
#include "models/base/file.h"
#include "tests/support/boards.h"
#include "tests/support/messages.h"

#include <gridcert/gridcert.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static gridcert_placement *drawing_of(const char *text) {
    gridcert_placement *drawing;
    assert_int_equal(gridcert_placement_parse(text, strlen(text), "d", NULL, NULL, &drawing, NULL),
                     GRIDCERT_OK);
    return drawing;
}

static void scores_agree_with_brute_force(void **state) {
    (void)state;
    gc_random random = {6};
    int legal = 0;
    for (int trial = 0; trial < 100; trial++) {
        gridcert_board *board = random_puzzle(&random, 4, 3);
        gridcert_placement *drawing = gc_placement_new(board);
        for (int64_t k = 0; k < board->length * board->height; k++)
            if (drawing->cells[k] == GC_FREE && !gc_random_below(&random, 3))
                drawing->cells[k] = GC_X;
        gridcert_score score;
        gridcert_status status = gridcert_board_score(
            board, drawing, &(gridcert_options){.threads = 1}, NULL, &score, NULL);
        const gridcert_set set = score.first_set;
        assert_int_equal(status, is_legal_placement(board, drawing) ? GRIDCERT_OK : GRIDCERT_WRONG);
        assert_int_equal(set.size > 0, status == GRIDCERT_WRONG);
        for (int k = 0; k < set.size; k++)
            assert_int_equal(gridcert_placement_row(drawing, set.cells[k].row)[set.cells[k].column],
                             GC_X);
        if (!status) assert_int_equal(score.upper, brute_force(board).maximum);
        legal += !status;
        free(drawing);
        gridcert_board_free(board);
    }
    assert_in_range(legal, 20, 80);
}

static void a_drawing_must_fit_its_board(void **state) {
    (void)state;
    const char *cases[][2] = {{"X..", "has 3 columns and 1 rows"},
                              {"..\n.#", "'.' at (0, 0)"},
                              {"X.\n.X", "'X' at (1, 1)"}};
    gridcert_board *board = shape_of("X.\n.#", 3);
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_placement *drawing = drawing_of(cases[k][0]);
        gridcert_error error;
        assert_int_equal(
            gridcert_board_score(board, drawing, NULL, NULL, &(gridcert_score){0}, &error),
            GRIDCERT_BAD_INPUT);
        assert_contains(error.message, cases[k][1]);
        free(drawing);
    }
    gridcert_board_free(board);
}

/* The limit leaves no room for the cells, so the board comes as one that stretches. */
static void a_window_shows_the_board_that_was_counted(void **state) {
    (void)state;
    gridcert_board *board = rectangle_of(601, 499, "dominate:grid", GRIDCERT_WRAP_LENGTH);
    gridcert_result result;
    gridcert_prove(board, GRIDCERT_GOAL_VALUE, &(gridcert_options){.memory_limit = 1}, &result,
                   NULL);
    assert_null(result.placement);
    assert_non_null(result.stretch);
    gridcert_placement *whole;
    assert_int_equal(
        gridcert_window_copy(board, &result, (gridcert_window){0, 0, 499, 601}, &whole, NULL),
        GRIDCERT_OK);
    assert_true(is_legal_placement(board, whole));
    assert_int_equal(gc_placement_count(whole), result.lower);
    free(whole);
    assert_int_equal(
        gridcert_window_copy(board, &result, (gridcert_window){499, 0, 1, 1}, &whole, NULL),
        GRIDCERT_BAD_INPUT);
    gridcert_result_release(&result);
    gridcert_board_free(board);
}

static void a_picture_shows_its_window_and_keeps_text_as_text(void **state) {
    (void)state;
    gridcert_board *board = puzzle_of("....\n..X.\n....", "kings", GRIDCERT_WRAP_BOTH);
    gridcert_placement *part = drawing_of("X."), *other = drawing_of("X");
    gridcert_picture *picture;
    char path[] = "/tmp/gridcert-picture-XXXXXX";
    close(mkstemp(path));
    assert_int_equal(gridcert_picture_new(board, (gridcert_window){1, 2, 1, 2}, &picture, NULL),
                     GRIDCERT_OK);
    assert_int_equal(gridcert_picture_write(picture, NULL, path, NULL), GRIDCERT_BAD_INPUT);
    assert_int_equal(gridcert_picture_add(picture, other, NULL, NULL), GRIDCERT_BAD_INPUT);
    assert_int_equal(gridcert_picture_add(picture, part, NULL, NULL), GRIDCERT_OK);
    assert_int_equal(gridcert_picture_write(picture, "<b>&\x1b\xff", path, NULL), GRIDCERT_OK);
    gc_buffer text = {0};
    assert_int_equal(gc_file_read(path, 1 << 16, NULL, &text, NULL), GRIDCERT_OK);
    assert_contains(text.data, ">&#60;b&#62;&#38;\\x1b\\xff<");
    assert_contains(text.data, "a required X");
    assert_contains(text.data, "left and right are joined");
    assert_null(strstr(text.data, "top and bottom"));
    unlink(path);
    gc_buffer_free(&text);
    gridcert_picture_free(picture);
    free(part);
    free(other);
    gridcert_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_agree_with_brute_force),
        cmocka_unit_test(a_drawing_must_fit_its_board),
        cmocka_unit_test(a_window_shows_the_board_that_was_counted),
        cmocka_unit_test(a_picture_shows_its_window_and_keeps_text_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
