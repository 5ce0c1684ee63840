/* What the files of the rule `parts` share. docs/certificates.md has its grammar. */
#ifndef CHECK_PARTS_H
#define CHECK_PARTS_H

#include "core.h"

check_bounding check_parts_proof;
check_counting check_parts_count;

/** The sets of site s are `sets[starts[s]]` to before `sets[starts[s + 1]]`. */
typedef struct check_incidence {
    int32_t *starts, *sets;
} check_incidence;

/** Lists each set under every member, or else under its first alone. */
check_incidence check_list_incidence(checker *self, const check_system *system, bool first_only);

void check_release_incidence(checker *self, check_incidence *incidence);

/** What becomes of a site: one of these, or its number in a new system. */
enum { CHECK_FATE_EMPTY = -1, CHECK_FATE_X = -2 };

/** A system with no sites yet. */
check_system check_new_system(checker *self);

/** Adds what is left of a set once its members have met their fates: nothing if one is empty. */
void check_add_set(checker *self, check_system *to, const int32_t *members, int32_t size,
                   const int32_t *fates);

/** The system of the sites whose fate is not negative, which it numbers in `fates`, in order. No
 *  set in it holds a smaller one. */
check_system check_derive_system(checker *self, const check_system *from, int32_t *fates);

void check_release_system(checker *self, check_system *system);

/** The maximum, by eliminating the sites in order. With `limbs` above 0 it also sets `ways` to the
 *  number of legal fillings that reach it. */
int64_t check_eliminate(checker *self, const check_system *system, uint32_t *ways, size_t limbs);

/** Reads a `system` of the grammar, and returns a bound on the Xs of `board` under `sets`, which
 *  are as from check_list_sets, and which it releases. `ways` is as above, for that bound. */
int64_t check_bound_board(checker *self, const check_board *board, check_system sets,
                          uint32_t *ways, size_t limbs);

/** Reads what follows `tiles`. */
int64_t check_bound_tiles(checker *self, const check_board *board);

#endif
