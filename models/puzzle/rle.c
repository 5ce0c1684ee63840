#include "models/puzzle/rle.h"

#include "models/base/error.h"
#include "models/base/text.h"
#include "models/puzzle/board.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <unistr.h>

#define SPACE " \t\f"
#define DIGITS "0123456789"

typedef struct decoder {
    gc_sketch *sketch;
    gc_reader *reader;
    int64_t length, height; /* From the header, in which 0 leaves a side open. */
    int64_t count;          /* Of the run that is being read; -1 before its first digit. */
    gc_buffer row;
    bool has_ended;
} decoder;

static const char *past(const char *text, const char *skipped) {
    return text + strspn(text, skipped);
}

/* What follows `key =`, or NULL. */
static const char *after_key(const char *text, char key) {
    text = past(text, SPACE ",");
    if (tolower((unsigned char)*text) != key) return NULL;
    text = past(text + 1, SPACE);
    return *text == '=' ? past(text + 1, SPACE) : NULL;
}

bool gc_is_rle_header(const char *line) {
    return after_key(line, 'x') != NULL;
}

/* Moves `*text` past the number. */
static gridcert_status take_side(const decoder *self, const char **text, const char *what,
                                 int64_t *side, gridcert_error *error) {
    const size_t size = strcspn(*text, SPACE ",");
    gridcert_error cause;
    if (gc_parse_number(*text, size, what, 0, GRIDCERT_MAX_CELLS, side, &cause))
        return gc_reader_fail(self->reader, error, "%s", cause.message);
    *text += size;
    return GRIDCERT_OK;
}

/* Golly's `B3/S23:T8,6` is a torus, which may be larger than the pattern on it. */
static gridcert_status take_grid(decoder *self, const char *rule, gridcert_error *error) {
    const char *end = rule + strcspn(rule, ":");
    if (end > rule && toupper((unsigned char)end[-1]) == 'H')
        return gc_reader_fail(self->reader, error,
                              "the pattern is on hexagons, and RLE is read only on squares");
    if (!*end || toupper((unsigned char)end[1]) != 'T') return GRIDCERT_OK;
    const char *text = end + strlen(":T");
    int64_t length, height;
    GC_TRY(take_side(self, &text, "the torus's width", &length, error));
    height = length;
    if (*text++ == ',') GC_TRY(take_side(self, &text, "the torus's height", &height, error));
    if (length) self->length = length;
    if (height) self->height = height;
    return GRIDCERT_OK;
}

static gridcert_status take_header(decoder *self, const char *line, gridcert_error *error) {
    const char *text = after_key(line, 'x');
    GC_TRY(take_side(self, &text, "x", &self->length, error));
    text = after_key(text, 'y');
    if (!text)
        return gc_reader_fail(self->reader, error, "the header has no y, as in 'x = 3, y = 2'");
    GC_TRY(take_side(self, &text, "y", &self->height, error));
    GC_TRY(take_grid(self, text, error));
    self->sketch->length = self->length ? self->length : 1;
    return gc_sketch_afford(self->sketch, self->sketch->length, self->height, error);
}

static gridcert_status refuse_overflow(const decoder *self, char key, int64_t side,
                                       gridcert_error *error) {
    return gc_reader_fail(self->reader, error, "the pattern goes past its %c = %" PRId64, key,
                          side);
}

static gridcert_status end_rows(decoder *self, int64_t count, gridcert_error *error) {
    gc_sketch *sketch = self->sketch;
    if (self->height && sketch->height + count > self->height)
        return refuse_overflow(self, 'y', self->height, error);
    GC_TRY(gc_sketch_afford(sketch, sketch->length, sketch->height + count, error));
    for (; count > 0; count--) {
        GC_TRY(gc_sketch_add_row(sketch, &self->row, 0, error));
        self->row.size = 0;
    }
    return GRIDCERT_OK;
}

static gridcert_status add_cells(decoder *self, char cell, int64_t count, gridcert_error *error) {
    const int64_t length = (int64_t)self->row.size + count, height = self->sketch->height + 1;
    if (self->length && length > self->length)
        return refuse_overflow(self, 'x', self->length, error);
    if (self->height && height > self->height)
        return refuse_overflow(self, 'y', self->height, error);
    GC_TRY(gc_sketch_afford(self->sketch, length, height, error));
    for (; count > 0; count--) gc_buffer_append(&self->row, &cell, 1);
    return self->row.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

static gridcert_status end_pattern(decoder *self, gridcert_error *error) {
    self->has_ended = true;
    if (self->height) return end_rows(self, self->height - self->sketch->height, error);
    return end_rows(self, self->row.size || !self->sketch->height, error);
}

static gridcert_status take_digit(decoder *self, char digit, gridcert_error *error) {
    self->count = (self->count < 0 ? 0 : self->count * 10) + (digit - '0');
    if (self->count && self->count <= GRIDCERT_MAX_CELLS) return GRIDCERT_OK;
    return gc_reader_fail(self->reader, error,
                          "a run count that starts with %" PRId64 " is not from 1 to %d",
                          self->count, GRIDCERT_MAX_CELLS);
}

static gridcert_status take_tag(decoder *self, const char *at, gridcert_error *error) {
    const bool has_count = self->count > 0;
    const int64_t count = has_count ? self->count : 1;
    self->count = -1;
    if (*at == 'b' || *at == '.') return add_cells(self, GC_FREE, count, error);
    if (*at == 'o' || *at == 'A') return add_cells(self, GC_X, count, error);
    if (*at == '$') return end_rows(self, count, error);
    if (*at == '!' && !has_count) return end_pattern(self, error);
    char shown[GC_QUOTE_SIZE];
    gc_printable_line(at, (size_t)u8_strmblen((const uint8_t *)at), shown, sizeof shown);
    return gc_reader_fail(self->reader, error,
                          "a run is of '%s'; write 'b' for a dead cell, 'o' for a live one or '$' "
                          "for the end of a row",
                          shown);
}

static gridcert_status take_runs(decoder *self, gc_buffer *line, gridcert_error *error) {
    for (int64_t idle_lines = 0; !self->has_ended;) {
        if (gc_reader_take(self->reader) == EOF)
            return gc_reader_fail(self->reader, error, "the pattern is cut off before its '!'");
        GC_TRY(gc_reader_line(self->reader, GC_SKETCH_MAX_LINE, line, error));
        const char *at = past(line->data, SPACE);
        if (*at == '#') at = "";
        if (!*at && ++idle_lines > GC_SKETCH_MAX_BLANK_LINES)
            return gc_sketch_refuse_blank_lines(self->sketch, error);
        for (; *at && !self->has_ended; at = past(at + 1, SPACE))
            GC_TRY(strchr(DIGITS, *at) ? take_digit(self, *at, error) : take_tag(self, at, error));
    }
    return GRIDCERT_OK;
}

gridcert_status gc_rle_read(gc_sketch *sketch, gc_buffer *line, gridcert_error *error) {
    decoder self = {sketch, sketch->reader, .count = -1};
    sketch->is_life = true;
    gc_buffer_puts(&self.row, "");
    gridcert_status status =
        self.row.failed ? gc_out_of_memory(error) : take_header(&self, line->data, error);
    if (!status) status = take_runs(&self, line, error);
    gc_buffer_free(&self.row);
    return status;
}
