#include "models/base/workspace.h"

#include <inttypes.h>

void gc_workspace_open(gc_workspace *space, const gc_budget *budget, gridcert_error *error) {
    *space = (gc_workspace){.meter.budget = *budget, .error = error};
    space->arena = gc_arena_start(&space->meter);
}

void *gc_workspace_resize(gc_workspace *space, void *block, uint64_t count, size_t size) {
    void *resized = block ? gc_arena_resize(&space->arena, block, count, size)
                          : gc_arena_zeroed(&space->arena, count, size);
    if (!resized)
        (void)(gc_workspace_is_full(space) ? gc_workspace_lacks_memory(space)
                                           : gc_out_of_memory(space->error));
    return resized;
}

void gc_workspace_release(gc_workspace *space, void *block) {
    gc_arena_free(&space->arena, block);
}

void gc_workspace_close(gc_workspace *space) {
    gc_arena_clear(&space->arena);
}

gridcert_status gc_workspace_lacks_memory(const gc_workspace *space) {
    const gc_budget *budget = &space->meter.budget;
    return gc_stop(budget, GC_CAUSE_MEMORY, space->error,
                   "the DP needs more than the memory limit of %" PRIu64 " MiB",
                   budget->options.memory_limit);
}

gc_budget gc_workspace_budget(const gc_workspace *space) {
    gc_budget budget = space->meter.budget;
    budget.held += space->meter.bytes;
    return budget;
}

uint64_t gc_workspace_room(const gc_workspace *space) {
    const gc_budget budget = gc_workspace_budget(space);
    return gc_budget_bytes(&budget);
}
