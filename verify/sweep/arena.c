#include "verify/sweep/arena.h"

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

bool gc_meter_halt(gc_meter *meter, gc_halt reason) {
    gc_halt known = meter->halt;
    while (known < reason && !atomic_compare_exchange_weak(&meter->halt, &known, reason)) continue;
    return false;
}

bool gc_meter_poll(gc_meter *meter) {
    if (meter->halt) return false;
    return !gc_budget_poll(&meter->budget, NULL) || gc_meter_halt(meter, GC_HALT_BUDGET);
}

gc_halt gc_meter_resume(gc_meter *meter) {
    const gc_halt halt = meter->halt;
    if (halt <= GC_HALT_MEMORY) meter->halt = GC_HALT_NONE;
    return halt;
}

gc_arena gc_arena_start(gc_meter *meter) {
    return (gc_arena){.meter = meter, .lock = PTHREAD_MUTEX_INITIALIZER};
}

static size_t footprint(size_t size) {
    return size + sizeof(gc_block) + MALLOC_OVERHEAD;
}

void *gc_arena_alloc(gc_arena *arena, size_t count, size_t size) {
    gc_meter *meter = arena->meter;
    const uint64_t limit = gc_budget_bytes(&meter->budget);
    if (size && count > limit / size) {
        gc_meter_halt(meter, GC_HALT_MEMORY);
        return NULL;
    }
    const size_t bytes = footprint(count * size);
    const bool fits = atomic_fetch_add(&meter->bytes, bytes) + bytes <= limit;
    gc_block *block = fits ? malloc(sizeof *block + count * size) : NULL;
    if (!block) {
        meter->bytes -= bytes;
        gc_meter_halt(meter, fits ? GC_HALT_NO_MEMORY : GC_HALT_MEMORY);
        return NULL;
    }
    pthread_mutex_lock(&arena->lock);
    *block = (gc_block){.older = arena->newest, .size = count * size};
    if (block->older) block->older->newer = block;
    arena->newest = block;
    pthread_mutex_unlock(&arena->lock);
    return block + 1;
}

void *gc_arena_zeroed(gc_arena *arena, size_t count, size_t size) {
    void *block = gc_arena_alloc(arena, count, size);
    return block ? memset(block, 0, count * size) : NULL;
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

void *gc_arena_fit(gc_arena *arena, void *block, size_t kept, size_t count, size_t size) {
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
