/* manifest.txt, which gives the version of a table's folder and says what was asked for. */
#ifndef GC_TABLE_MANIFEST_H
#define GC_TABLE_MANIFEST_H

#include "models/base/form.h"
#include "src/table/plan.h"

#include <stdio.h>

#define GC_MANIFEST_NAME "manifest.txt"

/** The limit has room for the largest rule. */
enum { GC_MANIFEST_LATEST = 3, GC_MANIFEST_LIMIT = 1 << 25 };

/** The lowest version of the folder that can hold the plan. */
int gc_manifest_version(const gc_plan *plan);

gridcert_status gc_manifest_write(const gc_plan *plan, FILE *stream, gridcert_error *error);

/** Gives a valid plan with no entries and no `theorem`, which the caller releases whatever the
 *  status. `version` is set as soon as it is read, even if the rest is refused. */
gridcert_status gc_manifest_parse(const char *text, size_t size, const char *name, gc_plan *plan,
                                  int64_t *version, gridcert_error *error);

extern const gc_form gc_manifest_form;

#endif
