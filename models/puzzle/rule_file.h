/* A rule file that is the end of a longer text. <gridcert/rule.h> reads whole ones. */
#ifndef GC_RULE_FILE_H
#define GC_RULE_FILE_H

#include "models/base/reader.h"

#include <gridcert/rule.h>

/** Reads all the rest as a rule file. `*rule` is NULL after a failure. */
gridcert_status gc_rule_read(gc_reader *reader, gridcert_rule **rule, gridcert_error *error);

#endif
