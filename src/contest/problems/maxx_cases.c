/* Max-X's chosen and random inputs. A theorem's are every class, period and exception of its
 * table; with none, they are all the boards that were proven. */
#include "src/contest/problems/maxx.h"

#include <inttypes.h>

enum { ALL_BOARDS_TO = 9 };

typedef struct chooser {
    const gc_judge *judge;
    gc_suite *suite;
    const char *name, *purpose; /* Of the boards being added. */
} chooser;

static void add(const chooser *c, int64_t length, int64_t height) {
    int64_t least = c->judge->least_side, most = c->judge->max_side;
    if (length < least || height < least || length > most || height > most) return;
    char description[GRIDCERT_TEST_NAME_SIZE];
    snprintf(description, sizeof description, "%" PRId64 " x %" PRId64 ": %s", length, height,
             c->purpose);
    gc_buffer input = gc_maxx_input(length, height);
    gc_suite_add(c->suite, &input, c->name, description);
}

static void add_both_ways(const chooser *c, int64_t length, int64_t height) {
    add(c, length, height);
    add(c, height, length);
}

static const struct maxx_index *lying(const chooser *c) {
    return &c->judge->lookup.table.lying->growth_index;
}

static void add_samples(const chooser *c) {
    int64_t least = c->judge->least_side;
    add(c, 2, 2);
    add(c, 3, 3);
    add(c, 2, 3);
    add(c, 4, 4);
    /* The rule may not bite on those. */
    int64_t roomy = gc_answers_span(&c->judge->answers) + 1;
    add(c, roomy, roomy);
    if (!c->suite->tests.count) add(c, least, least);
    /* One shows how to say that no board is legal. */
    const gc_answers *answers = &c->judge->answers;
    for (size_t k = 0; k < answers->proven.count; k++) {
        const gc_proven_board *proven = &answers->proven.items[k];
        if (proven->result.lower != GRIDCERT_NO_VALUE) continue;
        add(c, gridcert_board_length(proven->board), gridcert_board_height(proven->board));
        return;
    }
}

static void add_small(const chooser *c) {
    int64_t most = c->judge->answers.theorem ? ALL_BOARDS_TO : c->judge->max_side;
    for (int64_t length = 1; length <= most; length++)
        for (int64_t height = 1; height <= length; height++) add_both_ways(c, length, height);
}

static void add_squares(const chooser *c) {
    for (int side = 1; side < lying(c)->wide + lying(c)->period; side++) add(c, side, side);
}

/* Adds, for each strip, the lengths to the end of its first period, or the longest in each phase.
 * Where boards may be transposed, every other one is. */
static void add_strips(const chooser *c, bool are_long) {
    const struct maxx_table *table = &c->judge->lookup.table;
    bool is_transposable = table->lying == table->standing;
    for (int stands = 0; stands < (is_transposable ? 1 : 2); stands++) {
        const struct maxx_index *index = &(stands ? table->standing : table->lying)->growth_index;
        for (int height = 1; height < index->wide; height++) {
            const struct maxx_strip *strip = &index->strips[height];
            int64_t first = are_long ? c->judge->max_side - strip->period + 1 : height;
            int64_t last = are_long ? c->judge->max_side : strip->from + strip->period;
            for (int64_t length = first; length <= last; length++) {
                bool is_standing = is_transposable ? length % 2 == 0 : stands;
                add(c, is_standing ? height : length, is_standing ? length : height);
            }
        }
    }
}

static void add_short_strips(const chooser *c) {
    add_strips(c, false);
}

static void add_long_strips(const chooser *c) {
    add_strips(c, true);
}

static void add_residues(const chooser *c, int64_t least) {
    int period = lying(c)->period;
    for (int64_t length = least; length < least + period; length++)
        for (int64_t height = least; height < least + period; height++) add(c, length, height);
}

static void add_small_residues(const chooser *c) {
    add_residues(c, lying(c)->wide);
}

static void add_large_residues(const chooser *c) {
    add_residues(c, c->judge->max_side - lying(c)->period + 1);
}

static bool square_fits(const gc_judge *judge, int64_t side, int bits) {
    int64_t xs;
    if (gridcert_theorem_maximum(judge->answers.theorem, side, side, &xs, NULL)) return false;
    int64_t value = judge->contest.counts_blanks ? side * side - xs : xs;
    return value >> bits == 0;
}

/* The squares on either side of the first whose answer needs more bits than a type has. */
static void add_value_edges(const chooser *c) {
    const int widths[] = {7, 8, 15, 16, 24, 30, 31, 32, 53};
    for (size_t k = 0; k < sizeof widths / sizeof *widths; k++) {
        int64_t fits = 0;
        for (int64_t step = GRIDCERT_MAX_SIDE / 2 + 1; step; step /= 2)
            if (square_fits(c->judge, fits + step, widths[k])) fits += step;
        add(c, fits, fits);
        add(c, fits + 1, fits + 1);
    }
}

static void add_side_edges(const chooser *c) {
    const int64_t sides[] = {1 << 7, 1 << 8, 1 << 15, 1 << 16, 1 << 24, 1 << 30};
    for (size_t k = 0; k < sizeof sides / sizeof *sides; k++)
        add_both_ways(c, sides[k] + 1, sides[k]);
}

static void add_limits(const chooser *c) {
    for (int side = 1; side < lying(c)->wide + lying(c)->period; side++)
        add_both_ways(c, c->judge->max_side, side);
}

static const struct group {
    void (*add)(const chooser *c);
    bool needs_theorem;
    const char *name, *purpose;
} groups[] = {
    {add_samples, false, "sample", "a sample"},
    {add_small, false, "small", "one of all the small boards"},
    {add_squares, true, "square", "a square, up to the end of the first period"},
    {add_short_strips, true, "strip", "a narrow board, up to the end of its first period"},
    {add_small_residues, true, "residues", "the smallest wide board with these residues"},
    {add_value_edges, true, "value-bits", "a value at the edge of a number type"},
    {add_side_edges, true, "side-bits", "a side at the edge of a number type"},
    {add_limits, true, "limit", "the longest side, with each narrow or barely wide one"},
    {add_long_strips, true, "long-strip", "the longest narrow board in this phase of its period"},
    {add_large_residues, true, "large-residues", "the largest board with these residues"},
};

void gc_maxx_choose(const gc_judge *judge, gc_suite *suite) {
    for (size_t k = 0; k < sizeof groups / sizeof *groups; k++)
        if (judge->answers.theorem || !groups[k].needs_theorem)
            groups[k].add(&(chooser){judge, suite, groups[k].name, groups[k].purpose});
}

/* Each number of bits is equally likely, so that narrow, middling and giant boards all come up. */
static int64_t random_side(const gc_judge *judge, gc_random *random) {
    uint64_t choices = (uint64_t)(judge->max_side - judge->least_side + 1);
    uint64_t bits = 1;
    while (choices >> bits) bits++;
    uint64_t bound = UINT64_C(2) << gc_random_below(random, bits);
    return judge->least_side + (int64_t)gc_random_below(random, bound < choices ? bound : choices);
}

void gc_maxx_draw_at_random(const gc_judge *judge, gc_random *random, gc_buffer *input) {
    int64_t length = random_side(judge, random);
    *input = gc_maxx_input(length, random_side(judge, random));
}
