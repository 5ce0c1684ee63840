#include "models/base/cgroup.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gc_resource resource;
    const char *controller;  /* Empty in version 2. */
    const char *file;        /* A limit, perhaps with the period in which it holds after it. */
    const char *period_file; /* Or NULL. */
} setting;

static const setting settings[] = {{GC_MEMORY_BYTES, "", "memory.max", NULL},
                                   {GC_MEMORY_BYTES, "", "memory.high", NULL},
                                   {GC_MEMORY_BYTES, "memory", "memory.limit_in_bytes", NULL},
                                   {GC_CORES, "", "cpu.max", NULL},
                                   {GC_CORES, "cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"}};

/* Sets up to two numbers, and leaves those that the file lacks or gives as `max`. */
static void read_numbers(const char *folder, const char *name, int64_t *first, int64_t *second) {
    char path[PATH_MAX], text[64], *end;
    FILE *file =
        snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
    if (!file) return;
    if (fgets(text, sizeof text, file)) {
        *first = strtoll(text, &end, 10);
        if (second && *end == ' ') *second = strtoll(end, NULL, 10);
    }
    fclose(file);
}

static uint64_t read_limit(const char *folder, const setting *kind) {
    int64_t limit = 0, period = 1;
    read_numbers(folder, kind->file, &limit, &period);
    if (limit > 0 && kind->period_file) read_numbers(folder, kind->period_file, &period, NULL);
    return limit > 0 && period > 0 ? (uint64_t)((limit - 1) / period + 1) : UINT64_MAX;
}

/* A group is bound by each one above it. In a container, only the last of those may be visible. */
static uint64_t least_limit(const char *mount, const char *hierarchy, const char *group,
                            const setting *kind) {
    char folder[PATH_MAX];
    if (snprintf(folder, PATH_MAX, "%s/%s%s", mount, hierarchy, group) >= PATH_MAX)
        return UINT64_MAX;
    char *below = folder + strlen(folder) - strlen(group);
    uint64_t least = UINT64_MAX;
    for (char *end = strchr(below, '\0'); end; end = strrchr(below, '/')) {
        *end = '\0';
        const uint64_t limit = read_limit(folder, kind);
        if (limit < least) least = limit;
    }
    return least;
}

static bool lists(const char *controllers, const char *wanted) {
    for (const char *at = controllers;; at++) {
        const size_t size = strcspn(at, ",");
        if (size == strlen(wanted) && strncmp(at, wanted, size) == 0) return true;
        if (!*(at += size)) return false;
    }
}

/* A line is `NUMBER:CONTROLLERS:GROUP`. Version 1 mounts a hierarchy under the list of its
 * controllers, or under each one's name. */
static uint64_t limit_of_line(gc_resource resource, char *line, const char *mount) {
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":"), *group = strsep(&line, "\n");
    uint64_t least = UINT64_MAX;
    for (const setting *kind = settings;
         group && kind < settings + sizeof settings / sizeof *settings; kind++) {
        if (kind->resource != resource || !lists(controllers, kind->controller)) continue;
        uint64_t limit = least_limit(mount, controllers, group, kind);
        if (limit == UINT64_MAX && strchr(controllers, ','))
            limit = least_limit(mount, kind->controller, group, kind);
        if (limit < least) least = limit;
    }
    return least;
}

uint64_t gc_cgroup_limit(gc_resource resource, const char *membership, const char *mount) {
    FILE *file = fopen(membership, "re");
    if (!file) return UINT64_MAX;
    uint64_t least = UINT64_MAX;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        const uint64_t limit = limit_of_line(resource, line, mount);
        if (limit < least) least = limit;
    }
    fclose(file);
    return least;
}
