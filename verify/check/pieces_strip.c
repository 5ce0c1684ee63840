/* A strip: the most Xs at one width and every extent. */
#include "pieces.h"

#include <inttypes.h>
#include <string.h>

enum { DEAD = CHECK_DEAD }; /* also the score of a state with no legal end */

/* A score is one more than the most Xs that can follow a state, or DEAD. It fits in 16 bits. */
_Static_assert(2 * CHECK_MAX_STRIP_START * CHECK_MAX_STRIP_WIDTH < UINT16_MAX, "scores overflow");

static uint16_t *last_scores(checker *self, const check_automaton *automaton) {
    uint16_t *scores = check_alloc(self, automaton->places->count, sizeof *scores);
    for (size_t state = 0; state < automaton->places->count; state++)
        scores[state] = automaton->may_end[state];
    return scores;
}

/* The scores with one more cell left, at `place`, than those of `later`. An X adds `worth`. */
static uint16_t *earlier_scores(checker *self, const check_place *place, const uint16_t *later,
                                int worth) {
    uint16_t *scores = check_alloc(self, place->count, sizeof *scores);
    check_spend(self, 2 * place->count);
    for (size_t state = DEAD + 1; state < place->count; state++) {
        const int if_empty = later[place->arcs[state][false]];
        const int after_x = later[place->arcs[state][true]];
        const int if_x = after_x + (worth & (after_x != DEAD));
        scores[state] = (uint16_t)(if_x > if_empty ? if_x : if_empty);
    }
    return scores;
}

/* The scores with one more rank left than `later`, which it leaves as they are. `worth` is 0 or 1.
 */
static uint16_t *add_rank(checker *self, const check_automaton *automaton, const uint16_t *later,
                          int worth) {
    uint16_t *scores = earlier_scores(self, &automaton->places[automaton->width - 1], later, worth);
    for (int64_t at = automaton->width - 2; at >= 0; at--) {
        uint16_t *earlier = earlier_scores(self, &automaton->places[at], scores, worth);
        check_release(self, scores);
        scores = earlier;
    }
    return scores;
}

/* A rank's step keeps order between vectors of scores, and commutes with adding a constant. So if
 * no state gains more than `gain` in the period after `settled`, none does in any later period. */
static void check_one_gain(checker *self, const check_automaton *automaton, const uint16_t *settled,
                           const uint16_t *later, int64_t gain) {
    for (size_t state = 0; state < automaton->places[0].count; state++) {
        const int64_t most = settled[state] == DEAD ? DEAD : settled[state] + gain;
        REQUIRE(self, later[state] <= most, "the strip does not have that period and gain");
    }
}

/* Call a state live if it is not DEAD in `settled`. Let its gain be what it adds in the next
 * period, or the least stated gain if that is more. Suppose that in a period no state reaches a
 * live one, unless it is live itself and has no less a gain. Then by induction none adds more than
 * its gain with each period. So an extent that is r past `settled` gains no more than the live
 * states that r ranks reach from the first. */
static void check_each_gain(checker *self, const check_automaton *automaton,
                            const uint16_t *settled, const uint16_t *later,
                            const check_strip *strip) {
    const size_t count = automaton->places[0].count;
    int64_t least = strip->gains[0];
    for (int64_t k = 1; k < strip->period; k++)
        if (strip->gains[k] < least) least = strip->gains[k];
    uint16_t *own = check_alloc(self, count, sizeof *own); /* the gains, as scores */
    for (size_t state = 0; state < count; state++) {
        const int added = later[state] - settled[state];
        if (settled[state] != DEAD) own[state] = (uint16_t)(1 + (added > least ? added : least));
    }
    uint16_t *reached = memcpy(check_alloc(self, count, sizeof *own), own, count * sizeof *own);
    for (int64_t ranks = 0; ranks < strip->period; ranks++) {
        REQUIRE(self, reached[automaton->first] - 1 <= strip->gains[ranks],
                "the strip may gain %d Xs from the extent %" PRId64, reached[automaton->first] - 1,
                strip->settled + ranks);
        uint16_t *nearer = reached;
        reached = add_rank(self, automaton, nearer, 0);
        check_release(self, nearer);
    }
    for (size_t state = 0; state < count; state++)
        REQUIRE(self, reached[state] <= own[state], "the strip's gains have not settled");
    check_release(self, reached);
    check_release(self, own);
}

static void check_scores(checker *self, const check_automaton *automaton,
                         const check_strip *strip) {
    const int64_t end = strip->settled + strip->period;
    uint16_t *scores = last_scores(self, automaton), *settled = scores;
    for (int64_t extent = 1; extent <= end; extent++) {
        uint16_t *later = scores;
        scores = add_rank(self, automaton, later, 1);
        if (extent <= strip->settled) settled = scores;
        if (later != settled) check_release(self, later);
        const int most = scores[automaton->first] - 1;
        REQUIRE(self, extent == end || most <= strip->values[extent],
                "the strip holds %d Xs at the extent %" PRId64, most, extent);
    }
    if (strip->has_one_gain)
        check_one_gain(self, automaton, settled, scores, strip->gains[0]);
    else
        check_each_gain(self, automaton, settled, scores, strip);
    check_release(self, scores);
    check_release(self, settled);
}

void check_strip_holds(checker *self, const check_rule *rule, const check_strip *strip) {
    const check_automaton automaton = check_new_automaton(self, rule, strip->lanes);
    check_scores(self, &automaton, strip);
    check_release_automaton(self, &automaton);
}
