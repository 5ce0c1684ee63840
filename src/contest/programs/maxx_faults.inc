/* The known faults of Max-X solutions. Each spoils the right answer, and has a kind of puzzle to
 * which it applies. */
#include <stdint.h>
#include <string.h>

#define FAULTS(FAULT)                                                                              \
    FAULT(square_blocks, CLASSIC, "tiles the board with 2x2 blocks")                               \
    FAULT(blocks_or_half, CLASSIC, "takes the better of 2x2 blocks and half the cells")            \
    FAULT(blocks_when_they_fit, CLASSIC, "takes 2x2 blocks when both sides are 2 modulo 3")        \
    FAULT(fitted_width_three, CLASSIC,                                                             \
          "uses a formula for width 3 that was fitted to short boards")                            \
    FAULT(period_of_three, CLASSIC, "takes every strip to repeat after 3 columns")                 \
    FAULT(published_table, CLASSIC, "knows only the published boards, up to 16x16")                \
    FAULT(greedy, XS, "fills small boards greedily, in reading order")                             \
    FAULT(only_squares, ANY, "takes every board for a square")                                     \
    FAULT(single_cell, ANY, "takes the 1x1 board for empty")                                       \
    FAULT(swapped_sides, LOPSIDED, "takes l for the rows and h for the columns")                   \
    FAULT(counts_xs, BLANKS, "counts the Xs and not the empty cells")                              \
    FAULT(short_table, BOUNDED, "has no room in its table for the longest side")                   \
    FAULT(assumes_long, PERIODIC, "assumes that l is at least h")                                  \
    FAULT(assumes_tall, PERIODIC, "assumes that h is at least l")                                  \
    FAULT(no_strips, PERIODIC, "uses the formula of wide boards for long narrow ones")             \
    FAULT(last_strip, PERIODIC, "takes the widest strips for wide boards")                         \
    FAULT(missed_exception, PERIODIC, "misses one exception to the formula of wide boards")        \
    FAULT(early_period, PERIODIC, "applies a strip's period one length too soon")                  \
    FAULT(wrong_residue, PERIODIC, "has one wrong entry in its table of residues")                 \
    FAULT(half_the_residues, PERIODIC, "uses half the period of wide boards")                      \
    FAULT(parity_only, PERIODIC, "lets the excess of wide boards depend on parity alone")          \
    FAULT(one_sided_table, PERIODIC, "has only half of the table of residues")                     \
    FAULT(signed_byte, ANY, "holds the score in a signed byte")                                    \
    FAULT(short_score, PERIODIC, "holds the score in 16 bits")                                     \
    FAULT(short_sides, PERIODIC, "reads the sides into 16 bits")                                   \
    FAULT(int_product, PERIODIC, "multiplies the sides in 32 bits")                                \
    FAULT(int_strip, PERIODIC, "computes narrow boards in 32 bits")                                \
    FAULT(unsigned_score, PERIODIC, "prints the score as 32 unsigned bits")                        \
    FAULT(side_plus_one, PERIODIC, "overflows an int on the largest side")                         \
    FAULT(float_score, PERIODIC, "holds the score in a float")                                     \
    FAULT(double_score, PERIODIC, "holds the score in a double")                                   \
    FAULT(scientific, PERIODIC, "prints large scores with an exponent")                            \
    FAULT(illegal_board, BOARD, "moves an X to where it breaks the rule")                          \
    FAULT(one_short, BOARD, "prints a legal board that is one X short, and counts it truly")       \
    FAULT(miscounted_board, BOARD, "prints the right value over a board that is one X short")      \
    FAULT(transposed_board, BOARD, "prints the board's columns as rows")                           \
    FAULT(no_board, BOARD, "prints the value alone")

#define FAULT_NUMBER(name, kind, description) FAULT_##name,
#ifndef MAXX_PLAIN
enum { FAULTS(FAULT_NUMBER) GENERAL_FAULTS(FAULT_NUMBER) };
#else
enum { FAULTS(FAULT_NUMBER) };
#endif
#define HAS(name) (fault == FAULT_##name)

enum { GREEDY_CELLS = 36, LONG_STRIP = 64, PUBLISHED_SIDE = 16 };

/* The formula of wide boards, on any board. */
static long long as_if_wide(const struct maxx_half *half, long long length, long long height) {
    const struct maxx_index *index = &half->growth_index;
    long long lift = (long long)index->wide * index->period;
    struct source s = find_wide(index, length + lift, height + lift);
    s.longer -= index->wide;
    s.higher -= index->wide;
    return grow(half, s);
}

/* The Xs over the board's share of the density, times the square of the period. */
static long long excess(const struct maxx_half *half, long long length, long long height) {
    const struct maxx_index *index = &half->growth_index;
    long long density = half->growths[index->first].both;
    return as_if_wide(half, length, height) * index->period * index->period -
           density * length * height;
}

/* What the answer gains if the sides' residues are taken modulo `modulus`. */
static long long slip(struct board board, int modulus) {
    long long period = board.half->growth_index.period;
    long long taken = excess(board.half, board.length % modulus, board.height % modulus);
    long long right = excess(board.half, board.length % period, board.height % period);
    return (taken - right) / (period * period);
}

static long long wrong_wide(struct board board, int fault) {
    const struct maxx_index *index = &board.half->growth_index;
    long long xs = most_xs(board);
    long long across = board.length % index->period;
    long long down = board.height % index->period;
    if (HAS(wrong_residue) && across == index->period - 1 && down == across) return xs + 1;
    if (HAS(half_the_residues)) return xs + slip(board, (index->period + 1) / 2);
    if (HAS(parity_only) || (HAS(one_sided_table) && across < down)) return xs + slip(board, 2);
    if (HAS(int_product)) {
        long long cells = board.length * board.height;
        long long lost = cells - (int32_t)cells;
        return xs - lost / index->period / index->period * board.half->growths[index->first].both;
    }
    return xs;
}

/* Whether this is the shortest board of the widest strip on which the wide formula fails. */
static bool is_last_exception(struct board board) {
    const struct maxx_index *index = &board.half->growth_index;
    if (board.height != index->wide - 1) return false;
    const struct maxx_strip *strip = &index->strips[board.height];
    struct board other = board;
    for (other.length = board.height; other.length < strip->from + 2 * strip->period;
         other.length++)
        if (most_xs(other) != as_if_wide(other.half, other.length, other.height)) break;
    return other.length == board.length;
}

/* The Xs of a strip if it grew from the length `from` on, by that period. */
static long long with_period(struct board board, long long from, long long period) {
    if (board.length < from) return most_xs(board);
    long long repeats = (board.length - from) / period;
    board.length -= repeats * period;
    long long first = most_xs(board);
    board.length += period;
    return first + repeats * (most_xs(board) - first);
}

static long long wrong_strip(struct board board, int fault) {
    const struct maxx_index *index = &board.half->growth_index;
    const struct maxx_strip *strip = &index->strips[board.height];
    bool is_widest = board.height == index->wide - 1;
    if ((HAS(no_strips) && board.length > LONG_STRIP) || (HAS(last_strip) && is_widest) ||
        (HAS(missed_exception) && is_last_exception(board)))
        return as_if_wide(board.half, board.length, board.height);
    if (HAS(early_period) && strip->from > board.height)
        return with_period(board, strip->from - 1, strip->period);
    if (HAS(period_of_three)) return with_period(board, strip->from, 3);
    if (HAS(int_strip)) return (int32_t)most_xs(board);
    return most_xs(board);
}

static long long fill_greedily(const struct maxx_puzzle *puzzle, long long l, long long h) {
    char cells[GREEDY_CELLS];
    memset(cells, '.', sizeof cells);
    long long xs = 0;
    for (long long cell = 0; cell < l * h; cell++) {
        cells[cell] = 'X';
        if (find_breach(puzzle, l, h, cells) >= 0) cells[cell] = '.';
        xs += cells[cell] == 'X';
    }
    return xs;
}

static long long wrong_xs(const struct maxx_table *table, long long l, long long h, int fault) {
    struct board board = lay_down(table, l, h);
    int wide = board.half->growth_index.wide;
    long long blocks = (2 * l + 2) / 3 * ((2 * h + 2) / 3);
    if (HAS(square_blocks)) return blocks;
    if (HAS(blocks_or_half)) return blocks > (l * h + 1) / 2 ? blocks : (l * h + 1) / 2;
    if (HAS(blocks_when_they_fit) && l % 3 == 2 && h % 3 == 2) return blocks;
    if (HAS(fitted_width_three) && board.height == 3) return (8 * board.length + 6) / 5;
    if (HAS(greedy) && l * h <= GREEDY_CELLS) return fill_greedily(table->puzzle, l, h);
    if (HAS(only_squares)) return most_xs(lay_down(table, l, l));
    if (HAS(single_cell) && board.length == 1) return 0;
    if (HAS(swapped_sides)) return most_xs(lay_down(table, h, l));
    if (HAS(short_table) && board.length == table->max_side) return 0;
    if ((HAS(assumes_long) && h >= wide) || (HAS(assumes_tall) && l >= wide))
        return as_if_wide(board.half, board.length, board.height);
    if (HAS(short_sides) && board.length > UINT16_MAX + 1)
        return most_xs(lay_down(table, (uint16_t)(l - 1) + 1, (uint16_t)(h - 1) + 1));
    return board.height < wide ? wrong_strip(board, fault) : wrong_wide(board, fault);
}

#ifndef MAXX_PLAIN
static long long wrong_general_value(const struct maxx_table *table, long long l, long long h,
                                     int fault) {
    struct maxx_puzzle taken = *table->puzzle;
    if (HAS(wrong_goal)) taken.favours_blanks = !taken.favours_blanks;
    if (HAS(last_statement)) taken.statement_count--;
    long long xs;
    if ((HAS(wrong_goal) || HAS(last_statement)) && l * h <= TRIED_CELLS)
        xs = try_all(&taken, l, h);
    else if (HAS(greedy) && l * h <= CHANGED_CELLS)
        xs = improve(&taken, l, h);
    else if (HAS(none_too_soon) && !may_stay_blank(&taken, l, h))
        xs = MAXX_NO_BOARD;
    else
        xs = wrong_xs(table, l, h, fault);
    if (xs == MAXX_NO_BOARD) return HAS(zero_for_none) ? 0 : MAXX_NO_VALUE;
    long long value = HAS(counts_xs) || HAS(unweighted) ? xs : maxx_value(&taken, l * h, xs);
    return HAS(signed_byte) ? (int8_t)value : value;
}

#endif
static long long wrong_value(const struct maxx_table *table, long long l, long long h, int fault) {
#ifndef MAXX_PLAIN
    if (table->puzzle->is_general) return wrong_general_value(table, l, h, fault);
#endif
    long long value = wrong_xs(table, l, h, fault);
    if (table->puzzle->counts_blanks && !HAS(counts_xs)) value = l * h - value;
    if (HAS(signed_byte)) return (value - INT8_MIN) % (UINT8_MAX + 1) + INT8_MIN;
    if (HAS(short_score)) return (int16_t)value;
    if (HAS(unsigned_score)) return (uint32_t)value;
    if (HAS(side_plus_one) && (l == INT32_MAX || h == INT32_MAX)) return -value;
    if (HAS(float_score)) return (long long)(float)value;
    if (HAS(double_score)) return (long long)(double)value;
    return value;
}

static void spoil_board(const struct maxx_table *table, struct answer *answer, int fault) {
#ifndef MAXX_PLAIN
    if (table->puzzle->is_general && (HAS(one_short) || HAS(one_over))) {
        change_legally(table->puzzle, answer, HAS(one_short) ? 'X' : '.',
                       HAS(one_short) ? '.' : 'X');
        return;
    }
#endif
    size_t size = (size_t)(answer->l * answer->h);
    char *x = memchr(answer->cells, 'X', size);
    char *blank = memchr(answer->cells, '.', size);
    if (x && (HAS(one_short) || HAS(miscounted_board))) *x = '.';
    if (x && HAS(one_short)) answer->value += table->puzzle->counts_blanks ? 1 : -1;
    if (x && blank && HAS(illegal_board)) {
        /* An optimal board has no room for another X, so this breaks the rule unless the X that
         * goes was in the way. The last is the least likely to be. */
        for (x = answer->cells + size - 1; *x != 'X';) x--;
        *x = '.';
        *blank = 'X';
    }
    if (HAS(transposed_board)) {
        struct board board = lay_down(table, answer->l, answer->h);
        board.is_transposed = !board.is_transposed;
        draw(board, answer->cells);
        *answer = (struct answer){answer->h, answer->l, answer->value, answer->cells};
    }
    if (HAS(no_board)) answer->h = 0;
}

/* Returns the exit code, or -1 if there is no memory. */
static int solve_wrongly(const struct maxx_table *table, int fault, FILE *in, FILE *out) {
    struct answer answer;
    int code = find_answer(table, in, &answer);
    if (code) return code;
    bool crashes = HAS(published_table) && (answer.l > PUBLISHED_SIDE || answer.h > PUBLISHED_SIDE);
    answer.value = wrong_value(table, answer.l, answer.h, fault);
    if (answer.cells) spoil_board(table, &answer, fault);
    if (HAS(scientific) && !answer.cells)
        fprintf(out, "%g\n", (double)answer.value);
    else if (!crashes)
        print_answer(&answer, out);
    free(answer.cells);
    return crashes;
}
