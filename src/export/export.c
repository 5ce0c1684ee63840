/* Writes out what the checker shows of a SAT proof: the formulas that it builds, and the numbers
 * that it reads. */
#include "src/export/export.h"

#include "models/cnf/cnf.h"
#include "models/ilp/program.h"
#include "models/support/file.h"
#include "src/prove/prove.h"
#include "verify/check/lrat.h"

#include <gridcert/model.h>

#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <unistd.h>

enum { NAME_SIZE = 32, ZEROS_PER_CLAUSE = 2 };

typedef struct exporter {
    const char *folder;
    const gc_budget *budget;
    size_t steps;
    char name[NAME_SIZE]; /* Of the current step's files. */
    char path[PATH_MAX];  /* Of the open one. */
    gc_output output;
    int numbers, zeros;     /* In the current line of LRAT. */
    bool is_empty;          /* Whether that line's clause is. */
    gridcert_status status; /* After a failure, nothing more is written. */
    gridcert_error error;
} exporter;

static bool is_step_file(const char *name) {
    return fnmatch("@(board|lemma-[1-9]*([0-9])).@(cnf|lrat)", name, FNM_EXTMATCH) == 0;
}

static gridcert_status remove_old_steps(const char *folder, gridcert_error *error) {
    DIR *entries = opendir(folder);
    if (!entries) return gc_system_failure(error, "read", folder);
    gridcert_status status = GRIDCERT_OK;
    for (const struct dirent *entry; !status && (entry = readdir(entries));)
        if (is_step_file(entry->d_name) && unlinkat(dirfd(entries), entry->d_name, 0) != 0)
            status = gc_system_failure(error, "remove the earlier export from", folder);
    closedir(entries);
    return status;
}

static gridcert_status open_file(exporter *self, const char *suffix) {
    if (snprintf(self->path, PATH_MAX, "%s/%s.%s", self->folder, self->name, suffix) >= PATH_MAX)
        return gc_fail(&self->error, GRIDCERT_BAD_INPUT, "the name of the folder is too long");
    return gc_output_open(&self->output, self->path, &self->error);
}

static void write_legend(const check_step *step, FILE *stream) {
    const check_board *board = &step->board;
    fprintf(stream, "c More than %" PRId64 " Xs ", step->most);
    /* A lemma's own edges need not be the ones that wrap. */
    gridcert_wrap wrap = step->is_lemma ? GRIDCERT_WRAP_NONE : (gridcert_wrap)board->wrap;
    gc_write_puzzle_legend(board->length, board->height, board->rule->run, wrap, stream);
    for (const check_cut *cut = step->cuts; cut && cut < step->cuts + step->cut_count; cut++)
        fprintf(stream,
                "c By a lemma, %" PRId64 " by %" PRId64 " cells from row %" PRId64
                ", column %" PRId64 " hold at most %" PRId64 ".\n",
                cut->length, cut->height, cut->row, cut->column, cut->most);
}

static gridcert_status begin_step(exporter *self, const check_step *step,
                                  const check_formula *formula) {
    self->steps++;
    snprintf(self->name, sizeof self->name, step->is_lemma ? "lemma-%zu" : "board", self->steps);
    GC_TRY(open_file(self, "cnf"));
    write_legend(step, self->output.stream);
    gc_cnf cnf = {
        .variables = (int)formula->variables,
        .clauses = (int)formula->clause_count,
        .literals = {.items = formula->literals, .count = (size_t)formula->literal_count}};
    gridcert_status status = gc_cnf_write(&cnf, step->board.length, step->board.height,
                                          self->budget, self->output.stream, &self->error);
    GC_TRY(gc_output_close(&self->output, status, &self->error));
    return open_file(self, "lrat");
}

static void take_formula(void *context, const check_step *step, const check_formula *formula) {
    exporter *self = context;
    if (!self->status) self->status = begin_step(self, step, formula);
}

/* A line is a clause's number, its literals, a 0, its hints and a 0. The empty clause is last. */
static void take_number(void *context, int64_t number) {
    exporter *self = context;
    if (self->status) return;
    FILE *stream = self->output.stream;
    fprintf(stream, self->numbers ? " %" PRId64 : "%" PRId64, number);
    if (self->numbers == 1) self->is_empty = number == 0;
    self->numbers++;
    self->zeros += number == 0;
    if (self->zeros < ZEROS_PER_CLAUSE) return;
    fputc('\n', stream);
    self->numbers = 0;
    self->zeros = 0;
    if (self->is_empty || ferror(stream))
        self->status = gc_output_close(&self->output, GRIDCERT_OK, &self->error);
}

static gridcert_status check(check_request request, const char *name, const gc_budget *budget,
                             gridcert_error *error) {
    check_report report;
    gridcert_error reason;
    gridcert_status status = gc_check_with(request, budget, &report, &reason);
    if (status == GRIDCERT_BAD_INPUT)
        return gc_fail(error, status, "%s has no SAT steps; prove the board with --method sat",
                       name);
    if (status) return gc_fail(error, status, "%s: %s", name, reason.message);
    check_report_release(&report);
    return GRIDCERT_OK;
}

/* The first check is silent, so that a rejected certificate changes nothing in the folder. */
gridcert_status gc_export(const char *text, size_t size, const char *name, const char *folder,
                          const gc_budget *budget, size_t *steps, gridcert_error *error) {
    *steps = 0;
    check_request request = {.text = text, .size = size, .only_rule = "sat"};
    GC_TRY(check(request, name, budget, error));
    GC_TRY(gc_make_folder(folder, error));
    GC_TRY(remove_old_steps(folder, error));

    exporter self = {.folder = folder, .budget = budget};
    request.listener = &(check_listener){take_formula, take_number, &self};
    gridcert_status status = check(request, name, budget, error);
    if (self.output.stream) gc_output_close(&self.output, status, error);
    *steps = self.steps;
    if (self.status) return gc_fail(error, self.status, "%s", self.error.message);
    return status;
}

gridcert_status gridcert_export(const char *path, const char *folder,
                                const gridcert_options *options, size_t *steps,
                                gridcert_error *error) {
    gc_budget budget = gc_budget_start(options);
    gc_buffer text = {0};
    size_t count = 0;
    gridcert_status status = gc_file_read(path, GRIDCERT_MAX_EXPORT_BYTES, &text, error);
    budget.held += text.size;
    if (!status)
        status = gc_export(text.data ? text.data : "", text.size, gc_input_name(path), folder,
                           &budget, &count, error);
    gc_buffer_free(&text);
    if (steps) *steps = count;
    return status;
}
