#include "src/cli/answer.h"

#include "models/base/budget.h"
#include "models/base/file.h"

#include <inttypes.h>

enum { CHUNK = 1 << 14 };

gridcert_status cli_start_read(const cli_arguments *arguments, cli_start *start,
                               gridcert_error *error) {
    *start = (cli_start){.settings = gridcert_settings_new()};
    if (!start->settings) return gc_out_of_memory(error);
    const char *path = cli_text(arguments, "from");
    const gridcert_options limits = cli_limits(arguments);
    if (path) GC_TRY(gridcert_placement_load(path, &limits, &start->board, error));
    gridcert_settings_start_from(start->settings, start->board);
    return GRIDCERT_OK;
}

void cli_start_release(cli_start *start) {
    gridcert_settings_free(start->settings);
    gridcert_placement_free(start->board);
}

gridcert_status cli_solve(cli_answer *answer, gridcert_goal goal, const gridcert_options *options,
                          const gridcert_settings *settings, bool wants_view,
                          gridcert_error *error) {
    gridcert_result *result = &answer->result;
    if (wants_view)
        answer->verdict = gridcert_view_prove(answer->board, goal, options, settings, result,
                                              &answer->view, error);
    else
        answer->verdict =
            gridcert_prove_with(answer->board, goal, options, settings, result, error);
    cli_progress_clear();
    return cli_has_answer(answer->verdict) ? GRIDCERT_OK : answer->verdict;
}

void cli_answer_release(cli_answer *answer) {
    gridcert_view_free(answer->view);
    answer->view = NULL;
    gridcert_result_release(&answer->result);
}

cli_bounds cli_reported(const cli_arguments *arguments, const gridcert_board *board, int64_t lower,
                        int64_t upper) {
    if (!cli_given(arguments, "blanks")) return (cli_bounds){lower, upper};
    int64_t cells = gridcert_board_cell_count(board);
    return (cli_bounds){cells - upper, cells - lower};
}

cli_bounds cli_answer_bounds(const cli_answer *answer) {
    return cli_reported(answer->arguments, answer->board, answer->result.lower,
                        answer->result.upper);
}

gridcert_status cli_verdict(const cli_answer *answer, gridcert_error *error) {
    if (!answer->verdict) return GRIDCERT_OK;
    cli_bounds bounds = cli_answer_bounds(answer);
    return gc_fail(error, answer->verdict, "undecided, between %" PRId64 " and %" PRId64 "%s: %s",
                   bounds.lower, bounds.upper,
                   cli_given(answer->arguments, "blanks") ? " blanks" : "", error->message);
}

json_t *cli_json_answer(const cli_answer *answer) {
    cli_bounds bounds = cli_answer_bounds(answer);
    return cli_json_joined(
        cli_json_puzzle(answer->arguments, answer->board),
        json_pack("{ss so so so ss}", "status", answer->verdict ? "bounds" : "optimal", "value",
                  answer->verdict ? json_null() : cli_json_exact(bounds.lower), "lower",
                  cli_json_exact(bounds.lower), "upper", cli_json_exact(bounds.upper), "method",
                  gridcert_method_name(answer->result.method)));
}

/* Cells need no escapes, so a row of any length is a JSON string as it stands. */
static gridcert_status print_json_row(const gridcert_view *view, gridcert_window row,
                                      gridcert_error *error) {
    putchar('"');
    for (int64_t done = 0; done < row.columns; done += CHUNK) {
        char cells[CHUNK];
        int64_t count = row.columns - done < CHUNK ? row.columns - done : CHUNK;
        GC_TRY(gridcert_view_read(view, (gridcert_window){row.row, row.column + done, 1, count},
                                  cells, error));
        fwrite(cells, 1, (size_t)count, stdout);
    }
    putchar('"');
    return ferror(stdout) ? gc_system_failure(error, "write", "stdout") : GRIDCERT_OK;
}

gridcert_status cli_print_json_rows(const cli_arguments *arguments, json_t *object,
                                    const gridcert_view *view, gridcert_window window,
                                    gridcert_error *error) {
    if (!view) return cli_print_json(cli_json_with(object, "rows", json_null()), error);
    GC_TRY(cli_print_json_part("{", object, ", \"rows\": [", error));
    const gridcert_options limits = cli_limits(arguments);
    const gc_budget budget = gc_budget_for_text(&limits);
    for (int64_t k = 0; k < window.rows; k++) {
        if (gc_budget_poll(&budget, error))
            return gc_fail(error, GRIDCERT_UNDECIDED, "the board is cut off in row %" PRId64 ": %s",
                           window.row + k, error->message);
        if (k) fputs(", ", stdout);
        GC_TRY(print_json_row(
            view, (gridcert_window){window.row + k, window.column, 1, window.columns}, error));
    }
    puts("]}");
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

gridcert_status cli_picture_add(gridcert_picture *picture, const gridcert_view *view,
                                gridcert_window window, gridcert_error *error) {
    gridcert_placement *part;
    GC_TRY(gridcert_view_copy(view, window, &part, error));
    gridcert_status status = gridcert_picture_add(picture, part, NULL, error);
    gridcert_placement_free(part);
    return status;
}

gridcert_status cli_draw(const cli_answer *answer, gridcert_window window, const char *caption,
                         gridcert_error *error) {
    const char *path = cli_text(answer->arguments, "svg");
    if (!path) return GRIDCERT_OK;
    if (!answer->view) {
        fprintf(stderr, "gridcert: %s is not drawn, since a limit left no board\n", path);
        return GRIDCERT_OK;
    }
    char unproven[GRIDCERT_MESSAGE_SIZE];
    cli_bounds bounds = cli_answer_bounds(answer);
    snprintf(unproven, sizeof unproven, "Unproven: the %s between %" PRId64 " and %" PRId64,
             cli_given(answer->arguments, "blanks") ? "fewest blanks are" : "most Xs are",
             bounds.lower, bounds.upper);
    if (!caption && bounds.lower < bounds.upper) caption = unproven;
    gridcert_picture *picture;
    GC_TRY(gridcert_picture_new(answer->board, window, &picture, error));
    gridcert_status status = cli_picture_add(picture, answer->view, window, error);
    if (!status) status = gridcert_picture_write(picture, caption, path, error);
    gridcert_picture_free(picture);
    return status;
}
