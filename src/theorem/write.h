/* What a draft has solved, as the certificate of a theorem. */
#ifndef GC_DERIVE_WRITE_H
#define GC_DERIVE_WRITE_H

#include "src/theorem/draft.h"

/** Appends the rule as a theorem's claim has it, up to its sizes. `normal` is of any rectangle. */
void gc_write_theorem_rule(const gc_normal *normal, bool has_triangles, gc_buffer *text);

/** Writes the theorem of all that is solved. The draft may go on afterwards. */
void gc_theorem_draft_write(const gc_theorem_draft *draft, gc_buffer *text);

/** Writes one about `part` alone, and what it is peeled down to. If that has no period, it is one
 * width with its bands. */
void gc_write_alone(const gc_theorem_draft *draft, const gc_wide *part, gc_buffer *text);

#endif
