/* The walk round the ring. A legal board gives a closed walk: a leg for each side, from one entry
 * to the next, where an entry is the state before a corner.
 *
 * Give each state any potential, and let no leg's score be more than `leg_most` plus the potential
 * that it gives up. What a leg falls short of that is its loss. Round a closed walk the potentials
 * cancel, so its score is `leg_most` for each leg, less their losses. The boards of the cases leave
 * room for only so much loss, and few walks stay within it. */
#include "theorem_ring.h"
#include "walk.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { POTENTIAL_LEGS = 3 };

/* The least loss with which a leg reaches an entry. */
typedef struct leg_end {
    uint64_t entry;
    int64_t loss;
} leg_end;

typedef struct leg_list {
    leg_end *ends; /* by rising loss */
    size_t count;
} leg_list;

typedef struct ring_entry {
    leg_list *legs;  /* From here, by their ranks. NULL if no closed walk has this entry. */
    int64_t arrival; /* the least loss of a leg that ends here */
} ring_entry;

typedef struct ring_walk {
    const check_theorem *theorem;
    const check_draft *draft;
    const check_ring_shape *shape;
    check_track track;
    int64_t *potential;
    int64_t leg_most;
    int64_t slack;       /* the most loss that any case leaves room for */
    int64_t from;        /* the ranks of a wide side */
    ring_entry *entries; /* by state */
} ring_walk;

static int64_t ranks_of(const ring_walk *ring, int64_t side) {
    return side - ring->shape->depth - ring->shape->corner.ranks;
}

/* The score that the ring needs, if a board is to have one X more than a case after some steps. */
static int64_t score_to_beat(const ring_walk *ring, const check_case *item, int64_t longer,
                             int64_t higher) {
    const check_ring_shape *shape = ring->shape;
    const check_offset size = check_size_after(ring->theorem, item, longer, higher);
    const int64_t ranks =
        shape->legs * (ranks_of(ring, size.right) + ranks_of(ring, size.down)) / 2;
    const int64_t weight = ring->draft->window_weight;
    const int64_t in_ring = shape->legs * shape->corner_weight + ranks * shape->rank_weight;
    const int64_t copies = check_cells_of(ring->theorem, size.right, size.down) - in_ring / weight;
    return weight * (check_xs_after(ring->theorem, item, longer, higher) + 1) -
           ring->draft->window_most * copies - ring->track.toll * ranks;
}

static bool keeps_class(const ring_walk *ring, int64_t side, int64_t step) {
    return !step || (side >= ring->theorem->wide && step % ring->theorem->period == 0);
}

/* That score is a polynomial in the steps. If it never falls, the first size of a case stands for
 * all of them. */
static void require_no_fall(checker *self, const ring_walk *ring, const check_case *item) {
    REQUIRE(self,
            keeps_class(ring, item->length, item->longer) &&
                keeps_class(ring, item->height, item->higher),
            "the case %" PRId64 " by %" PRId64 " does not have the ring's period", item->length,
            item->height);
    const int64_t first = score_to_beat(ring, item, 0, 0);
    const int64_t longer = score_to_beat(ring, item, 1, 0) - first;
    const int64_t higher = score_to_beat(ring, item, 0, 1) - first;
    const int64_t crossing = score_to_beat(ring, item, 1, 1) - first - longer - higher;
    REQUIRE(self, longer >= 0 && higher >= 0 && crossing >= 0,
            "the window and the toll gain more than the boards from %" PRId64 " by %" PRId64,
            item->length, item->height);
}

/* A good potential is the best score of some legs that follow, as they do on any closed walk. */
static void find_potential(checker *self, ring_walk *ring) {
    check_track *track = &ring->track;
    const size_t count = track->automaton.places->count;
    int64_t *potential = ring->potential = check_alloc(self, count, sizeof *potential);
    potential[CHECK_DEAD] = CHECK_NO_SCORE;
    check_settle(self, track, potential);
    for (int legs = 0; legs < POTENTIAL_LEGS; legs++) {
        memcpy(potential, track->most[ring->shape->depth], count * sizeof *potential);
        check_settle(self, track, potential);
    }
    ring->leg_most = INT32_MIN;
    for (size_t state = 0; state < count; state++) {
        const int64_t most = track->most[ring->shape->depth][state];
        if (most != CHECK_NO_SCORE && most - potential[state] > ring->leg_most)
            ring->leg_most = most - potential[state];
    }
}

/* Restates the walks' slack for `to` as the score still to come, in place of `from` and `less`. */
static void restate(checker *self, check_walks *walks, const int64_t *from, const int64_t *to,
                    int64_t less) {
    check_walks kept = check_new_walks(self, 1, walks->states.count);
    for (size_t n = 0; n < walks->states.count; n++) {
        const uint64_t *state = &walks->states.keys[n];
        if (to[*state] != CHECK_NO_SCORE)
            check_add_walk(&kept, state, walks->slack[n] + to[*state] - from[*state] - less);
    }
    check_release_walks(self, walks);
    *walks = kept;
}

/* Takes walks along one leg, which takes its loss off their slack. It returns as check_follow. */
static check_walks *walk_leg(checker *self, const ring_walk *ring, check_walks walks, int64_t from,
                             int64_t period) {
    const check_track *track = &ring->track;
    const int64_t depth = ring->shape->depth;
    restate(self, &walks, ring->potential, track->most[depth], ring->leg_most);
    for (int64_t place = depth; place < track->automaton.place_count; place++)
        check_pass_cell(self, track, place, &walks);
    check_walks *ends = check_follow(self, track, depth, walks, from, period);
    for (int64_t ranks = 0; ranks < from + period; ranks++)
        restate(self, &ends[ranks], track->most[0], ring->potential, 0);
    return ends;
}

static check_walks one_walk(checker *self, uint64_t state, int64_t slack) {
    check_walks walks = check_new_walks(self, 1, 1);
    check_add_walk(&walks, &state, slack);
    return walks;
}

/* Each leg of a closed walk follows all the others, and can lose only the slack that they leave. */
static check_walks find_entries(checker *self, const ring_walk *ring) {
    const size_t count = ring->track.automaton.places->count;
    check_walks walks = check_new_walks(self, 1, count);
    for (uint64_t state = 0; state < count; state++) check_add_walk(&walks, &state, ring->slack);
    for (int64_t leg = 1; leg < ring->shape->legs; leg++)
        walks = *walk_leg(self, ring, walks, 0, 1);
    return walks;
}

static int by_loss(const void *first, const void *second) {
    const leg_end *a = first, *b = second;
    return (a->loss > b->loss) - (a->loss < b->loss);
}

/* Lists the walks that end at entries, and releases them. They have set out with `slack`. */
static leg_list list_ends(checker *self, const ring_walk *ring, const check_walks *walks,
                          int64_t slack) {
    leg_list list = {.ends = check_alloc(self, walks->states.count, sizeof *list.ends)};
    check_spend(self, 50 * walks->states.count);
    for (size_t n = 0; n < walks->states.count; n++) {
        const leg_end end = {walks->states.keys[n], slack - walks->slack[n]};
        ring_entry *entry = &ring->entries[end.entry];
        if (entry->legs) list.ends[list.count++] = end;
        if (end.loss < entry->arrival) entry->arrival = end.loss;
    }
    qsort(list.ends, list.count, sizeof *list.ends, by_loss);
    check_release_walks(self, walks);
    return list;
}

static void list_legs(checker *self, ring_walk *ring) {
    const int64_t classes = ring->from + ring->theorem->period;
    const check_walks found = find_entries(self, ring);
    ring->entries = check_alloc(self, ring->track.automaton.places->count, sizeof *ring->entries);
    for (size_t n = 0; n < found.states.count; n++)
        ring->entries[found.states.keys[n]] =
            (ring_entry){check_alloc(self, (size_t)classes, sizeof(leg_list)), INT64_MAX};
    for (size_t n = 0; n < found.states.count; n++) {
        const uint64_t entry = found.states.keys[n];
        check_walks *ends = walk_leg(self, ring, one_walk(self, entry, found.slack[n]), ring->from,
                                     ring->theorem->period);
        for (int64_t ranks = 0; ranks < classes; ranks++)
            ring->entries[entry].legs[ranks] = list_ends(self, ring, &ends[ranks], found.slack[n]);
        check_release(self, ends);
    }
}

/* Takes walks along a side, by the legs that are listed. */
static void add_leg(checker *self, const ring_walk *ring, int64_t side, check_walks *walks) {
    const int64_t ranks = check_reduce(ranks_of(ring, side), ring->from, ring->theorem->period);
    size_t room = 0;
    for (size_t n = 0; n < walks->states.count; n++) {
        const leg_list *list = &ring->entries[walks->states.keys[n]].legs[ranks];
        for (size_t k = 0; k < list->count && list->ends[k].loss <= walks->slack[n]; k++) room++;
    }
    check_walks next = check_new_walks(self, 1, room);
    check_spend(self, 8 * room);
    for (size_t n = 0; n < walks->states.count; n++) {
        const leg_list *list = &ring->entries[walks->states.keys[n]].legs[ranks];
        for (size_t k = 0; k < list->count && list->ends[k].loss <= walks->slack[n]; k++)
            check_add_walk(&next, &list->ends[k].entry, walks->slack[n] - list->ends[k].loss);
    }
    check_merge_walks(self, &next);
    check_release_walks(self, walks);
    *walks = next;
}

/* The most slack that a lap from an entry brings back to it, or -1. Its sides are by turns. */
static int64_t lap(checker *self, const ring_walk *ring, uint64_t entry, int64_t slack,
                   int64_t first_side, int64_t second_side) {
    check_walks walks = one_walk(self, entry, slack);
    for (int64_t leg = 0; leg < ring->shape->legs; leg++)
        add_leg(self, ring, leg % 2 ? second_side : first_side, &walks);
    int64_t left = -1;
    for (size_t n = 0; n < walks.states.count; n++)
        if (walks.states.keys[n] == entry) left = walks.slack[n];
    check_release_walks(self, &walks);
    return left;
}

/* The Xs that the best closed walk allows a case; CHECK_NO_BOARD if that is no more than it has.
 * Some leg loses no more than its share of the slack, and a lap may start where that one ends. */
static int64_t bound_case(checker *self, const ring_walk *ring, const check_case *item) {
    const int64_t slack = ring->shape->legs * ring->leg_most - score_to_beat(ring, item, 0, 0);
    const size_t count = ring->track.automaton.places->count;
    int64_t left = -1;
    check_spend(self, count);
    for (uint64_t entry = 0; entry < count && slack >= 0; entry++) {
        if (!ring->entries[entry].legs || ring->entries[entry].arrival > slack / ring->shape->legs)
            continue;
        const int64_t along = lap(self, ring, entry, slack, item->length, item->height);
        const int64_t down = lap(self, ring, entry, slack, item->height, item->length);
        if (along > left) left = along;
        if (down > left) left = down;
    }
    if (left < 0) return CHECK_NO_BOARD;
    return check_xs_after(ring->theorem, item, 0, 0) + 1 + left / ring->draft->window_weight;
}

void check_walk_ring(checker *self, check_draft *draft, const check_ring_shape *shape) {
    const check_theorem *theorem = &draft->theorem;
    const int64_t count = theorem->cases.count;
    ring_walk ring = {theorem, draft, shape, .slack = -1};
    check_expect(self, "from");
    const int64_t least = check_number(self, shape->depth + shape->corner.ranks, theorem->wide);
    const check_lanes lanes = {shape->depth, .after = INT32_MAX, .starts_open = true,
                               .bend = &shape->corner};
    ring.track = check_new_track(self, draft->rule, lanes, shape->weights);
    ring.from = ranks_of(&ring, theorem->wide);
    find_potential(self, &ring);

    int64_t *most = check_alloc(self, (size_t)count, sizeof *most);
    for (int64_t k = 0; k < count; k++) {
        const check_case *item = &draft->cases[k];
        if (item->length < least || item->height < least) most[k] = CHECK_NOT_COVERED;
        if (most[k] == CHECK_NOT_COVERED) continue;
        require_no_fall(self, &ring, item);
        const int64_t slack = shape->legs * ring.leg_most - score_to_beat(&ring, item, 0, 0);
        if (slack > ring.slack) ring.slack = slack;
    }
    list_legs(self, &ring);
    for (int64_t k = 0; k < count; k++)
        if (most[k] != CHECK_NOT_COVERED) most[k] = bound_case(self, &ring, &draft->cases[k]);
    check_take_bounds(self, draft, most, "the ring allows");
}
