/* The puzzle that the fields of a call describe. */
#ifndef GC_BINDING_PUZZLE_H
#define GC_BINDING_PUZZLE_H

#include "src/binding/call.h"

/** Sets `rule`, from each "rule" as --rule takes it and each "rule-text". With neither, it is that
 *  of the call's theorem, or else run 3. */
gridcert_status gc_open_rule(gridcert_call *call, gridcert_error *error);

/** Sets `rule` and `board`, and `drawing` if there is one.
 *
 *  The board is "length" and "height", "triangle", "hexagon", a shape or a model; or else the cells
 *  of the drawing. Each of "shape", "model" and "drawing" is a text, or with "-file" a path. With
 *  "-rows", a shape or a drawing is by row and column, whatever the lattice. */
gridcert_status gc_open_puzzle(gridcert_call *call, gridcert_error *error);

/** The part of the board that "row", "column", "rows" and "columns" name; by default all. */
gridcert_status gc_field_window(const gridcert_call *call, gridcert_window *window,
                                gridcert_error *error);

#endif
