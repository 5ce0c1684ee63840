/* Periodic fillings of the plane that hold no run. The search starts from them. */
#ifndef GC_CRYSTAL_H
#define GC_CRYSTAL_H

#include "models/board/board.h"

#include <stddef.h>

enum { GC_MAX_CRYSTALS = 64 };

/** Cell (r, c) holds an X if bit (right * c + down * r + phase) % period of `bits` is set. With no
 *  bits, the pattern is square blocks of Xs between empty lines. */
typedef struct gc_crystal {
    uint64_t bits;
    int period, right, down, phase;
} gc_crystal;

bool gc_crystal_at(const gc_crystal *pattern, int64_t row, int64_t column);

/** The Xs on a rectangle of any size, in time independent of that size. */
int64_t gc_crystal_count(const gc_crystal *pattern, int64_t length, int64_t height);

/** Lists the patterns for the board's run length, and returns how many. On a rectangle, mirror
 *  images are as good as each other, so the seed picks one of them. */
size_t gc_list_crystals(const gridcert_board *board, uint64_t seed,
                        gc_crystal patterns[GC_MAX_CRYSTALS]);

#endif
