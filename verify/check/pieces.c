/* The rule `pieces`, which is also the upper half of a theorem.
 *
 * Cut a board into rectangles. Without `*` marks, each forbidden set of a rectangle, taken as a
 * board of its own, is a forbidden set of the whole. So the whole holds no more than its parts.
 * A `*` breaks this, since a rectangle's border clips it. Reading each `*` as an `X` drops just the
 * clipped sets, so a bound under that reading holds anywhere, and on the rectangle alone too.
 *
 * Under a general rule a cell may need what lies beyond a cut. A `region` serves any rule: it names
 * the sides that lie on the border, and has no constraint that reaches past the others. */
#include "pieces.h"
#include "parts.h"
#include "state.h"

#include <inttypes.h>

int64_t check_piece_bound(const check_piece *piece, int64_t length, int64_t height) {
    const int64_t longer = length - piece->length, higher = height - piece->height;
    const int64_t along = piece->is_tall ? higher : longer;
    const int64_t across = piece->is_tall ? longer : higher;
    if (across != 0 || along < 0) return INT64_MAX;
    if (along == 0) return piece->bound;
    if (!piece->period || along % piece->period != 0) return INT64_MAX;
    return check_plus(piece->bound, along / piece->period * piece->gain);
}

static int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static unsigned transposed(unsigned sides) {
    return (sides & CHECK_TOP ? CHECK_LEFT : 0U) + (sides & CHECK_LEFT ? CHECK_TOP : 0U) +
           (sides & CHECK_BOTTOM ? CHECK_RIGHT : 0U) + (sides & CHECK_RIGHT ? CHECK_BOTTOM : 0U);
}

int64_t check_pieces_bound(checker *self, const check_pieces *pieces, int64_t length,
                           int64_t height, unsigned borders) {
    int64_t bound = length * height;
    check_spend(self, 4 * (uint64_t)pieces->count);
    for (int64_t k = 0; k < pieces->count; k++) {
        const check_piece *piece = &pieces->items[k];
        if (!(piece->borders & ~borders))
            bound = lesser(bound, check_piece_bound(piece, length, height));
        if (pieces->rule->is_transposable && !(piece->borders & ~transposed(borders)))
            bound = lesser(bound, check_piece_bound(piece, height, length));
    }
    return bound;
}

/* What a bound on a board of its own needs. */
static unsigned borders_under(const check_rule *rule) {
    return rule->has_star || rule->is_general ? CHECK_ALL_SIDES : 0;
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

static void read_size(checker *self, check_piece *piece) {
    piece->length = check_number(self, 1, CHECK_MAX_PIECE_SIDE);
    piece->height = check_number(self, 1, CHECK_MAX_PIECE_SIDE);
}

static void add_proven(checker *self, check_pieces *pieces, check_piece piece,
                       const check_board *board, check_bounding *prover) {
    check_expect(self, "<=");
    piece.bound = check_number(self, 0, piece.length * piece.height);
    piece.proof_begin = place_in_text(self);
    const int64_t proven = prover(self, board);
    REQUIRE(self, proven <= piece.bound, "the piece's proof gives the bound %" PRId64, proven);
    piece.proof_end = place_in_text(self);
    add_piece(self, pieces, piece);
}

static void read_proven(checker *self, check_pieces *pieces, const check_rule *rule,
                        check_provers provers) {
    check_piece piece = {.kind = CHECK_PROVEN, .borders = borders_under(rule)};
    read_size(self, &piece);
    add_proven(self, pieces, piece, &(check_board){piece.length, piece.height, .rule = rule},
               provers.board);
}

static void read_region(checker *self, check_pieces *pieces, check_provers provers) {
    static const char *const sides[] = {"top", "bottom", "left", "right"};
    check_needs_version(self, 3, "region");
    check_piece piece = {.kind = CHECK_OF_REGION};
    read_size(self, &piece);
    for (unsigned k = 0; k < sizeof sides / sizeof *sides; k++)
        if (check_accept(self, sides[k])) piece.borders += 1U << k;
    char *cells = check_free_cells(self, piece.length, piece.height);
    const check_board board = {piece.length, piece.height, pieces->rule, cells,
                               .open_sides = CHECK_ALL_SIDES - piece.borders};
    add_proven(self, pieces, piece, &board, provers.region);
    check_release(self, cells);
}

static int64_t prove_region(checker *self, const check_board *board) {
    uint32_t no_ways = 0;
    return check_bound_board(self, board, &no_ways, 0);
}

const check_provers check_true_provers = {check_proof, prove_region, check_strip_holds};

/* Under patterns alone any board can follow some empty ranks, so one gain serves all extents. */
static void read_strip(checker *self, const check_rule *rule, check_strip *strip) {
    strip->lanes.is_tall = check_accept(self, "length");
    if (!strip->lanes.is_tall) check_expect(self, "height");
    strip->lanes.width = check_number(self, 1, CHECK_MAX_STRIP_WIDTH);
    check_expect(self, "settled");
    strip->settled = check_number(self, 1, CHECK_MAX_STRIP_START);
    check_expect(self, "period");
    strip->period = check_number(self, 1, CHECK_MAX_STRIP_START);
    strip->has_one_gain = !rule->is_general || !check_accept(self, "gains");
    if (strip->has_one_gain) check_expect(self, "gain");
    for (int64_t k = 0; k < strip->period; k++)
        strip->gains[k] = k > 0 && strip->has_one_gain
                              ? strip->gains[0]
                              : check_number(self, 0, strip->period * strip->lanes.width);
    check_expect(self, "values");
    for (int64_t extent = 1; extent < strip->settled + strip->period; extent++)
        strip->values[extent] = check_number(self, CHECK_NO_BOARD, extent * strip->lanes.width);
}

static check_piece piece_of_strip(const check_strip *strip, int64_t extent) {
    const bool repeats = extent >= strip->settled;
    return (check_piece){.length = strip->lanes.is_tall ? strip->lanes.width : extent,
                         .height = strip->lanes.is_tall ? extent : strip->lanes.width,
                         .bound = strip->values[extent],
                         .period = repeats ? strip->period : 0,
                         .gain = strip->gains[repeats ? extent - strip->settled : 0],
                         .kind = CHECK_OF_STRIP,
                         .is_tall = strip->lanes.is_tall};
}

static void add_strip(checker *self, check_pieces *pieces, const check_rule *rule,
                      check_provers provers) {
    check_strip strip = {0};
    read_strip(self, rule, &strip);
    provers.strip(self, rule, &strip);
    for (int64_t extent = 1; extent < strip.settled + strip.period; extent++) {
        check_piece piece = piece_of_strip(&strip, extent);
        piece.borders = borders_under(rule);
        add_piece(self, pieces, piece);
    }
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
        check_pieces_bound(self, pieces, is_tall ? length : side, is_tall ? side : height, 0);
    const int64_t in_rest =
        check_pieces_bound(self, pieces, is_tall ? length : rest, is_tall ? rest : height, 0);
    add_piece(self, pieces,
              (check_piece){.length = length,
                            .height = height,
                            .bound = slabs * in_slab + in_rest,
                            .kind = CHECK_CUT});
}

check_pieces check_read_pieces(checker *self, const check_rule *rule, check_provers provers) {
    check_pieces pieces = {.rule = rule};
    const check_rule *unclipped = rule->is_general ? rule : unclip(self, rule);
    for (;;) {
        if (check_accept(self, "piece"))
            read_proven(self, &pieces, check_accept(self, "unclipped") ? unclipped : rule, provers);
        else if (check_accept(self, "strip"))
            add_strip(self, &pieces, check_accept(self, "unclipped") ? unclipped : rule, provers);
        else if (check_accept(self, "region"))
            read_region(self, &pieces, provers);
        else if (check_accept(self, "cut"))
            read_cut(self, &pieces);
        else
            return pieces;
    }
}

static int64_t bound_by_own_strip(checker *self, const check_board *board) {
    check_needs_version(self, 3, "pieces of a wrapped board");
    REQUIRE(self, !board->rule->has_slider, "a slider sees too far for a strip");
    REQUIRE(self, check_accept(self, "strip"), "only its own strip bounds such a board");
    check_strip strip = {.lanes.wraps = board->wrap != CHECK_WRAP_NONE};
    read_strip(self, board->rule, &strip);
    REQUIRE(self, !(board->wrap & (strip.lanes.is_tall ? CHECK_WRAP_HEIGHT : CHECK_WRAP_LENGTH)),
            "a strip may wrap only across its width");
    check_strip_holds(self, board->rule, &strip);
    int64_t bound = board->length * board->height;
    for (int64_t extent = 1; extent < strip.settled + strip.period; extent++) {
        const check_piece piece = piece_of_strip(&strip, extent);
        bound = lesser(bound, check_piece_bound(&piece, board->length, board->height));
    }
    return bound;
}

int64_t check_pieces_proof(checker *self, const check_board *board) {
    REQUIRE(self, !board->cells, "pieces bound a rectangle, not a shape");
    if (board->rule->is_general || board->wrap != CHECK_WRAP_NONE)
        return bound_by_own_strip(self, board);
    const check_pieces pieces = check_read_pieces(self, board->rule, check_true_provers);
    return check_pieces_bound(self, &pieces, board->length, board->height, CHECK_ALL_SIDES);
}
