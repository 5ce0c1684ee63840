/* A proof that is cancelled, killed or shared out ends in the claim of one that was not. */
#include "src/solve/subject.h"
#include "tests/support/boards.h"
#include "tests/support/claims.h"
#include "tests/support/scratch.h"

#include <gridcert/prove.h>

#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    const gridcert_board *board;
    const char *folder;
    int shard, shards;
    size_t reused, kept;
    bool awaits_merge;
    gridcert_claim claim; /* As the checker verified it. */
} proof_run;

/* Small cases pass with no poll between them, so reports of progress count as polls too. */
static void burn_fuse(void *polls, const char *stage, uint64_t done, uint64_t total) {
    (void)stage, (void)done, (void)total;
    fuse_has_burnt(polls);
}

static gridcert_status prove(void *context, fuse *polls) {
    proof_run *run = context;
    const gridcert_options options = {GRIDCERT_METHOD_DP, .threads = 1, .cancelled = fuse_has_burnt,
                                      .progress = burn_fuse, .context = polls};
    gridcert_settings *settings = gridcert_settings_new();
    gridcert_settings_keep_work(settings, run->folder, run->shard, run->shards);
    gridcert_result result;
    gridcert_status status = gridcert_prove_with(run->board, GRIDCERT_GOAL_CERTIFICATE, &options,
                                                 settings, &result, NULL);
    assert_true(status == GRIDCERT_OK || status == GRIDCERT_UNDECIDED);
    assert_int_equal(
        gridcert_check(NULL, result.certificate, result.certificate_size, NULL, &run->claim, NULL),
        0);
    run->reused = result.cases_reused;
    run->kept = result.cases_kept;
    run->awaits_merge = result.awaits_merge;
    gridcert_result_release(&result);
    gridcert_settings_free(settings);
    return status;
}

static gridcert_status finish(proof_run *run) {
    return prove(run, &(fuse){.polls_left = INT_MAX});
}

static void stop_and_resume(bool kills) {
    gridcert_board *board = rectangle_of(6, 5, "run:3", GRIDCERT_WRAP_LENGTH);
    proof_run clean = {board, .folder = "stopped/clean"};
    fuse counter = {.polls_left = INT_MAX};
    assert_int_equal(prove(&clean, &counter), GRIDCERT_OK);
    assert_true(clean.kept > 1);

    const int polls = INT_MAX - counter.polls_left;
    bool has_resumed_midway = false;
    for (int poll = 0; poll < polls; poll += kills ? 4 : 1) {
        proof_run run = {board, .folder = "stopped/again"};
        if (kills)
            assert_true(is_killed_at(poll, prove, &run));
        else
            prove(&run, &(fuse){.polls_left = poll});
        assert_int_equal(finish(&run), GRIDCERT_OK);
        assert_string_equal(run.claim.text, clean.claim.text);
        has_resumed_midway |= run.reused && run.kept;
        remove_tree(run.folder);
    }
    assert_true(has_resumed_midway || !kills);
    remove_tree("stopped");
    gridcert_board_free(board);
}

static void a_proof_cancelled_at_every_poll_resumes(void **state) {
    (void)state;
    stop_and_resume(false);
}

static void a_killed_proof_resumes(void **state) {
    (void)state;
    stop_and_resume(true);
}

static void shards_of_random_puzzles_merge_into_the_maximum(void **state) {
    (void)state;
    static const char *const folders[] = {"shards/1", "shards/2", "shards/3"};
    gc_random random = {2};
    int shared = 0;
    for (int round = 0; round < 60; round++) {
        gridcert_board *board = random_puzzle(&random, 5, 4);
        if (board->cells &&
            !memchr(board->cells, GC_HOLE, (size_t)(board->length * board->height)) &&
            !memchr(board->cells, GC_X, (size_t)(board->length * board->height))) {
            free(board->cells); /* The library takes such a shape as a rectangle. */
            board->cells = NULL;
        }
        for (int shard = 1; shard <= 3; shard++) {
            proof_run run = {board, folders[shard - 1], shard, .shards = 3};
            assert_true(finish(&run) == GRIDCERT_OK || run.awaits_merge);
            shared += run.awaits_merge;
        }
        gridcert_result result;
        gridcert_error error;
        if (gridcert_work_merge(folders, 3, "shards/merged.cert", NULL, &result, &error))
            fail_msg("round %d: %s", round, error.message);
        gridcert_result_release(&result);
        char *text = read_text("shards/merged.cert");
        gridcert_claim claim;
        assert_int_equal(gridcert_check(NULL, text, strlen(text), NULL, &claim, NULL), GRIDCERT_OK);
        assert_int_equal(claim.lower, brute_force(board).maximum);
        assert_int_equal(claim.upper, claim.lower);
        free(text);
        gridcert_board_free(board);
        remove_tree("shards");
    }
    assert_true(shared > 0);
}

static void a_subject_that_is_cut_short_gives_no_board(void **state) {
    (void)state;
    gridcert_board *board = puzzle_of(".#\nX.\n", "turn none\nXX\n", GRIDCERT_WRAP_BOTH), *read;
    char *subject;
    assert_int_equal(gc_subject_write(board, &subject, NULL), GRIDCERT_OK);
    assert_string_equal(subject, "prove 2x2\nwrap both\n.#\nX.\n\nturn none\nXX\n");
    for (size_t size = strlen(subject) - strlen("XX\n"); size > 0; size--) {
        subject[size] = '\0';
        assert_int_equal(gc_subject_parse(subject, "folder", &read, NULL), GRIDCERT_BAD_INPUT);
    }
    free(subject);
    gridcert_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_proof_cancelled_at_every_poll_resumes),
        cmocka_unit_test(a_killed_proof_resumes),
        cmocka_unit_test(shards_of_random_puzzles_merge_into_the_maximum),
        cmocka_unit_test(a_subject_that_is_cut_short_gives_no_board)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
