/* The claim about one board. */
#ifndef CHECK_CLAIM_H
#define CHECK_CLAIM_H

#include "core.h"

typedef struct check_claim {
    check_board board; /**< As the claim states it. */
    int64_t cell_count;
    bool is_fewest;
    int64_t per_x, per_empty; /**< What the goal gives a cell. */
    /** The value of the witness, and that which no board may beat. Each may be CHECK_NO_VALUE. */
    int64_t found, bound;
} check_claim;

/** Reads from `maxx`, `shape` or `puzzle` to before the witness, and fills in the report. */
check_claim check_read_claim(checker *self, check_report *report);

/** The value of a board with so many Xs. */
static inline int64_t check_value(const check_claim *claim, int64_t xs) {
    return claim->per_x * xs + claim->per_empty * (claim->cell_count - xs);
}

/** Whether an empty cell serves the goal better than an X. */
static inline bool check_favours_empty(const check_claim *claim) {
    return claim->is_fewest ? claim->per_x > claim->per_empty : claim->per_x < claim->per_empty;
}

/** The board that a proof is about, on which more Xs are never worse. If the goal favours empty
 * cells, Xs and empty cells are exchanged in its rule and its cells. */
check_board check_normal_board(checker *self, const check_claim *claim);

#endif
