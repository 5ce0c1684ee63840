/* Judging and picturing a Max-X output. */
#include "models/puzzle/sets.h"
#include "src/contest/problems/maxx.h"
#include "src/contest/problems/text.h"
#include "src/contest/programs/maxx_output.inc"

#include <inttypes.h>
#include <stdlib.h>

enum { IN_FULL_SET = '@' };

/* An output of a value and a board. The caller frees `marking.cells`. */
typedef struct inspection {
    struct marking marking;
    bool is_illegal, is_right;
    gc_set full_set; /* The first, if it is illegal. */
} inspection;

static void judge_board(const gc_judge *judge, const gc_test *test, inspection *found) {
    struct marking *m = &found->marking;
    gridcert_board board = {
        .length = m->l, .height = m->h, .rule = judge->rule, .wrap = judge->answers.wrap};
    gc_sets sets;
    found->is_illegal = gc_check_patterns(&board, m->cells, NULL, &sets, NULL) == GRIDCERT_WRONG;
    if (found->is_illegal) {
        found->full_set = sets.set;
        reject(m,
               "the board breaks the rule at row %" PRId64 ", column %" PRId64 ", counted from 0",
               sets.row, sets.column);
        return;
    }
    long long best = strtoll(test->answer.data, NULL, 10);
    found->is_right = has_best_value(m, best, judge->contest.counts_blanks);
}

static gridcert_status inspect(const gc_judge *judge, const gc_test *test, const gc_buffer *output,
                               inspection *found, gridcert_error *error) {
    *found = (inspection){0};
    gc_maxx_case size;
    GC_TRY(gc_maxx_case_of(judge, &test->input, 1, test->name, &size, error));
    struct marking *m = &found->marking;
    m->l = size.length;
    m->h = size.height;
    m->cells = calloc((size_t)size.length, (size_t)size.height);
    m->in = m->cells ? gc_open_bytes(output) : NULL;
    if (!m->in) return gc_out_of_memory(error);
    if (read_output(m)) judge_board(judge, test, found);
    fclose(m->in);
    return GRIDCERT_OK;
}

gridcert_status gc_maxx_mark(const gc_judge *judge, const gc_test *test, const gc_buffer *output,
                             gridcert_error *error) {
    if (!judge->contest.wants_board) return gc_compare_words(&test->answer, output, NULL, error);
    inspection found;
    gridcert_status status = inspect(judge, test, output, &found, error);
    free(found.marking.cells);
    if (status || found.is_right) return status;
    return gc_fail(error, GRIDCERT_WRONG, "%s", found.marking.verdict);
}

/* The start of at most `room` rows or columns out of `side`, with `place` near their middle. */
static int64_t start_around(int64_t place, int64_t room, int64_t side) {
    int64_t start = place - room / 2;
    if (start > side - room) start = side - room;
    return start > 0 ? start : 0;
}

static gridcert_window window_around(int64_t length, int64_t height, int64_t cell) {
    return (gridcert_window){.row = start_around(cell / length, GC_PICTURE_ROWS, height),
                             .column = start_around(cell % length, GC_PICTURE_COLUMNS, length),
                             .rows = height < GC_PICTURE_ROWS ? height : GC_PICTURE_ROWS,
                             .columns = length < GC_PICTURE_COLUMNS ? length : GC_PICTURE_COLUMNS};
}

static void draw_full_set(inspection *found, gc_buffer *text) {
    struct marking *m = &found->marking;
    for (int k = 0; k < found->full_set.size; k++) m->cells[found->full_set.cells[k]] = IN_FULL_SET;
    gridcert_window window = window_around(m->l, m->h, found->full_set.cells[0]);
    gc_buffer_puts(text, "the printed board");
    if (window.rows < m->h || window.columns < m->l)
        gc_buffer_printf(text, " from row %" PRId64 ", column %" PRId64, window.row, window.column);
    gc_buffer_printf(text, ", with %c for the Xs of its first forbidden set\n", IN_FULL_SET);
    for (int64_t row = window.row; row < window.row + window.rows; row++) {
        gc_buffer_append(text, m->cells + row * m->l + window.column, (size_t)window.columns);
        gc_buffer_puts(text, "\n");
    }
}

static gridcert_status draw_optimal(gc_judge *judge, const gc_test *test, size_t number,
                                    gc_buffer *text, gridcert_error *error) {
    gc_maxx_case size;
    GC_TRY(gc_maxx_case_of(judge, &test->input, number, test->name, &size, error));
    gridcert_window window = window_around(size.length, size.height, 0);
    bool is_whole = window.columns == size.length && window.rows == size.height;
    gc_buffer_printf(text, "%san optimal %" PRId64 " x %" PRId64 " board\n",
                     is_whole ? "" : "the top left of ", size.length, size.height);
    return gc_maxx_append_rows(judge, size, window, text, error);
}

/* With boards, the expected output shows an optimal one already. */
gridcert_status gc_maxx_picture(gc_judge *judge, const gc_test *test, const gc_buffer *output,
                                gc_buffer *text, gridcert_error *error) {
    if (!judge->contest.wants_board) {
        size_t line = 1;
        gc_compare_words(&test->answer, output, &line, NULL);
        return draw_optimal(judge, test, line, text, error);
    }
    inspection found;
    gridcert_status status = inspect(judge, test, output, &found, error);
    if (found.is_illegal) draw_full_set(&found, text);
    free(found.marking.cells);
    return status;
}
