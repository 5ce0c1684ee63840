/* A theorem for any rule. The board of each case bounds its sizes from below. The same bound must
 * come from above: from bands, the ring, a proof of that size alone, or else the pieces. */
#include "theorem.h"

#include "state.h"

#include <inttypes.h>

void check_take_bounds(checker *self, check_draft *draft, const int64_t *most, const char *source) {
    const check_request *request = self->request;
    int64_t open = -1;
    for (int64_t k = draft->theorem.cases.count - 1; k >= 0; k--) {
        const check_case *item = &draft->cases[k];
        if (most[k] == CHECK_NOT_COVERED) continue;
        draft->is_bounded[k] = true;
        if (most[k] <= check_xs_after(&draft->theorem, item, 0, 0)) continue;
        open = k;
        if (request->falls_short)
            request->falls_short(request->wants_context, item->length, item->height, most[k]);
    }
    REQUIRE(self, open < 0, "%s %" PRId64 " Xs on %" PRId64 " by %" PRId64, source, most[open],
            draft->cases[open].length, draft->cases[open].height);
}

static void read_triangle(checker *self, check_draft *draft) {
    const check_width *cases = &draft->theorem.widths[0][1];
    const int64_t side = check_number(self, 1, cases->from - 1);
    const check_board board = {side, side, draft->rule, .cells = check_triangle_cells(self, side)};
    const int64_t most = check_proof(self, &board);
    REQUIRE(self, most <= check_xs_after(&draft->theorem, &draft->cases[side - 1], 0, 0),
            "the proof allows %" PRId64 " Xs on the triangle", most);
    draft->is_bounded[side - 1] = true;
}

static void read_bounds(checker *self, check_draft *draft) {
    const bool has_triangles = draft->theorem.has_triangles;
    const int64_t count = draft->theorem.cases.count;
    draft->is_bounded = check_alloc(self, (size_t)count, sizeof *draft->is_bounded);
    if (draft->theorem.is_peeled) check_peel(self, draft);
    if (!has_triangles) draft->pieces = check_read_pieces(self, draft->rule, check_true_provers);
    while (check_accept(self, has_triangles ? "triangle" : "bands"))
        (has_triangles ? read_triangle : check_read_banded_strip)(self, draft);
    if (check_accept(self, "window")) check_read_window(self, draft);
    for (int64_t k = 0; k < count; k++) {
        const check_case *item = &draft->cases[k];
        if (draft->is_bounded[k] || !item->length) continue;
        REQUIRE(self, !has_triangles, "nothing bounds the triangle %" PRId64, item->length);
        check_dissect(self, draft, item);
    }
}

static check_draft *read_theorem(checker *self) {
    if (check_accept(self, "widths")) {
        check_draft *draft = check_new_draft(self, check_run_rule(self, 3));
        check_classic_theorem(self, draft);
        return draft;
    }
    REQUIRE(self, check_peek(self, "run") || check_peek(self, "rule") || check_peek(self, "puzzle"),
            "expected `widths`, `run`, `rule` or `puzzle` after `theorem`");
    check_needs_version(self, 2, "a theorem with a rule");
    check_draft *draft = check_read_cases(self);
    read_bounds(self, draft);
    return draft;
}

check_theorem *check_theorem_proof(checker *self, size_t *size, check_report *report) {
    check_theorem *theorem = check_finish_theorem(self, read_theorem(self), report);
    report->proof = NULL;
    *size = theorem->size;
    return theorem;
}
