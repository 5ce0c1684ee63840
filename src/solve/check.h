/* The library's one way into the trusted checker. */
#ifndef GC_SOLVE_CHECK_H
#define GC_SOLVE_CHECK_H

#include "models/base/budget.h"
#include "models/base/buffer.h"
#include "verify/check/check.h"

#include <gridcert/prove.h>

/** Runs the checker on `request`, whose limits, `stop`, `find_theorem` and `context` it sets.
 *  A stored theorem that is cited is taken as proven; the tests verify each.
 *  GRIDCERT_WRONG if the certificate is rejected, GRIDCERT_BAD_INPUT if the request did not want
 *  it, and GRIDCERT_UNDECIDED if a limit came first. On GRIDCERT_OK, release `report`. */
gridcert_status gc_check_with(check_request request, const gc_budget *budget, check_report *report,
                              gridcert_error *error);

/** The same for a text alone, which may also cite `theorem`. That may be NULL. */
gridcert_status gc_check_own(const gc_buffer *text, const gridcert_theorem *theorem,
                             const gc_budget *budget, gridcert_error *error);

/** gridcert_check, with the checker's whole report, which the caller releases. The certificate may
 *  also cite `theorem`, which may be NULL. */
gridcert_status gc_check_given(gridcert_checker *checker, const gridcert_theorem *theorem,
                               check_request request, const gridcert_options *options,
                               check_report *report, gridcert_error *error);

#endif
