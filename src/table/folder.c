#include "src/table/folder.h"

#include "models/base/batch.h"
#include "src/table/formats.h"
#include "src/table/manifest.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The largest file that gridcert-check takes by default. */
static const size_t file_limit = CHECK_DEFAULT_MEMORY / 8;

bool gc_folder_has(const char *folder, const char *name) {
    char path[PATH_MAX];
    struct stat file;
    return !gc_path_in(folder, name, path, NULL) && lstat(path, &file) == 0;
}

gridcert_status gc_folder_read(const char *folder, const char *name, const gc_budget *budget,
                               gc_buffer *text, gridcert_error *error) {
    char path[PATH_MAX];
    GC_TRY(gc_path_in(folder, name, path, error));
    struct stat file;
    if (stat(path, &file) == 0 && (size_t)file.st_size <= file_limit)
        GC_TRY(gc_budget_afford(budget, (uint64_t)file.st_size, path, error));
    return gc_file_read(path, file_limit, budget, text, error);
}

gridcert_status gc_folder_read_manifest(const char *folder, gc_plan *plan, int64_t *version,
                                        gridcert_error *error) {
    *plan = (gc_plan){0};
    char path[PATH_MAX];
    GC_TRY(gc_path_in(folder, GC_MANIFEST_NAME, path, error));
    gc_buffer text = {0};
    gridcert_status status = gc_file_read(path, GC_MANIFEST_LIMIT, NULL, &text, error);
    if (!status) status = gc_manifest_parse(text.data, text.size, path, plan, version, error);
    gc_buffer_free(&text);
    return status;
}

gridcert_status gc_folder_write_manifest(const gc_folder *folder, gridcert_error *error) {
    char path[PATH_MAX];
    GC_TRY(gc_path_in(folder->path, GC_MANIFEST_NAME, path, error));
    gc_output output;
    GC_TRY(gc_output_open(&output, path, error));
    return gc_output_close(&output, gc_manifest_write(folder->plan, output.stream, error), error);
}

gridcert_status gc_folder_compare_theorem(const char *folder, const gridcert_theorem *theorem,
                                          gridcert_error *error) {
    char path[PATH_MAX];
    GC_TRY(gc_path_in(folder, GC_THEOREM_NAME, path, error));
    const size_t size = gridcert_theorem_describe(theorem).size;
    const char *text = gridcert_theorem_describe(theorem).text;
    gc_buffer copy = {0};
    gridcert_status status = gc_file_read(path, size, NULL, &copy, error);
    bool is_same = !status && copy.size == size && memcmp(copy.data, text, size) == 0;
    gc_buffer_free(&copy);
    if (is_same || status == GRIDCERT_FAILED) return status;
    return gc_fail(error, GRIDCERT_WRONG, "%s is not the theorem that the table rests on", path);
}

gridcert_status gc_folder_list(const char *folder, const gc_plan *plan, const gc_budget *budget,
                               gridcert_error *error) {
    char path[PATH_MAX];
    GC_TRY(gc_path_in(folder, GC_CERTIFICATES_NAME, path, error));
    DIR *listing = opendir(path);
    if (!listing && (errno == ENOENT || errno == ENOTDIR)) return GRIDCERT_OK;
    if (!listing) return gc_system_failure(error, "read", path);
    gridcert_status status = GRIDCERT_OK;
    for (const struct dirent *file; !status && (file = readdir(listing));) {
        char name[sizeof GC_CERTIFICATES_NAME + sizeof file->d_name];
        snprintf(name, sizeof name, GC_CERTIFICATES_NAME "/%s", file->d_name);
        gc_entry *entry = gc_plan_named(plan, name);
        if (!entry) continue;
        entry->has_file = true;
        status = gc_budget_poll(budget, error);
    }
    closedir(listing);
    return status;
}

/* `since` may be NULL. If not, only a file that has changed since then is read. */
static gridcert_status guard_views(const gc_folder *folder, const struct timespec *since,
                                   const gc_budget *budget, gridcert_error *error) {
    gc_batch views = {.folder = folder->path};
    gridcert_status status = GRIDCERT_OK;
    for (const gc_table_format *format = gc_table_formats;
         !status && format < gc_table_formats + GC_TABLE_FORMATS; format++) {
        char path[PATH_MAX];
        struct stat file;
        status = gc_path_in(folder->path, format->file, path, error);
        if (status || !gc_plan_wants(folder->plan, format->flags) || stat(path, &file) != 0)
            continue;
        if (since && (file.st_ctim.tv_sec != since->tv_sec ? file.st_ctim.tv_sec < since->tv_sec
                                                           : file.st_ctim.tv_nsec < since->tv_nsec))
            continue;
        status = gc_batch_guard(&views, format->file, format->form, budget, error);
    }
    gc_batch_release(&views);
    return status;
}

gridcert_status gc_folder_guard_views(gc_folder *folder, const gc_budget *budget,
                                      gridcert_error *error) {
    clock_gettime(CLOCK_REALTIME_COARSE, &folder->guarded_at);
    return guard_views(folder, NULL, budget, error);
}

gridcert_status gc_folder_guard_theorem(const gc_folder *folder, gridcert_error *error) {
    char path[PATH_MAX];
    GC_TRY(gc_path_in(folder->path, GC_THEOREM_NAME, path, error));
    return gc_form_guard(&gc_theorem_form, path, NULL, NULL, error);
}

gridcert_status gc_folder_guard_certificate(const gc_folder *folder, const gc_entry *entry,
                                            const gc_budget *budget, gridcert_error *error) {
    char name[GC_ENTRY_NAME_SIZE], path[PATH_MAX];
    GC_TRY(gc_path_in(folder->path, gc_plan_name_of(folder->plan, entry, name), path, error));
    return gc_form_guard(&gc_certificate_form, path, NULL, budget, error);
}

static gridcert_status remove_views(const gc_folder *folder, gridcert_error *error) {
    GC_TRY(guard_views(folder, &folder->guarded_at, NULL, error));
    for (size_t k = GC_TABLE_FORMATS; k-- > 0;) {
        if (!gc_plan_wants(folder->plan, gc_table_formats[k].flags)) continue;
        char path[PATH_MAX];
        GC_TRY(gc_path_in(folder->path, gc_table_formats[k].file, path, error));
        if (unlink(path) != 0 && errno != ENOENT) return gc_system_failure(error, "remove", path);
    }
    return GRIDCERT_OK;
}

static gridcert_status write_file(const gc_folder *folder, const char *name, const char *text,
                                  size_t size, gridcert_error *error) {
    char path[PATH_MAX];
    GC_TRY(gc_path_in(folder->path, name, path, error));
    return gc_file_write(path, text, size, error);
}

gridcert_status gc_folder_store(const gc_folder *folder, gc_entry *entry, gc_finding *found,
                                const char *text, size_t size, gridcert_error *error) {
    if (!gc_entry_gains_from(entry, found)) return GRIDCERT_OK;
    /* An earlier table.csv would no longer match this certificate, so it goes first. */
    if (entry->has_file) GC_TRY(remove_views(folder, error));
    char name[GC_ENTRY_NAME_SIZE];
    GC_TRY(write_file(folder, gc_plan_name_of(folder->plan, entry, name), text, size, error));
    entry->has_file = true;
    gc_entry_take(entry, found);
    return GRIDCERT_OK;
}

static gridcert_status copy_theorem(const gc_folder *folder, gridcert_error *error) {
    const gridcert_theorem *theorem = folder->plan->theorem;
    if (!gc_folder_compare_theorem(folder->path, theorem, NULL)) return GRIDCERT_OK;
    GC_TRY(gc_folder_guard_theorem(folder, error));
    const size_t size = gridcert_theorem_describe(theorem).size;
    const char *text = gridcert_theorem_describe(theorem).text;
    return write_file(folder, GC_THEOREM_NAME, text, size, error);
}

static gridcert_status write_view(gc_batch *views, const gc_plan *plan,
                                  const gc_table_format *format, const gc_budget *budget,
                                  gridcert_table_summary *summary, gridcert_error *error) {
    GC_TRY(gc_batch_begin(views, format->file, error));
    gridcert_error cause;
    gridcert_status status =
        gc_format_write(format, plan, views->output.stream, budget, summary, &cause);
    if (status) gc_describe(error, "%s, so %s is not written", cause.message, views->path);
    return gc_batch_end(views, status, error);
}

static gridcert_status write_views(const gc_folder *folder, const gc_budget *budget,
                                   gridcert_table_summary *summary, gridcert_error *error) {
    gc_batch views = {.folder = folder->path};
    gridcert_status status = GRIDCERT_OK;
    for (size_t k = 0; !status && k < GC_TABLE_FORMATS; k++)
        if (gc_plan_wants(folder->plan, gc_table_formats[k].flags))
            status = write_view(&views, folder->plan, &gc_table_formats[k], budget, summary, error);
    /* A long run gives the user time to edit what it is about to replace. */
    if (!status) status = guard_views(folder, &folder->guarded_at, NULL, error);
    /* The manifest comes before the files that it shows to be the table's own. */
    if (!status) status = gc_folder_write_manifest(folder, error);
    if (!status) status = gc_batch_commit(&views, error);
    gc_batch_release(&views);
    return status;
}

gridcert_status gc_folder_finish(const gc_folder *folder, const gc_budget *budget,
                                 gridcert_table_summary *summary, gridcert_error *error) {
    gc_plan *plan = folder->plan;
    if (gc_plan_has_basis(plan, GC_BASIS_THEOREM)) gc_plan_name_theorem(plan);
    plan->has_bare_rows = gc_plan_has_basis(plan, GC_BASIS_NONE);
    if (*plan->theorem_hash || (plan->theorem && gc_plan_has_basis(plan, GC_BASIS_CITATION)))
        GC_TRY(copy_theorem(folder, error));
    gridcert_table_summary counts = gc_plan_summary(plan);
    GC_TRY(write_views(folder, budget, &counts, error));

    *summary = counts;
    summary->written = true;
    if (!summary->undecided) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_UNDECIDED, "%zu of %zu rows are undecided, and hold bounds%s",
                   summary->undecided, summary->rows,
                   gc_plan_wants(plan, GC_TABLE_COUNTS) ? " or no count" : "");
}
