/* Making one system from another. */
#include "parts.h"

check_incidence check_list_incidence(checker *self, const check_system *system, bool first_only) {
    const int32_t *starts = system->starts;
    size_t size =
        (size_t)(first_only ? system->constraint_count : starts[system->constraint_count]);
    check_incidence lists = {check_alloc(self, (size_t)system->site_count + 1, sizeof(int32_t)),
                             check_alloc(self, size, sizeof(int32_t))};
    for (int32_t n = 0; n < system->constraint_count; n++) {
        int32_t end = first_only ? starts[n] + 1 : starts[n + 1];
        for (int32_t at = starts[n]; at < end; at++) lists.starts[system->members[at]]++;
        check_spend(self, 4 * (uint64_t)(end - starts[n]));
    }
    for (int64_t site = 0; site < system->site_count; site++)
        lists.starts[site + 1] += lists.starts[site];
    for (int32_t n = 0; n < system->constraint_count; n++) {
        int32_t end = first_only ? starts[n] + 1 : starts[n + 1];
        for (int32_t at = starts[n]; at < end; at++)
            lists.constraints[--lists.starts[system->members[at]]] = n;
        check_spend(self, 4 * (uint64_t)(end - starts[n]));
    }
    return lists;
}

void check_release_incidence(checker *self, check_incidence *incidence) {
    check_release(self, incidence->starts);
    check_release(self, incidence->constraints);
}

static bool holds(const check_system *system, int32_t outer, int32_t inner) {
    int32_t wanted = system->starts[inner], end = system->starts[inner + 1];
    for (int32_t at = system->starts[outer]; at < system->starts[outer + 1] && wanted < end &&
                                             system->members[at] <= system->members[wanted];
         at++)
        wanted += system->members[at] == system->members[wanted];
    return wanted == end;
}

static bool holds_smaller(checker *self, const check_system *system,
                          const check_incidence *by_first, int32_t set) {
    const int32_t *starts = system->starts;
    for (int32_t at = starts[set]; at < starts[set + 1]; at++) {
        int32_t first = by_first->starts[system->members[at]];
        int32_t end = by_first->starts[system->members[at] + 1];
        check_spend(self, 4 * (uint64_t)(end - first));
        for (int32_t k = first; k < end; k++) {
            int32_t other = by_first->constraints[k];
            bool is_smaller = starts[other + 1] - starts[other] < starts[set + 1] - starts[set];
            if (is_smaller && holds(system, set, other) && check_is_set(system, other)) return true;
        }
    }
    return false;
}

/* A set that holds another can only be full if the other is, so it forbids nothing more. */
static void drop_supersets(checker *self, check_system *system) {
    check_incidence by_first = check_list_incidence(self, system, true);
    bool *is_dropped = check_alloc(self, (size_t)system->constraint_count, sizeof *is_dropped);
    for (int32_t n = 0; n < system->constraint_count; n++)
        is_dropped[n] = check_is_set(system, n) && holds_smaller(self, system, &by_first, n);

    int32_t kept = 0, size = 0;
    for (int32_t n = 0; n < system->constraint_count; n++) {
        if (is_dropped[n]) continue;
        const int32_t start = system->starts[n], end = system->starts[n + 1];
        if (system->barred) system->barred[kept] = system->barred[n];
        system->starts[kept++] = size;
        for (int32_t at = start; at < end; at++, size++) {
            system->members[size] = system->members[at];
            if (system->weights) system->weights[size] = system->weights[at];
        }
    }
    system->constraint_count = kept;
    system->starts[kept] = size;
    check_release_incidence(self, &by_first);
    check_release(self, is_dropped);
}

static void tidy(checker *self, check_system *system, const check_system *from) {
    system->is_broken |= from->is_broken;
    if (system->is_broken) system->constraint_count = 0;
    drop_supersets(self, system);
}

check_system check_derive_system(checker *self, const check_system *from, int32_t *fates) {
    check_system system = check_new_system(self, from->weights, from->worth);
    system.worths = from->worths;
    if (from->cells)
        system.cells = check_alloc(self, (size_t)from->site_count, sizeof *system.cells);
    for (int64_t site = 0; site < from->site_count; site++) {
        if (fates[site] < 0) continue;
        if (from->cells) system.cells[system.site_count] = from->cells[site];
        fates[site] = (int32_t)system.site_count++;
    }
    for (int64_t n = 0; n < from->constraint_count; n++) check_carry(self, &system, from, n, fates);
    tidy(self, &system, from);
    return system;
}

/* Where two literals of a site are opposite, the weight of the lighter is in every sum. */
static void carry_merged(checker *self, check_system *to, const check_system *from,
                         int64_t constraint, const int32_t *orbits, int32_t *weights) {
    const int32_t start = from->starts[constraint], end = from->starts[constraint + 1];
    check_constraint merged = {.terms = check_terms(self, end - start)};
    int32_t always = 0;
    for (int32_t at = start; at < end; at++) {
        weights[orbits[from->members[at]]] += check_weight(from, at);
        always += check_counted(check_weight(from, at), 0);
    }
    for (int32_t at = start; at < end; at++) {
        const int32_t orbit = orbits[from->members[at]];
        if (weights[orbit]) merged.terms[merged.size++] = (check_term){orbit, weights[orbit]};
        always -= check_counted(weights[orbit], 0);
        weights[orbit] = 0;
    }
    const check_range barred = check_barred(from, constraint);
    merged.barred = (check_range){barred.low - always, barred.high - always};
    check_spend(self, 4 * (uint64_t)(end - start));
    check_add_constraint(self, to, merged);
}

check_system check_quotient(checker *self, const check_system *from, const int32_t *images,
                            int32_t *worths) {
    const size_t size = (size_t)from->site_count;
    check_system system = check_new_system(self, from->weights, 0);
    system.worths = worths;
    system.cells = check_alloc(self, size, sizeof *system.cells);
    int32_t *orbits = check_alloc(self, size, sizeof *orbits);
    int32_t *weights = check_alloc(self, size, sizeof *weights);
    for (size_t site = 0; site < size; site++) orbits[site] = -1;
    for (int32_t first = 0; first < from->site_count; first++) {
        if (orbits[first] >= 0) continue;
        for (int32_t site = first; orbits[site] < 0; site = images[site]) {
            orbits[site] = (int32_t)system.site_count;
            worths[from->cells[first]] += (int32_t)check_worth(from, site);
        }
        system.cells[system.site_count++] = from->cells[first];
    }
    for (int64_t n = 0; n < from->constraint_count; n++)
        carry_merged(self, &system, from, n, orbits, weights);
    check_release(self, orbits);
    check_release(self, weights);
    tidy(self, &system, from);
    return system;
}

check_system check_board_system(checker *self, const check_board *board, bool names_cells,
                                int64_t *required) {
    check_system laid = check_lay(self, board);
    const size_t size = (size_t)laid.site_count;
    if (board->rule->is_flat) laid.worth = 0;
    if (names_cells) laid.cells = check_alloc(self, size, sizeof *laid.cells);
    for (int32_t cell = 0; names_cells && cell < laid.site_count; cell++) laid.cells[cell] = cell;

    int32_t *fates = check_alloc(self, size, sizeof *fates);
    *required = 0;
    for (size_t cell = 0; board->cells && cell < size; cell++) {
        if (board->cells[cell] != '.')
            fates[cell] = board->cells[cell] == 'X' ? CHECK_FATE_X : CHECK_FATE_EMPTY;
        if (board->cells[cell] == 'X') *required += laid.worth;
    }
    const check_system system = check_derive_system(self, &laid, fates);
    check_release(self, fates);
    check_release_system(self, &laid);
    return system;
}
