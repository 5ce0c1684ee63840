#include "models/system/reduce.h"

#include <assert.h>

/* A round costs as much as the whole system, so rounds end once they fill few of its sites. */
enum { SITES_PER_USEFUL_FILL = 256, WORK_PER_SET = 10, NO_SITE = -1 };

gridcert_status gc_reduction_start(gc_workspace *space, const gc_system *given, bool *is_x,
                                   gc_reduction *reduction) {
    *reduction = (gc_reduction){.system = *given};
    reduction->is_x = is_x;
    GC_TAKE(space, reduction->origins, given->site_count);
    for (int32_t site = 0; site < given->site_count; site++) reduction->origins[site] = site;
    return GRIDCERT_OK;
}

/* Takes away the sites whose fate is not 0, and releases `fates`. */
static gridcert_status apply(gc_workspace *space, gc_reduction *self, int32_t *fates) {
    int32_t count = 0;
    for (int32_t site = 0; site < self->system.site_count; site++) {
        if (fates[site] == GC_FATE_X) self->gained += self->system.sites[site].worth;
        if (fates[site] < 0) continue;
        self->origins[count] = self->origins[site];
        fates[site] = count++;
    }
    gc_system smaller;
    GC_TRY(gc_system_derive(space, &self->system, fates, count, &smaller));
    if (self->owns_system) gc_system_release(space, &self->system);
    self->system = smaller;
    self->owns_system = true;
    gc_workspace_release(space, fates);
    return GRIDCERT_OK;
}

/* Takes an X, other than that of `site`, out of each set that is full. */
static void make_legal(const gc_system *system, int32_t site, bool *is_x) {
    for (int32_t set = 0; set < system->set_count; set++) {
        const int32_t *members = gc_members(system, set);
        int32_t size = gc_member_count(system, set), xs = 0;
        while (xs < size && is_x[members[xs]]) xs++;
        if (xs < size) continue;
        assert(size > 1);
        is_x[members[members[0] == site]] = false;
    }
}

gridcert_status gc_reduction_decide(gc_workspace *space, gc_reduction *reduction, int32_t site,
                                    bool holds_x) {
    assert(!reduction->owns_system);
    reduction->is_x[site] = holds_x;
    make_legal(&reduction->system, site, reduction->is_x);
    int32_t *fates = NULL;
    GC_TAKE(space, fates, reduction->system.site_count);
    fates[site] = holds_x ? GC_FATE_X : GC_FATE_EMPTY;
    return apply(space, reduction, fates);
}

static bool has_member(const gc_system *system, int32_t set, int32_t site) {
    for (int32_t k = 0; k < gc_member_count(system, set); k++)
        if (gc_members(system, set)[k] == site) return true;
    return false;
}

/* Another undecided site that is in every set of `site`; NO_SITE if there is none, or no set. */
static int32_t find_dominator(const gc_system *system, const gc_incidence *incidence,
                              const int32_t *fates, int32_t site) {
    int32_t first = incidence->starts[site], end = incidence->starts[site + 1];
    if (first == end) return NO_SITE;
    for (int32_t k = 0; k < gc_member_count(system, incidence->sets[first]); k++) {
        int32_t other = gc_members(system, incidence->sets[first])[k], at = first + 1;
        if (other == site || fates[other] == GC_FATE_X) continue;
        while (at < end && has_member(system, incidence->sets[at], other)) at++;
        if (at == end) return other;
    }
    return NO_SITE;
}

/* If every set of a site also has the same undecided site, an optimal filling with no X on the
 * first stays legal when it gets one and the second loses its own. Each fill changes which sites
 * are undecided, so they are made one at a time. */
static gridcert_status fill_round(gc_workspace *space, gc_reduction *self, int32_t *filled) {
    const gc_system *system = &self->system;
    gc_incidence incidence;
    int32_t *fates = NULL;
    GC_TRY(gc_incidence_make(space, system, false, &incidence));
    GC_TAKE(space, fates, system->site_count);
    GC_RESIZE(space, self->fills, self->fills,
              self->fill_size + 1 + 2 * (size_t)system->site_count);
    int32_t *pair = self->fills + self->fill_size + 1;
    *filled = 0;
    for (int32_t site = 0; site < system->site_count; site++) {
        assert(system->sites[site].worth == 1);
        uint64_t sets = (uint64_t)(incidence.starts[site + 1] - incidence.starts[site]);
        GC_TRY(gc_workspace_spend(space, sets * WORK_PER_SET));
        int32_t dominator = find_dominator(system, &incidence, fates, site);
        if (dominator == NO_SITE) continue;
        if (!self->is_x[self->origins[site]]) self->is_x[self->origins[dominator]] = false;
        self->is_x[self->origins[site]] = true;
        fates[site] = GC_FATE_X;
        *pair++ = site;
        *pair++ = dominator;
        ++*filled;
    }
    gc_incidence_release(space, &incidence);
    self->fills[self->fill_size] = *filled;
    if (*filled) self->fill_size += 1 + 2 * (size_t)*filled;
    GC_RESIZE(space, self->fills, self->fills, self->fill_size);
    if (*filled) return apply(space, self, fates);
    gc_workspace_release(space, fates);
    return GRIDCERT_OK;
}

gridcert_status gc_reduction_fill(gc_workspace *space, gc_reduction *reduction) {
    int32_t filled = 0;
    do {
        GC_TRY(fill_round(space, reduction, &filled));
    } while (filled > reduction->system.site_count / SITES_PER_USEFUL_FILL);
    return GRIDCERT_OK;
}

static int32_t find_root(int32_t *links, int32_t site) {
    while (links[site] != site) {
        links[site] = links[links[site]];
        site = links[site];
    }
    return site;
}

/* Each site links to one before it in its component, or else to itself. */
static void join(int32_t *links, int32_t one, int32_t other) {
    if (links[one] == NO_SITE) links[one] = one;
    if (links[other] == NO_SITE) links[other] = other;
    one = find_root(links, one);
    other = find_root(links, other);
    if (one < other)
        links[other] = one;
    else
        links[one] = other;
}

gridcert_status gc_label_components(gc_workspace *space, const gc_system *system, int32_t *labels,
                                    int32_t *count) {
    for (int32_t site = 0; site < system->site_count; site++) labels[site] = NO_SITE;
    int32_t lone = NO_SITE;
    for (int32_t set = 0; set < system->set_count; set++) {
        const int32_t *members = gc_members(system, set);
        int32_t size = gc_member_count(system, set);
        if (size == 1 && lone == NO_SITE) lone = members[0];
        if (size == 1) join(labels, lone, members[0]);
        for (int32_t k = 1; k < size; k++) join(labels, members[0], members[k]);
        GC_TRY(gc_workspace_spend(space, (uint64_t)size * WORK_PER_SET));
    }
    *count = 0;
    for (int32_t site = 0; site < system->site_count; site++) {
        if (labels[site] == NO_SITE) continue;
        labels[site] = labels[site] == site ? (*count)++ : labels[labels[site]];
    }
    return GRIDCERT_OK;
}
