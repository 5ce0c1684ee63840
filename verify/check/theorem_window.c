/* The window, and the weights that it leaves to the ring.
 *
 * A copy of the window is laid wherever it has, for each side of the board, a weight at the ring's
 * depth or deeper. A cell that is so deep from every side then lies under each weight once. Any
 * other gets the weights that it lacks from the ring. */
#include "theorem_ring.h"
#include "walk.h"

#include <inttypes.h>

enum { MOST_SIDE = 16, MOST_DEPTH = 32, MOST_WEIGHT = 1 << 16 };

typedef struct window {
    int64_t side;
    int64_t weights[MOST_SIDE * MOST_SIDE]; /* row by row */
} window;

/* The most weight that its Xs can have, wherever it lies on a legal board. */
static int64_t heaviest_filling(checker *self, const check_rule *rule, const window *shape) {
    const int64_t side = shape->side;
    const check_automaton automaton = check_new_automaton(
        self, rule,
        (check_lanes){side, .before = INT32_MAX, .after = INT32_MAX, .starts_open = true});
    int64_t *scores = check_alloc(self, automaton.places->count, sizeof *scores);
    scores[CHECK_DEAD] = CHECK_NO_SCORE;
    for (int64_t column = side - 1; column >= 0; column--)
        for (int64_t row = side - 1; row >= 0; row--) {
            int64_t *after = scores;
            scores = check_scores_before(self, &automaton.places[row],
                                         shape->weights[row * side + column], 0, after);
            check_release(self, after);
        }
    const int64_t most = scores[automaton.first];
    check_release(self, scores);
    check_release_automaton(self, &automaton);
    return most;
}

/* The depths of a cell of the window, from the side of a leg and from the side before it. */
static check_offset depths_in(const window *shape, const check_ring_shape *ring, int64_t leg,
                              int64_t cell) {
    const int64_t slant = ring->corner.slant;
    const check_offset at = check_turn((check_offset){cell / shape->side, cell % shape->side},
                                       (int)(2 * leg * (1 + slant)), slant);
    return (check_offset){at.down, at.right - slant * at.down};
}

/* The weight that the copies lay on a cell of a leg. */
static int64_t laid_on(const window *shape, const check_ring_shape *ring, int64_t leg, int64_t lane,
                       int64_t rank) {
    const int64_t size = shape->side * shape->side;
    check_offset deepest = {INT32_MIN, INT32_MIN};
    for (int64_t cell = 0; cell < size; cell++) {
        const check_offset own = depths_in(shape, ring, leg, cell);
        if (shape->weights[cell] && own.down > deepest.down) deepest.down = own.down;
        if (shape->weights[cell] && own.right > deepest.right) deepest.right = own.right;
    }
    int64_t sum = 0;
    for (int64_t cell = 0; cell < size; cell++) {
        const check_offset own = depths_in(shape, ring, leg, cell);
        if (lane + deepest.down - own.down >= ring->depth &&
            rank - ring->corner.slant * lane + deepest.right - own.right >= ring->depth)
            sum += shape->weights[cell];
    }
    return sum;
}

static int64_t read_weight(checker *self, const check_draft *draft, const window *shape,
                           const check_ring_shape *ring, int64_t lane, int64_t rank) {
    const int64_t weight = check_number(self, -INT64_MAX, INT64_MAX);
    check_spend(self, 100 * (uint64_t)(shape->side * shape->side));
    for (int64_t leg = 0; leg < ring->legs; leg++)
        REQUIRE(self, weight == draft->window_weight - laid_on(shape, ring, leg, lane, rank),
                "the weights do not add up in lane %" PRId64 " of %s %" PRId64, lane,
                rank < ring->corner.ranks ? "corner" : "side", leg + 1);
    return weight;
}

/* The corner has its weights lane by lane, and then the turn at which each cell is read. */
static void read_weights(checker *self, const check_draft *draft, const window *shape,
                         check_ring_shape *ring) {
    const int64_t depth = ring->depth, slant = ring->corner.slant, ranks = ring->corner.ranks;
    int64_t *drawn = check_alloc(self, (size_t)(depth * ranks), sizeof *drawn);
    int64_t *weights = check_alloc(self, (size_t)(depth + depth * ranks), sizeof *weights);
    check_expect(self, "side");
    for (int64_t lane = 0; lane < depth; lane++)
        ring->rank_weight += weights[lane] = read_weight(self, draft, shape, ring, lane, ranks);
    check_expect(self, "corner");
    for (int64_t lane = 0; lane < depth; lane++)
        for (int64_t rank = slant * lane; rank < ranks; rank++)
            drawn[lane * ranks + rank] = read_weight(self, draft, shape, ring, lane, rank);
    ring->corner = check_read_bend(self, depth, slant);
    for (int64_t lane = 0; lane < depth; lane++)
        for (int64_t cell = lane * ranks + slant * lane; cell < (lane + 1) * ranks; cell++)
            ring->corner_weight += weights[depth + ring->corner.turns[cell]] = drawn[cell];
    ring->weights = weights;
}

/* The depth keeps each copy of the window on the board, and each copy of a pattern that begins in a
 * rank short of the next border. */
static void read_ring(checker *self, check_draft *draft, const window *shape) {
    const bool is_triangle = draft->theorem.has_triangles;
    REQUIRE(self, check_keeps_rule(self, draft->rule, 2, is_triangle),
            "a ring needs a rule that has every rotation");
    check_expect(self, "depth");
    check_ring_shape ring = {check_number(self, draft->rule->columns, MOST_DEPTH),
                             is_triangle ? 3 : 4, .corner.slant = is_triangle};
    REQUIRE(self, ring.depth >= (1 + ring.corner.slant) * (shape->side - 1),
            "the window may hang over the border");
    ring.corner.ranks = ring.depth + ring.corner.slant * (ring.depth - 1);
    read_weights(self, draft, shape, &ring);
    check_walk_ring(self, draft, &ring);
}

void check_read_window(checker *self, check_draft *draft) {
    check_needs_version(self, 3, "window");
    window shape = {.side = check_number(self, 1, MOST_SIDE)};
    for (int64_t cell = 0; cell < shape.side * shape.side; cell++)
        draft->window_weight += shape.weights[cell] = check_number(self, 0, MOST_WEIGHT);
    REQUIRE(self, draft->window_weight > 0, "the window has no weight");
    check_expect(self, "most");
    draft->window_most = check_number(self, 0, draft->window_weight);
    const int64_t most = heaviest_filling(self, draft->rule, &shape);
    REQUIRE(self, most <= draft->window_most, "the window can hold the weight %" PRId64, most);
    if (check_accept(self, "ring")) read_ring(self, draft, &shape);
}
