#include "steps.h"

#include <inttypes.h>

/* Lists each line of `run` cells with no hole, by its first cell and then by direction. */
static void list_lines(checker *self, check_step *step) {
    static const int directions[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    const check_board *board = &step->board;
    step->lines = check_alloc(self, 4 * (size_t)step->cells, sizeof *step->lines);
    for (int64_t cell = 0; cell < step->cells; cell++)
        for (int k = 0; k < 4; k++) {
            int64_t row = cell / board->length, column = cell % board->length, size = 0;
            int64_t down = directions[k][0], right = directions[k][1];
            while (size < board->rule->run &&
                   check_cell(board, row + size * down, column + size * right) != '#')
                size++;
            check_spend(self, 8 + 4 * (uint64_t)size);
            if (size == board->rule->run)
                step->lines[step->line_count++] = (check_line){cell, down * board->length + right};
        }
}

/* If each cell of the lemma is free, or the same as the cell that it covers, then the covered part
 * of a legal placement is legal on the lemma's board. Turning, which swaps rows with columns, maps
 * lines to lines. */
static check_cut read_cut(checker *self, const check_board *board, const check_step *lemmas,
                          int64_t count) {
    const check_step *lemma = &lemmas[check_number(self, 1, count) - 1];
    bool turned = check_accept(self, "turned");
    check_cut cut = {.most = lemma->most};
    cut.length = turned ? lemma->board.height : lemma->board.length;
    cut.height = turned ? lemma->board.length : lemma->board.height;
    cut.row = check_number(self, 0, board->height - cut.height);
    cut.column = check_number(self, 0, board->length - cut.length);
    check_spend(self, 8 * (uint64_t)lemma->cells);
    for (int64_t down = 0; down < cut.height; down++)
        for (int64_t right = 0; right < cut.length; right++) {
            char cell = check_cell(&lemma->board, turned ? right : down, turned ? down : right);
            REQUIRE(self,
                    cell == '.' || cell == check_cell(board, cut.row + down, cut.column + right),
                    "the lemma does not fit at row %" PRId64 ", column %" PRId64, cut.row + down,
                    cut.column + right);
        }
    return cut;
}

int64_t check_steps(checker *self, const check_board *board, check_refuter *refute) {
    REQUIRE(self, check_plane_run(board), "steps are for runs on a plane");
    check_step *lemmas = NULL;
    for (int64_t count = 0;; count++) {
        lemmas = check_grow(self, lemmas, count, sizeof *lemmas);
        check_step step = {.board = *board};
        bool is_lemma = check_accept(self, "lemma");
        if (is_lemma) {
            step.board.length = check_number(self, 1, CHECK_MAX_STEP_CELLS);
            step.board.height = check_number(self, 1, CHECK_MAX_STEP_CELLS);
            step.board.cells = check_grid(self, step.board.length, step.board.height);
        }
        step.cells = step.board.length * step.board.height;
        REQUIRE(self, step.cells <= CHECK_MAX_STEP_CELLS, "a step has more than %d cells",
                CHECK_MAX_STEP_CELLS);
        check_expect(self, "at-most");
        step.most = check_number(self, 0, step.cells);
        while (check_accept(self, "cut")) {
            step.cuts = check_grow(self, step.cuts, step.cut_count, sizeof *step.cuts);
            step.cuts[step.cut_count++] = read_cut(self, &step.board, lemmas, count);
        }
        list_lines(self, &step);
        refute(self, &step);
        check_release(self, step.lines);
        check_release(self, step.cuts);
        if (!is_lemma) return step.most;
        lemmas[count] = (check_step){.board = step.board, .cells = step.cells, .most = step.most};
    }
}
