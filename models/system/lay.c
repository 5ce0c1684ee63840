#include "models/system/lay.h"

#include "models/puzzle/sets.h"

#include <assert.h>
#include <string.h>

enum { WORK_PER_MARK = 8, WORK_PER_MEMBER = 4, MOST_MEMBERS = 1 << 30, FIRST_ROOM = 256 };

int64_t gc_system_worth(const gc_system *system, const bool *is_x) {
    int64_t worth = 0;
    for (int32_t site = 0; site < system->site_count; site++)
        if (!is_x || is_x[site]) worth += system->sites[site].worth;
    return worth;
}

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
    int32_t *starts = NULL, *sets = NULL;
    GC_TAKE(space, starts, system->site_count + 1);
    GC_TAKE(space, sets, first_only ? system->set_count : system->starts[system->set_count]);
    for (int32_t set = 0; set < system->set_count; set++) {
        int32_t size = first_only ? 1 : gc_member_count(system, set);
        for (int32_t k = 0; k < size; k++) starts[gc_members(system, set)[k]]++;
        GC_TRY(gc_workspace_spend(space, (uint64_t)size * WORK_PER_MEMBER));
    }
    for (int32_t site = 0; site < system->site_count; site++) starts[site + 1] += starts[site];
    for (int32_t set = system->set_count - 1; set >= 0; set--) {
        int32_t size = first_only ? 1 : gc_member_count(system, set);
        for (int32_t k = 0; k < size; k++) sets[--starts[gc_members(system, set)[k]]] = set;
        GC_TRY(gc_workspace_spend(space, (uint64_t)size * WORK_PER_MEMBER));
    }
    *incidence = (gc_incidence){starts, sets};
    return GRIDCERT_OK;
}

void gc_incidence_release(gc_workspace *space, gc_incidence *incidence) {
    gc_workspace_release(space, incidence->starts);
    gc_workspace_release(space, incidence->sets);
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
                         const int8_t *smallest, int32_t set, uint64_t *work) {
    const int32_t *members = gc_members(system, set);
    int32_t size = gc_member_count(system, set);
    for (int32_t k = 0; k < size; k++) {
        if (smallest[members[k]] > size - k) continue;
        for (int32_t at = by_first->starts[members[k]]; at < by_first->starts[members[k] + 1];
             at++) {
            int32_t other = by_first->sets[at], other_size = gc_member_count(system, other);
            *work += WORK_PER_MEMBER;
            if (other_size > size - k || (other_size == size && other >= set)) continue;
            if (holds(members + k, size - k, gc_members(system, other), other_size)) return true;
        }
    }
    return false;
}

/* Keeps the sets that are marked, in blocks that just fit. */
static gridcert_status keep_sets(gc_workspace *space, gc_system *system, const bool *is_kept) {
    int32_t set_count = 0, member_count = 0;
    for (int32_t set = 0; set < system->set_count; set++) {
        if (!is_kept[set]) continue;
        int32_t size = gc_member_count(system, set);
        memmove(system->members + member_count, gc_members(system, set),
                (size_t)size * sizeof *system->members);
        system->starts[set_count++] = member_count;
        member_count += size;
        GC_TRY(gc_workspace_spend(space, (uint64_t)size));
    }
    system->set_count = set_count;
    system->starts[set_count] = member_count;
    GC_RESIZE(space, system->starts, system->starts, set_count + 1);
    GC_RESIZE(space, system->members, system->members, member_count);
    return GRIDCERT_OK;
}

/* A set that holds another can only be full if the other is, so it forbids nothing more. */
static gridcert_status minimise(gc_workspace *space, gc_system *system) {
    gc_incidence by_first;
    int8_t *smallest = NULL;
    bool *is_kept = NULL;
    GC_TRY(gc_incidence_make(space, system, true, &by_first));
    GC_TAKE(space, smallest, system->site_count);
    GC_TAKE(space, is_kept, system->set_count);
    memset(smallest, INT8_MAX, (size_t)system->site_count);
    for (int32_t set = 0; set < system->set_count; set++) {
        int32_t first = gc_members(system, set)[0], size = gc_member_count(system, set);
        if (size < smallest[first]) smallest[first] = (int8_t)size;
    }
    for (int32_t set = 0; set < system->set_count; set++) {
        uint64_t work = (uint64_t)gc_member_count(system, set);
        is_kept[set] = !is_redundant(system, &by_first, smallest, set, &work);
        GC_TRY(gc_workspace_spend(space, work));
    }
    gc_incidence_release(space, &by_first);
    gc_workspace_release(space, smallest);
    GC_TRY(keep_sets(space, system, is_kept));
    gc_workspace_release(space, is_kept);
    return GRIDCERT_OK;
}

/* A system under construction, from a board or a panel. */
typedef struct laying {
    const gridcert_board *board;
    gridcert_window window;
    int32_t *fates; /* By cell of the window. */
    gc_system *system;
    size_t set_room, member_room;
} laying;

static gridcert_status lay_sites(gc_workspace *space, laying *self, int64_t *required) {
    const gridcert_window window = self->window;
    gc_system *system = self->system;
    GC_TAKE(space, self->fates, window.rows * window.columns);
    GC_TAKE(space, system->sites, window.rows * window.columns);
    int32_t *fate = self->fates;
    *required = 0;
    for (int64_t row = window.row; row < window.row + window.rows; row++)
        for (int64_t column = window.column; column < window.column + window.columns; column++) {
            char cell = gc_board_cell(self->board, row, column);
            *required += cell == GC_X;
            *fate++ = cell == GC_FREE ? system->site_count : GC_FATE_X;
            if (cell == GC_FREE)
                system->sites[system->site_count++] = (gc_site){(int32_t)row, (int32_t)column, 1};
            GC_TRY(gc_workspace_spend(space, WORK_PER_MARK));
        }
    GC_RESIZE(space, system->sites, system->sites, system->site_count);
    return GRIDCERT_OK;
}

static gridcert_status make_room_for_set(gc_workspace *space, laying *self) {
    gc_system *system = self->system;
    if ((size_t)system->set_count + 2 > self->set_room) {
        self->set_room += self->set_room / 2;
        GC_RESIZE(space, system->starts, system->starts, self->set_room);
    }
    size_t needed = (size_t)system->starts[system->set_count] + GRIDCERT_MAX_PATTERN_MARKS;
    if (needed > MOST_MEMBERS)
        return gc_stop(&space->meter.budget, GC_CAUSE_EFFORT, space->error,
                       "the board has more forbidden sets than the DP takes");
    if (needed > self->member_room) {
        self->member_room += self->member_room / 2;
        GC_RESIZE(space, system->members, system->members, self->member_room);
    }
    return GRIDCERT_OK;
}

static gridcert_status lay_set(gc_workspace *space, laying *self, const gc_set *set) {
    GC_TRY(make_room_for_set(space, self));
    gc_system *system = self->system;
    const gridcert_window window = self->window;
    int64_t length = self->board->length;
    int32_t end = system->starts[system->set_count];
    for (int k = 0; k < set->size; k++) {
        int64_t place = set->cells[k] - window.row * length - window.column;
        if (window.columns < length) place = place / length * window.columns + place % length;
        if (self->fates[place] != GC_FATE_X) system->members[end++] = self->fates[place];
    }
    if (end == system->starts[system->set_count])
        return gc_fail(space->error, GRIDCERT_BAD_INPUT, "the puzzle has no legal board");
    system->starts[++system->set_count] = end;
    return GRIDCERT_OK;
}

static bool lies_in(gridcert_window panel, const gc_pattern *pattern, int64_t row, int64_t column) {
    int64_t top = row - pattern->marks[pattern->anchor].row - panel.row;
    int64_t left = column - pattern->marks[pattern->anchor].column - panel.column;
    return top >= 0 && top + pattern->rows <= panel.rows && left >= 0 &&
           left + pattern->columns <= panel.columns;
}

gridcert_status gc_system_lay(gc_workspace *space, const gridcert_board *board,
                              const gridcert_window *panel, gc_system *system, int64_t *required) {
    const gridcert_window window =
        panel ? *panel : (gridcert_window){0, 0, board->height, board->length};
    assert(window.rows * window.columns <= GRIDCERT_MAX_CELLS);
    *system = (gc_system){.length = (int32_t)board->length,
                          .height = (int32_t)board->height,
                          .wrap = panel ? GRIDCERT_WRAP_NONE : board->wrap};
    laying self = {board, window, NULL, system, FIRST_ROOM, FIRST_ROOM};
    GC_TRY(lay_sites(space, &self, required));
    GC_TAKE(space, system->starts, self.set_room);
    GC_TAKE(space, system->members, self.member_room);
    for (int64_t row = window.row; row < window.row + window.rows; row++)
        for (int64_t column = window.column; column < window.column + window.columns; column++)
            for (size_t k = 0; k < board->rule->pattern_count; k++) {
                const gc_pattern *pattern = &board->rule->patterns[k];
                gc_set set;
                GC_TRY(gc_workspace_spend(space, WORK_PER_MARK));
                if (panel && !lies_in(window, pattern, row, column)) continue;
                if (!gc_set_at(board, pattern, row, column, &set)) continue;
                GC_TRY(gc_workspace_spend(space, (uint64_t)pattern->mark_count * WORK_PER_MARK));
                GC_TRY(lay_set(space, &self, &set));
            }
    gc_workspace_release(space, self.fates);
    return minimise(space, system);
}

/* Writes what is left of a set, rising and without repeats. Returns its size: 0 if it is gone. */
static int32_t derive_set(const gc_system *from, int32_t set, const int32_t *fates, int32_t *left) {
    int32_t size = 0;
    for (int32_t k = 0; k < gc_member_count(from, set); k++) {
        int32_t fate = fates[gc_members(from, set)[k]], place = size;
        if (fate == GC_FATE_EMPTY) return 0;
        while (place > 0 && left[place - 1] > fate) place--;
        if (fate == GC_FATE_X || (place > 0 && left[place - 1] == fate)) continue;
        for (int32_t moved = size++; moved > place; moved--) left[moved] = left[moved - 1];
        left[place] = fate;
    }
    assert(size > 0);
    return size;
}

gridcert_status gc_system_derive(gc_workspace *space, const gc_system *from, const int32_t *fates,
                                 int32_t site_count, gc_system *system) {
    *system = (gc_system){from->length, from->height, from->wrap, .site_count = site_count};
    GC_TAKE(space, system->sites, site_count);
    GC_TAKE(space, system->starts, from->set_count + 1);
    GC_TAKE(space, system->members, from->starts[from->set_count]);
    for (int32_t site = from->site_count - 1; site >= 0; site--) {
        if (fates[site] < 0) continue;
        gc_site merged = from->sites[site];
        merged.worth += system->sites[fates[site]].worth;
        system->sites[fates[site]] = merged;
    }
    for (int32_t set = 0, end = 0; set < from->set_count; set++) {
        int32_t size = derive_set(from, set, fates, system->members + end);
        end += size;
        if (size) system->starts[++system->set_count] = end;
        GC_TRY(gc_workspace_spend(space, (uint64_t)gc_member_count(from, set) * WORK_PER_MEMBER));
    }
    return minimise(space, system);
}

void gc_system_release(gc_workspace *space, gc_system *system) {
    gc_workspace_release(space, system->sites);
    gc_workspace_release(space, system->starts);
    gc_workspace_release(space, system->members);
}
