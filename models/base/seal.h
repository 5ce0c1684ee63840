/* A seal is a checksum by which a later run can tell that a file has not been edited. It leaves out
 * carriage returns, which Git and editors add by themselves. It guards against accidents and
 * not forgery, so it is MD5, which keeps up with writing a table of a million rows. */
#ifndef GC_SEAL_H
#define GC_SEAL_H

#include "models/base/file.h"

#include <md5.h>

enum { GC_SEAL_SIZE = 17 }; /**< With its terminator. */

#define GC_SEAL_WORDS "gridcert seal "

/** Start `sum` with MD5Init. */
void gc_seal_add(MD5_CTX *sum, const char *bytes, size_t size);
void gc_seal_of(MD5_CTX sum, char seal[GC_SEAL_SIZE]);

/** An output that sums what is written to it. It may not be moved while it is open. */
typedef struct gc_sealed {
    FILE *stream; /**< Write here. */
    gc_output file;
    MD5_CTX sum;
} gc_sealed;

/** Opens `stream` on a `file.stream` of the caller's own. False if there is no memory. */
bool gc_sealed_start(gc_sealed *output);

/** As gc_output_open. */
gridcert_status gc_sealed_open(gc_sealed *output, const char *path, gridcert_error *error);

/** Ends the text with a comment that holds the seal of all else, and then with `ending`. */
void gc_sealed_stamp(gc_sealed *output, const char *comment_start, const char *comment_end,
                     const char *ending);

/** Closes `stream`, and leaves `file` open and `sum` complete. */
void gc_sealed_flush(gc_sealed *output);

/** As gc_output_close. */
gridcert_status gc_sealed_close(gc_sealed *output, gridcert_status status, gridcert_error *error);

#endif
