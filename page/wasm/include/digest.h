/* libmd gives a digest as text, and gnulib as bytes. */
#ifndef PAGE_DIGEST_H
#define PAGE_DIGEST_H

#include <stdio.h>

static inline char *page_digest_text(const unsigned char *digest, size_t size, char *text) {
    for (size_t k = 0; k < size; k++) snprintf(text + 2 * k, sizeof "ff", "%02x", digest[k]);
    return text;
}

#endif
