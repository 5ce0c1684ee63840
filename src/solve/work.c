/* The prover splits a board into cases and keeps them, as verify/engines/work.h says. This file
 * gives it a folder. A merge is the same proof with every shard's folder to draw on, and no case of
 * its own.
 */
#include "verify/engines/work.h"
#include "models/base/form.h"
#include "src/solve/prove.h"
#include "src/solve/subject.h"

#include <gridcert/work.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SHARDS = 4096 };

/* The piece that tells a merge how the cases were dealt out. */
static const char shards_key[] = "the number of shards";

struct gridcert_work {
    gc_work cases;
};

static gridcert_status open_store(const char *folder, const gridcert_board *board, gc_store **store,
                                  gridcert_error *error) {
    char *subject;
    GC_TRY(gc_subject_write(board, &subject, error));
    gridcert_status status = gc_store_open(folder, subject, store, error);
    free(subject);
    return status;
}

static gridcert_status note_shards(const gc_work *cases, gridcert_error *error) {
    if (cases->shards == 1) return GRIDCERT_OK;
    gc_buffer piece = {0};
    gc_buffer_printf(&piece, "%" PRId64 "\n", cases->shards);
    gridcert_status status = gc_store_put(cases->store, shards_key, &piece, error);
    gc_buffer_free(&piece);
    return status;
}

gridcert_status gridcert_work_open(const char *folder, const gridcert_board *board, int64_t shard,
                                   int64_t shards, gridcert_work **work, gridcert_error *error) {
    *work = NULL;
    if (!shard && !shards) shard = shards = 1;
    if (shard < 1 || shard > shards || shards > MOST_SHARDS)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "there is no shard %" PRId64 "/%" PRId64 "; a proof has at most %d", shard,
                       shards, MOST_SHARDS);
    gridcert_work *opened = malloc(sizeof *opened);
    if (!opened) return gc_out_of_memory(error);
    opened->cases = (gc_work){.shard = shard, .shards = shards};
    gridcert_status status = open_store(folder, board, &opened->cases.store, error);
    if (!status) status = note_shards(&opened->cases, error);
    if (status)
        gridcert_work_free(opened);
    else
        *work = opened;
    return status;
}

void gridcert_work_free(gridcert_work *work) {
    if (work) gc_store_free(work->cases.store);
    free(work);
}

void gridcert_settings_keep_work(gridcert_settings *settings, gridcert_work *work) {
    settings->work = work ? &work->cases : NULL;
}

size_t gridcert_work_reused(const gridcert_work *work) {
    return work->cases.reused;
}

size_t gridcert_work_kept(const gridcert_work *work) {
    return work->cases.kept;
}

bool gridcert_work_awaits_merge(const gridcert_work *work) {
    return work->cases.is_done && work->cases.left;
}

bool gridcert_is_work_folder(const char *folder) {
    return gc_store_exists(folder);
}

typedef struct {
    gc_budget budget;
    gc_buffer subject;
    gridcert_board *board;
    gc_work cases;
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
    gc_buffer piece = {0};
    GC_TRY(gc_store_get(self->cases.store, shards_key, &self->budget, &piece, error));
    int64_t shards = piece.data ? strtoll(piece.data, NULL, 10) : 1;
    gc_buffer_free(&piece);
    bool is_shared = 1 < shards && shards <= MOST_SHARDS;
    self->cases.shard = is_shared ? 0 : 1;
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
    const gc_work *cases = &self->cases;
    const gridcert_settings settings = {.work = &self->cases};
    gridcert_status status =
        gc_prove(self->board, GRIDCERT_GOAL_CERTIFICATE, &self->budget, &settings, result, error);
    if (status != GRIDCERT_UNDECIDED || !cases->left) return status;
    GC_TRY(gc_budget_poll(&self->budget, error));
    return gc_fail(error, GRIDCERT_WRONG,
                   "gap: no folder holds %zu of the cases; the first is of shard %" PRId64
                   "/%" PRId64,
                   cases->left, gc_work_owner(cases, cases->first_left), cases->shards);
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
