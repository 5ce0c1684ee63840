/* The models of random puzzles in the whole language, read back from their files, have the optimum
 * that brute force finds, and with the X alone a solution that it takes for an optimal board. */
#include "tests/support/puzzles.h"
#include "tests/support/scratch.h"
#include "verify/engines/sat/solver.h"

#include <gridcert/model.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <glpk.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PUZZLES = 210, MOST_VARIABLES = 1024, LINE_SIZE = 4096 };

static const char path[] = "model";

typedef struct trial {
    typed_puzzle puzzle;
    gridcert_board *board;
    int64_t optimum;
    bool is_x[MOST_VARIABLES]; /* A solution, by flat index. */
} trial;

static int64_t score(const trial *self) {
    const oracle_puzzle *known = &self->puzzle.known;
    char cells[ORACLE_SIDE * ORACLE_SIDE];
    for (int k = 0; k < known->length * known->height; k++) {
        const bool is_hole = known->cells[k / known->length][k % known->length] == '#';
        assert_false(is_hole && self->is_x[k]);
        cells[k] = (char)(is_hole ? '#' : self->is_x[k] ? 'X' : '.');
    }
    return oracle_score(known, cells, NULL);
}

static void read_opb_line(glp_prob *problem, char *at) {
    int columns[MOST_VARIABLES], count = 0;
    double values[MOST_VARIABLES];
    const bool is_objective = *at == 'm';
    for (at += is_objective ? strlen("min:") : 0; strchr(at, 'x');) {
        values[++count] = strtod(at, &at);
        columns[count] = (int)strtol(at + strlen(" x"), &at, 10);
        if (is_objective) glp_set_obj_coef(problem, columns[count], values[count]);
    }
    if (is_objective) return;
    const int row = glp_add_rows(problem, 1);
    const double bound = strtod(strchr(at, '=') + 1, NULL);
    glp_set_mat_row(problem, row, count, columns, values);
    glp_set_row_bnds(problem, row, strchr(at, '>') ? GLP_LO : GLP_FX, bound, bound);
}

static int header_number(const char *line, const char *key) {
    return (int)strtol(strstr(line, key) + strlen(key), NULL, 10);
}

static void read_opb(glp_prob *problem) {
    FILE *file = fopen(path, "r");
    char line[LINE_SIZE];
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    const int rows = header_number(line, "#constraint=");
    glp_add_cols(problem, header_number(line, "#variable="));
    for (int k = 1; k <= glp_get_num_cols(problem); k++) glp_set_col_kind(problem, k, GLP_BV);
    while (fgets(line, sizeof line, file))
        if (*line != '*') read_opb_line(problem, line);
    assert_int_equal(glp_get_num_rows(problem), rows);
    assert_int_equal(fclose(file), 0);
}

static bool solve_program(trial *self, gridcert_model_format format) {
    glp_prob *problem = glp_create_prob();
    if (format == GRIDCERT_MODEL_LP) assert_int_equal(glp_read_lp(problem, NULL, path), 0);
    if (format == GRIDCERT_MODEL_MPS)
        assert_int_equal(glp_read_mps(problem, GLP_MPS_DECK, NULL, path), 0);
    if (format == GRIDCERT_MODEL_OPB) read_opb(problem);
    assert_int_equal(glp_get_num_bin(problem), glp_get_num_cols(problem));
    assert_int_equal(glp_simplex(problem, NULL), 0);
    if (glp_get_status(problem) == GLP_OPT) assert_int_equal(glp_intopt(problem, NULL), 0);
    const bool is_solved = glp_mip_status(problem) == GLP_OPT;
    const int sign = format == GRIDCERT_MODEL_LP || self->puzzle.known.is_fewest ? 1 : -1;
    if (is_solved) assert_int_equal(sign * llround(glp_mip_obj_val(problem)), self->optimum);
    for (int k = 0; is_solved && k < glp_get_num_cols(problem); k++)
        self->is_x[k] = glp_mip_col_val(problem, k + 1) > 0.5;
    glp_delete_prob(problem);
    return is_solved;
}

static bool solve_cnf(trial *self) {
    const gc_budget budget = gc_budget_start(&(gridcert_options){.threads = 1, .memory_limit = 64});
    gc_sat *sat = gc_sat_new(&budget, NULL);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    for (char line[LINE_SIZE], *at; (at = fgets(line, sizeof line, file));)
        for (int literal = !strchr("cp", *line); literal;) {
            literal = (int)strtol(at, &at, 10);
            gc_sat_add(sat, &literal, 1);
        }
    assert_int_equal(fclose(file), 0);
    bool is_solved = false;
    assert_int_equal(gc_sat_solve(sat, &is_solved, NULL), GRIDCERT_OK);
    for (int k = 0; k < self->puzzle.known.length * self->puzzle.known.height; k++)
        self->is_x[k] = gc_sat_value(sat, k + 1);
    gc_sat_free(sat);
    return is_solved;
}

static bool solve(trial *self, gridcert_model_format format, int64_t target) {
    assert_int_equal(gridcert_model_write(self->board, format, target, true, path, NULL),
                     GRIDCERT_OK);
    return format == GRIDCERT_MODEL_CNF ? solve_cnf(self) : solve_program(self, format);
}

static void expect_optimum(trial *self, gridcert_model_format format) {
    const bool has_board = self->optimum != ORACLE_NONE;
    const bool needs_target = has_board && format == GRIDCERT_MODEL_CNF;
    assert_int_equal(solve(self, format, needs_target ? self->optimum : GRIDCERT_NO_VALUE),
                     has_board);
    if (!has_board) return;
    if (!*self->puzzle.letters) assert_int_equal(score(self), self->optimum);
    assert_true(solve(self, format, self->optimum));
    assert_false(solve(self, format, self->optimum + (self->puzzle.known.is_fewest ? -1 : 1)));
}

static void every_format_has_the_optimum_in_the_users_terms(void **state) {
    (void)state;
    gc_random random = {7};
    int with_no_board = 0, with_a_board = 0;
    for (int k = 0; k < PUZZLES; k++) {
        trial self;
        (k % 3 ? draw_puzzle : draw_lettered_puzzle)(&random, &self.puzzle);
        if (pose_puzzle(&self.puzzle, &self.board, NULL) == GRIDCERT_BAD_INPUT) continue;
        self.optimum = oracle_solve(&self.puzzle.known).value;
        with_no_board += self.optimum == ORACLE_NONE;
        with_a_board += self.optimum != ORACLE_NONE;
        for (int format = 0; format <= GRIDCERT_MODEL_CNF; format++)
            expect_optimum(&self, (gridcert_model_format)format);
        gridcert_board_free(self.board);
    }
    assert_true(with_no_board > 0 && with_a_board > PUZZLES / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test_setup_teardown(
        every_format_has_the_optimum_in_the_users_terms, enter_scratch, leave_scratch)};
    glp_term_out(GLP_OFF);
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    glp_free_env();
    return failed;
}
