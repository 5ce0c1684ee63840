/* Reading the values of parsed arguments. */
#include "src/cli/cli.h"

#include "models/support/text.h"

#include <string.h>

#define SPACE " \t\r\n"

const cli_setting *cli_setting_of(const cli_arguments *arguments, const char *name) {
    for (int k = 0; k < arguments->setting_count; k++) {
        const cli_setting *setting = &arguments->settings[k];
        if (setting->text && strcmp(setting->option->name, name) == 0) return setting;
    }
    return NULL;
}

bool cli_given(const cli_arguments *arguments, const char *name) {
    return cli_setting_of(arguments, name) != NULL;
}

const char *cli_text(const cli_arguments *arguments, const char *name) {
    const cli_setting *setting = cli_setting_of(arguments, name);
    return setting ? setting->text : NULL;
}

int64_t cli_integer(const cli_arguments *arguments, const char *name, int64_t otherwise) {
    const cli_setting *setting = cli_setting_of(arguments, name);
    return setting ? setting->numbers[0] : otherwise;
}

double cli_seconds(const cli_arguments *arguments, const char *name, double otherwise) {
    const cli_setting *setting = cli_setting_of(arguments, name);
    return setting ? setting->seconds : otherwise;
}

gridcert_status cli_number(const char *text, const char *what, int64_t least, int64_t most,
                           int64_t *value, gridcert_error *error) {
    /* A word read from a Windows file by a script may end in a carriage return. */
    text += strspn(text, SPACE);
    size_t size = strlen(text);
    while (size && strchr(SPACE, text[size - 1])) size--;
    return gc_parse_number(text, size, what, least, most, value, error);
}

gridcert_status cli_choice(const char *text, const char *what, const char *choices, int64_t *place,
                           gridcert_error *error) {
    const char *choice = choices;
    for (*place = 0; *choice; ++*place) {
        size_t size = strcspn(choice, "|");
        if (size == strlen(text) && strncmp(choice, text, size) == 0) return GRIDCERT_OK;
        choice += size + (choice[size] == '|');
    }
    return gc_fail(error, GRIDCERT_BAD_INPUT, "%s must be one of %s, not '%s'", what, choices,
                   text);
}

gridcert_status cli_rule(const cli_arguments *arguments, gridcert_rule **rule,
                         gridcert_error *error) {
    const char *word = cli_text(arguments, "rule");
    if (word) return gridcert_rule_open(word, rule, error);
    return gridcert_rule_of_run((int)cli_integer(arguments, "run", GRIDCERT_DEFAULT_RUN), rule,
                                error);
}

gridcert_wrap cli_wrap(const cli_arguments *arguments) {
    return (gridcert_wrap)cli_integer(arguments, "wrap", GRIDCERT_WRAP_NONE);
}

static gridcert_status size_of(const cli_arguments *arguments, int64_t *length, int64_t *height,
                               gridcert_error *error) {
    const char *first = arguments->operands[0];
    if (arguments->operand_count == 1) {
        if (!gridcert_size_parse(first, length, height, error)) return GRIDCERT_OK;
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "'%s' is no board: %s; give L H, LxH or --shape FILE", first,
                       error->message);
    }
    gc_buffer joined = {0};
    gc_buffer_printf(&joined, "%s %s", first, arguments->operands[1]);
    gridcert_status status = joined.failed
                                 ? gc_out_of_memory(error)
                                 : gridcert_size_parse(joined.data, length, height, error);
    gc_buffer_free(&joined);
    return status;
}

static gridcert_status make_board(const cli_arguments *arguments, const gridcert_rule *rule,
                                  gridcert_board **board, gridcert_error *error) {
    gridcert_wrap wrap = cli_wrap(arguments);
    const char *shape = cli_text(arguments, "shape");
    if (shape && arguments->operand_count)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "give a size or --shape, not both");
    GC_TRY(cli_afford_drawing(arguments, shape, error));
    if (shape) return gridcert_board_load_shape(shape, rule, wrap, board, error);
    if (!arguments->operand_count)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "give a board: L H, or --shape FILE");

    int64_t length, height;
    GC_TRY(size_of(arguments, &length, &height, error));
    return gridcert_board_new(length, height, rule, wrap, board, error);
}

gridcert_status cli_board(const cli_arguments *arguments, gridcert_board **board,
                          gridcert_error *error) {
    *board = NULL;
    gridcert_rule *rule;
    GC_TRY(cli_rule(arguments, &rule, error));
    gridcert_status status = make_board(arguments, rule, board, error);
    gridcert_rule_free(rule);
    return status;
}
