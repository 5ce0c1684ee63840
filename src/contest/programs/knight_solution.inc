/* The knight in a war grid, by breadth-first search. */
#include <stdbool.h>
#include <string.h>

enum { GRID_SIDE = 100, GRID_CASES = 50, MOST_JUMPS = 8 };
enum square_state { DRY, WATER, REACHED };

struct square {
    int row, column;
};

struct grid {
    int rows, columns, jump_count;
    struct square jumps[MOST_JUMPS];
    char state[GRID_SIDE][GRID_SIDE];
};

/* Equal legs, or a leg of zero, give each jump twice. */
static void add_jump(struct grid *grid, int down, int right) {
    for (int k = 0; k < grid->jump_count; k++)
        if (grid->jumps[k].row == down && grid->jumps[k].column == right) return;
    grid->jumps[grid->jump_count++] = (struct square){down, right};
}

static bool read_grid(FILE *in, struct grid *grid) {
    memset(grid, 0, sizeof *grid);
    grid->rows = (int)read_number(in, GRID_SIDE);
    grid->columns = (int)read_number(in, GRID_SIDE);
    int m = (int)read_number(in, GRID_SIDE);
    int n = (int)read_number(in, GRID_SIDE);
    if (grid->rows < 1 || grid->columns < 1 || m < 0 || n < 0) return false;
    for (int down = -1; down <= 1; down += 2)
        for (int right = -1; right <= 1; right += 2) {
            add_jump(grid, down * m, right * n);
            add_jump(grid, down * n, right * m);
        }
    long long unread = read_number(in, GRID_SIDE * GRID_SIDE);
    for (; unread > 0; unread--) {
        long long row = read_number(in, grid->rows - 1);
        long long column = read_number(in, grid->columns - 1);
        if (row < 0 || column < 0) return false;
        grid->state[row][column] = WATER;
    }
    return unread == 0;
}

static bool is_land(const struct grid *grid, struct square at) {
    if (at.row < 0 || at.row >= grid->rows) return false;
    if (at.column < 0 || at.column >= grid->columns) return false;
    return grid->state[at.row][at.column] != WATER;
}

/* Counts the reached squares by the parity of their jumps. */
static void count_squares(struct grid *grid, int by_parity[2]) {
    struct square queue[GRID_SIDE * GRID_SIDE];
    int queued = 0;
    queue[queued++] = (struct square){0, 0};
    grid->state[0][0] = REACHED;
    for (int next = 0; next < queued; next++) {
        int landings = 0;
        for (int k = 0; k < grid->jump_count; k++) {
            struct square to = {queue[next].row + grid->jumps[k].row,
                                queue[next].column + grid->jumps[k].column};
            if (!is_land(grid, to)) continue;
            landings++;
            if (grid->state[to.row][to.column] == REACHED) continue;
            grid->state[to.row][to.column] = REACHED;
            queue[queued++] = to;
        }
        by_parity[landings % 2]++;
    }
}

/* Returns the exit code. */
static int solve(FILE *in, FILE *out) {
    long long cases = read_number(in, GRID_CASES);
    for (int label = 1; label <= cases; label++) {
        struct grid grid;
        int by_parity[2] = {0, 0};
        if (!read_grid(in, &grid)) return 1;
        count_squares(&grid, by_parity);
        fprintf(out, "Case %d: %d %d\n", label, by_parity[0], by_parity[1]);
    }
    return cases < 0;
}
