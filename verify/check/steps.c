#include "steps.h"

#include "symmetry.h"

#include <inttypes.h>

/* A step whose cuts are being read. */
typedef struct ground {
    const check_step *step;
    /* The constraints that start at a cell, as a chain: each entry is an index plus 1, or else 0.
     */
    int32_t *first_at_cell, *next_after;
    int32_t *marks; /* By cell: its weight in the lemma's constraint that is at hand, or else 0. */
} ground;

static ground index_constraints(checker *self, const check_step *step) {
    const check_system *system = &step->system;
    ground under = {step, check_alloc(self, (size_t)system->site_count, sizeof(int32_t)),
                    check_alloc(self, (size_t)system->constraint_count, sizeof(int32_t)),
                    check_alloc(self, (size_t)system->site_count, sizeof(int32_t))};
    for (int32_t n = 0; n < system->constraint_count; n++) {
        check_spend(self, 4);
        if (system->starts[n] == system->starts[n + 1]) continue;
        int32_t first = system->members[system->starts[n]];
        under.next_after[n] = under.first_at_cell[first];
        under.first_at_cell[first] = n + 1;
    }
    return under;
}

/* Whether a constraint that starts at `cell` bars the same sums as the marked one of `size` terms,
 * and has only marked terms. It may lack some if the range is from 0, since they only add. */
static bool starts_as_marked(checker *self, const ground *under, int64_t cell, check_range barred,
                             int32_t size) {
    const check_system *system = &under->step->system;
    for (int32_t link = under->first_at_cell[cell]; link; link = under->next_after[link - 1]) {
        const int32_t start = system->starts[link - 1], end = system->starts[link];
        const check_range own = check_barred(system, link - 1);
        int32_t at = start;
        while (at < end && under->marks[system->members[at]] == check_weight(system, at)) at++;
        check_spend(self, 4 + (uint64_t)(at - start));
        if (at < end || own.low != barred.low || own.high != barred.high) continue;
        if (barred.low == 0 || end - start == size) return true;
    }
    return false;
}

/* Whether every legal placement meets a constraint of a lemma whose cell k lies on `places[k]`.
 * Either a hole, which is empty, takes the sum past the range, or the step has its like. */
static bool is_always_met(checker *self, const ground *under, const check_system *lemma,
                          int64_t constraint, const int64_t *places) {
    const int32_t start = lemma->starts[constraint], end = lemma->starts[constraint + 1];
    const check_range barred = check_barred(lemma, constraint);
    check_spend(self, 4 + 2 * (uint64_t)(end - start));
    bool is_met = false;
    for (int32_t at = start; at < end; at++)
        under->marks[places[lemma->members[at]]] = check_weight(lemma, at);
    for (int32_t at = start; at < end && !is_met; at++) {
        const int64_t cell = places[lemma->members[at]];
        is_met = under->step->board.cells[cell] == '#'
                     ? check_counted(under->marks[cell], 0) > barred.high
                     : starts_as_marked(self, under, cell, barred, end - start);
    }
    for (int32_t at = start; at < end; at++) under->marks[places[lemma->members[at]]] = 0;
    return is_met;
}

/* The last place where a cut of `size` cells may start along a side of the board. */
static int64_t last_start(int64_t size, int64_t side, bool wraps) {
    return wraps && size <= side ? side - 1 : side - size;
}

/* Copy the Xs of a legal placement from under the cut onto the lemma's board. They keep to its
 * cells, each of which is free or the same as the one that it covers, and they meet its
 * constraints. So they are at most the lemma's bound. This assumes nothing about the rule, its
 * symmetry or the wrap. */
static check_cut read_cut(checker *self, const ground *under, const check_step *lemmas,
                          int64_t count) {
    const check_board *board = &under->step->board;
    const check_step *lemma = &lemmas[check_number(self, 1, count) - 1];
    const bool turned = check_accept(self, "turned");
    const int64_t length = lemma->board.length;
    check_cut cut = {.most = lemma->most};
    cut.length = turned ? lemma->board.height : length;
    cut.height = turned ? length : lemma->board.height;
    int64_t last_row = last_start(cut.height, board->height, board->wrap & CHECK_WRAP_HEIGHT);
    int64_t last_column = last_start(cut.length, board->length, board->wrap & CHECK_WRAP_LENGTH);
    cut.row = check_number(self, 0, last_row);
    cut.column = check_number(self, 0, last_column);

    int64_t *places = check_alloc(self, (size_t)lemma->system.site_count, sizeof *places);
    check_spend(self, 16 * (uint64_t)lemma->system.site_count);
    for (int64_t k = 0; k < lemma->system.site_count; k++) {
        places[k] = turned ? check_cut_cell(under->step, &cut, k % length, k / length)
                           : check_cut_cell(under->step, &cut, k / length, k % length);
        char cell = lemma->board.cells[k];
        const bool is_worth_as_much =
            check_worth(&lemma->system, k) == check_worth(&under->step->system, places[k]);
        REQUIRE(self, is_worth_as_much && (cell == '.' || cell == board->cells[places[k]]),
                "the lemma does not fit at row %" PRId64 ", column %" PRId64,
                places[k] / board->length, places[k] % board->length);
    }
    for (int64_t n = 0; n < lemma->system.constraint_count; n++)
        REQUIRE(self, is_always_met(self, under, &lemma->system, n, places),
                "the board does not forbid set %" PRId64 " of the lemma", n + 1);
    check_release(self, places);
    return cut;
}

static void read_cuts(checker *self, check_step *step, const check_step *lemmas, int64_t count) {
    const ground under = index_constraints(self, step);
    while (check_accept(self, "cut")) {
        step->cuts = check_grow(self, step->cuts, step->cut_count, sizeof *step->cuts);
        step->cuts[step->cut_count++] = read_cut(self, &under, lemmas, count);
    }
    check_release(self, under.first_at_cell);
    check_release(self, under.next_after);
    check_release(self, under.marks);
}

/* Gives a lemma the claim's cells in a window, and the claim's constraints that lie wholly in it.
 * Nothing rests on this choice, since read_cut compares a lemma with each place where it is laid.
 */
static void read_window(checker *self, check_step *lemma, const check_step *claim) {
    check_needs_version(self, 2, "at");
    const int64_t length = lemma->board.length, height = lemma->board.height;
    const int64_t top = check_number(self, 0, claim->board.height - height);
    const int64_t left = check_number(self, 0, claim->board.length - length);
    const check_system *all = &claim->system;
    char *cells = check_alloc(self, (size_t)height, (size_t)length);
    int32_t *worths = check_alloc(self, (size_t)(height * length), sizeof *worths);
    int32_t *fates = check_alloc(self, (size_t)all->site_count, sizeof *fates);
    check_spend(self, (uint64_t)all->site_count);
    for (int64_t k = 0; k < all->site_count; k++) fates[k] = CHECK_FATE_LEFT_OUT;
    for (int32_t k = 0; k < length * height; k++) {
        const int64_t place = (top + k / length) * claim->board.length + left + k % length;
        cells[k] = claim->board.cells[place];
        worths[k] = (int32_t)check_worth(all, place);
        fates[place] = k;
    }
    lemma->board.cells = cells;
    lemma->system = check_new_system(self, claim->board.rule->is_general, 1);
    lemma->system.site_count = length * height;
    lemma->system.worths = worths;
    for (int64_t n = 0; n < all->constraint_count; n++)
        check_carry(self, &lemma->system, all, n, fates);
    check_release(self, fates);
}

static void limit_cells(checker *self, const check_board *board) {
    REQUIRE(self, board->length * board->height <= CHECK_MAX_STEP_CELLS,
            "a step has more than %d cells", CHECK_MAX_STEP_CELLS);
}

static check_step read_lemma(checker *self, const check_step *claim) {
    check_step lemma = {.board = claim->board, .is_lemma = true};
    lemma.board.length = check_number(self, 1, CHECK_MAX_STEP_CELLS);
    lemma.board.height = check_number(self, 1, CHECK_MAX_STEP_CELLS);
    limit_cells(self, &lemma.board);
    if (check_accept(self, "at")) {
        read_window(self, &lemma, claim);
        return lemma;
    }
    REQUIRE(self, !claim->board.model, "each lemma of a model is a window of it");
    lemma.board.wrap = CHECK_WRAP_NONE;
    lemma.board.cells = check_grid(self, lemma.board.length, lemma.board.height);
    lemma.system = check_lay(self, &lemma.board);
    return lemma;
}

int32_t *check_step_symmetry(checker *self, const check_step *step, const char *cells) {
    check_needs_version(self, 3, "symmetry");
    int32_t *images = check_read_symmetry(self, &step->system);
    for (int64_t site = 0; site < step->system.site_count; site++)
        REQUIRE(self, cells[site] == cells[images[site]],
                "the map takes site %" PRId64 " to one that is decided otherwise", site);
    return images;
}

static void prove_step(checker *self, check_step *step, const check_step *lemmas, int64_t count,
                       check_refuter *refute) {
    check_expect(self, "at-most");
    const bool may_have_none = step->board.rule->is_general && !step->is_lemma;
    step->most =
        check_number(self, may_have_none ? CHECK_NO_BOARD : 0, check_total_worth(&step->system));
    read_cuts(self, step, lemmas, count);
    refute(self, step);
    check_release(self, step->cuts);
}

int64_t check_steps(checker *self, const check_board *board, check_refuter *refute) {
    limit_cells(self, board);
    check_step claim = {.board = *board, .system = check_lay(self, board)};
    check_step *lemmas = check_grow(self, NULL, 0, sizeof *lemmas);
    int64_t count = 0;
    while (check_accept(self, "lemma")) {
        lemmas[count] = read_lemma(self, &claim);
        prove_step(self, &lemmas[count], lemmas, count, refute);
        count++;
        lemmas = check_grow(self, lemmas, count, sizeof *lemmas);
    }
    prove_step(self, &claim, lemmas, count, refute);
    /* A theorem holds many such proofs. */
    for (int64_t k = 0; k < count; k++) check_release_system(self, &lemmas[k].system);
    check_release_system(self, &claim.system);
    check_release(self, lemmas);
    return claim.most;
}
