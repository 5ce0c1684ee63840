#include "models/puzzle/labels.h"

#include "models/base/error.h"
#include "models/puzzle/hex_row.h"
#include "models/puzzle/sketch.h"
#include "models/puzzle/variables.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { DECIMAL = 10, MOST_DIGITS = 8, BYTES_PER_LABEL = 32 };

static bool starts_label(char byte) {
    return gc_is_letter(byte) || (byte >= 'a' && byte <= 'z');
}

static int tile_letters(const gridcert_rule *rule) {
    return rule->letters & ~rule->pieces;
}

/* A letter in either case is the piece or the tile of that name. Where all tiles have one letter,
 * any other is a tile too. 0 if it is neither. */
static char meaning_of(char letter, const gridcert_rule *rule) {
    const char capital = gc_is_letter(letter) ? letter : (char)(letter - 'a' + 'A');
    if (gc_content_of(capital) & rule->letters) return capital;
    return __builtin_popcount((unsigned)tile_letters(rule)) == 1 ? gc_cell_of(tile_letters(rule))
                                                                 : '\0';
}

static bool is_piece(char letter, const gridcert_rule *rule) {
    return gc_content_of(meaning_of(letter, rule)) & rule->pieces;
}

static gridcert_status add_label(gc_labels *self, const gc_reader *reader, gc_drawing_use use,
                                 const char *word, size_t digits, gridcert_error *error) {
    const bool is_shape = use.kind == GC_DRAWN_SHAPE;
    const gc_label label = {
        *word, digits && digits <= MOST_DIGITS ? (int32_t)strtol(word + 1, NULL, DECIMAL) + 1 : 0};
    char letters[GC_SPELLED_SIZE];
    gc_spell(is_shape ? use.rule->pieces : use.rule->letters, " ", letters);
    if (is_shape && !is_piece(*word, use.rule))
        return gc_reader_fail(reader, error, "'%c' is no piece, and a shape fixes only pieces%s%s",
                              *word, *letters ? ": " : "", letters);
    if (!meaning_of(*word, use.rule))
        return gc_reader_fail(reader, error, "'%c' is none of the rule's pieces and tiles: %s",
                              *word, letters);
    if (digits && (is_piece(*word, use.rule) || !label.number))
        return gc_reader_fail(
            reader, error, "'%.*s' has a number, which only a tile may have, of up to %d digits",
            digits > MOST_DIGITS ? MOST_DIGITS + 2 : (int)digits + 1, word, MOST_DIGITS);
    return GC_PUSH(&self->list, label) ? GRIDCERT_OK : gc_out_of_memory(error);
}

/* Leaves blanks in place of the digits, so that each cell keeps its place. */
static gridcert_status take_line(gc_labels *self, const gc_reader *reader, gc_drawing_use use,
                                 gc_buffer *line, size_t *most_digits, gridcert_error *error) {
    const bool is_remark =
        (*line->data == '!' && !self->list.count) || gc_is_separator_hint(reader, line->data);
    for (char *at = line->data; !is_remark && *at; at++) {
        if (!starts_label(*at)) continue;
        const size_t digits = strspn(at + 1, DIGITS);
        GC_TRY(add_label(self, reader, use, at, digits, error));
        *at = GC_X;
        memset(at + 1, ' ', digits);
        if (digits > *most_digits) *most_digits = digits;
    }
    gc_buffer_append(&self->text, line->data, line->size);
    gc_buffer_puts(&self->text, "\n");
    if (self->text.failed) return gc_out_of_memory(error);
    if (self->text.size > GC_SKETCH_MAX_LINE + 2 * (size_t)GC_SKETCH_MAX_BLANK_LINES)
        return gc_reader_fail(reader, error, "the drawing is past the limit of %d MiB",
                              GC_SKETCH_MAX_LINE >> 20);
    if (reader->line > GRIDCERT_MAX_VARIABLES)
        return gc_reader_fail(reader, error, "the file is past the limit of %d lines",
                              GRIDCERT_MAX_VARIABLES);
    const uint64_t bytes = self->text.size + self->list.count * BYTES_PER_LABEL;
    return reader->budget ? gc_budget_afford(reader->budget, bytes, "the drawing", error)
                          : GRIDCERT_OK;
}

/* The greatest number of characters that all the distances across between hexagons are multiples
 * of; and whether two in one row are an odd number of those apart. Where no row has two, nothing
 * shows the scale, and it is the `usual` one if that fits. */
static int64_t measure_hexagons(const char *text, int64_t usual, int64_t *least,
                                bool *is_whole_step) {
    int64_t step = 0, in_rows = 0, first = -1, last = -1;
    *least = INT64_MAX;
    for (int64_t place = 0; *text; text++, place++) {
        if (*text == '\n') place = last = -1;
        if (*text == '\n' || *text == ' ') continue;
        if (first < 0) first = place;
        if (place < *least) *least = place;
        step = gc_common_divisor(step, place - first);
        if (last >= 0) in_rows = gc_common_divisor(in_rows, place - last);
        last = place;
    }
    *is_whole_step = step && in_rows / step % 2;
    return !step || (!in_rows && step % usual == 0) ? usual : step;
}

/* Words are wider than the cells of other drawings. On squares the blanks between them go, and
 * hexagons are set two characters apart. */
static bool close_up(gc_buffer *text, gridcert_lattice lattice, size_t digits) {
    int64_t least = 0, place = 0, written = 0;
    bool is_whole_step = false;
    const int64_t step = lattice == GRIDCERT_LATTICE_HEX
                             ? measure_hexagons(text->data, gc_word_pitch((int)digits, true) / 2,
                                                &least, &is_whole_step)
                             : 0;
    gc_buffer closed = {0};
    for (const char *at = text->data; *at; at++, place++) {
        if (*at == ' ') continue;
        const int64_t wanted =
            step && *at != '\n' ? (place - least) / step * (1 + is_whole_step) : 0;
        for (; written < wanted; written++) gc_buffer_puts(&closed, " ");
        gc_buffer_append(&closed, at, 1);
        written++;
        if (*at == '\n') place = -1;
        if (*at == '\n') written = 0;
    }
    gc_buffer_free(text);
    *text = closed;
    return !closed.failed;
}

gridcert_status gc_labels_take(gc_labels *self, gc_reader *reader, gc_drawing_use use,
                               gridcert_error *error) {
    gc_buffer line = {0};
    size_t digits = 0;
    gridcert_status status;
    do {
        status = gc_reader_line(reader, GC_SKETCH_MAX_LINE, &line, error);
        if (!status) status = take_line(self, reader, use, &line, &digits, error);
    } while (!status && gc_reader_take(reader) != EOF);
    gc_buffer_free(&line);
    GC_TRY(status);
    if (digits && !close_up(&self->text, use.lattice, digits)) return gc_out_of_memory(error);
    self->text.size--;
    return gc_reader_finish(reader, "the last row", error);
}

/* Telling the tiles apart. */

typedef struct labelled_cell {
    gc_label label;
    int32_t cell;
} labelled_cell;

static int compare_labels(gc_label a, gc_label b) {
    return a.letter != b.letter ? a.letter - b.letter : a.number - b.number;
}

static int compare_labelled(const void *first, const void *second) {
    const labelled_cell *a = first, *b = second;
    const int order = compare_labels(a->label, b->label);
    return order ? order : a->cell - b->cell;
}

static int32_t first_of(int32_t *links, int32_t cell) {
    while (links[cell] != cell) cell = links[cell] = links[links[cell]];
    return cell;
}

static void unite(int32_t *links, int32_t one, int32_t other) {
    one = first_of(links, one);
    other = first_of(links, other);
    links[one > other ? one : other] = one > other ? other : one;
}

/* Cells with one numbered label are one tile, and so are neighbours with the same letter alone.
 * Each cell links to an earlier one of its tile, or else to itself. `cells` are sorted. */
static void link_tiles(const labelled_cell *cells, size_t count, const gridcert_board *frame,
                       int32_t *links) {
    static const gridcert_position steps[] = {{0, 1}, {1, 0}, {1, 1}};
    const size_t step_count = frame->rule->lattice == GRIDCERT_LATTICE_HEX ? 3 : 2;
    for (size_t k = 0; k < count; k++) links[cells[k].cell] = cells[k].cell;
    for (const labelled_cell *own = cells; own < cells + count; own++) {
        if (own->label.number && own > cells && !compare_labels(own->label, own[-1].label))
            unite(links, own->cell, own[-1].cell);
        for (size_t k = 0; k < step_count && !own->label.number; k++) {
            const labelled_cell beside = {
                own->label, (int32_t)gc_cell_at(frame, own->cell / frame->length + steps[k].row,
                                                own->cell % frame->length + steps[k].column)};
            if (bsearch(&beside, cells, count, sizeof beside, compare_labelled))
                unite(links, own->cell, beside.cell);
        }
    }
}

static void put(const gc_labels *self, gc_drawing_use use, gridcert_placement *placement,
                labelled_cell *tiled, int32_t *links) {
    const gridcert_board frame = {placement->length, placement->height, use.rule,
                                  .wrap = use.board ? use.board->wrap : GRIDCERT_WRAP_NONE};
    const gc_label *label = self->list.items;
    size_t count = 0;
    for (int32_t cell = 0; cell < gc_area(&frame); cell++) {
        if (placement->cells[cell] != GC_X) continue;
        placement->cells[cell] = meaning_of(label->letter, use.rule);
        if (!is_piece(label->letter, use.rule)) tiled[count++] = (labelled_cell){*label, cell};
        label++;
    }
    if (!count) return;
    qsort(tiled, count, sizeof *tiled, compare_labelled);
    link_tiles(tiled, count, &frame, links);
    for (int32_t cell = 0, last = 0; cell < gc_area(&frame); cell++) {
        if (!(gc_content_of(placement->cells[cell]) & tile_letters(use.rule))) continue;
        const int32_t first = first_of(links, cell);
        placement->tiles[cell] = first == cell ? ++last : placement->tiles[first];
    }
}

gridcert_status gc_labels_put(const gc_labels *self, gc_drawing_use use,
                              gridcert_placement **placement, gridcert_error *error) {
    const gridcert_placement *marked = *placement;
    const size_t size = (size_t)(marked->length * marked->height);
    gridcert_placement *made =
        gc_placement_blank(marked->length, marked->height, use.rule->tile_count);
    labelled_cell *tiled = calloc(self->list.count + 1, sizeof *tiled);
    int32_t *links = calloc(size, sizeof *links);
    const bool has_memory = made && tiled && links;
    if (has_memory) {
        memcpy(made->cells, marked->cells, size);
        put(self, use, made, tiled, links);
    }
    free(has_memory ? *placement : made);
    if (has_memory) *placement = made;
    free(tiled);
    free(links);
    return has_memory ? GRIDCERT_OK : gc_out_of_memory(error);
}

void gc_labels_release(gc_labels *self) {
    gc_buffer_free(&self->text);
    free(self->list.items);
}
