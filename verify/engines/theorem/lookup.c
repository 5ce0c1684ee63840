/* Answers from a verified theorem. The checker's own code finds the case and its value. */
#include "verify/check/check.h"
#include "verify/engines/theorem/handle.h"
#include "verify/engines/theorem/theorem.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const gridcert_theorem *stored_for_run(int run) {
    const gridcert_theorem *const *stored = gc_stored_theorems;
    while (*stored && (*stored)->run != run) stored++;
    return *stored;
}

const gridcert_theorem *gridcert_theorem_stored(const gridcert_rule *rule) {
    return stored_for_run(rule->run);
}

const gridcert_theorem *gc_theorem_stored_as(const char *sha256) {
    const gridcert_theorem *const *stored = gc_stored_theorems;
    while (*stored && strcmp((*stored)->sha256, sha256) != 0) stored++;
    return *stored;
}

bool gc_theorem_has_lemmas(const gridcert_theorem *theorem) {
    return theorem->statement->pieces.count > 0 || !gridcert_theorem_describe(theorem).is_complete;
}

bool gc_is_cited_whole(const gridcert_board *board) {
    const gridcert_theorem *stored = gridcert_theorem_stored(board->rule);
    return gc_is_plain(board) && stored && !gc_theorem_has_lemmas(stored);
}

int64_t gc_theorem_value(const gridcert_theorem *theorem, int64_t length, int64_t height) {
    return theorem ? check_theorem_value(theorem->statement, length, height) : CHECK_NOT_COVERED;
}

gridcert_status gridcert_theorem_maximum(const gridcert_theorem *theorem, int64_t length,
                                         int64_t height, int64_t *value, gridcert_error *error) {
    if (length < 1 || height < 1 || length > INT32_MAX || height > INT32_MAX)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "each side must be from 1 to %d, not %" PRId64 " by %" PRId64, INT32_MAX,
                       length, height);
    const int64_t found = check_theorem_value(theorem->statement, length, height);
    if (found == CHECK_NOT_COVERED)
        return gc_fail(error, GRIDCERT_UNDECIDED,
                       "the theorem does not cover %" PRId64 " by %" PRId64, length, height);
    if (found == CHECK_NO_BOARD)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "under this rule no board of %" PRId64 " by %" PRId64 " is legal", length,
                       height);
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
        gc_placement_new(&(gridcert_board){.length = is_turned ? kept->height : kept->length,
                                           .height = is_turned ? kept->length : kept->height});
    if (!copy) return gc_out_of_memory(error);
    const gc_seam columns = {kept->column_at, kept->column_period};
    const gc_seam rows = {kept->row_at, kept->row_period};
    if (!is_turned) {
        memcpy(copy->cells, cells, (size_t)(kept->length * kept->height));
        *board = (gc_stretch){copy, columns, .rows = rows};
        return GRIDCERT_OK;
    }
    for (int64_t row = 0; row < copy->height; row++)
        for (int64_t column = 0; column < copy->length; column++)
            copy->cells[row * copy->length + column] = cells[column * kept->length + row];
    *board = (gc_stretch){copy, rows, .rows = columns};
    return GRIDCERT_OK;
}

gridcert_theorem_facts gridcert_theorem_describe(const gridcert_theorem *theorem) {
    return (gridcert_theorem_facts){
        .rule = theorem->rule ? theorem->rule : gc_run_rule(theorem->run),
        .is_complete = theorem->statement->least == 1 && theorem->statement->most == INT32_MAX,
        .claim = theorem->claim,
        .formula = theorem->formula,
        .text = theorem->text,
        .size = theorem->size,
        .sha256 = theorem->sha256,
        .outlook = theorem->outlook};
}
