/* A table's folder. The certificates are the only record of progress: each is written in one step
 * and checked whenever it is read, and the other files are written from them. */
#ifndef GC_TABLE_FOLDER_H
#define GC_TABLE_FOLDER_H

#include "models/support/budget.h"
#include "models/support/buffer.h"
#include "src/table/plan.h"

#include <limits.h>

typedef struct gc_folder {
    const char *path; /**< Borrowed. */
    gc_plan *plan;    /**< Borrowed. */
    int lock;
} gc_folder;

/** Refuses a path that is too long. */
gridcert_status gc_folder_path(const char *folder, const char *name, char path[PATH_MAX],
                               gridcert_error *error);

/** Appends one file of the folder to `text`, which the caller frees whatever the status. */
gridcert_status gc_folder_read(const char *folder, const char *name, gc_buffer *text,
                               gridcert_error *error);

/** Reads the manifest, as gc_manifest_parse does. */
gridcert_status gc_folder_read_manifest(const char *folder, gc_plan *plan, int64_t *version,
                                        gridcert_error *error);

/** GRIDCERT_WRONG unless the folder's theorem.cert is the library's theorem. */
gridcert_status gc_folder_compare_theorem(const char *folder, gridcert_error *error);

/** Makes the folder, waits until no other call works in it, and claims it for the plan's run and
 *  method. Adds the formats that it was last written in to the plan. Close it if this succeeds. */
gridcert_status gc_folder_open(gc_folder *folder, const char *path, gc_plan *plan,
                               const gc_budget *budget, gridcert_error *error);

/** If `found` improves on `entry`, writes its certificate and updates `entry`. Threads may store
 *  different entries at once. */
gridcert_status gc_folder_store(const gc_folder *folder, gc_entry *entry, const gc_entry *found,
                                const char *text, size_t size, gridcert_error *error);

/** Writes table.csv and its companions once every entry has a certificate, and counts the rows.
 *  GRIDCERT_UNDECIDED if some hold only bounds. */
gridcert_status gc_folder_finish(const gc_folder *folder, gridcert_table_summary *summary,
                                 gridcert_error *error);

void gc_folder_close(gc_folder *folder);

#endif
