/* The entry fixes the two deepest cells of each of the corner's rows, which leaves a narrower
 * dynamic program from the wall to the exit. Its outer half depends only on the entry's first six
 * cells, and its inner half on the last six, so the halves are computed once per pattern and each
 * entry is one max-plus dot product. */
#include "src/theorem/run3/corner.h"

#include "models/base/error.h"
#include "models/base/parallel.h"

#include <stdlib.h>
#include <string.h>

enum {
    FREE_BITS = GC_RING_DEPTH - 2,
    SLICE = 149 * 149, /* the most pairs of ranks with their deepest bits fixed */
    SHARED = 4,        /* the halves share this row and the next */
    HALF_BITS = 6,
    HALF_MASK = (1 << HALF_BITS) - 1,
    PATTERNS = 1 << 2 * HALF_BITS
};

/* An entry, or half of one. */
typedef struct {
    unsigned older, newer;
} pattern;

static void score_lines(const gc_ranks *ranks, const int *weights, int16_t *gain) {
    int total = gc_rank_weight((1U << GC_RING_DEPTH) - 1, weights);
    for (size_t k = 0; k < ranks->count; k++)
        gain[k] = (int16_t)(2 * gc_rank_weight(ranks->masks[k], weights) - total);
}

bool gc_corner_init(gc_corner *corner, const gc_ring_weights *weights) {
    *corner = (gc_corner){0};
    if (!gc_ranks_init(&corner->ranks, GC_RING_DEPTH)) return false;
    score_lines(&corner->ranks, weights->side, corner->side_gain);
    for (int row = 0; row < GC_RING_DEPTH; row++)
        score_lines(&corner->ranks, weights->corner[row], corner->gain[row]);
    for (size_t k = 0; k < GC_RING_LINES; k++)
        corner->first[(corner->ranks.masks[k] >> FREE_BITS) + 1] = k + 1;
    return true;
}

int gc_state_gain(const gc_corner *corner, size_t state) {
    return corner->side_gain[state / GC_RING_LINES] + corner->side_gain[state % GC_RING_LINES];
}

/* The ranks that `row` of the corner may be. */
static gc_span span_of(const gc_corner *corner, pattern entry, int row) {
    const size_t *first = corner->first + 2 * (entry.older >> row & 1) + (entry.newer >> row & 1);
    return (gc_span){corner->ranks.masks + first[0], first[1] - first[0]};
}

static size_t start_of(const gc_corner *corner, gc_span span) {
    return (size_t)(span.masks - corner->ranks.masks);
}

/* Absorbs `row` into `slice`, and moves on towards `row + way`. */
static void absorb(const gc_corner *corner, pattern entry, int row, int way, int16_t *slice) {
    int16_t next[SLICE];
    gc_transfer step = {.older = span_of(corner, entry, row + 2 * way),
                        .middle = span_of(corner, entry, row + way),
                        .newer = span_of(corner, entry, row),
                        .free_bits = FREE_BITS,
                        .in = slice,
                        .out = next};
    step.gain = corner->gain[row] + start_of(corner, step.newer);
    gc_transfer_run(&step, 1);
    memcpy(slice, next, step.older.count * step.middle.count * sizeof *next);
}

/* The best score of all rows up to `row` + 1, by the ranks of the last two, `stride` apart. */
static void from_wall(const gc_corner *corner, pattern entry, int row, int16_t *out,
                      size_t stride) {
    int16_t slice[SLICE] = {0};
    for (int k = 0; k < row; k++) absorb(corner, entry, k, 1, slice);
    gc_span first = span_of(corner, entry, row), second = span_of(corner, entry, row + 1);
    const int16_t *first_gain = corner->gain[row] + start_of(corner, first);
    const int16_t *second_gain = corner->gain[row + 1] + start_of(corner, second);
    for (size_t a = 0; a < first.count; a++)
        for (size_t b = 0; b < second.count; b++)
            out[a * stride + b] =
                (int16_t)(slice[b * first.count + a] + first_gain[a] + second_gain[b]);
}

static size_t first_exit(const gc_corner *corner, pattern entry) {
    return start_of(corner, span_of(corner, entry, FREE_BITS)) * GC_RING_LINES +
           start_of(corner, span_of(corner, entry, FREE_BITS + 1));
}

void gc_corner_row(const gc_corner *corner, size_t entry, int16_t *out) {
    const uint16_t *masks = corner->ranks.masks;
    pattern fixed = {masks[entry / GC_RING_LINES], masks[entry % GC_RING_LINES]};
    for (size_t k = 0; k < GC_RING_STATES; k++) out[k] = GC_FLOOR;
    from_wall(corner, fixed, FREE_BITS, out + first_exit(corner, fixed), GC_RING_LINES);
    int counted = gc_state_gain(corner, entry);
    for (size_t k = 0; k < GC_RING_STATES; k++) out[k] = (int16_t)(out[k] - counted);
}

typedef struct {
    const gc_corner *corner;
    const int16_t *in;
    int16_t *out;
    int16_t (*outer)[SLICE]; /* by pattern */
    const gc_budget *budget; /* once it has run out, the jobs that are left do nothing */
} halves;

static bool is_legal(const gc_corner *corner, pattern entry) {
    return corner->ranks.index[entry.older] >= 0 && corner->ranks.index[entry.newer] >= 0;
}

static void outer_half(void *context, size_t number, unsigned worker) {
    (void)worker;
    const halves *job = context;
    pattern entry = {(unsigned)number >> HALF_BITS, number & HALF_MASK};
    if (!is_legal(job->corner, entry) || gc_budget_poll(job->budget, NULL)) return;
    from_wall(job->corner, entry, SHARED, job->outer[number],
              span_of(job->corner, entry, SHARED + 1).count);
}

static int best_sum(const int16_t *first, const int16_t *second, size_t count) {
    int16_t best = GC_FLOOR;
    for (size_t k = 0; k < count; k++) {
        int16_t sum = (int16_t)(first[k] + second[k]);
        if (sum > best) best = sum;
    }
    return best;
}

static void inner_half(void *context, size_t number, unsigned worker) {
    (void)worker;
    const halves *job = context;
    const gc_corner *corner = job->corner;
    pattern high = {(unsigned)number >> HALF_BITS << SHARED, (unsigned)(number & HALF_MASK)
                                                                 << SHARED};
    if (!is_legal(corner, high) || gc_budget_poll(job->budget, NULL)) return;

    int16_t slice[SLICE];
    size_t count = span_of(corner, high, FREE_BITS + 1).count;
    for (size_t a = 0; a < span_of(corner, high, FREE_BITS).count; a++)
        memcpy(slice + a * count, job->in + first_exit(corner, high) + a * GC_RING_LINES,
               count * sizeof *slice);
    for (int row = GC_RING_DEPTH - 1; row > SHARED + 1; row--) absorb(corner, high, row, -1, slice);

    count = span_of(corner, high, SHARED).count * span_of(corner, high, SHARED + 1).count;
    for (unsigned low = 0; low < 1U << 2 * SHARED; low++) {
        pattern entry = {high.older | low >> SHARED, high.newer | (low & ((1U << SHARED) - 1))};
        if (!is_legal(corner, entry)) continue;
        size_t state = (size_t)corner->ranks.index[entry.older] * GC_RING_LINES +
                       (size_t)corner->ranks.index[entry.newer];
        size_t outer = (entry.older & HALF_MASK) << HALF_BITS | (entry.newer & HALF_MASK);
        job->out[state] =
            (int16_t)(best_sum(slice, job->outer[outer], count) - gc_state_gain(corner, state));
    }
}

gridcert_status gc_corner_apply(const gc_corner *corner, const int16_t *in, int16_t *out,
                                const gc_budget *budget, gridcert_error *error) {
    halves job = {.corner = corner, .in = in, .budget = budget};
    job.out = out;
    GC_TRY(gc_budget_afford(budget, PATTERNS * sizeof *job.outer, "a corner", error));
    job.outer = calloc(PATTERNS, sizeof *job.outer);
    if (!job.outer) return gc_out_of_memory(error);
    gc_parallel_for(budget->options.threads, PATTERNS, outer_half, &job);
    gc_parallel_for(budget->options.threads, PATTERNS, inner_half, &job);
    free(job.outer);
    return gc_budget_poll(budget, error);
}
