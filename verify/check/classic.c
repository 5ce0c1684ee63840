/* The theorem of run 3: banded sweeps bound the narrow boards, and a ring all the others.
 *
 * Its cases come in a fixed order that leaves no board out. Each has a witness and a bound that
 * meet. The last period of them stretch, and their bounds are shown to repeat. */
#include "classic_ring.h"
#include "theorem.h"

#include <inttypes.h>

enum { MAX_PERIOD = 32, MAX_FROM = CHECK_TABLE_SIZE - MAX_PERIOD };

static void require_block(checker *self, const check_board *board, int64_t row, int64_t rows,
                          int64_t column, int64_t columns, int64_t gain) {
    const int64_t count = check_block_count(board, row, rows, column, columns);
    REQUIRE(self, count == gain, "the repeated block has %" PRId64 " Xs, not %" PRId64, count,
            gain);
}

/* Reads a witness. `value` is its count. */
static check_board read_board(checker *self, int64_t length, int64_t height, int64_t *value) {
    check_expect(self, "board");
    int64_t stated_length = check_number(self, -INT64_MAX, INT64_MAX);
    int64_t stated_height = check_number(self, -INT64_MAX, INT64_MAX);
    REQUIRE(self, stated_length == length && stated_height == height,
            "the case %" PRId64 " by %" PRId64 " is missing", length, height);
    check_expect(self, "=");
    *value = check_number(self, -INT64_MAX, INT64_MAX);
    check_board board = {length, height, check_run_rule(self, 3), .wrap = CHECK_WRAP_NONE};
    board.cells = check_grid(self, length, height);
    REQUIRE(self, check_legal_count(self, &board) == *value, "the board has not %" PRId64 " Xs",
            *value);
    return board;
}

/* Reads and returns where a block begins that can be repeated, and that holds `gain` Xs. */
static int64_t read_seam(checker *self, const check_board *board, int64_t down, int64_t right,
                         int64_t gain) {
    check_expect(self, down ? "repeat-rows" : "repeat-columns");
    const int64_t at =
        check_number(self, 0, (down ? board->height : board->length) - down - right - 2);
    check_seam(self, board, at, down, right);
    require_block(self, board, down ? at : 0, down ? down : board->height, down ? 0 : at,
                  down ? board->length : right, gain);
    return at;
}

/* A wide board's blocks are half full and cross in a half-full square, so they keep its excess. */
int64_t check_read_classic_case(checker *self, check_draft *draft, check_case wanted,
                                int64_t gain) {
    check_stretch stretch = {.length = wanted.length, .height = wanted.height};
    const check_board board = read_board(self, wanted.length, wanted.height, &stretch.count);
    stretch.cells = board.cells;
    if (wanted.longer) {
        stretch.column_period = wanted.longer;
        stretch.column_gain = gain;
        stretch.column_at = read_seam(self, &board, 0, wanted.longer, gain);
    }
    if (wanted.higher) {
        stretch.row_period = wanted.higher;
        stretch.row_gain = wanted.higher * wanted.length / 2;
        stretch.row_at = read_seam(self, &board, wanted.higher, 0, stretch.row_gain);
        stretch.crossing_gain = wanted.longer * wanted.higher / 2;
        require_block(self, &board, stretch.row_at, wanted.higher, stretch.column_at, wanted.longer,
                      stretch.crossing_gain);
    }
    wanted.board = stretch;
    check_add_case(self, draft, wanted);
    return stretch.count;
}

/* With `settled` or more rows left, the bands repeat with the period. A board longer by a period,
 * with `gain` more Xs, then starts with the same slack and has the same sweep. If that sweep is in
 * the same state a period before and at `settled` rows left, it ends the same way too. */
static void check_banded_strip(checker *self, check_draft *draft, int64_t width) {
    REQUIRE(self, check_number(self, -INT64_MAX, INT64_MAX) == width,
            "the strip of width %" PRId64 " is missing", width);
    check_expect(self, "period");
    const int64_t period = check_number(self, 1, MAX_PERIOD);
    check_expect(self, "gain");
    const int64_t gain = check_number(self, 0, INT32_MAX);
    check_expect(self, "from");
    const int64_t from = check_number(self, width, MAX_FROM);
    check_expect(self, "settled");
    const int64_t settled = check_number(self, 0, from - period);

    const check_bands bands = check_read_bands(self, width, from + period);
    for (int k = 0; k < bands.count; k++) {
        const check_stage *stage = bands.band[k]->stage + settled;
        REQUIRE(self, stage[0].togo == stage[period].togo, "a band does not have the period");
    }
    REQUIRE(self, check_rise(&bands, settled + period, settled) == bands.scale * gain,
            "the bands do not gain %" PRId64 " Xs in a period", gain);

    const check_width *cases = check_add_width(draft, width, false, from, period);
    for (int64_t length = width; length < from + period; length++) {
        const check_case wanted = check_case_of(&draft->theorem, cases, length);
        const int64_t value = check_read_classic_case(self, draft, wanted, gain);
        check_row_layer layer = check_start(self, &bands, length, value);
        int64_t left = length;
        if (length >= from) {
            check_row_layer before = check_advance(self, &bands, layer, length, settled + period);
            layer = check_advance(self, &bands, before, settled + period, settled);
            REQUIRE(self, check_same_layer(before, layer), "the sweep does not have the period");
            left = settled;
        }
        check_dies_out(self, &bands, layer, left);
    }
}

static void check_wide_boards(checker *self, check_draft *draft, int64_t least) {
    const int64_t period = draft->theorem.period = CHECK_RING_PERIOD;
    check_expect(self, "from");
    const int64_t from = draft->theorem.wide = check_number(self, least, MAX_FROM);
    int64_t(*most)[CHECK_TABLE_SIZE] = check_alloc(self, 1, sizeof(check_maxima));
    check_ring_bounds(self, least, from, most);
    for (int64_t height = least; height < from + period; height++) {
        const check_width *cases = check_add_width(draft, height, false, from, period);
        for (int64_t length = height; length < from + period; length++) {
            const check_case wanted = check_case_of(&draft->theorem, cases, length);
            const int64_t value = check_read_classic_case(self, draft, wanted, period * height / 2);
            const int64_t bound = most[height][length];
            REQUIRE(self, value == bound, "the ring gives the bound %" PRId64, bound);
        }
    }
}

void check_classic_theorem(checker *self, check_draft *draft) {
    int64_t width = draft->theorem.least = check_number(self, 1, CHECK_MAX_WIDTH);
    draft->theorem.most = check_number(self, width, INT32_MAX);
    while (check_accept(self, "strip")) check_banded_strip(self, draft, width++);
    if (width > draft->theorem.most) return;
    REQUIRE(self, check_accept(self, "ring"), "the width %" PRId64 " is missing", width);
    check_wide_boards(self, draft, width);
}
