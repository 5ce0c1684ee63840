#include "src/binding/puzzle.h"

#include "models/puzzle/drawing.h"
#include "models/puzzle/rule_open.h"

#include <stdlib.h>
#include <string.h>

gridcert_status gc_open_rule(gridcert_call *call, gridcert_error *error) {
    gc_rule_source *sources = calloc(call->fields.count + 1, sizeof *sources);
    if (!sources) return gc_out_of_memory(error);
    size_t count = 0;
    for (size_t k = 0; k < call->fields.count; k++) {
        const gc_binding_field *field = &call->fields.items[k];
        const bool is_text = strcmp(field->name.data, "rule-text") == 0;
        if (is_text || strcmp(field->name.data, "rule") == 0)
            sources[count++] =
                (gc_rule_source){field->value.data, field->value.size, is_text ? "rule" : NULL};
    }
    const gridcert_options options = gc_binding_options(call);
    gridcert_status status = GRIDCERT_OK;
    if (count)
        status = gc_rule_open(sources, count, &options, &call->rule, error);
    else
        call->rule = gc_rule_copy(call->theorem ? gridcert_theorem_describe(call->theorem).rule
                                                : gc_run_rule(GRIDCERT_DEFAULT_RUN));
    free(sources);
    return status || call->rule ? status : gc_out_of_memory(error);
}

static gridcert_status given_wrap(const gridcert_call *call, gridcert_wrap *wrap,
                                  gridcert_error *error) {
    const char *names[GRIDCERT_WRAP_BOTH + 2] = {0};
    for (int k = 0; k <= GRIDCERT_WRAP_BOTH; k++) names[k] = gridcert_wrap_name((gridcert_wrap)k);
    int choice = GRIDCERT_WRAP_NONE;
    GC_TRY(gc_field_choice(call, "wrap", names, &choice, error));
    *wrap = (gridcert_wrap)choice;
    return GRIDCERT_OK;
}

static gridcert_status open_hexagonal(gridcert_call *call, gridcert_outline outline,
                                      gridcert_wrap wrap, gridcert_error *error) {
    const char *name = outline == GRIDCERT_TRIANGLE ? "triangle" : "hexagon";
    if (wrap)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a %s does not wrap; a parallelogram does", name);
    int64_t side = 0;
    GC_TRY(gc_field_number(call, name, 1, GRIDCERT_MAX_SIDE, &side, error));
    return gridcert_board_hexagonal(outline, side, call->rule, &call->board, error);
}

static gridcert_status open_rectangle(gridcert_call *call, gridcert_wrap wrap,
                                      gridcert_error *error) {
    int64_t length = 0, height = 0;
    GC_TRY(gc_field_number(call, "length", 1, GRIDCERT_MAX_SIDE, &length, error));
    GC_TRY(gc_field_number(call, "height", 1, GRIDCERT_MAX_SIDE, &height, error));
    return gridcert_board_new(length, height, call->rule, wrap, &call->board, error);
}

/* Leaves `board` NULL if no field gives one. */
static gridcert_status open_board(gridcert_call *call, gridcert_wrap wrap, gridcert_error *error) {
    const gridcert_options options = gc_binding_options(call);
    const gridcert_rule *rule = call->rule;
    gridcert_board **board = &call->board;
    const gc_buffer *text;
    if ((text = gc_field_text(call, "model")))
        return gridcert_board_parse_model(text->data, text->size, "model", board, error);
    if ((text = gc_field_text(call, "model-file")))
        return gridcert_board_load_model(text->data, &options, board, error);
    if ((text = gc_field_text(call, "shape")))
        return gridcert_board_parse_shape(text->data, text->size, "shape", rule, wrap, board,
                                          error);
    if ((text = gc_field_text(call, "shape-file")))
        return gridcert_board_load_shape(text->data, rule, wrap, &options, board, error);
    if ((text = gc_field_text(call, "shape-rows")))
        return gc_board_from_rows(text->data, text->size, "shape", rule, wrap, board, error);
    if (gc_field_text(call, "triangle"))
        return open_hexagonal(call, GRIDCERT_TRIANGLE, wrap, error);
    if (gc_field_text(call, "hexagon")) return open_hexagonal(call, GRIDCERT_HEXAGON, wrap, error);
    return gc_field_text(call, "length") ? open_rectangle(call, wrap, error) : GRIDCERT_OK;
}

/* An array of 0 and 1 cannot tell a hole from an empty cell. */
static void put_holes(const gridcert_board *board, gridcert_placement *drawing) {
    if (!board->cells || drawing->length != board->length || drawing->height != board->height)
        return;
    for (int64_t k = 0; k < gc_area(board); k++)
        if (board->cells[k] == GC_HOLE && drawing->cells[k] == GC_FREE) drawing->cells[k] = GC_HOLE;
}

/* Leaves `drawing` NULL if no field gives one. */
static gridcert_status open_drawing(gridcert_call *call, gridcert_error *error) {
    const gridcert_options options = gc_binding_options(call);
    const gridcert_rule *rule = call->board ? call->board->rule : call->rule;
    const gc_buffer *text;
    if ((text = gc_field_text(call, "drawing")))
        return gridcert_placement_parse(text->data, text->size, "board", rule, call->board,
                                        &call->drawing, error);
    if ((text = gc_field_text(call, "drawing-file")))
        return gridcert_placement_load(text->data, rule, call->board, &options, &call->drawing,
                                       error);
    if (!(text = gc_field_text(call, "drawing-rows"))) return GRIDCERT_OK;
    const gc_drawing_use use = {GC_DRAWN_PLACEMENT, GRIDCERT_LATTICE_SQUARE, .rule = rule};
    gc_drawing drawing;
    GC_TRY(gc_drawing_parse(text->data, text->size, "board", use, &drawing, error));
    call->drawing = drawing.placement;
    if (call->board) put_holes(call->board, call->drawing);
    return GRIDCERT_OK;
}

gridcert_status gc_field_window(const gridcert_call *call, gridcert_window *window,
                                gridcert_error *error) {
    *window = (gridcert_window){0, 0, call->board->height, call->board->length};
    GC_TRY(gc_field_number(call, "row", 0, GRIDCERT_MAX_SIDE, &window->row, error));
    GC_TRY(gc_field_number(call, "column", 0, GRIDCERT_MAX_SIDE, &window->column, error));
    GC_TRY(gc_field_number(call, "rows", 1, GRIDCERT_MAX_SIDE, &window->rows, error));
    GC_TRY(gc_field_number(call, "columns", 1, GRIDCERT_MAX_SIDE, &window->columns, error));
    if (!gc_field_text(call, "rows")) return GRIDCERT_OK;
    if (call->board->model) return gc_fail(error, GRIDCERT_BAD_INPUT, "a model has no window");
    return gridcert_window_check(call->board, *window, GRIDCERT_MAX_CELLS, error);
}

gridcert_status gc_open_puzzle(gridcert_call *call, gridcert_error *error) {
    gridcert_wrap wrap;
    GC_TRY(given_wrap(call, &wrap, error));
    GC_TRY(gc_open_rule(call, error));
    GC_TRY(open_board(call, wrap, error));
    GC_TRY(open_drawing(call, error));
    if (call->board) return GRIDCERT_OK;
    if (!call->drawing) return gc_fail(error, GRIDCERT_BAD_INPUT, "give a board");
    const gridcert_options options = gc_binding_options(call);
    return gridcert_board_under(call->drawing, call->rule, wrap, &options, &call->board, error);
}
