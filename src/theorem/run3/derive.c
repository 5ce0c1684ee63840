#include "src/theorem/run3/derive.h"

#include "models/base/error.h"
#include "src/theorem/run3/banded.h"
#include "src/theorem/run3/cases.h"
#include "src/theorem/run3/diamond.h"
#include "src/theorem/run3/ring.h"
#include "verify/engines/run3/search.h"

#include <stdio.h>
#include <stdlib.h>

/* Proposals tried for a case that a longer one can stand in for, and for one that is needed. */
enum { FEW_ATTEMPTS = 8, MANY_ATTEMPTS = 200 };

/* Makes one length's case optimal, and says whether it proves all longer boards of its residue. */
static gridcert_status settle_length(gc_cases *cases, const gc_banded *strip, gc_wanted wanted,
                                     bool *stretches, const gc_budget *budget,
                                     gridcert_error *error) {
    gc_budget quiet = *budget;
    quiet.options.progress = NULL;
    GC_TRY(gc_cases_find(cases, wanted, 1, stretches, budget, error));
    gridcert_placement *board = cases->board[wanted.length][wanted.height];
    GC_TRY(gc_dp_search(&strip->bands, board, &quiet, error));
    wanted.value = gc_placement_count(board);
    wanted.seams = 1;
    GC_TRY(gc_banded_repeats(strip, wanted.length, wanted.value, stretches, budget, error));
    if (!*stretches) return GRIDCERT_OK;
    return gc_cases_find(cases, wanted, FEW_ATTEMPTS, stretches, budget, error);
}

/* Finds the least length from which a whole period of cases stretch; 0 if there is none. */
static gridcert_status find_start(gc_cases *cases, const gc_banded *strip, int *from,
                                  const gc_budget *budget, gridcert_error *error) {
    const int width = strip->bands.width;
    gc_wanted wanted = {width, width, strip->period, strip->gain, 0, 0};
    for (*from = width; wanted.length < *from + strip->period; wanted.length++) {
        bool stretches = false;
        GC_TRY(settle_length(cases, strip, wanted, &stretches, budget, error));
        if (!stretches) *from = wanted.length + 1;
        if (*from + strip->period <= GC_CASE_SIDES) continue;
        *from = 0;
        break;
    }
    return GRIDCERT_OK;
}

static gridcert_status write_cases(gc_cases *cases, gc_banded *strip, const gc_budget *budget,
                                   gc_buffer *text, gridcert_error *error) {
    const int width = strip->bands.width;
    int from = 0;
    GC_TRY(find_start(cases, strip, &from, budget, error));
    /* The best boards may come back mirrored after one period of their values. */
    if (!from) {
        strip->period *= 2;
        strip->gain *= 2;
        GC_TRY(find_start(cases, strip, &from, budget, error));
    }
    if (!from) return gc_fail(error, GRIDCERT_FAILED, "width %d has no period", width);
    gc_buffer_printf(text, "strip %d period %d gain %d from %d settled %d\n", width, strip->period,
                     strip->gain, from, strip->settled);
    gc_bands_write(&strip->bands, text);
    for (int length = width; length < from + strip->period; length++) {
        const gc_wanted wanted = {length, width, strip->period, strip->gain, 0, length >= from};
        gc_cases_write(cases, wanted, text);
    }
    return GRIDCERT_OK;
}

static gridcert_status write_strip(gc_cases *cases, int width, const gc_budget *budget,
                                   gc_buffer *text, gridcert_error *error) {
    gc_banded strip;
    gridcert_status status = gc_banded_init(&strip, width, budget, error);
    if (!status) status = write_cases(cases, &strip, budget, text, error);
    gc_bands_free(&strip.bands);
    return status;
}

static gc_wanted wide_case(int length, int height) {
    return (gc_wanted){length, height, GC_RING_PERIOD, GC_RING_PERIOD * height / 2, 0, 0};
}

/* The least score that must be refuted: one X more than the proposal with the least excess, over
 * one board for each pair of residues. */
static gridcert_status find_threshold(gc_cases *cases, int total, int *threshold,
                                      const gc_budget *budget, gridcert_error *error) {
    const int end = GC_RING_LEAST + GC_RING_PERIOD;
    *threshold = INT32_MAX;
    for (int height = GC_RING_LEAST; height < end; height++)
        for (int length = height; length < end; length++) {
            bool found = false;
            GC_TRY(gc_cases_find(cases, wide_case(length, height), 1, &found, budget, error));
            int count = (int)gc_placement_count(cases->board[length][height]);
            int score = total * (2 * (count + 1) - length * height);
            if (score < *threshold) *threshold = score;
        }
    return GRIDCERT_OK;
}

static void write_numbers(const int *numbers, int count, gc_buffer *text) {
    for (int k = 0; k < count; k++)
        gc_buffer_printf(text, "%d%c", numbers[k], k + 1 < count ? ' ' : '\n');
}

static void write_weights(const gc_diamond *diamond, const gc_ring_weights *weights,
                          gc_buffer *text) {
    gc_buffer_puts(text, "diamond\n");
    for (int row = 0; row < GC_DIAMOND_SIZE; row++)
        write_numbers(diamond->weight[row], GC_DIAMOND_SIZE, text);
    gc_buffer_puts(text, "side\n");
    write_numbers(weights->side, GC_RING_DEPTH, text);
    gc_buffer_puts(text, "corner\n");
    for (int row = 0; row < GC_RING_DEPTH; row++)
        write_numbers(weights->corner[row], GC_RING_DEPTH, text);
}

static gridcert_status write_wide_cases(gc_cases *cases, const gc_ring *ring, int total,
                                        const gc_budget *budget, gc_buffer *text,
                                        gridcert_error *error) {
    const int end = ring->from + GC_RING_PERIOD;
    for (int height = GC_RING_LEAST; height < end; height++) {
        gc_budget_progress(budget, "ring: boards", (uint64_t)(height - GC_RING_LEAST),
                           (uint64_t)(end - GC_RING_LEAST));
        for (int length = height; length < end; length++) {
            int bound = 0;
            GC_TRY(gc_budget_poll(budget, error));
            GC_TRY(gc_ring_bound(ring, length, height, &bound, error));
            gc_wanted wanted = wide_case(length, height);
            wanted.value = (length * height + bound / total) / 2;
            wanted.seams = (length >= ring->from) + (height >= ring->from);
            bool found = false;
            GC_TRY(gc_cases_find(cases, wanted, MANY_ATTEMPTS, &found, budget, error));
            if (!found)
                return gc_fail(error, GRIDCERT_FAILED, "no %d by %d board meets the ring's bound",
                               length, height);
            gc_cases_write(cases, wanted, text);
        }
    }
    return GRIDCERT_OK;
}

static gridcert_status write_ring(gc_cases *cases, const gc_budget *budget, gc_buffer *text,
                                  gridcert_error *error) {
    gc_diamond diamond;
    bool holds = false;
    gc_budget_progress(budget, "diamond", 0, 0);
    GC_TRY(gc_diamond_find(&diamond, budget, error));
    GC_TRY(gc_diamond_prove(&diamond, &holds, budget, error));
    if (!holds)
        return gc_fail(error, GRIDCERT_FAILED, "PicoSAT refutes the diamond that GLPK found");

    const gc_ring_weights weights = gc_diamond_remainder(&diamond);
    gc_ring *ring = NULL;
    int threshold = 0;
    GC_TRY(find_threshold(cases, diamond.total, &threshold, budget, error));
    gridcert_status status = gc_ring_new(&weights, threshold, budget, &ring, error);
    if (!status) {
        gc_buffer_printf(text, "ring from %d\n", ring->from);
        write_weights(&diamond, &weights, text);
        gc_ring_write(ring, text);
        status = write_wide_cases(cases, ring, diamond.total, budget, text, error);
    }
    gc_ring_free(ring);
    return status;
}

gridcert_status gc_run3_theorem_write(int least, int most, const gc_budget *budget, gc_buffer *text,
                                      gridcert_error *error) {
    gc_cases *cases = calloc(1, sizeof *cases);
    gridcert_status status = cases ? GRIDCERT_OK : gc_out_of_memory(error);
    gc_buffer_printf(text, "gridcert certificate 1\nclaim theorem widths %d %d\n", least, most);
    for (int width = least; width <= most && width < GC_RING_LEAST && !status; width++) {
        gc_budget_progress(budget, "strips", (uint64_t)width - 1, GC_RING_LEAST - 1);
        status = write_strip(cases, width, budget, text, error);
    }
    if (!status && most >= GC_RING_LEAST) status = write_ring(cases, budget, text, error);
    gc_buffer_puts(text, "end\n");
    gc_cases_free(cases);
    return !status && text->failed ? gc_out_of_memory(error) : status;
}
