/* The heuristic that proposes boards. Nothing that it returns is proven. */
#ifndef GC_PROPOSE_H
#define GC_PROPOSE_H

#include "verify/prover.h"

gc_proposer gc_propose;

#endif
