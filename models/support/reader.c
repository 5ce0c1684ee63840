#include "models/support/reader.h"

#include "models/support/error.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SAFE_DIGITS = 18 }; /* Too few to overflow 63 bits. */

void gc_reader_from_memory(gc_reader *reader, const char *text, size_t size, const char *name) {
    memset(reader, 0, offsetof(gc_reader, bytes));
    reader->name = name;
    reader->line = 1;
    reader->separators = "";
    reader->descriptor = -1;
    reader->memory = text;
    reader->memory_size = size;
    reader->text[0] = '\0';
    reader->next = reader->end = reader->text;
}

void gc_reader_from_stream(gc_reader *reader, FILE *stream, const char *name) {
    gc_reader_from_memory(reader, NULL, 0, name);
    reader->stream = stream;
    int descriptor = fileno(stream);
    struct stat status;
    if (descriptor >= 0 && fstat(descriptor, &status) == 0 && !S_ISREG(status.st_mode))
        reader->descriptor = descriptor;
}

static size_t fetch(gc_reader *reader, unsigned char *bytes, size_t room) {
    if (reader->descriptor >= 0) {
        if (reader->tied) fflush(reader->tied);
        ssize_t size;
        do size = read(reader->descriptor, bytes, room);
        while (size < 0 && errno == EINTR);
        if (size < 0) reader->failure = errno;
        return size < 0 ? 0 : (size_t)size;
    }
    if (reader->stream) {
        size_t size = fread(bytes, 1, room, reader->stream);
        if (ferror(reader->stream)) reader->failure = errno ? errno : EIO;
        return reader->failure ? 0 : size;
    }
    size_t size = reader->memory_size < room ? reader->memory_size : room;
    if (!size) return 0;
    memcpy(bytes, reader->memory, size);
    reader->memory += size;
    reader->memory_size -= size;
    return size;
}

/* The text always ends in a NUL, at which the scanning loops stop with no test of their own. */
static bool refill(gc_reader *reader) {
    while (reader->next == reader->end && !reader->drained) {
        size_t fresh = fetch(reader, reader->bytes + reader->held, GC_READER_CHUNK - reader->held);
        size_t size = reader->held + fresh, used;
        reader->drained = !fresh;
        size_t length =
            gc_decode(&reader->decoder, reader->bytes, size, reader->drained, reader->text, &used);
        reader->held = size - used;
        memmove(reader->bytes, reader->bytes + used, reader->held);
        if (length) reader->line_ended = reader->text[length - 1] == '\n';
        reader->text[length] = '\0';
        reader->next = reader->text;
        reader->end = reader->text + length;
    }
    return reader->next != reader->end;
}

int gc_reader_peek(gc_reader *reader) {
    return reader->next != reader->end || refill(reader) ? *reader->next : EOF;
}

int gc_reader_take(gc_reader *reader) {
    int byte = gc_reader_peek(reader);
    if (byte != EOF) reader->next++;
    reader->line += byte == '\n';
    return byte;
}

static bool is_space(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

static bool ends_word(const gc_reader *reader, int byte) {
    return byte == EOF || is_space(byte) || (byte && strchr(reader->separators, byte));
}

bool gc_reader_skip_space(gc_reader *reader) {
    while (is_space(gc_reader_peek(reader))) gc_reader_take(reader);
    return gc_reader_peek(reader) != EOF;
}

bool gc_reader_skip_blanks(gc_reader *reader) {
    int byte;
    while ((byte = gc_reader_peek(reader)) != '\n' && is_space(byte)) reader->next++;
    return byte != '\n' && byte != EOF;
}

/* Adds a byte to a quotation, or an ellipsis if it is full. Returns whether there was room. */
static bool quote_byte(char *quote, int byte) {
    size_t length = strlen(quote), room = GC_QUOTE_SIZE - length;
    bool continues_character = (byte & 0xc0) == 0x80;
    if (room < (continues_character ? 6 : 10)) {
        snprintf(quote + length, room, "...");
        return false;
    }
    snprintf(quote + length, room, byte < ' ' || byte == 0x7f ? "\\x%02x" : "%c", byte);
    return true;
}

static const char *quote_rest(gc_reader *reader, char *quote) {
    while (!(quote[0] && ends_word(reader, gc_reader_peek(reader))) &&
           gc_reader_peek(reader) != EOF && quote_byte(quote, gc_reader_peek(reader)))
        gc_reader_take(reader);
    return quote;
}

const char *gc_reader_quote(gc_reader *reader, char quote[GC_QUOTE_SIZE]) {
    quote[0] = '\0';
    gc_reader_skip_space(reader);
    return quote_rest(reader, quote);
}

/* Signs, long numbers, the end of a chunk, and every error. */
__attribute__((noinline)) static gridcert_status careful_number(gc_reader *reader, const char *what,
                                                                int64_t least, int64_t most,
                                                                int64_t *value,
                                                                gridcert_error *error) {
    if (!gc_reader_skip_space(reader))
        return gc_reader_fail(reader, error, "the input ends where %s was expected", what);
    char quote[GC_QUOTE_SIZE] = "";
    size_t length = 0;
    int sign = gc_reader_peek(reader);
    if (sign == '+' || sign == '-') quote[length++] = (char)gc_reader_take(reader);
    bool digits = false, fits = true;
    int64_t number = 0;
    while (fits && is_digit(gc_reader_peek(reader))) {
        int digit = gc_reader_take(reader);
        if (length < GC_QUOTE_SIZE - 8) quote[length++] = (char)digit;
        digits = true;
        fits = number <= (INT64_MAX - (digit - '0')) / 10;
        if (fits) number = number * 10 + (digit - '0');
    }
    if (sign == '-') number = -number;
    if (!digits || reader->failure || (fits && !ends_word(reader, gc_reader_peek(reader))))
        return gc_reader_fail(reader, error, "%s must be a whole number, not '%s'", what,
                              quote_rest(reader, quote));
    if (!fits || number < least || number > most)
        return gc_reader_fail(reader, error, "%s must be from %" PRId64 " to %" PRId64 ", not %s",
                              what, least, most, quote_rest(reader, quote));
    *value = number;
    return GRIDCERT_OK;
}

gridcert_status gc_reader_number(gc_reader *reader, const char *what, int64_t least, int64_t most,
                                 int64_t *value, gridcert_error *error) {
    const unsigned char *start = reader->next;
    for (; *start == ' ' || *start == '\n'; start++) reader->line += *start == '\n';
    const unsigned char *at = start;
    uint64_t number = 0;
    for (; is_digit(*at); at++) number = number * 10 + (uint64_t)(*at - '0');
    if (at != start && at - start <= SAFE_DIGITS && is_space(*at) && (int64_t)number >= least &&
        (int64_t)number <= most) {
        reader->next = at;
        *value = (int64_t)number;
        return GRIDCERT_OK;
    }
    reader->next = start;
    return careful_number(reader, what, least, most, value, error);
}

gridcert_status gc_reader_line(gc_reader *reader, size_t limit, gc_buffer *line,
                               gridcert_error *error) {
    line->size = 0;
    gc_buffer_append(line, "", 0);
    while (!line->failed && refill(reader) && *reader->next != '\n') {
        size_t size = (size_t)(reader->end - reader->next);
        const unsigned char *stop = memchr(reader->next, '\n', size);
        if (stop) size = (size_t)(stop - reader->next);
        if (size > limit - line->size)
            return gc_reader_fail(reader, error, "the line is longer than the limit of %zu bytes",
                                  limit);
        gc_buffer_append(line, reader->next, size);
        reader->next += size;
    }
    if (reader->failure) return gc_reader_fail(reader, error, "unreadable");
    return line->failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

gridcert_status gc_reader_finish(gc_reader *reader, const char *after, gridcert_error *error) {
    if (!gc_reader_skip_space(reader) && !reader->failure) return GRIDCERT_OK;
    char quote[GC_QUOTE_SIZE];
    return gc_reader_fail(reader, error, "unexpected '%s' after %s", gc_reader_quote(reader, quote),
                          after);
}

void gc_reader_describe(const gc_reader *reader, gridcert_error *error, const char *format, ...) {
    char text[GRIDCERT_MESSAGE_SIZE];
    if (reader->failure) {
        gc_describe(error, "cannot read %s: %s", reader->name,
                    strerror_r(reader->failure, text, sizeof text));
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    /* No line follows the last line end. */
    bool past_last_line = reader->drained && reader->next == reader->end && reader->line_ended;
    gc_describe(error, "%s: line %" PRId64 ": %s", reader->name, reader->line - past_last_line,
                text);
}
