#include "verify/engines/run3/refill.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A rank across the strip is a mask, with RIM fixed cells at each end; RIM fixed ranks lie
 * before the strip and after it. A score is one byte: 0 is unreachable, and each table is lowered
 * so that its best score is near TOP. No useful state is that far behind. */
enum { RIM = 2, LANES = 16, TOP = 200, MAX_FILLINGS = 927, POLL_EVERY = 1 << 18 };

typedef uint8_t score;

typedef struct {
    uint16_t fixed, free; /* The Xs that stay, and the cells to choose. */
    int count;
    uint16_t *fillings; /* The legal masks, fixed cells included. */
    score *scores;      /* By this rank's filling, then by that of the rank before. */
} rank;

struct gc_strip {
    size_t fillings, pitch;
    rank *ranks;
    uint16_t *masks;
    score *scores, *best;
};

typedef struct {
    gc_canvas *canvas;
    gridcert_position origin; /* The first fixed cell of the first fixed rank. */
    bool is_upright;          /* Whether the ranks are rows. */
    int width;
    int64_t ranks;
} view;

/* The ranks of this width with no three Xs in a row: a tribonacci number. */
static size_t count_fillings(int64_t width) {
    size_t counts[] = {0, 1, 1};
    for (int64_t k = 0; k < width; k++) {
        size_t next = counts[0] + counts[1] + counts[2];
        counts[0] = counts[1];
        counts[1] = counts[2];
        counts[2] = next;
    }
    return counts[2];
}

static size_t in_lanes(size_t count) {
    return (count + LANES - 1) / LANES * LANES;
}

uint64_t gc_strip_size(int64_t width, int64_t ranks) {
    size_t fillings = count_fillings(width), pitch = in_lanes(fillings);
    size_t per_rank = sizeof(rank) + fillings * (sizeof(uint16_t) + pitch);
    return (uint64_t)(ranks + 2 * RIM) * per_rank + ((size_t)LANES << width);
}

gc_strip *gc_strip_new(int64_t width, int64_t ranks) {
    gc_strip *strip = malloc(sizeof *strip);
    if (!strip) return NULL;
    size_t all = (size_t)ranks + 2 * RIM;
    strip->fillings = count_fillings(width);
    strip->pitch = in_lanes(strip->fillings);
    strip->ranks = malloc(all * sizeof *strip->ranks);
    strip->masks = malloc(all * strip->fillings * sizeof *strip->masks);
    strip->scores = malloc(all * strip->fillings * strip->pitch);
    strip->best = malloc((size_t)LANES << width);
    if (strip->ranks && strip->masks && strip->scores && strip->best) return strip;
    gc_strip_free(strip);
    return NULL;
}

void gc_strip_free(gc_strip *strip) {
    if (!strip) return;
    free(strip->ranks);
    free(strip->masks);
    free(strip->scores);
    free(strip->best);
    free(strip);
}

/* The cells of the next rank that would complete a run with these two. */
static uint16_t forbidden(uint16_t older, uint16_t newer) {
    return (uint16_t)((older & newer) | (older << 1 & newer) << 1 | (older >> 1 & newer) >> 1);
}

static gridcert_position position_of(const view *seen, int64_t index, int place) {
    return (gridcert_position){seen->origin.row + (seen->is_upright ? index : place),
                               seen->origin.column + (seen->is_upright ? place : index)};
}

static char *cell_at(const view *seen, gridcert_position at) {
    gridcert_placement *placement = seen->canvas->filling.stored;
    return &placement->cells[at.row * placement->length + at.column];
}

static rank *read_rank(gc_strip *strip, const view *seen, int64_t index) {
    rank *self = &strip->ranks[index];
    *self = (rank){.fillings = strip->masks + (size_t)index * strip->fillings,
                   .scores = strip->scores + (size_t)index * strip->fillings * strip->pitch};
    bool is_inner = index >= RIM && index < seen->ranks - RIM;
    for (int k = 0; k < seen->width + 2 * RIM; k++) {
        const gridcert_position at = position_of(seen, index, k);
        const char given = gc_board_cell(seen->canvas->board, at.row, at.column);
        if (is_inner && k >= RIM && k < seen->width + RIM && given == GC_FREE)
            self->free |= (uint16_t)(1U << k);
        else if (given != GC_HOLE && *cell_at(seen, at) == GC_X)
            self->fixed |= (uint16_t)(1U << k);
    }
    unsigned subset = 0;
    do {
        unsigned mask = subset | self->fixed;
        if (!(mask & mask >> 1 & mask >> 2)) self->fillings[self->count++] = (uint16_t)mask;
        subset = (subset - self->free) & self->free;
    } while (subset);
    return self;
}

static void raise_to(score *restrict scores, const score *restrict others, size_t size) {
    for (size_t k = 0; k < size; k++) scores[k] = scores[k] > others[k] ? scores[k] : others[k];
}

/* For filling j of rank b, sets `best[set of cells * LANES]` to the best score of a filling of a
 * with which it forbids just those cells of rank c. Returns the best of all. */
static score scatter(const rank *a, const rank *b, size_t j, const rank *c, score *restrict best) {
    size_t count = (size_t)a->count;
    const score *from = b->scores + j * in_lanes(count);
    uint16_t newer = b->fillings[j], fixed = c->fixed, open = c->free, places[MAX_FILLINGS];
    score top = 0, scores[MAX_FILLINGS];
    /* Apart from the scattering, so that the compiler vectorises it. */
    for (size_t i = 0; i < count; i++) {
        uint16_t cells = forbidden(a->fillings[i], newer);
        places[i] = (uint16_t)((cells & open) * (LANES >> RIM));
        scores[i] = from[i] & (cells & fixed ? 0 : UINT8_MAX);
        top = scores[i] > top ? scores[i] : top;
    }
    for (size_t i = 0; i < count; i++)
        best[places[i]] = best[places[i]] > scores[i] ? best[places[i]] : scores[i];
    return top;
}

/* Fills in the scores of rank c, each lowered by `drop`, for LANES fillings of b at a time.
 * Returns the best score that it was given, lowered likewise. */
static int advance(const rank *a, const rank *b, rank *c, size_t size, score drop, score *best) {
    size_t count = (size_t)b->count, pitch = in_lanes(count);
    score top = 0, gains[MAX_FILLINGS];
    for (int k = 0; k < c->count; k++)
        gains[k] = (score)(__builtin_popcount(c->fillings[k] & c->free) - drop);
    for (size_t first = 0; first < count; first += LANES) {
        memset(best, 0, size);
        for (size_t j = first; j < first + LANES && j < count; j++) {
            score found = scatter(a, b, j, c, best + j - first);
            if (found > top) top = found;
        }
        /* Now each set takes the best of its subsets. */
        for (size_t half = LANES; half < size; half *= 2)
            for (size_t base = 0; base < size; base += 2 * half)
                raise_to(best + base + half, best + base, half);
        for (size_t k = 0; k < (size_t)c->count; k++) {
            score lanes[LANES];
            memcpy(lanes, best + (size_t)((c->free & ~c->fillings[k]) >> RIM) * LANES, LANES);
            for (size_t j = 0; j < LANES; j++)
                lanes[j] = (score)(lanes[j] + gains[k]) & (lanes[j] > drop ? UINT8_MAX : 0);
            memcpy(c->scores + k * pitch + first, lanes, LANES);
        }
    }
    return top - drop;
}

/* One of the best fillings of rank a that can come before filling j of b and the mask `next`. */
static size_t trace_back(const rank *a, const rank *b, size_t j, unsigned next, gc_random *random) {
    const score *scores = b->scores + j * in_lanes((size_t)a->count);
    size_t chosen = 0;
    uint64_t ties = 0;
    score top = 1;
    for (size_t i = 0; i < (size_t)a->count; i++) {
        if (scores[i] < top || forbidden(a->fillings[i], b->fillings[j]) & next) continue;
        ties = scores[i] > top ? 1 : ties + 1;
        top = scores[i];
        if (gc_random_below(random, ties) == 0) chosen = i;
    }
    return chosen;
}

static void write_back(const gc_strip *strip, const view *seen, gc_random *random) {
    size_t j = 0; /* The last two ranks are fixed, so each has one filling. */
    unsigned next = strip->ranks[seen->ranks - 1].fixed;
    for (int64_t index = seen->ranks - RIM - 1; index >= RIM; index--) {
        const rank *a = &strip->ranks[index], *b = a + 1;
        size_t i = trace_back(a, b, j, next, random);
        for (int k = RIM; k < seen->width + RIM; k++)
            if (a->free >> k & 1)
                *cell_at(seen, position_of(seen, index, k)) =
                    a->fillings[i] >> k & 1 ? GC_X : GC_FREE;
        next = b->fillings[j];
        j = i;
    }
}

void gc_strip_repair(gc_strip *strip, gc_canvas *canvas, gridcert_window region,
                     const gc_budget *budget, gc_random *random) {
    bool upright = region.rows >= region.columns;
    view seen = {
        .canvas = canvas,
        .origin = {region.row - RIM, region.column - RIM},
        .is_upright = upright,
        .width = (int)(upright ? region.columns : region.rows),
        .ranks = (upright ? region.rows : region.columns) + 2 * RIM,
    };
    assert(canvas->board->rule->run == 3 && canvas->board->wrap == GRIDCERT_WRAP_NONE);
    assert(seen.width <= GC_MAX_REPAIR_WIDTH);
    size_t best_size = (size_t)LANES << seen.width;
    read_rank(strip, &seen, 0);
    read_rank(strip, &seen, 1)->scores[0] = TOP;
    size_t work = 0;
    int top = TOP;
    /* The last rank needs no table: tracing back tests it. */
    for (int64_t index = RIM; index < seen.ranks - 1; index++) {
        rank *c = read_rank(strip, &seen, index);
        top = advance(c - 2, c - 1, c, best_size, (score)(top > TOP ? top - TOP : 0), strip->best);
        work += strip->fillings * strip->pitch;
        if (work < POLL_EVERY) continue;
        if (gc_budget_poll(budget, NULL)) return;
        work = 0;
    }
    read_rank(strip, &seen, seen.ranks - 1);
    write_back(strip, &seen, random);
}
