/* The rule `profile`, on certificates that release 1 wrote with `prove --method dp`. */
#include "models/base/buffer.h"
#include "tests/support/claims.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

/* The bounds are exact, so the rule must refuse each one lowered. */
static void assert_every_bound_is_needed(const char *text) {
    const char *at = strchr(strstr(text, "\ntile ") + 1, '\n') + 1;
    for (char *end = NULL; *at != 'e'; at = end + 1) {
        long bound = strtol(at, &end, 10);
        gc_buffer lowered = {0};
        gc_buffer_printf(&lowered, "%.*s%ld%s", (int)(at - text), text, bound - 1, end);
        check_report report;
        check_request request = {.text = lowered.data, .size = lowered.size};
        assert_int_equal(check_certificate(&request, &report), CHECK_REJECTED);
        assert_non_null(strstr(report.text, bound ? "breaks one of" : "is not from"));
        gc_buffer_free(&lowered);
    }
}

static void accepts_exact_bounds_and_no_lower(void **state) {
    (void)state;
    glob_t files;
    assert_int_equal(glob(GRIDCERT_SOURCE_DIR "/tests/fixtures/profile/*.cert", 0, NULL, &files),
                     0);
    for (size_t k = 0; k < files.gl_pathc; k++) {
        char *text = read_text(files.gl_pathv[k]);
        check_report report;
        check_request request = {.text = text, .size = strlen(text)};
        assert_int_equal(check_certificate(&request, &report), CHECK_VERIFIED);
        assert_string_equal(report.proof, "profile");
        assert_int_equal(report.lower, report.upper);
        check_report_release(&report);
        assert_every_bound_is_needed(text);
        free(text);
    }
    globfree(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(accepts_exact_bounds_and_no_lower)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
