#include "verify/engines/parts/scaling.h"

#include "models/base/random.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_PIVOTS = 256, FEW_PIVOTS = 64, FEW_SITES = 2048, ITERATIONS = 60, WORK_PER_MEMBER = 4 };

enum { MOST_SLICES = 256, MOST_SMOOTHINGS = 1000, MEMBERS_TO_SMOOTH = 1 << 24 };

static const double straightening = 0.4;

typedef struct scaling {
    gc_workspace *space;
    const gc_system *system;
    const gc_incidence *incidence;
    int32_t pivots;
    float *table;     /* By site and pivot: the square of the distance, later centred. */
    double *products; /* By two pivots: the sum over the sites of their entries' product. */
    int32_t *hops, *queue, *nearest; /* By site. The last is the hops to the nearest pivot. */
    bool *is_crossed;                /* By constraint. */
} scaling;

static float *entries_of(const scaling *self, int32_t site) {
    return self->table + (size_t)site * (size_t)self->pivots;
}

/* A site that is not reached is one hop past the last that is. */
static void count_hops(const scaling *self, int32_t from) {
    const gc_system *system = self->system;
    const int32_t *starts = self->incidence->starts;
    memset(self->hops, -1, (size_t)system->site_count * sizeof *self->hops);
    memset(self->is_crossed, 0, (size_t)system->constraint_count);
    int32_t queued = 1;
    self->queue[0] = from;
    self->hops[from] = 0;
    for (int32_t taken = 0; taken < queued; taken++) {
        const int32_t site = self->queue[taken];
        for (int32_t n = starts[site]; n < starts[site + 1]; n++) {
            const int32_t constraint = self->incidence->constraints[n];
            if (self->is_crossed[constraint] || !gc_is_local(system, constraint)) continue;
            self->is_crossed[constraint] = true;
            for (int32_t k = 0; k < gc_member_count(system, constraint); k++) {
                const int32_t next = gc_members(system, constraint)[k];
                if (self->hops[next] >= 0) continue;
                self->hops[next] = self->hops[site] + 1;
                self->queue[queued++] = next;
            }
        }
    }
    const int32_t beyond = self->hops[self->queue[queued - 1]] + 1;
    for (int32_t site = 0; site < system->site_count; site++)
        if (self->hops[site] < 0) self->hops[site] = beyond;
}

/* Ties must not favour one end of the numbering, or the pivots would crowd there. */
static bool is_farther(const scaling *self, int32_t site, int32_t other) {
    if (self->nearest[site] != self->nearest[other])
        return self->nearest[site] > self->nearest[other];
    return gc_mix((uint64_t)site) > gc_mix((uint64_t)other);
}

/* Each pivot is as far as can be from those before it. */
static gridcert_status measure(const scaling *self) {
    const gc_system *system = self->system;
    for (int32_t k = 0, pivot = 0; k < self->pivots; k++) {
        count_hops(self, pivot);
        for (int32_t site = 0; site < system->site_count; site++) {
            const int32_t hops = self->hops[site];
            entries_of(self, site)[k] = (float)hops * (float)hops;
            if (!k || hops < self->nearest[site]) self->nearest[site] = hops;
        }
        for (int32_t site = 0; site < system->site_count; site++)
            if (is_farther(self, site, pivot)) pivot = site;
        GC_TRY(gc_workspace_spend(
            self->space, WORK_PER_MEMBER * (uint64_t)system->starts[system->constraint_count]));
    }
    return GRIDCERT_OK;
}

/* Makes each row and each column of the table add up to 0, and then finds the products. */
static gridcert_status centre(const scaling *self) {
    const int32_t sites = self->system->site_count, pivots = self->pivots;
    double means[MOST_PIVOTS] = {0};
    for (int32_t site = 0; site < sites; site++)
        for (int32_t k = 0; k < pivots; k++) means[k] += (double)entries_of(self, site)[k] / sites;
    for (int32_t site = 0; site < sites; site++) {
        float *entries = entries_of(self, site);
        double mean = 0;
        for (int32_t k = 0; k < pivots; k++) mean += (entries[k] - means[k]) / pivots;
        for (int32_t k = 0; k < pivots; k++) entries[k] = (float)(entries[k] - means[k] - mean);
        for (int32_t j = 0; j < pivots; j++)
            for (int32_t k = 0; k < pivots; k++)
                self->products[j * pivots + k] += (double)entries[j] * entries[k];
        GC_TRY(gc_workspace_spend(self->space, (uint64_t)pivots * (uint64_t)pivots));
    }
    return GRIDCERT_OK;
}

static double dot(const double *a, const double *b, int32_t size) {
    double sum = 0;
    for (int32_t k = 0; k < size; k++) sum += a[k] * b[k];
    return sum;
}

/* Finds the products' leading eigenvector, of those at right angles to `other`. Returns the factor
 * that turns a site's share of it into a distance. */
static double find_axis(const scaling *self, const double *other, gc_random *random, double *axis) {
    const int32_t pivots = self->pivots;
    for (int32_t k = 0; k < pivots; k++) axis[k] = (double)gc_random_below(random, 1000);
    double stretch = 0;
    for (int round = 0; round < ITERATIONS; round++) {
        double next[MOST_PIVOTS] = {0};
        for (int32_t k = 0; k < pivots; k++)
            next[k] = dot(self->products + (ptrdiff_t)k * pivots, axis, pivots);
        const double along = dot(next, other, pivots);
        for (int32_t k = 0; k < pivots; k++) next[k] -= along * other[k];
        stretch = sqrt(dot(next, next, pivots));
        if (stretch <= 0) return 0;
        for (int32_t k = 0; k < pivots; k++) axis[k] = next[k] / stretch;
    }
    return 1 / sqrt(sqrt(stretch));
}

static void project(const scaling *self, gc_vector *points) {
    const double none[MOST_PIVOTS] = {0};
    double first[MOST_PIVOTS] = {0}, second[MOST_PIVOTS] = {0};
    gc_random random = {0};
    const double x_factor = find_axis(self, none, &random, first);
    const double y_factor = find_axis(self, first, &random, second);
    for (int32_t site = 0; site < self->system->site_count; site++) {
        points[site] = (gc_vector){0, 0};
        for (int32_t k = 0; k < self->pivots; k++) {
            points[site].x += x_factor * first[k] * entries_of(self, site)[k];
            points[site].y += y_factor * second[k] * entries_of(self, site)[k];
        }
    }
}

gridcert_status gc_scale(gc_workspace *space, const gc_system *system,
                         const gc_incidence *incidence, gc_vector *points) {
    const int32_t sites = system->site_count;
    const int32_t most = sites > FEW_SITES ? FEW_PIVOTS : MOST_PIVOTS;
    scaling self = {space, system, incidence, .pivots = sites < most ? sites : most};
    GC_TAKE(space, self.table, (size_t)sites * (size_t)self.pivots);
    GC_TAKE(space, self.products, self.pivots * self.pivots);
    GC_TAKE(space, self.hops, 3 * (size_t)sites);
    GC_TAKE(space, self.is_crossed, system->constraint_count);
    self.queue = self.hops + sites;
    self.nearest = self.queue + sites;
    GC_TRY(measure(&self));
    GC_TRY(centre(&self));
    project(&self, points);

    gc_workspace_release(space, self.is_crossed);
    gc_workspace_release(space, self.hops);
    gc_workspace_release(space, self.products);
    gc_workspace_release(space, self.table);
    return GRIDCERT_OK;
}

gridcert_status gc_smooth(gc_workspace *space, const gc_system *system,
                          const gc_incidence *incidence, gc_vector *points) {
    gc_vector *middles = NULL;
    GC_TAKE(space, middles, system->constraint_count);
    for (int32_t n = 0; n < system->constraint_count; n++)
        for (int32_t k = 0, size = gc_member_count(system, n); k < size; k++) {
            middles[n].x += points[gc_members(system, n)[k]].x / size;
            middles[n].y += points[gc_members(system, n)[k]].y / size;
        }
    for (int32_t site = 0; site < system->site_count; site++) {
        gc_vector sum = points[site];
        double count = 1;
        for (int32_t k = incidence->starts[site]; k < incidence->starts[site + 1]; k++) {
            const int32_t n = incidence->constraints[k];
            if (!gc_is_local(system, n)) continue;
            sum = (gc_vector){sum.x + middles[n].x, sum.y + middles[n].y};
            count++;
        }
        points[site] = (gc_vector){sum.x / count, sum.y / count};
    }
    gc_workspace_release(space, middles);
    return gc_workspace_spend(space,
                              WORK_PER_MEMBER * (uint64_t)system->starts[system->constraint_count]);
}

/* Takes from each y the mean of its slice of the x axis, and gives the greatest the size 1. */
static void level(const gc_vector *given, int32_t sites, double least, double width,
                  gc_vector *points) {
    struct {
        double sum, count;
    } slices[MOST_SLICES + 1] = {{0}};
    for (int32_t site = 0; site < sites; site++) {
        slices[(int)((given[site].x - least) / width)].sum += points[site].y;
        slices[(int)((given[site].x - least) / width)].count++;
    }
    double most = DBL_MIN;
    for (int32_t site = 0; site < sites; site++) {
        const int slice = (int)((given[site].x - least) / width);
        points[site].y -= slices[slice].sum / slices[slice].count;
        most = fmax(most, fabs(points[site].y));
    }
    for (int32_t site = 0; site < sites; site++)
        points[site] = (gc_vector){given[site].x, points[site].y / most};
}

gridcert_status gc_find_width(gc_workspace *space, const gc_system *system,
                              const gc_incidence *incidence, const gc_vector *given,
                              gc_vector *points) {
    const int32_t sites = system->site_count;
    double least = 0, most = DBL_MIN;
    for (int32_t site = 0; site < sites; site++) {
        least = fmin(least, given[site].x);
        most = fmax(most, given[site].x);
        points[site] = (gc_vector){given[site].x, (double)(gc_mix((uint64_t)site) % 1024)};
    }
    const double slices = fmin(sqrt(sites), MOST_SLICES);
    const int32_t affordable = 1 + MEMBERS_TO_SMOOTH / system->starts[system->constraint_count];
    for (int32_t round = 0; round < MOST_SMOOTHINGS && round < affordable; round++) {
        GC_TRY(gc_smooth(space, system, incidence, points));
        level(given, sites, least, (most - least) / slices, points);
    }
    /* That is a cosine across the width, which a cubic straightens. Its scale is a guess. */
    for (gc_vector *point = points; point < points + sites; point++)
        point->y *= (1 + point->y * point->y * straightening) * (most - least) / 16;
    return GRIDCERT_OK;
}
