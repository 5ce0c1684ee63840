#include "pieces_copies.h"

#include <string.h>

/* A mark is the set of contents that it matches, or else COUNTED. */
enum { SKIPPED = CHECK_EMPTY + CHECK_X + CHECK_NO_CELL, COUNTED };

/* The bits for 0 to `cells` Xs. */
static unsigned any_xs(int cells) {
    return (2U << cells) - 1;
}

/* Whether what the counted marks meet makes no difference. */
static bool is_sure(const check_remainder *remainder) {
    for (int cells = 0; cells <= remainder->counted; cells++)
        if (remainder->breaking[cells] != any_xs(cells)) return false;
    return true;
}

static bool may_break(const check_remainder *remainder) {
    for (int cells = 0; cells <= remainder->counted; cells++)
        if (remainder->breaking[cells]) return true;
    return false;
}

static void count_position(check_remainder *remainder, int content) {
    for (int cells = 0; cells < remainder->counted; cells++) {
        const unsigned with_this = remainder->breaking[cells + (content != CHECK_NO_CELL)];
        remainder->breaking[cells] = (uint16_t)(with_this >> (content == CHECK_X) & any_xs(cells));
    }
    remainder->breaking[remainder->counted--] = 0;
}

bool check_read_on(check_remainder *remainder, int content) {
    const char mark = *remainder->marks++;
    if (mark == SKIPPED) return true;
    if (mark == COUNTED)
        count_position(remainder, content);
    else if (!(mark & content))
        return false;
    const char *next = remainder->marks;
    while (*next == SKIPPED || *next == COUNTED) next++;
    if (!*next && is_sure(remainder)) *remainder = CHECK_BROKEN;
    return may_break(remainder);
}

bool check_breaks_at_end(check_remainder remainder) {
    while (*remainder.marks)
        if (!check_read_on(&remainder, CHECK_NO_CELL)) return false;
    return true;
}

bool check_asks_as_much(const check_remainder *remainder, const check_remainder *other) {
    if (!is_sure(other)) {
        for (int cells = 0; cells <= CHECK_MAX_STEPS; cells++)
            if (remainder->breaking[cells] & ~other->breaking[cells]) return false;
        return strcmp(remainder->marks, other->marks) == 0;
    }
    for (const char *own = remainder->marks, *mark = other->marks; *mark; own++, mark++)
        if (!*own || (*mark != SKIPPED && *mark != COUNTED && *mark != *own)) return false;
    return true;
}

/* Laying them. */

typedef struct laying {
    checker *check;
    const check_strip *strip;
    check_copies copies;
    char *marks; /* of the copy in hand, from the start of a rank */
} laying;

static void start_copy(laying *self, int64_t ranks) {
    const size_t size = (size_t)(ranks * self->strip->width);
    check_spend(self->check, size);
    self->marks = memset(check_alloc(self->check, size + 1, 1), SKIPPED, size);
}

/* The mark at an offset from the place `at` of the rank `rank`; NULL if that is beside the strip.
 */
static char *mark_at(const laying *self, int64_t rank, int64_t at, check_offset offset) {
    const check_strip *strip = self->strip;
    rank += strip->is_tall ? offset.down : offset.right;
    at += strip->is_tall ? offset.right : offset.down;
    if (strip->wraps) at = (at % strip->width + strip->width) % strip->width;
    return at < 0 || at >= strip->width ? NULL : &self->marks[rank * strip->width + at];
}

/* Narrows a mark to `contents`. False if nothing is left that it could match. */
static bool ask_for(char *mark, int contents) {
    if (!mark) return contents & CHECK_NO_CELL;
    *mark = (char)(*mark & contents);
    return *mark != 0;
}

/* Takes the marks, of which one at least is not skipped. */
static void keep_copy(laying *self, check_remainder whole) {
    int64_t first = 0, end = (int64_t)strlen(self->marks);
    while (self->marks[first] == SKIPPED) first++;
    while (self->marks[end - 1] == SKIPPED) end--;
    self->marks[end] = '\0';
    whole.marks = self->marks + first;
    check_copies *copies = &self->copies;
    copies->items = check_grow(self->check, copies->items, copies->count, sizeof *copies->items);
    copies->items[copies->count++] = (check_copy){first % self->strip->width, whole};
}

/* The copy whose anchor is at the place `at`. */
static void lay_pattern(laying *self, const check_pattern *pattern, int64_t at) {
    const bool is_tall = self->strip->is_tall;
    start_copy(self, is_tall ? pattern->rows : pattern->columns);
    at -= is_tall ? pattern->anchor.column : pattern->anchor.row;
    for (int64_t k = 0; k < pattern->mark_count; k++) {
        const check_mark mark = pattern->marks[k];
        if (!ask_for(mark_at(self, 0, at, (check_offset){mark.row, mark.column}),
                     check_matches(mark.kind)))
            return;
    }
    keep_copy(self, CHECK_BROKEN);
}

/* The copy whose subject is at the place `at`, which may be beside the strip. Two cells that are to
 * be kept apart see each other, so it is enough that the later one looks. */
static void lay_statement(laying *self, const check_statement *statement, int64_t at) {
    start_copy(self, 2 * statement->reach + 1);
    char *subject = mark_at(self, statement->reach, at, (check_offset){0, 0});
    if (!ask_for(subject, statement->subject)) return;
    check_remainder whole = {0};
    for (int k = 0; k < statement->step_count; k++) {
        char *seen = mark_at(self, statement->reach, at, statement->steps[k]);
        if (!seen || *seen != SKIPPED || (check_keeps_apart(statement) && seen > subject)) continue;
        *seen = COUNTED;
        whole.counted++;
    }
    for (int cells = 0; cells <= whole.counted; cells++)
        for (int xs = 0; xs <= cells; xs++) {
            const int count = (statement->object & CHECK_X ? xs : 0) +
                              (statement->object & CHECK_EMPTY ? cells - xs : 0);
            if (!check_allows(statement, count, cells))
                whole.breaking[cells] |= (uint16_t)(1U << xs);
        }
    if (may_break(&whole)) keep_copy(self, whole);
}

check_copies check_lay_strip(checker *self, const check_rule *rule, const check_strip *strip) {
    laying state = {.check = self, .strip = strip};
    for (int64_t n = 0; n < rule->pattern_count; n++)
        for (int64_t at = 0; at < strip->width; at++) lay_pattern(&state, &rule->patterns[n], at);
    for (int64_t n = 0; n < rule->statement_count; n++) {
        const check_statement *statement = &rule->statements[n];
        const bool is_beside = statement->subject == CHECK_NO_CELL && !strip->wraps;
        const int64_t margin = is_beside ? statement->reach : 0;
        for (int64_t at = -margin; at < strip->width + margin; at++)
            lay_statement(&state, statement, at);
    }
    return state.copies;
}
