#include "verify/engines/sweep/sequence.h"

#include <string.h>

enum { SETS_PER_POLL = 1 << 16 };

static bool make_room(gc_arena *arena, const gc_system *whole, int32_t sites, int32_t sets,
                      int32_t members, gc_sequence *sequence) {
    gc_system *system = &sequence->system;
    *system = *whole;
    system->site_count = sites;
    system->set_count = 0;
    if (!GC_NEW(arena, system->sites, sites) || !GC_NEW(arena, system->starts, sets + 1) ||
        !GC_NEW(arena, system->members, members) ||
        !GC_NEW_ZEROED(arena, sequence->firsts, sites + 1))
        return false;
    system->starts[0] = 0;
    for (int32_t k = 0; k < sites; k++) system->sites[k] = whole->sites[sequence->origins[k]];
    return true;
}

/* Appends a set of `whole`, with each member m renamed `names[m] - 1`. */
static void append_set(gc_system *system, const gc_system *whole, int32_t set,
                       const int32_t *names) {
    int32_t *members = system->members + system->starts[system->set_count];
    const int32_t size = gc_member_count(whole, set);
    for (int32_t k = 0; k < size; k++) {
        const int32_t name = names[gc_members(whole, set)[k]] - 1;
        int32_t place = k;
        for (; place > 0 && members[place - 1] > name; place--) members[place] = members[place - 1];
        members[place] = name;
    }
    system->starts[system->set_count + 1] = system->starts[system->set_count] + size;
    system->set_count++;
}

static int32_t first_member(const gc_system *system, int32_t set, const int32_t *names) {
    int32_t least = INT32_MAX;
    for (int32_t k = system->starts[set]; k < system->starts[set + 1]; k++)
        if (names[system->members[k]] < least) least = names[system->members[k]];
    return least - 1;
}

bool gc_sequence_order(gc_arena *arena, const gc_system *system, int32_t *order,
                       gc_sequence *sequence) {
    const int32_t sites = system->site_count, sets = system->set_count;
    int32_t *names, *sorted;
    sequence->origins = order;
    if (!make_room(arena, system, sites, sets, sets ? system->starts[sets] : 0, sequence) ||
        !GC_NEW_ZEROED(arena, names, sites) || !GC_NEW_ZEROED(arena, sorted, sets))
        return false;
    for (int32_t k = 0; k < sites; k++) names[order[k]] = k + 1;
    int32_t *firsts = sequence->firsts;
    for (int32_t set = 0; set < sets; set++) firsts[first_member(system, set, names)]++;
    for (int32_t site = 0; site < sites; site++) firsts[site + 1] += firsts[site];
    for (int32_t set = sets; set-- > 0;) sorted[--firsts[first_member(system, set, names)]] = set;
    for (int32_t k = 0; k < sets; k++) {
        if (k % SETS_PER_POLL == SETS_PER_POLL - 1 && !gc_meter_poll(arena->meter)) return false;
        append_set(&sequence->system, system, sorted[k], names);
    }
    gc_arena_free(arena, names);
    gc_arena_free(arena, sorted);
    return true;
}

static bool lies_inside(const gc_system *system, int32_t set, const int32_t *local) {
    for (int32_t k = system->starts[set]; k < system->starts[set + 1]; k++)
        if (!local[system->members[k]]) return false;
    return true;
}

bool gc_sequence_select(gc_arena *arena, const gc_sequence *whole, int32_t *sites, int32_t count,
                        int32_t *local, bool *is_kept, gc_sequence *part) {
    const gc_system *all = &whole->system;
    int32_t sets = 0, members = 0;
    for (int32_t k = 0; k < count; k++) local[sites[k]] = k + 1;
    for (int32_t k = 0; k < count; k++)
        for (int32_t set = whole->firsts[sites[k]]; set < whole->firsts[sites[k] + 1]; set++)
            if (lies_inside(all, set, local)) {
                sets++;
                members += gc_member_count(all, set);
            }
    part->origins = sites;
    if (!make_room(arena, all, count, sets, members, part)) return false;
    for (int32_t k = 0; k < count; k++) {
        for (int32_t set = whole->firsts[sites[k]]; set < whole->firsts[sites[k] + 1]; set++)
            if (lies_inside(all, set, local)) {
                append_set(&part->system, all, set, local);
                is_kept[set] = true;
            }
        part->firsts[k + 1] = part->system.set_count;
    }
    for (int32_t k = 0; k < count; k++) local[sites[k]] = 0;
    return gc_meter_poll(arena->meter);
}

bool gc_sequence_alike(const gc_sequence *a, const gc_sequence *b) {
    const gc_system *x = &a->system, *y = &b->system;
    if (x->site_count != y->site_count || x->set_count != y->set_count) return false;
    const size_t sets = (size_t)x->set_count;
    return memcmp(x->starts, y->starts, (sets + 1) * sizeof *x->starts) == 0 &&
           memcmp(x->members, y->members, (size_t)x->starts[sets] * sizeof *x->members) == 0;
}
