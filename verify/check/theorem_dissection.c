/* Bounding all the sizes of a case by pieces. */
#include "theorem.h"

#include <inttypes.h>

/* A stretch of one side of a board, which a step may repeat. */
typedef struct span {
    int64_t size;
    unsigned borders;
    bool repeats;
} span;

enum { SPANS = 3 };

/* Whether one piece bounds the case before and after a step, as its board does. Both grow evenly,
 * so then they agree after every step. */
static bool strip_meets(checker *self, const check_draft *draft, const check_case *item) {
    if (item->longer && item->higher) return false;
    const int64_t length = item->length + item->longer, height = item->height + item->higher;
    const int64_t before = check_xs_after(&draft->theorem, item, 0, 0);
    const int64_t after = check_xs_after(&draft->theorem, item, 1, 1);
    check_spend(self, 4 * (uint64_t)draft->pieces.count);
    for (int64_t k = 0; k < draft->pieces.count; k++) {
        const check_piece *piece = &draft->pieces.items[k];
        if (check_piece_bound(piece, item->length, item->height) == before &&
            check_piece_bound(piece, length, height) == after)
            return true;
    }
    return false;
}

static void require_bound(checker *self, int64_t length, int64_t height, const char *where,
                          int64_t bound, int64_t value) {
    REQUIRE(self, bound == value,
            "the pieces bound %" PRId64 " by %" PRId64 "%s by %" PRId64 ", not %" PRId64, length,
            height, where, bound, value);
}

/* What comes before the cut, the slab of a step, and what comes after. */
static void cut_side(span spans[SPANS], int64_t side, int64_t step, int64_t at, unsigned first,
                     unsigned last) {
    spans[0] = step ? (span){at, first, false} : (span){side, first + last, false};
    spans[1] = (span){step, 0, true};
    spans[2] = (span){step ? side - at : 0, last, false};
}

/* The L of a period's last rows and columns, inside a board. It is three rectangles at worst. */
static int64_t bound_ell(checker *self, const check_pieces *pieces, int64_t length, int64_t height,
                         int64_t period) {
    int64_t bound = check_pieces_bound(self, pieces, period, height - period, 0) +
                    check_pieces_bound(self, pieces, length - period, period, 0) +
                    check_pieces_bound(self, pieces, period, period, 0);
    for (int64_t k = 0; k < pieces->count; k++) {
        const check_piece *piece = &pieces->items[k];
        if (piece->thickness == period && piece->length == length && piece->height == height &&
            !piece->borders && piece->bound < bound)
            bound = piece->bound;
    }
    return bound;
}

/* After i steps in columns and j in rows, the board can be cut into the case itself, i slabs of its
 * height, j of its length, and i * j where those cross. The stretched board has the same form. The
 * slabs go in at the case's cuts, which may divide it and them into pieces.
 *
 * If it is peeled, it takes i steps in columns, and then j times an L is added. Each L is the first
 * one with more crossings on its arms, and so is what the stretched board adds. */
static void require_cuts(checker *self, const check_draft *draft, const check_case *item) {
    const check_theorem *theorem = &draft->theorem;
    const check_pieces *pieces = &draft->pieces;
    const bool is_peeled = theorem->is_peeled && item->longer && item->higher;
    span across[SPANS], down[SPANS];
    cut_side(across, item->length, item->longer, item->cut_column, CHECK_LEFT, CHECK_RIGHT);
    cut_side(down, item->height, item->higher, item->cut_row, CHECK_TOP, CHECK_BOTTOM);
    int64_t bounds[2][2] = {{0}}; /* By whether they repeat across, and down. */
    for (const span *a = across; a < across + SPANS; a++)
        for (const span *d = down; d < down + SPANS; d++)
            bounds[a->repeats][d->repeats] += check_pieces_bound(
                self, pieces, a->size, d->size, is_peeled ? 0 : a->borders + d->borders);

    const int64_t value = check_xs_after(theorem, item, 0, 0);
    const int64_t longer = check_xs_after(theorem, item, 1, 0) - value;
    const int64_t higher = check_xs_after(theorem, item, 0, 1) - value;
    const int64_t crossing = check_xs_after(theorem, item, 1, 1) - value - longer - higher;
    const char *inside = " inside a board";
    require_bound(self, item->length, item->height, inside, bounds[0][0], value);
    require_bound(self, item->longer, item->height, inside, bounds[1][0], longer);
    if (!is_peeled) require_bound(self, item->length, item->higher, inside, bounds[0][1], higher);
    require_bound(self, item->longer, item->higher, inside, bounds[1][1], crossing);
    if (!is_peeled) return;
    const check_offset size = check_size_after(theorem, item, 1, 1);
    require_bound(self, size.right, size.down, " less the case",
                  bound_ell(self, pieces, size.right, size.down, theorem->period),
                  longer + higher + crossing);
}

void check_dissect(checker *self, const check_draft *draft, const check_case *item) {
    if (item->longer || item->higher) {
        if (!strip_meets(self, draft, item)) require_cuts(self, draft, item);
        return;
    }
    require_bound(
        self, item->length, item->height, "",
        check_pieces_bound(self, &draft->pieces, item->length, item->height, CHECK_ALL_SIDES),
        check_xs_after(&draft->theorem, item, 0, 0));
}
