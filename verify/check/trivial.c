/* The proof rules that need no search. */
#include "model.h"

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
    check_may_number(self, board);
    const int64_t size = board->length * board->height;
    bool *is_taken = check_alloc(self, (size_t)size, sizeof *is_taken);
    check_term *set = check_terms(self, pattern->mark_count);
    int64_t bound = 0;
    for (int64_t row = 0; row < board->height; row++)
        for (int64_t column = 0; column < board->length; column++) {
            check_spend(self, 4);
            if (check_cell(board, row, column) == '#') continue;
            bound++;
            if (pattern->anchor.kind == 'X' && is_taken[row * board->length + column]) continue;
            check_spend(self, 4 * (uint64_t)pattern->mark_count);
            int64_t count = check_copy_at(board, pattern, row, column, set);
            bool is_apart = count > 0;
            for (int64_t k = 0; k < count; k++) is_apart = is_apart && !is_taken[set[k].site];
            for (int64_t k = 0; is_apart && k < count; k++) is_taken[set[k].site] = true;
            bound -= is_apart;
        }
    check_release(self, is_taken);

    return bound;
}

/* The empty cells that a constraint needs, if it only asks for enough of them; or else 0. */
static int64_t empty_cells_needed(const check_system *system, int64_t constraint) {
    const check_range barred = check_barred(system, constraint);
    int64_t heaviest = 1;
    for (int32_t at = system->starts[constraint]; at < system->starts[constraint + 1]; at++) {
        if (check_weight(system, at) > 0) return 0;
        if (-check_weight(system, at) > heaviest) heaviest = -check_weight(system, at);
    }
    return barred.low > 0 ? 0 : barred.high / heaviest + 1;
}

/* Reads a constraint's number. From there on, it takes each that needs empty cells, and shares no
 * cell with one taken before. */
static int64_t count_needs(checker *self, const check_board *board) {
    check_system system = check_lay(self, board);
    bool *is_taken = check_alloc(self, (size_t)system.site_count, sizeof *is_taken);
    int64_t needed = 0;
    for (int64_t n = check_number(self, 1, system.constraint_count) - 1;
         n < system.constraint_count; n++) {
        int64_t own = empty_cells_needed(&system, n);
        for (int32_t at = system.starts[n]; at < system.starts[n + 1]; at++)
            if (is_taken[system.members[at]]) own = 0;
        for (int32_t at = system.starts[n]; own && at < system.starts[n + 1]; at++)
            is_taken[system.members[at]] = true;
        needed += own;
    }
    check_release(self, is_taken);
    check_release_system(self, &system);
    return needed;
}

static int64_t bound_puzzle(checker *self, const check_board *board) {
    if (check_accept(self, "broken")) {
        const check_board small =
            board->cells || board->rule->has_slider ? *board : check_cut_down(board);
        check_system system = check_lay(self, &small);
        REQUIRE(self, system.is_broken, "every constraint can be met");
        check_release_system(self, &system);
        return CHECK_NO_BOARD;
    }
    if (board->model) return board->model->ceiling;
    int64_t bound = board->length * board->height;
    for (int64_t k = 0; board->cells && k < board->length * board->height; k++)
        bound -= board->cells[k] == '#';
    return check_accept(self, "from") ? bound - count_needs(self, board) : bound;
}

/* Version 1 has only the first pattern, a run along a row. Both ways then give the same bound. */
int64_t check_trivial_proof(checker *self, const check_board *board) {
    const check_rule *rule = board->rule;
    if (rule->is_general) return bound_puzzle(self, board);
    bool by_boxes = check_accept(self, "boxes");
    int64_t number = 1;
    if (by_boxes || check_accept(self, "greedy")) {
        check_needs_version(self, 2, by_boxes ? "boxes" : "greedy");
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
    const check_board plain = {board->length, board->height, board->rule, .wrap = CHECK_WRAP_NONE};
    return check_proof(self, &plain);
}
