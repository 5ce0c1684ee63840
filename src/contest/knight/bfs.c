/* The plain search spends its time on mispredicted tests for edges, water and visited squares. Here
 * each row ends in a moat as wide as a jump, every jump off the top or bottom lands on one spare
 * square of water, and a square's bits are added instead of tested. */
#include "src/contest/knight/bfs.h"

#include "models/base/error.h"

#include <stdlib.h>
#include <string.h>

enum { WATER = 0, DRY = 1, UNSEEN = sizeof(uint32_t) }; /* UNSEEN is one step of the queue. */
enum { MAX_JUMPS = 8, BATCH = 1024, POLL_SQUARES = 1 << 18, POLL_WORDS = POLL_SQUARES / 64 };

typedef struct level {
    uint32_t *squares;
    size_t count, capacity;
} level;

typedef struct search {
    uint8_t *board; /* Square (r,c) is at r * stride + c, and the spare one at `size`. */
    size_t stride, size;
    size_t jumps[MAX_JUMPS]; /* One that goes back wraps round. */
    unsigned jump_count;
    level current, next;
    int64_t reached, odd;
} search;

/* Lists the distinct jumps that are short enough to land, and sizes the moat for them. */
static void plan(search *s, const gridcert_knight *knight) {
    const int64_t legs[2][2] = {{knight->m, knight->n}, {knight->n, knight->m}};
    bool used[2];
    int64_t moat = 0;
    for (int turn = 0; turn < 2; turn++) {
        used[turn] = legs[turn][0] < knight->rows && legs[turn][1] < knight->columns &&
                     (turn == 0 || knight->m != knight->n);
        if (used[turn] && legs[turn][1] > moat) moat = legs[turn][1];
    }
    s->stride = (size_t)(knight->columns + moat);
    s->size = s->stride * (size_t)knight->rows;
    for (int turn = 0; turn < 2; turn++)
        for (int signs = 0; used[turn] && signs < 4; signs++) {
            int64_t down = legs[turn][0], right = legs[turn][1];
            if ((signs & 1 && !down) || (signs & 2 && !right)) continue;
            s->jumps[s->jump_count++] = (size_t)((signs & 1 ? -down : down) * (int64_t)s->stride +
                                                 (signs & 2 ? -right : right));
        }
}

static gridcert_status lay_out(search *s, const gridcert_knight *knight, const gc_budget *budget,
                               gridcert_error *error) {
    uint32_t columns = (uint32_t)knight->columns, moat = (uint32_t)s->stride - columns;
    size_t poll_at = POLL_SQUARES;
    for (size_t start = 0; start < s->size; start += s->stride) {
        memset(s->board + start, DRY | UNSEEN, columns);
        if (start < poll_at) continue;
        GC_TRY(gc_budget_poll(budget, error));
        poll_at = start + POLL_SQUARES;
    }
    for (uint32_t word = 0; word < gc_knight_words(knight); word++) {
        if (word % POLL_WORDS == POLL_WORDS - 1) GC_TRY(gc_budget_poll(budget, error));
        for (uint64_t bits = knight->water[word]; bits; bits &= bits - 1) {
            uint32_t index = word * 64 + (uint32_t)__builtin_ctzll(bits);
            s->board[index + index / columns * moat] = WATER;
        }
    }
    return GRIDCERT_OK;
}

static inline size_t landing(size_t square, size_t jump, size_t size) {
    size_t target = square + jump;
    return target < size ? target : size;
}

/* Inlined for each number of jumps, so that the inner loop is unrolled. */
__attribute__((always_inline)) static inline void expand_with(search *s, size_t first, size_t count,
                                                              unsigned jump_count) {
    const uint32_t *squares = s->current.squares + first;
    uint8_t *board = s->board;
    uint32_t *tail = s->next.squares + s->next.count;
    size_t size = s->size, jumps[MAX_JUMPS], odd = 0;
    memcpy(jumps, s->jumps, sizeof jumps);
    for (size_t i = 0; i < count; i++) {
        size_t square = squares[i], parity = 0;
#pragma GCC unroll 8
        for (unsigned k = 0; k < jump_count; k++) {
            size_t target = landing(square, jumps[k], size), state = board[target];
            board[target] = state & DRY;
            parity ^= state;
            *tail = (uint32_t)target;
            tail += (state & UNSEEN) / UNSEEN;
        }
        odd += parity & DRY;
    }
    s->next.count = (size_t)(tail - s->next.squares);
    s->reached += (int64_t)count;
    s->odd += (int64_t)odd;
}

static void expand(search *s, size_t first, size_t count) {
    if (s->jump_count == MAX_JUMPS)
        expand_with(s, first, count, MAX_JUMPS);
    else if (s->jump_count == 4)
        expand_with(s, first, count, 4);
    else
        expand_with(s, first, count, s->jump_count);
}

static gridcert_status make_room(search *s, size_t more, const gc_budget *budget,
                                 gridcert_error *error) {
    if (s->next.count + more <= s->next.capacity) return GRIDCERT_OK;
    size_t capacity = s->next.count + s->next.count / 4 + 2 * more;
    gridcert_status status = gc_budget_afford(
        budget, s->size + (capacity + s->current.capacity) * sizeof(uint32_t), "the search", error);
    if (status) return status;
    uint32_t *squares = realloc(s->next.squares, capacity * sizeof *squares);
    if (!squares) return gc_out_of_memory(error);
    s->next.squares = squares;
    s->next.capacity = capacity;
    return GRIDCERT_OK;
}

static gridcert_status spread(search *s, const gridcert_knight *knight, const gc_budget *budget,
                              gridcert_error *error) {
    plan(s, knight);
    GC_TRY(make_room(s, 64, budget, error));
    s->board = calloc(s->size + 1, 1);
    if (!s->board) return gc_out_of_memory(error);
    GC_TRY(lay_out(s, knight, budget, error));
    s->board[0] = DRY;
    s->next.squares[s->next.count++] = 0;
    for (int64_t poll_at = 0; s->next.count;) {
        level spent = s->current;
        s->current = s->next;
        s->next = spent;
        s->next.count = 0;
        for (size_t done = 0; done < s->current.count; done += BATCH) {
            size_t count = s->current.count - done < BATCH ? s->current.count - done : BATCH;
            GC_TRY(make_room(s, count * MAX_JUMPS, budget, error));
            expand(s, done, count);
            if (s->reached < poll_at) continue;
            GC_TRY(gc_budget_poll(budget, error));
            poll_at = s->reached + POLL_SQUARES;
        }
    }
    return GRIDCERT_OK;
}

/* The caller frees the board whatever the status. */
static gridcert_status run(search *s, const gridcert_knight *knight, const gc_budget *budget,
                           gridcert_knight_counts *counts, gridcert_error *error) {
    gridcert_status status = spread(s, knight, budget, error);
    free(s->current.squares);
    free(s->next.squares);
    *counts = (gridcert_knight_counts){.even = s->reached - s->odd, .odd = s->odd};
    return status;
}

gridcert_status gc_knight_bfs(const gridcert_knight *knight, const gc_budget *budget,
                              gridcert_knight_counts *counts, gridcert_error *error) {
    search s = {0};
    gridcert_status status = run(&s, knight, budget, counts, error);
    free(s.board);
    return status;
}

static gc_knight_square classify(const search *s, size_t square) {
    if (s->board[square] == WATER) return GC_KNIGHT_WATER;
    if (s->board[square] & UNSEEN) return GC_KNIGHT_UNREACHED;
    unsigned parity = 0;
    for (unsigned k = 0; k < s->jump_count; k++)
        parity ^= s->board[landing(square, s->jumps[k], s->size)];
    return parity & DRY ? GC_KNIGHT_ODD : GC_KNIGHT_EVEN;
}

gridcert_status gc_knight_map(const gridcert_knight *knight, uint8_t **map, gridcert_error *error) {
    search s = {0};
    gc_budget budget = gc_budget_start(NULL);
    gridcert_knight_counts counts;
    gridcert_status status = run(&s, knight, &budget, &counts, error);
    *map = status ? NULL : malloc(gc_knight_squares(knight));
    if (!status && !*map) status = gc_out_of_memory(error);
    uint32_t columns = (uint32_t)knight->columns;
    for (uint32_t index = 0; !status && index < gc_knight_squares(knight); index++)
        (*map)[index] = (uint8_t)classify(&s, index / columns * s.stride + index % columns);
    free(s.board);
    return status;
}
