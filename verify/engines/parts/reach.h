/* What is too large to take as a whole, and is left to the tiles. */
#ifndef GC_REACH_H
#define GC_REACH_H

#include "models/system/lay.h"

bool gc_is_in_sweep_reach(const gc_system *system);

/** Whether a board is worth laying as one system. */
bool gc_is_whole_in_reach(const gridcert_board *board);

/** About the work of laying a board of at most GRIDCERT_MAX_CELLS, and cutting it into parts. */
uint64_t gc_laying_work(const gridcert_board *board);

#endif
