/* The schedule: who runs, that nobody is believed, and that the clock and the threads decide
 * nothing.
 */
#include "src/solve/prove.h"
#include "src/solve/run.h"
#include "tests/support/boards.h"
#include "tests/support/engines.h"
#include "tests/support/messages.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <string.h>

/* One line for each engine that ran: its name, its bounds and its counted work. */
static void note(void *log, const gridcert_attempt *attempt) {
    gc_buffer_printf(log, "%s %" PRId64 "..%" PRId64 " %" PRIu64 "\n", attempt->engine,
                     attempt->lower, attempt->upper, attempt->work);
}

typedef struct solved {
    gridcert_status status;
    gridcert_error error;
    gridcert_result result;
    gc_buffer log;
} solved;

/* `settings` are names and values in turn, up to NULL. */
static solved solve(const gridcert_board *board, gridcert_method method,
                    const char *const *settings) {
    solved self = {0};
    gc_buffer_puts(&self.log, "\n");
    gridcert_options options = {.method = method, .report = note, .context = &self.log};
    for (; settings && *settings; settings += 2)
        assert_int_equal(gridcert_options_set(&options, settings[0], settings[1], NULL),
                         GRIDCERT_OK);
    self.status =
        gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, &options, &self.result, &self.error);
    return self;
}

#define SET(...) ((const char *const[]){__VA_ARGS__, NULL})

static void release(solved *self) {
    gridcert_result_release(&self->result);
    gc_buffer_free(&self->log);
}

static void an_easy_board_pays_for_no_later_engine(void **state) {
    (void)state;
    gridcert_board *board = rectangle_of(5, 5, "polyominoes:3", GRIDCERT_WRAP_NONE);
    solved easy = solve(board, GRIDCERT_METHOD_AUTO, NULL);
    assert_int_equal(easy.status, GRIDCERT_OK);
    assert_contains(easy.log.data, "\nparts ");
    assert_null(strstr(easy.log.data, "\nsat "));
    assert_null(strstr(easy.log.data, "\npolish "));
    release(&easy);
    gridcert_board_free(board);
}

/* 6x6 holds 26 with run 4 (OEIS A181023). */
static void the_next_engine_takes_over(void **state) {
    (void)state;
    const gridcert_board board = GC_RUN_BOARD(6, 6, 4, NULL);
    const struct {
        const char *const *settings;
        gridcert_method method;
    } cases[] = {{NULL, GRIDCERT_METHOD_DP},
                 {SET("parts", "0", "sat", "0"), GRIDCERT_METHOD_ILP},
                 {SET("parts", "0", "ilp", "0"), GRIDCERT_METHOD_SAT}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        solved one = solve(&board, GRIDCERT_METHOD_AUTO, cases[k].settings);
        assert_int_equal(one.status, GRIDCERT_OK);
        assert_int_equal(one.result.upper, 26);
        assert_int_equal(one.result.method, cases[k].method);
        release(&one);
    }
    solved none = solve(&board, GRIDCERT_METHOD_AUTO, SET("parts", "0", "ilp", "0", "sat", "0"));
    assert_int_equal(none.status, GRIDCERT_UNDECIDED);
    assert_in_range(26, none.result.lower, none.result.upper - 1);
    release(&none);
}

static void the_general_dp_takes_what_run_3_declines(void **state) {
    (void)state;
    solved wide = solve(&GC_RUN_BOARD(33, 33, 3, NULL), GRIDCERT_METHOD_DP,
                        SET("work-limit", "20", "exchange", "0", "polish", "0"));
    assert_int_equal(wide.status, GRIDCERT_UNDECIDED);
    assert_null(strstr(wide.log.data, "\nrun3 "));
    assert_int_equal(wide.result.method, GRIDCERT_METHOD_DP);
    assert_in_range(wide.result.upper, 545, 33 * 22 - 1);
    release(&wide);
}

/* Three engines go on side by side here for several slices. */
static void the_threads_change_no_step(void **state) {
    (void)state;
    const gridcert_board board = GC_RUN_BOARD(14, 14, 6, NULL);
    solved runs[2];
    for (int k = 0; k < 2; k++)
        runs[k] = solve(&board, GRIDCERT_METHOD_AUTO,
                        SET("threads", k ? "3" : "1", "work-limit", "70", "polish", "0"));
    assert_int_equal(runs[0].status, GRIDCERT_UNDECIDED);
    assert_int_equal(runs[0].result.attempt_count, 3);
    assert_string_equal(runs[0].log.data, runs[1].log.data);
    assert_string_equal(runs[0].result.certificate, runs[1].result.certificate);
    release(&runs[0]);
    release(&runs[1]);
}

static void each_technique_can_be_switched_off(void **state) {
    (void)state;
    gc_random random = {21};
    gridcert_setting setting;
    for (size_t k = GC_DRAW; (setting = gridcert_setting_at(k)).name; k++)
        for (int trial = 0; trial < 6; trial++) {
            gridcert_board *board = random_puzzle(&random, 5, 4);
            const gridcert_method method =
                k == GC_LEMMAS ? GRIDCERT_METHOD_ALL : GRIDCERT_METHOD_AUTO;
            solved one = solve(board, method, SET(setting.name, "0"));
            assert_int_equal(one.status, GRIDCERT_OK);
            assert_int_equal(one.result.upper, brute_force(board).maximum);
            release(&one);
            gridcert_board_free(board);
        }
}

static void a_switch_takes_its_words_out_of_the_proof(void **state) {
    (void)state;
    const struct {
        const char *setting, *words;
        gridcert_method method;
    } cases[] = {{"fill", "\nfill ", GRIDCERT_METHOD_DP},
                 {"eliminate", "\neliminate\n", GRIDCERT_METHOD_DP},
                 {"lemmas", "\nlemma ", GRIDCERT_METHOD_SAT}};
    gridcert_board *board =
        puzzle_of(".#....\n.#....\n......\n......\n......\n....#.", "run:3", GRIDCERT_WRAP_NONE);
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        solved with = solve(board, cases[k].method, NULL);
        solved without = solve(board, cases[k].method, SET(cases[k].setting, "0"));
        assert_int_equal(with.status | without.status, GRIDCERT_OK);
        assert_int_equal(with.result.upper, without.result.upper);
        assert_contains(with.result.certificate, cases[k].words);
        assert_null(strstr(without.result.certificate, cases[k].words));
        release(&with);
        release(&without);
    }
    gridcert_board_free(board);
}

/* Stand-ins for faulty engines. */

static gridcert_status fails_to_prove(gc_task *task, gridcert_error *error) {
    task->bound.upper = task->witness.count;
    return gc_fail(error, GRIDCERT_UNDECIDED, "declined");
}

static gridcert_status proves_too_little(gc_task *task, gridcert_error *error) {
    (void)error;
    task->bound.upper = task->witness.count;
    gc_buffer_puts(&task->bound.proof, "proof trivial\n");
    return GRIDCERT_OK;
}

static gridcert_status fills_every_cell(gc_task *task, gridcert_error *error) {
    task->witness.count = gc_area(task->board);
    memset(task->witness.placement->cells, GC_X, (size_t)task->witness.count);
    return gc_spend(task->budget, INT32_MAX, error);
}

static gridcert_status stalls(gc_task *task, gridcert_error *error) {
    for (;;) GC_TRY(gc_spend(task->budget, GC_MILLION, error));
}

/* Runs the stand-in, and then the DP, in slices. */
static gridcert_status run_beside_dp(gridcert_status (*run)(gc_task *, gridcert_error *),
                                     int64_t *upper, gridcert_error *error) {
    const gridcert_board board = GC_RUN_BOARD(6, 6, 4, NULL);
    const gc_engine faulty = {"faulty", "", GRIDCERT_METHOD_SAT, .needs_placement = true,
                              .run = run};
    const gc_schedule_row rows[] = {{.engine = gc_engine_at(1)},
                                    {&faulty, .first_slice = 1, .memory = 1},
                                    {&gc_parts_engine, .first_slice = 1, .memory = 1}};
    assert_string_equal(rows[0].engine->name, "trivial");
    const gc_request request =
        gc_request_for(&board, GRIDCERT_GOAL_PROOF, GRIDCERT_METHOD_AUTO, NULL);
    gc_budget budget = gc_budget_start(NULL);
    gc_incumbent incumbent = gc_incumbent_start(&board, &budget);
    gc_portfolio portfolio = {rows,
                              3,
                              &request,
                              &incumbent,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .reason = &(gridcert_error){""}};
    gridcert_status status = GRIDCERT_OK;
    for (size_t k = 0; k < 3 && !status; k++)
        status = gc_portfolio_join(&portfolio, &rows[k], error);
    while (!status && portfolio.paused_count)
        status = gc_portfolio_resume(&portfolio, GC_MILLION, error);
    gc_portfolio_end(&portfolio);
    *upper = gc_incumbent_bound(&incumbent)->upper;
    gc_incumbent_release(&incumbent);
    return status;
}

static void a_faulty_engine_is_not_believed_and_ends_no_search(void **state) {
    (void)state;
    int64_t upper;
    gridcert_error error;
    for (int k = 0; k < 2; k++) {
        assert_int_equal(run_beside_dp(k ? fills_every_cell : proves_too_little, &upper, &error),
                         GRIDCERT_FAILED);
        assert_contains(error.message, "checker rejected");
        assert_int_equal(run_beside_dp(k ? stalls : fails_to_prove, &upper, &error), GRIDCERT_OK);
        assert_int_equal(upper, 26);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_easy_board_pays_for_no_later_engine),
        cmocka_unit_test(the_next_engine_takes_over),
        cmocka_unit_test(the_general_dp_takes_what_run_3_declines),
        cmocka_unit_test(the_threads_change_no_step),
        cmocka_unit_test(each_technique_can_be_switched_off),
        cmocka_unit_test(a_switch_takes_its_words_out_of_the_proof),
        cmocka_unit_test(a_faulty_engine_is_not_believed_and_ends_no_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
