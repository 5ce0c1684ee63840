/* Published values for other rules, to 8x8, each with a checked certificate. They are terms of the
 * OEIS sequences named, whose entries credit those who found them: among them R. H. Hardin, Rob
 * Pratt, Andrew Howroyd, Eric Weisstein, Richard Bean and Stephan Mertens. */
#include "tests/support/boards.h"

#include <gridcert/prove.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { MOST_TERMS = 18 };

typedef struct sequence {
    const char *name, *rule;
    gridcert_wrap wrap;
    enum { XS, BLANKS } counts;
    struct {
        int length, height, value;
    } terms[MOST_TERMS + 1]; /* Zeros end them. */
} sequence;

static const sequence sequences[] = {
    {"A104519",
     "dominate:grid",
     GRIDCERT_WRAP_NONE,
     BLANKS,
     {{1, 1, 1}, {2, 2, 2}, {3, 3, 3}, {4, 4, 4}, {5, 5, 7}, {6, 6, 10}, {7, 7, 12}, {8, 8, 16}}},
    {"A350823",
     "dominate:grid",
     GRIDCERT_WRAP_NONE,
     BLANKS,
     {{3, 2, 2},
      {4, 2, 3},
      {4, 3, 4},
      {5, 2, 3},
      {5, 3, 4},
      {6, 4, 7},
      {7, 1, 3},
      {7, 3, 6},
      {7, 5, 9},
      {8, 4, 8},
      {8, 5, 11}}},
    {"A094087",
     "dominate:grid",
     GRIDCERT_WRAP_BOTH,
     BLANKS,
     {{3, 3, 3}, {4, 4, 4}, {5, 5, 5}, {6, 6, 8}, {7, 7, 12}, {8, 8, 16}}},
    {"A375601",
     "dominate:grid",
     GRIDCERT_WRAP_LENGTH,
     BLANKS,
     {{3, 3, 3}, {4, 4, 4}, {5, 5, 7}, {6, 6, 9}, {7, 7, 12}, {8, 8, 16}}},
    {"A375603",
     "dominate:grid",
     GRIDCERT_WRAP_LENGTH,
     BLANKS,
     {{3, 4, 4},
      {3, 5, 4},
      {3, 6, 5},
      {3, 7, 6},
      {4, 3, 3},
      {4, 5, 5},
      {4, 6, 6},
      {4, 8, 8},
      {5, 3, 4},
      {5, 8, 10},
      {6, 4, 6},
      {7, 3, 6},
      {7, 5, 9},
      {8, 4, 8},
      {8, 5, 10}}},
    {"A075561",
     "dominate:king",
     GRIDCERT_WRAP_NONE,
     BLANKS,
     {{1, 1, 1}, {2, 2, 1}, {3, 3, 1}, {4, 4, 4}, {5, 5, 4}, {6, 6, 4}, {7, 7, 9}, {8, 8, 9}}},
    {"A006075",
     "dominate:knight",
     GRIDCERT_WRAP_NONE,
     BLANKS,
     {{1, 1, 1}, {2, 2, 4}, {3, 3, 4}, {4, 4, 4}, {5, 5, 5}, {6, 6, 8}, {7, 7, 10}, {8, 8, 12}}},
    {"A279407",
     "dominate:knight",
     GRIDCERT_WRAP_BOTH,
     BLANKS,
     {{3, 3, 3}, {4, 4, 4}, {5, 5, 5}, {6, 6, 6}, {7, 7, 9}, {8, 8, 8}}},
    {"A189889",
     "kings",
     GRIDCERT_WRAP_BOTH,
     XS,
     {{3, 3, 1}, {4, 4, 4}, {5, 5, 5}, {6, 6, 9}, {7, 7, 10}, {8, 8, 16}}},
    {"A030978",
     "knights",
     GRIDCERT_WRAP_NONE,
     XS,
     {{1, 1, 1}, {2, 2, 4}, {3, 3, 5}, {4, 4, 8}, {5, 5, 13}, {6, 6, 18}, {7, 7, 25}, {8, 8, 32}}},
    {"A348484",
     "leaper:0,2",
     GRIDCERT_WRAP_NONE,
     XS,
     {{1, 1, 1}, {2, 2, 4}, {3, 3, 5}, {4, 4, 8}, {5, 5, 13}, {6, 6, 20}, {7, 7, 25}, {8, 8, 32}}},
    {"A337501",
     "polyominoes:3",
     GRIDCERT_WRAP_NONE,
     BLANKS,
     {{1, 1, 0}, {2, 2, 2}, {3, 3, 4}, {4, 4, 8}, {5, 5, 11}, {6, 6, 18}, {7, 7, 23}, {8, 8, 32}}},
    {"A337502",
     "polyominoes:4",
     GRIDCERT_WRAP_NONE,
     BLANKS,
     {{1, 1, 0}, {2, 2, 1}, {3, 3, 3}, {4, 4, 6}, {5, 5, 9}, {6, 6, 15}, {7, 7, 20}, {8, 8, 27}}},
    {"A337503",
     "polyominoes:5",
     GRIDCERT_WRAP_NONE,
     BLANKS,
     {{1, 1, 0}, {2, 2, 0}, {3, 3, 3}, {4, 4, 5}, {5, 5, 8}, {6, 6, 13}, {7, 7, 17}, {8, 8, 24}}},
    {"A181023",
     "run:4",
     GRIDCERT_WRAP_NONE,
     XS,
     {{1, 1, 1}, {2, 2, 4}, {3, 3, 9}, {4, 4, 12}, {5, 5, 18}, {6, 6, 26}, {7, 7, 36}, {8, 8, 44}}},
    {"A181024",
     "run:4",
     GRIDCERT_WRAP_NONE,
     XS,
     {{4, 3, 9},
      {5, 3, 12},
      {6, 1, 5},
      {6, 5, 22},
      {7, 3, 18},
      {7, 4, 20},
      {8, 4, 23},
      {8, 6, 34}}},
    {"A300358",
     "total:grid",
     GRIDCERT_WRAP_NONE,
     BLANKS,
     {{2, 2, 2},
      {3, 1, 2},
      {3, 2, 2},
      {3, 3, 3},
      {4, 2, 4},
      {4, 3, 4},
      {4, 4, 6},
      {5, 3, 5},
      {5, 4, 8},
      {5, 5, 9},
      {6, 6, 12},
      {7, 1, 4},
      {7, 3, 7},
      {7, 5, 12},
      {7, 7, 15},
      {8, 2, 6},
      {8, 7, 18},
      {8, 8, 20}}},
    {"A302401",
     "total:king",
     GRIDCERT_WRAP_NONE,
     BLANKS,
     {{2, 2, 2}, {3, 3, 2}, {4, 4, 4}, {5, 5, 5}, {6, 6, 8}, {7, 7, 9}, {8, 8, 12}}},
    {"A303378",
     "total:king",
     GRIDCERT_WRAP_NONE,
     BLANKS,
     {{6, 3, 4}, {7, 5, 7}, {7, 6, 8}, {8, 5, 8}}},
};

static int64_t certified_maximum(const gridcert_board *board, gridcert_method method) {
    gridcert_result result;
    gridcert_claim claim = {0};
    gridcert_error error;
    const gridcert_options options = {.method = method, .threads = 1};
    if (gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, &error) ||
        gridcert_check(NULL, result.certificate, result.certificate_size, NULL, &claim, &error))
        fail_msg("%s", error.message);
    gridcert_result_release(&result);
    assert_int_equal(claim.length, board->length);
    assert_int_equal(claim.height, board->height);
    assert_int_equal(claim.lower, claim.upper);
    return claim.lower;
}

static void reproduces_every_term(void **state) {
    (void)state;
    int tried = 0;
    for (const sequence *at = sequences; at < sequences + sizeof sequences / sizeof *at; at++)
        for (int k = 0; at->terms[k].length; k++, tried++) {
            const int length = at->terms[k].length, height = at->terms[k].height;
            gridcert_board *board = rectangle_of(length, height, at->rule, at->wrap);
            int64_t found = certified_maximum(board, GRIDCERT_METHOD_AUTO);
            if (at->counts == BLANKS) found = length * height - found;
            if (found != at->terms[k].value)
                fail_msg("%s at %dx%d: %d", at->name, length, height, (int)found);
            gridcert_board_free(board);
        }
    assert_int_equal(tried, 159);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reproduces_every_term)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
