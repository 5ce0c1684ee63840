/* The rule `dp`: overlapping bands bound the rows to come, and a sweep refutes what they leave.
 *
 * Every column's weights over the bands add up to the scale. So the scale times a board's Xs is the
 * sum of its bands' scores, and each of those is at most the band's best. */
#include "dp.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_SCALE = 100, LONGEST_PERIOD = 32 };

/* After any pair of lines, two empty rows lead to the empty pair. So a continuation is within two
 * rows' weight of the empty pair's, and a step adds one row more. */
_Static_assert(3 * CHECK_MAX_DEPTH * MAX_SCALE < -CHECK_FLOOR, "a score must fit in 16 bits");

static void solve_band(checker *self, check_band *band, int64_t rows) {
    const size_t states = band->lines.count * band->lines.count;
    check_stage *stage = band->stage = check_alloc(self, (size_t)rows + 1, sizeof *stage);
    stage[0].togo = check_alloc(self, states, sizeof(int16_t));
    for (int64_t k = 1, period = 0; k <= rows; k++) {
        check_spend(self, 8);
        if (period) {
            stage[k] = stage[k - period];
            continue;
        }
        int16_t *togo = check_band_step(self, band, stage[k - 1].togo);
        const int rise = togo[0];
        for (size_t pair = 0; pair < states; pair++) togo[pair] = (int16_t)(togo[pair] - rise);
        check_spend(self, states);
        for (int64_t back = 1; back <= k && back <= LONGEST_PERIOD && !period; back++)
            if (memcmp(togo, stage[k - back].togo, states * sizeof *togo) == 0) period = back;
        stage[k] = (check_stage){period ? stage[k - period].togo : togo, rise};
    }
}

check_bands check_read_bands(checker *self, int64_t width, int64_t rows) {
    REQUIRE(self, width <= CHECK_MAX_WIDTH, "bands cover at most %d columns", CHECK_MAX_WIDTH);
    check_expect(self, "scale");
    check_bands bands = {.scale = (int)check_number(self, 1, MAX_SCALE)};
    int sum[CHECK_MAX_WIDTH] = {0};
    for (int covered = 0; covered < width;) {
        check_expect(self, "band");
        int first = (int)check_number(self, 0, covered), weight[CHECK_MAX_DEPTH];
        covered = 1 + (int)check_number(self, covered, width - 1);
        int depth = covered - first;
        REQUIRE(self, depth <= CHECK_MAX_DEPTH, "a band has at most %d columns", CHECK_MAX_DEPTH);
        check_expect(self, "weights");
        for (int k = 0; k < depth; k++)
            sum[first + k] += weight[k] = (int)check_number(self, 0, bands.scale);
        bands.band[bands.count++] = check_new_band(self, first, depth, weight, 0);
    }
    for (int k = 0; k < width; k++)
        REQUIRE(self, sum[k] == bands.scale, "the weights of column %d add up to %d", k, sum[k]);
    for (int k = 0; k < bands.count; k++) solve_band(self, bands.band[k], rows);
    return bands;
}

int64_t check_rise(const check_bands *bands, int64_t from, int64_t to) {
    int64_t sum = 0;
    for (int place = 0; place < bands->count; place++)
        for (int64_t k = from; k > to; k--) sum += bands->band[place]->stage[k].rise;
    return sum;
}

check_row_layer check_start(checker *self, const check_bands *bands, int64_t rows, int64_t bound) {
    check_row_layer layer = {0};
    check_state empty = {.slack = check_rise(bands, rows, 0) - bands->scale * (bound + 1)};
    if (empty.slack >= 0) check_add_state(self, &layer, empty);
    return layer;
}

void check_dies_out(checker *self, const check_bands *bands, check_row_layer layer, int64_t rows) {
    REQUIRE(self, check_advance(self, bands, layer, rows, 0).count == 0,
            "the sweep does not rule out a board with more Xs");
}

/* Holes and required Xs are ignored: under a run, a placement on a shape is legal on its rectangle
 * too. And the board may be transposed. */
int64_t check_dp_proof(checker *self, const check_board *board) {
    REQUIRE(self, check_plane_run(board) == 3, "the rule dp is for run 3 on a plane");
    const int64_t width = board->length < board->height ? board->length : board->height;
    const int64_t rows = board->length + board->height - width;
    check_bands bands = check_read_bands(self, width, rows);
    check_expect(self, "bound");
    int64_t bound = check_number(self, 0, width * rows);
    check_dies_out(self, &bands, check_start(self, &bands, rows, bound), rows);
    return bound;
}
