/* Making one system from another. */
#include "parts.h"

check_incidence check_list_incidence(checker *self, const check_system *system, bool first_only) {
    const int32_t *starts = system->starts;
    size_t size = (size_t)(first_only ? system->set_count : starts[system->set_count]);
    check_incidence lists = {check_alloc(self, (size_t)system->site_count + 1, sizeof(int32_t)),
                             check_alloc(self, size, sizeof(int32_t))};
    for (int32_t set = 0; set < system->set_count; set++) {
        int32_t end = first_only ? starts[set] + 1 : starts[set + 1];
        for (int32_t at = starts[set]; at < end; at++) lists.starts[system->members[at]]++;
        check_spend(self, 4 * (uint64_t)(end - starts[set]));
    }
    for (int64_t site = 0; site < system->site_count; site++)
        lists.starts[site + 1] += lists.starts[site];
    for (int32_t set = 0; set < system->set_count; set++) {
        int32_t end = first_only ? starts[set] + 1 : starts[set + 1];
        for (int32_t at = starts[set]; at < end; at++)
            lists.sets[--lists.starts[system->members[at]]] = set;
        check_spend(self, 4 * (uint64_t)(end - starts[set]));
    }
    return lists;
}

void check_release_incidence(checker *self, check_incidence *incidence) {
    check_release(self, incidence->starts);
    check_release(self, incidence->sets);
}

check_system check_new_system(checker *self) {
    return (check_system){.starts = check_grow(self, NULL, 0, sizeof(int32_t))};
}

void check_release_system(checker *self, check_system *system) {
    check_release(self, system->starts);
    check_release(self, system->members);
}

void check_add_set(checker *self, check_system *to, const int32_t *members, int32_t size,
                   const int32_t *fates) {
    check_spend(self, 8 * (uint64_t)size);
    for (int32_t k = 0; k < size; k++)
        if (fates[members[k]] == CHECK_FATE_EMPTY) return;
    int32_t start = to->starts[to->set_count], end = start;
    for (int32_t k = 0; k < size; k++) {
        int32_t site = fates[members[k]], place = end;
        if (site == CHECK_FATE_X) continue;
        to->members = check_grow(self, to->members, end++, sizeof *to->members);
        for (; place > start && to->members[place - 1] > site; place--)
            to->members[place] = to->members[place - 1];
        to->members[place] = site;
    }
    REQUIRE(self, end > start, "the Xs that are given fill a forbidden set");
    to->starts = check_grow(self, to->starts, ++to->set_count, sizeof *to->starts);
    to->starts[to->set_count] = end;
}

static bool holds(const check_system *system, int32_t outer, int32_t inner) {
    int32_t wanted = system->starts[inner], end = system->starts[inner + 1];
    for (int32_t at = system->starts[outer]; at < system->starts[outer + 1] && wanted < end; at++)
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
            int32_t other = by_first->sets[k];
            bool is_smaller = starts[other + 1] - starts[other] < starts[set + 1] - starts[set];
            if (is_smaller && holds(system, set, other)) return true;
        }
    }
    return false;
}

/* A set that holds another can only be full if the other is, so it forbids nothing more. */
static void drop_supersets(checker *self, check_system *system) {
    check_incidence by_first = check_list_incidence(self, system, true);
    bool *is_dropped = check_alloc(self, (size_t)system->set_count, sizeof *is_dropped);
    for (int32_t set = 0; set < system->set_count; set++)
        is_dropped[set] = holds_smaller(self, system, &by_first, set);
    int32_t kept = 0, size = 0;
    for (int32_t set = 0; set < system->set_count; set++) {
        if (is_dropped[set]) continue;
        int32_t start = system->starts[set], end = system->starts[set + 1];
        system->starts[kept++] = size;
        for (int32_t at = start; at < end; at++) system->members[size++] = system->members[at];
    }
    system->set_count = kept;
    system->starts[kept] = size;
    check_release_incidence(self, &by_first);
    check_release(self, is_dropped);
}

check_system check_derive_system(checker *self, const check_system *from, int32_t *fates) {
    check_system system = check_new_system(self);
    for (int64_t site = 0; site < from->site_count; site++)
        if (fates[site] >= 0) fates[site] = (int32_t)system.site_count++;
    for (int64_t set = 0; set < from->set_count; set++)
        check_add_set(self, &system, from->members + from->starts[set],
                      from->starts[set + 1] - from->starts[set], fates);
    drop_supersets(self, &system);
    return system;
}
