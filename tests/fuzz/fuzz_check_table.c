/* No table crashes the checker's reader, or leads it out of the table's folder. */
#include "verify/check/table.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The name's first letter decides what its file says. */
static check_outcome check_file(void *context, const char *name, const check_report **lent) {
    static char patterns[] = "pattern 2 1 XX\n", count[] = "12";
    static char puzzle[] = "grid hex\nfewest X\neach empty sees 1.. X by grid\n";
    check_report *report = context;
    *lent = report;
    if (!*name || *name == '/' || strstr(name, "..")) abort();
    *report = (check_report){.length = 3, .height = 2, .run = 3, .lower = 4, .upper = 4};
    report->is_transposable = *name != 'w';
    if (*name != 't') report->proof = "sat";
    if (*name == 'b') report->upper = 5;
    if (*name == 'g') report->lower = report->upper = INT64_C(2305843007066210306);
    if (*name == 'n') report->count = count;
    if (*name == 'w') {
        report->run = 0;
        report->rule = patterns;
        report->wrap = CHECK_WRAP_LENGTH;
    }
    if (*name == 'i' || *name == 'u') {
        *report = (check_report){.length = 3, .height = 3, .rule = puzzle, .proof = "parts"};
        report->outline = CHECK_TRIANGLE;
        report->lower = *name == 'i' ? CHECK_NO_VALUE : 1;
        report->upper = CHECK_NO_VALUE;
    }
    return *name == 'r' ? OUTCOME_REJECTED : *name == 's' ? OUTCOME_STOPPED : OUTCOME_VERIFIED;
}

static int64_t value(void *context, const check_report *theorem, int64_t length, int64_t height) {
    (void)context, (void)theorem;
    return length - height;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_report file, report;
    check_request request = {.text = (const char *)data, .size = size, .context = &file};
    check_verdict verdict =
        check_table_rows(&request, &(check_table_files){check_file, value}, &report);
    if (verdict == CHECK_VERIFIED && report.lower > report.upper) abort();
    return 0;
}
