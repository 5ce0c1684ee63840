/* The programs of the test packages, as the library runs them.
 *
 * Each .inc file here is plain C that needs only the C library and the files before it. The library
 * includes them in order, and a package's program is the same texts joined, with a `main` after
 * them. So a fault or a limit is written once, for the package, the audit and `validate`.
 *
 * What stands under `#ifndef MAXX_PLAIN` serves general rules. The library has it, and a package
 * has it only if its rule is general. */
#ifndef GC_PROGRAMS_H
#define GC_PROGRAMS_H

#include "src/contest/programs/maxx_table.h"

#include <gridcert/judge.h>

#include <stdio.h>

enum { GC_NO_FAULT = -1, GC_COMPLAINT_SIZE = 200 };

/** The problems to which a fault applies. */
typedef enum gc_fault_kind {
    GC_FAULT_ANY,
    GC_FAULT_XS,       /**< X is the only piece, and there is no tile. */
    GC_FAULT_CLASSIC,  /**< Three in a row on a plane. */
    GC_FAULT_PERIODIC, /**< The answers come from a theorem. */
    GC_FAULT_BOUNDED,  /**< They do not. */
    GC_FAULT_LOPSIDED, /**< A board may not be transposed. */
    GC_FAULT_BLANKS,
    GC_FAULT_BOARD,
    GC_FAULT_GENERAL,     /**< The rule is general; so it is for those below. */
    GC_FAULT_GENERAL_XS,  /**< As GC_FAULT_XS; so it is for those below. */
    GC_FAULT_STATEMENT,   /**< It has one. */
    GC_FAULT_WEIGHTS,     /**< The value counts neither the Xs nor the empty cells. */
    GC_FAULT_SPARSE_BOARD /**< A board is printed, and the fewer Xs the better. */
} gc_fault_kind;

typedef struct gc_fault {
    const char *name, *description;
    gc_fault_kind kind;
} gc_fault;

typedef struct gc_programs {
    const gc_fault *faults; /**< Ends with a NULL name. */
    /** Runs the solution with fault number `fault`, which must apply, or else GC_NO_FAULT. Returns
     *  its exit code, or -1 if there is no memory. No input makes it unsafe. */
    int (*solve)(const struct maxx_table *table, int fault, FILE *in, FILE *out);
    /** Returns whether the input is valid, and if not says why, starting "line N: ". */
    bool (*validate)(FILE *in, long long least_side, long long max_side,
                     char complaint[GC_COMPLAINT_SIZE]);
} gc_programs;

extern const gc_programs gc_maxx_programs, gc_knight_programs;

#endif
