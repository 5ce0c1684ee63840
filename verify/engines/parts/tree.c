#include "verify/engines/parts/tree.h"

#include <string.h>

/* WORK_OF_FILL is about what gc_order_by_fill takes for a site, so no cheaper tree needs it. */
enum { WORK_PER_RANK = 150, WORK_PER_ENTRY = 3, WORK_OF_FILL = 4000 };

/* A scope as it is gathered. It has overflowed once its size is past the most. */
typedef struct gathering {
    int32_t rank, size;
    int32_t ranks[GC_TREE_MOST_WIDTH + 1];
} gathering;

static void gather(gathering *scope, int32_t rank) {
    if (rank == scope->rank || scope->size > GC_TREE_MOST_WIDTH) return;
    int32_t place = scope->size;
    while (place > 0 && scope->ranks[place - 1] > rank) place--;
    if (place > 0 && scope->ranks[place - 1] == rank) return;
    for (int32_t k = scope->size++; k > place; k--) scope->ranks[k] = scope->ranks[k - 1];
    scope->ranks[place] = rank;
}

static gridcert_status hang_constraints(gc_workspace *space, const gc_system *system,
                                        gc_tree *tree) {
    GC_TAKE(space, tree->ranks, system->site_count);
    GC_TAKE(space, tree->first_constraint, system->site_count);
    GC_TAKE(space, tree->next_constraint, system->constraint_count);
    for (int32_t rank = 0; rank < system->site_count; rank++) {
        tree->ranks[tree->order[rank]] = rank;
        tree->first_constraint[rank] = GC_TREE_NONE;
    }
    for (int32_t constraint = 0; constraint < system->constraint_count; constraint++) {
        int32_t first = INT32_MAX;
        for (int32_t k = 0; k < gc_member_count(system, constraint); k++) {
            int32_t rank = tree->ranks[gc_members(system, constraint)[k]];
            if (rank < first) first = rank;
        }
        tree->next_constraint[constraint] = tree->first_constraint[first];
        tree->first_constraint[first] = constraint;
        GC_TRY(gc_workspace_spend(space, (uint64_t)gc_member_count(system, constraint)));
    }
    return GRIDCERT_OK;
}

static gathering gather_scope(const gc_system *system, const gc_tree *tree, int32_t rank) {
    gathering scope = {.rank = rank};
    for (int32_t child = tree->first_child[rank]; child != GC_TREE_NONE;
         child = tree->next_sibling[child])
        for (int32_t k = 0; k < gc_scope_size(tree, child); k++)
            gather(&scope, gc_scope(tree, child)[k]);
    for (int32_t constraint = tree->first_constraint[rank]; constraint != GC_TREE_NONE;
         constraint = tree->next_constraint[constraint])
        for (int32_t k = 0; k < gc_member_count(system, constraint); k++)
            gather(&scope, tree->ranks[gc_members(system, constraint)[k]]);
    return scope;
}

/* `held` is the entries of the tables that wait for their parents. */
static void add_costs(const gc_system *system, gc_tree *tree, int32_t rank, uint64_t *held) {
    uint64_t entries = UINT64_C(1) << gc_scope_size(tree, rank);
    if (gc_scope_size(tree, rank) > tree->width) tree->width = gc_scope_size(tree, rank);
    tree->entries += entries;
    tree->work += WORK_PER_RANK + entries * WORK_PER_ENTRY;
    for (int32_t n = tree->first_constraint[rank]; n != GC_TREE_NONE; n = tree->next_constraint[n])
        tree->work += gc_is_set(system, n) ? 0 : 2 * entries;
    *held += entries;
    if (*held > tree->peak_entries) tree->peak_entries = *held;
    for (int32_t child = tree->first_child[rank]; child != GC_TREE_NONE;
         child = tree->next_sibling[child]) {
        tree->work += entries;
        *held -= UINT64_C(1) << gc_scope_size(tree, child);
    }
}

/* Completes a tree that has its order, or releases it if it is too wide. */
static gridcert_status grow_tree(gc_workspace *space, const gc_system *system, gc_tree *tree) {
    GC_TRY(hang_constraints(space, system, tree));
    GC_TAKE(space, tree->scope_starts, system->site_count + 1);
    GC_TAKE(space, tree->first_child, system->site_count);
    GC_TAKE(space, tree->next_sibling, system->site_count);
    for (int32_t rank = 0; rank < system->site_count; rank++)
        tree->first_child[rank] = GC_TREE_NONE;
    uint64_t held = 0;
    size_t room = 0;
    for (int32_t rank = 0; rank < system->site_count; rank++) {
        GC_TRY(gc_workspace_spend(space, WORK_PER_RANK));
        const gathering scope = gather_scope(system, tree, rank);
        if (scope.size > GC_TREE_MOST_WIDTH) {
            gc_tree_release(space, tree);
            return GRIDCERT_OK;
        }
        int32_t start = tree->scope_starts[rank];
        if ((size_t)start + GC_TREE_MOST_WIDTH > room) {
            room += room / 2 + (size_t)system->site_count + GC_TREE_MOST_WIDTH;
            GC_RESIZE(space, tree->scopes, tree->scopes, room);
        }
        memcpy(tree->scopes + start, scope.ranks, (size_t)scope.size * sizeof *scope.ranks);
        tree->scope_starts[rank + 1] = start + scope.size;
        add_costs(system, tree, rank, &held);
        if (!scope.size) continue;
        tree->next_sibling[rank] = tree->first_child[scope.ranks[0]];
        tree->first_child[scope.ranks[0]] = rank;
    }
    return GRIDCERT_OK;
}

/* The sites are in reading order, so a stable sort by column gives the other order. */
static gridcert_status order_along(gc_workspace *space, const gc_system *system, int32_t *order) {
    const gridcert_window extent = gc_system_extent(system);
    if (extent.columns <= extent.rows || extent.columns > system->site_count) {
        for (int32_t site = 0; site < system->site_count; site++) order[site] = site;
        return GRIDCERT_OK;
    }
    int32_t *ends = NULL;
    GC_TAKE(space, ends, extent.columns);
    for (int32_t site = 0; site < system->site_count; site++)
        ends[system->sites[site].column - extent.column]++;
    for (int64_t column = 1; column < extent.columns; column++) ends[column] += ends[column - 1];
    for (int32_t site = system->site_count - 1; site >= 0; site--)
        order[--ends[system->sites[site].column - extent.column]] = site;
    gc_workspace_release(space, ends);
    return GRIDCERT_OK;
}

static gridcert_status grow_along(gc_workspace *space, const gc_system *system, gc_tree *tree) {
    GC_TAKE(space, tree->order, system->site_count);
    GC_TRY(order_along(space, system, tree->order));
    return grow_tree(space, system, tree);
}

static bool is_cheap(const gc_system *system, const gc_tree *tree) {
    return tree->order && tree->work <= (uint64_t)system->site_count * WORK_OF_FILL;
}

gridcert_status gc_tree_find_cheap(gc_workspace *space, const gc_system *system, gc_tree *tree) {
    gc_tree along = {0};
    GC_TRY(grow_along(space, system, &along));
    if (!is_cheap(system, &along)) gc_tree_release(space, &along);
    *tree = along;
    return GRIDCERT_OK;
}

gridcert_status gc_tree_find(gc_workspace *space, const gc_system *system, gc_tree *tree) {
    gc_tree along = {0}, by_fill = {0};
    GC_TRY(grow_along(space, system, &along));
    if (is_cheap(system, &along)) {
        *tree = along;
        return GRIDCERT_OK;
    }

    bool found = false;
    int32_t most_width = along.order ? along.width : GC_TREE_MOST_WIDTH;
    GC_TAKE(space, by_fill.order, system->site_count);
    GC_TRY(gc_order_by_fill(space, system, most_width, by_fill.order, &found));
    if (found) GC_TRY(grow_tree(space, system, &by_fill));
    bool is_cheaper = found && (!along.order || by_fill.work < along.work);
    *tree = is_cheaper ? by_fill : along;
    gc_tree_release(space, is_cheaper ? &along : &by_fill);
    return GRIDCERT_OK;
}

void gc_tree_release(gc_workspace *space, gc_tree *tree) {
    int32_t *blocks[] = {
        tree->order,       tree->ranks,        tree->scope_starts,     tree->scopes,
        tree->first_child, tree->next_sibling, tree->first_constraint, tree->next_constraint};
    for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++)
        gc_workspace_release(space, blocks[k]);
    *tree = (gc_tree){0};
}
