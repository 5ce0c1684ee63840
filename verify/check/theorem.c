/* The theorem's cases, in a fixed order that leaves no board out. Each small board has a witness
 * and a bound that meet. The last period of them stretch, and their bounds are shown to repeat. */
#include "theorem.h"

#include <inttypes.h>

enum { MAX_PERIOD = 32, MAX_FROM = CHECK_TABLE_SIZE - MAX_PERIOD };

static void require_block(checker *self, const check_board *board, int64_t row, int64_t rows,
                          int64_t column, int64_t columns, int64_t gain) {
    int64_t count = 0;
    for (int64_t r = row; r < row + rows; r++)
        for (int64_t c = column; c < column + columns; c++) count += check_cell(board, r, c) == 'X';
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
    check_board board = {length, height, check_run_rule(self, 3), NULL, CHECK_WRAP_NONE};
    board.cells = check_grid(self, length, height);
    REQUIRE(self, check_legal_count(self, &board) == *value, "the board has not %" PRId64 " Xs",
            *value);
    return board;
}

/* Reads where two adjacent lines come again `down` rows or `right` columns on. The lines between
 * can then be repeated at will: any three in a row already stand in a row on this board. Returns
 * the first of them, and requires that they hold `gain` Xs. */
static int64_t read_seam(checker *self, const check_board *board, int64_t down, int64_t right,
                         int64_t gain) {
    check_expect(self, down ? "repeat-rows" : "repeat-columns");
    int64_t at = check_number(self, 0, (down ? board->height : board->length) - down - right - 2);
    for (int64_t line = at; line < at + 2; line++)
        for (int64_t k = 0; k < (down ? board->length : board->height); k++) {
            int64_t row = down ? line : k, column = down ? k : line;
            REQUIRE(self,
                    check_cell(board, row, column) == check_cell(board, row + down, column + right),
                    "the seam is false at row %" PRId64 ", column %" PRId64, row, column);
        }
    require_block(self, board, down ? at : 0, down ? down : board->height, down ? 0 : at,
                  down ? board->length : right, gain);
    return at;
}

/* With `settled` or more rows left, the bands repeat with the period. A board longer by a period,
 * with `gain` more Xs, then starts with the same slack and has the same sweep. If that sweep is in
 * the same state a period before and at `settled` rows left, it ends the same way too. */
static void check_strip(checker *self, check_theorem *theorem, int64_t width) {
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
    theorem->strip[width].from = from;
    theorem->strip[width].period = period;
    theorem->strip[width].gain = gain;

    for (int64_t length = width; length < from + period; length++) {
        int64_t *value = &theorem->value[width][length], left = length;
        const check_board board = read_board(self, length, width, value);
        check_row_layer layer = check_start(self, &bands, length, *value);
        if (length >= from) {
            read_seam(self, &board, 0, period, gain);
            check_row_layer before = check_advance(self, &bands, layer, length, settled + period);
            layer = check_advance(self, &bands, before, settled + period, settled);
            REQUIRE(self, check_same_layer(before, layer), "the sweep does not have the period");
            left = settled;
        }
        check_dies_out(self, &bands, layer, left);
    }
}

/* Blocks that are half full, and cross in a half-full square, leave the excess as it is. */
static void check_wide_boards(checker *self, check_theorem *theorem) {
    const int64_t period = CHECK_RING_PERIOD;
    check_expect(self, "from");
    const int64_t from = theorem->ring_from = check_number(self, theorem->wide, MAX_FROM);
    check_ring_bounds(self, theorem->wide, from, theorem->value);
    for (int64_t height = theorem->wide; height < from + period; height++)
        for (int64_t length = height; length < from + period; length++) {
            int64_t value = 0, bound = theorem->value[height][length];
            const check_board board = read_board(self, length, height, &value);
            REQUIRE(self, value == bound, "the ring gives the bound %" PRId64, bound);
            if (length < from) continue;
            int64_t column = read_seam(self, &board, 0, period, period * height / 2);
            if (height < from) continue;
            int64_t row = read_seam(self, &board, period, 0, period * length / 2);
            require_block(self, &board, row, period, column, period, period * period / 2);
        }
}

check_theorem *check_theorem_proof(checker *self, size_t *size, check_report *report) {
    check_theorem *theorem = check_alloc(self, 1, *size = sizeof *theorem);
    check_expect(self, "widths");
    theorem->least = check_number(self, 1, CHECK_MAX_WIDTH);
    theorem->most = check_number(self, theorem->least, INT32_MAX);
    for (theorem->wide = theorem->least; check_accept(self, "strip"); theorem->wide++)
        check_strip(self, theorem, theorem->wide);
    if (theorem->wide <= theorem->most) {
        REQUIRE(self, check_accept(self, "ring"), "the width %" PRId64 " is missing",
                theorem->wide);
        check_wide_boards(self, theorem);
    }
    (void)snprintf(report->text, sizeof report->text,
                   "theorem: maxx L H run 3 for %" PRId64 " <= min(L,H) <= %" PRId64,
                   theorem->least, theorem->most);
    check_print_formula(self, theorem);
    return theorem;
}

/* The side that has a board of its own, and of which `side` is a stretch. */
static int64_t reduce(int64_t side, int64_t from, int64_t period) {
    return side < from ? side : from + (side - from) % period;
}

int64_t check_theorem_value(const check_theorem *theorem, int64_t length, int64_t height) {
    if (length < height) return check_theorem_value(theorem, height, length);
    if (height < theorem->least || height > theorem->most) return -1;
    if (height < theorem->wide) {
        const int64_t period = theorem->strip[height].period;
        const int64_t l = reduce(length, theorem->strip[height].from, period);
        return theorem->value[height][l] + (length - l) / period * theorem->strip[height].gain;
    }
    const int64_t l = reduce(length, theorem->ring_from, CHECK_RING_PERIOD);
    const int64_t h = reduce(height, theorem->ring_from, CHECK_RING_PERIOD);
    return (l < h ? theorem->value[l][h] : theorem->value[h][l]) + (length * height - l * h) / 2;
}
