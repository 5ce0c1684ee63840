/* Solving a width by its exact strip. */
#include "src/theorem/ways.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_START = 2048 }; /* of a width's period, as in the checker */

/* How a solved strip begins in the store. The cells of its cases follow. */
typedef struct kept_strip {
    gc_strip_values values;
    uint64_t size;
    int from, period;
} kept_strip;

static bool has_seam(const gc_theorem_draft *draft, const gc_width *cases, int extent,
                     gc_stretch *board) {
    const gc_strip_values *strip = cases->strip;
    if (extent < strip->settled) return false;
    const int64_t gain = cases->period / strip->period * gc_strip_gain(strip, extent);
    return gc_find_seam_along(board, draft->rule, cases->is_tall, cases->period, gain);
}

/* The least period that serves the boards of every class. */
static gridcert_status find_period(gc_theorem_draft *draft, gc_exact *exact, gc_width *cases,
                                   gridcert_error *error) {
    cases->period = cases->strip->period;
    for (int extent = 0; extent < cases->strip->period; extent++) {
        int cycle = 0;
        GC_TRY(gc_exact_cycle(exact, extent, GC_MAX_BOARD_PERIOD, draft->budget, &cycle, error));
        for (const int step = cases->period; cases->period % cycle != 0;) cases->period += step;
        if (cases->period > GC_MAX_BOARD_PERIOD)
            return gc_stop(draft->budget, GC_CAUSE_EFFORT, error,
                           "the boards of width %d have no short period", cases->width);
    }
    return GRIDCERT_OK;
}

static gridcert_status list_cases(gc_theorem_draft *draft, gc_exact *exact, gc_width *cases,
                                  gridcert_error *error) {
    const gc_strip_values *strip = cases->strip;
    const char *side = cases->is_tall ? "length" : "height";
    int lacking = 0;
    for (int extent = strip->settled; extent < strip->settled + strip->period; extent++)
        lacking += strip->values[extent] == GC_NO_BOARD;
    if (lacking == strip->period)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "under this rule no long board of %s %d is legal",
                       side, cases->width);
    if (lacking)
        return gc_stop(draft->budget, GC_CAUSE_EFFORT, error,
                       "endless boards of %s %d have no legal placement", side, cases->width);
    GC_TRY(find_period(draft, exact, cases, error));
    cases->from = cases->first;
    for (int extent = cases->first; extent < cases->from + cases->period; extent++) {
        if (cases->from > LAST_START)
            return gc_stop(draft->budget, GC_CAUSE_EFFORT, error,
                           "the boards of width %d have no seams", cases->width);
        GC_TRY(gc_width_add(cases, (gc_stretch){0}, error));
        gc_stretch *board = &cases->cases.items[extent - cases->first];
        if (gc_strip_value(cases->strip, extent) != GC_NO_BOARD)
            GC_TRY(gc_exact_board(exact, extent, draft->budget, &board->stored, error));
        if (!board->stored || !has_seam(draft, cases, extent, board)) cases->from = extent + 1;
    }
    return GRIDCERT_OK;
}

static gridcert_status keep(const gc_theorem_draft *draft, const char *key, const gc_width *cases,
                            uint64_t size, gridcert_error *error) {
    const kept_strip kept = {*cases->strip, size, cases->from, cases->period};
    gc_buffer lemma = {0};
    gc_buffer_append(&lemma, &kept, sizeof kept);
    for (size_t k = 0; k < cases->cases.count; k++)
        if (cases->cases.items[k].stored) gc_keep_cells(cases->cases.items[k].stored, &lemma);
    const gridcert_status status = gc_store_put(draft->store, key, &lemma, error);
    gc_buffer_free(&lemma);
    return status;
}

static gridcert_status recall(const gc_theorem_draft *draft, const char *lemma, gc_width *cases,
                              uint64_t *size, gridcert_error *error) {
    kept_strip kept;
    memcpy(&kept, lemma, sizeof kept);
    lemma += sizeof kept;
    *cases->strip = kept.values;
    *size = kept.size;
    cases->from = kept.from;
    cases->period = kept.period;
    for (int extent = cases->first; extent < cases->from + cases->period; extent++) {
        gc_stretch board = {0};
        if (gc_strip_value(cases->strip, extent) != GC_NO_BOARD) {
            const gridcert_board size_of_case = gc_board_of(draft, cases, extent);
            board.stored = gc_recall_cells(&size_of_case, &lemma);
            if (!board.stored) return gc_out_of_memory(error);
            has_seam(draft, cases, extent, &board);
        }
        GC_TRY(gc_width_add(cases, board, error));
    }
    return GRIDCERT_OK;
}

static gridcert_status solve_afresh(gc_theorem_draft *draft, gc_width *cases, uint64_t most_size,
                                    uint64_t *size, gridcert_error *error) {
    gc_exact *exact = NULL;
    const gc_strip_boards boards = {draft->rule, cases->width, .is_tall = cases->is_tall};
    GC_TRY(gc_exact_solve(boards, most_size, draft->budget, &exact, error));
    *cases->strip = *gc_exact_values(exact);
    *size = gc_exact_size(exact);
    const gridcert_status status = list_cases(draft, exact, cases, error);
    gc_exact_free(exact);
    return status;
}

static gridcert_status solve(gc_theorem_draft *draft, gc_width *cases, uint64_t most_size,
                             gridcert_error *error) {
    gc_growth *growth = &draft->growth[cases->is_tall];
    if (!gc_growth_allows(growth, cases->width, most_size))
        return gc_stop(draft->budget, GC_CAUSE_EFFORT, error,
                       "a strip of width %d has too many states", cases->width);
    cases->strip = malloc(sizeof *cases->strip);
    if (!cases->strip) return gc_out_of_memory(error);
    char key[64];
    snprintf(key, sizeof key, "strip %s %d from %d within %llu",
             cases->is_tall ? "length" : "height", cases->width, cases->first,
             (unsigned long long)most_size);
    uint64_t size = 0;
    gc_buffer lemma = {0};
    gridcert_status status = gc_store_get(draft->store, key, draft->budget, &lemma, error);
    const bool is_kept = lemma.data;
    if (!status && is_kept) status = recall(draft, lemma.data, cases, &size, error);
    gc_buffer_free(&lemma);
    if (status) return status;
    if (!is_kept) {
        GC_TRY(solve_afresh(draft, cases, most_size, &size, error));
        GC_TRY(keep(draft, key, cases, size, error));
    }
    gc_growth_note(growth, cases->width, size);
    if (!gc_is_dissectable(draft)) return GRIDCERT_OK;
    return gc_rectangles_add_strip(draft->lemmas, cases->strip, error);
}

gridcert_status gc_solve_by_strip(gc_theorem_draft *draft, gc_width *cases, uint64_t most_size,
                                  gridcert_error *error) {
    const gridcert_status status = solve(draft, cases, most_size, error);
    if (status) gc_width_clear(cases);
    return status;
}
