/* Solves one width after another, each in the cheapest way that works, until cuts into what is
 * known settle all wider boards. */
#include "src/derive/derive.h"

#include "src/derive/classic.h"
#include "src/derive/load.h"
#include "src/derive/survey.h"
#include "src/propose/stretched.h"
#include "src/prove/certificate.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    CRYSTAL_WORK = 1 << 28,
    QUICK_CRYSTAL_WORK = 1 << 25,
    CHEAPER_THAN_PROOFS = 1000000 /* the size of a strip's automaton */
};

typedef struct derivation {
    gc_survey survey;
    gc_effort effort;
    int height;       /* 0 for all */
    int solved;       /* the widths up to this are, both ways round */
    int period;       /* of the boards that are wider still; 0 if they are not solved */
    gc_stretch dense; /* the best crystal, for a theorem that is not complete */
} derivation;

static void tell_width(const gc_survey *survey, const gc_width *cases) {
    char stage[32];
    snprintf(stage, sizeof stage, "width %d", cases->width);
    gc_budget_progress(survey->budget, stage, 0, 0);
}

/* The two costly ways. If both fail, the message gives both reasons. */
static gridcert_status solve_hard_width(gc_survey *survey, gc_width *cases, gridcert_error *error) {
    if (survey->rule->has_star) return gc_solve_by_strip(survey, cases, GC_STRIP_LARGE, error);
    gridcert_error of_cuts, of_strip;
    gridcert_status status = gc_solve_by_proofs(survey, cases, &of_cuts);
    if (!status) return GRIDCERT_OK;
    if (status != GRIDCERT_UNDECIDED) return gc_fail(error, status, "%s", of_cuts.message);
    GC_TRY(gc_budget_poll(survey->budget, error));

    tell_width(survey, cases);
    status = gc_solve_by_strip(survey, cases, GC_STRIP_LARGE, &of_strip);
    if (!status) return GRIDCERT_OK;
    if (status != GRIDCERT_UNDECIDED) return gc_fail(error, status, "%s", of_strip.message);
    GC_TRY(gc_budget_poll(survey->budget, error));
    return gc_fail(error, status, "%s, and %s", of_cuts.message, of_strip.message);
}

static gridcert_status solve_width(derivation *self, gc_width *cases, gridcert_error *error) {
    gc_survey *survey = &self->survey;
    const bool is_quick = self->effort == GC_EFFORT_QUICK;
    tell_width(survey, cases);
    gridcert_status status = gc_solve_by_cuts(survey, cases, error);
    if (status != GRIDCERT_UNDECIDED) return status;
    status =
        gc_solve_by_strip(survey, cases, is_quick ? GC_STRIP_QUICK : CHEAPER_THAN_PROOFS, error);
    if (status != GRIDCERT_UNDECIDED || is_quick) return status;
    GC_TRY(gc_budget_poll(survey->budget, error));
    return solve_hard_width(survey, cases, error);
}

static gridcert_status add_width(derivation *self, int width, bool is_tall, gridcert_error *error) {
    gc_width cases = {.width = width, .is_tall = is_tall, .first = self->height ? 1 : width};
    GC_TRY(solve_width(self, &cases, error));
    if (GC_PUSH(&self->survey.widths, cases)) return GRIDCERT_OK;
    gc_width_clear(&cases);
    return gc_out_of_memory(error);
}

static gridcert_status solve_all(derivation *self, gridcert_error *error) {
    gc_survey *survey = &self->survey;
    while (self->solved < GRIDCERT_MAX_THEOREM_WIDTH) {
        GC_TRY(add_width(self, self->solved + 1, false, error));
        if (!gc_rule_keeps(survey->rule, GC_TRANSPOSE))
            GC_TRY(add_width(self, self->solved + 1, true, error));
        self->solved++;
        GC_TRY(gc_solve_wide(survey, self->solved + 1, &self->period, error));
        if (self->period) return GRIDCERT_OK;
    }
    return gc_fail(error, GRIDCERT_UNDECIDED, "no cuts meet the crystal on wide boards");
}

static gridcert_status solve_height(derivation *self, gridcert_error *error) {
    gc_survey *survey = &self->survey;
    /* Narrower strips may serve as slabs, and tell how large this one would be. */
    GC_TRY(gc_add_slabs(survey->pieces, false, self->height - 1, GC_STRIP_QUICK, &survey->growth[0],
                        survey->budget, error));
    return add_width(self, self->height, false, error);
}

/* Finds both bounds on the density before the long work, which a limit may cut short. Under `*`
 * marks the strips that solve widths are no slabs, so others are added. */
static gridcert_status prepare_density(derivation *self, gridcert_error *error) {
    gc_survey *survey = &self->survey;
    const gridcert_board largest = {.length = INT32_MAX, .height = INT32_MAX, .rule = survey->rule};
    GC_TRY(gc_propose_giant(&largest, survey->budget, &self->dense, error));
    if (!survey->rule->has_star) return GRIDCERT_OK;
    return gc_add_slabs(survey->pieces, false, GC_MAX_STRIP_WIDTH, GC_STRIP_SMALL, &(gc_growth){0},
                        survey->budget, error);
}

static gridcert_status open_store(gc_survey *survey, const char *work, gridcert_error *error) {
    gc_buffer subject = {0};
    gc_buffer_puts(&subject, "theorem, format 1: ");
    gc_write_rule(&subject, survey->rule);
    gc_buffer_printf(&subject, "seed %" PRIu64 "\n", survey->budget->options.seed);
    const gridcert_status status = subject.failed
                                       ? gc_out_of_memory(error)
                                       : gc_store_open(work, subject.data, &survey->store, error);
    gc_buffer_free(&subject);
    return status;
}

static gridcert_status search(derivation *self, const char *work, gridcert_error *error) {
    gc_survey *survey = &self->survey;
    const bool is_quick = self->effort == GC_EFFORT_QUICK;
    survey->pieces = gc_pieces_new(survey->rule);
    if (!survey->pieces) return gc_out_of_memory(error);
    if (work) GC_TRY(open_store(survey, work, error));
    gc_budget_progress(survey->budget, "crystals", 0, 0);
    GC_TRY(gc_find_crystals(survey->rule, is_quick ? QUICK_CRYSTAL_WORK : CRYSTAL_WORK,
                            survey->budget, &survey->crystals, error));
    if (self->height) return solve_height(self, error);
    if (!is_quick) GC_TRY(prepare_density(self, error));
    return solve_all(self, error);
}

static void write_cases(const derivation *self, const gc_width *cases, gc_buffer *text) {
    gc_buffer_printf(text, "%s %d", cases->is_tall ? "length" : "height", cases->width);
    if (self->height || cases->width <= self->solved)
        gc_buffer_printf(text, " from %d period %d", cases->from, cases->period);
    gc_buffer_puts(text, "\n");
    for (size_t k = 0; k < cases->cases.count; k++) {
        const gc_stretch *board = &cases->cases.items[k];
        gc_buffer_puts(text, board->stored ? "board " : "none\n");
        if (board->stored) gc_stretch_write(board, text);
    }
}

static void write_bounds(derivation *self, const gc_width *cases, gc_buffer *text) {
    gc_pieces *pieces = self->survey.pieces;
    if (cases->strip && self->survey.rule->has_star) {
        gc_write_strip(cases->strip, text);
        return;
    }
    if (cases->strip) {
        gc_pieces_write_strip(pieces, cases->width, cases->is_tall, text);
        return;
    }
    const int period = cases->period;
    const bool is_wide = !self->height && cases->width > self->solved;
    const gridcert_board slab = gc_board_of(&self->survey, cases, period);
    gc_pieces_write(pieces, slab.length, slab.height, text);
    if (is_wide) gc_pieces_write(pieces, period, period, text);
    for (int extent = cases->first; extent < cases->from + period; extent++) {
        const gridcert_board board = gc_board_of(&self->survey, cases, extent);
        gc_pieces_write(pieces, board.length, board.height, text);
        if (!is_wide) continue;
        gc_pieces_write(pieces, board.length, period, text);
        gc_pieces_write(pieces, period, board.height, text);
    }
}

static void write_theorem(derivation *self, gc_buffer *text) {
    const gc_survey *survey = &self->survey;
    gc_buffer_puts(text, "gridcert certificate 2\nclaim theorem ");
    gc_write_rule(text, survey->rule);
    if (self->height)
        gc_buffer_printf(text, "only %d\n", self->height);
    else if (self->period)
        gc_buffer_printf(text, "all from %d period %d\n", self->solved + 1, self->period);
    else
        gc_buffer_printf(text, "widths %d\n", self->solved);
    /* A width may have been solved one way round and not the other. */
    size_t count = survey->widths.count;
    if (!self->height && !self->period && count &&
        survey->widths.items[count - 1].width > self->solved)
        count--;
    for (size_t k = 0; k < count; k++) write_cases(self, &survey->widths.items[k], text);
    const bool has_density = !self->period && self->dense.columns.period && self->dense.rows.period;
    if (has_density) {
        gc_buffer_puts(text, "density ");
        gc_stretch_write(&self->dense, text);
    }
    for (size_t k = 0; k < count; k++) write_bounds(self, &survey->widths.items[k], text);
    if (has_density) gc_pieces_write_sparsest(survey->pieces, text);
    gc_buffer_puts(text, "end\n");
}

static void release(derivation *self) {
    gc_survey *survey = &self->survey;
    for (size_t k = 0; k < survey->widths.count; k++) gc_width_clear(&survey->widths.items[k]);
    free(survey->widths.items);
    gc_pieces_free(survey->pieces);
    gc_store_free(survey->store);
    free(self->dense.stored);
}

static gridcert_status verify_own(gc_buffer *text, const gc_budget *budget,
                                  gridcert_theorem **theorem, gridcert_error *error) {
    gridcert_error reason;
    const gridcert_status status = gc_theorem_take(text, budget, theorem, &reason);
    if (status == GRIDCERT_WRONG)
        return gc_fail(error, GRIDCERT_FAILED, "the checker rejected our own theorem: %s",
                       reason.message);
    return status ? gc_fail(error, status, "%s", reason.message) : GRIDCERT_OK;
}

gridcert_status gc_derive_classic(const gc_budget *budget, gridcert_theorem **theorem,
                                  gridcert_error *error) {
    gc_buffer text = {0};
    *theorem = NULL;
    const gridcert_status status = gc_classic_theorem_write(1, INT32_MAX, budget, &text, error);
    if (!status) return verify_own(&text, budget, theorem, error);
    gc_buffer_free(&text);
    return status;
}

gridcert_status gc_theorem_derive(const gridcert_rule *rule, int64_t height, const char *work,
                                  gc_effort effort, const gc_budget *budget,
                                  gridcert_theorem **theorem, gridcert_error *error) {
    *theorem = NULL;
    if (height < 0 || height > GRIDCERT_MAX_THEOREM_WIDTH)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a width must be from 1 to %d, not %" PRId64,
                       GRIDCERT_MAX_THEOREM_WIDTH, height);
    if (rule->run == 3 && !height && effort != GC_EFFORT_QUICK)
        return gc_derive_classic(budget, theorem, error);

    gc_budget first_half = *budget;
    first_half.deadline = (gc_now() + budget->deadline) / 2;
    derivation self = {
        .survey = {.rule = rule, .budget = &first_half}, .effort = effort, .height = (int)height};
    const gridcert_status status = search(&self, work, error);
    const bool has_part = self.solved > 0 || self.dense.stored;
    const bool is_wanted =
        !status || (status == GRIDCERT_UNDECIDED && has_part && effort != GC_EFFORT_QUICK);
    gc_buffer text = {0};
    if (is_wanted) write_theorem(&self, &text);
    release(&self);
    if (is_wanted) GC_TRY(verify_own(&text, budget, theorem, error));
    return status;
}

gridcert_status gridcert_theorem_find(const gridcert_rule *rule, int64_t height, const char *work,
                                      const gridcert_options *options, gridcert_theorem **theorem,
                                      gridcert_error *error) {
    const gc_budget budget = gc_budget_start(options);
    return gc_theorem_derive(rule, height, work, GC_EFFORT_THOROUGH, &budget, theorem, error);
}
