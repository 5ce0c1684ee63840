#include "models/puzzle/sets.h"

#include <assert.h>
#include <string.h>

/* Eight cells are tested at once, by a bit that an X has, and no hole or free cell. */
enum { WORD_CELLS = sizeof(uint64_t), X_BIT = 0x40 };
static_assert(GC_X & X_BIT && !((GC_FREE | GC_HOLE) & X_BIT), "the bit tells an X");

/* The flat index of the cell under a mark, or -1 if there is no cell. */
static int64_t cell_under(const gridcert_board *board, const gc_pattern *pattern, int mark,
                          int64_t row, int64_t column) {
    row += pattern->marks[mark].row - pattern->marks[pattern->anchor].row;
    column += pattern->marks[mark].column - pattern->marks[pattern->anchor].column;
    return gc_cell_at(board, row, column);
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
        if (cell < 0 && !(gc_matches(pattern->marks[k].kind) & GC_NO_CELL)) return false;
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

/* A placement's empty cells are GC_FREE. A shape's are GC_KEPT_EMPTY, and its free ones match no
 * mark but `+`. */
static bool is_full(const gc_sets *at, const char *cells, char empty) {
    bool has_cell = false;
    for (int k = 0; k < at->pattern->mark_count; k++) {
        const int64_t cell = cell_under(at->board, at->pattern, k, at->row, at->column);
        const int matched = gc_matches(at->pattern->marks[k].kind);
        if (cell < 0 && !(matched & GC_NO_CELL)) return false;
        if (cell < 0 || matched == GC_ANY_CELL) continue;
        if (cells[cell] != (matched & GC_HAS_EMPTY ? empty : gc_cell_of(matched & ~GC_NO_CELL)))
            return false;
        has_cell = true;
    }
    return has_cell || empty == GC_FREE;
}

/* Moves `at` to the first pattern whose copy, with its anchor where it is, matches. */
static bool find_full_pattern(gc_sets *at, const char *cells, char empty) {
    const gridcert_rule *rule = at->board->rule;
    for (size_t k = 0; k < rule->pattern_count; k++) {
        at->pattern = &rule->patterns[k];
        if (is_full(at, cells, empty)) return true;
    }
    return false;
}

/* Whether any of the WORD_CELLS copies with anchors from `anchor` on has Xs under all its Xs. */
static bool may_be_full(const gc_pattern *pattern, const char *anchor, int64_t length) {
    const gc_mark origin = pattern->marks[pattern->anchor];
    uint64_t all = UINT64_MAX / UINT8_MAX * X_BIT;
    for (int k = 0; all && k < pattern->mark_count; k++) {
        const gc_mark mark = pattern->marks[k];
        if (mark.kind != GC_MARK_X) continue;
        uint64_t word;
        memcpy(&word, anchor + (mark.row - origin.row) * length + mark.column - origin.column,
               sizeof word);
        all &= word;
    }
    return all != 0;
}

/* Whether the next WORD_CELLS anchors are clear of the edges, and can be seen to fill no set. */
static bool can_skip_word(const gc_sets *at, const char *cells) {
    const gridcert_board *board = at->board;
    const gridcert_rule *rule = board->rule;
    if (at->row + rule->rows > board->height || at->column < rule->columns - 1 ||
        at->column + WORD_CELLS - 1 + rule->columns > board->length)
        return false;
    /* No X mark comes before the anchor, so none is in a row above it. */
    const char *anchor = cells + at->row * board->length + at->column;
    for (size_t k = 0; k < rule->pattern_count; k++)
        if (may_be_full(&rule->patterns[k], anchor, board->length)) return false;
    return true;
}

/* The first anchor from `cell` on, or else `size`. Without `+` and `_`, each anchor is on an X. */
static int64_t next_anchor(const gridcert_rule *rule, const char *cells, int64_t cell,
                           int64_t size) {
    if (rule->has_plus || rule->is_general || cell == size) return cell;
    const char *found = memchr(cells + cell, GC_X, (size_t)(size - cell));
    return found ? found - cells : size;
}

static gridcert_status find_full(const gridcert_board *board, const char *cells, char empty,
                                 const gc_budget *budget, gc_sets *full, gridcert_error *error) {
    enum { COPIES_PER_POLL = 1 << 14 };
    const gridcert_rule *rule = board->rule;
    const int64_t size = board->length * board->height;
    gc_sets at = {.board = board};
    size_t copies = 0;
    for (int64_t cell = 0; (cell = next_anchor(rule, cells, cell, size)) < size;) {
        if ((copies += rule->pattern_count) > COPIES_PER_POLL) {
            if (budget) GC_TRY(gc_budget_poll(budget, error));
            copies = 0;
        }
        at.row = cell / board->length;
        at.column = cell % board->length;
        if (can_skip_word(&at, cells)) {
            cell += WORD_CELLS;
        } else if (find_full_pattern(&at, cells, empty)) {
            gc_set_at(board, at.pattern, at.row, at.column, &at.set);
            if (full) *full = at;
            return GRIDCERT_WRONG;
        } else {
            cell++;
        }
    }
    return GRIDCERT_OK;
}

gridcert_status gc_check_patterns(const gridcert_board *board, const char *cells,
                                  const gc_budget *budget, gc_sets *full, gridcert_error *error) {
    return board->rule->pattern_count ? find_full(board, cells, GC_FREE, budget, full, error)
                                      : GRIDCERT_OK;
}

gridcert_status gc_check_fixed_cells(const gridcert_board *shape, const gc_budget *budget,
                                     gc_sets *full, gridcert_error *error) {
    return shape->rule->pattern_count
               ? find_full(shape, shape->cells, GC_KEPT_EMPTY, budget, full, error)
               : GRIDCERT_OK;
}

/* The anchor's places along one side that differ in which stars they put off the board. */
typedef struct {
    int count;

    uint64_t stars_off[2 * GRIDCERT_MAX_PATTERN_SIDE + 1]; /* A bit for each mark. */
} side_places;

static void list_places(const gc_pattern *pattern, bool is_down, int64_t side, bool wraps,
                        side_places *list) {
    const gc_mark origin = pattern->marks[pattern->anchor];
    const int extent = is_down ? pattern->rows : pattern->columns;
    list->count = 0;
    for (int64_t place = 0; place < (wraps ? 1 : side); place++) {
        /* Places that are a pattern's size or more from both ends are all alike. */
        if (place > extent && place < side - extent) place = side - extent;
        uint64_t off = 0;
        bool counts = true;
        for (int k = 0; !wraps && counts && k < pattern->mark_count; k++) {
            const gc_mark mark = pattern->marks[k];
            int64_t under = place + (is_down ? mark.row - origin.row : mark.column - origin.column);
            if (under >= 0 && under < side) continue;
            off |= UINT64_C(1) << k;
            counts = mark.kind == GC_MARK_STAR;
        }
        if (!counts || (list->count && list->stars_off[list->count - 1] == off)) continue;

        list->stars_off[list->count++] = off;
    }
}

static bool has_empty_copy(const gridcert_board *board, const gc_pattern *pattern) {
    uint64_t stars = 0;
    for (int k = 0; k < pattern->mark_count; k++) {
        if (pattern->marks[k].kind == GC_MARK_X) return false;
        stars |= (uint64_t)(pattern->marks[k].kind == GC_MARK_STAR) << k;
    }
    side_places down, across;
    list_places(pattern, true, board->height, board->wrap & GRIDCERT_WRAP_HEIGHT, &down);
    list_places(pattern, false, board->length, board->wrap & GRIDCERT_WRAP_LENGTH, &across);
    for (int row = 0; row < down.count; row++)
        for (int column = 0; column < across.count; column++)
            if ((down.stars_off[row] | across.stars_off[column]) == stars) return true;
    return false;
}

bool gc_has_empty_set(const gridcert_board *rectangle) {
    const gridcert_rule *rule = rectangle->rule;
    assert(!rule->is_general);
    for (size_t k = 0; rule->has_plus && k < rule->pattern_count; k++)
        if (has_empty_copy(rectangle, &rule->patterns[k])) return true;
    return false;
}

gridcert_run gc_set_as_run(const gc_sets *at) {
    assert(at->board->rule->run && at->board->wrap == GRIDCERT_WRAP_NONE);
    const gc_mark *marks = at->pattern->marks;
    return (gridcert_run){.start = {at->row, at->column},
                          .down = marks[1].row - marks[0].row,
                          .right = marks[1].column - marks[0].column,
                          .length = at->set.size};
}
