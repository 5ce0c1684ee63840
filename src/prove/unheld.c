#include "src/prove/unheld.h"

#include "src/propose/stretched.h"
#include "verify/parts/tiles.h"

enum { TILING_EFFORT = 500 * 1000 * 1000 };

/* Of the time that is left under a limit, for each of the two searches. */
static const double searching_share = 0.5;

static gridcert_status offer_stretch(gc_standing *standing, gridcert_error *error) {
    const gridcert_board *board = standing->board;
    const gc_budget budget = gc_standing_budget(standing, standing->budget, searching_share);
    gc_witness found = {0};
    GC_TRY(gc_propose_giant(board, &budget, &found.stretch, error));
    found.count = gc_stretch_count(&found.stretch, board->length, board->height);
    return gc_standing_offer(standing, &found, error);
}

static gridcert_status offer_tiles(const gc_turns *turns, gridcert_error *error) {
    gc_standing *standing = turns->standing;
    const gc_budget budget = gc_standing_budget(standing, standing->budget, searching_share);
    const gc_task task = {
        .board = standing->board, .budget = &budget, .want_proof = turns->wants_proof};
    gc_tiling tiling = {.task = &task, .upper = INT64_MAX};
    gridcert_status status =
        gc_tiling_improve(&tiling, &budget, standing->witness.count, TILING_EFFORT, error);
    gc_bound bound = {tiling.upper, GRIDCERT_METHOD_DP, tiling.proof, .needs_version_2 = true};
    if (bound.proof.failed) status = gc_out_of_memory(error);
    if (status == GRIDCERT_OK || status == GRIDCERT_UNDECIDED)
        status = gc_standing_offer_bound(standing, &bound, turns->wants_proof, error);
    gc_buffer_free(&bound.proof);
    return status;
}

gridcert_status gc_bound_unheld(const gc_turns *turns, gridcert_error *error) {
    const bool allows_dp =
        turns->method != GRIDCERT_METHOD_SAT && turns->method != GRIDCERT_METHOD_ILP;
    gridcert_error reason;
    gridcert_status status = offer_stretch(turns->standing, &reason);
    if (!status && allows_dp && !gc_standing_is_settled(turns->standing))
        status = offer_tiles(turns, &reason);
    if (status == GRIDCERT_OK || status == GRIDCERT_UNDECIDED) return GRIDCERT_OK;
    return gc_fail(error, status, "%s", reason.message);
}
