/* The ways to a table's entry: a proof, a certificate on disk, a theorem, or plain bounds. */
#ifndef GC_TABLE_ENTRY_H
#define GC_TABLE_ENTRY_H

#include "src/solve/prove.h"
#include "src/table/folder.h"

/** Gives each entry of a plan that has just been listed the bounds that need no certificate, and
 *  sets `lacks_boards`. */
gridcert_status gc_entries_start(gc_plan *plan, const gc_budget *budget, gridcert_error *error);

/** Proves or counts the entry's board, and stores the certificate if it is better than the one
 *  there. GRIDCERT_UNDECIDED if that leaves the entry open. A cancelled call stores nothing. */
gridcert_status gc_entry_prove(const gc_folder *folder, gc_entry *entry, const gc_budget *budget,
                               const gc_given *given, gridcert_error *error);

/** Stores a certificate of the bounds that take no search. */
gridcert_status gc_entry_bound(const gc_folder *folder, gc_entry *entry, const gc_budget *budget,
                               gridcert_error *error);

/** Stores a certificate that cites the theorem of run 3. */
gridcert_status gc_entry_cite(const gc_folder *folder, gc_entry *entry, gridcert_error *error);

/** Gives the entry the value of the plan's theorem, if there is one that gives the board a value
 *  and the entry is not yet decided. */
void gc_entry_rest_on_theorem(const gc_plan *plan, gc_entry *entry);

/** The same for every entry. */
void gc_entries_rest_on_theorem(const gc_plan *plan);

/** Reads the entry's certificate from `folder` into `text`, and sets `found` from the checker's
 *  report. The caller frees `text` whatever the status, and `found->count`.
 *  GRIDCERT_WRONG if it is missing or false, or of another board, puzzle or method. */
gridcert_status gc_entry_check(const char *folder, const gc_plan *plan, const gc_entry *entry,
                               const gc_budget *budget, gc_buffer *text, gc_finding *found,
                               gridcert_error *error);

/** Sets each entry from the folder's own certificate, if that is there and true.
 *  GRIDCERT_BAD_INPUT if a file that would be replaced is a user's own, or has been edited. */
gridcert_status gc_entries_resume(const gc_folder *folder, const gc_budget *budget,
                                  gridcert_error *error);

/** For a gc_entry_pass. */
bool gc_entry_has_file(const gc_plan *plan, const gc_entry *entry);

#endif
