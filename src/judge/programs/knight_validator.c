/* Validates a knight input on stdin: exit code 42 if it is valid, and 43 if not. */
#ifndef PACKAGED
#include "src/judge/programs/programs.h"
#endif
#include "src/judge/programs/scanner.h"

enum { MOST_CASES = 50, MOST_SIDE = 100, MOST_LEG = 50 };

/* Complains of the two numbers that end the line just read. Always returns false. */
static bool refuse(const struct scanner *s, const char *why, long long first, long long second) {
    snprintf(s->complaint, COMPLAINT_SIZE, "line %d: %s: %lld %lld", s->line - 1, why, first,
             second);
    return false;
}

static bool is_valid_case(struct scanner *s, long long max_side) {
    long long rows, columns, m, n, water, row, column;
    if (!number(s, "the number of rows R", 2, max_side, ' ', &rows) ||
        !number(s, "the number of columns C", 2, max_side, ' ', &columns) ||
        !number(s, "the leg M", 0, MOST_LEG, ' ', &m) ||
        !number(s, "the leg N", 0, MOST_LEG, '\n', &n))
        return false;
    if (m + n == 0) return refuse(s, "both legs are zero", m, n);
    if (!number(s, "the number of water squares W", 0, rows * columns - 1, '\n', &water))
        return false;
    bool listed[MOST_SIDE][MOST_SIDE] = {{false}};
    for (; water > 0; water--) {
        if (!number(s, "the water's row", 0, rows - 1, ' ', &row) ||
            !number(s, "the water's column", 0, columns - 1, '\n', &column))
            return false;
        if (row + column == 0) return refuse(s, "the start is water", row, column);
        if (listed[row][column]) return refuse(s, "the water is listed twice", row, column);
        listed[row][column] = true;
    }
    return true;
}

static bool is_valid(struct scanner *s, long long max_side) {
    long long cases;
    if (!number(s, "the number of cases T", 1, MOST_CASES, '\n', &cases)) return false;
    for (; cases > 0; cases--)
        if (!is_valid_case(s, max_side < MOST_SIDE ? max_side : MOST_SIDE)) return false;
    return at_end(s);
}

#ifndef PACKAGED
_Static_assert((int)COMPLAINT_SIZE == (int)GC_COMPLAINT_SIZE, "the sizes must agree");

bool gc_knight_validator(FILE *in, long long max_side, char complaint[GC_COMPLAINT_SIZE]) {
    complaint[0] = '\0';
    return is_valid(&(struct scanner){in, 1, complaint}, max_side);
}
#else
#include "src/judge/programs/validator_main.inc"
#endif
