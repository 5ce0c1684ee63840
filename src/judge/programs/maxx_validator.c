/* Validates a Max-X input on stdin: exit code 42 if it is valid, and 43 if not. */
#ifndef PACKAGED
#include "src/judge/programs/programs.h"
#endif
#include "src/judge/programs/scanner.h"

static bool is_valid(struct scanner *s, long long max_side) {
    long long length, height;
    return number(s, "the length l", 1, max_side, ' ', &length) &&
           number(s, "the height h", 1, max_side, '\n', &height) && at_end(s);
}

#ifndef PACKAGED
_Static_assert((int)COMPLAINT_SIZE == (int)GC_COMPLAINT_SIZE, "the sizes must agree");

bool gc_maxx_validator(FILE *in, long long max_side, char complaint[GC_COMPLAINT_SIZE]) {
    complaint[0] = '\0';
    return is_valid(&(struct scanner){in, 1, complaint}, max_side);
}
#else
#include "src/judge/programs/validator_main.inc"
#endif
