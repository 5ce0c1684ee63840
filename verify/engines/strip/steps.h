/* The remainders of a strip at each place in a rank, and what a cell makes of them. */
#ifndef GC_THEOREM_STRIP_STEPS_H
#define GC_THEOREM_STRIP_STEPS_H

#include "verify/engines/strip/automaton.h"

enum { GC_MAX_STATE_WORDS = 16 };

/** A state is a bit mask of remainders, in `words` words. With each live remainder it holds all
 *  that ask as much, so that states which ask the same are equal. Bit 0 marks an illegal one. */
typedef struct gc_strip_steps {
    size_t words;
    uint64_t start[GC_MAX_STATE_WORDS];   /**< The state before the first rank. */
    uint64_t clipped[GC_MAX_STATE_WORDS]; /**< At place 0, those that an end breaks. */
    /** By place, by bit, then by whether the cell holds an X: the state that the remainder leaves.
     *  Bit 0 stands for the copies that begin at that cell. */
    uint64_t *steps;
} gc_strip_steps;

/** The caller frees `remainders->steps` whatever the status. */
gridcert_status gc_list_strip_steps(gc_strip_steps *remainders, gc_strip_boards boards,
                                    const gc_budget *budget, gridcert_error *error);

/** Two states, one after the other: for an empty cell and for an X. */
static inline uint64_t *gc_strip_step(const gc_strip_steps *remainders, int place, size_t bit) {
    const size_t words = remainders->words;
    return remainders->steps + ((size_t)place * words * 64 + bit) * 2 * words;
}

#endif
