#include "verify/parts/ledger.h"

#include <assert.h>
#include <stdlib.h>

enum { MALLOC_OVERHEAD = 16 };

/* Stands before every block, and links it into the ledger's list. */
typedef union gc_ledger_block {
    struct {
        union gc_ledger_block *older, *newer;
        size_t bytes;
    };
    max_align_t alignment;
} ledger_block;

static void link_block(gc_ledger *ledger, ledger_block *block) {
    if (block->older) block->older->newer = block;
    if (block->newer)
        block->newer->older = block;
    else
        ledger->blocks = block;
}

void *gc_ledger_resize(gc_ledger *ledger, void *block, size_t count, size_t size) {
    assert(size > 0 && count <= SIZE_MAX / 2 / size);
    ledger_block *old = block ? (ledger_block *)block - 1 : NULL;
    size_t bytes = sizeof *old + count * size + MALLOC_OVERHEAD;
    uint64_t total = ledger->bytes - (old ? old->bytes : 0) + bytes;
    ledger->is_past_limit =
        gc_budget_afford(ledger->budget, total, "the DP", ledger->error) != GRIDCERT_OK;
    if (ledger->is_past_limit) return NULL;

    size_t asked = bytes - MALLOC_OVERHEAD;
    ledger_block *resized = old ? realloc(old, asked) : calloc(1, asked);
    if (!resized) {
        (void)gc_out_of_memory(ledger->error);
        return NULL;
    }
    if (!block) resized->older = ledger->blocks;
    link_block(ledger, resized);
    resized->bytes = bytes;
    ledger->bytes = total;
    return resized + 1;
}

void gc_ledger_release(gc_ledger *ledger, void *block) {
    if (!block) return;
    ledger_block *header = (ledger_block *)block - 1;
    if (header->older) header->older->newer = header->newer;
    if (header->newer)
        header->newer->older = header->older;
    else
        ledger->blocks = header->older;
    ledger->bytes -= header->bytes;
    free(header);
}

void gc_ledger_close(gc_ledger *ledger) {
    for (ledger_block *block = ledger->blocks, *older = NULL; block; block = older) {
        older = block->older;
        ledger->bytes -= block->bytes;
        free(block);
    }
    ledger->blocks = NULL;
}

uint64_t gc_ledger_room(const gc_ledger *ledger) {
    uint64_t limit = gc_budget_bytes(ledger->budget);
    return limit > ledger->bytes ? limit - ledger->bytes : 0;
}

gc_budget gc_ledger_budget(const gc_ledger *ledger) {
    gc_budget budget = *ledger->budget;
    budget.held += ledger->bytes;
    return budget;
}
