#include "verify/profile/memo.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

/* Look-ups land all over a table, so huge pages save much of their cost. */
static uint64_t *new_entries(size_t bytes) {
    if (bytes % HUGE_PAGE != 0) return calloc(1, bytes);
    uint64_t *entries = aligned_alloc(HUGE_PAGE, bytes);
    if (!entries) return NULL;
    (void)madvise(entries, bytes, MADV_HUGEPAGE);
    return memset(entries, 0, bytes);
}

bool gc_memo_grow(gc_memo *memo, size_t words) {
    size_t entry_size = words * sizeof *memo->entries;
    gc_memo grown = {NULL, memo->count, gc_memo_next_capacity(memo)};
    if (!(grown.entries = new_entries(grown.capacity * entry_size))) return false;
    for (size_t at = 0; at < memo->capacity; at++) {
        const uint64_t *entry = memo->entries + at * words;
        if (entry[0] & GC_MEMO_KNOWN) memcpy(gc_memo_find(&grown, words, entry), entry, entry_size);
    }
    free(memo->entries);
    *memo = grown;
    return true;
}

void gc_memo_free(gc_memo *memo) {
    free(memo->entries);
    *memo = (gc_memo){0};
}
