#include "models/encode/ilp.h"

#include "models/puzzle/grid.h"
#include "models/puzzle/sets.h"

#include <inttypes.h>

enum { TERMS_PER_LINE = 10 };

/* A letter and a number. */
typedef struct row_name {
    char letter;
    int64_t number;
} row_name;

static int64_t cell_count(const gridcert_board *board) {
    return board->length * board->height;
}

static char state_of(const gridcert_board *board, int64_t cell) {
    return board->cells ? board->cells[cell] : GC_FREE;
}

/* Whether a loop over the cells goes on to `cell`. */
static bool goes_on(const gridcert_board *board, int64_t cell, FILE *stream) {
    return cell < cell_count(board) && !ferror(stream);
}

static bool next_set(gc_sets *sets, FILE *stream) {
    return !ferror(stream) && gc_sets_next(sets);
}

/* The name follows from the copy alone, so that MPS can be written cell by cell with no list. */
static row_name name_of(const gc_sets *copy) {
    const gridcert_rule *rule = copy->board->rule;
    int64_t pattern = copy->pattern - rule->patterns;
    int64_t anchor = gc_flat_index(copy->board->length, copy->row, copy->column);
    if (rule->run) return (row_name){"hvda"[pattern], anchor + 1};
    return (row_name){'s', anchor * (int64_t)rule->pattern_count + pattern + 1};
}

/* Readers refuse a program with no row, so one that has no other gets the row of the count. */
static bool has_count_row(const gridcert_board *board, int64_t at_least) {
    gc_sets sets = {.board = board};
    return at_least > 0 || !gc_sets_next(&sets);
}

void gc_write_puzzle_legend(int64_t length, int64_t height, int64_t run, gridcert_wrap wrap,
                            FILE *stream) {
    static const char *const surfaces[] = {[GRIDCERT_WRAP_NONE] = "",
                                           [GRIDCERT_WRAP_LENGTH] = ", wrapped in length,",
                                           [GRIDCERT_WRAP_HEIGHT] = ", wrapped in height,",
                                           [GRIDCERT_WRAP_BOTH] = " of a torus"};
    fprintf(stream, "on %" PRId64 " by %" PRId64 " cells%s with no ", length, height,
            surfaces[wrap]);
    if (run)
        fprintf(stream, "%" PRId64 " in a line.\n", run);
    else
        fputs("forbidden set full.\n", stream);
}

static void write_legend(const gridcert_board *board, char comment, FILE *stream) {
    fprintf(stream, "%c The most Xs ", comment);
    gc_write_puzzle_legend(board->length, board->height, board->rule->run, board->wrap, stream);
    for (int64_t cell = 0; goes_on(board, cell, stream); cell++) {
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
    for (int64_t cell = 0; goes_on(board, cell, stream); cell++)
        write_lp_term(sign, cell, cell, stream);
}

void gc_program_write_lp(const gridcert_board *board, int64_t at_least, FILE *stream) {
    write_legend(board, '\\', stream);
    fputs("Maximize\n count:", stream);
    write_lp_cells(board, " +", stream);
    fputs("\nSubject To\n", stream);
    for (gc_sets sets = {.board = board}; next_set(&sets, stream);) {
        row_name name = name_of(&sets);
        fprintf(stream, " %c%" PRId64 ":", name.letter, name.number);
        for (int k = 0; k < sets.set.size; k++) write_lp_term(" +", k, sets.set.cells[k], stream);
        fprintf(stream, " <= %d\n", sets.set.size - 1);
    }
    for (int64_t cell = 0; goes_on(board, cell, stream); cell++)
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
    fputc('\n', stream);
}

/* The first line that the pseudo-Boolean competition asks for. `intsize` is the number of bits in
 * the greatest sum of the absolute values in a constraint or in the objective. */
static void write_opb_header(const gridcert_board *board, int64_t at_least, FILE *stream) {
    const bool is_counted = has_count_row(board, at_least);
    int64_t sets = 0, fixed = 0, greatest = cell_count(board) + (is_counted ? at_least : 0);
    for (gc_sets each = {.board = board}; gc_sets_next(&each); sets++)
        if (2 * each.set.size - 1 > greatest) greatest = 2 * each.set.size - 1;
    for (int64_t cell = 0; cell < cell_count(board); cell++) {
        fixed += state_of(board, cell) != GC_FREE;
        if (state_of(board, cell) == GC_X && greatest < 2) greatest = 2;
    }
    int bits = 0;
    while (greatest >> bits) bits++;
    fprintf(stream,
            "* #variable= %" PRId64 " #constraint= %" PRId64 " #equal= %" PRId64 " intsize= %d\n",
            cell_count(board), is_counted + sets + fixed, fixed, bits);
}

void gc_program_write_opb(const gridcert_board *board, int64_t at_least, FILE *stream) {
    write_opb_header(board, at_least, stream);
    write_legend(board, '*', stream);
    fputs("min:", stream);
    for (int64_t cell = 0; goes_on(board, cell, stream); cell++)
        fprintf(stream, " -1 x%" PRId64, cell + 1);
    fputs(" ;\n", stream);
    for (gc_sets sets = {.board = board}; next_set(&sets, stream);) {
        for (int k = 0; k < sets.set.size; k++)
            fprintf(stream, "-1 x%" PRId64 " ", sets.set.cells[k] + 1);
        fprintf(stream, ">= %d ;\n", 1 - sets.set.size);
    }
    for (int64_t cell = 0; goes_on(board, cell, stream); cell++)
        if (state_of(board, cell) != GC_FREE)
            fprintf(stream, "+1 x%" PRId64 " = %d ;\n", cell + 1, state_of(board, cell) == GC_X);
    if (!has_count_row(board, at_least)) return;
    for (int64_t cell = 0; goes_on(board, cell, stream); cell++)
        fprintf(stream, "+1 x%" PRId64 " ", cell + 1);
    fprintf(stream, ">= %" PRId64 " ;\n", at_least);
}

/* Where the anchor lies if mark `mark` of the pattern lies at `at`. */
static gridcert_position anchor_for(const gridcert_board *board, const gc_pattern *pattern,
                                    int mark, gridcert_position at) {
    at.row += pattern->marks[pattern->anchor].row - pattern->marks[mark].row;
    at.column += pattern->marks[pattern->anchor].column - pattern->marks[mark].column;
    if (board->wrap & GRIDCERT_WRAP_HEIGHT)
        at.row = (at.row % board->height + board->height) % board->height;
    if (board->wrap & GRIDCERT_WRAP_LENGTH)
        at.column = (at.column % board->length + board->length) % board->length;
    return at;
}

/* Writes a 1 for each copy of the pattern whose set has the cell at `at`. On a narrow wrapped board
 * several marks lead to the same copy. */
static void write_mps_copies(const gridcert_board *board, const gc_pattern *pattern,
                             gridcert_position at, const char *variable, FILE *stream) {
    int64_t written[GRIDCERT_MAX_PATTERN_MARKS];
    int count = 0;
    gc_sets copy = {.board = board, .pattern = pattern};
    for (int mark = pattern->mark_count - 1; mark >= 0; mark--) {
        if (pattern->marks[mark].kind == GC_MARK_PLUS) continue;
        gridcert_position anchor = anchor_for(board, pattern, mark, at);
        copy.row = anchor.row;
        copy.column = anchor.column;
        if (!gc_set_at(board, pattern, copy.row, copy.column, &copy.set)) continue;
        row_name name = name_of(&copy);
        bool is_repeat = false;
        for (int k = 0; board->wrap && k < count; k++) is_repeat |= written[k] == name.number;
        if (is_repeat) continue;
        written[count++] = name.number;
        fprintf(stream, "%s%c%-7" PRId64 "  1\n", variable, name.letter, name.number);
    }
}

static void write_mps_column(const gridcert_board *board, int64_t cell, bool counted,
                             FILE *stream) {
    gridcert_position at = gc_flat_position(board->length, cell);
    char variable[32];
    snprintf(variable, sizeof variable, "    x%-7" PRId64 "  ", cell + 1);
    fprintf(stream, "%scount     -1\n", variable);
    for (size_t k = 0; k < board->rule->pattern_count && state_of(board, cell) != GC_HOLE; k++)
        write_mps_copies(board, &board->rule->patterns[k], at, variable, stream);
    if (state_of(board, cell) != GC_FREE)
        fprintf(stream, "%sf%-7" PRId64 "  1\n", variable, cell + 1);
    if (counted) fprintf(stream, "%sleast     1\n", variable);
}

static void write_mps_rows(const gridcert_board *board, bool counted, FILE *stream) {
    fputs("ROWS\n N  count\n", stream);
    for (gc_sets sets = {.board = board}; next_set(&sets, stream);) {
        row_name name = name_of(&sets);
        fprintf(stream, " L  %c%" PRId64 "\n", name.letter, name.number);
    }
    for (int64_t cell = 0; goes_on(board, cell, stream); cell++)
        if (state_of(board, cell) != GC_FREE) fprintf(stream, " E  f%" PRId64 "\n", cell + 1);
    if (counted) fputs(" G  least\n", stream);
}

static void write_mps_right_sides(const gridcert_board *board, FILE *stream) {
    fputs("RHS\n", stream);
    for (gc_sets sets = {.board = board}; next_set(&sets, stream);) {
        row_name name = name_of(&sets);
        fprintf(stream, "    rhs       %c%-7" PRId64 "  %d\n", name.letter, name.number,
                sets.set.size - 1);
    }
    for (int64_t cell = 0; goes_on(board, cell, stream); cell++)
        if (state_of(board, cell) == GC_X)
            fprintf(stream, "    rhs       f%-7" PRId64 "  1\n", cell + 1);
}

void gc_program_write_mps(const gridcert_board *board, int64_t at_least, FILE *stream) {
    bool counted = has_count_row(board, at_least);
    write_legend(board, '*', stream);
    fputs("NAME          maxx\n", stream);
    write_mps_rows(board, counted, stream);
    fputs("COLUMNS\n    begin     'MARKER'                 'INTORG'\n", stream);
    for (int64_t cell = 0; goes_on(board, cell, stream); cell++)
        write_mps_column(board, cell, counted, stream);
    fputs("    finish    'MARKER'                 'INTEND'\n", stream);
    write_mps_right_sides(board, stream);
    if (counted) fprintf(stream, "    rhs       least     %" PRId64 "\n", at_least);
    fputs("BOUNDS\n", stream);
    for (int64_t cell = 0; goes_on(board, cell, stream); cell++)
        fprintf(stream, " UP bound     x%-7" PRId64 "  1\n", cell + 1);
}
