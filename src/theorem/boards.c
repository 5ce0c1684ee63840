#include "src/theorem/boards.h"

#include "verify/engines/propose/folded.h"

#include <stdlib.h>

enum {
    LONGEST_PERIOD = 24,
    LONGEST_SHARED_PERIOD = 12,
    REPAIR_DEPTH = 8 /* how far from a corner a board may differ from its sides and its crystal */
};

/* A stored rectangle has one period more than its case, which it can leave out. */
static int64_t spare_periods(const gc_theorem_draft *draft) {
    return !draft->has_triangles;
}

static int64_t triangle_xs(gc_gains gains, int64_t steps) {
    return gains.stored + steps * gains.columns + steps * (steps - 1) / 2 * gains.crossing;
}

static int64_t rectangle_xs(gc_gains gains, int64_t i, int64_t j) {
    return gains.stored + i * gains.columns + j * gains.rows + i * j * gains.crossing;
}

/* The Xs that a search makes the most of. */
static int64_t far_xs(const gc_theorem_draft *draft, gc_gains gains) {
    return draft->has_triangles ? triangle_xs(gains, GC_FOLDED_COLUMNS)
                                : rectangle_xs(gains, GC_FOLDED_COLUMNS + 1, GC_FOLDED_ROWS + 1);
}

static int64_t periods_in(gc_seam seam, int64_t side) {
    return seam.period ? side / seam.period : 0;
}

gc_gains gc_gains_at(const gc_stretch *board, gc_case_size size) {
    const gc_gains own = gc_stretch_gains(board);
    const int64_t i = periods_in(board->columns, size.length - board->stored->length);
    const int64_t j = periods_in(board->rows, size.height - board->stored->height);
    const int64_t di = periods_in(board->columns, size.longer);
    const int64_t dj = periods_in(board->rows, size.higher);
    if (board->is_triangle)
        return (gc_gains){triangle_xs(own, i), triangle_xs(own, i + di) - triangle_xs(own, i),
                          .crossing = di * di * own.crossing};
    return (gc_gains){rectangle_xs(own, i, j), di * (own.columns + j * own.crossing),
                      dj * (own.rows + i * own.crossing), di * dj * own.crossing};
}

const gc_stretch *gc_best_board(const gc_theorem_draft *draft, gc_case_size size) {
    const gc_stretch *best = NULL;
    gc_gains most = {0};
    for (size_t k = 0; k < draft->boards.count; k++) {
        const gc_stretch *board = &draft->boards.items[k];
        if (!gc_stretch_reaches(board, size.length, size.height) ||
            !gc_stretch_reaches(board, size.length + size.longer, size.height + size.higher))
            continue;
        const gc_gains gains = gc_gains_at(board, size);
        const int64_t ahead = far_xs(draft, gains) - far_xs(draft, most);
        if (best && (ahead < 0 || (ahead == 0 && gains.stored <= most.stored))) continue;
        best = board;
        most = gains;
    }
    return best;
}

static gridcert_status keep(gc_theorem_draft *draft, gc_stretch board, gridcert_error *error) {
    if (board.stored && GC_PUSH(&draft->boards, board)) return GRIDCERT_OK;
    free(board.stored);
    return gc_out_of_memory(error);
}

gridcert_status gc_add_board(gc_theorem_draft *draft, gc_stretch board, gridcert_error *error) {
    GC_TRY(keep(draft, board, error));
    if (draft->has_triangles || gc_has_tall_widths(draft)) return GRIDCERT_OK;
    return keep(draft, gc_stretch_transposed(&board), error);
}

/* In the middle of a side that is `side` without its spare period. */
static gc_seam centred_seam(int64_t side, int period, int span) {
    return (gc_seam){period ? (side - span + 1) / 2 : 0, period};
}

static bool meets(const gc_theorem_draft *draft, gc_case_size size, const gc_gains *wanted) {
    const gc_stretch *best = gc_best_board(draft, size);
    return best && (!wanted || gc_gains_reach(gc_gains_at(best, size), *wanted));
}

static gridcert_status search(gc_theorem_draft *draft, gc_case_size size, const gc_gains *wanted,
                              gc_search_work work, gridcert_error *error) {
    const gridcert_rule *rule = draft->rule;
    gc_stretch board = {.columns = {REPAIR_DEPTH, size.longer},
                        .is_triangle = draft->has_triangles};
    if (!board.is_triangle) {
        if ((size.longer && size.length < rule->columns - 1) ||
            (size.higher && size.height < rule->rows - 1))
            return GRIDCERT_OK;
        board.columns = centred_seam(size.length, size.longer, rule->columns);
        board.rows = centred_seam(size.height, size.higher, rule->rows);
    }
    board.stored = gc_placement_blank(size.length + spare_periods(draft) * size.longer,
                                      size.height + spare_periods(draft) * size.higher, false);
    if (!board.stored) return gc_out_of_memory(error);
    const gc_folded_search folded = {rule, &draft->crystals,
                                     wanted ? far_xs(draft, *wanted) : INT64_MAX, work,
                                     draft->budget->options.seed + draft->boards.count};
    bool is_legal = false;
    const gridcert_status status =
        gc_propose_folded(folded, draft->budget, &board, &is_legal, error);
    if (!status && is_legal) return gc_add_board(draft, board, error);
    free(board.stored);
    return status;
}

gridcert_status gc_seek_board(gc_theorem_draft *draft, gc_case_size size, const gc_gains *wanted,
                              gc_search_work work, bool *is_met, gridcert_error *error) {
    if (!meets(draft, size, wanted)) GC_TRY(search(draft, size, wanted, work, error));
    if (is_met) *is_met = meets(draft, size, wanted);
    return GRIDCERT_OK;
}

gridcert_status gc_fill_width(gc_theorem_draft *draft, const gc_wide *wide, gc_width *cases,
                              gridcert_error *error) {
    while (cases->cases.count) free(cases->cases.items[--cases->cases.count].stored);
    for (int extent = cases->first; extent < gc_end_of(draft, cases); extent++) {
        const gc_stretch *best = gc_best_board(draft, gc_size_of(draft, wide, cases, extent));
        if (!best)
            return gc_stop(draft->budget, GC_CAUSE_EFFORT, error, "no board of width %d was found",
                           cases->width);
        gc_stretch copy = *best;
        copy.stored = gc_placement_copy(best->stored);
        GC_TRY(copy.stored ? gc_width_add(cases, copy, error) : gc_out_of_memory(error));
    }
    return GRIDCERT_OK;
}

gridcert_status gc_list_wide(const gc_theorem_draft *draft, gc_wide *wide, gridcert_error *error) {
    for (int width = wide->first; width < wide->from + wide->period; width++)
        for (int is_tall = 0; is_tall <= gc_has_tall_widths(draft); is_tall++) {
            const gc_width added = {width, is_tall, width, wide->is_peeled ? width : wide->from,
                                    .period = wide->period};
            if (!GC_PUSH(&wide->widths, added)) return gc_out_of_memory(error);
        }
    return GRIDCERT_OK;
}

int gc_crystal_period(const gc_theorem_draft *draft) {
    int period = 1;
    for (int k = 0; k < draft->crystals.count; k++) {
        const gc_crystal *crystal = &draft->crystals.items[k];
        int common = period;
        while (common % crystal->columns || common % gc_crystal_row_period(crystal))
            common += period;
        if (common <= (k ? LONGEST_SHARED_PERIOD : LONGEST_PERIOD)) period = common;
    }
    return period;
}

int gc_least_wide_side(const gc_theorem_draft *draft) {
    const gc_seam seam = {REPAIR_DEPTH, gc_crystal_period(draft)};
    return draft->has_triangles ? (int)gc_least_triangle(draft->rule, seam) : 2 * REPAIR_DEPTH;
}

gridcert_status gc_propose_dense(gc_theorem_draft *draft, gridcert_error *error) {
    enum { DENSE_WORK = 1 << 24 };
    const gc_crystal *crystal = draft->crystals.items;
    const int margin =
        draft->rule->rows > draft->rule->columns ? draft->rule->rows : draft->rule->columns;
    const gc_seam columns = {2 * (int64_t)margin, crystal->columns};
    const gc_seam rows = {columns.at, gc_crystal_row_period(crystal)};
    gc_stretch dense = {gc_placement_blank(columns.period + 2 * columns.at + margin,
                                           rows.period + 2 * rows.at + margin, false),
                        columns, .rows = rows};
    if (!dense.stored) return gc_out_of_memory(error);
    bool is_legal = false;
    const gc_folded_search folded = {draft->rule, &draft->crystals, INT64_MAX, .work = DENSE_WORK};
    const gridcert_status status =
        gc_propose_folded(folded, draft->budget, &dense, &is_legal, error);
    if (!status && is_legal)
        draft->dense = dense;
    else
        free(dense.stored);
    return status;
}

const gc_stretch *gc_wide_board(const gc_theorem_draft *draft, int64_t length, int64_t height) {
    const int period = gc_crystal_period(draft);
    const int64_t far = (int64_t)GC_MAX_LEMMA_SIDE * period;
    return gc_best_board(draft, (gc_case_size){length + far, height + far, period, period});
}
