/* What the files of the rule `parts` share. docs/certificates.md has its grammar. */
#ifndef CHECK_PARTS_H
#define CHECK_PARTS_H

#include "system.h"

check_bounding check_parts_proof;
check_counting check_parts_count;

/** Site s is in `constraints[starts[s]]` to before `constraints[starts[s + 1]]`. */
typedef struct check_incidence {
    int32_t *starts, *constraints;
} check_incidence;

/** Lists each constraint under every member, or else under its first alone. */
check_incidence check_list_incidence(checker *self, const check_system *system, bool first_only);

void check_release_incidence(checker *self, check_incidence *incidence);

/** The system of the sites whose fate is not negative, which it numbers in `fates`, in order. No
 *  set in it holds a smaller one. If it is broken, it keeps no constraint. */
check_system check_derive_system(checker *self, const check_system *from, int32_t *fates);

/** The system, in the same form, of the fillings that a one-to-one map of the sites fixes. `from`
 * has `cells`. Each orbit is a site, with the cell of its first. It borrows `worths`, which is by
 * cell and starts as zeros. */
check_system check_quotient(checker *self, const check_system *from, const int32_t *images,
                            int32_t *worths);

/** The system of a board's free cells, and in `required` the worth of its other Xs. With
 * `names_cells` the system has `cells`. */
check_system check_board_system(checker *self, const check_board *board, bool names_cells,
                                int64_t *required);

/** The maximum or CHECK_NO_BOARD, by eliminating the sites in order. With `limbs` above 0 it also
 * sets `ways` to the number of legal fillings that reach it. */
int64_t check_eliminate(checker *self, const check_system *system, uint32_t *ways, size_t limbs);

/** Reads a `system` of the grammar, and returns a bound on the worth of `system`, which it
 * releases. If that has `cells`, which are `board`'s, they name its sites. `ways` is as above, for
 * that bound. */
int64_t check_bound_system(checker *self, const check_board *board, check_system system,
                           uint32_t *ways, size_t limbs);

/** The same for the Xs of `board`. */
int64_t check_bound_board(checker *self, const check_board *board, uint32_t *ways, size_t limbs);

/** Reads what follows `tiles`. */
int64_t check_bound_tiles(checker *self, const check_board *board);

#endif
