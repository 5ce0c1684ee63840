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

/* Takes Xs, other than that of `site`, out of each monotone constraint until it holds. */
static void mend(const gc_system *system, int32_t site, bool *is_x) {
    for (int32_t n = 0; n < system->constraint_count; n++) {
        int32_t sum = gc_sum(system, n, is_x);
        if (sum > gc_barred(system, n).high || !gc_is_monotone(system, n)) continue;
        for (int32_t k = 0; k < gc_member_count(system, n) && sum <= gc_barred(system, n).high;
             k++) {
            const int32_t member = gc_members(system, n)[k];
            if (member == site || !is_x[member]) continue;
            is_x[member] = false;
            sum -= gc_weight(system, n, k);
        }
    }
}

gridcert_status gc_reduction_decide(gc_workspace *space, gc_reduction *reduction, int32_t site,
                                    bool holds_x) {
    assert(!reduction->owns_system);
    reduction->is_x[site] = holds_x;
    mend(&reduction->system, site, reduction->is_x);
    int32_t *fates = NULL;
    GC_TAKE(space, fates, reduction->system.site_count);
    fates[site] = holds_x ? GC_FATE_X : GC_FATE_EMPTY;
    return apply(space, reduction, fates);
}

static bool has_member(const gc_system *system, int32_t constraint, int32_t site) {
    for (int32_t k = 0; k < gc_member_count(system, constraint); k++)
        if (gc_members(system, constraint)[k] == site) return true;
    return false;
}

static bool is_only_in_sets(const gc_system *system, const gc_incidence *incidence, int32_t site) {
    for (int32_t at = incidence->starts[site]; system->weights && at < incidence->starts[site + 1];
         at++)
        if (!gc_is_set(system, incidence->constraints[at])) return false;
    return true;
}

/* Another undecided site that is worth no more, is only in sets, and is in every constraint of
 * `site`; NO_SITE if there is none, or no constraint. */
static int32_t find_dominator(const gc_system *system, const gc_incidence *incidence,
                              const int32_t *fates, int32_t site, uint64_t *work) {
    int32_t first = incidence->starts[site], end = incidence->starts[site + 1];
    if (first == end || !is_only_in_sets(system, incidence, site)) return NO_SITE;
    const int32_t size = gc_member_count(system, incidence->constraints[first]);
    if (size > GRIDCERT_MAX_PATTERN_MARKS) *work += (uint64_t)size * (uint64_t)size;
    for (int32_t k = 0; k < size; k++) {
        int32_t other = gc_members(system, incidence->constraints[first])[k], at = first + 1;
        if (other == site || fates[other] == GC_FATE_X ||
            system->sites[other].worth > system->sites[site].worth)
            continue;
        while (at < end && has_member(system, incidence->constraints[at], other)) at++;
        if (at == end && is_only_in_sets(system, incidence, other)) return other;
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
        uint64_t work =
            (uint64_t)(incidence.starts[site + 1] - incidence.starts[site]) * WORK_PER_SET;
        const int32_t dominator = find_dominator(system, &incidence, fates, site, &work);
        GC_TRY(gc_workspace_spend(space, work));
        if (dominator == NO_SITE) continue;
        if (!self->is_x[self->origins[site]]) self->is_x[self->origins[dominator]] = false;
        self->is_x[self->origins[site]] = true;
        fates[site] = GC_FATE_X;
        *pair++ = gc_site_name(system, site, self->names_cells);
        *pair++ = gc_site_name(system, dominator, self->names_cells);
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
    for (int32_t n = 0; n < system->constraint_count; n++) {
        const int32_t *members = gc_members(system, n);
        int32_t size = gc_member_count(system, n);
        if (size == 1 && lone == NO_SITE) lone = members[0];
        if (size == 1) join(labels, lone, members[0]);
        for (int32_t k = 1; k < size; k++) join(labels, members[0], members[k]);
        GC_TRY(gc_workspace_spend(space, (uint64_t)size * WORK_PER_SET));
    }
    *count = 0;
    for (int32_t site = 0; site < system->site_count; site++) {
        if (labels[site] == NO_SITE && !system->sites[site].worth) labels[site] = site;
        if (labels[site] == NO_SITE) continue;
        labels[site] = labels[site] == site ? (*count)++ : labels[labels[site]];
    }
    return GRIDCERT_OK;
}
