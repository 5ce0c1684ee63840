#include "models/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(gc_buffer *buffer, size_t more) {
    if (buffer->failed) return false;
    if (buffer->data && more < buffer->capacity - buffer->size) return true;
    size_t capacity = buffer->size + buffer->size / 2 + more + 256;
    char *data = realloc(buffer->data, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void gc_buffer_append(gc_buffer *buffer, const void *bytes, size_t size) {
    if (!make_room(buffer, size)) return;
    if (size) memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
}

void gc_buffer_puts(gc_buffer *buffer, const char *text) {
    gc_buffer_append(buffer, text, strlen(text));
}

void gc_buffer_printf(gc_buffer *buffer, const char *format, ...) {
    for (size_t needed = 0; make_room(buffer, needed);) {
        size_t room = buffer->capacity - buffer->size;
        va_list arguments;
        va_start(arguments, format);
        int written = vsnprintf(buffer->data + buffer->size, room, format, arguments);
        va_end(arguments);
        if (written >= 0 && (size_t)written < room) {
            buffer->size += (size_t)written;
            return;
        }
        buffer->data[buffer->size] = '\0';
        buffer->failed = written < 0;
        needed = (size_t)written;
    }
}

FILE *gc_buffer_open(gc_buffer *buffer) {
    *buffer = (gc_buffer){0};
    return open_memstream(&buffer->data, &buffer->size);
}

/* Closing allocates too, and may leave no text without saying so. */
bool gc_buffer_close(gc_buffer *buffer, FILE *stream) {
    const bool was_whole = !ferror(stream);
    buffer->failed = fclose(stream) != 0 || !was_whole || !buffer->data;
    buffer->capacity = buffer->size + 1;
    return !buffer->failed;
}

void gc_buffer_free(gc_buffer *buffer) {
    free(buffer->data);
    *buffer = (gc_buffer){0};
}
