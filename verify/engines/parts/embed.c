/* Scaling puts the sites of a grid on a bent copy of it. Near the middle, the steps between the
 * sites of a constraint show the two ways in which lanes run, and how far apart they are. Lanes are
 * then numbered from the middle outwards, each site by those next to it, so the bend does no harm.
 */
#include "verify/engines/parts/embed.h"

#include "models/base/random.h"
#include "verify/engines/parts/scaling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_STEPS = 1024,
    DIRECTIONS = 48,
    SPACINGS = 24,
    MOST_STRETCH = 16,
    VIEWS = 2, /* That of scaling, and the same with its width found afresh. */
    SMOOTHINGS = 2,
    PASSES = 3,
    REACH = 8,
    OFFSETS = (2 * REACH + 1) * (2 * REACH + 1),
    RARE = 12, /* So many times rarer than the commonest offset. */
    WORK_PER_STEP = 4
};

/* The spacings that are tried, in units of the usual step. */
static const double widest_spacing = 1.25, spacing_ratio = 0.93;

/* A worse fit may be chance; and the two ways of lanes have no greater cosine between them. */
static const double least_fit = 0.25, most_cosine = 0.75;

typedef struct ranked {
    double distance;
    int32_t site;
} ranked;

typedef struct embedding {
    gc_workspace *space;
    gc_system *system;
    gc_incidence incidence;
    gc_vector *points;
    ranked *outwards;
    bool *is_placed;
    gc_vector *steps;
    int32_t step_count;
    double usual_step;
    gc_vector across_columns, across_rows;
    int64_t offsets[OFFSETS + 1], commonest; /* How many neighbours the last pass put at each. */
} embedding;

static double dot(gc_vector a, gc_vector b) {
    return a.x * b.x + a.y * b.y;
}

static gc_vector step_between(const embedding *self, int32_t from, int32_t to) {
    const gc_vector *points = self->points;
    return (gc_vector){points[to].x - points[from].x, points[to].y - points[from].y};
}

static int compare_ranked(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    if (a->distance < b->distance) return -1;
    return a->distance > b->distance ? 1 : a->site - b->site;
}

typedef void neighbour_taker(embedding *self, int32_t site, int32_t neighbour, void *context);

/* A neighbour comes once for each local constraint that it shares with the site. */
static gridcert_status visit_neighbours(embedding *self, int32_t site, neighbour_taker *take,
                                        void *context) {
    for (int32_t n = self->incidence.starts[site]; n < self->incidence.starts[site + 1]; n++) {
        const int32_t constraint = self->incidence.constraints[n];
        const int32_t *members = gc_members(self->system, constraint);
        const int32_t size = gc_member_count(self->system, constraint);
        if (!gc_is_local(self->system, constraint)) continue;
        for (int32_t k = 0; k < size; k++)
            if (members[k] != site) take(self, site, members[k], context);
        GC_TRY(gc_workspace_spend(self->space, (uint64_t)size * WORK_PER_STEP));
    }
    return GRIDCERT_OK;
}

static void add_step(embedding *self, int32_t site, int32_t neighbour, void *context) {
    (void)context;
    if (self->step_count < MOST_STEPS)
        self->steps[self->step_count++] = step_between(self, site, neighbour);
}

/* Scaling shrinks the shorter side of a grid, so y is stretched until steps go as far along it. */
static gridcert_status sample_steps(embedding *self) {
    const int32_t sites = self->system->site_count;
    self->step_count = 0;
    for (int32_t k = 0; k < sites / 2 && self->step_count < MOST_STEPS; k++)
        GC_TRY(visit_neighbours(self, self->outwards[k].site, add_step, NULL));
    gc_vector squares = {0, 0};
    for (const gc_vector *step = self->steps; step < self->steps + self->step_count; step++)
        squares = (gc_vector){squares.x + step->x * step->x, squares.y + step->y * step->y};
    const double stretch = squares.y > 0 ? fmin(sqrt(squares.x / squares.y), MOST_STRETCH) : 1;
    double farthest = 0;
    for (int32_t k = 0; k < self->step_count; k++) self->steps[k].y *= stretch;
    for (gc_vector *point = self->points; point < self->points + sites; point++) {
        point->y *= stretch;
        farthest = fmax(farthest, dot(*point, *point));
    }
    /* Sites that lie on one point must not make the lanes many more than the sites. */
    self->usual_step =
        fmax(sqrt((squares.x + stretch * stretch * squares.y) / (self->step_count + 1)),
             sqrt(farthest) / sites);
    return GRIDCERT_OK;
}

/* A step crosses `dot(step, across)` lanes. 1 if those are all whole numbers; about 0 by chance. */
static double fit_of(const embedding *self, gc_vector across) {
    double miss = 0;
    for (int32_t k = 0; k < self->step_count; k++) {
        const double lanes = dot(self->steps[k], across);
        miss += fabs(lanes - rint(lanes));
    }
    return 1 - 4 * miss / self->step_count;
}

/* The lanes that fit best, of those that are far from parallel to the `other`s; and of equal ones,
 * the widest. Where none fit, the system is no grid, and `otherwise` is the way across. */
static gc_vector find_lanes(const embedding *self, gc_vector other, gc_vector otherwise) {
    const double half_step = self->usual_step / 2;
    gc_vector best = {otherwise.x / half_step, otherwise.y / half_step};
    double best_fit = least_fit;
    for (int turn = 0; turn < DIRECTIONS; turn++) {
        const double y = 2.0 * turn / DIRECTIONS - 1;
        const gc_vector way = {1 - fabs(y), y};
        const double length = sqrt(dot(way, way));
        if (fabs(dot(way, other)) > most_cosine * length * sqrt(dot(other, other))) continue;
        double spacing = widest_spacing;
        for (int k = 0; k < SPACINGS; k++) {
            const double factor = 1 / (length * spacing * self->usual_step);
            const gc_vector across = {way.x * factor, way.y * factor};
            const double fit = fit_of(self, across) * sqrt(sqrt(spacing));
            if (fit > best_fit) {
                best_fit = fit;
                best = across;
            }
            spacing *= spacing_ratio;
        }
    }
    return best;
}

/* Where a site's neighbours say that it lies. */
typedef struct poll {
    double column, row, weight;
} poll;

static void ask_neighbour(embedding *self, int32_t site, int32_t neighbour, void *context) {
    poll *votes = context;
    if (!self->is_placed[neighbour]) return;
    const gc_vector step = step_between(self, neighbour, site);
    const double columns = dot(step, self->across_columns), rows = dot(step, self->across_rows);
    const double square = 1 + columns * columns + rows * rows, weight = 1 / (square * square);
    votes->column += weight * (self->system->sites[neighbour].column + columns);
    votes->row += weight * (self->system->sites[neighbour].row + rows);
    votes->weight += weight;
}

/* Its number in `offsets`; one past the last if it is too long. */
static size_t offset_between(const embedding *self, int32_t site, int32_t neighbour) {
    const gc_site *a = &self->system->sites[site], *b = &self->system->sites[neighbour];
    const int32_t down = b->row - a->row, right = b->column - a->column;
    if (abs(down) > REACH || abs(right) > REACH) return OFFSETS;
    return (size_t)(down + REACH) * (2 * REACH + 1) + (size_t)(right + REACH);
}

static void count_offset(embedding *self, int32_t site, int32_t neighbour, void *context) {
    (void)context;
    const size_t offset = offset_between(self, site, neighbour);
    if (offset < OFFSETS && ++self->offsets[offset] > self->commonest)
        self->commonest = self->offsets[offset];
}

static void charge_if_rare(embedding *self, int32_t site, int32_t neighbour, void *cost) {
    const int64_t count = self->offsets[offset_between(self, site, neighbour)];
    *(double *)cost += self->is_placed[neighbour] && RARE * count < self->commonest;
}

/* Of the cells round the voted place, takes the one at the fewest rare offsets from neighbours. */
static gridcert_status place(embedding *self, int32_t site) {
    poll votes = {0, 0, 0};
    GC_TRY(visit_neighbours(self, site, ask_neighbour, &votes));
    if (votes.weight <= 0) {
        const gc_vector far = step_between(self, self->outwards[0].site, site);
        votes = (poll){dot(far, self->across_columns), dot(far, self->across_rows), 1};
    }
    const double row = votes.row / votes.weight, column = votes.column / votes.weight;
    gc_site *tried = &self->system->sites[site], best = *tried;
    double least = INFINITY;
    for (int k = 0; k < 9; k++) {
        tried->row = (int32_t)rint(row) + k / 3 - 1;
        tried->column = (int32_t)rint(column) + k % 3 - 1;
        double cost = fabs(tried->row - row) + fabs(tried->column - column);
        if (self->commonest && cost < least)
            GC_TRY(visit_neighbours(self, site, charge_if_rare, &cost));
        if (cost >= least) continue;
        least = cost;
        best = *tried;
    }
    *tried = best;
    self->is_placed[site] = true;
    return GRIDCERT_OK;
}

static gridcert_status number_lanes(embedding *self) {
    gc_system *system = self->system;
    const gc_vector first = find_lanes(self, (gc_vector){0, 0}, (gc_vector){1, 0});
    const double length = sqrt(dot(first, first));
    self->across_columns = first;
    self->across_rows = find_lanes(self, first, (gc_vector){-first.y / length, first.x / length});
    for (int pass = 0; pass < PASSES; pass++) {
        memset(self->offsets, 0, sizeof self->offsets);
        self->commonest = 0;
        for (int32_t k = 0; pass && k < system->site_count / 2; k++)
            GC_TRY(visit_neighbours(self, self->outwards[k].site, count_offset, NULL));
        memset(self->is_placed, 0, (size_t)system->site_count);
        for (int32_t k = 0; k < system->site_count; k++)
            GC_TRY(place(self, self->outwards[k].site));
    }
    return GRIDCERT_OK;
}

static int compare_words(const void *first, const void *second) {
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static double count_distinct(uint64_t *words, int32_t count) {
    qsort(words, (size_t)count, sizeof *words, compare_words);
    int32_t distinct = 1;
    for (int32_t k = 1; k < count; k++) distinct += words[k] != words[k - 1];
    return distinct;
}

static uint64_t hash_of(int32_t row, int32_t column) {
    return gc_mix((uint64_t)(uint32_t)row << 32 | (uint32_t)column);
}

/* On a true grid the constraints have few shapes. So they do if many sites share each cell. */
static double disorder_of(const gc_system *system, uint64_t *hashes) {
    for (int32_t site = 0; site < system->site_count; site++)
        hashes[site] = hash_of(system->sites[site].row, system->sites[site].column);
    const double crowding = system->site_count / count_distinct(hashes, system->site_count);
    for (int32_t n = 0; n < system->constraint_count; n++) {
        const int32_t *members = gc_members(system, n), size = gc_member_count(system, n);
        int32_t top = INT32_MAX, left = INT32_MAX;
        for (int32_t k = 0; k < size; k++) {
            if (system->sites[members[k]].row < top) top = system->sites[members[k]].row;
            if (system->sites[members[k]].column < left) left = system->sites[members[k]].column;
        }
        hashes[n] = 0;
        for (int32_t k = 0; k < size; k++)
            hashes[n] += hash_of(system->sites[members[k]].row - top,
                                 system->sites[members[k]].column - left);
    }
    return count_distinct(hashes, system->constraint_count) * crowding * crowding;
}

static void order_outwards(embedding *self) {
    const int32_t sites = self->system->site_count;
    for (int32_t site = 0; site < sites; site++)
        self->outwards[site] = (ranked){dot(self->points[site], self->points[site]), site};
    qsort(self->outwards, (size_t)sites, sizeof *self->outwards, compare_ranked);
}

/* Keeps the most orderly of the layouts that the views give, under more and more smoothing. */
static gridcert_status lay_out(embedding *self, gc_vector *views, gc_site *best, uint64_t *hashes) {
    gc_system *system = self->system;
    const size_t bytes = (size_t)system->site_count * sizeof *best;
    double least = INFINITY;
    memcpy(best, system->sites, bytes);
    for (int trial = 0; trial < VIEWS * (1 + SMOOTHINGS); trial++) {
        self->points = views + (ptrdiff_t)(trial % VIEWS) * system->site_count;
        if (trial >= VIEWS) GC_TRY(gc_smooth(self->space, system, &self->incidence, self->points));
        order_outwards(self);
        GC_TRY(sample_steps(self));
        if (!self->step_count || self->usual_step <= 0) break;
        order_outwards(self);
        GC_TRY(number_lanes(self));
        const double disorder = disorder_of(system, hashes);
        if (disorder < least) memcpy(best, system->sites, bytes);
        least = fmin(least, disorder);
        GC_TRY(gc_workspace_spend(
            self->space, WORK_PER_STEP * (uint64_t)(self->step_count * DIRECTIONS * SPACINGS +
                                                    system->starts[system->constraint_count])));
    }
    const gridcert_window extent =
        gc_system_extent(&(gc_system){.site_count = system->site_count, .sites = best});
    for (int32_t site = 0; site < system->site_count; site++) {
        system->sites[site].row = best[site].row - (int32_t)extent.row;
        system->sites[site].column = best[site].column - (int32_t)extent.column;
    }
    system->length = (int32_t)extent.columns;
    system->height = (int32_t)extent.rows;
    return GRIDCERT_OK;
}

gridcert_status gc_embed(gc_workspace *space, gc_system *system) {
    const int32_t sites = system->site_count;
    if (!gc_may_embed(system)) return GRIDCERT_OK;
    embedding self = {space, system, .step_count = 0};
    gc_vector *views = NULL;
    gc_site *best = NULL;
    uint64_t *hashes = NULL;
    GC_TRY(gc_incidence_make(space, system, false, &self.incidence));
    GC_TAKE(space, views, VIEWS * sites);
    GC_TAKE(space, self.outwards, sites);
    GC_TAKE(space, self.is_placed, sites);
    GC_TAKE(space, self.steps, MOST_STEPS);
    GC_TAKE(space, best, sites);
    GC_TAKE(space, hashes, sites + system->constraint_count);
    GC_TRY(gc_scale(space, system, &self.incidence, views));
    GC_TRY(gc_find_width(space, system, &self.incidence, views, views + sites));
    GC_TRY(lay_out(&self, views, best, hashes));
    void *blocks[] = {hashes, best, self.steps, self.is_placed, self.outwards, views};
    for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++)
        gc_workspace_release(space, blocks[k]);
    gc_incidence_release(space, &self.incidence);
    return GRIDCERT_OK;
}
