/* Boards and proofs in the formats of other solvers and checkers. */
#ifndef GRIDCERT_MODEL_H
#define GRIDCERT_MODEL_H

#include <gridcert/board.h>
#include <gridcert/options.h>

typedef enum gridcert_model_format {
    GRIDCERT_MODEL_LP,  /**< CPLEX LP. Its objective is the goal. */
    GRIDCERT_MODEL_MPS, /**< Reads as fixed or free MPS. Minimises; under `most`, minus the value.
                         */
    GRIDCERT_MODEL_OPB, /**< Pseudo-Boolean. Minimises likewise. */
    GRIDCERT_MODEL_CNF  /**< DIMACS. Has no objective. */
} gridcert_model_format;

/** Under several pieces or tiles, a model may have four variables for each of these cells. */
enum {
    GRIDCERT_MAX_MODEL_CELLS = 1000 * 1000,
    GRIDCERT_MAX_CNF_CELLS = 50 * 50, /**< Its clauses grow with the square of the cells. */
    /** In the constraints of any rule but the most Xs on squares under patterns of `X * +`. */
    GRIDCERT_MAX_MODEL_TERMS = 1 << 27,
    GRIDCERT_MAX_EXPORT_BYTES = 1 << 29
};

/** Writes the plain model to `path`; "-" is stdout. Its solutions are the legal placements whose
 * value is at least `target`, or under the goal `fewest` at most that; or all of them, if `target`
 * is GRIDCERT_NO_VALUE. In each format, variable k + 1 is an X in the cell of flat index k; under
 * several pieces or tiles, a comment says what each is. Only a CNF can do without comments. */
GRIDCERT_API gridcert_status gridcert_model_write(const gridcert_board *board,
                                                  gridcert_model_format format, int64_t target,
                                                  bool has_comments, const char *path,
                                                  gridcert_error *error);

/** Checks the certificate at `path`, and writes each step of its SAT proof into `folder`, which is
 *  made if need be: lemma-N.cnf and lemma-N.lrat from N = 1, and board.cnf and board.lrat.
 *  They replace an earlier export once all are written. GRIDCERT_WRONG if the certificate is
 *  rejected. GRIDCERT_BAD_INPUT if its proof is of another kind, or if a file of such a name is not
 *  an export's or has been edited. `steps`, which may be NULL, is set to the number of pairs. */
GRIDCERT_API gridcert_status gridcert_export(const char *path, const char *folder,
                                             bool has_comments, const gridcert_options *options,
                                             size_t *steps, gridcert_error *error);

#endif
