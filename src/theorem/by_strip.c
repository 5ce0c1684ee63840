/* Solving a width by its exact strip. */
#include "src/theorem/survey.h"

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

static bool has_seam(const gc_survey *survey, const gc_width *cases, int extent,
                     gc_stretch *board) {
    const gc_strip_values *strip = cases->strip;
    const int64_t gain = cases->period / strip->period * strip->gain;
    return extent >= strip->settled &&
           gc_find_seam_along(board, survey->rule, cases->is_tall, cases->period, gain);
}

/* The least period that serves the boards of every class. */
static gridcert_status find_period(gc_survey *survey, gc_exact *exact, gc_width *cases,
                                   gridcert_error *error) {
    cases->period = cases->strip->period;
    for (int extent = 0; extent < cases->strip->period; extent++) {
        int cycle = 0;
        GC_TRY(gc_exact_cycle(exact, extent, GC_MAX_BOARD_PERIOD, survey->budget, &cycle, error));
        for (const int step = cases->period; cases->period % cycle != 0;) cases->period += step;
        if (cases->period > GC_MAX_BOARD_PERIOD)
            return gc_stop(survey->budget, GC_CAUSE_EFFORT, error,
                           "the boards of width %d have no short period", cases->width);
    }
    return GRIDCERT_OK;
}

static gridcert_status list_cases(gc_survey *survey, gc_exact *exact, gc_width *cases,
                                  gridcert_error *error) {
    GC_TRY(find_period(survey, exact, cases, error));
    cases->from = cases->first;
    for (int extent = cases->first; extent < cases->from + cases->period; extent++) {
        if (cases->from > LAST_START)
            return gc_stop(survey->budget, GC_CAUSE_EFFORT, error,
                           "the boards of width %d have no seams", cases->width);
        GC_TRY(gc_width_add(cases, (gc_stretch){0}, error));
        gc_stretch *board = &cases->cases.items[extent - cases->first];
        if (gc_strip_value(cases->strip, extent) != GC_NO_BOARD)
            GC_TRY(gc_exact_board(exact, extent, survey->budget, &board->stored, error));
        if (!board->stored || !has_seam(survey, cases, extent, board)) cases->from = extent + 1;
    }
    return GRIDCERT_OK;
}

static gridcert_status keep(const gc_survey *survey, const char *key, const gc_width *cases,
                            uint64_t size, gridcert_error *error) {
    const kept_strip kept = {*cases->strip, size, cases->from, cases->period};
    gc_buffer piece = {0};
    gc_buffer_append(&piece, &kept, sizeof kept);
    for (size_t k = 0; k < cases->cases.count; k++)
        if (cases->cases.items[k].stored) gc_keep_cells(cases->cases.items[k].stored, &piece);
    const gridcert_status status = gc_store_put(survey->store, key, &piece, error);
    gc_buffer_free(&piece);
    return status;
}

static gridcert_status recall(const gc_survey *survey, const char *piece, gc_width *cases,
                              uint64_t *size, gridcert_error *error) {
    kept_strip kept;
    memcpy(&kept, piece, sizeof kept);
    piece += sizeof kept;
    *cases->strip = kept.values;
    *size = kept.size;
    cases->from = kept.from;
    cases->period = kept.period;
    for (int extent = cases->first; extent < cases->from + cases->period; extent++) {
        gc_stretch board = {0};
        if (gc_strip_value(cases->strip, extent) != GC_NO_BOARD) {
            const gridcert_board size_of_case = gc_board_of(survey, cases, extent);
            board.stored = gc_recall_cells(&size_of_case, &piece);
            if (!board.stored) return gc_out_of_memory(error);
            has_seam(survey, cases, extent, &board);
        }
        GC_TRY(gc_width_add(cases, board, error));
    }
    return GRIDCERT_OK;
}

static gridcert_status solve_afresh(gc_survey *survey, gc_width *cases, uint64_t most_size,
                                    uint64_t *size, gridcert_error *error) {
    gc_exact *exact = NULL;
    GC_TRY(gc_exact_solve(survey->rule, cases->width, cases->is_tall, most_size, survey->budget,
                          &exact, error));
    *cases->strip = *gc_exact_values(exact);
    *size = gc_exact_size(exact);
    const gridcert_status status = list_cases(survey, exact, cases, error);
    gc_exact_free(exact);
    return status;
}

static gridcert_status solve(gc_survey *survey, gc_width *cases, uint64_t most_size,
                             gridcert_error *error) {
    gc_growth *growth = &survey->growth[cases->is_tall];
    if (!gc_growth_allows(growth, cases->width, most_size))
        return gc_stop(survey->budget, GC_CAUSE_EFFORT, error,
                       "a strip of width %d has too many states", cases->width);
    cases->strip = malloc(sizeof *cases->strip);
    if (!cases->strip) return gc_out_of_memory(error);
    char key[64];
    snprintf(key, sizeof key, "strip %s %d from %d within %llu",
             cases->is_tall ? "length" : "height", cases->width, cases->first,
             (unsigned long long)most_size);
    uint64_t size = 0;
    gc_buffer piece = {0};
    gridcert_status status = gc_store_get(survey->store, key, survey->budget, &piece, error);
    const bool is_kept = piece.data;
    if (!status && is_kept) status = recall(survey, piece.data, cases, &size, error);
    gc_buffer_free(&piece);
    if (status) return status;
    if (!is_kept) {
        GC_TRY(solve_afresh(survey, cases, most_size, &size, error));
        GC_TRY(keep(survey, key, cases, size, error));
    }
    gc_growth_note(growth, cases->width, size);
    if (survey->rule->has_star) return GRIDCERT_OK;
    return gc_pieces_add_strip(survey->pieces, cases->strip, error);
}

gridcert_status gc_solve_by_strip(gc_survey *survey, gc_width *cases, uint64_t most_size,
                                  gridcert_error *error) {
    const gridcert_status status = solve(survey, cases, most_size, error);
    if (status) gc_width_clear(cases);
    return status;
}
