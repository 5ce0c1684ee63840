#include <gridcert/model.h>

#include "models/base/form.h"
#include "models/encode/cnf.h"
#include "models/encode/ilp.h"

#include <inttypes.h>

static const struct {
    const char *comment, *ending;
} closings[] = {[GRIDCERT_MODEL_LP] = {"\\", "End\n"},
                [GRIDCERT_MODEL_MPS] = {"*", "ENDATA\n"},
                [GRIDCERT_MODEL_OPB] = {"*", ""},
                [GRIDCERT_MODEL_CNF] = {"c", ""}};

static gridcert_status encode(const gridcert_board *board, int64_t at_least, gc_budget budget,
                              gc_cnf *cnf, gridcert_error *error) {
    gc_set_list sets = {0};
    gc_cnf_question question = {.board = board, .sets = &sets, .at_least = at_least};
    gridcert_status status = gc_set_list_lay(&sets, board, &budget, error);
    budget.held += gc_set_list_bytes(&sets);
    if (!status) status = gc_cnf_build(&question, &budget, cnf, error);
    gc_set_list_release(&sets);
    return status;
}

static gridcert_status write_cnf(const gridcert_board *board, int64_t at_least, bool has_comments,
                                 FILE *stream, gridcert_error *error) {
    gc_budget budget = gc_budget_start(NULL);
    gc_cnf cnf = {0};
    gridcert_status status = encode(board, at_least, budget, &cnf, error);
    if (!status && has_comments) {
        fprintf(stream, "c At least %" PRId64 " Xs ", at_least);
        gc_write_puzzle_legend(board->length, board->height, board->rule->run, board->wrap, stream);
        gc_cnf_write_legend(&cnf, board->length, board->height, stream);
    }
    if (!status) status = gc_cnf_write(&cnf, &budget, stream, error);
    gc_cnf_release(&cnf);
    return status;
}

gridcert_status gridcert_model_write(const gridcert_board *board, gridcert_model_format format,
                                     int64_t at_least, bool has_comments, const char *path,
                                     gridcert_error *error) {
    int64_t cells = board->length * board->height;
    const bool is_cnf = format == GRIDCERT_MODEL_CNF, is_bare = is_cnf && !has_comments;
    int limit = is_cnf ? GRIDCERT_MAX_CNF_CELLS : GRIDCERT_MAX_MODEL_CELLS;
    if ((unsigned)format > GRIDCERT_MODEL_CNF)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%d is no format of a model", (int)format);
    if (cells > limit)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the board has %" PRId64 " cells, and a model in this format at most %d",
                       cells, limit);
    if (at_least < 0 || at_least > INT32_MAX)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the least count must be from 0 to %d, not %" PRId64, INT32_MAX, at_least);
    gc_sealed output;
    GC_TRY(gc_form_open(is_bare ? &gc_bare_cnf_form : &gc_model_form, path, &output, error));
    gridcert_status status = GRIDCERT_OK;
    if (format == GRIDCERT_MODEL_LP) gc_program_write_lp(board, at_least, output.stream);
    if (format == GRIDCERT_MODEL_MPS) gc_program_write_mps(board, at_least, output.stream);
    if (format == GRIDCERT_MODEL_OPB) gc_program_write_opb(board, at_least, output.stream);
    if (is_cnf) status = write_cnf(board, at_least, !is_bare, output.stream, error);
    if (!status && !is_bare)
        gc_sealed_stamp(&output, closings[format].comment, "", closings[format].ending);
    return gc_sealed_close(&output, status, error);
}
