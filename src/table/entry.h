/* The two ways to a table's entry: proving its board, and checking a certificate on disk. */
#ifndef GC_TABLE_ENTRY_H
#define GC_TABLE_ENTRY_H

#include "src/table/folder.h"
#include "verify/prover.h"

/** Proves the entry's board and stores the certificate, if it is better than the one there.
 *  GRIDCERT_UNDECIDED, with the reason, if this attempt gave only bounds, lacked the memory even
 *  for a certificate of those, or was cancelled, which stores nothing. */
gridcert_status gc_entry_prove(const gc_folder *folder, gc_entry *entry, const gc_budget *budget,
                               gc_lemma_cache *lemmas, gridcert_error *error);

/** Reads the entry's certificate from `folder` into `text`, which the caller frees, and sets the
 *  entry from it. GRIDCERT_WRONG if it is missing or false, or of another board or method. */
gridcert_status gc_entry_check(const char *folder, const gc_plan *plan, gc_entry *entry,
                               const gc_budget *budget, gc_buffer *text, gridcert_error *error);

/** Sets the entry from the folder's own certificate, if that is there and true. */
gridcert_status gc_entry_resume(const gc_folder *folder, gc_entry *entry, const gc_budget *budget,
                                gridcert_error *error);

#endif
