/* A placement as SVG. A cell is one unit square. */
#include "models/board/board.h"
#include "models/support/error.h"
#include "models/support/file.h"

#include <gridcert/board.h>

#include <inttypes.h>

enum { CELL_PIXELS = 32, MOST_PIXELS = 2000, MOST_DETAILED_CELLS = 200 * 200 };

/* One rectangle for each stretch of a row that holds `cell`. */
static void fill_cells(const gridcert_placement *placement, char cell, const char *colour,
                       FILE *stream) {
    for (int64_t row = 0; row < placement->height; row++) {
        const char *cells = gridcert_placement_row(placement, row);
        bool started = false;
        for (int64_t column = 0; column < placement->length; column++) {
            int64_t first = column;
            while (column < placement->length && cells[column] == cell) column++;
            if (column == first) continue;
            if (!started) fprintf(stream, "<path fill=\"%s\" d=\"", colour);
            started = true;
            fprintf(stream, "M%" PRId64 " %" PRId64 "h%" PRId64 "v1H%" PRId64 "z", first, row,
                    column - first, first);
        }
        if (started) fputs("\"/>\n", stream);
    }
}

static void draw_details(const gridcert_placement *placement, FILE *stream) {
    fputs("<g fill=\"none\" stroke=\"#fff\" stroke-linecap=\"round\">\n", stream);
    for (int64_t row = 1; row < placement->height; row++)
        fprintf(stream, "<path stroke-width=\".06\" d=\"M0 %" PRId64 "h%" PRId64 "\"/>\n", row,
                placement->length);
    for (int64_t column = 1; column < placement->length; column++)
        fprintf(stream, "<path stroke-width=\".06\" d=\"M%" PRId64 " 0v%" PRId64 "\"/>\n", column,
                placement->height);
    for (int64_t row = 0; row < placement->height; row++) {
        fputs("<path stroke-width=\".1\" d=\"", stream);
        for (int64_t column = 0; column < placement->length; column++)
            if (gridcert_placement_row(placement, row)[column] == GC_X)
                fprintf(stream, "M%" PRId64 ".3 %" PRId64 ".3l.4 .4m0-.4l-.4 .4", column, row);
        fputs("\"/>\n", stream);
    }
    fputs("</g>\n", stream);
}

static void draw(const gridcert_placement *placement, const gridcert_line *marked, FILE *stream) {
    int64_t length = placement->length, height = placement->height;
    int64_t longer = length > height ? length : height;
    int64_t scale = longer * CELL_PIXELS <= MOST_PIXELS ? CELL_PIXELS : MOST_PIXELS / longer + 1;
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRId64 "\" height=\"%" PRId64
            "\" viewBox=\"0 0 %" PRId64 " %" PRId64 "\">\n<title>%" PRId64 " Xs on %" PRId64
            " by %" PRId64
            " cells</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            length * scale, height * scale, length, height, gc_placement_count(placement), length,
            height);
    fill_cells(placement, GC_FREE, "#dfe5ec", stream);
    fill_cells(placement, GC_X, "#1f5fa8", stream);
    if (length * height <= MOST_DETAILED_CELLS) draw_details(placement, stream);
    if (marked)
        fprintf(
            stream,
            "<path stroke=\"#e8231a\" stroke-width=\".2\" stroke-linecap=\"round\" d=\"M%" PRId64
            ".5 %" PRId64 ".5l%d %d\"/>\n",
            marked->start.column, marked->start.row, marked->right * (marked->length - 1),
            marked->down * (marked->length - 1));
    fputs("</svg>\n", stream);
}

gridcert_status gridcert_placement_svg(const gridcert_placement *placement,
                                       const gridcert_line *marked, const char *path,
                                       gridcert_error *error) {
    if (placement->length * placement->height > GRIDCERT_MAX_SVG_CELLS)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a picture holds at most %d cells",
                       GRIDCERT_MAX_SVG_CELLS);
    gc_output output;
    gridcert_status status = gc_output_open(&output, path, error);
    if (status) return status;
    draw(placement, marked, output.stream);
    return gc_output_close(&output, GRIDCERT_OK, error);
}
