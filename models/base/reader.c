#include "models/base/reader.h"

#include "models/base/error.h"
#include "models/base/file.h"
#include "models/base/text.h"

#include <endian.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unictype.h>
#include <unistd.h>
#include <unistr.h>

enum { SAFE_DIGITS = 18 }; /* Too few to overflow 63 bits. */
enum { LONGEST_NUMBER = 256 };
enum { DOS_END_OF_FILE = 0x1a, ZERO_WIDTH_SPACE = 0x200b, BYTE_ORDER_MARK = 0xfeff };
enum { MALFORMED = -1, INCOMPLETE = -2 }; /* What libunistring gives in place of a width. */

void gc_reader_from_memory(gc_reader *reader, const char *text, size_t size, const char *name) {
    memset(reader, 0, offsetof(gc_reader, bytes));
    reader->name = name;
    reader->line = 1;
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
    if (reader->descriptor >= 0 && reader->tied) fflush(reader->tied);
    if (reader->budget && gc_input_await(reader->descriptor, reader->budget, NULL)) {
        reader->failure = ECANCELED;
        return 0;
    }
    if (reader->descriptor >= 0) {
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

static gc_encoding marked_encoding(const unsigned char *bytes, size_t size) {
    if (size < 2) return size && bytes[0] < 0xfe ? GC_UTF8 : GC_UNREAD;
    if (memcmp(bytes, "\xff\xfe", 2) == 0) return GC_UTF16_LE;
    return memcmp(bytes, "\xfe\xff", 2) == 0 ? GC_UTF16_BE : GC_UTF8;
}

/* The width in bytes of the held character at `at`, or MALFORMED or INCOMPLETE. */
static int character_at(const gc_reader *reader, size_t at, ucs4_t *code) {
    size_t left = reader->held - at;
    if (reader->encoding == GC_UTF8) return u8_mbtoucr(code, reader->bytes + at, left);
    if (left < sizeof(uint16_t)) return INCOMPLETE;
    uint16_t units[2] = {0};
    size_t count = left < sizeof units ? 1 : 2;
    memcpy(units, reader->bytes + at, count * sizeof *units);
    for (size_t k = 0; k < count; k++)
        units[k] = reader->encoding == GC_UTF16_LE ? le16toh(units[k]) : be16toh(units[k]);
    int width = u16_mbtoucr(code, units, count);
    return width < 0 ? width : width * (int)sizeof *units;
}

/* Writes the character as callers see it, and returns how many bytes that took. */
static size_t put_character(gc_reader *reader, ucs4_t code, unsigned char *text) {
    bool is_dropped = (code == '\n' && reader->after_return) || code == BYTE_ORDER_MARK ||
                      code == ZERO_WIDTH_SPACE || code == DOS_END_OF_FILE;
    reader->after_return = code == '\r';
    if (is_dropped) return 0;
    if (code == '\r') code = '\n';
    if (code > SCHAR_MAX && uc_is_property_space(code)) code = ' ';
    return (size_t)u8_uctomb(text, code, GC_MOST_CHARACTER_BYTES);
}

/* Whether the held bytes are ASCII that needs no change, as nearly all input is. */
static bool is_plain(const gc_reader *reader) {
    const unsigned char *bytes = reader->bytes;
    size_t size = reader->held;
    unsigned char seen = 0;
    for (size_t at = 0; at < size; at++) seen |= bytes[at];
    return reader->encoding == GC_UTF8 && !reader->after_return && seen <= SCHAR_MAX &&
           !memchr(bytes, '\r', size) && !memchr(bytes, DOS_END_OF_FILE, size) &&
           !memchr(bytes, '\0', size);
}

/* Turns held bytes into text, and sets its length. Returns the bytes used, or else why none were.
 * So bad bytes are met only once the text before them has been read. */
static ptrdiff_t convert(gc_reader *reader, size_t *length) {
    *length = 0;
    if (reader->encoding == GC_UNREAD)
        reader->encoding = marked_encoding(reader->bytes, reader->held);
    if (reader->encoding == GC_UNREAD || !reader->held) return INCOMPLETE;
    if (is_plain(reader)) {
        memcpy(reader->text, reader->bytes, reader->held);
        *length = reader->held;
        return (ptrdiff_t)reader->held;
    }
    size_t used = 0;
    while (used < reader->held) {
        ucs4_t code = 0;
        int width = character_at(reader, used, &code);
        if (width > 0 && !code) width = MALFORMED;
        if (width < 0) return used ? (ptrdiff_t)used : width;
        used += (size_t)width;
        *length += put_character(reader, code, reader->text + *length);
    }
    return (ptrdiff_t)used;
}

static bool fetch_more(gc_reader *reader) {
    size_t fresh = fetch(reader, reader->bytes + reader->held, GC_READER_CHUNK - reader->held);
    reader->held += fresh;
    return fresh > 0;
}

/* The text always ends in a NUL, at which the scanning loops stop with no test of their own. */
static bool refill(gc_reader *reader) {
    while (reader->next == reader->end && !reader->drained) {
        size_t length;
        ptrdiff_t used = convert(reader, &length);
        reader->text[length] = '\0';
        reader->next = reader->text;
        reader->end = reader->text + length;
        if (length) reader->line_ended = reader->text[length - 1] == '\n';
        if (used > 0) {
            reader->held -= (size_t)used;
            memmove(reader->bytes, reader->bytes + used, reader->held);
        } else if (used == MALFORMED || !fetch_more(reader)) {
            reader->drained = true;
            if (reader->held && !reader->failure) reader->failure = EILSEQ;
        }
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

int gc_reader_peek_word(gc_reader *reader) {
    if (gc_reader_peek(reader) == EOF) return EOF;
    return reader->next[strspn((const char *)reader->next, " \t")];
}

static bool is_space(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

static bool ends_word(int byte) {
    return byte == EOF || is_space(byte);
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

/* Takes up to `room` bytes of a word, and returns their number. */
static size_t take_word(gc_reader *reader, char *word, size_t room) {
    size_t size = 0;
    while (size < room && !ends_word(gc_reader_peek(reader)))
        word[size++] = (char)gc_reader_take(reader);
    return size;
}

const char *gc_reader_quote(gc_reader *reader, char quote[GC_QUOTE_SIZE]) {
    char word[GC_QUOTE_SIZE];
    gc_reader_skip_space(reader);
    gc_printable_line(word, take_word(reader, word, sizeof word), quote, GC_QUOTE_SIZE);
    return quote;
}

/* Signs, long numbers, the end of a chunk, and every error. */
__attribute__((noinline)) static gridcert_status careful_number(gc_reader *reader, const char *what,
                                                                int64_t least, int64_t most,
                                                                int64_t *value,
                                                                gridcert_error *error) {
    if (!gc_reader_skip_space(reader))
        return gc_reader_fail(reader, error, "the input ends where %s was expected", what);
    char word[LONGEST_NUMBER + 1];
    size_t size = take_word(reader, word, sizeof word);
    if (size > LONGEST_NUMBER) word[LONGEST_NUMBER] = '?';
    gridcert_error cause = {""};
    if (!reader->failure && !gc_parse_number(word, size, what, least, most, value, &cause))
        return GRIDCERT_OK;
    return gc_reader_fail(reader, error, "%s", cause.message);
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

static const char *encoding_flaw(const gc_reader *reader) {
    if (reader->encoding == GC_UTF16_LE || reader->encoding == GC_UTF16_BE)
        return "is not the UTF-16 text that the byte-order mark announces";
    return reader->bytes[0] ? "is not UTF-8" : "is not text; UTF-16 needs its byte-order mark";
}

void gc_reader_describe(const gc_reader *reader, gridcert_error *error, const char *format, ...) {
    char text[GRIDCERT_MESSAGE_SIZE];
    if (reader->failure == EILSEQ) {
        gc_describe(error, "%s: line %" PRId64 ": the byte \\x%02x %s; save the file as UTF-8",
                    reader->name, reader->line, reader->bytes[0], encoding_flaw(reader));
        return;
    }
    if (reader->failure == ECANCELED) {
        gridcert_error cause = {"interrupted"};
        gc_budget_poll(reader->budget, &cause);
        gc_describe(error, "%s: line %" PRId64 ": %s", reader->name, reader->line, cause.message);
        return;
    }
    if (reader->failure) {
        gc_describe(error, "cannot read %s: %s", reader->name, strerror(reader->failure));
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
