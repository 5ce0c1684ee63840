/* Making the board of a model. */
#include "models/puzzle/model.h"

#include "models/base/error.h"
#include "models/base/file.h"
#include "models/puzzle/opb.h"

#include <stdlib.h>

uint64_t gc_model_bytes(const gc_model *model) {
    if (!model) return 0;
    return model->names.size + 2 * model->text.size +
           model->gains.count * (sizeof *model->gains.items + sizeof *model->name_starts.items) +
           model->summands.count * sizeof(gc_summand) + model->rows.count * sizeof(gc_linear_row);
}

void gc_model_free(gc_model *model) {
    if (!model) return;
    void *blocks[] = {model->names.data,
                      model->name_starts.items,
                      model->gains.items,
                      model->summands.items,
                      model->rows.items,
                      model->text.data,
                      model};
    for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++) free(blocks[k]);
}

/* A variable that is 1 is an X. */
static gridcert_status fill_board(gridcert_board *board, gc_model *model, gc_reader *reader,
                                  gridcert_error *error) {
    GC_TRY(gc_opb_read(reader, model, error));
    const gc_goal goal = {.is_fewest = !model->is_maximised, .per_x = 1};
    gridcert_rule *rule =
        gc_rule_make(&(gridcert_rule){.goal = goal, .states_goal = true}, GC_NO_TURNS);
    if (!rule) return gc_out_of_memory(error);
    rule->depth = 1;
    rule->turns = GC_NO_TURNS;
    *board = (gridcert_board){(int64_t)model->gains.count, 1, rule, .model = model};
    return GRIDCERT_OK;
}

static gridcert_status read_board(gc_reader *reader, gridcert_board **board,
                                  gridcert_error *error) {
    gc_model *model = calloc(1, sizeof *model);
    *board = malloc(sizeof **board);
    const gridcert_status status =
        model && *board ? fill_board(*board, model, reader, error) : gc_out_of_memory(error);
    if (!status) return GRIDCERT_OK;
    gc_model_free(model);
    free(*board);
    *board = NULL;
    return status;
}

gridcert_status gridcert_board_parse_model(const char *text, size_t size, const char *name,
                                           gridcert_board **board, gridcert_error *error) {
    gc_reader reader;
    gc_reader_from_memory(&reader, text, size, name);
    return read_board(&reader, board, error);
}

gridcert_status gridcert_board_load_model(const char *path, const gridcert_options *options,
                                          gridcert_board **board, gridcert_error *error) {
    *board = NULL;
    gc_budget budget = gc_budget_for_text(options);
    FILE *stream;
    GC_TRY(gc_input_open(path, &stream, error));
    gc_reader reader;
    gc_reader_from_stream(&reader, stream, gc_input_name(path));
    reader.budget = &budget;
    const gridcert_status status = read_board(&reader, board, error);
    gc_input_close(stream);
    return status;
}

const char *gridcert_board_variable(const gridcert_board *board, int64_t variable) {
    const bool has_it = board->model && variable >= 0 && variable < board->length;
    return has_it ? gc_variable_name(board->model, variable) : NULL;
}
