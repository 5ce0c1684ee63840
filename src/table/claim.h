/* Taking a folder for a table: one run at a time, and nothing of anybody else's in the way. */
#ifndef GC_TABLE_CLAIM_H
#define GC_TABLE_CLAIM_H

#include "src/table/folder.h"

/** Makes the folder, waits until no other call works in it, and claims it for the listed plan's
 *  puzzle and method. Sets `has_file` in the entries, and adds to the plan the formats that the
 *  folder was last written in. Close it if this succeeds.
 *
 *  If somebody's own theorem.cert is in the way, a plan that `needs_theorem` is refused, and any
 *  other loses its theorem. */
gridcert_status gc_folder_open(gc_folder *folder, const char *path, gc_plan *plan,
                               bool needs_theorem, const gc_budget *budget, gridcert_error *error);

void gc_folder_close(gc_folder *folder);

#endif
