#include "models/puzzle/rule_open.h"

#include "models/base/error.h"
#include "models/base/file.h"
#include "models/base/text.h"
#include "models/puzzle/rule_file.h"
#include "models/puzzle/rule_names.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What one word gives: a built-in rule, or a text that is yet to be read. */
typedef struct part {
    gridcert_rule *rule;
    gc_buffer text;
    gridcert_error name;
} part;

/* A statement may hold dots and a slash, so a word with a blank is taken for a path that is missing
 * only if its first word looks like one. */
static bool is_path(const char *word) {
    const size_t first = strcspn(word, " \t");
    return strcmp(word, "-") == 0 || access(word, F_OK) == 0 ||
           strcspn(word, word[first] ? "/" : "/.") < first;
}

static gridcert_status gather_file(const char *path, const gc_budget *budget, part *self,
                                   gc_declared *declared, gridcert_error *error) {
    FILE *stream;
    GC_TRY(gc_input_open(path, &stream, error));
    gc_describe(&self->name, "%s", gc_input_name(path));
    gc_reader reader;
    gc_reader_from_stream(&reader, stream, self->name.message);
    reader.budget = budget;
    const gridcert_status status = gc_rule_gather(&reader, &self->text, declared, error);
    gc_input_close(stream);
    return status;
}

static gridcert_status gather_text(const char *text, size_t size, part *self, gc_declared *declared,
                                   gridcert_error *error) {
    gc_reader reader;
    gc_reader_from_memory(&reader, text, size, self->name.message);
    return gc_rule_gather(&reader, &self->text, declared, error);
}

static gridcert_status gather(gc_rule_source source, const gc_budget *budget, part *self,
                              gc_declared *declared, gridcert_error *error) {
    const char *word = source.text;
    if (source.name) {
        gc_describe(&self->name, "%s", source.name);
        return gather_text(source.text, source.size, self, declared, error);
    }
    if (gc_is_rule_name(word)) {
        GC_TRY(gridcert_rule_named(word, &self->rule, error));
        declared->tiles |= self->rule->letters & ~self->rule->pieces;
        return GRIDCERT_OK;
    }
    if (is_path(word)) return gather_file(word, budget, self, declared, error);
    if (!strpbrk(word, " \t")) return gc_refuse_name(word, "built-in rule and no file", error);
    char quote[GC_STATEMENT_SIZE];
    gc_printable_line(word, strlen(word), quote, sizeof quote);
    gc_describe(&self->name, "'%s', which is no file", quote);
    return gather_text(word, strlen(word), self, declared, error);
}

/* Leaves the whole rule in the last part. */
static gridcert_status join(const gc_rule_source *sources, part *parts, size_t count,
                            const gc_budget *budget, gridcert_error *error) {
    gc_declared declared = {0};
    for (size_t k = 0; k < count; k++)
        GC_TRY(gather(sources[k], budget, &parts[k], &declared, error));
    for (part *next = parts; next < parts + count; next++) {
        if (!next->rule)
            GC_TRY(gc_rule_read_part(&next->text, next->name.message, declared, budget, &next->rule,
                                     error));
        if (next == parts) continue;
        gridcert_rule *own = next->rule;
        const gridcert_status status = gc_rule_join_parts(next[-1].rule, own, &next->rule, error);
        gridcert_rule_free(own);
        GC_TRY(status);
    }
    return gc_rule_check_letters(&parts[count - 1].rule, error);
}

gridcert_status gc_rule_open(const gc_rule_source *sources, size_t count,
                             const gridcert_options *options, gridcert_rule **rule,
                             gridcert_error *error) {
    *rule = NULL;
    if (!count) return gc_fail(error, GRIDCERT_BAD_INPUT, "a rule needs one word or more");
    part *parts = calloc(count, sizeof *parts);
    if (!parts) return gc_out_of_memory(error);
    const gc_budget budget = gc_budget_for_text(options);
    const gridcert_status status = join(sources, parts, count, &budget, error);
    if (!status) *rule = parts[count - 1].rule;
    for (size_t k = 0; k < count; k++) {
        if (status || k + 1 < count) gridcert_rule_free(parts[k].rule);
        gc_buffer_free(&parts[k].text);
    }
    free(parts);
    return status;
}

gridcert_status gridcert_rule_open(const char *const *words, size_t count,
                                   const gridcert_options *options, gridcert_rule **rule,
                                   gridcert_error *error) {
    *rule = NULL;
    gc_rule_source *sources = calloc(count + 1, sizeof *sources);
    if (!sources) return gc_out_of_memory(error);
    for (size_t k = 0; k < count; k++) sources[k].text = words[k];
    const gridcert_status status = gc_rule_open(sources, count, options, rule, error);
    free(sources);
    return status;
}
