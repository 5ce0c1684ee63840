/* While the cells read so far fit the start of a copy, what is left of it is a live remainder. A
 * placement is illegal just when a remainder is broken, by its cells or by the end of the strip. A
 * state is the set of those that are live. */
#include "automaton_copies.h"
#include "keys.h"

#include <string.h>

enum {
    WORD_BITS = 64,
    MOST_WORDS = 16,
    MOST_REMAINDERS = MOST_WORDS * WORD_BITS,
    FOLLOW_WORK = 40
};

/* A set of the remainders that can occur at one place in a rank. With a live remainder, a state
 * holds all that ask as much: those could only be broken along with it. So the broken remainder,
 * which has bit 0, brings all others with it, and marks the placement as illegal. */
typedef struct remainder_set {
    uint64_t words[MOST_WORDS];
} remainder_set;

/* What comes before the cell at one place in a rank. Pairs are by whether that cell holds an X. */
typedef struct strip_place {
    check_remainder *remainders;
    int remainder_count;
    int followed_count;        /* the remainders whose successors have been listed */
    remainder_set (*after)[2]; /* what each remainder leaves at the next place */
    remainder_set begun[2];    /* what the copies that begin here leave */
} strip_place;

typedef struct builder {
    check_automaton made;
    const check_lanes *lanes;
    size_t words;
    strip_place *places;
    bool is_listed; /* whether the places have all their remainders */
} builder;

static void add_member(remainder_set *set, int k) {
    set->words[k / WORD_BITS] |= UINT64_C(1) << k % WORD_BITS;
}

static void list_remainder(checker *self, strip_place *place, check_remainder remainder) {
    check_spend(self, (uint64_t)place->remainder_count * (strlen(remainder.marks) + 1));
    for (int k = 0; k < place->remainder_count; k++) {
        const check_remainder *known = &place->remainders[k];
        if (strcmp(known->marks, remainder.marks) == 0 &&
            memcmp(known->breaking, remainder.breaking, sizeof known->breaking) == 0)
            return;
    }
    REQUIRE(self, place->remainder_count < MOST_REMAINDERS, "a strip has over %d remainders",
            MOST_REMAINDERS);
    place->remainders =
        check_grow(self, place->remainders, place->remainder_count, sizeof remainder);
    place->remainders[place->remainder_count++] = remainder;
}

/* Makes a remainder of the place `at` live in `set`. Until all are listed, it lists it instead. */
static void make_live(checker *self, const builder *automaton, int64_t at,
                      check_remainder remainder, remainder_set *set) {
    strip_place *place = &automaton->places[at];
    if (!automaton->is_listed) {
        list_remainder(self, place, remainder);
        return;
    }
    check_spend(self, (uint64_t)place->remainder_count * (strlen(remainder.marks) + 1));
    for (int k = 0; k < place->remainder_count; k++)
        if (check_asks_as_much(&place->remainders[k], &remainder)) add_member(set, k);
}

/* Does that with what is left of a remainder once the cell at the place `at` is read. */
static void read_cell(checker *self, const builder *automaton, int64_t at,
                      check_remainder remainder, remainder_set after[2]) {
    const int64_t next = check_next_place(&automaton->made, at);
    check_remainder if_empty = remainder, if_x = remainder;
    if (check_read_on(&if_empty, CHECK_EMPTY))
        make_live(self, automaton, next, if_empty, &after[false]);
    if (check_read_on(&if_x, CHECK_X)) make_live(self, automaton, next, if_x, &after[true]);
}

/* And with what is left of each copy after its first cell, and in `start` with what is left of
 * those that began before the first rank. */
static void begin_copies(checker *self, const builder *automaton, check_copies copies,
                         remainder_set *start) {
    for (int64_t n = 0; n < copies.count; n++) {
        check_copy copy = copies.items[n];
        read_cell(self, automaton, copy.place, copy.whole, automaton->places[copy.place].begun);
        check_spend(self, strlen(copy.whole.marks));
        while (!automaton->lanes->starts_open && check_read_on(&copy.whole, CHECK_NO_CELL))
            if (++copy.place % automaton->made.width == 0)
                make_live(self, automaton, 0, copy.whole, start);
    }
}

/* The first place of a bend has the remainders of place 0, with the same numbers. */
static void list_turned(checker *self, const builder *automaton) {
    const strip_place *from = automaton->places;
    strip_place *to = &automaton->places[automaton->made.width];
    for (int k = to->remainder_count; k < from->remainder_count; k++)
        list_remainder(self, to, check_turned(self, automaton->lanes, from->remainders[k]));
}

static void list_remainders(checker *self, builder *automaton, check_copies copies) {
    for (int64_t at = 0; at < automaton->made.place_count; at++) {
        list_remainder(self, &automaton->places[at], CHECK_BROKEN);
        automaton->places[at].followed_count = 1;
    }
    remainder_set unused[2] = {0};
    begin_copies(self, automaton, copies, unused);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int64_t at = 0; at < automaton->made.place_count; at++) {
            strip_place *place = &automaton->places[at];
            if (at == automaton->made.width) list_turned(self, automaton);
            for (; place->followed_count < place->remainder_count; has_grown = true)
                read_cell(self, automaton, at, place->remainders[place->followed_count++], unused);
        }
    }
    automaton->is_listed = true;
}

/* Finds what each remainder leaves. Returns those that are live before the first rank. */
static remainder_set list_steps(checker *self, builder *automaton, check_copies copies) {
    for (int64_t at = 0; at < automaton->made.place_count; at++) {
        strip_place *place = &automaton->places[at];
        place->after = check_alloc(self, (size_t)place->remainder_count, sizeof *place->after);
        for (int k = 1; k < place->remainder_count; k++)
            read_cell(self, automaton, at, place->remainders[k], place->after[k]);
        const size_t words = ((size_t)place->remainder_count + WORD_BITS - 1) / WORD_BITS;
        if (words > automaton->words) automaton->words = words;
    }
    remainder_set start = {0};
    begin_copies(self, automaton, copies, &start);
    return start;
}

/* Writes the states after an empty cell and after an X. All that are broken become the dead one. */
static void follow(const strip_place *place, const uint64_t *state, size_t words, uint64_t *after) {
    for (size_t to = 0; to < words; to++) {
        uint64_t if_empty = place->begun[false].words[to], if_x = place->begun[true].words[to];
        for (size_t from = 0; from < words; from++)
            for (uint64_t live = state[from]; live; live &= live - 1) {
                const size_t k = from * WORD_BITS + (size_t)__builtin_ctzll(live);
                if_empty |= place->after[k][false].words[to];
                if_x |= place->after[k][true].words[to];
            }
        after[to] = if_empty;
        after[words + to] = if_x;
    }
    for (uint64_t *next = after; next < after + 2 * words; next += words)
        for (size_t k = 0; k < words && (next[0] | state[0]) & 1; k++) next[k] = k == 0;
}

/* A list that starts with the first `count` states of another, and has room for more. */
static check_keys copy_states(checker *self, const check_keys *from, size_t count, size_t more) {
    check_keys list = {0};
    check_keys_start(self, &list, from->words, count + more);
    memcpy(list.keys, from->keys, count * from->words * sizeof *list.keys);
    list.count = count;
    return list;
}

/* Gives a place its arcs from the states of `from`. Returns those of the next place: the first
 * `kept` of `known`, and then any others that the arcs lead to. */
static check_keys add_arcs(checker *self, const builder *automaton, int64_t at,
                           const check_keys *from, const check_keys *known, size_t kept) {
    const size_t words = automaton->words;
    check_keys next = copy_states(self, known, kept, 2 * from->count);
    for (size_t state = 0; state < from->count; state++, next.count += 2) {
        check_spend(self, FOLLOW_WORK * words * words);
        follow(&automaton->places[at], from->keys + state * words, words,
               next.keys + next.count * words);
    }
    check_keys_merge(self, &next);
    check_place *place = &automaton->made.places[at];
    check_release(self, place->arcs);
    *place = (check_place){from->count, check_alloc(self, from->count, sizeof *place->arcs)};
    memcpy(place->arcs, next.names + kept, from->count * sizeof *place->arcs);
    return next;
}

/* Makes the places from `first` to before `end` afresh, from all the states that place 0 has so
 * far, and adds to those. Only arcs are kept of the others, which saves most of the memory. */
static void explore(checker *self, const builder *automaton, int64_t first, int64_t end,
                    check_keys *known) {
    check_keys states = copy_states(self, known, known->count, 0);
    for (int64_t at = first; at < end; at++) {
        const check_keys from = states;
        states = add_arcs(self, automaton, at, &from, known,
                          at + 1 < end ? CHECK_DEAD + 1 : known->count);
        check_keys_release(self, &from);
    }
    check_keys_release(self, known);
    *known = states;
}

/* Returns the states of place 0, once no rank and no bend adds to them. The first is the dead one,
 * and the start is the next, unless it is dead too. */
static check_keys list_states(checker *self, builder *automaton, const remainder_set *start) {
    const size_t words = automaton->words;
    const int64_t width = automaton->made.width;
    check_keys known = {0};
    check_keys_start(self, &known, words, 2);
    known.keys[CHECK_DEAD] = 1;
    memcpy(known.keys + words, start->words, words * sizeof *known.keys);
    automaton->made.first = start->words[0] & 1 ? CHECK_DEAD : CHECK_DEAD + 1;
    known.count = automaton->made.first + 1;
    while (automaton->made.places->count < known.count) {
        explore(self, automaton, 0, width, &known);
        if (automaton->lanes->bend && automaton->made.places->count == known.count)
            explore(self, automaton, width, automaton->made.place_count, &known);
    }
    return known;
}

/* A state may be the last unless the end breaks a remainder. */
static bool *find_ends(checker *self, const strip_place *place, const check_keys *states) {
    remainder_set clipped = {0};
    for (int k = 1; k < place->remainder_count; k++)
        if (check_breaks_at_end(place->remainders[k])) add_member(&clipped, k);
    bool *may_end = check_alloc(self, states->count, sizeof *may_end);
    check_spend(self, states->count * states->words);
    for (size_t state = CHECK_DEAD + 1; state < states->count; state++) {
        may_end[state] = true;
        for (size_t k = 0; k < states->words; k++)
            if (states->keys[state * states->words + k] & clipped.words[k]) may_end[state] = false;
    }
    return may_end;
}

check_automaton check_new_automaton(checker *self, const check_rule *rule, check_lanes lanes) {
    const int64_t count = lanes.width + (lanes.bend ? lanes.bend->cell_count : 0);
    builder automaton = {.made = {lanes.width, .place_count = count}, .lanes = &lanes};
    automaton.places = check_alloc(self, (size_t)count, sizeof *automaton.places);
    automaton.made.places = check_alloc(self, (size_t)count, sizeof *automaton.made.places);
    const check_copies copies = check_lay_lanes(self, rule, &lanes);
    list_remainders(self, &automaton, copies);
    const remainder_set start = list_steps(self, &automaton, copies);
    const check_keys states = list_states(self, &automaton, &start);
    automaton.made.may_end = find_ends(self, automaton.places, &states);
    check_keys_release(self, &states);
    for (int64_t at = 0; at < count; at++) {
        check_release(self, automaton.places[at].remainders);
        check_release(self, automaton.places[at].after);
    }
    check_release(self, automaton.places);
    check_release(self, copies.items);
    return automaton.made;
}

void check_release_automaton(checker *self, const check_automaton *automaton) {
    for (int64_t at = 0; at < automaton->place_count; at++)
        check_release(self, automaton->places[at].arcs);
    check_release(self, automaton->places);
    check_release(self, automaton->may_end);
}
