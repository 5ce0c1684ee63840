#include "models/base/array.h"

#include <stdint.h>
#include <stdlib.h>

enum { LEAST_CAPACITY = 8 };

void *gc_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t room = *capacity + *capacity / 2 + LEAST_CAPACITY;
    if (room < wanted) room = wanted;
    void *grown = room <= SIZE_MAX / item_size ? realloc(items, room * item_size) : NULL;
    if (!grown) return items;
    *capacity = room;
    return grown;
}
