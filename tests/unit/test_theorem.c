/* The answers of the stored theorem for run 3. */
#include "tests/support/engines.h"

#include "tests/support/boards.h"

#include <gridcert/theorem.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <sha2.h>
#include <stdlib.h>
#include <string.h>

static int64_t value_of(int64_t length, int64_t height) {
    const int64_t value = run3_value(length, height);
    return value;
}

static gridcert_placement *window_of(int64_t length, int64_t height, int64_t top, int64_t left,
                                     const gridcert_board *frame) {
    return theorem_window(gridcert_theorem_stored(gc_run_rule(3)), length, height,
                          (gridcert_window){top, left, frame->height, frame->length});
}

/* The expectations here and in the next test come from a separate, earlier implementation. */
static int64_t expected_excess(int64_t length, int64_t height) {
    static const int special[][3] = {{1, 2, 2}, {1, 7, 5}, {3, 5, 5},
                                     {5, 7, 5}, {2, 3, 6}, {3, 6, 6}};
    for (size_t k = 0; k < sizeof special / sizeof *special; k++)
        if ((length % 8 == special[k][0] && height % 8 == special[k][1]) ||
            (length % 8 == special[k][1] && height % 8 == special[k][0]))
            return special[k][2];
    return length * height % 2 ? 3 : 4;
}

static void wide_boards_follow_their_residues(void **state) {
    (void)state;
    for (int64_t first = 12; first < 160; first++)
        for (int64_t second = 12; second < 160; second++) {
            int64_t length = first < 140 ? first : INT32_MAX - (first - 140);
            int64_t height = second < 140 ? second : INT32_MAX - (second - 140);
            assert_int_equal(2 * value_of(length, height) - length * height,
                             expected_excess(length, height));
        }
    assert_int_equal(value_of(INT32_MAX, INT32_MAX), INT64_C(2305843007066210306));
}

static void narrow_strips_have_their_periods(void **state) {
    (void)state;
    static const int64_t period[] = {3, 3, 3, 10, 3, 15, 13, 3, 8, 8, 4};
    static const int64_t gain[] = {2, 4, 5, 21, 8, 46, 46, 12, 36, 40, 22};
    static const int64_t from[] = {1, 1, 4, 6, 1, 5, 23, 1, 15, 6, 12};
    for (int k = 0; k < 11; k++) {
        for (int64_t length = from[k] > 1 ? from[k] - 1 : 1; length < 200; length++)
            assert_int_equal(value_of(length + period[k], k + 1) - value_of(k + 1, length) ==
                                 gain[k],
                             length >= from[k]);
        int64_t periods = (INT32_MAX - 100) / period[k];
        assert_int_equal(value_of(100 + periods * period[k], k + 1),
                         value_of(100, k + 1) + periods * gain[k]);
    }
}

static void windows_of_giant_boards_are_legal_and_fit_together(void **state) {
    (void)state;
    gc_random random = {7};
    for (int round = 0; round < 300; round++) {
        int64_t sides[2], start[2], size[2];
        for (int k = 0; k < 2; k++) {
            int64_t near = (int64_t)gc_random_below(&random, 70);
            sides[k] = gc_random_below(&random, 3) ? INT32_MAX - near : 1 + near;
            size[k] = sides[k] < 70 ? sides[k] : 70;
            const int64_t room = sides[k] - size[k];
            const int64_t starts[] = {0, room,
                                      (int64_t)gc_random_below(&random, (uint64_t)room + 1)};
            start[k] = starts[gc_random_below(&random, 3)];
        }
        const gridcert_board frame = GC_RUN_BOARD(size[0], size[1], 3, NULL);
        gridcert_placement *window = window_of(sides[0], sides[1], start[1], start[0], &frame);
        assert_true(is_legal_placement(&frame, window));
        const int64_t k = (int64_t)gc_random_below(&random, (uint64_t)(size[0] * size[1]));
        gridcert_placement *cell = window_of(sides[0], sides[1], start[1] + k / size[0],
                                             start[0] + k % size[0], &GC_RUN_BOARD(1, 1, 3, NULL));
        assert_int_equal(*cell->cells, window->cells[k]);
        free(cell);
        free(window);
    }
}

static void refuses_what_is_off_the_board(void **state) {
    (void)state;
    int64_t value = 0;
    const gridcert_theorem *stored = gridcert_theorem_stored(gc_run_rule(3));
    gridcert_error error;
    assert_int_equal(gridcert_theorem_maximum(stored, 0, 5, &value, &error), GRIDCERT_BAD_INPUT);
    assert_non_null(strstr(error.message, "0 by 5"));
    assert_int_equal(gridcert_theorem_maximum(stored, 5, INT64_C(1) << 31, &value, NULL),
                     GRIDCERT_BAD_INPUT);
    const gridcert_window windows[] = {{5, 0, 1, 1}, {0, -1, 1, 1}, {0, 2, 1, 4}};
    for (size_t k = 0; k < sizeof windows / sizeof *windows; k++)
        assert_int_equal(
            gridcert_window_write(&GC_RUN_BOARD(5, 5, 3, NULL), NULL, windows[k], stdout, NULL),
            GRIDCERT_BAD_INPUT);
}

static void hash_names_the_embedded_certificate(void **state) {
    (void)state;
    char hash[SHA256_DIGEST_STRING_LENGTH];
    const gridcert_theorem_facts stored =
        gridcert_theorem_describe(gridcert_theorem_stored(gc_run_rule(3)));
    assert_string_equal(SHA256Data((const uint8_t *)stored.text, stored.size, hash), stored.sha256);
    assert_string_equal(SHA256File(GRIDCERT_SOURCE_DIR "/models/theorem.cert", hash),
                        stored.sha256);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wide_boards_follow_their_residues),
        cmocka_unit_test(narrow_strips_have_their_periods),
        cmocka_unit_test(windows_of_giant_boards_are_legal_and_fit_together),
        cmocka_unit_test(refuses_what_is_off_the_board),
        cmocka_unit_test(hash_names_the_embedded_certificate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
