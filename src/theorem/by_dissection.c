/* Solving widths by cuts. A slab that holds no more than a period of the crystal bounds what a
 * period can add to any board. So a class of extents is solved from its first optimal board that
 * has a seam with that gain. */
#include "src/theorem/ways.h"
#include "verify/engines/propose/stretched.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_PERIOD = 48,
    SLABS_TO_PROVE = 6,   /* for a width, before it is given up */
    PERIODS_TO_PROVE = 4, /* past the square, before a width is given up */
    BATCH = 8             /* adjacent extents that are proven side by side */
};

static int64_t bound_of(gc_theorem_draft *draft, gridcert_board board) {
    return gc_rectangles_bound(draft->lemmas, board.length, board.height);
}

static bool repeats(const gc_crystal *crystal, int longer, int higher) {
    return longer % crystal->columns == 0 && higher % gc_crystal_row_period(crystal) == 0;
}

/* The phase of a crystal with the most Xs on a board. Of equals, the one with most after the steps,
 * which must be periods of it. */
typedef struct crystal_choice {
    gc_crystal crystal;
    int64_t count, after_steps; /* -1 if no crystal has those periods */
} crystal_choice;

static crystal_choice choose_crystal(const gc_theorem_draft *draft, gridcert_board board,
                                     int longer, int higher) {
    crystal_choice best = {.count = -1, .after_steps = -1};
    gridcert_board larger = board;
    larger.length += longer;
    larger.height += higher;
    for (int k = 0; k < draft->crystals.count; k++) {
        const gc_crystal *crystal = &draft->crystals.items[k];
        if (!repeats(crystal, longer, higher)) continue;
        uint64_t xs[GC_MAX_CRYSTAL_CELLS];
        int64_t counts[GC_MAX_CRYSTAL_CELLS], after[GC_MAX_CRYSTAL_CELLS];
        gc_crystal_phases(crystal, xs);
        gc_crystal_counts(crystal, &board, counts);
        gc_crystal_counts(crystal, &larger, after);
        for (int phase = 0; phase < gc_crystal_size(crystal); phase++) {
            if (counts[phase] < best.count) continue;
            if (counts[phase] == best.count && after[phase] <= best.after_steps) continue;
            best = (crystal_choice){*crystal, counts[phase], after[phase]};
            best.crystal.xs = xs[phase];
        }
    }
    return best;
}

static crystal_choice choose_along(const gc_theorem_draft *draft, const gc_width *cases, int extent,
                                   int period) {
    return choose_crystal(draft, gc_board_of(draft, cases, extent), cases->is_tall ? 0 : period,
                          cases->is_tall ? period : 0);
}

/* NULL if there is no memory. */
static gridcert_placement *lay(const crystal_choice *choice, gridcert_board board) {
    gridcert_placement *laid = gc_placement_new(&board);
    if (laid) gc_crystal_lay(&choice->crystal, &board, laid);
    return laid;
}

/* The best board that needs no search: a crystal, or the case a period earlier stretched. */
static gridcert_status add_case(gc_theorem_draft *draft, gc_width *cases, int extent,
                                gridcert_error *error) {
    const gridcert_board board = gc_board_of(draft, cases, extent);
    const crystal_choice choice = choose_along(draft, cases, extent, cases->period);
    const int earlier = extent - cases->period - cases->first;
    gc_stretch *shorter = earlier < 0 ? NULL : &cases->cases.items[earlier];
    const bool is_stretched = shorter && gc_seam_along(shorter, cases->is_tall)->period &&
                              gc_stretch_count(shorter, board.length, board.height) >= choice.count;
    gridcert_placement *best = is_stretched
                                   ? gc_stretch_placement(shorter, board.length, board.height)
                                   : lay(&choice, board);
    return best ? gc_width_add(cases, (gc_stretch){.stored = best}, error)
                : gc_out_of_memory(error);
}

static void tell(const gc_theorem_draft *draft, const gc_width *cases, int extent) {
    char stage[64];
    const gridcert_board board = gc_board_of(draft, cases, extent);
    snprintf(stage, sizeof stage, "width %d: proving %dx%d", cases->width, (int)board.length,
             (int)board.height);
    gc_budget_progress(draft->budget, stage, 0, 0);
}

/* Adds optimal cases for the extents from `extent` to before `end`. */
static gridcert_status add_batch(gc_theorem_draft *draft, gc_width *cases, int extent, int end,
                                 bool may_prove, gridcert_error *error) {
    GC_TRY(gc_budget_poll(draft->budget, error));
    for (int next = extent; next < end; next++) GC_TRY(add_case(draft, cases, next, error));
    gridcert_placement **open[BATCH];
    size_t count = 0;
    /* The longest go first, so that the threads end together. */
    for (int next = end - 1; next >= extent; next--) {
        gridcert_placement **board = &cases->cases.items[next - cases->first].stored;
        if (gc_placement_count(*board) < bound_of(draft, gc_board_of(draft, cases, next)))
            open[count++] = board;
    }
    if (!count) return GRIDCERT_OK;
    if (!may_prove) return gc_fail(error, GRIDCERT_UNDECIDED, "no cut meets the crystal");
    tell(draft, cases, end - 1);
    return gc_prove_boards(draft, open, count, error);
}

/* Replaces an optimal board that has no seam by one that has, if the proposer finds one. */
static gridcert_status propose_seam(gc_theorem_draft *draft, const gc_width *cases, int extent,
                                    int64_t gain, gridcert_error *error) {
    const gridcert_rule *rule = draft->rule;
    if (extent < cases->period + (cases->is_tall ? rule->rows : rule->columns) - 1)
        return GRIDCERT_OK;
    gc_stretch *kept = &cases->cases.items[extent - cases->first], proposed = {0};
    const gridcert_board board = gc_board_of(draft, cases, extent);
    gc_gains wanted = gc_gain_along(gain, cases->is_tall);
    wanted.stored = gc_placement_count(kept->stored);
    gc_seam_along(&proposed, cases->is_tall)->period = cases->period;
    bool found = false;
    const gridcert_status status = gc_propose_stretch(&board, &draft->crystals, wanted, GC_THOROUGH,
                                                      draft->budget, &proposed, &found, error);
    const bool is_better = !status && found;
    free(is_better ? kept->stored : proposed.stored);
    if (is_better) *kept = proposed;
    return status ? status : gc_budget_poll(draft->budget, error);
}

/* The slab of the width's period must be tight. */
static gridcert_status list_cases(gc_theorem_draft *draft, gc_width *cases, bool may_prove,
                                  gridcert_error *error) {
    const int period = cases->period;
    const int64_t gain = bound_of(draft, gc_board_of(draft, cases, period));
    const int last_proven = cases->width + PERIODS_TO_PROVE * (period < BATCH ? BATCH : period);
    cases->from = cases->first;
    for (int extent = cases->first; extent < cases->from + period;) {
        int end = extent + BATCH;
        if (end > cases->from + period) end = cases->from + period;
        if (end > GC_MAX_LEMMA_SIDE)
            return gc_fail(error, GRIDCERT_UNDECIDED, "no optimal board of width %d stretches",
                           cases->width);
        GC_TRY(add_batch(draft, cases, extent, end, may_prove && extent <= last_proven, error));
        for (; extent < end; extent++) {
            gc_stretch *board = &cases->cases.items[extent - cases->first];
            if (!gc_find_seam_along(board, draft->rule, cases->is_tall, period, gain) && may_prove)
                GC_TRY(propose_seam(draft, cases, extent, gain, error));
            if (!gc_seam_along(board, cases->is_tall)->period) cases->from = extent + 1;
        }
    }
    return GRIDCERT_OK;
}

static gridcert_status try_period(gc_theorem_draft *draft, gc_width *cases, int period,
                                  bool may_prove, gridcert_error *error) {
    cases->period = period;
    const gridcert_status status = list_cases(draft, cases, may_prove, error);
    if (status) gc_width_clear(cases);
    return status;
}

static bool is_tight(gc_theorem_draft *draft, const gc_width *cases, int period) {
    return choose_along(draft, cases, period, period).count ==
           bound_of(draft, gc_board_of(draft, cases, period));
}

gridcert_status gc_solve_by_cuts(gc_theorem_draft *draft, gc_width *cases, gridcert_error *error) {
    for (int period = 1; period <= LONGEST_PERIOD && gc_is_dissectable(draft); period++) {
        if (!is_tight(draft, cases, period)) continue;
        const gridcert_status status = try_period(draft, cases, period, false, error);
        if (status != GRIDCERT_UNDECIDED) return status;
        GC_TRY(gc_budget_poll(draft->budget, error));
    }
    return gc_fail(error, GRIDCERT_UNDECIDED, "no known cuts solve width %d", cases->width);
}

/* The least period with which the crystals fill a width best; 0 if none is short enough. */
static int densest_period(const gc_theorem_draft *draft, const gc_width *cases) {
    int best = 0;
    int64_t best_gain = 0;
    for (int period = 1; period <= LONGEST_PERIOD; period++) {
        const int64_t gain = choose_along(draft, cases, period, period).count;
        if (gain < 0 || (best && gain * best <= best_gain * period)) continue;
        best = period;
        best_gain = gain;
    }
    return best;
}

static gridcert_status prove_slab(gc_theorem_draft *draft, const gc_width *cases, int period,
                                  gridcert_error *error) {
    const crystal_choice choice = choose_along(draft, cases, period, period);
    gridcert_placement *slab = lay(&choice, gc_board_of(draft, cases, period));
    if (!slab) return gc_out_of_memory(error);
    tell(draft, cases, period);
    const gridcert_status status =
        gc_prove_boards(draft, (gridcert_placement * *[]){&slab}, 1, error);
    free(slab);
    return status;
}

gridcert_status gc_solve_by_proofs(gc_theorem_draft *draft, gc_width *cases,
                                   gridcert_error *error) {
    const int step = densest_period(draft, cases);
    int tried = 0;
    for (int period = step; step && period <= LONGEST_PERIOD && tried < SLABS_TO_PROVE;
         period += step) {
        /* A slab much thinner than the width gains too much from its borders. Those that are
         * shorter than the first case have been solved as narrower widths. */
        const bool is_promising = 2 * period >= cases->width && period >= cases->first;
        if (is_promising && !is_tight(draft, cases, period)) {
            GC_TRY(prove_slab(draft, cases, period, error));
            tried++;
        }
        if (is_tight(draft, cases, period)) return try_period(draft, cases, period, true, error);
    }
    return gc_fail(error, GRIDCERT_UNDECIDED, "no slab of width %d is as sparse as the crystal",
                   cases->width);
}
