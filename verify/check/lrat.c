#include "lrat.h"

#include "state.h"

#include <inttypes.h>

void check_literal(checker *self, check_formula *formula, int64_t literal) {
    check_spend(self, 4);
    if (formula->variables > INT32_MAX)
        check_leave(self, CHECK_STOPPED, "the formula has too many variables to number");
    if (literal == 0) {
        formula->ends = check_grow(self, formula->ends, formula->clause_count, sizeof(int64_t));
        formula->ends[formula->clause_count++] = formula->literal_count;
    }
    formula->literals =
        check_grow(self, formula->literals, formula->literal_count, sizeof(int32_t));
    formula->literals[formula->literal_count++] = (int32_t)literal;
}

static int64_t shown(const checker *self, int64_t number) {
    const check_listener *listener = check_listener_of(self);
    if (listener) listener->number(listener->context, number);
    return number;
}

/* Suppose that an assignment satisfies the earlier clauses but not clause `id`. Under it, each
 * literal with false_in[literal] == id is false. A hint with one other literal makes that one true,
 * and a hint with none is the contradiction. */
static void follow_hints(checker *self, const check_formula *formula, int64_t *false_in,
                         int64_t id) {
    for (int64_t open = 1; open > 0;) {
        int64_t hint = shown(self, check_number(self, 0, id - 1));
        REQUIRE(self, hint != 0, "the hints of clause %" PRId64 " reach no conflict", id);
        int64_t start = hint > 1 ? formula->ends[hint - 2] + 1 : 0;
        int64_t end = formula->ends[hint - 1];
        check_spend(self, 32 + (uint64_t)(end - start));
        int32_t unit = 0;
        open = 0;
        for (int64_t k = start; k < end; k++)
            if (false_in[formula->literals[k]] != id) {
                unit = formula->literals[k];
                open++;
            }
        REQUIRE(self, open <= 1, "hint %" PRId64 " of clause %" PRId64 " is not unit", hint, id);
        if (open) false_in[-unit] = id;
    }
    check_expect(self, "0");
    shown(self, 0);
}

void check_lrat(checker *self, check_formula *formula) {
    int64_t *block = check_alloc(self, 2 * (size_t)formula->variables + 1, sizeof *block);
    int64_t *false_in = block + formula->variables;
    for (bool is_empty = false; !is_empty;) {
        REQUIRE(self, !check_peek(self, "end"), "the proof never derives the empty clause");
        const int64_t id = formula->clause_count + 1;
        shown(self, check_number(self, id, id));
        is_empty = true;
        for (;;) {
            int64_t literal = check_number(self, -formula->variables, formula->variables);
            if (shown(self, literal) == 0) break;
            check_literal(self, formula, literal);
            false_in[literal] = id;
            is_empty = false;
        }
        follow_hints(self, formula, false_in, id);
        check_literal(self, formula, 0);
    }
    check_release(self, block);
    check_release(self, formula->literals);
    check_release(self, formula->ends);
}
