/* Reading a rule: a run, or patterns and statements that are spelled out. */
#include "state.h"
#include "statement.h"

#include <inttypes.h>
#include <string.h>

enum { DIRECTIONS = 4 };

/* `size` Xs, each `down` rows and `right` columns from the one before. */
static check_pattern run_pattern(checker *self, int32_t down, int32_t right, int32_t size) {
    check_mark *marks = check_alloc(self, (size_t)size, sizeof *marks);
    int32_t first_column = right < 0 ? size - 1 : 0;
    for (int32_t k = 0; k < size; k++)
        marks[k] = (check_mark){k * down, first_column + k * right, 'X'};
    return (check_pattern){.rows = down ? size : 1,
                           .columns = right ? size : 1,
                           .mark_count = size,
                           .marks = marks,
                           .anchor = marks[0]};
}

static check_rule *new_run_rule(checker *self, int64_t run) {
    static const int32_t steps[DIRECTIONS][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    check_pattern *patterns = check_alloc(self, DIRECTIONS, sizeof *patterns);
    for (int k = 0; k < DIRECTIONS; k++)
        patterns[k] = run_pattern(self, steps[k][0], steps[k][1], (int32_t)run);
    check_rule *rule = check_alloc(self, 1, sizeof *rule);
    *rule = (check_rule){.patterns = patterns,
                         .pattern_count = DIRECTIONS,
                         .run = run,
                         .rows = run,
                         .columns = run,
                         .most_marks = run,
                         .is_transposable = true};
    return rule;
}

const check_rule *check_run_rule(checker *self, int64_t run) {
    return new_run_rule(self, run);
}

/* Version 1 has runs of any size, but only on a plane. There, all that are too long for the board
 * forbid nothing, so the shortest of them can lend its patterns. */
static const check_rule *read_run(checker *self, int64_t longest_side) {
    check_expect(self, "run");
    int64_t run = check_number(self, 2, self->version == 1 ? INT32_MAX : CHECK_MAX_MARKS);
    bool is_too_long = run > CHECK_MAX_MARKS && run > longest_side;
    check_rule *rule = new_run_rule(self, is_too_long ? longest_side + 1 : run);
    rule->run = run;
    return rule;
}

static check_pattern read_drawn(checker *self, const char *kinds) {
    check_pattern pattern = {0};
    pattern.columns = check_number(self, 1, CHECK_MAX_PATTERN_SIDE);
    pattern.rows = check_number(self, 1, CHECK_MAX_PATTERN_SIDE);
    char *drawing = check_drawing(self, pattern.columns, pattern.rows, kinds);
    REQUIRE(self, drawing[strspn(drawing, "*.")], "a pattern needs an X or a +");
    REQUIRE(self, drawing[strspn(drawing, "+.")], "a pattern needs an X or a *");
    check_mark *marks = NULL;
    for (int32_t row = 0; row < pattern.rows; row++)
        for (int32_t column = 0; column < pattern.columns; column++) {
            check_mark mark = {row, column, drawing[row * pattern.columns + column]};
            if (mark.kind == '.') continue;
            marks = check_grow(self, marks, pattern.mark_count, sizeof *marks);
            marks[pattern.mark_count++] = mark;
            if (!pattern.anchor.kind && mark.kind != '*') pattern.anchor = mark;
        }
    REQUIRE(self, pattern.mark_count <= CHECK_MAX_MARKS, "a pattern has more than %d marks",
            CHECK_MAX_MARKS);
    check_release(self, drawing);
    pattern.marks = marks;
    return pattern;
}

static check_pattern read_pattern(checker *self, const char *kinds) {
    check_expect(self, "pattern");
    return read_drawn(self, kinds);
}

/* The rows of a pattern as text, with zeros beyond them. */
typedef char pattern_drawing[CHECK_MAX_PATTERN_SIDE][CHECK_MAX_PATTERN_SIDE + 1];

static void draw(const check_pattern *pattern, pattern_drawing drawing) {
    memset(drawing, 0, sizeof(pattern_drawing));
    for (int64_t row = 0; row < pattern->rows; row++)
        memset(drawing[row], '.', (size_t)pattern->columns);
    for (int64_t k = 0; k < pattern->mark_count; k++)
        drawing[pattern->marks[k].row][pattern->marks[k].column] = pattern->marks[k].kind;
}

static bool has_transpose(checker *self, const check_pattern *all, int64_t count,
                          const check_pattern *pattern) {
    pattern_drawing drawing;
    draw(pattern, drawing);
    check_spend(self, 16 * (uint64_t)count);
    for (const check_pattern *other = all; other < all + count; other++) {
        bool matches = other->mark_count == pattern->mark_count;
        for (int64_t k = 0; matches && k < other->mark_count; k++)
            matches = drawing[other->marks[k].column][other->marks[k].row] == other->marks[k].kind;
        if (matches) return true;
    }
    return false;
}

static void note_traits(checker *self, check_rule *rule) {
    rule->is_transposable = true;
    for (int64_t n = 0; n < rule->pattern_count; n++) {
        const check_pattern *pattern = &rule->patterns[n];
        if (pattern->rows > rule->rows) rule->rows = pattern->rows;
        if (pattern->columns > rule->columns) rule->columns = pattern->columns;
        if (pattern->mark_count > rule->most_marks) rule->most_marks = pattern->mark_count;
        for (int64_t k = 0; k < pattern->mark_count; k++) {
            rule->has_star |= pattern->marks[k].kind == '*';
            rule->has_plus |= pattern->marks[k].kind == '+';
            if (pattern->marks[k].kind != '+')
                rule->named |= check_matches(pattern->marks[k].kind) & ~CHECK_NO_CELL;
        }
        rule->is_transposable = rule->is_transposable &&
                                has_transpose(self, rule->patterns, rule->pattern_count, pattern);
    }
}

const check_rule *check_read_rule(checker *self, int64_t longest_side) {
    if (!check_accept(self, "rule")) return read_run(self, longest_side);
    check_needs_version(self, 2, "rule");
    check_rule *rule = check_alloc(self, 1, sizeof *rule);
    rule->pattern_count = check_number(self, 1, CHECK_MAX_PATTERNS);
    check_pattern *patterns = check_alloc(self, (size_t)rule->pattern_count, sizeof *patterns);
    for (int64_t n = 0; n < rule->pattern_count; n++) patterns[n] = read_pattern(self, "X*+.");
    rule->patterns = patterns;
    note_traits(self, rule);
    return rule;
}

/* A statement that keeps cells apart is about pairs, which span only one step. */
static void note_span(check_rule *rule, const check_statement *statement) {
    const int64_t span = (check_keeps_apart(statement) ? 1 : 2) * statement->reach + 1;
    rule->has_slider |= statement->slides;
    if (span > rule->rows) rule->rows = span;
    if (span > rule->columns) rule->columns = span;
}

const char *check_spell(int letters, const char *more, char alphabet[CHECK_ALPHABET_SIZE]) {
    int size = 0;
    for (int letter = 'A'; letter <= 'Z'; letter++)
        if (letters & check_letter((char)letter)) alphabet[size++] = (char)letter;
    (void)snprintf(alphabet + size, (size_t)(CHECK_ALPHABET_SIZE - size), "%s", more);
    return alphabet;
}

/* A word of capital letters. */
static int read_letters(checker *self, size_t most) {
    size_t size = 0;
    const char *word = check_word(self, &size);
    int letters = 0;
    for (size_t k = 0; k < size; k++) {
        REQUIRE(self, k < most && check_letter(word[k]), "expected up to %zu capital letters",
                most);
        letters |= check_letter(word[k]);
    }
    return letters;
}

static void read_tiles(checker *self, check_rule *rule) {
    rule->tile_count = check_number(self, 1, CHECK_MAX_PATTERNS);
    check_pattern *tiles = check_alloc(self, (size_t)rule->tile_count, sizeof *tiles);
    for (int64_t n = 0; n < rule->tile_count; n++) {
        char kinds[CHECK_ALPHABET_SIZE];
        check_expect(self, "tile");
        const int letter = read_letters(self, 1);
        REQUIRE(self, !(letter & rule->pieces), "a tile has the letter of a piece");
        tiles[n] = read_drawn(self, check_spell(letter, ".", kinds));
        rule->letters |= letter;
    }
    rule->tiles = tiles;
}

check_rule *check_read_general_rule(checker *self, bool is_hex) {
    check_rule *rule = check_alloc(self, 1, sizeof *rule);
    *rule = (check_rule){.rows = 1, .columns = 1, .is_general = true};
    const bool has_pieces = check_accept(self, "pieces");
    if (has_pieces) rule->pieces = read_letters(self, 'Z' - 'A' + 1);
    if (check_accept(self, "tiles")) read_tiles(self, rule);
    if (!has_pieces && !rule->tiles) rule->pieces = CHECK_X;
    rule->letters |= rule->named = rule->pieces;

    char kinds[CHECK_ALPHABET_SIZE];
    check_spell(rule->letters, "_*+.", kinds);
    check_expect(self, "patterns");
    rule->pattern_count = check_number(self, 0, CHECK_MAX_PATTERNS);
    check_pattern *patterns = check_alloc(self, (size_t)rule->pattern_count, sizeof *patterns);
    for (int64_t n = 0; n < rule->pattern_count; n++) patterns[n] = read_pattern(self, kinds);
    rule->patterns = patterns;
    note_traits(self, rule);
    for (int64_t n = 0; n < rule->tile_count; n++)
        rule->is_transposable &=
            has_transpose(self, rule->tiles, rule->tile_count, &rule->tiles[n]);

    check_expect(self, "statements");
    rule->statement_count = check_number(self, 0, CHECK_MAX_STATEMENTS);
    check_statement *statements =
        check_alloc(self, (size_t)rule->statement_count, sizeof *statements);
    for (int64_t n = 0; n < rule->statement_count; n++) {
        statements[n] = check_read_statement(self, is_hex);
        note_span(rule, &statements[n]);
        if (statements[n].subject != CHECK_ANY_CELL)
            rule->named |= statements[n].subject & ~CHECK_NO_CELL;
        rule->named |= statements[n].object;
    }
    rule->statements = statements;
    if (has_pieces || rule->tiles)
        rule->depth = rule->tile_count + __builtin_popcount((unsigned)rule->named);
    return rule;
}

static int exchanged(int contents) {
    return contents == CHECK_X ? CHECK_EMPTY : contents == CHECK_EMPTY ? CHECK_X : contents;
}

static check_mark exchanged_mark(check_mark mark) {
    static const char kinds[] = "X_*+", opposites[] = "_X-+";
    mark.kind = opposites[strchr(kinds, mark.kind) - kinds];
    return mark;
}

const check_rule *check_exchange_rule(checker *self, const check_rule *rule) {
    check_pattern *patterns = check_alloc(self, (size_t)rule->pattern_count, sizeof *patterns);
    for (int64_t n = 0; n < rule->pattern_count; n++) {
        const check_pattern *given = &rule->patterns[n];
        check_mark *marks = check_alloc(self, (size_t)given->mark_count, sizeof *marks);
        for (int64_t k = 0; k < given->mark_count; k++) marks[k] = exchanged_mark(given->marks[k]);
        patterns[n] = (check_pattern){given->rows, given->columns, given->mark_count, marks,
                                      exchanged_mark(given->anchor)};
    }
    check_statement *statements =
        check_alloc(self, (size_t)rule->statement_count, sizeof *statements);
    for (int64_t n = 0; n < rule->statement_count; n++) {
        statements[n] = rule->statements[n];
        statements[n].subject = exchanged(statements[n].subject);
        statements[n].object = exchanged(statements[n].object);
    }
    check_rule *other = check_alloc(self, 1, sizeof *other);
    *other = *rule;
    other->patterns = patterns;
    other->statements = statements;
    return other;
}

check_wrap check_read_wrap(checker *self) {
    if (!check_accept(self, "wrap")) return CHECK_WRAP_NONE;
    check_needs_version(self, 2, "wrap");
    if (check_accept(self, "length")) return CHECK_WRAP_LENGTH;
    if (check_accept(self, "height")) return CHECK_WRAP_HEIGHT;
    check_expect(self, "both");
    return CHECK_WRAP_BOTH;
}

/* Ends a line of `text` with the pattern's size and rows. */
static void report_drawing(checker *self, const check_pattern *pattern, check_text *text) {
    pattern_drawing drawing;
    draw(pattern, drawing);
    check_spend(self, (uint64_t)pattern->rows * sizeof *drawing);
    check_append(self, text, " %" PRId64 " %" PRId64, pattern->columns, pattern->rows);
    for (int64_t row = 0; row < pattern->rows; row++) {
        check_append(self, text, " %s", drawing[row]);
        check_say(self, "c %s\n", drawing[row]);
    }
    check_append(self, text, "\n");
}

void check_report_rule(checker *self, const check_rule *rule, const char *heading) {
    self->report->run = rule->run;
    if (rule->run) return;
    check_text text = {0};
    check_append(self, &text, "%s", heading);
    if (rule->depth && rule->pieces) {
        char letters[CHECK_ALPHABET_SIZE];
        check_append(self, &text, "pieces %s\n", check_spell(rule->pieces, "", letters));
        check_say(self, "c pieces %s\n", letters);
    }
    for (int64_t n = 0; n < rule->tile_count; n++) {
        check_append(self, &text, "tile %c", rule->tiles[n].anchor.kind);
        check_say(self, "c tile %" PRId64 "\n", n + 1);
        report_drawing(self, &rule->tiles[n], &text);
    }
    for (int64_t n = 0; n < rule->pattern_count; n++) {
        check_append(self, &text, "pattern");
        check_say(self, "c pattern %" PRId64 "\n", n + 1);
        report_drawing(self, &rule->patterns[n], &text);
    }
    for (int64_t n = 0; n < rule->statement_count; n++) {
        check_append(self, &text, "%s\n", rule->statements[n].text);
        check_say(self, "c %s\n", rule->statements[n].text);
    }
    self->report->rule = check_keep(self, text.data, text.size + 1);
    check_release(self, text.data);
}
