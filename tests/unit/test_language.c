/* Random puzzles in the whole language agree with a brute force that shares no code with the
 * product. GRIDCERT_PUZZLES sets their number. */
#include "tests/support/puzzles.h"

#include <gridcert/gridcert.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { PUZZLES = 150, MOST_LISTED = 200 };

typedef struct trial {
    typed_puzzle puzzle;
    oracle_answer expected;
    gridcert_board *board;
    gridcert_error error;
    const char *step;
    int64_t listed;
} trial;

static void expect(const trial *self, bool holds, const char *what) {
    if (holds) return;
    const oracle_puzzle *known = &self->puzzle.known;
    fail_msg("%s: %s (%s)\n%s%swraps %d %d, value %lld, boards %lld", self->step, what,
             self->error.message, self->puzzle.rule, self->puzzle.shape, known->wraps_length,
             known->wraps_height, (long long)self->expected.value,
             (long long)self->expected.boards);
}

static void expect_optimal(const trial *self, const gridcert_placement *placement) {
    const oracle_puzzle *known = &self->puzzle.known;
    expect(self, (placement == NULL) == (self->expected.value == ORACLE_NONE),
           "a board just if one is legal");
    if (!placement) return;
    char cells[ORACLE_SIDE * ORACLE_SIDE];
    expect(self,
           gridcert_placement_length(placement) == known->length &&
               gridcert_placement_height(placement) == known->height,
           "the board's size");
    int64_t tiles[ORACLE_SIDE * ORACLE_SIDE];
    for (int k = 0; k < known->length * known->height; k++) {
        cells[k] = gridcert_placement_row(placement, k / known->length)[k % known->length];
        tiles[k] = gridcert_placement_tile(placement, k / known->length, k % known->length);
    }
    expect(self, oracle_score(known, cells, tiles) == self->expected.value, "the board is optimal");
}

static void expect_scored_as_printed(trial *self, const gridcert_result *result) {
    const oracle_puzzle *known = &self->puzzle.known;
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_non_null(stream);
    assert_int_equal(gridcert_result_write(self->board, result,
                                           (gridcert_window){0, 0, known->height, known->length},
                                           GRIDCERT_NOTATION_TEXT, NULL, stream, NULL),
                     GRIDCERT_OK);
    assert_int_equal(fclose(stream), 0);
    gridcert_placement *read = NULL;
    gridcert_score score = {0};
    expect(self,
           !gridcert_placement_parse(text, size, "board", NULL, self->board, &read, &self->error) &&
               !gridcert_board_score(self->board, read, NULL, NULL, &score, &self->error),
           text);
    expect(self, score.is_legal && score.value == self->expected.value, "its score");
    expect_optimal(self, read);
    gridcert_placement_free(read);
    free(text);
}

static void expect_verified(trial *self, const char *certificate) {
    gridcert_claim claim;
    expect(self,
           gridcert_check(NULL, certificate, strlen(certificate), NULL, &claim, &self->error) ==
               GRIDCERT_OK,
           "the certificate is verified");
    expect(self, claim.lower == self->expected.value && claim.upper == self->expected.value,
           "it claims the value");
}

static void expect_optimum(trial *self, const gridcert_options *options) {
    gridcert_result result;
    expect(self,
           gridcert_prove(self->board, GRIDCERT_GOAL_CERTIFICATE, options, &result, &self->error) ==
               GRIDCERT_OK,
           "it is settled");
    expect(self, result.lower == self->expected.value && result.upper == self->expected.value,
           "the value");
    expect_optimal(self, result.placement);
    if (result.placement && options->method == GRIDCERT_METHOD_AUTO)
        expect_scored_as_printed(self, &result);
    expect_verified(self, result.certificate);
    gridcert_result_release(&result);
}

static bool note_board(void *context, const gridcert_placement *placement) {
    trial *self = context;
    if (self->listed++ < 2) expect_optimal(self, placement);
    return self->listed <= MOST_LISTED;
}

static void expect_count(trial *self, const gridcert_options *options) {
    const oracle_puzzle *known = &self->puzzle.known;
    const bool knows_classes = !known->wraps_length && !known->wraps_height &&
                               (!(known->pattern_count + known->tile_count) || *known->turn == 'a');
    gridcert_tally *tally;
    expect(self, gridcert_count(self->board, true, options, &tally, &self->error) == GRIDCERT_OK,
           "it is counted");
    expect(self, tally->lower == self->expected.value && tally->upper == self->expected.value,
           "the count's value");
    expect(self, strtoll(tally->boards, NULL, 10) == self->expected.boards, "the count");
    const int64_t classes = strtoll(tally->classes, NULL, 10);
    expect(self, !knows_classes || classes == self->expected.classes, "the classes");
    expect_verified(self, tally->certificate);
    gridcert_tally_free(tally);

    for (int by_class = 0; by_class < 2 && self->expected.boards <= MOST_LISTED; by_class++) {
        self->listed = 0;
        expect(self,
               gridcert_list(self->board, by_class, options, note_board, self, &self->error) ==
                   GRIDCERT_OK,
               "it is listed");
        expect(self, self->listed == (by_class ? classes : self->expected.boards), "the list");
    }
}

static gridcert_options options_for(gridcert_method method, const char *const *settings) {
    gridcert_options options = {.method = method, .threads = 1, .memory_limit = 256};
    for (; settings && *settings; settings += 2)
        assert_int_equal(gridcert_options_set(&options, settings[0], settings[1], NULL),
                         GRIDCERT_OK);
    return options;
}

/* With no proposer a prover has to find its own board, and with no elimination the DP has to sweep.
 */
static void expect_agreement(trial *self) {
    static const char *const unaided[] = {"flips", "0", "roam", "0", "eliminate", "0", NULL};
    static const struct {
        const char *name;
        gridcert_method method;
        const char *const *settings;
    } ways[] = {{"auto", GRIDCERT_METHOD_AUTO, NULL},   {"dp", GRIDCERT_METHOD_DP, NULL},
                {"sweep", GRIDCERT_METHOD_DP, unaided}, {"sat", GRIDCERT_METHOD_SAT, unaided},
                {"ilp", GRIDCERT_METHOD_ILP, unaided},  {"all", GRIDCERT_METHOD_ALL, NULL}};
    for (size_t k = 0; k < sizeof ways / sizeof *ways; k++) {
        const gridcert_options options = options_for(ways[k].method, ways[k].settings);
        self->step = ways[k].name;
        expect_optimum(self, &options);
        if (ways[k].method == GRIDCERT_METHOD_DP) expect_count(self, &options);
    }
}

static void try_puzzles(void draw(gc_random *, typed_puzzle *)) {
    const char *asked = getenv("GRIDCERT_PUZZLES");
    const long puzzles = asked ? strtol(asked, NULL, 10) : PUZZLES;
    long with_no_board = 0, with_ties = 0;
    gc_random random = {1};
    for (long k = 0; k < puzzles; k++) {
        trial self = {.step = "reading"};
        /* Most random rules have just one optimal board, which is blank or full. */
        do {
            draw(&random, &self.puzzle);
            self.expected = oracle_solve(&self.puzzle.known);
        } while (self.expected.boards <= 1 && gc_random_below(&random, 4));
        const gridcert_status status = pose_puzzle(&self.puzzle, &self.board, &self.error);
        expect(&self, status == (self.expected.matches_as_drawn ? GRIDCERT_BAD_INPUT : GRIDCERT_OK),
               "it is refused just if its drawn cells match");
        if (status) continue;
        expect_agreement(&self);
        with_no_board += self.expected.value == ORACLE_NONE;
        with_ties += self.expected.boards > 1;
        gridcert_board_free(self.board);
    }
    assert_true(with_no_board > puzzles / 50 && with_ties > puzzles / 5);
}

static void every_method_and_count_agrees_with_brute_force(void **state) {
    (void)state;
    try_puzzles(draw_puzzle);
}

static void so_they_do_with_several_pieces_and_tiles(void **state) {
    (void)state;
    try_puzzles(draw_lettered_puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_and_count_agrees_with_brute_force),
        cmocka_unit_test(so_they_do_with_several_pieces_and_tiles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
