/* A manifest that is accepted lists its boards, and reads the same once it is written again. */
#include "src/table/manifest.h"

#include <stdlib.h>
#include <string.h>

static void write_into(const gc_plan *plan, char text[GC_MANIFEST_LIMIT]) {
    FILE *stream = fmemopen(text, GC_MANIFEST_LIMIT, "w");
    if (!stream) abort();
    gc_manifest_write(plan, stream);
    fclose(stream);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gc_plan plan, again;
    int64_t version;
    gridcert_error error;
    if (gc_manifest_parse((const char *)data, size, "fuzz", &plan, &version, &error)) return 0;

    char first[GC_MANIFEST_LIMIT], second[GC_MANIFEST_LIMIT];
    write_into(&plan, first);
    if (gc_manifest_parse(first, strlen(first), "again", &again, &version, &error)) abort();
    write_into(&again, second);
    if (strcmp(first, second) != 0) abort();

    gridcert_range lengths = plan.spec.length, heights = plan.spec.height;
    if (lengths.last - lengths.first > 50 || heights.last - heights.first > 50) return 0;
    if (gc_plan_list(&plan, &error)) abort();
    for (const gc_entry *entry = plan.entries; entry < plan.entries + plan.count; entry++) {
        char name[GC_ENTRY_NAME_SIZE];
        if (gc_plan_named(&plan, gc_plan_name_of(&plan, entry, name)) != entry) abort();
    }
    free(plan.entries);
    return 0;
}
