/* The rule `patterns`: a bound under forbidden patterns of Xs, each of which the puzzle forbids.
 * Every legal board of the puzzle is then legal under them. */
#include "statement.h"

#include <inttypes.h>
#include <string.h>

static char mark_at(const check_pattern *pattern, int64_t row, int64_t column) {
    for (const check_mark *mark = pattern->marks; mark < pattern->marks + pattern->mark_count;
         mark++)
        if (mark->row == row && mark->column == column) return mark->kind;
    return '.';
}

static bool is_drawn(checker *self, const check_rule *rule, const check_pattern *pattern) {
    for (const check_pattern *drawn = rule->patterns; drawn < rule->patterns + rule->pattern_count;
         drawn++) {
        int64_t same = 0;
        while (same < drawn->mark_count &&
               mark_at(pattern, drawn->marks[same].row, drawn->marks[same].column) ==
                   drawn->marks[same].kind)
            same++;
        check_spend(self, (uint64_t)((same + 1) * pattern->mark_count));
        if (same == drawn->mark_count) return true;
    }
    return false;
}

/* Whether each copy of the pattern has a subject under `centre` that breaks the statement, whatever
 * is where the pattern leaves that open. */
static bool breaks(const check_statement *statement, const check_pattern *pattern,
                   check_mark centre) {
    if (check_matches(centre.kind) & ~statement->subject) return false;
    int64_t least_xs = 0, most_empty = 0;
    for (const check_offset *step = statement->steps;
         step < statement->steps + statement->step_count; step++) {
        const char kind = mark_at(pattern, centre.row + step->down, centre.column + step->right);
        least_xs += kind == 'X';
        most_empty += kind != 'X' && kind != '*';
    }
    for (int64_t xs = least_xs; xs <= statement->step_count; xs++)
        for (int64_t empty = 0; empty <= most_empty && xs + empty <= statement->step_count;
             empty++) {
            const int64_t count = (statement->object & CHECK_X ? xs : 0) +
                                  (statement->object & CHECK_EMPTY ? empty : 0);
            if (check_allows(statement, count, xs + empty)) return false;
        }
    return true;
}

/* That counts each step as one cell in sight, which is false for a slider, and round a short wrap.
 */
static bool is_stated(checker *self, const check_board *board, const check_pattern *pattern) {
    for (int64_t n = 0; n < board->rule->statement_count; n++) {
        const check_statement *statement = &board->rule->statements[n];
        if (statement->slides || !check_lands_apart(board, statement)) continue;
        check_spend(self, (uint64_t)(pattern->mark_count * (pattern->mark_count + CHECK_MAX_STEPS) *
                                     CHECK_MAX_STEPS));
        for (int64_t k = 0; k < pattern->mark_count; k++)
            if (breaks(statement, pattern, pattern->marks[k])) return true;
    }
    return false;
}

const check_rule *check_read_patterns(checker *self, const check_board *board) {
    const check_rule *rule =
        check_read_rule(self, board->length > board->height ? board->length : board->height);
    for (int64_t n = 0; n < rule->pattern_count; n++) {
        const check_pattern *pattern = &rule->patterns[n];
        REQUIRE(self, is_drawn(self, board->rule, pattern) || is_stated(self, board, pattern),
                "the puzzle does not forbid pattern %" PRId64, n + 1);
    }
    return rule;
}

int64_t check_patterns_proof(checker *self, const check_board *board) {
    REQUIRE(self,
            !board->cells || !memchr(board->cells, '_', (size_t)(board->length * board->height)),
            "patterns know no cell that must stay empty");
    check_board relaxed = *board;
    relaxed.rule = check_read_patterns(self, board);
    return check_proof(self, &relaxed);
}
