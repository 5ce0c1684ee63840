#include "src/solve/known.h"

#include "verify/engines/theorem/theorem.h"

#include <stdlib.h>
#include <string.h>

static bool is_plain(const gridcert_board *board) {
    return !board->cells && board->wrap == GRIDCERT_WRAP_NONE;
}

static bool has_cell(const gridcert_board *board, char kind) {
    return board->cells && memchr(board->cells, kind, (size_t)(board->length * board->height));
}

/* The theorem's value for the board's plain rectangle, or -1. */
static int64_t rectangle_value(const gridcert_board *board) {
    const gridcert_theorem *theorem = gridcert_board_theorem(board);
    int64_t value = -1;
    if (!theorem || gridcert_theorem_maximum(theorem, board->length, board->height, &value, NULL))
        return -1;
    return value;
}

bool gc_theorem_covers(const gridcert_board *board) {
    const gridcert_theorem *theorem = gridcert_board_theorem(board);
    if (!theorem || !is_plain(board)) return false;
    /* Only a `*` can leave a size with no legal board. */
    if (gridcert_theorem_is_complete(theorem) && !board->rule->has_star) return true;
    return rectangle_value(board) >= 0;
}

/* Whether each legal placement is legal on the plain rectangle too. A `+` on a hole cancels a copy,
 * and a `*` that wraps can spare a set which the edge would have left full. */
static bool fits_its_rectangle(const gridcert_board *board) {
    if (board->rule->has_plus && has_cell(board, GC_HOLE)) return false;
    return !board->rule->has_star || board->wrap == GRIDCERT_WRAP_NONE;
}

static gc_bound new_bound(const gridcert_board *board, int64_t upper) {
    gc_bound bound = {.upper = upper, .method = GRIDCERT_METHOD_THEOREM, .needs_version_2 = true};
    if (!is_plain(board)) gc_buffer_puts(&bound.proof, "proof rectangle\n");
    return bound;
}

gridcert_status gc_offer_theorem_bound(gc_standing *standing, gridcert_error *error) {
    const gridcert_board *board = standing->board;
    const int64_t value = rectangle_value(board);
    if (value < 0 || !fits_its_rectangle(board)) return GRIDCERT_OK;
    gc_bound bound = new_bound(board, value);
    bound.is_citation = true;
    gc_buffer_printf(&bound.proof, "proof theorem %s\n",
                     gridcert_theorem_sha256(gridcert_board_theorem(board)));
    const bool is_whole = !bound.proof.failed;
    /* For its own rectangle the theorem was asked for, so it wins a tie. */
    if (is_whole && (is_plain(board) || value < gc_standing_bound(standing)->upper))
        gc_standing_take_bound(standing, &bound);
    gc_buffer_free(&bound.proof);
    if (!is_whole) return gc_out_of_memory(error);
    return GRIDCERT_OK;
}

/* Counts the Xs that `whole`, flipped by `turn`, puts on the shape's cells. Sets them in `cells` if
 * that is given. */
static int64_t lay(const gridcert_board *shape, const gridcert_placement *whole, unsigned turn,
                   char *cells) {
    int64_t count = 0;
    for (int64_t row = 0, cell = 0; row < shape->height; row++) {
        const int64_t from = turn & GC_FLIP_ROWS ? shape->height - 1 - row : row;
        const char *source = whole->cells + from * shape->length;
        for (int64_t column = 0; column < shape->length; column++, cell++) {
            const char given = source[turn & GC_FLIP_COLUMNS ? shape->length - 1 - column : column];
            const bool has_x = given == GC_X && shape->cells[cell] != GC_HOLE;
            count += has_x;
            if (cells && has_x) cells[cell] = GC_X;
        }
    }
    return count;
}

static gridcert_status lay_best_flip(const gridcert_board *shape, const gridcert_placement *whole,
                                     const gc_budget *budget, gc_witness *witness,
                                     gridcert_error *error) {
    unsigned best_turn = 0;
    for (unsigned turn = 0; turn < GC_TURNS; turn++) {
        if (turn & GC_TRANSPOSE || !gc_rule_keeps(shape->rule, turn)) continue;
        GC_TRY(gc_budget_poll(budget, error));
        const int64_t count = lay(shape, whole, turn, NULL);
        if (count > witness->count) best_turn = turn;
        if (count > witness->count) witness->count = count;
    }
    witness->placement = gc_placement_new(shape);
    if (!witness->placement) return gc_out_of_memory(error);
    lay(shape, whole, best_turn, witness->placement->cells);
    return GRIDCERT_OK;
}

/* Without a `*`, each set of the shape is a set of the rectangle, so taking Xs away is legal. */
gridcert_status gc_offer_theorem_board(gc_standing *standing, gridcert_error *error) {
    const gridcert_board *shape = standing->board;
    if (!shape->cells || shape->wrap != GRIDCERT_WRAP_NONE || shape->rule->has_star ||
        rectangle_value(shape) < 0 || has_cell(shape, GC_X))
        return GRIDCERT_OK;
    gc_stretch stretch;
    GC_TRY(gc_theorem_board(gridcert_board_theorem(shape), shape->length, shape->height, &stretch,
                            error));
    gridcert_placement *whole = gc_stretch_placement(&stretch, shape->length, shape->height);
    free(stretch.stored);
    if (!whole) return gc_out_of_memory(error);
    gc_witness found = {0};
    gridcert_status status = lay_best_flip(shape, whole, standing->budget, &found, error);
    free(whole);
    return status ? status : gc_standing_offer(standing, &found, error);
}

gridcert_status gc_spell_out_citation(gc_standing *standing, gridcert_error *error) {
    const gridcert_board *board = standing->board;
    if (!gc_standing_bound(standing)->is_citation) return GRIDCERT_OK;
    const gridcert_board plain = {
        .length = board->length, .height = board->height, .rule = board->rule};
    gc_bound bound = new_bound(board, standing->proven.upper);
    gc_giant giant;
    gridcert_error reason;
    gridcert_status status =
        gc_giant_solve(&plain, gridcert_board_theorem(board), standing->budget, &giant, &reason);
    if (!status && giant.proof.size) {
        gc_buffer_append(&bound.proof, giant.proof.data, giant.proof.size);
        gc_budget_progress(standing->budget, "checking", 0, 0);
        status = gc_standing_check(standing, NULL, &bound, &reason);
        if (!status) gc_standing_take_bound(standing, &bound);
    }
    gc_buffer_free(&bound.proof);
    gc_giant_release(&giant);
    return gc_has_bounds(status) ? GRIDCERT_OK : gc_fail(error, status, "%s", reason.message);
}
