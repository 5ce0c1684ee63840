/* Natural numbers of any size. GMP aborts when it cannot allocate, so these own their limbs and use
 * only those of its `mpn_` calls that allocate nothing. */
#ifndef GC_NATURAL_H
#define GC_NATURAL_H

#include "models/base/budget.h"

#include <gmp.h>

/** All zeros is the number 0. */
typedef struct gc_natural {
    mp_limb_t *limbs; /**< The least first. The last is not 0. */
    size_t size;
    bool failed; /**< Memory ran out for this number, or for one that went into it. */
} gc_natural;

void gc_natural_free(gc_natural *number);

/** `limbs` may end in zeros. */
void gc_natural_set(gc_natural *number, const mp_limb_t *limbs, size_t size);

void gc_natural_set_small(gc_natural *number, mp_limb_t value);
void gc_natural_add(gc_natural *sum, const gc_natural *term);
void gc_natural_multiply(gc_natural *product, const gc_natural *factor);

/** Returns the remainder. */
mp_limb_t gc_natural_divide(gc_natural *number, mp_limb_t divisor);

/** The number in decimal, from malloc. Out of memory if the number has failed. */
gridcert_status gc_natural_digits(const gc_natural *number, const gc_budget *budget, char **digits,
                                  gridcert_error *error);

/** How many limbs are left without the zeros at the end. */
size_t gc_limbs_used(const mp_limb_t *limbs, size_t size);

/** Writes `a_size + b_size` limbs, which may overlap neither factor. */
void gc_limbs_multiply(mp_limb_t *product, const mp_limb_t *a, size_t a_size, const mp_limb_t *b,
                       size_t b_size);

#endif
