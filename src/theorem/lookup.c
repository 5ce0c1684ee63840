#include <gridcert/theorem.h>

#include "models/support/error.h"

gridcert_status gridcert_theorem_value(int64_t length, int64_t height, int64_t *value,
                                       gridcert_error *error) {
    (void)length, (void)height, (void)value;
    return gc_fail(error, GRIDCERT_UNDECIDED, "this build holds no theorem");
}

gridcert_status gridcert_theorem_row(int64_t length, int64_t height, int64_t row, int64_t column,
                                     size_t count, char *cells, gridcert_error *error) {
    (void)row, (void)column, (void)count, (void)cells;
    return gridcert_theorem_value(length, height, NULL, error);
}

const char *gridcert_theorem_certificate(size_t *size) {
    *size = 0;
    return "";
}

const char *gridcert_theorem_hash(void) {
    return "";
}
