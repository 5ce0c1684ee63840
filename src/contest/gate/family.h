/* The processes below the caller, as /proc shows them. These calls are safe after a fork among
 * threads: they allocate nothing and take no lock. */
#ifndef GC_FAMILY_H
#define GC_FAMILY_H

#include <stdint.h>

/** The resident memory of all the caller's descendants, whichever thread started them. */
uint64_t gc_family_resident_kib(void);

/** Kills and reaps all the descendants of the caller, which is a subreaper and leads its session.
 *  Returns 0 or an errno. */
int gc_family_end(void);

#endif
