/* The rule `pieces`, which is also the upper half of a theorem.
 *
 * Cut a board into rectangles. Without `*` marks, each forbidden set of a rectangle, taken as a
 * board of its own, is a forbidden set of the whole. So the whole holds no more than its parts.
 * A `*` breaks this, since a rectangle's border clips it. Reading each `*` as an `X` drops just the
 * clipped sets, so a bound under that reading holds anywhere, and on the rectangle alone too. */
#include "pieces.h"
#include "state.h"

#include <inttypes.h>

int64_t check_piece_bound(const check_piece *piece, int64_t length, int64_t height) {
    const int64_t longer = length - piece->length, higher = height - piece->height;
    const int64_t along = piece->is_tall ? higher : longer;
    const int64_t across = piece->is_tall ? longer : higher;
    if (across != 0 || along < 0) return INT64_MAX;
    if (along == 0) return piece->bound;
    if (!piece->period || along % piece->period != 0) return INT64_MAX;
    return piece->bound + along / piece->period * piece->gain;
}

static int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

int64_t check_pieces_bound(checker *self, const check_pieces *pieces, int64_t length,
                           int64_t height, bool inside) {
    int64_t bound = length * height;
    check_spend(self, 4 * (uint64_t)pieces->count);
    for (int64_t k = 0; k < pieces->count; k++) {
        const check_piece *piece = &pieces->items[k];
        if (inside && !piece->holds_inside) continue;
        bound = lesser(bound, check_piece_bound(piece, length, height));
        if (pieces->rule->is_transposable)
            bound = lesser(bound, check_piece_bound(piece, height, length));
    }
    return bound;
}

static void add_piece(checker *self, check_pieces *pieces, check_piece piece) {
    pieces->items = check_grow(self, pieces->items, pieces->count, sizeof piece);
    pieces->items[pieces->count++] = piece;
}

/* The same patterns in the same order, with an `X` for each `*`. */
static const check_rule *unclip(checker *self, const check_rule *rule) {
    check_pattern *patterns = check_alloc(self, (size_t)rule->pattern_count, sizeof *patterns);
    for (int64_t n = 0; n < rule->pattern_count; n++) {
        patterns[n] = rule->patterns[n];
        check_mark *marks = check_alloc(self, (size_t)patterns[n].mark_count, sizeof *marks);
        for (int64_t k = 0; k < patterns[n].mark_count; k++) {
            marks[k] = patterns[n].marks[k];
            if (marks[k].kind == '*') marks[k].kind = 'X';
        }
        patterns[n].marks = marks;
        patterns[n].anchor = marks[0];
    }
    check_rule *unclipped = check_alloc(self, 1, sizeof *unclipped);
    *unclipped = *rule;
    unclipped->patterns = patterns;
    unclipped->has_star = false;
    return unclipped;
}

static size_t place_in_text(checker *self) {
    check_at_end(self);
    return (size_t)(self->next - self->request->text);
}

static void read_proven(checker *self, check_pieces *pieces, const check_rule *rule,
                        check_provers provers) {
    check_piece piece = {.kind = CHECK_PROVEN, .holds_inside = !rule->has_star};
    piece.length = check_number(self, 1, CHECK_MAX_PIECE_SIDE);
    piece.height = check_number(self, 1, CHECK_MAX_PIECE_SIDE);
    check_expect(self, "<=");
    piece.bound = check_number(self, 0, piece.length * piece.height);
    piece.proof_begin = place_in_text(self);
    const check_board board = {.length = piece.length, .height = piece.height, .rule = rule};
    const int64_t proven = provers.board(self, &board);
    REQUIRE(self, proven <= piece.bound, "the piece's proof gives the bound %" PRId64, proven);
    piece.proof_end = place_in_text(self);
    add_piece(self, pieces, piece);
}

static void read_strip(checker *self, check_pieces *pieces, const check_rule *rule,
                       check_provers provers) {
    check_strip strip = {.is_tall = check_accept(self, "length")};
    if (!strip.is_tall) check_expect(self, "height");
    strip.width = check_number(self, 1, CHECK_MAX_STRIP_WIDTH);
    check_expect(self, "settled");
    strip.settled = check_number(self, 1, CHECK_MAX_STRIP_START);
    check_expect(self, "period");
    strip.period = check_number(self, 1, CHECK_MAX_STRIP_START);
    check_expect(self, "gain");
    strip.gain = check_number(self, 0, strip.period * strip.width);
    check_expect(self, "values");
    int64_t values[2 * CHECK_MAX_STRIP_START];
    for (int64_t extent = 1; extent < strip.settled + strip.period; extent++) {
        values[extent] = check_number(self, CHECK_NO_BOARD, extent * strip.width);
        add_piece(self, pieces,
                  (check_piece){.length = strip.is_tall ? strip.width : extent,
                                .height = strip.is_tall ? extent : strip.width,
                                .bound = values[extent],
                                .period = extent < strip.settled ? 0 : strip.period,
                                .gain = strip.gain,
                                .kind = CHECK_OF_STRIP,
                                .is_tall = strip.is_tall,
                                .holds_inside = !rule->has_star});
    }
    strip.values = values;
    provers.strip(self, rule, &strip);
}

/* Some slabs of one size, side by side, and the rest. */
static void read_cut(checker *self, check_pieces *pieces) {
    const int64_t length = check_number(self, 1, INT32_MAX);
    const int64_t height = check_number(self, 1, INT32_MAX);
    check_expect(self, "into");
    const int64_t slabs = check_number(self, 1, INT32_MAX);
    const bool is_tall = check_accept(self, "height");
    if (!is_tall) check_expect(self, "length");
    const int64_t side = check_number(self, 1, (is_tall ? height : length) / slabs);
    const int64_t rest = (is_tall ? height : length) - slabs * side;
    const int64_t in_slab =
        check_pieces_bound(self, pieces, is_tall ? length : side, is_tall ? side : height, true);
    const int64_t in_rest =
        check_pieces_bound(self, pieces, is_tall ? length : rest, is_tall ? rest : height, true);
    add_piece(self, pieces,
              (check_piece){.length = length,
                            .height = height,
                            .bound = slabs * in_slab + in_rest,
                            .kind = CHECK_CUT,
                            .holds_inside = true});
}

check_pieces check_read_pieces(checker *self, const check_rule *rule, check_provers provers) {
    check_pieces pieces = {.rule = rule};
    const check_rule *unclipped = unclip(self, rule);
    for (;;) {
        if (check_accept(self, "piece"))
            read_proven(self, &pieces, check_accept(self, "unclipped") ? unclipped : rule, provers);
        else if (check_accept(self, "strip"))
            read_strip(self, &pieces, check_accept(self, "unclipped") ? unclipped : rule, provers);
        else if (check_accept(self, "cut"))
            read_cut(self, &pieces);
        else
            return pieces;
    }
}

int64_t check_pieces_proof(checker *self, const check_board *board) {
    REQUIRE(self, !board->rule->is_general, "pieces are for the most Xs under patterns alone");
    REQUIRE(self, !board->cells, "pieces bound a rectangle, not a shape");
    REQUIRE(self, board->wrap == CHECK_WRAP_NONE, "pieces bound a board of the plane");
    const check_provers provers = {check_proof, check_strip_holds};
    const check_pieces pieces = check_read_pieces(self, board->rule, provers);
    return check_pieces_bound(self, &pieces, board->length, board->height, false);
}
