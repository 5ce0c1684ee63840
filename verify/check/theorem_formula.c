/* Words a verified theorem. Everything printed is read back through check_theorem_value. */
#include "theorem.h"

#include <inttypes.h>

/* Sequences that repeat from within the table, and agree up to here, agree for ever. */
enum { PERIOD = CHECK_RING_PERIOD, FAR = (PERIOD + 2) * CHECK_TABLE_SIZE };

static int64_t excess(const check_theorem *theorem, int64_t length, int64_t height) {
    return 2 * check_theorem_value(theorem, length, height) - length * height;
}

static int64_t excess_by_residues(const check_theorem *theorem, int64_t length, int64_t height) {
    return excess(theorem, CHECK_TABLE_SIZE + length % PERIOD, CHECK_TABLE_SIZE + height % PERIOD);
}

/* The least width from which the excess depends on the residues alone. */
static int64_t regular_width(const check_theorem *theorem) {
    for (int64_t height = CHECK_TABLE_SIZE; height >= theorem->least; height--)
        for (int64_t length = height; length < FAR; length++)
            if (excess(theorem, length, height) != excess_by_residues(theorem, length, height))
                return height + 1;
    return theorem->least;
}

static int64_t gained(const check_theorem *theorem, int64_t length, int64_t more, int64_t height) {
    return check_theorem_value(theorem, length + more, height) -
           check_theorem_value(theorem, length, height);
}

/* Gives the shortest period, and the least length from which it holds. */
static void print_strip(checker *self, const check_theorem *theorem, int64_t height) {
    int64_t period = 0, gain = 0, from = FAR;
    while (from > theorem->strip[height].from) {
        gain = gained(theorem, FAR, ++period, height);
        for (from = FAR; from > height && gained(theorem, from - 1, period, height) == gain;)
            from--;
    }
    check_say(self,
              "c h = %" PRId64 ": f(l+%" PRId64 ",h) = f(l,h) + %" PRId64 " for l >= %" PRId64
              "; from l = h on, f is",
              height, period, gain, from);
    for (int64_t length = height; length < from + period; length++)
        check_say(self, " %" PRId64, check_theorem_value(theorem, length, height));
    check_say(self, "\n");
}

void check_print_formula(checker *self, const check_theorem *theorem) {
    const bool has_residues = theorem->ring_from && theorem->most > FAR;
    const int64_t regular = has_residues ? regular_width(theorem) : theorem->most + 1;
    check_say(self, "c f(l,h) = f(h,l) is the most Xs on l by h cells with no three in a row.\n");
    for (int64_t height = theorem->least; height < regular && height < theorem->wide; height++)
        print_strip(self, theorem, height);
    if (!has_residues) return;
    check_say(self,
              "c l, h >= %" PRId64 ": f(l,h) = (l*h + E) / 2, with E by l and h modulo 8:\n"
              "c       0 1 2 3 4 5 6 7\n",
              regular);
    for (int64_t height = 0; height < PERIOD; height++) {
        check_say(self, "c    %" PRId64 ": ", height);
        for (int64_t length = 0; length < PERIOD; length++)
            check_say(self, "%" PRId64 "%c", excess_by_residues(theorem, length, height),
                      length + 1 < PERIOD ? ' ' : '\n');
    }
}
