/* Comparing and quoting what programs print. */
#ifndef GC_JUDGE_TEXT_H
#define GC_JUDGE_TEXT_H

#include "models/support/buffer.h"

#include <stdint.h>

enum { GC_DIFFERENCE_SIZE = 256 };

typedef struct gc_difference {
    size_t line; /**< Of the expected text, from 1. */
    char text[GC_DIFFERENCE_SIZE];
} gc_difference;

/** Mixes the bytes into `hash`. It serves to make names, and is not cryptographic. */
uint64_t gc_hash_bytes(uint64_t hash, const gc_buffer *bytes);

bool gc_same_bytes(const gc_buffer *first, const gc_buffer *second);

/** Compares word by word, whatever white space lies between. `difference` may be NULL. */
bool gc_same_words(const gc_buffer *expected, const gc_buffer *actual, gc_difference *difference);

/* Printable text is UTF-8 that XML, JSON and terminals take as it is; other bytes become \xNN. */

/** Writes as much as fits in `room`, which is at least 16, and marks a cut with "...". */
void gc_printable_line(const char *bytes, size_t size, char *line, size_t room);

/** The first lines of a text, with their line ends and tabs, and a count of what is left out.
 *  The caller frees it. NULL if there is no memory. */
char *gc_printable_excerpt(const gc_buffer *text);

#endif
