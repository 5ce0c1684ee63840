#include "models/cnf/cnf.h"

#include "models/board/runs.h"
#include "models/grid/grid.h"
#include "models/support/error.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

/* The count of Xs in an area. Only counts above `least`, up to `most`, are open; variable
 * `base` + n says that there are at least n. */
typedef struct counter {
    struct counter *halves[2];
    int least, most, base;
} counter;

typedef struct builder {
    const gridcert_board *board;
    const gc_cut *cuts;
    size_t cut_count, next_cut;
    counter *next_counter;
    gc_cnf *cnf;
} builder;

static void add(gc_cnf *cnf, int literal) {
    gc_buffer_append(&cnf->literals, &literal, sizeof literal);
    cnf->clauses += literal == 0;
}

static void add_rules(gc_cnf *cnf, const gridcert_board *board) {
    for (gc_runs runs = {.board = board}; gc_runs_next(&runs);) {
        for (int k = 0; k < board->rule->run; k++) add(cnf, -(int)gc_run_cell(&runs, k) - 1);
        add(cnf, 0);
    }
    for (int cell = 0; board->cells && cell < board->length * board->height; cell++) {
        if (board->cells[cell] == GC_FREE) continue;
        add(cnf, board->cells[cell] == GC_X ? cell + 1 : -cell - 1);
        add(cnf, 0);
    }
}

static counter *lay_counters(builder *self, gc_area area) {
    counter *node = self->next_counter++;
    if (gc_area_cells(area) == 1) {
        node->most = gc_board_cell(self->board, area.row, area.column) != GC_HOLE;
        node->base = (int)gc_flat_index(self->board->length, area.row, area.column);
        return node;
    }
    for (int half = 0; half < 2; half++) {
        node->halves[half] = lay_counters(self, gc_area_half(area, self->board->rule->run, half));
        node->most += node->halves[half]->most;
    }
    if (self->next_cut == self->cut_count) return node;
    const gc_cut *cut = &self->cuts[self->next_cut];
    if (gc_area_contains(cut->area, area) && gc_area_contains(area, cut->area)) {
        if (cut->most < node->most) node->most = cut->most;
        self->next_cut++;
    }
    return node;
}

/* Returns a bound on the clauses that the counters will need. */
static uint64_t open_counts(gc_cnf *cnf, counter *node, int least) {
    if (!node->halves[0]) return 0;
    node->least = least > 0 ? least : 0;
    node->base = cnf->variables - node->least;
    cnf->variables += node->most - node->least;
    uint64_t below = 0, here = 1;
    for (int half = 0; half < 2; half++) {
        counter *part = node->halves[half];
        below += open_counts(cnf, part, node->least - node->halves[!half]->most);
        here *= (uint64_t)(part->most - part->least + 1);
    }
    return below + here;
}

static void add_sums(gc_cnf *cnf, const counter *node) {
    const counter *left = node->halves[0], *right = node->halves[1];
    if (!left) return;
    for (int a = left->least + 1; a <= left->most + 1; a++)
        for (int b = right->least + 1; b <= right->most + 1 && a + b - 1 <= node->most; b++) {
            if (a + b - 1 > node->least) add(cnf, -(node->base + a + b - 1));
            if (a <= left->most) add(cnf, left->base + a);
            if (b <= right->most) add(cnf, right->base + b);
            add(cnf, 0);
        }
    add_sums(cnf, left);
    add_sums(cnf, right);
}

static gridcert_status add_count(builder *self, int64_t at_least, const gc_budget *budget,
                                 gridcert_error *error) {
    gc_cnf *cnf = self->cnf;
    gc_area whole = {0, 0, (int)self->board->length, (int)self->board->height};
    counter *root = lay_counters(self, whole);
    if (root->most < at_least) {
        add(cnf, 0);
    } else if (!root->halves[0]) {
        add(cnf, 1); /* The board is one cell. */
        add(cnf, 0);
    } else {
        root->most = (int)at_least;
        uint64_t clauses = open_counts(cnf, root, root->most);
        if (clauses > INT_MAX / 8)
            return gc_fail(error, GRIDCERT_UNDECIDED, "the CNF needs %" PRIu64 " clauses", clauses);
        gridcert_status status =
            gc_budget_afford(budget, clauses * 6 * sizeof(int), "the CNF", error);
        if (status) return status;
        add_sums(cnf, root);
    }
    return GRIDCERT_OK;
}

gridcert_status gc_cnf_build(const gridcert_board *board, int64_t at_least, const gc_cut *cuts,
                             size_t cut_count, const gc_budget *budget, gc_cnf *cnf,
                             gridcert_error *error) {
    *cnf = (gc_cnf){.variables = (int)(board->length * board->height)};
    counter *counters = calloc(2 * (size_t)cnf->variables, sizeof *counters);
    if (!counters) return gc_out_of_memory(error);
    builder self = {board, cuts, cut_count, 0, counters, cnf};
    add_rules(cnf, board);
    gridcert_status status = at_least > 0 ? add_count(&self, at_least, budget, error) : GRIDCERT_OK;
    free(counters);
    return !status && cnf->literals.failed ? gc_out_of_memory(error) : status;
}

void gc_cnf_release(gc_cnf *cnf) {
    gc_buffer_free(&cnf->literals);
}

void gc_cnf_write(const gc_cnf *cnf, const gridcert_board *board, FILE *stream) {
    int cells = (int)(board->length * board->height);
    for (int cell = 0; cell < cells; cell++) {
        gridcert_position at = gc_flat_position(board->length, cell);
        fprintf(stream, "c %d is an X in row %" PRId64 ", column %" PRId64 "\n", cell + 1, at.row,
                at.column);
    }
    if (cnf->variables > cells) fprintf(stream, "c Variables past %d count the Xs.\n", cells);
    fprintf(stream, "p cnf %d %d\n", cnf->variables, cnf->clauses);
    const int *literals = gc_cnf_literals(cnf);
    for (size_t k = 0; k < gc_cnf_size(cnf); k++)
        fprintf(stream, literals[k] ? "%d " : "%d\n", literals[k]);
}
