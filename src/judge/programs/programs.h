/* The solutions and validators of the test packages, as the library runs them.
 *
 * Each source in this folder is compiled into the library and also embedded as text, from which
 * src/judge/package/extract.c makes a program that stands alone. So a fault or a limit is written
 * once, for the package, the audit and `validate`. See extract.h for the marks that it reads. */
#ifndef GC_PROGRAMS_H
#define GC_PROGRAMS_H

#include <gridcert/judge.h>

#include <stdio.h>

enum { GC_NO_FAULT = -1, GC_COMPLAINT_SIZE = 200 };

typedef struct gc_fault {
    const char *name, *description;
} gc_fault;

/* For a solution's list of FAULT(name, description). */
#define GC_FAULT_NUMBER(name, description) FAULT_##name,
#define GC_FAULT_ENTRY(name, description) {#name, description},

struct formula;

typedef struct gc_solution {
    const gc_fault *faults; /**< Ends with a NULL name. */
    /** Returns the program's exit code, or -1 if there is no memory for it. `fault` indexes
     *  `faults`. No input or fault makes it unsafe. */
    int (*run)(const struct formula *formula, int fault, FILE *in, FILE *out);
} gc_solution;

extern const gc_solution gc_maxx_solution, gc_knight_solution;

/** Returns whether the input is valid, and if not says why, starting "line N: ". */
typedef bool gc_validator(FILE *in, long long max_side, char complaint[GC_COMPLAINT_SIZE]);

gc_validator gc_maxx_validator, gc_knight_validator;

#endif
