/* The files that show a finished plan. */
#ifndef GC_TABLE_FORMATS_H
#define GC_TABLE_FORMATS_H

#include "src/table/plan.h"

#include <stdio.h>

typedef struct gc_table_format {
    unsigned flag; /**< A gridcert_table_format; 0 for table.csv, which is always written. */
    const char *name, *file;
    /** Every entry of `plan` has a certificate. The caller tests the stream. */
    void (*write)(const gc_plan *plan, FILE *stream);
} gc_table_format;

enum { GC_TABLE_FORMATS = 5 };

/** table.csv comes last, so that its presence means that all are written. */
extern const gc_table_format gc_table_formats[GC_TABLE_FORMATS];

/** Refuses a b-file for ranges that hold none of its terms. */
gridcert_status gc_formats_validate(const gridcert_table_spec *spec, gridcert_error *error);

#endif
