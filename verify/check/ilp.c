/* ILP proofs: a tree that decides cell after cell, with a sum of inequalities at each leaf. */
#include "steps.h"

#include <inttypes.h>
#include <string.h>

/* The worths add up to less than 2^29, and so do the weights of a constraint. A leaf ends once its
 * terms, each times the most that it can sum to, pass MAX_SIZE. So no sum reaches 2^63. */
enum { MAX_FACTOR = INT32_MAX };
#define MAX_SIZE (INT64_C(1) << 60)

/* The cases of a choice. A cell holds an X in the first, and none in the second. The sum of a
 * constraint is above its range in the first, and below it in the second. */
enum { OPEN = '.', FIRST = 'X', SECOND = '#' };

/* Takes `factor` times the left side of an inequality from `gain`, and returns its right side. The
 * sum of a constraint is `when_empty`, plus each weight whose cell holds an X. */
static int64_t subtract_constraint(checker *self, const check_system *system, int64_t index,
                                   char side, int64_t factor, int64_t *gain, int64_t *size) {
    REQUIRE(self, side != OPEN, "constraint %" PRId64 " is no inequality until it is split",
            index + 1);
    check_spend(self, 2 * (uint64_t)(system->starts[index + 1] - system->starts[index]));
    int64_t when_empty = 0;
    for (int32_t at = system->starts[index]; at < system->starts[index + 1]; at++) {
        const int32_t weight = check_weight(system, at);
        gain[system->members[at]] += side == FIRST ? factor * weight : -factor * weight;
        when_empty += check_counted(weight, 0);
        *size += factor * abs(weight);
    }
    const check_range barred = check_barred(system, index);
    return side == FIRST ? when_empty - barred.high - 1 : barred.low - 1 - when_empty;
}

static int64_t subtract_cut(checker *self, const check_step *step, const check_cut *cut,
                            int64_t factor, int64_t *gain, int64_t *size) {
    check_spend(self, 8 * (uint64_t)(cut->length * cut->height));
    for (int64_t down = 0; down < cut->height; down++)
        for (int64_t right = 0; right < cut->length; right++) {
            const int64_t cell = check_cut_cell(step, cut, down, right);
            gain[cell] -= factor * check_worth(&step->system, cell);
            *size += factor * check_worth(&step->system, cell);
        }
    return cut->most;
}

/* With x = 1 for an X and 0 otherwise, and any factors that are not negative,
 *     scale * worth = sum of factor * left side  + sum over the cells of gain * x
 *                  <= sum of factor * right side + the most that the second sum can be. */
static void check_leaf(checker *self, const check_step *step, const char *cases, int64_t *gain) {
    check_expect(self, "leaf");
    const int64_t scale = check_number(self, 1, MAX_FACTOR);
    const check_system *system = &step->system;
    const int64_t size = system->site_count, count = system->constraint_count;
    int64_t total = 0, terms_size = 0;
    check_spend(self, 4 * (uint64_t)size);
    for (int64_t cell = 0; cell < size; cell++) gain[cell] = scale * check_worth(system, cell);
    for (int64_t terms = check_number(self, 0, size); terms > 0; terms--) {
        const int64_t index = check_number(self, 1, count + step->cut_count) - 1;
        const int64_t factor = check_number(self, 0, MAX_FACTOR);
        const int64_t right_side =
            index < count
                ? subtract_constraint(self, system, index, cases[size + index], factor, gain,
                                      &terms_size)
                : subtract_cut(self, step, &step->cuts[index - count], factor, gain, &terms_size);
        REQUIRE(self, terms_size <= MAX_SIZE, "the terms of a leaf are too large");
        total += factor * right_side;
    }
    for (int64_t cell = 0; cell < size; cell++)
        if (cases[cell] == FIRST || (cases[cell] == OPEN && gain[cell] > 0)) total += gain[cell];
    REQUIRE(self, total < scale * (step->most + 1), "a leaf allows %" PRId64 " Xs, not %" PRId64,
            total / scale, step->most);
}

/* The case of each cell, and then of each constraint. No sum is below a range from 0. */
static char *given_cases(checker *self, const check_step *step) {
    const check_system *system = &step->system;
    char *cases = check_alloc(self, (size_t)(system->site_count + system->constraint_count), 1);
    memcpy(cases, step->board.cells, (size_t)system->site_count);
    for (int64_t n = 0; n < system->constraint_count; n++)
        cases[system->site_count + n] = check_barred(system, n).low > 0 ? OPEN : FIRST;
    return cases;
}

/* Returns its place among the cases, or -1 if a leaf comes next. */
static int64_t read_choice(checker *self, const check_system *system, const char *cases) {
    const bool is_cell = check_accept(self, "branch");
    if (!is_cell && !check_accept(self, "split")) return -1;
    const int64_t number =
        check_number(self, 1, is_cell ? system->site_count : system->constraint_count);
    const int64_t choice = (is_cell ? 0 : system->site_count) + number - 1;
    REQUIRE(self, cases[choice] == OPEN, "%s %" PRId64 " is decided already",
            is_cell ? "cell" : "constraint", number);
    return choice;
}

/* Each choice is followed by its first case and then by its second. So every legal placement
 * belongs to a leaf. */
static void refute(checker *self, const check_step *step) {
    const check_system *system = &step->system;
    int64_t depth = 0;
    char *cases = given_cases(self, step);
    int64_t *gain = check_alloc(self, (size_t)system->site_count, sizeof *gain);
    int64_t *path = NULL, room = 0;
    do {
        if (depth > 0) cases[path[depth - 1]] = SECOND;
        for (int64_t choice; (choice = read_choice(self, system, cases)) >= 0;) {
            if (depth == room) path = check_grow(self, path, room++, sizeof *path);
            cases[choice] = FIRST;
            path[depth++] = choice;
        }
        check_leaf(self, step, cases, gain);
        for (; depth > 0 && cases[path[depth - 1]] == SECOND; depth--)
            cases[path[depth - 1]] = OPEN;
    } while (depth > 0);
    check_release(self, cases);
    check_release(self, gain);
    check_release(self, path);
}

int64_t check_ilp_proof(checker *self, const check_board *board) {
    return check_steps(self, board, refute);
}
