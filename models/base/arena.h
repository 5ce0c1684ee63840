/* Counted memory that is freed all at once, and the first thing that went wrong with it.
 * Functions of the sweep return false or NULL to stop, and leave the reason in their meter. */
#ifndef GC_ARENA_H
#define GC_ARENA_H

#include "models/base/budget.h"

#include <pthread.h>

/** The limits that the arenas of one call share. Any thread may use it. */
typedef struct gc_meter {
    gc_budget budget;
    _Atomic uint64_t bytes;
    _Atomic gc_cause halt; /**< The gravest so far. */
} gc_meter;

/** Notes the reason, and returns false. */
bool gc_meter_halt(gc_meter *meter, gc_cause reason);

/** Whether work may go on. */
bool gc_meter_poll(gc_meter *meter);

/** The same in pass `k` of a loop whose passes are short, for which it seldom looks. */
static inline bool gc_meter_poll_at(gc_meter *meter, int32_t k) {
    return (k + 1) % (1 << 16) || gc_meter_poll(meter);
}

/** gc_meter_poll, after gc_spend. */
bool gc_meter_spend(gc_meter *meter, uint64_t work);

/** Clears a halt for a cap or for the memory limit, after which a smaller try may do, and returns
 *  it. Any other stays. */
gc_cause gc_meter_resume(gc_meter *meter);

/** Any thread may allocate from one. */
typedef struct gc_arena {
    gc_meter *meter;
    union gc_block *newest;
    pthread_mutex_t lock;
} gc_arena;

gc_arena gc_arena_start(gc_meter *meter);

/** Frees every block. The arena may be used again. */
void gc_arena_clear(gc_arena *arena);

/** A count has 64 bits even where size_t has 32, so that too many items meet the limit. */
void *gc_arena_alloc(gc_arena *arena, uint64_t count, size_t size);
void *gc_arena_zeroed(gc_arena *arena, uint64_t count, size_t size);

/** Gives a block just this size, as realloc does. On failure it stays as it was. */
void *gc_arena_resize(gc_arena *arena, void *block, uint64_t count, size_t size);

/** Frees one block early. Takes NULL. */
void gc_arena_free(gc_arena *arena, void *block);

/** `block`, which may be NULL, if it has room for `count` items; or else a larger one, to which the
 *  first `kept` are copied. The old block is freed even if that fails. */
void *gc_arena_fit(gc_arena *arena, void *block, size_t kept, uint64_t count, size_t size);

/** Points `pointer` at room for `count` of its items, and yields whether there was room. */
#define GC_NEW(arena, pointer, count)                                                              \
    (((pointer) = gc_arena_alloc((arena), (uint64_t)(count), sizeof((pointer)[0]))) != NULL)
#define GC_NEW_ZEROED(arena, pointer, count)                                                       \
    (((pointer) = gc_arena_zeroed((arena), (uint64_t)(count), sizeof((pointer)[0]))) != NULL)
#define GC_FIT(arena, pointer, kept, count)                                                        \
    (((pointer) = gc_arena_fit((arena), (pointer), (size_t)(kept), (uint64_t)(count),              \
                               sizeof((pointer)[0]))) != NULL)

#endif
