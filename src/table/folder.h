/* A table's folder. The certificates are the only record of progress: each is written in one step
 * and checked whenever it is read, and the other files are written from them. */
#ifndef GC_TABLE_FOLDER_H
#define GC_TABLE_FOLDER_H

#include "models/base/buffer.h"
#include "src/table/plan.h"

#include <limits.h>
#include <time.h>

typedef struct gc_folder {
    const char *path; /**< Borrowed. */
    gc_plan *plan;    /**< Borrowed, and listed. */
    int lock;
    struct timespec guarded_at; /**< When its views were last seen to be unedited. */
} gc_folder;

/** Whether the folder has anything of this name. */
bool gc_folder_has(const char *folder, const char *name);

/** Appends one file of the folder to `text`, which the caller frees whatever the status. */
gridcert_status gc_folder_read(const char *folder, const char *name, const gc_budget *budget,
                               gc_buffer *text, gridcert_error *error);

/** Reads the manifest, as gc_manifest_parse does. */
gridcert_status gc_folder_read_manifest(const char *folder, gc_plan *plan, int64_t *version,
                                        gridcert_error *error);

gridcert_status gc_folder_write_manifest(const gc_folder *folder, gridcert_error *error);

/** GRIDCERT_WRONG unless the folder's theorem.cert is the text of `theorem`. */
gridcert_status gc_folder_compare_theorem(const char *folder, const gridcert_theorem *theorem,
                                          gridcert_error *error);

/** Sets `has_file` in each entry of `plan` whose certificate's name is in the folder. */
gridcert_status gc_folder_list(const char *folder, const gc_plan *plan, const gc_budget *budget,
                               gridcert_error *error);

/** These refuse, as gc_form_guard does, the files that the plan would replace: table.csv and its
 *  companions, theorem.cert, or an entry's certificate. */
gridcert_status gc_folder_guard_views(gc_folder *folder, const gc_budget *budget,
                                      gridcert_error *error);
gridcert_status gc_folder_guard_theorem(const gc_folder *folder, gridcert_error *error);
gridcert_status gc_folder_guard_certificate(const gc_folder *folder, const gc_entry *entry,
                                            const gc_budget *budget, gridcert_error *error);

/** If the entry gains from `found`, writes `text` as its certificate and moves `found` into it.
 *  Threads may store different entries at once. */
gridcert_status gc_folder_store(const gc_folder *folder, gc_entry *entry, gc_finding *found,
                                const char *text, size_t size, gridcert_error *error);

/** Writes table.csv and its companions, and counts the rows. GRIDCERT_UNDECIDED if some of those
 *  are undecided, or if the budget ran out before all was written. */
gridcert_status gc_folder_finish(const gc_folder *folder, const gc_budget *budget,
                                 gridcert_table_summary *summary, gridcert_error *error);

#endif
