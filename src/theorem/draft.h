/* What a derivation has found so far: the bounds from above, and the cases of each width. */
#ifndef GC_DERIVE_DRAFT_H
#define GC_DERIVE_DRAFT_H

#include "models/base/array.h"
#include "models/base/store.h"
#include "verify/engines/repair/crystal.h"
#include "verify/engines/strip/strips.h"

/** The boards of one height, or of one length if `is_tall`. Their other side is their extent. */
typedef struct gc_width {
    int width;
    bool is_tall;
    int first; /**< The extent of the first case. */
    /** The cases from `from` on have a seam of the period, and end a period later. */
    int from, period;
    /** An optimal board for each extent. `stored` is NULL where none is legal. */
    GC_ARRAY(gc_stretch) cases;
    gc_strip_values *strip; /**< NULL if cuts bound it. */
} gc_width;

typedef struct gc_theorem_draft {
    const gridcert_rule *rule;
    gc_crystals crystals;
    gc_rectangles *lemmas;
    gc_store *store;           /**< May be NULL. */
    gc_growth growth[2];       /**< Of the strips, by `is_tall`. */
    GC_ARRAY(gc_width) widths; /**< Those that are solved, in the certificate's order. */
    const gc_budget *budget;
    int height;       /**< The only one that is asked for; 0 for all. */
    int solved;       /**< The widths up to this are, both ways round. */
    int period;       /**< Of the boards that are wider still; 0 if they are not solved. */
    gc_stretch dense; /**< The best crystal, for a theorem that is not complete. */
} gc_theorem_draft;

/** Writes the theorem of all that is solved. The draft may go on afterwards. */
void gc_theorem_draft_write(gc_theorem_draft *draft, gc_buffer *text);

static inline gridcert_board gc_board_of(const gc_theorem_draft *draft, const gc_width *cases,
                                         int extent) {
    return (gridcert_board){.length = cases->is_tall ? cases->width : extent,
                            .height = cases->is_tall ? extent : cases->width,
                            .rule = draft->rule};
}

/** Frees what it holds, and leaves it with no cases. */
void gc_width_clear(gc_width *cases);

/** Appends a case, whose board it takes over whatever the status. */
gridcert_status gc_width_add(gc_width *cases, gc_stretch board, gridcert_error *error);

/* Each of the following solves a width of which `width`, `is_tall` and `first` are set.
 * GRIDCERT_UNDECIDED if that way fails; the width then has no cases. */

/** By its exact strip, if the automaton is no larger than `most_size`. */
gridcert_status gc_solve_by_strip(gc_theorem_draft *draft, gc_width *cases, uint64_t most_size,
                                  gridcert_error *error);

/** By the crystals and the cuts that are known, with nothing more to prove. */
gridcert_status gc_solve_by_cuts(gc_theorem_draft *draft, gc_width *cases, gridcert_error *error);

/** By proving a slab that is as sparse as the crystals, and each board up to the first of its
 *  class that stretches. The rule must have no `*`. */
gridcert_status gc_solve_by_proofs(gc_theorem_draft *draft, gc_width *cases, gridcert_error *error);

/** Tries to solve all boards with both sides from `wide` on, by the crystals and the cuts that are
 *  known. If it can, it adds a period of widths and sets `period`; or else that to 0. */
gridcert_status gc_solve_wide(gc_theorem_draft *draft, int wide, int *period,
                              gridcert_error *error);

/** Makes optimal each of `count` placements on rectangles, and adds the proofs to the lemmas. */
gridcert_status gc_prove_boards(gc_theorem_draft *draft, gridcert_placement **boards[],
                                size_t count, gridcert_error *error);

/** Appends the cells of a placement, for the store. */
void gc_keep_cells(const gridcert_placement *board, gc_buffer *text);

/** Reads what gc_keep_cells wrote, and moves `text` past it. NULL if there is no memory. */
gridcert_placement *gc_recall_cells(const gridcert_board *board, const char **text);

#endif
