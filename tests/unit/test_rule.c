#include "models/base/array.h"
#include "models/puzzle/sets.h"
#include "tests/support/boards.h"
#include "tests/support/messages.h"

#include <gridcert/board.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void expect_same_rule(const char *first, const char *second) {
    gridcert_rule *a = rule_of(first), *b = rule_of(second);
    if (!gridcert_rule_equal(a, b)) fail_msg("'%s' differs from '%s'", first, second);
    assert_int_equal(a->run, b->run);
    gridcert_rule_free(a);
    gridcert_rule_free(b);
}

static void names_only_write_patterns(void **state) {
    (void)state;
    const char *cases[][2] = {{"run:3", "XXX\n\nX..\n.X.\n..X"},
                              {"kings", "XX\n\nX.\n.X"},
                              {"straight:4", "X\nX\nX\nX"},
                              {"knights", "leaper:2,1"},
                              {"leaper:0,2", "X.X"},
                              {"block:3x2", "XXX\nXXX"},
                              {"polyominoes:3", "XX\nX\n\nXXX"},
                              {"dominate:grid", ".*.\n*X*\n.*."},
                              {"dominate:king", "***\n*X*\n***"},
                              {"dominate:knight", ".*.*.\n*...*\n..X..\n*...*\n.*.*."},
                              {"total:grid", ".*.\n*+*\n.*."},
                              {"total:king", "***\n*+*\n***"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        expect_same_rule(cases[k][0], cases[k][1]);
}

/* OEIS A001168 counts the fixed polyominoes. */
static void turns_make_the_right_number_of_patterns(void **state) {
    (void)state;
    const struct {
        const char *rule;
        size_t patterns;
    } cases[] = {{"polyominoes:1", 1},       {"polyominoes:2", 2},     {"polyominoes:4", 19},
                 {"polyominoes:5", 63},      {"polyominoes:6", 216},   {"XXX\nX", 8},
                 {"turn rotate\nXXX\nX", 4}, {"XXX\nX\nturn none", 1}, {"XX\n\n.XX.\n\nX\nX", 2}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_rule *rule = rule_of(cases[k].rule);
        assert_int_equal(rule->pattern_count, cases[k].patterns);
        gridcert_rule_free(rule);
    }
    expect_same_rule("turn rotate\n.XX\nXX.", "turn none\n.XX\nXX.\n\nX.\nXX\n.X");
}

static void a_rule_file_reads_as_people_type_it(void **state) {
    (void)state;
    const char *forms[] = {"\xef\xbb\xbfturn none\r\nX*\r\n.+\r\n\r\nXXX\r\n",
                           "c two\n\n  turn none \n  x *\n  . +\n \n\n\tx x x .",
                           "turn,none,\nX,*,\n.,+,\n,,\nX,X,X\n",
                           "Turn None\nc\nX*.\nc a comment parts nothing\n.+\n...\n\nXXX"};
    for (size_t k = 0; k < sizeof forms / sizeof *forms; k++)
        expect_same_rule(forms[k], "turn none\nX*\n.+\n\nXXX");
}

static void expect_refusal(const char *text, const char *message) {
    gridcert_rule *rule;
    gridcert_error error;
    assert_int_equal(gridcert_rule_parse(text, strlen(text), "r", &rule, &error),
                     GRIDCERT_BAD_INPUT);
    assert_null(rule);
    assert_contains(error.message, message);
}

static void bad_rule_files_are_explained(void **state) {
    (void)state;
    expect_refusal("c nothing\n", "r: line 1: there is no pattern");
    expect_refusal("XX\nXO", "r: line 2: cell 2 is 'O'; a pattern's marks are");
    expect_refusal("# note\nXX", "other lines start with c, turn");
    expect_refusal("XX\n\n**\n*.", "r: line 3: the pattern has no 'X', '_' or '+'");
    expect_refusal("\n++", "r: line 2: the pattern has no 'X', '_' or '*'");
    expect_refusal("..", "r: line 1: the pattern has no 'X', '_' or '*'");
    expect_refusal("turn flip\nXX", "r: line 1: 'turn' takes all, rotate or none, not 'flip'");
    expect_refusal("turn all\nXX\nturn none", "r: line 3: 'turn' holds for the whole file");
    expect_refusal(" X\nXXX", "r: line 2: the space before cell 1 is uneven");
    expect_refusal("X,,X", "holds an empty field");
}

/* Pattern k has X at both ends, and the bits of k between them above one more X. */
static char *many_patterns(const char *turn, int count) {
    enum { BITS = 13 };
    char *text = malloc((size_t)count * (BITS + 8) + 16), *at = text;
    assert_non_null(text);
    at += sprintf(at, "turn %s\n", turn);
    for (int k = 0; k < count; k++) {
        *at++ = 'X';
        for (int bit = 0; bit < BITS; bit++) *at++ = ".X"[k >> bit & 1];
        at += sprintf(at, "X\nX\n\n");
    }
    return text;
}

static void rules_have_limits(void **state) {
    (void)state;
    char text[256] = "";
    memset(text, '.', 65);
    text[0] = text[64] = 'X';
    expect_refusal(text, "line 1: the pattern is past the limit of 64 by 64");
    for (int k = 0; k < 65; k++) memcpy(text + 2 * k, k ? ".\n" : "X\n", 3);
    expect_refusal(text, "line 65: the pattern is past the limit of 64 by 64");
    for (int k = 0; k < 33; k++) memcpy(text + 3 * k, "XX\n", 4);
    expect_refusal(text, "line 33: the pattern is past the limit of 64 marks");

    char *fitting = many_patterns("all", 512), *turned = many_patterns("all", 513);
    char *drawn = many_patterns("none", 4097);
    gridcert_rule *rule = rule_of(fitting);
    assert_int_equal(rule->pattern_count, GRIDCERT_MAX_PATTERNS);
    expect_refusal(turned, "once turned, the rule has 4104 patterns");
    expect_refusal(drawn, "line 12290: the rule is past the limit of 4096 patterns");
    gridcert_rule_free(rule);
    free(fitting);
    free(turned);
    free(drawn);
}

static void bad_names_get_the_nearest(void **state) {
    (void)state;
    const char *cases[][2] = {{"knight", "names are: knights ("},
                              {"Kings", "names are: kings ("},
                              {"polyomino:4", "names are: polyominoes:N ("},
                              {"dominate", "dominate:grid, dominate:king, dominate:knight ("},
                              {"dominate:kings", "names are: dominate:king ("},
                              {"block:2", "names are: block:AxB ("},
                              {"run:1", "in run:K, K must be from 2 to 64"},
                              {"polyominoes:99999999999999999999", "N must be from 1 to 6"},
                              {"leaper:1,64", "N must be from 0 to 63"},
                              {"leaper:0,0", "may not both be 0"},
                              {"block:9x8", "at most 64 cells"},
                              {"missing.txt", "cannot read missing.txt"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_rule *rule;
        gridcert_error error;
        assert_int_equal(gridcert_rule_open(cases[k], 1, NULL, &rule, &error), GRIDCERT_BAD_INPUT);
        assert_null(rule);
        assert_contains(error.message, cases[k][1]);
    }
}

static void a_written_rule_reads_back(void **state) {
    (void)state;
    gc_random random = {1};
    for (int trial = 0; trial < 300; trial++) {
        gridcert_rule *rule = random_rule(&random);
        char text[1024] = "";
        FILE *stream = fmemopen(text, sizeof text, "w");
        assert_int_equal(gridcert_rule_write(rule, stream, NULL), GRIDCERT_OK);
        fclose(stream);
        gridcert_rule *again = rule_of(text);
        assert_true(gridcert_rule_equal(rule, again));
        gridcert_rule_free(rule);
        gridcert_rule_free(again);
    }
}

static void required_xs_that_match_a_pattern_are_named(void **state) {
    (void)state;
    const struct {
        const char *shape, *rule;
        gridcert_wrap wrap;
        const char *message;
    } cases[] = {
        {"XX.\nX..", "dominate:grid", 0, "already match a pattern, at (0, 0) (0, 1) (1, 0)"},
        {"XX.X", "run:3", GRIDCERT_WRAP_LENGTH, "a run of 3, at (0, 0) (0, 1) (0, 3)"}};
    gridcert_board *board;
    gridcert_error error;
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_rule *rule = rule_of(cases[k].rule);
        assert_int_equal(gridcert_board_parse_shape(cases[k].shape, strlen(cases[k].shape), "s",
                                                    rule, cases[k].wrap, &board, &error),
                         GRIDCERT_BAD_INPUT);
        assert_contains(error.message, cases[k].message);
        gridcert_rule_free(rule);
    }
}

static void rectangles_have_an_empty_set_just_when_no_board_is_legal(void **state) {
    (void)state;
    const char *rules[] = {"+*", "turn none\n*.+", "*+*", "+.+\n.*.", "+..*\n*...", "total:king"};
    int refused = 0;
    for (size_t k = 0; k < sizeof rules / sizeof *rules; k++) {
        gridcert_rule *rule = rule_of(rules[k]);
        for (int size = 0; size < 10 * 10 * 4; size++) {
            gridcert_board plain = {1 + size % 10, 1 + size / 10 % 10, rule, NULL,
                                    .wrap = (unsigned)size / 100};
            gridcert_placement *empty = gc_placement_new(&plain);
            assert_int_equal(!gc_has_empty_set(&plain), is_legal_placement(&plain, empty));
            refused += gc_has_empty_set(&plain);
            free(empty);
        }
        gridcert_rule_free(rule);
    }
    assert_in_range(refused, 100, 2000);
}

static void the_sets_admit_the_boards_that_brute_force_does(void **state) {
    (void)state;
    gc_random random = {3};
    for (int trial = 0; trial < 400; trial++) {
        gridcert_board *board = random_puzzle(&random, 3 + trial % 2, 3);
        int size = (int)(board->length * board->height);
        GC_ARRAY(unsigned) masks = {0};
        for (gc_sets sets = {.board = board}; gc_sets_next(&sets);) {
            unsigned mask = 0;
            for (int k = 0; k < sets.set.size; k++) mask |= 1U << sets.set.cells[k];
            assert_true(GC_PUSH(&masks, mask));
        }
        gridcert_placement *drawing = gc_placement_new(board);
        unsigned required = 0, absent = 0;
        for (int k = 0; k < size; k++) {
            required |= (unsigned)(drawing->cells[k] == GC_X) << k;
            absent |= (unsigned)(drawing->cells[k] == GC_HOLE) << k;
        }
        int64_t legal = 0;
        for (unsigned xs = 0; xs < 1U << size; xs++) {
            if (required & ~xs || absent & xs) continue;
            size_t passed = 0;
            while (passed < masks.count && masks.items[passed] & ~xs) passed++;
            legal += passed == masks.count;
            for (int k = 0; k < size; k++)
                if (drawing->cells[k] != GC_HOLE) drawing->cells[k] = xs >> k & 1 ? GC_X : GC_FREE;
            assert_int_equal(gc_check_patterns(board, drawing->cells, NULL, NULL, NULL) ==
                                 GRIDCERT_WRONG,
                             passed < masks.count);
        }
        assert_true(legal > 0);
        assert_int_equal(legal, brute_force(board).legal_boards);
        free(masks.items);
        free(drawing);
        gridcert_board_free(board);
    }
}

static bool is_all_xs(const gc_set *set, const char *cells) {
    for (int k = 0; k < set->size; k++)
        if (cells[set->cells[k]] != GC_X) return false;
    return true;
}

/* Wide boards are searched a word at a time. Each set that is found is then broken. */
static void the_first_full_set_is_found_on_wide_boards(void **state) {
    (void)state;
    gc_random random = {4};
    for (int trial = 0; trial < 60; trial++) {
        gridcert_board *board = random_puzzle(&random, 36, 6);
        gridcert_placement *drawing = gc_placement_new(board);
        for (int64_t k = 0; k < board->length * board->height; k++)
            if (drawing->cells[k] == GC_FREE && gc_random_below(&random, 2))
                drawing->cells[k] = GC_X;
        gc_sets found;
        for (gc_sets sets = {.board = board}; gc_sets_next(&sets);) {
            if (!is_all_xs(&sets.set, drawing->cells)) continue;
            assert_true(gc_check_patterns(board, drawing->cells, NULL, &found, NULL));
            assert_true(found.row == sets.row && found.column == sets.column);
            assert_ptr_equal(found.pattern, sets.pattern);
            drawing->cells[sets.set.cells[0]] = GC_FREE;
        }
        assert_false(gc_check_patterns(board, drawing->cells, NULL, &found, NULL));
        free(drawing);
        gridcert_board_free(board);
    }
}

static void add_xs(void *context, const gridcert_placement *placement) {
    *(int64_t *)context += gc_placement_count(placement);
}

/* OEIS A018807 has 79 ways for kings on 4x4, and A347632 has 2 for dominating that grid. */
static void brute_force_counts_optimal_boards(void **state) {
    (void)state;
    gridcert_board *kings = rectangle_of(4, 4, "kings", GRIDCERT_WRAP_NONE);
    gridcert_board *grid = rectangle_of(4, 4, "dominate:grid", GRIDCERT_WRAP_NONE);
    assert_int_equal(brute_force(kings).optimal_boards, 79);
    assert_int_equal(brute_force(grid).optimal_boards, 2);
    int64_t xs = 0;
    brute_force_each(grid, add_xs, &xs);
    assert_int_equal(xs, 2 * 12);
    gridcert_board_free(kings);
    gridcert_board_free(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_only_write_patterns),
        cmocka_unit_test(turns_make_the_right_number_of_patterns),
        cmocka_unit_test(a_rule_file_reads_as_people_type_it),
        cmocka_unit_test(bad_rule_files_are_explained),
        cmocka_unit_test(rules_have_limits),
        cmocka_unit_test(bad_names_get_the_nearest),
        cmocka_unit_test(a_written_rule_reads_back),
        cmocka_unit_test(required_xs_that_match_a_pattern_are_named),
        cmocka_unit_test(rectangles_have_an_empty_set_just_when_no_board_is_legal),
        cmocka_unit_test(the_sets_admit_the_boards_that_brute_force_does),
        cmocka_unit_test(the_first_full_set_is_found_on_wide_boards),
        cmocka_unit_test(brute_force_counts_optimal_boards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
