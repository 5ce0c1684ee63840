/* Comparing and quoting what programs print. */
#ifndef GC_JUDGE_TEXT_H
#define GC_JUDGE_TEXT_H

#include "models/support/buffer.h"
#include "models/support/text.h"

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

#endif
