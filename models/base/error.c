#include "models/base/error.h"

#include <stdarg.h>
#include <stdio.h>

void gc_describe(gridcert_error *error, const char *format, ...) {
    if (!error) return;
    /* Formatted aside, so that a caller may quote the message that it replaces. */
    gridcert_error described;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(described.message, sizeof described.message, format, arguments);
    va_end(arguments);
    *error = described;
}
