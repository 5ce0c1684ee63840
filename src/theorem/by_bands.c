/* Solving a width by a banded strip. Its boards are proposed, with what the wide boards foretell as
 * their aim, and the checker tells which of them can be beaten. */
#include "src/theorem/boards.h"
#include "src/theorem/probe.h"
#include "src/theorem/ways.h"
#include "verify/engines/strip/bands.h"

#include <stdlib.h>

enum { MOST_ROUNDS = 8, SMALL_BAND = 1500000, LARGE_BAND = 4000000 };

static int64_t gain_of(const gc_width *cases, gc_gains gains) {
    return cases->is_tall ? gains.rows : gains.columns;
}

static gridcert_status seek_boards(gc_theorem_draft *draft, gc_width *cases,
                                   gridcert_error *error) {
    for (int extent = gc_end_of(draft, cases) - 1; extent >= cases->first; extent--) {
        const gc_case_size size = gc_size_of(draft, NULL, cases, extent);
        const gc_gains wanted = gc_gains_at(gc_wide_board(draft, size.length, size.height), size);
        GC_TRY(gc_seek_board(draft, size, &wanted, GC_LONG_SEARCH, NULL, error));
    }
    return gc_fill_width(draft, NULL, cases, error);
}

/* The most lanes, short of the width, whose exact strip would be within that size. */
static int lanes_within(const gc_theorem_draft *draft, const gc_width *cases, uint64_t size) {
    const gc_growth *growth = &draft->growth[cases->is_tall];
    int lanes = growth->width;
    for (uint64_t own = growth->size; own > size && growth->size_before < growth->size; lanes--)
        own = own * growth->size_before / growth->size;
    while (lanes + 1 < cases->width && gc_growth_allows(growth, lanes + 1, size) &&
           lanes >= growth->width)
        lanes++;
    return lanes;
}

/* An open edge has more states than a border. */
static gridcert_status weigh(gc_theorem_draft *draft, gc_width *cases, gridcert_error *error) {
    enum { OPEN_EDGES = 4 };
    gc_band_search search = {{draft->rule, cases->width, .is_tall = cases->is_tall},
                             .period = cases->period,
                             .gain = INT32_MAX};
    for (int extent = cases->from; extent < gc_end_of(draft, cases); extent++) {
        const gc_gains gains = gc_gains_at(&cases->cases.items[extent - cases->first],
                                           gc_size_of(draft, NULL, cases, extent));
        if (gain_of(cases, gains) < search.gain) search.gain = (int)gain_of(cases, gains);
    }
    gridcert_status status = GRIDCERT_UNDECIDED;
    const int most = lanes_within(draft, cases, LARGE_BAND);
    /* Two bands leave the sweep much less slack than three. */
    const int for_two = (cases->width + draft->rule->rows + 1) / 2;
    search.lanes = lanes_within(draft, cases, SMALL_BAND);
    if (search.lanes < for_two && for_two <= most) search.lanes = for_two;
    for (; status == GRIDCERT_UNDECIDED && search.lanes <= most; search.lanes++)
        status = gc_weigh_bands(search, OPEN_EDGES * (uint64_t)LARGE_BAND, draft->budget,
                                &cases->proof, error);
    return status;
}

/* A case whose better board has no seam is proven alone, and its class starts a period later. */
static gridcert_status mend(gc_theorem_draft *draft, gc_width *cases, gc_shortfall open,
                            gridcert_error *error) {
    const int extent = (int)(cases->is_tall ? open.height : open.length);
    bool has_improved = false;
    GC_TRY(gc_mend(draft, gc_size_of(draft, NULL, cases, extent), open.most, &has_improved, error));
    if (has_improved) return GRIDCERT_OK;
    if (extent >= cases->from) cases->from = extent + 1;
    gc_stretch board = {.stored = gc_stretch_placement(&cases->cases.items[extent - cases->first],
                                                       open.length, open.height)};
    if (!board.stored) return gc_out_of_memory(error);
    const gridcert_status status =
        gc_prove_boards(draft, (gridcert_placement * *[]){&board.stored}, 1, error);
    if (!status) return gc_add_board(draft, board, error);
    free(board.stored);
    return status;
}

/* A square is a case both ways round. */
static gridcert_status mend_all(gc_theorem_draft *draft, gc_width *cases, const gc_shortfalls *open,
                                gridcert_error *error) {
    for (size_t k = 0; k < open->count; k++)
        if ((cases->is_tall ? open->items[k].length : open->items[k].height) == cases->width)
            GC_TRY(mend(draft, cases, open->items[k], error));
    return GRIDCERT_OK;
}

static gridcert_status solve(gc_theorem_draft *draft, gc_wide *part, gc_shortfalls *open,
                             gridcert_error *error) {
    for (int is_tall = 0; is_tall <= gc_has_tall_widths(draft); is_tall++) {
        const gc_width cases = {part->first, is_tall, part->first, part->first,
                                .period = draft->wide.period};
        if (!GC_PUSH(&part->widths, cases)) return gc_out_of_memory(error);
    }
    for (int round = 0; round < MOST_ROUNDS; round++) {
        for (size_t k = 0; k < part->widths.count; k++) {
            gc_width *cases = &part->widths.items[k];
            GC_TRY(mend_all(draft, cases, open, error));
            GC_TRY(seek_boards(draft, cases, error));
            if (!cases->proof.size) GC_TRY(weigh(draft, cases, error));
        }
        GC_TRY(gc_probe(draft, part, open, error));
        if (!open->count) return GRIDCERT_OK;
    }
    return gc_stop(draft->budget, GC_CAUSE_EFFORT, error, "no boards meet the bands of width %d",
                   part->first);
}

/* The checker takes a width only both ways round, so the other way is solved too. */
gridcert_status gc_solve_by_bands(gc_theorem_draft *draft, gc_width *cases, gridcert_error *error) {
    gc_shortfalls open = {0};
    gc_wide part = {.first = cases->width, .from = cases->width + 1};
    const gridcert_status status = solve(draft, &part, &open, error);
    if (!status) {
        *cases = part.widths.items[cases->is_tall];
        part.widths.items[cases->is_tall] = (gc_width){0};
    }
    gc_wide_free(&part);
    free(open.items);
    return status;
}
