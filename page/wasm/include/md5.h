/* libmd's MD5, from gnulib. */
#ifndef PAGE_MD5_H
#define PAGE_MD5_H

#include "digest.h"

#include <lib/md5.h>

enum { MD5_DIGEST_STRING_LENGTH = 2 * MD5_DIGEST_SIZE + 1 };

typedef struct md5_ctx MD5_CTX;

#define MD5Init md5_init_ctx
#define MD5Update(sum, bytes, size) md5_process_bytes((bytes), (size), (sum))

static inline char *MD5End(MD5_CTX *sum, char *text) {
    unsigned char digest[MD5_DIGEST_SIZE];
    return page_digest_text(md5_finish_ctx(sum, digest), sizeof digest, text);
}

#endif
