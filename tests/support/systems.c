#include "tests/support/systems.h"

#include "models/puzzle/sets.h"
#include "tests/support/boards.h"

#include <gridcert/board.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>

puzzle *puzzle_on(const gridcert_board *board) {
    puzzle *made = calloc(1, sizeof *made);
    assert_non_null(made);
    gc_system *system = &made->system;
    *system =
        (gc_system){(int32_t)board->length, (int32_t)board->height,  board->wrap, 0, 0, made->sites,
                    made->starts,           .members = made->members};
    int32_t names[MOST_SITES] = {0}, size = 0;
    for (int32_t cell = 0; cell < system->length * system->height; cell++) {
        const gc_site site = {cell / system->length, cell % system->length, 1, cell};
        const char given = gc_board_cell(board, site.row, site.column);
        made->required += given == GC_X;
        names[cell] = given == GC_FREE ? system->site_count : -1;
        if (given == GC_FREE) made->sites[system->site_count++] = site;
    }
    for (gc_sets sets = {.board = board}; gc_sets_next(&sets);) {
        assert_true(system->constraint_count < MOST_SETS && size + sets.set.size <= MOST_MEMBERS);
        for (int k = 0; k < sets.set.size; k++)
            if (names[sets.set.cells[k]] >= 0) made->members[size++] = names[sets.set.cells[k]];
        made->starts[++system->constraint_count] = size;
    }
    return made;
}

puzzle *rectangle_puzzle(int length, int height, const char *rule, gridcert_wrap wrap) {
    gridcert_board *board = rectangle_of(length, height, rule, wrap);
    puzzle *made = puzzle_on(board);
    gridcert_board_free(board);
    return made;
}

int64_t legal_worth(const gc_system *system, const bool *is_x) {
    assert_true(gc_system_allows(system, is_x));
    int64_t worth = 0;
    for (int32_t k = 0; k < system->site_count; k++) worth += is_x[k] * system->sites[k].worth;
    return worth;
}
