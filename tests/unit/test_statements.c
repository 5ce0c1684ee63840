/* Reading statements, goals and hexagons, and joining rules. test_language.c has their meaning. */
#include "models/puzzle/normal.h"
#include "tests/support/messages.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Joins the words of --rule. NULL if one is refused. */
static gridcert_rule *open_words(const char *first, const char *second, gridcert_error *error) {
    gridcert_rule *rule = NULL;
    gridcert_rule_open((const char *[]){first, second}, second ? 2 : 1, NULL, &rule, error);
    return rule;
}

static gridcert_rule *parse(const char *text) {
    gridcert_rule *rule;
    gridcert_error error;
    if (gridcert_rule_parse(text, strlen(text), "r", &rule, &error)) fail_msg("%s", error.message);
    return rule;
}

/* Frees the rule. */
static void expect_written(gridcert_rule *rule, const char *expected) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_non_null(rule);
    assert_int_equal(gridcert_rule_write(rule, stream, NULL), GRIDCERT_OK);
    assert_int_equal(fclose(stream), 0);
    assert_string_equal(text, expected);
    gridcert_rule *again = parse(text);
    assert_true(gridcert_rule_equal(rule, again));
    gridcert_rule_free(again);
    gridcert_rule_free(rule);
    free(text);
}

static void expect_refusal(const char *text, const char *words) {
    gridcert_rule *rule;
    gridcert_error error;
    assert_int_equal(gridcert_rule_parse(text, strlen(text), "r", &rule, &error),
                     GRIDCERT_BAD_INPUT);
    assert_contains(error.message, words);
}

static void lines_read_as_people_type_them(void **state) {
    (void)state;
    const char *forms[][2] = {
        {"  each\tx sees  02..3 empty + X by leaper:1,2 \r\n",
         "each X sees 2..3 X+empty by leaper:1,2\n"},
        {"\"each X sees 0 X by rider:1,2\",,\n,,\n", "each X sees 0 X by rider:1,2\n"},
        {"each cell sees not ..1/2 X by king\neach cell sees not ..1/2 X by king",
         "each cell sees not ..1/2 X by king\n"},
        {"fewest X\nfewest 1 X", "fewest X\n"},
        {"most X - 2 empty", "most X + -2 empty\n"},
        {"most -2empty+X+X", "most 2 X + -2 empty\n"},
        {"most empty + -1 empty", "most 0 X\n"},
        {"X\nfewest X\nc a keyword does not end a drawing\n_\nturn none",
         "fewest X\nturn none\nX\n_\n"},
        {"   X\n  X X\ngrid hex", "grid hex\nturn all\nX X\n X\n"},
        {"grid hex\nturn none\nX   _\n\n. X\n .\n_", "grid hex\nturn none\nX . _\n\n. X\n .\n_\n"}};
    for (size_t k = 0; k < sizeof forms / sizeof *forms; k++)
        expect_written(parse(forms[k][0]), forms[k][1]);
}

static void an_error_quotes_the_word_and_a_line_that_would_do(void **state) {
    (void)state;
    const char *cases[][3] = {
        {"each X sees 2 X by kign", "'kign' stands where a move", "each X sees 2 X by king"},
        {"each X sees 2 X by knights", "'knights'", "each X sees 2 X by knight"},
        {"each X see 2 X by king", "'see' stands where 'sees' should", "each X sees 2 X by king"},
        {"Each X sees 2 X by king", "'Each'", "each X sees 2 X by king"},
        {"every X sees 2 X by king", "'every'", "each X sees 2 X by king"},
        {"X sees 2 X by king", "'X' stands where 'each'", "each X sees 2 X by king"},
        {"each emtpy sees 2 X by king", "'emtpy'", "each empty sees 2 X by king"},
        {"each X sees 2-3 X by king", "'2-3' stands where a count", "each X sees 1.. X by king"},
        {"each X sees 3..2 X by king", "'3..2'", "each X sees 2..3 X by king"},
        {"each X sees 1/0 X by king", "'1/0'", "each X sees 1.. X by king"},
        {"each X sees 1000001 X by king", "no number past 1000000", "each X sees 1.. X by king"},
        {"each X sees X by king", "'X' stands where a count", "each X sees 1.. X by king"},
        {"each X sees 2 O by king", "'O'", "each X sees 2 X by king"},
        {"each X sees 2 X king", "'king' stands where 'by' should", "each X sees 2 X by king"},
        {"each X sees 2 X", "the line ends where 'by'", "each X sees 2 X by grid"},
        {"each X sees 2 X by king move", "'move' stands where the end", "each X sees 2 X by king"},
        {"each X sees 2 X by leaper:64,1", "from 0 to 63", "each X sees 2 X by leaper:1,2"},
        {"each X sees 2 X by rider:0,0", "not both 0", "each X sees 2 X by rider:1,2"},
        {"each outside sees 0 X by rook", "'rook'", "each outside sees 0 X by king"},
        {"each outside sees 3 X by king", "'3' stands where a count that allows 0",
         "each outside sees not 3 X by king"},
        {"each X sees 0 X by queen\ngrid hex", "'queen' is no move on hexagons",
         "each X sees 0 X by rook"},
        {"fewest Y", "'Y'", "fewest X"},
        {"fewst X", "'fewst'", "fewest X"},
        {"most", "the line ends", "most X"},
        {"most 2.5 X", "'2.5'", "most 2 X"},
        {"most 1000000 X + X", "within 1000000", "most 1000000 X"},
        {"grid hexagonal", "not 'hexagonal'", "grid hex"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_rule *rule;
        gridcert_error error;
        assert_int_equal(gridcert_rule_parse(cases[k][0], strlen(cases[k][0]), "r", &rule, &error),
                         GRIDCERT_BAD_INPUT);
        assert_contains(error.message, "r: line 1: ");
        assert_contains(error.message, cases[k][1]);
        assert_contains(error.message, "this line would do: ");
        const char *line = strstr(error.message, "would do: ") + strlen("would do: ");
        assert_string_equal(line, cases[k][2]);
        gridcert_rule_free(parse(line));
    }
}

static void settings_hold_for_the_whole_file(void **state) {
    (void)state;
    expect_refusal("most X\nXX\nfewest X\n",
                   "line 3: the goal holds for the whole file, and line 1 says 'most X'");
    expect_refusal("grid hex\ngrid square\n",
                   "line 2: 'grid' holds for the whole file, and line 1 says 'hex'");
    expect_refusal("XX\n\ngrid hex\n", "line 1: the 'X' at character 2 is between two hexagons");
    expect_refusal("grid hex\nX X\nX X\n",
                   "line 3: the 'X' at character 1 is between two hexagons");
    expect_refusal("grid hex\nX\tX\n", "line 2: only blanks");
    expect_refusal("X X\n", "add the line 'grid hex'");
}

static void rules_past_the_limits_are_refused(void **state) {
    (void)state;
    char text[(GRIDCERT_MAX_STATEMENTS + 1) * GC_STATEMENT_SIZE];
    size_t size = 0;
    for (int k = 0; k < GRIDCERT_MAX_STATEMENTS; k++)
        size += (size_t)snprintf(text + size, GC_STATEMENT_SIZE, "each X sees ..%d X by rook\n", k);
    gridcert_rule *most = parse(text), *one = parse("each X sees 1 X by king"), *both;
    gridcert_error error;
    assert_int_equal(gridcert_rule_join(most, one, &both, &error), GRIDCERT_BAD_INPUT);
    assert_contains(error.message, "257 statements, past the limit of 256");
    gridcert_rule_free(most);
    gridcert_rule_free(one);
    snprintf(text + size, GC_STATEMENT_SIZE, "each X sees 1 X by king\n");
    expect_refusal(text, "line 257: the rule is past the limit of 256 statements");

    snprintf(text, sizeof text, "grid hex\nX%*s\n", 2 * 63, "X");
    gridcert_rule_free(parse(text));
    snprintf(text, sizeof text, "grid hex\nX%*s\n", 2 * 64, "X");
    expect_refusal(text, "line 2: the pattern is past the limit of 64 by 64");
    snprintf(text, sizeof text, "grid hex\n%*s\nX\n", 2 * 64, "X");
    expect_refusal(text, "line 3: the pattern is past the limit of 64 by 64");
}

static void words_and_names_combine(void **state) {
    (void)state;
    const char *joined[][3] = {
        {"queens", "apart:queen", "each X sees 0 X by queen\n"},
        {"cover:knight", "apart:knight",
         "fewest X\neach empty sees 1.. X by knight\neach X sees 0 X by knight\n"},
        {"attack:leaper:1,3", "fewest X", "fewest X\neach cell sees 1.. X by leaper:1,3\n"},
        {"straight:2", "fewest empty", "fewest empty\nturn all\nXX\n"},
        {"each X sees ..1/2 X by king", NULL, "each X sees ..1/2 X by king\n"},
        {"grid hex", "run:3", "grid hex\nturn all\nX X X\n"},
        {"cover:rook", "grid hex", "grid hex\nfewest X\neach empty sees 1.. X by rook\n"}};
    for (size_t k = 0; k < sizeof joined / sizeof *joined; k++)
        expect_written(open_words(joined[k][0], joined[k][1], NULL), joined[k][2]);

    const char *refused[][3] = {{"cover:grid", "most X", "the goals 'fewest X' and 'most X' clash"},
                                {"grid square", "grid hex", "says 'grid square'"},
                                {"grid hex", "kings", "is drawn on squares"},
                                {"dominate:grid", "grid hex", "is drawn on squares"},
                                {"life", "grid hex", "'king' is no move on hexagons"},
                                {"cover:nite", NULL, "this name would do: cover:"},
                                {"apart:leaper", NULL, "this name would do: apart:leaper:1,2"},
                                {"cover", NULL, "the nearest names are: cover:MOVE"},
                                {"my rule.txt", NULL, "'my rule.txt', which is no file"},
                                {"rules/my rule", NULL, "rules/my rule"}};
    for (size_t k = 0; k < sizeof refused / sizeof *refused; k++) {
        gridcert_error error;
        assert_null(open_words(refused[k][0], refused[k][1], &error));
        assert_contains(error.message, refused[k][2]);
    }
}

/* So they get every engine, and any theorem. */
static void counts_that_are_patterns_become_those(void **state) {
    (void)state;
    const struct {
        const char *stated, *drawn;
        int side;
    } cases[] = {{"apart:king", "run:2", 3},
                 {"cover:knight", "dominate:knight", 5},
                 {"attack:grid", "total:grid", 3},
                 {"each X sees not ..0 empty by king", "dominate:king", 3},
                 {"apart:king", NULL, 2},
                 {"cover:rook", NULL, 9},
                 {"life", NULL, 9}};
    const gc_budget budget = gc_budget_start(NULL);
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_rule *stated = open_words(cases[k].stated, NULL, NULL);
        gridcert_rule *drawn = cases[k].drawn ? open_words(cases[k].drawn, NULL, NULL) : NULL;
        const gridcert_board torus = {cases[k].side, 9, stated, .wrap = GRIDCERT_WRAP_BOTH};
        gc_normal normal;
        assert_int_equal(gc_normal_open(&normal, &torus, &budget, NULL), GRIDCERT_OK);
        assert_true(drawn ? gridcert_rule_equal(normal.board.rule, drawn)
                          : normal.board.rule->is_general);
        gc_normal_close(&normal);
        gridcert_rule_free(stated);
        gridcert_rule_free(drawn);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_read_as_people_type_them),
        cmocka_unit_test(an_error_quotes_the_word_and_a_line_that_would_do),
        cmocka_unit_test(settings_hold_for_the_whole_file),
        cmocka_unit_test(rules_past_the_limits_are_refused),
        cmocka_unit_test(words_and_names_combine),
        cmocka_unit_test(counts_that_are_patterns_become_those)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
