/* Life's run-length encoding: `#` comments, a header `x = 3, y = 2`, and runs such as `b2o$3o!`. */
#ifndef GC_RLE_H
#define GC_RLE_H

#include "models/puzzle/sketch.h"

bool gc_is_rle_header(const char *line);

/** Adds the rows of the pattern to an empty sketch. `line` is the reader's current one, which is
 *  the header. Nothing is read after the line that has the `!`. */
gridcert_status gc_rle_read(gc_sketch *sketch, gc_buffer *line, gridcert_error *error);

#endif
