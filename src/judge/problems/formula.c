/* The packaged Max-X solution has to stand alone, so it carries a table. No value of it is typed:
 * the periods are the shortest that fit the theorem's values over a range several times as long. */
#include "src/judge/problems/problem.h"

#include "models/support/error.h"

#include <gridcert/theorem.h>

enum { STRIP_RANGE = 4 * MOST_VALUES, WIDE_RANGE = MOST_STRIPS + 4 * MOST_RESIDUES };

/* `values` is by length, from 1. Returns whether a period was found. */
static bool fit_strip(const int values[STRIP_RANGE + 1], struct strip *strip) {
    for (int period = 1; period < MOST_VALUES; period++) {
        int start = STRIP_RANGE - period, gain = values[STRIP_RANGE] - values[start];
        while (start > 1 && values[start - 1 + period] - values[start - 1] == gain) start--;
        if (start + period > MOST_VALUES) continue;
        *strip = (struct strip){.start = start, .period = period, .gain = gain};
        for (int length = 1; length < start + period; length++)
            strip->value[length] = values[length];
        return true;
    }
    return false;
}

typedef struct excesses {
    int at[WIDE_RANGE + 1][WIDE_RANGE + 1];
} excesses;

/* Returns whether the excess has the formula's period on all its wide boards. */
static bool fit_wide(const excesses *excess, struct formula *formula) {
    int period = formula->period;
    for (int l = formula->wide; l <= WIDE_RANGE; l++)
        for (int h = formula->wide; h <= WIDE_RANGE; h++) {
            int *entry = &formula->excess[l % period][h % period];
            if (l < formula->wide + period && h < formula->wide + period) *entry = excess->at[l][h];
            if (*entry != excess->at[l][h]) return false;
        }
    return true;
}

static gridcert_status misfit(gridcert_error *error) {
    return gc_fail(error, GRIDCERT_FAILED, "the theorem's values do not fit the solution's table");
}

static gridcert_status discover_wide(struct formula *formula, gridcert_error *error) {
    excesses excess;
    for (int l = 1; l <= WIDE_RANGE; l++)
        for (int h = 1; h <= WIDE_RANGE; h++) {
            int64_t value;
            gridcert_status status = gridcert_theorem_value(l, h, &value, error);
            if (status) return status;
            excess.at[l][h] = 2 * (int)value - l * h;
        }
    for (formula->wide = 1; formula->wide <= MOST_STRIPS; formula->wide++)
        for (formula->period = 1; formula->period <= MOST_RESIDUES; formula->period++)
            if (fit_wide(&excess, formula)) return GRIDCERT_OK;
    return misfit(error);
}

gridcert_status gc_formula_discover(struct formula *formula, gridcert_error *error) {
    gridcert_status status = discover_wide(formula, error);
    for (int height = 1; !status && height < formula->wide; height++) {
        int values[STRIP_RANGE + 1] = {0};
        for (int length = 1; !status && length <= STRIP_RANGE; length++) {
            int64_t value = 0;
            status = gridcert_theorem_value(length, height, &value, error);
            values[length] = (int)value;
        }
        if (!status && !fit_strip(values, &formula->strip[height])) status = misfit(error);
    }
    return status;
}

static void write_list(gc_buffer *source, const int *values, int count) {
    for (int i = 0; i < count; i++)
        gc_buffer_printf(source, "%s%d", !i ? "{" : i % 16 ? ", " : ",\n            ", values[i]);
    gc_buffer_puts(source, "}");
}

void gc_formula_write(const struct formula *formula, gc_buffer *source) {
    gc_buffer_printf(source,
                     "/* Generated from gridcert's theorem. */\n"
                     "static const struct formula table = {\n"
                     "    .wide = %d,\n    .period = %d,\n    .excess = {\n",
                     formula->wide, formula->period);
    for (int residue = 0; residue < formula->period; residue++) {
        gc_buffer_puts(source, "        ");
        write_list(source, formula->excess[residue], formula->period);
        gc_buffer_puts(source, ",\n");
    }
    gc_buffer_puts(source, "    },\n    .strip = {\n");
    for (int height = 1; height < formula->wide; height++) {
        const struct strip *strip = &formula->strip[height];
        gc_buffer_printf(source, "        [%d] = {%d, %d, %d, ", height, strip->start,
                         strip->period, strip->gain);
        write_list(source, strip->value, strip->start + strip->period);
        gc_buffer_puts(source, "},\n");
    }
    gc_buffer_puts(source, "    },\n};\n");
}
