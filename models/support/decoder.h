/* Turns the bytes of a text file, however it was saved, into plain UTF-8. */
#ifndef GC_DECODER_H
#define GC_DECODER_H

#include <stdbool.h>
#include <stddef.h>

typedef enum gc_encoding { GC_UNKNOWN_ENCODING, GC_UTF8, GC_UTF16_LE, GC_UTF16_BE } gc_encoding;

/** Starts as all zeros. */
typedef struct gc_decoder {
    gc_encoding encoding;
    bool after_return;
} gc_decoder;

/** Decodes `size` bytes into `text`, which has room for twice as many, and returns its length.
 *  Every line end becomes '\n', no-break spaces become ' ', and byte-order marks vanish.
 *  `used` falls short of `size` by an incomplete character, unless these bytes are the `last`. */
size_t gc_decode(gc_decoder *decoder, const unsigned char *bytes, size_t size, bool last,
                 unsigned char *text, size_t *used);

#endif
