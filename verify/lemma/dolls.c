#include "verify/lemma/dolls.h"

#include "models/board/runs.h"
#include "models/grid/grid.h"
#include "models/support/error.h"
#include "verify/lemma/cache.h"

#include <stdlib.h>

/* Up to this size a solver mends a poor proposal sooner than the proposer makes a good one. */
enum { QUICK_CELLS = 64 };

static bool makes_run(const gridcert_board *drawn, gridcert_position at) {
    for (int k = 0; k < GC_DIRECTIONS; k++) {
        int xs = 1;
        for (int sign = -1; sign <= 1; sign += 2)
            for (int64_t n = sign; gc_board_cell(drawn, at.row + n * gc_directions[k].down,
                                                 at.column + n * gc_directions[k].right) == GC_X;
                 n += sign)
                xs++;
        if (xs >= drawn->rule->run) return true;
    }
    return false;
}

void gc_dolls_adopt(gc_step *step, gridcert_placement *best) {
    gridcert_board drawn =
        GC_RUN_BOARD(best->length, best->height, step->board.rule->run, best->cells);
    for (int64_t cell = 0; cell < best->length * best->height; cell++)
        if (best->cells[cell] == GC_FREE &&
            !makes_run(&drawn, gc_flat_position(best->length, cell)))
            best->cells[cell] = GC_X;
    step->most = (int)gc_placement_count(best);
}

static gc_area whole_of(const gridcert_board *board) {
    return (gc_area){0, 0, (int)board->length, (int)board->height};
}

/* An area as a board of its own. A plain one is laid on its long side, so that one lemma serves
 * both ways round. */
static bool crop(const gridcert_board *board, gc_area area, gridcert_board *part) {
    *part = GC_RUN_BOARD(area.length, area.height, board->rule->run, NULL);
    bool is_plain = true;
    if (board->cells && !(part->cells = malloc((size_t)gc_area_cells(area)))) return false;
    for (int k = 0; board->cells && k < gc_area_cells(area); k++) {
        gridcert_position at = gc_flat_position(area.length, k);
        part->cells[k] = gc_board_cell(board, area.row + at.row, area.column + at.column);
        is_plain = is_plain && part->cells[k] == GC_FREE;
    }
    if (!is_plain) return true;
    free(part->cells);
    part->cells = NULL;
    if (area.height > area.length)
        *part = GC_RUN_BOARD(area.height, area.length, board->rule->run, NULL);
    return true;
}

static gridcert_status settle(const gc_dolls *dolls, gc_step *step, gridcert_placement *best,
                              gridcert_error *error);

static gridcert_status prove_lemma(const gc_dolls *dolls, gc_step *lemma, gridcert_error *error) {
    bool is_small = gc_area_cells(whole_of(&lemma->board)) <= QUICK_CELLS;
    gridcert_placement *best = NULL;
    gridcert_status status = gc_budget_poll(dolls->budget, error);
    if (!status)
        status = dolls->propose(&lemma->board, is_small ? GC_EFFORT_QUICK : GC_EFFORT_THOROUGH,
                                dolls->budget, &best, error);
    /* A proposal that was cut short must not shape a lemma that other proofs will reuse. */
    if (!status) status = gc_budget_poll(dolls->budget, error);
    if (!status) status = settle(dolls, lemma, best, error);
    free(best);
    return status;
}

/* Unless `may_prove`, a lemma that is not known already is left NULL. */
static gridcert_status cite(const gc_dolls *dolls, const gridcert_board *board, gc_area area,
                            bool may_prove, gc_citation *citation, gridcert_error *error) {
    gc_lemma_origin origin = {dolls->solver->method, dolls->budget->options.seed};
    gc_step step = {0};
    if (!crop(board, area, &step.board)) return gc_out_of_memory(error);
    *citation = (gc_citation){.cut.area = area, .turned = step.board.length != area.length};
    citation->lemma = gc_lemma_cache_find(dolls->cache, origin, &step.board);
    bool is_new = !citation->lemma && may_prove;
    gridcert_status status = is_new ? prove_lemma(dolls, &step, error) : GRIDCERT_OK;
    if (is_new && !status) {
        citation->lemma = gc_lemma_cache_add(dolls->cache, origin, &step);
        if (!citation->lemma) return gc_out_of_memory(error);
    } else {
        gc_step_clear(&step);
        free(step.board.cells);
    }
    if (citation->lemma) citation->cut.most = citation->lemma->most;
    return status;
}

gridcert_status gc_dolls_cite(const gc_dolls *dolls, const gridcert_board *board, gc_area area,
                              gc_citation *citation, gridcert_error *error) {
    return cite(dolls, board, area, true, citation, error);
}

/* Cites each lemma within `area` that says more than those on its halves, and adds the bound that
 * they give to `total`. Lemmas of more than `largest` cells are used only if they are known. */
static gridcert_status cite_halves(const gc_dolls *dolls, gc_step *step, gc_area area, int largest,
                                   int *total, gridcert_error *error) {
    int cells = gc_area_cells(area), most = 0;
    gridcert_status status = GRIDCERT_OK;
    if (cells == 1) most = gc_board_cell(&step->board, area.row, area.column) != GC_HOLE;
    for (int half = 0; cells > 1 && half < 2 && !status; half++)
        status = cite_halves(dolls, step, gc_area_half(area, step->board.rule->run, half), largest,
                             &most, error);
    int run = step->board.rule->run;
    if (!status && most >= run && (area.length >= run || area.height >= run) &&
        cells < gc_area_cells(whole_of(&step->board))) {
        gc_citation citation;
        status = cite(dolls, &step->board, area, cells <= largest, &citation, error);
        if (!status && citation.lemma && citation.cut.most < most) {
            most = citation.cut.most;
            gc_buffer_append(&step->citations, &citation, sizeof citation);
        }
    }
    *total += most;
    return !status && step->citations.failed ? gc_out_of_memory(error) : status;
}

/* Starts a step afresh, with the bound that its citations add up to. */
static gridcert_status restart(const gc_dolls *dolls, gc_step *step, int largest,
                               gridcert_error *error) {
    gc_step_clear(step);
    step->most = 0;
    return cite_halves(dolls, step, whole_of(&step->board), largest, &step->most, error);
}

static gridcert_status settle(const gc_dolls *dolls, gc_step *step, gridcert_placement *best,
                              gridcert_error *error) {
    gridcert_status status = restart(dolls, step, GC_MAX_STEP_CELLS, error);
    if (status) return status;
    int sum = step->most;
    gc_dolls_adopt(step, best);
    status = step->most == sum ? dolls->solver->add_up(step, error)
                               : dolls->solver->settle(dolls, step, best, error);
    bool failed = step->citations.failed || step->refutation.failed;
    return !status && failed ? gc_out_of_memory(error) : status;
}

/* Small lemmas come first all over the board, so that a search cut short leaves a fair bound. */
static gridcert_status search(const gc_dolls *dolls, gc_step *step, gridcert_placement *best,
                              gridcert_error *error) {
    int cells = gc_area_cells(whole_of(&step->board));
    gridcert_status status = GRIDCERT_OK;
    for (int largest = 16; largest < cells && !status; largest *= 2) {
        gc_budget_progress(dolls->budget, "lemmas", (uint64_t)largest, (uint64_t)cells);
        status = restart(dolls, step, largest, error);
    }
    if (status) return status;
    gc_budget_progress(dolls->budget, dolls->solver->name, 0, 0);
    return settle(dolls, step, best, error);
}

static gridcert_status prove(const gc_dolls *dolls, gc_step *step, gridcert_placement *best,
                             gc_outcome *outcome, gridcert_error *error) {
    gridcert_status verdict = search(dolls, step, best, error), status = verdict;
    if (verdict == GRIDCERT_UNDECIDED) {
        status = restart(dolls, step, 0, error);
        if (!status) status = dolls->solver->add_up(step, error);
        if (!status && step->refutation.failed) status = gc_out_of_memory(error);
    }
    if (!status) status = gc_step_write(step, dolls->solver->name, &outcome->proof, error);
    if (status) return status;
    outcome->upper = step->most;
    return verdict;
}

gridcert_status gc_dolls_prove(const gc_solver *solver, const gc_task *task, gc_outcome *outcome,
                               gridcert_error *error) {
    outcome->upper = INT64_MAX;
    if (task->board->length * task->board->height > GC_MAX_STEP_CELLS)
        return gc_fail(error, GRIDCERT_UNDECIDED, "the %s prover takes boards of up to %d cells",
                       solver->name, GC_MAX_STEP_CELLS);
    gc_lemma_cache *own = task->lemmas ? NULL : gc_lemma_cache_new();
    gc_dolls dolls = {solver, task->propose, task->budget, task->lemmas ? task->lemmas : own};
    gridcert_placement *best = gc_placement_copy(task->proposal);
    gc_step step = {.board = *task->board};
    gridcert_status status =
        dolls.cache && best ? prove(&dolls, &step, best, outcome, error) : gc_out_of_memory(error);
    if (best && gc_placement_count(best) > gc_placement_count(task->proposal))
        outcome->better = best;
    else
        free(best);
    gc_step_clear(&step);
    gc_lemma_cache_free(own);
    return status;
}
