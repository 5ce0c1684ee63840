#include "verify/parts/ledger.h"

#include <inttypes.h>

void gc_ledger_open(gc_ledger *ledger, const gc_budget *budget, gridcert_error *error) {
    *ledger = (gc_ledger){.meter.budget = *budget, .error = error};
    ledger->arena = gc_arena_start(&ledger->meter);
}

void *gc_ledger_resize(gc_ledger *ledger, void *block, size_t count, size_t size) {
    void *resized = block ? gc_arena_resize(&ledger->arena, block, count, size)
                          : gc_arena_zeroed(&ledger->arena, count, size);
    if (!resized)
        (void)(gc_ledger_is_full(ledger) ? gc_ledger_lacks_memory(ledger)
                                         : gc_out_of_memory(ledger->error));
    return resized;
}

void gc_ledger_release(gc_ledger *ledger, void *block) {
    gc_arena_free(&ledger->arena, block);
}

void gc_ledger_close(gc_ledger *ledger) {
    gc_arena_clear(&ledger->arena);
}

gridcert_status gc_ledger_lacks_memory(const gc_ledger *ledger) {
    const gc_budget *budget = &ledger->meter.budget;
    return gc_stop(budget, GC_CAUSE_MEMORY, ledger->error,
                   "the DP needs more than the memory limit of %" PRIu64 " MiB",
                   budget->options.memory_limit);
}

gc_budget gc_ledger_budget(const gc_ledger *ledger) {
    gc_budget budget = ledger->meter.budget;
    budget.held += ledger->meter.bytes;
    return budget;
}

uint64_t gc_ledger_room(const gc_ledger *ledger) {
    const gc_budget budget = gc_ledger_budget(ledger);
    return gc_budget_bytes(&budget);
}
