/* Whether the checker can be made to say something false. */
#ifndef TEST_CLAIMS_H
#define TEST_CLAIMS_H

#include "verify/check/check.h"

#define FIXTURES GRIDCERT_SOURCE_DIR "/tests/fixtures/format1"

/** A whole file with a terminator, which the caller frees. Aborts if it cannot be read. */
char *read_text(const char *path);

/** Runs the checker under small limits, with the fixture's theorem standing for any cited one.
 *  Aborts if a rule bounds a board below a legal witness, or brute force refutes a verified claim.
 */
check_verdict check_and_confirm(const char *text, size_t size, check_report *report);

#endif
