/* All that is done with one cover: learning its weights, and sweeping as soon as that is cheap. */
#ifndef GC_ROUND_H
#define GC_ROUND_H

#include "verify/sweep/proof.h"
#include "verify/sweep/sweep.h"
#include "verify/sweep/trace.h"

/** What is sought, and what has been found so far. */
typedef struct gc_quest {
    gc_meter meter;
    gc_sweep_aim aim;
    double deadline; /**< The caller's. The meter's leaves time to check the proof. */
    uint64_t work;

    gc_bounds *bounds; /**< NULL if every filling worth `value` is sought. */
    int64_t value;
    bool is_done;
    gc_trace trace; /**< Those fillings, once it is done; with no stage if there are none. */

    gc_sweep_proof proof;
    gc_sweep_proof fallback; /**< An earlier one that is quick to check, if `proof` is not. */
    int32_t doubtful;        /**< A site of the system. */
} gc_quest;

/** How far the upper bound has yet to fall; 0 if no bound is sought. */
int64_t gc_quest_gap(const gc_quest *quest);

/** Works on the quest with a cover that is built but not weighed. Unless it `is_last`, it ends when
 *  wider bands promise more than longer sweeps. False if the meter has halted. */
bool gc_round_play(gc_quest *quest, gc_cover *cover, bool is_last);

#endif
