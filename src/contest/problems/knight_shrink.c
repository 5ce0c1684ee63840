/* Shrinks a knight file by dropping cases and water, and by lowering each number. */
#include "src/contest/problems/knight.h"

#include "models/base/reader.h"

#include <stdlib.h>
#include <string.h>

/* Tiny boards have one of two lengths for each side, and one of three for each leg. */
enum {
    TINY_LEGS = 3,
    TINY_LEAPERS = TINY_LEGS * TINY_LEGS - 1,
    TINY_BOARDS = 2 * 2 * TINY_LEAPERS
};
enum { FIRST_SPAN = 32, FIRST_STEP = 64 }; /* The powers of two below the most cases and side. */

typedef struct shrinking {
    gc_shrinker *shrinker;
    int count;
    gc_draft cases[GC_JUDGE_CASES], trial;
} shrinking;

static bool read_int(gc_reader *input, int least, int most, int *value) {
    int64_t number;
    if (gc_reader_number(input, "", least, most, &number, NULL)) return false;
    *value = (int)number;
    return true;
}

/* Returns whether the case fits a draft. */
static bool read_draft(gc_reader *input, gc_draft *d) {
    if (!read_int(input, 1, GC_JUDGE_SIDE, &d->rows) ||
        !read_int(input, 1, GC_JUDGE_SIDE, &d->columns) ||
        !read_int(input, 0, GC_JUDGE_SIDE, &d->m) || !read_int(input, 0, GC_JUDGE_SIDE, &d->n) ||
        !read_int(input, 0, d->rows * d->columns, &d->water_count))
        return false;
    for (int i = 0, row, column; i < d->water_count; i++) {
        if (!read_int(input, 0, d->rows - 1, &row) || !read_int(input, 0, d->columns - 1, &column))
            return false;
        d->water[i] = (gc_draft_square){(uint8_t)row, (uint8_t)column};
    }
    return true;
}

/* Puts `replacement`, or nothing, in place of `span` cases from `first`, if that still fails. */
static bool splice(shrinking *s, int first, int span, const gc_draft *replacement) {
    int added = replacement != NULL, count = s->count - span + added;
    if (s->shrinker->stopped || count < 1) return false;
    gc_buffer input = {0};
    gc_buffer_printf(&input, "%d\n", count);
    for (int i = 0; i < s->count; i++) {
        if (i == first && replacement) gc_draft_write(replacement, &input);
        if (i < first || i >= first + span) gc_draft_write(&s->cases[i], &input);
    }
    if (!s->shrinker->fails(s->shrinker, &input)) return false;
    if (replacement) s->cases[first] = *replacement;
    memmove(s->cases + first + added, s->cases + first + span,
            (size_t)(s->count - first - span) * sizeof(gc_draft));
    s->count = count;
    return true;
}

static bool drop_cases(shrinking *s) {
    int before = s->count;
    for (int span = FIRST_SPAN; span; span /= 2)
        for (int end = s->count; end >= span; end -= span) splice(s, end - span, span, NULL);
    return s->count < before;
}

static bool drop_water(shrinking *s, int i) {
    const gc_draft *d = &s->cases[i];
    int before = d->water_count;
    for (int span = before; span; span /= 2)
        for (int end = d->water_count; end >= span && !s->shrinker->stopped; end -= span) {
            s->trial = *d;
            memmove(s->trial.water + end - span, d->water + end,
                    (size_t)(d->water_count - end) * sizeof *d->water);
            s->trial.water_count -= span;
            splice(s, i, 1, &s->trial);
        }
    return d->water_count < before;
}

enum { ROWS = 1, COLUMNS = 2, M = 4, N = 8, TOP = 16, LEFT = 32 };

/* Lowers the chosen numbers by `step`. Rows and columns go from the far end, or the TOP or LEFT. */
static bool lower(shrinking *s, int i, int chosen, int step) {
    const gc_draft *d = &s->cases[i];
    gc_draft *t = &s->trial;
    t->rows = d->rows - (chosen & ROWS ? step : 0);
    t->columns = d->columns - (chosen & COLUMNS ? step : 0);
    t->m = d->m - (chosen & M ? step : 0);
    t->n = d->n - (chosen & N ? step : 0);
    if (t->rows < GC_JUDGE_LEAST_SIDE || t->columns < GC_JUDGE_LEAST_SIDE) return false;
    if (t->m < 0 || t->n < 0 || t->m + t->n == 0) return false;
    t->water_count = 0;
    for (int w = 0; w < d->water_count; w++) {
        int row = d->water[w].row - (chosen & TOP ? step : 0);
        int column = d->water[w].column - (chosen & LEFT ? step : 0);
        if (row >= 0 && column >= 0 && row + column > 0 && row < t->rows && column < t->columns)
            t->water[t->water_count++] = (gc_draft_square){(uint8_t)row, (uint8_t)column};
    }
    return splice(s, i, 1, t);
}

static bool lower_numbers(shrinking *s, int i) {
    const int choices[] = {ROWS | COLUMNS,
                           ROWS,
                           COLUMNS,
                           M | N,
                           M,
                           N,
                           ROWS | TOP,
                           COLUMNS | LEFT,
                           ROWS | M,
                           ROWS | N,
                           COLUMNS | M,
                           COLUMNS | N,
                           ROWS | COLUMNS | M | N};
    bool shrunk = false;
    for (size_t c = 0; c < sizeof choices / sizeof *choices; c++)
        for (int step = FIRST_STEP; step; step /= 2) shrunk |= lower(s, i, choices[c], step);
    return shrunk;
}

/* A dry board of at most 3x3, which single steps may have no way down to. */
static bool try_tiny_boards(shrinking *s, int first, int span) {
    const gc_draft *d = &s->cases[first];
    s->trial.water_count = 0;
    for (int k = 0; k < TINY_BOARDS; k++) {
        int size = k / TINY_LEAPERS;
        int leaper = k % TINY_LEAPERS + 1;
        s->trial.rows = GC_JUDGE_LEAST_SIDE + size / 2;
        s->trial.columns = GC_JUDGE_LEAST_SIDE + size % 2;
        s->trial.m = leaper / TINY_LEGS;
        s->trial.n = leaper % TINY_LEGS;
        if (span == 1 && s->trial.rows * s->trial.columns >= d->rows * d->columns) break;
        if (splice(s, first, span, &s->trial)) return true;
    }
    return false;
}

void gc_knight_shrink(const gc_judge *judge, const gc_buffer *input, gc_shrinker *shrinker) {
    (void)judge;
    gc_reader reader;
    gc_reader_from_memory(&reader, input->data, input->size, "");
    shrinking *s = calloc(1, sizeof *s);
    bool fits = s && read_int(&reader, 1, GC_JUDGE_CASES, &s->count);
    for (int i = 0; fits && i < s->count; i++) fits = read_draft(&reader, &s->cases[i]);
    shrinker->stopped |= !fits;
    if (fits) {
        s->shrinker = shrinker;
        try_tiny_boards(s, 0, s->count);
    }
    for (bool shrunk = fits; shrunk;) {
        shrunk = drop_cases(s);
        for (int i = 0; i < s->count; i++) {
            shrunk |= try_tiny_boards(s, i, 1);
            shrunk |= lower_numbers(s, i);
            shrunk |= drop_water(s, i);
        }
    }
    free(s);
}
