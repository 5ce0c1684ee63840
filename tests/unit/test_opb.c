/* Users' own models: how they are read, and that random ones agree with brute force by each method.
 * GRIDCERT_PUZZLES sets the number of those. */
#include "models/base/buffer.h"
#include "models/base/random.h"
#include "tests/support/models.h"
#include "verify/check/check.h"

#include <gridcert/gridcert.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { MODELS = 120, MOST_ROWS = 8, MOST_TERMS = 6 };

static gridcert_board *parse(const char *text) {
    gridcert_board *board;
    gridcert_error error;
    if (gridcert_board_parse_model(text, strlen(text), "m", &board, &error))
        fail_msg("%s\n%s", error.message, text);
    return board;
}

static void models_are_read_as_tools_write_them(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int64_t variables, value, solutions;
    } cases[] = {
        {"* #variable= 2 #constraint= 1\nmin: +1 x1 +2 x2 ;\n+1 x1 +1 x2 >= 1 ;\n", 2, 1, 1},
        {"* #variable= 5 #constraint= 1\n+1 x1 +1 x2 = 1 ;\n", 5, 0, 16},
        {"max: 3 a + 2 b[1,2] ; a + b[1,2] <= 1;", 2, 3, 1},
        {"min:-2 ~x1 +7;\n", 1, 5, 1},
        {"min: ;\n+1 x1 >= 0;\n", 1, 0, 2},
        {"\xEF\xBB\xBF* \xC3\xA9\r\nmax: +1*x1 +1*x2;\r\n-1*x1\r\n-1*x2 >= -1; * one\r\n", 2, 1, 2},
        {"max: x1 + x2 + x3; 2 x1 + x2 + x3 < 3; x1 > 0;", 3, 1, 1},
        {"max: +1 x1 +1 x1 -1 x2; +1 x1 +1 ~x1 +1 x2 >= +2;", 2, 1, 1},
        {"min: +1 min; +1 min +1 max >= 2;", 2, 1, 1},
        {"+1 x1 >= 99999999999999999999999;", 1, ORACLE_NONE, 0},
        {"+1 x1 >= -99999999999999999999999;", 1, 0, 2}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_board *board = parse(cases[k].text);
        assert_int_equal(gridcert_board_length(board), cases[k].variables);
        assert_int_equal(solve_model(board).value, cases[k].value);
        assert_int_equal(solve_model(board).boards, cases[k].solutions);
        gridcert_board_free(board);
    }
}

static void a_bad_model_is_refused_with_its_line_and_value(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"+1 x1 >= 1;\n+2 x1 x2 >= 1;", "line 2: 'x1 x2' starts a product"},
        {"+2 x1 ~x2 >= 1;", "line 1: 'x1 ~' starts a product"},
        {"+2 x1 * x2 >= 1;", "line 1: 'x1 *' starts a product"},
        {"\nmin: +500000001 x1;", "line 2: the coefficient '500000001'"},
        {"+400000000 x1\n-400000000 x2 >= 0;", "line 2: the coefficient '400000000'"},
        {"+1.5 x1 >= 1;", "line 1: a '.' stands in a number"},
        {"soft: 6;\n[2] +1 x1 >= 1;", "line 1: 'soft:' is not read"},
        {"[2] +1 x1 >= 1;", "line 1: '[' starts a soft constraint"},
        {"min: x1;\nmax: x1;", "line 2: 'max:' starts a second objective"},
        {"+1 x1 >= 1\n+1 x2 >= 1;", "line 2: '+' stands where the ';'"},
        {"+1 x1 >= 1", "line 1: the file ends where the ';'"},
        {"+1 x1 >= x2;", "line 1: 'x2' stands where a whole number should"},
        {"+1 x1 != 1;", "line 1: '!' stands where"},
        {"+1 x1 +2 >= 1;", "line 1: '>' stands where a variable should"},
        {"* #variable= 99999999\n+1 x1 >= 1;", "line 1: the header is past the limit"},
        {"* nothing\n", "the model has no variable"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_board *board;
        gridcert_error error;
        assert_int_equal(
            gridcert_board_parse_model(cases[k][0], strlen(cases[k][0]), "m", &board, &error),
            GRIDCERT_BAD_INPUT);
        if (!strstr(error.message, cases[k][1]))
            fail_msg("'%s' lacks '%s'", error.message, cases[k][1]);
    }
}

typedef struct term {
    int64_t coefficient;
    int variable;
    bool is_negated;
} term;

/* A constraint, or the objective. */
typedef struct sum {
    int size;
    term terms[MOST_TRIED_VARIABLES];
    const char *relation;
    int64_t bound;
} sum;

typedef struct trial {
    int variables, row_count;
    sum objective, rows[MOST_ROWS];
    gc_buffer text;
    gridcert_board *board;
    oracle_answer expected;
    int64_t listed;
} trial;

static int below(gc_random *random, int bound) {
    return (int)gc_random_below(random, (uint64_t)bound);
}

static int64_t sum_of(const sum *self, unsigned ones) {
    int64_t total = 0;
    for (const term *at = self->terms; at < self->terms + self->size; at++)
        if ((ones >> at->variable & 1) != at->is_negated) total += at->coefficient;
    return total;
}

static int64_t value_of(const trial *self, unsigned ones) {
    for (const sum *row = self->rows; row < self->rows + self->row_count; row++) {
        const int64_t excess = sum_of(row, ones) - row->bound;
        if ((excess < 0 && *row->relation != '<') || (excess > 0 && *row->relation != '>'))
            return ORACLE_NONE;
    }
    return sum_of(&self->objective, ones);
}

static void draw_sum(gc_random *random, trial *self, int most_terms, sum *made) {
    static const int sizes[] = {1, 1, 3, 9, 1000, 20000000};
    const int size = sizes[below(random, sizeof sizes / sizeof *sizes)];
    made->size = 1 + below(random, most_terms);
    for (term *at = made->terms; at < made->terms + made->size; at++) {
        *at = (term){(1 + below(random, size)) * (below(random, 3) ? 1 : -1),
                     below(random, self->variables), below(random, 4) == 0};
        gc_buffer_printf(&self->text, "%+d %sx%d ", (int)at->coefficient, at->is_negated ? "~" : "",
                         at->variable + 1);
    }
}

/* Most constraints hold of one hidden filling, so that most models have a solution. */
static void draw_model(gc_random *random, trial *self) {
    static const char *const goals[] = {"min", "max", "min", "max", ""};
    static const char *const relations[] = {">=", ">=", "<=", "<=", "="};
    *self = (trial){.variables = 1 + below(random, MOST_TRIED_VARIABLES),
                    .row_count = below(random, MOST_ROWS + 1),
                    .objective.relation = goals[below(random, sizeof goals / sizeof *goals)]};
    gc_buffer_printf(&self->text, "* #variable= %d\n", self->variables);
    if (*self->objective.relation) {
        gc_buffer_printf(&self->text, "%s: ", self->objective.relation);
        draw_sum(random, self, MOST_TRIED_VARIABLES, &self->objective);
        gc_buffer_puts(&self->text, ";\n");
    }
    const unsigned hidden = (unsigned)below(random, 1 << self->variables);
    for (sum *row = self->rows; row < self->rows + self->row_count; row++) {
        draw_sum(random, self, MOST_TERMS, row);
        row->relation = relations[below(random, sizeof relations / sizeof *relations)];
        row->bound = sum_of(row, hidden) + (below(random, 6) ? 0 : below(random, 3) - 1);
        gc_buffer_printf(&self->text, "%s %d ;\n", row->relation, (int)row->bound);
    }
    const int64_t sign = strcmp(self->objective.relation, "max") == 0 ? 1 : -1;
    self->expected.value = ORACLE_NONE;
    for (unsigned ones = 0; ones < 1U << self->variables; ones++) {
        const int64_t value = value_of(self, ones);
        if (value == ORACLE_NONE) continue;
        if (!self->expected.boards || sign * value > sign * self->expected.value)
            self->expected = (oracle_answer){.value = value};
        self->expected.boards += value == self->expected.value;
    }
}

static void expect(const trial *self, bool holds, const char *what) {
    if (!holds)
        fail_msg("%s\n%svalue %lld, solutions %lld", what, self->text.data,
                 (long long)self->expected.value, (long long)self->expected.boards);
}

static bool note_solution(void *context, const gridcert_placement *placement) {
    trial *self = context;
    unsigned ones = 0;
    for (int k = 0; k < self->variables; k++)
        if (gridcert_placement_row(placement, 0)[k] == 'X')
            ones |= 1U << (strtol(gridcert_board_variable(self->board, k) + 1, NULL, 10) - 1);
    expect(self, value_of(self, ones) == self->expected.value, "the solution is optimal");
    self->listed++;
    return true;
}

static void expect_tied_to_its_file(trial *self, const char *certificate) {
    check_request request = {certificate, strlen(certificate), .model = self->text.data,
                             .model_size = self->text.size};
    check_report report;
    expect(self, check_certificate(&request, &report) == CHECK_VERIFIED, report.text);
    expect(self, report.lower == self->expected.value && report.upper == report.lower, "the claim");
    check_report_release(&report);

    char *digit = strrchr(self->text.data, ';');
    if (!digit) return;
    digit -= strlen("1 ");
    *digit ^= 1;
    expect(self,
           check_certificate(&request, &report) == CHECK_REJECTED &&
               strstr(report.text, "file differs"),
           "another file is told from it");
    *digit ^= 1;
}

static void expect_method(trial *self, gridcert_method method, bool is_unaided) {
    gridcert_options options = {.method = method, .threads = 1, .memory_limit = 256};
    static const char *const aids[] = {"flips", "roam", "eliminate"};
    for (size_t k = 0; is_unaided && k < sizeof aids / sizeof *aids; k++)
        assert_int_equal(gridcert_options_set(&options, aids[k], "0", NULL), GRIDCERT_OK);
    gridcert_result result;
    gridcert_error error;
    expect(self, !gridcert_prove(self->board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, &error),
           error.message);
    expect(self, result.lower == self->expected.value && result.upper == result.lower, "the value");
    if (result.placement) note_solution(self, result.placement);
    expect_tied_to_its_file(self, result.certificate);
    gridcert_result_release(&result);
    if (method != GRIDCERT_METHOD_DP) return;

    gridcert_tally *tally;
    expect(self, !gridcert_count(self->board, false, &options, &tally, &error), error.message);
    expect(self, strtoll(tally->boards, NULL, 10) == self->expected.boards, "the count");
    expect_tied_to_its_file(self, tally->certificate);
    gridcert_tally_free(tally);
    self->listed = 0;
    expect(self, !gridcert_list(self->board, false, &options, note_solution, self, &error),
           error.message);
    expect(self, self->listed == self->expected.boards, "the list");
}

static void every_method_and_count_agrees_with_brute_force(void **state) {
    (void)state;
    const char *asked = getenv("GRIDCERT_PUZZLES");
    const long models = asked ? strtol(asked, NULL, 10) : MODELS;
    long with_none = 0, with_ties = 0;
    gc_random random = {1};
    for (long k = 0; k < models; k++) {
        trial self;
        draw_model(&random, &self);
        self.board = parse(self.text.data);
        expect_method(&self, GRIDCERT_METHOD_AUTO, false);
        expect_method(&self, GRIDCERT_METHOD_DP, false);
        expect_method(&self, GRIDCERT_METHOD_DP, true);
        expect_method(&self, GRIDCERT_METHOD_SAT, true);
        expect_method(&self, GRIDCERT_METHOD_ILP, true);
        expect_method(&self, GRIDCERT_METHOD_ALL, false);
        with_none += self.expected.value == ORACLE_NONE;
        with_ties += self.expected.boards > 1;
        gridcert_board_free(self.board);
        gc_buffer_free(&self.text);
    }
    assert_true(with_none > models / 20 && with_ties > models / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(models_are_read_as_tools_write_them),
        cmocka_unit_test(a_bad_model_is_refused_with_its_line_and_value),
        cmocka_unit_test(every_method_and_count_agrees_with_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
