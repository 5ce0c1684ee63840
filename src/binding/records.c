#include "src/binding/records.h"

#include "models/puzzle/board.h"

#include <inttypes.h>
#include <stdlib.h>

/* Frees the text. */
static gridcert_status tell_words(const gridcert_call *call, const char *name, gc_buffer *words,
                                  gridcert_error *error) {
    const bool has_failed = words->failed;
    if (!has_failed && words->size) call->listener(name, words->data, words->size - 1);
    gc_buffer_free(words);
    return has_failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

gridcert_status gc_tell_rule(const gridcert_call *call, const gridcert_rule *rule,
                             gridcert_error *error) {
    char goal[GRIDCERT_GOAL_SIZE], pieces[GC_SPELLED_SIZE];
    gc_tell_text(call, "lattice", rule->lattice == GRIDCERT_LATTICE_HEX ? "hex" : "square");
    gc_tell_text(call, "goal", gc_goal_text(rule->goal, goal));
    gc_tell_flag(call, "fewest", rule->goal.is_fewest);
    gc_tell_text(call, "pieces", gc_spell(rule->pieces, "", pieces));
    gc_buffer tiles = {0};
    for (const gc_pattern *tile = rule->tiles; tile < rule->tiles + rule->tile_count; tile++)
        if (gc_rule_draws(rule, tile))
            gc_buffer_printf(&tiles, "%c%d ", tile->marks[0].kind, tile->mark_count);
    GC_TRY(tell_words(call, "tiles", &tiles, error));
    gc_buffer file;
    FILE *stream = gc_buffer_open(&file);
    if (!stream) return gc_out_of_memory(error);
    return gc_tell_written(call, "rule", &file, stream, gridcert_rule_write(rule, stream, error),
                           error);
}

static gridcert_status tell_variables(const gridcert_call *call, gridcert_error *error) {
    gc_buffer names = {0};
    for (int64_t k = 0; k < call->board->length; k++)
        gc_buffer_printf(&names, "%s ", gridcert_board_variable(call->board, k));
    return tell_words(call, "variables", &names, error);
}

gridcert_status gc_tell_puzzle(const gridcert_call *call, gridcert_error *error) {
    const gridcert_board *board = call->board;
    const gridcert_board_facts facts = gridcert_board_describe(board);
    GC_TRY(board->model ? tell_variables(call, error) : gc_tell_rule(call, board->rule, error));
    gc_tell_number(call, "length", board->length);
    gc_tell_number(call, "height", board->height);
    gc_tell_text(call, "wrap", gridcert_wrap_name(board->wrap));
    if (facts.side)
        gc_tell_number(call, facts.outline == GRIDCERT_TRIANGLE ? "triangle" : "hexagon",
                       facts.side);
    if (facts.outline == GRIDCERT_SHAPE)
        call->listener("cells", board->cells, (size_t)gc_area(board));
    gc_tell_kind(call, "puzzle");
    return GRIDCERT_OK;
}

/* Tiles keep the numbers of the whole board, as they do in the text. */
static gridcert_status tell_tiles(const gridcert_call *call, const gridcert_placement *whole,
                                  gridcert_window window, gridcert_error *error) {
    gc_buffer numbers = {0};
    for (int64_t row = window.row; row < window.row + window.rows; row++)
        for (int64_t column = window.column; column < window.column + window.columns; column++)
            gc_buffer_printf(&numbers, "%" PRId64 " ", gridcert_placement_tile(whole, row, column));
    return tell_words(call, "tiles", &numbers, error);
}

/* The text is written under no limit, since a search that has met one still tells its board. */
gridcert_status gc_tell_board(const gridcert_call *call, const gridcert_result *result,
                              gridcert_window window, gridcert_error *error) {
    gridcert_placement *part;
    GC_TRY(gridcert_window_copy(call->board, result, window, &part, error));
    gc_tell_number(call, "length", part->length);
    call->listener("cells", part->cells, (size_t)(part->length * part->height));
    gridcert_placement_free(part);
    if (result->placement && result->placement->tiles)
        GC_TRY(tell_tiles(call, result->placement, window, error));
    gc_buffer text;
    FILE *stream = gc_buffer_open(&text);
    if (!stream) return gc_out_of_memory(error);
    const gridcert_status status = gridcert_result_write(
        call->board, result, window, GRIDCERT_NOTATION_TEXT, NULL, stream, error);
    GC_TRY(gc_tell_written(call, "text", &text, stream, status, error));
    gc_tell_number(call, "row", window.row);
    gc_tell_number(call, "column", window.column);
    gc_tell_kind(call, "board");
    return GRIDCERT_OK;
}
