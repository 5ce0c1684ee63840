#include "models/system/set_list.h"

#include "models/puzzle/sets.h"

#include <stdlib.h>
#include <string.h>

enum { SETS_PER_POLL = 4096 };

static gridcert_status poll_growth(const gc_set_list *list, const gc_budget *budget,
                                   gridcert_error *error) {
    GC_TRY(gc_budget_poll(budget, error));
    /* While the list grows, its old block is held too. */
    const uint64_t bytes = gc_set_list_bytes(list);
    return gc_budget_afford(budget, bytes + bytes / 2, "the list of forbidden sets", error);
}

static bool append(gc_set_list *list, const gc_set *set) {
    if (!GC_RESERVE(&list->cells, (size_t)set->size)) return false;
    for (int k = 0; k < set->size; k++)
        list->cells.items[list->cells.count++] = (int32_t)set->cells[k];
    return GC_PUSH(&list->ends, list->cells.count);
}

/* Copies that do not count take time too, so this polls where gc_sets_next could not. */
gridcert_status gc_set_list_lay(gc_set_list *list, const gridcert_board *board,
                                const gc_budget *budget, gridcert_error *error) {
    const gridcert_rule *rule = board->rule;
    uint64_t tried = 0;
    gc_set set;
    for (int64_t row = 0; row < board->height; row++)
        for (int64_t column = 0; column < board->length; column++)
            for (size_t k = 0; k < rule->pattern_count; k++) {
                if (++tried % SETS_PER_POLL == 0) GC_TRY(poll_growth(list, budget, error));
                if (!gc_set_at(board, &rule->patterns[k], row, column, &set)) continue;
                if (!append(list, &set)) return gc_out_of_memory(error);
            }
    return GRIDCERT_OK;
}

/* False if a cell of `listed` lies outside the window. */
static bool renumber(gc_listed_set listed, int32_t length, gridcert_window window, gc_set *set) {
    set->size = listed.size;
    for (int k = 0; k < listed.size; k++) {
        gridcert_window cell = {listed.cells[k] / length, listed.cells[k] % length, 1, 1};
        if (!gc_encloses(window, cell)) return false;
        set->cells[k] = (cell.row - window.row) * window.columns + cell.column - window.column;
    }
    return true;
}

gridcert_status gc_set_list_crop(gc_set_list *list, gridcert_window window,
                                 const gc_set_list *whole, gridcert_window outer,
                                 const gc_budget *budget, gridcert_error *error) {
    assert(gc_encloses(outer, window));
    window.row -= outer.row;
    window.column -= outer.column;
    gc_set set;
    for (size_t k = 0; k < whole->ends.count; k++) {
        if ((k + 1) % SETS_PER_POLL == 0) GC_TRY(poll_growth(list, budget, error));
        if (!renumber(gc_set_list_at(whole, k), (int32_t)outer.columns, window, &set)) continue;
        if (!append(list, &set)) return gc_out_of_memory(error);
    }
    return GRIDCERT_OK;
}

bool gc_set_list_equal(const gc_set_list *a, const gc_set_list *b) {
    if (a->ends.count != b->ends.count || a->cells.count != b->cells.count) return false;
    if (!a->cells.count) return true;
    return memcmp(a->ends.items, b->ends.items, a->ends.count * sizeof *a->ends.items) == 0 &&
           memcmp(a->cells.items, b->cells.items, a->cells.count * sizeof *a->cells.items) == 0;
}

uint64_t gc_set_list_bytes(const gc_set_list *list) {
    return list->cells.capacity * sizeof *list->cells.items +
           list->ends.capacity * sizeof *list->ends.items;
}

void gc_set_list_release(gc_set_list *list) {
    free(list->cells.items);
    free(list->ends.items);
    *list = (gc_set_list){0};
}
