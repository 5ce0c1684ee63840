/* Proving several boards at once, or finding their proofs in the store. */
#include "models/base/parallel.h"
#include "src/solve/prove.h"
#include "src/theorem/survey.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

/* What one proof may take, whatever the number of threads. It keeps each check within 4 GiB. */
#define MOST_BYTES_OF_A_PROOF (UINT64_C(2) << 30)

typedef struct proof_job {
    gridcert_placement **board;
    gc_buffer piece; /* the cells of an optimal board, and then its proof */
    gridcert_status status;
    gridcert_error error;
} proof_job;

typedef struct proof_batch {
    const gc_survey *survey;
    gc_budget budget; /* of one job */
    proof_job *jobs;
} proof_batch;

static gridcert_board rectangle_of(const gc_survey *survey, const gridcert_placement *board) {
    return (gridcert_board){.length = board->length, .height = board->height, .rule = survey->rule};
}

static gridcert_status prove_or_recall(const proof_batch *batch, proof_job *job) {
    const gridcert_board board = rectangle_of(batch->survey, *job->board);
    char key[64];
    snprintf(key, sizeof key, "board %" PRId64 " %" PRId64, board.length, board.height);
    GC_TRY(gc_store_get(batch->survey->store, key, &batch->budget, &job->piece, &job->error));
    if (job->piece.data) return GRIDCERT_OK;

    gc_outcome outcome = {0};
    gridcert_status status =
        gc_prove_piece(&board, *job->board, &batch->budget, &outcome, &job->error);
    if (!status) {
        gc_keep_cells(outcome.better ? outcome.better : *job->board, &job->piece);
        gc_buffer_append(&job->piece, outcome.proof.data, outcome.proof.size);
        status = gc_store_put(batch->survey->store, key, &job->piece, &job->error);
    }
    free(outcome.better);
    gc_buffer_free(&outcome.proof);
    return !status && job->piece.failed ? gc_out_of_memory(&job->error) : status;
}

static void run_job(void *context, size_t index, unsigned worker) {
    (void)worker;
    const proof_batch *batch = context;
    batch->jobs[index].status = prove_or_recall(batch, &batch->jobs[index]);
}

static gridcert_status take_result(gc_survey *survey, const proof_job *job, gridcert_error *error) {
    if (job->status) return gc_fail(error, job->status, "%s", job->error.message);
    const gridcert_board board = rectangle_of(survey, *job->board);
    const char *proof = job->piece.data;
    gridcert_placement *optimal = gc_recall_cells(&board, &proof);
    if (!optimal) return gc_out_of_memory(error);
    free(*job->board);
    *job->board = optimal;
    const size_t size = job->piece.size - (size_t)(proof - job->piece.data);
    return gc_pieces_add_proof(survey->pieces, (int)board.length, (int)board.height,
                               gc_placement_count(optimal), proof, size, error);
}

gridcert_status gc_prove_boards(gc_survey *survey, gridcert_placement **boards[], size_t count,
                                gridcert_error *error) {
    assert(count > 0 && !survey->rule->has_star);
    proof_batch batch = {survey, *survey->budget, calloc(count, sizeof *batch.jobs)};
    if (!batch.jobs) return gc_out_of_memory(error);
    for (size_t k = 0; k < count; k++) batch.jobs[k].board = boards[k];

    const uint64_t bytes = gc_budget_bytes(survey->budget);
    const uint64_t share = bytes < MOST_BYTES_OF_A_PROOF ? bytes : MOST_BYTES_OF_A_PROOF;
    unsigned workers = survey->budget->options.threads;
    if (workers > bytes / share) workers = (unsigned)(bytes / share);
    if (workers > count) workers = (unsigned)count;
    batch.budget.held += bytes - share;
    batch.budget.options.threads /= workers;
    batch.budget.options.progress = NULL;
    gc_parallel_for(workers, count, run_job, &batch);

    gridcert_status status = GRIDCERT_OK;
    for (size_t k = 0; k < count; k++) {
        if (!status) status = take_result(survey, &batch.jobs[k], error);
        gc_buffer_free(&batch.jobs[k].piece);
    }
    free(batch.jobs);
    return status;
}
