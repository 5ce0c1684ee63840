/* Opening, reading and atomically writing files. The path "-" is stdin or stdout. */
#ifndef GC_FILE_H
#define GC_FILE_H

#include "models/base/budget.h"
#include "models/base/buffer.h"

#include <gridcert/status.h>

#include <limits.h>
#include <stdio.h>

/** How messages name an input: "stdin" for "-". */
const char *gc_input_name(const char *path);

/** A file that is missing, forbidden or a folder is GRIDCERT_BAD_INPUT. */
gridcert_status gc_input_open(const char *path, FILE **stream, gridcert_error *error);

/** Takes NULL, and leaves stdin open. */
void gc_input_close(FILE *stream);

/** Waits until `descriptor` can be read, unless a limit comes first. With -1 it only polls. */
gridcert_status gc_input_await(int descriptor, const gc_budget *budget, gridcert_error *error);

/** Appends a file's bytes to `text`, which the caller frees whatever the status. More than `limit`
 *  bytes are GRIDCERT_BAD_INPUT. `budget` may be NULL, for a file that is known to be small. */
gridcert_status gc_file_read(const char *path, uint64_t limit, const gc_budget *budget,
                             gc_buffer *text, gridcert_error *error);

/** A file being written. It replaces its target in one step, so that other readers and writers, and
 *  a killed process, see the old file or the new one whole. A killed process may leave a file named
 *  `.gridcert-*.tmp` beside it. Symbolic links are followed; devices and FIFOs are written to. */
typedef struct gc_output {
    FILE *stream; /**< Write here. Errors are found by gc_output_close. */
    const char *path;
    char target[PATH_MAX], temporary[PATH_MAX];
} gc_output;

/** Fails as gc_output_open would for a missing folder or a lack of rights, and touches nothing. */
gridcert_status gc_output_check(const char *path, gridcert_error *error);

/** Whether writing to `path` would replace any bytes. */
bool gc_output_replaces(const char *path);

/** Refuses a folder with no name, and a path that is too long. */
gridcert_status gc_path_in(const char *folder, const char *name, char path[PATH_MAX],
                           gridcert_error *error);

/** Whether writing to `path` would make or replace a file in `folder` or below it. Neither need
 *  exist yet. */
bool gc_is_inside(const char *path, const char *folder);

/** Whether two paths lead to one regular file, or to one place where there is no file yet. */
bool gc_is_same_file(const char *first, const char *second);

/** Borrows `path`. On failure there is nothing to close. */
gridcert_status gc_output_open(gc_output *output, const char *path, gridcert_error *error);

/** Keeps the file if `status` is GRIDCERT_OK, and else drops it and returns `status`. */
gridcert_status gc_output_close(gc_output *output, gridcert_status status, gridcert_error *error);

/** The same, but a file that is kept stays at `temporary`, unless that is empty. */
gridcert_status gc_output_set_aside(gc_output *output, gridcert_status status,
                                    gridcert_error *error);

/** Writes a whole file through a gc_output. */
gridcert_status gc_file_write(const char *path, const void *bytes, size_t size,
                              gridcert_error *error);

/** Makes a folder and its missing parents. */
gridcert_status gc_make_folder(const char *path, gridcert_error *error);

/** Words "cannot VERB PATH: " and the meaning of errno. */
void gc_describe_errno(gridcert_error *error, const char *verb, const char *path);

/** Sets that message and yields GRIDCERT_FAILED. */
#define gc_system_failure(error, verb, path)                                                       \
    (gc_describe_errno((error), (verb), (path)), GRIDCERT_FAILED)

#endif
