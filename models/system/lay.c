#include "models/system/lay.h"

#include "models/puzzle/normal.h"
#include "models/system/constraints.h"

#include <assert.h>
#include <string.h>

enum { WORK_PER_MARK = 8, WORK_PER_MEMBER = 4, MOST_MEMBERS = 1 << 30, FIRST_ROOM = 256 };

gridcert_window gc_system_extent(const gc_system *system) {
    assert(system->site_count > 0);
    gc_site least = system->sites[0], most = least;
    for (int32_t k = 1; k < system->site_count; k++) {
        const gc_site *site = &system->sites[k];
        if (site->row < least.row) least.row = site->row;
        if (site->row > most.row) most.row = site->row;
        if (site->column < least.column) least.column = site->column;
        if (site->column > most.column) most.column = site->column;
    }
    return (gridcert_window){least.row, least.column, most.row - least.row + 1,
                             most.column - least.column + 1};
}

gridcert_status gc_incidence_make(gc_workspace *space, const gc_system *system, bool first_only,
                                  gc_incidence *incidence) {
    int32_t *starts = NULL, *constraints = NULL;
    GC_TAKE(space, starts, system->site_count + 1);
    GC_TAKE(space, constraints,
            first_only ? system->constraint_count : system->starts[system->constraint_count]);
    for (int32_t n = 0; n < system->constraint_count; n++) {
        int32_t size = first_only ? 1 : gc_member_count(system, n);
        for (int32_t k = 0; k < size; k++) starts[gc_members(system, n)[k]]++;
        GC_TRY(gc_workspace_spend(space, (uint64_t)size * WORK_PER_MEMBER));
    }
    for (int32_t site = 0; site < system->site_count; site++) starts[site + 1] += starts[site];
    for (int32_t n = system->constraint_count - 1; n >= 0; n--) {
        int32_t size = first_only ? 1 : gc_member_count(system, n);
        for (int32_t k = 0; k < size; k++) constraints[--starts[gc_members(system, n)[k]]] = n;
        GC_TRY(gc_workspace_spend(space, (uint64_t)size * WORK_PER_MEMBER));
    }
    *incidence = (gc_incidence){starts, constraints};
    return GRIDCERT_OK;
}

void gc_incidence_release(gc_workspace *space, gc_incidence *incidence) {
    gc_workspace_release(space, incidence->starts);
    gc_workspace_release(space, incidence->constraints);
}

/* Both have the same first member. */
static bool holds(const int32_t *outer, int32_t outer_size, const int32_t *inner,
                  int32_t inner_size) {
    int32_t found = 1;
    for (int32_t k = 1; k < outer_size && found < inner_size && outer[k] <= inner[found]; k++)
        found += outer[k] == inner[found];
    return found == inner_size;
}

/* Whether `set` holds a smaller set, or repeats an earlier one. `smallest` is by first member. */
static bool is_redundant(const gc_system *system, const gc_incidence *by_first,
                         const int32_t *smallest, int32_t set, uint64_t *work) {
    const int32_t *members = gc_members(system, set);
    int32_t size = gc_member_count(system, set);
    for (int32_t k = 0; k < size; k++) {
        if (smallest[members[k]] > size - k) continue;
        for (int32_t at = by_first->starts[members[k]]; at < by_first->starts[members[k] + 1];
             at++) {
            int32_t other = by_first->constraints[at], other_size = gc_member_count(system, other);
            *work += WORK_PER_MEMBER;
            if (other_size > size - k || (other_size == size && other >= set)) continue;
            if (holds(members + k, size - k, gc_members(system, other), other_size) &&
                gc_is_set(system, other))
                return true;
        }
    }
    return false;
}

static gridcert_status resize(gc_workspace *space, gc_system *system, size_t constraints,
                              size_t members) {
    GC_RESIZE(space, system->starts, system->starts, constraints + 1);
    GC_RESIZE(space, system->members, system->members, members);
    if (!system->weights) return GRIDCERT_OK;
    GC_RESIZE(space, system->barred, system->barred, constraints);
    GC_RESIZE(space, system->weights, system->weights, members);
    return GRIDCERT_OK;
}

gridcert_status gc_system_reserve(gc_workspace *space, const gc_system *like, int32_t sites,
                                  int32_t constraints, int32_t members, gc_system *system) {
    *system = (gc_system){like->length, like->height, .wrap = like->wrap};
    GC_TAKE(space, system->sites, sites);
    if (like->weights) GC_TAKE(space, system->weights, members);
    return resize(space, system, (size_t)constraints, (size_t)members);
}

/* Keeps the constraints that are marked, in blocks that just fit. */
static gridcert_status keep_marked(gc_workspace *space, gc_system *system, const bool *is_kept) {
    int32_t count = 0, member_count = 0;
    bool has_only_sets = true;
    for (int32_t n = 0; n < system->constraint_count; n++) {
        if (!is_kept[n]) continue;
        const int32_t start = system->starts[n], size = gc_member_count(system, n);
        has_only_sets &= gc_is_set(system, n);
        memmove(system->members + member_count, system->members + start,
                (size_t)size * sizeof *system->members);
        if (system->weights) {
            memmove(system->weights + member_count, system->weights + start,
                    (size_t)size * sizeof *system->weights);
            system->barred[count] = system->barred[n];
        }
        system->starts[count++] = member_count;
        member_count += size;
        GC_TRY(gc_workspace_spend(space, (uint64_t)size));
    }
    system->constraint_count = count;
    system->starts[count] = member_count;
    if (has_only_sets) {
        gc_workspace_release(space, system->weights);
        gc_workspace_release(space, system->barred);
        system->weights = NULL;
        system->barred = NULL;
    }
    return resize(space, system, (size_t)count, (size_t)member_count);
}

/* A set that holds another can only be full if the other is, so it forbids nothing more. */
static gridcert_status minimise(gc_workspace *space, gc_system *system) {
    gc_incidence by_first;
    int32_t *smallest = NULL;
    bool *is_kept = NULL;
    if (system->is_broken) system->constraint_count = 0;
    GC_TRY(gc_incidence_make(space, system, true, &by_first));
    GC_TAKE(space, smallest, system->site_count);
    GC_TAKE(space, is_kept, system->constraint_count);
    for (int32_t site = 0; site < system->site_count; site++) smallest[site] = INT32_MAX;
    for (int32_t n = 0; n < system->constraint_count; n++) {
        const int32_t first = gc_members(system, n)[0], size = gc_member_count(system, n);
        if (size < smallest[first]) smallest[first] = size;
    }
    for (int32_t n = 0; n < system->constraint_count; n++) {
        uint64_t work = (uint64_t)gc_member_count(system, n);
        is_kept[n] = !gc_is_set(system, n) || !is_redundant(system, &by_first, smallest, n, &work);
        GC_TRY(gc_workspace_spend(space, work));
    }
    gc_incidence_release(space, &by_first);
    gc_workspace_release(space, smallest);
    GC_TRY(keep_marked(space, system, is_kept));
    gc_workspace_release(space, is_kept);
    return GRIDCERT_OK;
}

/* Appends what is left of a constraint once its sites have met their fates. */
static void append_rest(gc_system *system, gc_constraint *constraint, const int32_t *fates) {
    int32_t kept = 0, decided = 0;
    for (int32_t k = 0; k < constraint->size; k++) {
        const gc_literal literal = {fates[constraint->literals[k].site],
                                    constraint->literals[k].weight};
        if (literal.site >= 0)
            constraint->literals[kept++] = literal;
        else
            decided += gc_counted(literal.weight, literal.site == GC_FATE_X);
    }
    if (decided > constraint->barred.high) return;
    *constraint =
        (gc_constraint){constraint->literals,
                        kept,
                        {constraint->barred.low - decided, constraint->barred.high - decided}};
    gc_constraint_sort(constraint);
    if (system->weights && !gc_constraint_simplify(constraint)) return;
    system->is_broken |= constraint->size == 0;
    if (constraint->size) gc_system_append(system, constraint);
}

/* A system under construction, from a board or a panel. */
typedef struct laying {
    gc_workspace *space;
    int32_t *fates; /* By cell. */
    gc_system *system;
    size_t constraint_room, member_room;
} laying;

static gridcert_status lay_sites(laying *self, const gridcert_board *board, int64_t *required) {
    gc_system *system = self->system;
    GC_TAKE(self->space, self->fates, gc_area(board));
    GC_TAKE(self->space, system->sites, gc_area(board));
    *required = 0;
    for (int64_t k = 0; k < gc_area(board); k++) {
        const char cell = board->cells ? board->cells[k] : (char)GC_FREE;
        *required += cell == GC_X;
        self->fates[k] = cell == GC_FREE ? system->site_count
                         : cell == GC_X  ? GC_FATE_X
                                         : GC_FATE_EMPTY;
        if (cell == GC_FREE) system->sites[system->site_count++] = gc_site_for(board, k);
        GC_TRY(gc_workspace_spend(self->space, WORK_PER_MARK));
    }
    GC_RESIZE(self->space, system->sites, system->sites, system->site_count);
    return GRIDCERT_OK;
}

static gridcert_status lay_constraint(void *context, gc_constraint *constraint) {
    laying *self = context;
    gc_system *system = self->system;
    const size_t count = (size_t)system->constraint_count + 1;
    const size_t members = (size_t)system->starts[count - 1] + (size_t)constraint->size;
    if (members > MOST_MEMBERS)
        return gc_stop(&self->space->meter.budget, GC_CAUSE_EFFORT, self->space->error,
                       "the board has more constraints than the DP takes");
    if (count > self->constraint_room || members > self->member_room) {
        if (count > self->constraint_room) self->constraint_room = count + count / 2;
        if (members > self->member_room) self->member_room = members + members / 2;
        GC_TRY(resize(self->space, system, self->constraint_room, self->member_room));
    }
    append_rest(system, constraint, self->fates);
    return GRIDCERT_OK;
}

/* Makes a panel a board of its own, whose cells are the workspace's. */
static gridcert_status crop(gc_workspace *space, const gridcert_board *board, gridcert_window panel,
                            gridcert_board *own) {
    *own = (gridcert_board){panel.columns, panel.rows, board->rule, .open_sides = GC_ALL_SIDES};
    if (board->cells) GC_TAKE(space, own->cells, gc_area(own));
    for (int64_t row = 0; board->cells && row < panel.rows; row++)
        memcpy(own->cells + row * panel.columns,
               board->cells + (panel.row + row) * board->length + panel.column,
               (size_t)panel.columns);
    return GRIDCERT_OK;
}

gridcert_status gc_system_lay(gc_workspace *space, const gridcert_board *board,
                              const gridcert_window *panel, gc_system *system, int64_t *required) {
    gridcert_board own = *board;
    if (panel) GC_TRY(crop(space, board, *panel, &own));
    assert(gc_area(&own) <= GRIDCERT_MAX_CELLS);
    const gridcert_board *given = gc_given_board(&own);
    *system = given->model ? (gc_system){0}
                           : (gc_system){(int32_t)given->length, (int32_t)given->height,
                                         .wrap = given->wrap};
    laying self = {space, NULL, system, FIRST_ROOM, FIRST_ROOM};
    GC_TRY(lay_sites(&self, &own, required));
    if (board->rule->is_general) GC_TAKE(space, system->weights, self.member_room);
    GC_TRY(resize(space, system, self.constraint_room, self.member_room));
    GC_TRY(gc_lay_constraints(space, &own, lay_constraint, &self));
    gc_workspace_release(space, self.fates);
    if (panel) gc_workspace_release(space, own.cells);
    return minimise(space, system);
}

gridcert_status gc_system_derive(gc_workspace *space, const gc_system *from, const int32_t *fates,
                                 int32_t site_count, gc_system *system) {
    gc_literal *room = NULL;
    GC_TRY(gc_system_reserve(space, from, site_count, from->constraint_count,
                             from->starts[from->constraint_count], system));
    GC_TAKE(space, room, from->site_count);
    system->site_count = site_count;
    system->is_broken = from->is_broken;
    for (int32_t site = from->site_count - 1; site >= 0; site--) {
        if (fates[site] < 0) continue;
        gc_site merged = from->sites[site];
        merged.worth += system->sites[fates[site]].worth;
        system->sites[fates[site]] = merged;
    }
    for (int32_t n = 0; n < from->constraint_count; n++) {
        gc_constraint constraint = gc_system_copy(from, n, NULL, 0, room);
        append_rest(system, &constraint, fates);
        GC_TRY(gc_workspace_spend(space, (uint64_t)gc_member_count(from, n) * WORK_PER_MEMBER));
    }
    gc_workspace_release(space, room);
    return minimise(space, system);
}

void gc_system_release(gc_workspace *space, gc_system *system) {
    void *blocks[] = {system->sites, system->starts, system->members, system->weights,
                      system->barred};
    for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++)
        gc_workspace_release(space, blocks[k]);
}
