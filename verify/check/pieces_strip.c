/* A strip: the most Xs at one width and every extent, from an automaton that reads the cells.
 *
 * The cells are read across the strip, rank after rank, so a copy of a pattern is a string of marks
 * with `.` for the cells that it skips. While the cells read so far fit the start of a copy, the
 * rest of its string is a live remainder. An X fits any mark, and an empty cell fits `+` and `.`.
 * A placement is illegal just when a remainder runs out. */
#include "pieces.h"
#include "state.h"

#include <inttypes.h>
#include <string.h>

enum {
    WORD_BITS = 64,
    MOST_WORDS = 16,
    MOST_REMAINDERS = MOST_WORDS * WORD_BITS,
    FIRST_SLOTS = 16,
    LOOKUP_WORK = 150,
    DEAD = 0 /* the state after an illegal placement, and the score of a state with no legal end */
};

/* A set of the remainders that can occur at one place in a rank. With a live remainder, a state
 * holds all that ask for the same cells and more: those could only run out after it. So the empty
 * remainder, which has bit 0, brings all others with it, and marks the placement as illegal. */
typedef struct remainder_set {
    uint64_t words[MOST_WORDS];
} remainder_set;

/* What comes before the cell at one place in a rank. Pairs are by whether that cell holds an X. */
typedef struct strip_place {
    const char *remainders[MOST_REMAINDERS];
    int remainder_count;
    remainder_set after[MOST_REMAINDERS][2]; /* what each remainder leaves at the next place */
    remainder_set begun[2];                  /* what the copies that begin here leave */
    uint64_t *states;                        /* each of `words` words */
    uint32_t (*arcs)[2];
    uint32_t *slots; /* a hash table of the states but DEAD */
    size_t state_count, arc_count, slot_count;
} strip_place;

typedef struct strip_automaton {
    int64_t width;
    size_t words;
    strip_place *places;
    const char **copies;
    int64_t copy_count;
} strip_automaton;

/* Adds the copy whose anchor is `at` cells across, if that counts. */
static void add_copy(checker *self, strip_automaton *automaton, const check_pattern *pattern,
                     bool is_tall, int64_t at) {
    const int64_t shift = at - (is_tall ? pattern->anchor.column : pattern->anchor.row);
    const size_t size = (size_t)((is_tall ? pattern->rows : pattern->columns) * automaton->width);
    char *copy = memset(check_alloc(self, size + 1, 1), '.', size);
    int64_t end = 0;
    for (int64_t k = 0; k < pattern->mark_count; k++) {
        const check_mark mark = pattern->marks[k];
        const int64_t across = shift + (is_tall ? mark.column : mark.row);
        const int64_t cell = (is_tall ? mark.row : mark.column) * automaton->width + across;
        const bool is_off = across < 0 || across >= automaton->width;
        if (is_off && mark.kind != '*') return;
        if (is_off) continue;
        copy[cell] = mark.kind;
        if (cell >= end) end = cell + 1;
    }
    copy[end] = '\0';
    automaton->copies = check_grow(self, automaton->copies, automaton->copy_count, sizeof copy);
    automaton->copies[automaton->copy_count++] = copy;
}

static void list_remainder(checker *self, strip_place *place, const char *remainder) {
    check_spend(self, (uint64_t)place->remainder_count * (strlen(remainder) + 1));
    for (int k = 0; k < place->remainder_count; k++)
        if (strcmp(place->remainders[k], remainder) == 0) return;
    REQUIRE(self, place->remainder_count < MOST_REMAINDERS, "a strip has over %d remainders",
            MOST_REMAINDERS);
    place->remainders[place->remainder_count++] = remainder;
}

static bool asks_as_much(const char *remainder, const char *other) {
    for (; *other; remainder++, other++)
        if (!*remainder || (*other != '.' && *other != *remainder)) return false;
    return true;
}

static void add_member(remainder_set *set, int k) {
    set->words[k / WORD_BITS] |= UINT64_C(1) << k % WORD_BITS;
}

static void make_live(checker *self, const strip_place *place, const char *remainder,
                      remainder_set *set) {
    check_spend(self, (uint64_t)place->remainder_count * (strlen(remainder) + 1));
    for (int k = 0; k < place->remainder_count; k++)
        if (asks_as_much(place->remainders[k], remainder)) add_member(set, k);
}

/* Adds to `after` what is left of a remainder once the cell at `place` is read. */
static void read_cell(checker *self, const strip_automaton *automaton, int64_t place,
                      const char *remainder, remainder_set after[2]) {
    const strip_place *next = &automaton->places[(place + 1) % automaton->width];
    make_live(self, next, remainder + 1, &after[true]);
    if (*remainder == '.' || *remainder == '+') make_live(self, next, remainder + 1, &after[false]);
}

/* Lists the remainders and their steps. Returns those that are live before the first rank: only
 * `*` marks may lie off the strip. */
static remainder_set list_steps(checker *self, strip_automaton *automaton) {
    const int64_t width = automaton->width;
    for (int64_t at = 0; at < width; at++) list_remainder(self, &automaton->places[at], "");
    for (int64_t n = 0; n < automaton->copy_count; n++) {
        const char *copy = automaton->copies[n];
        for (int64_t cell = (int64_t)strspn(copy, ".") + 1; copy[cell]; cell++)
            list_remainder(self, &automaton->places[cell % width], copy + cell);
    }
    for (int64_t at = 0; at < width; at++) {
        strip_place *place = &automaton->places[at];
        for (int k = 1; k < place->remainder_count; k++)
            read_cell(self, automaton, at, place->remainders[k], place->after[k]);
        const size_t words = ((size_t)place->remainder_count + WORD_BITS - 1) / WORD_BITS;
        if (words > automaton->words) automaton->words = words;
    }
    remainder_set start = {0};
    for (int64_t n = 0; n < automaton->copy_count; n++) {
        const char *copy = automaton->copies[n];
        const int64_t first = (int64_t)strspn(copy, ".");
        const int64_t first_needed = (int64_t)strspn(copy, ".*");
        read_cell(self, automaton, first % width, copy + first,
                  automaton->places[first % width].begun);
        for (int64_t cell = width; cell <= first_needed; cell += width)
            if (cell > first) make_live(self, automaton->places, copy + cell, &start);
    }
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
        if (*slot == DEAD) return slot;
        if (memcmp(place->states + *slot * words, state, words * sizeof *state) == 0) return slot;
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
    for (uint32_t state = DEAD + 1; state < place->state_count; state++) {
        check_spend(self, LOOKUP_WORK / 4);
        *slot_of(place, place->states + state * words, words) = state;
    }
}

static uint32_t number_state(checker *self, strip_place *place, const uint64_t *state,
                             size_t words) {
    if (state[0] & 1) return DEAD;
    if (place->state_count >= place->slot_count / 4 * 3) enlarge(self, place, words);
    uint32_t *slot = slot_of(place, state, words);
    if (*slot != DEAD) return *slot;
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

/* Lists every state that can be reached. Returns the number of the first. */
static uint32_t explore(checker *self, strip_automaton *automaton, const remainder_set *start) {
    strip_place *places = automaton->places;
    for (int64_t at = 0; at < automaton->width; at++) {
        places[at].state_count = places[at].arc_count = DEAD + 1;
        enlarge(self, &places[at], automaton->words);
    }
    const uint32_t first = number_state(self, places, start->words, automaton->words);
    while (places[0].arc_count < places[0].state_count)
        for (int64_t at = 0; at < automaton->width; at++)
            while (places[at].arc_count < places[at].state_count)
                add_arcs(self, &places[at], &places[(at + 1) % automaton->width], automaton->words);
    return first;
}

/* A score is one more than the most Xs that can follow a state, or DEAD. It fits in 16 bits. */
_Static_assert(2 * CHECK_MAX_STRIP_START * CHECK_MAX_STRIP_WIDTH < UINT16_MAX, "scores overflow");

/* With no rank left, a state is legal unless a remainder has only `*` marks. */
static uint16_t *last_scores(checker *self, const strip_automaton *automaton) {
    const strip_place *place = automaton->places;
    remainder_set clipped = {0};
    for (int k = 1; k < place->remainder_count; k++)
        if (!strpbrk(place->remainders[k], "X+")) add_member(&clipped, k);
    uint16_t *scores = check_alloc(self, place->state_count, sizeof *scores);
    check_spend(self, place->state_count * automaton->words);
    for (size_t state = DEAD + 1; state < place->state_count; state++) {
        scores[state] = 1;
        for (size_t k = 0; k < automaton->words; k++)
            if (place->states[state * automaton->words + k] & clipped.words[k])
                scores[state] = DEAD;
    }
    return scores;
}

/* The scores with one more cell left, at `place`, than those of `later`. */
static uint16_t *earlier_scores(checker *self, const strip_place *place, const uint16_t *later) {
    uint16_t *scores = check_alloc(self, place->state_count, sizeof *scores);
    check_spend(self, 2 * place->state_count);
    for (size_t state = DEAD + 1; state < place->state_count; state++) {
        const int if_empty = later[place->arcs[state][false]];
        const int after_x = later[place->arcs[state][true]];
        const int if_x = after_x + (after_x != DEAD);
        scores[state] = (uint16_t)(if_x > if_empty ? if_x : if_empty);
    }
    return scores;
}

/* The scores with one more rank left than `later`, which it leaves as they are. */
static uint16_t *add_rank(checker *self, const strip_automaton *automaton, const uint16_t *later) {
    uint16_t *scores = earlier_scores(self, &automaton->places[automaton->width - 1], later);
    for (int64_t at = automaton->width - 2; at >= 0; at--) {
        uint16_t *earlier = earlier_scores(self, &automaton->places[at], scores);
        check_release(self, scores);
        scores = earlier;
    }
    return scores;
}

/* A rank's step keeps order between vectors of scores, and commutes with adding a constant. So if
 * no state gains more than `gain` in the period after `settled`, none does in any later period. */
static void check_scores(checker *self, const strip_automaton *automaton, uint32_t first,
                         const check_strip *strip) {
    const int64_t end = strip->settled + strip->period;
    uint16_t *scores = last_scores(self, automaton), *settled = scores;
    for (int64_t extent = 1; extent <= end; extent++) {
        uint16_t *later = scores;
        scores = add_rank(self, automaton, later);
        if (extent <= strip->settled) settled = scores;
        if (later != settled) check_release(self, later);
        REQUIRE(self, extent == end || scores[first] - 1 <= strip->values[extent],
                "the strip holds %d Xs at the extent %" PRId64, scores[first] - 1, extent);
    }
    for (size_t state = 0; state < automaton->places[0].state_count; state++) {
        const int64_t most = settled[state] == DEAD ? DEAD : settled[state] + strip->gain;
        REQUIRE(self, scores[state] <= most, "the strip does not have that period and gain");
    }
    check_release(self, scores);
    check_release(self, settled);
}

void check_strip_holds(checker *self, const check_rule *rule, const check_strip *strip) {
    strip_automaton automaton = {.width = strip->width};
    automaton.places = check_alloc(self, (size_t)strip->width, sizeof *automaton.places);
    for (int64_t n = 0; n < rule->pattern_count; n++)
        for (int64_t at = 0; at < strip->width; at++)
            add_copy(self, &automaton, &rule->patterns[n], strip->is_tall, at);
    const remainder_set start = list_steps(self, &automaton);
    const uint32_t first = explore(self, &automaton, &start);
    check_scores(self, &automaton, first, strip);
    for (int64_t at = 0; at < strip->width; at++) {
        check_release(self, automaton.places[at].states);
        check_release(self, automaton.places[at].arcs);
        check_release(self, automaton.places[at].slots);
    }
    check_release(self, automaton.places);
}
