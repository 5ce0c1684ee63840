#include "models/system/constraints.h"

#include "models/puzzle/model.h"
#include "models/puzzle/normal.h"
#include "models/puzzle/sight.h"
#include "models/puzzle/variables.h"
#include "models/system/linear.h"

#include <assert.h>

enum { WORK_PER_MARK = 8 };

typedef struct laying {
    gc_workspace *space;
    const gridcert_board *board;
    gc_constraint_taker *take;
    void *context;
    gc_sight sight;
    gc_literal *literals;
    size_t room;
} laying;

/* The literal that counts `weight` where a cell holds one content; or if that is negative, where it
 * does not. */
static gc_literal literal_of(const laying *self, int64_t cell, int content, int32_t weight) {
    const gridcert_rule *rule = self->board->rule;
    if (rule->depth) return (gc_literal){gc_variable_of(rule, cell, content), weight};
    return (gc_literal){(int32_t)cell, content == GC_HAS_X ? weight : -weight};
}

static gridcert_status hand_over(laying *self, gc_constraint constraint) {
    GC_TRY(gc_workspace_spend(self->space, (uint64_t)constraint.size * WORK_PER_MARK));
    gc_constraint_sort(&constraint);
    return gc_constraint_simplify(&constraint) ? self->take(self->context, &constraint)
                                               : GRIDCERT_OK;
}

static bool reaches_out(const gridcert_board *board, gridcert_window box) {
    const unsigned passed = (box.row < 0 ? GC_TOP : 0U) | (box.column < 0 ? GC_LEFT : 0U) |
                            (box.row + box.rows > board->height ? GC_BOTTOM : 0U) |
                            (box.column + box.columns > board->length ? GC_RIGHT : 0U);
    return passed & board->open_sides;
}

/* Marks that want one cell to hold both things give a clause that always holds. */
static gridcert_status lay_copy(laying *self, const gc_pattern *pattern, gridcert_position at) {
    const gc_mark anchor = pattern->marks[pattern->anchor];
    const gridcert_window box = {at.row - anchor.row, at.column - anchor.column, pattern->rows,
                                 pattern->columns};
    GC_TRY(gc_workspace_spend(self->space, WORK_PER_MARK));
    if (reaches_out(self->board, box)) return GRIDCERT_OK;
    gc_literal literals[GRIDCERT_MAX_PATTERN_MARKS];
    gc_constraint clause = {.literals = literals};
    for (const gc_mark *mark = pattern->marks; mark < pattern->marks + pattern->mark_count;
         mark++) {
        const int64_t cell =
            gc_cell_at(self->board, box.row + mark->row, box.column + mark->column);
        const int matched = gc_matches(mark->kind);
        if (cell < 0 && !(matched & GC_NO_CELL)) return GRIDCERT_OK;
        if (cell >= 0 && matched != GC_ANY_CELL)
            literals[clause.size++] = literal_of(self, cell, matched & ~GC_NO_CELL, -1);
    }
    return hand_over(self, clause);
}

static int32_t kinds_seen(const gc_statement *statement) {
    return __builtin_popcount((unsigned)statement->object);
}

/* Also makes room for a literal for each object in sight, and one more. */
static gridcert_status look(laying *self, gridcert_position from, int first, int end) {
    if (!gc_look(&self->sight, from, first, end)) return gc_out_of_memory(self->space->error);
    const size_t size = self->sight.cells.count * (size_t)kinds_seen(self->sight.statement);
    if (size >= self->room) {
        self->room = 2 * size + 1;
        GC_RESIZE(self->space, self->literals, self->literals, self->room);
    }
    return gc_workspace_spend(self->space, self->sight.cells.count * WORK_PER_MARK);
}

/* Bars the subject at `cell` from seeing so many objects. A cell that is no subject has the weight
 * to take the sum past that range. */
static gridcert_status bar_counts(laying *self, int64_t cell, gc_interval counts) {
    const gc_statement *statement = self->sight.statement;
    const int32_t in_sight = (int32_t)self->sight.cells.count;
    if (counts.most > in_sight) counts.most = in_sight;
    if (counts.least > counts.most) return GRIDCERT_OK;
    gc_constraint count = {.literals = self->literals};
    if (self->board->rule->depth || statement->object != GC_HAS_X + GC_HAS_EMPTY) {
        for (int32_t k = 0; k < in_sight; k++)
            for (int rest = statement->object; rest; rest &= rest - 1)
                count.literals[count.size++] =
                    literal_of(self, self->sight.cells.items[k], rest & -rest, 1);
        /* No board gives a higher sum, and to bar those too makes it an inequality. */
        count.barred = (gc_range){(int32_t)counts.least,
                                  counts.most == in_sight ? count.size : (int32_t)counts.most};
    } else if (counts.most < in_sight) {
        return GRIDCERT_OK;
    }
    if (statement->subject != GC_ANY_CELL && statement->subject != GC_NO_CELL)
        count.literals[count.size++] =
            literal_of(self, cell, statement->subject, -count.barred.high - 1);
    return hand_over(self, count);
}

static gridcert_status lay_count(laying *self, gridcert_position at) {
    const gc_statement *statement = self->sight.statement;
    const int64_t cell = gc_cell_at(self->board, at.row, at.column),
                  reach = self->sight.steps.reach;
    const gridcert_window box = {at.row - reach, at.column - reach, 2 * reach + 1, 2 * reach + 1};
    GC_TRY(gc_workspace_spend(self->space, WORK_PER_MARK));
    if ((cell < 0) != (statement->subject == GC_NO_CELL)) return GRIDCERT_OK;
    if ((self->board->open_sides && gc_slides(statement)) || reaches_out(self->board, box))
        return GRIDCERT_OK;
    GC_TRY(look(self, at, 0, self->sight.steps.count));
    const int64_t in_sight = (int64_t)self->sight.cells.count;
    const gc_interval named = gc_named_counts(statement, in_sight);
    if (statement->is_negated) return bar_counts(self, cell, named);
    GC_TRY(bar_counts(self, cell, (gc_interval){0, named.least - 1}));
    return bar_counts(self, cell, (gc_interval){named.most + 1, in_sight});
}

/* One constraint for each line of a slider along a step, or for each leap: all of its cells but one
 * are no subject. */
static gridcert_status lay_lines(laying *self, int step) {
    const gridcert_board *board = self->board;
    const gc_statement *statement = self->sight.statement;
    bool *is_laid = NULL;
    GC_TAKE(self->space, is_laid, gc_area(board));
    for (int64_t cell = 0; cell < gc_area(board); cell++) {
        GC_TRY(gc_workspace_spend(self->space, 1));
        if (is_laid[cell] || (board->cells && board->cells[cell] == GC_HOLE)) continue;
        GC_TRY(look(self, (gridcert_position){cell / board->length, cell % board->length}, step,
                    step + 1 + gc_slides(statement)));
        const int32_t others = (int32_t)self->sight.cells.count;
        self->literals[others] = literal_of(self, cell, statement->subject, -1);
        for (int32_t k = 0; k < others; k++) {
            self->literals[k] =
                literal_of(self, self->sight.cells.items[k], statement->subject, -1);
            is_laid[self->sight.cells.items[k]] = gc_slides(statement);
        }
        GC_TRY(hand_over(self, (gc_constraint){self->literals, others + 1, {0, others - 1}}));
    }
    gc_workspace_release(self->space, is_laid);
    return GRIDCERT_OK;
}

static gridcert_status lay_statement(laying *self, const gc_statement *statement) {
    const gridcert_board *board = self->board;
    gc_sight_aim(&self->sight, statement);
    if (gc_keeps_apart(statement)) {
        for (int step = 0; step < self->sight.steps.count; step += 2) GC_TRY(lay_lines(self, step));
        return GRIDCERT_OK;
    }
    const gridcert_position margin = self->sight.margin;
    for (int64_t row = -margin.row; row < board->height + margin.row; row++)
        for (int64_t column = -margin.column; column < board->length + margin.column; column++)
            GC_TRY(lay_count(self, (gridcert_position){row, column}));
    return GRIDCERT_OK;
}

/* What takes the constraints on the variables of a board in normal form. */
typedef struct exchange {
    const gridcert_board *board;
    gc_constraint_taker *take;
    void *context;
} exchange;

static gridcert_status take_exchanged(void *context, gc_constraint *constraint) {
    const exchange *self = context;
    for (gc_literal *literal = constraint->literals;
         literal < constraint->literals + constraint->size; literal++)
        if (gc_is_exchanged(self->board, literal->site)) literal->weight = -literal->weight;
    return self->take(self->context, constraint);
}

gridcert_status gc_lay_constraints(gc_workspace *space, const gridcert_board *board,
                                   gc_constraint_taker *take, void *context) {
    assert(gc_area(board) <= GRIDCERT_MAX_CELLS);
    const gridcert_rule *rule = board->rule;
    if (rule->depth && board->stands_for)
        return gc_lay_constraints(space, gc_given_board(board), take_exchanged,
                                  &(exchange){board, take, context});
    if (board->model) return gc_lay_rows(space, board, take, context);
    laying self = {space, board, take, context, .sight.board = board};
    for (int64_t row = 0; rule->pattern_count && row < board->height; row++)
        for (int64_t column = 0; column < board->length; column++)
            for (size_t k = 0; k < rule->pattern_count; k++)
                GC_TRY(lay_copy(&self, &rule->patterns[k], (gridcert_position){row, column}));
    gridcert_status status = GRIDCERT_OK;
    for (size_t k = 0; k < rule->statement_count && !status; k++)
        status = lay_statement(&self, &rule->statements[k]);
    free(self.sight.cells.items);
    gc_workspace_release(space, self.literals);
    return status || !rule->depth ? status : gc_lay_holders(space, board, take, context);
}

/* Round a wrap, a line can pass through every cell. */
static uint64_t literals_per_cell(const gridcert_board *board, const gc_statement *statement) {
    const uint64_t steps = (uint64_t)gc_steps_of(statement, board->rule->lattice).count *
                           (uint64_t)(board->rule->depth ? kinds_seen(statement) : 1);
    if (gc_keeps_apart(statement)) return gc_slides(statement) ? steps / 2 : steps;
    if (!gc_slides(statement)) return 2 * (steps + 1);
    const bool is_even = !board->wrap || board->length == board->height;
    const uint64_t line = (uint64_t)(is_even ? gc_longer_side(board) : gc_area(board));
    return steps * line + 2;
}

uint64_t gc_literals_at_most(const gridcert_board *board) {
    const gridcert_rule *rule = board->rule;

    if (rule->depth) board = gc_given_board(board);
    if (board->model) return 2 * (board->model->summands.count + board->model->rows.count);
    uint64_t each = 4 * (uint64_t)rule->holders;
    for (size_t k = 0; k < rule->pattern_count; k++) {
        const gc_pattern *pattern = &rule->patterns[k];
        const bool fits = pattern->rows <= board->height && pattern->columns <= board->length;
        if (fits || board->wrap || rule->has_star) each += (uint64_t)pattern->mark_count;
    }
    for (size_t k = 0; k < rule->statement_count; k++)
        each += literals_per_cell(board, &rule->statements[k]);
    return each * (uint64_t)gc_area(board);
}

gc_site gc_site_for(const gridcert_board *board, int64_t cell) {
    const gridcert_position at = gc_variable_place(gc_given_board(board), cell);
    return (gc_site){(int32_t)at.row, (int32_t)at.column, gc_worth(board, cell), (int32_t)cell};
}
