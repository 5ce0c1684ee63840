/* Exact repair of a narrow strip for run 3 on a plane, by dynamic programming over its last two
 * ranks. A rank is a row or a column, whichever lies across the strip. */
#ifndef GC_STRIP_H
#define GC_STRIP_H

#include "models/base/budget.h"
#include "models/base/random.h"
#include "verify/engines/repair/patch.h"

enum { GC_MAX_REPAIR_WIDTH = 11 };

/** Working memory for strips up to some size. */
typedef struct gc_strip gc_strip;

/** The bytes that gc_strip_new takes. The time of one repair is about as many nanoseconds. */
uint64_t gc_strip_size(int64_t width, int64_t ranks);

/** NULL if there is no memory. */
gc_strip *gc_strip_new(int64_t width, int64_t ranks);
void gc_strip_free(gc_strip *strip);

/** Refills `region` with as many Xs as the cells around it allow, breaking ties at random. Its
 *  smaller side is the width. If the budget runs out, the canvas stays as it was. */
void gc_strip_repair(gc_strip *strip, gc_canvas *canvas, gridcert_window region,
                     const gc_budget *budget, gc_random *random);

#endif
