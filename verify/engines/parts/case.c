/* Building the tree of cases and parts, and passing bounds up it. */
#include "verify/engines/parts/case.h"

#include "models/system/reduce.h"

#include <assert.h>
#include <string.h>

enum { WORK_PER_MEMBER = 4, WORK_PER_PART = 500 };

/* Counts each part's sites and constraints, and gives it blocks for them, which it leaves empty. */
static gridcert_status size_parts(gc_workspace *space, gc_proof_case *self, const gc_system *system,
                                  const int32_t *labels) {
    int32_t *member_counts = NULL;
    GC_TAKE(space, self->parts, self->part_count);
    GC_TAKE(space, member_counts, self->part_count);
    for (int32_t site = 0; site < system->site_count; site++)
        if (labels[site] >= 0) self->parts[labels[site]].system.site_count++;
    for (int32_t n = 0; n < system->constraint_count; n++) {
        int32_t label = labels[gc_members(system, n)[0]];
        self->parts[label].system.constraint_count++;
        member_counts[label] += gc_member_count(system, n);
    }
    for (int32_t label = 0; label < self->part_count; label++) {
        gc_part *part = &self->parts[label];
        const gc_system sizes = part->system;
        part->parent = self;
        part->kept_lower = GC_NO_BOARD;
        GC_TRY(gc_system_reserve(space, system, sizes.site_count, sizes.constraint_count,
                                 member_counts[label], &part->system));
        GC_TAKE(space, part->numbers, sizes.site_count);
        GC_TAKE(space, part->bounds.is_x, sizes.site_count);
        GC_TRY(gc_workspace_spend(space, WORK_PER_PART));
    }
    gc_workspace_release(space, member_counts);
    return GRIDCERT_OK;
}

/* `places` gets each site's number in its part. A site in no part can always hold an X. */
static void deal_sites(gc_proof_case *self, const gc_system *system, const int32_t *labels,
                       int32_t *places) {
    for (int32_t site = 0; site < system->site_count; site++) {
        bool *is_x = &self->bounds.is_x[self->origins[site]];
        int32_t worth = system->sites[site].worth;
        if (labels[site] < 0) {
            *is_x = true;
            self->gained += worth;
            continue;
        }
        gc_part *part = &self->parts[labels[site]];
        int32_t place = part->system.site_count++;
        places[site] = place;
        part->system.sites[place] = system->sites[site];
        part->numbers[place] = site;
        part->bounds.is_x[place] = *is_x;
        part->bounds.lower += *is_x ? worth : 0;
        part->bounds.upper += worth;
        part->sweep_upper += worth;
    }
}

static gridcert_status cut_into_parts(gc_workspace *space, gc_proof_case *self,
                                      const gc_system *system) {
    int32_t *labels = NULL, *places = NULL;
    GC_TAKE(space, labels, system->site_count);
    GC_TAKE(space, places, system->site_count);
    GC_TRY(gc_label_components(space, system, labels, &self->part_count));
    GC_TRY(size_parts(space, self, system, labels));
    deal_sites(self, system, labels, places);
    gc_literal *room = NULL;
    GC_TAKE(space, room, system->site_count);
    for (int32_t n = 0; n < system->constraint_count; n++) {
        const gc_constraint copy = gc_system_copy(system, n, places, 0, room);
        gc_system_append(&self->parts[labels[gc_members(system, n)[0]]].system, &copy);
        GC_TRY(gc_workspace_spend(space, (uint64_t)copy.size * WORK_PER_MEMBER));
    }
    for (gc_part *part = self->parts; part < self->parts + self->part_count; part++)
        if (!gc_system_allows(&part->system, part->bounds.is_x)) part->bounds.lower = GC_NO_BOARD;
    gc_workspace_release(space, room);
    gc_workspace_release(space, labels);
    gc_workspace_release(space, places);
    return GRIDCERT_OK;
}

/* The root if `parent` is NULL, or else a case of its split site. `first` may be NULL. */
static gridcert_status make_case(gc_parts_solver *solver, gc_part *parent, bool holds_x,
                                 const bool *first, gc_proof_case **made) {
    gc_workspace *space = &solver->space;
    const gc_system *given = parent ? &parent->system : &solver->system;
    gc_proof_case *self = NULL;
    GC_TAKE(space, self, 1);
    GC_TAKE(space, self->bounds.is_x, given->site_count);
    if (first) memcpy(self->bounds.is_x, first, (size_t)given->site_count);

    gc_reduction reduction;
    GC_TRY(gc_reduction_start(space, given, self->bounds.is_x, &reduction));
    reduction.names_cells = solver->names_cells;
    if (parent) GC_TRY(gc_reduction_decide(space, &reduction, parent->split_site, holds_x));
    /* The cases in a work folder number their sites as the fills leave them. */
    const bool fills = solver->shard || gc_tuning(&space->meter.budget.options, GC_FILL);
    if (!solver->keeps_all && fills) GC_TRY(gc_reduction_fill(space, &reduction));
    self->parent = parent;
    self->depth = parent ? parent->parent->depth + 1 : 0;
    self->number = -1;
    self->is_stored = parent && parent->parent->is_stored;
    self->written_upper = self->kept_upper = INT64_MAX;
    self->gained = reduction.gained;
    self->origins = reduction.origins;
    self->fills = reduction.fills;
    self->fill_size = reduction.fill_size;
    if (reduction.system.is_broken)
        self->gained = GC_NO_BOARD;
    else
        GC_TRY(cut_into_parts(space, self, &reduction.system));
    if (reduction.owns_system) gc_system_release(space, &reduction.system);
    gc_case_gather(self);
    *made = self;
    return GRIDCERT_OK;
}

gridcert_status gc_solver_plant(gc_parts_solver *solver, const bool *first) {
    return make_case(solver, NULL, false, first, &solver->root);
}

gridcert_status gc_part_split(gc_parts_solver *solver, gc_part *part, int32_t site) {
    assert(!part->cases[0] && part->parent->depth < GC_MOST_DEPTH);
    gc_proof_case *without = NULL, *with = NULL;
    part->split_site = site;
    GC_TRY(make_case(solver, part, false, part->bounds.is_x, &without));
    GC_TRY(make_case(solver, part, true, part->bounds.is_x, &with));
    part->cases[0] = without;
    part->cases[1] = with;
    gc_part_gather(part);
    return GRIDCERT_OK;
}

void gc_part_spread(const gc_part *part, bool *of_case) {
    for (int32_t site = 0; site < part->system.site_count; site++)
        of_case[part->parent->origins[part->numbers[site]]] = part->bounds.is_x[site];
}

void gc_case_gather(gc_proof_case *self) {
    if (self->is_collapsed) return;
    self->bounds.lower = self->bounds.upper = self->gained;
    for (int32_t k = 0; k < self->part_count; k++) {
        const gc_part *part = &self->parts[k];
        self->bounds.lower = gc_plus(self->bounds.lower, part->bounds.lower);
        self->bounds.upper = gc_plus(self->bounds.upper, part->bounds.upper);
        gc_part_spread(part, self->bounds.is_x);
    }
    if (self->written_upper < self->bounds.upper) self->bounds.upper = self->written_upper;
}

void gc_part_gather(gc_part *part) {
    int64_t upper = GC_NO_BOARD;
    for (int side = 0; side < 2; side++) {
        const gc_bounds *bounds = &part->cases[side]->bounds;
        if (bounds->upper > upper) upper = bounds->upper;
        if (bounds->lower <= part->bounds.lower) continue;
        part->bounds.lower = bounds->lower;
        memcpy(part->bounds.is_x, bounds->is_x, (size_t)part->system.site_count);
    }
    part->method = upper <= part->sweep_upper ? GC_PART_SPLIT : GC_PART_SWEPT;
    part->bounds.upper = upper <= part->sweep_upper ? upper : part->sweep_upper;
}
