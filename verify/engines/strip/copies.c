#include "verify/engines/strip/copies.h"

#include <stdlib.h>
#include <string.h>

enum { IN_SIGHT = 0, BESIDE = -1, UNKNOWN = -2 };

static uint16_t up_to(int xs) {
    return (uint16_t)((1U << (xs + 1)) - 1);
}

/* Whether its sight can no longer save it. */
static bool is_past_counting(const gc_strip_remainder *rest) {
    int cells = 0;
    while (cells <= rest->in_sight && rest->breaking[cells] == up_to(cells)) cells++;
    return cells > rest->in_sight;
}

static bool is_harmless(const gc_strip_remainder *rest) {
    static const uint16_t none[GC_MOST_STEPS + 1] = {0};
    return memcmp(rest->breaking, none, sizeof none) == 0;
}

static void see(gc_strip_remainder *rest, int content) {
    const int more_cells = content != GC_NO_CELL, more_xs = content == GC_HAS_X;
    rest->in_sight--;
    for (int cells = 0; cells <= GC_MOST_STEPS; cells++) {
        const unsigned later = cells > rest->in_sight ? 0U : rest->breaking[cells + more_cells];
        rest->breaking[cells] = (uint16_t)(later >> more_xs & up_to(cells));
    }
}

bool gc_read_on(gc_strip_remainder *rest, int count, int content) {
    int kept = 0;
    for (int k = 0; k < rest->count; k++) {
        struct gc_demand demand = rest->demands[k];
        demand.ahead = (int16_t)(demand.ahead - count);
        if (demand.ahead >= 0)
            rest->demands[kept++] = demand;
        else if (demand.contents == IN_SIGHT)
            see(rest, content);
        else if (!(demand.contents & content))
            return false;
    }
    rest->count = kept;
    if (kept == rest->in_sight && is_past_counting(rest)) *rest = GC_BROKEN_REMAINDER;
    return !is_harmless(rest);
}

static bool has_same_demands(const gc_strip_remainder *a, const gc_strip_remainder *b) {
    return a->count == b->count &&
           memcmp(a->demands, b->demands, (size_t)a->count * sizeof *a->demands) == 0;
}

bool gc_remainders_equal(const gc_strip_remainder *a, const gc_strip_remainder *b) {
    return has_same_demands(a, b) && memcmp(a->breaking, b->breaking, sizeof a->breaking) == 0;
}

static int last_ahead(const gc_strip_remainder *rest) {
    return rest->count ? rest->demands[rest->count - 1].ahead : -1;
}

/* It finds just what the checker does, so that their automata have one size. */
bool gc_asks_as_much(const gc_strip_remainder *rest, const gc_strip_remainder *other) {
    if (last_ahead(rest) < last_ahead(other)) return false;
    if (!is_past_counting(other)) {
        unsigned more = 0;
        for (int cells = 0; cells <= rest->in_sight; cells++)
            more |= rest->breaking[cells] & ~(unsigned)other->breaking[cells];
        return !more && has_same_demands(rest, other);
    }
    const struct gc_demand *own = rest->demands;
    for (const struct gc_demand *asked = other->demands; asked < other->demands + other->count;
         asked++) {
        if (asked->contents == IN_SIGHT) continue;
        while (own->ahead < asked->ahead) own++;
        if (own->ahead != asked->ahead || own->contents != asked->contents) return false;
    }
    return true;
}

/* The position of a row and a column, in the order of reading; or BESIDE or UNKNOWN. */
static int position_of(gc_strip_boards boards, int64_t row, int64_t column) {
    int64_t place = boards.is_tall ? column : row;
    if (boards.wraps) place = (place % boards.width + boards.width) % boards.width;
    if (place < -boards.before || place >= boards.width + boards.after) return BESIDE;
    if (place < 0 || place >= boards.width) return UNKNOWN;
    return (int)((boards.is_tall ? row : column) * boards.width + place);
}

/* NULL if it has none there. */
static struct gc_demand *demand_at(gc_strip_remainder *copy, int position) {
    for (int k = 0; k < copy->count; k++)
        if (copy->demands[k].ahead == position) return &copy->demands[k];
    return NULL;
}

/* False if that cannot be met, or known to be. Round a wrap, two marks may fall on one cell. */
static bool demand(gc_strip_remainder *copy, int position, int contents) {
    if (position < 0) return position == BESIDE && contents & GC_NO_CELL;
    struct gc_demand *earlier = demand_at(copy, position);
    if (!earlier) {
        copy->demands[copy->count++] = (struct gc_demand){(int16_t)position, (int16_t)contents};
        return true;
    }
    earlier->contents = (int16_t)(earlier->contents & contents);
    return earlier->contents != 0;
}

/* These two are false if the copy at the place `at` can never be broken. */

static bool lay_pattern(gc_strip_boards boards, const gc_pattern *pattern, int at,
                        gc_strip_remainder *copy) {
    const gc_mark anchor = pattern->marks[pattern->anchor];
    const int down = boards.is_tall ? 0 : at - anchor.row;
    const int right = boards.is_tall ? at - anchor.column : 0;
    *copy = GC_BROKEN_REMAINDER;
    for (int k = 0; k < pattern->mark_count; k++) {
        const gc_mark mark = pattern->marks[k];
        if (!demand(copy, position_of(boards, mark.row + down, mark.column + right),
                    gc_matches(mark.kind)))
            return false;
    }
    return true;
}

/* Of two cells that must be kept apart, only the later looks. */
static bool lay_statement(gc_strip_boards boards, const gc_statement *statement,
                          const gc_steps *steps, int at, gc_strip_remainder *copy) {
    const int row = boards.is_tall ? steps->reach : at, column = boards.is_tall ? at : steps->reach;
    const int subject = position_of(boards, row, column);
    *copy = (gc_strip_remainder){0};
    if (!demand(copy, subject, statement->subject)) return false;
    for (int k = 0; k < steps->count; k++) {
        const int seen =
            position_of(boards, row + steps->offsets[k].row, column + steps->offsets[k].column);
        if (seen == UNKNOWN && !gc_keeps_apart(statement)) return false;
        if (seen < 0 || demand_at(copy, seen)) continue;
        if (gc_keeps_apart(statement) && seen > subject) continue;
        demand(copy, seen, IN_SIGHT);
        copy->in_sight++;
    }
    for (int xs = 0; xs <= copy->in_sight; xs++)
        for (int empty = 0; xs + empty <= copy->in_sight; empty++) {
            const int objects = (statement->object & GC_HAS_X ? xs : 0) +
                                (statement->object & GC_HAS_EMPTY ? empty : 0);
            if (!gc_allows(statement, objects, xs + empty))
                copy->breaking[xs + empty] |= (uint16_t)(1U << xs);
        }
    return !is_harmless(copy);
}

static int by_distance(const void *a, const void *b) {
    return ((const struct gc_demand *)a)->ahead - ((const struct gc_demand *)b)->ahead;
}

static gridcert_status keep(gc_strip_remainder *copy, int width, const gc_budget *budget,
                            gc_strip_remainders *copies, gridcert_error *error) {
    qsort(copy->demands, (size_t)copy->count, sizeof *copy->demands, by_distance);
    const int unused = copy->demands[0].ahead / width * width;
    for (int k = 0; k < copy->count; k++)
        copy->demands[k].ahead = (int16_t)(copy->demands[k].ahead - unused);
    GC_TRY(gc_budget_poll(budget, error));
    GC_TRY(gc_budget_afford(budget, 2 * copies->count * sizeof *copy, "the strip", error));
    return GC_PUSH(copies, *copy) ? GRIDCERT_OK : gc_out_of_memory(error);
}

gridcert_status gc_lay_strip(gc_strip_boards boards, const gc_budget *budget,
                             gc_strip_remainders *copies, gridcert_error *error) {
    const gridcert_rule *rule = boards.rule;
    gc_strip_remainder copy;
    for (size_t n = 0; n < rule->pattern_count; n++)
        for (int at = 0; at < boards.width; at++)
            if (lay_pattern(boards, &rule->patterns[n], at, &copy))
                GC_TRY(keep(&copy, boards.width, budget, copies, error));
    for (size_t n = 0; n < rule->statement_count; n++) {
        const gc_steps steps = gc_steps_of(&rule->statements[n], rule->lattice);
        const int margin = boards.wraps ? 0 : steps.reach;
        for (int at = -margin; at < boards.width + margin; at++)
            if (lay_statement(boards, &rule->statements[n], &steps, at, &copy))
                GC_TRY(keep(&copy, boards.width, budget, copies, error));
    }
    return GRIDCERT_OK;
}
