/* The best closed walk round the ring, for every pair of sides.
 *
 * A leg is a corner and the side after it, from one entry to the next; a side of n cells takes
 * n - SHORTFALL steps. A ring is four legs that end where they began. Only rings that score at
 * least `threshold` are followed, so the bound on any ring is threshold - 1 or the best found. */
#include "classic_ring.h"

#include <inttypes.h>

enum {
    LINES = CHECK_RING_LINES,
    STATES = CHECK_RING_STATES,
    SHORTFALL = 2 * CHECK_RING_DEPTH - 2,
    CEILING = 8000, /* with this much to go, a corner's sums still fit in 16 bits */
    MAX_ENTRIES = 4096,
    BIAS = 1 << 20 /* added to a leg's score, so that 0 can stand for no leg */
};

typedef struct {
    check_ring ring;
    int64_t least, from, threshold;
    int16_t *potential;
    /* From a state on a side: at least the best of the score through three more corners and sides,
     * plus the potential of the entry at the end. No step along the side can raise it. */
    int16_t *togo;
    size_t count, entry[MAX_ENTRIES]; /* the entries that such a ring can use */
    size_t *place;                    /* by state: 1 + its place in `entry`, or 0 */
    int32_t *leg[CHECK_TABLE_SIZE];   /* by side, then first and second entry */
} walks;

/* Raises `best` until it bounds any number of further steps. */
static void close_under_steps(checker *self, const check_band *side, int16_t *best) {
    for (bool raised = true; raised;) {
        int16_t *stepped = check_band_step(self, side, best);
        raised = false;
        for (size_t k = 0; k < STATES; k++) {
            raised |= stepped[k] > best[k];
            if (stepped[k] > best[k]) best[k] = stepped[k];
            REQUIRE(self, best[k] <= CEILING, "a score on the ring passes %d", CEILING);
        }
        check_release(self, stepped);
    }
}

/* Whatever the potential, a ring through entry e scores at most lap(e) - potential(e), where `lap`
 * is the best of four legs of any lengths plus the potential at their end. */
static void prune_entries(checker *self, walks *all) {
    int16_t *lap = check_alloc(self, STATES, sizeof *lap);
    for (size_t k = 0; k < STATES; k++) lap[k] = all->potential[k];
    for (int legs = 0; legs < 4; legs++) {
        close_under_steps(self, all->ring.side, lap);
        all->togo = lap;
        for (int64_t side = SHORTFALL; side < all->least; side++)
            lap = check_band_step(self, all->ring.side, lap);
        lap = check_corner(self, &all->ring, lap);
    }
    for (size_t k = 0; k < STATES; k++)
        REQUIRE(self, all->place[k] || lap[k] - all->potential[k] < all->threshold,
                "the entry %zu is neither listed nor pruned by the potential", k);
}

/* Finds the legs from one entry. Each leg of a ring is the first of a lap that ends at its own
 * start, so `togo` less that start's potential bounds the rest of the ring. */
static void follow_entry(checker *self, walks *all, size_t first) {
    check_band *side = all->ring.side;
    check_stage stages[2] = {{all->togo, 0}, {all->togo, 0}};
    side->stage = stages;
    const check_bands bands = {.band = {side}, .count = 1};
    const int64_t needed = all->threshold + all->potential[all->entry[first]];

    check_row_layer layer[CHECK_TABLE_SIZE + 1] = {{0}};
    int16_t *corner = check_corner_row(self, &all->ring, all->entry[first]);
    for (size_t k = 0; k < STATES; k++) {
        check_state state = {side->lines.mask[k / LINES], side->lines.mask[k % LINES],
                             corner[k] + all->togo[k] - needed};
        if (state.slack >= 0) check_add_state(self, &layer[SHORTFALL], state);
    }
    check_release(self, corner);
    check_spend(self, 4 * STATES);

    const int64_t last = all->from + CHECK_RING_PERIOD;
    for (int64_t n = SHORTFALL + 1; n <= last; n++) {
        layer[n] = check_advance(self, &bands, layer[n - 1], 1, 0);
        for (size_t k = 0; n >= all->least && k < layer[n].count; k++) {
            const check_state *at = &layer[n].state[k];
            const size_t state = check_pair(side, at->older, at->newer);
            if (all->place[state])
                all->leg[n][first * all->count + all->place[state] - 1] =
                    (int32_t)(BIAS + at->slack + needed - all->togo[state]);
        }
    }
    REQUIRE(self, check_same_layer(layer[all->from], layer[last]),
            "the legs from entry %zu do not have the period", all->entry[first]);
    for (int64_t n = SHORTFALL; n <= last; n++) check_release(self, layer[n].state);
    side->stage = NULL;
}

static int64_t best_ring(checker *self, const walks *all, const int32_t *one,
                         const int32_t *other) {
    const size_t n = all->count;
    int32_t *half = check_alloc(self, n * n, sizeof *half);
    for (size_t a = 0; a < n; a++)
        for (size_t b = 0; b < n; b++) {
            const int32_t leg = one[a * n + b];
            if (leg) check_spend(self, n);
            for (size_t c = 0; leg && c < n; c++)
                if (leg + other[b * n + c] > half[a * n + c])
                    half[a * n + c] = leg + other[b * n + c];
        }
    check_spend(self, 2 * n * n);
    int64_t best = all->threshold - 1;
    for (size_t a = 0; a < n; a++)
        for (size_t c = 0; c < n; c++)
            if (half[a * n + c] && half[a * n + c] + half[c * n + a] - 4 * BIAS > best)
                best = half[a * n + c] + half[c * n + a] - 4 * BIAS;
    check_release(self, half);
    return best;
}

void check_ring_bounds(checker *self, int64_t least, int64_t from, check_maxima most) {
    REQUIRE(self, least >= 2 * CHECK_RING_DEPTH, "the corners overlap at width %" PRId64, least);
    walks all = {.ring = check_read_ring(self), .least = least, .from = from};
    check_expect(self, "threshold");
    all.threshold = check_number(self, 1, CEILING);

    all.place = check_alloc(self, STATES, sizeof *all.place);
    check_expect(self, "entries");
    all.count = (size_t)check_number(self, 0, MAX_ENTRIES);
    for (size_t k = 0; k < all.count; k++) {
        all.entry[k] =
            (size_t)check_number(self, k ? (int64_t)all.entry[k - 1] + 1 : 0, STATES - 1);
        all.place[all.entry[k]] = k + 1;
    }
    all.potential = check_alloc(self, STATES, sizeof *all.potential);
    check_expect(self, "potential");
    for (size_t k = 0; k < STATES; k++)
        all.potential[k] = (int16_t)check_number(self, -CEILING, CEILING);

    prune_entries(self, &all);
    const int64_t last = from + CHECK_RING_PERIOD;
    for (int64_t n = least; n <= last; n++)
        all.leg[n] = check_alloc(self, all.count * all.count, sizeof(int32_t));
    for (size_t k = 0; k < all.count; k++) follow_entry(self, &all, k);
    for (int64_t height = least; height < last; height++)
        for (int64_t length = height; length < last; length++) {
            int64_t excess =
                best_ring(self, &all, all.leg[length], all.leg[height]) / all.ring.total;
            most[height][length] = (length * height + excess) / 2;
        }
}
