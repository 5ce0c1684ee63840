#include "steps.h"

#include <inttypes.h>

/* A step whose cuts are being read. */
typedef struct ground {
    const check_step *step;
    /* The sets that start at a cell, as a chain: each entry is a set's index plus 1, or else 0. */
    int32_t *first_at_cell, *next_after_set;
    bool *is_marked; /* By cell. */
} ground;

static ground index_sets(checker *self, const check_step *step) {
    const check_system *sets = &step->sets;
    ground under = {step, check_alloc(self, (size_t)sets->site_count, sizeof(int32_t)),
                    check_alloc(self, (size_t)sets->constraint_count, sizeof(int32_t)),
                    check_alloc(self, (size_t)sets->site_count, sizeof(bool))};
    for (int32_t set = 0; set < sets->constraint_count; set++) {
        check_spend(self, 4);
        if (sets->starts[set] == sets->starts[set + 1]) continue;
        int32_t first = sets->members[sets->starts[set]];
        under.next_after_set[set] = under.first_at_cell[first];
        under.first_at_cell[first] = set + 1;
    }
    return under;
}

/* Whether a set that starts at `cell` has only marked cells. */
static bool starts_marked_set(checker *self, const ground *under, int64_t cell) {
    const check_system *sets = &under->step->sets;
    for (int32_t link = under->first_at_cell[cell]; link; link = under->next_after_set[link - 1]) {
        int32_t k = sets->starts[link - 1];
        while (k < sets->starts[link] && under->is_marked[sets->members[k]]) k++;
        check_spend(self, 4 + (uint64_t)(k - sets->starts[link - 1]));
        if (k == sets->starts[link]) return true;
    }
    return false;
}

/* Whether no legal placement fills a set of a lemma whose cell k lies on cell `places[k]`: it then
 * covers a hole, or the whole of a set of the step. */
static bool is_never_full(checker *self, const ground *under, const check_system *lemma_sets,
                          int64_t set, const int64_t *places) {
    const int32_t *members = lemma_sets->members + lemma_sets->starts[set];
    const int32_t size = lemma_sets->starts[set + 1] - lemma_sets->starts[set];
    check_spend(self, 4 + 2 * (uint64_t)size);
    bool is_safe = false;
    for (int32_t k = 0; k < size; k++) under->is_marked[places[members[k]]] = true;
    for (int32_t k = 0; k < size && !is_safe; k++) {
        int64_t cell = places[members[k]];
        is_safe = under->step->board.cells[cell] == '#' || starts_marked_set(self, under, cell);
    }
    for (int32_t k = 0; k < size; k++) under->is_marked[places[members[k]]] = false;
    return is_safe;
}

/* The last place where a cut of `size` cells may start along a side of the board. */
static int64_t last_start(int64_t size, int64_t side, bool wraps) {
    return wraps && size <= side ? side - 1 : side - size;
}

/* Copy the Xs of a legal placement from under the cut onto the lemma's board. They keep to its
 * cells, each of which is free or the same as the one that it covers, and they fill none of its
 * sets. So they are at most the lemma's bound. This assumes nothing about the rule, its symmetry or
 * the wrap. */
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

    int64_t *places = check_alloc(self, (size_t)lemma->sets.site_count, sizeof *places);
    check_spend(self, 16 * (uint64_t)lemma->sets.site_count);
    for (int64_t k = 0; k < lemma->sets.site_count; k++) {
        places[k] = turned ? check_cut_cell(under->step, &cut, k % length, k / length)
                           : check_cut_cell(under->step, &cut, k / length, k % length);
        char cell = lemma->board.cells[k];
        REQUIRE(self, cell == '.' || cell == board->cells[places[k]],
                "the lemma does not fit at row %" PRId64 ", column %" PRId64,
                places[k] / board->length, places[k] % board->length);
    }
    for (int64_t set = 0; set < lemma->sets.constraint_count; set++)
        REQUIRE(self, is_never_full(self, under, &lemma->sets, set, places),
                "the board does not forbid set %" PRId64 " of the lemma", set + 1);
    check_release(self, places);
    return cut;
}

static void read_cuts(checker *self, check_step *step, const check_step *lemmas, int64_t count) {
    const ground under = index_sets(self, step);
    while (check_accept(self, "cut")) {
        step->cuts = check_grow(self, step->cuts, step->cut_count, sizeof *step->cuts);
        step->cuts[step->cut_count++] = read_cut(self, &under, lemmas, count);
    }
    check_release(self, under.first_at_cell);
    check_release(self, under.next_after_set);
    check_release(self, under.is_marked);
}

/* Gives a lemma the claim's cells in a window, and the claim's sets that lie wholly in it. Nothing
 * rests on this choice, since read_cut compares a lemma with each place where it is laid. */
static void read_window(checker *self, check_step *lemma, const check_step *claim) {
    check_needs_version(self, 2, "at");
    const int64_t length = lemma->board.length, height = lemma->board.height;
    const int64_t top = check_number(self, 0, claim->board.height - height);
    const int64_t left = check_number(self, 0, claim->board.length - length);
    char *cells = check_alloc(self, (size_t)height, (size_t)length);
    for (int64_t k = 0; k < length * height; k++)
        cells[k] = check_cell(&claim->board, top + k / length, left + k % length);
    lemma->board.cells = cells;

    const check_system *all = &claim->sets;
    check_system *kept = &lemma->sets;
    kept->site_count = length * height;
    kept->starts = check_alloc(self, (size_t)all->constraint_count + 1, sizeof(int32_t));
    kept->members = check_alloc(self, (size_t)all->starts[all->constraint_count], sizeof(int32_t));
    for (int64_t set = 0; set < all->constraint_count; set++) {
        int32_t end = kept->starts[kept->constraint_count];
        int32_t k = all->starts[set];
        for (; k < all->starts[set + 1]; k++) {
            check_spend(self, 8);
            int64_t row = all->members[k] / claim->board.length - top;
            int64_t column = all->members[k] % claim->board.length - left;
            if (check_cell(&lemma->board, row, column) == '#') break;
            kept->members[end++] = (int32_t)(row * length + column);
        }
        if (k == all->starts[set + 1]) kept->starts[++kept->constraint_count] = end;
    }
    size_t member_count = (size_t)kept->starts[kept->constraint_count];
    kept->starts =
        check_resize(self, kept->starts, (size_t)kept->constraint_count + 1, sizeof(int32_t));
    kept->members = check_resize(self, kept->members, member_count, sizeof(int32_t));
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
    lemma.board.wrap = CHECK_WRAP_NONE;
    lemma.board.cells = check_grid(self, lemma.board.length, lemma.board.height);
    lemma.sets = check_lay(self, &lemma.board, false);
    return lemma;
}

static void prove_step(checker *self, check_step *step, const check_step *lemmas, int64_t count,
                       check_refuter *refute) {
    check_expect(self, "at-most");
    step->most = check_number(self, 0, step->sets.site_count);
    read_cuts(self, step, lemmas, count);
    refute(self, step);
    check_release(self, step->cuts);
}

static void release_sets(checker *self, const check_step *step) {
    check_release(self, step->sets.starts);
    check_release(self, step->sets.members);
}

int64_t check_steps(checker *self, const check_board *board, check_refuter *refute) {
    REQUIRE(self, !board->rule->is_general, "steps are for the most Xs under patterns alone");
    limit_cells(self, board);
    check_step claim = {.board = *board, .sets = check_lay(self, board, false)};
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
    for (int64_t k = 0; k < count; k++) release_sets(self, &lemmas[k]);
    release_sets(self, &claim);
    check_release(self, lemmas);
    return claim.most;
}
