/* No text crashes the reader of `l h` lines, gets a bad size past it, or is refused unexplained. */
#include "models/puzzle/rule.h"

#include <gridcert/board.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static gridcert_status check_size(void *context, int64_t length, int64_t height,
                                  gridcert_error *error) {
    (void)context, (void)error;
    if (length < 1 || height < 1 || length > INT32_MAX || height > INT32_MAX) abort();
    return GRIDCERT_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *stream = size ? fmemopen((void *)data, size, "r") : NULL;
    if (!stream) return 0;
    gridcert_error error;
    if (gridcert_read_sizes(stream, "input", gc_run_rule(3), GRIDCERT_WRAP_LENGTH, NULL, check_size,
                            NULL, &error) &&
        !strstr(error.message, "input: line "))
        abort();
    fclose(stream);
    return 0;
}
