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

/* After i steps in columns and j in rows, the board can be cut into the case itself, i slabs of its
 * height, j of its length, and i * j where those cross. The stretched board has the same form. The
 * slabs go in at the case's cuts, which may divide it and them into pieces. */
static void require_cuts(checker *self, const check_draft *draft, const check_case *item) {
    const check_theorem *theorem = &draft->theorem;
    const check_pieces *pieces = &draft->pieces;
    span across[SPANS], down[SPANS];
    cut_side(across, item->length, item->longer, item->cut_column, CHECK_LEFT, CHECK_RIGHT);
    cut_side(down, item->height, item->higher, item->cut_row, CHECK_TOP, CHECK_BOTTOM);
    int64_t bounds[2][2] = {{0}}; /* By whether they repeat across, and down. */
    for (const span *a = across; a < across + SPANS; a++)
        for (const span *d = down; d < down + SPANS; d++)
            bounds[a->repeats][d->repeats] +=
                check_pieces_bound(self, pieces, a->size, d->size, a->borders + d->borders);

    const int64_t value = check_xs_after(theorem, item, 0, 0);
    const int64_t longer = check_xs_after(theorem, item, 1, 0) - value;
    const int64_t higher = check_xs_after(theorem, item, 0, 1) - value;
    const int64_t crossing = check_xs_after(theorem, item, 1, 1) - value - longer - higher;
    const char *inside = " inside a board";
    require_bound(self, item->length, item->height, inside, bounds[0][0], value);
    require_bound(self, item->longer, item->height, inside, bounds[1][0], longer);
    require_bound(self, item->length, item->higher, inside, bounds[0][1], higher);
    require_bound(self, item->longer, item->higher, inside, bounds[1][1], crossing);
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
