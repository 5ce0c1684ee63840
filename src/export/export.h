/* gridcert_export for a certificate in memory. */
#ifndef GC_EXPORT_H
#define GC_EXPORT_H

#include "models/base/budget.h"

#include <stddef.h>

/** `text` needs no terminator. `name` is for messages. */
gridcert_status gc_export(const char *text, size_t size, const char *name, const char *folder,
                          bool has_comments, const gc_budget *budget, size_t *steps,
                          gridcert_error *error);

#endif
