/* A theorem that is not stored becomes a handle only by way of the checker. */
#include "src/theorem/load.h"

#include "models/base/file.h"
#include "models/puzzle/rule.h"
#include "src/solve/check.h"
#include "verify/check/check.h"
#include "verify/engines/theorem/handle.h"

#include <sha2.h>
#include <stdlib.h>
#include <string.h>

void gridcert_theorem_free(gridcert_theorem *theorem) {
    if (!theorem) return;
    gridcert_rule_free((gridcert_rule *)theorem->rule);
    free((void *)theorem->statement);
    free((void *)theorem->text);
    free((void *)theorem->formula);
    free((void *)theorem->outlook);
    free(theorem);
}

/* NULL if there is no memory. */
static gridcert_rule *rule_of(const check_theorem *statement) {
    const check_rule_mark *marks = check_theorem_at(statement, statement->marks.offset);
    const size_t count = (size_t)marks[statement->marks.count - 1].pattern + 1;
    gc_pattern *patterns = calloc(count, sizeof *patterns);
    if (!patterns) return NULL;
    for (int64_t k = 0; k < statement->marks.count; k++) {
        gc_pattern *pattern = &patterns[marks[k].pattern];
        pattern->marks[pattern->mark_count++] =
            (gc_mark){(int8_t)marks[k].row, (int8_t)marks[k].column, (char)marks[k].kind};
    }
    gridcert_rule *rule = gc_rule_new(patterns, count);
    free(patterns);
    return rule;
}

static gridcert_status verify(gridcert_theorem *self, const gc_budget *budget,
                              gridcert_error *error) {
    char *formula = NULL;
    size_t formula_size = 0;
    const check_request request = {.text = self->text,
                                   .size = self->size,
                                   .comments = open_memstream(&formula, &formula_size)};
    if (!request.comments) return gc_out_of_memory(error);
    check_report report;
    gc_budget_progress(budget, "checking the theorem", 0, 0);
    const gridcert_status status = gc_check_with(request, budget, &report, error);
    const bool has_formula = fclose(request.comments) == 0 && formula;
    self->formula = formula;
    if (status) return status;
    self->statement = report.theorem;
    report.theorem = NULL;
    memcpy(self->claim, report.text, sizeof self->claim);
    check_report_release(&report);
    if (!self->statement)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "it is no theorem, but proves %s", self->claim);
    self->rule = self->statement->marks.count ? rule_of(self->statement) : gc_rule_copy(gc_run_rule(2));
    SHA256Data((const uint8_t *)self->text, self->size, self->sha256);
    return has_formula && self->rule ? GRIDCERT_OK : gc_out_of_memory(error);
}

gridcert_status gc_theorem_take(gc_buffer *text, const gc_budget *budget,
                                gridcert_theorem **theorem, gridcert_error *error) {
    gc_buffer_puts(text, "");
    gridcert_theorem *self = text->failed ? NULL : calloc(1, sizeof *self);
    *theorem = NULL;
    if (!self) {
        gc_buffer_free(text);
        return gc_out_of_memory(error);
    }
    self->text = text->data;
    self->size = text->size;
    *text = (gc_buffer){0};
    const gridcert_status status = verify(self, budget, error);
    if (status)
        gridcert_theorem_free(self);
    else
        *theorem = self;
    return status;
}

gridcert_status gridcert_theorem_load(const char *text, size_t size,
                                      const gridcert_options *options, gridcert_theorem **theorem,
                                      gridcert_error *error) {
    const gc_budget budget = gc_budget_start(options);
    gc_buffer copy = {0};
    gc_buffer_append(&copy, text, size);
    return gc_theorem_take(&copy, &budget, theorem, error);
}

gridcert_status gridcert_theorem_read(const char *path, const gridcert_options *options,
                                      gridcert_theorem **theorem, gridcert_error *error) {
    const gc_budget budget = gc_budget_start(options);
    gc_buffer text = {0};
    *theorem = NULL;
    gridcert_status status =
        gc_file_read(path, (size_t)gc_budget_bytes(&budget) / 2, &budget, &text, error);
    if (status) {
        gc_buffer_free(&text);
        return status;
    }
    gridcert_error reason;
    status = gc_theorem_take(&text, &budget, theorem, &reason);
    if (!status) return GRIDCERT_OK;
    return gc_fail(error, status, "%s: %s", gc_input_name(path), reason.message);
}
