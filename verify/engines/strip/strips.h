/* Exact strips, as slabs for cuts and as boards that stretch. */
#ifndef GC_THEOREM_STRIPS_H
#define GC_THEOREM_STRIPS_H

#include "models/puzzle/stretch.h"
#include "verify/engines/strip/rectangles.h"

/** Sizes of automata, by how long a strip takes to solve. The largest checks within 4 GiB, and is
 * only for a width that keeps a theorem from being whole. */
enum {
    GC_STRIP_QUICK = 200000,
    GC_STRIP_SMALL = 4000000,
    GC_STRIP_LARGE = 80000000,
    GC_STRIP_HUGE = 280000000
};

enum { GC_MAX_BOARD_PERIOD = 600 }; /**< Of the boards of a strip. */

/** The sizes of the last two automata, of adjacent widths. All zeros knows none. */
typedef struct gc_growth {
    int width; /**< Of the last. */
    uint64_t size, size_before;
} gc_growth;

void gc_growth_note(gc_growth *growth, int width, uint64_t size);

/** Whether the automaton of a greater width may be no larger than `most`, at the same rate. */
bool gc_growth_allows(const gc_growth *growth, int width, uint64_t most);

/** GRIDCERT_UNDECIDED, and soon, if narrower strips suggest that this one would not be well within
 *  `most_size`. */
gridcert_status gc_foresee_strip(gc_strip_boards boards, uint64_t most_size,
                                 const gc_budget *budget, gridcert_error *error);

/** Adds the strips of each width from `growth->width + 1` to `last`, for as long as their automata
 *  are no larger than `most_size`. Getting no further than that is no error. */
gridcert_status gc_add_slabs(gc_rectangles *lemmas, bool is_tall, int last, uint64_t most_size,
                             gc_growth *growth, const gc_budget *budget, gridcert_error *error);

/** The block of a stretch that lies along a strip. */
static inline gc_seam *gc_seam_along(gc_stretch *board, bool is_tall) {
    return is_tall ? &board->rows : &board->columns;
}

static inline gc_gains gc_gain_along(int64_t gain, bool is_tall) {
    return (gc_gains){.columns = is_tall ? 0 : gain, .rows = is_tall ? gain : 0};
}

/** Gives `board` a seam along a strip with this period and gain, if it has one; or else none. */
bool gc_find_seam_along(gc_stretch *board, const gridcert_rule *rule, bool is_tall, int period,
                        int64_t gain);

/** An optimal board of a strip, which reaches `extent` in a size that does not grow with it. The
 *  caller frees `board->stored` whatever the status. */
gridcert_status gc_strip_stretch(gc_exact *exact, const gridcert_rule *rule, int64_t extent,
                                 const gc_budget *budget, gc_stretch *board, gridcert_error *error);

#endif
