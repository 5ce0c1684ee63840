/* The knight by breadth-first search, with a switch for each known fault. */
#include <stdlib.h>
#include <string.h>

#define FAULTS(FAULT)                                                                              \
    FAULT(equal_legs, "counts each jump twice when M = N")                                         \
    FAULT(zero_leg, "counts each jump twice when a leg is zero")                                   \
    FAULT(zero_second_leg, "allows for M = 0 but not for N = 0")                                   \
    FAULT(zero_first_leg, "allows for N = 0 but not for M = 0")                                    \
    FAULT(one_orientation, "jumps (M, N) but never (N, M)")                                        \
    FAULT(never_back, "never jumps to an earlier row")                                             \
    FAULT(chess_knight, "ignores the legs and moves as in chess")                                  \
    FAULT(short_legs, "finds no jump with a leg of 50")                                            \
    FAULT(isolated_start, "leaves out a start that has no jump")                                   \
    FAULT(isolated_start_odd, "calls a start that has no jump odd")                                \
    FAULT(start_uncounted, "never counts the start")                                               \
    FAULT(start_unmarked, "visits the start twice")                                                \
    FAULT(column_before_row, "reads water as column, then row")                                    \
    FAULT(columns_before_rows, "reads the size as C, then R")                                      \
    FAULT(sorted_water, "relies on the water being listed in order")                               \
    FAULT(short_water_list, "has room for only half a board of water")                             \
    FAULT(unread_water, "leaves the water unread when the first jump is too long")                 \
    FAULT(water_as_neighbour, "counts water among a square's neighbours")                          \
    FAULT(only_new_neighbours, "counts only the neighbours not yet visited")                       \
    FAULT(unreached_squares, "counts dry squares that the knight cannot reach")                    \
    FAULT(one_row_too_many, "lets the knight land on row R")                                       \
    FAULT(one_column_too_many, "lets the knight land on column C")                                 \
    FAULT(wraps_round, "tests only a flat index, so jumps wrap round the sides")                   \
    FAULT(small_array, "has no room for the hundredth row and column")                             \
    FAULT(short_queue, "has a queue of 9000 squares")                                              \
    FAULT(bounded_distance, "assumes that no square is more than 10 (R + C) jumps away")           \
    FAULT(deep_recursion, "recurses from square to square, with room for 1000 calls")              \
    FAULT(stale_water, "keeps the water of the case before")                                       \
    FAULT(half_cleared_water, "clears the water with R for both sides")                            \
    FAULT(stale_visits, "keeps the visited squares of the case before")                            \
    FAULT(stale_counts, "keeps the counts of the case before")                                     \
    FAULT(stale_jumps, "keeps the jumps of the case before if the size is the same")               \
    FAULT(last_case, "has room for only 49 cases")                                                 \
    FAULT(odd_first, "prints the odd count first")                                                 \
    FAULT(cases_from_zero, "numbers the cases from 0")                                             \
    FAULT(hash_sign, "prints Case #1 for Case 1")

#define FAULT_NUMBER(name, description) FAULT_##name,
enum { FAULTS(FAULT_NUMBER) };
#define HAS(name) (p->fault == FAULT_##name)

enum { SIDE = 100, LEG = 50, CASES = 50, STRIDE = SIDE + 1, SQUARES = STRIDE * STRIDE };
enum { SMALL_STACK = 1000, SHORT_QUEUE = 9000 };

struct program {
    FILE *in, *out;
    int rows, columns, jumps, jump[8][2];
    char water[SQUARES];
    int level[SQUARES]; /* One more than the distance from the start, or 0 if not reached. */
    int queue[SQUARES + 1];
    long long count[2];
    int fault;
};

static void list_jumps(struct program *p, int m, int n) {
    if (HAS(chess_knight)) m = 1, n = 2;
    p->jumps = 0;
    for (int k = 0; k < 8; k++) {
        int down = (k & 4 ? n : m) * (k & 1 ? -1 : 1), right = (k & 4 ? m : n) * (k & 2 ? -1 : 1);
        int turned_in_vain = k & 4 && m == n;
        int mirrored_in_vain = (k & 1 && !down) || (k & 2 && !right);
        if (HAS(equal_legs)) turned_in_vain = 0;
        if (HAS(zero_leg)) mirrored_in_vain = 0;
        if (HAS(zero_second_leg) && n == 0) mirrored_in_vain = 0;
        if (HAS(zero_first_leg) && m == 0) mirrored_in_vain = 0;
        if (HAS(one_orientation) && k & 4) continue;
        if (HAS(short_legs) && (m == LEG || n == LEG)) continue;
        if (turned_in_vain || mirrored_in_vain) continue;
        p->jump[p->jumps][0] = down;
        p->jump[p->jumps++][1] = right;
    }
}

/* Returns whether the input held the water. */
static int read_water(struct program *p) {
    long long count = read_number(p->in, SQUARES);
    size_t cleared = sizeof p->water;
    if (HAS(stale_water)) cleared = 0;
    if (HAS(half_cleared_water)) {
        for (int row = 0; row < p->rows; row++) memset(&p->water[row * STRIDE], 0, (size_t)p->rows);
        cleared = 0;
    }
    memset(p->water, 0, cleared);
    if (HAS(short_water_list) && count > SIDE * SIDE / 2) return 0;
    if (HAS(unread_water) && p->jump[0][0] >= p->rows && p->jump[0][0] >= p->columns) count = 0;
    for (; count > 0; count--) {
        long long row = read_number(p->in, SIDE - 1), column = read_number(p->in, SIDE - 1);
        if (row < 0 || column < 0) return 0;
        long long square = row * STRIDE + column;
        if (HAS(column_before_row)) square = column * STRIDE + row;
        if (HAS(sorted_water) && memchr(&p->water[square], 1, (size_t)(SQUARES - square))) continue;
        p->water[square] = 1;
    }
    return count == 0;
}

/* Returns whether the input held a case. */
static int read_case(struct program *p) {
    int rows = (int)read_number(p->in, SIDE), columns = (int)read_number(p->in, SIDE);
    int m = (int)read_number(p->in, SIDE), n = (int)read_number(p->in, SIDE);
    if (rows < 1 || columns < 1 || m < 0 || n < 0) return 0;
    if (HAS(stale_jumps) && rows == p->rows && columns == p->columns) return read_water(p);
    p->rows = rows;
    p->columns = columns;
    if (HAS(columns_before_rows)) p->rows = columns, p->columns = rows;
    list_jumps(p, m, n);
    return read_water(p);
}

/* The dry square on which a jump lands, or -1. */
static int landing(const struct program *p, int square, int k) {
    int row = square / STRIDE + p->jump[k][0], column = square % STRIDE + p->jump[k][1];
    int rows = p->rows, columns = p->columns;
    if (HAS(one_row_too_many)) rows++;
    if (HAS(one_column_too_many)) columns++;
    if (HAS(small_array) && (row == SIDE - 1 || column == SIDE - 1)) return -1;
    if (HAS(wraps_round)) {
        int index = row * columns + column;
        row = index / columns, column = index % columns;
    }
    if (row < 0 || column < 0 || row >= rows || column >= columns) return -1;
    if (HAS(water_as_neighbour)) return row * STRIDE + column;
    return p->water[row * STRIDE + column] ? -1 : row * STRIDE + column;
}

/* Walks as a recursive search would, with the queue for its stack. */
static int recurses_too_deep(struct program *p) {
    memset(p->level, 0, sizeof p->level);
    p->queue[0] = 0;
    p->level[0] = 1;
    for (int depth = 0; depth >= 0;) {
        if (depth == SMALL_STACK) return 1;
        int deeper = -1;
        for (int k = 0; k < p->jumps && deeper < 0; k++) {
            int next = landing(p, p->queue[depth], k);
            if (next >= 0 && !p->level[next]) deeper = next;
        }
        depth += deeper < 0 ? -1 : 1;
        if (deeper < 0) continue;
        p->queue[depth] = deeper;
        p->level[deeper] = 1;
    }
    return 0;
}

/* Returns whether the search finished. */
static int search(struct program *p) {
    size_t cleared = sizeof p->level;
    if (HAS(stale_visits)) cleared = 0;
    if (HAS(deep_recursion) && recurses_too_deep(p)) return 0;
    memset(p->level, 0, cleared);
    int tail = 1;
    p->queue[0] = 0;
    p->level[0] = 1;
    if (HAS(start_unmarked)) p->level[0] = 0;
    if (HAS(unreached_squares)) {
        for (int square = 1; square < p->rows * STRIDE; square++)
            if (square % STRIDE < p->columns && !p->water[square])
                p->level[p->queue[tail++] = square] = 1;
    }
    for (int head = 0; head < tail; head++) {
        int square = p->queue[head], degree = 0;
        if (HAS(short_queue) && tail > SHORT_QUEUE) return 0;
        if (HAS(bounded_distance) && p->level[square] > 10 * (p->rows + p->columns)) break;
        for (int k = 0; k < p->jumps; k++) {
            int next = landing(p, square, k);
            if (next < 0) continue;
            if (HAS(only_new_neighbours) && p->level[next]) continue;
            degree++;
            if (HAS(water_as_neighbour) && p->water[next]) continue;
            if (HAS(never_back) && p->jump[k][0] < 0) continue;
            if (p->level[next]) continue;
            p->level[next] = p->level[square] + 1;
            p->queue[tail++] = next;
        }
        if (HAS(isolated_start) && degree == 0) continue;
        if (HAS(isolated_start_odd) && degree == 0) degree = 1;
        if (HAS(start_uncounted) && square == 0) continue;
        p->count[degree % 2]++;
    }
    return 1;
}

static int answer_cases(struct program *p) {
    long long cases = read_number(p->in, CASES);
    if (HAS(last_case) && cases == CASES) cases--;
    for (long long number = 1; number <= cases; number++) {
        if (!read_case(p) || !search(p)) return 1;
        long long label = number, even = p->count[0], odd = p->count[1];
        const char *prefix = "Case ";
        if (HAS(odd_first)) even = p->count[1], odd = p->count[0];
        if (HAS(cases_from_zero)) label--;
        if (HAS(hash_sign)) prefix = "Case #";
        fprintf(p->out, "%s%lld: %lld %lld\n", prefix, label, even, odd);
        if (HAS(stale_counts)) continue;
        p->count[0] = p->count[1] = 0;
    }
    return cases < 0;
}

/* Returns the exit code, or -1 if there is no memory. */
static int solve_wrongly(int fault, FILE *in, FILE *out) {
    struct program *p = calloc(1, sizeof *p);
    if (!p) return -1;
    p->in = in;
    p->out = out;
    p->fault = fault;
    int code = answer_cases(p);
    free(p);
    return code;
}
