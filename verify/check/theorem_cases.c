/* A theorem's claim, and its cases. They come in a fixed order that leaves no size out, and the
 * board of each bounds its sizes from below. */
#include "claim.h"
#include "theorem.h"

#include <inttypes.h>

enum { MAX_FROM = 2048, MAX_PERIOD = 2048 };

static check_draft *read_puzzle(checker *self) {
    check_claim claim = {.board = {INT32_MAX, .height = INT32_MAX}, .cell_count = 1};
    check_text goal = {0};
    check_read_puzzle_rule(self, &claim, &goal);
    const check_rule *stated = claim.board.rule;
    REQUIRE(self, !stated->depth && !stated->has_slider && !stated->is_flat,
            "a theorem needs a goal, the piece X alone, and no slider");
    const check_board normal = check_normal_board(self, &claim);
    check_draft *draft = check_new_draft(
        self, check_accept(self, "forbids") ? check_read_patterns(self, &normal) : normal.rule);
    draft->stated = stated;
    draft->goal = goal.data;
    draft->is_hex = claim.is_hex;
    draft->is_exchanged = check_favours_empty(&claim);
    check_weigh_cells(&claim);
    draft->theorem.per_cell = claim.base;
    draft->theorem.per_x = claim.unit;
    draft->theorem.is_transposable &= stated->is_transposable;
    draft->theorem.has_triangles = claim.is_hex && check_accept(self, "triangles");
    return draft;
}

/* Returns the last width, or side, that has cases. */
static int64_t read_sizes(checker *self, check_theorem *theorem) {
    theorem->least = 1;
    if (check_accept(self, "all")) {
        check_expect(self, "from");
        theorem->wide = check_number(self, 1, CHECK_THEOREM_WIDTHS - 1);
        check_expect(self, "period");
        theorem->period = check_number(self, 1, CHECK_THEOREM_WIDTHS - theorem->wide);
        theorem->most = INT32_MAX;
        const bool may_peel = theorem->is_transposable && !theorem->has_triangles;
        theorem->is_peeled = may_peel && check_accept(self, "peeled");
        if (theorem->is_peeled) check_needs_version(self, 3, "peeled");
        return theorem->wide + theorem->period - 1;
    }
    if (!theorem->has_triangles && check_accept(self, "only")) {
        theorem->has_one_height = true;
        return theorem->least = theorem->most = check_number(self, 1, CHECK_THEOREM_WIDTHS - 1);
    }
    check_expect(self, "widths");
    return theorem->most = check_number(self, 0, CHECK_THEOREM_WIDTHS - 1);
}

static void read_open(checker *self, check_theorem *theorem) {
    if (theorem->has_one_height || !check_accept(self, "open")) return;
    check_needs_version(self, 3, "open");
    const int64_t last = theorem->period ? theorem->wide - 1 : theorem->most;
    theorem->first_open = check_number(self, 1, last);
    theorem->last_open = check_number(self, theorem->first_open, last);
}

static bool is_open(const check_theorem *theorem, int64_t width) {
    return theorem->first_open <= width && width <= theorem->last_open;
}

static void read_formulas(checker *self, check_draft *draft) {
    for (;;) {
        const bool is_sequence = check_accept(self, "sequence");
        if (!is_sequence && !check_accept(self, "formula")) return;
        check_needs_version(self, 3, "formula");
        draft->formulas =
            check_grow(self, draft->formulas, draft->formula_count, sizeof *draft->formulas);
        draft->formulas[draft->formula_count++] =
            check_read_formula(self, is_sequence, is_sequence || draft->theorem.has_triangles);
    }
}

static check_stretch read_board(checker *self, const check_draft *draft) {
    if (draft->theorem.has_triangles)
        return check_read_triangle(self, draft->stated, draft->is_exchanged);
    return check_read_stretch(self, &(check_board){.rule = draft->stated}, draft->is_exchanged);
}

static void read_case(checker *self, check_draft *draft, check_case item) {
    const check_theorem *theorem = &draft->theorem;
    item.cut_column = item.length;
    item.cut_row = item.height;
    if (item.longer || item.higher || !check_accept(self, "none")) {
        REQUIRE(self, check_accept(self, "board"), "the case %" PRId64 " by %" PRId64 " is missing",
                item.length, item.height);
        item.board = read_board(self, draft);
        REQUIRE(self, check_xs_after(theorem, &item, 0, 0) >= 0,
                "the case %" PRId64 " by %" PRId64 " is missing", item.length, item.height);
        REQUIRE(self, check_xs_after(theorem, &item, 1, 1) >= 0,
                "the case %" PRId64 " by %" PRId64 " lacks a seam of the period", item.length,
                item.height);
    }
    if (check_accept(self, "cut-at")) {
        check_needs_version(self, 3, "cut-at");
        item.cut_column = check_number(self, 0, item.length);
        item.cut_row = check_number(self, 0, item.height);
    }
    check_add_case(self, draft, item);
}

static void read_width(checker *self, check_draft *draft, int64_t width, bool is_tall) {
    const check_theorem *theorem = &draft->theorem;
    const char *side = is_tall ? "length" : "height";
    REQUIRE(self, check_accept(self, side) && check_number(self, -INT64_MAX, INT64_MAX) == width,
            "the boards of %s %" PRId64 " are missing", side, width);
    int64_t from = theorem->is_peeled ? width : theorem->wide, period = theorem->period;
    if (!theorem->period || width < theorem->wide) {
        check_expect(self, "from");
        from = check_number(self, theorem->has_one_height ? 1 : width, MAX_FROM);
        check_expect(self, "period");
        period = check_number(self, 1, MAX_PERIOD);
    }
    const check_width *cases = check_add_width(draft, width, is_tall, from, period);
    for (int64_t extent = cases->first; extent < from + period; extent++)
        read_case(self, draft, check_case_of(theorem, cases, extent));
}

/* An open side has a case that is never looked up, and is of no size. */
static void read_triangles(checker *self, check_draft *draft, int64_t last) {
    const check_theorem *theorem = &draft->theorem;
    const int64_t from = theorem->period ? theorem->wide : last + 1;
    check_add_width(draft, 1, false, from, theorem->period ? theorem->period : 1);
    for (int64_t side = 1; side <= last; side++) {
        const int64_t step = side < from ? 0 : theorem->period;
        if (is_open(theorem, side))
            check_add_case(self, draft, (check_case){0});
        else
            read_case(self, draft, (check_case){side, side, .longer = step, .higher = step});
    }
}

check_draft *check_read_cases(checker *self) {
    check_draft *draft = check_accept(self, "puzzle")
                             ? read_puzzle(self)
                             : check_new_draft(self, check_read_rule(self, INT32_MAX));
    check_theorem *theorem = &draft->theorem;
    const int64_t last = read_sizes(self, theorem);
    read_open(self, theorem);
    read_formulas(self, draft);
    if (theorem->has_triangles) read_triangles(self, draft, last);
    for (int64_t width = theorem->least; width <= last && !theorem->has_triangles; width++) {
        if (is_open(theorem, width)) continue;
        read_width(self, draft, width, false);
        if (!theorem->is_transposable && !theorem->has_one_height)
            read_width(self, draft, width, true);
    }
    if (!check_accept(self, "density")) return draft;
    draft->crystal =
        check_read_stretch(self, &(check_board){.rule = draft->stated}, draft->is_exchanged);
    REQUIRE(self, draft->crystal.column_period && draft->crystal.row_period,
            "a density needs a board with two seams");
    return draft;
}
