/* Comparing and quoting what programs print. */
#ifndef GC_JUDGE_TEXT_H
#define GC_JUDGE_TEXT_H

#include "models/base/text.h"

#include <stdio.h>

/** Mixes the bytes into `hash`. It serves to make names, and is not cryptographic. */
uint64_t gc_hash_bytes(uint64_t hash, const gc_buffer *bytes);

bool gc_same_bytes(const gc_buffer *first, const gc_buffer *second);

/** A stream that reads the bytes, which it borrows. NULL if there is no memory. */
FILE *gc_open_bytes(const gc_buffer *bytes);

/** Compares word by word, whatever white space lies between. GRIDCERT_WRONG names the line of
 *  `actual` that differs, and sets `expected_line`, if given, to that of `expected`, from 1. */
gridcert_status gc_compare_words(const gc_buffer *expected, const gc_buffer *actual,
                                 size_t *expected_line, gridcert_error *error);

/* An excerpt is printable, with its line ends and tabs, and counts the bytes that it leaves out,
 * `lost` among them. The caller frees it. NULL if there is no memory. */

/** The first lines of a text, after which `lost` bytes were not kept. */
char *gc_excerpt_start(const gc_buffer *text, uint64_t lost);

/** The last lines of a text, before which `lost` bytes were not kept. */
char *gc_excerpt_end(const gc_buffer *text, uint64_t lost);

#endif
