/* An SVG file of figures, under a caption and over a legend. They stand side by side, but for those
 * with a label, which come last and have a row each. */
#ifndef GC_SHEET_H
#define GC_SHEET_H

#include "src/picture/figure.h"

enum { GC_LEFT_EDGE = 1, GC_RIGHT_EDGE = 2, GC_TOP_EDGE = 4, GC_BOTTOM_EDGE = 8 };

/** All zeros is an empty sheet. */
typedef struct gc_sheet {
    GC_ARRAY(gc_figure) figures; /**< The sheet owns them. */
    gridcert_lattice lattice;
    unsigned joined_edges; /**< Of every figure. */
    bool has_letters;      /**< Whether its figures get `letters`. */
    bool is_small;         /**< Whether even a lone figure has the small cells of many. */
    const char *caption;   /**< May be NULL. */
    char fault[2 * GRIDCERT_STATEMENT_SIZE]; /**< The legend of red cells. */
} gc_sheet;

/** Adds a figure of empty cells, for the caller to fill in before it adds another. NULL if there is
 *  no memory. */
gc_figure *gc_sheet_add(gc_sheet *sheet, int64_t length, int64_t height);

gridcert_status gc_sheet_write(const gc_sheet *sheet, const char *path, gridcert_error *error);

/** The same bytes, on a stream whose errors the caller tests. */
gridcert_status gc_sheet_print(const gc_sheet *sheet, FILE *stream, gridcert_error *error);

void gc_sheet_release(gc_sheet *sheet);

#endif
