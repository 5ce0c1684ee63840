#include "models/base/arena.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum { MALLOC_OVERHEAD = 16 };

/* Stands before every block. */
typedef union gc_block {
    struct {
        union gc_block *older, *newer;
        size_t size;
    };
    max_align_t alignment;
} gc_block;

bool gc_meter_halt(gc_meter *meter, gc_cause reason) {
    gc_cause known = meter->halt;
    while (known < reason && !atomic_compare_exchange_weak(&meter->halt, &known, reason)) continue;
    return false;
}

bool gc_meter_poll(gc_meter *meter) {
    if (meter->halt) return false;
    return !gc_budget_poll(&meter->budget, NULL) || gc_meter_halt(meter, GC_CAUSE_DEADLINE);
}

bool gc_meter_spend(gc_meter *meter, uint64_t work) {
    return !gc_spend(&meter->budget, work, NULL) || gc_meter_halt(meter, GC_CAUSE_DEADLINE);
}

gc_cause gc_meter_resume(gc_meter *meter) {
    const gc_cause halt = meter->halt;
    if (!gc_is_final(halt)) meter->halt = GC_CAUSE_NONE;
    return halt;
}

gc_arena gc_arena_start(gc_meter *meter) {
    return (gc_arena){.meter = meter, .lock = PTHREAD_MUTEX_INITIALIZER};
}

static size_t footprint(size_t size) {
    return size + sizeof(gc_block) + MALLOC_OVERHEAD;
}

/* Counts `count` items against the limit, or halts. If they fit, so does their size in a size_t. */
static bool charge(gc_meter *meter, uint64_t count, size_t size) {
    const uint64_t limit = gc_budget_bytes(&meter->budget);
    if (size && (count > limit / size || count > SIZE_MAX / 2 / size))
        return gc_meter_halt(meter, GC_CAUSE_MEMORY);
    const size_t bytes = footprint((size_t)count * size);
    if (atomic_fetch_add(&meter->bytes, bytes) + bytes <= limit) return true;
    meter->bytes -= bytes;
    return gc_meter_halt(meter, GC_CAUSE_MEMORY);
}

/* Undoes a charge that the system did not meet. */
static void *refuse(gc_meter *meter, size_t size) {
    meter->bytes -= footprint(size);
    gc_meter_halt(meter, GC_CAUSE_NO_MEMORY);
    return NULL;
}

/* Links a block that has been charged for, or is NULL, into the arena. */
static void *adopt(gc_arena *arena, gc_block *block, size_t size) {
    if (!block) return refuse(arena->meter, size);
    pthread_mutex_lock(&arena->lock);
    *block = (gc_block){.older = arena->newest, .size = size};
    if (block->older) block->older->newer = block;
    arena->newest = block;
    pthread_mutex_unlock(&arena->lock);
    return block + 1;
}

void *gc_arena_alloc(gc_arena *arena, uint64_t count, size_t size) {
    if (!charge(arena->meter, count, size)) return NULL;
    const size_t bytes = (size_t)count * size;
    return adopt(arena, malloc(sizeof(gc_block) + bytes), bytes);
}

void *gc_arena_zeroed(gc_arena *arena, uint64_t count, size_t size) {
    if (!charge(arena->meter, count, size)) return NULL;
    const size_t bytes = (size_t)count * size;
    return adopt(arena, calloc(1, sizeof(gc_block) + bytes), bytes);
}

void *gc_arena_resize(gc_arena *arena, void *block, uint64_t count, size_t size) {
    gc_block *header = (gc_block *)block - 1;
    const size_t old_bytes = footprint(header->size), bytes = (size_t)count * size;
    arena->meter->bytes -= old_bytes;
    const bool fits = charge(arena->meter, count, size);
    pthread_mutex_lock(&arena->lock);
    gc_block *moved = fits ? realloc(header, sizeof *header + bytes) : NULL;
    if (moved) {
        moved->size = bytes;
        if (moved->older) moved->older->newer = moved;
        *(moved->newer ? &moved->newer->older : &arena->newest) = moved;
    }
    pthread_mutex_unlock(&arena->lock);
    if (moved) return moved + 1;
    arena->meter->bytes += old_bytes;
    return fits ? refuse(arena->meter, bytes) : NULL;
}

void gc_arena_free(gc_arena *arena, void *block) {
    if (!block) return;
    gc_block *header = (gc_block *)block - 1;
    pthread_mutex_lock(&arena->lock);
    if (header->older) header->older->newer = header->newer;
    *(header->newer ? &header->newer->older : &arena->newest) = header->older;
    pthread_mutex_unlock(&arena->lock);
    arena->meter->bytes -= footprint(header->size);
    free(header);
}

void *gc_arena_fit(gc_arena *arena, void *block, size_t kept, uint64_t count, size_t size) {
    if (block && ((gc_block *)block - 1)->size >= count * size) return block;
    void *larger = gc_arena_alloc(arena, count + count / 2, size);
    if (larger && block) memcpy(larger, block, kept * size);
    gc_arena_free(arena, block);
    return larger;
}

void gc_arena_clear(gc_arena *arena) {
    for (gc_block *block = arena->newest, *older = NULL; block; block = older) {
        older = block->older;
        arena->meter->bytes -= footprint(block->size);
        free(block);
    }
    arena->newest = NULL;
}
