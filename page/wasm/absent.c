/* The engines that need PicoSAT or GLPK, which the page does not link. They take no board. */
#include "verify/engines/engine.h"

static bool never(const gc_task *task) {
    (void)task;
    return false;
}

const gc_engine gc_sat_engine = {"sat", "not linked", GRIDCERT_METHOD_SAT, .applies = never};
const gc_engine gc_ilp_engine = {"ilp", "not linked", GRIDCERT_METHOD_ILP, .applies = never};
