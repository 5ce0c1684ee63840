/* Unsound pruning gives bounds that are too good, which looks like success. So the ring is solved
 * at a threshold that real boards pass, and they must all survive. */
#include "models/base/random.h"
#include "src/theorem/run3/diamond.h"
#include "src/theorem/run3/ring.h"
#include "tests/support/engines.h"

#include <gridcert/theorem.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <string.h>

enum { THRESHOLD = 120, MAX_SIDE = 64 };

static gc_ring_weights weights;
static gc_ring *ring;

static int solve_ring(void **state) {
    (void)state;
    const gc_budget budget = gc_budget_start(NULL);
    gc_diamond diamond;
    if (gc_diamond_find(&diamond, &budget, NULL)) return 1;
    weights = gc_diamond_remainder(&diamond);
    return (int)gc_ring_new(&weights, THRESHOLD, &budget, &ring, NULL);
}

static int free_ring(void **state) {
    (void)state;
    gc_ring_free(ring);
    return 0;
}

static int bound_of(int length, int height) {
    int bound = 0;
    assert_int_equal(gc_ring_bound(ring, length, height, &bound, NULL), GRIDCERT_OK);
    return bound;
}

/* From a separate, earlier implementation, which gave 0 for anything under 160. */
static void maxima_match_an_independent_search(void **state) {
    (void)state;
    static const int maxima[] = {160, 176, 200, 160, 196, 160, 192, 198, 168, 0,   0,   176,
                                 168, 184, 200, 160, 240, 200, 160, 160, 172, 0,   160, 200,
                                 240, 196, 196, 164, 160, 198, 0,   184, 200, 160, 160, 196};
    const int *expected = maxima;
    for (int height = 40; height < 48; height++)
        for (int length = height; length < 48; length++) {
            int bound = bound_of(length, height);
            assert_int_equal(bound < 160 ? 0 : bound, *expected++);
        }
}

static int weight_at(int length, int height, int row, int column) {
    int down = 2 * row < height ? row : height - 1 - row;
    int across = 2 * column < length ? column : length - 1 - column;
    int depth = down < across ? down : across;
    if (down < GC_RING_DEPTH && across < GC_RING_DEPTH) return weights.corner[down][across];
    return depth < GC_RING_DEPTH ? weights.side[depth] : 0;
}

static bool has_leg(int side, int from, int to, int *score) {
    const gc_leg *legs = ring->legs[side].items;
    for (size_t k = 0; k < ring->legs[side].count; k++)
        if (ring->entries[legs[k].from] == from && ring->entries[legs[k].to] == to) {
            *score += legs[k].score;
            return true;
        }
    return false;
}

/* The state in which a clockwise walk enters a corner, counted from the top right one. */
static int entry_of(char cells[][MAX_SIDE], int length, int height, int corner) {
    int state = 0;
    for (int ahead = GC_RING_DEPTH - 1; ahead >= GC_RING_DEPTH - 2; ahead--) {
        unsigned mask = 0;
        for (int depth = 0; depth < GC_RING_DEPTH; depth++) {
            const int rows[] = {depth, height - 1 - ahead, height - 1 - depth, ahead};
            const int columns[] = {length - 1 - ahead, length - 1 - depth, ahead, depth};
            mask |= (unsigned)(cells[rows[corner]][columns[corner]] == 'X') << depth;
        }
        state = state * GC_RING_LINES + ring->corner.ranks.index[mask];
    }
    return state;
}

/* Plants optimal boards, most of them with an X taken out, and follows each round the ring. */
static void no_board_over_the_threshold_loses_a_leg(void **state) {
    (void)state;
    gc_random random = {3};
    int planted = 0;
    for (int round = 0; round < 3000; round++) {
        const int length = GC_RING_LEAST + (int)gc_random_below(&random, MAX_SIDE - GC_RING_LEAST);
        const int height = GC_RING_LEAST + (int)gc_random_below(&random, MAX_SIDE - GC_RING_LEAST);
        char cells[MAX_SIDE][MAX_SIDE];
        gridcert_placement *optimal =
            theorem_window(gridcert_theorem_stored(gc_run_rule(3)), length, height,
                           (gridcert_window){0, 0, height, length});
        for (int row = 0; row < height; row++)
            memcpy(cells[row], gridcert_placement_row(optimal, row), (size_t)length);
        gridcert_placement_free(optimal);
        for (uint64_t k = gc_random_below(&random, 4); k > 0; k--) {
            char *row = cells[gc_random_below(&random, 12)];
            row[gc_random_below(&random, (uint64_t)length)] = '.';
        }
        int score = 0, walked = 0;
        for (int k = 0; k < length * height; k++)
            score += (cells[k / length][k % length] == 'X' ? 1 : -1) *
                     weight_at(length, height, k / length, k % length);
        if (score < THRESHOLD) continue;
        planted++;
        for (int corner = 0; corner < 4; corner++)
            assert_true(has_leg(corner % 2 ? length : height,
                                entry_of(cells, length, height, corner),
                                entry_of(cells, length, height, (corner + 1) % 4), &walked));
        assert_true(walked >= score);
    }
    assert_true(planted > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maxima_match_an_independent_search),
        cmocka_unit_test(no_board_over_the_threshold_loses_a_leg),
    };
    return cmocka_run_group_tests(tests, solve_ring, free_ring);
}
