#include "models/encode/ilp_rows.h"

#include "models/encode/legend.h"
#include "models/puzzle/grid.h"
#include "models/puzzle/variables.h"
#include "models/system/constraints.h"

#include <inttypes.h>

gc_row_name gc_name_of_set(const gc_sets *copy) {
    static const char *const directions[] = {"h", "v", "d", "a"};
    const gridcert_rule *rule = copy->board->rule;
    int64_t pattern = copy->pattern - rule->patterns;
    int64_t anchor = gc_flat_index(copy->board->length, copy->row, copy->column);
    if (rule->run) return (gc_row_name){directions[pattern], anchor + 1};
    return (gc_row_name){"s", anchor * (int64_t)rule->pattern_count + pattern + 1};
}

typedef struct walk {
    const gc_program *program;
    gc_row_visitor *visit;
    void *context;
    int64_t constraints, helpers; /* So far. */
} walk;

static void show(const walk *self, gc_program_row row) {
    if (!row.size) row.entries[row.size++] = (gc_coefficient){1, 0};
    self->visit(self->context, &row);
}

/* The row that keeps `sign` times the constraint's sum at or below `most`. `total` gets the
 * greatest sum. */
static gc_program_row bound_sum(const walk *self, const gc_constraint *constraint, int sign,
                                int64_t most, int64_t *total) {
    gc_program_row row = {
        {sign < 0 ? "r" : "b", self->constraints}, self->program->room, 0, GC_AT_MOST, most};
    *total = 0;
    for (; row.size < constraint->size; row.size++) {
        const gc_literal literal = constraint->literals[row.size];
        row.entries[row.size] = (gc_coefficient){literal.site + 1, (int64_t)sign * literal.weight};
        row.right_side -= (int64_t)sign * gc_counted(literal.weight, false);
        *total += abs(literal.weight);
    }
    return row;
}

/* The sum is above the range. Or, where the constraint has a helper and that is 1, below it. */
static gridcert_status take_constraint(void *context, gc_constraint *constraint) {
    walk *self = context;
    const gc_range barred = constraint->barred;
    int64_t total = 0;
    self->constraints++;
    gc_program_row row = bound_sum(self, constraint, -1, -barred.high - 1, &total);
    if (barred.low > 0) {
        const int64_t helper = gc_variable_count(self->program->board) + ++self->helpers;
        row.entries[row.size++] = (gc_coefficient){helper, -barred.high - 1};
        show(self, row);
        row = bound_sum(self, constraint, 1, total, &total);
        row.entries[row.size++] = (gc_coefficient){helper, total - barred.low + 1};
    }
    show(self, row);
    return ferror(self->program->stream) ? GRIDCERT_FAILED : GRIDCERT_OK;
}

/* A failed write is left for the caller to find in the stream. */
static gridcert_status walk_constraints(walk *self, const gridcert_board *board) {
    gc_workspace space;
    gc_workspace_open(&space, self->program->budget, self->program->error);
    const gridcert_status status = gc_lay_constraints(&space, board, take_constraint, self);
    gc_workspace_close(&space);
    return ferror(self->program->stream) ? GRIDCERT_OK : status;
}

/* Without a general rule, the rows are named after their copies. */
gridcert_status gc_program_visit_rule(const gc_program *self, gc_row_visitor *visit,
                                      void *context) {
    walk rows = {self, visit, context, 0, 0};
    if (self->board->rule->is_general) return walk_constraints(&rows, self->board);
    for (gc_sets sets = {.board = self->board}; !ferror(self->stream) && gc_sets_next(&sets);) {
        const int size = sets.set.size;
        for (int k = 0; k < size; k++) self->room[k] = (gc_coefficient){sets.set.cells[k] + 1, 1};
        show(&rows,
             (gc_program_row){gc_name_of_set(&sets), self->room, size, GC_AT_MOST, size - 1});
    }
    return GRIDCERT_OK;
}

bool gc_program_fixes(const gc_program *self, int64_t variable, int *value) {
    const gridcert_board *board = self->board;
    *value = 1;
    if (variable > gc_variable_count(board))
        return variable > gc_variable_count(board) + self->helpers;
    if (board->rule->depth) *value = 0;
    if (board->rule->depth) return !gc_variable_exists(board, variable - 1);
    if (!board->cells) return false;
    *value = board->cells[variable - 1] == GC_X;
    return board->cells[variable - 1] != GC_FREE;
}

gridcert_status gc_program_visit(const gc_program *self, gc_row_visitor *visit, void *context) {
    GC_TRY(gc_program_visit_rule(self, visit, context));
    for (int64_t variable = 1; variable <= self->variables && !ferror(self->stream); variable++) {
        int value = 0;
        if (gc_program_fixes(self, variable, &value))
            visit(context,
                  &(gc_program_row){
                      {"f", variable}, &(gc_coefficient){variable, 1}, 1, GC_EXACTLY, value});
    }
    if (self->has_value_row) visit(context, &self->value);
    return GRIDCERT_OK;
}

static void ignore(void *context, const gc_program_row *row) {
    (void)context;
    (void)row;
}

/* Lays the patterns, and then each statement, as a rule of its own. Each time the constraints on
 * what the cells hold come last. */
static gridcert_status count_constraints(gc_program *self) {
    const gridcert_rule *rule = self->board->rule;
    gridcert_rule part = *rule;
    gridcert_board board = *self->board;
    board.rule = &part;
    part.pattern_count = part.statement_count = 0;
    walk rows = {self, ignore, NULL, 0, 0};
    GC_TRY(walk_constraints(&rows, &board));
    self->holder_constraints = rows.constraints;
    for (size_t k = 0; k <= rule->statement_count; k++) {
        part.pattern_count = k ? 0 : rule->pattern_count;
        part.statement_count = k > 0;
        if (k) part.statements = &rule->statements[k - 1];
        rows.constraints -= self->holder_constraints;
        GC_TRY(walk_constraints(&rows, &board));
        self->ends[k] = rows.constraints - self->holder_constraints;
    }
    self->helpers = rows.helpers;
    return GRIDCERT_OK;
}

/* Without a depth, a hole's variable is in the value too, and is fixed to 0. */
static int64_t gain_of(const gridcert_board *board, int64_t variable) {
    return !board->rule->depth || gc_variable_exists(board, variable) ? gc_gain(board, variable)
                                                                      : 0;
}

int64_t gc_worst_value(const gridcert_board *board) {
    int64_t value = gc_constant(board);
    for (int64_t variable = 0; variable < gc_variable_count(board); variable++)
        if (gc_variable_exists(board, variable) && !gc_meets(board, gc_gain(board, variable), 0))
            value += gc_gain(board, variable);
    return value;
}

/* Not every reader takes a constant in the objective, so that has a variable. */
static void set_value(gc_program *self, int64_t target) {
    const gridcert_board *board = self->board;
    const gc_goal goal = board->rule->goal;
    const int64_t constant = gc_constant(board);
    gc_program_row *row = &self->value;
    row->name.stem = goal.is_fewest ? "most" : "least";
    row->sense = goal.is_fewest ? GC_AT_MOST : GC_AT_LEAST;
    row->right_side = target;
    for (; row->size < gc_variable_count(board); row->size++)
        row->entries[row->size] = (gc_coefficient){row->size + 1, gain_of(board, row->size)};
    self->variables = gc_variable_count(board) + self->helpers;
    if (constant) row->entries[row->size++] = (gc_coefficient){++self->variables, constant};
}

gridcert_status gc_program_start(gc_program *self, int64_t target) {
    const gridcert_board *board = self->board;
    const size_t room = (size_t)gc_variable_count(board) + 1;
    self->room = malloc(room * sizeof *self->room);
    self->value.entries = malloc(room * sizeof *self->value.entries);
    if (!self->room || !self->value.entries) return gc_out_of_memory(self->error);
    if (board->rule->is_general) GC_TRY(count_constraints(self));
    set_value(self, target);
    /* Readers refuse a program with no row, so one that has no other gets that of the value. */
    const bool has_rows =
        board->rule->is_general
            ? self->ends[board->rule->statement_count] + self->holder_constraints > 0
            : gc_sets_next(&(gc_sets){.board = board});
    self->has_value_row = !has_rows || !gc_meets(board, gc_worst_value(board), target);
    return GRIDCERT_OK;
}

void gc_program_release(gc_program *self) {
    free(self->room);
    free(self->value.entries);
}

static void name_rows(const gc_program *self, char mark) {
    const gridcert_rule *rule = self->board->rule;
    for (size_t k = 0; k <= rule->statement_count; k++) {
        const int64_t first = k ? self->ends[k - 1] + 1 : 1;
        char text[GC_STATEMENT_SIZE];
        if (first <= self->ends[k])
            fprintf(self->stream, "%c Constraints %" PRId64 " to %" PRId64 ": %s\n", mark, first,
                    self->ends[k], gc_rule_part_text(rule, k, text));
    }
    const int64_t last = self->ends[rule->statement_count];
    if (self->holder_constraints)
        fprintf(self->stream,
                "%c Constraints %" PRId64 " to %" PRId64 ": each cell holds one thing\n", mark,
                last + 1, last + self->holder_constraints);
}

void gc_program_write_legend(const gc_program *self, char mark) {
    const gridcert_board *board = self->board;
    FILE *stream = self->stream;
    if (board->rule->is_general) {
        gc_write_puzzle_legend(board, mark, stream);
        name_rows(self, mark);
    } else {
        fprintf(stream, "%c The most Xs ", mark);
        gc_write_surface(board->length, board->height, board->wrap, stream);
        gc_write_forbidden(board->rule->run, board->wrap, stream);
    }
    gc_write_variable_legend(board, mark, "x", stream);
    const int64_t last_helper = gc_variable_count(board) + self->helpers;
    if (self->helpers)
        fprintf(stream,
                "%c x%" PRId64 " to x%" PRId64 " each choose one of the two rows of a constraint\n",
                mark, gc_variable_count(board) + 1, last_helper);
    if (self->variables > last_helper)
        fprintf(stream, "%c x%" PRId64 " is always 1\n", mark, self->variables);
}
