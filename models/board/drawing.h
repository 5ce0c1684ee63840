/* Reading rows of `X.#`, the form of shapes and of users' own boards. */
#ifndef GC_DRAWING_H
#define GC_DRAWING_H

#include "models/board/board.h"
#include "models/support/reader.h"

/** Short rows are padded with holes. `first_line` is set to the line of row 0; the rest follow. */
gridcert_status gc_drawing_read(gc_reader *reader, gridcert_placement **drawing,
                                int64_t *first_line, gridcert_error *error);

#endif
