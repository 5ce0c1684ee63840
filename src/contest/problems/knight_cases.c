/* The knight's chosen and random inputs. Each family fills in case `i` of its file. */
#include "src/contest/problems/knight.h"

#include <stdlib.h>

enum { FULL = GC_JUDGE_CASES, LEG = GC_JUDGE_LEG, JUMPS = 8 };

typedef struct maker {
    gc_draft draft;
    gc_random *random;
    int side;
} maker;

static int between(maker *k, int least, int most) {
    return least + (int)gc_random_below(k->random, (uint64_t)most - (uint64_t)least + 1);
}

static int smaller(int first, int second) {
    return first < second ? first : second;
}

static void dry(maker *k, int rows, int columns, int m, int n) {
    k->draft.rows = smaller(rows, k->side);
    k->draft.columns = smaller(columns, k->side);
    k->draft.m = m;
    k->draft.n = m + n ? n : 1;
    k->draft.water_count = 0;
}

static void dry_at_random(maker *k, int most_side, int most_leg) {
    int rows = between(k, 2, smaller(most_side, k->side));
    int columns = between(k, 2, smaller(most_side, k->side));
    int m = between(k, 0, most_leg);
    dry(k, rows, columns, m, between(k, 0, most_leg));
}

static void wet(maker *k, int row, int column) {
    if (row + column > 0 && row < k->draft.rows && column < k->draft.columns)
        k->draft.water[k->draft.water_count++] = (gc_draft_square){(uint8_t)row, (uint8_t)column};
}

static void flood(maker *k, int percent) {
    for (int row = 0; row < k->draft.rows; row++)
        for (int column = 0; column < k->draft.columns; column++)
            if (between(k, 1, 100) <= percent) wet(k, row, column);
}

static void shuffle(maker *k) {
    for (int i = k->draft.water_count - 1; i > 0; i--) {
        gc_draft_square *other = &k->draft.water[between(k, 0, i)], square = *other;
        *other = k->draft.water[i];
        k->draft.water[i] = square;
    }
}

static void sample(maker *k, int i) {
    dry(k, 3 + i, 3 + i, 2 - i, 1 + i);
    if (i == 0) return;
    wet(k, 3, 3);
    wet(k, 1, 1);
}

static void smallest(maker *k, int i) {
    const int legs[][2] = {{0, 1}, {1, 0}, {1, 1}, {0, 2}, {1, 2}, {2, 2}};
    dry(k, 2, 2, legs[i / 8][0], legs[i / 8][1]);
    for (int square = 1; square < 4; square++)
        if (i >> (square - 1) & 1) wet(k, square / 2, square % 2);
}

static void small(maker *k, int i) {
    dry_at_random(k, 6, 3);
    flood(k, i % 3 * 15);
    shuffle(k);
}

static void limits(maker *k, int i) {
    const int legs[][2] = {{0, 1},   {1, 0},   {1, 1},         {1, 2},
                           {2, 1},   {0, LEG}, {LEG, 0},       {LEG, LEG},
                           {1, LEG}, {LEG, 1}, {LEG - 1, LEG}, {LEG, LEG - 1}};
    dry(k, i & 1 ? k->side : 2, i & 2 ? k->side : 2, legs[i / 4][0], legs[i / 4][1]);
}

static void equal_legs(maker *k, int i) {
    dry(k, k->side, k->side - i % 2 * (k->side > 2), i + 1, i + 1);
    flood(k, 5);
}

static void zero_leg(maker *k, int i) {
    dry(k, k->side - i % 2 * (k->side > 2), k->side, i % 2 * (i + 1), !(i % 2) * (i + 1));
    flood(k, 5);
}

static void cut_off_by_edge(maker *k, int i) {
    dry_at_random(k, LEG, LEG);
    int across = k->draft.rows > k->draft.columns ? k->draft.rows : k->draft.columns;
    int *leg = i % 2 ? &k->draft.m : &k->draft.n;
    *leg = across;
    flood(k, 10);
}

static void cut_off_by_water(maker *k, int i) {
    dry(k, k->side, k->side, i % 7, i / 7 + 1);
    wet(k, k->draft.m, k->draft.n);
    if (k->draft.m != k->draft.n) wet(k, k->draft.n, k->draft.m);
}

static void thin(maker *k, int i) {
    int across = 2 + i / 2 % 4;
    dry(k, i % 2 ? across : k->side, i % 2 ? k->side : across, i / 8 % 3, 1 + i / 24);
    flood(k, 4);
}

static void largest_dry(maker *k, int i) {
    dry(k, k->side, k->side, 1 + i, 2);
}

static void corridor(maker *k, int i) {
    dry(k, k->side, k->side, i, 1 - i);
    for (int wall = 1; wall < k->side; wall += 2)
        for (int along = wall % 4 == 3; along < k->side - (wall % 4 == 1); along++)
            wet(k, i ? along : wall, i ? wall : along);
}

typedef struct maze {
    bool open[GC_JUDGE_SIDE][GC_JUDGE_SIDE];
    gc_draft_square path[GC_JUDGE_SIDE * GC_JUDGE_SIDE];
} maze;

/* Returns whether the jump lands on the board. Both legs differ and neither is zero. */
static bool jump(const gc_draft *draft, gc_draft_square from, int way, gc_draft_square *to) {
    int row = from.row + (way & 4 ? draft->m : draft->n) * (way & 1 ? -1 : 1);
    int column = from.column + (way & 4 ? draft->n : draft->m) * (way & 2 ? -1 : 1);
    *to = (gc_draft_square){(uint8_t)row, (uint8_t)column};
    return row >= 0 && column >= 0 && row < draft->rows && column < draft->columns;
}

static bool extends_maze(const gc_draft *draft, const maze *z, gc_draft_square square) {
    int entrances = 0;
    gc_draft_square other;
    for (int way = 0; way < JUMPS; way++)
        entrances += jump(draft, square, way, &other) && z->open[other.row][other.column];
    return entrances == 1 && !z->open[square.row][square.column];
}

/* The dry squares form a deep tree of jumps. */
static void leaping_maze(maker *k, int i) {
    dry(k, k->side, k->side, 1 + i, 2 + i);
    maze z = {.open = {{true}}};
    for (int depth = 0; depth >= 0;) {
        gc_draft_square next;
        int first = between(k, 0, JUMPS - 1);
        int tried = 0;
        while (tried < JUMPS && !(jump(&k->draft, z.path[depth], (first + tried) % JUMPS, &next) &&
                                  extends_maze(&k->draft, &z, next)))
            tried++;
        depth += tried < JUMPS ? 1 : -1;
        if (tried == JUMPS) continue;
        z.open[next.row][next.column] = true;
        z.path[depth] = next;
    }
    for (int square = 0; square < k->side * k->side; square++)
        if (!z.open[square / k->side][square % k->side]) wet(k, square / k->side, square % k->side);
}

static void water_then_dry(maker *k, int i) {
    dry_at_random(k, k->side, 3);
    if (i % 2 == 0) flood(k, 40);
}

static void same_board(maker *k, int i) {
    dry(k, 30, 30, i % 7, i / 7);
    flood(k, 10);
}

static void shrinking_and_growing(maker *k, int i) {
    dry(k, 2 + 4 * abs(FULL / 2 - i), 2 + 2 * abs(FULL / 2 - i), 1, 2);
    flood(k, 20);
}

static void shuffled_water(maker *k, int i) {
    dry(k, k->side, k->side, i % 5, 1 + i % 3);
    flood(k, 5 + i);
    shuffle(k);
}

static void long_legs(maker *k, int i) {
    dry(k, k->side, k->side, between(k, 0, LEG), i + 1);
    flood(k, i % 2 * 10);
}

static void nearly_all_water(maker *k, int i) {
    dry(k, k->side, k->side, i % 2, 1 + i % 3);
    for (int square = 0; square < k->side * k->side; square++) {
        int row = square / k->side, column = square % k->side;
        if (row + column > i / 3) wet(k, row, column);
    }
    shuffle(k);
}

static void any(maker *k, int i) {
    (void)i;
    const int sides[] = {4, 8, 20, GC_JUDGE_SIDE}, legs[] = {2, 3, 10, LEG};
    const int percents[] = {0, 5, 20, 35, 60, 95};
    int size = between(k, 0, 3);
    dry_at_random(k, sides[size], legs[between(k, 0, size)]);
    flood(k, percents[between(k, 0, 5)]);
    if (between(k, 0, 1)) shuffle(k);
}

static const struct family {
    void (*make)(maker *k, int i);
    int cases;
    const char *name, *description;
} families[] = {
    {sample, 2, "sample", "The sample"},
    {smallest, 48, "smallest", "Every 2x2 board, with every leaper of legs up to 2"},
    {small, FULL, "small", "Random boards up to 6x6"},
    {largest_dry, 1, "largest-dry", "One case: the largest dry board, too deep for small stacks"},
    {limits, 48, "limits", "Each side and each leg at both ends of its range, both ways round"},
    {equal_legs, FULL, "equal-legs", "Every M = N, where there are four jumps and not eight"},
    {zero_leg, FULL, "zero-leg", "M = 0 or N = 0, where there are four jumps and not eight"},
    {cut_off_by_edge, FULL, "cut-off-by-edge", "Starts from which every jump leaves the board"},
    {cut_off_by_water, FULL, "cut-off-by-water", "Starts from which every jump lands on water"},
    {thin, 48, "thin", "Long boards of 2 to 5 rows or columns"},
    {corridor, 2, "corridor", "A winding corridor one square wide, along rows and along columns"},
    {leaping_maze, 4, "maze", "Dry squares that form a deep tree of jumps"},
    {water_then_dry, FULL, "water-then-dry", "A dry case after each wet one, for leftover water"},
    {same_board, FULL, "same-size", "One size with changing legs, for leftover jumps and visits"},
    {shrinking_and_growing, FULL, "changing-size", "Boards that shrink and then grow again"},
    {shuffled_water, FULL, "shuffled-water", "The largest boards, with water in random order"},
    {long_legs, FULL, "long-legs", "The largest boards, with each length of leg"},
    {any, FULL, "random", "Random sizes, legs and amounts of water"},
    {nearly_all_water, FULL, "nearly-all-water", "The longest input: all water but for a corner"},
};

static void make_file(const gc_judge *judge, gc_random *random, const struct family *family,
                      gc_buffer *input) {
    maker k = {.random = random, .side = (int)judge->max_side};
    gc_buffer_printf(input, "%d\n", family->cases);
    for (int i = 0; i < family->cases; i++) {
        family->make(&k, i);
        gc_draft_write(&k.draft, input);
    }
}

void gc_knight_choose(const gc_judge *judge, gc_suite *suite) {
    gc_random random = {judge->budget.options.seed};
    for (size_t i = 0; i < sizeof families / sizeof *families; i++) {
        gc_buffer input = {0};
        make_file(judge, &random, &families[i], &input);
        gc_suite_add(suite, &input, families[i].name, families[i].description);
    }
}

void gc_knight_draw_at_random(const gc_judge *judge, gc_random *random, gc_buffer *input) {
    struct family family = {any, .cases = 1 + (int)gc_random_below(random, FULL)};
    make_file(judge, random, &family, input);
}
