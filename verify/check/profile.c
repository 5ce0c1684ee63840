/* The profile rule: bounds on the suffixes of a tile, all confirmed by one sweep over its cells.
 *
 * A state holds what the swept cells mean for the rest: the `open` runs, whose swept cells all hold
 * an X, and the `blocked` cells, where an X would complete a run. A bit is set only when it is true
 * of the placement. To clear a bit only admits more placements, so that is always sound. */
#include "core.h"

#include <string.h>

enum { DIRECTIONS = 4, MOST_SPAN = 1 << 16, WORD_BITS = 64 };

static const int64_t downs[DIRECTIONS] = {0, 1, 1, 1}, rights[DIRECTIONS] = {1, 0, 1, -1};

/* Each state is `words` of bits, then the Xs that it needs to break a bound. */
typedef struct layer {
    uint64_t *states;
    size_t *index; /* A hash table of positions in `states`, from 1. */
    size_t count, index_size;
} layer;

typedef struct sweep {
    checker *check;
    const check_board *tile;
    /* A run has a bit from its first cell to its last but one, and a cell has one while it can be
     * blocked. Each direction, and the cells, take turns on a ring of bits that is long enough. */
    int64_t step[DIRECTIONS], ring_start[DIRECTIONS + 1], ring_size[DIRECTIONS + 1];
    size_t words;
} sweep;

static size_t bit(const sweep *self, int ring, int64_t cell) {
    return (size_t)(self->ring_start[ring] +
                    (cell + self->ring_size[ring]) % self->ring_size[ring]);
}

static bool has(const uint64_t *state, size_t place) {
    return state[place / WORD_BITS] >> place % WORD_BITS & 1;
}

static void set(uint64_t *state, size_t place) {
    state[place / WORD_BITS] |= UINT64_C(1) << place % WORD_BITS;
}

/* Marks the runs through `cell` that have a bit when the sweep is at `at`. */
static void mark_runs(const sweep *self, int64_t at, int64_t cell, uint64_t *mask) {
    memset(mask, 0, self->words * sizeof *mask);
    for (int d = 0; d < DIRECTIONS; d++)
        for (int64_t k = 0; k < self->tile->rule->run; k++) {
            int64_t first = cell - k * self->step[d];
            if (first <= at && at - first < self->ring_size[d]) set(mask, bit(self, d, first));
        }
}

static bool starts_run(const check_board *tile, int64_t at, int d) {
    for (int64_t k = 0; k < tile->rule->run; k++)
        if (check_cell(tile, at / tile->length + k * downs[d], at % tile->length + k * rights[d]) ==
            '#')
            return false;
    return true;
}

static layer new_layer(const sweep *self, size_t most) {
    layer new = {.index_size = 2};
    while (new.index_size < 2 * most) new.index_size *= 2;
    new.states = check_alloc(self->check, most, (self->words + 1) * sizeof *new.states);
    new.index = check_alloc(self->check, new.index_size, sizeof *new.index);
    return new;
}

/* Equal states have the same continuations, so only the one that needs least is kept. */
static void add(const sweep *self, layer *to, const uint64_t *state, int64_t need) {
    size_t words = self->words, size = words * sizeof *state;
    uint64_t hash = 0;
    for (size_t k = 0; k < words; k++) {
        hash = (hash ^ state[k]) * UINT64_C(0x9e3779b97f4a7c15);
        hash = (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    for (;; hash++) {
        check_spend(self->check, 16 + 4 * words);
        size_t *entry = &to->index[hash & (to->index_size - 1)];
        uint64_t *stored = to->states + (*entry ? *entry - 1 : to->count) * (words + 1);
        if (*entry && memcmp(stored, state, size) != 0) continue;
        if (*entry && (int64_t)stored[words] <= need) return;
        if (!*entry) *entry = ++to->count;
        memcpy(stored, state, size);
        stored[words] = (uint64_t)need;
        return;
    }
}

/* Fills the cell `at` in each way. Drops the states that need more than `rest` Xs after it. */
static void advance(const sweep *self, int64_t at, int64_t rest, const layer *from, layer *to) {
    size_t words = self->words, blocked = bit(self, DIRECTIONS, at);
    uint64_t *next = check_alloc(self->check, 2 + DIRECTIONS, words * sizeof *next);
    uint64_t *through_here = next + words, *through_ahead = through_here + words;
    size_t starting[DIRECTIONS], closing[DIRECTIONS], ahead[DIRECTIONS];
    bool starts[DIRECTIONS];
    check_spend(self->check, 200 * (uint64_t)self->tile->rule->run);
    mark_runs(self, at, at, through_here);
    set(through_here, blocked);
    for (int d = 0; d < DIRECTIONS; d++) {
        starts[d] = starts_run(self->tile, at, d);
        starting[d] = bit(self, d, at);
        closing[d] = bit(self, d, at - (self->tile->rule->run - 2) * self->step[d]);
        ahead[d] = bit(self, DIRECTIONS, at + self->step[d]);
        mark_runs(self, at, at + self->step[d], through_ahead + (size_t)d * words);
    }
    char cell = self->tile->cells[at];
    for (size_t n = 0; n < from->count; n++) {
        const uint64_t *state = from->states + n * (words + 1);
        int64_t need = (int64_t)state[words];
        check_spend(self->check, 4);
        if (cell != 'X' && need <= rest) {
            for (size_t k = 0; k < words; k++) next[k] = state[k] & ~through_here[k];
            add(self, to, next, need);
        }
        if (cell == '#' || has(state, blocked) || need - 1 > rest) continue;
        memcpy(next, state, words * sizeof *next);
        for (int d = 0; d < DIRECTIONS; d++) {
            if (starts[d] && !has(next, ahead[d])) set(next, starting[d]);
            if (!has(next, closing[d])) continue;
            /* This X leaves a run one cell short. That cell stays empty, which ends its runs. */
            for (size_t k = 0; k < words; k++) next[k] &= ~through_ahead[(size_t)d * words + k];
            set(next, ahead[d]);
        }
        add(self, to, next, need - 1);
    }
    check_release(self->check, next);
}

/* Reads bound[i], the most Xs on the cells from i on, for each i, and returns bound[0].
 *
 * At each i, a state with no bits joins the sweep, and needs bound[i] + 1 Xs. Suppose that some
 * bound is false, and take the last such. A placement that breaks it never needs more than a later
 * bound, since those are true. So it is never dropped, and a state is left at the end. */
static int64_t check_tile(checker *check, const check_board *tile) {
    REQUIRE(check, tile->rule->run * tile->length <= MOST_SPAN, "the tile is too wide for its run");
    sweep self = {.check = check, .tile = tile};
    for (int d = 0; d < DIRECTIONS; d++) {
        self.step[d] = downs[d] * tile->length + rights[d];
        self.ring_size[d] = (tile->rule->run - 2) * self.step[d] + 1;
        self.ring_start[d + 1] = self.ring_start[d] + self.ring_size[d];
    }
    self.ring_size[DIRECTIONS] = tile->length + 2;
    self.words =
        (size_t)(self.ring_start[DIRECTIONS] + self.ring_size[DIRECTIONS] + WORD_BITS - 1) /
        WORD_BITS;

    int64_t cells = tile->length * tile->height;
    int64_t *bound = check_alloc(check, (size_t)cells + 1, sizeof *bound);
    for (int64_t at = 0; at < cells; at++) bound[at] = check_number(check, 0, cells - at);
    uint64_t *no_bits = check_alloc(check, self.words, sizeof *no_bits);
    layer from = new_layer(&self, 1);
    for (int64_t at = 0; at < cells; at++) {
        add(&self, &from, no_bits, bound[at] + 1);
        check_release(check, from.index);
        layer to = new_layer(&self, 2 * from.count + 1);
        advance(&self, at, bound[at + 1], &from, &to);
        check_release(check, from.states);
        from = to;
    }
    REQUIRE(check, from.count == 0, "a placement breaks one of the tile's bounds");
    int64_t result = bound[0];
    void *blocks[] = {from.states, from.index, no_bits, bound};
    for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++) check_release(check, blocks[k]);
    return result;
}

/* Each tile takes its cells off the board, and a cell that none takes counts as an X. Runs that
 * cross the edge of a tile are ignored. Only runs are known here, and transposing keeps those. */
int64_t check_profile_proof(checker *self, const check_board *board) {
    REQUIRE(self, check_plane_run(board), "the rule profile is for runs on a plane");
    size_t size = (size_t)(board->length * board->height);
    char *left = memcpy(check_alloc(self, size, 1), board->cells, size);
    char *cells = check_alloc(self, size, 1);
    int64_t bound = 0;
    while (check_accept(self, "tile")) {
        int64_t top = check_number(self, 0, board->height - 1);
        int64_t side = check_number(self, 0, board->length - 1);
        int64_t rows = check_number(self, 1, board->height - top);
        int64_t columns = check_number(self, 1, board->length - side);
        bool by_columns = check_accept(self, "columns");
        if (!by_columns) check_expect(self, "rows");
        for (int64_t row = 0; row < rows; row++)
            for (int64_t column = 0; column < columns; column++) {
                char *cell = &left[(top + row) * board->length + side + column];
                cells[by_columns ? column * rows + row : row * columns + column] = *cell;
                *cell = '#';
            }
        check_board tile = {by_columns ? rows : columns, by_columns ? columns : rows, board->rule,
                            cells, .wrap = CHECK_WRAP_NONE};
        bound += check_tile(self, &tile);
    }
    for (size_t k = 0; k < size; k++) bound += left[k] != '#';
    return bound;
}
