/* The library as other languages call it: the Python package through ctypes, and the page through
 * WebAssembly. A call takes named texts, runs one job, and tells records of named texts, so neither
 * needs the layout of a structure. Numbers are in decimal, and a value that is missing is left out.
 *
 * Both are built with this code, so it is no public interface, and may change with them.
 * jobs.h lists the jobs. */
#ifndef GC_BINDING_H
#define GC_BINDING_H

#include <gridcert/status.h>

#include <stdbool.h>
#include <stddef.h>

typedef struct gridcert_call gridcert_call;

/** Borrows one field of a record. The last has the name "kind", and says what the record is. It is
 *  called by one thread at a time, and the job waits for it. */
typedef void gridcert_listener(const char *name, const char *bytes, size_t size);

/** `breathe`, which may be NULL, is called often, so that a host with one thread can take in a
 *  cancellation. `lender`, which may be NULL, has run a job that gave a theorem; this call uses
 *  that, and must be freed first. NULL if there is no memory. */
GRIDCERT_API gridcert_call *gridcert_call_new(gridcert_listener *listener, void (*breathe)(void),
                                              const gridcert_call *lender);

/** Copies in a field. False if there is no memory. */
GRIDCERT_API bool gridcert_call_give(gridcert_call *call, const char *name, const char *bytes,
                                     size_t size);

/** Runs a job, once for each call. The last record is "end", with its `status` and `message`. */
GRIDCERT_API void gridcert_call_run(gridcert_call *call, const char *job);

/** From any thread: ends the job as GRIDCERT_UNDECIDED. */
GRIDCERT_API void gridcert_call_cancel(gridcert_call *call);

/** Takes NULL. */
GRIDCERT_API void gridcert_call_free(gridcert_call *call);

#endif
