/* All is measured in pixels here. */
#include "src/picture/sheet.h"

#include "models/base/error.h"
#include "models/base/form.h"
#include "models/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CELL_PIXELS = 32, SHEET_CELL_PIXELS = 20, MOST_PIXELS = 2000, SHEET_PIXELS = 960 };
enum { MARGIN = 12, GAP = 24, TEXT_ROW = 22, BASELINE = 15, LETTER_PIXELS = 8, SWATCH = 14 };
enum { MOST_DETAILED_CELLS = 200 * 200, EDGE_OFFSET = 4, CAPTION_SIZE = GRIDCERT_GOAL_SIZE + 128 };

#define JOINED_STYLE "fill=\"none\" stroke=\"#d9730d\" stroke-width=\"3\""

/* The two pairs of edges differ in their dashes. */
static const struct {
    unsigned edges;
    const char *dashes, *legend;
} joins[] = {{GC_LEFT_EDGE | GC_RIGHT_EDGE, "8 4", "left and right are joined"},
             {GC_TOP_EDGE | GC_BOTTOM_EDGE, "3 3", "top and bottom are joined"}};

enum { JOINS = sizeof joins / sizeof *joins };

typedef struct legend {
    const char *text;
    const char *colour; /* NULL for the dashes of `join`. */
    size_t join;
} legend;

typedef struct {
    const gc_sheet *sheet;
    FILE *stream;
    char caption[CAPTION_SIZE];
    bool is_detailed;
    int64_t scale; /* Pixels for a unit. */
    gc_point slot; /* Of the largest figure with no label, with the gap after it. */
    int64_t slots, slots_across;
    gc_point labelled; /* The widest such figure and the height of all, with their gaps. */
    int64_t longest_label, longest_text;
    legend legends[GC_CELL_KINDS + 1 + JOINS];
    int legend_count;
} layout;

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t whole_units(int64_t length) {
    return (length + GC_FIGURE_UNIT - 1) / GC_FIGURE_UNIT;
}

static gc_point pixels_of(const layout *self, const gc_figure *figure) {
    const gc_point size = gc_figure_size(figure);
    return (gc_point){whole_units(size.x * self->scale), whole_units(size.y * self->scale)};
}

static void add_legend(layout *self, legend entry) {
    if (self->legend_count && self->legends[self->legend_count - 1].text == entry.text) return;
    self->legends[self->legend_count++] = entry;
    self->longest_text = larger(self->longest_text, (int64_t)strlen(entry.text) + 2);
}

static bool has_kind(const gc_sheet *sheet, const gc_cell_kind *kind) {
    for (size_t k = 0; k < sheet->figures.count; k++)
        if (gc_figure_has(&sheet->figures.items[k], kind->cell)) return true;
    return false;
}

static void plan_text(layout *self) {
    const gc_sheet *sheet = self->sheet;
    if (sheet->caption)
        gc_printable_line(sheet->caption, strlen(sheet->caption), self->caption,
                          sizeof self->caption);
    self->longest_text = (int64_t)strlen(self->caption);
    for (const gc_cell_kind *kind = gc_cell_kinds; kind < gc_cell_kinds + GC_CELL_KINDS; kind++) {
        const char *text = kind->is_fault ? sheet->fault : kind->legend;
        if (text && has_kind(sheet, kind))
            add_legend(self, (legend){text, .colour = kind->colour ? kind->colour : "#1b1f24"});
    }
    for (size_t k = 0; k < sheet->figures.count; k++)
        if (sheet->figures.items[k].ringed.count)
            add_legend(self, (legend){"a cell in sight", .colour = GC_SIGHT_COLOUR});
    for (size_t k = 0; k < JOINS; k++)
        if (sheet->joined_edges & joins[k].edges)
            add_legend(self, (legend){joins[k].legend, .join = k});
}

static void plan_scale(layout *self) {
    const gc_sheet *sheet = self->sheet;
    int64_t length = 1, height = 1, units = 1;
    for (size_t k = 0; k < sheet->figures.count; k++) {
        const gc_figure *figure = &sheet->figures.items[k];
        const gc_point size = gc_figure_size(figure);
        length = larger(length, figure->cells->length);
        height = larger(height, figure->cells->height);
        units = larger(units, whole_units(larger(size.x, size.y)));
    }
    self->is_detailed = length * height <= MOST_DETAILED_CELLS;
    self->scale = sheet->figures.count > 1 || sheet->is_small ? SHEET_CELL_PIXELS : CELL_PIXELS;
    if (units * self->scale > MOST_PIXELS) self->scale = MOST_PIXELS / units + 1;
}

static layout plan(const gc_sheet *sheet, FILE *stream) {
    layout self = {.sheet = sheet, .stream = stream, .slot = {GAP, GAP}};
    plan_scale(&self);
    for (size_t k = 0; k < sheet->figures.count; k++) {
        const gc_figure *figure = &sheet->figures.items[k];
        const gc_point size = pixels_of(&self, figure);
        if (*figure->label) {
            self.labelled.x = larger(self.labelled.x, size.x + GAP);
            self.labelled.y += size.y + GAP;
            self.longest_label = larger(self.longest_label, (int64_t)strlen(figure->label));
        } else {
            self.slot =
                (gc_point){larger(self.slot.x, size.x + GAP), larger(self.slot.y, size.y + GAP)};
            self.slots++;
        }
    }
    self.slots_across = SHEET_PIXELS / self.slot.x;
    if (self.slots_across > self.slots) self.slots_across = self.slots;
    self.slots_across = larger(1, self.slots_across);
    plan_text(&self);
    return self;
}

static void draw_dashes(FILE *stream, size_t join, gc_point from, gc_point way) {
    fprintf(stream, "<path " JOINED_STYLE " stroke-dasharray=\"%s\" d=\"M%" PRId64 " %" PRId64,
            joins[join].dashes, from.x, from.y);
    if (way.x && way.y)
        fprintf(stream, "l%" PRId64 " %" PRId64 "\"/>\n", way.x, way.y);
    else
        fprintf(stream, "%c%" PRId64 "\"/>\n", way.x ? 'h' : 'v', way.x + way.y);
}

/* A parallelogram's top row lies further right than its bottom one. */
static void draw_joined_edges(const layout *self, const gc_figure *figure, gc_point at) {
    const gc_point size = pixels_of(self, figure);
    const bool is_hex = figure->lattice == GRIDCERT_LATTICE_HEX;
    const int64_t slant = is_hex ? (figure->cells->height - 1) * self->scale / 2 : 0;
    /* Its sides touch the corners of the first and last rows' hexagons. */
    const int64_t inset = is_hex ? self->scale / 4 : 0, depth = size.y - 3 * inset;
    const gc_point down = {-slant, depth}, across = {larger(1, size.x - slant), 0};
    const unsigned edges = self->sheet->joined_edges;
    FILE *stream = self->stream;
    if (edges & GC_LEFT_EDGE)
        draw_dashes(stream, 0, (gc_point){at.x + slant - EDGE_OFFSET, at.y + inset / 2}, down);
    if (edges & GC_RIGHT_EDGE)
        draw_dashes(stream, 0, (gc_point){at.x + size.x + EDGE_OFFSET, at.y + 5 * inset / 2}, down);
    if (edges & GC_TOP_EDGE)
        draw_dashes(stream, 1, (gc_point){at.x + slant, at.y - EDGE_OFFSET}, across);
    if (edges & GC_BOTTOM_EDGE)
        draw_dashes(stream, 1, (gc_point){at.x, at.y + size.y + EDGE_OFFSET}, across);
}

static void place_figure(const layout *self, const gc_figure *figure, gc_point at) {
    fprintf(self->stream,
            "<g transform=\"translate(%" PRId64 " %" PRId64 ") scale(%" PRId64 ")\">\n", at.x, at.y,
            self->scale);
    gc_figure_draw(figure, self->is_detailed, self->stream);
    fputs("</g>\n", self->stream);
    if (self->sheet->joined_edges) draw_joined_edges(self, figure, at);
}

static void draw_text(FILE *stream, int64_t x, int64_t top, const char *text) {
    fprintf(stream,
            "<text x=\"%" PRId64 "\" y=\"%" PRId64
            "\" font-family=\"sans-serif\" font-size=\"13\">",
            x, top + BASELINE);
    for (; *text; text++)
        if (strchr("<>&", *text))
            fprintf(stream, "&#%d;", *text);
        else
            fputc(*text, stream);
    fputs("</text>\n", stream);
}

static void draw_legend(const layout *self, int64_t top) {
    for (const legend *entry = self->legends; entry < self->legends + self->legend_count; entry++) {
        if (entry->colour)
            fprintf(self->stream,
                    "<rect x=\"%d\" y=\"%" PRId64 "\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
                    MARGIN, top + (TEXT_ROW - SWATCH) / 2, SWATCH, SWATCH, entry->colour);
        else
            draw_dashes(self->stream, entry->join, (gc_point){MARGIN, top + TEXT_ROW / 2},
                        (gc_point){SWATCH + 2, 0});
        draw_text(self->stream, MARGIN + SWATCH + LETTER_PIXELS, top, entry->text);
        top += TEXT_ROW;
    }
}

/* A statement's figure, or one that reaches past its board, has no size to speak of. */
static void draw_title(const gc_figure *figure, FILE *stream) {
    const gridcert_placement *cells = figure->cells;
    if (*figure->label || gc_figure_has(figure, GC_MARKED_OUTSIDE)) return;
    int64_t xs = 0, count = 0;
    for (const char *cell = cells->cells; cell < cells->cells + cells->length * cells->height;
         cell++) {
        xs += *cell == GC_X || *cell == GC_REQUIRED_X || *cell == GC_MARKED_X;
        count += *cell != GC_HOLE;
    }
    const char *what = figure->letters ? "pieces" : "Xs";
    if (figure->letters) xs = gridcert_placement_count(figure->letters);
    if (figure->lattice == GRIDCERT_LATTICE_HEX)
        fprintf(stream, "<title>%" PRId64 " %s on %" PRId64 " hexagons</title>\n", xs, what, count);
    else
        fprintf(stream, "<title>%" PRId64 " %s on %" PRId64 " by %" PRId64 " cells</title>\n", xs,
                what, cells->length, cells->height);
}

/* `scale` is the pixels for a unit of `width` and `height`. */
static void draw_head(const layout *self, int64_t width, int64_t height, int64_t scale) {
    fprintf(self->stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRId64 "\" height=\"%" PRId64
            "\" viewBox=\"0 0 %" PRId64 " %" PRId64 "\">\n",
            width * scale, height * scale, width, height);
    if (self->sheet->figures.count == 1) draw_title(self->sheet->figures.items, self->stream);
    fputs("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", self->stream);
}

static void draw_labelled(const layout *self, int64_t top) {
    for (size_t k = (size_t)self->slots; k < self->sheet->figures.count; k++) {
        const gc_figure *figure = &self->sheet->figures.items[k];
        const int64_t height = pixels_of(self, figure).y;
        place_figure(self, figure, (gc_point){MARGIN, top});
        draw_text(self->stream, MARGIN + self->labelled.x - GAP / 2, top + (height - TEXT_ROW) / 2,
                  figure->label);
        top += height + GAP;
    }
}

static void draw_framed(const layout *self) {
    const int64_t across = self->slots_across, down = (self->slots + across - 1) / across;
    const int64_t top = MARGIN + (self->caption[0] ? TEXT_ROW : 0);
    const int64_t middle = top + down * self->slot.y;
    const int64_t bottom = larger(top, middle + self->labelled.y - GAP + MARGIN);
    const int64_t width =
        larger(larger(across * self->slot.x - GAP, self->longest_text * LETTER_PIXELS),
               self->labelled.x - GAP / 2 + self->longest_label * LETTER_PIXELS);
    draw_head(self, width + 2 * MARGIN, bottom + self->legend_count * TEXT_ROW + MARGIN / 2, 1);
    if (self->caption[0]) draw_text(self->stream, MARGIN, MARGIN / 2, self->caption);
    for (int64_t k = 0; k < self->slots; k++)
        place_figure(
            self, &self->sheet->figures.items[k],
            (gc_point){MARGIN + k % across * self->slot.x, top + k / across * self->slot.y});
    draw_labelled(self, middle);
    draw_legend(self, bottom);
}

/* A lone figure of squares that needs no words fills the picture. */
static void draw(const gc_sheet *sheet, FILE *stream) {
    const layout self = plan(sheet, stream);
    const gc_figure *first = sheet->figures.items;
    if (sheet->figures.count != 1 || self.longest_text || self.longest_label ||
        sheet->lattice == GRIDCERT_LATTICE_HEX) {
        draw_framed(&self);
    } else {
        draw_head(&self, first->cells->length, first->cells->height, self.scale);
        gc_figure_draw(first, self.is_detailed, stream);
    }
}

static void draw_sealed(const gc_sheet *sheet, gc_sealed *output) {
    draw(sheet, output->stream);
    gc_sealed_stamp(output, "<!--", " -->", "</svg>\n");
}

gridcert_status gc_sheet_write(const gc_sheet *sheet, const char *path, gridcert_error *error) {
    gc_sealed output;
    GC_TRY(gc_form_open(&gc_picture_form, path, &output, error));
    draw_sealed(sheet, &output);
    return gc_sealed_close(&output, GRIDCERT_OK, error);
}

gridcert_status gc_sheet_print(const gc_sheet *sheet, FILE *stream, gridcert_error *error) {
    gc_sealed output = {.file.stream = stream};
    if (!gc_sealed_start(&output)) return gc_out_of_memory(error);
    draw_sealed(sheet, &output);
    gc_sealed_flush(&output);
    return GRIDCERT_OK;
}

gc_figure *gc_sheet_add(gc_sheet *sheet, int64_t length, int64_t height) {
    const gc_figure figure = {gc_placement_blank(length, height, false),
                              sheet->has_letters ? gc_placement_blank(length, height, true) : NULL,
                              .lattice = sheet->lattice};
    if (figure.cells && (figure.letters || !sheet->has_letters) && GC_PUSH(&sheet->figures, figure))
        return &sheet->figures.items[sheet->figures.count - 1];
    free(figure.cells);
    free(figure.letters);
    return NULL;
}

void gc_sheet_release(gc_sheet *sheet) {
    for (size_t k = 0; k < sheet->figures.count; k++) {
        free(sheet->figures.items[k].cells);
        free(sheet->figures.items[k].letters);
        free(sheet->figures.items[k].ringed.items);
    }
    free(sheet->figures.items);
    *sheet = (gc_sheet){0};
}
