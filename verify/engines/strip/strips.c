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

/* The states grow at a steady rate, and the words of each only with the width. */
gridcert_status gc_foresee_strip(gc_strip_boards boards, uint64_t most_size,
                                 const gc_budget *budget, gridcert_error *error) {
    gc_growth states = {0};
    gc_strip_boards narrow = boards;
    for (narrow.width = 1; narrow.width < boards.width; narrow.width++) {
        gc_automaton automaton;
        const gridcert_status status =
            gc_automaton_build(&automaton, narrow, GC_STRIP_SMALL, budget, error);
        const uint64_t size = automaton.size;
        gc_growth_note(&states, narrow.width, automaton.state_count);
        gc_automaton_free(&automaton);
        GC_TRY(status);
        /* While the states hardly grow, a width tells little more than the last. */
        if (states.size < (uint64_t)narrow.width * (uint64_t)narrow.width)
            narrow.width += narrow.width / 2;
        if (states.size < GC_STRIP_QUICK / 4 || !states.size_before) continue;
        const uint64_t words = size / states.size * (uint64_t)boards.width / (uint64_t)states.width;
        if (gc_growth_allows(&states, boards.width, most_size / 4 * 3 / words)) break;
        return gc_stop(budget, GC_CAUSE_EFFORT, error, "a strip of width %d has too many states",
                       boards.width);
    }
    return GRIDCERT_OK;
}

gridcert_status gc_add_slabs(gc_rectangles *lemmas, bool is_tall, int last, uint64_t most_size,
                             gc_growth *growth, const gc_budget *budget, gridcert_error *error) {
    for (int width = growth->width + 1; width <= last; width++) {
        if (!gc_growth_allows(growth, width, most_size)) break;
        gc_exact *exact = NULL;
        const gc_strip_boards boards = {gc_rectangles_rule(lemmas), width, .is_tall = is_tall};
        gridcert_status status = gc_exact_solve(boards, most_size, budget, &exact, error);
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
    const int64_t gain = cycle / strip->period * gc_strip_gain(strip, extent);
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
