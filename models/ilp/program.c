#include "models/ilp/program.h"

#include "models/board/runs.h"
#include "models/grid/grid.h"

#include <inttypes.h>

enum { TERMS_PER_LINE = 10 };

static const char direction_letters[GC_DIRECTIONS] = {'h', 'v', 'd', 'a'};

static int64_t cell_count(const gridcert_board *board) {
    return board->length * board->height;
}

static char state_of(const gridcert_board *board, int64_t cell) {
    return board->cells ? board->cells[cell] : GC_FREE;
}

static char letter_of(const gc_runs *runs) {
    int k = 0;
    while (gc_directions[k].down != runs->line.down || gc_directions[k].right != runs->line.right)
        k++;
    return direction_letters[k];
}

/* Readers refuse a program with no row, so one that has no other gets the row of the count. */
static bool has_count_row(const gridcert_board *board, int64_t at_least) {
    gc_runs runs = {.board = board};
    return at_least > 0 || !gc_runs_next(&runs);
}

static void write_legend(const gridcert_board *board, char comment, FILE *stream) {
    fprintf(stream, "%c The most Xs on %" PRId64 " by %" PRId64 " cells with no %d in a line.\n",
            comment, board->length, board->height, board->rule->run);
    for (int64_t cell = 0; cell < cell_count(board); cell++) {
        gridcert_position at = gc_flat_position(board->length, cell);
        fprintf(stream, "%c x%" PRId64 " is an X in row %" PRId64 ", column %" PRId64 "\n", comment,
                cell + 1, at.row, at.column);
    }
}

/* Lines are broken, since readers of LP files limit their length. */
static void write_lp_term(const char *sign, int64_t place, int64_t cell, FILE *stream) {
    fprintf(stream, "%s%s x%" PRId64, place && place % TERMS_PER_LINE == 0 ? "\n" : "",
            place ? sign : "", cell + 1);
}

static void write_lp_cells(const gridcert_board *board, const char *sign, FILE *stream) {
    for (int64_t cell = 0; cell < cell_count(board); cell++)
        write_lp_term(sign, cell, cell, stream);
}

void gc_program_write_lp(const gridcert_board *board, int64_t at_least, FILE *stream) {
    write_legend(board, '\\', stream);
    fputs("Maximize\n count:", stream);
    write_lp_cells(board, " +", stream);
    fputs("\nSubject To\n", stream);
    for (gc_runs runs = {.board = board}; gc_runs_next(&runs);) {
        fprintf(stream, " %c%" PRId64 ":", letter_of(&runs), gc_run_cell(&runs, 0) + 1);
        for (int k = 0; k < board->rule->run; k++)
            write_lp_term(" +", k, gc_run_cell(&runs, k), stream);
        fprintf(stream, " <= %d\n", board->rule->run - 1);
    }
    for (int64_t cell = 0; cell < cell_count(board); cell++)
        if (state_of(board, cell) != GC_FREE)
            fprintf(stream, " f%" PRId64 ": x%" PRId64 " = %d\n", cell + 1, cell + 1,
                    state_of(board, cell) == GC_X);
    if (has_count_row(board, at_least)) {
        fputs(" least:", stream);
        write_lp_cells(board, " +", stream);
        fprintf(stream, " >= %" PRId64 "\n", at_least);
    }
    fputs("Binary\n", stream);
    write_lp_cells(board, "", stream);
    fputs("\nEnd\n", stream);
}

void gc_program_write_opb(const gridcert_board *board, int64_t at_least, FILE *stream) {
    int64_t cells = cell_count(board), rows = has_count_row(board, at_least);
    for (gc_runs runs = {.board = board}; gc_runs_next(&runs);) rows++;
    for (int64_t cell = 0; cell < cells; cell++) rows += state_of(board, cell) != GC_FREE;
    fprintf(stream, "* #variable= %" PRId64 " #constraint= %" PRId64 "\n", cells, rows);
    write_legend(board, '*', stream);
    fputs("min:", stream);
    for (int64_t cell = 0; cell < cells; cell++) fprintf(stream, " -1 x%" PRId64, cell + 1);
    fputs(" ;\n", stream);
    for (gc_runs runs = {.board = board}; gc_runs_next(&runs);) {
        for (int k = 0; k < board->rule->run; k++)
            fprintf(stream, "-1 x%" PRId64 " ", gc_run_cell(&runs, k) + 1);
        fprintf(stream, ">= %d ;\n", 1 - board->rule->run);
    }
    for (int64_t cell = 0; cell < cells; cell++)
        if (state_of(board, cell) != GC_FREE)
            fprintf(stream, "+1 x%" PRId64 " = %d ;\n", cell + 1, state_of(board, cell) == GC_X);
    if (!has_count_row(board, at_least)) return;
    for (int64_t cell = 0; cell < cells; cell++) fprintf(stream, "+1 x%" PRId64 " ", cell + 1);
    fprintf(stream, ">= %" PRId64 " ;\n", at_least);
}

/* How many cells follow `at` in a direction, before a hole and short of a whole run. */
static int reach(const gridcert_board *board, gridcert_position at, int64_t down, int64_t right) {
    int steps = 1;
    while (steps < board->rule->run &&
           gc_board_cell(board, at.row + steps * down, at.column + steps * right) != GC_HOLE)
        steps++;
    return steps - 1;
}

static void write_mps_column(const gridcert_board *board, int64_t cell, bool counted,
                             FILE *stream) {
    gridcert_position at = gc_flat_position(board->length, cell);
    char start[32];
    snprintf(start, sizeof start, "    x%-7" PRId64 "  ", cell + 1);
    fprintf(stream, "%scount     -1\n", start);
    for (int k = 0; k < GC_DIRECTIONS && state_of(board, cell) != GC_HOLE; k++) {
        int64_t down = gc_directions[k].down, right = gc_directions[k].right;
        int ahead = reach(board, at, down, right);
        for (int back = reach(board, at, -down, -right);
             back >= 0 && back + ahead + 1 >= board->rule->run; back--)
            fprintf(stream, "%s%c%-7" PRId64 "  1\n", start, direction_letters[k],
                    gc_flat_index(board->length, at.row - back * down, at.column - back * right) +
                        1);
    }
    if (state_of(board, cell) != GC_FREE) fprintf(stream, "%sf%-7" PRId64 "  1\n", start, cell + 1);
    if (counted) fprintf(stream, "%sleast     1\n", start);
}

void gc_program_write_mps(const gridcert_board *board, int64_t at_least, FILE *stream) {
    int64_t cells = cell_count(board);
    bool counted = has_count_row(board, at_least);
    write_legend(board, '*', stream);
    fputs("NAME          maxx\nROWS\n N  count\n", stream);
    for (gc_runs runs = {.board = board}; gc_runs_next(&runs);)
        fprintf(stream, " L  %c%" PRId64 "\n", letter_of(&runs), gc_run_cell(&runs, 0) + 1);
    for (int64_t cell = 0; cell < cells; cell++)
        if (state_of(board, cell) != GC_FREE) fprintf(stream, " E  f%" PRId64 "\n", cell + 1);
    if (counted) fputs(" G  least\n", stream);
    fputs("COLUMNS\n    begin     'MARKER'                 'INTORG'\n", stream);
    for (int64_t cell = 0; cell < cells; cell++) write_mps_column(board, cell, counted, stream);
    fputs("    finish    'MARKER'                 'INTEND'\nRHS\n", stream);
    for (gc_runs runs = {.board = board}; gc_runs_next(&runs);)
        fprintf(stream, "    rhs       %c%-7" PRId64 "  %d\n", letter_of(&runs),
                gc_run_cell(&runs, 0) + 1, board->rule->run - 1);
    for (int64_t cell = 0; cell < cells; cell++)
        if (state_of(board, cell) == GC_X)
            fprintf(stream, "    rhs       f%-7" PRId64 "  1\n", cell + 1);
    if (counted) fprintf(stream, "    rhs       least     %" PRId64 "\n", at_least);
    fputs("BOUNDS\n", stream);
    for (int64_t cell = 0; cell < cells; cell++)
        fprintf(stream, " UP bound     x%-7" PRId64 "  1\n", cell + 1);
    fputs("ENDATA\n", stream);
}
