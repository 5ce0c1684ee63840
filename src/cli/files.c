/* Refusing, before any work, files that would be lost or could not be written. */
#include "models/support/file.h"
#include "src/cli/parse.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MOST_FILES = 16 };

typedef struct {
    const char *path;
    const char *option; /* NULL for an operand. */
    bool is_written;
} named_file;

typedef struct {
    named_file files[MOST_FILES];
    size_t count;
} file_list;

static bool is_builtin_rule(const char *word) {
    gridcert_rule *rule;
    bool is_builtin = gridcert_rule_named(word, &rule, NULL) == GRIDCERT_OK;
    gridcert_rule_free(rule);
    return is_builtin;
}

static void add_file(file_list *list, named_file file) {
    if (file.path && list->count < MOST_FILES) list->files[list->count++] = file;
}

static file_list list_files(const cli_arguments *arguments) {
    static const char *const written[] = {"output", "svg", "junit"};
    static const char *const read[] = {"shape", "rule", "theorem", "from"};
    file_list list = {0};
    for (size_t k = 0; k < sizeof written / sizeof *written; k++)
        add_file(&list, (named_file){cli_text(arguments, written[k]), written[k], true});
    for (size_t k = 0; k < sizeof read / sizeof *read; k++)
        add_file(&list, (named_file){cli_text(arguments, read[k]), read[k], false});
    if (arguments->command->reads_operand)
        add_file(&list, (named_file){arguments->operand_count ? arguments->operands[0] : "-", NULL,
                                     false});
    for (char **word = arguments->program; word && *word; word++)
        if (strcmp(*word, "-") != 0) add_file(&list, (named_file){*word, NULL, false});
    return list;
}

static bool is_dash(const named_file *file) {
    return strcmp(file->path, "-") == 0;
}

/* Outputs come first in the list. */
static gridcert_status check_pair(const named_file *first, const named_file *second,
                                  gridcert_error *error) {
    if (!first->is_written && is_dash(first) && is_dash(second))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "two inputs cannot share stdin");
    if (!first->is_written || is_dash(first) || (second->is_written && is_dash(second)))
        return GRIDCERT_OK;
    if (!gc_is_same_file(first->path, is_dash(second) ? "/dev/stdin" : second->path))
        return GRIDCERT_OK;
    if (second->is_written)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--%s and --%s both name %s", first->option,
                       second->option, first->path);
    bool is_rule = !second->option || strcmp(second->option, "rule") == 0;
    if (is_rule && is_builtin_rule(second->path)) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "--%s would write over the input %s", first->option,
                   first->path);
}

static gridcert_status check_picture(const char *path, gridcert_error *error) {
    static const char *const other_formats[] = {".png", ".jpg", ".jpeg", ".gif", ".bmp",  ".webp",
                                                ".pdf", ".ps",  ".eps",  ".tif", ".tiff", ".svgz"};
    const char *ending = strrchr(path, '.');
    for (size_t k = 0; ending && k < sizeof other_formats / sizeof *other_formats; k++)
        if (strcasecmp(ending, other_formats[k]) == 0)
            return gc_fail(
                error, GRIDCERT_BAD_INPUT,
                "--svg writes SVG, not %s; give a name that ends in .svg, and convert it", ending);
    return gc_output_check(path, error) ? GRIDCERT_BAD_INPUT : GRIDCERT_OK;
}

gridcert_status cli_check_files(const cli_arguments *arguments, gridcert_error *error) {
    const file_list list = list_files(arguments);
    for (size_t first = 0; first < list.count; first++)
        for (size_t second = first + 1; second < list.count; second++)
            GC_TRY(check_pair(&list.files[first], &list.files[second], error));
    const char *picture = cli_text(arguments, "svg");
    return picture ? check_picture(picture, error) : GRIDCERT_OK;
}
