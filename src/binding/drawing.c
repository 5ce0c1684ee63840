/* The jobs that show what the caller has given: a rule, or a drawing with its score or picture. */
#include "src/binding/jobs.h"
#include "src/binding/puzzle.h"
#include "src/binding/records.h"
#include "src/picture/picture.h"
#include "src/solve/prove.h"
#include "src/solve/score.h"

#include <inttypes.h>

gridcert_status gc_job_rule(gridcert_call *call, gridcert_error *error) {
    GC_TRY(gc_open_rule(call, error));
    GC_TRY(gc_tell_rule(call, call->rule, error));
    gc_tell_kind(call, "rule");
    return GRIDCERT_OK;
}

static gridcert_status open_drawn_puzzle(gridcert_call *call, gridcert_window *window,
                                         gridcert_error *error) {
    GC_TRY(gc_open_puzzle(call, error));
    if (!call->drawing) return gc_fail(error, GRIDCERT_BAD_INPUT, "give a drawing");
    return gc_field_window(call, window, error);
}

/* "at" has the row and the column of each place. */
static void tell_fault(const gridcert_call *call, const gridcert_score *score) {
    const bool is_breach = *score->breach.statement;
    const gridcert_set set = is_breach ? (gridcert_set){1, {score->breach.at}} : score->first_set;
    char places[GRIDCERT_MAX_PATTERN_MARKS * sizeof " -2147483648 -2147483648"] = "";
    size_t size = 0;
    for (int k = 0; k < set.size; k++)
        size += (size_t)snprintf(places + size, sizeof places - size, "%s%" PRId64 " %" PRId64,
                                 k ? " " : "", set.cells[k].row, set.cells[k].column);
    gc_tell_text(call, "at", places);
    if (!is_breach) return;
    gc_tell_text(call, "statement", score->breach.statement);
    gc_tell_number(call, "sees", score->breach.count);
}

static gridcert_status tell_score(gridcert_call *call, bool seeks_optimum, gridcert_error *error) {
    gridcert_window window;
    GC_TRY(open_drawn_puzzle(call, &window, error));
    if (seeks_optimum) GC_TRY(gc_tell_puzzle(call, error));
    const gridcert_options options = gc_binding_options(call);
    const gridcert_settings settings = {.given.theorem = call->theorem};
    gridcert_score score;
    const gridcert_status status =
        seeks_optimum
            ? gridcert_board_score(call->board, call->drawing, &options, &settings, &score, error)
            : gc_judge_drawing(call->board, call->drawing, &options, &score, error);
    if (status != GRIDCERT_WRONG && !(score.is_legal && gc_has_bounds(status))) return status;
    GC_TRY(gc_tell_board(call, &(gridcert_result){.placement = call->drawing}, window, error));
    gc_tell_flag(call, "legal", score.is_legal);
    gc_tell_number(call, "value", score.value);
    if (!score.is_legal) tell_fault(call, &score);
    if (score.is_legal && seeks_optimum) gc_tell_bounds(call, score.lower, score.upper);
    gc_tell_kind(call, "score");
    return status;
}

gridcert_status gc_job_score(gridcert_call *call, gridcert_error *error) {
    return tell_score(call, true, error);
}

gridcert_status gc_job_judge(gridcert_call *call, gridcert_error *error) {
    return tell_score(call, false, error);
}

static gridcert_status draw(const gridcert_call *call, gridcert_picture *picture,
                            gridcert_error *error) {
    const gridcert_options options = gc_binding_options(call);
    gridcert_score score;
    const gridcert_status verdict =
        gc_field_text(call, "judged")
            ? gc_judge_drawing(call->board, call->drawing, &options, &score, error)
            : GRIDCERT_OK;
    if (verdict && verdict != GRIDCERT_WRONG) return verdict;
    GC_TRY(gridcert_picture_add(picture, call->drawing, verdict ? &score : NULL, error));
    const char *caption = gc_field_word(call, "caption"), *path = gc_field_word(call, "path");
    if (path) return gridcert_picture_write(picture, caption, path, error);
    const gc_sheet sheet = gc_picture_sheet(picture, caption);
    gc_buffer svg;
    FILE *stream = gc_buffer_open(&svg);
    if (!stream) return gc_out_of_memory(error);
    GC_TRY(
        gc_tell_written(call, "svg", &svg, stream, gc_sheet_print(&sheet, stream, error), error));
    gc_tell_kind(call, "picture");
    return GRIDCERT_OK;
}

gridcert_status gc_job_picture(gridcert_call *call, gridcert_error *error) {
    gridcert_window window;
    GC_TRY(open_drawn_puzzle(call, &window, error));
    gridcert_picture *picture;
    GC_TRY(gridcert_picture_new(call->board, window, &picture, error));
    const gridcert_status status = draw(call, picture, error);
    gridcert_picture_free(picture);
    return status;
}
