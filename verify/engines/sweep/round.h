/* All that is done with one cover: learning its weights, and sweeping as soon as that is cheap. */
#ifndef GC_ROUND_H
#define GC_ROUND_H

#include "verify/engines/sweep/call.h"

/** Works on the call with a cover that is built but not weighed. Unless it `is_last`, it ends when
 *  wider bands promise more than longer sweeps. False if the meter has halted. */
bool gc_round_run(gc_call *call, gc_cover *cover, bool is_last);

#endif
