/* While the cells read so far fit the start of a copy, what is left of it is a live remainder. A
 * placement is illegal just when a remainder is broken, by its cells or by the end of the strip. A
 * state is the set of those that are live. */
#include "automaton_copies.h"
#include "state.h"

#include <string.h>

enum {
    WORD_BITS = 64,
    MOST_WORDS = 16,
    MOST_REMAINDERS = MOST_WORDS * WORD_BITS,
    FIRST_SLOTS = 16,
    LOOKUP_WORK = 150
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
    uint64_t *states;          /* each of `words` words */
    uint32_t (*arcs)[2];
    uint32_t *slots; /* a hash table of the states but CHECK_DEAD */
    size_t state_count, arc_count, slot_count;
} strip_place;

typedef struct builder {
    check_automaton made; /* It gets its places last. */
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

/* The slot that holds `state`, or else the free one where it belongs. */
static uint32_t *slot_of(const strip_place *place, const uint64_t *state, size_t words) {
    uint64_t hash = 0;
    for (size_t k = 0; k < words; k++) {
        hash = (hash ^ state[k] ^ state[k] >> 31) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    for (;; hash++) {
        uint32_t *slot = &place->slots[hash & (place->slot_count - 1)];
        if (*slot == CHECK_DEAD) return slot;
        size_t same = 0;
        while (same < words && place->states[*slot * words + same] == state[same]) same++;
        if (same == words) return slot;
    }
}

/* Makes room for states to fill three quarters of twice as many slots. */
static void enlarge(checker *self, strip_place *place, size_t words) {
    place->slot_count = place->slot_count ? 2 * place->slot_count : FIRST_SLOTS;
    const size_t room = place->slot_count / 4 * 3;
    if (room > UINT32_MAX) check_leave(self, CHECK_STOPPED, "a strip has too many states");
    place->states = check_resize(self, place->states, room, words * sizeof *place->states);
    place->arcs = check_resize(self, place->arcs, room, sizeof *place->arcs);
    check_release(self, place->slots);
    place->slots = check_alloc(self, place->slot_count, sizeof *place->slots);
    for (uint32_t state = CHECK_DEAD + 1; state < place->state_count; state++) {
        check_spend(self, LOOKUP_WORK / 4);
        *slot_of(place, place->states + state * words, words) = state;
    }
}

static uint32_t number_state(checker *self, strip_place *place, const uint64_t *state,
                             size_t words) {
    if (state[0] & 1) return CHECK_DEAD;
    if (place->state_count >= place->slot_count / 4 * 3) enlarge(self, place, words);
    uint32_t *slot = slot_of(place, state, words);
    if (*slot != CHECK_DEAD) return *slot;
    memcpy(place->states + place->state_count * words, state, words * sizeof *state);
    return *slot = (uint32_t)place->state_count++;
}

/* Gives both arcs to the first state of `place` that has none. */
static void add_arcs(checker *self, strip_place *place, strip_place *next, size_t words) {
    const size_t state = place->arc_count++;
    uint64_t after[2][MOST_WORDS];
    after[false][0] = after[true][0] = 0;
    for (size_t to = 0; to < words; to++) {
        uint64_t if_empty = place->begun[false].words[to], if_x = place->begun[true].words[to];
        for (size_t from = 0; from < words; from++)
            for (uint64_t live = place->states[state * words + from]; live; live &= live - 1) {
                const size_t k = from * WORD_BITS + (size_t)__builtin_ctzll(live);
                if_empty |= place->after[k][false].words[to];
                if_x |= place->after[k][true].words[to];
            }
        after[false][to] = if_empty;
        after[true][to] = if_x;
    }
    check_spend(self, LOOKUP_WORK * words * words);
    const uint32_t if_empty = number_state(self, next, after[false], words);
    const uint32_t if_x = number_state(self, next, after[true], words);
    place->arcs[state][false] = if_empty;
    place->arcs[state][true] = if_x;
}

static void clear_states(checker *self, strip_place *place, size_t words) {
    place->state_count = place->arc_count = CHECK_DEAD + 1;
    place->slot_count = 0;
    enlarge(self, place, words);
}

/* Keeps the arcs alone, in a block that just fits. */
static void drop_states(checker *self, strip_place *place) {
    check_release(self, place->states);
    check_release(self, place->slots);
    place->states = NULL;
    place->slots = NULL;
    place->arcs = check_resize(self, place->arcs, place->state_count, sizeof *place->arcs);
}

/* Makes the bend afresh, from all the states that place 0 has so far. It may add to those. */
static void explore_bend(checker *self, const builder *automaton) {
    const size_t words = automaton->words;
    strip_place *places = automaton->places;
    int64_t at = automaton->made.width;
    clear_states(self, &places[at], words);
    for (size_t state = CHECK_DEAD + 1; state < places->state_count; state++)
        number_state(self, &places[at], places->states + state * words, words);
    for (; at < automaton->made.place_count; at++) {
        strip_place *next = &places[check_next_place(&automaton->made, at)];
        if (next != places) clear_states(self, next, words);
        while (places[at].arc_count < places[at].state_count)
            add_arcs(self, &places[at], next, words);
        drop_states(self, &places[at]);
    }
}

static void explore_ranks(checker *self, const builder *automaton) {
    const int64_t width = automaton->made.width;
    strip_place *places = automaton->places;
    while (places->arc_count < places->state_count)
        for (int64_t at = 0; at < width; at++)
            while (places[at].arc_count < places[at].state_count)
                add_arcs(self, &places[at], &places[(at + 1) % width], automaton->words);
}

/* Lists every state that can be reached. Returns the number of the first. */
static uint32_t explore(checker *self, const builder *automaton, const remainder_set *start) {
    strip_place *places = automaton->places;
    for (int64_t at = 0; at < automaton->made.width; at++)
        clear_states(self, &places[at], automaton->words);
    const uint32_t first = number_state(self, places, start->words, automaton->words);
    do {
        explore_ranks(self, automaton);
        if (automaton->lanes->bend) explore_bend(self, automaton);
    } while (places->arc_count < places->state_count);
    return first;
}

/* A state may be the last unless the end breaks a remainder. */
static bool *find_ends(checker *self, const builder *automaton) {
    const strip_place *place = automaton->places;
    remainder_set clipped = {0};
    for (int k = 1; k < place->remainder_count; k++)
        if (check_breaks_at_end(place->remainders[k])) add_member(&clipped, k);
    bool *may_end = check_alloc(self, place->state_count, sizeof *may_end);
    check_spend(self, place->state_count * automaton->words);
    for (size_t state = CHECK_DEAD + 1; state < place->state_count; state++) {
        may_end[state] = true;
        for (size_t k = 0; k < automaton->words; k++)
            if (place->states[state * automaton->words + k] & clipped.words[k])
                may_end[state] = false;
    }
    return may_end;
}

check_automaton check_new_automaton(checker *self, const check_rule *rule, check_lanes lanes) {
    const int64_t count = lanes.width + (lanes.bend ? lanes.bend->cell_count : 0);
    builder automaton = {.made = {lanes.width, .place_count = count}, .lanes = &lanes};
    automaton.places = check_alloc(self, (size_t)count, sizeof *automaton.places);
    const check_copies copies = check_lay_lanes(self, rule, &lanes);
    list_remainders(self, &automaton, copies);
    const remainder_set start = list_steps(self, &automaton, copies);
    automaton.made.first = explore(self, &automaton, &start);
    automaton.made.may_end = find_ends(self, &automaton);

    automaton.made.places = check_alloc(self, (size_t)count, sizeof *automaton.made.places);
    for (int64_t at = 0; at < count; at++) {
        const strip_place *place = &automaton.places[at];
        automaton.made.places[at] = (check_place){place->state_count, place->arcs};
        void *blocks[] = {place->remainders, place->after, place->states, place->slots};
        for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++) check_release(self, blocks[k]);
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
