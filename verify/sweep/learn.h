/* Learning the shares: each site's worth is moved between its bands until they agree on how likely
 * an X is there. Nothing here is trusted, since any shares give a true bound. */
#ifndef GC_LEARN_H
#define GC_LEARN_H

#include "verify/sweep/sample.h"

typedef struct gc_learner {
    gc_arena arena;
    gc_cover *cover;
    uint32_t sample_size;
    struct gc_pupil *pupils; /**< By band. */
    struct gc_segment *segments;
    int32_t segment_count;
    double temperature; /**< In Xs. A path's mass falls by e for each that it loses. */
    double caution;     /**< Divides how far a share may move before the next sample. */
    uint64_t work;      /**< Of the last lesson, in steps of about a nanosecond. */
} gc_learner;

/** Clear `self->arena` whatever the result. */
bool gc_learner_start(gc_learner *self, gc_cover *cover, uint32_t sample_size);

/** One lesson: samples the bands, moves the shares for some rounds, and weighs the cover again. The
 *  cover must be weighed already. */
bool gc_learn(gc_learner *self, double temperature, int rounds);

/** The site of the cover at which an X was nearest to an even chance in the last lesson. */
int32_t gc_learner_doubtful_site(const gc_learner *self);

#endif
