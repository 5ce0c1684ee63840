/* The polyominoes of two to five cells, by their usual letters. */
#ifndef GC_POLYOMINOES_H
#define GC_POLYOMINOES_H

#include "models/puzzle/rule.h"

#define GC_POLYOMINO_NAMES "I2, I3, L3, I4, L4, O4, S4, T4, F5, I5, L5, N5, P5 and T5 to Z5"

/** Draws the one of this name, such as "T4", in marks of `kind`. False if there is none. */
bool gc_draw_polyomino(const char *name, char kind, gc_pattern *pattern);

#endif
