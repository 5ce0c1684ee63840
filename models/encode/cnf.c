#include "models/encode/cnf.h"

#include "models/encode/cnf_counter.h"
#include "models/puzzle/grid.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    WORDS_PER_SUM = 4, /* At most three literals, and a 0. */
    WORDS_PER_POLL = 1 << 16,
    MOST_TALLIED_WORTH = 16,
    LEADING_SHARE = 6 /* A tally leads if it has more than one in so many of the board's cells. */
};

/* The count of Xs in a window. Only counts above `least`, up to `most`, are open; variable
 * `base` + n says that there are at least n. One cell has `base` + 1 for every n. */
typedef struct tally {
    struct tally *halves[2];
    int cells, least, most, base;
} tally;

typedef struct builder {
    const gc_cnf_question *question;
    const gc_budget *budget;
    gc_cnf *cnf;
    gridcert_error *error;
    tally *unused;
    size_t cuts_used, polled_at;
} builder;

static int variable_for(const tally *whole, int count) {
    return whole->base + (whole->cells == 1 ? 1 : count);
}

static gridcert_status poll_now_and_then(builder *self) {
    if (self->cnf->literals.count - self->polled_at < WORDS_PER_POLL) return GRIDCERT_OK;
    self->polled_at = self->cnf->literals.count;
    return gc_budget_poll(self->budget, self->error);
}

static size_t decided_cells(const gridcert_board *board) {
    size_t count = 0;
    for (int64_t cell = 0; board->cells && cell < board->length * board->height; cell++)
        count += board->cells[cell] != GC_FREE;
    return count;
}

/* Any other constraint needs a counter. */
static bool is_clause(const gc_system *system, int32_t constraint) {
    return gc_barred(system, constraint).high == 0;
}

size_t gc_cnf_empty_clause(const gridcert_board *board, const gc_system *system) {
    size_t number = decided_cells(board) + 1;
    for (int32_t n = 0; n < system->constraint_count; n++) number += is_clause(system, n);
    return number;
}

/* Makes room for the clauses of the board, and for `sums` more. */
static gridcert_status make_room(builder *self, uint64_t sums) {
    const gc_system *system = self->question->system;
    const size_t count = (size_t)system->constraint_count;
    uint64_t units = decided_cells(self->question->board);
    uint64_t clauses = count + units + sums;
    if (clauses > GC_CNF_MAX_CLAUSES)
        return gc_stop(self->budget, GC_CAUSE_EFFORT, self->error,
                       "the CNF needs %" PRIu64 " clauses", clauses);
    const uint64_t words =
        (uint64_t)system->starts[count] + count + 2 * units + WORDS_PER_SUM * sums;
    GC_TRY(gc_budget_afford(self->budget, words * sizeof(int32_t), "the CNF", self->error));
    return GC_RESERVE(&self->cnf->literals, (size_t)words) ? GRIDCERT_OK
                                                           : gc_out_of_memory(self->error);
}

static gridcert_status add_constraints(builder *self, bool are_clauses) {
    const gc_system *system = self->question->system;
    for (int32_t n = 0; n < system->constraint_count; n++) {
        if (is_clause(system, n) != are_clauses) continue;
        GC_TRY(gc_cnf_add_constraint(self->cnf, system, n, self->budget, self->error));
        GC_TRY(poll_now_and_then(self));
    }
    return GRIDCERT_OK;
}

static void add_fixed_cells(builder *self) {
    const gridcert_board *board = self->question->board;
    for (int cell = 0; board->cells && cell < board->length * board->height; cell++) {
        if (board->cells[cell] == GC_FREE) continue;
        gc_cnf_add(self->cnf, board->cells[cell] == GC_X ? cell + 1 : -(cell + 1));
        gc_cnf_add(self->cnf, 0);
    }
}

static tally *divide(builder *self, gridcert_window window) {
    const gc_cnf_question *question = self->question;
    tally *whole = self->unused++;
    whole->cells = (int)gc_cells_in(window);
    if (whole->cells == 1) {
        whole->base = (int)gc_flat_index(question->board->length, window.row, window.column);
        if (gc_may_hold_x(gc_board_cell(question->board, window.row, window.column)))
            whole->most = question->system->sites[whole->base].worth;
        return whole;
    }
    for (int half = 0; half < 2; half++) {
        whole->halves[half] = divide(self, gc_half_of(window, question->board->rule, half));
        whole->most += whole->halves[half]->most;
    }
    if (self->cuts_used == question->cut_count) return whole;
    const gc_cut *cut = &question->cuts[self->cuts_used];
    if (gc_encloses(cut->window, window) && gc_encloses(window, cut->window)) {
        if (cut->most < whole->most) whole->most = cut->most;
        self->cuts_used++;
    }
    return whole;
}

/* Returns a bound on the clauses that the tallies will need. */
static uint64_t number_variables(gc_cnf *cnf, tally *whole, int least) {
    if (whole->cells == 1) return 0;
    whole->least = least > 0 ? least : 0;
    assert(whole->least <= whole->most);
    whole->base = cnf->variables - whole->least;
    cnf->variables += whole->most - whole->least;
    uint64_t below = 0;
    uint64_t here = 1;
    for (int half = 0; half < 2; half++) {
        tally *part = whole->halves[half];
        below += number_variables(cnf, part, whole->least - whole->halves[!half]->most);
        here *= (uint64_t)(part->most - part->least + 1);
    }
    return below + here;
}

static gridcert_status add_sums(builder *self, const tally *whole) {
    if (whole->cells == 1) return GRIDCERT_OK;
    const tally *first = whole->halves[0];
    const tally *second = whole->halves[1];
    for (int a = first->least; a <= first->most; a++) {
        for (int b = second->least; b <= second->most && a + b < whole->most; b++) {
            if (a + b >= whole->least) gc_cnf_add(self->cnf, -(whole->base + a + b + 1));
            if (a < first->most) gc_cnf_add(self->cnf, variable_for(first, a + 1));
            if (b < second->most) gc_cnf_add(self->cnf, variable_for(second, b + 1));
            gc_cnf_add(self->cnf, 0);
        }
        GC_TRY(poll_now_and_then(self));
    }
    GC_TRY(add_sums(self, first));
    return add_sums(self, second);
}

static bool list_leaders(gc_cnf *cnf, const tally *whole, int board_cells) {
    if (whole->cells == 1 || whole->cells * LEADING_SHARE <= board_cells) return true;
    for (int count = whole->least + 1; count <= whole->most; count++)
        if (!GC_PUSH(&cnf->leaders, whole->base + count)) return false;
    return list_leaders(cnf, whole->halves[0], board_cells) &&
           list_leaders(cnf, whole->halves[1], board_cells);
}

static bool is_tallied(const gc_system *system) {
    for (int32_t site = 0; site < system->site_count; site++)
        if (system->sites[site].worth > MOST_TALLIED_WORTH) return false;
    return true;
}

/* Says that the Xs are worth enough, which all of them are, by a constraint. */
static gridcert_status add_goal(builder *self) {
    const gc_system *system = self->question->system;
    const int32_t at_least = (int32_t)self->question->at_least;
    int32_t *members = malloc(2 * (size_t)system->site_count * sizeof *members), starts[2] = {0};
    if (!members) return gc_out_of_memory(self->error);
    gc_literal *literals = malloc((size_t)system->site_count * sizeof *literals);
    gc_constraint enough = {literals, 0, {0, at_least - 1}};
    gc_system goal = {.starts = starts, members, members + system->site_count, &(gc_range){0}};
    for (int32_t site = 0; literals && site < system->site_count; site++)
        if (system->sites[site].worth)
            literals[enough.size++] = (gc_literal){site, system->sites[site].worth};
    if (literals && gc_constraint_simplify(&enough)) gc_system_append(&goal, &enough);
    const gridcert_status status =
        literals ? gc_cnf_add_constraint(self->cnf, &goal, 0, self->budget, self->error)
                 : gc_out_of_memory(self->error);
    free(literals);
    free(members);
    return status;
}

static gridcert_status encode(builder *self) {
    int64_t at_least = self->question->at_least;
    tally *board = divide(self, gc_whole_window(self->question->board));
    assert(self->cuts_used == self->question->cut_count);
    const bool has_tallies = is_tallied(self->question->system);
    bool is_counted = has_tallies && at_least > 0 && at_least <= board->most && board->cells > 1;
    if (is_counted) board->most = (int)at_least;
    GC_TRY(make_room(self, is_counted ? number_variables(self->cnf, board, board->most) : 1));
    GC_TRY(add_constraints(self, true));
    add_fixed_cells(self);
    if (at_least > board->most) {
        gc_cnf_add(self->cnf, 0);
        return GRIDCERT_OK;
    }
    if (is_counted) {
        if (!list_leaders(self->cnf, board, board->cells)) return gc_out_of_memory(self->error);
        GC_TRY(add_sums(self, board));
    } else if (at_least > 0 && !has_tallies) {
        GC_TRY(add_goal(self));
    } else if (at_least > 0) {
        gc_cnf_add(self->cnf, 1); /* The board is one cell. */
        gc_cnf_add(self->cnf, 0);
    }
    return add_constraints(self, false);
}

gridcert_status gc_cnf_build(const gc_cnf_question *question, const gc_budget *budget, gc_cnf *cnf,
                             gridcert_error *error) {
    *cnf = (gc_cnf){.variables = (int)gc_cells_in(gc_whole_window(question->board))};
    tally *tallies = calloc(2 * (size_t)cnf->variables, sizeof *tallies);
    if (!tallies) return gc_out_of_memory(error);
    builder self = {question, budget, cnf, error, .unused = tallies};
    gridcert_status status = encode(&self);
    free(tallies);
    return status;
}

void gc_cnf_release(gc_cnf *cnf) {
    free(cnf->literals.items);
    free(cnf->leaders.items);
    *cnf = (gc_cnf){0};
}

void gc_cnf_write_legend(const gc_cnf *cnf, int64_t cells, bool is_general, FILE *stream) {
    if (cnf->variables > cells)
        fprintf(stream, "c Variables past %d count %s.\n", (int)cells,
                is_general ? "cells" : "the Xs");
}

gridcert_status gc_cnf_write(const gc_cnf *cnf, gc_exchange exchange, const gc_budget *budget,
                             FILE *stream, gridcert_error *error) {
    fprintf(stream, "p cnf %d %d\n", cnf->variables, cnf->clauses);
    for (size_t k = 0; k < cnf->literals.count && !ferror(stream); k++) {
        if (k % WORDS_PER_POLL == 0) GC_TRY(gc_budget_poll(budget, error));
        int32_t literal = cnf->literals.items[k];
        fprintf(stream, literal ? "%d " : "%d\n", gc_restate_literal(exchange, literal));
    }
    return GRIDCERT_OK;
}
