/* Reading a rule file. Any line may declare a letter, and so may another part of the rule. So a
 * file is first gathered, and then read. */
#ifndef GC_RULE_FILE_H
#define GC_RULE_FILE_H

#include "models/base/reader.h"
#include "models/puzzle/rule.h"

/** The letters of `pieces` lines, and of `tile` lines, as sets of contents. */
typedef struct gc_declared {
    int pieces, tiles;
} gc_declared;

/** Appends the reader's lines to `text`, with nothing of a comment but its `c`, and adds what they
 * declare. */
gridcert_status gc_rule_gather(gc_reader *reader, gc_buffer *text, gc_declared *declared,
                               gridcert_error *error);

/** Reads such a text, as one part of a rule that declares so much. `budget` may be NULL. */
gridcert_status gc_rule_read_part(const gc_buffer *text, const char *name, gc_declared declared,
                                  const gc_budget *budget, gridcert_rule **rule,
                                  gridcert_error *error);

/** Both, for a whole rule. */
gridcert_status gc_rule_read(gc_reader *reader, gridcert_rule **rule, gridcert_error *error);

#endif
