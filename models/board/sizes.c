/* The one parser of sizes, and the reader of a list of them. */
#include "models/support/error.h"
#include "models/support/reader.h"
#include "models/support/text.h"

#include <gridcert/board.h>

#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { MAX_LINE = 1 << 16 };

#define DIGITS "0123456789"
#define TIMES_SIGN "\xc3\x97"
#define PADDING " \t\v\f\r\n\""
#define EMPTY_FIELDS PADDING ",;"

static const char *past(const char *text, const char *skipped) {
    return text + strspn(text, skipped);
}

/* The size of the separator that `text` starts with, or 0. */
static size_t separator_size(const char *text) {
    if (strncmp(text, TIMES_SIGN, strlen(TIMES_SIGN)) == 0) return strlen(TIMES_SIGN);
    return *text && strchr("xX,;", *text);
}

static size_t word_size(const char *text) {
    size_t size = strspn(text, DIGITS);
    while (text[size] && !strchr(PADDING, text[size]) && !separator_size(text + size)) size++;
    return size;
}

/* Moves `*text` past the side, which a spreadsheet may have given zeros after a point. */
static gridcert_status take_side(const char **text, const char *what, int64_t *side,
                                 gridcert_error *error) {
    enum { THOUSANDS = 3 };
    const char *word = *text;
    size_t size = word_size(word);
    if (!size) size = strcspn(word, PADDING);
    *text += size;
    const char *point = memchr(word, '.', size);
    size_t zeros = point ? strspn(point + 1, "0") : 0;
    if (!zeros || point + 1 + zeros != *text)
        return gc_parse_number(word, size, what, 1, GRIDCERT_MAX_SIDE, side, error);
    GC_TRY(gc_parse_number(word, (size_t)(point - word), what, 1, GRIDCERT_MAX_SIDE, side, error));
    if (zeros != THOUSANDS || point - word > THOUSANDS) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "%s '%.*s' is ambiguous; write %" PRId64 " or %" PRId64 "000", what, (int)size,
                   word, *side, *side);
}

gridcert_status gridcert_size_parse(const char *text, int64_t *length, int64_t *height,
                                    gridcert_error *error) {
    text = past(text, EMPTY_FIELDS);
    GC_TRY(take_side(&text, "the length", length, error));
    text = past(text, PADDING);
    text = past(text + separator_size(text), PADDING);
    if (!*text || strchr(EMPTY_FIELDS, *text))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the length %" PRId64 " has no height after it",
                       *length);
    GC_TRY(take_side(&text, "the height", height, error));
    text = past(text, EMPTY_FIELDS);
    if (!*text) return GRIDCERT_OK;
    char quote[GC_QUOTE_SIZE];
    gc_printable_line(text, strcspn(text, EMPTY_FIELDS), quote, sizeof quote);
    return gc_fail(error, GRIDCERT_BAD_INPUT, "unexpected '%s' after the height", quote);
}

typedef struct {
    gc_reader *reader;
    gc_buffer line;
    gridcert_size_handler *handler;
    void *context;
    bool has_size, is_height_first;
} size_list;

static bool starts_with_height(const char *header) {
    static const char *const names[] = {"h", "height", "rows"};
    size_t size = strcspn(header, EMPTY_FIELDS);
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (size == strlen(names[k]) && strncasecmp(header, names[k], size) == 0) return true;
    return false;
}

static gridcert_status take_line(size_list *self, gridcert_error *error) {
    GC_TRY(gc_reader_line(self->reader, MAX_LINE, &self->line, error));
    const char *text = past(self->line.data, EMPTY_FIELDS);
    if (!*text) return GRIDCERT_OK;
    if (!self->has_size && !strpbrk(text, DIGITS)) {
        self->is_height_first = starts_with_height(text);
        return GRIDCERT_OK;
    }
    int64_t first, second;
    gridcert_error cause;
    if (gridcert_size_parse(text, &first, &second, &cause))
        return gc_reader_fail(self->reader, error, "%s", cause.message);
    self->has_size = true;
    if (self->is_height_first) return self->handler(self->context, second, first, error);
    return self->handler(self->context, first, second, error);
}

static gridcert_status take_lines(size_list *self, gridcert_error *error) {
    do GC_TRY(take_line(self, error));
    while (gc_reader_take(self->reader) != EOF);
    if (self->has_size) return GRIDCERT_OK;
    return gc_reader_fail(self->reader, error, "there is no board; give lines such as '9 9'");
}

gridcert_status gridcert_read_sizes(FILE *stream, const char *name, FILE *answers,
                                    gridcert_size_handler *handler, void *context,
                                    gridcert_error *error) {
    gc_reader reader;
    gc_reader_from_stream(&reader, stream, name);
    reader.tied = answers;
    size_list self = {.reader = &reader, .handler = handler, .context = context};
    gridcert_status status = take_lines(&self, error);
    gc_buffer_free(&self.line);
    return status;
}
