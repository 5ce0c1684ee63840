/* No number is printed as a double, since the host program's locale might give it a comma. */
#include "src/picture/figure.h"

#include "models/puzzle/hex_row.h"

#include <inttypes.h>

enum { HALF = GC_FIGURE_UNIT / 2, GLYPH_OFFSET = 200, RING_RADIUS = 400 };

/* A hexagon stands on a corner. */
enum { HEX_RADIUS = 577, HEX_ROW = 866 };
#define HEXAGON_FROM_TOP "l.5 .289v.577l-.5 .289-.5-.289v-.577z"

#define CROSS "l.4 .4m0-.4l-.4 .4"
#define LOW_LINE "m-.02 .42h.44"
#define FRAME "h.68v.68h-.68z"
#define CIRCLE "m0 .2a.2 .2 0 1 0 .4 0a.2 .2 0 1 0-.4 0"

const gc_cell_kind gc_cell_kinds[GC_CELL_KINDS] = {
    {GC_FREE, .colour = "#dfe5ec"},
    {GC_X, "#1f5fa8", .glyph = CROSS},
    {GC_REQUIRED_X, "#1b1f24", CROSS "m-.14-.54" FRAME, .legend = "a required X"},
    {GC_LETTER, .colour = NULL},
    {GC_REQUIRED_LETTER, NULL, "m-.14-.14" FRAME, .legend = "in a frame: a required piece"},
    {GC_KEPT_CELL, "#8c98a6", LOW_LINE, .legend = "a cell that must stay empty"},
    {GC_MARKED_X, GC_RED, CROSS, .is_fault = true},
    {GC_MARKED_LETTER, GC_RED, .is_fault = true},
    {GC_MARKED_EMPTY, GC_RED, LOW_LINE, .is_fault = true},
    {GC_MARKED_OUTSIDE, GC_RED, CIRCLE, .is_fault = true},
    {GC_MARK_STAR, "#5b9bd5", "m.2-.05v.5m-.22-.125l.44-.25m-.44 0l.44 .25",
     .legend = "* an X, or no cell"},
    {GC_MARK_PLUS, "#2e8b57", "m.2-.05v.5m-.25-.25h.5", .legend = "+ any cell"},
    {GC_MARK_EMPTY, "#8c98a6", LOW_LINE, .legend = "_ an empty cell"},
    {GC_OUTSIDE, "#7a5195", CIRCLE, .legend = "a place that is no cell"}};

/* From A to Z. White reads on each, none is the red of a fault, and letters that follow each other
 * are far apart. */
static const char letter_colours[GC_LETTERS][sizeof "#000000"] = {
    "#c7691a", "#1f7fa8", "#3d8b37", "#8a4fb0", "#b8860b", "#c2478f", "#5c6b73",
    "#7b5a3c", "#12897e", "#4b54c4", "#7d8a1c", "#b5552d", "#2f5d8a", "#94386b",
    "#a3741c", "#5e3fa3", "#1d6b4a", "#9c4a52", "#3a8f5c", "#6a5acd", "#a85fa0",
    "#556b2f", "#0f7285", "#1f5fa8", "#8c6d1f", "#70407a"};

void gc_figure_put(const gc_figure *figure, gridcert_position at, char letter, int64_t tile) {
    const int64_t cell = at.row * figure->cells->length + at.column;
    figure->cells->cells[cell] = GC_LETTER;
    figure->letters->cells[cell] = letter;
    figure->letters->tiles[cell] = (int32_t)tile;
}

typedef struct pen {
    const gc_figure *figure;
    FILE *stream;
    int64_t left; /* On hexagons, the least indent of a cell. */
} pen;

typedef struct indents {
    int64_t least, most;
} indents;

static indents indents_of(const gridcert_placement *cells) {
    indents found = {INT64_MAX, INT64_MIN};
    for (int64_t row = 0; row < cells->height; row++)
        for (int64_t column = 0; column < cells->length; column++) {
            if (gridcert_placement_row(cells, row)[column] == GC_HOLE) continue;
            const int64_t indent = gc_hex_indent(row, column);
            if (indent < found.least) found.least = indent;
            if (indent > found.most) found.most = indent;
        }
    return found.least <= found.most ? found : (indents){0};
}

gc_point gc_figure_size(const gc_figure *figure) {
    const gridcert_placement *cells = figure->cells;
    if (figure->lattice == GRIDCERT_LATTICE_SQUARE)
        return (gc_point){cells->length * GC_FIGURE_UNIT, cells->height * GC_FIGURE_UNIT};
    const indents span = indents_of(cells);
    return (gc_point){(span.most - span.least) * HALF + GC_FIGURE_UNIT,
                      (cells->height - 1) * HEX_ROW + 2 * HEX_RADIUS};
}

/* With no zeros at the end of the fraction. */
static void write_length(FILE *stream, const char *before, int64_t length) {
    fprintf(stream, "%s%" PRId64, before, length / GC_FIGURE_UNIT);
    int fraction = (int)(length % GC_FIGURE_UNIT), digits = 3;
    if (!fraction) return;
    for (; fraction % 10 == 0; fraction /= 10) digits--;
    fprintf(stream, ".%0*d", digits, fraction);
}

static gc_point centre_of(const pen *self, gridcert_position at) {
    gc_point centre = {at.column * GC_FIGURE_UNIT + HALF, at.row * GC_FIGURE_UNIT + HALF};
    if (self->figure->lattice == GRIDCERT_LATTICE_HEX)
        centre = (gc_point){(gc_hex_indent(at.row, at.column) - self->left + 1) * HALF,
                            at.row * HEX_ROW + HEX_RADIUS};
    return centre;
}

/* Moves to a point that lies so far left of a cell's centre, and above it. */
static void move_to(const pen *self, gridcert_position at, int64_t left, int64_t above) {
    const gc_point centre = centre_of(self, at);
    write_length(self->stream, "M", centre.x - left);
    write_length(self->stream, " ", centre.y - above);
}

/* Squares side by side are one rectangle. */
static void outline_cells(const pen *self, int64_t row, int64_t first, int64_t end) {
    if (self->figure->lattice == GRIDCERT_LATTICE_SQUARE) {
        fprintf(self->stream, "M%" PRId64 " %" PRId64 "h%" PRId64 "v1H%" PRId64 "z", first, row,
                end - first, first);
        return;
    }
    for (int64_t column = first; column < end; column++) {
        move_to(self, (gridcert_position){row, column}, 0, HEX_RADIUS);
        fputs(HEXAGON_FROM_TOP, self->stream);
    }
}

static void fill_cells(const pen *self, const gridcert_placement *figure, char cell,
                       const char *colour) {
    for (int64_t row = 0; row < figure->height; row++) {
        const char *cells = gridcert_placement_row(figure, row);
        bool started = false;
        for (int64_t column = 0; column < figure->length; column++) {
            int64_t first = column;
            while (column < figure->length && cells[column] == cell) column++;
            if (column == first) continue;
            if (!started) fprintf(self->stream, "<path fill=\"%s\" d=\"", colour);
            started = true;
            outline_cells(self, row, first, column);
        }
        if (started) fputs("\"/>\n", self->stream);
    }
}

static void draw_grid_lines(const gridcert_placement *figure, FILE *stream) {
    for (int64_t row = 1; row < figure->height; row++)
        fprintf(stream, "<path stroke-width=\".06\" d=\"M0 %" PRId64 "h%" PRId64 "\"/>\n", row,
                figure->length);
    for (int64_t column = 1; column < figure->length; column++)
        fprintf(stream, "<path stroke-width=\".06\" d=\"M%" PRId64 " 0v%" PRId64 "\"/>\n", column,
                figure->height);
}

static void draw_details(const pen *self) {
    const gridcert_placement *figure = self->figure->cells;
    fputs("<g fill=\"none\" stroke=\"#fff\" stroke-linecap=\"round\">\n", self->stream);
    if (self->figure->lattice == GRIDCERT_LATTICE_SQUARE) draw_grid_lines(figure, self->stream);
    for (gridcert_position at = {0}; at.row < figure->height; at.row++) {
        const char *cells = gridcert_placement_row(figure, at.row);
        fputs("<path stroke-width=\".1\" d=\"", self->stream);
        for (at.column = 0; at.column < figure->length; at.column++)
            for (const gc_cell_kind *kind = gc_cell_kinds; kind < gc_cell_kinds + GC_CELL_KINDS;
                 kind++) {
                if (!kind->glyph || cells[at.column] != kind->cell) continue;
                move_to(self, at, GLYPH_OFFSET, GLYPH_OFFSET);
                fputs(kind->glyph, self->stream);
            }
        fputs("\"/>\n", self->stream);
    }
    fputs("</g>\n", self->stream);
}

/* The side of a cell towards a neighbour, from a corner that is so far left of its centre and
 * above. */
typedef struct side {
    gridcert_position toward;
    int left, above;
    const char *path;
} side;

static const side of_squares[] = {{{-1, 0}, HALF, HALF, "h1"},
                                  {{1, 0}, HALF, -HALF, "h1"},
                                  {{0, -1}, HALF, HALF, "v1"},
                                  {{0, 1}, -HALF, HALF, "v1"},
                                  {.path = NULL}};

static const side of_hexagons[] = {{{-1, -1}, 0, HEX_RADIUS, "l-.5 .289"},
                                   {{-1, 0}, 0, HEX_RADIUS, "l.5 .289"},
                                   {{1, 0}, 0, -HEX_RADIUS, "l-.5-.289"},
                                   {{1, 1}, 0, -HEX_RADIUS, "l.5-.289"},
                                   {{0, -1}, HALF, HEX_RADIUS / 2, "v.577"},
                                   {{0, 1}, -HALF, HEX_RADIUS / 2, "v.577"},
                                   {.path = NULL}};

static void outline_tiles(const pen *self) {
    const gridcert_placement *letters = self->figure->letters;
    const gridcert_board frame = {letters->length, letters->height, .wrap = self->figure->wrap};
    const side *sides = self->figure->lattice == GRIDCERT_LATTICE_HEX ? of_hexagons : of_squares;
    for (gridcert_position at = {0}; at.row < letters->height; at.row++) {
        bool started = false;
        for (at.column = 0; at.column < letters->length; at.column++) {
            const int64_t tile = gridcert_placement_tile(letters, at.row, at.column);
            for (const side *each = sides; tile && each->path; each++) {
                const int64_t other =
                    gc_cell_at(&frame, at.row + each->toward.row, at.column + each->toward.column);
                if (other >= 0 && letters->tiles[other] == tile) continue;
                if (!started)
                    fputs("<path fill=\"none\" stroke=\"#1b1f24\" stroke-width=\".12\" "
                          "stroke-linecap=\"round\" d=\"",
                          self->stream);
                started = true;
                move_to(self, at, each->left, each->above);
                fputs(each->path, self->stream);
            }
        }
        if (started) fputs("\"/>\n", self->stream);
    }
}

/* A tile has its letter on its first cell. */
static void write_letters(const pen *self) {
    const gridcert_placement *letters = self->figure->letters;
    int64_t last = 0;
    fputs("<g fill=\"#fff\" font-family=\"sans-serif\" font-size=\".55\" text-anchor=\"middle\">\n",
          self->stream);
    for (gridcert_position at = {0}; at.row < letters->height; at.row++)
        for (at.column = 0; at.column < letters->length; at.column++) {
            const char letter = gridcert_placement_row(letters, at.row)[at.column];
            const int64_t tile = gridcert_placement_tile(letters, at.row, at.column);
            if (!gc_is_letter(letter) || (tile && tile <= last)) continue;
            if (tile) last = tile;
            write_length(self->stream, "<text x=\"", centre_of(self, at).x);
            write_length(self->stream, "\" y=\"", centre_of(self, at).y + GLYPH_OFFSET);
            fprintf(self->stream, "\">%c</text>\n", letter);
        }
    fputs("</g>\n", self->stream);
}

static void draw_rings(const pen *self) {
    const gc_figure *figure = self->figure;
    fputs("<path fill=\"none\" stroke=\"" GC_SIGHT_COLOUR "\" stroke-width=\".12\" d=\"",
          self->stream);
    for (size_t k = 0; k < figure->ringed.count; k++) {
        move_to(self, figure->ringed.items[k], RING_RADIUS, 0);
        fputs("a.4 .4 0 1 0 .8 0a.4 .4 0 1 0-.8 0", self->stream);
    }
    fputs("\"/>\n", self->stream);
}

static void strike(gridcert_run run, FILE *stream) {
    fprintf(stream,
            "<path stroke=\"" GC_RED "\" stroke-width=\".2\" stroke-linecap=\"round\" d=\"M%" PRId64
            ".5 %" PRId64 ".5l%d %d\"/>\n",
            run.start.column, run.start.row, run.right * (run.length - 1),
            run.down * (run.length - 1));
}

void gc_figure_draw(const gc_figure *figure, bool is_detailed, FILE *stream) {
    const bool is_hex = figure->lattice == GRIDCERT_LATTICE_HEX;
    const pen self = {figure, stream, is_hex ? indents_of(figure->cells).least : 0};
    if (is_hex && is_detailed) fputs("<g stroke=\"#fff\" stroke-width=\".06\">\n", stream);
    for (int k = 0; figure->letters && k < GC_LETTERS; k++)
        fill_cells(&self, figure->letters, (char)('A' + k), letter_colours[k]);
    for (const gc_cell_kind *kind = gc_cell_kinds; kind < gc_cell_kinds + GC_CELL_KINDS; kind++)
        if (kind->colour && gc_figure_has(figure, kind->cell))
            fill_cells(&self, figure->cells, kind->cell, kind->colour);
    if (is_hex && is_detailed) fputs("</g>\n", stream);
    if (is_detailed) draw_details(&self);
    if (is_detailed && figure->letters) outline_tiles(&self);
    if (is_detailed && figure->letters) write_letters(&self);
    if (figure->ringed.count) draw_rings(&self);
    if (figure->struck.length) strike(figure->struck, stream);
}
