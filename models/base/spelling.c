#include "models/base/spelling.h"

#include <ctype.h>

enum { MOST_LETTERS = 48 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

size_t gc_spelling_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    a_size = smaller(a_size, MOST_LETTERS);
    b_size = smaller(b_size, MOST_LETTERS);
    /* distance[i][j] is that of the first i letters of `a` from the first j of `b`. */
    size_t distance[MOST_LETTERS + 1][MOST_LETTERS + 1];
    for (size_t i = 0; i <= a_size; i++)
        for (size_t j = 0; j <= b_size; j++) {
            distance[i][j] = i + j;
            if (!i || !j) continue;
            size_t change = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            size_t add_or_drop = smaller(distance[i - 1][j], distance[i][j - 1]) + 1;
            distance[i][j] = smaller(distance[i - 1][j - 1] + change, add_or_drop);
        }
    return distance[a_size][b_size];
}
