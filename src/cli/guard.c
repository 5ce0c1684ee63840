/* Refusing, before any work, files that would be lost or could not be written. */
#include "models/base/array.h"
#include "src/cli/parse.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct named_file {
    const char *path;
    const char *option; /* NULL for an operand. */
    cli_use use;
} named_file;

typedef struct file_list {
    GC_ARRAY(named_file) files;
    bool failed;
} file_list;

static bool is_builtin_rule(const char *word) {
    gridcert_rule *rule;
    bool is_builtin = gridcert_rule_named(word, &rule, NULL) == GRIDCERT_OK;
    gridcert_rule_free(rule);
    return is_builtin;
}

static void add_file(file_list *list, const char *path, const char *option, cli_use use) {
    if (use.access == CLI_READS_RULE)
        use.access = is_builtin_rule(path) ? CLI_NO_FILE : CLI_READS_FILE;
    const named_file file = {path, option, use};
    if (use.access != CLI_NO_FILE) list->failed |= !GC_PUSH(&list->files, file);
}

static file_list list_files(const cli_arguments *arguments) {
    const cli_command *command = arguments->command;
    file_list list = {0};
    for (int k = 0; k < arguments->value_count; k++) {
        const cli_value *entry = &arguments->values[k];
        const cli_option *option = entry->option;
        const bool is_decided = command->output_use && strcmp(option->name, "output") == 0;
        for (int n = 0; n < entry->text_count; n++)
            add_file(&list, entry->texts[n], option->name,
                     is_decided ? command->output_use(arguments) : option->use);
    }
    const cli_use operand = {.access = command->operand_access};
    for (int k = command->plain_operands; k < arguments->operand_count; k++)
        add_file(&list, arguments->operands[k], NULL, operand);
    if (arguments->operand_count == command->plain_operands) add_file(&list, "-", NULL, operand);
    for (char **word = arguments->program; word && *word; word++)
        if (strcmp(*word, "-") != 0)
            add_file(&list, *word, NULL, (cli_use){.access = CLI_READS_FILE});
    return list;
}

static bool is_stdin(const named_file *file) {
    return file->use.access == CLI_READS_FILE && strcmp(file->path, "-") == 0;
}

static bool is_stdout(const cli_arguments *arguments, const named_file *file) {
    return file->use.access == CLI_WRITES_FILE && cli_takes_stdout(arguments, file->option);
}

static gridcert_status check_streams(const cli_arguments *arguments, const file_list *list,
                                     gridcert_error *error) {
    int readers = 0, writers = cli_given(arguments, "json");
    for (size_t k = 0; k < list->files.count; k++) {
        readers += is_stdin(&list->files.items[k]);
        writers += is_stdout(arguments, &list->files.items[k]);
    }
    if (readers > 1) return gc_fail(error, GRIDCERT_BAD_INPUT, "two inputs cannot share stdin");
    if (writers > 1) return gc_fail(error, GRIDCERT_BAD_INPUT, "two outputs cannot share stdout");
    return GRIDCERT_OK;
}

static gridcert_status check_pair(const named_file *output, const named_file *other,
                                  gridcert_error *error) {
    const cli_access access = other->use.access;
    if (access == CLI_READS_FOLDER && gc_is_inside(output->path, other->path))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "--%s would write %s inside the input folder %s; name a file outside it",
                       output->option, output->path, other->path);
    if (!gc_is_same_file(output->path, is_stdin(other) ? "/dev/stdin" : other->path))
        return GRIDCERT_OK;
    if (access == CLI_WRITES_FILE || access == CLI_WRITES_FOLDER)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--%s and --%s both name %s", output->option,
                       other->option, output->path);
    return gc_fail(error, GRIDCERT_BAD_INPUT, "--%s would write over the input %s", output->option,
                   output->path);
}

static gridcert_status check_picture_name(const char *path, gridcert_error *error) {
    static const char *const other_formats[] = {".png", ".jpg", ".jpeg", ".gif", ".bmp",  ".webp",
                                                ".pdf", ".ps",  ".eps",  ".tif", ".tiff", ".svgz"};
    const char *ending = strrchr(path, '.');
    for (size_t k = 0; ending && k < sizeof other_formats / sizeof *other_formats; k++)
        if (strcasecmp(ending, other_formats[k]) == 0)
            return gc_fail(
                error, GRIDCERT_BAD_INPUT,
                "--svg writes SVG, not %s; give a name that ends in .svg, and convert it", ending);
    return GRIDCERT_OK;
}

static gridcert_status check_output(const cli_arguments *arguments, const file_list *list,
                                    const named_file *output, gridcert_error *error) {
    for (const named_file *other = list->files.items; other < list->files.items + list->files.count;
         other++)
        if (other != output) GC_TRY(check_pair(output, other, error));
    if (output->use.form == &gc_picture_form) GC_TRY(check_picture_name(output->path, error));
    if (gc_output_check(output->path, error))
        return output->use.needs_place ? GRIDCERT_BAD_INPUT : GRIDCERT_FAILED;
    const gridcert_options limits = cli_limits(arguments);
    const gc_budget budget = gc_budget_for_text(&limits);
    return gc_form_guard(output->use.form, output->path, NULL, &budget, error);
}

gridcert_status cli_guard(const cli_arguments *arguments, gridcert_error *error) {
    const file_list list = list_files(arguments);
    gridcert_status status =
        list.failed ? gc_out_of_memory(error) : check_streams(arguments, &list, error);
    for (size_t k = 0; !status && k < list.files.count; k++) {
        const named_file *file = &list.files.items[k];
        if (file->use.access == CLI_WRITES_FILE && !is_stdout(arguments, file))
            status = check_output(arguments, &list, file, error);
    }
    free(list.files.items);
    return status;
}
