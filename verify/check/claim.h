/* The claim about one board. */
#ifndef CHECK_CLAIM_H
#define CHECK_CLAIM_H

#include "state.h"

enum { CHECK_MAX_TURNS = 12 };

typedef struct check_claim {
    check_board board; /**< As the claim states it. */
    int64_t cell_count;
    bool is_hex, is_fewest;
    int64_t factors[CHECK_CONTENTS]; /**< Of each content, by the place of its bit. */
    const struct check_model *model; /**< NULL unless the rule has a depth. */
    /** A board whose Xs in normal form are worth w, from 0 to `total`, has the value `base` +
     * `unit` * w. Without a model each is worth 1. */
    int64_t base, unit, total;
    /** The value of the witness, and that which no board may beat. Each may be CHECK_NO_VALUE. */
    int64_t found, bound;
    /** Whether a proof stands in place of the witness. A triangle then has no `cells`, and its
     * `cell_count` and `total` are those of a square. */
    bool is_cited;
} check_claim;

/** Reads from after `claim` to before the witness, and fills in the report. */
check_claim check_read_claim(checker *self, check_report *report);

/** Reads a puzzle's lattice, goal and rule, which the report gets too. Appends the goal to `words`.
 */
void check_read_puzzle_rule(checker *self, check_claim *claim, check_text *words);

/** Sets `base`, `unit` and `total` from `cell_count`, for a rule with no depth. */
void check_weigh_cells(check_claim *claim);

static inline int64_t check_factor(const check_claim *claim, int content) {
    return claim->factors[__builtin_ctz((unsigned)content)];
}

/** Whether an empty cell serves the goal better than an X. */
static inline bool check_favours_empty(const check_claim *claim) {
    const int64_t gain = check_factor(claim, CHECK_X) - check_factor(claim, CHECK_EMPTY);
    return claim->is_fewest ? gain > 0 : gain < 0;
}

/** The value fits in 63 bits, though `unit` * `worth` may not. */
static inline int64_t check_value(const check_claim *claim, int64_t worth) {
    return (int64_t)((uint64_t)claim->base + (uint64_t)claim->unit * (uint64_t)worth);
}

/** The board that a proof is about, on which more Xs are never worse. If the goal favours empty
 * cells, Xs and empty cells are exchanged in its rule and its cells. A model has its own. */
check_board check_normal_board(checker *self, const check_claim *claim);

/** Confirms the report's `symmetries`, and reads the proof of its `classes` if it has those. Its
 * `count` is then proven to be the normal board's fillings that are worth `most`, the maximum. */
void check_turns(checker *self, const check_claim *claim, const check_report *report, int64_t most);

#endif
