#include "verify/engines/sweep/sequence.h"

#include <string.h>

enum { MEMBERS_PER_POLL = 1 << 18 };

static bool make_room(gc_arena *arena, const gc_system *whole, int32_t sites, int32_t constraints,
                      int32_t members, gc_sequence *sequence) {
    gc_system *system = &sequence->system;
    *system = *whole;
    system->site_count = sites;
    system->constraint_count = 0;
    if (!GC_NEW(arena, system->sites, sites) || !GC_NEW(arena, system->starts, constraints + 1) ||
        !GC_NEW(arena, system->members, members) ||
        !GC_NEW_ZEROED(arena, sequence->firsts, sites + 1))
        return false;
    if (whole->weights &&
        (!GC_NEW(arena, system->weights, members) || !GC_NEW(arena, system->barred, constraints)))
        return false;
    system->starts[0] = 0;
    for (int32_t k = 0; k < sites; k++) system->sites[k] = whole->sites[sequence->origins[k]];
    return true;
}

/* Appends a constraint of `whole`, with each member m renamed `names[m] - 1`. `room` has a literal
 * for each site. */
static void append(gc_system *system, const gc_system *whole, int32_t constraint,
                   const int32_t *names, gc_literal *room) {
    gc_constraint copy = gc_system_copy(whole, constraint, names, -1, room);
    gc_constraint_sort(&copy);
    gc_system_append(system, &copy);
}

static int32_t first_member(const gc_system *system, int32_t constraint, const int32_t *names) {
    int32_t least = INT32_MAX;
    for (int32_t k = system->starts[constraint]; k < system->starts[constraint + 1]; k++)
        if (names[system->members[k]] < least) least = names[system->members[k]];
    return least - 1;
}

bool gc_sequence_order(gc_arena *arena, const gc_system *system, int32_t *order,
                       gc_sequence *sequence) {
    const int32_t sites = system->site_count, constraints = system->constraint_count;
    int32_t *names, *sorted;
    gc_literal *room;
    sequence->origins = order;
    if (!make_room(arena, system, sites, constraints, constraints ? system->starts[constraints] : 0,
                   sequence) ||
        !GC_NEW_ZEROED(arena, names, sites) || !GC_NEW_ZEROED(arena, sorted, constraints) ||
        !GC_NEW(arena, room, sites))
        return false;
    for (int32_t k = 0; k < sites; k++) names[order[k]] = k + 1;
    int32_t *firsts = sequence->firsts;
    for (int32_t constraint = 0; constraint < constraints; constraint++) {
        firsts[first_member(system, constraint, names)]++;
        if (!gc_meter_poll_at(arena->meter, constraint)) return false;
    }
    for (int32_t site = 0; site < sites; site++) firsts[site + 1] += firsts[site];
    for (int32_t constraint = constraints; constraint-- > 0;) {
        sorted[--firsts[first_member(system, constraint, names)]] = constraint;
        if (!gc_meter_poll_at(arena->meter, constraint)) return false;
    }
    for (int32_t k = 0, polled = 0; k < constraints; k++) {
        append(&sequence->system, system, sorted[k], names, room);
        if (sequence->system.starts[k + 1] - polled < MEMBERS_PER_POLL) continue;
        if (!gc_meter_poll(arena->meter)) return false;
        polled = sequence->system.starts[k + 1];
    }
    gc_arena_free(arena, room);
    gc_arena_free(arena, names);
    gc_arena_free(arena, sorted);
    return true;
}

static bool lies_inside(const gc_system *system, int32_t constraint, const int32_t *local) {
    for (int32_t k = system->starts[constraint]; k < system->starts[constraint + 1]; k++)
        if (!local[system->members[k]]) return false;
    return true;
}

bool gc_sequence_select(gc_arena *arena, const gc_sequence *whole, int32_t *sites, int32_t count,
                        int32_t *local, bool *is_kept, gc_sequence *part) {
    const gc_system *all = &whole->system;
    int32_t constraints = 0, members = 0;
    for (int32_t k = 0; k < count; k++) local[sites[k]] = k + 1;
    for (int32_t k = 0; k < count; k++)
        for (int32_t constraint = whole->firsts[sites[k]]; constraint < whole->firsts[sites[k] + 1];
             constraint++)
            if (lies_inside(all, constraint, local)) {
                constraints++;
                members += gc_member_count(all, constraint);
            }
    part->origins = sites;
    gc_literal *room;
    if (!make_room(arena, all, count, constraints, members, part) || !GC_NEW(arena, room, count))
        return false;
    for (int32_t k = 0; k < count; k++) {
        for (int32_t constraint = whole->firsts[sites[k]]; constraint < whole->firsts[sites[k] + 1];
             constraint++)
            if (lies_inside(all, constraint, local)) {
                append(&part->system, all, constraint, local, room);
                is_kept[constraint] = true;
            }
        part->firsts[k + 1] = part->system.constraint_count;
    }
    for (int32_t k = 0; k < count; k++) local[sites[k]] = 0;
    gc_arena_free(arena, room);
    return gc_meter_poll(arena->meter);
}

bool gc_sequence_alike(const gc_sequence *a, const gc_sequence *b) {
    const gc_system *x = &a->system, *y = &b->system;
    if (x->site_count != y->site_count || x->constraint_count != y->constraint_count) return false;
    const size_t count = (size_t)x->constraint_count, members = (size_t)x->starts[count];
    if (memcmp(x->starts, y->starts, (count + 1) * sizeof *x->starts) != 0 ||
        memcmp(x->members, y->members, members * sizeof *x->members) != 0)
        return false;
    return !x->weights || (memcmp(x->weights, y->weights, members * sizeof *x->weights) == 0 &&
                           memcmp(x->barred, y->barred, count * sizeof *x->barred) == 0);
}
