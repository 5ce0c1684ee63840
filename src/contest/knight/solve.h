/* Answering knight cases, with the cross-check. */
#ifndef GC_KNIGHT_SOLVE_H
#define GC_KNIGHT_SOLVE_H

#include "src/contest/knight/knight.h"

/** As gridcert_knight_solve_file, from a reader. */
gridcert_status gc_knight_solve_all(gc_reader *reader, const gridcert_knight_options *options,
                                    gridcert_knight_answered *answered, void *context,
                                    gridcert_error *error);

#endif
