/* A place is (x, y), where on hexagons x counts half cells, as in a drawing. A board is a bit mask
 * of its Xs, with the cells in reading order. */
#include "tests/support/oracle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TURNS = 12, MOST_TESTS = 1 << 13 };

typedef struct place {
    int x, y;
} place;

/* Where the cells of `xs` hold an X and those of `blanks` do not, the statement must hold of
 * `sight`; with no statement, that is illegal by itself. */
typedef struct test {
    unsigned xs, blanks, sight;
    unsigned allowed; /* Bit n says that n Xs may be in sight. */
} test;

typedef struct model {
    const oracle_puzzle *puzzle;
    int numbers[ORACLE_SIDE][ORACLE_SIDE], cell_count, test_count;
    place places[ORACLE_CELLS];
    unsigned fixed_xs, fixed_blanks;
    bool matches_as_drawn;
    test tests[MOST_TESTS];
} model;

static place place_of(const oracle_puzzle *puzzle, int row, int column) {
    return (place){puzzle->is_hex ? 2 * column - row : column, row};
}

static int modulo(int a, int b) {
    return (a % b + b) % b;
}

/* 0 where there is no cell. */
static unsigned bit_at(const model *self, place at) {
    const oracle_puzzle *puzzle = self->puzzle;
    int row = at.y, column = puzzle->is_hex ? (at.x + at.y) / 2 : at.x;
    if (puzzle->wraps_height) row = modulo(row, puzzle->height);
    if (puzzle->wraps_length) column = modulo(column, puzzle->length);
    if (row < 0 || row >= puzzle->height || column < 0 || column >= puzzle->length) return 0;
    return puzzle->cells[row][column] == '#' ? 0 : 1U << self->numbers[row][column];
}

static int sides_of(const oracle_puzzle *puzzle) {
    return puzzle->is_hex ? 6 : 4;
}

/* The turns from `sides_of` on are reflections. */
static place turned(const oracle_puzzle *puzzle, int turn, place at) {
    if (turn >= sides_of(puzzle)) at.x = -at.x;
    for (int k = 0; k < turn % sides_of(puzzle); k++)
        at = puzzle->is_hex ? (place){(at.x - 3 * at.y) / 2, (at.x + at.y) / 2}
                            : (place){-at.y, at.x};
    return at;
}

static void add_test(model *self, test new) {
    for (int k = 0; k < self->test_count; k++)
        if (memcmp(&self->tests[k], &new, sizeof new) == 0) return;
    if (self->test_count == MOST_TESTS) abort();
    self->tests[self->test_count++] = new;
}

static void add_copy(model *self, const oracle_pattern *pattern, int turn, place shift) {
    test copy = {0};
    for (int row = 0; row < pattern->rows; row++)
        for (int column = 0; column < pattern->columns; column++) {
            const char mark = pattern->marks[row][column];
            const place at = turned(self->puzzle, turn, place_of(self->puzzle, row, column));
            const unsigned bit = bit_at(self, (place){at.x + shift.x, at.y + shift.y});
            if (!bit && strchr("X_+", mark)) return;
            if (mark == 'X' || mark == '*') copy.xs |= bit;
            if (mark == '_') copy.blanks |= bit;
        }
    self->matches_as_drawn |= (copy.xs || copy.blanks) && !(copy.xs & ~self->fixed_xs) &&
                              !(copy.blanks & ~self->fixed_blanks);
    add_test(self, copy);
}

static void add_pattern(model *self, const oracle_pattern *pattern) {
    const oracle_puzzle *puzzle = self->puzzle;
    const int turns = *puzzle->turn == 'a'   ? 2 * sides_of(puzzle)
                      : *puzzle->turn == 'r' ? sides_of(puzzle)
                                             : 1;
    const int reach = pattern->rows + pattern->columns;
    for (int turn = 0; turn < turns; turn++)
        for (int row = -reach; row < puzzle->height + reach; row++)
            for (int column = -reach; column < puzzle->length + reach; column++)
                add_copy(self, pattern, turn, place_of(puzzle, row, column));
}

/* Compares a number of objects with an end of a count, such as `2` or `1/2`. */
static long compare(int objects, const char *end, int in_sight) {
    char *rest;
    const long number = strtol(end, &rest, 10);
    return *rest == '/' ? objects * strtol(rest + 1, NULL, 10) - number * in_sight
                        : objects - number;
}

static bool allows(const oracle_statement *statement, int objects, int in_sight) {
    const char *count = statement->count, *dots = strstr(count, "..");
    const bool is_enough = dots == count || compare(objects, count, in_sight) >= 0;
    const bool is_few =
        (dots && !dots[2]) || compare(objects, dots ? dots + 2 : count, in_sight) <= 0;
    return (is_enough && is_few) != statement->is_negated;
}

/* The steps of a move are the turns of these two. Returns whether it slides. */
static bool read_move(const oracle_puzzle *puzzle, const char *move, place steps[2]) {
    const place straight = {puzzle->is_hex ? 2 : 1, 0}, diagonal = {1, 1};
    const char *legs = strchr(move, ':');
    steps[0] = steps[1] = straight;
    if (strcmp(move, "king") == 0 || strcmp(move, "queen") == 0) steps[1] = diagonal;
    if (strcmp(move, "bishop") == 0) steps[0] = steps[1] = diagonal;
    if (strcmp(move, "knight") == 0)
        steps[0] = steps[1] = puzzle->is_hex ? (place){2 + 2 + 1, 1} : (place){2, 1};
    if (legs)
        steps[0] = steps[1] =
            (place){(int)strtol(legs + 1, NULL, 10), (int)strtol(strchr(legs, ',') + 1, NULL, 10)};
    return strchr("rbq", *move);
}

static unsigned sight_from(const model *self, place from, const char *move) {
    place steps[2];
    const bool slides = read_move(self->puzzle, move, steps);
    unsigned sight = 0;
    for (int k = 0; k < 4 * sides_of(self->puzzle); k++) {
        const place step = turned(self->puzzle, k / 2, steps[k % 2]);
        for (int far = 1; far <= (slides ? self->cell_count : 1); far++) {
            const unsigned bit =
                bit_at(self, (place){from.x + far * step.x, from.y + far * step.y});
            if (!bit) break;
            sight |= bit;
        }
    }
    return sight & ~bit_at(self, from);
}

static void add_statement(model *self, const oracle_statement *statement) {
    const oracle_puzzle *puzzle = self->puzzle;
    const char subject = *statement->subject;
    place steps[2];
    read_move(puzzle, statement->move, steps);
    const int margin = subject == 'o' ? 1 + steps[0].x + steps[0].y : 0;
    for (int row = -margin; row < puzzle->height + margin; row++)
        for (int column = -margin; column < puzzle->length + margin; column++) {
            const place at = place_of(puzzle, row, column);
            const unsigned own = bit_at(self, at);
            if ((own == 0) != (subject == 'o')) continue;
            test count = {subject == 'X' ? own : 0, subject == 'e' ? own : 0,
                          sight_from(self, at, statement->move), 0};
            const int in_sight = __builtin_popcount(count.sight);
            for (int xs = 0; xs <= in_sight; xs++) {
                const int objects = (strchr(statement->object, 'X') ? xs : 0) +
                                    (strchr(statement->object, 'e') ? in_sight - xs : 0);
                count.allowed |= (unsigned)allows(statement, objects, in_sight) << xs;
            }
            add_test(self, count);
        }
}

static model *model_of(const oracle_puzzle *puzzle) {
    model *self = malloc(sizeof *self);
    if (!self) abort();
    memset(self, 0, __builtin_offsetof(model, tests));
    self->puzzle = puzzle;
    for (int row = 0; row < puzzle->height; row++)
        for (int column = 0; column < puzzle->length; column++) {
            const char cell = puzzle->cells[row][column];
            if (cell == '#') continue;
            if (self->cell_count == ORACLE_CELLS) abort();
            self->fixed_xs |= (unsigned)(cell == 'X') << self->cell_count;
            self->fixed_blanks |= (unsigned)(cell == '_') << self->cell_count;
            self->places[self->cell_count] = place_of(puzzle, row, column);
            self->numbers[row][column] = self->cell_count++;
        }
    for (int k = 0; k < puzzle->pattern_count; k++) add_pattern(self, &puzzle->patterns[k]);
    for (int k = 0; k < puzzle->statement_count; k++) add_statement(self, &puzzle->statements[k]);
    return self;
}

static int64_t value_of(const model *self, unsigned board) {
    if (self->fixed_xs & ~board || self->fixed_blanks & board) return ORACLE_NONE;
    for (const test *each = self->tests; each < self->tests + self->test_count; each++)
        if (!(each->xs & ~board) && !(each->blanks & board) &&
            !(each->allowed >> __builtin_popcount(board & each->sight) & 1))
            return ORACLE_NONE;
    const int xs = __builtin_popcount(board);
    return self->puzzle->per_x * xs + self->puzzle->per_empty * (self->cell_count - xs);
}

static unsigned image_of(const unsigned *images, unsigned board) {
    unsigned image = 0;
    for (int cell = 0; board >> cell; cell++) image |= board >> cell & 1 ? images[cell] : 0;
    return image;
}

/* Whether the turn, with the shift that takes the first of the turned cells to the first cell,
 * keeps the cells. */
static bool find_images(const model *self, int turn, unsigned *images) {
    place first = {INT32_MAX, INT32_MAX};
    for (int cell = 0; cell < self->cell_count; cell++) {
        const place at = turned(self->puzzle, turn, self->places[cell]);
        if (at.y < first.y || (at.y == first.y && at.x < first.x)) first = at;
    }
    for (int cell = 0; cell < self->cell_count; cell++) {
        const place at = turned(self->puzzle, turn, self->places[cell]);
        images[cell] = bit_at(
            self, (place){at.x - first.x + self->places->x, at.y - first.y + self->places->y});
        if (!images[cell]) return false;
    }
    return image_of(images, self->fixed_xs) == self->fixed_xs &&
           image_of(images, self->fixed_blanks) == self->fixed_blanks;
}

oracle_answer oracle_solve(const oracle_puzzle *puzzle) {
    model *self = model_of(puzzle);
    unsigned images[MOST_TURNS][ORACLE_CELLS] = {{0}};
    int symmetries = 0;
    for (int turn = 0; turn < 2 * sides_of(puzzle); turn++)
        symmetries += find_images(self, turn, images[symmetries]);

    oracle_answer best = {ORACLE_NONE, 0, 0, self->matches_as_drawn};
    for (unsigned board = 0; board < 1U << self->cell_count; board++) {
        const int64_t value = value_of(self, board);
        if (value == ORACLE_NONE) continue;
        if (best.value == ORACLE_NONE ||
            (puzzle->is_fewest ? value < best.value : value > best.value))
            best = (oracle_answer){value, 0, 0, best.matches_as_drawn};
        if (value != best.value) continue;
        bool is_least = true;
        for (int k = 0; k < symmetries; k++) is_least &= image_of(images[k], board) >= board;
        best.boards++;
        best.classes += is_least;
    }
    free(self);
    return best;
}

int64_t oracle_score(const oracle_puzzle *puzzle, const char *board) {
    model *self = model_of(puzzle);
    unsigned xs = 0;
    bool fits = true;
    for (int row = 0; row < puzzle->height; row++)
        for (int column = 0; column < puzzle->length; column++, board++) {
            fits &= (*board == '#') == (puzzle->cells[row][column] == '#') && strchr("X.#", *board);
            if (*board == 'X') xs |= 1U << self->numbers[row][column];
        }
    const int64_t value = fits ? value_of(self, xs) : ORACLE_NONE;
    free(self);
    return value;
}

/* Takes the next word. It is empty at the end. */
static const char *next_word(const char **text, char word[ORACLE_WORD]) {
    *text += strspn(*text, " \n");
    const int size = (int)strcspn(*text, " \n");
    snprintf(word, ORACLE_WORD, "%.*s", size, *text);
    *text += size;
    return word;
}

static bool read_pattern(oracle_pattern *pattern, const char **text) {
    char word[ORACLE_WORD];
    pattern->columns = (int)strtol(next_word(text, word), NULL, 10);
    pattern->rows = (int)strtol(next_word(text, word), NULL, 10);
    if (pattern->columns > ORACLE_SIDE || pattern->rows > ORACLE_SIDE) return false;
    for (int row = 0; row < pattern->rows; row++)
        memcpy(pattern->marks[row], next_word(text, word), (size_t)pattern->columns + 1);
    return true;
}

static void read_statement(oracle_statement *statement, const char **text) {
    char keyword[ORACLE_WORD];
    next_word(text, statement->subject);
    next_word(text, keyword);
    statement->is_negated = strcmp(next_word(text, statement->count), "not") == 0;
    if (statement->is_negated) next_word(text, statement->count);
    next_word(text, statement->object);
    next_word(text, keyword);
    next_word(text, statement->move);
}

bool oracle_read_rule(oracle_puzzle *puzzle, const char *text) {
    char word[ORACLE_WORD];
    *puzzle = (oracle_puzzle){.turn = "none"};
    for (int64_t factor = 1; *next_word(&text, word);) {
        if (puzzle->pattern_count == ORACLE_ITEMS || puzzle->statement_count == ORACLE_ITEMS)
            return false;
        puzzle->is_hex |= strcmp(word, "hex") == 0;
        puzzle->is_fewest |= strcmp(word, "fewest") == 0;
        if (strcmp(word, "X") == 0) puzzle->per_x += factor;
        if (strcmp(word, "empty") == 0) puzzle->per_empty += factor;
        factor = strchr("-0123456789", *word) ? strtol(word, NULL, 10) : 1;
        if (strcmp(word, "each") == 0)
            read_statement(&puzzle->statements[puzzle->statement_count++], &text);
        if (strcmp(word, "pattern") == 0 &&
            !read_pattern(&puzzle->patterns[puzzle->pattern_count++], &text))
            return false;
    }
    return true;
}
