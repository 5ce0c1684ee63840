/* The weighted sweep, which bounds the Xs on any sites under any constraints. */
#ifndef CHECK_SWEEP_H
#define CHECK_SWEEP_H

#include "diagram.h"

/** Reads what follows `sweep`, and returns a number of Xs that no legal filling exceeds.
 *  If `limbs` is not 0, sets `ways` to the number of legal fillings with just that many. It has its
 *  low limb first, and is all ones if the number does not fit. */
int64_t check_sweep(checker *self, const check_system *system, uint32_t *ways, size_t limbs);

/** Reads what follows `suffixes`, and returns such a number too. */
int64_t check_suffixes(checker *self, const check_system *system);

#endif
