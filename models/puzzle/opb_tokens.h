/* The tokens of an OPB file. The checker must cut a file into the same ones. */
#ifndef GC_OPB_TOKENS_H
#define GC_OPB_TOKENS_H

#include "models/base/reader.h"

/** The kind of any other token is its one byte. */
enum { GC_TOKEN_END = EOF, GC_TOKEN_NAME = 'a', GC_TOKEN_NUMBER = '0' };

enum { GC_MOST_TOKEN = 255 };

typedef struct gc_token {
    int kind;
    int64_t line;
    int64_t number; /**< Any past GC_HUGE_NUMBER is that. */
    size_t size;
    char text[GC_MOST_TOKEN + 1];
} gc_token;

/** No sum comes near it. */
#define GC_HUGE_NUMBER INT64_C(4000000000)

/** The caller sets the first member, and zeroes the rest. */
typedef struct gc_tokens {
    gc_reader *reader;
    gc_token at;
    int64_t declared;    /**< By `#variable=` in a comment before any token. */
    int64_t header_line; /**< Of the first such; or 0. */
} gc_tokens;

/** Goes past space and comments to the next token. */
gridcert_status gc_tokens_next(gc_tokens *self, gridcert_error *error);

#endif
