#include "models/puzzle/normal.h"

#include "models/base/error.h"
#include "models/puzzle/sight.h"
#include "models/puzzle/variables.h"

#include <stdlib.h>
#include <string.h>

static char exchanged_kind(char kind) {
    static const char kinds[] = {GC_MARK_X, GC_MARK_EMPTY, GC_MARK_STAR, GC_MARK_DASH,
                                 GC_MARK_PLUS};
    size_t k = 0;
    while (gc_matches(kinds[k]) != gc_exchanged(gc_matches(kind))) k++;
    return kinds[k];
}

/* The patterns keep their order, by which a certificate numbers their copies. */
static gridcert_rule *general_rule(const gridcert_rule *given, bool is_exchanged) {
    gridcert_rule *rule = gc_rule_make(given, GC_NO_TURNS);
    if (!rule) return NULL;
    rule->is_general = true;
    rule->run = 0;
    for (size_t k = 0; is_exchanged && k < rule->pattern_count; k++) {
        gc_pattern *pattern = (gc_pattern *)&rule->patterns[k];
        for (int n = 0; n < pattern->mark_count; n++)
            pattern->marks[n].kind = exchanged_kind(pattern->marks[n].kind);
    }
    for (size_t k = 0; is_exchanged && k < rule->statement_count; k++) {
        gc_statement *statement = (gc_statement *)&rule->statements[k];
        statement->subject = gc_exchanged(statement->subject);
        statement->object = gc_exchanged(statement->object);
    }
    return rule;
}

/* Whether a statement asks just for an empty cell in sight. */
static bool needs_a_blank(const gc_statement *statement, int steps) {
    for (int in_sight = 0; in_sight <= steps; in_sight++)
        for (int xs = 0; xs <= in_sight; xs++) {
            const int count = (statement->object & GC_HAS_X ? xs : 0) +
                              (statement->object & GC_HAS_EMPTY ? in_sight - xs : 0);
            if (gc_allows(statement, count, in_sight) != (xs < in_sight)) return false;
        }
    return true;
}

static gc_mark mark_at(gridcert_position at, gc_mark_kind kind) {
    return (gc_mark){(int8_t)at.row, (int8_t)at.column, (char)kind};
}

/* Writes the patterns of Xs that say just what a statement says, and returns their number; or 0 if
 * there are none. */
static size_t spell_out(const gridcert_board *board, const gc_statement *statement,
                        gc_pattern *patterns) {
    const gc_steps steps = gc_steps_of(statement, board->rule->lattice);
    if (gc_slides(statement) || !gc_lands_apart(board, statement) ||
        !(statement->subject & GC_HAS_X))
        return 0;
    const gc_mark centre = {0, 0, statement->subject == GC_HAS_X ? GC_MARK_X : GC_MARK_PLUS};
    if (gc_keeps_apart(statement)) {
        for (int k = 0; k < steps.count; k++)
            patterns[k] = (gc_pattern){.mark_count = 2,
                                       .marks = {centre, mark_at(steps.offsets[k], GC_MARK_X)}};
        return (size_t)steps.count;
    }
    if (2 * steps.reach >= GRIDCERT_MAX_PATTERN_SIDE || !needs_a_blank(statement, steps.count))
        return 0;
    *patterns = (gc_pattern){.mark_count = 1, .marks = {centre}};
    for (int k = 0; k < steps.count; k++)
        patterns->marks[patterns->mark_count++] = mark_at(steps.offsets[k], GC_MARK_STAR);
    return 1;
}

static bool is_of_xs(const gc_pattern *pattern) {
    for (int k = 0; k < pattern->mark_count; k++)
        if (!(gc_matches(pattern->marks[k].kind) & GC_HAS_X)) return false;
    return true;
}

/* Leaves `*made` NULL if patterns of Xs cannot say what the rule says. */
static gridcert_status find_patterns(const gridcert_board *board, gridcert_rule **made,
                                     gridcert_error *error) {
    const gridcert_rule *rule = board->rule;
    gc_pattern *patterns = malloc(
        (rule->pattern_count + rule->statement_count * GC_MOST_STEPS + 1) * sizeof *patterns);
    if (!patterns) return gc_out_of_memory(error);
    size_t count = 0;
    bool can = true;
    for (; count < rule->pattern_count && can; count++) {
        patterns[count] = rule->patterns[count];
        can = is_of_xs(&patterns[count]);
    }
    for (size_t k = 0; k < rule->statement_count && can; k++) {
        const size_t added = spell_out(board, &rule->statements[k], patterns + count);
        count += added;
        can = added > 0;
    }
    can &= count > 0 && count <= GRIDCERT_MAX_PATTERNS;
    if (can) *made = gc_rule_new(patterns, count);
    free(patterns);
    return can && !*made ? gc_out_of_memory(error) : GRIDCERT_OK;
}

static bool keeps_a_cell_empty(const gridcert_board *board) {
    return board->cells && memchr(board->cells, GC_KEPT_EMPTY, (size_t)gc_area(board));
}

/* The seams must be as thick as the given rule needs. */
static gridcert_board stored_size(const gridcert_board *board) {
    const gridcert_board *given = gc_given_board(board);
    gridcert_board stored = *board;
    if (board->cells || !gc_may_stretch(given)) return stored;
    stored.length = gc_cut_down(given).length;
    stored.height = gc_cut_down(given).height;
    return stored;
}

gc_stretch gc_uniform_board(const gridcert_board *board, bool is_full) {
    const gridcert_board stored = stored_size(board);
    const gc_stretch made = {gc_placement_new(&stored),
                             .columns = {0, stored.length < board->length},
                             .rows = {0, stored.height < board->height}};
    for (int64_t k = 0; is_full && made.stored && k < gc_area(&stored); k++)
        if (!board->cells || board->cells[k] == GC_FREE) made.stored->cells[k] = GC_X;
    return made;
}

gridcert_status gc_is_uniform_legal(const gridcert_board *board, bool is_full,
                                    const gc_budget *budget, bool *is_legal,
                                    gridcert_error *error) {
    const gridcert_board stored = stored_size(board);
    *is_legal = false;
    if (gc_area(&stored) > GRIDCERT_MAX_CELLS) return GRIDCERT_OK;
    gridcert_placement *uniform = gc_uniform_board(board, is_full).stored;
    if (!uniform) return gc_out_of_memory(error);
    const gridcert_status status = gc_check_legal(&stored, uniform->cells, budget, NULL, error);
    free(uniform);
    *is_legal = status == GRIDCERT_OK;
    return status == GRIDCERT_FAILED ? status : GRIDCERT_OK;
}

/* Under patterns of Xs, only a `+` can give a set with no cell. */
static gridcert_status test_blank(const gridcert_board *board, const gc_budget *budget,
                                  bool *is_legal, gridcert_error *error) {
    if (board->rule->is_general || (board->cells && board->rule->has_plus))
        return gc_is_uniform_legal(board, false, budget, is_legal, error);
    *is_legal = board->cells || !gc_has_empty_set(board);
    return GRIDCERT_OK;
}

static gridcert_status exchange_cells(gc_normal *self, gridcert_error *error) {
    const gridcert_board *given = self->given;
    char *cells = self->general.cells = self->own_cells = malloc((size_t)gc_area(given));
    if (!cells) return gc_out_of_memory(error);
    for (int64_t k = 0; k < gc_area(given); k++) {
        cells[k] = given->cells[k];
        if (cells[k] == GC_X || cells[k] == GC_KEPT_EMPTY) cells[k] ^= GC_X ^ GC_KEPT_EMPTY;
    }
    return GRIDCERT_OK;
}

/* No board gains more than if every cell gained as much as any can. */
static int64_t ceiling_of(const gc_normal *self, const bool *is_used) {
    const gridcert_board *given = self->given;
    if (given->model || !self->unit) return self->total;
    const int64_t way = self->unit < 0 ? -1 : 1, cells = gridcert_board_describe(given).cells;
    int64_t most = 0;
    for (int slot = 0; slot < given->rule->depth; slot++) {
        const gc_pattern *tile = gc_tile_of(given->rule, slot);
        const int64_t gain = way * gc_gain(given, slot) * cells / (tile ? tile->mark_count : 1);
        if (is_used[slot] && gain > most) most = gain;
    }
    const int64_t ceiling = (gc_constant(given) + way * most - self->base) / self->unit;
    return ceiling < self->total ? ceiling : self->total;
}

/* The limit of gc_most_cells keeps this short, so it need not heed the budget. */
static gridcert_status open_variables(gc_normal *self, gridcert_error *error) {
    const gridcert_board *given = self->given;
    const int64_t count = gc_variable_count(given), depth = given->rule->depth;
    const int64_t way = given->rule->goal.is_fewest ? -1 : 1;
    char *cells = self->own_cells = malloc((size_t)count);
    if (!cells) return gc_out_of_memory(error);
    self->board = self->general = (gridcert_board){given->length * depth, given->height,
                                                   given->rule, cells, .stands_for = self};
    self->base = gc_constant(given);
    bool is_used[GRIDCERT_MAX_PATTERNS + GC_LETTERS + 1] = {false};
    for (int64_t variable = 0; variable < count; variable++) {
        cells[variable] = gc_variable_exists(given, variable) ? GC_FREE : GC_HOLE;
        if (cells[variable] == GC_HOLE) continue;
        const int64_t gain = gc_gain(given, variable);
        is_used[variable % depth] = true;
        if (self->unit != 1) self->unit = gc_common_divisor(gain, self->unit);
        if (way * gain < 0) self->base += gain;
        self->total += llabs(gain);
    }
    if (self->unit) self->total /= self->unit;
    self->unit *= way;
    self->ceiling = ceiling_of(self, is_used);
    return GRIDCERT_OK;
}

static void weigh_cells(gc_normal *self) {
    const gc_goal goal = self->given->rule->goal;
    self->is_exchanged = goal.is_fewest ? goal.per_x > goal.per_empty : goal.per_x < goal.per_empty;
    self->total = gridcert_board_describe(self->given).cells;
    self->base = (self->is_exchanged ? goal.per_x : goal.per_empty) * self->total;
    self->unit = self->is_exchanged ? goal.per_empty - goal.per_x : goal.per_x - goal.per_empty;
}

gridcert_status gc_normal_open(gc_normal *self, const gridcert_board *given,
                               const gc_budget *budget, gridcert_error *error) {
    static const double grace_seconds = 0.1;
    const gc_budget graced = gc_budget_graced(*budget, grace_seconds);
    *self = (gc_normal){given, *given, *given, .is_blank_legal = false};
    if (given->rule->depth) return open_variables(self, error);
    if (!given->rule->is_general && !keeps_a_cell_empty(given)) {
        GC_TRY(test_blank(given, &graced, &self->is_blank_legal, error));
        if (self->is_blank_legal) return GRIDCERT_OK;
    }

    weigh_cells(self);
    self->general.stands_for = self;
    self->general.rule = self->own_rules[0] = general_rule(given->rule, self->is_exchanged);
    if (!self->general.rule) return gc_out_of_memory(error);
    if (self->is_exchanged && given->cells) GC_TRY(exchange_cells(self, error));
    self->board = self->general;
    if (gc_is_giant_triangle(given)) return GRIDCERT_OK;
    GC_TRY(test_blank(&self->general, &graced, &self->is_blank_legal, error));
    if (!self->is_blank_legal || keeps_a_cell_empty(&self->general)) return GRIDCERT_OK;
    GC_TRY(find_patterns(&self->general, &self->own_rules[1], error));
    if (self->own_rules[1]) self->board.rule = self->own_rules[1];
    return GRIDCERT_OK;
}

void gc_normal_close(gc_normal *self) {
    gridcert_rule_free(self->own_rules[0]);
    gridcert_rule_free(self->own_rules[1]);
    free(self->own_cells);
}

int64_t gc_blank_count(const gridcert_board *board) {
    if (board->stands_for && !board->stands_for->is_blank_legal) return GC_NO_BOARD;
    int64_t count = 0;
    for (int64_t k = 0; board->cells && k < gc_area(board); k++) count += board->cells[k] == GC_X;
    return count;
}

int64_t gc_value_of(const gridcert_board *board, int64_t xs) {
    const gc_normal *normal = board->stands_for;
    if (xs < 0) return GRIDCERT_NO_VALUE;
    if (!normal) return xs;
    if (xs > normal->total) xs = normal->total;
    /* The value fits in 63 bits, though the product may not. */
    return (int64_t)((uint64_t)normal->base + (uint64_t)normal->unit * (uint64_t)xs);
}

void gc_restate_bounds(const gridcert_board *board, int64_t *lower, int64_t *upper) {
    const int64_t found = gc_value_of(board, *lower), bound = gc_value_of(board, *upper);
    const bool is_fewest = gc_given_board(board)->rule->goal.is_fewest;
    *lower = is_fewest ? bound : found;
    *upper = is_fewest ? found : bound;
}

bool gc_is_exchanged(const gridcert_board *board, int64_t cell) {
    const gc_normal *normal = board->stands_for;
    if (!normal || !board->rule->depth) return normal && normal->is_exchanged;
    return gc_gain(normal->given, cell) * normal->unit < 0;
}

int32_t gc_worth(const gridcert_board *board, int64_t cell) {
    const gc_normal *normal = board->stands_for;
    if (!board->rule->depth) return 1;
    if (!normal->unit || board->cells[cell] == GC_HOLE) return 0;
    return (int32_t)llabs(gc_gain(normal->given, cell) / normal->unit);
}

int64_t gc_placement_worth(const gridcert_board *board, const gridcert_placement *placement) {
    if (!board->rule->depth) return gc_placement_count(placement);
    int64_t worth = 0;
    for (int64_t k = 0; k < gc_area(board); k++)
        worth += placement->cells[k] == GC_X ? gc_worth(board, k) : 0;
    return worth;
}

void gc_restate_cells(const gridcert_board *board, int64_t first, char *cells, int64_t count) {
    for (int64_t k = 0; board->stands_for && k < count; k++)
        if (cells[k] != GC_HOLE && gc_is_exchanged(board, first + k))
            cells[k] = cells[k] == GC_X ? GC_FREE : GC_X;
}

gridcert_placement *gc_given_placement(const gridcert_board *board,
                                       const gridcert_placement *normal) {
    gridcert_placement *values = gc_placement_copy(normal);
    if (values) gc_restate_cells(board, 0, values->cells, gc_area(board));
    if (!values || !board->rule->depth) return values;
    gridcert_placement *given = gc_placement_of(gc_given_board(board), values->cells);
    free(values);
    return given;
}

gridcert_placement *gc_normal_placement(const gridcert_board *board,
                                        const gridcert_placement *given) {
    gridcert_placement *normal = gc_placement_new(board);
    if (!normal) return NULL;
    for (int64_t k = 0; k < gc_area(board); k++)
        if (normal->cells[k] != GC_HOLE) normal->cells[k] = GC_FREE;
    if (gc_find_ones(gc_given_board(board), given, normal->cells, &(gc_set){0}, NULL)) {
        free(normal);
        return NULL;
    }
    gc_restate_cells(board, 0, normal->cells, gc_area(board));
    return normal;
}
