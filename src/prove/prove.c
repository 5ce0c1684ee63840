/* From a board to a checked answer: propose, run the provers, and keep the best of each side. */
#include "src/prove/prove.h"

#include "models/board/runs.h"
#include "models/support/error.h"
#include "src/propose/propose.h"
#include "src/prove/attempt.h"
#include "src/prove/certificate.h"

#include <gridcert/theorem.h>

#include <inttypes.h>
#include <stdlib.h>

enum {
    BYTES_PER_CELL = 4, /* To propose a board and hold it. */
    /* Up to these widths each DP mends a rough proposal sooner than the proposer could. */
    QUICK_TUNED_WIDTH = 14,
    QUICK_PROFILE_WIDTH = 7,
    MOST_AUTO_SAT_CELLS = 400, /* Past this SAT would not end, so `auto` settles for bounds. */
    AUTO_SAT_EFFORT = 1000     /* About a minute. */
};

typedef struct {
    gc_task task;
    gridcert_result *result;
    gridcert_placement *proposal;
    gc_evidence evidence[GRIDCERT_MAX_ATTEMPTS];
    const gridcert_placement *witness; /* Has `result->lower` Xs. */
    gc_evidence *bounding;             /* Behind `result->upper`; NULL for a count along lines. */
    int64_t counted;                   /* That count. */
    gridcert_error *error;
} proof;

static void hand_over(gc_buffer *certificate, gridcert_result *result) {
    result->certificate = certificate->data;
    result->certificate_size = certificate->size;
    *certificate = (gc_buffer){0};
}

static gridcert_status cite_theorem(const gridcert_board *board, gridcert_goal goal,
                                    gridcert_result *result, gridcert_error *error) {
    if (!gc_is_classic(board))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the theorem covers only rectangles with run 3");
    result->upper = board->length * board->height;
    gridcert_status status =
        gridcert_theorem_value(board->length, board->height, &result->lower, error);
    if (status) return status;
    result->upper = result->lower;
    result->method = GRIDCERT_METHOD_THEOREM;
    if (goal != GRIDCERT_GOAL_CERTIFICATE) return GRIDCERT_OK;
    gc_buffer text = {0};
    gc_write_citation(&text, board, result->lower);
    if (!text.failed) hand_over(&text, result);
    gc_buffer_free(&text);
    return result->certificate ? GRIDCERT_OK : gc_out_of_memory(error);
}

static gridcert_status afford_cells(const gridcert_board *board, const gc_budget *budget,
                                    gridcert_error *error) {
    int64_t cells = board->length * board->height;
    if (cells > GRIDCERT_MAX_CELLS)
        return gc_fail(error, GRIDCERT_UNDECIDED, "the provers take at most %d cells",
                       GRIDCERT_MAX_CELLS);
    return gc_budget_afford(budget, (uint64_t)cells * BYTES_PER_CELL, "the board", error);
}

static gridcert_status bound_unheld(const gridcert_board *board, gridcert_goal goal,
                                    gridcert_result *result) {
    result->lower = board->cells ? 0 : gc_crystal_bound(board);
    for (int64_t k = 0; board->cells && k < board->length * board->height; k++)
        result->lower += board->cells[k] == GC_X;
    result->upper = gc_counting_bound(board);
    bool is_settled = result->lower == result->upper && goal != GRIDCERT_GOAL_CERTIFICATE;
    return is_settled ? GRIDCERT_OK : GRIDCERT_UNDECIDED;
}

static gridcert_status propose(proof *self, gridcert_method method) {
    const gridcert_board *board = self->task.board;
    int64_t narrow = gc_is_classic(board) ? QUICK_TUNED_WIDTH : QUICK_PROFILE_WIDTH;
    bool is_quick =
        method == GRIDCERT_METHOD_DP && (board->length <= narrow || board->height <= narrow);
    gc_budget_progress(self->task.budget, "proposing", 0, 0);
    double start = gc_now();
    gridcert_status status = gc_propose(board, is_quick ? GC_EFFORT_QUICK : GC_EFFORT_THOROUGH,
                                        self->task.budget, &self->proposal, self->error);
    self->result->attempts[0].seconds_proposing = gc_now() - start;
    if (status) return status;
    self->task.proposal = self->witness = self->proposal;
    self->result->lower = gc_placement_count(self->proposal);
    /* The bound along rows is the one that a certificate can state without a proof. */
    self->result->upper = self->counted =
        self->task.want_proof ? gc_line_bound(board, gc_directions[0]) : gc_counting_bound(board);
    return GRIDCERT_OK;
}

static gridcert_status try_method(proof *self, gridcert_method method) {
    gridcert_result *result = self->result;
    gc_evidence *evidence = &self->evidence[result->attempt_count];
    gridcert_attempt *attempt = &result->attempts[result->attempt_count++];
    attempt->method = method;
    gc_attempt_run(&self->task, attempt, evidence);
    if (attempt->status) gc_describe(self->error, "%s", attempt->reason.message);
    if (attempt->status && attempt->status != GRIDCERT_UNDECIDED) return attempt->status;
    if (attempt->lower > result->upper || attempt->upper < result->lower)
        return gc_fail(self->error, GRIDCERT_FAILED,
                       "the methods disagree: %s gives %" PRId64 " to %" PRId64 ", against %" PRId64
                       " to %" PRId64,
                       gridcert_method_name(method), attempt->lower, attempt->upper, result->lower,
                       result->upper);
    if (attempt->lower > result->lower) {
        result->lower = attempt->lower;
        self->witness = evidence->outcome.better;
    }
    if (attempt->upper < result->upper || (attempt->upper == result->upper && !self->bounding)) {
        result->upper = attempt->upper;
        result->method = method;
        self->bounding = evidence;
    }
    if (attempt->upper > self->counted) attempt->upper = self->counted;
    return attempt->status;
}

static bool sat_may_help(const proof *self) {
    const gridcert_board *board = self->task.board;
    int64_t cells = board->length * board->height;
    for (int64_t k = 0; board->cells && k < board->length * board->height; k++)
        cells -= board->cells[k] == GC_HOLE;
    return (!gc_is_classic(board)) && cells <= MOST_AUTO_SAT_CELLS &&
           self->result->lower < self->result->upper && !gc_budget_poll(self->task.budget, NULL);
}

/* Without a time limit SAT gets a fixed effort, so that `auto` ends. It then takes no shared lemma,
 * which would make the result depend on what else was proven. */
static gridcert_status fall_back_on_sat(proof *self) {
    const gc_task whole = self->task;
    int64_t effort = AUTO_SAT_EFFORT;
    gc_budget limited = *whole.budget;
    if (!(limited.options.time_limit > 0)) {
        limited.sat_effort = &effort;
        self->task.lemmas = NULL;
    }
    self->task.budget = &limited;
    self->task.proposal = self->witness;
    gridcert_status status = try_method(self, GRIDCERT_METHOD_SAT);
    self->task = whole;
    return status;
}

/* Each prover starts from the proposal alone, and all must finish. */
static gridcert_status try_all(proof *self) {
    gridcert_status verdict = GRIDCERT_OK;
    for (gridcert_method method = GRIDCERT_METHOD_DP; method <= GRIDCERT_METHOD_ILP; method++) {
        gridcert_status status = try_method(self, method);
        if (status && status != GRIDCERT_UNDECIDED) return status;
        if (status)
            verdict = gc_fail(self->error, status, "%s did not confirm the value: %s",
                              gridcert_method_name(method), self->error->message);
    }
    return verdict;
}

static gridcert_status run_provers(proof *self, gridcert_method method) {
    if (method == GRIDCERT_METHOD_ALL) return try_all(self);
    bool is_auto = method == GRIDCERT_METHOD_AUTO;
    gridcert_status status = try_method(self, is_auto ? GRIDCERT_METHOD_DP : method);
    if (status == GRIDCERT_UNDECIDED && is_auto && sat_may_help(self))
        status = fall_back_on_sat(self);
    bool bounds_meet = self->result->lower == self->result->upper;
    return status == GRIDCERT_UNDECIDED && bounds_meet ? GRIDCERT_OK : status;
}

/* The certificate behind the upper bound serves, unless another attempt found a better board. */
static gridcert_status finish_certificate(proof *self) {
    gridcert_result *result = self->result;
    gc_evidence *bounding = self->bounding;
    if (bounding && result->attempts[bounding - self->evidence].lower == result->lower) {
        hand_over(&bounding->certificate, result);
        return GRIDCERT_OK;
    }
    const gridcert_board *board = self->task.board;
    gc_buffer text = {0};
    gridcert_status status = GRIDCERT_UNDECIDED;
    if (bounding)
        status =
            gc_certify(board, self->witness, result->upper, &bounding->outcome.proof,
                       bounding->outcome.needs_version_2, self->task.budget, &text, self->error);
    if (status == GRIDCERT_UNDECIDED) {
        result->upper = self->counted;
        result->method = GRIDCERT_METHOD_AUTO;
        status = gc_certify(board, self->witness, result->upper, &(gc_buffer){0}, false,
                            self->task.budget, &text, self->error);
    }
    hand_over(&text, result);
    return status;
}

static gridcert_status prove_from_nothing(proof *self, gridcert_method method) {
    gridcert_status status =
        propose(self, method == GRIDCERT_METHOD_AUTO ? GRIDCERT_METHOD_DP : method);
    if (!status) status = run_provers(self, method);
    if (status && status != GRIDCERT_UNDECIDED) return status;
    gridcert_status finished = self->task.want_proof ? finish_certificate(self) : GRIDCERT_OK;
    if (finished) return finished;
    self->result->placement = gc_placement_copy(self->witness);
    if (!self->result->placement) return gc_out_of_memory(self->error);
    return self->result->lower < self->result->upper ? GRIDCERT_UNDECIDED : status;
}

static bool takes_theorem(const gridcert_board *board, gridcert_goal goal, gridcert_method method) {
    if (method == GRIDCERT_METHOD_AUTO) method = gridcert_choose_method(board, goal);
    return method == GRIDCERT_METHOD_THEOREM;
}

gridcert_status gc_prove(const gridcert_board *board, gridcert_goal goal, const gc_budget *budget,
                         gc_lemma_cache *lemmas, gridcert_result *result, gridcert_error *error) {
    *result = (gridcert_result){0};
    gridcert_method method = budget->options.method;
    if ((unsigned)method > GRIDCERT_METHOD_ALL)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no method %d", (int)method);
    if (takes_theorem(board, goal, method)) return cite_theorem(board, goal, result, error);
    if (afford_cells(board, budget, error)) return bound_unheld(board, goal, result);

    gridcert_error unwanted;
    proof self = {.task = {.board = board,
                           .propose = gc_propose,
                           .budget = budget,
                           .lemmas = lemmas,
                           .want_proof = goal == GRIDCERT_GOAL_CERTIFICATE},
                  .result = result,
                  .error = error ? error : &unwanted};
    gridcert_status status = prove_from_nothing(&self, method);
    for (size_t k = 0; k < GRIDCERT_MAX_ATTEMPTS; k++) gc_evidence_release(&self.evidence[k]);
    free(self.proposal);
    return status;
}

gridcert_status gridcert_prove(const gridcert_board *board, gridcert_goal goal,
                               const gridcert_options *options, gridcert_result *result,
                               gridcert_error *error) {
    /* The theorem needs no limits, and finding out the machine's would take longer than it does. */
    gc_budget budget = {.options.method = options ? options->method : GRIDCERT_METHOD_AUTO};
    if (!takes_theorem(board, goal, budget.options.method)) budget = gc_budget_start(options);
    return gc_prove(board, goal, &budget, NULL, result, error);
}

void gridcert_result_release(gridcert_result *result) {
    free(result->placement);
    free(result->certificate);
    result->placement = NULL;
    result->certificate = NULL;
    result->certificate_size = 0;
}
