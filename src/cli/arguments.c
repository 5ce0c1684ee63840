/* Reading the values of parsed arguments. */
#include "src/cli/cli.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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
    char *end;
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    /* A word read from a Windows file by a script may end in a carriage return. */
    if (end == text || end[strspn(end, " \t\r\n")])
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s must be a whole number, not '%s'", what,
                       text);
    if (errno || number < least || number > most)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s must be from %" PRId64 " to %" PRId64 ", not %s", what, least, most,
                       text);
    *value = number;
    return GRIDCERT_OK;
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

static gridcert_status make_board(const cli_arguments *arguments, const gridcert_rule *rule,
                                  gridcert_board **board, gridcert_error *error) {
    gridcert_wrap wrap = cli_wrap(arguments);
    const char *shape = cli_text(arguments, "shape");
    if (shape && arguments->operand_count)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "give a size or --shape, not both");
    if (shape) return gridcert_board_load_shape(shape, rule, wrap, board, error);
    if (!arguments->operand_count)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "give a board: L H, or --shape FILE");

    const char *first = arguments->operands[0], *second;
    char split[64];
    if (arguments->operand_count == 1) {
        size_t size = strcspn(first, "xX, ");
        if (!size || !first[size] || size >= sizeof split)
            return gc_fail(error, GRIDCERT_BAD_INPUT,
                           "'%s' is no board: give L H, LxH or --shape FILE", first);
        snprintf(split, sizeof split, "%.*s", (int)size, first);
        second = first + size + 1;
        first = split;
    } else {
        second = arguments->operands[1];
    }
    int64_t length, height;
    gridcert_status status = cli_number(first, "the length", 1, GRIDCERT_MAX_SIDE, &length, error);
    if (!status) status = cli_number(second, "the height", 1, GRIDCERT_MAX_SIDE, &height, error);
    return status ? status : gridcert_board_new(length, height, rule, wrap, board, error);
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
