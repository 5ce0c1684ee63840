/* Inside a figure a cell is one unit square; all else is measured in pixels. No number is printed
 * as a double, since the host program's locale might give it a comma. */
#include "src/picture/sheet.h"

#include "models/base/error.h"
#include "models/base/form.h"
#include "models/base/text.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CELL_PIXELS = 32, SHEET_CELL_PIXELS = 20, MOST_PIXELS = 2000, SHEET_PIXELS = 960 };
enum { MARGIN = 12, GAP = 24, TEXT_ROW = 22, BASELINE = 15, LETTER_PIXELS = 8, SWATCH = 14 };
enum { MOST_DETAILED_CELLS = 200 * 200, EDGE_OFFSET = 4, CAPTION_SIZE = 256 };

#define RED "#e8231a"
#define JOINED_STYLE "fill=\"none\" stroke=\"#d9730d\" stroke-width=\"3\""

static const struct {
    char cell;
    const char *colour;
    const char *glyph;  /* A path from a point 0.3 right of the cell's corner and 0.3 below. */
    const char *legend; /* May be NULL. */
} kinds[] = {
    {GC_FREE, "#dfe5ec", NULL, NULL},
    {GC_X, "#1f5fa8", "l.4 .4m0-.4l-.4 .4", NULL},
    {GC_REQUIRED_X, "#1b1f24", "l.4 .4m0-.4l-.4 .4m-.14-.54h.68v.68h-.68z", "a required X"},
    {GC_MARKED_X, RED, "l.4 .4m0-.4l-.4 .4", "a forbidden set"},
    {GC_MARK_STAR, "#5b9bd5", "m.2-.05v.5m-.22-.125l.44-.25m-.44 0l.44 .25", "* an X, or no cell"},
    {GC_MARK_PLUS, "#2e8b57", "m.2-.05v.5m-.25-.25h.5", "+ any cell"}};

enum { KINDS = sizeof kinds / sizeof *kinds };

/* The two pairs of edges differ in their dashes. */
static const struct {
    unsigned edges;
    const char *dashes, *legend;
} joins[] = {{GC_LEFT_EDGE | GC_RIGHT_EDGE, "8 4", "left and right are joined"},
             {GC_TOP_EDGE | GC_BOTTOM_EDGE, "3 3", "top and bottom are joined"}};

enum { JOINS = sizeof joins / sizeof *joins };

typedef struct {
    const gc_sheet *sheet;
    FILE *stream;
    char caption[CAPTION_SIZE];
    bool has_kind[KINDS];
    bool is_detailed;
    int64_t scale;                   /* Pixels for a cell. */
    int64_t slot_width, slot_height; /* Of the largest figure, with the gap after it. */
    int64_t slots_across;
    int64_t legend_rows, longest_text;
} layout;

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static void note_legend(layout *self, const char *text) {
    self->legend_rows++;
    self->longest_text = larger(self->longest_text, (int64_t)strlen(text) + 2);
}

static void plan_text(layout *self) {
    const gc_sheet *sheet = self->sheet;
    if (sheet->caption)
        gc_printable_line(sheet->caption, strlen(sheet->caption), self->caption,
                          sizeof self->caption);
    self->longest_text = (int64_t)strlen(self->caption);
    for (size_t k = 0; k < KINDS; k++)
        if (self->has_kind[k] && kinds[k].legend) note_legend(self, kinds[k].legend);
    for (size_t k = 0; k < JOINS; k++)
        if (sheet->joined_edges & joins[k].edges) note_legend(self, joins[k].legend);
}

static layout plan(const gc_sheet *sheet, FILE *stream) {
    layout self = {.sheet = sheet, .stream = stream};
    int64_t length = 1, height = 1, count = (int64_t)sheet->figures.count;
    for (int64_t n = 0; n < count; n++) {
        const gridcert_placement *figure = sheet->figures.items[n];
        length = larger(length, figure->length);
        height = larger(height, figure->height);
        for (size_t k = 0; k < KINDS; k++)
            if (memchr(figure->cells, kinds[k].cell, (size_t)(figure->length * figure->height)))
                self.has_kind[k] = true;
    }
    self.is_detailed = length * height <= MOST_DETAILED_CELLS;
    self.scale = count > 1 || sheet->is_small ? SHEET_CELL_PIXELS : CELL_PIXELS;
    if (larger(length, height) * self.scale > MOST_PIXELS)
        self.scale = MOST_PIXELS / larger(length, height) + 1;
    self.slot_width = length * self.scale + GAP;
    self.slot_height = height * self.scale + GAP;
    self.slots_across = larger(1, SHEET_PIXELS / self.slot_width);
    if (self.slots_across > count) self.slots_across = count;
    plan_text(&self);
    return self;
}

/* One rectangle for each stretch of a row that holds the kind. */
static void fill_cells(const gridcert_placement *figure, size_t kind, FILE *stream) {
    for (int64_t row = 0; row < figure->height; row++) {
        const char *cells = gridcert_placement_row(figure, row);
        bool started = false;
        for (int64_t column = 0; column < figure->length; column++) {
            int64_t first = column;
            while (column < figure->length && cells[column] == kinds[kind].cell) column++;
            if (column == first) continue;
            if (!started) fprintf(stream, "<path fill=\"%s\" d=\"", kinds[kind].colour);
            started = true;
            fprintf(stream, "M%" PRId64 " %" PRId64 "h%" PRId64 "v1H%" PRId64 "z", first, row,
                    column - first, first);
        }
        if (started) fputs("\"/>\n", stream);
    }
}

static void draw_details(const gridcert_placement *figure, FILE *stream) {
    fputs("<g fill=\"none\" stroke=\"#fff\" stroke-linecap=\"round\">\n", stream);
    for (int64_t row = 1; row < figure->height; row++)
        fprintf(stream, "<path stroke-width=\".06\" d=\"M0 %" PRId64 "h%" PRId64 "\"/>\n", row,
                figure->length);
    for (int64_t column = 1; column < figure->length; column++)
        fprintf(stream, "<path stroke-width=\".06\" d=\"M%" PRId64 " 0v%" PRId64 "\"/>\n", column,
                figure->height);
    for (int64_t row = 0; row < figure->height; row++) {
        fputs("<path stroke-width=\".1\" d=\"", stream);
        for (int64_t column = 0; column < figure->length; column++)
            for (size_t k = 0; k < KINDS; k++)
                if (kinds[k].glyph && gridcert_placement_row(figure, row)[column] == kinds[k].cell)
                    fprintf(stream, "M%" PRId64 ".3 %" PRId64 ".3%s", column, row, kinds[k].glyph);
        fputs("\"/>\n", stream);
    }
    fputs("</g>\n", stream);
}

static void draw_figure(const layout *self, size_t number) {
    const gridcert_placement *figure = self->sheet->figures.items[number];
    for (size_t k = 0; k < KINDS; k++)
        if (self->has_kind[k]) fill_cells(figure, k, self->stream);
    if (self->is_detailed) draw_details(figure, self->stream);
    const gridcert_run *struck = self->sheet->struck;
    if (number || !struck) return;
    fprintf(self->stream,
            "<path stroke=\"" RED "\" stroke-width=\".2\" stroke-linecap=\"round\" d=\"M%" PRId64
            ".5 %" PRId64 ".5l%d %d\"/>\n",
            struck->start.column, struck->start.row, struck->right * (struck->length - 1),
            struck->down * (struck->length - 1));
}

/* Dashes from a point, `size` pixels down if `way` is 'v' and right if it is 'h'. */
static void draw_dashes(FILE *stream, size_t join, int64_t x, int64_t y, char way, int64_t size) {
    fprintf(stream,
            "<path " JOINED_STYLE " stroke-dasharray=\"%s\" d=\"M%" PRId64 " %" PRId64 "%c%" PRId64
            "\"/>\n",
            joins[join].dashes, x, y, way, size);
}

static void place_figure(const layout *self, size_t number, int64_t top) {
    const gridcert_placement *figure = self->sheet->figures.items[number];
    FILE *stream = self->stream;
    int64_t x = MARGIN + (int64_t)number % self->slots_across * self->slot_width;
    int64_t y = top + (int64_t)number / self->slots_across * self->slot_height;
    fprintf(stream, "<g transform=\"translate(%" PRId64 " %" PRId64 ") scale(%" PRId64 ")\">\n", x,
            y, self->scale);
    draw_figure(self, number);
    fputs("</g>\n", stream);
    int64_t width = figure->length * self->scale, height = figure->height * self->scale;
    unsigned edges = self->sheet->joined_edges;
    if (edges & GC_LEFT_EDGE) draw_dashes(stream, 0, x - EDGE_OFFSET, y, 'v', height);
    if (edges & GC_RIGHT_EDGE) draw_dashes(stream, 0, x + width + EDGE_OFFSET, y, 'v', height);
    if (edges & GC_TOP_EDGE) draw_dashes(stream, 1, x, y - EDGE_OFFSET, 'h', width);
    if (edges & GC_BOTTOM_EDGE) draw_dashes(stream, 1, x, y + height + EDGE_OFFSET, 'h', width);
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
    const int64_t text_x = MARGIN + SWATCH + LETTER_PIXELS;
    for (size_t k = 0; k < KINDS; k++) {
        if (!self->has_kind[k] || !kinds[k].legend) continue;
        fprintf(self->stream,
                "<rect x=\"%d\" y=\"%" PRId64 "\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
                MARGIN, top + (TEXT_ROW - SWATCH) / 2, SWATCH, SWATCH, kinds[k].colour);
        draw_text(self->stream, text_x, top, kinds[k].legend);
        top += TEXT_ROW;
    }
    for (size_t k = 0; k < JOINS; k++) {
        if (!(self->sheet->joined_edges & joins[k].edges)) continue;
        draw_dashes(self->stream, k, MARGIN, top + TEXT_ROW / 2, 'h', SWATCH + 2);
        draw_text(self->stream, text_x, top, joins[k].legend);
        top += TEXT_ROW;
    }
}

/* `scale` is the pixels for a unit of `width` and `height`. */
static void draw_head(const layout *self, int64_t width, int64_t height, int64_t scale) {
    fprintf(self->stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRId64 "\" height=\"%" PRId64
            "\" viewBox=\"0 0 %" PRId64 " %" PRId64 "\">\n",
            width * scale, height * scale, width, height);
    const gridcert_placement *figure = self->sheet->figures.items[0];
    int64_t xs = 0;
    for (int64_t k = 0; k < figure->length * figure->height; k++)
        xs += figure->cells[k] == GC_X || figure->cells[k] == GC_REQUIRED_X ||
              figure->cells[k] == GC_MARKED_X;
    if (self->sheet->figures.count == 1)
        fprintf(self->stream, "<title>%" PRId64 " Xs on %" PRId64 " by %" PRId64 " cells</title>\n",
                xs, figure->length, figure->height);
    fputs("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", self->stream);
}

static void draw_framed(const layout *self) {
    int64_t count = (int64_t)self->sheet->figures.count;
    int64_t slots_down = (count + self->slots_across - 1) / self->slots_across;
    int64_t top = MARGIN + (self->caption[0] ? TEXT_ROW : 0);
    int64_t bottom = top + slots_down * self->slot_height - GAP + MARGIN;
    int64_t width =
        larger(self->slots_across * self->slot_width - GAP, self->longest_text * LETTER_PIXELS);
    draw_head(self, width + 2 * MARGIN, bottom + self->legend_rows * TEXT_ROW + MARGIN / 2, 1);
    if (self->caption[0]) draw_text(self->stream, MARGIN, MARGIN / 2, self->caption);
    for (size_t number = 0; number < self->sheet->figures.count; number++)
        place_figure(self, number, top);
    draw_legend(self, bottom);
}

/* A lone figure that needs no words fills the picture. */
static void draw(const gc_sheet *sheet, FILE *stream) {
    layout self = plan(sheet, stream);
    if (sheet->figures.count > 1 || self.longest_text) {
        draw_framed(&self);
    } else {
        draw_head(&self, sheet->figures.items[0]->length, sheet->figures.items[0]->height,
                  self.scale);
        draw_figure(&self, 0);
    }
}

gridcert_status gc_sheet_write(const gc_sheet *sheet, const char *path, gridcert_error *error) {
    assert(sheet->figures.count > 0);
    gc_sealed output;
    GC_TRY(gc_form_open(&gc_picture_form, path, &output, error));
    draw(sheet, output.stream);
    gc_sealed_stamp(&output, "<!--", " -->", "</svg>\n");
    return gc_sealed_close(&output, GRIDCERT_OK, error);
}

gridcert_placement *gc_sheet_add(gc_sheet *sheet, int64_t length, int64_t height) {
    gridcert_placement *figure =
        gc_placement_new(&(gridcert_board){.length = length, .height = height});
    if (figure && GC_PUSH(&sheet->figures, figure)) return figure;
    free(figure);
    return NULL;
}

void gc_sheet_release(gc_sheet *sheet) {
    for (size_t k = 0; k < sheet->figures.count; k++) free(sheet->figures.items[k]);
    free(sheet->figures.items);
    *sheet = (gc_sheet){0};
}
