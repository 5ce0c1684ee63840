/* The checker reads the table. It is told what each file proves, so that none is checked twice. */
#include "src/table/rows.h"

#include "src/table/entry.h"
#include "src/table/formats.h"
#include "verify/check/check.h"
#include "verify/engines/theorem/theorem.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *folder;
    const gc_plan *plan;
    const gc_budget *budget;
    check_report file;
    gridcert_error fault; /* Of the certificate that a row was refused for; or empty. */
} comparison;

/* Checks the entry's certificate again, for the reason why it was not taken. */
static void find_fault(comparison *self, const gc_entry *entry) {
    gc_buffer text = {0};
    gc_finding found = {0};
    gc_entry_check(self->folder, self->plan, entry, self->budget, &text, &found, &self->fault);
    free(found.count);
    gc_buffer_free(&text);
}

/* Every certificate has been seen to be about the plan's puzzle. */
static check_outcome report_file(void *context, const char *name, const check_report **report) {
    comparison *self = context;
    const gc_plan *plan = self->plan;
    *report = &self->file;
    self->file = (check_report){.text = "a board of the manifest",
                                .run = plan->rule->run,
                                .rule = plan->rule_lines.data,
                                .outline = plan->is_triangles ? CHECK_TRIANGLE : CHECK_RECTANGLE,
                                .wrap = (check_wrap)plan->wrap,
                                .is_transposable = gc_plan_is_transposable(plan)};
    if (plan->theorem && strcmp(name, GC_THEOREM_NAME) == 0) return OUTCOME_VERIFIED;
    const gc_entry *entry = gc_plan_named(plan, name);
    if (!entry || entry->known.basis == GC_BASIS_NONE) {
        if (entry) find_fault(self, entry);
        self->file = (check_report){.text = "the manifest has no such board"};
        return OUTCOME_REJECTED;
    }
    self->file.length = entry->length;
    self->file.height = entry->height;
    self->file.lower = entry->known.lower;
    self->file.upper = entry->known.upper;
    self->file.count = entry->known.count;
    self->file.proof = entry->known.method;
    return OUTCOME_VERIFIED;
}

static int64_t theorem_value(void *context, const check_report *report, int64_t length,
                             int64_t height) {
    (void)report;
    const comparison *self = context;
    return gc_theorem_optimum(self->plan->theorem, length, height);
}

static bool must_stop(void *context) {
    const comparison *self = context;
    return gc_budget_poll(self->budget, NULL);
}

static gridcert_status compare_text(comparison *self, const gc_buffer *text,
                                    gridcert_error *error) {
    gc_budget budget = *self->budget;
    budget.held += text->size;
    const check_request request = {.text = text->data,
                                   .size = text->size,
                                   .stop = must_stop,
                                   .context = self,
                                   .memory_limit = gc_budget_bytes(&budget)};
    check_report report;
    check_verdict verdict =
        check_table_rows(&request, &(check_table_files){report_file, theorem_value}, &report);
    GC_TRY(gc_budget_poll(&budget, error));
    if (verdict == CHECK_NO_MEMORY) return gc_out_of_memory(error);
    if (verdict == CHECK_STOPPED)
        return gc_stop(&budget, GC_CAUSE_MEMORY, error, "%s/" GC_TABLE_NAME ": %s", self->folder,
                       report.text);
    if (*self->fault.message) return gc_fail(error, GRIDCERT_WRONG, "%s", self->fault.message);
    if (verdict != CHECK_VERIFIED)
        return gc_fail(error, GRIDCERT_WRONG, "conflict: %s/" GC_TABLE_NAME ": %s", self->folder,
                       report.text);
    int64_t rows = (int64_t)gc_plan_summary(self->plan).rows;
    if (report.upper == rows) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_WRONG,
                   "%s: %s/" GC_TABLE_NAME " has %" PRId64 " rows, not %" PRId64,
                   report.upper < rows ? "gap" : "conflict", self->folder, report.upper, rows);
}

gridcert_status gc_rows_compare(const char *folder, const gc_plan *plan, const gc_budget *budget,
                                gridcert_error *error) {
    comparison self = {.folder = folder, .plan = plan, .budget = budget};
    gc_buffer text = {0};
    gridcert_status status = gc_folder_read(folder, GC_TABLE_NAME, budget, &text, error);
    if (!status) status = compare_text(&self, &text, error);
    gc_buffer_free(&text);
    return status;
}
