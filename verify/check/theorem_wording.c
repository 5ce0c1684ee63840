/* Words a verified theorem in its shortest form. Every value that is printed is read back through
 * check_theorem_goal. */
#include "theorem.h"

#include <inttypes.h>

enum { FEW_EXCEPTIONS = 3 }; /* in one width; with more, the width gets a line of its own */

typedef int64_t by_class[CHECK_THEOREM_WIDTHS][CHECK_THEOREM_WIDTHS]; /* by h, and then by l */

enum { OF_LENGTH, OF_HEIGHT, CONSTANT, TERMS };

/* For wide boards, `divisor` times the value is area*l*h + A*l + B*h + E. Those three terms go by h
 * and l modulo the period. */
typedef struct wide_form {
    int64_t period, divisor, area;
    by_class terms[TERMS];
} wide_form;

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : a < 0 ? -a : a;
}

static int64_t value_at(const check_theorem *theorem, const check_width *cases, int64_t extent) {
    return cases->is_tall ? check_theorem_goal(theorem, cases->width, extent)
                          : check_theorem_goal(theorem, extent, cases->width);
}

/* The least extent from which every `period` adds `gain`; past `cases->from` if there is none. */
static int64_t start_of_period(const check_theorem *theorem, const check_width *cases,
                               int64_t period, int64_t gain) {
    int64_t from = cases->from + 2 * cases->period;
    for (; from > cases->first; from--) {
        const int64_t value = value_at(theorem, cases, from - 1);
        if (value == CHECK_NO_VALUE || value_at(theorem, cases, from - 1 + period) != value + gain)
            break;
    }
    return from;
}

static void say_value(checker *self, int64_t value) {
    if (value == CHECK_NO_VALUE)
        check_say(self, " none");
    else
        check_say(self, " %" PRId64, value);
}

/* Under a puzzle's rule the classes of a width may gain unequally, so that no period has one gain.
 */
static void say_width(checker *self, const check_theorem *theorem, const check_width *cases) {
    int64_t period = 0, gain = 0, from = INT64_MAX;
    while (from > cases->from && period < cases->period) {
        check_spend(self, 100 * (uint64_t)(cases->from + cases->period));
        period++;
        gain =
            value_at(theorem, cases, cases->from + period) - value_at(theorem, cases, cases->from);
        from = start_of_period(theorem, cases, period, gain);
    }
    const bool has_one_gain = from <= cases->from;
    const char *along = cases->is_tall ? "h" : "l", *across = cases->is_tall ? "l" : "h";
    check_say(self, "c %s = %" PRId64 ": ", across, cases->width);
    check_say(self, cases->is_tall ? "f(l,h+%" PRId64 ")" : "f(l+%" PRId64 ",h)", period);
    if (has_one_gain) {
        check_say(self, " = f(l,h) + %" PRId64, gain);
    } else {
        check_say(self,
                  cases->is_tall ? " = 2f(l,h) - f(l,h-%" PRId64 ")"
                                 : " = 2f(l,h) - f(l-%" PRId64 ",h)",
                  period);
        from = cases->from + period;
    }
    check_say(self, " for %s >= %" PRId64 "; from %s = %s on, f is", along, from, along,
              theorem->has_one_height ? "1" : across);
    for (int64_t extent = cases->first; extent < from + period; extent++)
        say_value(self, value_at(theorem, cases, extent));
    check_say(self, "\n");
}

/* Four values of a class, all with l >= h, give its terms. All classes have one area: each is as
 * dense as a piece or a window that bounds every board. */
static void find_terms(const check_theorem *theorem, wide_form *form) {
    const int64_t p = form->period = theorem->period, first = theorem->wide;
    form->divisor = p * p;
    for (int64_t h = first; h < first + p; h++)
        for (int64_t l = first + 2 * p; l < first + 3 * p; l++) {
            const int64_t value = check_theorem_goal(theorem, l, h);
            const int64_t longer = check_theorem_goal(theorem, l + p, h) - value;
            const int64_t higher = check_theorem_goal(theorem, l, h + p) - value;
            form->area = check_theorem_goal(theorem, l + p, h + p) - value - longer - higher;
            const int64_t a = form->terms[OF_LENGTH][h % p][l % p] = p * longer - form->area * h;
            const int64_t b = form->terms[OF_HEIGHT][h % p][l % p] = p * higher - form->area * l;
            form->terms[CONSTANT][h % p][l % p] =
                p * p * value - form->area * l * h - a * l - b * h;
        }
}

/* Whether a term has one period in h, and another in l. */
static bool has_periods(const wide_form *form, int term, int64_t down, int64_t across) {
    bool holds = form->period % down == 0 && form->period % across == 0;
    for (int64_t h = 0; h < form->period; h++)
        for (int64_t l = 0; l < form->period; l++)
            holds &= form->terms[term][h][l] == form->terms[term][h % down][l % across];
    return holds;
}

/* Gives the form its least period, and lowest terms. */
static void shorten(wide_form *form) {
    int64_t p = 1, factor = common_divisor(form->divisor, form->area);
    while (!has_periods(form, OF_LENGTH, p, p) || !has_periods(form, OF_HEIGHT, p, p) ||
           !has_periods(form, CONSTANT, p, p))
        p++;
    form->period = p;
    for (int term = 0; term < TERMS; term++)
        for (int64_t k = 0; k < p * p; k++)
            factor = common_divisor(factor, form->terms[term][k / p][k % p]);
    form->divisor /= factor;
    form->area /= factor;
    for (int term = 0; term < TERMS; term++)
        for (int64_t k = 0; k < p * p; k++) form->terms[term][k / p][k % p] /= factor;
}

static bool fits(const check_theorem *theorem, const wide_form *form, const check_width *cases,
                 int64_t extent) {
    const int64_t l = cases->is_tall ? cases->width : extent;
    const int64_t h = cases->is_tall ? extent : cases->width;
    const int64_t down = h % form->period, across = l % form->period;
    const int64_t value = check_theorem_goal(theorem, l, h);
    return value != CHECK_NO_VALUE &&
           form->divisor * value == form->area * l * h + form->terms[OF_LENGTH][down][across] * l +
                                        form->terms[OF_HEIGHT][down][across] * h +
                                        form->terms[CONSTANT][down][across];
}

/* Whether the form gives all but a few boards of a width. Both grow evenly with each common period,
 * so if they agree for two of those they agree for ever. */
static bool is_regular(checker *self, const check_theorem *theorem, const wide_form *form,
                       const check_width *cases) {
    if (!cases->period) return false;
    const int64_t end = cases->from + 2 * cases->period * form->period;
    check_spend(self, 100 * (uint64_t)end);
    for (int64_t extent = cases->first, exceptions = 0; extent < end; extent++) {
        if (fits(theorem, form, cases, extent)) continue;
        const bool has_value = value_at(theorem, cases, extent) != CHECK_NO_VALUE;
        if (!has_value || extent >= cases->from || ++exceptions > FEW_EXCEPTIONS) return false;
    }
    return true;
}

static void say_exception(checker *self, const check_theorem *theorem, int64_t length,
                          int64_t height) {
    check_say(self, "c but f(%" PRId64, length);
    if (!theorem->has_triangles) check_say(self, ",%" PRId64, height);
    check_say(self, ") =");
    say_value(self, check_theorem_goal(theorem, length, height));
    check_say(self, "\n");
}

static void say_exceptions(checker *self, const check_theorem *theorem, const wide_form *form,
                           const check_width *cases) {
    /* A square is in both lists of its width. */
    for (int64_t extent = cases->first + cases->is_tall; extent < cases->from; extent++)
        if (!fits(theorem, form, cases, extent))
            say_exception(self, theorem, cases->is_tall ? cases->width : extent,
                          cases->is_tall ? extent : cases->width);
}

static bool is_zero(const wide_form *form, int term) {
    return has_periods(form, term, 1, 1) && !form->terms[term][0][0];
}

static void say_table(checker *self, const wide_form *form, int term) {
    const int64_t p = form->period;
    int digits = snprintf(NULL, 0, "%" PRId64, p - 1);
    for (int64_t k = 0; k < p * p; k++) {
        const int needed = snprintf(NULL, 0, "%" PRId64, form->terms[term][k / p][k % p]);
        if (needed > digits) digits = needed;
    }
    check_say(self, "c      ");
    for (int64_t l = 0; l < p; l++) check_say(self, " %*" PRId64, digits, l);
    check_say(self, "\n");
    for (int64_t h = 0; h < p; h++) {
        check_say(self, "c%5" PRId64 ":", h);
        for (int64_t l = 0; l < p; l++)
            check_say(self, " %*" PRId64, digits, form->terms[term][h][l]);
        check_say(self, "\n");
    }
}

/* A is by h alone, and B by l, unless the boards are peeled. */
static void say_factor(checker *self, const wide_form *form, int term) {
    const int64_t p = form->period;
    const bool is_a = term == OF_LENGTH;
    if (is_zero(form, term)) return;
    if (!has_periods(form, term, is_a ? p : 1, is_a ? 1 : p)) {
        check_say(self, "c %s, likewise:\n", is_a ? "A" : "B");
        say_table(self, form, term);
        return;
    }
    check_say(self, "c %s modulo %" PRId64 ":", is_a ? "A by h" : "B by l", p);
    for (int64_t k = 0; k < p; k++) say_value(self, form->terms[term][k][k]);
    check_say(self, "\n");
}

static void say_form(checker *self, const check_theorem *theorem, const wide_form *form,
                     int64_t regular) {
    const bool is_symmetric = theorem->is_transposable && !theorem->is_peeled;
    check_say(self, "c l%s h >= %" PRId64 ": f(l,h) = (", theorem->is_peeled ? " >=" : ",",
              regular);
    if (form->area != 1) check_say(self, "%" PRId64 "*", form->area);
    check_say(self, "l*h%s%s + E) / %" PRId64 ", with E by %s modulo %" PRId64 ":\n",
              is_zero(form, OF_LENGTH) ? "" : " + A*l", is_zero(form, OF_HEIGHT) ? "" : " + B*h",
              form->divisor, is_symmetric ? "l and h" : "l (across) and h (down)", form->period);
    say_table(self, form, CONSTANT);
    say_factor(self, form, OF_LENGTH);
    say_factor(self, form, OF_HEIGHT);
}

static void say_subject(checker *self, const check_theorem *theorem, const char *goal) {
    if (theorem->has_triangles) {
        check_say(self, "c f(n) is the %s on a triangle of side n, under that rule.\n", goal);
        return;
    }
    check_say(self, "c f(l,h)%s is the %s on l by h cells ",
              theorem->is_transposable ? " = f(h,l)" : "", goal ? goal : "most Xs");
    if (goal)
        check_say(self, "under that rule.\n");
    else if (theorem->run == 3)
        check_say(self, "with no three in a row.\n");
    else if (theorem->run)
        check_say(self, "with no %" PRId64 " in a row.\n", theorem->run);
    else
        check_say(self, "under those patterns.\n");
}

static void say_formula(checker *self, const check_theorem *theorem,
                        const check_claimed_formula *formula) {
    check_say(self,
              theorem->has_triangles ? "c n >= %" PRId64 ": f(n) = %s\n"
                                     : "c l, h >= %" PRId64 ": f(l,h) = %s\n",
              formula->from, formula->text);
    for (int k = 0; k < formula->exception_count; k++)
        say_exception(self, theorem, formula->exceptions[k].right, formula->exceptions[k].down);
}

static void say_sequence(checker *self, const check_theorem *theorem,
                         const check_claimed_formula *formula) {
    check_say(self, "c OEIS%s: a(n) = %s for n >= %" PRId64,
              theorem->has_triangles ? "" : ", of squares", formula->text, formula->from);
    if (formula->modulus > 1)
        check_say(self, ", n == %" PRId64 " (mod %" PRId64 ")", formula->residue, formula->modulus);
    for (int k = 0; k < formula->exception_count; k++) {
        const int64_t side = formula->exceptions[k].right;
        check_say(self, "%s a(%" PRId64 ") =", k ? "," : ", except", side);
        say_value(self, check_theorem_goal(theorem, side, side));
    }
    check_say(self, ".\n");
}

static void say_widths(checker *self, const check_theorem *theorem, int64_t end) {
    for (int64_t width = theorem->least; width < end && width < CHECK_THEOREM_WIDTHS; width++)
        for (int side = 0; side < 2 && theorem->widths[side][width].period; side++)
            say_width(self, theorem, &theorem->widths[side][width]);
}

/* Says the narrow widths, and a table for the others. */
static void say_rectangles(checker *self, const check_theorem *theorem) {
    const int sides = theorem->is_transposable ? 1 : 2;
    wide_form *form = check_alloc(self, 1, sizeof *form);
    find_terms(theorem, form);
    shorten(form);
    int64_t regular = theorem->wide;
    while (regular > theorem->least &&
           is_regular(self, theorem, form, &theorem->widths[0][regular - 1]) &&
           is_regular(self, theorem, form, &theorem->widths[sides - 1][regular - 1]))
        regular--;
    say_widths(self, theorem, regular);
    say_form(self, theorem, form, regular);
    for (int64_t width = regular; width < theorem->wide; width++)
        for (int side = 0; side < sides; side++)
            say_exceptions(self, theorem, form, &theorem->widths[side][width]);
}

/* Says the values of the sides before `end`. An open side has a `?`. */
static void say_triangles(checker *self, const check_theorem *theorem, int64_t end) {
    if (end <= 1) return;
    check_say(self, "c from n = 1 on, f is");
    for (int64_t side = 1; side < end; side++)
        if (check_theorem_value(theorem, side, side) == CHECK_NOT_COVERED)
            check_say(self, " ?");
        else
            say_value(self, check_theorem_goal(theorem, side, side));
    check_say(self, "\n");
}

void check_say_values(checker *self, const check_theorem *theorem, const check_draft *draft) {
    const check_claimed_formula *whole = NULL;
    for (int64_t k = 0; k < draft->formula_count; k++)
        if (!draft->formulas[k].is_sequence) whole = &draft->formulas[k];
    const int64_t p = theorem->period;
    say_subject(self, theorem, draft->goal);
    if (whole) {
        const int64_t end = whole->from < theorem->wide ? whole->from : theorem->wide;
        (theorem->has_triangles ? say_triangles : say_widths)(self, theorem, end);
        say_formula(self, theorem, whole);
    } else if (theorem->most < INT32_MAX || !p) {
        (theorem->has_triangles ? say_triangles : say_widths)(self, theorem, theorem->most + 1);
    } else if (theorem->has_triangles) {
        say_triangles(self, theorem, theorem->wide + 3 * p);
        check_say(self,
                  "c and then f(n) = 3f(n-%" PRId64 ") - 3f(n-%" PRId64 ") + f(n-%" PRId64 ")\n", p,
                  2 * p, 3 * p);
    } else {
        say_rectangles(self, theorem);
    }
    for (int64_t k = 0; k < draft->formula_count; k++)
        if (draft->formulas[k].is_sequence) say_sequence(self, theorem, &draft->formulas[k]);
}

typedef struct share {
    int64_t xs, cells;
} share;

static void say_share(checker *self, const check_theorem *theorem, share density) {
    const int64_t value = theorem->per_cell * density.cells + theorem->per_x * density.xs;
    const int64_t factor = common_divisor(value, density.cells);
    check_say(self, "%" PRId64 "/%" PRId64, value / factor, density.cells / factor);
}

static share lesser_share(share a, share b) {
    return b.cells && b.xs >= 0 && b.xs * a.cells < a.xs * b.cells ? b : a;
}

/* Copies of a piece, or of the window, cover all but a vanishing share of a large board. A cut
 * is never sparser than all its parts. The crystal's block covers it too, inside an empty margin;
 * but a puzzle may forbid that, so there the crystal speaks only for the sizes that it reaches. */
void check_say_density(checker *self, const check_draft *draft) {
    const check_theorem *theorem = &draft->theorem;
    const check_stretch *crystal = &draft->crystal;
    const share found = {crystal->crossing_gain, crystal->column_period * crystal->row_period};
    share most = lesser_share((share){1, 1}, (share){draft->window_most, draft->window_weight});
    for (int64_t k = 0; k < draft->pieces.count; k++) {
        const check_piece *piece = &draft->pieces.items[k];
        if (piece->borders || piece->kind == CHECK_CUT) continue;
        const int64_t width = piece->is_tall ? piece->length : piece->height;
        most = lesser_share(most, piece->period
                                      ? (share){piece->gain, piece->period * width}
                                      : (share){piece->bound, piece->length * piece->height});
    }
    check_say(self, draft->goal ? "c per cell, ever larger rectangles reach "
                                : "c as l and h grow, f(l,h) / (l*h) comes to lie between ");
    say_share(self, theorem, found);
    check_say(self, draft->goal ? ", and in the limit f is no better than " : " and ");
    say_share(self, theorem, most);
    check_say(self, "\n");
}
