/* Dynamic programming on pairs of consecutive lines, for run 3. A line is a bit mask of its Xs. */
#ifndef CHECK_DP_H
#define CHECK_DP_H

#include "core.h"

enum {
    CHECK_MAX_DEPTH = 13, /* cells in a band's line */
    CHECK_MAX_WIDTH = 32, /* cells in a whole row */
    /* Dense scores are upper bounds in 16 bits. Raising one is sound, so none is under this. */
    CHECK_FLOOR = -8000
};

typedef struct check_lines {
    const uint16_t *mask;
    size_t count;
} check_lines;

/** A band's best continuations with some number of rows left. */
typedef struct check_stage {
    const int16_t *togo; /**< By pair of lines, less the value of the empty pair. */
    int rise;            /**< What the empty pair gains over the stage with one row fewer. */
} check_stage;

/** Adjacent columns with weights. */
typedef struct check_band {
    int first, depth;
    check_lines lines;                   /**< All without a run, in increasing order. */
    int16_t index[1 << CHECK_MAX_DEPTH]; /**< From a mask to its place in `lines`, or -1. */
    int16_t
        gain[1 << CHECK_MAX_DEPTH]; /**< By mask: the sum of the weights of its Xs, less toll. */
    check_stage *stage;             /**< By rows left. */
} check_band;

typedef struct check_bands {
    check_band *band[CHECK_MAX_WIDTH];
    int count, scale;
} check_bands;

typedef struct check_state {
    uint32_t older, newer;
    int64_t slack; /**< The score so far plus the bound on the rest, less the score to refute. */
} check_state;

/** States in order, no two with the same lines. */
typedef struct check_row_layer {
    check_state *state;
    size_t count, capacity;
} check_row_layer;

/** The cells of the next line that would complete a run with the two before it. */
static inline uint32_t check_forbidden(uint32_t older, uint32_t newer) {
    return (older & newer) | (older << 1 & newer) << 1 | (older >> 1 & newer) >> 1;
}

/** Where a pair of a band's lines stands in a dense vector. */
static inline size_t check_pair(const check_band *band, uint32_t older, uint32_t newer) {
    return (size_t)band->index[older] * band->lines.count + (size_t)band->index[newer];
}

check_band *check_new_band(checker *self, int first, int depth, const int *weight, int toll);

/** Returns out(a, b) = the most of gain[c] + in(b, c) over the lines c that make no run with a and
 *  b. The newer lines agree on every bit from `bits` up. */
int16_t *check_transfer(checker *self, check_lines older, check_lines middle, check_lines newer,
                        int bits, const int16_t *gain, const int16_t *in);

/** check_transfer with all three lines ranging over a band's. */
int16_t *check_band_step(checker *self, const check_band *band, const int16_t *in);

void check_add_state(checker *self, check_row_layer *layer, check_state state);

/** The states with no negative slack that follow `layer` once the rows left have gone down from
 *  `from` to `to`. The result is new, even if no row is added. */
check_row_layer check_advance(checker *self, const check_bands *bands, check_row_layer layer,
                              int64_t from, int64_t to);

bool check_same_layer(check_row_layer first, check_row_layer second);

/** Reads bands that cover `width` columns, and solves them for up to `rows` rows. Stages with equal
 *  continuations share one `togo`. */
check_bands check_read_bands(checker *self, int64_t width, int64_t rows);

/** The sum of all rises with more than `to`, and at most `from`, rows left. */
int64_t check_rise(const check_bands *bands, int64_t from, int64_t to);

/** The layer before the first of `rows` rows, in the search for more than `bound` Xs. */
check_row_layer check_start(checker *self, const check_bands *bands, int64_t rows, int64_t bound);

/** Rejects if `layer`, with `rows` rows left, leads to a whole board. */
void check_dies_out(checker *self, const check_bands *bands, check_row_layer layer, int64_t rows);

#endif
