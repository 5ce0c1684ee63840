#include "tests/support/claims.h"

#include "models/base/array.h"
#include "models/base/buffer.h"
#include "tests/support/boards.h"
#include "tests/support/models.h"
#include "verify/check/theorem.h"

#include <gridcert/board.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_BRUTE_CELLS = 20, MOST_UNKEPT_CELLS = 14, MOST_THEOREM_CELLS = 10 };

static void insist(bool condition, const char *what, const char *detail) {
    if (condition) return;
    fprintf(stderr, "%s: %s\n", what, detail);
    abort();
}

char *read_text(const char *path) {
    char *text = NULL;
    size_t room = 0;
    FILE *file = fopen(path, "rb");
    insist(file && getdelim(&text, &room, '\0', file) > 0, "cannot read", path);
    fclose(file);
    return text;
}

static const check_theorem *fixture_theorem(void *context, const char *hash) {
    (void)context, (void)hash;
    static check_report report;
    if (report.theorem) return report.theorem;
    char *text = read_text(FIXTURES "/theorem.cert");
    check_certificate(&(check_request){.text = text, .size = strlen(text)}, &report);
    insist(report.theorem, "the fixture is no theorem", report.text);
    free(text);
    return report.theorem;
}

/* The caller frees it. A run that no small board can hold stands for any longer one. */
static gridcert_rule *rule_in(const check_report *report) {
    if (report->run)
        return gc_rule_copy(
            gc_run_rule(report->run < GRIDCERT_MAX_RUN ? (int)report->run : GRIDCERT_MAX_RUN));
    GC_ARRAY(gc_pattern) patterns = {0};
    for (char *at = report->rule; *at; at++) {
        gc_pattern pattern = {0};
        long columns = strtol(at + strlen("pattern"), &at, 10), rows = strtol(at, &at, 10);
        for (long row = 0; row < rows; row++, at += 1 + columns)
            for (long column = 0; column < columns; column++)
                if (at[1 + column] != '.')
                    pattern.marks[pattern.mark_count++] =
                        (gc_mark){(int8_t)row, (int8_t)column, at[1 + column]};
        insist(GC_PUSH(&patterns, pattern), "out of memory", "patterns");
    }
    gridcert_rule *rule = gc_rule_new(patterns.items, patterns.count);
    free(patterns.items);
    return rule;
}

/* Plain rectangles with a run come again and again, so their answers are kept. */
static brute_answer answer_for(const gridcert_board *board) {
    static brute_answer known[MOST_BRUTE_CELLS + 1][MOST_BRUTE_CELLS + 1][GRIDCERT_MAX_RUN + 1];
    if (board->cells || board->wrap || !board->rule->run) return brute_force(board);
    brute_answer *answer = &known[board->length][board->height][board->rule->run];
    if (!answer->legal_boards) *answer = brute_force(board);
    return *answer;
}

static void confirm_theorem(const check_report *report, const gridcert_rule *rule) {
    const int64_t most = rule->run ? MOST_BRUTE_CELLS : MOST_UNKEPT_CELLS;
    for (int64_t length = 1; length <= most; length++)
        for (int64_t height = 1; length * height <= most; height++) {
            int64_t value = check_theorem_value(report->theorem, length, height);
            const gridcert_board board = {.length = length, .height = height, .rule = rule};
            insist(value < 0 || value == answer_for(&board).maximum, "false", report->text);
        }
}

static void confirm_puzzle_theorem(const check_report *report) {
    oracle_puzzle puzzle;
    if (!oracle_read_rule(&puzzle, report->rule)) return;
    const check_theorem *theorem = report->theorem;
    for (int length = 1; length <= MOST_THEOREM_CELLS; length++)
        for (int height = 1; height <= MOST_THEOREM_CELLS; height++) {
            if (check_cells_of(theorem, length, height) > MOST_THEOREM_CELLS ||
                check_theorem_value(theorem, length, height) == CHECK_NOT_COVERED)
                continue;
            puzzle.length = length;
            puzzle.height = height;
            for (int k = 0; k < length * height; k++)
                puzzle.cells[k / length][k % length] =
                    theorem->has_triangles && k % length > k / length ? '#' : '.';
            insist(check_theorem_goal(theorem, length, height) == oracle_solve(&puzzle).value,
                   "false", report->text);
        }
}

static bool has_puzzle(const check_report *claim) {
    return !claim->rule ? claim->has_model : strncmp(claim->rule, "grid ", strlen("grid ")) == 0;
}

typedef struct seen_claim {
    bool is_puzzle;
    char cells[ORACLE_SIDE * ORACLE_SIDE];
} seen_claim;

static bool note_claim(void *context, const check_report *claim, const char *cells) {
    seen_claim *seen = context;
    const int64_t size = claim->length * claim->height;
    seen->is_puzzle = has_puzzle(claim);
    memset(seen->cells, '.', sizeof seen->cells);
    if (cells && size <= (int64_t)sizeof seen->cells) memcpy(seen->cells, cells, (size_t)size);
    return true;
}

/* A missing bound on the side of the witness says nothing. */
static void confirm_values(const check_report *report, bool is_fewest, oracle_answer answer) {
    const int64_t found = is_fewest ? report->upper : report->lower;
    const int64_t bound = is_fewest ? report->lower : report->upper, sign = is_fewest ? -1 : 1;
    const bool has_board = answer.value != ORACLE_NONE;
    insist(found == CHECK_NO_VALUE || (has_board && sign * found <= sign * answer.value),
           "a false witness", report->text);
    insist(!has_board || (bound != CHECK_NO_VALUE && sign * bound >= sign * answer.value),
           "a false bound", report->text);
    insist(!report->count || strtoll(report->count, NULL, 10) == answer.boards, "a false count",
           report->text);
}

/* The solver's reader takes the statements, from after the claim's two numbers to the last `;`. */
static void confirm_model(const check_report *report, const char *text, size_t size) {
    const char *claim = memmem(text, size, "\nclaim model ", strlen("\nclaim model "));
    const char *end = memrchr(text, ';', size);
    if (!claim || !end || end < claim || report->length > MOST_TRIED_VARIABLES) return;
    char *start = NULL;
    (void)strtol(claim + strlen("\nclaim model "), &start, 10);
    (void)strtol(start, &start, 10);
    gc_buffer file = {0};
    gc_buffer_printf(&file, "* #variable= %d\n", (int)report->length);
    gc_buffer_append(&file, start, (size_t)(end + 1 - start));
    gridcert_board *board = NULL;
    if (!gridcert_board_parse_model(file.data, file.size, "claim", &board, NULL) &&
        board->length == report->length)
        confirm_values(report, gridcert_board_describe(board).is_fewest, solve_model(board));
    gridcert_board_free(board);
    gc_buffer_free(&file);
}

static void confirm_puzzle(const check_report *report, const char *cells) {
    oracle_puzzle puzzle;
    if (report->length * report->height > ORACLE_CELLS || !oracle_read_rule(&puzzle, report->rule))
        return;
    puzzle.length = (int)report->length;
    puzzle.height = (int)report->height;
    puzzle.wraps_length = report->wrap & CHECK_WRAP_LENGTH;
    puzzle.wraps_height = report->wrap & CHECK_WRAP_HEIGHT;
    for (int64_t row = 0; row < report->height; row++)
        memcpy(puzzle.cells[row], cells + row * report->length, (size_t)report->length);
    if (!oracle_is_quick(&puzzle)) return;
    const oracle_answer answer = oracle_solve(&puzzle);
    confirm_values(report, puzzle.is_fewest, answer);
    const bool knows_classes = !report->wrap && !puzzle.pattern_count && !puzzle.tile_count;
    insist(!report->classes || !knows_classes ||
               strtoll(report->classes, NULL, 10) == answer.classes,
           "a false number of classes", report->text);
}

static void confirm_board(const check_report *report, const gridcert_rule *rule, char *cells) {
    const bool is_plane_run = report->run && !report->wrap;
    if (report->length * report->height > (is_plane_run ? MOST_BRUTE_CELLS : MOST_UNKEPT_CELLS))
        return;
    gridcert_board board = {.length = report->length,
                            .height = report->height,
                            .rule = rule,
                            .wrap = (gridcert_wrap)report->wrap};
    if (report->outline != CHECK_RECTANGLE) board.cells = cells;
    const brute_answer answer = answer_for(&board);
    insist(report->lower <= answer.maximum && answer.maximum <= report->upper, "false",
           report->text);
    insist(!report->count || strtoll(report->count, NULL, 10) == answer.optimal_boards,
           "a false count", report->text);
}

/* The last test of a certificate would hide an unsound rule, so look at what it rejects. */
static void confirm_rejection(const check_report *report) {
    static const char before[] = ": the proof gives the bound ", between[] = ", not ";
    const char *at = strchr(report->text, ':');
    if (!at || strncmp(at, before, strlen(before)) != 0) return;
    char *end = NULL;
    long long bound = strtoll(at + strlen(before), &end, 10);
    insist(bound > strtoll(end + strlen(between), NULL, 10), "a rule is unsound", report->text);
}

check_verdict check_and_confirm(const char *text, size_t size, check_report *report) {
    seen_claim seen = {0};
    check_request request = {.text = text,
                             .size = size,
                             .find_theorem = fixture_theorem,
                             .work_limit = 20000000,
                             .memory_limit = 32 << 20,
                             .wants = note_claim,
                             .wants_context = &seen};
    check_verdict verdict = check_certificate(&request, report);
    if (verdict == CHECK_OTHER_RULE) { /* It is a theorem, which has no cells. */
        request.wants = NULL;
        verdict = check_certificate(&request, report);
    }
    if (verdict != CHECK_VERIFIED) {
        if (!seen.is_puzzle) confirm_rejection(report);
        return verdict;
    }
    seen.is_puzzle = has_puzzle(report);
    gridcert_rule *rule = seen.is_puzzle ? NULL : rule_in(report);
    insist(rule || seen.is_puzzle, "out of memory", "rule");
    if (seen.is_puzzle && !report->rule)
        confirm_model(report, text, size);
    else if (seen.is_puzzle && report->theorem)
        confirm_puzzle_theorem(report);
    else if (seen.is_puzzle)
        confirm_puzzle(report, seen.cells);
    else if (report->theorem)
        confirm_theorem(report, rule);
    else
        confirm_board(report, rule, seen.cells);
    gridcert_rule_free(rule);
    check_report_release(report);
    return verdict;
}
