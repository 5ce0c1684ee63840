/* Reading the OPB format. docs/models.md says how much of it. */
#ifndef GC_OPB_H
#define GC_OPB_H

#include "models/puzzle/model.h"

/** Fills in an empty model, in time and memory that are linear in the text. */
gridcert_status gc_opb_read(gc_reader *reader, gc_model *model, gridcert_error *error);

#endif
