/* The CNF of "a legal placement has at least so many Xs".
 *
 * Variable k + 1 is an X in the cell of flat index k. Xs are counted by their worths, in unary, up
 * a tree of halves of the board; or if a worth is large, by one more constraint. A solver's learned
 * clauses then speak of compact blocks with short borders, which takes far fewer of them than a
 * count along the rows. docs/proof-rules.md lists the clauses. */
#ifndef GC_CNF_H
#define GC_CNF_H

#include "models/base/array.h"
#include "models/puzzle/normal.h"
#include "models/system/board_system.h"

#include <stdio.h>

typedef struct gc_cnf_question {
    const gridcert_board *board; /**< Has fewer than 2^24 cells. */
    const gc_system *system;     /**< The board's. */
    int64_t at_least;
    /** Bounds on halves of the board, halves of those and so on: each after those inside it, and
     *  half 0 before half 1. */
    const gc_cut *cuts;
    size_t cut_count;
} gc_cnf_question;

enum { GC_CNF_MAX_CLAUSES = INT32_MAX / 8 };

typedef struct gc_cnf {
    int variables, clauses;
    GC_ARRAY(int32_t) literals; /**< Clause after clause, each ended by 0. */
    GC_ARRAY(int32_t) leaders;  /**< The variables that count the Xs of the largest windows. */
} gc_cnf;

/** Appends a literal, or the 0 that ends a clause, to a formula that has room. */
static inline void gc_cnf_add(gc_cnf *cnf, int literal) {
    assert(cnf->literals.count < cnf->literals.capacity);
    cnf->literals.items[cnf->literals.count++] = literal;
    cnf->clauses += literal == 0;
}

/** Release `cnf` whatever the status. */
gridcert_status gc_cnf_build(const gc_cnf_question *question, const gc_budget *budget, gc_cnf *cnf,
                             gridcert_error *error);

void gc_cnf_release(gc_cnf *cnf);

/** The number of the empty clause in a formula whose cuts add up to less than `at_least`. */
size_t gc_cnf_empty_clause(const gridcert_board *board, const gc_system *system);

/** Writes a comment on the variables past those of the board. */
void gc_cnf_write_legend(const gc_cnf *cnf, int64_t cells, bool is_general, FILE *stream);

/** The cells of a formula whose Xs are the user's empty cells, or 0s. All zeros if none are. */
typedef struct gc_exchange {
    int64_t cell_count;
    const char *cells;           /**< As a board has them, so it may be NULL. */
    const gridcert_board *board; /**< In normal form, if it says which are; or NULL for all. */
} gc_exchange;

/** The same literal where each cell's variable is the user's X. A hole holds none either way. */
static inline int gc_restate_literal(gc_exchange exchange, int literal) {
    const int cell = abs(literal) - 1;
    if (cell < 0 || cell >= exchange.cell_count) return literal;
    if (exchange.board && !gc_is_exchanged(exchange.board, cell)) return literal;
    return exchange.cells && exchange.cells[cell] == GC_HOLE ? literal : -literal;
}

/** Writes DIMACS in the user's terms. It stops at a failed write; the caller tests the stream. */
gridcert_status gc_cnf_write(const gc_cnf *cnf, gc_exchange exchange, const gc_budget *budget,
                             FILE *stream, gridcert_error *error);

#endif
