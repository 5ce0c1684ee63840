/* Holding a folder's table.csv against what its certificates have been found to prove. */
#ifndef GC_TABLE_ROWS_H
#define GC_TABLE_ROWS_H

#include "src/table/plan.h"

/** The entries of `plan` have been set from the folder's true certificates. GRIDCERT_WRONG if a row
 *  says anything else, or if rows are missing: the table is then damaged or edited, and its owner
 *  should hear of that. */
gridcert_status gc_rows_compare(const char *folder, const gc_plan *plan, const gc_budget *budget,
                                gridcert_error *error);

#endif
