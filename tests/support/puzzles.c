#include "tests/support/puzzles.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ANY(random, choices)                                                                       \
    ((choices)[below((random), (int)(sizeof(choices) / sizeof *(choices)))])

static int below(gc_random *random, int bound) {
    return (int)gc_random_below(random, (uint64_t)bound);
}

__attribute__((format(printf, 2, 3))) static void type(char *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t used = strlen(text);
    vsnprintf(text + used, PUZZLE_TEXT_SIZE - used, format, arguments);
    va_end(arguments);
}

static void type_rows(char *text, bool is_hex, int count, char rows[][ORACLE_SIDE + 1]) {
    for (int row = 0; row < count; row++) {
        if (is_hex) type(text, "%*s", count - 1 - row, "");
        for (const char *cell = rows[row]; *cell; cell++)
            type(text, is_hex && cell[1] ? "%c " : "%c", *cell);
        type(text, "\n");
    }
}

/* What is drawn as an X becomes any of the puzzle's letters. */
static char any_letter(gc_random *random, const typed_puzzle *self) {
    return *self->letters ? self->letters[below(random, (int)strlen(self->letters))] : 'X';
}

static void draw_pattern(gc_random *random, typed_puzzle *self) {
    static const char *const alphabets[] = {"XX_*+..", "X_", "__.", "XX.", "X*+_"};
    oracle_pattern *pattern = &self->known.patterns[self->known.pattern_count++];
    const char *alphabet = ANY(random, alphabets);
    for (bool is_placed = false, asks = false; !is_placed || !asks;) {
        *pattern = (oracle_pattern){.rows = 1 + below(random, 3), .columns = 2 + below(random, 2)};
        is_placed = asks = false;
        for (int k = 0; k < pattern->rows * pattern->columns; k++) {
            char mark = alphabet[below(random, (int)strlen(alphabet))];
            if (mark == '*' && *self->letters && !strchr(self->known.pieces, 'X')) mark = '.';
            pattern->marks[k / pattern->columns][k % pattern->columns] =
                (char)(mark == 'X' ? any_letter(random, self) : mark);
            is_placed |= strchr("X_+", mark) != NULL;
            asks |= strchr("X_*", mark) != NULL;
        }
    }
    type_rows(self->rule, self->known.is_hex, pattern->rows, pattern->marks);
    type(self->rule, "\n");
}

static void draw_statement(gc_random *random, typed_puzzle *self) {
    static const char *const subjects[] = {"X", "X", "X", "empty", "empty", "cell", "outside"};
    static const char *const objects[] = {"X", "X", "X", "X", "empty", "empty", "X+empty"};
    static const char *const counts[] = {"0",     "0",   "1..",   "1..",    "1",       "2",
                                         "3",     "..1", "..2",   "2..",    "1..2",    "2..3",
                                         "..1/2", "1/2", "1/3..", "1..2/3", "1/4..3/4"};
    static const char *const on_squares[] = {"grid",       "king",       "knight",   "leaper:0,2",
                                             "leaper:1,3", "leaper:2,2", "rook",     "bishop",
                                             "queen",      "rider:1,2",  "rider:0,2"};
    static const char *const on_hexagons[] = {"grid", "knight", "rook"};
    oracle_statement *statement = &self->known.statements[self->known.statement_count++];
    snprintf(statement->subject, ORACLE_WORD, "%s", ANY(random, subjects));
    snprintf(statement->object, ORACLE_WORD, "%s", ANY(random, objects));
    snprintf(statement->count, ORACLE_WORD, "%s", ANY(random, counts));
    if (*statement->subject == 'X') *statement->subject = any_letter(random, self);
    if (*statement->object == 'X') *statement->object = any_letter(random, self);
    if (strlen(self->letters) > 1 && below(random, 4) == 0)
        snprintf(statement->object, ORACLE_WORD, "%c+%c", self->letters[0], self->letters[1]);
    const bool is_outside = *statement->subject == 'o';
    do
        snprintf(statement->move, ORACLE_WORD, "%s",
                 self->known.is_hex ? ANY(random, on_hexagons) : ANY(random, on_squares));
    while (is_outside && strchr("rbq", *statement->move));
    const bool names_zero = strchr(".0", *statement->count) || statement->count[1] == '/';
    statement->is_negated = is_outside ? !names_zero : below(random, 4) == 0;
    type(self->rule, "each %s sees %s%s %s by %s\n", statement->subject,
         statement->is_negated ? "not " : "", statement->count, statement->object, statement->move);
}

static void draw_rule(gc_random *random, typed_puzzle *self) {
    static const char *const turns[] = {"all", "all", "rotate", "none"};
    static const struct goal {
        const char *line;
        int per_x, per_empty;
    } goals[] = {{"c no goal", 1, 0},
                 {"most X", 1, 0},
                 {"fewest X", 1, 0},
                 {"fewest X", 1, 0},
                 {"most empty", 0, 1},
                 {"fewest empty", 0, 1},
                 {"most 2 X - 3 empty", 2, -3},
                 {"fewest empty + -2 X", -2, 1},
                 {"fewest 5 X + 2 empty", 5, 2},
                 {"most X + empty", 1, 1}};
    oracle_puzzle *known = &self->known;
    const struct goal goal = ANY(random, goals);
    known->is_fewest = *goal.line == 'f';
    known->factors['X'] = goal.per_x;
    known->factors['.'] = goal.per_empty;
    *known->pieces = 'X';
    known->turn = ANY(random, turns);
    for (int left = 1 + below(random, 2) + below(random, 2); left > 0; left--)
        (below(random, 3) ? draw_statement : draw_pattern)(random, self);
    type(self->rule, "%s\nturn %s\ngrid %s\n", goal.line, known->turn,
         known->is_hex ? "hex" : "square");
}

static void draw_tile(gc_random *random, typed_puzzle *self, char letter) {
    oracle_pattern *tile = &self->known.tiles[self->known.tile_count++];
    *tile = (oracle_pattern){.rows = 1 + below(random, 2), .columns = 1 + below(random, 3)};
    const int sure = below(random, tile->rows * tile->columns);
    for (int k = 0; k < tile->rows * tile->columns; k++)
        tile->marks[k / tile->columns][k % tile->columns] =
            (char)(k == sure || below(random, 3) ? letter : '.');
    type(self->rule, "tile %c\n", letter);
    type_rows(self->rule, self->known.is_hex, tile->rows, tile->marks);
    type(self->rule, "\n");
}

static void draw_sum(gc_random *random, typed_puzzle *self) {
    oracle_puzzle *known = &self->known;
    if (below(random, 4) == 0) {
        for (const char *at = self->letters; *at; at++) known->factors[(int)*at] = 1;
        return;
    }
    known->is_fewest = below(random, 3) == 0;
    known->factors['.'] = below(random, 2) ? 0 : below(random, 5) - 2;
    type(self->rule, "%s %d empty", known->is_fewest ? "fewest" : "most", (int)known->factors['.']);
    for (const char *at = self->letters; *at; at++) {
        const int factor = below(random, 8) ? below(random, 6) - 1 : below(random, 100) - 20;
        known->factors[(int)*at] = factor;
        type(self->rule, " %c %d %c", factor < 0 ? '-' : '+', abs(factor), *at);
    }
    type(self->rule, "\n");
}

/* Returns the most cells on which its boards are quick to try. */
static int draw_lettered_rule(gc_random *random, typed_puzzle *self) {
    static const char *const turns[] = {"all", "all", "rotate", "none"};
    static const struct kit {
        const char *pieces, *tiles;
        int cells;
    } kits[] = {{"AB", "", 9}, {"CX", "", 9},  {"ABZ", "", 7}, {"Q", "", 12}, {"", "D", 12},
                {"", "X", 12}, {"", "DD", 10}, {"", "CT", 9},  {"X", "D", 9}, {"A", "LM", 7}};
    oracle_puzzle *known = &self->known;
    const struct kit kit = ANY(random, kits);
    const bool repeats = *kit.tiles && kit.tiles[0] == kit.tiles[1];
    snprintf(known->pieces, sizeof known->pieces, "%s", kit.pieces);
    snprintf(self->letters, sizeof self->letters, "%s%s", kit.pieces, kit.tiles + repeats);
    for (const char *at = kit.tiles; *at; at++) draw_tile(random, self, *at);
    for (int left = below(random, 2) + below(random, 2) + !*kit.tiles; left > 0; left--)
        (below(random, 2) ? draw_statement : draw_pattern)(random, self);
    draw_sum(random, self);
    for (const char *at = kit.pieces; *at; at++)
        type(self->rule, "%s %c%s", at == kit.pieces ? "pieces" : "", *at, at[1] ? "" : "\n");
    known->turn = ANY(random, turns);
    type(self->rule, "turn %s\ngrid %s\n", known->turn, known->is_hex ? "hex" : "square");
    return kit.cells;
}

/* A shape's corners are cells, so that the rows that are drawn are the rows of its board. */
static char draw_cell(gc_random *random, const typed_puzzle *self, int row, int column) {
    static const char cells[] = "........##X_";
    if (self->outline == GRIDCERT_TRIANGLE) return column <= row ? '.' : '#';
    if (self->outline == GRIDCERT_HEXAGON) return abs(column - row) < self->side ? '.' : '#';
    const bool is_corner = (row == 0 || row == self->known.height - 1) &&
                           (column == 0 || column == self->known.length - 1);
    if (self->outline == GRIDCERT_RECTANGLE || is_corner) return '.';
    const char cell = cells[below(random, sizeof cells - 1)];
    if (cell != 'X') return cell;
    return (char)(*self->known.pieces ? *self->known.pieces : '.');
}

static void draw_board(gc_random *random, typed_puzzle *self, int most_cells) {
    oracle_puzzle *known = &self->known;
    const int most_side = most_cells >= 15 ? 5 : most_cells >= 10 ? 4 : 3;
    self->outline = (gridcert_outline)below(random, known->is_hex ? 4 : 2);
    if (self->outline == GRIDCERT_TRIANGLE)
        known->length = known->height = self->side = 1 + below(random, most_side);
    if (self->outline == GRIDCERT_HEXAGON)
        known->length = known->height = 2 * (self->side = 1 + below(random, 2)) - 1;
    while (!self->side && (!known->length || known->length * known->height > most_cells)) {
        known->length = 1 + below(random, 6);
        known->height = 1 + below(random, 6);
        const bool may_wrap = !known->is_hex || self->outline == GRIDCERT_RECTANGLE;
        known->wraps_length = may_wrap && below(random, 3) == 0;
        known->wraps_height = may_wrap && below(random, 3) == 0;
    }
    for (int row = 0; row < known->height; row++)
        for (int column = 0; column < known->length; column++)
            known->cells[row][column] = draw_cell(random, self, row, column);
    type_rows(self->shape, known->is_hex, known->height, known->cells);
}

void draw_puzzle(gc_random *random, typed_puzzle *self) {
    *self = (typed_puzzle){.known.is_hex = below(random, 3) == 0};
    draw_rule(random, self);
    draw_board(random, self, ORACLE_CELLS);
}

void draw_lettered_puzzle(gc_random *random, typed_puzzle *self) {
    *self = (typed_puzzle){.known.is_hex = below(random, 3) == 0};
    draw_board(random, self, draw_lettered_rule(random, self));
}

gridcert_status pose_puzzle(const typed_puzzle *self, gridcert_board **board,
                            gridcert_error *error) {
    const oracle_puzzle *known = &self->known;
    const gridcert_wrap wrap = (known->wraps_length ? GRIDCERT_WRAP_LENGTH : 0) |
                               (known->wraps_height ? GRIDCERT_WRAP_HEIGHT : 0);
    gridcert_rule *rule;
    gridcert_status status =
        gridcert_rule_parse(self->rule, strlen(self->rule), "rule", &rule, error);
    if (status) return status;
    if (self->side)
        status = gridcert_board_hexagonal(self->outline, self->side, rule, board, error);
    else if (self->outline == GRIDCERT_SHAPE)
        status = gridcert_board_parse_shape(self->shape, strlen(self->shape), "shape", rule, wrap,
                                            board, error);
    else
        status = gridcert_board_new(known->length, known->height, rule, wrap, board, error);
    gridcert_rule_free(rule);
    return status;
}
