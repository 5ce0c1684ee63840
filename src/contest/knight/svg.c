#include "models/base/error.h"
#include "models/base/form.h"
#include "src/contest/knight/bfs.h"

#include <inttypes.h>
#include <stdlib.h>

/* In pixels. */
enum { MARGIN = 16, TITLE = 28, LEGEND = 32, LEGEND_ENTRY = 156, BOARD = 800, LARGEST_SQUARE = 40 };
enum { KINDS = GC_KNIGHT_ODD + 1 };

typedef struct picture {
    FILE *out;
    const uint8_t *map;
    int rows, columns, square;
} picture;

/* The colours differ in lightness too, for grey print and colour-blind readers. */
static const struct {
    const char *name, *colour;
} kinds[KINDS] = {[GC_KNIGHT_WATER] = {"water", "#1f5fa8"},
                  [GC_KNIGHT_UNREACHED] = {"unreached", "#eeeeee"},
                  [GC_KNIGHT_EVEN] = {"even", "#f5cf55"},
                  [GC_KNIGHT_ODD] = {"odd", "#d1602a"}};

/* One path for each row, since renderers limit the length of an attribute. */
static int draw_squares(const picture *p, int kind) {
    int total = 0;
    fprintf(p->out, "<g class=\"%s\" fill=\"%s\">\n", kinds[kind].name, kinds[kind].colour);
    for (int row = 0; row < p->rows; row++) {
        const uint8_t *squares = p->map + (ptrdiff_t)row * p->columns;
        int before = total;
        for (int column = 0; column < p->columns; column++) {
            int run = 0;
            while (column + run < p->columns && squares[column + run] == kind) run++;
            if (!run) continue;
            fprintf(p->out, "%sM%d %dh%dv1h-%dz", total == before ? "<path d=\"" : "", column, row,
                    run, run);
            total += run;
            column += run;
        }
        if (total != before) fputs("\"/>\n", p->out);
    }
    fputs("</g>\n", p->out);
    return total;
}

static void draw_grid(const picture *p) {
    fprintf(p->out, "<path stroke=\"#fff\" stroke-width=\"0.%03d\" d=\"", 1000 / p->square);
    for (int row = 1; row < p->rows; row++) fprintf(p->out, "M0 %dh%d", row, p->columns);
    for (int column = 1; column < p->columns; column++)
        fprintf(p->out, "M%d 0v%d", column, p->rows);
    fputs("\"/>\n", p->out);
}

static void draw(picture *p, const gridcert_knight *knight) {
    p->square = BOARD / (p->rows > p->columns ? p->rows : p->columns);
    p->square = p->square > LARGEST_SQUARE ? LARGEST_SQUARE : p->square < 1 ? 1 : p->square;
    int width = p->columns * p->square, bottom = MARGIN + TITLE + p->rows * p->square;
    width = (width > KINDS * LEGEND_ENTRY ? width : KINDS * LEGEND_ENTRY) + 2 * MARGIN;
    int height = bottom + LEGEND + MARGIN, totals[KINDS];
    fprintf(p->out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"13\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
            "<text x=\"%d\" y=\"%d\">%d rows, %d columns, legs %" PRId64 " and %" PRId64
            "; the dot is the start</text>\n"
            "<g transform=\"translate(%d %d) scale(%d)\" shape-rendering=\"crispEdges\">\n",
            width, height, width, height, MARGIN, MARGIN + TITLE / 2, p->rows, p->columns,
            knight->m, knight->n, MARGIN, MARGIN + TITLE, p->square);
    for (int kind = 0; kind < KINDS; kind++) totals[kind] = draw_squares(p, kind);
    if (p->square >= 6) draw_grid(p);
    fprintf(p->out, "</g>\n<circle cx=\"%d\" cy=\"%d\" r=\"%d\"/>\n", MARGIN + p->square / 2,
            MARGIN + TITLE + p->square / 2, p->square / 5 + 2);
    for (int kind = 0, x = MARGIN; kind < KINDS; kind++, x += LEGEND_ENTRY)
        fprintf(p->out,
                "<rect x=\"%d\" y=\"%d\" width=\"14\" height=\"14\" fill=\"%s\" stroke=\"#888\"/>"
                "<text x=\"%d\" y=\"%d\">%s: %d</text>\n",
                x, bottom + LEGEND - 14, kinds[kind].colour, x + 19, bottom + LEGEND - 2,
                kinds[kind].name, totals[kind]);
}

gridcert_status gridcert_knight_write_svg(const gridcert_knight *knight, const char *path,
                                          gridcert_error *error) {
    if (knight->rows > GRIDCERT_KNIGHT_MAX_PICTURE_SIDE ||
        knight->columns > GRIDCERT_KNIGHT_MAX_PICTURE_SIDE)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a picture holds at most %d rows and columns, not %" PRId64 " x %" PRId64,
                       GRIDCERT_KNIGHT_MAX_PICTURE_SIDE, knight->rows, knight->columns);
    uint8_t *map;
    GC_TRY(gc_knight_map(knight, &map, error));
    gc_sealed output;
    gridcert_status status = gc_form_open(&gc_picture_form, path, &output, error);
    if (!status) {
        draw(&(picture){output.stream, map, (int)knight->rows, (int)knight->columns, 0}, knight);
        gc_sealed_stamp(&output, "<!--", " -->", "</svg>\n");
        status = gc_sealed_close(&output, GRIDCERT_OK, error);
    }
    free(map);
    return status;
}
