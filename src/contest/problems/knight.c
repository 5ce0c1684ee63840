#include "src/contest/problems/knight.h"

#include "src/contest/knight/bfs.h"
#include "src/contest/knight/solve.h"
#include "src/contest/problems/text.h"

#include <inttypes.h>
#include <stdlib.h>

/* A package lists a million squares of water, which printf would take most of a second over. */
static char *put_coordinate(char *at, int coordinate, char separator) {
    if (coordinate >= 10) *at++ = (char)('0' + coordinate / 10);
    *at++ = (char)('0' + coordinate % 10);
    *at++ = separator;
    return at;
}

void gc_draft_write(const gc_draft *draft, gc_buffer *text) {
    gc_buffer_printf(text, "%d %d %d %d\n%d\n", draft->rows, draft->columns, draft->m, draft->n,
                     draft->water_count);
    for (int i = 0; i < draft->water_count; i++) {
        char line[sizeof "99 99\n"];
        char *end = put_coordinate(line, draft->water[i].row, ' ');
        end = put_coordinate(end, draft->water[i].column, '\n');
        gc_buffer_append(text, line, (size_t)(end - line));
    }
}

static gridcert_status append_answer(void *context, int64_t number, const gridcert_knight *knight,
                                     gridcert_knight_counts counts, gridcert_error *error) {
    (void)knight, (void)error;
    gc_buffer_printf(context, "Case %" PRId64 ": %" PRId64 " %" PRId64 "\n", number, counts.even,
                     counts.odd);
    return GRIDCERT_OK;
}

static bool is_stopped(void *budget) {
    return gc_budget_poll(budget, NULL) != GRIDCERT_OK;
}

static gridcert_status answer(gc_judge *judge, const gc_buffer *input, const char *name,
                              gc_buffer *output, gridcert_error *error) {
    gc_reader reader;
    gc_reader_from_memory(&reader, input->data, input->size, name);
    gridcert_knight_options options = {.limits = judge->budget.options};
    /* The solver's clock starts afresh, so the call's own deadline is polled for it. */
    options.limits.time_limit = 0;
    options.limits.cancelled = is_stopped;
    options.limits.progress = NULL;
    options.limits.context = &judge->budget;
    gridcert_status status = gc_knight_solve_all(&reader, &options, append_answer, output, error);
    if (status == GRIDCERT_UNDECIDED) GC_TRY(gc_budget_poll(&judge->budget, error));
    return status;
}

static gridcert_status mark(const gc_judge *judge, const gc_test *test, const gc_buffer *output,
                            gridcert_error *error) {
    (void)judge;
    return gc_compare_words(&test->answer, output, NULL, error);
}

typedef struct drawing {
    int64_t number;
    gc_buffer *text;
} drawing;

static gridcert_status draw_case(void *context, int64_t number, const gridcert_knight *knight,
                                 gridcert_error *error) {
    const drawing *d = context;
    if (number != d->number) return GRIDCERT_OK;
    uint8_t *map;
    GC_TRY(gc_knight_map(knight, &map, error));
    bool whole = knight->rows <= GC_PICTURE_ROWS && knight->columns <= GC_PICTURE_COLUMNS;
    gc_buffer_printf(d->text, "%scase %" PRId64 " (E even, O odd, . unreached, ~ water)\n",
                     whole ? "" : "the top left of ", number);
    const char marks[] = {[GC_KNIGHT_WATER] = '~',
                          [GC_KNIGHT_UNREACHED] = '.',
                          [GC_KNIGHT_EVEN] = 'E',
                          [GC_KNIGHT_ODD] = 'O'};
    for (int row = 0; row < knight->rows && row < GC_PICTURE_ROWS; row++) {
        for (int column = 0; column < knight->columns && column < GC_PICTURE_COLUMNS; column++)
            gc_buffer_append(d->text, &marks[map[row * knight->columns + column]], 1);
        gc_buffer_puts(d->text, "\n");
    }
    free(map);
    return GRIDCERT_OK;
}

static gridcert_status picture(gc_judge *judge, const gc_test *test, const gc_buffer *output,
                               gc_buffer *text, gridcert_error *error) {
    (void)judge;
    size_t line = 1;
    gc_compare_words(&test->answer, output, &line, NULL);
    gc_reader reader;
    gc_reader_from_memory(&reader, test->input.data, test->input.size, "");
    return gc_knight_read(&reader, draw_case, &(drawing){(int64_t)line, text}, error);
}

static gridcert_status prepare(gc_judge *judge, gc_readiness readiness, gridcert_error *error) {
    (void)readiness;
    return gc_judge_limit(judge, GC_JUDGE_LEAST_SIDE, GC_JUDGE_SIDE, GC_JUDGE_SIDE, error);
}

const gc_problem gc_knight_problem = {
    .name = "knight",
    .programs = &gc_knight_programs,
    .prepare = prepare,
    .choose = gc_knight_choose,
    .draw_at_random = gc_knight_draw_at_random,
    .answer = answer,
    .mark = mark,
    .shrink = gc_knight_shrink,
    .picture = picture,
};
