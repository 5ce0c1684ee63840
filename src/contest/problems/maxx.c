/* Max-X as a problem: its limits, its inputs and their answers. */
#include "src/contest/problems/maxx.h"

#include "src/contest/problems/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    USUAL_BOARD_SIDE = 100,
    MOST_BOARD_SIDE = 1000, /* Such a board is within the gate's default output limit. */
    USUAL_PROVEN_SIDE = 12, /* Or one past the rule's span, if that is more. */
    MOST_PROVEN_SIDE = MAXX_GENERAL_SIDE
};

_Static_assert((int)MOST_PROVEN_SIDE < (int)GC_MOST_WIDE,
               "each proven height is a strip of the table");

static void describe_theorem(gc_judge *judge) {
    if (gc_judge_cites_theorem(judge) || judge->reach.text[0]) return;
    const char *source = judge->theorem ? "the given theorem" : "the stored theorem";
    if (judge->answers.derived) source = "a theorem that was derived and checked just now";
    snprintf(judge->reach.text, sizeof judge->reach.text, "sides go to %" PRId64 ", by %s",
             judge->max_side, source);
}

static gridcert_status prove_boards(gc_judge *judge, gridcert_error *error) {
    int64_t wanted = judge->max_side;
    if (!judge->contest.max_side) {
        wanted = gc_answers_span(&judge->answers) + judge->least_side;
        if (wanted < USUAL_PROVEN_SIDE) wanted = USUAL_PROVEN_SIDE;
    }
    int64_t tried = wanted < MOST_PROVEN_SIDE ? wanted : MOST_PROVEN_SIDE;
    if (tried < judge->least_side)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "with no theorem sides go to %d, and this rule needs at least %" PRId64,
                       MOST_PROVEN_SIDE, judge->least_side);
    judge->max_side = tried;
    GC_TRY(gc_answers_reach(&judge->answers, judge->least_side, &judge->max_side, error));
    if (!judge->contest.max_side) judge->max_input_side = judge->max_side;

    const char *why = judge->contest.max_side ? "as asked" : "unless --max-side asks for more";
    if (judge->max_side == MOST_PROVEN_SIDE) why = "the limit for that";
    if (judge->max_side < tried) why = "as far as --effort reaches";
    snprintf(judge->reach.text, sizeof judge->reach.text,
             "no theorem is at hand, so each board has a certificate: sides go to %" PRId64 ", %s",
             judge->max_side, why);
    return GRIDCERT_OK;
}

static gridcert_status prepare(gc_judge *judge, gc_readiness readiness, gridcert_error *error) {
    gc_answers *answers = &judge->answers;
    *answers = (gc_answers){.rule = judge->rule,
                            .wrap = judge->contest.wrap,
                            .budget = &judge->budget,
                            .effort = judge->contest.effort ? (uint64_t)judge->contest.effort : 1,
                            .theorem = judge->theorem};
    int64_t least;
    GC_TRY(gc_answers_least_side(answers, &least, error));
    bool with_board = judge->contest.wants_board;
    GC_TRY(with_board ? gc_judge_limit(judge, least, USUAL_BOARD_SIDE, MOST_BOARD_SIDE, error)
                      : gc_judge_limit(judge, least, GRIDCERT_MAX_SIDE, GRIDCERT_MAX_SIDE, error));
    if (readiness == GC_READY_TO_VALIDATE && judge->contest.max_side) return GRIDCERT_OK;

    GC_TRY(gc_answers_find_theorem(answers, error));
    if (answers->theorem)
        describe_theorem(judge);
    else
        GC_TRY(prove_boards(judge, error));
    if (readiness == GC_READY_TO_VALIDATE) return GRIDCERT_OK;

    GC_TRY(gc_lookup_describe(&judge->lookup, answers, gc_judge_goal(judge), error));
    GC_TRY(gc_lookup_fill(&judge->lookup, answers, judge->least_side, judge->max_side, error));
    if (readiness == GC_READY_TO_ANSWER || !with_board) return GRIDCERT_OK;
    return gc_lookup_draw(&judge->lookup, answers, error);
}

gc_buffer gc_maxx_input(int64_t length, int64_t height) {
    gc_buffer input = {0};
    gc_buffer_printf(&input, "%" PRId64 " %" PRId64 "\n", length, height);
    return input;
}

static gridcert_status read_sizes(const gc_judge *judge, const gc_buffer *input, const char *name,
                                  gridcert_size_handler *handler, void *context,
                                  gridcert_error *error) {
    FILE *stream = gc_open_bytes(input);
    if (!stream) return gc_out_of_memory(error);
    gridcert_status status = gridcert_read_sizes(stream, name, judge->rule, judge->answers.wrap,
                                                 NULL, handler, context, error);
    fclose(stream);
    return status;
}

typedef struct picker {
    size_t wanted;
    gc_maxx_case *found;
} picker;

static gridcert_status pick(void *context, int64_t length, int64_t height, gridcert_error *error) {
    (void)error;
    const picker *p = context;
    if (++p->found->among != p->wanted) return GRIDCERT_OK;
    p->found->length = length;
    p->found->height = height;
    return GRIDCERT_OK;
}

gridcert_status gc_maxx_case_of(const gc_judge *judge, const gc_buffer *input, size_t number,
                                const char *name, gc_maxx_case *found, gridcert_error *error) {
    *found = (gc_maxx_case){0};
    return read_sizes(judge, input, name, pick, &(picker){number, found}, error);
}

gridcert_status gc_maxx_append_rows(gc_judge *judge, gc_maxx_case size, gridcert_window window,
                                    gc_buffer *text, gridcert_error *error) {
    gridcert_placement *part;
    GC_TRY(
        gc_answers_window(&judge->answers, size.length, size.height, false, window, &part, error));
    for (int64_t row = 0; row < window.rows; row++) {
        gc_buffer_append(text, gridcert_placement_row(part, row), (size_t)window.columns);
        gc_buffer_puts(text, "\n");
    }
    free(part);
    return GRIDCERT_OK;
}

typedef struct answering {
    gc_judge *judge;
    gc_buffer *output;
    bool has_board; /* Whether the last size has a legal one. */
} answering;

static gridcert_status append_value(void *context, int64_t length, int64_t height,
                                    gridcert_error *error) {
    answering *a = context;
    GC_TRY(gc_budget_poll(&a->judge->budget, error));
    int64_t best;
    GC_TRY(gc_answers_value(&a->judge->answers, length, height, &best, error));
    a->has_board = best != GRIDCERT_NO_VALUE;
    bool counts_blanks = a->judge->contest.counts_blanks;
    if (a->has_board)
        gc_buffer_printf(a->output, "%" PRId64 "\n", counts_blanks ? length * height - best : best);
    else
        gc_buffer_puts(a->output, GC_MAXX_NONE);
    return GRIDCERT_OK;
}

static gridcert_status answer(gc_judge *judge, const gc_buffer *input, const char *name,
                              gc_buffer *output, gridcert_error *error) {
    answering a = {judge, output, false};
    if (!judge->contest.wants_board) return read_sizes(judge, input, name, append_value, &a, error);
    gc_maxx_case size;
    GC_TRY(gc_maxx_case_of(judge, input, 1, name, &size, error));
    if (size.among > 1 || size.length > MOST_BOARD_SIDE || size.height > MOST_BOARD_SIDE)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s: with boards, an input is one size, of at most %d by %d", name,
                       MOST_BOARD_SIDE, MOST_BOARD_SIDE);
    GC_TRY(append_value(&a, size.length, size.height, error));
    if (!a.has_board) return GRIDCERT_OK;
    return gc_maxx_append_rows(judge, size, (gridcert_window){0, 0, size.height, size.length},
                               output, error);
}

const gc_problem gc_maxx_problem = {
    .name = "maxx",
    .programs = &gc_maxx_programs,
    .prepare = prepare,
    .choose = gc_maxx_choose,
    .draw_at_random = gc_maxx_draw_at_random,
    .answer = answer,
    .mark = gc_maxx_mark,
    .shrink = gc_maxx_shrink,
    .picture = gc_maxx_picture,
};
