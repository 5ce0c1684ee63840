/* Small uses of the public API, one or more for each of its parts, with known answers. */
#ifndef TEST_JOURNEYS_H
#define TEST_JOURNEYS_H

#include <gridcert/gridcert.h>

typedef struct journey {
    const char *name;
    /** Works in `folder`, which is empty. A call that succeeds with a wrong answer is
     *  GRIDCERT_WRONG. Asserts nothing, so that any thread may run it. */
    gridcert_status (*run)(gridcert_options options, const char *folder, gridcert_error *error);
} journey;

extern const journey journeys[];
extern const size_t journey_count;

/** Runs a journey in a folder of its own, and removes that. */
gridcert_status journey_take(const journey *taken, gridcert_options options, gridcert_error *error);

#endif
