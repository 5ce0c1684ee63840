#include "tests/support/claims.h"

#include "tests/support/boards.h"
#include "verify/check/core.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BRUTE_CELLS = 20 };

static void insist(bool condition, const char *what, const char *detail) {
    if (condition) return;
    fprintf(stderr, "%s: %s\n", what, detail);
    abort();
}

char *read_text(const char *path) {
    char *text = NULL;
    size_t room = 0;
    FILE *file = fopen(path, "rb");
    insist(file && getdelim(&text, &room, '\0', file) > 0, "cannot read", path);
    fclose(file);
    return text;
}

static const check_theorem *fixture_theorem(void *context, const char *hash) {
    (void)context, (void)hash;
    static check_report report;
    if (report.theorem) return report.theorem;
    char *text = read_text(FIXTURES "/theorem.cert");
    check_certificate(&(check_request){.text = text, .size = strlen(text)}, &report);
    insist(report.theorem, "the fixture is no theorem", report.text);
    free(text);
    return report.theorem;
}

static int64_t rectangle_maximum(int64_t length, int64_t height, int run) {
    static int64_t known[MOST_BRUTE_CELLS + 1][MOST_BRUTE_CELLS + 1][MOST_BRUTE_CELLS + 2];
    int64_t *value = &known[length][height][run];
    if (!*value) *value = brute_force(&GC_RUN_BOARD(length, height, run, NULL)).maximum;
    return *value;
}

static void confirm_theorem(const check_report *report) {
    for (int64_t length = 1; length <= MOST_BRUTE_CELLS; length++)
        for (int64_t height = 1; length * height <= MOST_BRUTE_CELLS; height++) {
            int64_t value = check_theorem_value(report->theorem, length, height);
            insist(value == -1 || value == rectangle_maximum(length, height, 3), "false",
                   report->text);
        }
}

/* `comments` is the shape as the checker showed it. */
static void confirm_board(const check_report *report, const char *comments) {
    if (report->length * report->height > MOST_BRUTE_CELLS) return;
    int run = report->run > MOST_BRUTE_CELLS ? MOST_BRUTE_CELLS + 1 : (int)report->run;
    char cells[MOST_BRUTE_CELLS];
    for (size_t count = 0; *comments; comments++)
        if (strchr("X.#", *comments)) cells[count++] = *comments;
    gridcert_board shape = GC_RUN_BOARD(report->length, report->height, run, cells);
    int64_t maximum = report->is_shape ? brute_force(&shape).maximum
                                       : rectangle_maximum(report->length, report->height, run);
    insist(report->lower <= maximum && maximum <= report->upper, "false", report->text);
}

/* The last test of a certificate would hide an unsound rule, so look at what it rejects. */
static void confirm_rejection(const check_report *report) {
    static const char before[] = ": the proof gives the bound ", between[] = ", not ";
    const char *at = strchr(report->text, ':');
    if (!at || strncmp(at, before, strlen(before)) != 0) return;
    char *end = NULL;
    long long bound = strtoll(at + strlen(before), &end, 10);
    insist(bound > strtoll(end + strlen(between), NULL, 10), "a rule is unsound", report->text);
}

check_verdict check_and_confirm(const char *text, size_t size, check_report *report) {
    char *comments = NULL;
    size_t comments_size = 0;
    check_request request = {.text = text,
                             .size = size,
                             .find_theorem = fixture_theorem,
                             .work_limit = 20000000,
                             .memory_limit = 32 << 20,
                             .comments = open_memstream(&comments, &comments_size)};
    check_verdict verdict = check_certificate(&request, report);
    insist(request.comments && fclose(request.comments) == 0, "out of memory", "comments");
    if (verdict != CHECK_VERIFIED)
        confirm_rejection(report);
    else if (report->theorem)
        confirm_theorem(report);
    else
        confirm_board(report, comments);
    free(report->theorem);
    report->theorem = NULL;
    free(comments);
    return verdict;
}
