/* The release of the headers, and of the library that is running. */
#ifndef GRIDCERT_VERSION_H
#define GRIDCERT_VERSION_H

#include <gridcert/status.h>

/* The major number changes only if programs built for an earlier release stop working. */
#define GRIDCERT_VERSION_MAJOR 1
#define GRIDCERT_VERSION_MINOR 2
#define GRIDCERT_VERSION_PATCH 0

/** Rises with each release: 10100 is 1.1.0. */
#define GRIDCERT_VERSION_NUMBER                                                                    \
    (GRIDCERT_VERSION_MAJOR * 10000 + GRIDCERT_VERSION_MINOR * 100 + GRIDCERT_VERSION_PATCH)

/** The library's release, such as "1.1.0". It may be later than that of the headers. */
GRIDCERT_API const char *gridcert_version(void);

#endif
