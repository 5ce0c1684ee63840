/* Upper bounds on rectangles, from proven pieces and the best cuts into them. They are written as
 * the checker's rule `pieces` reads them. */
#ifndef GC_THEOREM_PIECES_H
#define GC_THEOREM_PIECES_H

#include "models/base/buffer.h"
#include "verify/engines/strip/exact.h"

enum { GC_MAX_PIECE_SIDE = 128 }; /**< Of a piece that is proven alone. */

typedef struct gc_pieces gc_pieces;

/** Borrows `rule`. NULL if there is no memory. */
gc_pieces *gc_pieces_new(const gridcert_rule *rule);

/** Takes NULL. */
void gc_pieces_free(gc_pieces *pieces);

/** The rule for which pieces must be proven, so that they hold inside a larger board: the given
 *  one, with an `X` for each `*`. */
const gridcert_rule *gc_pieces_rule(const gc_pieces *pieces);

/** Copies `size` bytes of `proof`, from the word `proof` on. */
gridcert_status gc_pieces_add_proof(gc_pieces *pieces, int length, int height, int64_t bound,
                                    const char *proof, size_t size, gridcert_error *error);

gridcert_status gc_pieces_add_strip(gc_pieces *pieces, const gc_strip_values *strip,
                                    gridcert_error *error);

/** The least bound that straight cuts give, for a rectangle of any size. */
int64_t gc_pieces_bound(gc_pieces *pieces, int64_t length, int64_t height);

/** Appends the pieces and cuts that show that bound, but for those that it has written already.
 *  Nothing may be added until gc_pieces_rewind. */
void gc_pieces_write(gc_pieces *pieces, int64_t length, int64_t height, gc_buffer *text);

/** Forgets what has been written, for another text. */
void gc_pieces_rewind(gc_pieces *pieces);

/** The same as gc_pieces_write for the strip of this width, which must have been added. */
void gc_pieces_write_strip(gc_pieces *pieces, int width, bool is_tall, gc_buffer *text);

/** The same for the piece or strip with the least share of Xs. */
void gc_pieces_write_sparsest(gc_pieces *pieces, gc_buffer *text);

/** Appends a strip that is no piece, since it is for a rule with its `*` marks. */
void gc_write_strip(const gc_strip_values *strip, gc_buffer *text);

#endif
