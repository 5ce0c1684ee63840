/* An endless strip is no board, so patterns are laid on it here and not by models/puzzle/sets.h. */
#include "verify/engines/strip/steps.h"

#include "models/base/array.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_AT_A_PLACE = GC_MAX_STATE_WORDS * 64 };

/* The unread marks of a copy, nearest first. */
typedef struct remainder {
    int count;
    struct demand {
        int16_t ahead; /* cells from the one that is read next */
        int16_t kind;
    } demands[GRIDCERT_MAX_PATTERN_MARKS];
} remainder;

typedef GC_ARRAY(remainder) remainder_list;

typedef struct listing {
    int width;
    remainder_list copies; /* each from the start of its first rank */
    remainder_list places[GC_MAX_STRIP_WIDTH];
    const gc_budget *budget;
} listing;

static int by_distance(const void *a, const void *b) {
    return ((const struct demand *)a)->ahead - ((const struct demand *)b)->ahead;
}

/* False if the copy that is moved `shift` cells across has an `X` or a `+` off the strip. */
static bool lay(const gc_pattern *pattern, int width, bool is_tall, int shift, remainder *copy) {
    copy->count = 0;
    for (const gc_mark *mark = pattern->marks; mark < pattern->marks + pattern->mark_count;
         mark++) {
        const int rank = is_tall ? mark->row : mark->column;
        const int place = (is_tall ? mark->column : mark->row) + shift;
        if (place >= 0 && place < width)
            copy->demands[copy->count++] =
                (struct demand){(int16_t)(rank * width + place), mark->kind};
        else if (mark->kind != GC_MARK_STAR)
            return false;
    }
    qsort(copy->demands, (size_t)copy->count, sizeof *copy->demands, by_distance);
    return true;
}

/* What is left once `cells` more have been read. */
static remainder advance(const remainder *from, int cells) {
    remainder left = {0};
    for (int k = 0; k < from->count; k++) {
        struct demand demand = from->demands[k];
        demand.ahead = (int16_t)(demand.ahead - cells);
        if (demand.ahead >= 0) left.demands[left.count++] = demand;
    }
    return left;
}

static bool contains(const remainder *whole, const remainder *part) {
    int matched = 0;
    for (int k = 0; k < whole->count && matched < part->count; k++)
        matched += whole->demands[k].ahead == part->demands[matched].ahead &&
                   whole->demands[k].kind == part->demands[matched].kind;
    return matched == part->count;
}

static int count_leading_stars(const remainder *rest) {
    int stars = 0;
    while (stars < rest->count && rest->demands[stars].kind == GC_MARK_STAR) stars++;
    return stars;
}

static gridcert_status note(listing *self, int place, const remainder *rest,
                            gridcert_error *error) {
    remainder_list *known = &self->places[place];
    for (size_t k = 0; k < known->count; k++)
        if (known->items[k].count == rest->count && contains(&known->items[k], rest))
            return GRIDCERT_OK;
    if (known->count == MOST_AT_A_PLACE)
        return gc_stop(self->budget, GC_CAUSE_EFFORT, error,
                       "a strip of width %d has more than %d remainders", self->width,
                       MOST_AT_A_PLACE);
    GC_TRY(gc_budget_afford(self->budget, 2 * (uint64_t)self->width * known->count * sizeof *rest,
                            "the strip", error));
    return GC_PUSH(known, *rest) ? GRIDCERT_OK : gc_out_of_memory(error);
}

static gridcert_status note_copy(listing *self, const remainder *copy, gridcert_error *error) {
    GC_TRY(gc_budget_poll(self->budget, error));
    GC_TRY(
        gc_budget_afford(self->budget, 2 * self->copies.count * sizeof *copy, "the strip", error));
    if (!GC_PUSH(&self->copies, *copy)) return gc_out_of_memory(error);
    const int last = copy->demands[copy->count - 1].ahead;
    for (int cell = copy->demands[0].ahead + 1; cell <= last; cell++) {
        const remainder rest = advance(copy, cell);
        GC_TRY(note(self, cell % self->width, &rest, error));
    }
    return GRIDCERT_OK;
}

static gridcert_status note_all(listing *self, const gridcert_rule *rule, bool is_tall,
                                gridcert_error *error) {
    for (int place = 0; place < self->width; place++)
        GC_TRY(note(self, place, &(remainder){0}, error));
    for (size_t n = 0; n < rule->pattern_count; n++)
        for (int shift = 1 - GRIDCERT_MAX_PATTERN_SIDE; shift < self->width; shift++) {
            remainder copy;
            if (lay(&rule->patterns[n], self->width, is_tall, shift, &copy))
                GC_TRY(note_copy(self, &copy, error));
        }
    return GRIDCERT_OK;
}

static void include(const remainder_list *known, const remainder *live, uint64_t *state) {
    for (size_t bit = 0; bit < known->count; bit++)
        state[bit / 64] |= (uint64_t)contains(&known->items[bit], live) << bit % 64;
}

static void add_step(const listing *self, gc_strip_steps *out, int place, size_t bit,
                     const remainder *live) {
    const remainder_list *next = &self->places[(place + 1) % self->width];
    const remainder left = advance(live, 1);
    const bool needs_x = left.count < live->count && live->demands[0].kind != GC_MARK_PLUS;
    uint64_t *step = gc_strip_step(out, place, bit);
    if (!needs_x) include(next, &left, step);
    include(next, &left, step + out->words);
}

static void begin_copy(const listing *self, gc_strip_steps *out, const remainder *copy) {
    const int first = copy->demands[0].ahead;
    const remainder whole = advance(copy, first);
    add_step(self, out, first % self->width, 0, &whole);
    const int stars = count_leading_stars(copy);
    assert(stars < copy->count);
    for (int ranks = first / self->width + 1; ranks <= copy->demands[stars].ahead / self->width;
         ranks++) {
        const remainder on_strip = advance(copy, ranks * self->width);
        include(&self->places[0], &on_strip, out->start);
    }
}

static gridcert_status tabulate(const listing *self, gc_strip_steps *out, gridcert_error *error) {
    for (int place = 0; place < self->width; place++)
        while (64 * out->words < self->places[place].count) out->words++;
    const size_t count = (size_t)self->width * out->words * 64 * 2 * out->words;
    GC_TRY(gc_budget_afford(self->budget, count * sizeof *out->steps, "the strip", error));
    out->steps = calloc(count, sizeof *out->steps);
    if (!out->steps) return gc_out_of_memory(error);
    for (int place = 0; place < self->width; place++) {
        GC_TRY(gc_budget_poll(self->budget, error));
        for (size_t bit = 1; bit < self->places[place].count; bit++) {
            const remainder *live = &self->places[place].items[bit];
            add_step(self, out, place, bit, live);
            if (place == 0 && count_leading_stars(live) == live->count)
                out->clipped[bit / 64] |= UINT64_C(1) << bit % 64;
        }
    }
    for (size_t k = 0; k < self->copies.count; k++) {
        GC_TRY(gc_budget_poll(self->budget, error));
        begin_copy(self, out, &self->copies.items[k]);
    }
    return GRIDCERT_OK;
}

gridcert_status gc_list_strip_steps(gc_strip_steps *remainders, const gridcert_rule *rule,
                                    int width, bool is_tall, const gc_budget *budget,
                                    gridcert_error *error) {
    assert(width >= 1 && width <= GC_MAX_STRIP_WIDTH);
    *remainders = (gc_strip_steps){0};
    listing self = {.width = width, .budget = budget};
    gridcert_status status = note_all(&self, rule, is_tall, error);
    if (!status) status = tabulate(&self, remainders, error);
    free(self.copies.items);
    for (int place = 0; place < width; place++) free(self.places[place].items);
    return status;
}
