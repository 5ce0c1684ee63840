#include "src/theorem/fit.h"

#include "models/puzzle/variables.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The checker takes numbers to a million, and periods to 1,000. */
enum { MOST_NUMBER = 100000, MOST_PERIOD = 1000, PERIODS_TRIED = 3 };

static int64_t floor_of(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

int64_t gc_evaluate(const gc_expression *e, int64_t length, int64_t height) {
    if (e->is_sorted && length < height) return gc_evaluate(e, height, length);
    if (e->times)
        return e->whole * length * height + e->times * floor_of(length + e->constant, e->divisor) *
                                                floor_of(height + e->constant, e->divisor);
    return floor_of(e->area * length * height + e->longer * length + e->shorter * height +
                        e->constant,
                    e->divisor);
}

static int64_t first_side(const gc_values *values) {
    int64_t side = values->from;
    while (values->has_one_side && side % values->modulus != values->residue) side++;
    return side;
}

/* Finds the least and the most by which the divisor times a value passes the expression's sum. For
 * a product, it is the value less the expression. */
static void measure(const gc_values *values, const gc_expression *e, int64_t *least,
                    int64_t *most) {
    const int64_t end = values->from + PERIODS_TRIED * values->period;
    gc_expression sum = *e;
    if (!e->times) sum.divisor = 1;
    *least = INT32_MAX;
    *most = INT32_MIN;
    for (int64_t h = first_side(values); h < end; h += values->has_one_side ? values->modulus : 1)
        for (int64_t l = values->is_symmetric ? h : values->from; l < end + values->period; l++) {
            if (values->has_one_side && l != h) continue;
            const int64_t value = values->at(values->context, l, h);
            const int64_t gap = value == GRIDCERT_NO_VALUE
                                    ? INT32_MAX
                                    : value * (e->times ? 1 : e->divisor) - gc_evaluate(&sum, l, h);
            if (gap < *least) *least = gap;
            if (gap > *most) *most = gap;
            if (*most - *least >= e->divisor) return;
        }
}

/* The sum's terms but the constant, from the differences of one class. */
static gc_expression find_terms(const gc_values *values) {
    const int64_t p = values->period, h = first_side(values), l = values->has_one_side ? h : h + p;
    const int64_t up = values->has_one_side ? p : 0;
    const int64_t first = values->at(values->context, l, h);
    const int64_t longer = values->at(values->context, l + p, h + up) - first;
    gc_expression e = {.divisor = p * p};
    if (values->has_one_side) {
        e.area = values->at(values->context, l + 2 * p, h + 2 * p) - first - 2 * longer;
        e.longer = 2 * p * longer - e.area * (2 * l + p);
        e.divisor *= 2;
    } else {
        const int64_t higher = values->at(values->context, l, h + p) - first;
        e.area = values->at(values->context, l + p, h + p) - first - longer - higher;
        e.longer = p * longer - e.area * h;
        e.shorter = p * higher - e.area * l;
        e.is_sorted = values->is_symmetric && e.longer != e.shorter;
    }
    const int64_t factor = gc_common_divisor(gc_common_divisor(e.divisor, e.area),
                                             gc_common_divisor(e.longer, e.shorter));
    e.divisor /= factor;
    e.area /= factor;
    e.longer /= factor;
    e.shorter /= factor;
    return e;
}

/* Wording. */

typedef struct wording {
    const gc_values *values;
    gc_expression expression;
    bool is_first;   /* whether no term of the present sum is written yet */
    bool is_spoiled; /* by a sum that starts with a minus, or by a large number */
} wording;

__attribute__((format(printf, 2, 3))) static void say(wording *self, const char *format, ...) {
    char *text = self->expression.text;
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, GC_EXPRESSION_SIZE - used, format, arguments);
    va_end(arguments);
}

/* Starts a term. Its factors follow, if it `has_more`. False if it is 0. */
static bool say_factor(wording *self, int64_t factor, bool has_more) {
    if (!factor) return false;
    self->is_spoiled |= (self->is_first && factor < 0) || llabs(factor) > MOST_NUMBER;
    if (!self->is_first) say(self, factor < 0 ? " - " : " + ");
    self->is_first = false;
    if (llabs(factor) != 1 || !has_more)
        say(self, "%lld%s", llabs(factor), has_more && self->values->spells_products ? "*" : "");
    return true;
}

static void say_area(wording *self, int64_t factor) {
    if (say_factor(self, factor, true)) say(self, self->values->has_one_side ? "n^2" : "lh");
}

/* "ceil" is shorter than "floor", but no simpler. */
static size_t cost_of(const char *text) {
    return strlen(text) + (strstr(text, "ceil") ? 2 : 0);
}

static void offer(const wording *self, gc_expression *best) {
    if (!self->is_spoiled && *self->expression.text &&
        (!*best->text || cost_of(self->expression.text) < cost_of(best->text)))
        *best = self->expression;
}

/* One way to write a quotient: `whole` l h, `sign` times the rounded sum, and then `outside`. */
typedef struct quotient {
    int64_t whole, sign;
    const char *rounding; /* or "" if it is exact */
    int64_t area, longer, shorter, constant, outside;
    int64_t shift; /* If it is not 0, the sum is area (l + shift) (h + shift). */
} quotient;

static void say_sum(wording *self, const quotient *q) {
    const bool is_n = self->values->has_one_side, is_sorted = self->expression.is_sorted;
    if (q->shift) {
        say_factor(self, q->area, true);
        if (is_n) say(self, "(n%+" PRId64 ")^2", q->shift);
        if (!is_n) say(self, "(l%+" PRId64 ")(h%+" PRId64 ")", q->shift, q->shift);
        return;
    }
    const bool needs_brackets =
        self->expression.divisor > 1 && !!q->area + !!q->longer + !!q->shorter + !!q->constant > 1;
    say(self, "%s", needs_brackets ? "(" : "");
    say_area(self, q->area);
    if (say_factor(self, q->longer, true)) say(self, is_n ? "n" : is_sorted ? "max(l,h)" : "l");
    if (say_factor(self, q->shorter, true)) say(self, is_sorted ? "min(l,h)" : "h");
    say_factor(self, q->constant, false);
    say(self, "%s", needs_brackets ? ")" : "");
    self->is_spoiled |= self->is_first;
}

static void offer_quotient(wording self, quotient q, gc_expression *best) {
    say_area(&self, q.whole);
    say_factor(&self, q.sign, true);
    say(&self, "%s%s", q.rounding, *q.rounding ? "(" : "");
    self.is_first = true;
    say_sum(&self, &q);
    if (self.expression.divisor > 1) say(&self, "/%" PRId64, self.expression.divisor);
    say(&self, "%s", *q.rounding ? ")" : "");
    say_factor(&self, q.outside, false);
    offer(&self, best);
}

/* Whole multiples of the divisor may leave the sum, so that it has no constant or is a product. */
static void offer_constants(const wording *self, quotient q, gc_expression *best) {
    const int64_t divisor = self->expression.divisor, constant = q.constant;
    offer_quotient(*self, q, best);
    q.constant = 0;
    q.outside = q.sign * constant / divisor;
    if (constant % divisor == 0) offer_quotient(*self, q, best);
    const int64_t linear = self->values->has_one_side ? 2 * q.area : q.area;
    if (!linear || !q.longer || q.longer % linear ||
        (!self->values->has_one_side && q.shorter != q.longer))
        return;
    q.shift = q.longer / linear;
    const int64_t rest = constant - q.area * q.shift * q.shift;
    q.outside = q.sign * rest / divisor;
    if (rest % divisor == 0) offer_quotient(*self, q, best);
}

/* Any constant serves that keeps each value within the rounding. The least in size come first. */
static void offer_roundings(const wording *self, quotient q, int64_t least, int64_t most,
                            gc_expression *best) {
    const int64_t spare = self->expression.divisor - 1 - (most - least);
    q.rounding = "";
    q.constant = least;
    if (least == most) offer_constants(self, q, best);
    for (int64_t k = 0; least < most && k <= spare; k++) {
        q.rounding = "floor";
        q.constant = most + (most < 0 ? spare - k : k);
        offer_constants(self, q, best);
        q.rounding = "ceil";
        q.constant = least - (least > 0 ? spare - k : k);
        offer_constants(self, q, best);
    }
}

static void fit_quotient(const gc_values *values, gc_expression e, gc_expression *best) {
    int64_t least = 0, most = 0;
    measure(values, &e, &least, &most);
    if (most - least >= e.divisor || e.divisor * values->period > MOST_PERIOD) return;
    e.constant = most;
    const wording self = {values, e, .is_first = true};
    offer_roundings(&self, (quotient){0, 1, "", e.area, e.longer, .shorter = e.shorter}, least,
                    most, best);
    if (e.divisor == 1) return;
    offer_roundings(&self,
                    (quotient){1, -1, "", e.divisor - e.area, -e.longer, .shorter = -e.shorter},
                    -most, -least, best);
}

static void say_share(wording *self, char side) {
    const int64_t shift = self->expression.constant, divisor = self->expression.divisor;
    if (shift && shift != divisor - 1)
        say(self, "floor((%c%+" PRId64 ")/%" PRId64 ")", side, shift, divisor);
    else
        say(self, "%s(%c/%" PRId64 ")", shift ? "ceil" : "floor", side, divisor);
}

static void fit_product(const gc_values *values, gc_expression e, gc_expression *best) {
    int64_t least = 0, most = 0;
    measure(values, &e, &least, &most);
    if (least || most) return;
    wording self = {values, e, .is_first = true};
    say_area(&self, e.whole);
    say_factor(&self, e.times, true);
    say_share(&self, values->has_one_side ? 'n' : 'l');
    say(&self, values->has_one_side ? "^2" : "*");
    if (!values->has_one_side) say_share(&self, 'h');
    offer(&self, best);
}

bool gc_fit(const gc_values *values, gc_expression *best) {
    const gc_expression terms = find_terms(values);
    *best = (gc_expression){0};
    fit_quotient(values, terms, best);
    for (int64_t divisor = 2; divisor <= values->period; divisor++)
        for (int64_t whole = 0; whole <= 1 && values->period % divisor == 0; whole++) {
            const int64_t times = (terms.area - whole * terms.divisor) * divisor * divisor;
            for (int64_t shift = -divisor;
                 times && times % terms.divisor == 0 && shift < 2 * divisor; shift++)
                fit_product(values,
                            (gc_expression){.whole = whole,
                                            .times = times / terms.divisor,
                                            .constant = shift,
                                            .divisor = divisor},
                            best);
        }
    return *best->text;
}
