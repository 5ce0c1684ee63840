/* The files of one folder that are replaced together. Each is written in full before any takes its
 * place, and the folder's `.gridcert-seals` records their seals for the next run. */
#ifndef GC_BATCH_H
#define GC_BATCH_H

#include "models/base/array.h"
#include "models/base/form.h"

/** The caller sets `folder` and zeroes the rest. It may not be moved while a file is open. */
typedef struct gc_batch {
    const char *folder;
    gc_sealed output; /**< Write the open file to its `stream`, which is NULL if there is none. */
    char path[PATH_MAX];
    const char *name;
    gc_buffer old_seals, new_seals;
    GC_ARRAY(char *) moves; /* Each temporary's path and, after its terminator, its target's. */
} gc_batch;

/** gc_form_guard for a file of the folder, by its recorded seal if it has one. */
gridcert_status gc_batch_guard(gc_batch *batch, const char *name, const gc_form *form,
                               const gc_budget *budget, gridcert_error *error);

gridcert_status gc_batch_begin(gc_batch *batch, const char *name, gridcert_error *error);

/** Sets the open file aside if `status` is GRIDCERT_OK, and else drops it and returns `status`. */
gridcert_status gc_batch_end(gc_batch *batch, gridcert_status status, gridcert_error *error);

/** Whether the batch has a file of this name. */
bool gc_batch_has(const gc_batch *batch, const char *name);

/** Puts the files in their places, in the order in which they were written. */
gridcert_status gc_batch_commit(gc_batch *batch, gridcert_error *error);

/** Drops whatever has not been committed. */
void gc_batch_release(gc_batch *batch);

#endif
