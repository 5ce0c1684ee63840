#include "models/board/sets.h"

static int64_t wrapped(int64_t place, int64_t side) {
    return place >= 0 && place < side ? place : (place % side + side) % side;
}

/* The flat index of the cell under a mark, or -1 if there is no cell. */
static int64_t cell_under(const gridcert_board *board, const gc_pattern *pattern, int mark,
                          int64_t row, int64_t column) {
    row += pattern->marks[mark].row - pattern->marks[pattern->anchor].row;
    column += pattern->marks[mark].column - pattern->marks[pattern->anchor].column;
    if (board->wrap & GRIDCERT_WRAP_HEIGHT) row = wrapped(row, board->height);
    if (board->wrap & GRIDCERT_WRAP_LENGTH) column = wrapped(column, board->length);
    return gc_board_cell(board, row, column) == GC_HOLE ? -1 : row * board->length + column;
}

static void insert(gc_set *set, int64_t cell) {
    int place = set->size;
    while (place > 0 && set->cells[place - 1] > cell) place--;
    if (place > 0 && set->cells[place - 1] == cell) return;
    for (int k = set->size++; k > place; k--) set->cells[k] = set->cells[k - 1];
    set->cells[place] = cell;
}

bool gc_set_at(const gridcert_board *board, const gc_pattern *pattern, int64_t row, int64_t column,
               gc_set *set) {
    set->size = 0;
    for (int k = 0; k < pattern->mark_count; k++) {
        int64_t cell = cell_under(board, pattern, k, row, column);
        if (cell < 0 && pattern->marks[k].kind != GC_MARK_STAR) return false;
        if (cell >= 0 && pattern->marks[k].kind != GC_MARK_PLUS) insert(set, cell);
    }
    return true;
}

/* Moves on to the next pair of a position and a pattern. */
static bool advance(gc_sets *sets) {
    const gridcert_rule *rule = sets->board->rule;
    if (!sets->pattern) {
        sets->pattern = rule->patterns;
    } else if (++sets->pattern == rule->patterns + rule->pattern_count) {
        sets->pattern = rule->patterns;
        sets->column = sets->column + 1 < sets->board->length ? sets->column + 1 : 0;
        sets->row += sets->column == 0;
    }
    return sets->row < sets->board->height;
}

bool gc_sets_next(gc_sets *sets) {
    while (advance(sets))
        if (gc_set_at(sets->board, sets->pattern, sets->row, sets->column, &sets->set)) return true;
    return false;
}

static bool is_full(const gc_sets *at, const char *cells) {
    for (int k = 0; k < at->pattern->mark_count; k++) {
        int64_t cell = cell_under(at->board, at->pattern, k, at->row, at->column);
        char kind = at->pattern->marks[k].kind;
        if (cell < 0 ? kind != GC_MARK_STAR : kind != GC_MARK_PLUS && cells[cell] != GC_X)
            return false;
    }
    return true;
}

bool gc_find_full_set(const gridcert_board *board, const char *cells, gc_sets *found) {
    for (gc_sets sets = {.board = board}; advance(&sets);) {
        if (!is_full(&sets, cells)) continue;
        gc_set_at(board, sets.pattern, sets.row, sets.column, &sets.set);
        if (found) *found = sets;
        return true;
    }
    return false;
}
