/* The rule `parts`: fills, parts, and cases. Each step gives a bound and, for a count, the number
 * of legal fillings with just that many Xs. `limbs` is 0 when nothing is counted. */
#include "parts.h"

#include "natural.h"
#include "sweep.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_DEPTH = 64 };

static int64_t bound_system(checker *self, check_system system, int depth, uint32_t *ways,
                            size_t limbs);

static bool has_member(const check_system *system, int32_t set, int64_t site) {
    for (int32_t at = system->starts[set]; at < system->starts[set + 1]; at++)
        if (system->members[at] == site) return true;
    return false;
}

/* Let every set of site a have the undecided site b too. A legal filling with no X on a stays legal
 * when a gets one and b is emptied, and has no fewer Xs. So some optimal filling has an X on a. */
static int64_t read_fills(checker *self, check_system *system) {
    check_incidence incidence = check_list_incidence(self, system, false);
    int32_t *fates = check_alloc(self, (size_t)system->site_count, sizeof *fates);
    int64_t count = check_number(self, 1, system->site_count);
    for (int64_t k = 0; k < count; k++) {
        int64_t a = check_number(self, 0, system->site_count - 1);
        int64_t b = check_number(self, 0, system->site_count - 1);
        REQUIRE(self, fates[a] != CHECK_FATE_X, "site %" PRId64 " is filled twice", a);
        fates[a] = CHECK_FATE_X;
        REQUIRE(self, fates[b] != CHECK_FATE_X, "site %" PRId64 " is filled, so cannot yield", b);
        for (int32_t at = incidence.starts[a]; at < incidence.starts[a + 1]; at++) {
            REQUIRE(self, has_member(system, incidence.sets[at], b),
                    "site %" PRId64 " is in a set without site %" PRId64, a, b);
            check_spend(self, CHECK_MAX_MARKS);
        }
    }
    check_release_incidence(self, &incidence);
    check_system rest = check_derive_system(self, system, fates);
    check_release(self, fates);
    check_release_system(self, system);
    *system = rest;
    return count;
}

static int64_t bound_case(checker *self, const check_system *system, int64_t site, int32_t fate,
                          int depth, uint32_t *ways, size_t limbs) {
    int32_t *fates = check_alloc(self, (size_t)system->site_count, sizeof *fates);
    fates[site] = fate;
    check_system rest = check_derive_system(self, system, fates);
    check_release(self, fates);
    return (fate == CHECK_FATE_X) + bound_system(self, rest, depth + 1, ways, limbs);
}

/* Every filling is in just one of the two cases. */
static int64_t bound_split(checker *self, const check_system *system, int depth, uint32_t *ways,
                           size_t limbs) {
    REQUIRE(self, depth < MOST_DEPTH, "splits are nested more than %d deep", MOST_DEPTH);
    int64_t site = check_number(self, 0, system->site_count - 1);
    uint32_t *ways_with = check_natural_ones(self, 1, limbs);
    int64_t without = bound_case(self, system, site, CHECK_FATE_EMPTY, depth, ways, limbs);
    int64_t with = bound_case(self, system, site, CHECK_FATE_X, depth, ways_with, limbs);
    if (with > without) memset(ways, 0, limbs * sizeof *ways);
    if (with >= without) check_natural_add(ways, ways_with, limbs);
    check_release(self, ways_with);
    return with > without ? with : without;
}

/* A system as its parts are taken from it. */
typedef struct parts_cut {
    const check_system *system;
    check_incidence by_first;
    int32_t *fates; /* CHECK_FATE_EMPTY, but for the part being read. */
    bool *is_taken;
} parts_cut;

/* A part has the sets that lie wholly in it. */
static check_system read_part(checker *self, parts_cut *cut) {
    const check_system *system = cut->system;
    check_system part = check_new_system(self);
    part.site_count = check_number(self, 1, system->site_count);
    int32_t *sites = check_alloc(self, (size_t)part.site_count, sizeof *sites);
    for (int32_t k = 0; k < part.site_count; k++) {
        sites[k] = (int32_t)check_number(self, 0, system->site_count - 1);
        REQUIRE(self, !cut->is_taken[sites[k]], "site %" PRId32 " is listed twice", sites[k]);
        cut->is_taken[sites[k]] = true;
        cut->fates[sites[k]] = k;
    }
    const int32_t *firsts = cut->by_first.starts;
    for (int32_t k = 0; k < part.site_count; k++)
        for (int32_t at = firsts[sites[k]]; at < firsts[sites[k] + 1]; at++) {
            const int32_t *start = &system->starts[cut->by_first.sets[at]];
            check_add_set(self, &part, system->members + start[0], start[1] - start[0], cut->fates);
        }
    for (int32_t k = 0; k < part.site_count; k++) cut->fates[sites[k]] = CHECK_FATE_EMPTY;
    check_release(self, sites);
    return part;
}

static int64_t bound_part(checker *self, const check_system *part, int depth, uint32_t *ways,
                          size_t limbs) {
    if (check_accept(self, "eliminate")) return check_eliminate(self, part, ways, limbs);
    if (check_accept(self, "sweep")) return check_sweep(self, part, ways, limbs);
    check_expect(self, "split");
    return bound_split(self, part, depth, ways, limbs);
}

/* No part can pass its bound, and a site in no part holds one X at most. If no set is ignored, the
 * fillings that reach the sum are just those that reach the bound of each. */
static int64_t bound_parts(checker *self, const check_system *system, int depth, uint32_t *ways,
                           size_t limbs) {
    size_t size = (size_t)system->site_count;
    parts_cut cut = {system, check_list_incidence(self, system, true),
                     check_alloc(self, size, sizeof *cut.fates),
                     check_alloc(self, size, sizeof *cut.is_taken)};
    for (size_t site = 0; site < size; site++) cut.fates[site] = CHECK_FATE_EMPTY;
    uint32_t *part_ways = check_natural_ones(self, 1, limbs);
    memcpy(ways, part_ways, limbs * sizeof *ways);
    int64_t bound = system->site_count, ignored = system->set_count;
    while (check_accept(self, "part")) {
        check_system part = read_part(self, &cut);
        bound += bound_part(self, &part, depth, part_ways, limbs) - part.site_count;
        ignored -= part.set_count;
        check_natural_multiply(self, ways, part_ways, limbs);
        check_release_system(self, &part);
    }
    check_expect(self, "sum");
    REQUIRE(self, !limbs || !ignored, "a count needs every set to lie in a part");
    check_release_incidence(self, &cut.by_first);
    check_release(self, cut.fates);
    check_release(self, cut.is_taken);
    check_release(self, part_ways);
    return bound;
}

/* Releases `system`. */
static int64_t bound_system(checker *self, check_system system, int depth, uint32_t *ways,
                            size_t limbs) {
    int64_t bound = 0;
    while (check_accept(self, "fill")) {
        REQUIRE(self, !limbs, "a fill loses optimal boards, so a count cannot have one");
        bound += read_fills(self, &system);
    }
    bound += bound_parts(self, &system, depth, ways, limbs);
    check_release_system(self, &system);
    return bound;
}

int64_t check_bound_board(checker *self, const check_board *board, check_system sets,
                          uint32_t *ways, size_t limbs) {
    int32_t *fates = check_alloc(self, (size_t)sets.site_count, sizeof *fates);
    int64_t required = 0;
    for (int64_t cell = 0; board->cells && cell < sets.site_count; cell++) {
        if (board->cells[cell] == '#') fates[cell] = CHECK_FATE_EMPTY;
        if (board->cells[cell] == 'X') fates[cell] = CHECK_FATE_X;
        required += board->cells[cell] == 'X';
    }
    check_system system = check_derive_system(self, &sets, fates);
    check_release(self, fates);
    check_release_system(self, &sets);
    return required + bound_system(self, system, 0, ways, limbs);
}

int64_t check_parts_proof(checker *self, const check_board *board) {
    if (check_accept(self, "tiles")) return check_bound_tiles(self, board);
    uint32_t no_ways = 0;
    return check_bound_board(self, board, check_list_sets(self, board), &no_ways, 0);
}

int64_t check_parts_count(checker *self, const check_board *board, const char *digits) {
    size_t limbs = 0;
    const uint32_t *claimed = check_natural_parse(self, digits, &limbs);
    uint32_t *ways = check_natural_ones(self, 1, limbs);
    int64_t bound = check_bound_board(self, board, check_list_sets(self, board), ways, limbs);
    REQUIRE(self, memcmp(ways, claimed, limbs * sizeof *ways) == 0,
            "the count is not the number of boards with %" PRId64 " Xs", bound);
    return bound;
}
