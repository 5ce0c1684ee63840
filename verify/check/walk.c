#include "walk.h"

#include "theorem.h"

#include <string.h>

enum { MOST_RANKS = 1000, MOST_TRACKS = CHECK_MAX_STRIP_WIDTH };

int64_t *check_read_weights(checker *self, int64_t count) {
    int64_t *weights = check_alloc(self, (size_t)count, sizeof *weights);
    for (int64_t k = 0; k < count; k++)
        weights[k] = check_number(self, -CHECK_MAX_WEIGHT, CHECK_MAX_WEIGHT);
    return weights;
}

check_track check_new_track(checker *self, const check_rule *rule, check_lanes lanes,
                            const int64_t *weights) {
    check_expect(self, "toll");
    check_track track = {.first_lane = lanes.before, .weights = weights};
    track.toll = check_number(self, -CHECK_MAX_TOLL, CHECK_MAX_TOLL);
    track.automaton = check_new_automaton(self, rule, lanes);
    track.most = check_alloc(self, (size_t)track.automaton.place_count, sizeof *track.most);
    return track;
}

void check_release_track(checker *self, const check_track *track) {
    for (int64_t place = 0; place < track->automaton.place_count; place++)
        check_release(self, track->most[place]);
    check_release(self, track->most);
    check_release_automaton(self, &track->automaton);
}

int64_t *check_scores_before(checker *self, const check_place *place, int64_t weight, int64_t toll,
                             const int64_t *after) {
    int64_t *scores = check_alloc(self, place->count, sizeof *scores);
    check_spend(self, 4 * place->count);
    scores[CHECK_DEAD] = CHECK_NO_SCORE;
    for (size_t state = CHECK_DEAD + 1; state < place->count; state++) {
        const int64_t if_empty = after[place->arcs[state][false]];
        const int64_t after_x = after[place->arcs[state][true]];
        const int64_t if_x = after_x == CHECK_NO_SCORE ? after_x : after_x + weight;
        const int64_t best = if_x > if_empty ? if_x : if_empty;
        scores[state] = best == CHECK_NO_SCORE ? best : best - toll;
    }
    return scores;
}

static int64_t toll_at(const check_track *track, int64_t place) {
    return place == 0 ? track->toll : 0;
}

static int64_t *scores_at(checker *self, const check_track *track, int64_t place) {
    return check_scores_before(self, &track->automaton.places[place], track->weights[place],
                               toll_at(track, place),
                               track->most[check_next_place(&track->automaton, place)]);
}

/* Sets `most` from the place `end` - 1 back to `first`. */
static void go_back(checker *self, check_track *track, int64_t first, int64_t end) {
    for (int64_t place = end - 1; place >= first; place--) {
        check_release(self, track->most[place]);
        track->most[place] = scores_at(self, track, place);
    }
}

bool check_raise(checker *self, int64_t *best, const int64_t *scores, size_t count, int64_t ranks) {
    REQUIRE(self, ranks < MOST_RANKS, "ranks gain more than their toll");
    bool has_risen = false;
    for (size_t state = 0; state < count; state++) {
        has_risen |= scores[state] > best[state];
        if (scores[state] > best[state]) best[state] = scores[state];
    }
    return has_risen;
}

void check_settle(checker *self, check_track *track, const int64_t *ends) {
    const size_t count = track->automaton.places->count;
    check_release(self, track->most[0]);
    int64_t *most = track->most[0] = check_alloc(self, count, sizeof *most);
    memcpy(most, ends, count * sizeof *most);
    bool has_risen = true;
    for (int ranks = 0; has_risen; ranks++) {
        go_back(self, track, 1, track->automaton.width);
        int64_t *longer = scores_at(self, track, 0);
        has_risen = check_raise(self, most, longer, count, ranks);
        check_release(self, longer);
    }
    go_back(self, track, track->automaton.width, track->automaton.place_count);
}

check_walks check_new_walks(checker *self, size_t tracks, size_t room) {
    check_walks walks = {0};
    check_keys_start(self, &walks.states, tracks, room);
    walks.slack = check_alloc(self, walks.states.room, sizeof *walks.slack);
    return walks;
}

void check_release_walks(checker *self, const check_walks *walks) {
    check_keys_release(self, &walks->states);
    check_release(self, walks->slack);
}

void check_add_walk(check_walks *walks, const uint64_t *states, int64_t slack) {
    if (slack < 0) return;
    check_keys *all = &walks->states;
    for (size_t k = 0; k < all->words; k++) all->keys[all->count * all->words + k] = states[k];
    walks->slack[all->count++] = slack;
}

void check_merge_walks(checker *self, check_walks *walks) {
    const size_t count = walks->states.count;
    check_keys_merge(self, &walks->states);
    for (size_t n = 0, kept = 0; n < count; n++) {
        const size_t name = walks->states.names[n];
        if (name == kept || walks->slack[n] > walks->slack[name])
            walks->slack[name] = walks->slack[n];
        kept += name == kept;
    }
}

/* Moves a state of a track past a cell, and returns the slack that is left. */
static int64_t take_arc(const check_track *track, int64_t lane, bool is_x, uint64_t *state,
                        int64_t slack) {
    const int64_t place = lane - track->first_lane;
    if (slack < 0 || place < 0 || place >= track->automaton.place_count) return slack;
    const int64_t before = track->most[place][*state];
    *state = track->automaton.places[place].arcs[*state][is_x];
    const int64_t after = track->most[check_next_place(&track->automaton, place)][*state];
    if (after == CHECK_NO_SCORE) return -1;
    return slack + (is_x ? track->weights[place] : 0) - toll_at(track, place) + after - before;
}

void check_pass_cell(checker *self, const check_track *tracks, int64_t lane, check_walks *walks) {
    const size_t words = walks->states.words;
    check_walks next = check_new_walks(self, words, 2 * walks->states.count);
    uint64_t states[MOST_TRACKS] = {0};
    check_spend(self, 16 * words * walks->states.count);
    for (size_t n = 0; n < walks->states.count; n++)
        for (int x = 0; x < 2; x++) {
            int64_t slack = walks->slack[n];
            for (size_t k = 0; k < words; k++) {
                states[k] = walks->states.keys[n * words + k];
                slack = take_arc(&tracks[k], lane, x, &states[k], slack);
            }
            check_add_walk(&next, states, slack);
        }
    check_merge_walks(self, &next);
    check_release_walks(self, walks);
    *walks = next;
}

static void add_all(check_walks *to, const check_walks *from) {
    for (size_t n = 0; n < from->states.count; n++)
        check_add_walk(to, from->states.keys + n * from->states.words, from->slack[n]);
}

/* Adds `walks` to `best`, and keeps in them only those that it did not have with as much slack. */
static void keep_better(checker *self, check_walks *best, check_walks *walks) {
    const size_t words = walks->states.words, known = best->states.count;
    check_walks both = check_new_walks(self, words, known + walks->states.count);
    add_all(&both, best);
    add_all(&both, walks);
    check_merge_walks(self, &both);
    walks->states.count = 0;
    for (size_t n = 0; n < both.states.count; n++)
        if (n >= known || both.slack[n] > best->slack[n])
            check_add_walk(walks, both.states.keys + n * words, both.slack[n]);
    check_release_walks(self, best);
    *best = both;
}

/* A walk that an earlier one of its class matches can go nowhere new. No slack ever rises, so in
 * the end all are matched. */
check_walks *check_follow(checker *self, const check_track *tracks, int64_t width,
                          check_walks walks, int64_t from, int64_t period) {
    check_walks *best = check_alloc(self, (size_t)(from + period), sizeof *best);
    for (int64_t ranks = 0; walks.states.count; ranks++) {
        keep_better(self, &best[check_reduce(ranks, from, period)], &walks);
        for (int64_t lane = 0; lane < width; lane++) check_pass_cell(self, tracks, lane, &walks);
    }
    check_release_walks(self, &walks);
    return best;
}
