/* The checker on valid certificates of every kind: as they are, cut short, altered and mispaired.
 * The files in tests/fixtures/format* never change, since every later version must accept them. */
#include "models/base/buffer.h"
#include "tests/support/claims.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FIXTURES = 64, PLACES_PER_FIXTURE = 400 };

typedef struct fixtures {
    size_t count;
    char *texts[MOST_FIXTURES];
} fixtures;

static int load(void **state) {
    static fixtures all;
    glob_t files;
    if (glob(FIXTURES "/../format?/*.cert", 0, NULL, &files) != 0 || files.gl_pathc > MOST_FIXTURES)
        return 1;
    for (; all.count < files.gl_pathc; all.count++)
        all.texts[all.count] = read_text(files.gl_pathv[all.count]);
    globfree(&files);
    *state = &all;
    return 0;
}

static int unload(void **state) {
    fixtures *all = *state;
    for (size_t k = 0; k < all->count; k++) free(all->texts[k]);
    return 0;
}

/* Checks `size` bytes of `head`, then `middle` and `tail`, from a block with no slack. */
static check_verdict check_spliced(const char *head, size_t size, const char *middle,
                                   const char *tail) {
    gc_buffer text = {0};
    gc_buffer_printf(&text, "%.*s%s%s", (int)size, head, middle, tail);
    char *exact = malloc(text.size + !text.size);
    assert_non_null(exact);
    if (text.size) memcpy(exact, text.data, text.size);
    check_report report;
    check_verdict verdict = check_and_confirm(exact, text.size, &report);
    free(exact);
    gc_buffer_free(&text);
    return verdict;
}

/* The distance between the places at which a text is cut or altered. */
static size_t stride(const char *text) {
    return strlen(text) / PLACES_PER_FIXTURE + 1;
}

static void accepts_every_format(void **state) {
    const fixtures *all = *state;
    gc_buffer rules = {0};
    for (size_t k = 0; k < all->count; k++) {
        check_report report;
        if (check_and_confirm(all->texts[k], strlen(all->texts[k]), &report) != CHECK_VERIFIED)
            fail_msg("fixture %zu: %s", k, report.text);
        gc_buffer_printf(&rules, "<%s>", report.proof ? report.proof : "claim theorem");
    }
    static const char *const kinds[] = {"<trivial>", "<sat>",     "<ilp>",          "<profile>",
                                        "<dp>",      "<theorem>", "<claim theorem>"};
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++)
        assert_true(rules.data && strstr(rules.data, kinds[k]));
    gc_buffer_free(&rules);
}

static void rejects_what_is_cut_short(void **state) {
    const fixtures *all = *state;
    for (size_t k = 0; k < all->count; k++) {
        const char *text = all->texts[k];
        for (size_t cut = 2; cut <= strlen(text); cut += stride(text))
            assert_int_equal(check_spliced(text, strlen(text) - cut, "", ""), CHECK_REJECTED);
    }
}

/* Some changes leave a true claim with a good proof; check_and_confirm aborts on any other. */
static void proves_nothing_false_when_altered(void **state) {
    static const char *const changes[] = {"",  "0", "1", "2", "9", "-1",         "X",
                                          ".", "#", "*", "+", " ", "99999999999"};
    const fixtures *all = *state;
    for (size_t k = 0; k < all->count; k++) {
        const char *text = all->texts[k];
        size_t tried = 0, verified = 0;
        for (size_t at = 0; at < strlen(text); at += stride(text))
            for (size_t n = 0; n < sizeof changes / sizeof *changes && !islower(text[at]);
                 n++, tried++)
                verified += check_spliced(text, at, changes[n], text + at + 1) == CHECK_VERIFIED;
        assert_true(verified < tried);
    }
}

/* The claim is false by one X, and all but the proof of its bound is in order. */
static void rejects_a_lowered_value(void **state) {
    const fixtures *all = *state;
    for (size_t k = 0; k < all->count; k++) {
        const char *text = all->texts[k], *equals = strstr(text, " = "),
                   *proof = strstr(text, "\nproof ");
        if (!equals || !proof || !strstr(text, "\nwitness\n")) continue;
        char *rest = NULL;
        long value = strtol(equals + 3, &rest, 10);
        gc_buffer lowered = {0};
        gc_buffer_printf(&lowered, "%.*s = %ld%.*s", (int)(equals - text), text, value - 1,
                         (int)(proof - rest), rest);
        *strrchr(lowered.data, 'X') = '.';
        for (size_t other = 0; other < all->count; other++)
            if ((proof = strstr(all->texts[other], "\nproof ")))
                assert_int_not_equal(check_spliced(lowered.data, lowered.size, "", proof),
                                     CHECK_VERIFIED);
        gc_buffer_free(&lowered);
    }
}

static void proves_nothing_false_when_mispaired(void **state) {
    const fixtures *all = *state;
    size_t rejected = 0;
    for (size_t k = 0; k < all->count * all->count; k++) {
        const char *text = all->texts[k / all->count], *own = strstr(text, "\nproof ");
        const char *other = strstr(all->texts[k % all->count], "\nproof ");
        if (own && other)
            rejected += check_spliced(text, (size_t)(own - text), "", other) == CHECK_REJECTED;
    }
    assert_true(rejected > all->count);
}

static bool always(void *context) {
    (void)context;
    return true;
}

static void stops_at_each_limit(void **state) {
    (void)state;
    gc_buffer text = {0};
    gc_buffer_puts(&text,
                   "gridcert certificate 1 claim maxx 1 200000 run 2 between 0 200000 witness");
    for (int row = 0; row < 200000; row++) gc_buffer_puts(&text, " .");
    gc_buffer_puts(&text, " proof trivial end");
    check_request requests[] = {
        {0}, {.work_limit = 1000}, {.memory_limit = 1000}, {.stop = always}};
    for (size_t k = 0; k < sizeof requests / sizeof *requests; k++) {
        check_report report;
        requests[k].text = text.data;
        requests[k].size = text.size;
        assert_int_equal(check_certificate(&requests[k], &report),
                         k ? CHECK_STOPPED : CHECK_VERIFIED);
        assert_int_equal(report.upper, k ? 0 : 200000);
    }
    gc_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepts_every_format),
        cmocka_unit_test(rejects_what_is_cut_short),
        cmocka_unit_test(proves_nothing_false_when_altered),
        cmocka_unit_test(rejects_a_lowered_value),
        cmocka_unit_test(proves_nothing_false_when_mispaired),
        cmocka_unit_test(stops_at_each_limit),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
