/* Solves one width after another, each in the cheapest way that works, until one argument settles
 * all wider boards: a dissection into what is known, or else a ring. */
#include "src/theorem/derive.h"

#include "src/theorem/boards.h"
#include "src/theorem/load.h"
#include "src/theorem/outlook.h"
#include "src/theorem/regions.h"
#include "src/theorem/rules.h"
#include "src/theorem/ways.h"
#include "src/theorem/write.h"
#include "verify/engines/theorem/handle.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    CRYSTAL_WORK = 1 << 28,
    QUICK_CRYSTAL_WORK = 1 << 25,
    CHEAPER_THAN_PROOFS = 1000000, /* the size of a strip's automaton */
    RING_WIDTH = 16,               /* at which a ring is tried, if no width has called for it */
    LAST_TRIANGLE = 32             /* that is proven alone, unless a ring starts later */
};

typedef struct derivation {
    gc_theorem_draft draft;
    gc_thoroughness effort;
    const gc_budget *whole;
    gc_budget budget;          /* The draft's: `whole`, less any time that is kept for a check. */
    gridcert_theorem *checked; /* The latest part that the checker has verified, or NULL. */
    int checked_width;         /* `solved` at the latest check, finished or not; -1 before any. */
    double checked_at, check_seconds;
    gc_causes causes;
    bool has_tried_ring;
    gridcert_error of_ring; /* Why it failed. */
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
           (draft->solved || draft->dense.stored || draft->wide.period);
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

/* Its failure is no error, since dissections may yet close, or more widths be solved. It needs more
 * memory than the work before it. */
static gridcert_status try_ring(derivation *self, gridcert_error *error) {
    gc_theorem_draft *draft = &self->draft;
    if (self->has_tried_ring || self->effort == GC_QUICK || draft->height) return GRIDCERT_OK;
    if (gc_causes_include(&self->causes, GC_CAUSE_MEMORY)) return GRIDCERT_OK;
    GC_TRY(secure_solved(self, error));
    const gridcert_status status = gc_close_by_ring(draft, &self->of_ring);
    if (!status) self->checked_width = -1;
    if (!gc_has_bounds(status)) return gc_fail(error, status, "%s", self->of_ring.message);
    GC_TRY(gc_budget_poll(draft->budget, error));
    self->has_tried_ring = true;
    return GRIDCERT_OK;
}

/* The costly ways. If all fail, the message is the last one's. */
static gridcert_status solve_hard_width(derivation *self, gc_width *cases, gridcert_error *error) {
    gc_theorem_draft *draft = &self->draft;
    gridcert_status status = GRIDCERT_UNDECIDED;
    if (gc_is_dissectable(draft) && !draft->wide.period)
        status = gc_solve_by_proofs(draft, cases, error);
    if (status != GRIDCERT_UNDECIDED) return status;
    if (gc_is_ring_promising(draft)) GC_TRY(try_ring(self, error));
    if (gc_is_closed(draft)) return GRIDCERT_OK;
    tell_width(draft, cases);
    if (draft->wide.period) status = gc_solve_by_strip(draft, cases, GC_STRIP_SMALL, error);
    if (draft->wide.period && status == GRIDCERT_UNDECIDED)
        status = gc_solve_by_bands(draft, cases, error);
    if (status != GRIDCERT_UNDECIDED) return status;
    GC_TRY(gc_budget_poll(draft->budget, error));
    return gc_solve_by_strip(draft, cases, draft->wide.period ? GC_STRIP_HUGE : GC_STRIP_LARGE,
                             error);
}

static gridcert_status solve_width(derivation *self, gc_width *cases, gridcert_error *error) {
    gc_theorem_draft *draft = &self->draft;
    tell_width(draft, cases);
    gridcert_status status = gc_solve_by_cuts(draft, cases, error);
    if (status != GRIDCERT_UNDECIDED) return status;
    GC_TRY(gc_budget_poll(draft->budget, error));
    GC_TRY(secure_solved(self, error));
    if (draft->has_triangles) return gc_solve_triangle(draft, cases, error);
    status = gc_solve_by_strip(draft, cases, CHEAPER_THAN_PROOFS, error);
    if (status != GRIDCERT_UNDECIDED || self->effort == GC_QUICK) return status;
    GC_TRY(gc_budget_poll(draft->budget, error));
    return solve_hard_width(self, cases, error);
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

static gridcert_status add_next_width(derivation *self, gridcert_error *error) {
    gc_theorem_draft *draft = &self->draft;
    if (draft->solved >= RING_WIDTH && gc_is_ring_promising(draft)) {
        const gridcert_status status = try_ring(self, error);
        self->budget.deadline = self->whole->deadline;
        if (!gc_has_bounds(status)) return status;
        GC_TRY(gc_budget_poll(self->whole, error));
    }
    /* An earlier try may have solved it one way round. */
    const size_t count = draft->widths.count;
    for (int is_tall = count && draft->widths.items[count - 1].width > draft->solved;
         is_tall <= gc_has_tall_widths(draft) && !gc_is_closed(draft); is_tall++)
        GC_TRY(add_width(self, draft->solved + 1, is_tall, error));
    if (gc_is_closed(draft)) return GRIDCERT_OK;
    draft->solved++;
    return draft->has_triangles || draft->wide.period ? GRIDCERT_OK
                                                      : gc_close_by_dissection(draft, error);
}

static gridcert_status solve_widths(derivation *self, gridcert_error *error) {
    gc_theorem_draft *draft = &self->draft;
    const int last = draft->has_triangles ? LAST_TRIANGLE : GRIDCERT_MAX_THEOREM_WIDTH;
    while (!gc_is_closed(draft)) {
        if (draft->solved >= last && !draft->wide.period)
            return gc_stop(draft->budget, GC_CAUSE_EFFORT, error, "%s",
                           draft->has_triangles ? "each larger triangle needs a proof of its own"
                                                : "no dissection meets the wide boards");
        GC_TRY(add_next_width(self, error));
    }
    return GRIDCERT_OK;
}

/* A ring that is not promising must not hold up the widths, so it comes last. */
static gridcert_status solve_all(derivation *self, gridcert_error *error) {
    const gridcert_status status = solve_widths(self, error);
    if (status != GRIDCERT_UNDECIDED || self->has_tried_ring || gc_budget_poll(self->whole, NULL))
        return status;
    GC_TRY(try_ring(self, error));
    self->budget.deadline = self->whole->deadline;
    return self->draft.wide.period ? solve_widths(self, error) : status;
}

static gridcert_status solve_height(derivation *self, gridcert_error *error) {
    gc_theorem_draft *draft = &self->draft;
    /* Narrower strips may serve as slabs, and tell how large this one would be. */
    const gc_strip_boards boards = {draft->rule, .width = draft->height};
    GC_TRY(draft->rule->is_general
               ? gc_foresee_strip(boards, GC_STRIP_LARGE, draft->budget, error)
               : gc_add_slabs(draft->lemmas, false, draft->height - 1, GC_STRIP_QUICK,
                              &draft->growth[0], draft->budget, error));
    return add_width(self, draft->height, false, error);
}

/* A ring needs the window to have the board's rotations. */
static gridcert_status find_window(gc_theorem_draft *draft, gridcert_error *error) {
    const gridcert_rule *stated = gc_stated_rule(draft);
    const bool is_hex = stated->lattice == GRIDCERT_LATTICE_HEX;
    const unsigned rotations = is_hex ? GC_HEX_ROTATIONS : GC_ROTATIONS;
    const gc_crystal *crystal = draft->crystals.items;
    if (is_hex != draft->has_triangles || (stated->turns & rotations) != rotations)
        return GRIDCERT_OK;
    const gc_window_search search = {draft->rule, is_hex, gc_rule_keeps(stated, GC_TRANSPOSE),
                                     gc_crystal_xs(crystal), gc_crystal_size(crystal)};
    return gc_find_window(search, draft->budget, &draft->window, error);
}

/* Finds both bounds on the density before the long work, which a limit may cut short. Under `*`
 * marks the strips that solve widths are no slabs, so others are added. */
static gridcert_status prepare_density(derivation *self, gridcert_error *error) {
    gc_theorem_draft *draft = &self->draft;
    GC_TRY(gc_propose_dense(draft, error));
    GC_TRY(find_window(draft, error));
    if (!draft->rule->has_star || draft->rule->is_general || draft->has_triangles)
        return GRIDCERT_OK;
    return gc_add_slabs(draft->lemmas, false, GC_MAX_STRIP_WIDTH, GC_STRIP_QUICK, &(gc_growth){0},
                        draft->budget, error);
}

static gridcert_status open_store(gc_theorem_draft *draft, const char *work,
                                  gridcert_error *error) {
    gc_buffer subject = {0};
    gc_buffer_puts(&subject, "theorem, format 1: ");
    gc_write_theorem_rule(draft->normal, draft->has_triangles, &subject);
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
    gc_widths_free(&draft->widths);
    gc_wide_free(&draft->wide);
    gc_regions_free(draft);
    for (size_t k = 0; k < draft->boards.count; k++) free(draft->boards.items[k].stored);
    free(draft->boards.items);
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

/* Gives what is proven its outlook, and the message the ring's reason too. */
static gridcert_status explain(const derivation *self, gridcert_error *error) {
    const gc_theorem_draft *draft = &self->draft;
    if (error && self->has_tried_ring && !draft->wide.period) {
        const gridcert_error of_widths = *error;
        gc_describe(error, "%s, and %s", self->of_ring.message, of_widths.message);
    }
    if (!self->checked || draft->height) return GRIDCERT_UNDECIDED;
    gc_buffer text = {0};
    gc_write_outlook(draft, self->checked, &self->causes, &text);
    self->checked->outlook = text.data;
    return text.failed ? gc_out_of_memory(error) : GRIDCERT_UNDECIDED;
}

static gridcert_status derive(derivation *self, const char *work, const gc_budget *budget,
                              gridcert_error *error) {
    const gc_budget watched = gc_budget_watch(budget, &self->causes);
    self->whole = &watched;
    self->budget = watched;
    self->draft.budget = &self->budget;
    gridcert_status status = conclude(self, search(self, work, error), error);
    if (status == GRIDCERT_UNDECIDED) status = explain(self, error);
    release(self);
    return status;
}

gridcert_status gc_theorem_derive(const gridcert_rule *rule, int64_t boards, const char *work,
                                  gc_thoroughness effort, const gc_budget *budget,
                                  gridcert_theorem **theorem, gridcert_error *error) {
    gc_theorem_subject subject;
    derivation self = {.effort = effort, .checked_width = -1};
    gridcert_status status = gc_theorem_subject_open(&subject, rule, boards, error);
    self.draft = (gc_theorem_draft){&subject.normal, subject.normal.board.rule,
                                    boards == GRIDCERT_ALL_TRIANGLES,
                                    .height = boards > 0 ? (int)boards : 0};
    if (!status) status = derive(&self, work, budget, error);
    gc_theorem_subject_close(&subject);
    *theorem = gc_has_bounds(status) ? self.checked : NULL;
    if (!*theorem) gridcert_theorem_free(self.checked);
    return status;
}

gridcert_status gridcert_theorem_find(const gridcert_rule *rule, int64_t boards, const char *work,
                                      const gridcert_options *options, gridcert_theorem **theorem,
                                      gridcert_error *error) {
    const gc_budget budget = gc_budget_start(options);
    return gc_theorem_derive(rule, boards, work, GC_THOROUGH, &budget, theorem, error);
}
