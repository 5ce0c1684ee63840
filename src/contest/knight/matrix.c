/* Vertices are grid indices. A[u][v] is 1 if both squares are dry and their row and column
 * distances are M and N in either order. The pairs with one difference of rows and one of columns
 * lie on one diagonal of A, so A is stored by diagonals, 64 entries to a word. */
#include "src/contest/knight/matrix.h"

#include "models/base/error.h"

#include <assert.h>
#include <stdlib.h>

enum { MAX_DIAGONALS = 8, POLL_BLOCKS = 1 << 16 };

typedef struct diagonal {
    int64_t row_gap, column_gap;
    int64_t blocks; /* It holds the entries A[u][u + 64 * blocks + shift]. */
    unsigned shift;
} diagonal;

typedef struct matrix {
    diagonal diagonals[MAX_DIAGONALS];
    int64_t count;
    int64_t blocks;    /* Of 64 vertices. */
    int64_t margin;    /* Blocks by which a diagonal may overshoot either end of a vector. */
    uint64_t *entries; /* Word b * count + k is the part of diagonal k in the rows of block b. */
} matrix;

/* A block of a vector that is not zero. */
typedef struct term {
    int64_t block;
    uint64_t bits;
} term;

/* One block of two vectors, side by side for the cache's sake. */
typedef struct pair {
    uint64_t reached, product;
} pair;

static bool is_one_jump(const gridcert_knight *knight, int64_t row_gap, int64_t column_gap) {
    int64_t rows_apart = llabs(row_gap), columns_apart = llabs(column_gap);
    return (rows_apart == knight->m && columns_apart == knight->n) ||
           (rows_apart == knight->n && columns_apart == knight->m);
}

/* The least of -M, M, -N and N that is more than `gap`; or INT64_MAX. */
static int64_t next_gap(const gridcert_knight *knight, int64_t gap) {
    const int64_t gaps[] = {-knight->m, knight->m, -knight->n, knight->n};
    int64_t next = INT64_MAX;
    for (size_t k = 0; k < sizeof gaps / sizeof *gaps; k++)
        if (gaps[k] > gap && gaps[k] < next) next = gaps[k];
    return next;
}

/* Puts the rule to each difference of two squares whose parts are both legs. */
static void find_diagonals(matrix *a, const gridcert_knight *knight) {
    for (int64_t row_gap = next_gap(knight, -knight->rows); row_gap < knight->rows;
         row_gap = next_gap(knight, row_gap)) {
        for (int64_t column_gap = next_gap(knight, -knight->columns); column_gap < knight->columns;
             column_gap = next_gap(knight, column_gap)) {
            if (!is_one_jump(knight, row_gap, column_gap)) continue;
            int64_t offset = row_gap * knight->columns + column_gap;
            unsigned shift = (uint64_t)offset % 64;
            int64_t blocks = (offset - shift) / 64;
            assert(a->count < MAX_DIAGONALS);
            a->diagonals[a->count++] = (diagonal){row_gap, column_gap, blocks, shift};
            if (llabs(blocks) >= a->margin) a->margin = llabs(blocks) + 1;
        }
    }
}

static uint64_t water_block(const matrix *a, const gridcert_knight *knight, int64_t block) {
    return block >= 0 && block < a->blocks ? knight->water[block] : 0;
}

static void set_entries(matrix *a, int64_t k, int64_t first, int64_t last) {
    for (int64_t block = first / 64; block <= last / 64; block++) {
        uint64_t bits = UINT64_MAX;
        if (block == first / 64) bits &= UINT64_MAX << first % 64;
        if (block == last / 64) bits &= UINT64_MAX >> (63 - last % 64);
        a->entries[block * a->count + k] |= bits;
    }
}

/* Sets the entries whose two squares are on the board, then clears those that touch water. */
static gridcert_status fill_diagonal(matrix *a, const gridcert_knight *knight, int64_t k,
                                     const gc_budget *budget, gridcert_error *error) {
    const diagonal *d = &a->diagonals[k];
    int64_t first = d->column_gap < 0 ? -d->column_gap : 0;
    int64_t last = first + knight->columns - llabs(d->column_gap) - 1;
    for (int64_t row = 0; row < knight->rows; row++) {
        if (row % POLL_BLOCKS == POLL_BLOCKS - 1) GC_TRY(gc_budget_poll(budget, error));
        if (row + d->row_gap >= 0 && row + d->row_gap < knight->rows)
            set_entries(a, k, row * knight->columns + first, row * knight->columns + last);
    }
    for (int64_t block = 0; block < a->blocks; block++) {
        if (block % POLL_BLOCKS == POLL_BLOCKS - 1) GC_TRY(gc_budget_poll(budget, error));
        uint64_t far_end = water_block(a, knight, block + d->blocks) >> d->shift |
                           water_block(a, knight, block + d->blocks + 1) << 1 << (63 - d->shift);
        a->entries[block * a->count + k] &= ~(knight->water[block] | far_end);
    }
    return GRIDCERT_OK;
}

/* A block of A times the ones vector, modulo 2: the vertices of odd degree. */
static uint64_t odd_degrees(const matrix *a, int64_t block) {
    uint64_t sum = 0;
    for (int64_t k = 0; k < a->count; k++) sum ^= a->entries[block * a->count + k];
    return sum;
}

/* Adds what is not yet reached to a block of the product, and lists the block the first time. */
static inline int32_t *accumulate(pair *y, int64_t block, uint64_t bits, int32_t *list) {
    uint64_t before = y[block].product, fresh = bits & ~y[block].reached;
    y[block].product = before | fresh;
    *list = (int32_t)block;
    return list + ((before == 0) & (fresh != 0));
}

/* Replaces x by the Boolean product A x, less what is already reached. A is symmetric, so its rows
 * serve as its columns. The cost is that of x's terms, however long the vector. */
static size_t multiply(const matrix *a, term *x, size_t terms, pair *y, int32_t *touched) {
    int32_t *end = touched;
    for (int64_t k = 0; k < a->count; k++) {
        const diagonal d = a->diagonals[k];
        const uint64_t *entries = a->entries + k;
        const int64_t stride = a->count;
        for (size_t i = 0; i < terms; i++) {
            int64_t block = x[i].block;
            uint64_t bits = x[i].bits & entries[block * stride];
            end = accumulate(y, block + d.blocks, bits << d.shift, end);
            end = accumulate(y, block + d.blocks + 1, bits >> 1 >> (63 - d.shift), end);
        }
    }
    for (terms = 0; touched + terms < end; terms++) {
        pair *block = &y[touched[terms]];
        x[terms] = (term){touched[terms], block->product};
        *block = (pair){.reached = block->reached | block->product};
    }
    return terms;
}

/* Leaves the sum of all A^k e0 in `y`. A vertex is in x only once, so the work is linear. */
static gridcert_status close_under_product(const matrix *a, term *x, pair *y, int32_t *touched,
                                           const gc_budget *budget, gridcert_error *error) {
    x[0] = (term){.block = 0, .bits = 1};
    y[0].reached = 1;
    for (size_t terms = 1, work = 0; terms;) {
        terms = multiply(a, x, terms, y, touched);
        work += terms;
        if (work < POLL_BLOCKS) continue;
        work = 0;
        GC_TRY(gc_budget_poll(budget, error));
    }
    return GRIDCERT_OK;
}

gridcert_status gc_knight_matrix(const gridcert_knight *knight, const gc_budget *budget,
                                 gridcert_knight_counts *counts, gridcert_error *error) {
    size_t blocks = gc_knight_words(knight);
    matrix a = {.blocks = (int64_t)blocks};
    find_diagonals(&a, knight);
    size_t words = blocks * (size_t)a.count + 1, pairs = blocks + 2 * (size_t)a.margin;
    uint64_t bytes =
        words * sizeof(uint64_t) + pairs * sizeof(pair) + blocks * (sizeof(term) + sizeof(int32_t));
    gridcert_status status = gc_budget_afford(budget, bytes, "the adjacency matrix", error);
    if (status) return status;

    a.entries = calloc(words, sizeof *a.entries);
    pair *y = calloc(pairs, sizeof *y);
    term *x = malloc(blocks * sizeof *x);
    int32_t *touched = malloc((blocks + 1) * sizeof *touched);
    if (!a.entries || !y || !x || !touched) status = gc_out_of_memory(error);
    for (int64_t k = 0; !status && k < a.count; k++)
        status = fill_diagonal(&a, knight, k, budget, error);
    if (!status) status = close_under_product(&a, x, y + a.margin, touched, budget, error);

    *counts = (gridcert_knight_counts){0};
    for (int64_t block = 0; !status && block < a.blocks; block++) {
        uint64_t reached = y[a.margin + block].reached, odd = odd_degrees(&a, block);
        counts->even += __builtin_popcountll(reached & ~odd);
        counts->odd += __builtin_popcountll(reached & odd);
    }
    free(a.entries);
    free(y);
    free(x);
    free(touched);
    return status;
}
