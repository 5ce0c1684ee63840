/* What Linux's control groups grant, as containers, systemd and Slurm set it. */
#ifndef GC_CGROUP_H
#define GC_CGROUP_H

#include <stdint.h>

typedef enum gc_resource {
    GC_MEMORY_BYTES,
    GC_CORES /**< A quota of CPU time, rounded up. */
} gc_resource;

/** The least limit of the groups that the file `membership` lists and of the groups above them, in
 *  either version's hierarchy under the folder `mount`. UINT64_MAX if none is set. */
uint64_t gc_cgroup_limit(gc_resource resource, const char *membership, const char *mount);

#endif
