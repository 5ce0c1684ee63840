/* Growing text. A failed allocation is remembered, so a writer tests once, at the end. */
#ifndef GC_BUFFER_H
#define GC_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/** All zeros is an empty buffer. `data` is NULL or ends in a NUL that `size` does not count. */
typedef struct gc_buffer {
    char *data;
    size_t size, capacity;
    bool failed;
} gc_buffer;

void gc_buffer_append(gc_buffer *buffer, const void *bytes, size_t size);
void gc_buffer_puts(gc_buffer *buffer, const char *text);
void gc_buffer_printf(gc_buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/** A stream that writes a new text into `buffer`, or NULL if there is no memory. The buffer is of
 * no use until gc_buffer_close, which says whether the text is whole. Free it either way. */
FILE *gc_buffer_open(gc_buffer *buffer);
bool gc_buffer_close(gc_buffer *buffer, FILE *stream);

/** Frees the text and leaves an empty buffer. */
void gc_buffer_free(gc_buffer *buffer);

#endif
