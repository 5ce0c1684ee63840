/* The dense step: one line more, for every pair of lines at once. */
#include "dp.h"

check_band *check_new_band(checker *self, int first, int depth, const int *weight, int toll) {
    check_band *band = check_alloc(self, 1, sizeof *band);
    uint16_t *masks = check_alloc(self, (size_t)1 << depth, sizeof *masks);
    band->first = first;
    band->depth = depth;
    band->lines.mask = masks;
    for (int mask = 0; mask < 1 << depth; mask++) {
        int gain = -toll;
        for (int k = 0; k < depth; k++) gain += (mask >> k & 1) * weight[k];
        band->gain[mask] = (int16_t)gain;
        bool has_run = mask & mask >> 1 & mask >> 2;
        band->index[mask] = (int16_t)(has_run ? -1 : (int)band->lines.count);
        if (!has_run) masks[band->lines.count++] = (uint16_t)mask;
    }
    return band;
}

/* Raises each entry to the most over the subsets of its index. A round settles the top bit, and
 * rotates the index to bring the next bit to the top; after `bits` rounds all are back in place. */
static const int16_t *spread(int16_t table[2][1 << CHECK_MAX_DEPTH], int bits) {
    const size_t half = (size_t)1 << (bits - 1);
    for (int round = 0; round < bits; round++) {
        const int16_t *restrict from = table[round % 2];
        int16_t *restrict to = table[1 - round % 2];
        for (size_t k = 0; k < half; k++) {
            to[2 * k] = from[k];
            to[2 * k + 1] = (int16_t)(from[k] > from[half + k] ? from[k] : from[half + k]);
        }
    }
    return table[bits % 2];
}

int16_t *check_transfer(checker *self, check_lines older, check_lines middle, check_lines newer,
                        int bits, const int16_t *gain, const int16_t *in) {
    check_spend(self, middle.count * (2 * older.count + ((size_t)2 << bits)));
    int16_t *out = check_alloc(self, older.count * middle.count, sizeof *out);
    const uint32_t low = (1U << bits) - 1, fixed = newer.mask[0] & ~low;
    int16_t table[2][1 << CHECK_MAX_DEPTH] = {{0}};
    for (size_t b = 0; b < middle.count; b++) {
        for (size_t k = 0; k <= low; k++) table[0][k] = CHECK_FLOOR;
        for (size_t c = 0; c < newer.count; c++) {
            int score = gain[newer.mask[c]] + in[b * newer.count + c];
            if (score > CHECK_FLOOR) table[0][newer.mask[c] & low] = (int16_t)score;
        }
        const int16_t *best = spread(table, bits);
        for (size_t a = 0; a < older.count; a++) {
            uint32_t forbidden = check_forbidden(older.mask[a], middle.mask[b]);
            out[a * middle.count + b] =
                (int16_t)(forbidden & fixed ? CHECK_FLOOR : best[~forbidden & low]);
        }
    }
    return out;
}

int16_t *check_band_step(checker *self, const check_band *band, const int16_t *in) {
    return check_transfer(self, band->lines, band->lines, band->lines, band->depth, band->gain, in);
}
