/* Knight inputs within the judge's limits. Unlike a gridcert_knight, a draft keeps its water in the
 * order of the file, which wrong programs can depend on. */
#ifndef GC_JUDGE_KNIGHT_H
#define GC_JUDGE_KNIGHT_H

#include "src/contest/problems/problem.h"

enum { GC_JUDGE_CASES = 50, GC_JUDGE_LEAST_SIDE = 2, GC_JUDGE_SIDE = 100, GC_JUDGE_LEG = 50 };

typedef struct gc_draft_square {
    uint8_t row, column;
} gc_draft_square;

typedef struct gc_draft {
    int rows, columns, m, n, water_count;
    gc_draft_square water[GC_JUDGE_SIDE * GC_JUDGE_SIDE];
} gc_draft;

/** Appends one case. */
void gc_draft_write(const gc_draft *draft, gc_buffer *text);

void gc_knight_choose(const gc_judge *judge, gc_suite *suite);
void gc_knight_draw_at_random(const gc_judge *judge, gc_random *random, gc_buffer *input);
void gc_knight_shrink(const gc_judge *judge, const gc_buffer *input, gc_shrinker *shrinker);

#endif
