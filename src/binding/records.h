/* The records that describe a rule, a puzzle and a board. */
#ifndef GC_BINDING_RECORDS_H
#define GC_BINDING_RECORDS_H

#include "src/binding/call.h"

/** The fields of a rule: its file as "rule", its "lattice" and "goal", whether that is "fewest",
 *  its "pieces", and its "tiles" as words like "T4", a letter and the cells of one drawing. */
gridcert_status gc_tell_rule(const gridcert_call *call, const gridcert_rule *rule,
                             gridcert_error *error);

/** The record "puzzle": those, and the board's "length", "height" and "wrap". It has the side of a
 *  "triangle" or a "hexagon", the "cells" of a shape, or the names of a model's "variables". */
gridcert_status gc_tell_puzzle(const gridcert_call *call, gridcert_error *error);

/** The record "board", of a window of the result's placement or stretch: its corner as "row" and
 *  "column", its "length", its "cells" row by row, their "tiles" by number, and its "text". */
gridcert_status gc_tell_board(const gridcert_call *call, const gridcert_result *result,
                              gridcert_window window, gridcert_error *error);

#endif
