/* No input crashes the knight's reader or makes its two methods disagree. */
#include "src/contest/knight/solve.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static gridcert_status solve(void *context, int64_t number, const gridcert_knight *knight,
                             gridcert_error *error) {
    (void)context, (void)number;
    if (gc_knight_squares(knight) > 1 << 16) return GRIDCERT_UNDECIDED;
    gridcert_knight_counts counts;
    if (gridcert_knight_solve(knight, NULL, &counts, error) != GRIDCERT_OK) abort();
    return GRIDCERT_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gc_reader reader;
    gridcert_error error;
    gc_reader_from_memory(&reader, (const char *)data, size, "input");
    gc_knight_read(&reader, solve, NULL, &error);
    return 0;
}
