/* Filling in a gridcert_error. */
#ifndef GC_ERROR_H
#define GC_ERROR_H

#include <gridcert/status.h>

#include <stdbool.h>

/** Formats the message into `error`, if there is one. */
void gc_describe(gridcert_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/** Sets the message and yields `status`. A macro, so that static analysis sees the value. */
#define gc_fail(error, status, ...) (gc_describe((error), __VA_ARGS__), (gridcert_status)(status))

#define gc_out_of_memory(error) gc_fail((error), GRIDCERT_FAILED, "out of memory")

/** Whether work that ended so has left true bounds. */
static inline bool gc_has_bounds(gridcert_status status) {
    return status == GRIDCERT_OK || status == GRIDCERT_UNDECIDED;
}

/** Returns from the calling function, with that status, unless `call` gives GRIDCERT_OK. */
#define GC_TRY(call)                                                                               \
    do {                                                                                           \
        const gridcert_status gc_tried = (call);                                                   \
        if (gc_tried != GRIDCERT_OK) return gc_tried;                                              \
    } while (0)

#endif
