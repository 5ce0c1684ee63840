/* libmd's SHA-256, from gnulib. */
#ifndef PAGE_SHA2_H
#define PAGE_SHA2_H

#include "digest.h"

#include <lib/sha256.h>

enum { SHA256_DIGEST_STRING_LENGTH = 2 * SHA256_DIGEST_SIZE + 1 };

typedef struct sha256_ctx SHA2_CTX;

#define SHA256Init sha256_init_ctx
#define SHA256Update(sum, bytes, size) sha256_process_bytes((bytes), (size), (sum))

static inline char *SHA256End(SHA2_CTX *sum, char *text) {
    unsigned char digest[SHA256_DIGEST_SIZE];
    return page_digest_text(sha256_finish_ctx(sum, digest), sizeof digest, text);
}

static inline char *SHA256Data(const void *bytes, size_t size, char *text) {
    unsigned char digest[SHA256_DIGEST_SIZE];
    return page_digest_text(sha256_buffer(bytes, size, digest), sizeof digest, text);
}

#endif
