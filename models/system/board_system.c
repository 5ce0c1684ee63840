#include "models/system/board_system.h"

#include "models/base/array.h"
#include "models/system/constraints.h"

#include <string.h>

enum { CONSTRAINTS_PER_POLL = 4096, MEMBERS_PER_POLL = 1 << 14 };

/* A system that grows. */
typedef struct listing {
    bool has_weights, is_broken;
    const gc_budget *budget;
    gridcert_error *error;
    GC_ARRAY(int32_t) starts, members, weights;
    GC_ARRAY(gc_range) barred;
    size_t polled_at;
} listing;

static gridcert_status poll_growth(listing *self) {
    if (self->members.count - self->polled_at < MEMBERS_PER_POLL) return GRIDCERT_OK;
    self->polled_at = self->members.count;
    GC_TRY(gc_budget_poll(self->budget, self->error));
    const uint64_t bytes =
        (self->starts.capacity + self->members.capacity + self->weights.capacity) *
            sizeof(int32_t) +
        self->barred.capacity * sizeof(gc_range);
    /* While the list grows, its old block is held too. */
    return gc_budget_afford(self->budget, bytes + bytes / 2, "the list of constraints",
                            self->error);
}

static gridcert_status append(void *context, gc_constraint *constraint) {
    listing *self = context;
    const size_t size = (size_t)constraint->size;
    if (!GC_RESERVE(&self->members, size) ||
        !GC_PUSH(&self->starts, (int32_t)(self->members.count + size)))
        return gc_out_of_memory(self->error);
    if (self->has_weights &&
        (!GC_RESERVE(&self->weights, size) || !GC_PUSH(&self->barred, constraint->barred)))
        return gc_out_of_memory(self->error);
    for (size_t k = 0; k < size; k++) {
        self->members.items[self->members.count++] = constraint->literals[k].site;
        if (self->has_weights)
            self->weights.items[self->weights.count++] = constraint->literals[k].weight;
    }
    self->is_broken |= size == 0;
    return poll_growth(self);
}

static gridcert_status begin(listing *self, gc_system *system, gridcert_window window) {
    *system = (gc_system){(int32_t)window.columns, (int32_t)window.rows,
                          .site_count = (int32_t)gc_cells_in(window)};
    system->sites = malloc((size_t)system->site_count * sizeof *system->sites);
    if (!system->sites || !GC_PUSH(&self->starts, 0) || !GC_RESERVE(&self->members, 1) ||
        (self->has_weights && !GC_RESERVE(&self->weights, 1)))
        return gc_out_of_memory(self->error);
    return GRIDCERT_OK;
}

static void hand_over(const listing *self, gc_system *system) {
    system->constraint_count = self->starts.count ? (int32_t)self->starts.count - 1 : 0;
    system->starts = self->starts.items;
    system->members = self->members.items;
    system->weights = self->weights.items;
    system->barred = self->barred.items;
    system->is_broken = self->is_broken;
}

gridcert_status gc_board_system_lay(gc_system *system, const gridcert_board *board,
                                    const gc_budget *budget, gridcert_error *error) {
    listing self = {board->rule->is_general, .budget = budget, .error = error};
    gc_budget uncounted = *budget;
    uncounted.coroutine = NULL;
    gc_workspace space;
    gc_workspace_open(&space, &uncounted, error);
    gridcert_status status = begin(&self, system, gc_whole_window(board));
    for (int32_t site = 0; !status && site < system->site_count; site++)
        system->sites[site] = gc_site_for(board, site);
    if (!status) status = gc_lay_constraints(&space, board, append, &self);
    gc_workspace_close(&space);
    hand_over(&self, system);
    return status;
}

/* Appends the constraints that lie in the window. `room` has a literal for each of its cells. */
static gridcert_status append_within(listing *self, const gc_system *whole, gridcert_window window,
                                     gc_literal *room) {
    for (int32_t n = 0; n < whole->constraint_count; n++) {
        if ((n + 1) % CONSTRAINTS_PER_POLL == 0) GC_TRY(gc_budget_poll(self->budget, self->error));
        gc_constraint kept = {room, 0, gc_barred(whole, n)};
        for (; kept.size < gc_member_count(whole, n); kept.size++) {
            const int32_t member = gc_members(whole, n)[kept.size];
            const int32_t row = member / whole->length, column = member % whole->length;
            if (!gc_encloses(window, (gridcert_window){row, column, 1, 1})) break;
            const int64_t cell = (row - window.row) * window.columns + column - window.column;
            room[kept.size] = (gc_literal){(int32_t)cell, gc_weight(whole, n, kept.size)};
        }
        if (kept.size == gc_member_count(whole, n)) GC_TRY(append(self, &kept));
    }
    return GRIDCERT_OK;
}

gridcert_status gc_board_system_crop(gc_system *system, gridcert_window window,
                                     const gc_system *whole, gridcert_window outer,
                                     const gc_budget *budget, gridcert_error *error) {
    assert(gc_encloses(outer, window));
    window.row -= outer.row;
    window.column -= outer.column;
    listing self = {whole->weights != NULL, .budget = budget, .error = error};
    gc_literal *room = malloc((size_t)gc_cells_in(window) * sizeof *room);
    gridcert_status status = begin(&self, system, window);
    for (int32_t site = 0; !status && site < system->site_count; site++) {
        const int32_t row = site / system->length, column = site % system->length;
        const gc_site *there =
            &whole->sites[(window.row + row) * whole->length + window.column + column];
        system->sites[site] = (gc_site){row, column, there->worth, site};
    }
    if (!status)
        status = room ? append_within(&self, whole, window, room) : gc_out_of_memory(error);
    free(room);
    hand_over(&self, system);
    return status;
}

bool gc_board_system_equal(const gc_system *a, const gc_system *b) {
    if (a->constraint_count != b->constraint_count || !a->weights != !b->weights) return false;
    for (int32_t site = 0; site < a->site_count; site++)
        if (a->sites[site].worth != b->sites[site].worth) return false;
    if (!a->constraint_count) return true;
    const size_t count = (size_t)a->constraint_count, members = (size_t)a->starts[count];
    if (memcmp(a->starts, b->starts, (count + 1) * sizeof *a->starts) != 0 ||
        memcmp(a->members, b->members, members * sizeof *a->members) != 0)
        return false;
    return !a->weights || (memcmp(a->weights, b->weights, members * sizeof *a->weights) == 0 &&
                           memcmp(a->barred, b->barred, count * sizeof *a->barred) == 0);
}

uint64_t gc_board_system_bytes(const gc_system *system) {
    if (!system->starts) return 0;
    const uint64_t count = (uint64_t)system->constraint_count;
    const uint64_t members = (uint64_t)system->starts[count];
    const uint64_t weights = members * sizeof(int32_t) + count * sizeof(gc_range);
    return (uint64_t)system->site_count * sizeof(gc_site) + (count + members) * sizeof(int32_t) +
           (system->weights ? weights : 0);
}

void gc_board_system_release(gc_system *system) {
    void *blocks[] = {system->sites, system->starts, system->members, system->weights,
                      system->barred};
    for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++) free(blocks[k]);
    *system = (gc_system){0};
}
