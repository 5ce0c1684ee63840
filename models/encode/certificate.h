/* Putting a certificate together. docs/certificates.md has the format. */
#ifndef GC_CERTIFICATE_H
#define GC_CERTIFICATE_H

#include "models/base/buffer.h"
#include "models/puzzle/board.h"

/** What a certificate says. It borrows all that it points to. */
typedef struct gc_certificate {
    const gridcert_board *board;
    int64_t lower, upper;
    const char *count; /**< The number of optimal boards in decimal, or NULL. */
    /** The witness is `placement`; or else `stretch`, the text after `witness stretched`; or else,
     *  if both are NULL, the required Xs alone. */
    const gridcert_placement *placement;
    const char *stretch;
    const char *proof;    /**< From the word `proof` on, with a line end. */
    bool needs_version_2; /**< Whether the proof has words that version 1 does not. */
} gc_certificate;

/** Appends the certificate, in the lowest version that can say it. */
void gc_write_certificate(gc_buffer *text, const gc_certificate *certificate);

/** Appends a certificate that cites the theorem. */
void gc_write_citation(gc_buffer *text, const gridcert_board *board, int64_t value);

/** Appends `run K`, or `rule N` and a line for each pattern; and then a space or a line end. */
void gc_write_rule(gc_buffer *text, const gridcert_rule *rule);

/** Appends those lines alone, as a check_report has them. */
void gc_write_patterns(gc_buffer *text, const gridcert_rule *rule);

#endif
