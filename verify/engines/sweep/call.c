#include "verify/engines/sweep/call.h"

#include <inttypes.h>
#include <stdio.h>

enum { FAR_GAP = 16 };

/* The time of a check is only roughly foreseen: these multiples of it are hoped for, and kept free.
 */
static const double hoped_share = 0.5, reserved_share = 1.25;

int64_t gc_call_gap(const gc_call *call) {
    const gc_bounds *bounds = call->bounds;
    if (!bounds) return 0;
    return bounds->upper - (bounds->lower > call->aim.enough ? bounds->lower : call->aim.enough);
}

bool gc_call_is_far(const gc_call *call) {
    return gc_call_gap(call) > FAR_GAP * (int64_t)call->grain;
}

uint64_t gc_call_allows(const gc_call *call, uint64_t most) {
    const uint64_t effort = call->aim.effort;
    if (!effort) return most;
    const uint64_t left = call->work < effort ? effort - call->work : 0;
    return left < most ? left : most;
}

static void note_progress(gc_call *call) {
    char stage[64];
    call->is_done = gc_call_gap(call) <= 0;
    if (call->is_done || !call->meter.budget.options.progress) return;
    snprintf(stage, sizeof stage, "sweeping, %" PRId64 " Xs in doubt", gc_call_gap(call));
    gc_budget_progress(&call->meter.budget, stage, 0, 0);
}

bool gc_call_checks_quickly(const gc_call *call, double seconds) {
    return seconds <= gc_grace_seconds(&call->meter.budget.options);
}

bool gc_call_expect_proof(gc_call *call, double seconds) {
    if (!call->aim.is_checked || gc_call_checks_quickly(call, seconds)) return true;
    if (gc_now() + seconds * hoped_share > call->deadline)
        return gc_meter_halt(&call->meter, GC_CAUSE_DEADLINE);
    call->meter.budget.deadline = call->deadline - seconds * reserved_share;
    if (call->proof.order && gc_call_checks_quickly(call, call->proof.seconds)) {
        gc_sweep_proof_clear(&call->fallback);
        call->fallback = call->proof;
        call->proof = (gc_sweep_proof){0};
    }
    return true;
}

void gc_call_note_proof(gc_call *call) {
    call->bounds->upper = call->proof.bound;
    note_progress(call);
}

bool gc_call_note_bound(gc_call *call, const gc_cover *cover, int64_t bound, double seconds) {
    if (bound >= call->bounds->upper) return true;
    if (!gc_call_expect_proof(call, seconds) ||
        !gc_sweep_proof_set(&call->proof, cover, bound, seconds))
        return false;
    gc_call_note_proof(call);
    return true;
}

void gc_call_note_filling(gc_call *call, const gc_sequence *sequence, const bool *is_x) {
    const gc_system *system = &sequence->system;
    const int64_t worth = gc_system_worth(system, is_x);
    if (worth <= call->bounds->lower) return;
    for (int32_t k = 0; k < system->site_count; k++)
        call->bounds->is_x[sequence->origins[k]] = is_x[k];
    call->bounds->lower = worth;
    note_progress(call);
}
