/* What a place sees, and whether a grid meets the statements. */
#include "statement.h"

#include <inttypes.h>

check_interval check_named_counts(const check_statement *statement, int64_t in_sight) {
    const check_amount least = statement->least, most = statement->most;
    check_interval named = {least.number, most.number};
    if (least.parts) named.least = (least.number * in_sight + least.parts - 1) / least.parts;
    if (most.parts) named.most = most.number * in_sight / most.parts;
    return named;
}

bool check_allows(const check_statement *statement, int64_t count, int64_t in_sight) {
    const check_interval named = check_named_counts(statement, in_sight);
    return (named.least <= count && count <= named.most) != statement->is_negated;
}

bool check_lands_apart(const check_board *board, const check_statement *statement) {
    return (!(board->wrap & CHECK_WRAP_LENGTH) || board->length > 2 * statement->reach) &&
           (!(board->wrap & CHECK_WRAP_HEIGHT) || board->height > 2 * statement->reach);
}

check_sight check_sight_new(checker *self, const check_board *board) {
    const size_t size = (size_t)(board->length * board->height);
    const size_t most = board->rule->has_slider ? size : CHECK_MAX_STEPS;
    return (check_sight){board, check_alloc(self, most, sizeof(int64_t)), 0,
                         check_alloc(self, size, sizeof(bool))};
}

void check_sight_release(checker *self, const check_sight *sight) {
    check_release(self, sight->cells);
    check_release(self, sight->is_seen);
}

/* A slider that meets no hole or edge comes round to its own cell. */
void check_look(checker *self, check_sight *sight, const check_statement *statement,
                check_offset from, int first, int end) {
    const int64_t own = check_cell_at(sight->board, from.down, from.right);
    while (sight->count > 0) sight->is_seen[sight->cells[--sight->count]] = false;
    for (const check_offset *step = statement->steps + first; step < statement->steps + end;
         step++) {
        int64_t far = 1;
        for (; far == 1 || statement->slides; far++) {
            const int64_t cell = check_cell_at(sight->board, from.down + far * step->down,
                                               from.right + far * step->right);
            if (cell < 0 || cell == own) break;
            if (!sight->is_seen[cell]) sight->cells[sight->count++] = cell;
            sight->is_seen[cell] = true;
        }
        check_spend(self, 8 * (uint64_t)far);
    }
}

check_offset check_margin(const check_board *board, const check_statement *statement) {
    const int64_t reach = statement->subject == CHECK_NO_CELL ? statement->reach : 0;
    return (check_offset){board->wrap & CHECK_WRAP_HEIGHT ? 0 : reach,
                          board->wrap & CHECK_WRAP_LENGTH ? 0 : reach};
}

static int contents_of(char cell) {
    return cell == '#' ? CHECK_NO_CELL : cell == 'X' ? CHECK_X : CHECK_EMPTY;
}

static void test_place(checker *self, check_sight *sight, const check_statement *statement,
                       check_offset at) {
    const check_board *grid = sight->board;
    check_spend(self, 4);
    if (!(statement->subject & contents_of(check_cell(grid, at.down, at.right)))) return;
    check_look(self, sight, statement, at, 0, statement->step_count);
    int64_t count = 0;
    for (int64_t k = 0; k < sight->count; k++)
        count += (statement->object & contents_of(grid->cells[sight->cells[k]])) != 0;
    REQUIRE(self, check_allows(statement, count, sight->count),
            "row %" PRId64 ", column %" PRId64 " sees %" PRId64 ", against `%s`", at.down, at.right,
            count, statement->text);
}

void check_statements_hold(checker *self, const check_board *grid) {
    if (!grid->rule->statement_count) return;
    check_sight sight = check_sight_new(self, grid);
    for (int64_t n = 0; n < grid->rule->statement_count; n++) {
        const check_statement *statement = &grid->rule->statements[n];
        const check_offset margin = check_margin(grid, statement);
        for (int64_t row = -margin.down; row < grid->height + margin.down; row++)
            for (int64_t column = -margin.right; column < grid->length + margin.right; column++)
                test_place(self, &sight, statement, (check_offset){row, column});
    }
    check_sight_release(self, &sight);
}
