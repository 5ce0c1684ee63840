/* Shrinks a Max-X input by cutting its sides. */
#include "src/contest/problems/maxx.h"

enum { SMALL_SIDES = 24 };

typedef struct cutter {
    gc_shrinker *shrinker;
    gc_maxx_case size;
    int64_t least_side;
} cutter;

/* Takes the smaller board if it still fails. */
static bool cut(cutter *c, int64_t columns, int64_t rows) {
    int64_t length = c->size.length - columns;
    int64_t height = c->size.height - rows;
    if (c->shrinker->stopped || length < c->least_side || height < c->least_side) return false;
    gc_buffer input = gc_maxx_input(length, height);
    if (!c->shrinker->fails(c->shrinker, &input)) return false;
    c->size.length = length;
    c->size.height = height;
    return true;
}

/* Cuts the length, the height or both: to a small side first, then by powers of two times
 * `period`, which keep the residues that a fault may depend on. */
static bool cut_along(cutter *c, bool columns, bool rows, int64_t period) {
    int64_t side = columns ? c->size.length : c->size.height;
    if (rows && c->size.height < side) side = c->size.height;
    for (int64_t left = 1; left < side && left <= SMALL_SIDES; left++)
        if (cut(c, (side - left) * columns, (side - left) * rows)) return true;
    bool shrunk = false;
    for (int64_t step = period * (GRIDCERT_MAX_SIDE / 2 + 1); step >= period; step /= 2)
        if (side - step > SMALL_SIDES) shrunk |= cut(c, step * columns, step * rows);
    return shrunk;
}

static bool cut_each_way(cutter *c, int64_t period) {
    bool shrunk = cut_along(c, true, true, period);
    shrunk |= cut_along(c, true, false, period);
    shrunk |= cut_along(c, false, true, period);
    return shrunk;
}

void gc_maxx_shrink(const gc_judge *judge, const gc_buffer *input, gc_shrinker *shrinker) {
    cutter c = {.shrinker = shrinker, .least_side = judge->least_side};
    shrinker->stopped = gc_maxx_case_of(judge, input, 1, "", &c.size, NULL) || c.size.among > 1;
    int64_t period = judge->lookup.table.lying->growth_index.period;
    /* Plain powers of two already include the multiples of a period that is one of them. */
    bool has_odd_factor = period & (period - 1);
    while (cut_each_way(&c, 1) || (has_odd_factor && cut_each_way(&c, period))) continue;
}
