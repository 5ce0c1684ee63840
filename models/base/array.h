/* The one growing array, with the type of its items.
 *
 *     GC_ARRAY(int32_t) cells = {0};
 *     if (!GC_PUSH(&cells, 7)) return gc_out_of_memory(error);
 *     free(cells.items);
 *
 * The macros evaluate `array` more than once. */
#ifndef GC_ARRAY_H
#define GC_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

/** All zeros is an empty array. */
#define GC_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/** Makes room for `more` items after the last. False, with nothing changed, without memory. */
#define GC_RESERVE(array, more)                                                                    \
    ((array)->capacity - (array)->count >= (more) ||                                               \
     ((array)->items = gc_array_grow((array)->items, &(array)->capacity, (array)->count + (more),  \
                                     sizeof(__typeof__(*(array)->items))),                         \
      (array)->capacity - (array)->count >= (more)))

/** Appends an item. False, with nothing changed, if there is no memory. */
#define GC_PUSH(array, ...)                                                                        \
    (GC_RESERVE((array), 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

/** For the macros: a block for at least `wanted` items, or else `items` and the same capacity. */
void *gc_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

#endif
