/* The empty cells must hit every run, so this is a search for a small hitting set. It keeps one
 * cell too few empty, and swaps cells to break the runs that are left. A run that stays unbroken
 * gains weight, which drives the search out of local optima. */
#include "src/propose/window.h"

#include "models/board/runs.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CELLS = GC_MAX_WINDOW_CELLS, MAX_MEMBERS = 1 << 17, MAX_RUNS = 1 << 14, NONE = -1 };

typedef struct {
    int first, size; /* Its cells in the window, within `members`. */
    int empties, weight;
    int place; /* In `unbroken`. */
} run;

typedef struct {
    unsigned char *on_canvas; /* NULL if the cell is locked. */
    int first, degree;        /* Its runs, within `memberships`. */
    /* For an X, the weight of the runs that emptying it breaks. For an empty cell, the weight of
     * those that it alone breaks. */
    int stake;
    int64_t changed_at;
    bool empty;
    int place; /* In `empties`. */
} cell;

struct gc_window {
    int cell_count, run_count, member_count, empty_count, unbroken_count;
    cell cells[MAX_CELLS];
    int empties[MAX_CELLS];
    run runs[MAX_RUNS];
    int unbroken[MAX_RUNS];
    int16_t members[MAX_MEMBERS], memberships[MAX_MEMBERS];
};

gc_window *gc_window_new(void) {
    return malloc(sizeof(gc_window));
}

/* Adds the run from this cell, unless a cell that will not change breaks it. False if full. */
static bool add_run(gc_window *self, const gc_canvas *canvas, gc_region region, int64_t row,
                    int64_t column, gc_direction direction) {
    const gridcert_board *board = canvas->board;
    if (self->run_count == MAX_RUNS || self->member_count + board->rule->run > MAX_MEMBERS)
        return false;
    run added = {.first = self->member_count, .weight = 1};
    for (int k = 0; k < board->rule->run; k++, row += direction.down, column += direction.right) {
        unsigned char value = canvas->cells[row * canvas->stride + column];
        int64_t r = row - region.row, c = column - region.column;
        if (r >= 0 && c >= 0 && r < region.rows && c < region.columns && !(value & GC_LOCKED))
            self->members[added.first + added.size++] = (int16_t)(r * region.columns + c);
        else if (!(value & GC_MARKED))
            return true;
    }
    for (int k = 0; k < added.size; k++) self->cells[self->members[added.first + k]].degree++;
    self->member_count += added.size;
    self->runs[self->run_count++] = added;
    return true;
}

static bool collect_runs(gc_window *self, const gc_canvas *canvas, gc_region region) {
    const gridcert_board *board = canvas->board;
    int64_t reach = board->rule->run - 1;
    for (int64_t row = region.row > reach ? region.row - reach : 0; row < region.row + region.rows;
         row++)
        for (int64_t column = region.column > reach ? region.column - reach : 0;
             column < region.column + region.columns + reach && column < board->length; column++)
            for (int d = 0; d < GC_DIRECTIONS; d++)
                if (!add_run(self, canvas, region, row, column, gc_directions[d])) return false;
    return true;
}

/* Links the cells to their runs, in the state where every cell holds an X. */
static void link_cells(gc_window *self) {
    for (int k = 0, first = 0; k < self->cell_count; k++) {
        self->cells[k].first = first;
        first += self->cells[k].degree;
    }
    for (int r = 0; r < self->run_count; r++) {
        run *line = &self->runs[r];
        self->unbroken[line->place = r] = r;
        for (int k = 0; k < line->size; k++) {
            cell *member = &self->cells[self->members[line->first + k]];
            self->memberships[member->first + member->stake++] = (int16_t)r;
        }
    }
    self->unbroken_count = self->run_count;
}

/* Changes the stakes of those cells of a run, `except` one, that are empty or else hold an X. */
static void add_stakes(gc_window *self, const run *line, int except, bool empty, int change) {
    for (int k = 0; k < line->size; k++) {
        int index = self->members[line->first + k];
        self->cells[index].stake += (index != except && self->cells[index].empty == empty) * change;
    }
}

static void empty_cell(gc_window *self, int index, int64_t step) {
    cell *changed = &self->cells[index];
    changed->empty = true;
    changed->changed_at = step;
    self->empties[changed->place = self->empty_count++] = index;
    for (int k = 0; k < changed->degree; k++) {
        run *line = &self->runs[self->memberships[changed->first + k]];
        if (++line->empties <= 2) add_stakes(self, line, index, line->empties == 2, -line->weight);
        if (line->empties > 1) continue;
        int last = self->unbroken[--self->unbroken_count];
        self->unbroken[self->runs[last].place = line->place] = last;
    }
}

static void mark_cell(gc_window *self, int index, int64_t step) {
    cell *changed = &self->cells[index];
    changed->empty = false;
    changed->changed_at = step;
    int last = self->empties[--self->empty_count];
    self->empties[self->cells[last].place = changed->place] = last;
    for (int k = 0; k < changed->degree; k++) {
        int r = self->memberships[changed->first + k];
        run *line = &self->runs[r];
        if (--line->empties <= 1) add_stakes(self, line, index, line->empties == 1, line->weight);
        if (!line->empties) self->unbroken[line->place = self->unbroken_count++] = r;
    }
}

/* The empty cell with least at stake; of equals, the one that has waited longest. */
static int cheapest_empty(const gc_window *self, int barred) {
    int chosen = NONE;
    int64_t least = INT64_MAX;
    for (int k = 0; k < self->empty_count; k++) {
        const cell *candidate = &self->cells[self->empties[k]];
        int64_t key = ((int64_t)candidate->stake << 32) + candidate->changed_at;
        if (key < least && self->empties[k] != barred) least = key, chosen = self->empties[k];
    }
    return chosen == NONE ? barred : chosen;
}

static int best_breaker(const gc_window *self, const run *line, int barred) {
    int chosen = barred;
    int64_t most = INT64_MIN;
    for (int k = 0; k < line->size; k++) {
        int index = self->members[line->first + k];
        int64_t key = ((int64_t)self->cells[index].stake << 32) - self->cells[index].changed_at;
        if (key > most && index != barred) most = key, chosen = index;
    }
    return chosen;
}

static void search(gc_window *self, gc_canvas *canvas, int64_t steps, gc_random *random) {
    int emptied = NONE;
    for (int64_t step = 1; step <= steps; step++) {
        while (!self->unbroken_count) {
            for (cell *at = self->cells; at < self->cells + self->cell_count; at++)
                if (at->on_canvas) gc_canvas_set(canvas, at->on_canvas, !at->empty);
            if (!self->empty_count) return;
            mark_cell(self, cheapest_empty(self, NONE), step);
        }
        if (!self->empty_count) return;
        int marked = cheapest_empty(self, emptied);
        mark_cell(self, marked, step);
        if (!self->unbroken_count) continue;
        int target = self->unbroken[gc_random_below(random, (uint64_t)self->unbroken_count)];
        emptied = best_breaker(self, &self->runs[target], marked);
        empty_cell(self, emptied, step);
        for (int k = 0; k < self->unbroken_count; k++) {
            run *line = &self->runs[self->unbroken[k]];
            line->weight++;
            add_stakes(self, line, NONE, false, 1);
        }
    }
}

void gc_window_repair(gc_window *window, gc_canvas *canvas, gc_region region, int64_t steps,
                      gc_random *random) {
    memset(window, 0, offsetof(gc_window, empties));
    for (int64_t row = region.row; row < region.row + region.rows; row++)
        for (int64_t column = region.column; column < region.column + region.columns; column++) {
            unsigned char *value = canvas->cells + row * canvas->stride + column;
            window->cells[window->cell_count++].on_canvas = *value & GC_LOCKED ? NULL : value;
        }
    if (!collect_runs(window, canvas, region)) return;
    link_cells(window);
    for (int k = 0; k < window->cell_count; k++)
        if (window->cells[k].on_canvas && !*window->cells[k].on_canvas) empty_cell(window, k, 0);
    search(window, canvas, steps, random);
}
