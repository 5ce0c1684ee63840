/* Reading the values of parsed arguments. */
#include "src/cli/cli.h"

#include "models/base/text.h"

#include <string.h>

#define SPACE " \t\r\n"

const cli_value *cli_value_of(const cli_arguments *arguments, const char *name) {
    for (int k = 0; k < arguments->value_count; k++) {
        const cli_value *entry = &arguments->values[k];
        if (entry->text && strcmp(entry->option->name, name) == 0) return entry;
    }
    return NULL;
}

bool cli_given(const cli_arguments *arguments, const char *name) {
    return cli_value_of(arguments, name) != NULL;
}

const char *cli_text(const cli_arguments *arguments, const char *name) {
    const cli_value *entry = cli_value_of(arguments, name);
    return entry ? entry->text : NULL;
}

int64_t cli_integer(const cli_arguments *arguments, const char *name, int64_t otherwise) {
    const cli_value *entry = cli_value_of(arguments, name);
    return entry ? entry->numbers[0] : otherwise;
}

double cli_seconds(const cli_arguments *arguments, const char *name, double otherwise) {
    const cli_value *entry = cli_value_of(arguments, name);
    return entry ? entry->seconds : otherwise;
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
