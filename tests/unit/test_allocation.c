/* Each allocation of the library fails in turn. The call must then report it or still be right;
 * under AddressSanitizer it must also leak nothing. */
#include "tests/support/journeys.h"

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

/* Every allocation up to this number is tried, and after it a thinning sample. */
enum { EVERY_UNTIL = 60 };

static atomic_long allocations, failing_from, failing_to;

static bool refuses(void) {
    long number = ++allocations;
    if (number < failing_from || number > failing_to) return false;
    errno = ENOMEM;
    return true;
}

#define WRAP(type, name, parameters, arguments, failure)                                           \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        return refuses() ? (failure) : __real_##name arguments;                                    \
    }

WRAP(void *, malloc, (size_t size), (size), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(void *, realloc, (void *block, size_t size), (block, size), NULL)
WRAP(void *, aligned_alloc, (size_t unit, size_t size), (unit, size), NULL)
WRAP(int, posix_memalign, (void **block, size_t unit, size_t size), (block, unit, size), ENOMEM)
WRAP(char *, strdup, (const char *text), (text), NULL)

static gridcert_status take_failing(const journey *taken, long from, long to,
                                    gridcert_error *error) {
    *error = (gridcert_error){""};
    allocations = 0;
    failing_from = from;
    failing_to = to;
    gridcert_status status = journey_take(taken, (gridcert_options){.threads = 1}, error);
    failing_to = 0;
    return status;
}

static void survives_each_failure(void **state) {
    const journey *taken = *state;
    gridcert_error error;
    if (take_failing(taken, 0, 0, &error)) fail_msg("with no failure: %s", error.message);
    long total = allocations, reported = 0;
    for (long number = 1; number <= total; number += 1 + number / EVERY_UNTIL * total / 400) {
        /* One refusal alone, and then memory that stays exhausted. */
        for (int lasting = 0; lasting < 2; lasting++) {
            gridcert_status status =
                take_failing(taken, number, lasting ? INT32_MAX : number, &error);
            bool is_report = status == GRIDCERT_FAILED || status == GRIDCERT_UNDECIDED;
            if (status && (!is_report || !error.message[0]))
                fail_msg("allocation %ld of %ld gave status %d: '%s'", number, total, status,
                         error.message);
            reported += is_report;
        }
    }
    assert_true(reported > 0);
}

int main(void) {
    struct CMUnitTest *tests = calloc(journey_count, sizeof *tests);
    if (!tests) return 1;
    for (size_t k = 0; k < journey_count; k++)
        tests[k] = (struct CMUnitTest){journeys[k].name, survives_each_failure,
                                       .initial_state = (void *)&journeys[k]};
    int failures = _cmocka_run_group_tests("allocation", tests, journey_count, NULL, NULL);
    free(tests);
    return failures;
}
