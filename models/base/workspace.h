/* An arena and counted work, for code that returns a status.
 *
 * Closing a workspace frees every block that it gave, so a function that fails just returns. */
#ifndef GC_WORKSPACE_H
#define GC_WORKSPACE_H

#include "models/base/arena.h"

typedef struct gc_workspace {
    gc_meter meter;
    gc_arena arena;
    gridcert_error *error;
    uint64_t work, work_at_poll; /**< In steps of about a nanosecond. */
} gc_workspace;

/** Copies `budget`. The workspace may not be moved after this. */
void gc_workspace_open(gc_workspace *space, const gc_budget *budget, gridcert_error *error);

/** Whether the limit, not the system, has refused a block. */
static inline bool gc_workspace_is_full(const gc_workspace *space) {
    return space->meter.halt == GC_CAUSE_MEMORY;
}

/** Resizes a block, or makes one of zeros from NULL. On failure it describes the error and returns
 *  NULL, and the block stays as it was. */
void *gc_workspace_resize(gc_workspace *space, void *block, uint64_t count, size_t size);

/** Points `pointer` at a block of `count` items, or else returns from the calling function. */
#define GC_RESIZE(space, pointer, block, count)                                                    \
    do {                                                                                           \
        void *gc_resized =                                                                         \
            gc_workspace_resize((space), (block), (uint64_t)(count), sizeof *(pointer));           \
        if (!gc_resized)                                                                           \
            return gc_workspace_is_full(space) ? GRIDCERT_UNDECIDED : GRIDCERT_FAILED;             \
        (pointer) = gc_resized;                                                                    \
    } while (0)

/** The same for a new block of zeros. */
#define GC_TAKE(space, pointer, count) GC_RESIZE(space, pointer, NULL, count)

/** Gives a block back early. Takes NULL. */
void gc_workspace_release(gc_workspace *space, void *block);

void gc_workspace_close(gc_workspace *space);

/** The GRIDCERT_UNDECIDED of a job that the memory limit has ended. */
gridcert_status gc_workspace_lacks_memory(const gc_workspace *space);

/** The bytes that the limit still allows. */
uint64_t gc_workspace_room(const gc_workspace *space);

/** The budget for work that goes on while these blocks are held. */
gc_budget gc_workspace_budget(const gc_workspace *space);

enum { GC_WORK_PER_POLL = 1 << 20 };

/** Counts work, and passes it on to gc_spend every so often. */
static inline gridcert_status gc_workspace_spend(gc_workspace *space, uint64_t work) {
    space->work += work;
    if (space->work - space->work_at_poll < GC_WORK_PER_POLL) return GRIDCERT_OK;
    const uint64_t uncounted = space->work - space->work_at_poll;
    space->work_at_poll = space->work;
    return gc_spend(&space->meter.budget, uncounted, space->error);
}

#endif
