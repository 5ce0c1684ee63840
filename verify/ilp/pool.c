#include "verify/ilp/pool.h"

#include "models/board/runs.h"
#include "models/grid/grid.h"
#include "models/support/error.h"

#include <math.h>
#include <stdlib.h>

/* Larger windows cost more to prove than they save. */
enum { MAX_WINDOW_SIDE = 12, MAX_WINDOW_CELLS = 64 };

typedef int window_table[MAX_WINDOW_SIDE + 1][MAX_WINDOW_SIDE + 1];

static int best_split(window_table most, int length, int height) {
    int best = length * height;
    for (int k = 1; k < length; k++)
        if (most[k][height] + most[length - k][height] < best)
            best = most[k][height] + most[length - k][height];
    for (int k = 1; k < height; k++)
        if (most[length][k] + most[length][height - k] < best)
            best = most[length][k] + most[length][height - k];
    return best;
}

static int holes_in(const gridcert_board *board, gc_area area) {
    int holes = 0;
    for (int row = area.row; board->cells && row < area.row + area.height; row++)
        for (int column = area.column; column < area.column + area.length; column++)
            holes += gc_board_cell(board, row, column) == GC_HOLE;
    return holes;
}

/* Lays the lemma on a plain window wherever few holes weaken it, unless `most` is as good. */
static gridcert_status lay_windows(const gc_dolls *dolls, gc_pool *pool, gc_area area, int *most,
                                   gridcert_error *error) {
    const gridcert_board *board = pool->board;
    gridcert_board plain = GC_RUN_BOARD(board->length, board->height, board->rule->run, NULL);
    gc_citation citation = {0};
    gridcert_status status = gc_budget_poll(dolls->budget, error);
    for (area.row = 0; !status && area.row + area.height <= board->height; area.row++)
        for (area.column = 0; area.column + area.length <= board->length; area.column++) {
            if (holes_in(board, area) > gc_area_cells(area) / 8) continue;
            if (!citation.lemma) {
                status = gc_dolls_cite(dolls, &plain, area, &citation, error);
                if (status || citation.cut.most >= *most) return status;
                *most = citation.cut.most;
            }
            citation.cut.area = area;
            gc_buffer_append(&pool->citations, &citation, sizeof citation);
        }
    return status ? status
                  : gc_budget_afford(dolls->budget, 2 * pool->citations.capacity, "the ILP", error);
}

static gridcert_status add_windows(const gc_dolls *dolls, gc_pool *pool, gridcert_error *error) {
    const gridcert_board *board = pool->board;
    int run = board->rule->run, largest = (int)(board->length * board->height / 2);
    if (largest > MAX_WINDOW_CELLS) largest = MAX_WINDOW_CELLS;
    window_table most;
    gridcert_status status = GRIDCERT_OK;
    for (int length = 1; length <= MAX_WINDOW_SIDE && length <= board->length; length++)
        for (int height = 1; height <= MAX_WINDOW_SIDE && height <= board->height; height++) {
            int cells = length * height;
            most[length][height] = cells == run && (length == 1 || height == 1)
                                       ? run - 1
                                       : best_split(most, length, height);
            if (status || length < run || height < run || cells > largest) continue;
            status = lay_windows(dolls, pool, (gc_area){0, 0, length, height},
                                 &most[length][height], error);
        }
    return status;
}

gridcert_status gc_pool_fill(const gc_dolls *dolls, gc_step *step, gc_pool *pool,
                             gridcert_error *error) {
    *pool = (gc_pool){.board = &step->board, .citations = step->citations};
    step->citations = (gc_buffer){0};
    for (gc_runs runs = {.board = pool->board}; gc_runs_next(&runs); pool->line_count++)
        for (int k = 0; k < pool->board->rule->run; k++)
            gc_buffer_append(&pool->lines, &(int){(int)gc_run_cell(&runs, k)}, sizeof(int));
    gridcert_status status = add_windows(dolls, pool, error);
    pool->count = pool->line_count + (int)(pool->citations.size / sizeof(gc_citation));
    bool failed = pool->lines.failed || pool->citations.failed;
    return !status && failed ? gc_out_of_memory(error) : status;
}

void gc_pool_release(gc_pool *pool) {
    gc_buffer_free(&pool->lines);
    gc_buffer_free(&pool->citations);
}

const gc_citation *gc_pool_citation(const gc_pool *pool, int constraint) {
    const gc_citation *citations = (const void *)pool->citations.data;
    return constraint < pool->line_count ? NULL : &citations[constraint - pool->line_count];
}

int gc_pool_most(const gc_pool *pool, int constraint) {
    const gc_citation *citation = gc_pool_citation(pool, constraint);
    return citation ? citation->cut.most : pool->board->rule->run - 1;
}

static const int *line_cells(const gc_pool *pool, int line) {
    return (const int *)(const void *)pool->lines.data + line * pool->board->rule->run;
}

int gc_pool_cells(const gc_pool *pool, int constraint, int *cells) {
    int count = 0;
    if (constraint < pool->line_count) {
        for (; count < pool->board->rule->run; count++)
            cells[count] = line_cells(pool, constraint)[count];
        return count;
    }
    gc_area area = gc_pool_citation(pool, constraint)->cut.area;
    for (int row = area.row; row < area.row + area.height; row++)
        for (int column = area.column; column < area.column + area.length; column++)
            cells[count++] = (int)gc_flat_index(pool->board->length, row, column);
    return count;
}

void gc_pool_measure(const gc_pool *pool, const double *point, double *sums, double *distances) {
    int run = pool->board->rule->run, length = (int)pool->board->length, stride = length + 1;
    for (int line = 0; line < pool->line_count; line++) {
        double excess = 1 - run;
        for (int k = 0; k < run; k++) excess += point[line_cells(pool, line)[k]];
        distances[line] = excess / sqrt(run);
    }
    /* sums[row * stride + column] covers the cells above `row` and left of `column`. */
    for (int row = 0; row <= pool->board->height; row++)
        for (int column = 0; column <= length; column++) {
            double *sum = &sums[row * stride + column];
            *sum = row && column ? point[(row - 1) * length + column - 1] + sum[-1] + sum[-stride] -
                                       sum[-stride - 1]
                                 : 0;
        }
    for (int constraint = pool->line_count; constraint < pool->count; constraint++) {
        gc_cut cut = gc_pool_citation(pool, constraint)->cut;
        const double *top = &sums[cut.area.row * stride + cut.area.column];
        const double *bottom = top + cut.area.height * stride;
        double held = bottom[cut.area.length] - *bottom - top[cut.area.length] + *top;
        distances[constraint] = (held - cut.most) / sqrt(gc_area_cells(cut.area));
    }
}
