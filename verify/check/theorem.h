/* Theorems: the maximum of endless rectangles of the plane, from a finite list of cases. */
#ifndef CHECK_THEOREM_H
#define CHECK_THEOREM_H

#include "pieces.h"
#include "stretch.h"

/** Whether `rule` has the theorem's patterns, in the same order. */
bool check_theorem_is_about(const check_theorem *theorem, const check_rule *rule);

/* Reading a theorem. */

/** Reads what follows `claim theorem`, short of `end`. Sets `size` to that of the block that it
 *  returns. Words the claim in `report`, and says the formula. */
check_theorem *check_theorem_proof(checker *self, size_t *size, check_report *report);

/** A theorem that is still being read. */
typedef struct check_draft {
    check_theorem theorem;
    const check_rule *rule;
    check_case *cases; /**< Their boards have their cells. */
    check_pieces pieces;
    check_stretch crystal; /**< A board that shows a density; all zeros if there is none. */
} check_draft;

check_draft *check_new_draft(checker *self, const check_rule *rule);

/** Starts a width, whose cases must be added next and in order. */
const check_width *check_add_width(check_draft *draft, int64_t width, bool is_tall, int64_t from,
                                   int64_t period);

/** The size and the steps of a width's case, with no board. */
check_case check_case_of(const check_theorem *theorem, const check_width *cases, int64_t extent);

void check_add_case(checker *self, check_draft *draft, check_case added);

/** Makes the theorem's block, words its claim in `report`, and says its formula. */
check_theorem *check_finish_theorem(checker *self, const check_draft *draft, check_report *report);

/** Reads what follows the rule, up to the pieces. It shows that the cases leave no size out, and
 *  that their boards are legal. */
void check_read_cases(checker *self, check_draft *draft);

/** Reads and verifies what follows `claim theorem widths`, which is about run 3. */
void check_classic_theorem(checker *self, check_draft *draft);

/** Reads one of that theorem's boards, whose step in columns adds `gain` Xs. Returns its Xs. */
int64_t check_read_classic_case(checker *self, check_draft *draft, check_case wanted, int64_t gain);

void check_say_formula(checker *self, const check_theorem *theorem);

/** Says between which fractions the share of Xs on large boards lies. */
void check_say_density(checker *self, const check_stretch *crystal, const check_pieces *pieces);

#endif
