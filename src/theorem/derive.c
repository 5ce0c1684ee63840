/* Solves one width after another, each in the cheapest way that works, until cuts into what is
 * known settle all wider boards. */
#include "src/theorem/derive.h"

#include "models/encode/certificate.h"
#include "src/theorem/draft.h"
#include "src/theorem/load.h"
#include "src/theorem/rules.h"
#include "src/theorem/run3/derive.h"
#include "verify/engines/propose/stretched.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    CRYSTAL_WORK = 1 << 28,
    QUICK_CRYSTAL_WORK = 1 << 25,
    CHEAPER_THAN_PROOFS = 1000000 /* the size of a strip's automaton */
};

typedef struct derivation {
    gc_theorem_draft draft;
    gc_thoroughness effort;
    const gc_budget *whole;
    gc_budget budget;          /* The draft's: `whole`, less any time that is kept for a check. */
    gridcert_theorem *checked; /* The latest part that the checker has verified, or NULL. */
    int checked_width;         /* `solved` at the latest check, finished or not; -1 before any. */
    double checked_at, check_seconds;
} derivation;

/* What has been derived in time may be checked for this long after a limit. */
static const double grace_seconds = 0.2;

static gridcert_status verify_own(gc_buffer *text, const gc_budget *budget,
                                  gridcert_theorem **theorem, gridcert_error *error) {
    gridcert_error reason;
    const gridcert_status status = gc_theorem_take(text, budget, theorem, &reason);
    if (status == GRIDCERT_WRONG)
        return gc_fail(error, GRIDCERT_FAILED, "the checker rejected our own theorem: %s",
                       reason.message);
    return status ? gc_fail(error, status, "%s", reason.message) : GRIDCERT_OK;
}

static gridcert_status check_solved(derivation *self, gridcert_error *error) {
    const double start = gc_now();
    self->checked_width = self->draft.solved;
    gc_buffer text = {0};
    gc_theorem_draft_write(&self->draft, &text);
    gc_budget budget = gc_budget_graced(*self->whole, grace_seconds);
    budget.held += 2 * text.size; /* The draft has the proofs too. */
    gridcert_theorem *theorem;
    GC_TRY(verify_own(&text, &budget, &theorem, error));
    gridcert_theorem_free(self->checked);
    self->checked = theorem;
    self->checked_at = gc_now();
    self->check_seconds = self->checked_at - start;
    return GRIDCERT_OK;
}

static bool has_unchecked_part(const derivation *self) {
    const gc_theorem_draft *draft = &self->draft;
    return self->effort != GC_QUICK && self->checked_width < draft->solved &&
           (draft->solved || draft->dense.stored);
}

/* A costly search may take all the time that is left, so under a limit the widths before it are
 * checked first. If they took less time than the last check did, time is kept for them instead,
 * which bounds the cost of all the checks by that of the search. */
static gridcert_status secure_solved(derivation *self, gridcert_error *error) {
    enum { CHECKS_KEPT = 3 };
    self->budget.deadline = self->whole->deadline;
    if (!isfinite(self->whole->deadline) || !has_unchecked_part(self)) return GRIDCERT_OK;
    const double now = gc_now(), latest = self->whole->deadline - CHECKS_KEPT * self->check_seconds;
    if (now >= latest || now - self->checked_at >= self->check_seconds)
        return check_solved(self, error);
    self->budget.deadline = latest;
    return GRIDCERT_OK;
}

static void tell_width(const gc_theorem_draft *draft, const gc_width *cases) {
    char stage[32];
    snprintf(stage, sizeof stage, "width %d", cases->width);
    gc_budget_progress(draft->budget, stage, 0, 0);
}

/* The two costly ways. If both fail, the message gives both reasons. */
static gridcert_status solve_hard_width(gc_theorem_draft *draft, gc_width *cases,
                                        gridcert_error *error) {
    if (draft->rule->has_star) return gc_solve_by_strip(draft, cases, GC_STRIP_LARGE, error);
    gridcert_error of_cuts, of_strip;
    gridcert_status status = gc_solve_by_proofs(draft, cases, &of_cuts);
    if (!status) return GRIDCERT_OK;
    if (status != GRIDCERT_UNDECIDED) return gc_fail(error, status, "%s", of_cuts.message);
    GC_TRY(gc_budget_poll(draft->budget, error));

    tell_width(draft, cases);
    status = gc_solve_by_strip(draft, cases, GC_STRIP_LARGE, &of_strip);
    if (!status) return GRIDCERT_OK;
    if (status != GRIDCERT_UNDECIDED) return gc_fail(error, status, "%s", of_strip.message);
    GC_TRY(gc_budget_poll(draft->budget, error));
    return gc_fail(error, status, "%s, and %s", of_cuts.message, of_strip.message);
}

static gridcert_status solve_width(derivation *self, gc_width *cases, gridcert_error *error) {
    gc_theorem_draft *draft = &self->draft;
    const bool is_quick = self->effort == GC_QUICK;
    tell_width(draft, cases);
    gridcert_status status = gc_solve_by_cuts(draft, cases, error);
    if (status != GRIDCERT_UNDECIDED) return status;
    GC_TRY(gc_budget_poll(draft->budget, error));
    GC_TRY(secure_solved(self, error));
    status = gc_solve_by_strip(draft, cases, CHEAPER_THAN_PROOFS, error);
    if (status != GRIDCERT_UNDECIDED || is_quick) return status;
    GC_TRY(gc_budget_poll(draft->budget, error));
    return solve_hard_width(draft, cases, error);
}

static gridcert_status add_width(derivation *self, int width, bool is_tall, gridcert_error *error) {
    gc_width cases = {.width = width, .is_tall = is_tall, .first = self->draft.height ? 1 : width};
    gridcert_status status = solve_width(self, &cases, error);
    if (status == GRIDCERT_UNDECIDED && gc_now() >= self->budget.deadline &&
        !gc_budget_poll(self->whole, error)) {
        GC_TRY(secure_solved(self, error));
        status = solve_width(self, &cases, error);
    }
    self->budget.deadline = self->whole->deadline;
    GC_TRY(status);
    if (GC_PUSH(&self->draft.widths, cases)) return GRIDCERT_OK;
    gc_width_clear(&cases);
    return gc_out_of_memory(error);
}

static gridcert_status solve_all(derivation *self, gridcert_error *error) {
    gc_theorem_draft *draft = &self->draft;
    while (draft->solved < GRIDCERT_MAX_THEOREM_WIDTH) {
        GC_TRY(add_width(self, draft->solved + 1, false, error));
        if (!gc_rule_keeps(draft->rule, GC_TRANSPOSE))
            GC_TRY(add_width(self, draft->solved + 1, true, error));
        draft->solved++;
        GC_TRY(gc_solve_wide(draft, draft->solved + 1, &draft->period, error));
        if (draft->period) return GRIDCERT_OK;
    }
    return gc_fail(error, GRIDCERT_UNDECIDED, "no cuts meet the crystal on wide boards");
}

static gridcert_status solve_height(derivation *self, gridcert_error *error) {
    gc_theorem_draft *draft = &self->draft;
    /* Narrower strips may serve as slabs, and tell how large this one would be. */
    GC_TRY(gc_add_slabs(draft->lemmas, false, draft->height - 1, GC_STRIP_QUICK, &draft->growth[0],
                        draft->budget, error));
    return add_width(self, draft->height, false, error);
}

/* Finds both bounds on the density before the long work, which a limit may cut short. Under `*`
 * marks the strips that solve widths are no slabs, so others are added. */
static gridcert_status prepare_density(derivation *self, gridcert_error *error) {
    gc_theorem_draft *draft = &self->draft;
    const gridcert_board largest = {.length = INT32_MAX, .height = INT32_MAX, .rule = draft->rule};
    GC_TRY(gc_propose_giant(&largest, draft->budget, &draft->dense, error));
    if (!draft->rule->has_star) return GRIDCERT_OK;
    return gc_add_slabs(draft->lemmas, false, GC_MAX_STRIP_WIDTH, GC_STRIP_SMALL, &(gc_growth){0},
                        draft->budget, error);
}

static gridcert_status open_store(gc_theorem_draft *draft, const char *work,
                                  gridcert_error *error) {
    gc_buffer subject = {0};
    gc_buffer_puts(&subject, "theorem, format 1: ");
    gc_write_rule(&subject, draft->rule);
    gc_buffer_printf(&subject, "seed %" PRIu64 "\n", draft->budget->options.seed);
    const gridcert_status status = subject.failed
                                       ? gc_out_of_memory(error)
                                       : gc_store_open(work, subject.data, &draft->store, error);
    gc_buffer_free(&subject);
    return status;
}

static gridcert_status search(derivation *self, const char *work, gridcert_error *error) {
    gc_theorem_draft *draft = &self->draft;
    const bool is_quick = self->effort == GC_QUICK;
    draft->lemmas = gc_rectangles_new(draft->rule);
    if (!draft->lemmas) return gc_out_of_memory(error);
    if (work) GC_TRY(open_store(draft, work, error));
    gc_budget_progress(draft->budget, "crystals", 0, 0);
    GC_TRY(gc_find_crystals(draft->rule, is_quick ? QUICK_CRYSTAL_WORK : CRYSTAL_WORK,
                            draft->budget, &draft->crystals, error));
    if (draft->height) return solve_height(self, error);
    if (!is_quick) GC_TRY(prepare_density(self, error));
    return solve_all(self, error);
}

static void release(derivation *self) {
    gc_theorem_draft *draft = &self->draft;
    for (size_t k = 0; k < draft->widths.count; k++) gc_width_clear(&draft->widths.items[k]);
    free(draft->widths.items);
    gc_rectangles_free(draft->lemmas);
    gc_store_free(draft->store);
    free(self->draft.dense.stored);
}

/* Has the checker verify what a search that ended in `status` has left. */
static gridcert_status conclude(derivation *self, gridcert_status status, gridcert_error *error) {
    if (!status) return check_solved(self, error);
    if (status != GRIDCERT_UNDECIDED || !has_unchecked_part(self)) return status;
    gridcert_error reason;
    if (check_solved(self, &reason) != GRIDCERT_FAILED) return status;
    return gc_fail(error, GRIDCERT_FAILED, "%s", reason.message);
}

static gridcert_status derive_run3(const gc_budget *budget, gridcert_theorem **theorem,
                                   gridcert_error *error) {
    gc_buffer text = {0};
    *theorem = NULL;
    const gridcert_status status = gc_run3_theorem_write(1, INT32_MAX, budget, &text, error);
    if (!status) return verify_own(&text, budget, theorem, error);
    gc_buffer_free(&text);
    return status;
}

gridcert_status gc_theorem_derive(const gridcert_rule *rule, int64_t height, const char *work,
                                  gc_thoroughness effort, const gc_budget *budget,
                                  gridcert_theorem **theorem, gridcert_error *error) {
    *theorem = NULL;
    GC_TRY(gc_check_theorem_rule(rule, error));
    if (height < 0 || height > GRIDCERT_MAX_THEOREM_WIDTH)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a width must be from 1 to %d, not %" PRId64,
                       GRIDCERT_MAX_THEOREM_WIDTH, height);
    if (gc_has_ring_proof(rule) && !height && effort != GC_QUICK)
        return derive_run3(budget, theorem, error);

    derivation self = {.effort = effort, .whole = budget, .budget = *budget, .checked_width = -1};
    self.draft = (gc_theorem_draft){.rule = rule, .budget = &self.budget, .height = (int)height};
    const gridcert_status status = conclude(&self, search(&self, work, error), error);
    release(&self);
    if (status && status != GRIDCERT_UNDECIDED)
        gridcert_theorem_free(self.checked);
    else
        *theorem = self.checked;
    return status;
}

gridcert_status gridcert_theorem_find(const gridcert_rule *rule, int64_t height, const char *work,
                                      const gridcert_options *options, gridcert_theorem **theorem,
                                      gridcert_error *error) {
    const gc_budget budget = gc_budget_start(options);
    return gc_theorem_derive(rule, height, work, GC_THOROUGH, &budget, theorem, error);
}
