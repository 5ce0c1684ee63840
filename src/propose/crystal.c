#include "src/propose/crystal.h"

#include "models/support/random.h"

enum { MAX_PHASES = 12, SAMPLE_SIDE = 5 };

bool gc_crystal_at(const gc_crystal *pattern, int64_t row, int64_t column) {
    uint32_t period = (uint32_t)pattern->period, last = period - 1;
    if (!pattern->bits) return (uint32_t)row % period != last && (uint32_t)column % period != last;
    uint32_t place = (uint32_t)(pattern->right * column + pattern->down * row + pattern->phase);
    return pattern->bits >> place % period & 1;
}

int64_t gc_crystal_count(const gc_crystal *pattern, int64_t length, int64_t height) {
    int64_t count = 0, period = pattern->period;
    for (int64_t row = 0; row < period; row++)
        for (int64_t column = 0; column < period; column++)
            if (gc_crystal_at(pattern, row, column))
                count += (height - row + period - 1) / period *
                         ((length - column + period - 1) / period);
    return count;
}

/* The pattern's look from one corner of the board, or from whichever corner gives least. */
static uint32_t fingerprint(const gc_crystal *pattern, const gridcert_board *board) {
    int64_t far = (int64_t)SAMPLE_SIDE * pattern->period;
    int64_t last_row = (board->height - 1) % pattern->period + far;
    int64_t last_column = (board->length - 1) % pattern->period + far;
    uint32_t least = UINT32_MAX;
    for (int corner = 0; corner < (board->cells ? 1 : 4); corner++) {
        uint32_t look = 0;
        for (int64_t r = 0; r < SAMPLE_SIDE; r++)
            for (int64_t c = 0; c < SAMPLE_SIDE; c++)
                look = look << 1 | gc_crystal_at(pattern, corner & 1 ? last_row - r : r,
                                                 corner & 2 ? last_column - c : c);
        if (look < least) least = look;
    }
    return least;
}

typedef struct {
    const gridcert_board *board;
    gc_random random;
    gc_crystal *patterns;
    uint32_t fingerprints[GC_MAX_CRYSTALS], images[GC_MAX_CRYSTALS];
    size_t count;
} listing;

static void add_pattern(listing *list, gc_crystal pattern) {
    uint32_t print = fingerprint(&pattern, list->board);
    size_t k = 0;
    while (k < list->count && list->fingerprints[k] != print) k++;
    if (k == list->count) list->fingerprints[list->count++] = print;
    if (gc_random_below(&list->random, ++list->images[k]) == 0) list->patterns[k] = pattern;
}

/* A crystal repeats `bits` along a line, and moves it on by two cells from one line to the next. */
static void add_crystals(listing *list, uint64_t bits, int period) {
    const int steps[][2] = {{1, 2}, {2, 1}, {1, period - 2}, {period - 2, 1}};
    for (size_t k = 0; k < sizeof steps / sizeof *steps; k++)
        for (int phase = 0; phase < period && phase < MAX_PHASES; phase++)
            add_pattern(list, (gc_crystal){bits, period, steps[k][0], steps[k][1], phase});
}

size_t gc_list_crystals(const gridcert_board *board, uint64_t seed,
                        gc_crystal patterns[GC_MAX_CRYSTALS]) {
    listing list = {.board = board, .random = {seed}, .patterns = patterns};
    if (board->rule->run == 3) {
        add_crystals(&list, 0x3, 4);  /* XX.. */
        add_crystals(&list, 0x1b, 8); /* XX.XX... */
    } else if (board->rule->run == 4) {
        add_crystals(&list, 0x3b7, 12); /* XXX.XX.XXX.. */
    } else if (board->rule->run > 4) {
        /* The four directions step through the period by 1, 2, 3 and 1. If it is prime to those,
         * each meets its one empty cell in time. */
        int period = board->rule->run;
        while (period % 2 == 0 || period % 3 == 0) period--;
        add_crystals(&list, (UINT64_C(1) << (period - 1)) - 1, period);
    }
    patterns[list.count] = (gc_crystal){.period = board->rule->run};
    return list.count + 1;
}
