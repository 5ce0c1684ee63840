/* Walks through weighted automata. A walk's score is the weights of its Xs, less a toll for each
 * rank. Its slack is its score so far, plus the most that can follow, less the score to be refuted.
 * No step raises that, so a walk that reaches the score never has a negative slack. */
#ifndef CHECK_WALK_H
#define CHECK_WALK_H

#include "automaton.h"
#include "keys.h"

/** The score of a state from which no walk ends. */
#define CHECK_NO_SCORE INT64_MIN

enum { CHECK_MAX_WEIGHT = 1 << 24, CHECK_MAX_TOLL = 1 << 30 };

/** A band of a board's lanes. */
typedef struct check_track {
    check_automaton automaton;
    int64_t first_lane;
    const int64_t *weights; /**< By place. */
    int64_t toll;
    int64_t **most; /**< By place and state: the most score that can follow. */
} check_track;

/** Reads `count` weights into a new block. */
int64_t *check_read_weights(checker *self, int64_t count);

/** Reads the toll. */
check_track check_new_track(checker *self, const check_rule *rule, check_lanes lanes,
                            const int64_t *weights);

void check_release_track(checker *self, const check_track *track);

/** The scores before a place at which an X adds `weight`, from those after it; in a new block. */
int64_t *check_scores_before(checker *self, const check_place *place, int64_t weight, int64_t toll,
                             const int64_t *after);

/** Raises `best` to the scores that so many more ranks give, and says whether any has risen.
 * Rejects if that has gone on for too long. */
bool check_raise(checker *self, int64_t *best, const int64_t *scores, size_t count, int64_t ranks);

/** Sets `most` for walks through any bend and then any number of ranks, which end with a score
 * from `ends`. Rejects if ranks can gain more than their toll. */
void check_settle(checker *self, check_track *track, const int64_t *ends);

/** Where some walks are: a word for each track, with its state, and the slack. */
typedef struct check_walks {
    check_keys states;
    int64_t *slack;
} check_walks;

check_walks check_new_walks(checker *self, size_t tracks, size_t room);
void check_release_walks(checker *self, const check_walks *walks);

/** There must be room. One with a negative slack is not added. */
void check_add_walk(check_walks *walks, const uint64_t *states, int64_t slack);

/** Of those in the same states, keeps the most slack, in the place of the first. */
void check_merge_walks(checker *self, check_walks *walks);

/** Takes them past one cell. Each track that has the lane reads it, or the place of its bend. */
void check_pass_cell(checker *self, const check_track *tracks, int64_t lane, check_walks *walks);

/** Takes them through ever more ranks of `width` lanes, and releases them. Returns the walks by
 * their number of ranks, as check_reduce has it: `from + period` lists. */
check_walks *check_follow(checker *self, const check_track *tracks, int64_t width,
                          check_walks walks, int64_t from, int64_t period);

#endif
