/* What the commands share in printing. */
#include "src/cli/cli.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void cli_comment(const cli_arguments *arguments, const char *format, ...) {
    if (cli_given(arguments, "quiet") || cli_given(arguments, "json")) return;
    cli_progress_clear();
    va_list values;
    va_start(values, format);
    fputs("c ", stdout);
    vprintf(format, values);
    putchar('\n');
    va_end(values);
}

json_t *cli_json_exact(int64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    return json_string(digits);
}

json_t *cli_json_text(const char *text) {
    json_t *string = json_string(text);
    char *copy = string ? NULL : strdup(text);
    if (!copy) return string;
    for (char *at = copy; *at; at++)
        if (*at & 0x80) *at = '?';
    string = json_string(copy);
    free(copy);
    return string;
}

json_t *cli_json_rows(const gridcert_placement *placement) {
    if (!placement) return json_null();
    json_t *rows = json_array();
    size_t length = (size_t)gridcert_placement_length(placement);
    for (int64_t row = 0; rows && row < gridcert_placement_height(placement); row++) {
        if (!json_array_append_new(rows,
                                   json_stringn(gridcert_placement_row(placement, row), length)))
            continue;
        json_decref(rows);
        return NULL;
    }
    return rows;
}

json_t *cli_json_puzzle(const cli_arguments *arguments, const gridcert_board *board) {
    int run = gridcert_board_run(board);
    json_t *puzzle = json_pack("{sI sI so}", "length", (json_int_t)gridcert_board_length(board),
                               "height", (json_int_t)gridcert_board_height(board), "run",
                               run ? json_integer(run) : json_null());
    if (cli_given(arguments, "rule"))
        puzzle = cli_json_with(puzzle, "rule", cli_json_text(cli_text(arguments, "rule")));
    if (cli_given(arguments, "wrap"))
        puzzle = cli_json_with(puzzle, "wrap", json_string(cli_text(arguments, "wrap")));
    return puzzle;
}

json_t *cli_json_answer(const gridcert_board *board, const gridcert_result *result,
                        gridcert_status status) {
    return json_pack("{sI sI si ss so so so ss}", "length",
                     (json_int_t)gridcert_board_length(board), "height",
                     (json_int_t)gridcert_board_height(board), "run", gridcert_board_run(board),
                     "status", status ? "bounds" : "optimal", "value",
                     status ? json_null() : cli_json_exact(result->lower), "lower",
                     cli_json_exact(result->lower), "upper", cli_json_exact(result->upper),
                     "method", gridcert_method_name(result->method));
}

json_t *cli_json_with(json_t *object, const char *name, json_t *member) {
    if (json_object_set_new(object, name, member) == 0) return object;
    json_decref(object);
    return NULL;
}

void cli_undecided(const gridcert_result *result, gridcert_error *error) {
    gc_describe(error, "undecided, between %" PRId64 " and %" PRId64 ": %s", result->lower,
                result->upper, error->message);
}

bool cli_takes_stdout(const cli_arguments *arguments, const char *name) {
    const char *path = cli_text(arguments, name);
    return path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
}

gridcert_status cli_print_json(json_t *value, gridcert_error *error) {
    cli_progress_clear();
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6)) : NULL;
    json_decref(value);
    if (!text) return gc_out_of_memory(error);
    puts(text);
    free(text);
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

gridcert_status cli_draw(const cli_arguments *arguments, const gridcert_board *board,
                         const gridcert_result *result, gridcert_error *error) {
    const char *path = cli_text(arguments, "svg");
    if (!path || (!result->placement && result->method != GRIDCERT_METHOD_THEOREM))
        return GRIDCERT_OK;
    gridcert_placement *copy;
    gridcert_status status =
        gridcert_window_copy(board, result->placement, cli_whole_window(board), &copy, error);
    if (!status) status = gridcert_placement_svg(copy, NULL, path, error);
    gridcert_placement_free(copy);
    return status;
}
