/* ILP proofs: a tree that decides cell after cell, with a sum of constraints at each leaf. */
#include "steps.h"

#include <inttypes.h>
#include <string.h>

/* A leaf has at most 2^16 terms, each on at most 2^16 cells, so no sum reaches 2^58. */
enum { MAX_FACTOR = 1 << 24 };

/* Takes `factor` times the left side of a constraint from `gain`, and returns its right side. */
static int64_t subtract_constraint(checker *self, const check_step *step, int64_t index,
                                   int64_t factor, int64_t *gain) {
    const check_system *sets = &step->sets;
    if (index < sets->constraint_count) {
        int64_t size = sets->starts[index + 1] - sets->starts[index];
        check_spend(self, 2 * (uint64_t)size);
        for (int64_t k = 0; k < size; k++) gain[sets->members[sets->starts[index] + k]] -= factor;
        return size - 1;
    }
    const check_cut *cut = &step->cuts[index - sets->constraint_count];
    check_spend(self, 8 * (uint64_t)(cut->length * cut->height));
    for (int64_t down = 0; down < cut->height; down++)
        for (int64_t right = 0; right < cut->length; right++)
            gain[check_cut_cell(step, cut, down, right)] -= factor;
    return cut->most;
}

/* With x = 1 for an X and 0 otherwise, and any factors that are not negative,
 *     scale * count = sum of factor * left side  + sum over the cells of gain * x
 *                  <= sum of factor * right side + the most that the second sum can be. */
static void check_leaf(checker *self, const check_step *step, const char *cells, int64_t *gain) {
    check_expect(self, "leaf");
    const int64_t scale = check_number(self, 1, MAX_FACTOR);
    const int64_t size = step->sets.site_count;
    int64_t total = 0;
    check_spend(self, 4 * (uint64_t)size);
    for (int64_t cell = 0; cell < size; cell++) gain[cell] = scale;
    for (int64_t terms = check_number(self, 0, size); terms > 0; terms--) {
        int64_t index = check_number(self, 1, step->sets.constraint_count + step->cut_count) - 1;
        int64_t factor = check_number(self, 0, MAX_FACTOR);
        total += factor * subtract_constraint(self, step, index, factor, gain);
    }
    for (int64_t cell = 0; cell < size; cell++)
        if (cells[cell] == 'X' || (cells[cell] == '.' && gain[cell] > 0)) total += gain[cell];
    REQUIRE(self, total / scale <= step->most, "a leaf allows %" PRId64 " Xs, not %" PRId64,
            total / scale, step->most);
}

/* Each branch is followed by its case with an X and then by its case without, which `cells` marks
 * as a hole. So every legal placement belongs to a leaf. */
static void refute(checker *self, const check_step *step) {
    const size_t size = (size_t)step->sets.site_count;
    size_t depth = 0;
    char *cells = memcpy(check_alloc(self, size, 1), step->board.cells, size);
    int64_t *gain = check_alloc(self, size, sizeof *gain);
    int64_t *path = check_alloc(self, size, sizeof *path);
    do {
        if (depth > 0) cells[path[depth - 1]] = '#';
        while (check_accept(self, "branch")) {
            int64_t cell = check_number(self, 1, step->sets.site_count) - 1;
            REQUIRE(self, cells[cell] == '.', "cell %" PRId64 " is decided already", cell + 1);
            cells[cell] = 'X';
            path[depth++] = cell;
        }
        check_leaf(self, step, cells, gain);
        for (; depth > 0 && cells[path[depth - 1]] == '#'; depth--) cells[path[depth - 1]] = '.';
    } while (depth > 0);
    check_release(self, cells);
    check_release(self, gain);
    check_release(self, path);
}

int64_t check_ilp_proof(checker *self, const check_board *board) {
    return check_steps(self, board, refute);
}
