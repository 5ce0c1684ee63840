/* Learning the shares: each site's worth is moved between its bands until they agree on how likely
 * an X is there. Nothing here is trusted, since any shares give a true bound. */
#ifndef GC_LEARN_H
#define GC_LEARN_H

#include "verify/engines/sweep/sample.h"

typedef struct gc_learner {
    gc_arena arena;
    gc_cover *cover;
    uint32_t sample_size;
    struct gc_pupil *pupils; /**< By band. */
    double *changes;         /**< By seat of one site. */
    double temperature;      /**< In Xs. A path's mass falls by e for each that it loses. */
    double caution;          /**< A share moves by at most its sample's depth over this. */
    uint64_t work;           /**< Of the last lesson, in steps of about a nanosecond. */
} gc_learner;

/** Below this, the masses in one layer differ by more than a double can hold. */
#define GC_LEAST_TEMPERATURE 0.0125

/** Clear `self->arena` whatever the result. */
bool gc_learner_start(gc_learner *self, gc_cover *cover, uint32_t sample_size);

/** One lesson: samples the bands, goes over the sites `passes` times each way, and weighs the cover
 *  again. The cover must be weighed already. */
bool gc_learn(gc_learner *self, double temperature, int passes);

#endif
