/* Which known faults some tests catch. The judge must be GC_READY_TO_SOLVE. */
#ifndef GC_COVERAGE_H
#define GC_COVERAGE_H

#include "src/contest/problems/problem.h"

/** Lists the faults that apply to the problem, with none caught. */
void gc_coverage_start(const gc_judge *judge, gridcert_coverage *coverage);

/** Runs the faults not yet caught on a test. `solved` tells whether the faultless solution passed
 *  it; if not, as past the judge's limits, the test shows nothing. */
gridcert_status gc_coverage_add(const gc_judge *judge, const gc_test *test,
                                gridcert_coverage *coverage, bool *solved, gridcert_error *error);

/** Adds the judge's own tests, which must be valid and solved, and notes in the judge which faults
 *  can show. It holds one answer at a time. */
gridcert_status gc_coverage_add_own(gc_judge *judge, gc_suite *suite, gridcert_coverage *coverage,
                                    gridcert_error *error);

#endif
