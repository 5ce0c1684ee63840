#include "src/theorem/outlook.h"

#include "src/theorem/boards.h"
#include "src/theorem/fit.h"
#include "verify/engines/theorem/handle.h"

#include <inttypes.h>
#include <string.h>

static int64_t proposed_value(const void *context, int64_t length, int64_t height) {
    const gc_stretch *board = gc_wide_board(context, length, height);
    const gc_case_size size = {length, .height = height};
    return gc_draft_value(context, length, height,
                          board ? gc_gains_at(board, size).stored : GC_NO_BOARD);
}

/* Lines of the verified formula that start so. */
static void repeat_lines(const char *formula, const char *start, gc_buffer *text) {
    for (const char *line = formula; *line; line += strcspn(line, "\n") + 1)
        if (strncmp(line, start, strlen(start)) == 0)
            gc_buffer_printf(text, "c proven: %.*s\n", (int)strcspn(line + 2, "\n"), line + 2);
}

static void write_proven(const gridcert_theorem *proven, gc_buffer *text) {
    const check_theorem *statement = proven->statement;
    const char *boards =
        statement->has_triangles ? "triangle with a side" : "board with a shorter side";
    const int64_t narrow = statement->period ? statement->first_open - 1 : statement->most;
    if (narrow)
        gc_buffer_printf(text, "c proven: the value of each %s up to %" PRId64 "\n", boards,
                         narrow);
    if (statement->period)
        gc_buffer_printf(text, "c proven: the value of each %s from %" PRId64 "\n", boards,
                         statement->last_open + 1);
    repeat_lines(proven->formula, "c as ", text);
    repeat_lines(proven->formula, "c per cell", text);
    repeat_lines(proven->formula, statement->has_triangles ? "c n >= " : "c l, h >= ", text);
}

/* The solved widths are exact, so they come first. Three periods of them, and at least nine, must
 * agree. */
static const char *fit_data(const gc_theorem_draft *draft, gc_expression *expression) {
    enum { PERIODS = 3, LEAST_PERIOD = 3 };
    gc_values values = {gc_draft_optimum, draft, .is_symmetric = !gc_has_tall_widths(draft),
                        .has_one_side = draft->has_triangles, .modulus = 1};
    for (values.period = LEAST_PERIOD; PERIODS * values.period <= draft->solved; values.period++) {
        values.from = draft->solved + 1 - PERIODS * values.period;
        if (gc_fit(&values, expression)) return "the solved sizes";
    }
    values.at = proposed_value;
    values.period = gc_crystal_period(draft);
    values.from = gc_least_wide_side(draft);
    return gc_fit(&values, expression) ? "the best boards found" : NULL;
}

void gc_write_outlook(const gc_theorem_draft *draft, const gridcert_theorem *proven,
                      const gc_causes *causes, gc_buffer *text) {
    write_proven(proven, text);
    gc_expression expression;
    const char *source = proven->statement->period ? NULL : fit_data(draft, &expression);
    if (source)
        gc_buffer_printf(text, "c CONJECTURE, not proven: %s suggest f(%s) = %s for large sides\n",
                         source, draft->has_triangles ? "n" : "l,h", expression.text);
    else if (!proven->statement->period)
        gc_buffer_puts(text, "c no conjecture: the data suggest no short formula\n");
    if (gc_causes_include(causes, GC_CAUSE_DEADLINE))
        gc_buffer_puts(text, "c more time may help: the search was still going on\n");
    else if (gc_causes_include(causes, GC_CAUSE_MEMORY))
        gc_buffer_puts(text, "c more time would not help, but more memory may\n");
    else
        gc_buffer_puts(text, "c more time would not help: each argument has been tried\n");
}
