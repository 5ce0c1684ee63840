/* The baseline for max-X: plain dynamic programming over the last two rows.
 * Built with -O3 -march=native. Usage: row_dp L H, with L <= 15. */
#include <stdio.h>
#include <stdlib.h>

enum { NONE = -9999, MAX_LENGTH = 15 };

static short larger(short a, short b) {
    return a > b ? a : b;
}

/* The cells of the next row that would complete a run with the two rows above it. */
static int forbidden(int older, int newer) {
    return (older & newer) | ((older << 1 & newer) << 1) | ((older >> 1 & newer) >> 1);
}

static void spread_to_subsets(short *best, int masks) {
    for (int bit = 1; bit < masks; bit *= 2)
        for (int base = 0; base < masks; base += 2 * bit)
            for (int m = base; m < base + bit; m++) best[m] = larger(best[m], best[m + bit]);
}

/* `count` is above 0. A baseline has no better answer to a lack of memory than to stop. */
static void *allocate(size_t count, size_t size) {
    void *block = count ? malloc(count * size) : NULL;
    if (!block) exit(4);
    return block;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    long length = strtol(argv[1], NULL, 10), height = strtol(argv[2], NULL, 10);
    if (length < 1 || length > MAX_LENGTH) return 2;
    int masks = 1 << length;
    int *rows = allocate((size_t)masks, sizeof *rows);
    size_t n = 0;
    for (int m = 0; m < masks; m++)
        if (!(m & m >> 1 & m >> 2)) rows[n++] = m;

    short *now = allocate(n * n, sizeof *now), *next = allocate(n * n, sizeof *next);
    short *best = allocate((size_t)masks, sizeof *best), answer = 0;
    for (size_t i = 0; i < n * n; i++) now[i] = i ? NONE : 0;

    for (long step = 0; step < height; step++) {
        for (size_t b = 0; b < n; b++) {
            for (int m = 0; m < masks; m++) best[m] = NONE;
            for (size_t a = 0; a < n; a++) {
                int allowed = (masks - 1) & ~forbidden(rows[a], rows[b]);
                best[allowed] = larger(best[allowed], now[b * n + a]);
            }
            spread_to_subsets(best, masks);
            for (size_t c = 0; c < n; c++) {
                next[c * n + b] = (short)(best[rows[c]] + __builtin_popcount((unsigned)rows[c]));
                answer = larger(answer, next[c * n + b]);
            }
        }
        short *swap = now;
        now = next;
        next = swap;
    }
    printf("%d\n", answer);
    free(rows);
    free(now);
    free(next);
    free(best);
    return 0;
}
