/* The boards that a derivation has proposed. A case takes the best of all that reach its sizes. */
#ifndef GC_DERIVE_BOARDS_H
#define GC_DERIVE_BOARDS_H

#include "src/theorem/draft.h"

/** The work of a search for one board. */
typedef enum gc_search_work { GC_FIRST_SEARCH = 1 << 27, GC_LONG_SEARCH = 1 << 30 } gc_search_work;

/** The best board that reaches a size and its steps; NULL if none does. It lasts until the next
 * board is added. */
const gc_stretch *gc_best_board(const gc_theorem_draft *draft, gc_case_size size);

/** What a board of that size would have, if it gained as this one does. It need not reach it. */
gc_gains gc_gains_at(const gc_stretch *board, gc_case_size size);

/** Takes over `board`, whatever the status. */
gridcert_status gc_add_board(gc_theorem_draft *draft, gc_stretch board, gridcert_error *error);

/** Searches for a board with the gains that are `wanted`, unless the best has them; with NULL, for
 * as good a one as it can find. `is_met` says whether the best has them afterwards, or for NULL
 * whether there is any; it may be NULL itself. */
gridcert_status gc_seek_board(gc_theorem_draft *draft, gc_case_size size, const gc_gains *wanted,
                              gc_search_work work, bool *is_met, gridcert_error *error);

/** Gives a width a copy of the best board for each case, in place of those that it has.
 * GRIDCERT_UNDECIDED if a case has none. */
gridcert_status gc_fill_width(gc_theorem_draft *draft, const gc_wide *wide, gc_width *cases,
                              gridcert_error *error);

/** The extent past a width's last case. */
static inline int gc_end_of(const gc_theorem_draft *draft, const gc_width *cases) {
    return draft->has_triangles ? cases->width + 1 : cases->from + cases->period;
}

/** Adds the widths of `wide`, whose first four members are set, with no cases yet. */
gridcert_status gc_list_wide(const gc_theorem_draft *draft, gc_wide *wide, gridcert_error *error);

/** The period in which as many of the crystals repeat as can, the smallest first. */
int gc_crystal_period(const gc_theorem_draft *draft);

/** The least side from which boards are sought that take a step of that period both ways. */
int gc_least_wide_side(const gc_theorem_draft *draft);

/** Sets the draft's `dense` to a legal rectangle with a crystal inside, if it finds one. */
gridcert_status gc_propose_dense(gc_theorem_draft *draft, gridcert_error *error);

/** The best such board in the class of a size; NULL if there is none. */
const gc_stretch *gc_wide_board(const gc_theorem_draft *draft, int64_t length, int64_t height);

#endif
