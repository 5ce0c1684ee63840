/* What the commands share in printing. */
#include "src/cli/cli.h"

#include "models/base/text.h"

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

cli_word cli_value_word(int64_t value) {
    cli_word word = {"none"};
    if (value != GRIDCERT_NO_VALUE) snprintf(word.text, sizeof word.text, "%" PRId64, value);
    return word;
}

const char *cli_outline_name(gridcert_outline outline) {
    static const char *const names[] = {"parallelogram", "shape", "triangle", "hexagon", "model"};
    return names[outline];
}

json_t *cli_json_exact(int64_t value) {
    return json_string(cli_value_word(value).text);
}

json_t *cli_json_value(int64_t value) {
    return value == GRIDCERT_NO_VALUE ? json_null() : cli_json_exact(value);
}

json_t *cli_json_text(const char *text) {
    json_t *string = json_string(text);
    if (string) return string;
    gc_buffer printable = {0};
    gc_printable_append(&printable, text, strlen(text));
    string = printable.failed ? NULL : json_string(printable.data);
    gc_buffer_free(&printable);
    return string;
}

/* A text, or an array if there are several. */
static json_t *json_texts(const cli_value *entry) {
    if (entry->text_count == 1) return cli_json_text(entry->text);
    json_t *texts = json_array();
    for (int k = 0; k < entry->text_count; k++)
        texts = cli_json_append(texts, cli_json_text(entry->texts[k]));
    return texts;
}

json_t *cli_json_puzzle(const cli_arguments *arguments, const gridcert_board *board) {
    const gridcert_board_facts facts = gridcert_board_describe(board);
    if (facts.outline == GRIDCERT_MODEL)
        return json_pack("{so sI sI ss?}", "model", cli_json_text(cli_text(arguments, "model")),
                         "variables", (json_int_t)facts.cells, "constraints",
                         (json_int_t)facts.statements, "goal", *facts.goal ? facts.goal : NULL);
    const bool is_hex = facts.lattice == GRIDCERT_LATTICE_HEX;
    json_t *puzzle = json_pack("{sI sI so}", "length", (json_int_t)gridcert_board_length(board),
                               "height", (json_int_t)gridcert_board_height(board), "run",
                               facts.run ? json_integer(facts.run) : json_null());
    if (facts.is_general)
        puzzle = cli_json_joined(
            puzzle, json_pack("{ss ss}", "goal", facts.goal, "grid", is_hex ? "hex" : "square"));
    if (facts.outline != GRIDCERT_RECTANGLE || is_hex)
        puzzle = cli_json_with(puzzle, "outline", json_string(cli_outline_name(facts.outline)));
    if (facts.side) puzzle = cli_json_with(puzzle, "side", json_integer(facts.side));
    if (cli_given(arguments, "rule"))
        puzzle = cli_json_with(puzzle, "rule", json_texts(cli_value_of(arguments, "rule")));
    if (cli_given(arguments, "wrap"))
        puzzle =
            cli_json_with(puzzle, "wrap", json_string(gridcert_wrap_name(cli_wrap(arguments))));
    if (cli_given(arguments, "blanks")) puzzle = cli_json_with(puzzle, "blanks", json_true());
    return puzzle;
}

json_t *cli_json_with(json_t *object, const char *name, json_t *member) {
    if (json_object_set_new(object, name, member) == 0) return object;
    json_decref(object);
    return NULL;
}

json_t *cli_json_append(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0) return list;
    json_decref(list);
    return NULL;
}

json_t *cli_json_joined(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) == 0) return object;
    json_decref(object);
    return NULL;
}

bool cli_takes_stdout(const cli_arguments *arguments, const char *name) {
    const char *path = cli_text(arguments, name);
    return path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
}

bool cli_takes_stdin(const cli_arguments *arguments, const char *name) {
    const cli_value *entry = cli_value_of(arguments, name);
    for (int k = 0; entry && k < entry->text_count; k++)
        if (strcmp(entry->texts[k], "-") == 0) return true;
    return false;
}

static gridcert_status print_json(const char *before, json_t *value, size_t flags,
                                  const char *after, gridcert_error *error) {
    cli_progress_clear();
    char *text = value ? json_dumps(value, flags | JSON_REAL_PRECISION(6)) : NULL;
    json_decref(value);
    if (!text) return gc_out_of_memory(error);
    printf("%s%s%s", before, text, after);
    free(text);
    return GRIDCERT_OK;
}

gridcert_status cli_print_json(json_t *value, gridcert_error *error) {
    return print_json("", value, JSON_ENCODE_ANY, "\n", error);
}

gridcert_status cli_print_json_part(const char *before, json_t *object, const char *after,
                                    gridcert_error *error) {
    return print_json(before, object, JSON_EMBED, after, error);
}
