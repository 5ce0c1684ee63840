#include "verify/engines/propose/loops.h"

#include "models/system/packing.h"

enum {
    LOOP_SHARE = 32, /* A loop gets at most one part in so many of the work. */
    LOOP_STARTS = 2
};

static bool centre_seam(gc_seam *seam, int reach, int64_t side) {
    const int64_t spare = seam->period ? side - (seam->period + reach - 1) : 0;
    seam->at = spare / 2;
    return spare >= 0;
}

bool gc_centre_seams(const gridcert_board *rectangle, gc_stretch *seams) {
    return centre_seam(&seams->columns, rectangle->rule->columns, rectangle->length) &&
           centre_seam(&seams->rows, rectangle->rule->rows, rectangle->height);
}

void gc_try_crystals(gc_repair *repair, const gc_crystals *crystals, gc_thoroughness effort) {
    const gc_stretch *seams = &repair->trial.filling;
    gc_crystals fitting = {0};
    for (const gc_crystal *item = crystals->items; item < crystals->items + crystals->count; item++)
        if (seams->columns.period % item->columns == 0 &&
            seams->rows.period % gc_crystal_row_period(item) == 0)
            fitting.items[fitting.count++] = *item;
    if (!fitting.count) return;
    gc_starts starts;
    gc_rank_starts(&fitting, repair->board, repair->budget, &repair->random, &starts);
    /* A pure crystal is often all that is wanted, and costs next to nothing. */
    gc_repair_lay(repair, &starts.items[0], false);
    if (!gc_repair_is_over(repair)) gc_effort_try_starts(repair, &starts, effort);
}

static gridcert_board loop_of(const gridcert_board *rectangle, const gc_stretch *seams) {
    gridcert_board loop = *rectangle;
    if (seams->columns.period) {
        loop.length = seams->columns.period;
        loop.wrap |= GRIDCERT_WRAP_LENGTH;
    }
    if (seams->rows.period) {
        loop.height = seams->rows.period;
        loop.wrap |= GRIDCERT_WRAP_HEIGHT;
    }
    return loop;
}

gridcert_placement *gc_fill_loop(gc_repair *whole, const gc_stretch *seams,
                                 const gc_crystals *crystals, int64_t wanted) {
    const gridcert_board loop = loop_of(whole->board, seams);
    const int64_t ceiling = gc_counting_bound(&loop);
    gc_repair repair = {.board = &loop,
                        .budget = whole->budget,
                        .random = {gc_random_next(&whole->random)},
                        .wanted = {.stored = wanted < ceiling ? wanted : ceiling}};
    gc_repair_start(&repair, (gc_seam){0}, (gc_seam){0});
    repair.work = LOOP_STARTS * gc_repair_share(&repair);
    if (repair.work > whole->work / LOOP_SHARE) repair.work = whole->work / LOOP_SHARE;
    gc_starts starts;
    gc_rank_starts(crystals, &loop, repair.budget, &repair.random, &starts);
    gc_effort_try_starts(&repair, &starts, GC_THOROUGH);
    whole->spent += repair.spent;
    gc_stretch best;
    if (gc_repair_finish(&repair, &best, NULL)) whole->status = GRIDCERT_FAILED;
    return best.stored;
}

static int64_t random_phase(gc_repair *repair, gc_seam seam) {
    return seam.period ? (int64_t)gc_random_below(&repair->random, (uint64_t)seam.period) : 0;
}

void gc_lay_loop(gc_repair *repair, const gridcert_placement *loop) {
    const gc_stretch *trial = &repair->trial.filling;
    const int64_t down = random_phase(repair, trial->rows);
    const int64_t right = random_phase(repair, trial->columns);
    char *cell = trial->stored->cells;
    for (int64_t row = 0; row < repair->board->height; row++) {
        const char *from = loop->cells + (row + down) % loop->height * loop->length;
        for (int64_t column = 0; column < repair->board->length; column++)
            *cell++ = from[(column + right) % loop->length];
    }
}
