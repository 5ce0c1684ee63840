/* No input crashes the checker, or gets it to prove something false. */
#include "tests/support/claims.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_report report;
    check_and_confirm((const char *)data, size, &report);
    return 0;
}
