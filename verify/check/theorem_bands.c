/* A banded strip, which bounds all the cases of one width.
 *
 * Bands of its lanes share out `scale` for each lane as weights. A legal board is a walk through
 * each band's automaton, and their scores add up to `scale` times its Xs, less the tolls. One sweep
 * follows every board, of any extent, that might still hold more than its case. */
#include "theorem.h"
#include "walk.h"

#include <inttypes.h>

typedef struct banded_strip {
    const check_theorem *theorem;
    const check_width *width;
    const check_case *cases; /* from the width's first */
    check_track tracks[CHECK_MAX_STRIP_WIDTH];
    size_t count;
    int64_t scale, toll;
} banded_strip;

static void settle_track(checker *self, check_track *track) {
    const check_automaton *automaton = &track->automaton;
    int64_t *ends = check_alloc(self, automaton->places->count, sizeof *ends);
    for (size_t state = 0; state < automaton->places->count; state++)
        if (!automaton->may_end[state]) ends[state] = CHECK_NO_SCORE;
    check_settle(self, track, ends);
    check_release(self, ends);
}

static void read_bands(checker *self, const check_rule *rule, banded_strip *strip) {
    const int64_t width = strip->width->width;
    int64_t shared[CHECK_MAX_STRIP_WIDTH] = {0};
    check_expect(self, "scale");
    strip->scale = check_number(self, 1, CHECK_MAX_WEIGHT);
    while (strip->count < CHECK_MAX_STRIP_WIDTH && check_accept(self, "band")) {
        const int64_t first = check_number(self, 0, width - 1);
        const int64_t count = check_number(self, first, width - 1) - first + 1;
        const int64_t *weights = check_read_weights(self, count);
        for (int64_t k = 0; k < count; k++) shared[first + k] += weights[k];
        const check_lanes lanes = {count, strip->width->is_tall, .before = first,
                                   .after = width - first - count};
        check_track *track = &strip->tracks[strip->count++];
        *track = check_new_track(self, rule, lanes, weights);
        settle_track(self, track);
        strip->toll += track->toll;
    }
    for (int64_t lane = 0; lane < width; lane++)
        REQUIRE(self, shared[lane] == strip->scale,
                "the weights of lane %" PRId64 " add up to %" PRId64, lane, shared[lane]);
}

/* The score of a board with one X more than a case has, after some steps. */
static int64_t score_to_beat(const banded_strip *strip, int64_t extent, int64_t steps) {
    const check_case *item = &strip->cases[extent - strip->width->first];
    const int64_t xs = check_xs_after(strip->theorem, item, steps, steps);
    const int64_t ranks = extent + steps * (item->longer + item->higher);
    return strip->scale * (xs + 1) - strip->toll * ranks;
}

/* The best score of those walks that may end, or CHECK_NO_SCORE. */
static int64_t best_end(const banded_strip *strip, const check_walks *walks, int64_t threshold) {
    int64_t best = CHECK_NO_SCORE;
    for (size_t n = 0; n < walks->states.count; n++) {
        int64_t score = threshold + walks->slack[n];
        bool may_end = true;
        for (size_t k = 0; k < strip->count; k++) {
            const uint64_t state = walks->states.keys[n * strip->count + k];
            may_end &= strip->tracks[k].automaton.may_end[state];
            score -= strip->tracks[k].most[0][state];
        }
        if (may_end && score > best) best = score;
    }
    return best;
}

static check_walks start_walks(checker *self, const banded_strip *strip, int64_t threshold) {
    check_walks walks = check_new_walks(self, strip->count, 1);
    uint64_t states[CHECK_MAX_STRIP_WIDTH];
    int64_t slack = -threshold;
    for (size_t k = 0; k < strip->count; k++) {
        states[k] = strip->tracks[k].automaton.first;
        if (strip->tracks[k].most[0][states[k]] == CHECK_NO_SCORE) return walks;
        slack += strip->tracks[k].most[0][states[k]];
    }
    check_add_walk(&walks, states, slack);
    return walks;
}

/* A class of extents is settled by its first, since the score to beat never falls along it. */
static void bound_cases(checker *self, check_draft *draft, const banded_strip *strip) {
    const check_width *width = strip->width;
    const int64_t end = width->from + width->period;
    int64_t threshold = INT64_MAX;
    for (int64_t extent = width->first; extent < end; extent++) {
        const int64_t score = score_to_beat(strip, extent, 0);
        REQUIRE(self, score_to_beat(strip, extent, 1) >= score,
                "the tolls are more than the boards gain from the extent %" PRId64, extent);
        if (score < threshold) threshold = score;
    }
    check_walks *walks =
        check_follow(self, strip->tracks, width->width, start_walks(self, strip, threshold),
                     width->from, width->period);
    int64_t *most = check_alloc(self, (size_t)draft->theorem.cases.count, sizeof *most);
    for (int64_t k = 0; k < draft->theorem.cases.count; k++) most[k] = CHECK_NOT_COVERED;
    for (int64_t extent = width->first; extent < end; extent++) {
        const int64_t best = best_end(strip, &walks[extent], threshold);
        const int64_t k = width->first_case + extent - width->first;
        most[k] = best < score_to_beat(strip, extent, 0)
                      ? CHECK_NO_BOARD
                      : (best + strip->toll * extent) / strip->scale;
    }
    for (int64_t extent = 0; extent < end; extent++) check_release_walks(self, &walks[extent]);
    check_take_bounds(self, draft, most, "the bands allow");
}

void check_read_banded_strip(checker *self, check_draft *draft) {
    const check_theorem *theorem = &draft->theorem;
    check_needs_version(self, 3, "bands");
    const bool is_tall = check_accept(self, "length");
    if (!is_tall) check_expect(self, "height");
    const check_width *width =
        &theorem->widths[is_tall][check_number(self, 1, CHECK_MAX_STRIP_WIDTH)];
    REQUIRE(self, width->period && (!theorem->period || width->width < theorem->wide),
            "the theorem has no narrow boards of that width");
    banded_strip strip = {theorem, width, .cases = draft->cases + width->first_case};
    read_bands(self, draft->rule, &strip);
    bound_cases(self, draft, &strip);
    for (size_t k = 0; k < strip.count; k++) check_release_track(self, &strip.tracks[k]);
}
