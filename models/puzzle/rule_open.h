/* Making one rule of several names, files and texts. */
#ifndef GC_RULE_OPEN_H
#define GC_RULE_OPEN_H

#include <gridcert/rule.h>

/** With a `name` for messages, the text of a rule file. Without, a word as --rule takes it, which
 *  has a terminator and needs no `size`. */
typedef struct gc_rule_source {
    const char *text;
    size_t size;
    const char *name;
} gc_rule_source;

/** gridcert_rule_open for those. */
gridcert_status gc_rule_open(const gc_rule_source *sources, size_t count,
                             const gridcert_options *options, gridcert_rule **rule,
                             gridcert_error *error);

#endif
