#include "models/puzzle/rule.h"

#include "models/base/error.h"

#include <gridcert/board.h>

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { DIRECTIONS = 4 };

static int compare_marks(const gc_mark *a, const gc_mark *b) {
    if (a->row != b->row) return a->row - b->row;
    if (a->column != b->column) return a->column - b->column;
    return a->kind - b->kind;
}

int gc_pattern_compare(const gc_pattern *a, const gc_pattern *b) {
    if (a->rows != b->rows) return a->rows - b->rows;
    if (a->columns != b->columns) return a->columns - b->columns;
    for (int k = 0; k < a->mark_count && k < b->mark_count; k++) {
        int order = compare_marks(&a->marks[k], &b->marks[k]);
        if (order) return order;
    }
    return a->mark_count - b->mark_count;
}

static int compare_patterns(const void *first, const void *second) {
    return gc_pattern_compare(first, second);
}

char gc_pattern_mark(const gc_pattern *pattern, int row, int column) {
    for (const gc_mark *mark = pattern->marks; mark < pattern->marks + pattern->mark_count; mark++)
        if (mark->row == row && mark->column == column) return mark->kind;
    return '.';
}

void gc_pattern_draw(const gc_pattern *pattern, gc_pattern_rows rows) {
    for (int row = 0; row < pattern->rows; row++) {
        memset(rows[row], '.', (size_t)pattern->columns);
        rows[row][pattern->columns] = '\0';
    }
    for (const gc_mark *mark = pattern->marks; mark < pattern->marks + pattern->mark_count; mark++)
        rows[mark->row][mark->column] = mark->kind;
}

static uint64_t column_bit(const gc_mark *mark) {
    return UINT64_C(1) << (uint8_t)mark->column % GRIDCERT_MAX_PATTERN_SIDE;
}

/* Puts the marks in reading order. A large rule turns each of its patterns many times, so this
 * counts the marks before each, where qsort would take most of the time to read the rule. */
static void sort_marks(gc_pattern *pattern) {
    assert(pattern->rows <= GRIDCERT_MAX_PATTERN_SIDE &&
           pattern->columns <= GRIDCERT_MAX_PATTERN_SIDE);
    const gc_pattern given = *pattern;
    uint64_t columns[GRIDCERT_MAX_PATTERN_SIDE] = {0};
    int above[GRIDCERT_MAX_PATTERN_SIDE + 1] = {0};
    for (const gc_mark *mark = given.marks; mark < given.marks + given.mark_count; mark++) {
        columns[mark->row] |= column_bit(mark);
        above[mark->row + 1]++;
    }
    for (int row = 1; row < given.rows; row++) above[row] += above[row - 1];
    for (const gc_mark *mark = given.marks; mark < given.marks + given.mark_count; mark++) {
        const uint64_t to_the_left = columns[mark->row] & (column_bit(mark) - 1);
        pattern->marks[above[mark->row] + __builtin_popcountll(to_the_left)] = *mark;
    }
}

gc_pattern gc_pattern_turn(const gc_pattern *pattern, gridcert_lattice lattice, unsigned turn) {
    gc_pattern turned = {.mark_count = pattern->mark_count};
    int top = INT8_MAX, left = INT8_MAX;
    for (int k = 0; k < turned.mark_count; k++) {
        gc_mark mark = pattern->marks[k];
        const gridcert_position at =
            gc_turned(lattice, turn, (gridcert_position){mark.row, mark.column});
        mark = (gc_mark){(int8_t)at.row, (int8_t)at.column, mark.kind};
        if (mark.row < top) top = (int)mark.row;
        if (mark.column < left) left = (int)mark.column;
        turned.marks[k] = mark;
    }
    for (gc_mark *mark = turned.marks; mark < turned.marks + turned.mark_count; mark++) {
        mark->row = (int8_t)(mark->row - top);
        mark->column = (int8_t)(mark->column - left);
        if (mark->row >= turned.rows) turned.rows = mark->row + 1;
        if (mark->column >= turned.columns) turned.columns = mark->column + 1;
    }
    sort_marks(&turned);
    while (turned.anchor < turned.mark_count &&
           gc_matches(turned.marks[turned.anchor].kind) & GC_NO_CELL)
        turned.anchor++;
    assert(turned.anchor < turned.mark_count);
    return turned;
}

/* Each is written once, when it is first wanted: to touch them all would slow a command's start. */
static struct stored_run {
    atomic_bool is_made;
    gridcert_rule rule;
    gc_pattern patterns[DIRECTIONS];
} runs[GRIDCERT_MAX_RUN + 1];

static gc_pattern run_pattern(int run, int down, int right) {
    gc_pattern pattern = {.rows = down ? run : 1, .columns = right ? run : 1, .mark_count = run};
    int start = right < 0 ? run - 1 : 0;
    for (int k = 0; k < run; k++)
        pattern.marks[k] = (gc_mark){(int8_t)(k * down), (int8_t)(start + k * right), GC_MARK_X};
    return pattern;
}

static void make_run(int run, struct stored_run *stored) {
    static const int steps[DIRECTIONS][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int k = 0; k < DIRECTIONS; k++)
        stored->patterns[k] = run_pattern(run, steps[k][0], steps[k][1]);
    stored->rule = (gridcert_rule){.patterns = stored->patterns,
                                   .pattern_count = DIRECTIONS,
                                   .goal = GC_MOST_X,
                                   .named_run = run,
                                   .pieces = GC_HAS_X,
                                   .letters = GC_HAS_X,
                                   .named = GC_HAS_X,
                                   .run = run,
                                   .rows = run,
                                   .columns = run,
                                   .turns = GC_ALL_TURNS};
    stored->is_made = true;
}

const gridcert_rule *gc_run_rule(int run) {
    static pthread_mutex_t making = PTHREAD_MUTEX_INITIALIZER;
    assert(run >= GRIDCERT_MIN_RUN && run <= GRIDCERT_MAX_RUN);
    struct stored_run *stored = &runs[run];
    if (stored->is_made) return &stored->rule;
    pthread_mutex_lock(&making);
    if (!stored->is_made) make_run(run, stored);
    pthread_mutex_unlock(&making);
    return &stored->rule;
}

static bool are_equal(const gc_pattern *a, const gc_pattern *b, size_t count) {
    for (size_t k = 0; k < count; k++)
        if (gc_pattern_compare(&a[k], &b[k])) return false;
    return true;
}

bool gridcert_rule_equal(const gridcert_rule *a, const gridcert_rule *b) {
    if (a->run && b->run) return a->run == b->run;
    if (a->lattice != b->lattice || !gc_goals_equal(a->goal, b->goal)) return false;
    if (a->pattern_count != b->pattern_count || a->statement_count != b->statement_count)
        return false;
    if (a->pieces != b->pieces || a->tile_count != b->tile_count) return false;
    for (size_t k = 0; k < a->statement_count; k++)
        if (memcmp(&a->statements[k], &b->statements[k], sizeof(gc_statement)) != 0) return false;
    return are_equal(a->patterns, b->patterns, a->pattern_count) &&
           are_equal(a->tiles, b->tiles, a->tile_count);
}

static bool are_kept_by(const gc_pattern *patterns, size_t count, gridcert_lattice lattice,
                        unsigned turn) {
    for (size_t k = 0; k < count; k++) {
        gc_pattern turned = gc_pattern_turn(&patterns[k], lattice, turn);
        if (!bsearch(&turned, patterns, count, sizeof turned, compare_patterns)) return false;
    }
    return true;
}

static bool is_kept_by(const gridcert_rule *rule, unsigned turn) {
    return are_kept_by(rule->patterns, rule->pattern_count, rule->lattice, turn) &&
           are_kept_by(rule->tiles, rule->tile_count, rule->lattice, turn);
}

static void note_span(gridcert_rule *rule, int rows, int columns) {
    if (rows > rule->rows) rule->rows = rows;
    if (columns > rule->columns) rule->columns = columns;
}

static int named_contents(const gridcert_rule *rule) {
    int named = rule->pieces;
    for (const gc_pattern *each = rule->patterns; each < rule->patterns + rule->pattern_count;
         each++)
        for (int k = 0; k < each->mark_count; k++)
            if (each->marks[k].kind != GC_MARK_PLUS) named |= gc_matches(each->marks[k].kind);
    for (size_t k = 0; k < rule->statement_count; k++) {
        const gc_statement *statement = &rule->statements[k];
        named |= statement->object | (statement->subject == GC_ANY_CELL ? 0 : statement->subject);
    }
    return named & ~GC_NO_CELL;
}

/* The default goal is the most of all pieces and tiles. */
static void note_letters(gridcert_rule *rule) {
    if (!rule->states_pieces) rule->pieces = rule->tile_count ? 0 : GC_HAS_X;
    rule->letters = rule->pieces;
    rule->named = named_contents(rule);
    if (rule->pieces == GC_HAS_X && !rule->tile_count) return;
    rule->holders = __builtin_popcount((unsigned)rule->named);
    rule->depth = rule->holders + (int)rule->tile_count;
    for (const gc_pattern *tile = rule->tiles; tile < rule->tiles + rule->tile_count; tile++) {
        rule->letters |= gc_content_of(tile->marks[0].kind);
        rule->holders += tile->mark_count;
        if (tile->rows > rule->tile_side) rule->tile_side = tile->rows;
        if (tile->columns > rule->tile_side) rule->tile_side = tile->columns;
    }
    rule->goal.idle = gc_cell_of(rule->letters & -rule->letters);
    for (int letter = 'A'; letter <= 'Z' && !rule->states_goal; letter++)
        gc_set_factor(&rule->goal, (char)letter,
                      (rule->letters & gc_content_of((char)letter)) != 0);
}

static void note_traits(gridcert_rule *rule, bool has_all_turns) {
    note_letters(rule);
    rule->is_general = rule->depth || !rule->pattern_count || rule->statement_count ||
                       rule->lattice != GRIDCERT_LATTICE_SQUARE ||
                       !gc_goals_equal(rule->goal, GC_MOST_X);
    note_span(rule, 1, 1);
    for (size_t k = 0; k < rule->pattern_count; k++) {
        const gc_pattern *pattern = &rule->patterns[k];
        note_span(rule, pattern->rows, pattern->columns);
        for (int n = 0; n < pattern->mark_count; n++) {
            rule->has_star |= pattern->marks[n].kind == GC_MARK_STAR;
            rule->has_plus |= pattern->marks[n].kind == GC_MARK_PLUS;
            rule->is_general |= !(gc_matches(pattern->marks[n].kind) & GC_HAS_X);
        }
    }
    for (size_t k = 0; k < rule->statement_count; k++) {
        const gc_statement *statement = &rule->statements[k];
        const int span =
            (gc_keeps_apart(statement) ? 1 : 2) * gc_steps_of(statement, rule->lattice).reach + 1;
        note_span(rule, span, span);
        rule->has_slider |= gc_slides(statement);
    }
    for (unsigned turn = 0; turn < gc_turn_count(rule->lattice); turn++)
        rule->turns |= (unsigned)(has_all_turns || is_kept_by(rule, turn)) << turn;
    if (!rule->is_general && rule->rows >= GRIDCERT_MIN_RUN &&
        gridcert_rule_equal(rule, gc_run_rule(rule->rows)))
        rule->run = rule->rows;
}

/* A rule, its statements, its patterns and its tiles are one allocation. It gets the statements of
 * `draft`, less repeats, and room for `count` patterns and tiles. */
static gridcert_rule *allocate(const gridcert_rule *draft, size_t count, gc_pattern **patterns) {
    gridcert_rule *rule = malloc(sizeof *rule + draft->statement_count * sizeof(gc_statement) +
                                 count * sizeof **patterns);
    if (!rule) return NULL;
    gc_statement *statements = (gc_statement *)(rule + 1);
    *patterns = (gc_pattern *)(statements + draft->statement_count);
    *rule = (gridcert_rule){.patterns = *patterns,
                            .statements = statements,
                            .lattice = draft->lattice,
                            .goal = draft->states_goal ? draft->goal : GC_MOST_X,
                            .states_lattice = draft->states_lattice,
                            .states_goal = draft->states_goal,
                            .named_run = draft->named_run,
                            .pieces = draft->pieces,
                            .states_pieces = draft->states_pieces,
                            .draws_tiles = draft->draws_tiles};
    for (size_t k = 0; k < draft->statement_count; k++) {
        size_t same = 0;
        statements[rule->statement_count] = draft->statements[k];
        while (memcmp(&statements[same], &draft->statements[k], sizeof *statements) != 0) same++;
        rule->statement_count += same == rule->statement_count;
    }
    return rule;
}

/* Writes each turn of each pattern once, in order, and returns their number. */
static size_t turn_all(const gc_pattern *given, size_t count, gridcert_lattice lattice,
                       unsigned turns, gc_pattern *own) {
    size_t made = 0, kept = 0;
    for (size_t k = 0; k < count; k++)
        for (unsigned turn = 0; turns >> turn; turn++)
            if (turns >> turn & 1) own[made++] = gc_pattern_turn(&given[k], lattice, turn);
    qsort(own, made, sizeof *own, compare_patterns);
    for (size_t k = 0; k < made; k++)
        if (!k || gc_pattern_compare(&own[k], &own[kept - 1])) own[kept++] = own[k];
    return kept;
}

gridcert_rule *gc_rule_make(const gridcert_rule *draft, unsigned turns) {
    assert(turns > 0 && turns <= gc_all_turns(draft->lattice));
    gc_pattern *own;
    gridcert_rule *rule = allocate(
        draft, (draft->pattern_count + draft->tile_count) * (size_t)__builtin_popcount(turns),
        &own);
    if (!rule) return NULL;
    rule->pattern_count =
        turn_all(draft->patterns, draft->pattern_count, draft->lattice, turns, own);
    rule->tiles = own += rule->pattern_count;
    rule->tile_count = turn_all(draft->tiles, draft->tile_count, draft->lattice, turns, own);
    note_traits(rule, turns == gc_all_turns(rule->lattice));
    return rule;
}

void gc_rule_make_in_place(gridcert_rule *draft, gc_pattern *patterns) {
    turn_all(patterns, draft->pattern_count, draft->lattice, GC_NO_TURNS, patterns);
    draft->tiles = patterns + draft->pattern_count;
    note_traits(draft, false);
}

gridcert_rule *gc_rule_turned(const gc_pattern *patterns, size_t count, unsigned turns) {
    return gc_rule_make(&(gridcert_rule){patterns, count, .goal = GC_MOST_X}, turns);
}

gridcert_rule *gc_rule_new(const gc_pattern *patterns, size_t count) {
    return gc_rule_turned(patterns, count, GC_NO_TURNS);
}

gridcert_rule *gc_rule_copy(const gridcert_rule *rule) {
    if (rule == &runs[rule->run].rule) return (gridcert_rule *)rule;
    gc_pattern *own;
    gridcert_rule *copy = allocate(rule, rule->pattern_count + rule->tile_count, &own);
    if (!copy) return NULL;
    const gc_statement *statements = copy->statements;
    *copy = *rule;
    copy->statements = statements;
    copy->patterns =
        memcpy(own, rule->patterns, (rule->pattern_count + rule->tile_count) * sizeof *own);
    copy->tiles = own + rule->pattern_count;
    return copy;
}

gridcert_status gc_check_run(int run, gridcert_error *error) {
    if (run >= GRIDCERT_MIN_RUN && run <= GRIDCERT_MAX_RUN) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "the run length must be from %d to %d, not %d",
                   GRIDCERT_MIN_RUN, GRIDCERT_MAX_RUN, run);
}

void gridcert_rule_free(gridcert_rule *rule) {
    if (rule && rule != &runs[rule->run].rule) free(rule);
}

const char *gridcert_wrap_name(gridcert_wrap wrap) {
    static const char *const names[] = {"none", "length", "height", "both"};
    return names[wrap & GRIDCERT_WRAP_BOTH];
}
