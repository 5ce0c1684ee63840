#include "models/puzzle/rule_patterns.h"

#include "models/base/error.h"
#include "models/puzzle/hex_row.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SPACE GC_ROW_GAPS "\"'"

enum { SIDE = GRIDCERT_MAX_PATTERN_SIDE };

/* An alphabet with its texts. */
typedef struct marks {
    gc_alphabet alphabet;
    char cells[GC_SPELLED_SIZE];
    gridcert_error advice;
} marks;

/* A `*` needs the piece X. Returns the size of the text. */
static size_t list_marks(int letters, char cells[GC_SPELLED_SIZE]) {
    char *end = cells + strlen(gc_spell(letters, "", cells));
    return (size_t)(stpcpy(end, letters & GC_HAS_X ? "x_*+." : "_+.") - cells);
}

/* Those of a pattern, or of the tile with this letter. */
static const gc_alphabet *alphabet_for(int letters, char tile, marks *made) {
    char spelled[GC_SPELLED_SIZE];
    list_marks(letters, made->cells);
    gc_describe(
        &made->advice,
        "a pattern's marks are '%.80s', '_', %s'+' and '.', and other lines start with c, turn, "
        "grid, pieces, tile, most, fewest or each",
        letters == GC_HAS_X ? "X" : gc_spell(letters, " ", spelled),
        letters & GC_HAS_X ? "'*', " : "");
    if (tile) snprintf(made->cells, sizeof made->cells, "%c.", tile);
    if (tile)
        gc_describe(&made->advice, "this tile is drawn in '%c' and '.', and a blank line ends it",
                    tile);
    made->alphabet =
        (gc_alphabet){made->cells, made->advice.message, "'.' where there is no mark", true};
    return &made->alphabet;
}

bool gc_drawings_would_take(const gc_drawings *self, const char *line) {
    char taken[GC_SPELLED_SIZE];
    memcpy(taken + list_marks(self->letters, taken), SPACE, sizeof SPACE);
    return !line[strspn(line, taken)];
}

static gridcert_status refuse_size(const gc_reader *reader, gridcert_error *error) {
    return gc_reader_fail(reader, error, "the pattern is past the limit of %d by %d", SIDE, SIDE);
}

static gridcert_status keep_line(gc_drawings *self, const char *text, gc_drawn_line line,
                                 gridcert_error *error) {
    gc_buffer_append(&self->text, text, strlen(text) + 1);
    return !self->text.failed && GC_PUSH(&self->lines, line) ? GRIDCERT_OK
                                                             : gc_out_of_memory(error);
}

gridcert_status gc_drawings_start_tile(gc_drawings *self, const gc_reader *reader, char letter,
                                       gridcert_error *error) {
    self->rows = 0;
    return keep_line(self, "", (gc_drawn_line){reader->line, letter}, error);
}

gridcert_status gc_drawings_add(gc_drawings *self, const gc_reader *reader, gc_buffer *line,
                                gridcert_error *error) {
    const bool is_blank = !line->data[strspn(line->data, SPACE)];
    if (!gc_drawings_would_take(self, line->data)) {
        marks known;
        return gc_row_pack(reader, alphabet_for(self->letters, 0, &known), &(gc_notation){0}, line,
                           error);
    }
    if (is_blank && !self->rows) return GRIDCERT_OK;
    if (!is_blank && !self->rows && self->count++ == GRIDCERT_MAX_PATTERNS)
        return gc_reader_fail(reader, error, "the rule is past the limit of %d patterns",
                              GRIDCERT_MAX_PATTERNS);
    self->rows = is_blank ? 0 : self->rows + 1;
    if (self->rows > SIDE) return refuse_size(reader, error);
    return keep_line(self, line->data, (gc_drawn_line){reader->line, 0}, error);
}

typedef struct {
    gc_drawings *drawings;
    gc_reader *reader;
    gc_pattern drawn;   /* The rows so far of the pattern being read. */
    int64_t first_line; /* Of that pattern. */
    gc_drawn_line tile; /* The line that makes it a tile; or zeros. */
    marks marks;
    gc_notation notation;
    gc_hex_rows hex_rows;
    int64_t origin;            /* On hexagons, the column of its first mark. */
    bool has_gap_mark;         /* Whether any pattern has a `.`. */
    int64_t empty_fields_line; /* The first line of separators alone that ended a pattern, or 0. */
    int64_t doubtful_line;     /* The first such line that another pattern followed, or 0. */
} reading;

/* A turn of hexagons exchanges the rows, the columns and their differences, so all three count. */
static bool is_near_all(const gc_pattern *pattern, int64_t row, int64_t column) {
    for (const gc_mark *mark = pattern->marks; mark < pattern->marks + pattern->mark_count; mark++)
        if (llabs(column - mark->column) >= SIDE ||
            llabs(column - row - mark->column + mark->row) >= SIDE)
            return false;
    return true;
}

/* `first` is the column of the row's first cell. */
static gridcert_status add_row(reading *self, const gc_buffer *row, int64_t first,
                               gridcert_error *error) {
    gc_pattern *drawn = &self->drawn;
    const bool is_hex = self->hex_rows.count > 0;
    if (!drawn->rows) self->first_line = self->reader->line;
    self->doubtful_line = self->empty_fields_line;
    if (!is_hex && row->size > SIDE) return refuse_size(self->reader, error);
    for (size_t k = 0; k < row->size; k++) {
        if (row->data[k] == '.') continue;
        if (is_hex && !drawn->mark_count) self->origin = first + (int64_t)k - drawn->rows;
        const int64_t column = first + (int64_t)k - self->origin;
        if (is_hex && !is_near_all(drawn, drawn->rows, column))
            return refuse_size(self->reader, error);
        if (drawn->mark_count == GRIDCERT_MAX_PATTERN_MARKS)
            return gc_reader_fail(self->reader, error, "the pattern is past the limit of %d marks",
                                  GRIDCERT_MAX_PATTERN_MARKS);
        drawn->marks[drawn->mark_count++] =
            (gc_mark){(int8_t)drawn->rows, (int8_t)column, row->data[k]};
    }
    drawn->rows++;
    return GRIDCERT_OK;
}

/* Why a pattern means nothing, or NULL if it means something. */
static const char *flaw_of(const gc_pattern *pattern) {
    bool is_placed = false, forbids = false;
    for (int k = 0; k < pattern->mark_count; k++) {
        is_placed |= pattern->marks[k].kind != GC_MARK_STAR;
        forbids |= pattern->marks[k].kind != GC_MARK_PLUS;
    }
    if (!forbids) return "has no 'X', '_' or '*', so it says nothing of what a cell holds";
    return is_placed ? NULL : "has no 'X', '_' or '+', so nothing says where its copies lie";
}

static gridcert_status refuse_ambiguity(const reading *self, int64_t line, const char *why,
                                        gridcert_error *error) {
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "%s: line %" PRId64 ": the rule is ambiguous, since %s", self->reader->name,
                   line, why);
}

static gridcert_status end_pattern(reading *self, gridcert_lattice lattice, gridcert_error *error) {
    const bool has_gap_mark = self->notation.cell_lines['.'];
    const int64_t gap_line = gc_blank_gap_line(&self->notation);
    self->has_gap_mark |= has_gap_mark;
    if (!self->drawn.mark_count && self->tile.tile)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s: line %" PRId64 ": 'tile %c' needs a drawing after it, such as %c%c",
                       self->reader->name, self->tile.number, self->tile.tile, self->tile.tile,
                       self->tile.tile);
    if (!self->drawn.rows) return GRIDCERT_OK;
    if (gap_line && !has_gap_mark)
        return refuse_ambiguity(self, gap_line,
                                "a blank between marks can be a gap; write XX for neighbours, or "
                                "X.X for a gap, or for hexagons add the line 'grid hex'",
                                error);
    const char *flaw = flaw_of(&self->drawn);
    if (flaw)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s: line %" PRId64 ": the pattern %s",
                       self->reader->name, self->first_line, flaw);
    const gc_pattern made = gc_pattern_turn(&self->drawn, lattice, 0);
    if (self->tile.tile ? !GC_PUSH(&self->drawings->tiles, made)
                        : !GC_PUSH(&self->drawings->patterns, made))
        return gc_out_of_memory(error);
    if (self->tile.tile) alphabet_for(self->drawings->letters, 0, &self->marks);
    self->tile = (gc_drawn_line){0};
    self->drawn = (gc_pattern){0};
    self->notation = (gc_notation){0};
    self->hex_rows = (gc_hex_rows){0};
    return GRIDCERT_OK;
}

static gridcert_status take_line(reading *self, gridcert_lattice lattice, gc_buffer line,
                                 gridcert_error *error) {
    const bool has_fields = strpbrk(line.data, ",;|");
    int64_t first = 0;
    if (lattice == GRIDCERT_LATTICE_HEX)
        GC_TRY(gc_hex_row_pack(self->reader, &self->marks.alphabet, '.', &self->hex_rows, &line,
                               &first, error));
    else
        GC_TRY(gc_row_pack(self->reader, &self->marks.alphabet, &self->notation, &line, error));
    if (line.size) return add_row(self, &line, first, error);
    if (has_fields && !self->empty_fields_line) self->empty_fields_line = self->reader->line;
    return end_pattern(self, lattice, error);
}

gridcert_status gc_drawings_read(gc_drawings *drawings, gridcert_lattice lattice, gc_reader *reader,
                                 gridcert_error *error) {
    reading self = {.drawings = drawings, .reader = reader};
    char *text = drawings->text.data;
    alphabet_for(drawings->letters, 0, &self.marks);
    for (size_t k = 0; k < drawings->lines.count; k++) {
        const gc_buffer line = {text, strlen(text), .capacity = 0};
        text += line.size + 1;
        const gc_drawn_line entry = drawings->lines.items[k];
        gc_reader_recall(reader, entry.number);
        if (reader->budget) GC_TRY(gc_budget_poll(reader->budget, error));
        GC_TRY(entry.tile ? end_pattern(&self, lattice, error)
                          : take_line(&self, lattice, line, error));
        if (!entry.tile) continue;
        self.tile = entry;
        alphabet_for(drawings->letters, entry.tile, &self.marks);
    }
    GC_TRY(end_pattern(&self, lattice, error));
    if (!self.doubtful_line || self.has_gap_mark) return GRIDCERT_OK;
    return refuse_ambiguity(&self, self.doubtful_line,
                            "a row of empty fields can end a pattern or be a gap in it; leave the "
                            "line blank, or write '.' for a gap",
                            error);
}

void gc_drawings_release(gc_drawings *drawings) {
    gc_buffer_free(&drawings->text);
    free(drawings->lines.items);
    free(drawings->patterns.items);
    free(drawings->tiles.items);
}
