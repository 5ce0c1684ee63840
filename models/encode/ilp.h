/* The plain integer program of a board as the user gave it, in three formats. Variable x<k + 1> is
 * an X in the cell of flat index k; docs/methods.md names the rows. LP and MPS lack their last
 * line, End or ENDATA. A writer stops at a failed write, and the caller tests the stream. */
#ifndef GC_ILP_PROGRAM_H
#define GC_ILP_PROGRAM_H

#include "models/encode/ilp_rows.h"

gridcert_status gc_program_write_lp(const gc_program *program);
gridcert_status gc_program_write_mps(const gc_program *program);
gridcert_status gc_program_write_opb(const gc_program *program);

#endif
