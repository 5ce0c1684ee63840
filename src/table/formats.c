/* No text here comes from the user, so nothing needs quoting. Rows are streamed, which keeps a
 * million of them out of memory. */
#include "src/table/formats.h"

#include "src/table/manifest.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

enum { ROWS_PER_POLL = 1 << 14, NUMBER_SIZE = 24 };

struct gc_view {
    const gc_plan *plan;
    FILE *stream;
    const gc_budget *budget;
    bool shows_counts;   /* In place of values, in a grid or a b-file. */
    size_t rows;         /* Written so far. */
    size_t longest_term; /* Of a b-file, in digits. */
};

static gridcert_status count_row(gc_view *view, gridcert_error *error) {
    return ++view->rows % ROWS_PER_POLL ? GRIDCERT_OK : gc_budget_poll(view->budget, error);
}

typedef gridcert_status row_writer(const gc_view *view, int64_t length, int64_t height,
                                   const gc_entry *entry, gridcert_error *error);

static gridcert_status write_rows(gc_view *view, row_writer *write_row, gridcert_error *error) {
    for (int64_t row = 0; row < gc_plan_row_count(view->plan); row++) {
        if (!view->plan->rows[row]) continue;
        int64_t length, height;
        gc_plan_row_size(view->plan, row, &length, &height);
        GC_TRY(write_row(view, length, height, view->plan->rows[row], error));
        GC_TRY(count_row(view, error));
    }
    return GRIDCERT_OK;
}

static const char *status_of(const gc_entry *entry) {
    return gc_entry_is_optimal(entry) ? "optimal" : "bounds";
}

/* NULL if the row has none. */
static const char *certificate_of(const gc_plan *plan, const gc_entry *entry,
                                  char name[GC_ENTRY_NAME_SIZE]) {
    if (entry->known.basis == GC_BASIS_NONE) return NULL;
    if (entry->known.basis == GC_BASIS_THEOREM) return GC_THEOREM_NAME;
    return gc_plan_name_of(plan, entry, name);
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

/* NULL unless the number `is_known`. */
static const char *digits_of(int64_t number, bool is_known, char digits[NUMBER_SIZE]) {
    if (!is_known) return NULL;
    snprintf(digits, NUMBER_SIZE, "%" PRId64, number);
    return digits;
}

/* The bounds on the most Xs, or with --blanks on the fewest blanks. */
static gridcert_range shown_bounds(const gc_plan *plan, const gc_entry *entry) {
    const gc_finding *known = &entry->known;
    int64_t cells = (int64_t)entry->length * entry->height;
    if (!gc_plan_wants(plan, GC_TABLE_BLANKS)) return (gridcert_range){known->lower, known->upper};
    return (gridcert_range){cells - known->upper, cells - known->lower};
}

static gridcert_status write_csv_row(const gc_view *view, int64_t length, int64_t height,
                                     const gc_entry *entry, gridcert_error *error) {
    (void)error;
    const gc_plan *plan = view->plan;
    char run[NUMBER_SIZE], lower[NUMBER_SIZE], name[GC_ENTRY_NAME_SIZE];
    digits_of(entry->known.lower, true, lower);
    fprintf(view->stream, "%" PRId64 ",%" PRId64 ",%s,%s,%s,%s,%" PRId64 ",%s,%s", length, height,
            or_empty(digits_of(plan->rule->run, plan->rule->run, run)),
            gc_entry_is_optimal(entry) ? lower : "", status_of(entry), lower, entry->known.upper,
            gc_plan_method_of(plan, entry), or_empty(certificate_of(plan, entry, name)));
    if (plan->wrap) fprintf(view->stream, ",%s", gridcert_wrap_name(plan->wrap));
    if (gc_plan_wants(plan, GC_TABLE_COUNTS))
        fprintf(view->stream, ",%s", or_empty(entry->known.count));
    fputc('\n', view->stream);
    return GRIDCERT_OK;
}

static gridcert_status write_csv(gc_view *view, gridcert_error *error) {
    fprintf(view->stream, "l,h,run,value,status,lower,upper,method,certificate%s%s\n",
            view->plan->wrap ? ",wrap" : "",
            gc_plan_wants(view->plan, GC_TABLE_COUNTS) ? ",count" : "");
    return write_rows(view, write_csv_row, error);
}

/* Adds a member that is a string, or null for NULL. False if there is no memory. */
static bool add_text(json_t *object, const char *key, const char *text) {
    return json_object_set_new(object, key, text ? json_string(text) : json_null()) == 0;
}

/* Numbers of cells and of boards are strings, since JavaScript rounds numbers past 53 bits. */
static gridcert_status write_json_row(const gc_view *view, int64_t length, int64_t height,
                                      const gc_entry *entry, gridcert_error *error) {
    const gc_plan *plan = view->plan;
    const gc_finding *known = &entry->known;
    bool is_optimal = gc_entry_is_optimal(entry);
    char value[NUMBER_SIZE], lower[NUMBER_SIZE], upper[NUMBER_SIZE], name[GC_ENTRY_NAME_SIZE];
    json_t *row = json_pack(
        "{sI sI so ss? ss ss ss ss ss?}", "l", (json_int_t)length, "h", (json_int_t)height, "run",
        plan->rule->run ? json_integer(plan->rule->run) : json_null(), "value",
        digits_of(known->lower, is_optimal, value), "status", status_of(entry), "lower",
        digits_of(known->lower, true, lower), "upper", digits_of(known->upper, true, upper),
        "method", gc_plan_method_of(plan, entry), "certificate", certificate_of(plan, entry, name));
    bool is_whole = row;
    if (plan->wrap) is_whole &= add_text(row, "wrap", gridcert_wrap_name(plan->wrap));
    if (gc_plan_wants(plan, GC_TABLE_COUNTS)) is_whole &= add_text(row, "count", known->count);
    if (gc_plan_wants(plan, GC_TABLE_BLANKS))
        is_whole &=
            add_text(row, "blanks", digits_of(shown_bounds(plan, entry).first, is_optimal, value));
    fputs(view->rows ? ",\n    " : "\n    ", view->stream);
    is_whole = is_whole && json_dumpf(row, view->stream, 0) == 0;
    json_decref(row);
    return is_whole || ferror(view->stream) ? GRIDCERT_OK : gc_out_of_memory(error);
}

static gridcert_status write_json(gc_view *view, gridcert_error *error) {
    fprintf(view->stream, "{\n  \"format\": \"gridcert table\",\n  \"version\": %d,\n  \"rows\": [",
            gc_manifest_version(view->plan));
    GC_TRY(write_rows(view, write_json_row, error));
    fputs("\n  ]\n}\n", view->stream);
    return GRIDCERT_OK;
}

static void write_cell(const gc_view *view, const gc_entry *entry, bool shows_count) {
    if (entry && shows_count) {
        fprintf(view->stream, " %s", entry->known.count ? entry->known.count : "?");
    } else if (entry) {
        gridcert_range bounds = shown_bounds(view->plan, entry);
        fprintf(view->stream, " %" PRId64, bounds.first);
        if (bounds.first < bounds.last) fprintf(view->stream, "..%" PRId64, bounds.last);
    }
    fputs(" |", view->stream);
}

static gridcert_status write_grid(gc_view *view, bool shows_counts, gridcert_error *error) {
    gridcert_range lengths = view->plan->spec.length, heights = view->plan->spec.height;
    FILE *stream = view->stream;
    fputs("\n| h \\ l |", stream);
    for (int64_t length = lengths.first; length <= lengths.last; length++)
        fprintf(stream, " %" PRId64 " |", length);
    fputs("\n| ---: |", stream);
    for (int64_t length = lengths.first; length <= lengths.last; length++) fputs(" ---: |", stream);
    for (int64_t height = heights.first; height <= heights.last; height++) {
        fprintf(stream, "\n| **%" PRId64 "** |", height);
        for (int64_t length = lengths.first; length <= lengths.last; length++) {
            write_cell(view, gc_plan_row(view->plan, length, height), shows_counts);
            GC_TRY(count_row(view, error));
        }
    }
    fputc('\n', stream);
    return GRIDCERT_OK;
}

static gridcert_status write_square_row(const gc_view *view, int64_t length, int64_t height,
                                        const gc_entry *entry, gridcert_error *error) {
    (void)height, (void)error;
    fprintf(view->stream, "| **%" PRId64 "** |", length);
    write_cell(view, entry, false);
    if (gc_plan_wants(view->plan, GC_TABLE_COUNTS)) write_cell(view, entry, true);
    fputc('\n', view->stream);
    return GRIDCERT_OK;
}

static gridcert_status write_markdown(gc_view *view, gridcert_error *error) {
    static const char *const wrapped[] = {"", ", wrapped in length,", ", wrapped in height,",
                                          " of a torus"};
    const gc_plan *plan = view->plan;
    FILE *stream = view->stream;
    const char *shown = gc_plan_wants(plan, GC_TABLE_BLANKS) ? "fewest blanks" : "most Xs";
    fprintf(stream, "The %s on l columns by h rows%s ", shown, wrapped[plan->wrap]);
    if (plan->rule->run)
        fprintf(stream, "with no %d in a line.", plan->rule->run);
    else
        fputs("under the rule in [" GC_MANIFEST_NAME "](" GC_MANIFEST_NAME ").", stream);
    fputs(" A range marks an undecided board.\n", stream);
    fputs("[" GC_TABLE_NAME "](" GC_TABLE_NAME ") names the certificate of each.\n", stream);

    bool has_counts = gc_plan_wants(plan, GC_TABLE_COUNTS);
    if (plan->is_squares) {
        fprintf(stream, "\n| l = h | %s |%s\n| ---: | ---: |%s\n", shown,
                has_counts ? " optimal boards |" : "", has_counts ? " ---: |" : "");
        return write_rows(view, write_square_row, error);
    }
    GC_TRY(write_grid(view, false, error));
    if (!has_counts) return GRIDCERT_OK;
    fputs("\nThe number of optimal boards:\n", stream);
    return write_grid(view, true, error);
}

/* A b-file can hold neither a gap nor a bound, so it ends at the first. Returns false there. */
static bool write_term(gc_view *view, int64_t index, int64_t length, int64_t height) {
    const gc_entry *entry = gc_plan_find(view->plan, length, height);
    if (!entry) return false;
    char value[NUMBER_SIZE];
    const char *term = view->shows_counts ? entry->known.count
                                          : digits_of(shown_bounds(view->plan, entry).first,
                                                      gc_entry_is_optimal(entry), value);
    if (term && strlen(term) > view->longest_term) view->longest_term = strlen(term);
    if (term)
        fprintf(view->stream, "%" PRId64 " %s\n", index, term);
    else
        fprintf(view->stream, "# Term %" PRId64 " is undecided.\n", index);
    return term;
}

static gridcert_status write_squares(gc_view *view, gridcert_error *error) {
    int64_t side = view->plan->spec.length.first;
    if (side < view->plan->spec.height.first) side = view->plan->spec.height.first;
    for (; write_term(view, side, side, side); side++) GC_TRY(count_row(view, error));
    return GRIDCERT_OK;
}

static gridcert_status write_antidiagonals(gc_view *view, gridcert_error *error) {
    for (int64_t sum = 2, index = 1;; sum++)
        for (int64_t length = 1; length < sum; length++) {
            if (!write_term(view, index++, length, sum - length)) return GRIDCERT_OK;
            GC_TRY(count_row(view, error));
        }
}

/* These judge the files of a folder that has no record of their seals. */
static const gc_form csv_form = {
    "a table", "^l,h,run,",
    .line = "^(l,h,run,value,status,lower,upper,method,certificate(,wrap)?(,count)?|"
            "([0-9]*,){4}(optimal|bounds),[0-9]+,[0-9]+,[a-z]+,([^, ]+\\.cert)?"
            "(,length|,height|,both)?(,[0-9]*)?)$"};
static const gc_form json_form = {
    "a table", "^\\{\n  \"format\": \"gridcert table\"",
    .line = "^([{}]|  (]|\"(format|version|rows)\": [^,]+,?)|    \\{(\"(l|h|run|value|status|lower|"
            "upper|method|certificate|wrap|count|blanks)\": [^, ]+(, )?)+,?)$"};
static const gc_form markdown_form = {
    "a table", "^The (most Xs|fewest blanks) on l columns",
    .line = "^(The [a-zX ]+ on l columns .* undecided board\\.|\\[table\\.csv].* of each\\.|"
            "The number of optimal boards:|\\|( (h \\\\ l|l = h|most Xs|fewest blanks|"
            "optimal boards|[-:*.?0-9]+) \\|| \\|)*[-:*.?0-9 ]*)?$"};
static const gc_form bfile_form = {"a b-file", "^([0-9]|# Term)",
                                   .line = "^([0-9]+ [0-9]+|# Term [0-9]+ is undecided\\.)$"};

const gc_table_format gc_table_formats[GC_TABLE_FORMATS] = {
    {GRIDCERT_TABLE_JSON, "json", "table.json", write_json, &json_form, 7e-6},
    {GRIDCERT_TABLE_MARKDOWN, "markdown", "table.md", write_markdown, &markdown_form, 3e-7},
    {GRIDCERT_TABLE_BFILE, "bfile", "bfile.txt", write_squares, &bfile_form, 3e-7},
    {GRIDCERT_TABLE_ANTIDIAGONALS, "bfile-antidiagonals", "bfile-antidiagonals.txt",
     write_antidiagonals, &bfile_form, 3e-7},
    {GRIDCERT_TABLE_BFILE | GC_TABLE_COUNTS, NULL, "bfile-counts.txt", write_squares, &bfile_form,
     0},
    {GRIDCERT_TABLE_ANTIDIAGONALS | GC_TABLE_COUNTS, NULL, "bfile-antidiagonals-counts.txt",
     write_antidiagonals, &bfile_form, 0},
    {0, "csv", GC_TABLE_NAME, write_csv, &csv_form, 1.5e-6}};

gridcert_status gc_format_write(const gc_table_format *format, const gc_plan *plan, FILE *stream,
                                const gc_budget *budget, size_t *longest_term,
                                gridcert_error *error) {
    gc_view view = {plan, stream, budget, .shows_counts = format->flags & GC_TABLE_COUNTS};
    GC_TRY(format->write(&view, error));
    if (view.longest_term > *longest_term) *longest_term = view.longest_term;
    return GRIDCERT_OK;
}

double gc_formats_seconds(const gc_plan *plan) {
    double seconds_per_row = 0;
    for (size_t k = 0; k < GC_TABLE_FORMATS; k++)
        if (gc_plan_wants(plan, gc_table_formats[k].flags))
            seconds_per_row += gc_table_formats[k].seconds_per_row;
    return seconds_per_row * (double)gc_plan_row_count(plan) / (double)plan->spec.shards;
}

gridcert_status gc_formats_validate(const gc_plan *plan, gridcert_error *error) {
    gridcert_range lengths = plan->spec.length, heights = plan->spec.height;
    if (gc_plan_wants(plan, GRIDCERT_TABLE_BFILE) &&
        (lengths.last < heights.first || heights.last < lengths.first))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "bfile lists squares, and the ranges hold none");
    if (gc_plan_wants(plan, GRIDCERT_TABLE_ANTIDIAGONALS) &&
        (plan->is_squares || lengths.first > 1 || heights.first > 1))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "bfile-antidiagonals needs lengths and heights that start at 1");
    return GRIDCERT_OK;
}
