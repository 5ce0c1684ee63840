#include "verify/profile/plan.h"

#include "models/support/error.h"

#include <stdlib.h>

/* The bits of the runs that start at a cell, and of the cell itself. 0 is none. */
typedef struct cell_bits {
    uint16_t run[GC_DIRECTIONS], blocked;
    int32_t lent_at; /* Before the sweep gets here, `blocked` is another's bit. */
} cell_bits;

typedef struct bit_pool {
    uint16_t *returned;
    size_t count;
    uint16_t fresh;
} bit_pool;

static uint16_t take(bit_pool *pool) {
    return pool->count ? pool->returned[--pool->count] : pool->fresh++;
}

static void give_back(bit_pool *pool, uint16_t bit) {
    if (bit) pool->returned[pool->count++] = bit;
}

/* The bit of the run whose last cell but one is `at`. */
static uint16_t closing_bit(const gc_tile *tile, const cell_bits *bits, int64_t at, int d) {
    int64_t first = at - (tile->board->rule->run - 2) * gc_tile_step(tile, d);
    return first >= 0 ? bits[first].run[d] : 0;
}

/* Lends each run a bit until its last cell but one, and each cell one while it can be blocked. */
static void lend_bits(const gc_tile *tile, cell_bits *bits, bit_pool *pool) {
    for (int64_t at = 0; at < tile->rows * tile->columns; at++) {
        for (int d = 0; d < GC_DIRECTIONS; d++) {
            if (gc_tile_starts_run(tile, at, d)) bits[at].run[d] = take(pool);
            if (!closing_bit(tile, bits, at, d)) continue;
            cell_bits *ahead = &bits[at + gc_tile_step(tile, d)];
            if (ahead->blocked) continue;
            ahead->blocked = take(pool);
            ahead->lent_at = (int32_t)at;
        }
        for (int d = 0; d < GC_DIRECTIONS; d++) give_back(pool, closing_bit(tile, bits, at, d));
        give_back(pool, bits[at].blocked);
    }
}

static void mark(uint64_t *mask, uint16_t bit) {
    if (bit) mask[bit / 64] |= UINT64_C(1) << bit % 64;
}

/* Marks the runs through `cell` that hold their bit when the sweep is at `at`. */
static void mark_runs(uint64_t *mask, const gc_tile *tile, const cell_bits *bits, int64_t at,
                      int64_t cell) {
    int run = tile->board->rule->run;
    for (int d = 0; d < GC_DIRECTIONS; d++) {
        int64_t step = gc_tile_step(tile, d), first = cell;
        for (int k = 0; k < run && first >= 0; k++, first -= step)
            if (first <= at && first + (run - 2) * step >= at) mark(mask, bits[first].run[d]);
    }
}

static void fill_masks(const gc_tile *tile, const cell_bits *bits, gc_plan *plan) {
    size_t words = plan->words;
    for (int64_t at = 0; at < (int64_t)plan->size; at++) {
        uint64_t *masks = plan->masks + (size_t)at * GC_MASKS * words;
        plan->cells[at] = gc_tile_cell(tile, at);
        mark(masks + GC_MASK_BLOCKED * words, bits[at].blocked);
        mark(masks + GC_MASK_THROUGH * words, bits[at].blocked);
        mark_runs(masks + GC_MASK_THROUGH * words, tile, bits, at, at);
        for (int d = 0; d < GC_DIRECTIONS; d++, masks += words) {
            int64_t ahead = at + gc_tile_step(tile, d);
            uint16_t closing = closing_bit(tile, bits, at, d);
            if (!closing && !bits[at].run[d]) continue;
            mark(masks + GC_MASK_STARTING * words, bits[at].run[d]);
            mark(masks + GC_MASK_CLOSING * words, closing);
            if (at >= bits[ahead].lent_at) mark(masks + GC_MASK_AHEAD * words, bits[ahead].blocked);
            if (closing) mark_runs(masks + GC_MASK_THROUGH_AHEAD * words, tile, bits, at, ahead);
        }
    }
}

gridcert_status gc_plan_make(const gc_tile *tile, const gc_budget *budget, gc_plan *plan,
                             gridcert_error *error) {
    *plan = (gc_plan){.size = (size_t)(tile->rows * tile->columns)};
    /* A cell of the front has a bit, and so has each open run in the lines that lead to it. */
    size_t most_bits =
        ((size_t)tile->front + 1) * (1 + GC_DIRECTIONS * (size_t)tile->board->rule->run);
    bit_pool pool = {malloc(most_bits * sizeof *pool.returned), 0, GC_PLAN_SPARE_BITS};
    cell_bits *bits = calloc(plan->size, sizeof *bits);
    gridcert_status status = pool.returned && bits ? GRIDCERT_OK : gc_out_of_memory(error);
    if (status == GRIDCERT_OK) {
        lend_bits(tile, bits, &pool);
        plan->words = ((size_t)pool.fresh + 63) / 64;
        plan->bytes = plan->size * (1 + GC_MASKS * plan->words * sizeof *plan->masks);
        status = gc_budget_afford(budget, plan->bytes, "the DP", error);
    }
    if (status == GRIDCERT_OK) {
        plan->cells = malloc(plan->size);
        plan->masks = calloc(plan->size * GC_MASKS, plan->words * sizeof *plan->masks);
        if (!plan->cells || !plan->masks) status = gc_out_of_memory(error);
    }
    if (status == GRIDCERT_OK) fill_masks(tile, bits, plan);
    free(pool.returned);
    free(bits);
    return status;
}

void gc_plan_free(gc_plan *plan) {
    free(plan->cells);
    free(plan->masks);
    *plan = (gc_plan){0};
}
