/* Upper bounds on rectangles, from proven lemmas and the best cuts into them. They are written as
 * the checker's rule `pieces` reads them. */
#ifndef GC_THEOREM_LEMMAS_H
#define GC_THEOREM_LEMMAS_H

#include "models/base/buffer.h"
#include "verify/engines/strip/exact.h"

enum { GC_MAX_LEMMA_SIDE = 128 }; /**< Of a lemma that is proven alone. */

typedef struct gc_rectangles gc_rectangles;

/** Borrows `rule`. NULL if there is no memory. */
gc_rectangles *gc_rectangles_new(const gridcert_rule *rule);

/** Takes NULL. */
void gc_rectangles_free(gc_rectangles *lemmas);

/** The rule for which lemmas must be proven, so that they hold inside a larger board: the given
 *  one, with an `X` for each `*`. */
const gridcert_rule *gc_rectangles_rule(const gc_rectangles *lemmas);

/** Copies `size` bytes of `proof`, from the word `proof` on. */
gridcert_status gc_rectangles_add_proof(gc_rectangles *lemmas, int length, int height,
                                        int64_t bound, const char *proof, size_t size,
                                        gridcert_error *error);

gridcert_status gc_rectangles_add_strip(gc_rectangles *lemmas, const gc_strip_values *strip,
                                        gridcert_error *error);

/** The least bound that straight cuts give, for a rectangle of any size. */
int64_t gc_rectangles_bound(gc_rectangles *lemmas, int64_t length, int64_t height);

/** Appends the lemmas and cuts that show that bound, but for those that it has written already.
 *  Nothing may be added until gc_rectangles_rewind. */
void gc_rectangles_write(gc_rectangles *lemmas, int64_t length, int64_t height, gc_buffer *text);

/** Forgets what has been written, for another text. */
void gc_rectangles_rewind(gc_rectangles *lemmas);

/** The same as gc_rectangles_write for the strip of this width, which must have been added. */
void gc_rectangles_write_strip(gc_rectangles *lemmas, int width, bool is_tall, gc_buffer *text);

/** The same for the lemma or strip with the least share of Xs. */
void gc_rectangles_write_sparsest(gc_rectangles *lemmas, gc_buffer *text);

/** Appends a strip that is no lemma, since it is for a rule with its `*` marks. */
void gc_write_strip(const gc_strip_values *strip, gc_buffer *text);

#endif
