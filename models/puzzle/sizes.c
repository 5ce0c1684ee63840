/* The one parser of sizes, and the reader of a list of them. */
#include "models/base/error.h"
#include "models/base/row.h"
#include "models/base/text.h"
#include "models/puzzle/rule.h"

#include <gridcert/board.h>

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { MAX_LINE = 1 << 16, THOUSANDS = 3 };

/* Those that take a parallelogram to its transpose: the reflection, with or without a half turn. */
enum { HEX_TRANSPOSING_TURNS = 1 << GC_TRANSPOSE | 1 << (GC_TRANSPOSE + GC_HEX_TURNS / 2) };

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

/* Such as 1,024: nobody writes a side with a leading zero, but thousands are grouped so. */
static bool is_one_number(const char *text) {
    const size_t size = strspn(text, DIGITS);
    const char *rest = text + size;
    return size && size <= THOUSANDS && *text != '0' && strncmp(rest, ",0", 2) == 0 &&
           strspn(rest + 1, DIGITS) == THOUSANDS;
}

gridcert_status gridcert_size_parse(const char *text, int64_t *length, int64_t *height,
                                    gridcert_error *error) {
    text = past(text, EMPTY_FIELDS);
    if (is_one_number(text))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "'%.*s' is ambiguous; write a size as 1024 1024, with no comma in a number",
                       (int)strspn(text, DIGITS) + 1 + THOUSANDS, text);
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
    bool has_size;
    bool order_matters;  /* Whether a board and its transpose can differ in their answers. */
    unsigned orders;     /* The `side` of the first field, over all header lines that name both. */
    int64_t header_line; /* The latest, or 0. */
} size_list;

typedef enum { NO_SIDE = 0, LENGTH = 1, HEIGHT = 2, EITHER = LENGTH | HEIGHT } side;

static side side_of_word(const char *word, size_t size) {
    static const struct {
        const char *name;
        side side;
    } names[] = {{"h", HEIGHT},     {"r", HEIGHT},       {"height", HEIGHT}, {"row", HEIGHT},
                 {"rows", HEIGHT},  {"nrow", HEIGHT},    {"nrows", HEIGHT},  {"numrows", HEIGHT},
                 {"l", LENGTH},     {"w", LENGTH},       {"c", LENGTH},      {"length", LENGTH},
                 {"width", LENGTH}, {"col", LENGTH},     {"cols", LENGTH},   {"ncol", LENGTH},
                 {"ncols", LENGTH}, {"numcols", LENGTH}, {"column", LENGTH}, {"columns", LENGTH}};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (size == strlen(names[k].name) && strncasecmp(word, names[k].name, size) == 0)
            return names[k].side;
    return NO_SIDE;
}

/* The side that a header such as `n_rows,n_cols` or `Height (cells) x Width (cells)` names first.
 * NO_SIDE unless it names each side once. */
static side first_side(const char *header) {
    side first = NO_SIDE;
    unsigned named = 0;
    while (*header) {
        size_t size = 0;
        while (isalpha((unsigned char)header[size])) size++;
        const side found = side_of_word(header, size);
        if (named & found) return NO_SIDE;
        if (!named) first = found;
        named |= found;
        header += size ? size : 1;
    }
    return named == EITHER ? first : NO_SIDE;
}

static gridcert_status take_size(size_list *self, int64_t first, int64_t second,
                                 gridcert_error *error) {
    self->has_size = true;
    if (self->orders == HEIGHT) return self->handler(self->context, second, first, error);
    if (self->orders == LENGTH || !self->header_line || !self->order_matters || first == second)
        return self->handler(self->context, first, second, error);
    return gc_reader_fail(self->reader, error,
                          "%" PRId64 "x%" PRId64 " and %" PRId64 "x%" PRId64
                          " differ here, and the header on line %" PRId64
                          " does not say which is meant; write 'length,height' or 'height,length'",
                          first, second, second, first, self->header_line);
}

static gridcert_status take_line(size_list *self, gridcert_error *error) {
    GC_TRY(gc_reader_line(self->reader, MAX_LINE, &self->line, error));
    const char *text = past(self->line.data, EMPTY_FIELDS);
    if (!*text || gc_is_separator_hint(self->reader, text)) return GRIDCERT_OK;
    if (!self->has_size && !strpbrk(text, DIGITS)) {
        self->orders |= first_side(text);
        self->header_line = self->reader->line;
        return GRIDCERT_OK;
    }
    int64_t first, second;
    gridcert_error cause;
    if (gridcert_size_parse(text, &first, &second, &cause))
        return gc_reader_fail(self->reader, error, "%s", cause.message);
    return take_size(self, first, second, error);
}

static gridcert_status take_lines(size_list *self, gridcert_error *error) {
    do GC_TRY(take_line(self, error));
    while (gc_reader_take(self->reader) != EOF);
    if (self->has_size) return GRIDCERT_OK;
    return gc_reader_fail(self->reader, error, "there is no board; give lines such as '9 9'");
}

gridcert_status gridcert_read_sizes(FILE *stream, const char *name, const gridcert_rule *rule,
                                    gridcert_wrap wrap, FILE *answers,
                                    gridcert_size_handler *handler, void *context,
                                    gridcert_error *error) {
    gc_reader reader;
    gc_reader_from_stream(&reader, stream, name);
    reader.tied = answers;
    size_list self = {.reader = &reader, .handler = handler, .context = context};
    const unsigned transposing =
        rule->lattice == GRIDCERT_LATTICE_HEX ? HEX_TRANSPOSING_TURNS : GC_TRANSPOSING_TURNS;
    self.order_matters = wrap == GRIDCERT_WRAP_LENGTH || wrap == GRIDCERT_WRAP_HEIGHT ||
                         !(rule->turns & transposing);
    gridcert_status status = take_lines(&self, error);
    gc_buffer_free(&self.line);
    return status;
}
