/* One step of a SAT or ILP proof: a bound on a board, the lemmas that it cites, and the refutation
 * of anything more. A lemma is a step like any other. */
#ifndef GC_LEMMA_STEP_H
#define GC_LEMMA_STEP_H

#include "models/board/board.h"
#include "models/cut/cut.h"
#include "models/support/buffer.h"

/** The certificate format's limit. */
enum { GC_MAX_STEP_CELLS = 1 << 16 };

typedef struct gc_step gc_step;

/** A lemma laid on a board. */
typedef struct gc_citation {
    gc_cut cut;
    const gc_step *lemma;
    bool turned; /**< The lemma's rows are the cut's columns. */
} gc_citation;

struct gc_step {
    gridcert_board board; /**< A lemma owns its cells. */
    int most;
    gc_buffer citations; /**< Of type gc_citation. */
    gc_buffer refutation;
};

static inline const gc_citation *gc_step_citations(const gc_step *step) {
    return (const void *)step->citations.data;
}

static inline size_t gc_step_citation_count(const gc_step *step) {
    return step->citations.size / sizeof(gc_citation);
}

/** Frees the citations and the refutation. */
void gc_step_clear(gc_step *step);

/** Appends a certificate's proof: every lemma that `last` rests on, and then `last`. */
gridcert_status gc_step_write(const gc_step *last, const char *method, gc_buffer *proof,
                              gridcert_error *error);

#endif
