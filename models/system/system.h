/* Undecided cells and the forbidden sets among them: all that the DP knows of a puzzle. */
#ifndef GC_SYSTEM_H
#define GC_SYSTEM_H

#include <gridcert/rule.h>

#include <stdint.h>

typedef struct gc_site {
    int32_t row, column; /**< On the board. They steer the search, never its result. */
    int32_t worth;       /**< What an X here counts: 1, or up to 8 if it stands for an orbit. */
} gc_site;

/** Leaving every site empty is legal: each set has one site or more. */
typedef struct gc_system {
    int32_t length, height; /**< Of the board. */
    gridcert_wrap wrap;
    int32_t site_count, set_count;
    gc_site *sites;
    /** Set k is the sites `members[starts[k]]` to before `members[starts[k + 1]]`, rising. */
    int32_t *starts, *members;
} gc_system;

static inline const int32_t *gc_members(const gc_system *system, int32_t set) {
    return system->members + system->starts[set];
}

static inline int32_t gc_member_count(const gc_system *system, int32_t set) {
    return system->starts[set + 1] - system->starts[set];
}

#endif
