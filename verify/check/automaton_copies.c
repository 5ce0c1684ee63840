#include "automaton_copies.h"

#include <inttypes.h>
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

enum { NO_CELL = -1, UNKNOWN = -2 };

typedef struct laying {
    checker *check;
    const check_lanes *lanes;
    const check_bend *bend; /* NULL while the copies of a rank are laid */
    check_copies copies;
    char *marks;     /* of the copy in hand, from the start of a rank or of the bend */
    bool is_ignored; /* whether that copy reaches an unknown position */
} laying;

/* When a position is read; or NO_CELL or UNKNOWN. Past a bend, the board is known to have as many
 * ranks as there are lanes. */
static int64_t turn_of(const check_lanes *lanes, const check_bend *bend, int64_t rank,
                       int64_t lane) {
    const int64_t width = lanes->width;
    if (lanes->wraps) lane = (lane % width + width) % width;
    if (lane < -lanes->before || lane >= width + lanes->after) return NO_CELL;
    if (lane < 0 || lane >= width) return UNKNOWN;
    if (!bend) return rank * width + lane;
    if (rank < bend->slant * lane) return lanes->before ? UNKNOWN : NO_CELL;
    if (rank < bend->ranks) return bend->turns[lane * bend->ranks + rank];
    if (rank >= bend->ranks + width) return UNKNOWN;
    return bend->cell_count + (rank - bend->ranks) * width + lane;
}

check_bend check_read_bend(checker *self, int64_t width, int64_t slant) {
    const int64_t ranks = width + slant * (width - 1);
    const int64_t count = width * ranks - slant * width * (width - 1) / 2;
    int64_t *turns = check_alloc(self, (size_t)(width * ranks), sizeof *turns);
    bool *is_taken = check_alloc(self, (size_t)count, sizeof *is_taken);
    check_expect(self, "order");
    for (int64_t lane = 0; lane < width; lane++)
        for (int64_t rank = slant * lane; rank < ranks; rank++) {
            const int64_t turn = turns[lane * ranks + rank] = check_number(self, 0, count - 1);
            REQUIRE(self, !is_taken[turn], "two cells of the corner have the turn %" PRId64, turn);
            is_taken[turn] = true;
        }
    return (check_bend){slant, ranks, count, turns};
}

static char *skipped_marks(checker *self, int64_t count) {
    check_spend(self, (uint64_t)count);
    return memset(check_alloc(self, (size_t)count + 1, 1), SKIPPED, (size_t)count);
}

static void trim(char *marks) {
    for (size_t end = strlen(marks); end > 0 && marks[end - 1] == SKIPPED; end--)
        marks[end - 1] = '\0';
}

/* The strip before the bend reads its next rank along the bend's innermost lane. */
check_remainder check_turned(checker *self, const check_lanes *lanes, check_remainder remainder) {
    const check_bend *bend = lanes->bend;
    char *marks = skipped_marks(self, bend->cell_count);
    for (int64_t k = 0; remainder.marks[k]; k++) {
        const int64_t lane = lanes->width - 1 - k / lanes->width;
        const int64_t rank = k % lanes->width + bend->slant * lane;
        marks[turn_of(lanes, bend, rank, lane)] = remainder.marks[k];
    }
    trim(marks);
    remainder.marks = marks;
    return remainder;
}

/* The last copy's marks go, unless it was kept. */
static void start_copy(laying *self, int64_t ranks) {
    const int64_t width = self->lanes->width;
    check_release(self->check, self->marks);
    self->marks = skipped_marks(self->check, self->bend ? self->bend->cell_count + width * width
                                                        : ranks * width);
    self->is_ignored = false;
}

/* The mark at an offset from a rank and a lane; NULL if no cell is known there. */
static char *mark_at(laying *self, int64_t rank, int64_t lane, check_offset offset) {
    rank += self->lanes->is_tall ? offset.down : offset.right;
    lane += self->lanes->is_tall ? offset.right : offset.down;
    const int64_t turn = turn_of(self->lanes, self->bend, rank, lane);
    self->is_ignored |= turn == UNKNOWN;
    return turn < 0 ? NULL : &self->marks[turn];
}

/* Narrows a mark to `contents`. False if nothing is left that it could match. */
static bool ask_for(char *mark, int contents) {
    if (!mark) return contents & CHECK_NO_CELL;
    *mark = (char)(*mark & contents);
    return *mark != 0;
}

/* Takes the marks, of which one at least is not skipped. */
static void keep_copy(laying *self, check_remainder whole) {
    const int64_t width = self->lanes->width;
    int64_t first = 0;
    while (self->marks[first] == SKIPPED) first++;
    if (self->is_ignored || (self->bend && first >= self->bend->cell_count)) return;
    trim(self->marks);
    whole.marks = self->marks + first;
    self->marks = NULL;
    check_copies *copies = &self->copies;
    copies->items = check_grow(self->check, copies->items, copies->count, sizeof *copies->items);
    copies->items[copies->count++] =
        (check_copy){self->bend ? width + first : first % width, whole};
}

/* The copy that begins in `rank`, and has its anchor in `lane`. */
static void lay_pattern(laying *self, const check_pattern *pattern, int64_t rank, int64_t lane) {
    const bool is_tall = self->lanes->is_tall;
    start_copy(self, is_tall ? pattern->rows : pattern->columns);
    lane -= is_tall ? pattern->anchor.column : pattern->anchor.row;
    for (int64_t k = 0; k < pattern->mark_count; k++) {
        const check_mark mark = pattern->marks[k];
        if (!ask_for(mark_at(self, rank, lane, (check_offset){mark.row, mark.column}),
                     check_matches(mark.kind)))
            return;
    }
    keep_copy(self, CHECK_BROKEN);
}

/* The copy whose sight begins in `rank`, and whose subject is in `lane`, which may be beside the
 * strip. Two cells that are to be kept apart see each other, so it is enough that the later one
 * looks, at the cells that are known. */
static void lay_statement(laying *self, const check_statement *statement, int64_t rank,
                          int64_t lane) {
    start_copy(self, 2 * statement->reach + 1);
    rank += statement->reach;
    char *subject = mark_at(self, rank, lane, (check_offset){0, 0});
    if (!ask_for(subject, statement->subject)) return;
    check_remainder whole = {0};
    for (int k = 0; k < statement->step_count; k++) {
        char *seen = mark_at(self, rank, lane, statement->steps[k]);
        if (!seen || *seen != SKIPPED || (check_keeps_apart(statement) && seen > subject)) continue;
        *seen = COUNTED;
        whole.counted++;
    }
    if (check_keeps_apart(statement)) self->is_ignored = false;
    for (int cells = 0; cells <= whole.counted; cells++)
        for (int xs = 0; xs <= cells; xs++) {
            const int count = (statement->object & CHECK_X ? xs : 0) +
                              (statement->object & CHECK_EMPTY ? cells - xs : 0);
            if (!check_allows(statement, count, cells))
                whole.breaking[cells] |= (uint16_t)(1U << xs);
        }
    if (may_break(&whole)) keep_copy(self, whole);
}

static void lay_rank(laying *self, const check_rule *rule, int64_t rank) {
    const int64_t width = self->lanes->width;
    for (int64_t n = 0; n < rule->pattern_count; n++)
        for (int64_t lane = 0; lane < width; lane++)
            lay_pattern(self, &rule->patterns[n], rank, lane);
    for (int64_t n = 0; n < rule->statement_count; n++) {
        const check_statement *statement = &rule->statements[n];
        const bool is_beside = statement->subject == CHECK_NO_CELL && !self->lanes->wraps;
        const int64_t margin = is_beside ? statement->reach : 0;
        for (int64_t lane = -margin; lane < width + margin; lane++)
            lay_statement(self, statement, rank, lane);
    }
}

check_copies check_lay_lanes(checker *self, const check_rule *rule, const check_lanes *lanes) {
    laying state = {.check = self, .lanes = lanes};
    lay_rank(&state, rule, 0);
    state.bend = lanes->bend;
    for (int64_t rank = -2 * rule->columns; state.bend && rank < state.bend->ranks; rank++)
        lay_rank(&state, rule, rank);
    check_release(self, state.marks);
    return state.copies;
}
