/* A theorem for any rule. Its cases come in a fixed order that leaves no size out. The board of
 * each bounds its sizes from below, and the pieces must give the same bounds from above. */
#include "theorem.h"

#include <inttypes.h>

enum { MAX_FROM = 2048, MAX_PERIOD = 2048 };

/* The Xs of a case's board after some steps; negative if its seams do not take it there. */
static int64_t after_steps(const check_case *item, int64_t longer, int64_t higher) {
    return check_stretch_count(&item->board, item->length + longer * item->longer,
                               item->height + higher * item->higher);
}

static void read_case(checker *self, check_draft *draft, check_case item) {
    if (item.longer || item.higher || !check_accept(self, "none")) {
        REQUIRE(self, check_accept(self, "board"), "the case %" PRId64 " by %" PRId64 " is missing",
                item.length, item.height);
        item.board = check_read_stretch(self, &(check_board){.rule = draft->rule});
        REQUIRE(self, after_steps(&item, 0, 0) >= 0,
                "the case %" PRId64 " by %" PRId64 " is missing", item.length, item.height);
        REQUIRE(self, after_steps(&item, 1, 1) >= 0,
                "the case %" PRId64 " by %" PRId64 " lacks a seam of the period", item.length,
                item.height);
    }
    check_add_case(self, draft, item);
}

static void read_width(checker *self, check_draft *draft, int64_t width, bool is_tall) {
    const check_theorem *theorem = &draft->theorem;
    const char *side = is_tall ? "length" : "height";
    REQUIRE(self, check_accept(self, side) && check_number(self, -INT64_MAX, INT64_MAX) == width,
            "the boards of %s %" PRId64 " are missing", side, width);
    int64_t from = theorem->wide, period = theorem->period;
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

void check_read_cases(checker *self, check_draft *draft) {
    check_theorem *theorem = &draft->theorem;
    int64_t last = 0;
    theorem->least = 1;
    if (check_accept(self, "all")) {
        check_expect(self, "from");
        theorem->wide = check_number(self, 1, CHECK_THEOREM_WIDTHS - 1);
        check_expect(self, "period");
        theorem->period = check_number(self, 1, CHECK_THEOREM_WIDTHS - theorem->wide);
        theorem->most = INT32_MAX;
        last = theorem->wide + theorem->period - 1;
    } else if (check_accept(self, "only")) {
        theorem->has_one_height = true;
        last = theorem->least = theorem->most = check_number(self, 1, CHECK_THEOREM_WIDTHS - 1);
    } else {
        check_expect(self, "widths");
        last = theorem->most = check_number(self, 0, CHECK_THEOREM_WIDTHS - 1);
    }
    for (int64_t width = theorem->least; width <= last; width++) {
        read_width(self, draft, width, false);
        if (!theorem->is_transposable && !theorem->has_one_height)
            read_width(self, draft, width, true);
    }
    if (!check_accept(self, "density")) return;
    draft->crystal = check_read_stretch(self, &(check_board){.rule = draft->rule});
    REQUIRE(self, draft->crystal.column_period && draft->crystal.row_period,
            "a density needs a board with two seams");
}

/* Whether one piece bounds the case before and after a step, as its board does. Both grow evenly,
 * so then they agree after every step. */
static bool strip_meets(checker *self, const check_pieces *pieces, const check_case *item) {
    if (item->longer && item->higher) return false;
    const int64_t length = item->length + item->longer, height = item->height + item->higher;
    const int64_t before = after_steps(item, 0, 0), after = after_steps(item, 1, 1);
    check_spend(self, 4 * (uint64_t)pieces->count);
    for (int64_t k = 0; k < pieces->count; k++) {
        const check_piece *piece = &pieces->items[k];
        if (check_piece_bound(piece, item->length, item->height) == before &&
            check_piece_bound(piece, length, height) == after)
            return true;
    }
    return false;
}

static void require_bound(checker *self, const check_pieces *pieces, int64_t length, int64_t height,
                          bool inside, int64_t value) {
    const int64_t bound = check_pieces_bound(self, pieces, length, height, inside);
    REQUIRE(self, bound == value,
            "the pieces bound %" PRId64 " by %" PRId64 "%s by %" PRId64 ", not %" PRId64, length,
            height, inside ? " inside a board" : "", bound, value);
}

/* After i steps in columns and j in rows, the board can be cut into the case itself, i slabs of its
 * height, j of its length, and i * j where those cross. The stretched board has the same form. */
static void require_cuts(checker *self, const check_pieces *pieces, const check_case *item) {
    const int64_t value = after_steps(item, 0, 0);
    const int64_t longer = after_steps(item, 1, 0) - value;
    const int64_t higher = after_steps(item, 0, 1) - value;
    const int64_t crossing = after_steps(item, 1, 1) - value - longer - higher;
    require_bound(self, pieces, item->length, item->height, true, value);
    require_bound(self, pieces, item->longer, item->height, true, longer);
    require_bound(self, pieces, item->length, item->higher, true, higher);
    require_bound(self, pieces, item->longer, item->higher, true, crossing);
}

static void check_upper_bounds(checker *self, const check_draft *draft) {
    for (int64_t k = 0; k < draft->theorem.cases.count; k++) {
        const check_case *item = &draft->cases[k];
        if (!item->longer && !item->higher) {
            const int64_t value = item->board.length ? after_steps(item, 0, 0) : CHECK_NO_BOARD;
            require_bound(self, &draft->pieces, item->length, item->height, false, value);
        } else if (!strip_meets(self, &draft->pieces, item)) {
            require_cuts(self, &draft->pieces, item);
        }
    }
}

static check_draft *read_theorem(checker *self) {
    if (check_accept(self, "widths")) {
        check_draft *draft = check_new_draft(self, check_run_rule(self, 3));
        check_classic_theorem(self, draft);
        return draft;
    }
    REQUIRE(self, check_peek(self, "run") || check_peek(self, "rule"),
            "expected `widths`, `run` or `rule` after `theorem`");
    check_needs_version(self, 2, "a theorem with a rule");
    check_draft *draft = check_new_draft(self, check_read_rule(self, INT32_MAX));
    check_read_cases(self, draft);
    const check_provers provers = {check_proof, check_strip_holds};
    draft->pieces = check_read_pieces(self, draft->rule, provers);
    check_upper_bounds(self, draft);
    return draft;
}

check_theorem *check_theorem_proof(checker *self, size_t *size, check_report *report) {
    check_theorem *theorem = check_finish_theorem(self, read_theorem(self), report);
    report->proof = NULL;
    *size = theorem->size;
    return theorem;
}
