/* Words a verified theorem in its shortest form. Every value that is printed is read back through
 * check_theorem_value. */
#include "theorem.h"

#include <inttypes.h>

enum { FEW_EXCEPTIONS = 3 }; /* in one width; with more, the width gets a line of its own */

/* For wide boards, `divisor` times the maximum is area*l*h + A*l + B*h + E. */
typedef struct wide_form {
    int64_t period, divisor, area;
    int64_t by_length[CHECK_THEOREM_WIDTHS];                      /* A, by h modulo the period */
    int64_t by_height[CHECK_THEOREM_WIDTHS];                      /* B, by l */
    int64_t constant[CHECK_THEOREM_WIDTHS][CHECK_THEOREM_WIDTHS]; /* E, by h and then l */
} wide_form;

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : a < 0 ? -a : a;
}

static int64_t value_at(const check_theorem *theorem, const check_width *cases, int64_t extent) {
    return cases->is_tall ? check_theorem_value(theorem, cases->width, extent)
                          : check_theorem_value(theorem, extent, cases->width);
}

/* The least extent from which every `period` adds `gain`; past `cases->from` if there is none. */
static int64_t start_of_period(const check_theorem *theorem, const check_width *cases,
                               int64_t period, int64_t gain) {
    int64_t from = cases->from + 2 * cases->period;
    for (; from > cases->first; from--) {
        const int64_t value = value_at(theorem, cases, from - 1);
        if (value < 0 || value_at(theorem, cases, from - 1 + period) != value + gain) break;
    }
    return from;
}

static void say_width(checker *self, const check_theorem *theorem, const check_width *cases) {
    int64_t period = 0, gain = 0, from = INT64_MAX;
    while (from > cases->from) {
        check_spend(self, 100 * (uint64_t)(cases->from + cases->period));
        period++;
        gain =
            value_at(theorem, cases, cases->from + period) - value_at(theorem, cases, cases->from);
        from = start_of_period(theorem, cases, period, gain);
    }
    const char *along = cases->is_tall ? "h" : "l", *across = cases->is_tall ? "l" : "h";
    check_say(self, "c %s = %" PRId64 ": ", across, cases->width);
    check_say(self, cases->is_tall ? "f(l,h+%" PRId64 ")" : "f(l+%" PRId64 ",h)", period);
    check_say(self, " = f(l,h) + %" PRId64 " for %s >= %" PRId64 "; from %s = %s on, f is", gain,
              along, from, along, theorem->has_one_height ? "1" : across);
    for (int64_t extent = cases->first; extent < from + period; extent++) {
        const int64_t value = value_at(theorem, cases, extent);
        if (value == CHECK_NO_BOARD)
            check_say(self, " none");
        else
            check_say(self, " %" PRId64, value);
    }
    check_say(self, "\n");
}

/* The four values of a class give its terms. Its slabs make A depend on h alone, and B on l. */
static void find_terms(const check_theorem *theorem, wide_form *form) {
    const int64_t p = form->period = theorem->period, far = theorem->wide * p;
    form->divisor = p * p;
    for (int64_t h = far; h < far + p; h++)
        for (int64_t l = far; l < far + p; l++) {
            const int64_t value = check_theorem_value(theorem, l, h);
            const int64_t longer = check_theorem_value(theorem, l + p, h) - value;
            const int64_t higher = check_theorem_value(theorem, l, h + p) - value;
            form->area = check_theorem_value(theorem, l + p, h + p) - value - longer - higher;
            const int64_t a = form->by_length[h % p] = p * longer - form->area * h;
            const int64_t b = form->by_height[l % p] = p * higher - form->area * l;
            form->constant[h % p][l % p] = p * p * value - form->area * l * h - a * l - b * h;
        }
}

static bool has_period(const wide_form *form, int64_t p) {
    bool holds = form->period % p == 0;
    for (int64_t h = 0; h < form->period; h++) {
        holds &= form->by_length[h] == form->by_length[h % p];
        holds &= form->by_height[h] == form->by_height[h % p];
        for (int64_t l = 0; l < form->period; l++)
            holds &= form->constant[h][l] == form->constant[h % p][l % p];
    }
    return holds;
}

/* Gives the form its least period, and lowest terms. */
static void shorten(wide_form *form) {
    int64_t period = 1, factor = common_divisor(form->divisor, form->area);
    while (!has_period(form, period)) period++;
    form->period = period;
    for (int64_t h = 0; h < period; h++) {
        factor = common_divisor(factor, common_divisor(form->by_length[h], form->by_height[h]));
        for (int64_t l = 0; l < period; l++) factor = common_divisor(factor, form->constant[h][l]);
    }
    form->divisor /= factor;
    form->area /= factor;
    for (int64_t h = 0; h < period; h++) {
        form->by_length[h] /= factor;
        form->by_height[h] /= factor;
        for (int64_t l = 0; l < period; l++) form->constant[h][l] /= factor;
    }
}

static bool fits(const check_theorem *theorem, const wide_form *form, const check_width *cases,
                 int64_t extent) {
    const int64_t l = cases->is_tall ? cases->width : extent;
    const int64_t h = cases->is_tall ? extent : cases->width;
    const int64_t p = form->period, value = check_theorem_value(theorem, l, h);
    return value >= 0 && form->divisor * value == form->area * l * h + form->by_length[h % p] * l +
                                                      form->by_height[l % p] * h +
                                                      form->constant[h % p][l % p];
}

/* Whether the form gives all but a few boards of a width. Both grow evenly with each common period,
 * so if they agree for two of those they agree for ever. */
static bool is_regular(checker *self, const check_theorem *theorem, const wide_form *form,
                       const check_width *cases) {
    const int64_t end = cases->from + 2 * cases->period * form->period;
    check_spend(self, 100 * (uint64_t)end);
    for (int64_t extent = cases->first, exceptions = 0; extent < end; extent++) {
        if (fits(theorem, form, cases, extent)) continue;
        const bool has_value = value_at(theorem, cases, extent) >= 0;
        if (!has_value || extent >= cases->from || ++exceptions > FEW_EXCEPTIONS) return false;
    }
    return true;
}

static void say_exceptions(checker *self, const check_theorem *theorem, const wide_form *form,
                           const check_width *cases) {
    /* A square is in both lists of its width. */
    for (int64_t extent = cases->first + cases->is_tall; extent < cases->from; extent++)
        if (!fits(theorem, form, cases, extent))
            check_say(self, "c but f(%" PRId64 ",%" PRId64 ") = %" PRId64 "\n",
                      cases->is_tall ? cases->width : extent,
                      cases->is_tall ? extent : cases->width, value_at(theorem, cases, extent));
}

static bool has_terms(const int64_t *terms, int64_t count) {
    while (count > 0 && terms[count - 1] == 0) count--;
    return count > 0;
}

static void say_terms(checker *self, const int64_t *terms, int64_t count, int digits) {
    for (int64_t k = 0; k < count; k++) check_say(self, " %*" PRId64, digits, terms[k]);
    check_say(self, "\n");
}

static void say_constants(checker *self, const wide_form *form) {
    int digits = snprintf(NULL, 0, "%" PRId64, form->period - 1);
    for (int64_t h = 0; h < form->period; h++)
        for (int64_t l = 0; l < form->period; l++) {
            const int needed = snprintf(NULL, 0, "%" PRId64, form->constant[h][l]);
            if (needed > digits) digits = needed;
        }
    check_say(self, "c      ");
    for (int64_t l = 0; l < form->period; l++) check_say(self, " %*" PRId64, digits, l);
    check_say(self, "\n");
    for (int64_t h = 0; h < form->period; h++) {
        check_say(self, "c%5" PRId64 ":", h);
        say_terms(self, form->constant[h], form->period, digits);
    }
}

static void say_form(checker *self, const check_theorem *theorem, const wide_form *form,
                     int64_t regular) {
    const int64_t p = form->period;
    const bool has_a = has_terms(form->by_length, p), has_b = has_terms(form->by_height, p);
    check_say(self, "c l, h >= %" PRId64 ": f(l,h) = (", regular);
    if (form->area != 1) check_say(self, "%" PRId64 "*", form->area);
    check_say(self, "l*h%s%s + E) / %" PRId64 ", with E by %s modulo %" PRId64 ":\n",
              has_a ? " + A*l" : "", has_b ? " + B*h" : "", form->divisor,
              theorem->is_transposable ? "l and h" : "l (across) and h (down)", p);
    say_constants(self, form);
    if (has_a) {
        check_say(self, "c A by h modulo %" PRId64 ":", p);
        say_terms(self, form->by_length, p, 1);
    }
    if (has_b) {
        check_say(self, "c B by l modulo %" PRId64 ":", p);
        say_terms(self, form->by_height, p, 1);
    }
}

static void say_subject(checker *self, const check_theorem *theorem) {
    check_say(self, "c f(l,h)%s is the most Xs on l by h cells ",
              theorem->is_transposable ? " = f(h,l)" : "");
    if (theorem->run == 3)
        check_say(self, "with no three in a row.\n");
    else if (theorem->run)
        check_say(self, "with no %" PRId64 " in a row.\n", theorem->run);
    else
        check_say(self, "under those patterns.\n");
}

void check_say_formula(checker *self, const check_theorem *theorem) {
    const bool has_form = theorem->period && theorem->most == INT32_MAX;
    const int sides = theorem->is_transposable || theorem->has_one_height ? 1 : 2;
    wide_form *form = check_alloc(self, 1, sizeof *form);
    int64_t regular =
        theorem->most < CHECK_THEOREM_WIDTHS ? theorem->most + 1 : CHECK_THEOREM_WIDTHS;
    if (has_form) {
        find_terms(theorem, form);
        shorten(form);
        regular = theorem->wide;
        while (regular > theorem->least &&
               is_regular(self, theorem, form, &theorem->widths[0][regular - 1]) &&
               is_regular(self, theorem, form, &theorem->widths[sides - 1][regular - 1]))
            regular--;
    }
    say_subject(self, theorem);
    for (int64_t width = theorem->least; width < regular; width++)
        for (int side = 0; side < sides && theorem->widths[side][width].period; side++)
            say_width(self, theorem, &theorem->widths[side][width]);
    if (!has_form) return;
    say_form(self, theorem, form, regular);
    for (int64_t width = regular; width < theorem->wide; width++)
        for (int side = 0; side < sides; side++)
            say_exceptions(self, theorem, form, &theorem->widths[side][width]);
}

static void say_fraction(checker *self, int64_t xs, int64_t cells) {
    const int64_t factor = common_divisor(xs, cells);
    check_say(self, "%" PRId64 "/%" PRId64, xs / factor, cells / factor);
}

/* Copies of a piece cover all but a vanishing share of a large board. So does the crystal's block.
 * A cut is never sparser than all its parts. */
void check_say_density(checker *self, const check_stretch *crystal, const check_pieces *pieces) {
    int64_t least_xs = 1, least_cells = 1;
    for (int64_t k = 0; k < pieces->count; k++) {
        const check_piece *piece = &pieces->items[k];
        if (!piece->holds_inside || piece->kind == CHECK_CUT) continue;
        const int64_t width = piece->is_tall ? piece->length : piece->height;
        const int64_t xs = piece->period ? piece->gain : piece->bound;
        const int64_t cells = piece->period ? piece->period * width : piece->length * piece->height;
        if (xs * least_cells >= least_xs * cells) continue;
        least_xs = xs;
        least_cells = cells;
    }
    check_say(self, "c as l and h grow, f(l,h) / (l*h) comes to lie between ");
    say_fraction(self, crystal->crossing_gain, crystal->column_period * crystal->row_period);
    check_say(self, " and ");
    say_fraction(self, least_xs, least_cells);
    check_say(self, "\n");
}
