/* Reading the name of a wrap. */
#ifndef GC_WRAP_H
#define GC_WRAP_H

#include <gridcert/rule.h>

#include <strings.h>

/** The inverse of gridcert_wrap_name, in either case. False if no wrap has that name. */
static inline bool gc_wrap_named(const char *name, gridcert_wrap *wrap) {
    for (*wrap = GRIDCERT_WRAP_NONE; *wrap <= GRIDCERT_WRAP_BOTH; ++*wrap)
        if (strcasecmp(name, gridcert_wrap_name(*wrap)) == 0) return true;
    return false;
}

#endif
