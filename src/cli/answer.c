#include "src/cli/answer.h"

#include <inttypes.h>

gridcert_status cli_start_read(const cli_arguments *arguments, const gridcert_board *board,
                               cli_start *start, gridcert_error *error) {
    *start = (cli_start){.settings = gridcert_settings_new()};
    if (!start->settings) return gc_out_of_memory(error);
    const gridcert_theorem *theorem;
    GC_TRY(cli_theorem(arguments, &theorem, error));
    gridcert_settings_use_theorem(start->settings, theorem);
    const char *path = cli_text(arguments, "from");
    const gridcert_options limits = cli_limits(arguments);
    if (path) GC_TRY(gridcert_placement_load(path, NULL, board, &limits, &start->board, error));
    gridcert_settings_start_from(start->settings, start->board);
    return GRIDCERT_OK;
}

void cli_start_release(cli_start *start) {
    gridcert_settings_free(start->settings);
    gridcert_placement_free(start->board);
}

gridcert_status cli_solve(cli_answer *answer, gridcert_goal goal, const gridcert_options *options,
                          const gridcert_settings *settings, gridcert_error *error) {
    answer->verdict =
        gridcert_prove_with(answer->board, goal, options, settings, &answer->result, error);
    cli_progress_clear();
    return gc_has_bounds(answer->verdict) ? GRIDCERT_OK : answer->verdict;
}

const gridcert_theorem *cli_covering_theorem(const cli_arguments *arguments,
                                             const gridcert_board *board, int64_t *value) {
    const gridcert_board_facts facts = gridcert_board_describe(board);
    const int64_t method = cli_integer(arguments, "method", GRIDCERT_METHOD_AUTO);
    const gridcert_theorem *theorem;
    const bool is_triangle = facts.outline == GRIDCERT_TRIANGLE;
    if ((facts.outline != GRIDCERT_RECTANGLE && !is_triangle) || facts.wrap ||
        cli_theorem(arguments, &theorem, NULL))
        return NULL;
    if (method != GRIDCERT_METHOD_AUTO && method != GRIDCERT_METHOD_THEOREM) return NULL;
    theorem = gridcert_theorem_for(theorem, facts.rule, is_triangle);
    if (!theorem || gridcert_theorem_maximum(theorem, gridcert_board_length(board),
                                             gridcert_board_height(board), value, NULL))
        return NULL;
    return theorem;
}

static int64_t blanks_for(int64_t cells, int64_t xs) {
    return xs == GRIDCERT_NO_VALUE ? xs : cells - xs;
}

cli_bounds cli_reported(const cli_arguments *arguments, const gridcert_board *board, int64_t lower,
                        int64_t upper) {
    if (!cli_given(arguments, "blanks")) return (cli_bounds){lower, upper};
    int64_t cells = gridcert_board_describe(board).cells;
    return (cli_bounds){blanks_for(cells, upper), blanks_for(cells, lower)};
}

cli_bounds cli_answer_bounds(const cli_answer *answer) {
    return cli_reported(answer->arguments, answer->board, answer->result.lower,
                        answer->result.upper);
}

gridcert_status cli_verdict(const cli_answer *answer, gridcert_error *error) {
    if (!answer->verdict) return GRIDCERT_OK;
    cli_bounds bounds = cli_answer_bounds(answer);
    return gc_fail(error, answer->verdict, "undecided, between %s and %s%s%s: %s",
                   cli_value_word(bounds.lower).text, cli_value_word(bounds.upper).text,
                   cli_given(answer->arguments, "blanks") ? " blanks" : "",
                   cli_has_found(answer) ? "" : ", with no legal board yet", error->message);
}

json_t *cli_json_bounds(cli_bounds bounds, bool is_proven) {
    const char *status = bounds.lower == GRIDCERT_NO_VALUE ? "infeasible" : "optimal";
    return json_pack("{ss so so so}", "status", is_proven ? status : "bounds", "value",
                     is_proven ? cli_json_value(bounds.lower) : json_null(), "lower",
                     cli_json_value(bounds.lower), "upper", cli_json_value(bounds.upper));
}

json_t *cli_json_answer(const cli_answer *answer) {
    json_t *object = cli_json_joined(cli_json_puzzle(answer->arguments, answer->board),
                                     cli_json_bounds(cli_answer_bounds(answer), !answer->verdict));
    return cli_json_with(object, "method",
                         json_string(gridcert_method_name(answer->result.method)));
}

gridcert_status cli_print_rows(const cli_answer *answer, gridcert_window window,
                               gridcert_notation notation, gridcert_error *error) {
    const gridcert_options limits = cli_limits(answer->arguments);
    return gridcert_result_write(answer->board, &answer->result, window, notation, &limits, stdout,
                                 error);
}

gridcert_status cli_print_json_rows(const cli_answer *answer, json_t *object,
                                    gridcert_window window, gridcert_error *error) {
    if (!cli_has_board(&answer->result))
        return cli_print_json(cli_json_with(object, "rows", json_null()), error);
    GC_TRY(cli_print_json_part("{", object, ", \"rows\": ", error));
    GC_TRY(cli_print_rows(answer, window, GRIDCERT_NOTATION_JSON, error));
    puts("}");
    return GRIDCERT_OK;
}

gridcert_window cli_whole_window(const gridcert_board *board) {
    return (gridcert_window){0, 0, gridcert_board_height(board), gridcert_board_length(board)};
}

gridcert_status cli_check_drawable(const cli_arguments *arguments, const gridcert_board *board,
                                   gridcert_error *error) {
    if (!cli_given(arguments, "svg")) return GRIDCERT_OK;
    return gridcert_window_check(board, cli_whole_window(board), GRIDCERT_MAX_SVG_CELLS, error);
}

gridcert_status cli_picture_add(gridcert_picture *picture, const cli_answer *answer,
                                gridcert_window window, gridcert_error *error) {
    gridcert_placement *part;
    GC_TRY(gridcert_window_copy(answer->board, &answer->result, window, &part, error));
    gridcert_status status = gridcert_picture_add(picture, part, NULL, error);
    gridcert_placement_free(part);
    return status;
}

/* An optimal board needs none unless its rule is general. */
static const char *caption_for(const cli_answer *answer, gridcert_error *words) {
    const gridcert_board_facts facts = gridcert_board_describe(answer->board);
    const cli_bounds bounds = cli_answer_bounds(answer);
    const bool has_blanks = cli_given(answer->arguments, "blanks");
    const char *goal = has_blanks ? "fewest blanks" : facts.goal;
    if (bounds.lower == bounds.upper) {
        gc_describe(words, "%s: %" PRId64, goal, bounds.lower);
        return facts.is_general ? words->message : NULL;
    }
    if (has_blanks || facts.counts_xs)
        gc_describe(words, "Unproven: the %s%s are", goal, has_blanks ? "" : "s");
    else
        gc_describe(words, "Unproven: %s is", goal);
    gc_describe(words, "%s between %" PRId64 " and %" PRId64, words->message, bounds.lower,
                bounds.upper);
    return words->message;
}

gridcert_status cli_draw(const cli_answer *answer, gridcert_window window, const char *caption,
                         gridcert_error *error) {
    const char *path = cli_text(answer->arguments, "svg");
    if (!path) return GRIDCERT_OK;
    if (!cli_has_board(&answer->result)) {
        fprintf(stderr, "gridcert: %s is not drawn, since %s\n", path,
                cli_is_infeasible(answer) ? "no board is legal" : "a limit left no board");
        return GRIDCERT_OK;
    }
    gridcert_error words;
    if (!caption) caption = caption_for(answer, &words);
    gridcert_picture *picture;
    GC_TRY(gridcert_picture_new(answer->board, window, &picture, error));
    gridcert_status status = cli_picture_add(picture, answer, window, error);
    if (!status) status = gridcert_picture_write(picture, caption, path, error);
    gridcert_picture_free(picture);
    return status;
}
