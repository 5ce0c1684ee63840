/* What is too large to take as a whole, and is left to the panels. */
#ifndef GC_REACH_H
#define GC_REACH_H

#include "models/system/lay.h"

bool gc_is_in_sweep_reach(const gc_system *system);

/** Whether a board is worth laying as one system. */
bool gc_is_whole_in_reach(const gridcert_board *board);

#endif
