#include "src/solve/standing.h"

#include "models/encode/certificate.h"
#include "models/system/packing.h"
#include "src/solve/prove.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* What was found in time may still be checked for this long, in all, after a limit is met. */
static const double grace_seconds = 0.2;
/* For the cheapest steps, however late they come. */
static const double least_grace_seconds = 0.05;

static int64_t required_count(const gridcert_board *board) {
    int64_t count = 0;
    for (int64_t k = 0; board->cells && k < board->length * board->height; k++)
        count += board->cells[k] == GC_X;
    return count;
}

/* The count is the last resort of every certificate, so it has a grace, and no memory limit. */
gridcert_status gc_standing_start(gc_standing *standing, const gridcert_board *board,
                                  const gc_budget *budget, gridcert_error *error) {
    *standing = (gc_standing){.board = board,
                              .budget = budget,
                              .witness.count = required_count(board),
                              .proven.upper = INT64_MAX};
    gc_budget counting = gc_budget_graced(*budget, least_grace_seconds);
    counting.options.memory_limit = UINT32_MAX;
    gc_packing packing;
    gridcert_status status = gc_pack_sets(board, &counting, &packing, error);
    if (!gc_has_bounds(status)) return status;
    gc_bound *counted = &standing->counted;
    counted->upper = packing.bound;
    counted->needs_version_2 = packing.pattern > 0;
    gc_buffer_puts(&counted->proof, "proof trivial");
    if (packing.pattern > 0)
        gc_buffer_printf(&counted->proof, " %s %zu", packing.by_boxes ? "boxes" : "greedy",
                         packing.pattern + 1);
    gc_buffer_puts(&counted->proof, "\n");
    return counted->proof.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

void gc_witness_release(gc_witness *witness) {
    free(witness->placement);
    free(witness->stretch.stored);
    *witness = (gc_witness){0};
}

void gc_standing_release(gc_standing *standing) {
    gc_witness_release(&standing->witness);
    gc_buffer_free(&standing->counted.proof);
    gc_buffer_free(&standing->proven.proof);
}

const gc_bound *gc_standing_bound(const gc_standing *standing) {
    bool is_counted = standing->counted.upper < standing->proven.upper;
    return is_counted ? &standing->counted : &standing->proven;
}

bool gc_standing_is_settled(const gc_standing *standing) {
    return standing->witness.count == gc_standing_bound(standing)->upper;
}

gc_budget gc_standing_budget(const gc_standing *standing, const gc_budget *budget, double share) {
    const gridcert_board *board = standing->board;
    const uint64_t grids = (uint64_t)(board->cells != NULL) + (standing->witness.placement != NULL);
    gc_budget part = *budget;
    part.held += grids * (uint64_t)(board->length * board->height) + standing->proven.proof.size;
    const double now = gc_now();
    if (now < part.deadline) part.deadline = now + share * (part.deadline - now);
    return part;
}

static gridcert_status write_certificate(const gridcert_board *board, const gc_witness *witness,
                                         const gc_bound *bound, gc_buffer *text,
                                         gridcert_error *error) {
    if (bound->proof.failed) return gc_out_of_memory(error);
    assert(bound->proof.size > 0);
    gc_buffer stretch = {0};
    if (witness->stretch.stored) gc_stretch_write(&witness->stretch, &stretch);
    gc_write_certificate(text,
                         &(gc_certificate){.board = board,
                                           .lower = witness->count,
                                           .upper = bound->upper,
                                           .placement = stretch.size ? NULL : witness->placement,
                                           .stretch = stretch.data,
                                           .proof = bound->proof.data,
                                           .needs_version_2 = bound->needs_version_2});
    bool is_whole = !text->failed && !stretch.failed;
    gc_buffer_free(&stretch);
    if (is_whole) return GRIDCERT_OK;
    gc_buffer_free(text);
    return gc_out_of_memory(error);
}

static gc_budget checking_budget(gc_standing *standing) {
    gc_budget budget = gc_standing_budget(standing, standing->budget, 1);
    if (standing->grace_ends == 0 && gc_budget_poll(&budget, NULL))
        standing->grace_ends = fmax(fmin(gc_now(), standing->budget->deadline) + grace_seconds,
                                    gc_now() + least_grace_seconds);
    if (standing->grace_ends == 0) {
        budget.deadline += grace_seconds;
    } else {
        budget.options.cancelled = NULL;
        budget.deadline = standing->grace_ends;
    }
    return budget;
}

bool gc_standing_is_past_grace(const gc_standing *standing) {
    return standing->grace_ends != 0 && gc_now() >= standing->grace_ends;
}

gridcert_status gc_standing_check(gc_standing *standing, const gc_witness *witness,
                                  const gc_bound *bound, gridcert_error *error) {
    gc_budget budget = checking_budget(standing);
    if (gc_standing_is_past_grace(standing)) {
        gc_describe(error, "interrupted");
        gc_budget_poll(standing->budget, error);
        return GRIDCERT_UNDECIDED;
    }
    gc_buffer text = {0};
    GC_TRY(write_certificate(standing->board, witness ? witness : &standing->witness, bound, &text,
                             error));
    budget.held += text.size;
    check_report report;
    gridcert_error reason;
    gridcert_status status = gc_check_with((check_request){.text = text.data, .size = text.size},
                                           &budget, &report, &reason);
    check_report_release(&report);
    gc_buffer_free(&text);
    standing->is_count_checked |= !status && bound == &standing->counted;
    if (status == GRIDCERT_WRONG)
        return gc_fail(error, GRIDCERT_FAILED, "the checker rejected our own proof: %s",
                       reason.message);
    /* If a limit of the caller's was met, that is the reason to give. */
    if (status == GRIDCERT_UNDECIDED) gc_budget_poll(standing->budget, &reason);
    if (standing->grace_ends == 0 && gc_now() >= budget.deadline)
        standing->grace_ends = budget.deadline;
    return status ? gc_fail(error, status, "%s", reason.message) : GRIDCERT_OK;
}

static bool is_better(const gc_standing *standing, const gc_witness *witness) {
    const gc_witness *best = &standing->witness;
    bool is_drawn = best->placement || best->stretch.stored;
    return witness->count > best->count || (witness->count == best->count && !is_drawn);
}

void gc_standing_take_witness(gc_standing *standing, gc_witness *witness) {
    if (is_better(standing, witness)) {
        gc_witness beaten = standing->witness;
        standing->witness = *witness;
        *witness = beaten;
    }
    gc_witness_release(witness);
}

void gc_standing_take_bound(gc_standing *standing, gc_bound *bound) {
    const gc_bound *best = &standing->proven;
    if (bound->upper < best->upper || (bound->upper == best->upper && best->is_citation)) {
        gc_bound beaten = standing->proven;
        standing->proven = *bound;
        *bound = beaten;
    }
    gc_buffer_free(&bound->proof);
}

gridcert_status gc_standing_offer(gc_standing *standing, gc_witness *witness,
                                  gridcert_error *error) {
    gridcert_status status = GRIDCERT_OK;
    if (is_better(standing, witness))
        status = gc_standing_check(standing, witness, &standing->counted, error);
    if (status)
        gc_witness_release(witness);
    else
        gc_standing_take_witness(standing, witness);
    return status;
}

gridcert_status gc_standing_offer_bound(gc_standing *standing, gc_bound *bound,
                                        gridcert_error *error) {
    gridcert_status status = bound->proof.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
    if (!status && bound->upper < gc_standing_bound(standing)->upper) {
        status = gc_standing_check(standing, NULL, bound, error);
        if (!status) gc_standing_take_bound(standing, bound);
    }
    gc_buffer_free(&bound->proof);
    return status;
}

gridcert_status gc_standing_draw(gc_standing *standing, gridcert_error *error) {
    const gridcert_board *board = standing->board;
    gc_witness *witness = &standing->witness;
    if (witness->placement) return GRIDCERT_OK;
    witness->placement = witness->stretch.stored
                             ? gc_stretch_placement(&witness->stretch, board->length, board->height)
                             : gc_placement_new(board);
    return witness->placement ? GRIDCERT_OK : gc_out_of_memory(error);
}

/* The witness and the proof have each been checked, and neither depends on the other. */
gridcert_status gc_standing_report(gc_standing *standing, bool wants_certificate,
                                   gridcert_result *result, gridcert_error *error) {
    const gc_bound *bound = gc_standing_bound(standing);
    result->lower = standing->witness.count;
    result->upper = bound->upper;
    result->method = bound->method;
    gc_buffer text = {0};
    if (wants_certificate)
        GC_TRY(write_certificate(standing->board, &standing->witness, bound, &text, error));
    result->certificate = text.data;
    result->certificate_size = text.size;
    result->placement = standing->witness.placement;
    standing->witness.placement = NULL;
    return GRIDCERT_OK;
}
