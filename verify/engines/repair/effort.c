#include "verify/engines/repair/effort.h"

#include "models/system/packing.h"

#include <assert.h>

enum {
    CRYSTAL_STEPS = 1 << 12,    /* For each pair of marks of the largest pattern, at the least. */
    CRYSTAL_STEPS_PER_CELL = 2, /* And for each pair of marks of the whole rule. */
    CRYSTAL_SHARE = 8,          /* Of the effort's steps, at the most. */
    COUNTED_COPIES = 1 << 16
};

static const struct {
    uint64_t work;
    int starts;
} efforts[] = {[GC_QUICK] = {UINT64_C(1) << 24, 12}, [GC_THOROUGH] = {UINT64_C(1) << 28, 8}};

uint64_t gc_effort_work(gc_thoroughness effort) {
    return efforts[effort].work;
}

gridcert_status gc_effort_crystals(const gridcert_board *board, gc_thoroughness effort,
                                   const gc_budget *budget, gc_crystals *crystals,
                                   gridcert_error *error) {
    uint64_t marks = 0, most = 0;
    for (size_t k = 0; k < board->rule->pattern_count; k++) {
        const uint64_t count = (uint64_t)board->rule->patterns[k].mark_count;
        marks += count;
        if (count > most) most = count;
    }
    assert(marks > 0);
    /* Where no pattern fits, a crystal can only lose Xs. */
    if (!board->cells && !board->wrap && gc_counting_bound(board) == board->length * board->height)
        return gc_find_crystals(board->rule, 0, budget, crystals, error);
    const uint64_t cells = (uint64_t)(board->length * board->height);
    const uint64_t per_cell = marks * marks * CRYSTAL_STEPS_PER_CELL;
    const uint64_t limit = efforts[effort].work / CRYSTAL_SHARE;
    const uint64_t work = per_cell < limit / cells ? cells * per_cell : limit;
    return gc_find_crystals(board->rule, work + most * most * CRYSTAL_STEPS, budget, crystals,
                            error);
}

void gc_effort_try_starts(gc_repair *repair, const gc_starts *starts, gc_thoroughness effort) {
    const bool is_quick = effort == GC_QUICK;
    const int count =
        is_quick && starts->count < efforts[effort].starts ? starts->count : efforts[effort].starts;
    for (int k = 0; k < count && (!k || !gc_repair_is_over(repair)); k++) {
        if (!gc_repair_lay(repair, &starts->items[k % starts->count], true)) return;
        if (!is_quick) gc_repair_polish(repair);
    }
    /* Filling an empty board in reading order often wins where it is narrow. */
    const gc_crystal empty = {.rows = 1, .columns = 1};
    if (!gc_repair_is_over(repair)) gc_repair_lay(repair, &empty, true);
}

/* No board has more Xs, so a search ends there. On a shape the count takes a pass for each pattern,
 * which cannot be stopped. */
static int64_t ceiling_of(const gridcert_board *board) {
    const int64_t copies = gc_area(board) * (int64_t)board->rule->pattern_count;
    return board->cells && copies > COUNTED_COPIES ? INT64_MAX : gc_counting_bound(board);
}

gc_repair gc_repair_of(const gridcert_board *board, int64_t enough, uint64_t work,
                       const gc_budget *budget) {
    const int64_t ceiling = ceiling_of(board);
    gc_repair repair = {.board = board,
                        .budget = budget,
                        .random = {budget->options.seed},
                        .wanted = {.stored = enough < ceiling ? enough : ceiling},
                        .work = work};
    gc_repair_start(&repair, (gc_seam){0}, (gc_seam){0});
    return repair;
}

gridcert_status gc_search_from_crystals(const gridcert_board *board, int64_t enough,
                                        gc_thoroughness effort, gc_strategy *strategy,
                                        const gc_budget *budget, gridcert_placement **placement,
                                        gridcert_error *error) {
    *placement = NULL;
    gc_crystals crystals;
    GC_TRY(gc_effort_crystals(board, effort, budget, &crystals, error));
    gc_repair repair = gc_repair_of(board, enough, gc_effort_work(effort), budget);
    gc_starts starts;
    gc_rank_starts(&crystals, board, budget, &repair.random, &starts);
    strategy(&repair, &starts);
    gc_stretch best;
    GC_TRY(gc_repair_finish(&repair, &best, error));
    *placement = best.stored;
    return GRIDCERT_OK;
}
