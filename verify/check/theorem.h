/* Theorems: the optimum of endless rectangles of the plane, or of triangles, from a finite list of
 * cases. */
#ifndef CHECK_THEOREM_H
#define CHECK_THEOREM_H

#include "pieces.h"
#include "stretch.h"

/** Whether `rule` has the patterns that the theorem is proven under, in the same order. */
bool check_theorem_is_about(const check_theorem *theorem, const check_rule *rule);

/** Whether it is about the puzzle that a report's `rule` spells out. */
bool check_theorem_has_puzzle(const check_theorem *theorem, const char *rule);

/** The side that has a case of its own, from which whole periods lead to `side`. */
static inline int64_t check_reduce(int64_t side, int64_t from, int64_t period) {
    return side < from ? side : from + (side - from) % period;
}

static inline int64_t check_cells_of(const check_theorem *theorem, int64_t length, int64_t height) {
    return theorem->has_triangles ? length * (length + 1) / 2 : length * height;
}

/* Reading a theorem. */

/** Reads what follows `claim theorem`, short of `end`. Sets `size` to that of the block that it
 *  returns. Words the claim in `report`, and says the formula. */
check_theorem *check_theorem_proof(checker *self, size_t *size, check_report *report);

enum { CHECK_FORMULA_SIZE = 200, CHECK_MAX_EXCEPTIONS = 8 };

/** What the claim says of all boards with sides from `from` on, but for some exceptions. */
typedef struct check_claimed_formula {
    char text[CHECK_FORMULA_SIZE];
    bool is_sequence; /**< If so, it is about squares or triangles, and worded for the OEIS... */
    int64_t residue, modulus; /**< ...and about just those sides. */
    int64_t from;
    check_offset exceptions[CHECK_MAX_EXCEPTIONS]; /**< Heights and lengths. */
    int exception_count;
} check_claimed_formula;

/** A theorem that is still being read. */
typedef struct check_draft {
    check_theorem theorem;
    /** Its boards are legal under `stated`. Bounds are proven under `rule`, which forbids no more
     * than the normal form of that. */
    const check_rule *stated, *rule;
    const char *goal; /**< Of a puzzle, in words; or else NULL. */
    bool is_hex, is_exchanged;
    check_claimed_formula *formulas;
    int64_t formula_count;
    check_case *cases; /**< Their boards have their cells. */
    bool *is_bounded;  /**< By case: whether all its sizes are known to hold no more. */
    check_pieces pieces;
    check_stretch crystal; /**< A board that shows a density; all zeros if there is none. */
    int64_t window_most, window_weight; /**< No large board is denser than their ratio. */
} check_draft;

check_draft *check_new_draft(checker *self, const check_rule *rule);

/** Starts a width, whose cases must be added next and in order. */
const check_width *check_add_width(check_draft *draft, int64_t width, bool is_tall, int64_t from,
                                   int64_t period);

/** The size and the steps of a width's case, with no board. */
check_case check_case_of(const check_theorem *theorem, const check_width *cases, int64_t extent);

void check_add_case(checker *self, check_draft *draft, check_case added);

/** The size of a case after some steps of each kind, as a height and a length. Either kind takes a
 * triangle one period further. */
check_offset check_size_after(const check_theorem *theorem, const check_case *item, int64_t longer,
                              int64_t higher);

/** The Xs of its board there; negative if it has none, or its seams do not take it there. */
int64_t check_xs_after(const check_theorem *theorem, const check_case *item, int64_t longer,
                       int64_t higher);

/** Makes the theorem's block, words its claim in `report`, and confirms and says its formulas. */
check_theorem *check_finish_theorem(checker *self, const check_draft *draft, check_report *report);

/** Reads a theorem that names its rule, up to its bounds. It shows that the cases leave no size
 * out, and that their boards are legal. */
check_draft *check_read_cases(checker *self);

/* Bounds. Each of these reads what follows its word, and sets `is_bounded` for its cases. */

void check_read_banded_strip(checker *self, check_draft *draft);
void check_read_window(checker *self, check_draft *draft);
void check_peel(checker *self, check_draft *draft);

/** Takes, by case, a bound that grows with each step no faster than the board's Xs; or
 * CHECK_NOT_COVERED. Rejects unless the boards meet them. `source` names them. */
void check_take_bounds(checker *self, check_draft *draft, const int64_t *most, const char *source);

/** Rejects unless the pieces bound a case. */
void check_dissect(checker *self, const check_draft *draft, const check_case *item);

/** Reads and verifies what follows `claim theorem widths`, which is about run 3. */
void check_classic_theorem(checker *self, check_draft *draft);

/** Reads one of that theorem's boards, whose step in columns adds `gain` Xs. Returns its Xs. */
int64_t check_read_classic_case(checker *self, check_draft *draft, check_case wanted, int64_t gain);

/* Formulas. */

/** Reads what follows `formula` or `sequence`. */
check_claimed_formula check_read_formula(checker *self, bool is_sequence, bool has_one_side);

/** Rejects unless it gives the theorem's value at every size that it is about. */
void check_confirm_formula(checker *self, const check_theorem *theorem,
                           const check_claimed_formula *formula);

void check_say_values(checker *self, const check_theorem *theorem, const check_draft *draft);

/** Says between which fractions the value per cell of large boards lies. */
void check_say_density(checker *self, const check_draft *draft);

#endif
