/* The state of one call of the sweep, which its rounds add to. */
#ifndef GC_CALL_H
#define GC_CALL_H

#include "verify/engines/sweep/proof.h"
#include "verify/engines/sweep/sweep.h"
#include "verify/engines/sweep/trace.h"

/** What is sought, and what has been found so far. */
typedef struct gc_call {
    gc_meter meter;
    gc_sweep_aim aim;
    double deadline; /**< The caller's. The meter's leaves time to check the proof. */
    uint64_t work;
    int32_t grain;       /**< As in a cover. */
    uint32_t idle_beams; /**< Those in a row that found no better filling. */
    bool is_plain;       /**< Whether the proof must do without symmetry and pairs. */
    double growth;       /**< Of a sweep's work with each X of slack, when it was last measured. */

    gc_bounds *bounds; /**< NULL if every filling worth `value` is sought. */
    int64_t value;
    bool is_done;
    gc_trace trace; /**< Those fillings, once it is done; with no stage if there are none. */

    gc_sweep_proof proof;
    gc_sweep_proof fallback; /**< An earlier one that is quick to check, if `proof` is not. */
    int32_t doubtful;        /**< A site of the system. */
} gc_call;

/** How far the upper bound has yet to fall; 0 if no bound is sought. */
int64_t gc_call_gap(const gc_call *call);

/** Whether it is so large that a long sweep would gain little, and cost much to check. */
bool gc_call_is_far(const gc_call *call);

/** The work that is left of the aim's effort, and at most `most`. */
uint64_t gc_call_allows(const gc_call *call, uint64_t most);

/** Makes way for a proof whose check takes so long. It is of no use if there will be no time for
 *  that, and then the meter halts. */
bool gc_call_expect_proof(gc_call *call, double seconds);

/** Takes the bound of `call->proof`. */
void gc_call_note_proof(gc_call *call);

/** Takes a bound that the cover proves, if it is the best so far, with a check of so long. */
bool gc_call_note_bound(gc_call *call, const gc_cover *cover, int64_t bound, double seconds);

/** Takes a legal filling, by site of `sequence`, if it is the best so far. */
void gc_call_note_filling(gc_call *call, const gc_sequence *sequence, const bool *is_x);

/** Whether a check that takes so long can still be made after a limit is met. */
bool gc_call_checks_quickly(const gc_call *call, double seconds);

#endif
