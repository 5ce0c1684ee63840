/* The manifest holds the options of `table` as they are typed, so their parsers live here too. */
#include "src/table/manifest.h"

#include "models/support/error.h"
#include "models/support/reader.h"
#include "src/table/formats.h"

#include <gridcert/prove.h>

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Reads a number from 1 to INT32_MAX with any blanks around it, or gives 0. */
static int64_t take_number(const char **text) {
    char *end;
    int64_t value = strtoll(*text, &end, 10);
    while (isspace((unsigned char)*end)) end++;
    *text = end;
    return value >= 1 && value <= INT32_MAX ? value : 0;
}

static bool take_text(const char **text, const char *expected) {
    bool found = strncmp(*text, expected, strlen(expected)) == 0;
    if (found) *text += strlen(expected);
    return found;
}

gridcert_status gridcert_range_parse(const char *text, gridcert_range *range,
                                     gridcert_error *error) {
    const char *at = text;
    range->first = range->last = take_number(&at);
    if (take_text(&at, "..")) range->last = take_number(&at);
    if (!*at && range->first && range->first <= range->last) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "'%.60s' is not a range A..B with 1 <= A <= B <= %d",
                   text, INT32_MAX);
}

gridcert_status gridcert_table_shard_parse(const char *text, gridcert_table_spec *spec,
                                           gridcert_error *error) {
    const char *at = text;
    spec->shard = take_number(&at);
    spec->shards = take_text(&at, "/") ? take_number(&at) : 0;
    if (!*at && spec->shard && spec->shard <= spec->shards) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "'%.60s' is not a shard I/N with 1 <= I <= N", text);
}

static const gc_table_format *format_named(const char *name, size_t size) {
    for (const gc_table_format *format = gc_table_formats;
         format < gc_table_formats + GC_TABLE_FORMATS; format++)
        if (strlen(format->name) == size && strncasecmp(format->name, name, size) == 0)
            return format;
    return NULL;
}

gridcert_status gridcert_table_formats_parse(const char *text, unsigned *formats,
                                             gridcert_error *error) {
    *formats = 0;
    do {
        size_t size = strcspn(text, ",");
        const gc_table_format *format = format_named(text, size);
        if (!format)
            return gc_fail(error, GRIDCERT_BAD_INPUT,
                           "'%.*s' is not csv, json, markdown, bfile or bfile-antidiagonals",
                           size < 60 ? (int)size : 60, text);
        *formats |= format->flag;
        text += size;
    } while (*text++);
    return GRIDCERT_OK;
}

void gc_manifest_write(const gc_plan *plan, FILE *stream) {
    const gridcert_table_spec *spec = &plan->spec;
    fprintf(stream,
            "gridcert table %d\nlength %" PRId64 "..%" PRId64 "\nheight %" PRId64 "..%" PRId64
            "\nrun %d\nmethod %s\nshard %" PRId64 "/%" PRId64 "\nformat csv",
            GC_MANIFEST_VERSION, spec->length.first, spec->length.last, spec->height.first,
            spec->height.last, spec->run, gridcert_method_name(plan->method), spec->shard,
            spec->shards);
    for (size_t k = 0; k < GC_TABLE_FORMATS; k++)
        if (spec->formats & gc_table_formats[k].flag)
            fprintf(stream, ",%s", gc_table_formats[k].name);
    fputc('\n', stream);
}

static gridcert_status expect(gc_reader *reader, const char *key, gridcert_error *error) {
    char word[GC_QUOTE_SIZE] = "";
    if (gc_reader_skip_space(reader)) gc_reader_quote(reader, word);
    if (strcasecmp(word, key) == 0) return GRIDCERT_OK;
    return gc_reader_fail(reader, error, "expected '%s', not '%s'", key, word);
}

/* Reads the word that follows `key`. */
static gridcert_status read_value(gc_reader *reader, const char *key, gc_buffer *value,
                                  gridcert_error *error) {
    gridcert_status status = expect(reader, key, error);
    if (status) return status;
    if (!gc_reader_skip_blanks(reader)) return gc_reader_fail(reader, error, "%s is empty", key);
    status = gc_reader_line(reader, GC_MANIFEST_LIMIT, value, error);
    while (!status && value->size && isspace((unsigned char)value->data[value->size - 1]))
        value->data[--value->size] = '\0';
    return status;
}

static gridcert_status parse_method(const char *text, gridcert_method *method,
                                    gridcert_error *error) {
    for (*method = GRIDCERT_METHOD_AUTO; *method <= GRIDCERT_METHOD_ALL; ++*method)
        if (strcasecmp(text, gridcert_method_name(*method)) == 0) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "'%.60s' is not a method", text);
}

typedef enum { LENGTH, HEIGHT, RUN, METHOD, SHARD, FORMAT, FIELDS } field;

static gridcert_status parse_field(field which, const char *text, gc_plan *plan,
                                   gridcert_error *error) {
    gridcert_table_spec *spec = &plan->spec;
    if (which == LENGTH) return gridcert_range_parse(text, &spec->length, error);
    if (which == HEIGHT) return gridcert_range_parse(text, &spec->height, error);
    if (which == METHOD) return parse_method(text, &plan->method, error);
    if (which == SHARD) return gridcert_table_shard_parse(text, spec, error);
    if (which == FORMAT) return gridcert_table_formats_parse(text, &spec->formats, error);
    const char *at = text;
    spec->run = (int)take_number(&at);
    if (!*at && spec->run) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "'%.60s' is not a run length", text);
}

gridcert_status gc_manifest_parse(const char *text, size_t size, const char *name, gc_plan *plan,
                                  int64_t *version, gridcert_error *error) {
    static const char *const keys[FIELDS] = {"length", "height", "run",
                                             "method", "shard",  "format"};
    *plan = (gc_plan){0};
    gc_reader reader;
    gc_reader_from_memory(&reader, text, size, name);
    gridcert_status status = expect(&reader, "gridcert", error);
    if (!status) status = expect(&reader, "table", error);
    if (!status) status = gc_reader_number(&reader, "the version", 1, INT32_MAX, version, error);
    if (!status && *version != GC_MANIFEST_VERSION)
        status = gc_reader_fail(&reader, error, "the table has version %" PRId64 "; this reads %d",
                                *version, GC_MANIFEST_VERSION);

    gc_buffer value = {0};
    gridcert_error cause;
    for (field which = 0; which < FIELDS && !status; which++) {
        status = read_value(&reader, keys[which], &value, error);
        if (!status && parse_field(which, value.data, plan, &cause))
            status = gc_reader_fail(&reader, error, "%s", cause.message);
    }
    gc_buffer_free(&value);
    if (!status) status = gc_reader_finish(&reader, "the format", error);
    if (!status && gc_plan_validate(plan, &cause))
        status = gc_fail(error, GRIDCERT_BAD_INPUT, "%s: %s", name, cause.message);
    return status;
}
