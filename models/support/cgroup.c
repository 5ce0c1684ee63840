#include "models/support/cgroup.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How a line of the membership file starts after its number, and where that group's limit is. */
typedef struct {
    const char *controller, *folder, *file;
} hierarchy;

static const hierarchy hierarchies[] = {{"::", "", "memory.max"},
                                        {":memory:", "/memory", "memory.limit_in_bytes"}};

/* UINT64_MAX if the file is missing or says `max`. */
static uint64_t read_limit(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file) return UINT64_MAX;
    char text[32] = "";
    uint64_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return limit ? limit : UINT64_MAX;
}

/* A group is bound by each one above it. In a container, only the last of those may be visible. */
static uint64_t least_limit(const char *mount, const hierarchy *kind, char *group) {
    uint64_t least = UINT64_MAX;
    for (char *end = strchrnul(group, '\n'); end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[PATH_MAX];
        if (snprintf(path, PATH_MAX, "%s%s%s/%s", mount, kind->folder, group, kind->file) >=
            PATH_MAX)
            continue;
        uint64_t limit = read_limit(path);
        if (limit < least) least = limit;
    }
    return least;
}

uint64_t gc_cgroup_memory(const char *membership, const char *mount) {
    FILE *file = fopen(membership, "re");
    if (!file) return UINT64_MAX;
    uint64_t least = UINT64_MAX;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        char *rest = line + strspn(line, "0123456789");
        for (size_t k = 0; k < sizeof hierarchies / sizeof *hierarchies; k++) {
            size_t size = strlen(hierarchies[k].controller);
            if (strncmp(rest, hierarchies[k].controller, size) != 0) continue;
            uint64_t limit = least_limit(mount, &hierarchies[k], rest + size);
            if (limit < least) least = limit;
        }
    }
    fclose(file);
    return least;
}
