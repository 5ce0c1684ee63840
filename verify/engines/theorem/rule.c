/* The rule that a theorem is about, from the checker's account of it. */
#include "models/base/error.h"
#include "models/encode/certificate.h"
#include "models/puzzle/statement_reader.h"
#include "verify/engines/theorem/handle.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = GRIDCERT_GOAL_SIZE + GRIDCERT_STATEMENT_SIZE };

static const char *puzzle_of(const gridcert_theorem *theorem) {
    return check_theorem_at(theorem->statement, theorem->statement->puzzle.offset);
}

static const char *next_line(const char *line) {
    return strchr(line, '\n') + 1;
}

static bool starts_with(const char *line, const char *words) {
    return strncmp(line, words, strlen(words)) == 0;
}

static void read_marks(const check_theorem *statement, gc_rule_room *room) {
    const check_rule_mark *marks = check_theorem_at(statement, statement->marks.offset);
    for (const check_rule_mark *mark = marks; mark < marks + statement->marks.count; mark++) {
        gc_pattern *pattern = &room->patterns[mark->pattern];
        pattern->marks[pattern->mark_count++] =
            (gc_mark){(int8_t)mark->row, (int8_t)mark->column, (char)mark->kind};
        room->rule.pattern_count = (size_t)mark->pattern + 1;
    }
}

/* The line is `pattern`, two numbers, and the rows. */
static void read_drawn(const char *line, gc_pattern *pattern) {
    int8_t row = 0, column = 0;
    for (line += strspn(line, "pattern 0123456789"); *line != '\n'; line++, column++) {
        if (*line == ' ') {
            row++;
            column = -1;
        } else if (*line != '.') {
            pattern->marks[pattern->mark_count++] = (gc_mark){row, column, *line};
        }
    }
}

static gridcert_status read_line(const char *line, gc_rule_room *room, gridcert_error *error) {
    gridcert_rule *rule = &room->rule;
    char words[LINE_SIZE];
    snprintf(words, sizeof words, "%.*s", (int)strcspn(line, "\n"), line);
    if (starts_with(line, "each"))
        return gc_statement_read(words, GC_HAS_X, &room->statements[rule->statement_count++],
                                 error);
    if (starts_with(line, "pattern"))
        read_drawn(line, &room->patterns[rule->pattern_count++]);
    else if (starts_with(line, "grid hex"))
        rule->lattice = GRIDCERT_LATTICE_HEX;
    else if (!starts_with(line, "grid"))
        return gc_goal_read(words, GC_HAS_X, &rule->goal, error);
    return GRIDCERT_OK;
}

/* Leaves a draft in the room, which is all zeros at first. */
static gridcert_status read_draft(const gridcert_theorem *theorem, gc_rule_room *room,
                                  gridcert_error *error) {
    gridcert_rule *rule = &room->rule;
    *rule = (gridcert_rule){room->patterns, .statements = room->statements, .goal = GC_MOST_X};
    if (!gc_theorem_has_puzzle(theorem)) {
        read_marks(theorem->statement, room);
        return GRIDCERT_OK;
    }
    for (const char *line = puzzle_of(theorem); *line; line = next_line(line))
        GC_TRY(read_line(line, room, error));
    rule->states_goal = true;
    rule->states_lattice = rule->lattice == GRIDCERT_LATTICE_HEX;
    return GRIDCERT_OK;
}

/* The library wrote a stored theorem, so its rule can be read, and has no repeats. */
const gridcert_rule *gc_theorem_rule(const gridcert_theorem *theorem) {
    static pthread_mutex_t reading = PTHREAD_MUTEX_INITIALIZER;
    gc_rule_room *room = theorem->room;
    if (!room) return theorem->rule ? theorem->rule : gc_run_rule(theorem->run);
    if (room->is_read) return &room->rule;
    pthread_mutex_lock(&reading);
    if (!room->is_read) {
        read_draft(theorem, room, NULL);
        gc_rule_make_in_place(&room->rule, room->patterns);
        room->is_read = true;
    }
    pthread_mutex_unlock(&reading);
    return &room->rule;
}

static size_t count_lines(const gridcert_theorem *theorem) {
    const check_list list = theorem->statement->marks;
    const check_rule_mark *marks = check_theorem_at(theorem->statement, list.offset);
    if (!gc_theorem_has_puzzle(theorem)) return (size_t)marks[list.count - 1].pattern + 1;
    size_t count = 1;
    for (const char *line = puzzle_of(theorem); *line; line = next_line(line)) count++;
    return count;
}

/* A claim cites a puzzle by its text. */
static gridcert_status check_wording(const gridcert_theorem *theorem, gridcert_error *error) {
    gc_buffer lines = {0};
    gc_write_rule_lines(&lines, theorem->rule, true);
    const bool has_failed = lines.failed;
    const bool is_same = !has_failed && strcmp(lines.data, puzzle_of(theorem)) == 0;
    gc_buffer_free(&lines);
    if (has_failed) return gc_out_of_memory(error);
    if (is_same && theorem->rule->is_general) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "it is true, but does not word its rule as gridcert does, so none of its "
                   "certificates could cite it");
}

gridcert_status gc_theorem_make_rule(gridcert_theorem *theorem, gridcert_error *error) {
    const size_t count = count_lines(theorem);
    gc_rule_room room = {calloc(count, sizeof(gc_pattern)),
                         .statements = calloc(count, sizeof(gc_statement))};
    const gridcert_status status = room.patterns && room.statements
                                       ? read_draft(theorem, &room, error)
                                       : gc_out_of_memory(error);
    if (!status) theorem->rule = gc_rule_make(&room.rule, GC_NO_TURNS);
    free(room.patterns);
    free(room.statements);
    if (status) return status;
    if (!theorem->rule) return gc_out_of_memory(error);
    return gc_theorem_has_puzzle(theorem) ? check_wording(theorem, error) : GRIDCERT_OK;
}
