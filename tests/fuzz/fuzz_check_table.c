/* No table crashes the checker's reader, or leads it out of the table's folder. */
#include "verify/check/command.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The name's first letter decides what its certificate says. */
static check_outcome check_file(void *context, const char *name, check_report *report) {
    (void)context;
    if (!*name || *name == '/' || strstr(name, "..")) abort();
    *report =
        (check_report){.length = 3, .height = 2, .run = 3, .proof = "sat", .lower = 4, .upper = 4};
    if (*name == 'b') report->upper = 5;
    if (*name == 'g') report->lower = report->upper = INT64_C(2305843007066210306);
    return *name == 'r' ? OUTCOME_REJECTED : *name == 's' ? OUTCOME_STOPPED : OUTCOME_VERIFIED;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_report report;
    check_request request = {.text = (const char *)data, .size = size};
    if (check_table(&request, check_file, &report) == CHECK_VERIFIED &&
        (report.upper < 1 || report.lower > report.upper))
        abort();
    return 0;
}
