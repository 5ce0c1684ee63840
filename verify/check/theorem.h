/* Theorems: the maximum of endless rectangles of the plane, from a finite list of cases. */
#ifndef CHECK_THEOREM_H
#define CHECK_THEOREM_H

#include "pieces.h"
#include "stretch.h"

enum {
    CHECK_THEOREM_WIDTHS = 128, /* the widths that have cases are below this */
    CHECK_NOT_COVERED = -2
};

/** An optimal board of one size, and of those that whole steps make from it. */
typedef struct check_case {
    int64_t length, height;
    int64_t longer, higher; /**< The steps, in columns and in rows; 0 for none. */
    check_stretch board;    /**< All zeros if no placement is legal. Its `cells` are NULL... */
    size_t cells;           /**< ...for they stand at this offset in the theorem. */
} check_case;

/** The boards of one height, or of one length if `is_tall`. Their other side is their extent. There
 *  is a case for each extent from `first` to below `from + period`; those from `from` have steps.
 */
typedef struct check_width {
    int64_t width, first, from;
    int64_t period; /**< 0 if the theorem has no cases of this width. */
    int64_t first_case;
    bool is_tall;
} check_width;

/** A mark of the rule, and the number of its pattern. */
typedef struct check_rule_mark {
    int32_t pattern, row, column, kind;
} check_rule_mark;

/** Items that stand in the theorem's own block. */
typedef struct check_list {
    size_t offset;
    int64_t count;
} check_list;

/** One block, which holds no pointers. */
struct check_theorem {
    size_t size;
    int64_t run; /**< As in check_rule. */
    bool is_transposable;
    /** It covers the boards whose shorter side is from `least` to `most`; or if `has_one_height`,
     *  those whose height is `most`. */
    bool has_one_height;
    int64_t least, most;
    /** If `period` is not 0, cases with both sides from `wide` on take that step both ways. */
    int64_t wide, period;
    check_width widths[2][CHECK_THEOREM_WIDTHS]; /**< By `is_tall`, then by width. */
    check_list marks, cases, pieces;
};

static inline const void *check_theorem_at(const check_theorem *theorem, size_t offset) {
    return (const char *)theorem + offset;
}

/** The case that reaches a size, or NULL. `is_turned` says whether it reaches the transpose. */
const check_case *check_theorem_case(const check_theorem *theorem, int64_t length, int64_t height,
                                     bool *is_turned);

/** The maximum for a rectangle; or CHECK_NO_BOARD or CHECK_NOT_COVERED, which are negative. */
int64_t check_theorem_value(const check_theorem *theorem, int64_t length, int64_t height);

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
