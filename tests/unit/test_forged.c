/* Every file in tests/forged is a forgery that the checker must reject. Its first line,
 * `c expect: WORDS`, gives words of the reason, so that it fails where it was meant to. */
#include "verify/check/check.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

static void is_rejected_for_its_reason(void **state) {
    static const char prefix[] = "c expect: ";
    char *text = NULL;
    size_t room = 0;
    FILE *file = fopen(*state, "rb");
    assert_non_null(file);
    ssize_t size = getdelim(&text, &room, '\0', file);
    assert_int_equal(fclose(file), 0);
    assert_true(size > 0 && strncmp(text, prefix, strlen(prefix)) == 0);

    check_request request = {.text = text, .size = (size_t)size};
    check_report report;
    check_verdict verdict = check_certificate(&request, &report);
    char *reason = text + strlen(prefix);
    reason[strcspn(reason, "\r\n")] = '\0';
    if (verdict != CHECK_REJECTED || !*reason || !strstr(report.text, reason))
        fail_msg("expected a rejection with \"%s\", got verdict %d: %s", reason, verdict,
                 report.text);
    assert_null(report.theorem);
    free(text);
}

int main(void) {
    glob_t files;
    if (glob(GRIDCERT_SOURCE_DIR "/tests/forged/*.cert", 0, NULL, &files) != 0) return 1;
    struct CMUnitTest *tests = calloc(files.gl_pathc, sizeof *tests);
    if (!tests) return 1;
    for (size_t k = 0; k < files.gl_pathc; k++)
        tests[k] = (struct CMUnitTest){.name = strrchr(files.gl_pathv[k], '/') + 1,
                                       .test_func = is_rejected_for_its_reason,
                                       .initial_state = files.gl_pathv[k]};
    int failed = _cmocka_run_group_tests("forged", tests, files.gl_pathc, NULL, NULL);
    free(tests);
    globfree(&files);
    return failed != 0;
}
