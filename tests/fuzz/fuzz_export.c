/* Whatever the checker accepts, the export takes apart without a fault. */
#include "src/export/export.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int remove_entry(const char *path, const struct stat *details, int kind, struct FTW *walk) {
    (void)details, (void)kind, (void)walk;
    return remove(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char folder[] = "/tmp/gridcert-fuzz-XXXXXX";
    if (!mkdtemp(folder)) abort();
    gc_budget budget =
        gc_budget_start(&(gridcert_options){.time_limit = 1, .memory_limit = 64, .threads = 1});
    size_t steps = 0;
    gridcert_status status =
        gc_export((const char *)data, size, "input", folder, true, &budget, &steps, NULL);
    if (status == GRIDCERT_FAILED || nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) != 0)
        abort();
    return 0;
}
