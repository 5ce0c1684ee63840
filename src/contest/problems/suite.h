/* Tests, and lists of them. */
#ifndef GC_SUITE_H
#define GC_SUITE_H

#include "models/base/array.h"
#include "models/base/budget.h"
#include "models/base/buffer.h"

#include <gridcert/judge.h>

typedef struct gc_test {
    char name[GRIDCERT_TEST_NAME_SIZE];
    char description[GRIDCERT_TEST_NAME_SIZE];
    bool sample;
    gc_buffer input, answer;
} gc_test;

void gc_test_free(gc_test *test);

/** All zeros is empty. A failed allocation is remembered, as in a gc_buffer. */
typedef struct gc_suite {
    GC_ARRAY(gc_test) tests;
    bool failed;
} gc_suite;

/** Takes over `input`, and drops it if the suite has it already. The name "sample" makes a sample.
 */
void gc_suite_add(gc_suite *suite, gc_buffer *input, const char *name, const char *description);

/** Puts a number before each name, so that names sort in the order of adding. */
void gc_suite_number(gc_suite *suite);

void gc_suite_free(gc_suite *suite);

/** The paths of files, sorted by name within each folder. All zeros is empty. */
typedef GC_ARRAY(char *) gc_paths;

/** Finds each NAME.in under `folder`, but for hidden ones. Free `inputs` whatever the status. */
gridcert_status gc_find_inputs(const char *folder, const gc_budget *budget, gc_paths *inputs,
                               gridcert_error *error);

/** The same, and GRIDCERT_BAD_INPUT if there is none. */
gridcert_status gc_find_tests(const char *folder, const gc_budget *budget, gc_paths *inputs,
                              gridcert_error *error);

void gc_paths_free(gc_paths *paths);

enum { GC_MAX_TEST_BYTES = 64 << 20 };

/** Reads the input at `path`, which gc_find_inputs found under `folder`, and names the test after
 *  it. Free `test` whatever the status. */
gridcert_status gc_test_load(const char *folder, const char *path, gc_test *test,
                             gridcert_error *error);

#endif
