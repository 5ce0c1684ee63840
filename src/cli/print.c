/* Comments and JSON on stdout. */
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

gridcert_status cli_print_json(json_t *value, gridcert_error *error) {
    cli_progress_clear();
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6)) : NULL;
    json_decref(value);
    if (!text) return gc_out_of_memory(error);
    puts(text);
    free(text);
    return GRIDCERT_OK;
}
