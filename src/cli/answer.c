#include "src/cli/answer.h"

#include "models/base/budget.h"
#include "models/base/file.h"

#include <inttypes.h>

enum { CHUNK = 1 << 16 };

gridcert_status cli_start_read(const cli_arguments *arguments, cli_start *start,
                               gridcert_error *error) {
    *start = (cli_start){.settings = gridcert_settings_new()};
    if (!start->settings) return gc_out_of_memory(error);
    const gridcert_theorem *theorem;
    GC_TRY(cli_theorem(arguments, &theorem, error));
    gridcert_settings_use_theorem(start->settings, theorem);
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
    if (facts.outline != GRIDCERT_RECTANGLE || facts.wrap || cli_theorem(arguments, &theorem, NULL))
        return NULL;
    if (method != GRIDCERT_METHOD_AUTO && method != GRIDCERT_METHOD_THEOREM) return NULL;
    if (!theorem) theorem = gridcert_theorem_stored(facts.rule);
    if (!theorem || gridcert_theorem_maximum(theorem, gridcert_board_length(board),
                                             gridcert_board_height(board), value, NULL))
        return NULL;
    return theorem;
}

cli_bounds cli_reported(const cli_arguments *arguments, const gridcert_board *board, int64_t lower,
                        int64_t upper) {
    if (!cli_given(arguments, "blanks")) return (cli_bounds){lower, upper};
    int64_t cells = gridcert_board_describe(board).cells;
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
static gridcert_status print_row(const cli_answer *answer, gridcert_window row,
                                 const gc_budget *budget, gridcert_error *error) {
    for (int64_t done = 0; done < row.columns; done += CHUNK) {
        if (gc_budget_poll(budget, error))
            return gc_fail(error, GRIDCERT_UNDECIDED, "the board is cut off in row %" PRId64 ": %s",
                           row.row, error->message);
        const int64_t count = row.columns - done < CHUNK ? row.columns - done : CHUNK;
        gridcert_placement *part;
        GC_TRY(gridcert_window_copy(answer->board, &answer->result,
                                    (gridcert_window){row.row, row.column + done, 1, count}, &part,
                                    error));
        fwrite(gridcert_placement_row(part, 0), 1, (size_t)count, stdout);
        gridcert_placement_free(part);
        if (ferror(stdout)) return gc_system_failure(error, "write", "the board");
    }
    return GRIDCERT_OK;
}

static gridcert_status print_rows(const cli_answer *answer, gridcert_window window,
                                  const char *between, const char *after, gridcert_error *error) {
    const gridcert_options limits = cli_limits(answer->arguments);
    const gc_budget budget = gc_budget_for_text(&limits);
    for (int64_t k = 0; k < window.rows; k++) {
        GC_TRY(print_row(answer,
                         (gridcert_window){window.row + k, window.column, 1, window.columns},
                         &budget, error));
        fputs(k + 1 < window.rows ? between : after, stdout);
    }
    return GRIDCERT_OK;
}

gridcert_status cli_print_rows(const cli_answer *answer, gridcert_window window,
                               gridcert_error *error) {
    return print_rows(answer, window, "\n", "\n", error);
}

gridcert_status cli_print_json_rows(const cli_answer *answer, json_t *object,
                                    gridcert_window window, gridcert_error *error) {
    GC_TRY(cli_print_json_part("{", object, ", \"rows\": [\"", error));
    return print_rows(answer, window, "\", \"", "\"]}\n", error);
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

gridcert_status cli_draw(const cli_answer *answer, gridcert_window window, const char *caption,
                         gridcert_error *error) {
    const char *path = cli_text(answer->arguments, "svg");
    if (!path) return GRIDCERT_OK;
    if (!cli_has_board(&answer->result)) {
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
    gridcert_status status = cli_picture_add(picture, answer, window, error);
    if (!status) status = gridcert_picture_write(picture, caption, path, error);
    gridcert_picture_free(picture);
    return status;
}
