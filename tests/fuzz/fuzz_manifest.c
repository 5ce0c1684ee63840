/* A manifest that is accepted lists its boards, and reads the same once it is written again. */
#include "src/table/manifest.h"

#include <stdlib.h>
#include <string.h>

static char *text_of(const gc_plan *plan) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream || gc_manifest_write(plan, stream, NULL) || fclose(stream)) abort();
    return text;
}

static void try_plan(gc_plan *plan) {
    gc_plan again;
    int64_t version;
    char *first = text_of(plan);
    if (gc_manifest_parse(first, strlen(first), "again", &again, &version, NULL)) abort();
    char *second = text_of(&again);
    if (strcmp(first, second) != 0) abort();
    free(first);
    free(second);
    gc_plan_release(&again);

    if (gc_plan_row_count(plan) > 2500) return;
    gc_budget budget = {.options.memory_limit = 1};
    if (gc_plan_list(plan, &budget, NULL)) abort();
    for (const gc_entry *entry = plan->entries; entry < plan->entries + plan->count; entry++) {
        char name[GC_ENTRY_NAME_SIZE];
        if (gc_plan_named(plan, gc_plan_name_of(plan, entry, name)) != entry) abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gc_plan plan;
    int64_t version;
    gridcert_error error;
    if (!gc_manifest_parse((const char *)data, size, "fuzz", &plan, &version, &error))
        try_plan(&plan);
    gc_plan_release(&plan);
    return 0;
}
