#include "src/table/folder.h"

#include "models/support/error.h"
#include "models/support/file.h"
#include "src/table/formats.h"
#include "src/table/manifest.h"
#include "verify/check/check.h"

#include <gridcert/prove.h>
#include <gridcert/theorem.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { LOCK_POLL_NANOSECONDS = 20 * 1000 * 1000 };

/* The largest file that gridcert-check takes by default. */
static const size_t file_limit = CHECK_DEFAULT_MEMORY / 8;

static const char manifest_name[] = "manifest.txt", theorem_name[] = "theorem.cert";

gridcert_status gc_folder_path(const char *folder, const char *name, char path[PATH_MAX],
                               gridcert_error *error) {
    if (!*folder) return gc_fail(error, GRIDCERT_BAD_INPUT, "the folder's name is empty");
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (snprintf(path, PATH_MAX, "%s%s%s", folder, slash, name) < PATH_MAX) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "the path '%.60s...' is too long", folder);
}

gridcert_status gc_folder_read(const char *folder, const char *name, gc_buffer *text,
                               gridcert_error *error) {
    char path[PATH_MAX];
    gridcert_status status = gc_folder_path(folder, name, path, error);
    return status ? status : gc_file_read(path, file_limit, text, error);
}

gridcert_status gc_folder_read_manifest(const char *folder, gc_plan *plan, int64_t *version,
                                        gridcert_error *error) {
    char path[PATH_MAX];
    gc_buffer text = {0};
    gridcert_status status = gc_folder_path(folder, manifest_name, path, error);
    if (!status) status = gc_file_read(path, GC_MANIFEST_LIMIT, &text, error);
    if (!status) status = gc_manifest_parse(text.data, text.size, path, plan, version, error);
    gc_buffer_free(&text);
    return status;
}

gridcert_status gc_folder_compare_theorem(const char *folder, gridcert_error *error) {
    size_t size;
    const char *theorem = gridcert_theorem_certificate(&size);
    gc_buffer copy = {0};
    gridcert_status status = gc_folder_read(folder, theorem_name, &copy, error);
    if (!status && (copy.size != size || memcmp(copy.data, theorem, size) != 0))
        status = gc_fail(error, GRIDCERT_WRONG, "%s/%s is not the theorem that the table cites",
                         folder, theorem_name);
    gc_buffer_free(&copy);
    return status == GRIDCERT_BAD_INPUT ? GRIDCERT_WRONG : status;
}

static gridcert_status write_view(const gc_folder *folder, const char *name,
                                  void (*write_text)(const gc_plan *plan, FILE *stream),
                                  gridcert_error *error) {
    char path[PATH_MAX];
    gc_output output;
    gridcert_status status = gc_folder_path(folder->path, name, path, error);
    if (!status) status = gc_output_open(&output, path, error);
    if (status) return status;
    write_text(folder->plan, output.stream);
    return gc_output_close(&output, GRIDCERT_OK, error);
}

/* The system drops the lock when its holder dies, so none is ever left behind. */
static gridcert_status take_lock(gc_folder *folder, const gc_budget *budget,
                                 gridcert_error *error) {
    char path[PATH_MAX];
    gridcert_status status = gc_folder_path(folder->path, ".lock", path, error);
    if (status) return status;
    folder->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (folder->lock < 0) return gc_system_failure(error, "write", path);
    while (!status && flock(folder->lock, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) return gc_system_failure(error, "lock", path);
        gc_budget_progress(budget, "waiting for another run in this folder", 0, 0);
        nanosleep(&(struct timespec){.tv_nsec = LOCK_POLL_NANOSECONDS}, NULL);
        status = gc_budget_poll(budget, error);
    }
    return status;
}

/* A killed run leaves the files that it was writing. They do no harm, so neither does a failure. */
static void remove_leftovers(const char *path) {
    DIR *listing = opendir(path);
    if (!listing) return;
    for (const struct dirent *file; (file = readdir(listing));)
        if (fnmatch(".gridcert-*.tmp", file->d_name, 0) == 0)
            unlinkat(dirfd(listing), file->d_name, 0);
    closedir(listing);
}

static gridcert_status claim(const gc_folder *folder, gridcert_error *error) {
    gc_plan *plan = folder->plan, held;
    int64_t version = GC_MANIFEST_VERSION;
    gridcert_status status = gc_folder_read_manifest(folder->path, &held, &version, error);
    /* A manifest that is missing or damaged is written afresh; the certificates do not need it. */
    if (status == GRIDCERT_BAD_INPUT && version == GC_MANIFEST_VERSION)
        return write_view(folder, manifest_name, gc_manifest_write, error);
    if (status) return status;
    if (held.spec.run != plan->spec.run || held.method != plan->method)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s holds a table of run %d by method %s; choose another folder",
                       folder->path, held.spec.run, gridcert_method_name(held.method));
    plan->spec.formats |= held.spec.formats;
    return GRIDCERT_OK;
}

gridcert_status gc_folder_open(gc_folder *folder, const char *path, gc_plan *plan,
                               const gc_budget *budget, gridcert_error *error) {
    *folder = (gc_folder){.path = path, .plan = plan, .lock = -1};
    char certificates[PATH_MAX];
    gridcert_status status = gc_folder_path(path, "certificates", certificates, error);
    if (!status) status = gc_make_folder(certificates, error);
    if (!status) status = take_lock(folder, budget, error);
    if (!status) {
        remove_leftovers(path);
        remove_leftovers(certificates);
        status = claim(folder, error);
    }
    if (status) gc_folder_close(folder);
    return status;
}

static bool is_wanted(const gc_plan *plan, const gc_table_format *format) {
    return (plan->spec.formats & format->flag) == format->flag;
}

static gridcert_status remove_views(const gc_folder *folder, gridcert_error *error) {
    for (size_t k = GC_TABLE_FORMATS; k-- > 0;) {
        char path[PATH_MAX];
        if (!is_wanted(folder->plan, &gc_table_formats[k])) continue;
        gridcert_status status =
            gc_folder_path(folder->path, gc_table_formats[k].file, path, error);
        if (status) return status;
        if (unlink(path) != 0 && errno != ENOENT) return gc_system_failure(error, "remove", path);
    }
    return GRIDCERT_OK;
}

gridcert_status gc_folder_store(const gc_folder *folder, gc_entry *entry, const gc_entry *found,
                                const char *text, size_t size, gridcert_error *error) {
    if (!gc_entry_improves(found, entry)) return GRIDCERT_OK;
    /* An earlier table.csv would no longer match this certificate, so it goes first. */
    gridcert_status status = entry->rule ? remove_views(folder, error) : GRIDCERT_OK;
    char name[GC_ENTRY_NAME_SIZE], path[PATH_MAX];
    if (!status)
        status =
            gc_folder_path(folder->path, gc_plan_name_of(folder->plan, entry, name), path, error);
    if (!status) status = gc_file_write(path, text, size, error);
    if (status) return status;
    /* The sides stay untouched, since other threads search the entries by them. */
    entry->lower = found->lower;
    entry->upper = found->upper;
    entry->rule = found->rule;
    return GRIDCERT_OK;
}

static void write_theorem(const gc_plan *plan, FILE *stream) {
    (void)plan;
    size_t size;
    const char *text = gridcert_theorem_certificate(&size);
    fwrite(text, 1, size, stream);
}

gridcert_status gc_folder_finish(const gc_folder *folder, gridcert_table_summary *summary,
                                 gridcert_error *error) {
    const gc_plan *plan = folder->plan;
    gridcert_status status = GRIDCERT_OK;
    if (gc_plan_cites_theorem(plan) && gc_folder_compare_theorem(folder->path, NULL))
        status = write_view(folder, theorem_name, write_theorem, error);
    if (!status) status = write_view(folder, manifest_name, gc_manifest_write, error);
    for (size_t k = 0; k < GC_TABLE_FORMATS && !status; k++)
        if (is_wanted(plan, &gc_table_formats[k]))
            status = write_view(folder, gc_table_formats[k].file, gc_table_formats[k].write, error);
    if (status) return status;

    *summary = gc_plan_summary(plan);
    summary->written = true;
    if (!summary->undecided) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_UNDECIDED, "%zu of %zu rows are undecided, and hold bounds",
                   summary->undecided, summary->rows);
}

void gc_folder_close(gc_folder *folder) {
    if (folder->lock >= 0) close(folder->lock);
    folder->lock = -1;
}
