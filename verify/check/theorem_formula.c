/* A formula that the claim states.
 *
 *     sum    = term (("+" | "-") term)*
 *     term   = factor (["*"] factor)* ["/" NUMBER]
 *     factor = (NUMBER | side | "(" sum ")" | ("floor(" | "ceil(") term ")") ["^2"]
 *
 * On each class of sides modulo its period, it is a polynomial of degree 2 at most, where l >= h
 * and where l <= h. So is the theorem's value on each of its own classes. Two such polynomials are
 * equal if they agree after 0, 1 and 2 common periods in each direction. */
#include "theorem.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBER = 1000000, MOST_PERIOD = 1000, PERIODS_TRIED = 3, MOST_SIDE = 4096 };

static const int64_t most_value = INT64_C(1) << 50;

typedef enum rounding { EXACT, DOWN, UP } rounding;

typedef struct term {
    int64_t value, degree, period;
} term;

typedef struct reading {
    checker *check;
    const char *at;
    bool has_one_side;
    int64_t length, height;
} reading;

static bool skip(reading *self, const char *text) {
    const bool is_next = strncmp(self->at, text, strlen(text)) == 0;
    if (is_next) self->at += strlen(text);
    return is_next;
}

static int64_t common_period(checker *self, int64_t a, int64_t b) {
    int64_t period = a;
    while (period % b != 0 && period <= MOST_PERIOD) period += a;
    REQUIRE(self, period <= MOST_PERIOD, "the formula's period is too long");
    return period;
}

static int64_t take_number(reading *self) {
    const size_t digits = strspn(self->at, "0123456789");
    const int64_t number = digits ? strtoll(self->at, NULL, 10) : 0;
    REQUIRE(self->check, number >= 1 && number <= MOST_NUMBER, "the formula cannot go on with `%s`",
            self->at);
    self->at += digits;
    return number;
}

static term take_sum(reading *self);
static term take_term(reading *self, rounding way);

static term closed(reading *self, term inner) {
    REQUIRE(self->check, skip(self, ")"), "the formula lacks a `)` before `%s`", self->at);
    return inner;
}

static term take_atom(reading *self) {
    const int64_t l = self->length, h = self->height;
    if (skip(self, "(")) return closed(self, take_sum(self));
    if (skip(self, "floor(")) return closed(self, take_term(self, DOWN));
    if (skip(self, "ceil(")) return closed(self, take_term(self, UP));
    if (skip(self, self->has_one_side ? "n" : "l")) return (term){l, 1, 1};
    if (!self->has_one_side && skip(self, "h")) return (term){h, 1, 1};
    if (!self->has_one_side && skip(self, "max(l,h)")) return (term){l > h ? l : h, 1, 1};
    if (!self->has_one_side && skip(self, "min(l,h)")) return (term){l < h ? l : h, 1, 1};
    return (term){take_number(self), 0, 1};
}

static term times(reading *self, term a, term b) {
    REQUIRE(self->check, a.degree + b.degree <= 2, "the formula has a degree above 2");
    REQUIRE(self->check, !b.value || llabs(a.value) <= most_value / llabs(b.value),
            "the formula's values are too large");
    return (term){a.value * b.value, a.degree + b.degree,
                  common_period(self->check, a.period, b.period)};
}

static term take_factor(reading *self) {
    const term atom = take_atom(self);
    return skip(self, "^2") ? times(self, atom, atom) : atom;
}

/* Only a factor that does not start with a digit may do without its `*`. */
static term take_term(reading *self, rounding way) {
    term product = take_factor(self);
    while (skip(self, "*") || *self->at == '(' || (*self->at >= 'a' && *self->at <= 'z'))
        product = times(self, product, take_factor(self));
    if (!skip(self, "/")) return product;
    const int64_t divisor = take_number(self);
    const int64_t rest = (product.value % divisor + divisor) % divisor;
    REQUIRE(self->check, way != EXACT || !rest, "the formula is no whole number");
    product.value = (product.value - rest) / divisor + (way == UP && rest);
    product.period = common_period(self->check, product.period * divisor, 1);
    return product;
}

static term take_sum(reading *self) {
    term sum = take_term(self, EXACT);
    for (;;) {
        const bool adds = skip(self, "+") || skip(self, " + ");
        if (!adds && !skip(self, "-") && !skip(self, " - ")) return sum;
        const term next = take_term(self, EXACT);
        sum.value += adds ? next.value : -next.value;
        if (next.degree > sum.degree) sum.degree = next.degree;
        sum.period = common_period(self->check, sum.period, next.period);
    }
}

static term evaluate(checker *self, const check_theorem *theorem,
                     const check_claimed_formula *formula, int64_t length, int64_t height) {
    reading state = {self, formula->text, formula->is_sequence || theorem->has_triangles, length,
                     height};
    check_spend(self, 50 * strlen(formula->text));
    const term whole = take_sum(&state);
    REQUIRE(self, !*state.at, "the formula cannot end in `%s`", state.at);
    return whole;
}

check_claimed_formula check_read_formula(checker *self, bool is_sequence, bool has_one_side) {
    check_claimed_formula read = {.is_sequence = is_sequence, .modulus = 1};
    for (size_t used = 0, size = 0; !check_accept(self, "from"); used = strlen(read.text)) {
        const char *word = check_word(self, &size);
        REQUIRE(self, used + size + 1 < sizeof read.text, "the formula is too long");
        (void)snprintf(read.text + used, sizeof read.text - used, "%s%.*s", used ? " " : "",
                       (int)size, word);
    }
    read.from = check_number(self, 1, MOST_SIDE);
    if (is_sequence && check_accept(self, "modulo")) {
        read.modulus = check_number(self, 1, INT64_MAX);
        read.residue = check_number(self, 0, read.modulus - 1);
    }
    while (read.exception_count < CHECK_MAX_EXCEPTIONS && check_accept(self, "but")) {
        check_offset *size = &read.exceptions[read.exception_count++];
        size->down = size->right = check_number(self, 1, MOST_SIDE);
        if (!has_one_side) size->down = check_number(self, 1, MOST_SIDE);
    }
    return read;
}

static void confirm_size(checker *self, const check_theorem *theorem,
                         const check_claimed_formula *formula, int64_t length, int64_t height) {
    const int64_t value = check_theorem_goal(theorem, length, height);
    REQUIRE(self, value != CHECK_NO_VALUE,
            "the theorem has no value for the formula at %" PRId64 " by %" PRId64, length, height);
    for (int k = 0; k < formula->exception_count; k++) {
        const check_offset size = formula->exceptions[k];
        if (size.right == length && size.down == height) return;
        if (theorem->is_transposable && size.right == height && size.down == length) return;
    }
    const int64_t stated = evaluate(self, theorem, formula, length, height).value;
    REQUIRE(self, stated == value,
            "the formula gives %" PRId64 " at %" PRId64 " by %" PRId64 ", not %" PRId64, stated,
            length, height, value);
}

static int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* `start` is past each exception. */
static void confirm_width(checker *self, const check_theorem *theorem,
                          const check_claimed_formula *formula, int64_t width, bool is_tall,
                          int64_t start, int64_t period) {
    if (width < theorem->wide) {
        const check_width *cases = &theorem->widths[is_tall && !theorem->is_transposable][width];
        start = greater(start, cases->from);
        period *= greater(cases->period, 1);
    }
    for (int64_t extent = width; extent < greater(start, width) + PERIODS_TRIED * period; extent++)
        confirm_size(self, theorem, formula, is_tall ? width : extent, is_tall ? extent : width);
}

void check_confirm_formula(checker *self, const check_theorem *theorem,
                           const check_claimed_formula *formula) {
    REQUIRE(self, theorem->period, "a formula needs a theorem about all large boards");
    int64_t start = greater(theorem->wide, formula->from);
    for (int k = 0; k < formula->exception_count; k++) {
        const check_offset size = formula->exceptions[k];
        confirm_size(self, theorem, formula, size.right, size.down); /* Its value gets printed. */
        start = greater(start, 1 + greater(size.down, size.right));
    }
    int64_t period = common_period(self, formula->modulus, theorem->period);
    const int64_t side = start * formula->modulus + formula->residue;
    period = common_period(self, period, evaluate(self, theorem, formula, side, side).period);
    for (int64_t width = formula->from; width < start + PERIODS_TRIED * period; width++) {
        if (width % formula->modulus != formula->residue) continue;
        confirm_size(self, theorem, formula, width, width);
        for (int is_tall = 0; is_tall < 2 && !formula->is_sequence && !theorem->has_triangles;
             is_tall++)
            confirm_width(self, theorem, formula, width, is_tall, start, period);
    }
}
