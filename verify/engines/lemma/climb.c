#include "verify/engines/lemma/climb.h"

#include "verify/engines/repair/swaps.h"

#include <stdlib.h>

/* Every cell is a site. One that is not free is in no set, so no swap takes its X away. */
static void read_sets(const gc_step *step, gc_system *system) {
    const gridcert_board *board = &step->board;
    for (int32_t cell = 0; cell < system->site_count; cell++)
        system->sites[cell] = (gc_site){cell / system->length, cell % system->length, 1};
    int32_t end = 0;
    for (int32_t index = 0; index < system->constraint_count; index++) {
        const gc_listed_set set = gc_set_list_at(&step->sets, (size_t)index);
        for (int k = 0; k < set.size; k++)
            if (!board->cells || board->cells[set.cells[k]] == GC_FREE)
                system->members[end++] = set.cells[k];
        system->starts[index + 1] = end;
    }
}

static void search(const gc_step *step, gc_swaps *swaps, bool *is_x, gridcert_placement *best,
                   uint64_t work, const gc_budget *budget) {
    gc_random random = {budget->options.seed};
    for (int cell = 0; cell < gc_step_cells(step); cell++)
        is_x[cell] = best->cells[cell] != GC_FREE;
    gc_swaps_search(swaps, is_x, work, budget, &random);
    for (int cell = 0; cell < gc_step_cells(step); cell++)
        if (best->cells[cell] != GC_HOLE) best->cells[cell] = is_x[cell] ? GC_X : GC_FREE;
}

gridcert_status gc_step_climb(const gc_step *step, gridcert_placement *best, uint64_t work,
                              const gc_budget *budget, gridcert_error *error) {
    const size_t cells = (size_t)gc_step_cells(step), sets = step->sets.ends.count;
    GC_TRY(gc_spend(budget, work, error));
    GC_TRY(gc_budget_afford(budget, 4 * gc_step_bytes(step), "the search for lemmas", error));
    gc_system system = {.length = (int32_t)step->board.length,
                        .height = (int32_t)step->board.height,
                        .site_count = (int32_t)cells,
                        .constraint_count = (int32_t)sets,
                        .sites = calloc(cells, sizeof *system.sites),
                        .starts = calloc(sets + 1, sizeof *system.starts),
                        .members = calloc(step->sets.cells.count + 1, sizeof *system.members)};
    bool *is_x = calloc(cells, sizeof *is_x);
    gc_swaps *swaps = gc_swaps_new();
    bool has_memory = system.sites && system.starts && system.members && is_x && swaps;
    if (has_memory) read_sets(step, &system);
    has_memory = has_memory && gc_swaps_load(swaps, &system);
    if (has_memory) search(step, swaps, is_x, best, work, budget);
    gc_swaps_free(swaps);
    free(is_x);
    free(system.members);
    free(system.starts);
    free(system.sites);
    return has_memory ? gc_budget_poll(budget, error) : gc_out_of_memory(error);
}
