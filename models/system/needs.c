#include "models/system/needs.h"

#include "models/puzzle/normal.h"
#include "models/system/constraints.h"

/* Every board that is offered is checked beside this bound, so its check must be quick. */
enum { MOST_LITERALS = 1 << 22, TRIES = 8 };

typedef struct packer {
    int64_t count;                   /* Of the constraints so far. */
    int32_t last_start, least_start; /* The first site of the last, and the least of those. */
    bool is_broken;
    int begun;
    int64_t firsts[TRIES], needed[TRIES];
    uint8_t *taken; /* By cell: bit k for try k. */
} packer;

static int64_t blanks_needed(const gc_constraint *constraint) {
    int32_t heaviest = 1;
    for (const gc_literal *own = constraint->literals;
         own < constraint->literals + constraint->size; own++) {
        if (own->weight > 0) return 0;
        if (-own->weight > heaviest) heaviest = -own->weight;
    }
    return constraint->barred.low ? 0 : constraint->barred.high / heaviest + 1;
}

/* A new kind begins where the laying goes back to the first cell. */
static gridcert_status take(void *context, gc_constraint *constraint) {
    packer *self = context;
    self->count++;
    self->is_broken |= !constraint->size;
    if (!constraint->size) return GRIDCERT_OK;
    const int32_t start = constraint->literals[0].site;
    if (self->begun < TRIES &&
        (!self->begun || (start < self->last_start && start <= self->least_start)))
        self->firsts[self->begun++] = self->count;
    self->last_start = start;
    if (start < self->least_start) self->least_start = start;

    const int64_t blanks = blanks_needed(constraint);
    unsigned takers = blanks ? (1U << self->begun) - 1 : 0;
    for (int32_t k = 0; k < constraint->size; k++)
        takers &= ~(unsigned)self->taken[constraint->literals[k].site];
    for (int32_t k = 0; k < constraint->size; k++)
        self->taken[constraint->literals[k].site] |= (uint8_t)takers;
    for (int k = 0; k < self->begun; k++) self->needed[k] += takers >> k & 1 ? blanks : 0;
    return GRIDCERT_OK;
}

static gridcert_status lay(gc_workspace *space, const gridcert_board *board, packer *self) {
    GC_TAKE(space, self->taken, gc_area(board));
    return gc_lay_constraints(space, board, take, self);
}

static bool is_small(const gridcert_board *board) {
    return gc_can_lay(board) && gc_literals_at_most(board) <= MOST_LITERALS;
}

gridcert_status gc_pack_needs(const gridcert_board *board, const gc_budget *budget, gc_needs *needs,
                              gridcert_error *error) {
    const int64_t cells = gridcert_board_describe(board).cells;
    *needs = (gc_needs){.bound = board->rule->depth ? board->stands_for->ceiling : cells};
    const bool is_whole = is_small(board) || board->cells || board->rule->has_slider;
    const gridcert_board laid = is_whole ? *board : gc_cut_down(board);
    if (!is_small(&laid)) return GRIDCERT_OK;

    packer self = {.least_start = INT32_MAX};
    gc_workspace space;
    gc_workspace_open(&space, budget, error);
    const gridcert_status status = lay(&space, &laid, &self);
    gc_workspace_close(&space);
    if (self.is_broken) *needs = (gc_needs){GC_NO_BOARD, .is_broken = true};
    for (int k = 0; k < self.begun && is_whole && !status && !board->rule->depth; k++)
        if (cells - self.needed[k] < needs->bound)
            *needs = (gc_needs){cells - self.needed[k], .first = self.firsts[k]};
    return status;
}
