#include "tests/support/engines.h"

#include "verify/engines/lemma/cache.h"
#include "verify/engines/theorem/theorem.h"

#include <stdlib.h>

typedef struct errand {
    const gc_engine *engine;
    gc_task task;
    findings found;
} errand;

static void run_errand(void *context) {
    errand *self = context;
    self->found.status = self->engine->run(&self->task, &self->found.error);
}

findings run_engine(const gc_engine *engine, const gridcert_board *board,
                    const gridcert_options *options, uint64_t work) {
    const gc_request request = {board, GRIDCERT_GOAL_CERTIFICATE, .methods = 1U << engine->method};
    gc_budget budget = gc_budget_start(options);
    gc_lemma_cache *lemmas = NULL;
    errand self = {engine, .task = {&request, board, &budget, INT64_MAX, true,
                                    .bound.upper = INT64_MAX, .lemmas = &lemmas}};
    gridcert_placement *bare = gc_placement_new(board);
    if (!bare) abort();
    gc_task_take_placement(&self.task, bare);
    gc_coroutine coroutine = {.body = run_errand, .context = &self};
    budget.coroutine = &coroutine;
    if (!gc_coroutine_resume(&coroutine, work ? work : UINT64_MAX)) abort();
    gc_coroutine_end(&coroutine);
    gc_lemma_cache_free(lemmas);
    self.found.witness = self.task.witness;
    self.found.bound = self.task.bound;
    self.found.work = coroutine.work;
    return self.found;
}

void findings_release(findings *found) {
    gc_witness_release(&found->witness);
    gc_bound_release(&found->bound);
}

gridcert_status verdict_on_proof(const gridcert_board *board, const gridcert_placement *witness,
                                 int64_t upper, const gc_buffer *proof) {
    const gc_witness shown = {gc_placement_count(witness),
                              .placement = (gridcert_placement *)witness};
    gc_buffer text;
    GC_TRY(gc_write_certificate(board, &shown, &(gc_bound){upper, .proof = *proof}, NULL, &text,
                                NULL));
    const gridcert_status status = gridcert_check(NULL, text.data, text.size, NULL, NULL, NULL);
    gc_buffer_free(&text);
    return status;
}

int64_t run3_value(int64_t length, int64_t height) {
    return gc_theorem_value(gridcert_theorem_stored(gc_run_rule(3)), length, height);
}

gridcert_placement *theorem_window(const gridcert_theorem *theorem, int64_t length, int64_t height,
                                   gridcert_window window) {
    gc_stretch stretch;
    gridcert_placement *part;
    if (gc_theorem_board(theorem, length, height, &stretch, NULL) ||
        gridcert_window_copy(&(gridcert_board){.length = length, .height = height},
                             &(gridcert_result){.stretch = &stretch}, window, &part, NULL))
        abort();
    free(stretch.stored);
    return part;
}
