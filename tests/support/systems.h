/* The system of a small board under patterns, laid plainly and with no reduction. */
#ifndef GC_TEST_SYSTEMS_H
#define GC_TEST_SYSTEMS_H

#include "models/system/lay.h"

enum { MOST_SITES = 400, MOST_SETS = 1 << 12, MOST_MEMBERS = 1 << 15 };

typedef struct {
    gc_system system;
    int64_t required;
    gc_site sites[MOST_SITES];
    int32_t starts[MOST_SETS + 1], members[MOST_MEMBERS];
} puzzle;

/** The caller frees these. */
puzzle *puzzle_on(const gridcert_board *board);
puzzle *rectangle_puzzle(int length, int height, const char *rule, gridcert_wrap wrap);

/** The worth of a filling. The test fails unless it is legal. */
int64_t legal_worth(const gc_system *system, const bool *is_x);

#endif
