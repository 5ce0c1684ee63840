/* Making a board. */
#include "models/base/error.h"
#include "models/base/file.h"
#include "models/puzzle/drawing.h"
#include "models/puzzle/grid.h"
#include "models/puzzle/model.h"
#include "models/puzzle/variables.h"

#include <gridcert/board.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static gridcert_status check_side(const char *what, int64_t side, gridcert_error *error) {
    if (side >= 1 && side <= GRIDCERT_MAX_SIDE) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "the %s must be from 1 to %d, not %" PRId64, what,
                   GRIDCERT_MAX_SIDE, side);
}

static gridcert_status check_wrap(gridcert_wrap wrap, gridcert_error *error) {
    if ((unsigned)wrap <= GRIDCERT_WRAP_BOTH) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no wrap %d", (int)wrap);
}

static gridcert_status refuse_fixed_cells(const gc_sets *full, gridcert_error *error) {
    gridcert_error cells = {""};
    for (int k = 0; k < full->set.size; k++) {
        gridcert_position at = gc_flat_position(full->board->length, full->set.cells[k]);
        gc_describe(&cells, "%s (%" PRId64 ", %" PRId64 ")", cells.message, at.row, at.column);
    }
    if (full->board->rule->run == full->set.size)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the required Xs already form a run of %d, at%s as (row, column) from 0",
                       full->set.size, cells.message);
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "the cells that are drawn already match a pattern, at%s as (row, column) from 0",
                   cells.message);
}

/* A worth is a gain's size, in the greatest unit that divides them all. */
static gridcert_status check_model_fits(const gridcert_board *board, gridcert_error *error) {
    const gridcert_rule *rule = board->rule;
    if (gc_area(board) > gc_most_cells(board))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%" PRId64 " by %" PRId64 " cells are past the limit of %" PRId64
                       " for these pieces and tiles%s",
                       board->length, board->height, gc_most_cells(board),
                       board->wrap ? ", on this wrap" : "");
    int64_t unit = 0, sum = 0;
    for (int slot = 0; slot < rule->depth; slot++) {
        unit = gc_common_divisor(unit, gc_gain(board, slot));
        sum += llabs(gc_gain(board, slot));
    }
    if (!unit || sum / unit <= GRIDCERT_MAX_SUM / gc_area(board)) return GRIDCERT_OK;
    char text[GRIDCERT_GOAL_SIZE];
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "on %" PRId64 " by %" PRId64
                   " cells, the factors of '%s' add up past the limit of %d",
                   board->length, board->height, gc_goal_text(rule->goal, text), GRIDCERT_MAX_SUM);
}

gridcert_status gc_check_values_fit(const gridcert_board *board, gridcert_error *error) {
    if (board->rule->depth) return check_model_fits(board, error);
    const gc_goal goal = board->rule->goal;
    const int64_t factor =
        abs(goal.per_x) > abs(goal.per_empty) ? abs(goal.per_x) : abs(goal.per_empty);
    if (!factor || gc_area(board) <= INT64_MAX / factor) return GRIDCERT_OK;
    char text[GRIDCERT_GOAL_SIZE];
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "on %" PRId64 " by %" PRId64
                   " cells, the values of '%s' are past the limit of 63 bits",
                   board->length, board->height, gc_goal_text(goal, text));
}

gridcert_status gc_check_has_cells(const gridcert_board *board, gridcert_error *error) {
    if (!gc_is_giant_triangle(board)) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "the triangle %" PRId64 " is past the limit of %d for all but a theorem's "
                   "answer; `gridcert theorem --triangles` derives one",
                   board->length, GRIDCERT_MAX_TRIANGLE);
}

gridcert_board gc_cut_down(const gridcert_board *rectangle) {
    const gridcert_rule *rule = rectangle->rule;
    const int64_t enough = 2 * (int64_t)(rule->rows > rule->columns ? rule->rows : rule->columns);
    gridcert_board small = *rectangle;
    if (small.length > enough) small.length = enough;
    if (small.height > enough) small.height = enough;
    return small;
}

/* A board that owns what `borrowed` borrows. */
static gridcert_status keep(const gridcert_board *borrowed, gridcert_board **board,
                            gridcert_error *error) {
    GC_TRY(gc_check_values_fit(borrowed, error));
    gridcert_board *made = malloc(sizeof *made);
    if (!made) return gc_out_of_memory(error);
    size_t size = (size_t)(borrowed->length * borrowed->height);
    *made = *borrowed;
    made->rule = gc_rule_copy(borrowed->rule);
    made->cells = borrowed->cells ? malloc(size) : NULL;
    if (!made->rule || (borrowed->cells && !made->cells)) {
        gridcert_board_free(made);
        return gc_out_of_memory(error);
    }
    if (made->cells) memcpy(made->cells, borrowed->cells, size);
    *board = made;
    return GRIDCERT_OK;
}

gridcert_status gridcert_board_new(int64_t length, int64_t height, const gridcert_rule *rule,
                                   gridcert_wrap wrap, gridcert_board **board,
                                   gridcert_error *error) {
    *board = NULL;
    GC_TRY(check_side("length", length, error));
    GC_TRY(check_side("height", height, error));
    GC_TRY(check_wrap(wrap, error));
    gridcert_board rectangle = {length, height, rule, NULL, .wrap = wrap};
    return keep(&rectangle, board, error);
}

gridcert_status gridcert_board_hexagonal(gridcert_outline outline, int64_t side,
                                         const gridcert_rule *rule, gridcert_board **board,
                                         gridcert_error *error) {
    *board = NULL;
    const bool is_triangle = outline == GRIDCERT_TRIANGLE;
    const int most = is_triangle ? GRIDCERT_MAX_SIDE : GRIDCERT_MAX_HEXAGON;
    if (!is_triangle && outline != GRIDCERT_HEXAGON)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the outline %d is no triangle or hexagon",
                       (int)outline);
    if (side < 1 || side > most)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the side of a %s must be from 1 to %d, not %" PRId64,
                       is_triangle ? "triangle" : "hexagon", most, side);
    gridcert_rule *hexagonal;
    GC_TRY(gc_rule_on_hexagons(rule, &hexagonal, error));
    const int64_t size = is_triangle ? side : 2 * side - 1;
    gridcert_board shape = {size, size, hexagonal, .hexagonal = outline};
    const bool is_giant = gc_is_giant_triangle(&shape);
    if (!is_giant) shape.cells = malloc((size_t)(size * size));
    for (int64_t row = 0; shape.cells && row < size; row++)
        for (int64_t column = 0; column < size; column++)
            shape.cells[row * size + column] =
                (is_triangle ? column <= row : llabs(column - row) < side) ? GC_FREE : GC_HOLE;
    const gridcert_status status =
        shape.cells || is_giant ? keep(&shape, board, error) : gc_out_of_memory(error);
    free(shape.cells);
    gridcert_rule_free(hexagonal);
    return status;
}

/* A shape with no hole and no fixed cell is its rectangle. */
static gridcert_board as_board(gridcert_placement *cells, const gridcert_rule *rule,
                               gridcert_wrap wrap) {
    size_t size = (size_t)(cells->length * cells->height);
    bool is_shape = false;
    for (size_t k = 0; k < size; k++) is_shape |= cells->cells[k] != GC_FREE;
    return (gridcert_board){cells->length, cells->height, rule, is_shape ? cells->cells : NULL,
                            .wrap = wrap};
}

/* Frees the drawing. */
static gridcert_status make_shape(gc_drawing drawing, const char *name, const gridcert_rule *rule,
                                  gridcert_wrap wrap, const gc_budget *budget,
                                  gridcert_board **board, gridcert_error *error) {
    gridcert_board shape = as_board(drawing.placement, rule, wrap);
    gridcert_error cause;
    gc_sets full = {0};
    gridcert_status status =
        shape.cells ? gc_check_fixed_cells(&shape, budget, &full, &cause) : GRIDCERT_OK;
    if (status == GRIDCERT_WRONG) status = refuse_fixed_cells(&full, &cause);
    if (status)
        gc_describe(error, "%s: line %" PRId64 ": %s", name, gc_drawing_line(&drawing, full.row),
                    cause.message);
    else
        status = keep(&shape, board, error);
    free(drawing.placement);
    return status;
}

/* A drawing of hexagons has no edges to join, unless it is a whole parallelogram. */
static gridcert_status check_edges(const gridcert_placement *drawing, const gridcert_rule *rule,
                                   gridcert_wrap wrap, gridcert_error *error) {
    if (!wrap || rule->lattice != GRIDCERT_LATTICE_HEX ||
        !memchr(drawing->cells, GC_HOLE, (size_t)(drawing->length * drawing->height)))
        return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "of hexagons only a whole parallelogram wraps, whose rows each start half a "
                   "cell left of the row above");
}

/* Frees the drawing. */
static gridcert_status make_drawn_shape(gc_drawing drawing, const char *name,
                                        const gridcert_rule *rule, gridcert_wrap wrap,
                                        const gc_budget *budget, gridcert_board **board,
                                        gridcert_error *error) {
    gridcert_error cause;
    if (!check_edges(drawing.placement, rule, wrap, &cause))
        return make_shape(drawing, name, rule, wrap, budget, board, error);
    free(drawing.placement);
    return gc_fail(error, GRIDCERT_BAD_INPUT, "%s: line %" PRId64 ": %s", name, drawing.first_line,
                   cause.message);
}

gridcert_status gc_board_from_rows(const char *text, size_t size, const char *name,
                                   const gridcert_rule *rule, gridcert_wrap wrap,
                                   gridcert_board **board, gridcert_error *error) {
    *board = NULL;
    gc_drawing drawing;
    const gc_drawing_use use = {GC_DRAWN_SHAPE, GRIDCERT_LATTICE_SQUARE, .rule = rule};
    GC_TRY(gc_drawing_parse(text, size, name, use, &drawing, error));
    return make_drawn_shape(drawing, name, rule, wrap, NULL, board, error);
}

gridcert_status gridcert_board_parse_shape(const char *text, size_t size, const char *name,
                                           const gridcert_rule *rule, gridcert_wrap wrap,
                                           gridcert_board **board, gridcert_error *error) {
    *board = NULL;
    gc_drawing drawing;
    GC_TRY(check_wrap(wrap, error));
    const gc_drawing_use use = {GC_DRAWN_SHAPE, rule->lattice, .rule = rule};
    GC_TRY(gc_drawing_parse(text, size, name, use, &drawing, error));
    return make_drawn_shape(drawing, name, rule, wrap, NULL, board, error);
}

gridcert_status gridcert_board_load_shape(const char *path, const gridcert_rule *rule,
                                          gridcert_wrap wrap, const gridcert_options *options,
                                          gridcert_board **board, gridcert_error *error) {
    *board = NULL;
    const gc_budget budget = gc_budget_for_text(options);
    gc_drawing drawing;
    GC_TRY(check_wrap(wrap, error));
    const gc_drawing_use use = {GC_DRAWN_SHAPE, rule->lattice, .rule = rule};
    GC_TRY(gc_drawing_load(path, use, &budget, &drawing, error));
    return make_drawn_shape(drawing, gc_input_name(path), rule, wrap, &budget, board, error);
}

/* Whether an X in this cell alone would fill a forbidden set. */
static bool is_forbidden_alone(const gridcert_board *board, gridcert_position at) {
    const gridcert_rule *rule = board->rule;
    for (const gc_pattern *each = rule->patterns; each < rule->patterns + rule->pattern_count;
         each++) {
        const gc_mark origin = each->marks[each->anchor];
        for (int k = 0; k < each->mark_count; k++) {
            gc_set set;
            if (each->marks[k].kind != GC_MARK_PLUS &&
                gc_set_at(board, each, at.row - each->marks[k].row + origin.row,
                          at.column - each->marks[k].column + origin.column, &set) &&
                set.size == 1)
                return true;
        }
    }
    return false;
}

/* Many people draw their pieces as `#`. Such a drawing would pass as a shape with no piece. */
static gridcert_status refuse_unmarked(const gridcert_board *shape, const gc_budget *budget,
                                       gridcert_error *error) {
    for (int64_t k = 0; k < shape->length * shape->height; k++) {
        if (shape->cells[k] == GC_HOLE) continue;
        GC_TRY(gc_budget_poll(budget, error));
        if (is_forbidden_alone(shape, gc_flat_position(shape->length, k))) continue;
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the board has '#' and no mark, and '#' stands for no cell; write 'X' for "
                       "a mark, as in X.#X");
    }
    return GRIDCERT_OK;
}

gridcert_status gridcert_board_under(const gridcert_placement *drawing, const gridcert_rule *rule,
                                     gridcert_wrap wrap, const gridcert_options *options,
                                     gridcert_board **board, gridcert_error *error) {
    *board = NULL;
    const gc_budget budget = gc_budget_for_text(options);
    GC_TRY(check_wrap(wrap, error));
    GC_TRY(check_edges(drawing, rule, wrap, error));
    gridcert_placement *emptied = gc_placement_copy(drawing);
    if (!emptied) return gc_out_of_memory(error);
    const size_t size = (size_t)(drawing->length * drawing->height);
    for (size_t k = 0; k < size; k++)
        emptied->cells[k] = drawing->cells[k] == GC_HOLE ? GC_HOLE : GC_FREE;
    gridcert_board shape = as_board(emptied, rule, wrap);
    gridcert_status status = GRIDCERT_OK;
    if (shape.cells && rule->lattice == GRIDCERT_LATTICE_SQUARE && !rule->depth &&
        !memchr(drawing->cells, GC_X, size))
        status = refuse_unmarked(&shape, &budget, error);
    if (!status) status = keep(&shape, board, error);
    free(emptied);
    return status;
}

gridcert_status gridcert_board_rectangle(int64_t length, int64_t height, int run,
                                         gridcert_board **board, gridcert_error *error) {
    *board = NULL;
    GC_TRY(gc_check_run(run, error));
    return gridcert_board_new(length, height, gc_run_rule(run), GRIDCERT_WRAP_NONE, board, error);
}

void gridcert_board_free(gridcert_board *board) {
    if (!board) return;
    gridcert_rule_free((gridcert_rule *)board->rule);
    gc_model_free(board->model);
    free(board->cells);
    free(board);
}

int64_t gridcert_board_length(const gridcert_board *board) {
    return board->length;
}

int64_t gridcert_board_height(const gridcert_board *board) {
    return board->height;
}

gridcert_board_facts gridcert_board_describe(const gridcert_board *board) {
    int64_t size = board->length * board->height, holes = 0;
    if (board->hexagonal == GRIDCERT_TRIANGLE)
        holes = (size - board->length) / 2;
    else
        for (int64_t k = 0; board->cells && k < size; k++) holes += board->cells[k] == GC_HOLE;
    const gridcert_rule *rule = board->rule;
    gridcert_board_facts facts = {rule,
                                  rule->run,
                                  rule->pattern_count,
                                  board->model ? board->model->rows.count : rule->statement_count,
                                  rule->tile_count,
                                  rule->lattice,
                                  .is_fewest = rule->goal.is_fewest,
                                  .is_lettered = rule->depth,
                                  .counts_xs = !rule->depth && rule->goal.per_x == 1 &&
                                               !rule->goal.per_empty,
                                  .is_general = rule->is_general,
                                  .wrap = board->wrap,
                                  .outline = gc_outline(board),
                                  .cells = size - holes};
    if (!board->model) gc_goal_text(rule->goal, facts.goal);
    if (board->model && board->model->has_objective)
        memcpy(facts.goal, facts.is_fewest ? "min" : "max", sizeof "min");
    if (board->hexagonal)
        facts.side =
            board->hexagonal == GRIDCERT_TRIANGLE ? board->length : (board->length + 1) / 2;
    return facts;
}
