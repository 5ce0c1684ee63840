/* Reading rows of `X.#`, the form of shapes and of users' own boards. */
#ifndef GC_DRAWING_H
#define GC_DRAWING_H

#include "models/board/board.h"

#include <stddef.h>

/** As gridcert_placement_parse and gridcert_placement_load. `first_line` is set to the line of
 *  row 0; the other rows follow it. */
gridcert_status gc_drawing_parse(const char *text, size_t size, const char *name,
                                 gridcert_placement **drawing, int64_t *first_line,
                                 gridcert_error *error);
gridcert_status gc_drawing_load(const char *path, gridcert_placement **drawing, int64_t *first_line,
                                gridcert_error *error);

#endif
