#include "src/contest/programs/programs.h"

/* Each text needs those before it. */
// clang-format off
#include "src/contest/programs/reading.inc"
#include "src/contest/programs/maxx_solution.inc"
#include "src/contest/programs/maxx_accepted.inc"
#include "src/contest/programs/maxx_legal.inc"
#include "src/contest/programs/maxx_statements.inc"
#include "src/contest/programs/maxx_general_faults.inc"
#include "src/contest/programs/maxx_faults.inc"
#include "src/contest/programs/scanner.inc"
#include "src/contest/programs/maxx_validator.inc"
// clang-format on

#define FAULT_ENTRY(name, kind, description) {#name, description, GC_FAULT_##kind},
static const gc_fault faults[] = {FAULTS(FAULT_ENTRY) GENERAL_FAULTS(FAULT_ENTRY){0}};

_Static_assert(sizeof faults / sizeof *faults <= GRIDCERT_MAX_FAULTS, "too many faults");
_Static_assert((int)COMPLAINT_SIZE == (int)GC_COMPLAINT_SIZE, "the sizes must agree");

static int run(const struct maxx_table *table, int fault, FILE *in, FILE *out) {
    return fault == GC_NO_FAULT ? solve(table, in, out) : solve_wrongly(table, fault, in, out);
}

static bool validate(FILE *in, long long least_side, long long max_side,
                     char complaint[GC_COMPLAINT_SIZE]) {
    complaint[0] = '\0';
    return is_valid(&(struct scanner){in, 1, complaint}, least_side, max_side);
}

const gc_programs gc_maxx_programs = {faults, run, validate};
