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
    if (theorem->of_patterns) gridcert_rule_free((gridcert_rule *)theorem->of_patterns->rule);
    free((void *)theorem->of_patterns);
    gridcert_rule_free((gridcert_rule *)theorem->rule);
    free((void *)theorem->statement);
    free((void *)theorem->text);
    free((void *)theorem->formula);
    free((void *)theorem->outlook);
    free(theorem);
}

static gridcert_status make_rules(gridcert_theorem *self, gridcert_error *error) {
    const check_theorem *statement = self->statement;
    GC_TRY(gc_theorem_make_rule(self, error));
    if (!check_theorem_serves_patterns(statement)) return GRIDCERT_OK;
    gridcert_theorem *other = malloc(sizeof *other);
    if (!other) return gc_out_of_memory(error);
    *other = *self;
    other->rule = NULL;
    other->is_of_patterns = true;
    self->of_patterns = other;
    return gc_theorem_make_rule(other, error);
}

static gridcert_status verify(gridcert_theorem *self, const gc_budget *budget,
                              gridcert_error *error) {
    gc_buffer formula;
    const check_request request = {
        .text = self->text, .size = self->size, .comments = gc_buffer_open(&formula)};
    if (!request.comments) return gc_out_of_memory(error);
    check_report report;
    gc_budget_progress(budget, "checking the theorem", 0, 0);
    const gridcert_status status = gc_check_with(request, budget, &report, error);
    const bool has_formula = gc_buffer_close(&formula, request.comments);
    self->formula = formula.data;
    if (status) return status;
    self->statement = report.theorem;
    report.theorem = NULL;
    memcpy(self->claim, report.text, sizeof self->claim);
    check_report_release(&report);
    if (!self->statement)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "it is no theorem, but proves %s", self->claim);
    SHA256Data((const uint8_t *)self->text, self->size, self->sha256);
    return has_formula ? make_rules(self, error) : gc_out_of_memory(error);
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
