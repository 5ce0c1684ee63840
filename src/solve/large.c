#include "src/solve/large.h"

#include "src/solve/known.h"
#include "verify/engines/parts/tiles.h"
#include "verify/engines/propose/stretched.h"
#include "verify/engines/theorem/theorem.h"

enum {
    TILING_EFFORT = 500 * 1000 * 1000,
    /* The DP crosses a narrow board in linear time, and finding a strip's period may take longer.
     */
    NARROW_SIDE = 8,
    LARGE_NARROW_CELLS = 1 << 14,
    LARGE_CELLS = 1 << 12, /* Past this, slabs do better than a prover can. */
    HUGE_CELLS = 1 << 18   /* Past this, even a whole witness takes long to check. */
};

/* Of the time that is left under a limit, for each search. */
static const double searching_share = 0.5;

bool gc_is_large(const gridcert_board *board, gridcert_method method) {
    const int64_t cells = board->length * board->height;
    if (board->cells) return false;
    if (method != GRIDCERT_METHOD_AUTO || board->wrap != GRIDCERT_WRAP_NONE)
        return cells > HUGE_CELLS;
    const bool is_narrow = board->length <= NARROW_SIDE || board->height <= NARROW_SIDE;
    if (is_narrow) return cells > LARGE_NARROW_CELLS;
    return gc_is_long_strip(board) || cells > LARGE_CELLS;
}

static gridcert_status offer_stretch(gc_standing *standing, gridcert_error *error) {
    const gridcert_board *board = standing->board;
    const gc_budget budget = gc_standing_budget(standing, standing->budget, searching_share);
    gc_witness found = {0};
    GC_TRY(gc_propose_giant(board, &budget, &found.stretch, error));
    found.count = gc_stretch_count(&found.stretch, board->length, board->height);
    return gc_standing_offer(standing, &found, error);
}

/* Takes over a giant that was sought with this status. */
static gridcert_status offer_giant(gc_standing *standing, gridcert_status status, gc_giant giant,
                                   gridcert_error *error) {
    gc_witness found = {.count = giant.lower, .stretch = giant.board};
    gc_bound bound = {giant.upper, GRIDCERT_METHOD_THEOREM, giant.proof, .needs_version_2 = true};
    if (gc_has_bounds(status) && found.stretch.stored)
        status = gc_standing_offer(standing, &found, error);
    if (gc_has_bounds(status) && bound.proof.size)
        status = gc_standing_offer_bound(standing, &bound, error);
    gc_witness_release(&found);
    gc_buffer_free(&bound.proof);
    return status;
}

static gridcert_status offer_slabs(const gc_turns *turns, gridcert_error *error) {
    gc_standing *standing = turns->standing;
    const gc_budget budget = gc_standing_budget(standing, standing->budget, searching_share);
    gc_giant giant;
    gridcert_status status = gc_giant_solve(
        standing->board, gridcert_board_theorem(standing->board), &budget, &giant, error);
    if (gc_has_bounds(status) && !giant.board.stored) status = offer_stretch(standing, error);
    return offer_giant(standing, status, giant, error);
}

gridcert_status gc_bound_by_shared_strip(const gc_turns *turns, gridcert_error *error) {
    gc_standing *standing = turns->standing;
    if (!turns->settings->strips || turns->method != GRIDCERT_METHOD_AUTO ||
        !gc_is_long_strip(standing->board))
        return GRIDCERT_OK;
    const gc_budget budget = gc_standing_budget(standing, standing->budget, searching_share);
    gc_giant giant;
    gridcert_error reason;
    gridcert_status status =
        gc_giant_solve_strip(standing->board, turns->settings->strips, &budget, &giant, &reason);
    status = offer_giant(standing, status, giant, &reason);
    return gc_has_bounds(status) ? GRIDCERT_OK : gc_fail(error, status, "%s", reason.message);
}

static gridcert_status offer_tiles(const gc_turns *turns, gridcert_error *error) {
    gc_standing *standing = turns->standing;
    const gc_budget budget = gc_standing_budget(standing, standing->budget, searching_share);
    const gc_task task = {.board = standing->board, .budget = &budget};
    gc_tiling tiling = {.task = &task, .upper = INT64_MAX};
    gridcert_status status =
        gc_tiling_improve(&tiling, &budget, standing->witness.count, TILING_EFFORT, error);
    gc_bound bound = {tiling.upper, GRIDCERT_METHOD_DP, tiling.proof, .needs_version_2 = true};
    if (gc_has_bounds(status)) status = gc_standing_offer_bound(standing, &bound, error);
    gc_buffer_free(&bound.proof);
    return status;
}

static gridcert_status offer_bounds(const gc_turns *turns, gridcert_error *error) {
    gc_standing *standing = turns->standing;
    if (turns->method == GRIDCERT_METHOD_AUTO) {
        if (standing->board->wrap == GRIDCERT_WRAP_NONE) return offer_slabs(turns, error);
        GC_TRY(gc_offer_theorem_bound(standing, error));
    }
    GC_TRY(offer_stretch(standing, error));
    bool allows_dp = turns->method != GRIDCERT_METHOD_SAT && turns->method != GRIDCERT_METHOD_ILP;
    return allows_dp && !gc_standing_is_settled(standing) ? offer_tiles(turns, error) : GRIDCERT_OK;
}

gridcert_status gc_bound_large(const gc_turns *turns, gridcert_error *error) {
    gridcert_error reason;
    gridcert_status status = offer_bounds(turns, &reason);
    return gc_has_bounds(status) ? GRIDCERT_OK : gc_fail(error, status, "%s", reason.message);
}
