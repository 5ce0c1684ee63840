#include "models/system/system.h"

bool gc_is_monotone(const gc_system *system, int32_t constraint) {
    for (int32_t k = 0; k < gc_member_count(system, constraint); k++)
        if (gc_weight(system, constraint, k) > 0) return false;
    return gc_barred(system, constraint).low == 0;
}

bool gc_system_is_monotone(const gc_system *system) {
    for (int32_t k = 0; system->weights && k < system->constraint_count; k++)
        if (!gc_is_monotone(system, k)) return false;
    return !system->is_broken;
}

int32_t gc_sum(const gc_system *system, int32_t constraint, const bool *is_x) {
    int32_t sum = 0;
    for (int32_t k = 0; k < gc_member_count(system, constraint); k++)
        sum +=
            gc_counted(gc_weight(system, constraint, k), is_x[gc_members(system, constraint)[k]]);
    return sum;
}

bool gc_system_allows(const gc_system *system, const bool *is_x) {
    for (int32_t k = 0; k < system->constraint_count; k++)
        if (gc_is_barred(gc_barred(system, k), gc_sum(system, k, is_x))) return false;
    return !system->is_broken;
}

int64_t gc_system_worth(const gc_system *system, const bool *is_x) {
    int64_t worth = 0;
    for (int32_t site = 0; site < system->site_count; site++)
        if (!is_x || is_x[site]) worth += system->sites[site].worth;
    return worth;
}

int32_t gc_usual_worth(const gc_system *system) {
    int32_t counted = 0;
    for (int32_t site = 0; site < system->site_count; site++)
        counted += system->sites[site].worth > 0;
    return counted ? (int32_t)(gc_system_worth(system, NULL) / counted) : 1;
}

gc_constraint gc_system_copy(const gc_system *system, int32_t constraint, const int32_t *names,
                             int32_t offset, gc_literal *room) {
    const int32_t size = gc_member_count(system, constraint),
                  *members = gc_members(system, constraint);
    for (int32_t k = 0; k < size; k++)
        room[k] = (gc_literal){names ? names[members[k]] + offset : members[k],
                               gc_weight(system, constraint, k)};
    return (gc_constraint){room, size, gc_barred(system, constraint)};
}

void gc_system_append(gc_system *system, const gc_constraint *constraint) {
    const int32_t start = system->starts[system->constraint_count];
    for (int32_t k = 0; k < constraint->size; k++)
        system->members[start + k] = constraint->literals[k].site;
    for (int32_t k = 0; system->weights && k < constraint->size; k++)
        system->weights[start + k] = constraint->literals[k].weight;
    if (system->barred) system->barred[system->constraint_count] = constraint->barred;
    system->starts[++system->constraint_count] = start + constraint->size;
}
