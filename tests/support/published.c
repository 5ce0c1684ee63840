#include "tests/support/published.h"

/* Row h holds the lengths from h to 12. */
static const int rectangles[][12] = {
    {1, 2, 2, 3, 4, 4, 5, 6, 6, 7, 8, 8},
    {4, 4, 6, 8, 8, 10, 12, 12, 14, 16, 16},
    {6, 7, 9, 10, 12, 14, 15, 17, 19, 20},
    {9, 12, 13, 16, 18, 20, 22, 24, 26},
    {16, 17, 20, 24, 25, 28, 32, 33},
    {20, 23, 26, 29, 32, 36, 38},
    {26, 30, 33, 37, 41, 44},
    {36, 38, 42, 48, 50},
    {42, 47, 52, 56},
    {52, 58, 62},
    {64},
    {74},
};
static const int squares_from_13[] = {86, 100, 114, 130};
static const int squares_with_run_4[] = {1, 4, 9, 12, 18, 26, 36, 44, 56, 68};

int64_t published_value(int length, int height, int run) {
    if (length < height) return published_value(height, length, run);
    if (run == 3 && length <= 12) return rectangles[height - 1][length - height];
    if (run == 3 && length == height && length <= 16) return squares_from_13[length - 13];
    if (run == 4 && length == height && length <= 10) return squares_with_run_4[length - 1];
    return 0;
}
