/* The adapters to PicoSAT and GLPK, and the conversion of PicoSAT's proofs. */
#include "verify/engines/ilp/lp.h"
#include "verify/engines/sat/lrat.h"
#include "verify/engines/sat/solver.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <string.h>

/* One pigeon more than holes: unsatisfiable, and hard from about ten. */
static void add_pigeons(gc_sat *sat, int holes) {
    for (int pigeon = 0; pigeon <= holes; pigeon++) {
        for (int hole = 1; hole <= holes; hole++) gc_sat_add(sat, &(int){pigeon * holes + hole}, 1);
        gc_sat_add(sat, &(int){0}, 1);
        for (int hole = 1; hole <= holes; hole++)
            for (int other = 0; other < pigeon; other++)
                gc_sat_add(sat, (int[]){-pigeon * holes - hole, -other * holes - hole, 0}, 3);
    }
}

static void sat_takes_clauses_between_solves(void **state) {
    (void)state;
    gc_budget budget = gc_budget_start(NULL);
    gc_sat *sat = gc_sat_new(&budget, NULL);
    bool satisfiable = false;
    gc_sat_add(sat, (int[]){1, 2, 0, -1, 0}, 5);
    assert_int_equal(gc_sat_solve(sat, &satisfiable, NULL), GRIDCERT_OK);
    assert_true(satisfiable && gc_sat_value(sat, 2));
    assert_false(gc_sat_value(sat, 1) || gc_sat_value(sat, 0) || gc_sat_value(sat, 99));
    gc_sat_add(sat, (int[]){-2, 0}, 2);
    assert_int_equal(gc_sat_solve(sat, &satisfiable, NULL), GRIDCERT_OK);
    assert_false(satisfiable || gc_sat_value(sat, 2));
    gc_sat_add(sat, (int[]){3}, 1);
    assert_int_equal(gc_sat_solve(sat, &satisfiable, NULL), GRIDCERT_FAILED);
    gc_sat_free(sat);
}

static void sat_stops_at_its_limits(void **state) {
    (void)state;
    const gridcert_options limits[] = {{.time_limit = 0.05}, {.memory_limit = 1}};
    for (int k = 0; k < 2; k++) {
        gc_budget budget = gc_budget_start(&limits[k]);
        gc_feed learned = GC_FEED_INITIALIZER;
        gc_sat *sat = gc_sat_new(&budget, &learned);
        add_pigeons(sat, 20);
        bool satisfiable = true;
        gridcert_error error;
        assert_int_equal(gc_sat_solve(sat, &satisfiable, &error), GRIDCERT_UNDECIDED);
        assert_non_null(strstr(error.message, k ? "memory limit" : "time limit"));
        assert_false(satisfiable);
        gc_sat_free(sat);
        gc_feed_release(&learned);
    }
}

/* Converts a proof for the formula (1 2) (1 -2) (-1 2) (-1 -2) (3 4) (3 -4). */
static gridcert_status convert(const char *rup, gc_buffer *proof) {
    int literals[] = {1, 2, 0, 1, -2, 0, -1, 2, 0, -1, -2, 0, 3, 4, 0, 3, -4, 0};
    gc_budget budget = gc_budget_start(NULL);
    gc_cnf cnf = {.variables = 5, .clauses = 6};
    cnf.literals.items = literals;
    cnf.literals.count = sizeof literals / sizeof *literals;
    gc_feed learned = GC_FEED_INITIALIZER;
    assert_true(gc_feed_write(&learned, rup, strlen(rup)));
    gc_feed_close(&learned, false);
    gridcert_status status = gc_lrat_from_rup(&cnf, &learned, &budget, proof, NULL);
    gc_feed_release(&learned);
    return status;
}

static void lrat_drops_what_is_not_needed(void **state) {
    (void)state;
    gc_buffer proof = {0};
    assert_int_equal(convert("3 0\n1 0\n0\n0\n", &proof), GRIDCERT_OK);
    assert_string_equal(proof.data, "7 1 0 1 2 0\n8 0 7 3 4 0\n");
    gc_buffer_free(&proof);
}

static void lrat_refuses_a_proof_with_a_gap(void **state) {
    (void)state;
    static const char *const proofs[] = {"", "0\n", "3 0\n", "5 0\n1 0\n0\n", "9 0\n"};
    for (size_t k = 0; k < sizeof proofs / sizeof *proofs; k++) {
        gc_buffer proof = {0};
        assert_int_equal(convert(proofs[k], &proof), GRIDCERT_FAILED);
        assert_null(proof.data);
    }
}

static void lp_gives_primal_and_dual_values(void **state) {
    (void)state;
    gc_budget budget = gc_budget_start(NULL);
    gc_lp *lp = gc_lp_new(2, &budget);
    gc_lp_set_objective(lp, 0, 3);
    gc_lp_add_row(lp, 1, (int[]){1}, (int[]){1}, -GC_LP_INFINITY, 5);
    gc_lp_add_row(lp, 2, (int[]){0, 1}, (int[]){2, 1}, -GC_LP_INFINITY, 1);
    assert_int_equal(gc_lp_solve(lp, NULL), GRIDCERT_OK);
    assert_true(gc_lp_is_slack(lp, 0) && !gc_lp_is_slack(lp, 1));
    gc_lp_remove_rows(lp, 1, (int[]){0});
    assert_int_equal(gc_lp_solve(lp, NULL), GRIDCERT_OK);
    assert_float_equal(gc_lp_objective(lp), 1.5, 1e-6);
    assert_float_equal(gc_lp_primal(lp, 0), 0.5, 1e-6);
    assert_float_equal(gc_lp_dual(lp, 0), 1.5, 1e-6);
    gc_lp_set_bounds(lp, 0, 1, 1);
    assert_int_equal(gc_lp_solve(lp, NULL), GRIDCERT_WRONG);
    gc_lp_set_bounds(lp, 0, 0, 1);
    assert_int_equal(gc_lp_solve(lp, NULL), GRIDCERT_OK);
    gc_lp_free(lp);
}

static void lp_survives_errors_that_abort_glpk(void **state) {
    (void)state;
    gc_budget budget = gc_budget_start(&(gridcert_options){.memory_limit = 1});
    gridcert_error error;
    gc_lp *lp = gc_lp_new(2, &budget);
    gc_lp_set_objective(lp, 7, 1);
    assert_int_equal(gc_lp_solve(lp, &error), GRIDCERT_FAILED);
    assert_non_null(strstr(error.message, "out of range"));
    gc_lp_free(lp);

    lp = gc_lp_new(100000, &budget);
    assert_int_equal(gc_lp_solve(lp, &error), GRIDCERT_UNDECIDED);
    assert_non_null(strstr(error.message, "memory limit"));
    gc_lp_free(lp);

    lp = gc_lp_new(1, &budget);
    assert_int_equal(gc_lp_solve(lp, &error), GRIDCERT_OK);
    gc_lp_free(lp);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sat_takes_clauses_between_solves),
        cmocka_unit_test(sat_stops_at_its_limits),
        cmocka_unit_test(lrat_drops_what_is_not_needed),
        cmocka_unit_test(lrat_refuses_a_proof_with_a_gap),
        cmocka_unit_test(lp_gives_primal_and_dual_values),
        cmocka_unit_test(lp_survives_errors_that_abort_glpk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
