/* Answers from a verified theorem. The checker's own code finds the case and its value. */
#include "models/puzzle/normal.h"
#include "verify/check/check.h"
#include "verify/engines/theorem/handle.h"
#include "verify/engines/theorem/theorem.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const gridcert_theorem *gc_theorem_about(const gridcert_theorem *theorem,
                                         const gridcert_rule *rule) {
    while (theorem && !gridcert_rule_equal(gc_theorem_rule(theorem), rule))
        theorem = theorem->of_patterns;
    return theorem;
}

/* A run is known by its length, so no rule is read for it. */
static const gridcert_theorem *stored_for(const gridcert_rule *rule, bool has_triangles) {
    for (const gridcert_theorem *const *stored = gc_stored_theorems; *stored; stored++) {
        if ((*stored)->run != rule->run || (*stored)->statement->has_triangles != has_triangles)
            continue;
        const gridcert_theorem *found = rule->run ? *stored : gc_theorem_about(*stored, rule);
        if (found) return found;
    }
    return NULL;
}

const gridcert_theorem *gridcert_theorem_stored(const gridcert_rule *rule) {
    return stored_for(rule, false);
}

const gridcert_theorem *gridcert_theorem_for(const gridcert_theorem *theorem,
                                             const gridcert_rule *rule, bool has_triangles) {
    if (!theorem) return stored_for(rule, has_triangles);
    return theorem->statement->has_triangles == has_triangles ? gc_theorem_about(theorem, rule)
                                                              : NULL;
}

static const gridcert_theorem *given_or_stored(const gridcert_theorem *given,
                                               const gridcert_rule *rule, bool is_triangle) {
    return given ? gc_theorem_about(given, rule) : stored_for(rule, is_triangle);
}

/* A general rule in normal form keeps a goal that is no longer its own, so it names no theorem. */
const gridcert_theorem *gc_theorem_of_board(const gridcert_board *board,
                                            const gridcert_theorem *given) {
    const bool is_triangle = board->hexagonal == GRIDCERT_TRIANGLE;
    const gridcert_theorem *own = given_or_stored(given, gc_given_board(board)->rule, is_triangle);
    return own || board->rule->is_general ? own : given_or_stored(given, board->rule, false);
}

const gridcert_theorem *gc_theorem_stored_as(const char *sha256) {
    const gridcert_theorem *const *stored = gc_stored_theorems;
    while (*stored && strcmp((*stored)->sha256, sha256) != 0) stored++;
    return *stored;
}

bool gc_theorem_has_lemmas(const gridcert_theorem *theorem) {
    return theorem->statement->pieces.count > 0 || !gridcert_theorem_describe(theorem).is_complete;
}

bool gc_theorem_outweighs(const gridcert_theorem *theorem, const gridcert_board *board) {
    enum { MOST_SEARCHED_CELLS = 512 };
    return theorem && theorem->statement->puzzle.count &&
           gridcert_board_describe(board).cells <= MOST_SEARCHED_CELLS;
}

bool gc_is_cited_whole(const gridcert_board *board) {
    const gridcert_theorem *stored = gridcert_theorem_stored(board->rule);
    return gc_is_plain(board) && stored && !gc_theorem_has_lemmas(stored);
}

int64_t gc_theorem_value(const gridcert_theorem *theorem, int64_t length, int64_t height) {
    return theorem ? check_theorem_value(theorem->statement, length, height) : CHECK_NOT_COVERED;
}

int64_t gc_theorem_optimum(const gridcert_theorem *theorem, int64_t length, int64_t height) {
    if (theorem && gc_theorem_has_puzzle(theorem))
        return check_theorem_goal(theorem->statement, length, height);
    const int64_t xs = gc_theorem_value(theorem, length, height);
    return xs < 0 ? GRIDCERT_NO_VALUE : xs;
}

bool gc_theorem_covers(const gridcert_theorem *theorem, const gridcert_board *board) {
    if (gc_theorem_value(theorem, board->length, board->height) < 0) return false;
    return theorem->statement->has_triangles ? board->hexagonal == GRIDCERT_TRIANGLE
                                             : gc_is_plain(board);
}

bool gc_theorem_bounds(const gridcert_theorem *theorem, const gridcert_board *board) {
    return theorem && !theorem->statement->has_triangles && !board->rule->is_general &&
           gc_theorem_about(theorem, board->rule);
}

static gridcert_status refuse_size(const gridcert_theorem *theorem, int64_t length, int64_t height,
                                   gridcert_error *error) {
    const bool has_triangles = theorem->statement->has_triangles;
    gridcert_error size;
    if (has_triangles && length == height)
        gc_describe(&size, "the triangle %" PRId64, length);
    else
        gc_describe(&size, "%" PRId64 " by %" PRId64, length, height);
    const int64_t xs = gc_theorem_value(theorem, length, height);
    if (xs == CHECK_NOT_COVERED)
        return gc_fail(error, GRIDCERT_UNDECIDED, "the theorem does not cover %s", size.message);
    if (xs == CHECK_NO_BOARD)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "under this rule no board of %s is legal",
                       size.message);
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "on %s, the goal's values are past the limit of 63 bits", size.message);
}

gridcert_status gridcert_theorem_maximum(const gridcert_theorem *theorem, int64_t length,
                                         int64_t height, int64_t *value, gridcert_error *error) {
    if (length < 1 || height < 1 || length > INT32_MAX || height > INT32_MAX)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "each side must be from 1 to %d, not %" PRId64 " by %" PRId64, INT32_MAX,
                       length, height);
    const int64_t found = gc_theorem_optimum(theorem, length, height);
    if (found == GRIDCERT_NO_VALUE) return refuse_size(theorem, length, height, error);
    *value = found;
    return GRIDCERT_OK;
}

gridcert_status gc_theorem_board(const gridcert_theorem *theorem, int64_t length, int64_t height,
                                 gc_stretch *board, gridcert_error *error) {
    int64_t value = 0;
    *board = (gc_stretch){0};
    GC_TRY(gridcert_theorem_maximum(theorem, length, height, &value, error));
    bool is_turned = false;
    const check_case *found = check_theorem_case(theorem->statement, length, height, &is_turned);
    const check_stretch *kept = &found->board;
    const char *cells = check_theorem_at(theorem->statement, found->cells);
    gridcert_placement *copy =
        gc_placement_new(&(gridcert_board){.length = kept->length, .height = kept->height});
    if (!copy) return gc_out_of_memory(error);
    memcpy(copy->cells, cells, (size_t)(kept->length * kept->height));
    *board = (gc_stretch){copy,
                          {kept->column_at, kept->column_period},
                          {kept->row_at, kept->row_period},
                          kept->is_triangle};
    if (!is_turned) return GRIDCERT_OK;
    *board = gc_stretch_transposed(board);
    free(copy);
    return board->stored ? GRIDCERT_OK : gc_out_of_memory(error);
}

gridcert_theorem_facts gridcert_theorem_describe(const gridcert_theorem *theorem) {
    const check_theorem *statement = theorem->statement;
    return (gridcert_theorem_facts){.rule = gc_theorem_rule(theorem),
                                    .is_complete = statement->least == 1 &&
                                                   statement->most == INT32_MAX &&
                                                   !statement->first_open,
                                    .claim = theorem->claim,
                                    .formula = theorem->formula,
                                    .text = theorem->text,
                                    .size = theorem->size,
                                    .sha256 = theorem->sha256,
                                    .outlook = theorem->outlook,
                                    .has_triangles = statement->has_triangles};
}
