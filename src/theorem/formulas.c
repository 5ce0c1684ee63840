/* A formula is fitted to the wide boards. Its range then goes down for as long as it holds, or has
 * so few exceptions that they are worth listing. */
#include "src/theorem/formulas.h"

#include "src/theorem/fit.h"

#include <inttypes.h>

enum { MOST_EXCEPTIONS = 3, SIDES_PER_EXCEPTION = 4, MOST_LINES = 8 };

typedef struct stated_range {
    int from, count;
    gridcert_position exceptions[MOST_EXCEPTIONS];
} stated_range;

/* The extent from which a width repeats, and the end of two periods that it shares with the wide
 * boards. */
static gc_interval steady_extents(const gc_theorem_draft *draft, int width) {
    int64_t from = draft->wide.from, period = 1;
    for (size_t k = 0; k < draft->widths.count && width < draft->wide.first; k++) {
        const gc_width *cases = &draft->widths.items[k];
        if (cases->width != width) continue;
        if (cases->from > from) from = cases->from;
        if (cases->period > period) period = cases->period;
    }
    return (gc_interval){from, from + 2 * period * draft->wide.period};
}

/* False if the size cannot be listed as an exception. */
static bool test_size(const gc_theorem_draft *draft, const gc_expression *expression,
                      gridcert_position size, bool may_differ, stated_range *range) {
    const int64_t value = gc_draft_optimum(draft, size.column, size.row);
    if (value == gc_evaluate(expression, size.column, size.row)) return true;
    if (value == GRIDCERT_NO_VALUE || !may_differ || range->count == MOST_EXCEPTIONS) return false;
    range->exceptions[range->count++] = size;
    return true;
}

static bool test_width(const gc_theorem_draft *draft, const gc_values *values,
                       const gc_expression *expression, int width, stated_range *range) {
    if (values->has_one_side && width % values->modulus != values->residue) return true;
    bool holds = test_size(draft, expression, (gridcert_position){width, width}, true, range);
    const gc_interval steady = steady_extents(draft, width);
    for (int64_t extent = width + 1; holds && !values->has_one_side && extent < steady.most;
         extent++)
        holds = test_size(draft, expression, (gridcert_position){width, extent},
                          extent < steady.least, range) &&
                (values->is_symmetric ||
                 test_size(draft, expression, (gridcert_position){extent, width},
                           extent < steady.least, range));
    return holds;
}

static stated_range find_range(const gc_theorem_draft *draft, const gc_values *values,
                               const gc_expression *expression) {
    stated_range best = {.from = values->from}, range = best;
    while (range.from > 1 && test_width(draft, values, expression, --range.from, &range))
        if ((range.count - best.count) * SIDES_PER_EXCEPTION * values->modulus <=
            best.from - range.from)
            best = range;
    while (best.from % values->modulus != values->residue) best.from++;
    return best;
}

static void write_formula(const gc_theorem_draft *draft, const gc_values *values,
                          const gc_expression *expression, gc_buffer *text) {
    const stated_range range = find_range(draft, values, expression);
    gc_buffer_printf(text, "%s %s from %d", values->spells_products ? "sequence" : "formula",
                     expression->text, range.from);
    if (values->modulus > 1)
        gc_buffer_printf(text, " modulo %d %d", values->modulus, values->residue);
    for (int k = range.count - 1; k >= 0; k--) {
        gc_buffer_printf(text, " but %" PRId64, range.exceptions[k].column);
        if (!values->has_one_side) gc_buffer_printf(text, " %" PRId64, range.exceptions[k].row);
    }
    gc_buffer_puts(text, "\n");
}

/* It takes a line for each class of sides, and has as few classes as it can. */
static void write_sequence(const gc_theorem_draft *draft, gc_values values, gc_buffer *text) {
    gc_expression lines[MOST_LINES];
    values.has_one_side = values.spells_products = values.is_symmetric = true;
    for (values.modulus = 1; values.modulus <= MOST_LINES; values.modulus++) {
        if (values.period % values.modulus) continue;
        values.residue = 0;
        while (values.residue < values.modulus && gc_fit(&values, &lines[values.residue]))
            values.residue++;
        if (values.residue < values.modulus) continue;
        for (values.residue = 0; values.residue < values.modulus; values.residue++)
            write_formula(draft, &values, &lines[values.residue], text);
        return;
    }
}

void gc_write_formulas(const gc_theorem_draft *draft, gc_buffer *text) {
    const gc_values values = {gc_draft_optimum,
                              draft,
                              draft->wide.from,
                              draft->wide.period,
                              !gc_has_tall_widths(draft),
                              draft->has_triangles,
                              .modulus = 1};
    gc_expression expression;
    if (gc_fit(&values, &expression)) write_formula(draft, &values, &expression, text);
    write_sequence(draft, values, text);
}
