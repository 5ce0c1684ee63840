/* Laying a rule on a board, as constraints. */
#include "model.h"
#include "statement.h"

#include <string.h>

/* A count's subject weighs as much as all that it sees, so its sum is at most twice the cells. */
void check_may_number(checker *self, const check_board *board) {
    if (board->length * board->height > INT32_MAX / 2)
        check_leave(self, CHECK_STOPPED, "the board has too many cells to number");
}

/* The term that counts `weight` where a cell holds one content. */
static check_term term_for(const check_rule *rule, int64_t cell, int content, int64_t weight) {
    if (rule->depth) return (check_term){check_variable(rule, cell, content), (int32_t)weight};
    return (check_term){(int32_t)cell, (int32_t)(content == CHECK_X ? weight : -weight)};
}

/* The one that counts where it does not. */
static check_term term_against(const check_rule *rule, int64_t cell, int content, int64_t weight) {
    return term_for(rule, cell, content, -weight);
}

int32_t check_copy_at(const check_board *board, const check_pattern *pattern, int64_t row,
                      int64_t column, check_term *terms) {
    const int64_t top = row - pattern->anchor.row, left = column - pattern->anchor.column;
    int32_t size = 0;
    for (const check_mark *mark = pattern->marks; mark < pattern->marks + pattern->mark_count;
         mark++) {
        const int64_t cell = check_cell_at(board, top + mark->row, left + mark->column);
        const int matched = check_matches(mark->kind);
        if (cell < 0 && !(matched & CHECK_NO_CELL)) return -1;
        if (cell < 0 || mark->kind == '+') continue;
        const check_term term = term_against(board->rule, cell, matched & ~CHECK_NO_CELL, 1);
        int32_t same = board->wrap == CHECK_WRAP_NONE ? size : 0;
        while (same < size && terms[same].site != term.site) same++;
        if (same < size && terms[same].weight != term.weight) return -1;
        if (same == size) terms[size++] = term;
    }
    return size;
}

typedef struct laying {
    checker *check;
    const check_board *board;
    check_system system;
    check_sight sight;
} laying;

/* Whether the rows and columns from a top left corner on reach past an open side. */
static bool reaches_out(const check_board *board, int64_t top, int64_t left, int64_t rows,
                        int64_t columns) {
    const unsigned open = board->open_sides;
    return (open & CHECK_TOP && top < 0) || (open & CHECK_LEFT && left < 0) ||
           (open & CHECK_BOTTOM && top + rows > board->height) ||
           (open & CHECK_RIGHT && left + columns > board->length);
}

static void lay_copy(laying *self, const check_pattern *pattern, int64_t row, int64_t column) {
    check_spend(self->check, 8 + 4 * (uint64_t)pattern->mark_count);
    if (reaches_out(self->board, row - pattern->anchor.row, column - pattern->anchor.column,
                    pattern->rows, pattern->columns))
        return;
    check_constraint clause = {.terms = check_terms(self->check, pattern->mark_count)};
    clause.size = check_copy_at(self->board, pattern, row, column, clause.terms);
    if (clause.size >= 0) check_add_constraint(self->check, &self->system, clause);
}

/* Bars the subject at `cell` from seeing from `least` to `most` objects in the present sight. */
static void bar_counts(laying *self, const check_statement *statement, int64_t cell, int64_t least,
                       int64_t most) {
    const check_sight *sight = &self->sight;
    const check_rule *rule = self->board->rule;
    if (most > sight->count) most = sight->count;
    if (least > most) return;
    const int64_t size = sight->count * __builtin_popcount((unsigned)statement->object);
    /* No board gives a higher sum, and to bar those too makes it an inequality. */
    check_constraint count = {check_terms(self->check, size + 1),
                              0,
                              {(int32_t)least, (int32_t)(most == sight->count ? size : most)}};
    const bool is_sure = !rule->depth && statement->object == CHECK_X + CHECK_EMPTY;
    if (is_sure && most < sight->count) return; /* It sees just so many, whatever they hold. */
    if (is_sure) count.barred = (check_range){0, 0};
    for (int64_t k = 0; !is_sure && k < sight->count; k++)
        for (int rest = statement->object; rest; rest &= rest - 1)
            count.terms[count.size++] = term_for(rule, sight->cells[k], rest & -rest, 1);
    /* A cell that is no subject takes the sum past the range. */
    if (statement->subject != CHECK_ANY_CELL && statement->subject != CHECK_NO_CELL)
        count.terms[count.size++] =
            term_against(rule, cell, statement->subject, count.barred.high + 1);
    check_add_constraint(self->check, &self->system, count);
}

static void lay_count(laying *self, const check_statement *statement, check_offset at) {
    const int64_t cell = check_cell_at(self->board, at.down, at.right), reach = statement->reach;
    check_spend(self->check, 8);
    if ((cell < 0) != (statement->subject == CHECK_NO_CELL)) return;
    /* On a larger board, a place near an open side has more in sight. */
    if ((self->board->open_sides && statement->slides) ||
        reaches_out(self->board, at.down - reach, at.right - reach, 2 * reach + 1, 2 * reach + 1))
        return;
    check_look(self->check, &self->sight, statement, at, 0, statement->step_count);
    const check_interval named = check_named_counts(statement, self->sight.count);
    if (statement->is_negated) {
        bar_counts(self, statement, cell, named.least, named.most);
    } else {
        bar_counts(self, statement, cell, 0, named.least - 1);
        bar_counts(self, statement, cell, named.most + 1, self->sight.count);
    }
}

/* The cells of a slider's line all see each other, and so do the two ends of a leap. So all of them
 * but one must be no subject. */
static void lay_lines(laying *self, const check_statement *statement, int step) {
    const int64_t length = self->board->length, size = length * self->board->height;
    const check_sight *sight = &self->sight;
    bool *is_laid = check_alloc(self->check, (size_t)size, sizeof *is_laid);
    for (int64_t cell = 0; cell < size; cell++) {
        const check_offset at = {cell / length, cell % length};
        check_spend(self->check, 8);
        if (is_laid[cell] || check_cell(self->board, at.down, at.right) == '#') continue;
        check_look(self->check, &self->sight, statement, at, step, step + 1 + statement->slides);
        check_constraint line = {
            check_terms(self->check, sight->count + 1), 0, {0, (int32_t)sight->count - 1}};
        line.terms[line.size++] = term_against(self->board->rule, cell, statement->subject, 1);
        for (int64_t k = 0; k < sight->count; k++) {
            line.terms[line.size++] =
                term_against(self->board->rule, sight->cells[k], statement->subject, 1);
            is_laid[sight->cells[k]] = statement->slides;
        }
        check_add_constraint(self->check, &self->system, line);
    }
    check_release(self->check, is_laid);
}

static void lay_statement(laying *self, const check_statement *statement) {
    if (check_keeps_apart(statement)) {
        for (int step = 0; step < statement->step_count; step += 2)
            lay_lines(self, statement, step);
        return;
    }
    const check_offset margin = check_margin(self->board, statement);
    for (int64_t row = -margin.down; row < self->board->height + margin.down; row++)
        for (int64_t column = -margin.right; column < self->board->length + margin.right; column++)
            lay_count(self, statement, (check_offset){row, column});
}

static void *copy_of(checker *self, const void *items, int64_t count, size_t size) {
    void *copy = check_alloc(self, (size_t)count, size);
    return count ? memcpy(copy, items, (size_t)count * size) : copy;
}

static check_system copy_system(checker *self, check_system system) {
    const int64_t count = system.constraint_count, members = system.starts[count];
    system.starts = copy_of(self, system.starts, count + 1, sizeof *system.starts);
    system.members = copy_of(self, system.members, members, sizeof *system.members);
    system.weights = copy_of(self, system.weights, members, sizeof *system.weights);
    system.barred = copy_of(self, system.barred, count, sizeof *system.barred);
    return system;
}

check_system check_lay(checker *self, const check_board *board) {
    if (board->model) return copy_system(self, board->model->system);
    const check_rule *rule = board->rule;
    check_may_number(self, board);
    laying state = {self, board, .system = check_new_system(self, rule->is_general, 1)};
    state.system.site_count = board->length * board->height * (rule->depth ? rule->depth : 1);
    for (int64_t row = 0; row < board->height; row++)
        for (int64_t column = 0; column < board->length; column++)
            for (int64_t n = 0; n < rule->pattern_count; n++)
                lay_copy(&state, &rule->patterns[n], row, column);
    if (rule->statement_count) state.sight = check_sight_new(self, board);
    for (int64_t n = 0; n < rule->statement_count; n++) lay_statement(&state, &rule->statements[n]);
    check_sight_release(self, &state.sight);
    return state.system;
}
