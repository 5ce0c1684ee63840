#include "src/theorem/regions.h"

#include "verify/engines/parts/case.h"

#include <inttypes.h>

enum { REGION_WORK = 1 << 30 };

typedef struct gc_region_lemma {
    gc_region region;
    int64_t bound;
    gc_buffer proof;
} region_lemma;

static bool is_in_lemmas(const gc_theorem_draft *draft, gc_region region) {
    return !region.length || !region.height || gc_is_dissectable(draft);
}

static bool are_equal(gc_region a, gc_region b) {
    return a.length == b.length && a.height == b.height && a.borders == b.borders;
}

static gridcert_status solve(gc_parts_solver *solver, const gridcert_rule *rule,
                             region_lemma *lemma) {
    const gc_region region = lemma->region;
    const gridcert_board board = {region.length, region.height, rule,
                                  .open_sides = GC_ALL_SIDES & ~region.borders};
    GC_TRY(gc_solver_lay(solver, &board, NULL, NULL));
    GC_TRY(gc_case_improve(solver, solver->root, GC_NO_BOARD, REGION_WORK));
    lemma->bound = solver->root->bounds.upper < 0 ? 0 : solver->root->bounds.upper;
    gc_case_write(solver, solver->root, &lemma->proof);
    return lemma->proof.failed ? gc_out_of_memory(solver->space.error) : GRIDCERT_OK;
}

gridcert_status gc_bound_region(gc_theorem_draft *draft, gc_region region, int64_t *bound,
                                gridcert_error *error) {
    if (is_in_lemmas(draft, region)) {
        *bound = gc_rectangles_bound(draft->lemmas, region.length, region.height);
        return GRIDCERT_OK;
    }
    for (size_t k = 0; k < draft->regions.count; k++) {
        *bound = draft->regions.items[k].bound;
        if (are_equal(draft->regions.items[k].region, region)) return GRIDCERT_OK;
    }
    region_lemma lemma = {.region = region};
    gc_parts_solver solver;
    gc_solver_start(&solver, draft->budget, false, error);
    gridcert_status status = solve(&solver, draft->rule, &lemma);
    gc_solver_close(&solver);
    *bound = lemma.bound;
    if (!status && !GC_PUSH(&draft->regions, lemma)) status = gc_out_of_memory(error);
    if (status) gc_buffer_free(&lemma.proof);
    return status;
}

static void write_lemma(const region_lemma *lemma, gc_buffer *text) {
    static const char *const sides[] = {" top", " bottom", " left", " right"};
    const gc_region region = lemma->region;
    gc_buffer_printf(text, "region %d %d", region.length, region.height);
    for (unsigned k = 0; k < sizeof sides / sizeof *sides; k++)
        if (region.borders >> k & 1) gc_buffer_puts(text, sides[k]);
    gc_buffer_printf(text, " <= %" PRId64 "\n", lemma->bound);
    gc_buffer_append(text, lemma->proof.data, lemma->proof.size);
}

void gc_write_regions(const gc_theorem_draft *draft, gc_buffer *text) {
    const gc_region *used = draft->wide.regions.items;
    const size_t count = draft->wide.regions.count;
    for (size_t k = 0; k < count; k++)
        if (is_in_lemmas(draft, used[k]))
            gc_rectangles_write(draft->lemmas, used[k].length, used[k].height, text);
    for (size_t n = 0; n < draft->regions.count; n++) {
        size_t k = 0;
        while (k < count && !are_equal(used[k], draft->regions.items[n].region)) k++;
        if (k < count) write_lemma(&draft->regions.items[n], text);
    }
}

void gc_regions_free(gc_theorem_draft *draft) {
    for (size_t k = 0; k < draft->regions.count; k++)
        gc_buffer_free(&draft->regions.items[k].proof);
    free(draft->regions.items);
}
