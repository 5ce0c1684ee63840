/* Putting a certificate together. docs/certificates.md has the format. */
#ifndef GC_CERTIFICATE_H
#define GC_CERTIFICATE_H

#include "models/board/board.h"
#include "models/support/buffer.h"

/** Appends the claim that the maximum lies from the witness's count to `upper`, the witness, and
 *  `proof`. An empty proof stands for the bound along rows. */
void gc_write_certificate(gc_buffer *text, const gridcert_board *board,
                          const gridcert_placement *witness, int64_t upper, const gc_buffer *proof);

/** Appends a certificate that cites the theorem. */
void gc_write_citation(gc_buffer *text, const gridcert_board *board, int64_t value);

#endif
