/* The proof rules that need no search. */
#include "core.h"

#include <string.h>

/* A copy of the pattern that lies wholly on a rectangle counts, and its set is not empty. So each
 * box of the pattern's size holds a cell with no X. */
static int64_t bound_by_boxes(const check_board *board, const check_pattern *pattern) {
    int64_t boxes = (board->length / pattern->columns) * (board->height / pattern->rows);
    return board->length * board->height - boxes;
}

/* Takes each of the pattern's sets that shares no cell with one taken before. Each holds a cell
 * with no X. If one is empty, then no placement is legal and every bound is true. */
static int64_t bound_greedily(checker *self, const check_board *board,
                              const check_pattern *pattern) {
    const int64_t size = board->length * board->height;
    bool *is_taken = check_alloc(self, (size_t)size, sizeof *is_taken);
    int64_t *set = check_alloc(self, (size_t)pattern->mark_count, sizeof *set);
    int64_t bound = 0;
    for (int64_t row = 0; row < board->height; row++)
        for (int64_t column = 0; column < board->length; column++) {
            check_spend(self, 4);
            if (check_cell(board, row, column) == '#') continue;
            bound++;
            if (pattern->anchor.kind == 'X' && is_taken[row * board->length + column]) continue;
            check_spend(self, 4 * (uint64_t)pattern->mark_count);
            int64_t count = check_set_at(board, pattern, row, column, set);
            bool is_apart = count > 0;
            for (int64_t k = 0; k < count; k++) is_apart = is_apart && !is_taken[set[k]];
            for (int64_t k = 0; is_apart && k < count; k++) is_taken[set[k]] = true;
            bound -= is_apart;
        }
    check_release(self, is_taken);
    check_release(self, set);
    return bound;
}

/* Version 1 has only the first pattern, a run along a row. Both ways then give the same bound. */
int64_t check_trivial_proof(checker *self, const check_board *board) {
    const check_rule *rule = board->rule;
    bool by_boxes = check_accept(self, "boxes");
    int64_t number = 1;
    if (by_boxes || check_accept(self, "greedy")) {
        check_needs_version_2(self, by_boxes ? "boxes" : "greedy");
        number = check_number(self, 1, rule->pattern_count);
    } else {
        by_boxes = !board->cells;
    }
    REQUIRE(self, !by_boxes || !board->cells, "boxes are for rectangles, not shapes");
    const check_pattern *pattern = &rule->patterns[number - 1];
    return by_boxes ? bound_by_boxes(board, pattern) : bound_greedily(self, board, pattern);
}

/* A legal placement stays legal when the holes become empty cells and the edges come apart. For a
 * full set of the plain rectangle would be one of the board, but for two things. A `+` may lie on a
 * hole, which cancels the copy. And a `*` beyond an edge may wrap onto an empty cell. */
int64_t check_rectangle_proof(checker *self, const check_board *board) {
    bool has_hole =
        board->cells && memchr(board->cells, '#', (size_t)(board->length * board->height));
    REQUIRE(self, !has_hole || !board->rule->has_plus,
            "under a rule with a +, a shape may hold more than its rectangle");
    REQUIRE(self, board->wrap == CHECK_WRAP_NONE || !board->rule->has_star,
            "under a rule with a *, a wrapped board may hold more than a plane one");
    const check_board plain = {board->length, board->height, board->rule, NULL, CHECK_WRAP_NONE};
    return check_proof(self, &plain);
}
