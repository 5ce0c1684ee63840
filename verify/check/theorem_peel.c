/* Peeling an L. A wide board is one that is a period smaller each way, and the L of its last rows
 * and columns. Under patterns with no `*` it holds no more than those two do. So by induction it is
 * enough that the boards of the cases gain as much as any L holds, down to the narrow widths.
 *
 * An L is a walk along one arm, round the corner, and along the other. A period more on an arm adds
 * a crossing to what the boards gain, so that is the toll of a period. */
#include "theorem.h"
#include "walk.h"

#include <inttypes.h>

typedef struct ell {
    check_automaton automaton;
    int64_t thickness; /* the period, and the weight of each X */
    int64_t toll;
} ell;

/* Takes scores back over the places from `end` - 1 to `first`. */
static void go_back(checker *self, const ell *shape, int64_t first, int64_t end, int64_t **scores) {
    for (int64_t place = end - 1; place >= first; place--) {
        int64_t *after = *scores;
        *scores = check_scores_before(self, &shape->automaton.places[place], shape->thickness,
                                      place == 0 ? shape->toll : 0, after);
        check_release(self, after);
    }
}

/* Takes scores back along an arm of so many ranks, or of any number of periods more. */
static void go_back_along(checker *self, const ell *shape, int64_t ranks, int64_t **scores) {
    const size_t count = shape->automaton.places->count;
    int64_t *best = check_alloc(self, count, sizeof *best);
    for (size_t state = 0; state < count; state++) best[state] = CHECK_NO_SCORE;
    for (int64_t rank = 0; rank < ranks; rank++) go_back(self, shape, 0, shape->thickness, scores);
    for (int64_t more = 0; check_raise(self, best, *scores, count, more); more += shape->thickness)
        for (int64_t rank = 0; rank < shape->thickness; rank++)
            go_back(self, shape, 0, shape->thickness, scores);
    check_release(self, *scores);
    *scores = best;
}

/* The most Xs in the L of a case. With each period more on an arm, it holds at most a toll more. */
static int64_t most_in_ell(checker *self, const ell *shape, const check_case *item) {
    const int64_t first = item->length - shape->thickness, second = item->height - shape->thickness;
    int64_t *scores = check_alloc(self, shape->automaton.places->count, sizeof *scores);
    scores[CHECK_DEAD] = CHECK_NO_SCORE;
    go_back_along(self, shape, second, &scores);
    go_back(self, shape, shape->thickness, shape->automaton.place_count, &scores);
    go_back_along(self, shape, first, &scores);
    const int64_t score = scores[shape->automaton.first];
    check_release(self, scores);
    return (score + (first + second) * shape->toll) / shape->thickness;
}

static int64_t crossing_of(const check_theorem *theorem, const check_case *item) {
    return check_xs_after(theorem, item, 1, 1) - check_xs_after(theorem, item, 1, 0) -
           check_xs_after(theorem, item, 0, 1) + check_xs_after(theorem, item, 0, 0);
}

/* The Xs of a case after some steps in length, less what its boards gain by that size's L. Each L
 * adds two crossings more than the one inside it. */
static int64_t xs_within(const check_theorem *theorem, const check_case *item, int64_t steps) {
    const int64_t xs = check_xs_after(theorem, item, steps, 0);
    const int64_t next_gain = check_xs_after(theorem, item, steps + 1, 1) - xs;
    return xs - (next_gain - 2 * crossing_of(theorem, item));
}

/* Both sides grow evenly with their common period, so it is enough that they agree for two. */
static void require_base(checker *self, const check_draft *draft, const check_case *item) {
    const check_theorem *theorem = &draft->theorem;
    const int64_t period = theorem->period, height = item->height - period;
    const check_width *base = &theorem->widths[0][height];
    REQUIRE(self, base->period, "the L leaves a board of height %" PRId64 ", which has no cases",
            height);
    check_spend(self, 100 * (uint64_t)(base->from + base->period));
    for (int64_t steps = 0; steps < base->from + 2 * base->period; steps++) {
        const int64_t length = item->length + (steps - 1) * period;
        const int64_t extent = check_reduce(length, base->from, base->period);
        const check_case *narrow = &draft->cases[base->first_case + extent - base->first];
        REQUIRE(self,
                check_stretch_count(&narrow->board, length, height) ==
                    xs_within(theorem, item, steps),
                "the L leaves %" PRId64 " by %" PRId64 ", which has another value", length, height);
    }
}

void check_peel(checker *self, check_draft *draft) {
    const check_theorem *theorem = &draft->theorem;
    const check_rule *rule = draft->rule;
    const int64_t period = theorem->period, count = theorem->cases.count;
    REQUIRE(self, !rule->is_general && !rule->has_star && check_keeps_rule(self, rule, 2, false),
            "an L needs patterns with no `*`, and with every rotation");
    REQUIRE(self, rule->columns <= period && period < theorem->wide,
            "an L must be as thick as a pattern, and thinner than its boards");
    const check_bend corner = check_read_bend(self, period, 0);
    const check_lanes lanes = {period, .before = INT32_MAX, .after = INT32_MAX, .starts_open = true,
                               .bend = &corner};
    ell shape = {check_new_automaton(self, rule, lanes), .thickness = period};
    int64_t *most = check_alloc(self, (size_t)count, sizeof *most);
    for (int64_t k = 0; k < count; k++) {
        const check_case *item = &draft->cases[k];
        most[k] = CHECK_NOT_COVERED;
        if (item->height < theorem->wide) continue;
        require_base(self, draft, item);
        shape.toll = crossing_of(theorem, item);
        most[k] = xs_within(theorem, item, 0) + most_in_ell(self, &shape, item);
    }
    check_release_automaton(self, &shape.automaton);
    check_take_bounds(self, draft, most, "the L allows");
}
