#include "tests/support/boards.h"

#include "models/base/array.h"

#include <gridcert/board.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_FREE_CELLS = 64, MOST_RANDOM_SIDE = 3 };

/* A pattern with its top left corner at some place, on or off the board. */
typedef struct {
    const gridcert_board *board;
    const gc_pattern *pattern;
    int64_t top, left;
    int size;
    int64_t members[GRIDCERT_MAX_PATTERN_MARKS]; /* A cell may come twice. */
} copy;

/* Lists the members. False if the copy does not count. */
static bool lay(copy *self) {
    const gridcert_board *board = self->board;
    self->size = 0;
    for (int k = 0; k < self->pattern->mark_count; k++) {
        gc_mark mark = self->pattern->marks[k];
        int64_t row = self->top + mark.row, column = self->left + mark.column;
        if (board->wrap & GRIDCERT_WRAP_HEIGHT) row %= board->height;
        if (board->wrap & GRIDCERT_WRAP_LENGTH) column %= board->length;
        bool exists = gc_board_cell(board, row, column) != GC_HOLE;
        if (!exists && mark.kind != '*') return false;
        if (exists && mark.kind != '+') self->members[self->size++] = row * board->length + column;
    }
    return true;
}

/* Shows `visitor` each copy that counts, until it returns false. Returns whether it never did. */
static bool each_copy(const gridcert_board *board, bool (*visitor)(void *, const copy *),
                      void *context) {
    copy self = {.board = board};
    for (size_t k = 0; k < board->rule->pattern_count; k++) {
        self.pattern = &board->rule->patterns[k];
        int64_t top = board->wrap & GRIDCERT_WRAP_HEIGHT ? 0 : -self.pattern->rows;
        int64_t left = board->wrap & GRIDCERT_WRAP_LENGTH ? 0 : -self.pattern->columns;
        for (self.top = top; self.top < board->height; self.top++)
            for (self.left = left; self.left < board->length; self.left++)
                if (lay(&self) && !visitor(context, &self)) return false;
    }
    return true;
}

static bool has_a_blank(void *cells, const copy *laid) {
    for (int k = 0; k < laid->size; k++)
        if (((const char *)cells)[laid->members[k]] != GC_X) return true;
    return false;
}

bool is_legal_placement(const gridcert_board *board, const gridcert_placement *placement) {
    if (placement->length != board->length || placement->height != board->height) return false;
    for (int64_t row = 0; row < board->height; row++)
        for (int64_t column = 0; column < board->length; column++) {
            char given = gc_board_cell(board, row, column);
            char drawn = placement->cells[row * board->length + column];
            if (drawn != given && !(given == GC_FREE && drawn == GC_X)) return false;
        }
    return each_copy(board, has_a_blank, (char *)placement->cells);
}

/* Bit k of a mask is free cell k. */
typedef struct {
    gridcert_placement *placement;
    int free_count;
    int64_t free_cells[MOST_FREE_CELLS];
    GC_ARRAY(uint64_t) ending_at[MOST_FREE_CELLS]; /* The sets, by their last free cell. */
    brute_answer answer;
    brute_visitor *visitor;
    void *context;
} search;

static bool note_set(void *context, const copy *laid) {
    search *self = context;
    uint64_t mask = 0;
    int last = -1;
    for (int cell = 0; cell < self->free_count; cell++)
        for (int k = 0; k < laid->size; k++)
            if (laid->members[k] == self->free_cells[cell]) {
                mask |= UINT64_C(1) << cell;
                last = cell;
            }
    if (last >= 0 && !GC_PUSH(&self->ending_at[last], mask)) abort();
    return last >= 0;
}

static bool fills_a_set(const search *self, int cell, uint64_t xs) {
    for (size_t k = 0; k < self->ending_at[cell].count; k++)
        if (!(self->ending_at[cell].items[k] & ~xs)) return true;
    return false;
}

static void visit(search *self, int from, uint64_t xs, int64_t count) {
    brute_answer *answer = &self->answer;
    if (count > answer->maximum) *answer = (brute_answer){count, answer->legal_boards, 0};
    answer->legal_boards++;
    answer->optimal_boards += count == answer->maximum;
    if (self->visitor && count == answer->maximum) self->visitor(self->context, self->placement);
    for (int cell = from; cell < self->free_count; cell++) {
        uint64_t more = xs | UINT64_C(1) << cell;
        if (fills_a_set(self, cell, more)) continue;
        self->placement->cells[self->free_cells[cell]] = GC_X;
        visit(self, cell + 1, more, count + 1);
        self->placement->cells[self->free_cells[cell]] = GC_FREE;
    }
}

static brute_answer run_search(const gridcert_board *board, search self) {
    self.placement = gc_placement_new(board);
    if (!self.placement) abort();
    for (int64_t index = 0; index < board->length * board->height; index++) {
        if (self.placement->cells[index] != GC_FREE) continue;
        if (self.free_count == MOST_FREE_CELLS) abort();
        self.free_cells[self.free_count++] = index;
    }
    if (each_copy(board, note_set, &self)) visit(&self, 0, 0, gc_placement_count(self.placement));
    for (int cell = 0; cell < self.free_count; cell++) free(self.ending_at[cell].items);
    free(self.placement);
    return self.answer;
}

brute_answer brute_force(const gridcert_board *board) {
    return run_search(board, (search){.answer.maximum = -1});
}

void brute_force_each(const gridcert_board *board, brute_visitor *visitor, void *context) {
    int64_t maximum = brute_force(board).maximum;
    run_search(board, (search){.answer.maximum = maximum, .visitor = visitor, .context = context});
}

static int below(gc_random *random, int bound) {
    return (int)gc_random_below(random, (uint64_t)bound);
}

/* A rectangle that may have no legal placement. */
static gridcert_board *random_rectangle(gc_random *random, int length, int height,
                                        const gridcert_rule *rule, gridcert_wrap wrap) {
    height -= below(random, height / 3 + 1);
    length -= below(random, length / 3 + 1);
    gridcert_board *board = malloc(sizeof *board);
    if (!board) abort();
    *board = (gridcert_board){length, height, gc_rule_copy(rule), NULL, .wrap = wrap};
    if (!board->rule) abort();
    return board;
}

static void make_jagged(gc_random *random, gridcert_board *board) {
    board->cells = malloc((size_t)(board->length * board->height));
    if (!board->cells) abort();
    memset(board->cells, GC_HOLE, (size_t)(board->length * board->height));
    for (int64_t row = 0; row < board->height; row++) {
        int64_t missing = below(random, (int)board->length + 1);
        if (below(random, 3)) missing = 0;
        for (int64_t k = row * board->length; k < (row + 1) * board->length - missing; k++)
            board->cells[k] = "#X........"[below(random, 10)];
    }
}

/* Frees one cell of a set of required Xs. False if the set is empty. */
static bool relieve(void *cells, const copy *laid) {
    if (!laid->size) return false;
    if (cells && !has_a_blank(cells, laid))
        ((char *)cells)[laid->members[laid->size - 1]] = GC_FREE;
    return true;
}

gridcert_board *random_shape(gc_random *random, int length, int height, int run) {
    gridcert_board *board =
        random_rectangle(random, length, height, gc_run_rule(run), GRIDCERT_WRAP_NONE);
    make_jagged(random, board);
    each_copy(board, relieve, board->cells);
    return board;
}

/* Appends a pattern and a blank line. Patterns of one mark are rare, since they decide so much. */
static void draw_pattern(gc_random *random, const char *marks, char *text) {
    char *start = text + strlen(text);
    for (;;) {
        int rows = 1 + below(random, MOST_RANDOM_SIDE),
            columns = 1 + below(random, MOST_RANDOM_SIDE);
        int members = 0;
        char *at = start;
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                *at = marks[below(random, (int)strlen(marks))];
                members += *at == 'X' || *at == '*';
                at++;
            }
            *at++ = '\n';
        }
        memcpy(at, "\n", sizeof "\n");
        if (strpbrk(start, "X+") && (members > 1 || (members && !below(random, 20)))) return;
    }
}

gridcert_rule *random_rule(gc_random *random) {
    static const char *const turns[] = {"all", "rotate", "none"};
    static const char *const marks[] = {"XXX..", "XXX..", "XX..", "XX**..", "XXX+..", "XX**+.."};
    char text[128];
    snprintf(text, sizeof text, "turn %s\n", turns[below(random, 3)]);
    const char *chosen = marks[below(random, sizeof marks / sizeof *marks)];
    for (int left = 1 + below(random, 3); left > 0; left--) draw_pattern(random, chosen, text);
    return rule_of(text);
}

gridcert_board *random_puzzle(gc_random *random, int length, int height) {
    for (;;) {
        gridcert_rule *rule = below(random, 8) ? random_rule(random)
                                               : gc_rule_copy(gc_run_rule(2 + below(random, 3)));
        gridcert_wrap wrap = below(random, 2) ? GRIDCERT_WRAP_NONE : 1 + (unsigned)below(random, 3);
        gridcert_board *board = random_rectangle(random, length, height, rule, wrap);
        gridcert_rule_free(rule);
        if (below(random, 3)) make_jagged(random, board);
        if (each_copy(board, relieve, board->cells)) return board;
        gridcert_board_free(board);
    }
}

gridcert_rule *rule_of(const char *rule) {
    gridcert_rule *made;
    if (gridcert_rule_named(rule, &made, NULL) &&
        gridcert_rule_parse(rule, strlen(rule), "rule", &made, NULL))
        abort();
    return made;
}

gridcert_board *rectangle_of(int64_t length, int64_t height, const char *rule, gridcert_wrap wrap) {
    gridcert_rule *made = rule_of(rule);
    gridcert_board *board;
    if (gridcert_board_new(length, height, made, wrap, &board, NULL)) abort();
    gridcert_rule_free(made);
    return board;
}

gridcert_board *puzzle_of(const char *shape, const char *rule, gridcert_wrap wrap) {
    gridcert_rule *made = rule_of(rule);
    gridcert_board *board;
    if (gridcert_board_parse_shape(shape, strlen(shape), "shape", made, wrap, &board, NULL))
        abort();
    gridcert_rule_free(made);
    return board;
}

gridcert_board *shape_of(const char *shape, int run) {
    gridcert_board *board;
    if (gridcert_board_parse_shape(shape, strlen(shape), "shape", gc_run_rule(run),
                                   GRIDCERT_WRAP_NONE, &board, NULL))
        abort();
    return board;
}
