/* A place is (x, y), where on hexagons x counts half cells, as in a drawing. A set of cells is a
 * bit mask, in reading order. A filling has a hexadecimal digit for each cell: 0 if it is empty, or
 * else its letter's place in `contents`. */
#include "tests/support/oracle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TURNS = 12, MOST_TESTS = 1 << 13, DIGIT_BITS = 4, MOST_CONTENTS = 1 << DIGIT_BITS };

typedef struct place {
    int x, y;
} place;

/* Some digits of a filling, and what they are. */
typedef struct demand {
    uint64_t digits, values;
} demand;

/* Where a filling meets the demand, the statement must hold of `sight`; with no statement, that is
 * illegal by itself. */
typedef struct test {
    demand when;
    unsigned sight, objects; /* The latter has a bit for each content. */
    uint64_t allowed;        /* Bit n says that n objects may be in sight. */
} test;

/* A piece, a tile or an empty cell, in a place. */
typedef struct item {
    unsigned cells, content;
} item;

typedef struct filling {
    uint64_t digits;
    unsigned holders[MOST_CONTENTS]; /* The cells of each content. */
    item items[ORACLE_CELLS];        /* By cell. */
    int64_t value;
} filling;

typedef struct model {
    const oracle_puzzle *puzzle;
    int numbers[ORACLE_SIDE][ORACLE_SIDE], cell_count, test_count, item_count;
    place places[ORACLE_CELLS];
    char contents[MOST_CONTENTS + 1];
    demand fixed;
    bool matches_as_drawn;
    int symmetries;
    unsigned images[MOST_TURNS][ORACLE_CELLS];
    int first_items[ORACLE_CELLS + 1]; /* Items are in the order of their first cells. */
    oracle_answer best;
    item items[MOST_TESTS];
    test tests[MOST_TESTS];
} model;

static unsigned content_of(const model *self, char mark) {
    if (mark == '_') return 0;
    return (unsigned)(strchr(self->contents, mark == '*' ? 'X' : mark) - self->contents);
}

/* False if it asks for something else there already. */
static bool ask(demand *self, unsigned bit, unsigned content) {
    const int shift = DIGIT_BITS * __builtin_ctz(bit);
    const uint64_t digit = (uint64_t)(MOST_CONTENTS - 1) << shift,
                   value = (uint64_t)content << shift;
    if (self->digits & digit && (self->values & digit) != value) return false;
    *self = (demand){self->digits | digit, self->values | value};
    return true;
}

static bool meets(uint64_t digits, demand wanted) {
    return (digits & wanted.digits) == wanted.values;
}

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

static unsigned bit_under(const model *self, int row, int column, int turn, place shift) {
    const place at = turned(self->puzzle, turn, place_of(self->puzzle, row, column));
    return bit_at(self, (place){at.x + shift.x, at.y + shift.y});
}

static void add_match(model *self, const oracle_pattern *pattern, int turn, place shift) {
    test copy = {0};
    for (int row = 0; row < pattern->rows; row++)
        for (int column = 0; column < pattern->columns; column++) {
            const char mark = pattern->marks[row][column];
            const unsigned bit = bit_under(self, row, column, turn, shift);
            if (!bit && !strchr(".*", mark)) return;
            if (bit && !strchr(".+", mark) && !ask(&copy.when, bit, content_of(self, mark))) return;
        }
    self->matches_as_drawn |= copy.when.digits && !(copy.when.digits & ~self->fixed.digits) &&
                              meets(self->fixed.values, copy.when);
    add_test(self, copy);
}

static void add_item(model *self, item new) {
    for (int k = 0; k < self->item_count; k++)
        if (memcmp(&self->items[k], &new, sizeof new) == 0) return;
    if (self->item_count == MOST_TESTS) abort();
    self->items[self->item_count++] = new;
}

static void add_tile(model *self, const oracle_pattern *tile, int turn, place shift) {
    item copy = {0};
    for (int row = 0; row < tile->rows; row++)
        for (int column = 0; column < tile->columns; column++) {
            const unsigned bit = bit_under(self, row, column, turn, shift);
            if (tile->marks[row][column] == '.') continue;
            if (!bit || copy.cells & bit) return;
            copy = (item){copy.cells | bit, content_of(self, tile->marks[row][column])};
        }
    add_item(self, copy);
}

static void add_copies(model *self, const oracle_pattern *pattern,
                       void add(model *, const oracle_pattern *, int, place)) {
    const oracle_puzzle *puzzle = self->puzzle;
    const int turns = *puzzle->turn == 'a'   ? 2 * sides_of(puzzle)
                      : *puzzle->turn == 'r' ? sides_of(puzzle)
                                             : 1;
    const int reach = pattern->rows + pattern->columns;
    for (int turn = 0; turn < turns; turn++)
        for (int row = -reach; row < puzzle->height + reach; row++)
            for (int column = -reach; column < puzzle->length + reach; column++)
                add(self, pattern, turn, place_of(puzzle, row, column));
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
            test count = {.sight = sight_from(self, at, statement->move)};
            if (!strchr("co", subject))
                ask(&count.when, own, subject == 'e' ? 0 : content_of(self, subject));
            for (unsigned k = 0; self->contents[k]; k++)
                count.objects |= (unsigned)!!strchr(statement->object, k ? self->contents[k] : 'e')
                                 << k;
            const int in_sight = __builtin_popcount(count.sight);
            for (int objects = 0; objects <= in_sight; objects++)
                count.allowed |= (uint64_t)allows(statement, objects, in_sight) << objects;
            add_test(self, count);
        }
}

/* False if they are too many. */
static bool list_contents(const oracle_puzzle *puzzle, char contents[MOST_CONTENTS + 1]) {
    size_t count = (size_t)snprintf(contents, MOST_CONTENTS + 1, ".%s", puzzle->pieces);
    for (int k = 0; k < puzzle->tile_count && count < MOST_CONTENTS; k++) {
        const char *first = puzzle->tiles[k].marks[0];
        for (int row = 1; !first[strspn(first, ".")]; row++) first = puzzle->tiles[k].marks[row];
        first += strspn(first, ".");
        if (!strchr(contents, *first)) count += (size_t)snprintf(contents + count, 2, "%c", *first);
    }
    return count < MOST_CONTENTS;
}

static int compare_items(const void *a, const void *b) {
    return __builtin_ctz(((const item *)a)->cells) - __builtin_ctz(((const item *)b)->cells);
}

static void list_items(model *self) {
    const oracle_puzzle *puzzle = self->puzzle;
    for (int cell = 0; cell < self->cell_count; cell++)
        for (unsigned content = 0; content <= strlen(puzzle->pieces); content++)
            add_item(self, (item){1U << cell, content});
    for (int k = 0; k < puzzle->tile_count; k++) add_copies(self, &puzzle->tiles[k], add_tile);
    qsort(self->items, (size_t)self->item_count, sizeof *self->items, compare_items);
    for (int k = 0; k < self->item_count; k++)
        self->first_items[__builtin_ctz(self->items[k].cells) + 1] = k + 1;
}

static model *model_of(const oracle_puzzle *puzzle) {
    model *self = malloc(sizeof *self);
    if (!self) abort();
    memset(self, 0, __builtin_offsetof(model, items));
    self->puzzle = puzzle;
    if (!list_contents(puzzle, self->contents)) abort();
    for (int row = 0; row < puzzle->height; row++)
        for (int column = 0; column < puzzle->length; column++) {
            const char cell = puzzle->cells[row][column];
            if (cell == '#') continue;
            if (self->cell_count == ORACLE_CELLS) abort();
            if (cell != '.') ask(&self->fixed, 1U << self->cell_count, content_of(self, cell));
            self->places[self->cell_count] = place_of(puzzle, row, column);
            self->numbers[row][column] = self->cell_count++;
        }
    list_items(self);
    for (int k = 0; k < puzzle->pattern_count; k++)
        add_copies(self, &puzzle->patterns[k], add_match);
    for (int k = 0; k < puzzle->statement_count; k++) add_statement(self, &puzzle->statements[k]);
    return self;
}

/* With `sign` -1, it takes the item away again. */
static void lay(const model *self, filling *board, item laid, int64_t sign) {
    for (unsigned rest = laid.cells; rest; rest &= rest - 1) {
        board->digits ^= (uint64_t)laid.content << DIGIT_BITS * __builtin_ctz(rest);
        board->items[__builtin_ctz(rest)] = laid;
    }
    board->holders[laid.content] ^= laid.cells;
    board->value += sign * self->puzzle->factors[(int)self->contents[laid.content]];
}

static bool is_legal(const model *self, const filling *board) {
    for (const test *each = self->tests; each < self->tests + self->test_count; each++) {
        if (!meets(board->digits, each->when)) continue;
        unsigned objects = 0;
        for (unsigned rest = each->objects; rest; rest &= rest - 1)
            objects |= board->holders[__builtin_ctz(rest)];
        if (!(each->allowed >> __builtin_popcount(objects & each->sight) & 1)) return false;
    }
    return meets(board->digits, self->fixed);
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
    demand image = {0};
    for (int cell = 0; cell < self->cell_count; cell++)
        if (self->fixed.digits >> DIGIT_BITS * cell & 1)
            ask(&image, images[cell],
                self->fixed.values >> DIGIT_BITS * cell & (MOST_CONTENTS - 1));
    return image.digits == self->fixed.digits && image.values == self->fixed.values;
}

static bool is_kept(const model *self, const unsigned *images, const filling *board) {
    for (int cell = 0; cell < self->cell_count; cell++) {
        const item here = board->items[cell], there = board->items[__builtin_ctz(images[cell])];
        if (here.content != there.content || image_of(images, here.cells) != there.cells)
            return false;
    }
    return true;
}

/* `classes` gets the pairs of a board and a symmetry that keeps it, for Burnside's lemma. */
static void note_board(model *self, const filling *board) {
    oracle_answer *best = &self->best;
    const int64_t sign = self->puzzle->is_fewest ? -1 : 1;
    if (best->value != ORACLE_NONE && sign * board->value < sign * best->value) return;
    if (!is_legal(self, board)) return;
    if (board->value != best->value) *best = (oracle_answer){.value = board->value};
    best->boards++;
    for (int k = 0; k < self->symmetries; k++)
        best->classes += is_kept(self, self->images[k], board);
}

static void try_all(model *self, filling *board, unsigned taken) {
    const int cell = __builtin_ctz(~taken);
    if (cell == self->cell_count) {
        note_board(self, board);
        return;
    }
    for (int k = self->first_items[cell]; k < self->first_items[cell + 1]; k++) {
        if (self->items[k].cells & taken) continue;
        lay(self, board, self->items[k], 1);
        try_all(self, board, taken | self->items[k].cells);
        lay(self, board, self->items[k], -1);
    }
}

oracle_answer oracle_solve(const oracle_puzzle *puzzle) {
    model *self = model_of(puzzle);
    for (int turn = 0; turn < 2 * sides_of(puzzle); turn++)
        self->symmetries += find_images(self, turn, self->images[self->symmetries]);
    self->best.value = ORACLE_NONE;
    try_all(self, &(filling){0}, 0);
    oracle_answer best = self->best;
    best.classes /= self->symmetries ? self->symmetries : 1;
    best.matches_as_drawn = self->matches_as_drawn;
    free(self);
    return best;
}

bool oracle_is_quick(const oracle_puzzle *puzzle) {
    char contents[MOST_CONTENTS + 1];
    if (!list_contents(puzzle, contents) || puzzle->length * puzzle->height > ORACLE_CELLS)
        return false;
    double boards = 1;
    for (int k = 0; k < puzzle->length * puzzle->height; k++)
        boards *= 1 + (double)strlen(puzzle->pieces) + puzzle->tile_count;
    return boards <= 1 << ORACLE_CELLS;
}

int64_t oracle_score(const oracle_puzzle *puzzle, const char *board, const int64_t *tiles) {
    model *self = model_of(puzzle);
    item drawn[ORACLE_CELLS] = {{0}};
    int64_t labels[ORACLE_CELLS] = {0};
    bool fits = true;
    for (int at = 0; fits && at < puzzle->length * puzzle->height; at++) {
        const int row = at / puzzle->length, column = at % puzzle->length;
        const bool is_cell = puzzle->cells[row][column] != '#';
        fits = is_cell ? strchr(self->contents, board[at]) != NULL : board[at] == '#';
        if (!fits || !is_cell) continue;
        const int cell = self->numbers[row][column];
        int first = 0;
        labels[cell] = tiles && tiles[at] ? tiles[at] : -1 - cell;
        while (labels[first] != labels[cell]) first++;
        fits = first == cell || drawn[first].content == content_of(self, board[at]);
        drawn[first] = (item){drawn[first].cells | 1U << cell, content_of(self, board[at])};
    }
    const int known_items = self->item_count;
    filling laid = {0};
    for (int cell = 0; fits && cell < self->cell_count; cell++) {
        if (drawn[cell].cells) add_item(self, drawn[cell]);
        lay(self, &laid, drawn[cell], drawn[cell].cells != 0);
    }
    fits = fits && self->item_count == known_items && is_legal(self, &laid);
    free(self);
    return fits ? laid.value : ORACLE_NONE;
}
