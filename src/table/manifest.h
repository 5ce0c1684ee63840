/* manifest.txt, which gives the version of a table's folder and says what was asked for. */
#ifndef GC_TABLE_MANIFEST_H
#define GC_TABLE_MANIFEST_H

#include "src/table/plan.h"

#include <stdio.h>

enum { GC_MANIFEST_VERSION = 1, GC_MANIFEST_LIMIT = 4096 };

/** The caller tests the stream. */
void gc_manifest_write(const gc_plan *plan, FILE *stream);

/** Sets the spec and the method of a valid plan, and lists no entries. `version` is set as soon as
 *  it is read, even if the rest is refused. */
gridcert_status gc_manifest_parse(const char *text, size_t size, const char *name, gc_plan *plan,
                                  int64_t *version, gridcert_error *error);

#endif
