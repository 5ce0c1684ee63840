#include "src/table/claim.h"

#include "models/base/form.h"
#include "src/table/formats.h"
#include "src/table/manifest.h"
#include "verify/engines/theorem/theorem.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { LOCK_POLL_NANOSECONDS = 20 * 1000 * 1000 };

static const char lock_name[] = ".lock";

/* The system drops the lock when its holder dies, so none is ever left behind. */
static gridcert_status take_lock(gc_folder *folder, const gc_budget *budget,
                                 gridcert_error *error) {
    char path[PATH_MAX];
    GC_TRY(gc_path_in(folder->path, lock_name, path, error));
    folder->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (folder->lock < 0) return gc_system_failure(error, "write", path);
    while (flock(folder->lock, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) return gc_system_failure(error, "lock", path);
        gc_budget_progress(budget, "waiting for another run in this folder", 0, 0);
        nanosleep(&(struct timespec){.tv_nsec = LOCK_POLL_NANOSECONDS}, NULL);
        GC_TRY(gc_budget_poll(budget, error));
    }
    return GRIDCERT_OK;
}

/* A killed run leaves the files that it was writing. They do no harm, so neither does a failure. */
static void remove_leftovers(const char *path, const gc_budget *budget) {
    DIR *listing = opendir(path);
    if (!listing) return;
    for (const struct dirent *file; (file = readdir(listing)) && !gc_budget_poll(budget, NULL);)
        if (fnmatch(".gridcert-*.tmp", file->d_name, 0) == 0)
            unlinkat(dirfd(listing), file->d_name, 0);
    closedir(listing);
}

static gridcert_status refuse_file(const gc_folder *folder, const char *name,
                                   gridcert_error *error) {
    if (!gc_folder_has(folder->path, name)) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "%s has a %s that is not part of a table; move it, or choose another folder",
                   folder->path, name);
}

/* `held` is the table that the folder holds, or NULL. */
static gridcert_status refuse_views(const gc_folder *folder, const gc_plan *held,
                                    gridcert_error *error) {
    for (size_t k = 0; k < GC_TABLE_FORMATS; k++) {
        unsigned flags = gc_table_formats[k].flags;
        if (gc_plan_wants(folder->plan, flags) && !(held && gc_plan_wants(held, flags)))
            GC_TRY(refuse_file(folder, gc_table_formats[k].file, error));
    }
    return GRIDCERT_OK;
}

/* `hash` is the theorem_hash of the table that the folder holds, or NULL if it holds none. */
static gridcert_status claim_theorem(const gc_folder *folder, const char *hash, bool needs_theorem,
                                     gridcert_error *error) {
    gc_plan *plan = folder->plan;
    if (hash && *hash && !gc_theorem_stored_as(hash) && strcmp(hash, plan->theorem_hash) != 0)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the table in %s rests on the " GC_THEOREM_NAME " there; give that theorem "
                       "again, or choose another folder",
                       folder->path);
    if (!plan->theorem || !gc_folder_has(folder->path, GC_THEOREM_NAME)) return GRIDCERT_OK;
    /* A manifest does not name the theorem that run 3's certificates cite. */
    if (hash && (*hash || gc_plan_is_cited_whole(plan))) {
        gridcert_status status = gc_folder_guard_theorem(folder, error);
        if (status != GRIDCERT_BAD_INPUT || needs_theorem) return status;
    } else {
        gridcert_status status = gc_folder_compare_theorem(folder->path, plan->theorem, error);
        if (status != GRIDCERT_WRONG) return status;
        if (needs_theorem) return refuse_file(folder, GC_THEOREM_NAME, error);
    }
    plan->theorem = NULL;
    return GRIDCERT_OK;
}

static gridcert_status claim_table(const gc_folder *folder, const gc_plan *held, bool needs_theorem,
                                   gridcert_error *error) {
    gc_plan *plan = folder->plan;
    char text[GC_ENTRY_NAME_SIZE];
    if (!gc_plan_matches(plan, held))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s holds a table of %s; choose another folder",
                       folder->path, gc_plan_describe(held, text));
    plan->spec.formats |= held->spec.formats;
    GC_TRY(gc_plan_validate(plan, error));
    GC_TRY(refuse_views(folder, held, error));
    return claim_theorem(folder, held->theorem_hash, needs_theorem, error);
}

/* A table whose manifest is lost or cut short is still known by its certificates, which need none.
 */
static gridcert_status claim_unlabelled(const gc_folder *folder, bool was_table, bool needs_theorem,
                                        const gc_budget *budget, gridcert_error *error) {
    const gc_plan *plan = folder->plan;
    bool has_files = false;
    for (const gc_entry *entry = plan->entries; entry < plan->entries + plan->count; entry++) {
        has_files |= entry->has_file;
        if (entry->has_file) GC_TRY(gc_folder_guard_certificate(folder, entry, budget, error));
    }
    if (was_table || has_files) return claim_theorem(folder, "", needs_theorem, error);
    GC_TRY(refuse_views(folder, NULL, error));
    GC_TRY(refuse_file(folder, GC_MANIFEST_NAME, error));
    return claim_theorem(folder, NULL, needs_theorem, error);
}

/* Changes nothing on disk. */
static gridcert_status claim(gc_folder *folder, bool needs_theorem, const gc_budget *budget,
                             bool *has_manifest, gridcert_error *error) {
    char manifest[PATH_MAX];
    GC_TRY(gc_path_in(folder->path, GC_MANIFEST_NAME, manifest, error));
    GC_TRY(gc_folder_list(folder->path, folder->plan, budget, error));
    gc_plan held;
    int64_t version = 0;
    gridcert_status status = gc_folder_read_manifest(folder->path, &held, &version, error);
    *has_manifest = !status;
    if (*has_manifest)
        status = claim_table(folder, &held, needs_theorem, error);
    else if (status == GRIDCERT_BAD_INPUT && version <= GC_MANIFEST_LATEST)
        status = claim_unlabelled(folder, version, needs_theorem, budget, error);
    gc_plan_release(&held);
    GC_TRY(status);
    GC_TRY(gc_form_guard(&gc_manifest_form, manifest, NULL, budget, error));
    return gc_folder_guard_views(folder, budget, error);
}

static gridcert_status open_folder(gc_folder *folder, bool needs_theorem, const gc_budget *budget,
                                   gridcert_error *error) {
    char certificates[PATH_MAX];
    GC_TRY(gc_path_in(folder->path, GC_CERTIFICATES_NAME, certificates, error));
    /* A folder that no run has been in is judged first, so that a refusal leaves no lock there. If
     * another run enters it meanwhile, the files in the way may be that run's. */
    bool has_manifest;
    if (!gc_folder_has(folder->path, lock_name)) {
        gridcert_status status = claim(folder, needs_theorem, budget, &has_manifest, error);
        if (status && !gc_folder_has(folder->path, lock_name)) return status;
    }
    GC_TRY(gc_make_folder(folder->path, error));
    GC_TRY(take_lock(folder, budget, error));
    GC_TRY(claim(folder, needs_theorem, budget, &has_manifest, error));
    GC_TRY(gc_make_folder(certificates, error));
    remove_leftovers(folder->path, budget);
    remove_leftovers(certificates, budget);
    return has_manifest ? GRIDCERT_OK : gc_folder_write_manifest(folder, error);
}

gridcert_status gc_folder_open(gc_folder *folder, const char *path, gc_plan *plan,
                               bool needs_theorem, const gc_budget *budget, gridcert_error *error) {
    *folder = (gc_folder){.path = path, .plan = plan, .lock = -1};
    gridcert_status status = open_folder(folder, needs_theorem, budget, error);
    if (status) gc_folder_close(folder);
    return status;
}

void gc_folder_close(gc_folder *folder) {
    if (folder->lock >= 0) close(folder->lock);
    folder->lock = -1;
}
