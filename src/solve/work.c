/* The prover splits a board into cases and keeps them, as verify/engines/shard.h says. This file
 * gives it a folder. A merge is the same proof with every shard's folder to draw on, and no case of
 * its own.
 */
#include "models/base/form.h"
#include "src/solve/prove.h"
#include "src/solve/subject.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SHARDS = 4096 };

/* The record that tells a merge how the cases were dealt out. */
static const char shards_key[] = "the number of shards";

static gridcert_status open_store(const char *folder, const gridcert_board *board, gc_store **store,
                                  gridcert_error *error) {
    char *subject;
    GC_TRY(gc_subject_write(board, &subject, error));
    gridcert_status status = gc_store_open(folder, subject, store, error);
    free(subject);
    return status;
}

static gridcert_status note_shards(const gc_shard *cases, gridcert_error *error) {
    if (cases->shards == 1) return GRIDCERT_OK;
    gc_buffer record = {0};
    gc_buffer_printf(&record, "%" PRId64 "\n", cases->shards);
    gridcert_status status = gc_store_put(cases->store, shards_key, &record, error);
    gc_buffer_free(&record);
    return status;
}

gridcert_status gc_prove_in_folder(const gridcert_board *board, gridcert_goal goal,
                                   const gc_budget *budget, const gridcert_settings *settings,
                                   gridcert_result *result, gridcert_error *error) {
    *result = (gridcert_result){0};
    const gridcert_method method = budget->options.method;
    if (method != GRIDCERT_METHOD_AUTO && method != GRIDCERT_METHOD_DP)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--work needs the method auto or dp");
    gc_shard cases = {.number = settings->shard, .shards = settings->shards};
    if (!cases.number && !cases.shards) cases.number = cases.shards = 1;
    if (cases.number < 1 || cases.number > cases.shards || cases.shards > MOST_SHARDS)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "there is no shard %" PRId64 "/%" PRId64 "; a proof has at most %d",
                       cases.number, cases.shards, MOST_SHARDS);
    gc_given given = settings->given;
    given.shard = &cases;
    gridcert_status status = open_store(settings->folder, board, &cases.store, error);
    if (!status) status = note_shards(&cases, error);
    if (!status) status = gc_prove(board, goal, budget, &given, result, error);
    gc_store_free(cases.store);
    result->cases_reused = cases.reused;
    result->cases_kept = cases.kept;
    result->awaits_merge = status == GRIDCERT_UNDECIDED && cases.is_done && cases.left;
    return status;
}

bool gridcert_is_work_folder(const char *folder) {
    return gc_store_exists(folder);
}

typedef struct {
    gc_budget budget;
    gc_buffer subject;
    gridcert_board *board;
    gc_shard cases;
} merger;

static gridcert_status include_folder(merger *self, const char *first, const char *folder,
                                      gridcert_error *error) {
    gc_buffer subject = {0};
    gridcert_status status = gc_store_read_subject(folder, &subject, error);
    if (!status && strcmp(subject.data, self->subject.data) != 0)
        status = gc_fail(error, GRIDCERT_WRONG, "conflict: %s and %s are about different puzzles",
                         first, folder);
    gc_buffer_free(&subject);
    return status ? status : gc_store_include(self->cases.store, folder, error);
}

/* Work that was never shared out is simply resumed. */
static gridcert_status find_shards(merger *self, gridcert_error *error) {
    gc_buffer record = {0};
    GC_TRY(gc_store_get(self->cases.store, shards_key, &self->budget, &record, error));
    int64_t shards = record.data ? strtoll(record.data, NULL, 10) : 1;
    gc_buffer_free(&record);
    bool is_shared = 1 < shards && shards <= MOST_SHARDS;
    self->cases.number = is_shared ? 0 : 1;
    self->cases.shards = is_shared ? shards : 1;
    return GRIDCERT_OK;
}

static gridcert_status open_folders(merger *self, const char *const *folders, size_t count,
                                    gridcert_error *error) {
    if (!count) return gc_fail(error, GRIDCERT_BAD_INPUT, "there is nothing to merge");
    GC_TRY(gc_store_read_subject(folders[0], &self->subject, error));
    GC_TRY(gc_subject_parse(self->subject.data, folders[0], &self->board, error));
    GC_TRY(open_store(folders[0], self->board, &self->cases.store, error));
    for (size_t k = 1; k < count; k++) GC_TRY(include_folder(self, folders[0], folders[k], error));
    return find_shards(self, error);
}

static gridcert_status assemble(merger *self, gridcert_result *result, gridcert_error *error) {
    const gc_shard *cases = &self->cases;
    const gc_given given = {.shard = &self->cases};
    gridcert_status status =
        gc_prove(self->board, GRIDCERT_GOAL_CERTIFICATE, &self->budget, &given, result, error);
    if (status != GRIDCERT_UNDECIDED || !cases->left) return status;
    GC_TRY(gc_budget_poll(&self->budget, error));
    return gc_fail(error, GRIDCERT_WRONG,
                   "gap: no folder holds %zu of the cases; the first is of shard %" PRId64
                   "/%" PRId64,
                   cases->left, gc_shard_owner(cases, cases->first_left), cases->shards);
}

static gridcert_status write_merged(merger *self, const char *path, gridcert_result *result,
                                    gridcert_error *error) {
    if (gc_output_check(path, error)) return GRIDCERT_BAD_INPUT;
    GC_TRY(gc_form_guard(&gc_certificate_form, path, NULL, &self->budget, error));
    GC_TRY(assemble(self, result, error));
    bool says_more;
    int64_t lower = result->lower, upper = result->upper;
    const gridcert_options later = gc_options_after(&self->budget.options, &self->budget);
    GC_TRY(gridcert_find_tighter(path, self->board, &later, &lower, &upper, &says_more, error));
    if (says_more) return GRIDCERT_OK;
    return gc_file_write(path, result->certificate, result->certificate_size, error);
}

gridcert_status gridcert_work_merge(const char *const *folders, size_t count, const char *path,
                                    const gridcert_options *options, gridcert_result *result,
                                    gridcert_error *error) {
    *result = (gridcert_result){0};
    merger self = {.budget = gc_budget_start(options)};
    gridcert_status status = open_folders(&self, folders, count, error);
    if (!status) status = write_merged(&self, path, result, error);
    gc_store_free(self.cases.store);
    gridcert_board_free(self.board);
    gc_buffer_free(&self.subject);
    return status;
}
