#ifndef PACKAGED
/* The shape of the Max-X solution's table. src/judge/problems/formula.c fills it in. */
#pragma once
#endif
enum { MOST_STRIPS = 24, MOST_VALUES = 64, MOST_RESIDUES = 16 };

/* From length `start` on, `period` more columns hold `gain` more Xs. */
struct strip {
    int start, period, gain;
    int value[MOST_VALUES]; /* By length, up to start + period - 1. */
};

/* A board with a side under `wide` is a strip. Any other holds (l * h + excess) / 2 Xs, where the
 * excess depends only on the sides modulo `period`. */
struct formula {
    int wide, period;
    int excess[MOST_RESIDUES][MOST_RESIDUES];
    struct strip strip[MOST_STRIPS]; /* By height. */
};
