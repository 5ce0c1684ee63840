/* The turns of the two lattices, and whether one keeps a rule. */
#include "statement.h"

#include <stdlib.h>

check_offset check_turn(check_offset at, int turn, bool is_hex) {
    if (turn % 2) at = (check_offset){at.right, at.down};
    for (int k = 0; k < turn / 2; k++)
        at = (check_offset){at.right, is_hex ? at.right - at.down : -at.down};
    return at;
}

static int compare_marks(const void *first, const void *second) {
    const check_mark *a = first, *b = second;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

/* Whether each pattern, turned, is one of them. */
static bool keeps_patterns(checker *self, const check_pattern *all, int64_t count, int turn,
                           bool is_hex) {
    bool is_kept = true;
    for (int64_t n = 0; is_kept && n < count; n++) {
        const int64_t size = all[n].mark_count;
        check_mark marks[CHECK_MAX_MARKS];
        for (int64_t k = 0; k < size; k++) {
            const check_offset from = {all[n].marks[k].row, all[n].marks[k].column};
            const check_offset at = check_turn(from, turn, is_hex);
            marks[k] = (check_mark){(int32_t)at.down, (int32_t)at.right, all[n].marks[k].kind};
        }
        check_spend(self, 16 * (uint64_t)size);
        qsort(marks, (size_t)size, sizeof *marks, compare_marks);
        is_kept = false;
        for (int64_t m = 0; !is_kept && m < count; m++) {
            const check_mark *other = all[m].marks;
            int64_t k = 0;
            for (is_kept = all[m].mark_count == size; is_kept && k < size; k++)
                is_kept = other[k].kind == marks[k].kind &&
                          other[k].row - other->row == marks[k].row - marks->row &&
                          other[k].column - other->column == marks[k].column - marks->column;
            check_spend(self, 4 + 2 * (uint64_t)k);
        }
    }
    return is_kept;
}

static bool keeps_steps(const check_statement *statement, int turn, bool is_hex) {
    const check_offset *steps = statement->steps;
    int kept = 0;
    for (int n = 0; n < statement->step_count; n++) {
        const check_offset turned = check_turn(steps[n], turn, is_hex);
        for (int k = 0; k < statement->step_count; k++)
            kept += steps[k].down == turned.down && steps[k].right == turned.right;
    }
    return kept == statement->step_count;
}

bool check_keeps_rule(checker *self, const check_rule *rule, int turn, bool is_hex) {
    for (int64_t n = 0; n < rule->statement_count; n++)
        if (!keeps_steps(&rule->statements[n], turn, is_hex)) return false;
    return keeps_patterns(self, rule->patterns, rule->pattern_count, turn, is_hex) &&
           keeps_patterns(self, rule->tiles, rule->tile_count, turn, is_hex);
}
