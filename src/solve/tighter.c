/* Whether a certificate that is already on disk says more than a new one would. */
#include "models/base/file.h"
#include "models/encode/certificate.h"
#include "models/puzzle/model.h"
#include "src/solve/check.h"
#include "src/solve/closer.h"

#include <string.h>
#include <sys/stat.h>

/* Under a time limit, a file that takes longer than this to check is taken at its word. */
static const double checking_seconds = 0.1;

typedef struct rival {
    const gridcert_board *board;
    gc_buffer patterns, puzzle; /* The board's rule, as each kind of claim has it. */
    gc_value_range fresh, kept;
    bool is_tighter;
} rival;

static bool has_rule(const rival *self, const check_report *claim) {
    const gridcert_rule *rule = self->board->rule;
    if (claim->rule && strcmp(claim->rule, self->puzzle.data) == 0) return true;
    if (rule->is_general || claim->run != rule->run) return false;
    return !claim->rule || strcmp(claim->rule, self->patterns.data) == 0;
}

static bool is_about(const rival *self, const check_report *claim, const char *cells) {
    const gridcert_board *board = self->board;
    if (board->model) return true; /* The checker has compared them. */
    if (claim->outline == CHECK_MODEL) return false;
    if (claim->length != board->length || claim->height != board->height) return false;
    if ((int)claim->wrap != (int)board->wrap || !has_rule(self, claim)) return false;
    /* A triangle that only cites a theorem is not drawn. */
    if (!cells || !board->cells)
        return claim->outline == CHECK_TRIANGLE ? board->hexagonal == GRIDCERT_TRIANGLE
                                                : !cells && gc_outline(board) == GRIDCERT_RECTANGLE;
    return memcmp(cells, board->cells, (size_t)(board->length * board->height)) == 0;
}

static bool claims_more(void *context, const check_report *claim, const char *cells) {
    rival *self = context;
    self->kept = (gc_value_range){claim->lower, claim->upper};
    bool says_more = gc_is_closer(self->kept, self->fresh) || claim->count;
    self->is_tighter = says_more && is_about(self, claim, cells);
    return self->is_tighter;
}

static gridcert_status read_rival(const char *path, gc_budget budget, rival *self,
                                  gridcert_error *error) {
    gc_buffer text = {0};
    gridcert_status status = gc_file_read(path, gc_budget_bytes(&budget), NULL, &text, error);
    budget.held += text.size;
    check_report report = {0};
    const gc_buffer *model = self->board->model ? &self->board->model->text : &(gc_buffer){0};
    const check_request request = {text.data,
                                   text.size,
                                   model->data,
                                   model->size,
                                   .wants = claims_more,
                                   .wants_context = self};
    if (!status) status = gc_check_with(request, &budget, &report, error);
    check_report_release(&report);
    gc_buffer_free(&text);
    return status;
}

gridcert_status gridcert_find_tighter(const char *path, const gridcert_board *board,
                                      const gridcert_options *options, int64_t *lower,
                                      int64_t *upper, bool *is_tighter, gridcert_error *error) {
    *is_tighter = false;
    struct stat file;
    if (strcmp(path, "-") == 0 || stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return GRIDCERT_OK;
    gc_budget budget = gc_budget_start(options);
    if (budget.options.time_limit > 0) budget.deadline = gc_now() + checking_seconds;
    rival self = {.board = board, .fresh = {*lower, *upper}};
    gc_write_rule_lines(&self.patterns, board->rule, false);
    gc_write_rule_lines(&self.puzzle, board->rule, true);
    gridcert_status status = self.patterns.failed || self.puzzle.failed
                                 ? gc_out_of_memory(error)
                                 : read_rival(path, budget, &self, error);
    gc_buffer_free(&self.patterns);
    gc_buffer_free(&self.puzzle);
    if (status == GRIDCERT_FAILED) return status;
    *is_tighter = self.is_tighter && status != GRIDCERT_WRONG;
    if (*is_tighter) {
        *lower = self.kept.lower;
        *upper = self.kept.upper;
    }
    return GRIDCERT_OK;
}
