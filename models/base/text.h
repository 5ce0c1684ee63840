/* Users' words: reading a number from one, and making one safe to print. */
#ifndef GC_TEXT_H
#define GC_TEXT_H

#include "models/base/buffer.h"

#include <gridcert/status.h>

#include <stdint.h>

enum { GC_MOST_CHARACTER_BYTES = 4 };

/** Reads a word that is a whole number from `least` to `most`, such as 4, +4 or 04. `what` names it
 *  in messages: "the number of rows". */
gridcert_status gc_parse_number(const char *word, size_t size, const char *what, int64_t least,
                                int64_t most, int64_t *value, gridcert_error *error);

/* Printable text is UTF-8 that XML, JSON and terminals take as it is; other bytes become \xNN. */

/** Writes as much as fits in `room`, which is at least 16, and marks a cut with "...". */
void gc_printable_line(const char *bytes, size_t size, char *line, size_t room);

/** Appends the printable form of the bytes, but keeps line ends and tabs. */
void gc_printable_append(gc_buffer *text, const char *bytes, size_t size);

#endif
