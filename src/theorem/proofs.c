/* Proving several boards at once, or finding their proofs in the store. */
#include "models/base/parallel.h"
#include "src/solve/schedule.h"
#include "src/theorem/ways.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What one proof may take, whatever the number of threads. It keeps each check within 4 GiB. */
#define MOST_BYTES_OF_A_PROOF (UINT64_C(2) << 30)

typedef struct proof_job {
    gridcert_placement **board;
    gc_buffer record; /* the cells of an optimal board, and then its proof */
    gridcert_status status;
    gridcert_error error;
} proof_job;

typedef struct proof_batch {
    const gc_theorem_draft *draft;
    gc_budget budget; /* of one job */
    proof_job *jobs;
} proof_batch;

static gc_budget budget_of_proof(const gc_theorem_draft *draft) {
    gc_budget budget = gc_budget_within(*draft->budget, MOST_BYTES_OF_A_PROOF);
    budget.options.progress = NULL;
    return budget;
}

static gridcert_board rectangle_of(const gc_theorem_draft *draft, const gridcert_placement *board) {
    return (gridcert_board){
        .length = board->length, .height = board->height, .rule = gc_stated_rule(draft)};
}

/* Appends the cells of an optimal board, if one is legal, and then its proof. That is nested in the
 * theorem's, so it may rest on no theorem, and is checked there. */
static gridcert_status prove(const gridcert_board *board, const gridcert_placement *start,
                             gc_budget budget, gc_buffer *record, gridcert_error *error) {
    gc_request request = gc_request_for(board, GRIDCERT_GOAL_CERTIFICATE, GRIDCERT_METHOD_AUTO,
                                        &(gc_given){.start = start});
    request.methods = GC_METHOD(AUTO) | GC_METHOD(DP) | GC_METHOD(SAT) | GC_METHOD(ILP);
    if (!start) request.methods |= GC_METHOD(HEURISTIC);
    /* A lemma may be copied into a certificate of version 2. */
    gc_tune(&budget.options, GC_PLAIN_WORK, INT32_MAX);
    gc_incumbent best = gc_incumbent_start(board, &budget);
    best.is_unchecked = true;
    gridcert_status status = gc_schedule(&request, &best, NULL, error);
    const bool has_board = best.witness.count != GC_NO_BOARD;
    if (!status && has_board) status = gc_incumbent_draw(&best, error);
    if (!status) {
        const gc_buffer *proof = &gc_incumbent_bound(&best)->proof;
        if (has_board) gc_keep_cells(best.witness.placement, record);
        gc_buffer_append(record, proof->data, proof->size);
    }
    gc_incumbent_release(&best);
    return !status && record->failed ? gc_out_of_memory(error) : status;
}

/* Under patterns, only a constraint with no cell keeps a board from being put as those. */
static gridcert_status prove_or_recall(const gc_theorem_draft *draft, const gridcert_board *given,
                                       const gridcert_placement *start, const gc_budget *budget,
                                       gc_buffer *record, gridcert_error *error) {
    char key[64];
    snprintf(key, sizeof key, "board %" PRId64 " %" PRId64, given->length, given->height);
    GC_TRY(gc_store_get(draft->store, key, budget, record, error));
    if (record->data) return GRIDCERT_OK;
    gc_normal normal;
    gridcert_status status = gc_normal_open(&normal, given, budget, error);
    if (!status && normal.board.rule->is_general && !draft->rule->is_general)
        gc_buffer_puts(record, "proof parts\nsum\n");
    else if (!status)
        status = prove(&normal.board, start, *budget, record, error);
    gc_normal_close(&normal);
    if (!status && record->failed) return gc_out_of_memory(error);
    return status ? status : gc_store_put(draft->store, key, record, error);
}

static void run_job(void *context, size_t index, unsigned worker) {
    (void)worker;
    const proof_batch *batch = context;
    proof_job *job = &batch->jobs[index];
    const gridcert_board board = rectangle_of(batch->draft, *job->board);
    job->status = prove_or_recall(batch->draft, &board, *job->board, &batch->budget, &job->record,
                                  &job->error);
}

static gridcert_status take_result(gc_theorem_draft *draft, const proof_job *job,
                                   gridcert_error *error) {
    if (job->status) return gc_fail(error, job->status, "%s", job->error.message);
    const gridcert_board board = rectangle_of(draft, *job->board);
    const char *proof = job->record.data;
    gridcert_placement *optimal = gc_recall_cells(&board, &proof);
    if (!optimal) return gc_out_of_memory(error);
    free(*job->board);
    *job->board = optimal;
    if (!gc_is_dissectable(draft)) return GRIDCERT_OK;
    const size_t size = job->record.size - (size_t)(proof - job->record.data);
    return gc_rectangles_add_proof(draft->lemmas, (int)board.length, (int)board.height,
                                   gc_placement_count(optimal), proof, size, error);
}

gridcert_status gc_prove_boards(gc_theorem_draft *draft, gridcert_placement **boards[],
                                size_t count, gridcert_error *error) {
    assert(count > 0);
    proof_batch batch = {draft, budget_of_proof(draft), calloc(count, sizeof *batch.jobs)};
    if (!batch.jobs) return gc_out_of_memory(error);
    for (size_t k = 0; k < count; k++) batch.jobs[k].board = boards[k];

    const uint64_t bytes = gc_budget_bytes(draft->budget), share = gc_budget_bytes(&batch.budget);
    unsigned workers = draft->budget->options.threads;
    if (workers > bytes / share) workers = (unsigned)(bytes / share);
    if (workers > count) workers = (unsigned)count;
    batch.budget.options.threads /= workers;
    gc_parallel_for(workers, count, run_job, &batch);

    gridcert_status status = GRIDCERT_OK;
    for (size_t k = 0; k < count; k++) {
        if (!status) status = take_result(draft, &batch.jobs[k], error);
        gc_buffer_free(&batch.jobs[k].record);
    }
    free(batch.jobs);
    return status;
}

static gridcert_status take_triangle(const gridcert_board *board, const gc_buffer *record,
                                     gc_width *cases, gridcert_error *error) {
    const char *proof = record->data;
    gc_stretch optimal = {.is_triangle = true};
    if (strncmp(proof, "proof", strlen("proof")) != 0) {
        optimal.stored = gc_recall_cells(board, &proof);
        if (!optimal.stored) return gc_out_of_memory(error);
    }
    cases->from = cases->width + 1;
    gc_buffer_printf(&cases->proof, "triangle %d\n%s", cases->width, proof);
    return gc_width_add(cases, optimal, error);
}

gridcert_status gc_solve_triangle(gc_theorem_draft *draft, gc_width *cases, gridcert_error *error) {
    const gc_budget budget = budget_of_proof(draft);
    gridcert_board *board;
    GC_TRY(gridcert_board_hexagonal(GRIDCERT_TRIANGLE, cases->width, gc_stated_rule(draft), &board,
                                    error));
    gc_buffer record = {0};
    gridcert_status status = prove_or_recall(draft, board, NULL, &budget, &record, error);
    if (!status) status = take_triangle(board, &record, cases, error);
    if (status) gc_width_clear(cases);
    gc_buffer_free(&record);
    gridcert_board_free(board);
    return status;
}
