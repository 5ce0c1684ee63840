/* What a theorem says: putting it together, and looking up a size. */
#include "theorem.h"

#include <inttypes.h>
#include <string.h>

check_draft *check_new_draft(checker *self, const check_rule *rule) {
    check_draft *draft = check_alloc(self, 1, sizeof *draft);
    draft->rule = rule;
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

/* Gives `count` items a place at the end of the theorem's block. */
static check_list reserve(check_theorem *theorem, int64_t count, size_t size) {
    const check_list list = {theorem->size, count};
    const size_t alignment = sizeof(int64_t);
    theorem->size += ((size_t)count * size + alignment - 1) / alignment * alignment;
    return list;
}

static check_theorem *pack(checker *self, const check_draft *draft) {
    const check_rule *rule = draft->rule;
    check_theorem head = draft->theorem;
    int64_t mark_count = 0, cell_count = 0;
    for (int64_t n = 0; n < rule->pattern_count; n++) mark_count += rule->patterns[n].mark_count;
    for (int64_t k = 0; k < head.cases.count; k++)
        cell_count += draft->cases[k].board.length * draft->cases[k].board.height;
    head.size = sizeof head;
    head.marks = reserve(&head, mark_count, sizeof(check_rule_mark));
    head.cases = reserve(&head, head.cases.count, sizeof(check_case));
    head.pieces = reserve(&head, draft->pieces.count, sizeof(check_piece));
    size_t cells = reserve(&head, cell_count, 1).offset;

    char *block = check_alloc(self, 1, head.size);
    check_rule_mark *marks = (void *)(block + head.marks.offset);
    for (int32_t n = 0; n < rule->pattern_count; n++)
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

check_theorem *check_finish_theorem(checker *self, const check_draft *draft, check_report *report) {
    const check_rule *rule = draft->rule;
    check_theorem *theorem = pack(self, draft);
    char sizes[CHECK_TEXT_SIZE / 2] = "no size";
    if (theorem->has_one_height)
        (void)snprintf(sizes, sizeof sizes, "H = %" PRId64, theorem->most);
    else if (theorem->most)
        (void)snprintf(sizes, sizeof sizes, "%" PRId64 " <= min(L,H) <= %" PRId64, theorem->least,
                       theorem->most);
    (void)snprintf(report->text, sizeof report->text, "theorem: maxx L H %s %" PRId64 " for %s",
                   rule->run ? "run" : "rule", rule->run ? rule->run : rule->pattern_count, sizes);
    report->is_transposable = rule->is_transposable;
    check_report_rule(self, rule, "");
    check_say_formula(self, theorem);
    if (draft->crystal.length) check_say_density(self, &draft->crystal, &draft->pieces);
    return theorem;
}

/* The side that has a case of its own, from which whole periods lead to `side`. */
static int64_t reduce(int64_t side, int64_t from, int64_t period) {
    return side < from ? side : from + (side - from) % period;
}

/* Looks among the cases of this height; or if `is_tall`, of this length. */
static const check_case *case_of_width(const check_theorem *theorem, int64_t length, int64_t height,
                                       bool is_tall) {
    const int64_t width = is_tall ? length : height, extent = is_tall ? height : length;
    if (width >= CHECK_THEOREM_WIDTHS) return NULL;
    const check_width *cases = &theorem->widths[is_tall && !theorem->is_transposable][width];
    if (!cases->period || extent < cases->first) return NULL;
    const check_case *all = check_theorem_at(theorem, theorem->cases.offset);
    return &all[cases->first_case + reduce(extent, cases->from, cases->period) - cases->first];
}

const check_case *check_theorem_case(const check_theorem *theorem, int64_t length, int64_t height,
                                     bool *is_turned) {
    if (length > theorem->most && height > theorem->most) return NULL;
    bool is_tall = length < height;
    if (is_wide(theorem, length, height)) {
        length = reduce(length, theorem->wide, theorem->period);
        height = reduce(height, theorem->wide, theorem->period);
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
