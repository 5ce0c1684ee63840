/* The rule `parts`: fills, parts, and cases. Each step gives a bound and, for a count, the number
 * of legal fillings with just that many Xs. */
#include "parts.h"

#include "natural.h"
#include "sweep.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_DEPTH = 64 };

typedef struct proof {
    checker *check;
    size_t limbs; /* 0 when nothing is counted. */
    int depth;    /* Of the splits that are open. */
    /* By cell, where sites are named so: its site in the system that was last indexed. */
    int32_t *site_of;
    int64_t cell_count;
} proof;

static int64_t bound_system(proof *self, check_system system, uint32_t *ways);

static void index_sites(const proof *self, const check_system *system) {
    for (int32_t site = 0; self->site_of && site < system->site_count; site++)
        self->site_of[system->cells[site]] = site;
}

static int32_t read_site(const proof *self, const check_system *system) {
    if (!self->site_of) return (int32_t)check_number(self->check, 0, system->site_count - 1);
    const int64_t cell = check_number(self->check, 0, self->cell_count - 1);
    const int32_t site = self->site_of[cell];
    REQUIRE(self->check, site < system->site_count && system->cells[site] == cell,
            "cell %" PRId64 " is no site here", cell);
    return site;
}

static bool has_member(checker *self, const check_system *system, int32_t constraint,
                       int32_t site) {
    check_spend(self, (uint64_t)(system->starts[constraint + 1] - system->starts[constraint]));
    for (int32_t at = system->starts[constraint]; at < system->starts[constraint + 1]; at++)
        if (system->members[at] == site) return true;
    return false;
}

static bool is_only_in_sets(checker *self, const check_system *system,
                            const check_incidence *incidence, int32_t site) {
    for (int32_t at = incidence->starts[site]; system->weights && at < incidence->starts[site + 1];
         at++) {
        const int32_t constraint = incidence->constraints[at];
        check_spend(self, (uint64_t)(system->starts[constraint + 1] - system->starts[constraint]));
        if (!check_is_set(system, constraint)) return false;
    }
    return true;
}

/* Let the undecided site b be only in sets, and in every constraint of site a. A legal filling with
 * no X on a stays legal when a gets one and b is emptied, and is worth no less, unless b is worth
 * more than a. So some optimal filling has an X on a. */
static int64_t read_fills(const proof *self, check_system *system) {
    checker *check = self->check;
    check_incidence incidence = check_list_incidence(check, system, false);
    int32_t *fates = check_alloc(check, (size_t)system->site_count, sizeof *fates);
    const int64_t count = check_number(check, 1, system->site_count);
    int64_t gained = 0;
    index_sites(self, system);
    for (int64_t k = 0; k < count; k++) {
        const int32_t a = read_site(self, system);
        const int32_t b = read_site(self, system);
        REQUIRE(check, fates[a] != CHECK_FATE_X, "site %" PRId32 " is filled twice", a);
        fates[a] = CHECK_FATE_X;
        REQUIRE(check, fates[b] != CHECK_FATE_X, "site %" PRId32 " is filled, so cannot yield", b);
        REQUIRE(check, is_only_in_sets(check, system, &incidence, b),
                "site %" PRId32 " is in more than sets, so cannot yield", b);
        REQUIRE(check, check_worth(system, a) >= check_worth(system, b),
                "site %" PRId32 " is worth more, so cannot yield", b);
        gained += check_worth(system, a);
        for (int32_t at = incidence.starts[a]; at < incidence.starts[a + 1]; at++)
            REQUIRE(check, has_member(check, system, incidence.constraints[at], b),
                    "site %" PRId32 " is in a set without site %" PRId32, a, b);
    }
    check_release_incidence(check, &incidence);
    check_system rest = check_derive_system(check, system, fates);
    check_release(check, fates);
    check_release_system(check, system);
    *system = rest;
    return gained;
}

static int64_t bound_case(proof *self, const check_system *system, int32_t site, int32_t fate,
                          uint32_t *ways) {
    int32_t *fates = check_alloc(self->check, (size_t)system->site_count, sizeof *fates);
    fates[site] = fate;
    const check_system rest = check_derive_system(self->check, system, fates);
    check_release(self->check, fates);
    return check_plus(fate == CHECK_FATE_X ? check_worth(system, site) : 0,
                      bound_system(self, rest, ways));
}

/* Every filling is in just one of the two cases. */
static int64_t bound_split(proof *self, const check_system *system, uint32_t *ways) {
    REQUIRE(self->check, self->depth < MOST_DEPTH, "splits are nested more than %d deep",
            MOST_DEPTH);
    index_sites(self, system);
    const int32_t site = read_site(self, system);
    uint32_t *ways_with = check_natural_ones(self->check, 1, self->limbs);
    self->depth++;
    const int64_t without = bound_case(self, system, site, CHECK_FATE_EMPTY, ways);
    const int64_t with = bound_case(self, system, site, CHECK_FATE_X, ways_with);
    self->depth--;
    if (with > without) memset(ways, 0, self->limbs * sizeof *ways);
    if (with >= without) check_natural_add(ways, ways_with, self->limbs);
    check_release(self->check, ways_with);
    return with > without ? with : without;
}

/* A system as its parts are taken from it. */
typedef struct parts_cut {
    const check_system *system;
    check_incidence by_first;
    int32_t *fates; /* CHECK_FATE_LEFT_OUT, but for the part being read. */
    bool *is_taken;
} parts_cut;

/* A part has the constraints that lie wholly in it. */
static check_system read_part(const proof *self, parts_cut *cut) {
    checker *check = self->check;
    const check_system *system = cut->system;
    check_system part = check_new_system(check, system->weights, system->worth);
    part.worths = system->worths;
    part.site_count = check_number(check, 1, system->site_count);
    int32_t *sites = check_alloc(check, (size_t)part.site_count, sizeof *sites);
    if (system->cells) part.cells = check_alloc(check, (size_t)part.site_count, sizeof *part.cells);
    for (int32_t k = 0; k < part.site_count; k++) {
        sites[k] = read_site(self, system);
        REQUIRE(check, !cut->is_taken[sites[k]], "site %" PRId32 " is listed twice", sites[k]);
        cut->is_taken[sites[k]] = true;
        cut->fates[sites[k]] = k;
        if (system->cells) part.cells[k] = system->cells[sites[k]];
    }
    const int32_t *firsts = cut->by_first.starts;
    for (int32_t k = 0; k < part.site_count; k++)
        for (int32_t at = firsts[sites[k]]; at < firsts[sites[k] + 1]; at++)
            check_carry(check, &part, system, cut->by_first.constraints[at], cut->fates);
    for (int32_t k = 0; k < part.site_count; k++) cut->fates[sites[k]] = CHECK_FATE_LEFT_OUT;
    check_release(check, sites);
    return part;
}

static int64_t bound_part(proof *self, const check_system *part, uint32_t *ways) {
    if (check_accept(self->check, "eliminate"))
        return check_eliminate(self->check, part, ways, self->limbs);
    if (check_accept(self->check, "sweep"))
        return check_sweep(self->check, part, ways, self->limbs);
    check_expect(self->check, "split");
    return bound_split(self, part, ways);
}

/* No part can pass its bound, and a site in no part holds one X at most. If no constraint is
 * ignored, the fillings that reach the sum are just those that reach the bound of each. */
static int64_t bound_parts(proof *self, const check_system *system, uint32_t *ways) {
    checker *check = self->check;
    const size_t size = (size_t)system->site_count, limbs = self->limbs;
    parts_cut cut = {system, check_list_incidence(check, system, true),
                     check_alloc(check, size, sizeof *cut.fates),
                     check_alloc(check, size, sizeof *cut.is_taken)};
    for (size_t site = 0; site < size; site++) cut.fates[site] = CHECK_FATE_LEFT_OUT;
    uint32_t *part_ways = check_natural_ones(check, 1, limbs);
    memcpy(ways, part_ways, limbs * sizeof *ways);

    int64_t bound = system->is_broken ? CHECK_NO_BOARD : 0;
    int64_t ignored = system->constraint_count;
    index_sites(self, system);
    while (check_accept(check, "part")) {
        check_system part = read_part(self, &cut);
        bound = check_plus(bound, bound_part(self, &part, part_ways));
        ignored -= part.constraint_count;
        check_natural_multiply(check, ways, part_ways, limbs);
        check_release_system(check, &part);
    }
    check_expect(check, "sum");
    const bool is_counted = limbs && bound >= 0;
    REQUIRE(check, !is_counted || !ignored, "a count needs every set to lie in a part");
    for (int64_t site = 0; site < system->site_count; site++) {
        if (cut.is_taken[site]) continue;
        REQUIRE(check, !is_counted || check_worth(system, site),
                "a count needs every site that is worth nothing in a part");
        bound = check_plus(bound, check_worth(system, site));
    }

    check_release_incidence(check, &cut.by_first);
    check_release(check, cut.fates);
    check_release(check, cut.is_taken);
    check_release(check, part_ways);
    return bound;
}

/* Releases `system`. */
static int64_t bound_system(proof *self, check_system system, uint32_t *ways) {
    int64_t filled = 0;
    while (check_accept(self->check, "fill")) {
        REQUIRE(self->check, !self->limbs,
                "a fill loses optimal boards, so a count cannot have one");
        filled += read_fills(self, &system);
    }
    const int64_t bound = check_plus(filled, bound_parts(self, &system, ways));
    check_release_system(self->check, &system);
    return bound;
}

int64_t check_bound_system(checker *self, const check_board *board, check_system system,
                           uint32_t *ways, size_t limbs) {
    proof state = {self, limbs, .cell_count = board->length * board->height};
    if (system.cells)
        state.site_of = check_alloc(self, (size_t)state.cell_count, sizeof *state.site_of);
    const int64_t bound = bound_system(&state, system, ways);
    check_release(self, state.site_of);
    return bound;
}

int64_t check_bound_board(checker *self, const check_board *board, uint32_t *ways, size_t limbs) {
    int64_t required = 0;
    const check_system system = check_board_system(self, board, board->rule->is_general, &required);
    return check_plus(required, check_bound_system(self, board, system, ways, limbs));
}

int64_t check_parts_proof(checker *self, const check_board *board) {
    if (!board->model && check_accept(self, "tiles")) return check_bound_tiles(self, board);
    uint32_t no_ways = 0;
    return check_bound_board(self, board, &no_ways, 0);
}

int64_t check_parts_count(checker *self, const check_board *board, const char *digits) {
    size_t limbs = 0;
    const uint32_t *claimed = check_natural_parse(self, digits, &limbs);
    uint32_t *ways = check_natural_ones(self, 1, limbs);
    int64_t bound = check_bound_board(self, board, ways, limbs);
    REQUIRE(self, memcmp(ways, claimed, limbs * sizeof *ways) == 0,
            "the count is not the number of boards with %" PRId64 " Xs", bound);
    return bound;
}
