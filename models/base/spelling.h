/* Telling which word a user may have meant. */
#ifndef GC_SPELLING_H
#define GC_SPELLING_H

#include <stddef.h>

/** The fewest letters to add, drop or change so that one word becomes the other, whatever their
 *  case. Only the first few dozen letters count. */
size_t gc_spelling_distance(const char *a, size_t a_size, const char *b, size_t b_size);

#endif
