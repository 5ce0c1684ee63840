/* The memory that Linux's control groups grant, as containers and Slurm set it. */
#ifndef GC_CGROUP_H
#define GC_CGROUP_H

#include <stdint.h>

/** The least limit, in bytes, of the groups that the file `membership` lists and of the groups
 *  above them, in either version's hierarchy under the folder `mount`. UINT64_MAX if none is set.
 */
uint64_t gc_cgroup_memory(const char *membership, const char *mount);

#endif
