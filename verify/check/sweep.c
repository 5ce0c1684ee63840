/* Bands are subsets of the sites, and share out `scale` times each site's worth as weights. A band
 * keeps the constraints that lie inside it, so a legal filling is a path through each band's
 * diagram, and the paths' weights add up to `scale` for each X, if each is worth 1. Below, Xs are
 * counted by their worth.
 *
 * Give the start of a filling a slack: its weight, plus the most that each band can still collect,
 * less `scale` times a target. No step raises the slack, and at the end it is `scale` times the Xs
 * over the target. So a filling that reaches the target never has a negative slack. */
#include "sweep.h"

#include "natural.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A band's weights add up to less than MOST_WEIGHT in size, so its sums fit 32 bits. */
enum { MOST_SCALE = 1 << 16, MOST_WEIGHT = INT32_MAX, NONE = -1 };

typedef struct band {
    check_system system; /* Its own sites, numbered from 0, and the constraints inside it. */
    int64_t *sites, *weights;
    check_layer *layers;
    bool shares_layers; /* With the band before. */
    int32_t **most;     /* By layer and node: the most weight that can still be collected. */
    int64_t swept;      /* How many of its sites the sweep has passed. */
    size_t place;       /* Of its node in a state, while the sweep is inside it. */
    int64_t waiting;    /* The next band that waits at the same site, or NONE. */
} band;

typedef struct sweep {
    checker *check;
    const check_system *system;
    band *bands;
    int64_t band_count, scale;
    bool is_blocked;
    int64_t *waiting;    /* By site: the first band whose next site it is, or NONE. */
    size_t words, limbs; /* Of a state's nodes, two to a word, and of its ways. */
} sweep;

/* The starts of fillings that end in the same nodes, and so can go on in the same ways. Only those
 * with the most Xs, and thus the most slack, matter. */
typedef struct states {
    check_keys nodes;
    int64_t *slack;
    uint32_t *ways;
} states;

/* All `fates` are CHECK_FATE_LEFT_OUT before and after. `is_kept` notes what some band keeps. */
static void keep_constraints(const sweep *self, band *own, int32_t *fates, bool *is_kept) {
    const check_system *all = self->system;
    check_spend(self->check, 2 * (uint64_t)all->starts[all->constraint_count]);
    for (int32_t k = 0; k < own->system.site_count; k++) fates[own->sites[k]] = k;
    for (int64_t n = 0; n < all->constraint_count; n++) {
        int32_t at = all->starts[n];
        while (at < all->starts[n + 1] && fates[all->members[at]] >= 0) at++;
        if (at < all->starts[n + 1]) continue;
        is_kept[n] = true;
        check_carry(self->check, &own->system, all, n, fates);
    }
    for (int64_t k = 0; k < own->system.site_count; k++) fates[own->sites[k]] = CHECK_FATE_LEFT_OUT;
}

static band read_band(const sweep *self, int64_t *shared) {
    const int64_t count = check_number(self->check, 1, self->system->site_count);
    band own = {.system = check_new_system(self->check, self->system->weights, 1)};
    own.system.site_count = count;
    own.sites = check_alloc(self->check, 2 * (size_t)count, sizeof *own.sites);
    own.weights = own.sites + count;
    for (int64_t k = 0, room = MOST_WEIGHT; k < count; k++) {
        int64_t least = k ? own.sites[k - 1] + 1 : 0;
        own.sites[k] = check_number(self->check, least, self->system->site_count - 1);
        own.weights[k] = check_number(self->check, -room, room);
        room -= llabs(own.weights[k]);
        shared[own.sites[k]] += own.weights[k];
    }
    return own;
}

static void read_bands(sweep *self) {
    const size_t sites = (size_t)self->system->site_count;
    int64_t *shared = check_alloc(self->check, sites, sizeof *shared);
    int32_t *fates = check_alloc(self->check, sites, sizeof *fates);
    for (size_t site = 0; site < sites; site++) fates[site] = CHECK_FATE_LEFT_OUT;
    bool *is_kept =
        check_alloc(self->check, (size_t)self->system->constraint_count, sizeof *is_kept);
    check_expect(self->check, "scale");
    self->scale = check_number(self->check, 1, MOST_SCALE);
    for (; check_accept(self->check, "band"); self->band_count++) {
        self->bands = check_grow(self->check, self->bands, self->band_count, sizeof *self->bands);
        self->bands[self->band_count] = read_band(self, shared);
        keep_constraints(self, &self->bands[self->band_count], fates, is_kept);
    }
    for (size_t site = 0; site < sites; site++)
        REQUIRE(self->check, shared[site] == self->scale * check_worth(self->system, (int64_t)site),
                "the weights of site %zu add up to %" PRId64, site, shared[site]);
    /* To ignore a constraint can only raise a bound, but it would change a count. */
    for (int64_t n = 0; self->limbs && n < self->system->constraint_count; n++)
        REQUIRE(self->check, is_kept[n], "a count needs each forbidden set inside a band");
    void *blocks[] = {shared, fates, is_kept};
    for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++)
        check_release(self->check, blocks[k]);
}

static bool are_alike(const check_system *a, const check_system *b) {
    const size_t count = (size_t)a->constraint_count, members = (size_t)a->starts[count];
    if (!count || a->site_count != b->site_count || a->constraint_count != b->constraint_count)
        return false;
    if (memcmp(a->starts, b->starts, (count + 1) * sizeof *a->starts) != 0) return false;
    if (memcmp(a->members, b->members, members * sizeof *a->members) != 0) return false;
    return !a->weights || (memcmp(a->weights, b->weights, members * sizeof *a->weights) == 0 &&
                           memcmp(a->barred, b->barred, count * sizeof *a->barred) == 0);
}

static void find_most(checker *check, band *own) {
    const size_t count = (size_t)own->system.site_count;
    own->most = check_alloc(check, count + 1, sizeof *own->most);
    own->most[count] = check_alloc(check, 1, sizeof **own->most);
    for (size_t k = count; k-- > 0;) {
        const check_layer layer = own->layers[k];
        const int32_t *after = own->most[k + 1], weight = (int32_t)own->weights[k];
        int32_t *most = own->most[k] = check_alloc(check, layer.count, sizeof *most);
        check_spend(check, 2 * layer.count);
        for (size_t node = 0; node < layer.count; node++) {
            const uint32_t *next = layer.next[node];
            most[node] = next[0] == CHECK_NO_NODE ? INT32_MIN : after[next[0]];
            if (next[1] != CHECK_NO_NODE && weight + after[next[1]] > most[node])
                most[node] = weight + after[next[1]];
        }
    }
}

/* Puts a band in the queue of its next site, if it has one. */
static void enqueue(sweep *self, int64_t index) {
    band *own = &self->bands[index];
    if (own->swept == own->system.site_count) return;
    own->waiting = self->waiting[own->sites[own->swept]];
    self->waiting[own->sites[own->swept]] = index;
}

/* Bands that follow each other take turns in one place: the first ends, and the next starts, at
 * node 0. Returns the most weight that all can collect, and notes a band with no path. */
static int64_t prepare_bands(sweep *self) {
    const size_t sites = (size_t)self->system->site_count;
    int64_t *free_from = check_alloc(self->check, (size_t)self->band_count, sizeof *free_from);
    self->waiting = check_alloc(self->check, sites, sizeof *self->waiting);
    for (size_t site = 0; site < sites; site++) self->waiting[site] = NONE;
    int64_t total = 0;
    for (int64_t index = 0; index < self->band_count; index++) {
        band *own = &self->bands[index];
        own->shares_layers = index > 0 && are_alike(&own->system, &own[-1].system);
        own->layers =
            own->shares_layers ? own[-1].layers : check_diagram(self->check, &own->system);
        find_most(self->check, own);
        self->is_blocked |= own->layers[0].count == 0;
        if (!self->is_blocked) total += own->most[0][0];
        while (free_from[own->place] > own->sites[0]) own->place++;
        check_spend(self->check, own->place);
        free_from[own->place] = own->sites[own->system.site_count - 1] + 1;
        if (own->place / 2 >= self->words) self->words = own->place / 2 + 1;
        enqueue(self, index);
    }
    check_release(self->check, free_from);
    return total;
}

static states new_states(const sweep *self, size_t most) {
    states new = {.nodes = check_keys_new(self->check, self->words, most)};
    new.slack = check_alloc(self->check, most, sizeof *new.slack);
    new.ways = check_alloc(self->check, most, self->limbs * sizeof *new.ways);
    return new;
}

static void add_state(const sweep *self, states *to, const uint64_t *nodes, int64_t slack,
                      const uint32_t *ways) {
    const size_t n = check_keys_add(self->check, &to->nodes, nodes), limbs = self->limbs;
    uint32_t *sum = to->ways + n * limbs;
    if (slack < to->slack[n]) return;
    if (slack > to->slack[n] && limbs) memset(sum, 0, limbs * sizeof *sum);
    to->slack[n] = slack;
    if (limbs) check_natural_add(sum, ways, limbs);
}

/* Takes the arc for `x` in each band at the site. Returns the new slack, or NONE if it is negative
 * or an arc is missing. */
static int64_t follow(const sweep *self, size_t site, int x, uint64_t *nodes, int64_t slack) {
    for (int64_t index = self->waiting[site]; index != NONE; index = self->bands[index].waiting) {
        const band *own = &self->bands[index];
        const unsigned shift = own->place % 2 * 32;
        const uint32_t node = (uint32_t)(nodes[own->place / 2] >> shift);
        const uint32_t next = own->layers[own->swept].next[node][x];
        if (next == CHECK_NO_NODE) return NONE;
        slack += x * own->weights[own->swept] + own->most[own->swept + 1][next] -
                 own->most[own->swept][node];
        if (slack < 0) return NONE;
        nodes[own->place / 2] ^= (uint64_t)(node ^ next) << shift;
    }
    return slack;
}

static void release_states(const sweep *self, const states *old) {
    check_keys_release(self->check, &old->nodes);
    check_release(self->check, old->slack);
    check_release(self->check, old->ways);
}

static states advance(sweep *self, size_t site, const states *from, uint64_t *nodes) {
    states to = new_states(self, 2 * from->nodes.count);
    uint64_t work = 16 + 4 * self->words + 2 * self->limbs;
    for (int64_t k = self->waiting[site]; k != NONE; k = self->bands[k].waiting) work += 8;
    for (size_t n = 0; n < from->nodes.count; n++) {
        check_spend(self->check, work);
        for (int x = 0; x < 2; x++) {
            for (size_t k = 0; k < self->words; k++)
                nodes[k] = from->nodes.keys[n * self->words + k];
            int64_t slack = follow(self, site, x, nodes, from->slack[n]);
            if (slack != NONE) add_state(self, &to, nodes, slack, from->ways + n * self->limbs);
        }
    }
    for (int64_t index = self->waiting[site], next = NONE; index != NONE; index = next) {
        next = self->bands[index].waiting;
        self->bands[index].swept++;
        enqueue(self, index);
    }
    release_states(self, from);
    return to;
}

static void release_bands(const sweep *self) {
    for (band *own = self->bands; own < self->bands + self->band_count; own++) {
        for (int64_t k = 0; k <= own->system.site_count; k++)
            check_release(self->check, own->most[k]);
        if (!own->shares_layers)
            check_diagram_release(self->check, own->layers, own->system.site_count);
        check_release(self->check, own->most);
        check_release(self->check, own->sites);
        check_release_system(self->check, &own->system);
    }
    check_release(self->check, self->bands);
    check_release(self->check, self->waiting);
}

int64_t check_sweep(checker *self, const check_system *system, uint32_t *ways, size_t limbs) {
    if (!limbs && check_accept(self, "suffixes")) return check_suffixes(self, system);
    sweep state = {.check = self, .system = system, .words = 1, .limbs = limbs};
    read_bands(&state);
    check_expect(self, "at-most");
    const int64_t bound = check_number(self, CHECK_NO_BOARD, check_total_worth(system));
    const int64_t target = limbs ? bound : bound + 1;
    const int64_t slack = prepare_bands(&state) - state.scale * target;

    uint64_t *nodes = check_alloc(self, state.words, sizeof *nodes);
    states now = new_states(&state, 1);
    for (size_t k = 0; k < limbs; k++) ways[k] = k == 0;
    if (slack >= 0 && !state.is_blocked) add_state(&state, &now, nodes, slack, ways);
    for (size_t site = 0; site < (size_t)system->site_count && now.nodes.count; site++)
        now = advance(&state, site, &now, nodes);

    /* Every band has ended in node 0, so at most one state is left. */
    for (size_t k = 0; k < limbs; k++) ways[k] = now.nodes.count ? now.ways[k] : 0;
    const int64_t found = now.nodes.count ? target + now.slack[0] / state.scale : CHECK_NO_BOARD;
    REQUIRE(self, found <= bound, "the bands allow %" PRId64 " Xs, not %" PRId64, found, bound);
    release_states(&state, &now);
    check_release(self, nodes);
    release_bands(&state);
    return bound;
}
