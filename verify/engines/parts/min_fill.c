/* The min-fill order. Two sites are neighbours if they share a constraint, and taking a site away
 * makes all its neighbours neighbours of each other. */
#include "verify/engines/parts/tree.h"

enum { SITE_BITS = 32, DEGREE_BITS = 8 };

static const uint64_t unfit = UINT64_MAX;

typedef struct vertex {
    int32_t *neighbours;
    int32_t degree, room;
    uint64_t mark;
} vertex;

typedef struct graph {
    gc_workspace *space;
    vertex *vertices;
    size_t count;
    int32_t most_width;
    uint64_t mark;
    /* A tournament: site s has the key at `count + s`, and entry k is the least of 2k and 2k + 1.
     */
    uint64_t *keys;
} graph;

/* Gives a site and its neighbours a new mark. */
static void mark_around(graph *self, int32_t site) {
    vertex *centre = &self->vertices[site];
    centre->mark = ++self->mark;
    for (int32_t k = 0; k < centre->degree; k++)
        self->vertices[centre->neighbours[k]].mark = self->mark;
}

/* Adds to the neighbours of a marked site those of `others` that have no mark. */
static gridcert_status link_to(graph *self, int32_t site, const int32_t *others, int32_t count) {
    vertex *from = &self->vertices[site];
    for (int32_t k = 0; k < count; k++) {
        if (self->vertices[others[k]].mark == self->mark) continue;
        if (from->degree == from->room) {
            from->room += from->room + self->most_width + 1;
            GC_RESIZE(self->space, from->neighbours, from->neighbours, from->room);
        }
        self->vertices[others[k]].mark = self->mark;
        from->neighbours[from->degree++] = others[k];
    }
    return gc_workspace_spend(self->space, 2 * (uint64_t)count);
}

static void set_key(graph *self, int32_t site, uint64_t key) {
    size_t at = self->count + (size_t)site;
    self->keys[at] = key;
    for (at /= 2; at > 0; at /= 2) {
        uint64_t left = self->keys[2 * at], right = self->keys[2 * at + 1];
        self->keys[at] = left < right ? left : right;
    }
}

/* The key orders sites by their missing links, then by their degree, then by their number. */
static gridcert_status rate(graph *self, int32_t site) {
    const vertex *centre = &self->vertices[site];
    if (centre->degree > self->most_width) {
        set_key(self, site, unfit);
        return GRIDCERT_OK;
    }
    mark_around(self, site);
    uint64_t degree = (uint64_t)centre->degree, missing = degree * degree, work = 0;
    for (int32_t k = 0; k < centre->degree; k++) {
        const vertex *near = &self->vertices[centre->neighbours[k]];
        for (int32_t j = 0; j < near->degree; j++)
            missing -= self->vertices[near->neighbours[j]].mark == self->mark;
        work += (uint64_t)near->degree;
    }
    set_key(self, site, (missing << DEGREE_BITS | degree) << SITE_BITS | (uint64_t)site);
    return gc_workspace_spend(self->space, work);
}

static gridcert_status build(graph *self, const gc_system *system) {
    gc_incidence incidence;
    GC_TRY(gc_incidence_make(self->space, system, false, &incidence));
    GC_TAKE(self->space, self->vertices, self->count);
    GC_TAKE(self->space, self->keys, 2 * self->count);
    for (int32_t site = 0; site < system->site_count; site++) {
        mark_around(self, site);
        for (int32_t at = incidence.starts[site]; at < incidence.starts[site + 1]; at++) {
            int32_t constraint = incidence.constraints[at];
            GC_TRY(link_to(self, site, gc_members(system, constraint),
                           gc_member_count(system, constraint)));
        }
    }
    gc_incidence_release(self->space, &incidence);
    for (int32_t site = 0; site < system->site_count; site++) GC_TRY(rate(self, site));
    return GRIDCERT_OK;
}

/* Only the neighbours are rated again. The keys of others can be too high, which does no harm. */
static gridcert_status take_away(graph *self, int32_t site) {
    const vertex *gone = &self->vertices[site];
    set_key(self, site, unfit);
    for (int32_t k = 0; k < gone->degree; k++) {
        vertex *near = &self->vertices[gone->neighbours[k]];
        int32_t place = 0;
        while (near->neighbours[place] != site) place++;
        near->neighbours[place] = near->neighbours[--near->degree];
        mark_around(self, gone->neighbours[k]);
        GC_TRY(link_to(self, gone->neighbours[k], gone->neighbours, gone->degree));
    }
    for (int32_t k = 0; k < gone->degree; k++) GC_TRY(rate(self, gone->neighbours[k]));
    return GRIDCERT_OK;
}

gridcert_status gc_order_by_fill(gc_workspace *space, const gc_system *system, int32_t most_width,
                                 int32_t *order, bool *found) {
    *found = false;
    for (int32_t constraint = 0; constraint < system->constraint_count; constraint++)
        if (gc_member_count(system, constraint) > most_width + 1) return GRIDCERT_OK;
    graph self = {.space = space, .count = (size_t)system->site_count, .most_width = most_width};
    GC_TRY(build(&self, system));
    size_t taken = 0;
    while (taken < self.count && self.keys[1] != unfit) {
        order[taken] = (int32_t)(self.keys[1] & UINT32_MAX);
        GC_TRY(take_away(&self, order[taken++]));
    }
    *found = taken == self.count;
    for (size_t site = 0; site < self.count; site++)
        gc_workspace_release(space, self.vertices[site].neighbours);
    gc_workspace_release(space, self.vertices);
    gc_workspace_release(space, self.keys);
    return GRIDCERT_OK;
}
