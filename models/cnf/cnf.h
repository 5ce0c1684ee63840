/* The CNF of "a legal placement has at least so many Xs".
 *
 * Variable k + 1 is an X in the cell of flat index k. Xs are counted in unary up a tree of halves
 * of the board. A solver's learned clauses then speak of compact blocks with short borders, which
 * takes far fewer of them than a count along the rows. docs/solver-proofs.md lists the clauses. */
#ifndef GC_CNF_H
#define GC_CNF_H

#include "models/board/board.h"
#include "models/cut/cut.h"
#include "models/support/budget.h"
#include "models/support/buffer.h"

#include <stdio.h>

typedef struct gc_cnf {
    int variables, clauses;
    gc_buffer literals; /**< Of type int: clause after clause, each ended by 0. */
} gc_cnf;

/** `board` has fewer than 2^24 cells. `cuts` bound halves of the board, halves of those and so on,
 *  each after those inside it and half 0 before half 1. Release `cnf` whatever the status. */
gridcert_status gc_cnf_build(const gridcert_board *board, int64_t at_least, const gc_cut *cuts,
                             size_t cut_count, const gc_budget *budget, gc_cnf *cnf,
                             gridcert_error *error);

void gc_cnf_release(gc_cnf *cnf);

static inline const int *gc_cnf_literals(const gc_cnf *cnf) {
    return (const void *)cnf->literals.data;
}

static inline size_t gc_cnf_size(const gc_cnf *cnf) {
    return cnf->literals.size / sizeof(int);
}

/** Writes DIMACS, after comments that map variables to cells. The caller tests the stream. */
void gc_cnf_write(const gc_cnf *cnf, const gridcert_board *board, FILE *stream);

#endif
