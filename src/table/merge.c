#include "models/support/error.h"
#include "src/table/each.h"
#include "src/table/entry.h"
#include "src/table/formats.h"
#include "verify/check/table.h"

#include <gridcert/prove.h>

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char **paths;
    gc_plan *sources; /* Only the one at hand has its entries listed. */
    size_t count, at;
    gc_plan whole;
    gc_folder folder;
    gc_budget budget;
} merger;

static void widen(gridcert_range *range, gridcert_range other) {
    if (other.first < range->first) range->first = other.first;
    if (other.last > range->last) range->last = other.last;
}

/* Plans the table that spans the ranges of all the sources. */
static gridcert_status plan_whole(merger *self, unsigned formats, gridcert_error *error) {
    gc_plan *whole = &self->whole;
    for (size_t k = 0; k < self->count; k++) {
        gc_plan *source = &self->sources[k];
        int64_t version;
        gridcert_status status = gc_folder_read_manifest(self->paths[k], source, &version, error);
        if (status) return status;
        if (k == 0) *whole = *source;
        if (source->spec.run != whole->spec.run || source->method != whole->method)
            return gc_fail(error, GRIDCERT_WRONG,
                           "conflict: %s is of run %d by method %s, but %s of run %d by method %s",
                           self->paths[0], whole->spec.run, gridcert_method_name(whole->method),
                           self->paths[k], source->spec.run, gridcert_method_name(source->method));
        widen(&whole->spec.length, source->spec.length);
        widen(&whole->spec.height, source->spec.height);
        whole->spec.formats |= source->spec.formats;
    }
    whole->spec.shard = whole->spec.shards = 1;
    whole->spec.formats |= formats;
    gridcert_status status = gc_plan_validate(whole, error);
    if (!status) status = gc_formats_validate(&whole->spec, error);
    return status ? status : gc_plan_list(whole, error);
}

typedef gridcert_status source_job(merger *self, void *context, gridcert_error *error);

static gridcert_status each_source(merger *self, source_job *job, void *context,
                                   gridcert_error *error) {
    gridcert_status status = GRIDCERT_OK;
    for (self->at = 0; self->at < self->count && !status; self->at++) {
        gc_plan *source = &self->sources[self->at];
        status = gc_plan_list(source, error);
        if (!status) status = job(self, context, error);
        free(source->entries);
        source->entries = NULL;
    }
    return status;
}

static gc_entry *in_whole(const merger *self, const gc_entry *entry) {
    return gc_plan_find(&self->whole, entry->length, entry->height);
}

static gridcert_status mark_supplied(merger *self, void *context, gridcert_error *error) {
    const gc_plan *source = &self->sources[self->at];
    bool *supplied = context;
    for (size_t k = 0; k < source->count; k++)
        supplied[in_whole(self, &source->entries[k]) - self->whole.entries] = true;
    char path[PATH_MAX];
    gridcert_status status = gc_folder_path(self->paths[self->at], "table.csv", path, error);
    if (status || access(path, F_OK) == 0) return status;
    return gc_fail(error, GRIDCERT_WRONG, "gap: %s is unfinished; run its table command again",
                   self->paths[self->at]);
}

/* Needs only the manifests, so that a missing shard is named before any long check. */
static gridcert_status refuse_gaps(merger *self, gridcert_error *error) {
    const gc_plan *whole = &self->whole;
    bool *supplied = calloc(whole->count, sizeof *supplied);
    if (!supplied) return gc_out_of_memory(error);
    gridcert_status status = each_source(self, mark_supplied, supplied, error);
    size_t missing = 0, first = 0;
    for (size_t k = whole->count; k-- > 0;)
        if (!supplied[k]) missing++, first = k;
    free(supplied);
    if (status || !missing) return status;

    char hint[64] = "";
    int64_t shards = self->sources[0].spec.shards;
    if (shards > 1)
        snprintf(hint, sizeof hint, ", of shard %" PRId64 "/%" PRId64, (int64_t)first % shards + 1,
                 shards);
    return gc_fail(
        error, GRIDCERT_WRONG,
        "gap: no folder holds %zu of the %zu boards; the first is %" PRId64 "x%" PRId64 "%s",
        missing, whole->count, whole->entries[first].length, whole->entries[first].height, hint);
}

static gridcert_status resume(void *context, gc_entry *entry, const gc_budget *share, bool alone,
                              gridcert_error *error) {
    (void)alone;
    const merger *self = context;
    return gc_entry_resume(&self->folder, entry, share, error);
}

static gridcert_status adopt(void *context, gc_entry *entry, const gc_budget *share, bool alone,
                             gridcert_error *error) {
    (void)alone;
    const merger *self = context;
    gc_buffer text = {0};
    gridcert_status status =
        gc_entry_check(self->paths[self->at], &self->sources[self->at], entry, share, &text, error);
    if (!status)
        status = gc_folder_store(&self->folder, in_whole(self, entry), entry, text.data, text.size,
                                 error);
    gc_buffer_free(&text);
    return status;
}

/* Answers the checker's table reader from the certificates that have just been checked. */
static check_outcome report_entry(void *context, const char *name, const check_report **lent) {
    static _Thread_local check_report last;
    check_report *report = &last;
    *lent = report;
    const gc_plan *source = context;
    const gc_entry *entry = gc_plan_named(source, name);
    *report = (check_report){.text = "the manifest has no such board"};
    if (!entry) return OUTCOME_REJECTED;
    *report = (check_report){.length = entry->length,
                             .height = entry->height,
                             .run = source->spec.run,
                             .proof = entry->rule,
                             .is_transposable = true,
                             .lower = entry->lower,
                             .upper = entry->upper};
    return OUTCOME_VERIFIED;
}

/* The merged rows come from the certificates. A source whose own rows say otherwise has been
 * damaged or edited, and its owner should hear of that. */
static gridcert_status compare_rows(const char *path, gc_plan *source, gridcert_error *error) {
    gc_buffer text = {0};
    gridcert_status status = gc_folder_read(path, "table.csv", &text, error);
    check_request request = {.text = text.data, .size = text.size, .context = source};
    check_report report;
    check_verdict verdict =
        status ? CHECK_REJECTED
               : check_table(&request, &(check_table_files){.check = report_entry}, &report);
    gc_buffer_free(&text);
    if (status) return status;
    if (verdict == CHECK_NO_MEMORY) return gc_out_of_memory(error);
    if (verdict != CHECK_VERIFIED)
        return gc_fail(error, GRIDCERT_WRONG, "conflict: %s/table.csv: %s", path, report.text);
    size_t rows = gc_plan_summary(source).rows;
    if ((size_t)report.upper == rows) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_WRONG, "%s: %s/table.csv has %" PRId64 " rows, not %zu",
                   (size_t)report.upper < rows ? "gap" : "conflict", path, report.upper, rows);
}

static gridcert_status take_source(merger *self, void *context, gridcert_error *error) {
    (void)context;
    const char *path = self->paths[self->at];
    gc_plan *source = &self->sources[self->at];
    gridcert_status status = gc_for_each_entry(source, path, adopt, self, &self->budget, error);
    if (!status && source->count) status = compare_rows(path, source, error);
    if (!status && gc_plan_cites_theorem(source)) status = gc_folder_compare_theorem(path, error);
    return status;
}

/* A source that is also the target is read before any other can replace its certificates. */
static gridcert_status order_sources(merger *self, const char *const *sources, const char *folder,
                                     gridcert_error *error) {
    if (!self->count) return gc_fail(error, GRIDCERT_BAD_INPUT, "there is nothing to merge");
    self->sources = calloc(self->count, sizeof *self->sources);
    self->paths = calloc(self->count, sizeof *self->paths);
    if (!self->sources || !self->paths) return gc_out_of_memory(error);
    struct stat target, source;
    bool exists = stat(folder, &target) == 0;
    for (size_t k = 0; k < self->count; k++) {
        bool is_target = exists && stat(sources[k], &source) == 0 &&
                         source.st_dev == target.st_dev && source.st_ino == target.st_ino;
        self->paths[k] = is_target ? self->paths[0] : sources[k];
        if (is_target) self->paths[0] = sources[k];
    }
    return GRIDCERT_OK;
}

gridcert_status gridcert_table_merge(const char *const *sources, size_t count, const char *folder,
                                     unsigned formats, const gridcert_options *options,
                                     gridcert_table_summary *summary, gridcert_error *error) {
    merger self = {.count = count, .budget = gc_budget_start(options)};
    gridcert_table_summary counts = {0};
    gridcert_status status = order_sources(&self, sources, folder, error);
    if (!status) status = plan_whole(&self, formats, error);
    if (!status) status = refuse_gaps(&self, error);
    if (!status) status = gc_folder_open(&self.folder, folder, &self.whole, &self.budget, error);
    if (!status) {
        status = gc_for_each_entry(&self.whole, folder, resume, &self, &self.budget, error);
        if (!status) status = each_source(&self, take_source, NULL, error);
        if (!status) status = gc_folder_finish(&self.folder, &counts, error);
        gc_folder_close(&self.folder);
    }
    free(self.whole.entries);
    free(self.sources);
    free((void *)self.paths);
    if (summary) *summary = counts;
    return status;
}
