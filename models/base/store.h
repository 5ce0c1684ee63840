/* Finished records of a long computation, kept in a folder under keys.
 *
 * A record is written in one step and carries a checksum, so a killed run loses only what was under
 * way. Threads and processes may share a folder, and need no lock. A store says only that a record
 * is what was put there: whatever is built from records must still be checked. */
#ifndef GC_STORE_H
#define GC_STORE_H

#include "models/base/budget.h"
#include "models/base/buffer.h"

typedef struct gc_store gc_store;

/** Opens `folder`, making it if need be, for the work that the text `subject` describes. A folder
 *  that holds other work is GRIDCERT_BAD_INPUT, and stays as it is. `*store` is NULL on failure. */
gridcert_status gc_store_open(const char *folder, const char *subject, gc_store **store,
                              gridcert_error *error);

/** Takes NULL. */
void gc_store_free(gc_store *store);

/** Whether `folder` has been opened as a store. */
bool gc_store_exists(const char *folder);

/** Sets the empty `subject`, which the caller frees whatever the status, to the folder's. */
gridcert_status gc_store_read_subject(const char *folder, gc_buffer *subject,
                                      gridcert_error *error);

/** Has gc_store_get look in another store's folder too. Only records of this subject are found. */
gridcert_status gc_store_include(gc_store *store, const char *folder, gridcert_error *error);

/** Sets the empty `record`, which the caller frees, to what was put under `key`, any text. If the
 *  record is missing or damaged, or `store` is NULL, `record->data` stays NULL and that is no
 * error.
 */
gridcert_status gc_store_get(const gc_store *store, const char *key, const gc_budget *budget,
                             gc_buffer *record, gridcert_error *error);

/** Keeps the bytes of `record` under `key`, in place of any before. A NULL store keeps nothing.
 *  A record whose writing ran out of memory is GRIDCERT_FAILED. */
gridcert_status gc_store_put(const gc_store *store, const char *key, const gc_buffer *record,
                             gridcert_error *error);

#endif
