/* What a theorem says: putting it together, and looking up a size. */
#include "theorem.h"

#include "state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

check_draft *check_new_draft(checker *self, const check_rule *rule) {
    check_draft *draft = check_alloc(self, 1, sizeof *draft);
    draft->stated = draft->rule = rule;
    draft->theorem.per_x = 1;
    draft->theorem.run = rule->run;
    draft->theorem.is_transposable = rule->is_transposable;
    return draft;
}

const check_width *check_add_width(check_draft *draft, int64_t width, bool is_tall, int64_t from,
                                   int64_t period) {
    check_width *added = &draft->theorem.widths[is_tall][width];
    added->width = width;
    added->first = draft->theorem.has_one_height ? 1 : width;
    added->from = from;
    added->period = period;
    added->first_case = draft->theorem.cases.count;
    added->is_tall = is_tall;
    return added;
}

static bool is_wide(const check_theorem *theorem, int64_t length, int64_t height) {
    return theorem->period && length >= theorem->wide && height >= theorem->wide;
}

check_case check_case_of(const check_theorem *theorem, const check_width *cases, int64_t extent) {
    const int64_t along = extent >= cases->from ? cases->period : 0;
    const int64_t across = is_wide(theorem, extent, cases->width) ? theorem->period : 0;
    if (cases->is_tall)
        return (check_case){cases->width, extent, .longer = across, .higher = along};
    return (check_case){extent, cases->width, .longer = along, .higher = across};
}

void check_add_case(checker *self, check_draft *draft, check_case added) {
    draft->cases = check_grow(self, draft->cases, draft->theorem.cases.count, sizeof added);
    draft->cases[draft->theorem.cases.count++] = added;
}

check_offset check_size_after(const check_theorem *theorem, const check_case *item, int64_t longer,
                              int64_t higher) {
    if (theorem->has_triangles) longer = higher = longer + higher;
    return (check_offset){item->height + higher * item->higher,
                          item->length + longer * item->longer};
}

int64_t check_xs_after(const check_theorem *theorem, const check_case *item, int64_t longer,
                       int64_t higher) {
    const check_offset size = check_size_after(theorem, item, longer, higher);
    return item->board.length ? check_stretch_count(&item->board, size.right, size.down)
                              : CHECK_NO_BOARD;
}

/* Gives `count` items a place at the end of the theorem's block. */
static check_list reserve(check_theorem *theorem, int64_t count, size_t size) {
    const check_list list = {theorem->size, count};
    const size_t alignment = sizeof(int64_t);
    theorem->size += ((size_t)count * size + alignment - 1) / alignment * alignment;
    return list;
}

/* `puzzle` is the text of the rule, or NULL. */
static check_theorem *pack(checker *self, const check_draft *draft, const char *puzzle) {
    const check_rule *rule = draft->rule;
    check_theorem head = draft->theorem;
    int64_t mark_count = 0, cell_count = 0;
    const int64_t pattern_count = rule->is_general ? 0 : rule->pattern_count;
    for (int64_t n = 0; n < pattern_count; n++) mark_count += rule->patterns[n].mark_count;
    for (int64_t k = 0; k < head.cases.count; k++)
        cell_count += draft->cases[k].board.length * draft->cases[k].board.height;
    head.size = sizeof head;
    head.marks = reserve(&head, mark_count, sizeof(check_rule_mark));
    head.cases = reserve(&head, head.cases.count, sizeof(check_case));
    head.pieces = reserve(&head, draft->pieces.count, sizeof(check_piece));
    head.puzzle = reserve(&head, puzzle ? (int64_t)strlen(puzzle) + 1 : 0, 1);
    size_t cells = reserve(&head, cell_count, 1).offset;

    char *block = check_alloc(self, 1, head.size);
    if (puzzle) memcpy(block + head.puzzle.offset, puzzle, (size_t)head.puzzle.count);
    check_rule_mark *marks = (void *)(block + head.marks.offset);
    for (int32_t n = 0; n < pattern_count; n++)
        for (int64_t k = 0; k < rule->patterns[n].mark_count; k++) {
            const check_mark mark = rule->patterns[n].marks[k];
            *marks++ = (check_rule_mark){n, mark.row, mark.column, mark.kind};
        }
    check_case *cases = (void *)(block + head.cases.offset);
    for (int64_t k = 0; k < head.cases.count; k++) {
        const check_stretch *board = &draft->cases[k].board;
        const size_t size = (size_t)(board->length * board->height);
        if (size) memcpy(block + cells, board->cells, size);
        cases[k] = draft->cases[k];
        cases[k].board.cells = NULL;
        cases[k].cells = cells;
        cells += size;
    }
    check_piece *pieces = (void *)(block + head.pieces.offset);
    for (int64_t k = 0; k < head.pieces.count; k++) pieces[k] = draft->pieces.items[k];
    return memcpy(block, &head, sizeof head);
}

static void word_claim(checker *self, const check_draft *draft, check_report *report) {
    const check_theorem *theorem = &draft->theorem;
    const check_rule *rule = draft->stated;
    const char *width = theorem->has_triangles ? "N" : "min(L,H)";
    check_text words = {0};
    check_append(self, &words, "theorem: %s %s %s %" PRId64 " for ",
                 draft->goal ? draft->goal : "maxx",
                 theorem->has_triangles ? "triangle N"
                 : draft->is_hex        ? "L H hex"
                                        : "L H",
                 rule->run ? "run" : "rule",
                 rule->run ? rule->run : rule->pattern_count + rule->statement_count);
    if (theorem->has_one_height)
        check_append(self, &words, "H = %" PRId64, theorem->most);
    else if (theorem->most)
        check_append(self, &words, "%" PRId64 " <= %s <= %" PRId64, theorem->least, width,
                     theorem->most);
    else
        check_append(self, &words, "no size");
    if (theorem->first_open)
        check_append(self, &words, " but not %" PRId64 " to %" PRId64, theorem->first_open,
                     theorem->last_open);
    (void)snprintf(report->text, sizeof report->text, "%s", words.data);
}

check_theorem *check_finish_theorem(checker *self, const check_draft *draft, check_report *report) {
    if (!draft->goal) check_report_rule(self, draft->rule, "");
    check_theorem *theorem = pack(self, draft, draft->goal ? report->rule : NULL);
    for (int64_t k = 0; k < draft->formula_count; k++)
        check_confirm_formula(self, theorem, &draft->formulas[k]);
    word_claim(self, draft, report);
    report->is_transposable = theorem->is_transposable;
    report->outline = theorem->has_triangles ? CHECK_TRIANGLE : CHECK_RECTANGLE;
    check_say_values(self, theorem, draft);
    if (draft->crystal.length) check_say_density(self, draft);
    return theorem;
}

/* Looks among the cases of this height; or if `is_tall`, of this length. */
static const check_case *case_of_width(const check_theorem *theorem, int64_t length, int64_t height,
                                       bool is_tall) {
    const int64_t width = is_tall ? length : height, extent = is_tall ? height : length;
    if (width >= CHECK_THEOREM_WIDTHS) return NULL;
    const check_width *cases = &theorem->widths[is_tall && !theorem->is_transposable][width];
    if (!cases->period || extent < cases->first) return NULL;
    const check_case *all = check_theorem_at(theorem, theorem->cases.offset);
    return &all[cases->first_case + check_reduce(extent, cases->from, cases->period) -
                cases->first];
}

const check_case *check_theorem_case(const check_theorem *theorem, int64_t length, int64_t height,
                                     bool *is_turned) {
    const int64_t shorter = length < height ? length : height;
    if (shorter > theorem->most) return NULL;
    if (shorter >= theorem->first_open && shorter <= theorem->last_open) return NULL;
    *is_turned = false;
    if (theorem->has_triangles)
        return length == height ? case_of_width(theorem, length, 1, false) : NULL;
    bool is_tall = length < height;
    if (is_wide(theorem, length, height) && theorem->is_peeled) {
        const int64_t peeled = shorter - check_reduce(shorter, theorem->wide, theorem->period);
        length -= peeled;
        height -= peeled;
    } else if (is_wide(theorem, length, height)) {
        length = check_reduce(length, theorem->wide, theorem->period);
        height = check_reduce(height, theorem->wide, theorem->period);
        if (length != height) is_tall = length < height;
    }
    if (theorem->has_one_height) is_tall = height != theorem->most;
    *is_turned = is_tall && theorem->is_transposable;
    return case_of_width(theorem, length, height, is_tall);
}

int64_t check_theorem_value(const check_theorem *theorem, int64_t length, int64_t height) {
    bool is_turned = false;
    const check_case *found = check_theorem_case(theorem, length, height, &is_turned);
    if (!found) return CHECK_NOT_COVERED;
    if (!found->board.length) return CHECK_NO_BOARD;
    return is_turned ? check_stretch_count(&found->board, height, length)
                     : check_stretch_count(&found->board, length, height);
}

int64_t check_theorem_goal(const check_theorem *theorem, int64_t length, int64_t height) {
    const int64_t xs = check_theorem_value(theorem, length, height);
    const int64_t cells = check_cells_of(theorem, length, height);
    const int64_t empty = theorem->per_cell, full = theorem->per_cell + theorem->per_x;
    if (xs < 0 || llabs(empty) > INT64_MAX / cells || llabs(full) > INT64_MAX / cells)
        return CHECK_NO_VALUE;
    return full * xs + empty * (cells - xs);
}

bool check_theorem_has_puzzle(const check_theorem *theorem, const char *rule) {
    return theorem->puzzle.count && rule &&
           strcmp(check_theorem_at(theorem, theorem->puzzle.offset), rule) == 0;
}

bool check_theorem_is_about(const check_theorem *theorem, const check_rule *rule) {
    if (theorem->run || rule->run) return theorem->run == rule->run;
    const check_rule_mark *next = check_theorem_at(theorem, theorem->marks.offset);
    const check_rule_mark *end = next + theorem->marks.count;
    for (int32_t n = 0; n < rule->pattern_count; n++)
        for (int64_t k = 0; k < rule->patterns[n].mark_count; k++, next++) {
            const check_mark mark = rule->patterns[n].marks[k];
            const check_rule_mark wanted = {n, mark.row, mark.column, mark.kind};
            if (next == end || memcmp(next, &wanted, sizeof wanted) != 0) return false;
        }
    return next == end;
}
