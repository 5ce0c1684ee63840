/* The diamond, and the weights that it leaves to the ring.
 *
 * A diamond lies at every place where its box is at least MARGIN cells from each border. A cell
 * d < CHECK_RING_DEPTH cells from a border then meets the diamond's rows 0 to d - MARGIN, and a
 * deeper one meets them all. The diamond is symmetric, so this holds for each of the four borders.
 */
#include "classic_ring.h"

enum {
    SIZE = 6,
    MARGIN = CHECK_RING_DEPTH + 1 - SIZE,
    MAX_TOTAL = 50 /* a line of the ring then scores at most 500, and a corner 5000 */
};

typedef struct {
    int weight[SIZE][SIZE];
} diamond;

/* The weight that the diamonds lay on a cell at these depths. */
static int covered(const diamond *shape, int row, int column) {
    int sum = 0;
    for (int r = 0; r <= row - MARGIN; r++)
        for (int c = 0; c <= column - MARGIN; c++) sum += shape->weight[r][c];
    return sum;
}

/* A band in which an X gains its weight, and an empty cell loses it. */
static check_band *signed_band(checker *self, const int *weight, int depth) {
    int doubled[CHECK_RING_DEPTH], sum = 0;
    for (int k = 0; k < depth; k++) {
        doubled[k] = 2 * weight[k];
        sum += weight[k];
    }
    return check_new_band(self, 0, depth, doubled, sum);
}

static check_band *read_line(checker *self, const diamond *shape, int total, int row) {
    int weight[CHECK_RING_DEPTH];
    for (int k = 0; k < CHECK_RING_DEPTH; k++) {
        weight[k] = total - covered(shape, row, k);
        REQUIRE(self, check_number(self, -INT64_MAX, INT64_MAX) == weight[k],
                "the weights on a cell do not add up to %d", total);
    }
    return signed_band(self, weight, CHECK_RING_DEPTH);
}

check_ring check_read_ring(checker *self) {
    diamond shape;
    check_expect(self, "diamond");
    for (int r = 0; r < SIZE; r++)
        for (int c = 0; c < SIZE; c++) shape.weight[r][c] = (int)check_number(self, 0, MAX_TOTAL);
    check_ring ring = {.total = covered(&shape, CHECK_RING_DEPTH, CHECK_RING_DEPTH)};
    REQUIRE(self, ring.total > 0 && ring.total <= MAX_TOTAL, "the diamond weighs %d", ring.total);

    const int16_t *best = check_alloc(self, 1 << 2 * SIZE, sizeof *best);
    for (int r = SIZE - 1; r >= 0; r--) {
        for (int c = 0; c < SIZE; c++)
            REQUIRE(self,
                    shape.weight[r][c] == shape.weight[c][r] &&
                        shape.weight[r][c] == shape.weight[SIZE - 1 - r][c],
                    "the diamond is not symmetric");
        best = check_band_step(self, signed_band(self, shape.weight[r], SIZE), best);
    }
    REQUIRE(self, best[0] <= 0, "Xs can take more than half of the diamond's weight");

    check_expect(self, "side");
    ring.side = read_line(self, &shape, ring.total, CHECK_RING_DEPTH);
    check_expect(self, "corner");
    for (int r = 0; r < CHECK_RING_DEPTH; r++)
        ring.corner[r] = read_line(self, &shape, ring.total, r);
    return ring;
}
