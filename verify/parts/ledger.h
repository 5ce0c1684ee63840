/* An arena and counted work, for code that returns a status.
 *
 * Closing a ledger frees every block that it gave, so a function that fails just returns. */
#ifndef GC_LEDGER_H
#define GC_LEDGER_H

#include "verify/sweep/arena.h"

typedef struct gc_ledger {
    gc_meter meter;
    gc_arena arena;
    gridcert_error *error;
    uint64_t work, work_at_poll; /**< In steps of about a nanosecond. */
} gc_ledger;

/** Copies `budget`. The ledger may not be moved after this. */
void gc_ledger_open(gc_ledger *ledger, const gc_budget *budget, gridcert_error *error);

/** Whether the limit, not the system, has refused a block. */
static inline bool gc_ledger_is_full(const gc_ledger *ledger) {
    return ledger->meter.halt == GC_HALT_MEMORY;
}

/** Resizes a block, or makes one of zeros from NULL. On failure it describes the error and returns
 *  NULL, and the block stays as it was. */
void *gc_ledger_resize(gc_ledger *ledger, void *block, size_t count, size_t size);

/** Points `pointer` at a block of `count` items, or else returns from the calling function. */
#define GC_RESIZE(ledger, pointer, block, count)                                                   \
    do {                                                                                           \
        void *gc_resized =                                                                         \
            gc_ledger_resize((ledger), (block), (size_t)(count), sizeof *(pointer));               \
        if (!gc_resized) return gc_ledger_is_full(ledger) ? GRIDCERT_UNDECIDED : GRIDCERT_FAILED;  \
        (pointer) = gc_resized;                                                                    \
    } while (0)

/** The same for a new block of zeros. */
#define GC_TAKE(ledger, pointer, count) GC_RESIZE(ledger, pointer, NULL, count)

/** Gives a block back early. Takes NULL. */
void gc_ledger_release(gc_ledger *ledger, void *block);

void gc_ledger_close(gc_ledger *ledger);

/** The GRIDCERT_UNDECIDED of a job that the memory limit has ended. */
gridcert_status gc_ledger_lacks_memory(const gc_ledger *ledger);

/** The bytes that the limit still allows. */
uint64_t gc_ledger_room(const gc_ledger *ledger);

/** The budget for work that goes on while these blocks are held. */
gc_budget gc_ledger_budget(const gc_ledger *ledger);

enum { GC_WORK_PER_POLL = 1 << 20 };

/** Counts work, and polls the budget every so often. */
static inline gridcert_status gc_ledger_spend(gc_ledger *ledger, uint64_t work) {
    ledger->work += work;
    if (ledger->work - ledger->work_at_poll < GC_WORK_PER_POLL) return GRIDCERT_OK;
    ledger->work_at_poll = ledger->work;
    return gc_budget_poll(&ledger->meter.budget, ledger->error);
}

#endif
