/* Max-X in constant time: narrow boards repeat along their length, and wide ones are half full but
 * for a few Xs along the border. */
#include "src/judge/programs/formula.h"
#include "src/judge/programs/reading.h"

#include <stdint.h>

#ifndef PACKAGED
#include "src/judge/programs/programs.h"

#define FAULTS(FAULT)                                                                              \
    FAULT(square_blocks, "tiles the board with 2x2 blocks")                                        \
    FAULT(blocks_or_half, "takes the better of 2x2 blocks and half the cells")                     \
    FAULT(blocks_when_they_fit, "takes 2x2 blocks when both sides are 2 modulo 3")                 \
    FAULT(fitted_width_three, "uses a formula for width 3 that was fitted to short boards")        \
    FAULT(only_squares, "takes every board for a square")                                          \
    FAULT(assumes_long, "assumes that l is at least h")                                            \
    FAULT(assumes_tall, "assumes that h is at least l")                                            \
    FAULT(single_cell, "takes the 1x1 board for empty")                                            \
    FAULT(no_strips, "uses the formula of wide boards for long narrow ones")                       \
    FAULT(last_strip, "takes the widest strips for wide boards")                                   \
    FAULT(early_period, "applies a strip's period one length too soon")                            \
    FAULT(period_of_three, "takes every strip to repeat after 3 columns")                          \
    FAULT(half_the_residues, "uses half the period of wide boards")                                \
    FAULT(parity_only, "lets the excess of wide boards depend on parity alone")                    \
    FAULT(one_sided_table, "has only half of the symmetric table of residues")                     \
    FAULT(published_table, "knows only the published boards, up to 16x16")                         \
    FAULT(signed_byte, "holds the score in a signed byte")                                         \
    FAULT(short_score, "holds the score in 16 bits")                                               \
    FAULT(short_sides, "reads the sides into 16 bits")                                             \
    FAULT(int_product, "multiplies the sides in 32 bits")                                          \
    FAULT(int_strip, "computes narrow boards in 32 bits")                                          \
    FAULT(unsigned_score, "prints the score as 32 unsigned bits")                                  \
    FAULT(side_plus_one, "overflows an int on the largest side")                                   \
    FAULT(float_score, "holds the score in a float")                                               \
    FAULT(double_score, "holds the score in a double")                                             \
    FAULT(scientific, "prints large scores with an exponent")

enum { FAULTS(GC_FAULT_NUMBER) };
#define HAS(name) (p->fault == FAULT_##name)

#endif
struct program {
    const struct formula *formula;
    FILE *in, *out;
#ifndef PACKAGED
    int fault;
#endif
};

static long long strip_value(const struct program *p, long long length, long long height) {
    const struct strip *strip = &p->formula->strip[height];
    long long start = strip->start, period = strip->period, gain = strip->gain;
    if (HAS(early_period) && start > 1) start--;
    if (HAS(period_of_three) && period > 3) {
        period = 3;
        gain = strip->value[start + period] - strip->value[start];
    }
    long long repeats = length < start ? 0 : (length - start) / period;
    if (HAS(int_strip)) return (int32_t)(strip->value[length - repeats * period] + repeats * gain);
    return strip->value[length - repeats * period] + repeats * gain;
}

static long long wide_value(const struct program *p, long long length, long long height) {
    long long period = p->formula->period, cells = length * height;
    if (HAS(half_the_residues)) period = (period + 1) / 2;
    if (HAS(parity_only)) period = 2;
    if (HAS(int_product)) cells = (int32_t)cells;
    if (HAS(one_sided_table) && length % period < height % period) period = 2;
    return (cells + p->formula->excess[length % period][height % period]) / 2;
}

static long long value(const struct program *p, long long l, long long h) {
    long long length = l > h ? l : h, height = l > h ? h : l;
    if (HAS(square_blocks)) return (2 * l + 2) / 3 * ((2 * h + 2) / 3);
    if (HAS(blocks_or_half)) {
        long long blocks = (2 * l + 2) / 3 * ((2 * h + 2) / 3), half = (l * h + 1) / 2;
        return blocks > half ? blocks : half;
    }
    if (HAS(blocks_when_they_fit) && l % 3 == 2 && h % 3 == 2) return (l + 1) * (h + 1) / 9 * 4;
    if (HAS(fitted_width_three) && height == 3) return (8 * length + 6) / 5;
    if (HAS(only_squares)) length = height = l;
    if (HAS(assumes_long) && h >= p->formula->wide) return wide_value(p, l, h);
    if (HAS(assumes_tall) && l >= p->formula->wide) return wide_value(p, l, h);
    if (HAS(single_cell) && length == 1) return 0;
    if (HAS(no_strips) && length > 100) return wide_value(p, length, height);
    if (HAS(last_strip) && height == p->formula->wide - 1) return wide_value(p, length, height);
    return height < p->formula->wide ? strip_value(p, length, height)
                                     : wide_value(p, length, height);
}

static int solve(const struct program *p) {
    long long l = read_number(p->in, INT32_MAX), h = read_number(p->in, INT32_MAX);
    if (l < 1 || h < 1) return 1;
    if (HAS(published_table) && (l > 16 || h > 16)) return 1;
    if (HAS(short_sides)) l = (l - 1) % 65536 + 1, h = (h - 1) % 65536 + 1;
    long long score = value(p, l, h);
    if (HAS(signed_byte)) score = (score + 128) % 256 - 128;
    if (HAS(short_score)) score = (int16_t)score;
    if (HAS(unsigned_score)) score = (uint32_t)score;
    if (HAS(side_plus_one) && (l == INT32_MAX || h == INT32_MAX)) score = -score;
    if (HAS(float_score)) score = (long long)(float)score;
    if (HAS(double_score)) score = (long long)(double)score;
    if (HAS(scientific)) return fprintf(p->out, "%g\n", (double)score) < 0;
    return fprintf(p->out, "%lld\n", score) < 0;
}

#ifndef PACKAGED
static int run(const struct formula *formula, int fault, FILE *in, FILE *out) {
    return solve(&(struct program){formula, in, out, fault});
}

static const gc_fault faults[] = {FAULTS(GC_FAULT_ENTRY){NULL, NULL}};
_Static_assert(sizeof faults / sizeof *faults <= GRIDCERT_MAX_FAULTS, "too many faults");

const gc_solution gc_maxx_solution = {faults, run};
#else
#include "table"

int main(void) {
    return solve(&(struct program){&table, stdin, stdout});
}
#endif
