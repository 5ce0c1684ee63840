#include "src/theorem/run3/cases.h"

#include "models/base/error.h"
#include "verify/engines/run3/exchange.h"

#include <inttypes.h>
#include <stdlib.h>

void gc_cases_free(gc_cases *cases) {
    for (int length = 0; cases && length < GC_CASE_SIDES; length++)
        for (int height = 0; height < GC_CASE_SIDES; height++) free(cases->board[length][height]);
    free(cases);
}

/* Gives `board` the seams that are wanted. A wide board's blocks are all half full. */
static bool find_seams(gc_stretch *board, gc_wanted wanted) {
    const int64_t rows = wanted.seams == 2 ? wanted.period : 0;
    const gc_gains gains = {.columns = wanted.gain,
                            .rows = rows * wanted.length / 2,
                            .crossing = rows * wanted.period / 2};
    board->columns.period = wanted.period;
    board->rows.period = rows;
    return gc_stretch_find_seams(board, gc_run_rule(3), gains);
}

static bool is_wanted(gridcert_placement *board, gc_wanted wanted) {
    if (!board || gc_placement_count(board) < wanted.value) return false;
    return !wanted.seams || find_seams(&(gc_stretch){.stored = board}, wanted);
}

/* NULL if there is no memory. */
static gridcert_placement *transpose(const gridcert_placement *board) {
    gridcert_placement *turned =
        gc_placement_new(&(gridcert_board){.length = board->height, .height = board->length});
    for (int64_t k = 0; turned && k < board->length * board->height; k++)
        turned->cells[k % board->length * board->height + k / board->length] = board->cells[k];
    return turned;
}

/* Takes over `board`, and keeps it if it is as wanted or the first of its size. */
static bool offer(gc_cases *cases, gc_wanted wanted, gridcert_placement *board) {
    gridcert_placement **kept = &cases->board[wanted.length][wanted.height];
    bool good = is_wanted(board, wanted);
    if (*kept && !good) {
        free(board);
        return false;
    }
    free(*kept);
    *kept = board;
    return good;
}

/* Stretches the case that is a period shorter, if it has a seam. */
static gridcert_status try_shorter(gc_cases *cases, gc_wanted wanted, bool *found,
                                   gridcert_error *error) {
    const int length = wanted.length - wanted.period, height = wanted.height;
    if (length < 1) return GRIDCERT_OK;
    const gridcert_placement *stored =
        length >= height ? cases->board[length][height] : cases->board[height][length];
    if (!stored) return GRIDCERT_OK;
    gc_stretch shorter = {.stored =
                              length >= height ? gc_placement_copy(stored) : transpose(stored)};
    if (!shorter.stored) return gc_out_of_memory(error);
    const bool has_seam =
        find_seams(&shorter, (gc_wanted){length, height, wanted.period, wanted.gain, .seams = 1});
    gridcert_placement *longer =
        has_seam ? gc_stretch_placement(&shorter, wanted.length, height) : NULL;
    free(shorter.stored);
    if (!has_seam) return GRIDCERT_OK;
    if (!longer) return gc_out_of_memory(error);
    *found = offer(cases, wanted, longer);
    return GRIDCERT_OK;
}

gridcert_status gc_cases_find(gc_cases *cases, gc_wanted wanted, int attempts, bool *found,
                              const gc_budget *budget, gridcert_error *error) {
    const gridcert_board board = {
        .length = wanted.length, .height = wanted.height, .rule = gc_run_rule(3)};
    *found = is_wanted(cases->board[wanted.length][wanted.height], wanted);
    gridcert_status status = *found ? GRIDCERT_OK : try_shorter(cases, wanted, found, error);
    gc_budget seeded = *budget;
    seeded.options.progress = NULL;
    for (int attempt = 0; attempt < attempts && !*found && !status; attempt++) {
        gridcert_placement *proposal = NULL;
        status = gc_exchange_strips(&board, INT64_MAX, &seeded, &proposal, error);
        if (!status) *found = offer(cases, wanted, proposal);
        /* A proposal that was cut short would make the certificate depend on the clock. */
        if (!status) status = gc_budget_poll(budget, error);
        seeded.options.seed++;
    }
    return status;
}

void gc_cases_write(const gc_cases *cases, gc_wanted wanted, gc_buffer *text) {
    gridcert_placement *board = cases->board[wanted.length][wanted.height];
    gc_buffer_printf(text, "board %d %d = %" PRId64 "\n", wanted.length, wanted.height,
                     gc_placement_count(board));
    for (int64_t row = 0; row < board->height; row++)
        gc_buffer_printf(text, "%.*s\n", wanted.length, board->cells + row * board->length);
    if (!wanted.seams) return;
    gc_stretch seams = {.stored = board};
    find_seams(&seams, wanted);
    gc_buffer_printf(text, "repeat-columns %" PRId64 "\n", seams.columns.at);
    if (wanted.seams == 2) gc_buffer_printf(text, "repeat-rows %" PRId64 "\n", seams.rows.at);
}
