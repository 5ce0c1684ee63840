/* Max-X from a table: each board is one of its entries, grown by whole periods. */
#include <stdlib.h>

/* An entry, its sides, and the periods to add to each. */
struct source {
    int entry, period;
    long long length, height, longer, higher;
};

static struct source find_wide(const struct maxx_index *index, long long length, long long height) {
    struct source s = {.period = index->period};
    s.longer = (length - index->wide) / s.period;
    s.higher = (height - index->wide) / s.period;
    s.length = length - s.longer * s.period;
    s.height = height - s.higher * s.period;
    s.entry = index->first + (int)((s.height - index->wide) * s.period + s.length - index->wide);
    return s;
}

static struct source find(const struct maxx_index *index, long long length, long long height) {
    if (height >= index->wide) return find_wide(index, length, height);
    const struct maxx_strip *strip = &index->strips[height];
    struct source s = {.period = strip->period, .height = height};
    if (s.period && length >= strip->from) s.longer = (length - strip->from) / s.period;
    s.length = length - s.longer * s.period;
    s.entry = strip->first + (int)(s.length - height);
    return s;
}

static long long grow(const struct maxx_half *half, struct source s) {
    const struct maxx_growth *growth = &half->growths[s.entry];
    long long one_way = s.longer * growth->longer + s.higher * growth->higher;
    return growth->value + one_way + s.longer * s.higher * growth->both;
}

/* A board of the problem, as the table keeps it. */
struct board {
    const struct maxx_half *half;
    long long length, height;
    bool is_transposed;
};

static struct board lay_down(const struct maxx_table *table, long long l, long long h) {
    if (l >= h) return (struct board){table->lying, l, h, false};
    return (struct board){table->standing, h, l, true};
}

static long long most_xs(struct board board) {
    return grow(board.half, find(&board.half->growth_index, board.length, board.height));
}

/* The row or column of an entry that stands at `place`, once its block has been repeated. */
static long long unstretch(long long place, int seam, int period, long long repeats) {
    if (place < seam || !repeats) return place;
    if (place >= seam + repeats * period) return place - repeats * period;
    return seam + (place - seam) % period;
}

/* Writes an optimal board's cells, row by row. */
static void draw(struct board board, char *cells) {
    struct source s = find(&board.half->drawing_index, board.length, board.height);
    const struct maxx_drawing *drawing = &board.half->drawings[s.entry];
    for (long long row = 0; row < board.height; row++)
        for (long long column = 0; column < board.length; column++) {
            long long cell = unstretch(row, drawing->row, s.period, s.higher) * s.length +
                             unstretch(column, drawing->column, s.period, s.longer);
            int bits = drawing->cells[cell / MAXX_CELLS_PER_LETTER] - 'a';
            long long at =
                board.is_transposed ? column * board.height + row : row * board.length + column;
            cells[at] = bits >> cell % MAXX_CELLS_PER_LETTER & 1 ? 'X' : '.';
        }
}

/* A board of `l` columns by `h` rows, and the output for it. */
struct answer {
    long long l, h, value;
    char *cells; /* NULL if the puzzle wants no board. */
};

/* Reads the input and answers it. Returns the exit code, or -1 if there is no memory. */
static int find_answer(const struct maxx_table *table, FILE *in, struct answer *answer) {
    long long l = read_number(in, table->max_side);
    long long h = read_number(in, table->max_side);
    if (l < table->least_side || h < table->least_side) return 1;
    long long xs = most_xs(lay_down(table, l, h));
    *answer = (struct answer){l, h, table->puzzle->counts_blanks ? l * h - xs : xs, NULL};
#ifndef MAXX_PLAIN
    if (table->puzzle->is_general) answer->value = maxx_value(table->puzzle, l * h, xs);
    if (answer->value == MAXX_NO_VALUE) return 0;
#endif
    if (!table->puzzle->wants_board) return 0;
    answer->cells = calloc((size_t)l, (size_t)h);
    if (!answer->cells) return -1;
    draw(lay_down(table, l, h), answer->cells);
    return 0;
}

static void print_answer(const struct answer *answer, FILE *out) {
#ifndef MAXX_PLAIN
    if (answer->value == MAXX_NO_VALUE) {
        fputs("none\n", out);
        return;
    }
#endif
    fprintf(out, "%lld\n", answer->value);
    for (long long row = 0; answer->cells && row < answer->h; row++)
        fprintf(out, "%.*s\n", (int)answer->l, answer->cells + row * answer->l);
}
