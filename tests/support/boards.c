#include "tests/support/boards.h"

#include <gridcert/board.h>

#include <stdlib.h>
#include <string.h>

/* Whether the cell at `index` holds an X that is part of a run. */
static bool in_run(const gridcert_board *drawn, int64_t index) {
    static const int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    int64_t row = index / drawn->length, column = index % drawn->length;
    for (int d = 0; d < 4 && drawn->cells[index] == GC_X; d++) {
        int xs = 1;
        for (int64_t way = -1; way <= 1; way += 2)
            for (int64_t k = way;
                 gc_board_cell(drawn, row + k * steps[d][0], column + k * steps[d][1]) == GC_X;
                 k += way)
                xs++;
        if (xs >= drawn->rule->run) return true;
    }
    return false;
}

static void visit(gridcert_board *drawn, int64_t from, int64_t xs, brute_answer *answer) {
    answer->legal_boards++;
    if (xs > answer->maximum) answer->maximum = xs;
    for (int64_t index = from; index < drawn->length * drawn->height; index++) {
        if (drawn->cells[index] != GC_FREE) continue;
        drawn->cells[index] = GC_X;
        if (!in_run(drawn, index)) visit(drawn, index + 1, xs + 1, answer);
        drawn->cells[index] = GC_FREE;
    }
}

brute_answer brute_force(const gridcert_board *board) {
    gridcert_placement *start = gc_placement_new(board);
    if (!start) abort();
    gridcert_board drawn =
        GC_RUN_BOARD(board->length, board->height, board->rule->run, start->cells);
    brute_answer answer = {0, 0};
    visit(&drawn, 0, gc_placement_count(start), &answer);
    free(start);
    return answer;
}

bool is_legal_placement(const gridcert_board *board, const gridcert_placement *placement) {
    if (placement->length != board->length || placement->height != board->height) return false;
    gridcert_board drawn =
        GC_RUN_BOARD(board->length, board->height, board->rule->run, (char *)placement->cells);
    for (int64_t index = 0; index < board->length * board->height; index++) {
        char given = gc_board_cell(board, index / board->length, index % board->length);
        bool fits = drawn.cells[index] == given || (given == GC_FREE && drawn.cells[index] == GC_X);
        if (!fits || in_run(&drawn, index)) return false;
    }
    return true;
}

gridcert_board *random_shape(gc_random *random, int length, int height, int run) {
    gridcert_board *board;
    height -= (int)gc_random_below(random, (unsigned)height / 3 + 1);
    length -= (int)gc_random_below(random, (unsigned)length / 3 + 1);
    if (gridcert_board_rectangle(length, height, run, &board, NULL)) abort();
    board->cells = malloc((size_t)(board->length * board->height));
    if (!board->cells) abort();
    memset(board->cells, GC_HOLE, (size_t)(board->length * board->height));
    for (int64_t row = 0; row < board->height; row++) {
        int64_t missing = (int64_t)gc_random_below(random, (uint64_t)board->length + 1);
        if (gc_random_below(random, 3)) missing = 0;
        for (int64_t k = row * board->length; k < (row + 1) * board->length - missing; k++) {
            board->cells[k] = "#X........"[gc_random_below(random, 10)];
            if (in_run(board, k)) board->cells[k] = GC_FREE;
        }
    }
    return board;
}

gridcert_board *shape_of(const char *text, int run) {
    gridcert_board *board;
    if (gridcert_board_parse(text, strlen(text), "shape", run, &board, NULL)) abort();
    return board;
}
