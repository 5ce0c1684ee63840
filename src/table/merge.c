/* Joining tables. The merged rows come from the certificates, and never from a source's rows. */
#include "models/base/file.h"
#include "src/table/claim.h"
#include "src/table/each.h"
#include "src/table/entry.h"
#include "src/table/formats.h"
#include "src/table/rows.h"
#include "verify/engines/theorem/theorem.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *path;
    gc_plan plan; /* Listed only while it is at hand. */
} source;

typedef struct {
    source *sources;
    size_t count;
    gc_plan whole;         /* It borrows the first source's rule. */
    gridcert_theorem *own; /* A user's theorem that the sources rest on, or NULL. */
    gc_folder folder;
    gc_budget budget;
    source *current;
    bool *is_supplied; /* By entry of the whole. */
} merger;

static void widen(gridcert_range *range, gridcert_range other) {
    if (other.first < range->first) range->first = other.first;
    if (other.last > range->last) range->last = other.last;
}

static gridcert_status span_source(merger *self, const source *next, gridcert_error *error) {
    gc_plan *whole = &self->whole;
    const gc_plan *plan = &next->plan;
    char first[GC_ENTRY_NAME_SIZE], second[GC_ENTRY_NAME_SIZE];
    if (!gc_plan_matches(whole, plan))
        return gc_fail(error, GRIDCERT_WRONG, "conflict: %s is of %s, but %s of %s",
                       self->sources[0].path, gc_plan_describe(whole, first), next->path,
                       gc_plan_describe(plan, second));
    if (!*whole->theorem_hash) memcpy(whole->theorem_hash, plan->theorem_hash, CHECK_HASH_SIZE);
    if (*plan->theorem_hash && strcmp(whole->theorem_hash, plan->theorem_hash) != 0)
        return gc_fail(error, GRIDCERT_WRONG,
                       "conflict: %s rests on another theorem than a folder before it", next->path);
    widen(&whole->spec.length, plan->spec.length);
    widen(&whole->spec.height, plan->spec.height);
    whole->spec.formats |= plan->spec.formats;
    whole->is_squares &= plan->is_squares;
    return GRIDCERT_OK;
}

/* Plans the table that spans the ranges of all the sources. */
static gridcert_status plan_whole(merger *self, unsigned formats, gridcert_error *error) {
    gc_plan *whole = &self->whole;
    for (source *next = self->sources; next < self->sources + self->count; next++) {
        int64_t version;
        GC_TRY(gc_folder_read_manifest(next->path, &next->plan, &version, error));
        if (next == self->sources) *whole = next->plan;
        GC_TRY(span_source(self, next, error));
    }
    whole->spec.shard = whole->spec.shards = 1;
    whole->spec.formats |= formats;
    GC_TRY(gc_plan_validate(whole, error));
    GC_TRY(gc_formats_validate(whole, error));
    GC_TRY(gc_plan_list(whole, &self->budget, error));
    return gc_entries_start(whole, &self->budget, error);
}

/* A theorem of the user's own is verified here, once. Each source's copy is compared with it. */
static gridcert_status find_theorem(merger *self, gridcert_error *error) {
    gc_plan *whole = &self->whole;
    whole->theorem = gc_plan_stored_theorem(whole);
    if (!*whole->theorem_hash) return GRIDCERT_OK;
    const source *holder = self->sources;
    while (!*holder->plan.theorem_hash) holder++;
    whole->theorem = gc_theorem_stored_as(whole->theorem_hash);
    if (!whole->theorem) {
        char path[PATH_MAX];
        GC_TRY(gc_path_in(holder->path, GC_THEOREM_NAME, path, error));
        gridcert_status status =
            gridcert_theorem_read(path, &self->budget.options, &self->own, error);
        if (status) return status == GRIDCERT_BAD_INPUT ? GRIDCERT_WRONG : status;
        whole->theorem = self->own;
    }
    whole->theorem = gridcert_theorem_for(whole->theorem, whole->rule, whole->is_triangles);
    if (whole->theorem &&
        strcmp(gridcert_theorem_describe(whole->theorem).sha256, whole->theorem_hash) == 0)
        return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_WRONG,
                   "%s/" GC_THEOREM_NAME " is not the theorem that the table rests on",
                   holder->path);
}

typedef gridcert_status source_job(merger *self, gridcert_error *error);

static gridcert_status each_source(merger *self, source_job *job, gridcert_error *error) {
    for (size_t k = 0; k < self->count; k++) {
        self->current = &self->sources[k];
        uint64_t held = self->budget.held;
        GC_TRY(gc_plan_list(&self->current->plan, &self->budget, error));
        GC_TRY(job(self, error));
        gc_plan_unlist(&self->current->plan);
        self->budget.held = held;
        GC_TRY(gc_budget_poll(&self->budget, error));
    }
    return GRIDCERT_OK;
}

static gc_entry *in_whole(const merger *self, const gc_entry *entry) {
    return gc_plan_find(&self->whole, entry->length, entry->height);
}

static gridcert_status mark_supplied(merger *self, gridcert_error *error) {
    const gc_plan *plan = &self->current->plan;
    for (size_t k = 0; k < plan->count; k++)
        self->is_supplied[in_whole(self, &plan->entries[k]) - self->whole.entries] = true;
    if (gc_folder_has(self->current->path, GC_TABLE_NAME)) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_WRONG, "gap: %s is unfinished; run its table command again",
                   self->current->path);
}

/* Needs only the manifests, so that a missing shard is named before any long check. */
static gridcert_status refuse_gaps(merger *self, gridcert_error *error) {
    const gc_plan *whole = &self->whole;
    self->is_supplied = calloc(whole->count, sizeof *self->is_supplied);
    if (!self->is_supplied) return gc_out_of_memory(error);
    GC_TRY(each_source(self, mark_supplied, error));
    size_t missing = 0, first = 0;
    for (size_t k = 0; k < whole->count; k++) {
        if (self->is_supplied[k]) continue;
        if (!missing) first = k;
        missing++;
    }
    if (!missing) return GRIDCERT_OK;

    char hint[GC_ENTRY_NAME_SIZE] = "";
    int64_t shards = self->sources[0].plan.spec.shards;
    if (shards > 1)
        snprintf(hint, sizeof hint, ", of shard %" PRId64 "/%" PRId64, (int64_t)first % shards + 1,
                 shards);
    return gc_fail(
        error, GRIDCERT_WRONG,
        "gap: no folder holds %zu of the %zu boards; the first is %" PRId32 "x%" PRId32 "%s",
        missing, whole->count, whole->entries[first].length, whole->entries[first].height, hint);
}

/* A false certificate is refused later, if a row names it. */
static gridcert_status adopt(void *context, gc_entry *entry, const gc_budget *share,
                             gridcert_error *error) {
    const merger *self = context;
    const source *from = self->current;
    gc_buffer text = {0};
    gc_finding found = {0};
    gridcert_status status =
        gc_entry_check(from->path, &from->plan, entry, share, &text, &found, error);
    if (!status) {
        gc_finding copy = found;
        copy.count = found.count ? strdup(found.count) : NULL;
        status = found.count && !copy.count ? gc_out_of_memory(error)
                                            : gc_folder_store(&self->folder, in_whole(self, entry),
                                                              &copy, text.data, text.size, error);
        free(copy.count);
        gc_entry_take(entry, &found);
    }
    free(found.count);
    gc_buffer_free(&text);
    return status == GRIDCERT_WRONG ? GRIDCERT_OK : status;
}

static gridcert_status take_source(merger *self, gridcert_error *error) {
    const char *path = self->current->path;
    gc_plan *plan = &self->current->plan;
    const gc_entry_pass pass = {path, gc_entry_has_file, adopt, self, .may_leave_open = false};
    GC_TRY(gc_folder_list(path, plan, &self->budget, error));
    GC_TRY(gc_for_each_entry(plan, &pass, &self->budget, error));
    if (*plan->theorem_hash)
        plan->theorem = self->whole.theorem;
    else if (gc_plan_has_basis(plan, GC_BASIS_CITATION))
        plan->theorem = gc_plan_stored_theorem(plan);
    GC_TRY(gc_rows_compare(path, plan, &self->budget, error));
    return plan->theorem ? gc_folder_compare_theorem(path, plan->theorem, error) : GRIDCERT_OK;
}

static gridcert_status fill_folder(merger *self, gridcert_table_summary *summary,
                                   gridcert_error *error) {
    GC_TRY(gc_entries_resume(&self->folder, &self->budget, error));
    GC_TRY(each_source(self, take_source, error));
    if (*self->whole.theorem_hash) gc_entries_rest_on_theorem(&self->whole);
    return gc_folder_finish(&self->folder, &self->budget, summary, error);
}

/* Whether `folder` holds a finished table of the same puzzle as `other`. Any other folder is
 * refused later, if it is in the way. */
static gridcert_status find_like_table(const char *folder, const char *other, bool *is_alike,
                                       gridcert_error *error) {
    *is_alike = false;
    if (!gc_folder_has(folder, GC_TABLE_NAME)) return GRIDCERT_OK;
    gc_plan held, plan = {0};
    int64_t version;
    gridcert_status status = gc_folder_read_manifest(folder, &held, &version, error);
    if (!status) status = gc_folder_read_manifest(other, &plan, &version, error);
    *is_alike = !status && gc_plan_matches(&held, &plan);
    gc_plan_release(&held);
    gc_plan_release(&plan);
    return status == GRIDCERT_BAD_INPUT ? GRIDCERT_OK : status;
}

/* A table that the target holds is a source too, so that none of its rows is lost. It is read
 * first, before any other can replace its certificates. */
static gridcert_status order_sources(merger *self, const char *const *paths, size_t count,
                                     const char *folder, gridcert_error *error) {
    if (!count) return gc_fail(error, GRIDCERT_BAD_INPUT, "there is nothing to merge");
    self->sources = calloc(count + 1, sizeof *self->sources);
    if (!self->sources) return gc_out_of_memory(error);
    struct stat target, file;
    const bool exists = stat(folder, &target) == 0;
    bool is_source;
    GC_TRY(find_like_table(folder, paths[0], &is_source, error));
    for (size_t k = 0; k < count; k++) {
        if (exists && stat(paths[k], &file) == 0 && file.st_dev == target.st_dev &&
            file.st_ino == target.st_ino)
            is_source = true;
        else
            self->sources[self->count++].path = paths[k];
    }
    if (!is_source) return GRIDCERT_OK;
    memmove(self->sources + 1, self->sources, self->count++ * sizeof *self->sources);
    self->sources[0].path = folder;
    return GRIDCERT_OK;
}

static gridcert_status merge(merger *self, const char *folder, unsigned formats,
                             gridcert_table_summary *summary, gridcert_error *error) {
    GC_TRY(plan_whole(self, formats, error));
    GC_TRY(refuse_gaps(self, error));
    GC_TRY(find_theorem(self, error));
    bool needs_theorem = *self->whole.theorem_hash;
    GC_TRY(
        gc_folder_open(&self->folder, folder, &self->whole, needs_theorem, &self->budget, error));
    gridcert_status status = fill_folder(self, summary, error);
    gc_folder_close(&self->folder);
    return status;
}

gridcert_status gridcert_table_merge(const char *const *sources, size_t count, const char *folder,
                                     unsigned formats, bool shows_blanks,
                                     const gridcert_options *options,
                                     gridcert_table_summary *summary, gridcert_error *error) {
    if (shows_blanks) formats |= GC_TABLE_BLANKS;
    merger self = {.budget = gc_budget_start(options)};
    gridcert_table_summary counts = {0};
    gridcert_status status = order_sources(&self, sources, count, folder, error);
    if (!status) status = merge(&self, folder, formats, &counts, error);
    gc_plan_unlist(&self.whole);
    for (size_t k = 0; k < self.count; k++) gc_plan_release(&self.sources[k].plan);
    free(self.sources);
    free(self.is_supplied);
    gridcert_theorem_free(self.own);
    if (summary) *summary = counts;
    return status;
}
