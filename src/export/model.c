#include <gridcert/model.h>

#include "models/base/form.h"
#include "models/encode/cnf.h"
#include "models/encode/ilp.h"
#include "models/encode/legend.h"
#include "models/puzzle/variables.h"
#include "models/system/constraints.h"

#include <inttypes.h>

static const struct {
    const char *comment, *ending;
    gridcert_status (*write)(const gc_program *program);
} formats[] = {[GRIDCERT_MODEL_LP] = {"\\", "End\n", gc_program_write_lp},
               [GRIDCERT_MODEL_MPS] = {"*", "ENDATA\n", gc_program_write_mps},
               [GRIDCERT_MODEL_OPB] = {"*", "", gc_program_write_opb},
               [GRIDCERT_MODEL_CNF] = {"c", "", NULL}};

/* The formula is about a board in normal form, where a better value is more Xs. */
static gridcert_status encode(const gridcert_board *board, int64_t target, gc_budget budget,
                              gc_cnf *cnf, gridcert_error *error) {
    gc_system system;
    gc_cnf_question question = {.board = board, .system = &system};
    for (int64_t enough = (board->stands_for ? board->stands_for->total : gc_area(board)) + 1;
         question.at_least < enough;) {
        const int64_t middle = (question.at_least + enough) / 2;
        if (gc_meets(board, gc_value_of(board, middle), target))
            enough = middle;
        else
            question.at_least = middle + 1;
    }
    gridcert_status status = gc_board_system_lay(&system, board, &budget, error);
    budget.held += gc_board_system_bytes(&system);
    if (!status) status = gc_cnf_build(&question, &budget, cnf, error);
    gc_board_system_release(&system);
    return status;
}

static void write_cnf_legend(const gridcert_board *board, int64_t target, const gc_cnf *cnf,
                             FILE *stream) {
    const gridcert_rule *rule = board->rule;
    if (rule->is_general) {
        gc_write_puzzle_legend(board, 'c', stream);
        fprintf(stream, "c The value is at %s %" PRId64 ".\n",
                rule->goal.is_fewest ? "most" : "least", target);
        char text[GC_STATEMENT_SIZE];
        for (size_t part = !rule->pattern_count; part <= rule->statement_count; part++)
            fprintf(stream, "c Rule: %s\n", gc_rule_part_text(rule, part, text));
    } else {
        fprintf(stream, "c At least %" PRId64 " Xs ", target);
        gc_write_surface(board->length, board->height, board->wrap, stream);
        gc_write_forbidden(rule->run, board->wrap, stream);
    }
    gc_write_variable_legend(board, 'c', "", stream);
    gc_cnf_write_legend(cnf, gc_variable_count(board), rule->is_general, stream);
}

static gridcert_status write_cnf(const gridcert_board *board, int64_t target, bool has_comments,
                                 FILE *stream, gridcert_error *error) {
    const gc_budget budget = gc_budget_start(NULL);
    gc_cnf cnf = {0};
    gc_normal normal;
    gridcert_status status = gc_normal_open(&normal, board, &budget, error);
    if (!status) status = encode(&normal.general, target, budget, &cnf, error);
    if (!status && has_comments) write_cnf_legend(board, target, &cnf, stream);
    const gc_exchange exchange = {gc_variable_count(board), normal.general.cells, &normal.general};
    if (!status) status = gc_cnf_write(&cnf, exchange, &budget, stream, error);
    gc_normal_close(&normal);
    gc_cnf_release(&cnf);
    return status;
}

static gridcert_status write_program(const gridcert_board *board, gridcert_model_format format,
                                     int64_t target, FILE *stream, gridcert_error *error) {
    const gc_budget budget = gc_budget_start(NULL);
    gc_program program = {board, &budget, error, .stream = stream};
    gridcert_status status = gc_program_start(&program, target);
    if (!status) status = formats[format].write(&program);
    gc_program_release(&program);
    return status;
}

static gridcert_status check_size(const gridcert_board *board, gridcert_model_format format,
                                  gridcert_error *error) {
    int limit = format == GRIDCERT_MODEL_CNF ? GRIDCERT_MAX_CNF_CELLS : GRIDCERT_MAX_MODEL_CELLS;
    if (board->model) return gc_fail(error, GRIDCERT_BAD_INPUT, "the board is a model already");
    GC_TRY(gc_check_has_cells(board, error));
    if (gc_area(board) > limit)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the board has %" PRId64 " cells, and a model in this format at most %d",
                       gc_area(board), limit);
    if (gc_variable_count(board) > 4 * (int64_t)limit)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the board has %" PRId64 " variables, and a model in this format at most %d",
                       gc_variable_count(board), 4 * limit);
    if (board->rule->is_general && gc_literals_at_most(board) > GRIDCERT_MAX_MODEL_TERMS)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the constraints may have %" PRIu64 " terms, and a model at most %d",
                       gc_literals_at_most(board), GRIDCERT_MAX_MODEL_TERMS);
    return GRIDCERT_OK;
}

/* The range keeps every number of a model exact in floating point. No count of Xs is negative. */
static gridcert_status check_target(const gridcert_rule *rule, int64_t target,
                                    gridcert_error *error) {
    const int64_t most = rule->is_general ? INT64_C(1) << 50 : INT32_MAX;
    const int64_t least = rule->is_general ? -most : 0;
    if (least <= target && target <= most) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "the bound on the value must be from %" PRId64 " to %" PRId64 ", not %" PRId64,
                   least, most, target);
}

gridcert_status gridcert_model_write(const gridcert_board *board, gridcert_model_format format,
                                     int64_t target, bool has_comments, const char *path,
                                     gridcert_error *error) {
    const bool is_cnf = format == GRIDCERT_MODEL_CNF, is_bare = is_cnf && !has_comments;
    if ((unsigned)format > GRIDCERT_MODEL_CNF)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%d is no format of a model", (int)format);
    GC_TRY(check_size(board, format, error));
    if (target == GRIDCERT_NO_VALUE) target = gc_worst_value(board);
    GC_TRY(check_target(board->rule, target, error));
    gc_sealed output;
    GC_TRY(gc_form_open(is_bare ? &gc_bare_cnf_form : &gc_model_form, path, &output, error));
    const gridcert_status status = is_cnf
                                       ? write_cnf(board, target, !is_bare, output.stream, error)
                                       : write_program(board, format, target, output.stream, error);
    if (!status && !is_bare)
        gc_sealed_stamp(&output, formats[format].comment, "", formats[format].ending);
    return gc_sealed_close(&output, status, error);
}
