#include "core.h"

check_theorem *check_theorem_proof(checker *self, size_t *size, check_report *report,
                                   FILE *comments) {
    (void)size, (void)report, (void)comments;
    check_reject(self, "this build cannot check theorems");
}

int64_t check_theorem_value(const check_theorem *theorem, int64_t length, int64_t height) {
    (void)theorem, (void)length, (void)height;
    return -1;
}
