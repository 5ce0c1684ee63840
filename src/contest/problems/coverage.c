#include "src/contest/problems/coverage.h"

#include "src/contest/problems/text.h"

#include <assert.h>
#include <stdlib.h>

static bool applies(const gc_judge *judge, gc_fault_kind kind) {
    const struct maxx_puzzle *puzzle = &judge->lookup.puzzle;
    switch (kind) {
    case GC_FAULT_ANY:
        return true;
    case GC_FAULT_XS:
        return !judge->rule->depth;
    case GC_FAULT_CLASSIC:
        return gc_judge_cites_theorem(judge);
    case GC_FAULT_PERIODIC:
        return judge->answers.theorem;
    case GC_FAULT_BOUNDED:
        return !judge->answers.theorem;
    case GC_FAULT_LOPSIDED:
        return !gc_answers_are_transposable(&judge->answers);
    case GC_FAULT_BLANKS:
        return puzzle->counts_blanks;
    case GC_FAULT_BOARD:
        return judge->contest.wants_board;
    case GC_FAULT_GENERAL:
        return puzzle->is_general;
    case GC_FAULT_GENERAL_XS:
        return puzzle->is_general && !judge->rule->depth;
    case GC_FAULT_STATEMENT:
        return puzzle->statement_count > 0;
    case GC_FAULT_WEIGHTS:
        return maxx_counts_points(puzzle) && !judge->rule->depth;
    case GC_FAULT_SPARSE_BOARD:
        return judge->contest.wants_board && puzzle->favours_blanks;
    }
    return false;
}

void gc_coverage_start(const gc_judge *judge, gridcert_coverage *coverage) {
    *coverage = (gridcert_coverage){0};
    for (const gc_fault *fault = judge->problem->programs->faults; fault->name; fault++)
        if (applies(judge, fault->kind))
            coverage->faults[coverage->fault_count++] =
                (gridcert_fault){.name = fault->name, .description = fault->description};
}

static int number_of(const gc_judge *judge, const gridcert_fault *fault) {
    const gc_fault *faults = judge->problem->programs->faults;
    int number = 0;
    while (faults[number].name != fault->name) {
        assert(faults[number].name);
        number++;
    }
    return number;
}

/* GRIDCERT_WRONG if the solution with this fault fails the test. */
static gridcert_status try_fault(const gc_judge *judge, int fault, const gc_test *test,
                                 bool *crashed, gridcert_error *error) {
    GC_TRY(gc_budget_poll(&judge->budget, error));
    gc_buffer output;
    FILE *in = gc_open_bytes(&test->input);
    FILE *out = gc_buffer_open(&output);
    int code =
        in && out ? judge->problem->programs->solve(&judge->lookup.table, fault, in, out) : -1;
    if (in) fclose(in);
    if (out && !gc_buffer_close(&output, out)) code = -1;
    *crashed = code > 0;
    gridcert_status status = code < 0 ? gc_out_of_memory(error) : GRIDCERT_WRONG;
    if (!code) status = judge->problem->mark(judge, test, &output, error);
    gc_buffer_free(&output);
    return status;
}

gridcert_status gc_coverage_add(const gc_judge *judge, const gc_test *test,
                                gridcert_coverage *coverage, bool *solved, gridcert_error *error) {
    /* Why a fault fails is of no interest, and must not be left in `error`. */
    gridcert_error reason;
    bool crashed = false;
    gridcert_status status = try_fault(judge, GC_NO_FAULT, test, &crashed, &reason);
    *solved = status == GRIDCERT_OK;
    if (status == GRIDCERT_WRONG) return GRIDCERT_OK;
    for (size_t k = 0; !status && k < coverage->fault_count; k++) {
        gridcert_fault *fault = &coverage->faults[k];
        if (fault->caught_by[0]) continue;
        status = try_fault(judge, number_of(judge, fault), test, &crashed, &reason);
        if (status != GRIDCERT_WRONG) continue;
        snprintf(fault->caught_by, sizeof fault->caught_by, "%s", test->name);
        fault->crashes = crashed;
        coverage->caught_count++;
        status = GRIDCERT_OK;
    }
    return status ? gc_fail(error, status, "%s", reason.message) : GRIDCERT_OK;
}

static gridcert_status add_own_test(gc_judge *judge, gc_test *test, gridcert_coverage *coverage,
                                    gridcert_error *error) {
    if (gc_judge_validate(judge, &test->input, test->name, error)) return GRIDCERT_FAILED;
    GC_TRY(gc_judge_answer(judge, test, test->name, error));
    bool solved;
    GC_TRY(gc_coverage_add(judge, test, coverage, &solved, error));
    return solved ? GRIDCERT_OK
                  : gc_fail(error, GRIDCERT_FAILED, "the accepted solution fails %s", test->name);
}

gridcert_status gc_coverage_add_own(gc_judge *judge, gc_suite *suite, gridcert_coverage *coverage,
                                    gridcert_error *error) {
    for (size_t k = 0; k < suite->tests.count; k++) {
        gc_budget_progress(&judge->budget, "trying faults", k, suite->tests.count);
        gc_test *test = &suite->tests.items[k];
        GC_TRY(add_own_test(judge, test, coverage, error));
        gc_buffer_free(&test->answer);
    }
    for (size_t k = 0; k < GRIDCERT_MAX_FAULTS; k++)
        coverage->faults[k].can_show = coverage->faults[k].caught_by[0];
    return GRIDCERT_OK;
}
