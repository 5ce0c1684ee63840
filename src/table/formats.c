#include "src/table/formats.h"

#include "models/support/error.h"

#include <inttypes.h>

/* No text here comes from the user, so nothing needs quoting. Rows are streamed, which keeps a
 * million of them out of memory. */

typedef struct {
    int64_t length, height;
    const gc_entry *entry;
} row;

/* Steps a row that starts as all zeros through the plan, by length and then by height. */
static bool next_row(const gc_plan *plan, row *at) {
    const gridcert_table_spec *spec = &plan->spec;
    if (!at->length) *at = (row){spec->length.first, spec->height.first - 1, NULL};
    do {
        if (at->height++ == spec->height.last)
            *at = (row){at->length + 1, spec->height.first, NULL};
        at->entry = gc_plan_row(plan, at->length, at->height);
    } while (!at->entry && at->length <= spec->length.last);
    return at->entry;
}

static const char *status_of(const gc_entry *entry) {
    return gc_entry_is_optimal(entry) ? "optimal" : "bounds";
}

static void write_csv(const gc_plan *plan, FILE *stream) {
    fputs("l,h,run,value,status,lower,upper,method,certificate\n", stream);
    char name[GC_ENTRY_NAME_SIZE];
    for (row at = {0}; next_row(plan, &at);) {
        const gc_entry *entry = at.entry;
        fprintf(stream, "%" PRId64 ",%" PRId64 ",%d,", at.length, at.height, plan->spec.run);
        if (gc_entry_is_optimal(entry)) fprintf(stream, "%" PRId64, entry->lower);
        fprintf(stream, ",%s,%" PRId64 ",%" PRId64 ",%s,%s\n", status_of(entry), entry->lower,
                entry->upper, gc_plan_method_of(plan, entry), gc_plan_name_of(plan, entry, name));
    }
}

/* Counts are strings, since JavaScript rounds numbers past 53 bits. */
static void write_json(const gc_plan *plan, FILE *stream) {
    fputs("{\n  \"format\": \"gridcert table\",\n  \"version\": 1,\n  \"rows\": [", stream);
    char name[GC_ENTRY_NAME_SIZE];
    const char *separator = "";
    for (row at = {0}; next_row(plan, &at); separator = ",") {
        const gc_entry *entry = at.entry;
        fprintf(stream, "%s\n    {\"l\": %" PRId64 ", \"h\": %" PRId64 ", \"run\": %d, \"value\": ",
                separator, at.length, at.height, plan->spec.run);
        if (gc_entry_is_optimal(entry))
            fprintf(stream, "\"%" PRId64 "\"", entry->lower);
        else
            fputs("null", stream);
        fprintf(stream,
                ", \"status\": \"%s\", \"lower\": \"%" PRId64 "\", \"upper\": \"%" PRId64
                "\", \"method\": \"%s\", \"certificate\": \"%s\"}",
                status_of(entry), entry->lower, entry->upper, gc_plan_method_of(plan, entry),
                gc_plan_name_of(plan, entry, name));
    }
    fputs("\n  ]\n}\n", stream);
}

static void write_markdown(const gc_plan *plan, FILE *stream) {
    gridcert_range lengths = plan->spec.length, heights = plan->spec.height;
    fprintf(stream,
            "The most Xs on l columns by h rows with no %d in a line. A range marks an undecided "
            "board.\n[table.csv](table.csv) names the certificate of each.\n\n| h \\ l |",
            plan->spec.run);
    for (int64_t length = lengths.first; length <= lengths.last; length++)
        fprintf(stream, " %" PRId64 " |", length);
    fputs("\n| ---: |", stream);
    for (int64_t length = lengths.first; length <= lengths.last; length++) fputs(" ---: |", stream);
    for (int64_t height = heights.first; height <= heights.last; height++) {
        fprintf(stream, "\n| **%" PRId64 "** |", height);
        for (int64_t length = lengths.first; length <= lengths.last; length++) {
            const gc_entry *entry = gc_plan_row(plan, length, height);
            if (entry) fprintf(stream, " %" PRId64, entry->lower);
            if (entry && !gc_entry_is_optimal(entry)) fprintf(stream, "..%" PRId64, entry->upper);
            fputs(" |", stream);
        }
    }
    fputc('\n', stream);
}

/* A b-file can hold neither a gap nor a bound, so it ends at the first. */
static bool write_term(const gc_plan *plan, int64_t index, int64_t length, int64_t height,
                       FILE *stream) {
    const gc_entry *entry = gc_plan_find(plan, length, height);
    if (!entry) return false;
    if (gc_entry_is_optimal(entry))
        fprintf(stream, "%" PRId64 " %" PRId64 "\n", index, entry->lower);
    else
        fprintf(stream, "# Term %" PRId64 " is undecided.\n", index);
    return gc_entry_is_optimal(entry);
}

static void write_squares(const gc_plan *plan, FILE *stream) {
    int64_t side = plan->spec.length.first;
    if (side < plan->spec.height.first) side = plan->spec.height.first;
    while (write_term(plan, side, side, side, stream)) side++;
}

static void write_antidiagonals(const gc_plan *plan, FILE *stream) {
    for (int64_t sum = 2, index = 1;; sum++)
        for (int64_t length = 1; length < sum; length++)
            if (!write_term(plan, index++, length, sum - length, stream)) return;
}

const gc_table_format gc_table_formats[GC_TABLE_FORMATS] = {
    {GRIDCERT_TABLE_JSON, "json", "table.json", write_json},
    {GRIDCERT_TABLE_MARKDOWN, "markdown", "table.md", write_markdown},
    {GRIDCERT_TABLE_BFILE, "bfile", "bfile.txt", write_squares},
    {GRIDCERT_TABLE_ANTIDIAGONALS, "bfile-antidiagonals", "bfile-antidiagonals.txt",
     write_antidiagonals},
    {0, "csv", "table.csv", write_csv}};

gridcert_status gc_formats_validate(const gridcert_table_spec *spec, gridcert_error *error) {
    gridcert_range lengths = spec->length, heights = spec->height;
    if (spec->formats & GRIDCERT_TABLE_BFILE &&
        (lengths.last < heights.first || heights.last < lengths.first))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "bfile lists squares, and the ranges hold none");
    if (spec->formats & GRIDCERT_TABLE_ANTIDIAGONALS && (lengths.first > 1 || heights.first > 1))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "bfile-antidiagonals needs ranges that start at 1");
    return GRIDCERT_OK;
}
