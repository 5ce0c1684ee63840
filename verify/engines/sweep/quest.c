#include "verify/engines/sweep/quest.h"

#include <inttypes.h>
#include <stdio.h>

/* The time of a check is only roughly foreseen: these multiples of it are hoped for, and kept free.
 */
static const double hoped_share = 0.5, reserved_share = 1.25;

int64_t gc_quest_gap(const gc_quest *quest) {
    const gc_bounds *bounds = quest->bounds;
    if (!bounds) return 0;
    return bounds->upper - (bounds->lower > quest->aim.enough ? bounds->lower : quest->aim.enough);
}

uint64_t gc_quest_allows(const gc_quest *quest, uint64_t most) {
    const uint64_t effort = quest->aim.effort;
    if (!effort) return most;
    const uint64_t left = quest->work < effort ? effort - quest->work : 0;
    return left < most ? left : most;
}

static void note_progress(gc_quest *quest) {
    char stage[64];
    quest->is_done = gc_quest_gap(quest) <= 0;
    if (quest->is_done || !quest->meter.budget.options.progress) return;
    snprintf(stage, sizeof stage, "sweeping, %" PRId64 " Xs in doubt", gc_quest_gap(quest));
    gc_budget_progress(&quest->meter.budget, stage, 0, 0);
}

bool gc_quest_expect_proof(gc_quest *quest, double seconds) {
    if (!quest->aim.is_checked || seconds <= GC_QUICK_CHECK_SECONDS) return true;
    if (gc_now() + seconds * hoped_share > quest->deadline)
        return gc_meter_halt(&quest->meter, GC_HALT_BUDGET);
    quest->meter.budget.deadline = quest->deadline - seconds * reserved_share;
    if (quest->proof.order && quest->proof.seconds <= GC_QUICK_CHECK_SECONDS) {
        gc_sweep_proof_clear(&quest->fallback);
        quest->fallback = quest->proof;
        quest->proof = (gc_sweep_proof){0};
    }
    return true;
}

void gc_quest_note_proof(gc_quest *quest) {
    quest->bounds->upper = quest->proof.bound;
    note_progress(quest);
}

void gc_quest_note_filling(gc_quest *quest, const gc_sequence *sequence, const bool *is_x) {
    const gc_system *system = &sequence->system;
    int64_t worth = 0;
    for (int32_t k = 0; k < system->site_count; k++) worth += is_x[k] * system->sites[k].worth;
    if (worth <= quest->bounds->lower) return;
    for (int32_t k = 0; k < system->site_count; k++)
        quest->bounds->is_x[sequence->origins[k]] = is_x[k];
    quest->bounds->lower = worth;
    note_progress(quest);
}
