#include "verify/engines/strip/steps.h"

#include "verify/engines/strip/copies.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_AT_A_PLACE = GC_MAX_STATE_WORDS * 64 };

static const int contents[2] = {GC_HAS_EMPTY, GC_HAS_X};

typedef struct listing {
    int width;
    gc_strip_remainders copies;
    gc_strip_remainders places[GC_MAX_STRIP_WIDTH];
    size_t followed[GC_MAX_STRIP_WIDTH]; /* the remainders whose successors have been noted */
    const gc_budget *budget;
} listing;

static gridcert_status note(listing *self, int place, const gc_strip_remainder *rest,
                            gridcert_error *error) {
    gc_strip_remainders *known = &self->places[place];
    for (size_t k = 0; k < known->count; k++)
        if (gc_remainders_equal(&known->items[k], rest)) return GRIDCERT_OK;
    if (known->count == MOST_AT_A_PLACE)
        return gc_stop(self->budget, GC_CAUSE_EFFORT, error,
                       "a strip of width %d has more than %d remainders", self->width,
                       MOST_AT_A_PLACE);
    GC_TRY(gc_budget_afford(self->budget, 2 * (uint64_t)self->width * known->count * sizeof *rest,
                            "the strip", error));
    return GC_PUSH(known, *rest) ? GRIDCERT_OK : gc_out_of_memory(error);
}

static gridcert_status note_successors(listing *self, int place, gc_strip_remainder live,
                                       gridcert_error *error) {
    GC_TRY(gc_budget_poll(self->budget, error));
    for (int is_x = 0; is_x < 2; is_x++) {
        gc_strip_remainder left = live;
        if (gc_read_on(&left, 1, contents[is_x]))
            GC_TRY(note(self, (place + 1) % self->width, &left, error));
    }
    return GRIDCERT_OK;
}

/* The copy as seen from the place at which it begins, which it returns. */
static int begin(gc_strip_remainder *copy) {
    const int place = copy->demands[0].ahead;
    gc_read_on(copy, place, GC_NO_CELL);
    return place;
}

static gridcert_status note_copy(listing *self, const gc_strip_remainder *copy,
                                 gridcert_error *error) {
    for (gc_strip_remainder early = *copy; gc_read_on(&early, self->width, GC_NO_CELL);) {
        assert(early.count > 0);
        GC_TRY(note(self, 0, &early, error));
    }
    gc_strip_remainder whole = *copy;
    const int place = begin(&whole);
    return note_successors(self, place, whole, error);
}

static gridcert_status note_all(listing *self, gridcert_error *error) {
    for (int place = 0; place < self->width; place++) {
        GC_TRY(note(self, place, &GC_BROKEN_REMAINDER, error));
        self->followed[place] = 1;
    }
    for (size_t k = 0; k < self->copies.count; k++)
        GC_TRY(note_copy(self, &self->copies.items[k], error));
    for (int place = 0, idle = 0; idle < self->width; place = (place + 1) % self->width) {
        const gc_strip_remainders *known = &self->places[place];
        idle = self->followed[place] < known->count ? 0 : idle + 1;
        while (self->followed[place] < known->count)
            GC_TRY(note_successors(self, place, known->items[self->followed[place]++], error));
    }
    return GRIDCERT_OK;
}

static void include(const gc_strip_remainders *known, const gc_strip_remainder *live,
                    uint64_t *state) {
    for (size_t bit = 0; bit < known->count; bit++)
        state[bit / 64] |= (uint64_t)gc_asks_as_much(&known->items[bit], live) << bit % 64;
}

static void add_step(const listing *self, gc_strip_steps *out, int place, size_t bit,
                     const gc_strip_remainder *live) {
    for (size_t is_x = 0; is_x < 2; is_x++) {
        gc_strip_remainder left = *live;
        if (gc_read_on(&left, 1, contents[is_x]))
            include(&self->places[(place + 1) % self->width], &left,
                    gc_strip_step(out, place, bit) + is_x * out->words);
    }
}

/* A copy begins in each rank of the strip, and in those before it, which have no cells. */
static void add_copy(const listing *self, gc_strip_steps *out, const gc_strip_remainder *copy) {
    for (gc_strip_remainder early = *copy; gc_read_on(&early, self->width, GC_NO_CELL);)
        include(&self->places[0], &early, out->start);
    gc_strip_remainder whole = *copy;
    const int place = begin(&whole);
    add_step(self, out, place, 0, &whole);
}

static bool is_broken_by_end(gc_strip_remainder live) {
    return gc_read_on(&live, live.demands[live.count - 1].ahead + 1, GC_NO_CELL);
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
            const gc_strip_remainder *live = &self->places[place].items[bit];
            add_step(self, out, place, bit, live);
            if (place == 0 && is_broken_by_end(*live))
                out->clipped[bit / 64] |= UINT64_C(1) << bit % 64;
        }
    }
    for (size_t k = 0; k < self->copies.count; k++) {
        GC_TRY(gc_budget_poll(self->budget, error));
        add_copy(self, out, &self->copies.items[k]);
    }
    return GRIDCERT_OK;
}

gridcert_status gc_list_strip_steps(gc_strip_steps *remainders, gc_strip_boards boards,
                                    const gc_budget *budget, gridcert_error *error) {
    assert(boards.width >= 1 && boards.width <= GC_MAX_STRIP_WIDTH && !boards.rule->has_slider);
    *remainders = (gc_strip_steps){0};
    listing self = {.width = boards.width, .budget = budget};
    gridcert_status status = gc_lay_strip(boards, budget, &self.copies, error);
    if (!status) status = note_all(&self, error);
    if (!status) status = tabulate(&self, remainders, error);
    if (boards.starts_open) memset(remainders->start, 0, sizeof remainders->start);
    free(self.copies.items);
    for (int place = 0; place < self.width; place++) free(self.places[place].items);
    return status;
}
