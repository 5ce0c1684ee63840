#include "verify/engines/strip/strips.h"

#include <stdlib.h>

enum { LONGEST_STORED = 8 * GC_MAX_BOARD_PERIOD };

void gc_growth_note(gc_growth *growth, int width, uint64_t size) {
    *growth = (gc_growth){width, size, growth->width + 1 == width ? growth->size : 0};
}

bool gc_growth_allows(const gc_growth *growth, int width, uint64_t most) {
    if (width > GC_MAX_STRIP_WIDTH) return false;
    /* Until a pattern fits across, the rate says little. */
    if (!growth->size_before || growth->size < GC_STRIP_QUICK / 16) return true;
    uint64_t size = growth->size;
    for (int k = growth->width; k < width && size <= most; k++)
        size = size * growth->size / growth->size_before;
    return size <= most;
}

gridcert_status gc_add_slabs(gc_rectangles *lemmas, bool is_tall, int last, uint64_t most_size,
                             gc_growth *growth, const gc_budget *budget, gridcert_error *error) {
    for (int width = growth->width + 1; width <= last; width++) {
        if (!gc_growth_allows(growth, width, most_size)) break;
        gc_exact *exact = NULL;
        gridcert_status status = gc_exact_solve(gc_rectangles_rule(lemmas), width, is_tall,
                                                most_size, budget, &exact, error);
        if (status == GRIDCERT_UNDECIDED) break;
        if (status) return status;
        gc_growth_note(growth, width, gc_exact_size(exact));
        status = gc_rectangles_add_strip(lemmas, gc_exact_values(exact), error);
        gc_exact_free(exact);
        if (status) return status;
    }
    return gc_budget_poll(budget, error);
}

bool gc_find_seam_along(gc_stretch *board, const gridcert_rule *rule, bool is_tall, int period,
                        int64_t gain) {
    *board = (gc_stretch){.stored = board->stored};
    gc_seam_along(board, is_tall)->period = period;
    if (gc_stretch_find_seams(board, rule, gc_gain_along(gain, is_tall))) return true;
    *board = (gc_stretch){.stored = board->stored};
    return false;
}

gridcert_status gc_strip_stretch(gc_exact *exact, const gridcert_rule *rule, int64_t extent,
                                 const gc_budget *budget, gc_stretch *board,
                                 gridcert_error *error) {
    const gc_strip_values *strip = gc_exact_values(exact);
    *board = (gc_stretch){0};
    if (extent <= strip->settled)
        return gc_exact_board(exact, extent, budget, &board->stored, error);
    int cycle = 0;
    GC_TRY(gc_exact_cycle(exact, extent, GC_MAX_BOARD_PERIOD, budget, &cycle, error));
    const int64_t gain = cycle / strip->period * strip->gain;
    for (int64_t stored = strip->settled + (extent - strip->settled) % cycle;
         stored <= LONGEST_STORED; stored += cycle) {
        free(board->stored);
        GC_TRY(gc_exact_board(exact, stored, budget, &board->stored, error));
        if (stored == extent || gc_find_seam_along(board, rule, strip->is_tall, cycle, gain))
            return GRIDCERT_OK;
    }
    return gc_stop(budget, GC_CAUSE_EFFORT, error, "no board of a strip of width %d has a seam",
                   strip->width);
}
