/* Each model, read back from its file, admits exactly the legal boards. */
#include "tests/support/boards.h"
#include "verify/engines/sat/solver.h"

#include <gridcert/model.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <glpk.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_CELLS = 25,
    MAX_ROWS = 300,
    LINE_SIZE = 512,
    GMPL = GRIDCERT_MODEL_CNF + 1,
    NO_FORMAT = GMPL
};

static char path[] = "/tmp/gridcert-model-XXXXXX";

/* Constraints on 0/1 variables, filed under their last variable. Each says that the ones among
 * `plus`, less those among `minus`, are at least `least`. */
typedef struct rows {
    int variables, counts[MAX_CELLS];
    struct row {
        unsigned plus, minus;
        int least;
    } ending_at[MAX_CELLS][MAX_ROWS];
} rows;

static void add_row(rows *self, const int *coefficients, int sign, int least) {
    struct row row = {.least = sign * least};
    int last = 0;
    for (int k = 0; k < self->variables; k++) {
        if (!coefficients[k]) continue;
        assert_int_equal(abs(coefficients[k]), 1);
        *(coefficients[k] == sign ? &row.plus : &row.minus) |= 1U << k;
        last = k;
    }
    assert_true(self->counts[last] < MAX_ROWS);
    self->ending_at[last][self->counts[last]++] = row;
}

/* Takes the rows of a problem that GLPK has read, and deletes it. */
static void take_problem(rows *self, glp_prob *problem, int objective) {
    self->variables = glp_get_num_cols(problem);
    assert_int_equal(glp_get_num_bin(problem), self->variables);
    assert_int_equal(glp_get_obj_dir(problem), objective > 0 ? GLP_MAX : GLP_MIN);
    for (int k = 1; k <= self->variables; k++)
        assert_true(glp_get_obj_coef(problem, k) == objective);
    for (int row = 1; row <= glp_get_num_rows(problem); row++) {
        int columns[MAX_CELLS + 1], coefficients[MAX_CELLS] = {0},
                                    type = glp_get_row_type(problem, row);
        double values[MAX_CELLS + 1];
        for (int k = glp_get_mat_row(problem, row, columns, values); k > 0; k--)
            coefficients[columns[k] - 1] = (int)values[k];
        if (type != GLP_FR && type != GLP_UP)
            add_row(self, coefficients, 1, (int)glp_get_row_lb(problem, row));
        if (type != GLP_FR && type != GLP_LO)
            add_row(self, coefficients, -1, (int)glp_get_row_ub(problem, row));
    }
    glp_delete_prob(problem);
}

static void read_gmpl(rows *self, const gridcert_board *board) {
    FILE *data = fopen(path, "w");
    assert_non_null(data);
    fprintf(data, "data; param L := %d; param H := %d; param K := %d;\n", (int)board->length,
            (int)board->height, board->rule->run);
    for (const char *kind = "#X"; *kind; kind++) {
        fprintf(data, "set %s :=", *kind == '#' ? "HOLES" : "REQUIRED");
        for (int row = 0; row < board->height; row++)
            for (int column = 0; column < board->length; column++)
                if (gc_board_cell(board, row, column) == *kind)
                    fprintf(data, " (%d,%d)", row, column);
        fputs(";\n", data);
    }
    assert_int_equal(fclose(data), 0);
    glp_tran *translator = glp_mpl_alloc_wksp();
    assert_int_equal(glp_mpl_read_model(translator, GRIDCERT_SOURCE_DIR "/models/maxx.mod", 1), 0);
    assert_int_equal(glp_mpl_read_data(translator, path), 0);
    assert_int_equal(truncate(path, 0), 0);
    assert_int_equal(glp_mpl_generate(translator, NULL), 0);
    glp_prob *problem = glp_create_prob();
    glp_mpl_build_prob(translator, problem);
    glp_mpl_free_wksp(translator);
    take_problem(self, problem, 1);
}

static int next_number(char **at) {
    *at += strcspn(*at, "+-0123456789");
    return (int)strtol(*at, at, 10);
}

static void read_opb_row(rows *self, char *at) {
    int coefficients[MAX_CELLS] = {0};
    while (strchr(at, 'x')) {
        int coefficient = next_number(&at);
        coefficients[next_number(&at) - 1] = coefficient;
    }
    bool is_equation = !strchr(at, '>');
    int least = next_number(&at);
    add_row(self, coefficients, 1, least);
    if (is_equation) add_row(self, coefficients, -1, least);
}

static void read_clause(rows *self, char *at) {
    int coefficients[MAX_CELLS] = {0}, least = 1;
    for (int literal; (literal = next_number(&at)) != 0; least -= literal < 0)
        coefficients[abs(literal) - 1] = literal < 0 ? -1 : 1;
    add_row(self, coefficients, 1, least);
}

/* OPB and DIMACS both give their variables and their rows in the first line that is no legend. */
static void read_lines(rows *self, void (*read_row)(rows *, char *)) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    int unread = -1;
    for (char line[LINE_SIZE], *at; (at = fgets(line, sizeof line, file));) {
        if (*line == 'p' || strstr(line, "#variable=")) {
            self->variables = next_number(&at);
            unread = next_number(&at);
            assert_in_range(self->variables, 1, MAX_CELLS);
        } else if (!strchr("*cm", *line)) {
            read_row(self, line);
            unread--;
        }
    }
    assert_int_equal(unread, 0);
    assert_int_equal(fclose(file), 0);
}

static int64_t count_from(const rows *self, unsigned ones, int variable) {
    for (int k = 0; variable > 0 && k < self->counts[variable - 1]; k++) {
        struct row row = self->ending_at[variable - 1][k];
        if (__builtin_popcount(ones & row.plus) - __builtin_popcount(ones & row.minus) < row.least)
            return 0;
    }
    if (variable == self->variables) return 1;
    return count_from(self, ones, variable + 1) +
           count_from(self, ones | 1U << variable, variable + 1);
}

static int64_t count_solutions(const gridcert_board *board, int format, int64_t at_least) {
    rows model = {0};
    if (format == GMPL)
        read_gmpl(&model, board);
    else
        assert_int_equal(
            gridcert_model_write(board, (gridcert_model_format)format, at_least, true, path, NULL),
            GRIDCERT_OK);
    if (format == GRIDCERT_MODEL_LP || format == GRIDCERT_MODEL_MPS) {
        glp_prob *problem = glp_create_prob();
        bool is_lp = format == GRIDCERT_MODEL_LP;
        assert_int_equal(is_lp ? glp_read_lp(problem, NULL, path)
                               : glp_read_mps(problem, GLP_MPS_DECK, NULL, path),
                         0);
        take_problem(&model, problem, is_lp ? 1 : -1);
    }
    if (format == GRIDCERT_MODEL_OPB) read_lines(&model, read_opb_row);
    if (format == GRIDCERT_MODEL_CNF) read_lines(&model, read_clause);
    return count_from(&model, 0, 0);
}

/* The placements, told apart by their cells alone, that satisfy a CNF with its counters. */
static int64_t count_placements(const gridcert_board *board, int64_t at_least) {
    assert_int_equal(gridcert_model_write(board, GRIDCERT_MODEL_CNF, at_least, true, path, NULL),
                     GRIDCERT_OK);
    gc_budget budget = gc_budget_start(NULL);
    gc_sat *sat = gc_sat_new(&budget, NULL);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    for (char line[LINE_SIZE], *at; (at = fgets(line, sizeof line, file));)
        for (int literal = !strchr("cp", *line); literal;) {
            literal = next_number(&at);
            gc_sat_add(sat, &literal, 1);
        }
    assert_int_equal(fclose(file), 0);
    int64_t count = 0;
    for (bool found = true; found; count += found) {
        assert_int_equal(gc_sat_solve(sat, &found, NULL), GRIDCERT_OK);
        int cells = (int)(board->length * board->height), other[MAX_CELLS + 1] = {0};
        for (int k = 1; k <= cells; k++) other[k - 1] = gc_sat_value(sat, k) ? -k : k;
        gc_sat_add(sat, other, (size_t)cells + 1);
    }
    gc_sat_free(sat);
    return count;
}

static void squares_have_the_published_number_of_boards(void **state) {
    (void)state;
    static const int64_t boards[] = {2, 16, 230, 10732, 1495392}; /* OEIS A181218. */
    for (int format = 0; format <= GMPL; format++)
        for (int side = 1; side <= 5; side++)
            assert_int_equal(count_solutions(&GC_RUN_BOARD(side, side, 3, NULL), format, 0),
                             boards[side - 1]);
}

static void shapes_have_as_many_boards_as_brute_force_finds(void **state) {
    (void)state;
    gc_random random = {5};
    for (int k = 0; k < 30; k++) {
        gridcert_board *board = random_shape(&random, 5, 4, 2 + k % 3);
        int64_t expected = brute_force(board).legal_boards;
        for (int format = 0; format <= GMPL; format++)
            assert_int_equal(count_solutions(board, format, 0), expected);
        gridcert_board_free(board);
    }
}

static void any_puzzle_has_as_many_boards_as_brute_force_finds(void **state) {
    (void)state;
    gc_random random = {21};
    for (int k = 0; k < 150; k++) {
        gridcert_board *board = random_puzzle(&random, 4, 3);
        int64_t expected = brute_force(board).legal_boards;
        for (int format = 0; format < GMPL; format++)
            assert_int_equal(count_solutions(board, format, 0), expected);
        gridcert_board_free(board);
    }
}

static void every_format_agrees_on_each_least_count(void **state) {
    (void)state;
    gc_random random = {9};
    for (int k = 0; k < 12; k++) {
        gridcert_board *board = k ? random_shape(&random, 4, 3, 2 + k % 3) : shape_of(".", 3);
        int64_t maximum = brute_force(board).maximum;
        for (int64_t at_least = 1; at_least <= maximum + 1; at_least++) {
            int64_t expected = count_placements(board, at_least);
            assert_int_equal(expected > 0, at_least <= maximum);
            for (int format = 0; format < GRIDCERT_MODEL_CNF; format++)
                assert_int_equal(count_solutions(board, format, at_least), expected);
        }
        gridcert_board_free(board);
    }
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    gridcert_board board = GC_RUN_BOARD(3, 3, 3, NULL);
    assert_int_equal(
        gridcert_model_write(&board, (gridcert_model_format)NO_FORMAT, 0, true, path, NULL),
        GRIDCERT_BAD_INPUT);
    assert_int_equal(gridcert_model_write(&board, GRIDCERT_MODEL_LP, -1, true, path, NULL),
                     GRIDCERT_BAD_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squares_have_the_published_number_of_boards),
        cmocka_unit_test(shapes_have_as_many_boards_as_brute_force_finds),
        cmocka_unit_test(any_puzzle_has_as_many_boards_as_brute_force_finds),
        cmocka_unit_test(every_format_agrees_on_each_least_count),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    int descriptor = mkstemp(path);
    if (descriptor < 0 || close(descriptor) != 0) return 1;
    glp_term_out(GLP_OFF);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    glp_free_env();
    return unlink(path) != 0 || failed;
}
