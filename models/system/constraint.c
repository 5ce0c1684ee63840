#include "models/system/constraint.h"

enum { FEW_LITERALS = 24 };

static int compare_literals(const void *first, const void *second) {
    return ((const gc_literal *)first)->site - ((const gc_literal *)second)->site;
}

/* Of a literal and its opposite one always counts, so the lighter's weight is in every sum. */
static void merge(gc_constraint *self, gc_literal *kept, int32_t weight) {
    if ((kept->weight > 0) != (weight > 0)) {
        const int32_t always = abs(weight) < abs(kept->weight) ? abs(weight) : abs(kept->weight);
        self->barred = (gc_range){self->barred.low - always, self->barred.high - always};
    }
    kept->weight += weight;
}

void gc_constraint_sort(gc_constraint *self) {
    gc_literal *literals = self->literals;
    if (self->size > FEW_LITERALS)
        qsort(literals, (size_t)self->size, sizeof *literals, compare_literals);
    int32_t kept = 0;
    for (int32_t k = 0; k < self->size; k++) {
        const gc_literal next = literals[k];
        int32_t place = kept;
        while (place > 0 && literals[place - 1].site > next.site) place--;
        if (place > 0 && literals[place - 1].site == next.site) {
            merge(self, &literals[place - 1], next.weight);
            if (literals[place - 1].weight) continue;
            for (kept--; place <= kept; place++) literals[place - 1] = literals[place];
            continue;
        }
        for (int32_t moved = kept++; moved > place; moved--) literals[moved] = literals[moved - 1];
        literals[place] = next;
    }
    self->size = kept;
}

/* A literal is heavy if it takes the sum past the range by itself, and otherwise light. */
static bool is_light(gc_literal literal, gc_range barred) {
    return abs(literal.weight) <= barred.high;
}

static int32_t weigh_light(const gc_constraint *self) {
    int32_t sum = 0;
    for (int32_t k = 0; k < self->size; k++)
        sum += is_light(self->literals[k], self->barred) ? abs(self->literals[k].weight) : 0;
    return sum;
}

bool gc_constraint_simplify(gc_constraint *self) {
    gc_literal *literals = self->literals;
    gc_range barred = {self->barred.low > 0 ? self->barred.low : 0, self->barred.high};
    int32_t light = barred.high > 0 ? weigh_light(self) : 0;
    if (barred.low > barred.high || barred.low > light) return false;
    if (barred.low > 0 && barred.high >= light) {
        for (int32_t k = 0; k < self->size; k++)
            literals[k].weight *= is_light(literals[k], barred) ? -1 : 1;
        self->barred = barred = (gc_range){0, light - barred.low};
        light = weigh_light(self);
    }
    const bool keeps_light = barred.low > 0 || barred.high < light;
    const int32_t heaviest = keeps_light ? barred.high + 1 : 1;
    int32_t kept = 0;
    for (int32_t k = 0; k < self->size; k++) {
        if (!is_light(literals[k], barred))
            literals[kept++] =
                (gc_literal){literals[k].site, literals[k].weight > 0 ? heaviest : -heaviest};
        else if (keeps_light)
            literals[kept++] = literals[k];
    }
    self->size = kept;
    self->barred = (gc_range){barred.low, heaviest - 1};
    return true;
}
