/* Closing a theorem by dissections. The last two periods of solved widths show what each step adds
 * to each case. It is enough that regions, or else an L, hold no more than that, and that boards
 * with two seams gain as much. */
#include "src/theorem/boards.h"
#include "src/theorem/probe.h"
#include "src/theorem/regions.h"
#include "src/theorem/ring.h"
#include "src/theorem/ways.h"

#include <stdlib.h>

enum { THICKEST_ELL = 6, PATIENT_WIDTHS = 16 };

typedef struct attempt {
    gc_theorem_draft *draft;
    gc_wide wide;
    gridcert_error *error;
    bool holds; /* so far */
} attempt;

/* A peeled case is its L and a solved one, whose gains it has with a crossing more. */
static gc_gains solved_gains(const attempt *self, gc_case_size size) {
    const gc_theorem_draft *draft = self->draft;
    const int64_t p = self->wide.period, ell = self->wide.is_peeled ? p : 0;
    const int64_t l = size.length - ell, h = size.height - ell;
    const int64_t xs = gc_draft_xs(draft, l, h), both = gc_draft_xs(draft, l + p, h + p);
    const int64_t columns = gc_draft_xs(draft, l + p, h) - xs;
    if (!ell) {
        const int64_t rows = gc_draft_xs(draft, l, h + p) - xs;
        return (gc_gains){xs, columns, rows, both - xs - columns - rows};
    }
    const int64_t later_columns = gc_draft_xs(draft, l + 2 * p, h + p) - both;
    return (gc_gains){both, later_columns, both - xs - columns, later_columns - columns};
}

/* Whether some regions together hold just so many Xs. If they do, the theorem gets their proofs. */
static gridcert_status add_up_to(attempt *self, const gc_region *regions, int count, int64_t xs,
                                 bool *holds) {
    for (int k = 0; k < count; k++) {
        int64_t bound = 0;
        GC_TRY(gc_bound_region(self->draft, regions[k], &bound, self->error));
        xs -= bound;
    }
    *holds = xs == 0;
    for (int k = 0; k < count && *holds; k++)
        if (!GC_PUSH(&self->wide.regions, regions[k])) return gc_out_of_memory(self->error);
    return GRIDCERT_OK;
}

/* The slabs go in at a cut, which divides the case in four, and each slab in two. */
static gridcert_status try_cut(attempt *self, gc_case_size size, gc_gains gains, int left,
                               int top) {
    const int right = (int)size.length - left, bottom = (int)size.height - top;
    const int p = self->wide.period;
    const size_t known = self->wide.regions.count;
    const gc_region across[] = {{left, p, GC_LEFT}, {right, p, GC_RIGHT}};
    const gc_region down[] = {{p, top, GC_TOP}, {p, bottom, GC_BOTTOM}};
    const gc_region corners[] = {{left, top, GC_LEFT | GC_TOP},
                                 {right, top, GC_RIGHT | GC_TOP},
                                 {left, bottom, GC_LEFT | GC_BOTTOM},
                                 {right, bottom, GC_RIGHT | GC_BOTTOM}};
    GC_TRY(add_up_to(self, across, 2, gains.rows, &self->holds));
    if (self->holds) GC_TRY(add_up_to(self, down, 2, gains.columns, &self->holds));
    if (self->holds) GC_TRY(add_up_to(self, corners, 4, gains.stored, &self->holds));
    if (!self->holds) self->wide.regions.count = known;
    return GRIDCERT_OK;
}

/* Where borders make no difference, no cut is better than none. */
static gridcert_status cut_case(attempt *self, gc_width *cases, gc_case_size size, gc_gains gains) {
    if (gc_is_dissectable(self->draft))
        return try_cut(self, size, gains, (int)size.length, (int)size.height);
    for (int top = (int)size.height; top >= 0; top--)
        for (int left = (int)size.length; left >= 0; left--) {
            GC_TRY(try_cut(self, size, gains, left, top));
            if (!self->holds) continue;
            return GC_PUSH(&cases->cuts, (gridcert_position){top, left})
                       ? GRIDCERT_OK
                       : gc_out_of_memory(self->error);
        }
    return GRIDCERT_OK;
}

typedef gridcert_status case_test(attempt *self, gc_width *cases, gc_case_size size,
                                  gc_gains gains);

static gridcert_status has_tight_crossing(attempt *self, gc_width *cases, gc_case_size size,
                                          gc_gains gains) {
    (void)cases;
    const gc_crystal *crystal = self->draft->crystals.items;
    self->holds = gains.crossing * gc_crystal_size(crystal) ==
                  (int64_t)size.longer * size.higher * gc_crystal_xs(crystal);
    if (!self->holds || self->wide.is_peeled) return GRIDCERT_OK;
    return add_up_to(self, &(gc_region){size.longer, size.higher, 0}, 1, gains.crossing,
                     &self->holds);
}

static gridcert_status has_board(attempt *self, gc_width *cases, gc_case_size size,
                                 gc_gains gains) {
    (void)cases;
    return gc_seek_board(self->draft, size, &gains, GC_FIRST_SEARCH, &self->holds, self->error);
}

static gridcert_status test_cases(attempt *self, case_test *test) {
    for (size_t k = 0; k < self->wide.widths.count; k++) {
        gc_width *cases = &self->wide.widths.items[k];
        for (int extent = cases->first; extent < cases->from + cases->period && self->holds;
             extent++) {
            const gc_case_size size = gc_size_of(self->draft, &self->wide, cases, extent);
            GC_TRY(test(self, cases, size, solved_gains(self, size)));
        }
    }
    return GRIDCERT_OK;
}

static gridcert_status test_ell(attempt *self) {
    gc_write_corner_order(&(gc_ring){.depth = self->wide.period}, &self->wide.proof);
    gc_shortfalls open = {0};
    const gridcert_status status = gc_probe(self->draft, &self->wide, &open, self->error);
    free(open.items);
    self->holds = !status && !open.count;
    return status == GRIDCERT_UNDECIDED ? gc_budget_poll(self->draft->budget, self->error) : status;
}

/* Slabs let one board's certificate stand alone, so they get some more widths; unless a square
 * gains more one way than the other, which only an L explains. */
static bool is_time_to_peel(const attempt *self) {
    const int p = self->wide.period;
    for (int side = self->wide.from; side < self->wide.from + p; side++) {
        const gc_gains gains = solved_gains(self, (gc_case_size){side, side, p, p});
        if (gains.columns != gains.rows) return true;
    }
    return self->draft->solved >= PATIENT_WIDTHS + 2 * p;
}

static gridcert_status close_by(attempt *self) {
    self->holds = !self->wide.is_peeled || is_time_to_peel(self);
    GC_TRY(gc_list_wide(self->draft, &self->wide, self->error));
    GC_TRY(test_cases(self, has_tight_crossing));
    if (!self->wide.is_peeled) GC_TRY(test_cases(self, cut_case));
    GC_TRY(test_cases(self, has_board));
    for (size_t k = 0; k < self->wide.widths.count && self->holds; k++)
        GC_TRY(gc_fill_width(self->draft, &self->wide, &self->wide.widths.items[k], self->error));
    return self->holds && self->wide.is_peeled ? test_ell(self) : GRIDCERT_OK;
}

static bool may_peel(const gc_theorem_draft *draft, int period) {
    return gc_is_dissectable(draft) && !gc_has_tall_widths(draft) &&
           draft->rule->turns == GC_ALL_TURNS && draft->rule->columns <= period &&
           period <= THICKEST_ELL;
}

gridcert_status gc_close_by_dissection(gc_theorem_draft *draft, gridcert_error *error) {
    for (int period = 1; 2 * period <= draft->solved; period++) {
        for (int is_peeled = 0; is_peeled <= may_peel(draft, period); is_peeled++) {
            const int from = draft->solved + 1 - (is_peeled ? period : 2 * period);
            attempt self = {draft, {period, from, from, .is_peeled = is_peeled}, .error = error};
            const gridcert_status status = close_by(&self);
            if (!status && self.holds) {
                gc_wide_free(&draft->wide);
                draft->wide = self.wide;
                return GRIDCERT_OK;
            }
            gc_wide_free(&self.wide);
            GC_TRY(status);
        }
    }
    return GRIDCERT_OK;
}
