/* The one reader of users' text: streaming, fast, and tolerant of how a file was saved.
 *
 * Text is UTF-8 unless its byte-order mark says UTF-16; other bytes end it as a failed read does.
 * Callers see UTF-8, with '\n' for any line end and ' ' for any space. It allocates nothing and
 * never waits for more of a pipe than it is asked for. */
#ifndef GC_READER_H
#define GC_READER_H

#include "models/base/budget.h"
#include "models/base/buffer.h"

#include <gridcert/status.h>

#include <errno.h>
#include <stdint.h>
#include <stdio.h>

enum { GC_READER_CHUNK = 1 << 14, GC_QUOTE_SIZE = 48 };

typedef enum gc_encoding { GC_UNREAD, GC_UTF8, GC_UTF16_LE, GC_UTF16_BE } gc_encoding;

/** Points into itself, so it must not be copied. */
typedef struct gc_reader {
    const char *name; /**< Borrowed; stands in messages. */
    int64_t line;     /**< Of the next character, from 1. */
    FILE *tied;       /**< The caller may set a stream to be flushed before each wait. */
    /** The caller may set limits, which end the text as a failed read does. */
    const gc_budget *budget;

    const unsigned char *next, *end;
    FILE *stream;
    int descriptor; /* Of a pipe or terminal, or else -1. */
    const char *memory;
    size_t memory_size;
    size_t held; /* The `bytes` that are not yet in `text`. */
    int failure; /* An errno: EILSEQ if `bytes` starts with no character, and ECANCELED at a limit.
                  */
    gc_encoding encoding;
    bool drained, line_ended, after_return;
    unsigned char bytes[GC_READER_CHUNK], text[2 * GC_READER_CHUNK + 1];
} gc_reader;

/** A pipe or a terminal is read below stdio, so nothing may have been read from it before. */
void gc_reader_from_stream(gc_reader *reader, FILE *stream, const char *name);

/** Borrows `text`, which needs no terminator. */
void gc_reader_from_memory(gc_reader *reader, const char *text, size_t size, const char *name);

/** The next byte, or EOF at the end and after a failed read. `peek` leaves it unread. */
int gc_reader_peek(gc_reader *reader);
int gc_reader_take(gc_reader *reader);

/** The first byte after the blanks that come next, as far as the text has arrived. Takes none. */
int gc_reader_peek_word(gc_reader *reader);

/** Skips white space, line ends too. Returns whether anything is left. */
bool gc_reader_skip_space(gc_reader *reader);

/** Skips white space up to the line's end. Returns whether anything is left on the line. */
bool gc_reader_skip_blanks(gc_reader *reader);

/** Skips white space and reads a whole number from `least` to `most`, such as 4, +4 or 04.
 *  `what` names it in messages: "the number of rows". */
gridcert_status gc_reader_number(gc_reader *reader, const char *what, int64_t least, int64_t most,
                                 int64_t *value, gridcert_error *error);

/** Replaces the text of `line` by the rest of the line, and refuses more than `limit` bytes.
 *  The line end stays unread, so that messages name this line: gc_reader_skip_space moves on. */
gridcert_status gc_reader_line(gc_reader *reader, size_t limit, gc_buffer *line,
                               gridcert_error *error);

/** Takes the next word, and writes as much of it as fits in a form that is safe to print. */
const char *gc_reader_quote(gc_reader *reader, char quote[GC_QUOTE_SIZE]);

/** GRIDCERT_OK if only white space is left and no read has failed. `after` completes the message
 *  "unexpected '7' after ...". */
gridcert_status gc_reader_finish(gc_reader *reader, const char *after, gridcert_error *error);

/** Words "NAME: line N: ..." or, if a read has failed, that failure, which is the real cause. */
void gc_reader_describe(const gc_reader *reader, gridcert_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/** Once all has been read, makes messages name an earlier line. */
static inline void gc_reader_recall(gc_reader *reader, int64_t line) {
    reader->line = line;
    reader->line_ended = false;
}

static inline gridcert_status gc_reader_status(const gc_reader *reader) {
    if (reader->failure == ECANCELED) return GRIDCERT_UNDECIDED;
    return reader->failure && reader->failure != EILSEQ ? GRIDCERT_FAILED : GRIDCERT_BAD_INPUT;
}

/** Sets that message and yields GRIDCERT_BAD_INPUT, or else the status of the failed read. */
#define gc_reader_fail(reader, error, ...)                                                         \
    (gc_reader_describe((reader), (error), __VA_ARGS__), gc_reader_status(reader))

#endif
