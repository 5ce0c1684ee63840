/* The baseline for the knight: scanf and an array queue, within the judge's limits.
 * Built with -O2. */
#include <stdio.h>
#include <string.h>

enum { SIDE = 100, DRY = 0, WATER, SEEN };

static int distinct_jumps(int m, int n, int jump[8][2]) {
    int count = 0;
    for (int k = 0; k < 8; k++) {
        int dr = (k & 4 ? m : n) * (k & 1 ? -1 : 1), dc = (k & 4 ? n : m) * (k & 2 ? -1 : 1), i = 0;
        while (i < count && (jump[i][0] != dr || jump[i][1] != dc)) i++;
        if (i == count) jump[count][0] = dr, jump[count++][1] = dc;
    }
    return count;
}

/* NOLINTBEGIN(cert-err34-c): scanf is part of what this baseline measures. */
int main(void) {
    static char square[SIDE][SIDE];
    static int queue[SIDE * SIDE][2];
    int cases, rows, columns, m, n, water, jump[8][2];
    if (scanf("%d", &cases) != 1) return 2;
    for (int number = 1; number <= cases; number++) {
        if (scanf("%d %d %d %d %d", &rows, &columns, &m, &n, &water) != 5) return 2;
        memset(square, DRY, sizeof square);
        for (int r, c; water-- > 0 && scanf("%d %d", &r, &c) == 2;) square[r][c] = WATER;

        int jumps = distinct_jumps(m, n, jump), tail = 1, parity[2] = {0, 0};
        queue[0][0] = queue[0][1] = 0;
        square[0][0] = SEEN;
        for (int head = 0; head < tail; head++) {
            int degree = 0;
            for (int k = 0; k < jumps; k++) {
                int r = queue[head][0] + jump[k][0], c = queue[head][1] + jump[k][1];
                if (r < 0 || c < 0 || r >= rows || c >= columns || square[r][c] == WATER) continue;
                degree++;
                if (square[r][c] == DRY)
                    square[r][c] = SEEN, queue[tail][0] = r, queue[tail++][1] = c;
            }
            parity[degree & 1]++;
        }
        printf("Case %d: %d %d\n", number, parity[0], parity[1]);
    }
    return 0;
}
/* NOLINTEND(cert-err34-c) */
