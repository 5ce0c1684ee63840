#include "models/system/linear.h"

#include "models/puzzle/model.h"
#include "models/puzzle/variables.h"

enum { WORK_PER_SUMMAND = 16, WORK_PER_MARK = 8 };

typedef struct laying {
    gc_workspace *space;
    const gridcert_board *board;
    gc_constraint_taker *take;
    void *context;
    gc_literal *literals; /* Room for any one sum. */
    gc_summand *summands; /* Likewise. */
    bool *exists;         /* By variable. */
} laying;

/* Keeps `sign` times the sum at `least` or above. A constraint counts from the lowest sum. */
static gridcert_status lay_inequality(const laying *self, const gc_summand *summands, size_t size,
                                      int32_t sign, int64_t least) {
    gc_constraint made = {.literals = self->literals};
    int64_t total = 0;
    for (size_t k = 0; k < size; k++) {
        const int32_t weight = sign * summands[k].coefficient;
        if (weight) made.literals[made.size++] = (gc_literal){summands[k].variable, weight};
        least += gc_counted(weight, false);
        total += abs(weight);
    }
    GC_TRY(gc_workspace_spend(self->space, (size + 1) * WORK_PER_SUMMAND));
    if (least <= 0) return GRIDCERT_OK;
    made.barred.high = (int32_t)(least > total ? total : least - 1);
    gc_constraint_sort(&made);
    return gc_constraint_simplify(&made) ? self->take(self->context, &made) : GRIDCERT_OK;
}

static gridcert_status lay_sum(const laying *self, const gc_summand *summands, size_t size,
                               int64_t least, int64_t most) {
    GC_TRY(lay_inequality(self, summands, size, 1, least));
    return lay_inequality(self, summands, size, -1, -most);
}

gridcert_status gc_lay_rows(gc_workspace *space, const gridcert_board *board,
                            gc_constraint_taker *take, void *context) {
    const gc_model *model = board->model;
    laying self = {space, board, take, .context = context};
    GC_TAKE(space, self.literals, board->length);
    for (size_t n = 0, start = 0; n < model->rows.count; start = model->rows.items[n++].end) {
        const gc_linear_row *row = &model->rows.items[n];
        GC_TRY(lay_sum(&self, start < row->end ? &model->summands.items[start] : NULL,
                       row->end - start, row->least, row->most));
    }
    gc_workspace_release(space, self.literals);
    return GRIDCERT_OK;
}

/* Lists the pieces and the tiles of `letters` that would lie on the cell, and returns how many. */
static size_t list_holders(const laying *self, int64_t cell, int letters) {
    const gridcert_board *board = self->board;
    const gridcert_rule *rule = board->rule;
    const int64_t row = cell / board->length, column = cell % board->length;
    size_t size = 0;
    for (size_t n = 0; n < rule->tile_count; n++) {
        const gc_mark *marks = rule->tiles[n].marks;
        for (int k = 0; k < rule->tiles[n].mark_count && gc_matches(marks->kind) & letters; k++) {
            const int64_t first = gc_cell_at(board, row - marks[k].row + marks->row,
                                             column - marks[k].column + marks->column);
            const int64_t variable = first * rule->depth + (int64_t)n;
            if (first >= 0 && self->exists[variable])
                self->summands[size++] = (gc_summand){(int32_t)variable, 1};
        }
    }
    for (int rest = letters & rule->pieces; rest; rest &= rest - 1)
        self->summands[size++] = (gc_summand){gc_variable_of(rule, cell, rest & -rest), 1};
    return size;
}

static gridcert_status lay_cell(const laying *self, int64_t cell, char given) {
    const gridcert_rule *rule = self->board->rule;
    const bool names_empty = rule->named & GC_HAS_EMPTY;
    size_t size = list_holders(self, cell, rule->letters);
    if (names_empty)
        self->summands[size++] = (gc_summand){gc_variable_of(rule, cell, GC_HAS_EMPTY), 1};
    GC_TRY(lay_sum(self, self->summands, size, names_empty, 1));
    for (int rest = rule->named & rule->letters & ~rule->pieces; rest; rest &= rest - 1) {
        size = list_holders(self, cell, rest & -rest);
        self->summands[size++] = (gc_summand){gc_variable_of(rule, cell, rest & -rest), -1};
        GC_TRY(lay_sum(self, self->summands, size, 0, 0));
    }
    if (given == GC_FREE) return GRIDCERT_OK;
    const bool is_taken = given != GC_KEPT_EMPTY;
    size = list_holders(self, cell, is_taken ? gc_content_of(given) : rule->letters);
    return lay_sum(self, self->summands, size, is_taken, is_taken);
}

gridcert_status gc_lay_holders(gc_workspace *space, const gridcert_board *board,
                               gc_constraint_taker *take, void *context) {
    const gridcert_rule *rule = board->rule;
    laying self = {space, board, take, .context = context};
    GC_TAKE(space, self.literals, rule->holders);
    GC_TAKE(space, self.summands, rule->holders);
    GC_TAKE(space, self.exists, gc_variable_count(board));
    for (int64_t variable = 0; variable < gc_variable_count(board); variable++) {
        self.exists[variable] = gc_variable_exists(board, variable);
        GC_TRY(gc_workspace_spend(space, WORK_PER_MARK * (uint64_t)(rule->holders / rule->depth)));
    }
    for (int64_t cell = 0; cell < gc_area(board); cell++) {
        const char given = board->cells ? board->cells[cell] : (char)GC_FREE;
        GC_TRY(gc_workspace_spend(space, WORK_PER_MARK * (uint64_t)rule->holders));
        if (given != GC_HOLE) GC_TRY(lay_cell(&self, cell, given));
    }
    gc_workspace_release(space, self.literals);
    gc_workspace_release(space, self.summands);
    gc_workspace_release(space, self.exists);
    return GRIDCERT_OK;
}
