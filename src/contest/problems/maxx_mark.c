/* Judging and picturing a Max-X output. */
#include "models/puzzle/sight.h"
#include "src/contest/problems/maxx.h"
#include "src/contest/problems/text.h"
#include "src/contest/programs/maxx_output.inc"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* How a picture marks an X, and an empty cell, that are at fault. */
enum { FAULTY_X = '@', FAULTY_BLANK = 'o' };

/* An output of a value and a board. The caller frees `marking.cells`. */
typedef struct inspection {
    struct marking marking;
    bool is_illegal, is_right;
    gc_breach breach; /* The first, if it is illegal. */
} inspection;

static void name_breach(struct marking *m, const gc_breach *breach) {
    const gridcert_position at = breach->at;
    char text[GC_STATEMENT_SIZE];
    if (breach->statement)
        reject_breach(m, (struct maxx_breach){gc_statement_text(breach->statement, text), at.row,
                                              at.column, breach->count, breach->in_sight});
    else
        reject(m,
               "the board breaks the rule at row %" PRId64 ", column %" PRId64 ", counted from 0",
               at.row, at.column);
}

static gridcert_status judge_output(const gc_judge *judge, const gc_test *test, inspection *found,
                                    gridcert_error *error) {
    struct marking *m = &found->marking;
    const char *answer = test->answer.data;
    long long best = strcmp(answer, GC_MAXX_NONE) == 0 ? MAXX_NO_VALUE : strtoll(answer, NULL, 10);
    if (m->stated == MAXX_NO_VALUE) {
        found->is_right = has_no_board(m, best);
        return GRIDCERT_OK;
    }
    gridcert_board board = {
        .length = m->l, .height = m->h, .rule = judge->rule, .wrap = judge->answers.wrap};
    gridcert_status status = gc_check_legal(&board, m->cells, NULL, &found->breach, error);
    found->is_illegal = status == GRIDCERT_WRONG;
    if (found->is_illegal) name_breach(m, &found->breach);
    if (!status) found->is_right = has_best_value(m, best, m->puzzle->counts_blanks);
    return found->is_illegal ? GRIDCERT_OK : status;
}

static gridcert_status inspect(const gc_judge *judge, const gc_test *test, const gc_buffer *output,
                               inspection *found, gridcert_error *error) {
    *found = (inspection){0};
    gc_maxx_case size;
    GC_TRY(gc_maxx_case_of(judge, &test->input, 1, test->name, &size, error));
    struct marking *m = &found->marking;
    m->puzzle = &judge->lookup.puzzle;
    m->l = size.length;
    m->h = size.height;
    m->cells = calloc((size_t)size.length, (size_t)size.height);
    m->in = m->cells ? gc_open_bytes(output) : NULL;
    if (!m->in) return gc_out_of_memory(error);
    const bool is_read = read_output(m);
    fclose(m->in);
    return is_read ? judge_output(judge, test, found, error) : GRIDCERT_OK;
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

/* Returns a cell to be shown: one at fault, or the nearest to a place outside the board. */
static int64_t mark_faulty_cells(struct marking *m, const gc_breach *breach) {
    const gridcert_position at = breach->at;
    const int64_t row = start_around(at.row, 1, m->h), column = start_around(at.column, 1, m->l);
    gc_set faulty = breach->copy.set;
    if (breach->statement)
        faulty = (gc_set){row == at.row && column == at.column, {row * m->l + column}};
    for (int k = 0; k < faulty.size; k++) {
        char *cell = &m->cells[faulty.cells[k]];
        *cell = *cell == GC_X ? FAULTY_X : FAULTY_BLANK;
    }
    return faulty.size ? faulty.cells[0] : row * m->l + column;
}

static void draw_breach(inspection *found, gc_buffer *text) {
    struct marking *m = &found->marking;
    gridcert_window window = window_around(m->l, m->h, mark_faulty_cells(m, &found->breach));
    gc_buffer_puts(text, "the printed board");
    if (window.rows < m->h || window.columns < m->l)
        gc_buffer_printf(text, " from row %" PRId64 ", column %" PRId64, window.row, window.column);
    if (m->puzzle->is_general)
        gc_buffer_printf(text, ", with %c for an X and %c for an empty cell at its first fault\n",
                         FAULTY_X, FAULTY_BLANK);
    else
        gc_buffer_printf(text, ", with %c for the Xs of its first forbidden set\n", FAULTY_X);
    for (int64_t row = window.row; row < window.row + window.rows; row++) {
        gc_buffer_append(text, m->cells + row * m->l + window.column, (size_t)window.columns);
        gc_buffer_puts(text, "\n");
    }
}

static gridcert_status draw_optimal(gc_judge *judge, const gc_test *test, size_t number,
                                    gc_buffer *text, gridcert_error *error) {
    gc_maxx_case size;
    GC_TRY(gc_maxx_case_of(judge, &test->input, number, test->name, &size, error));
    int64_t best;
    GC_TRY(gc_answers_value(&judge->answers, size.length, size.height, &best, error));
    if (best == GRIDCERT_NO_VALUE) return GRIDCERT_OK;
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
    if (found.is_illegal) draw_breach(&found, text);
    free(found.marking.cells);
    return status;
}
