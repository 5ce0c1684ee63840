#include "verify/engines/parts/stored.h"

#include "verify/engines/parts/embed.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { WORK_PER_RECORD = 4000 };

/* Every shard settles for itself the parts that are tiny, or far smaller than the largest. */
enum { LEAST_SHARED_SITES = 8, MOST_SIZE_RATIO = 16, DECIMAL = 10 };

static void write_path(gc_buffer *key, const gc_part *part) {
    const gc_part *above = part->parent->parent;
    if (above) {
        write_path(key, above);
        gc_buffer_printf(key, "site %" PRId32 " %c ", above->split_site,
                         part->parent == above->cases[1] ? GC_X : GC_FREE);
    }
    gc_buffer_printf(key, "part %td ", part - part->parent->parts);
}

/* Names a record of a part: its `split`, its `filling` by a shard, or a `case` of its split. */
typedef struct record_name {
    const gc_part *part;
    const char *kind;
    int64_t number;
} record_name;

static gridcert_status write_key(const gc_parts_solver *solver, record_name name, gc_buffer *key) {
    write_path(key, name.part);
    gc_buffer_printf(key, "%s %" PRId64, name.kind, name.number);
    return key->failed ? gc_out_of_memory(solver->space.error) : GRIDCERT_OK;
}

static record_name name_of_case(const gc_proof_case *self) {
    const gc_part *part = self->parent;
    return (record_name){part, "case", 2 * (int64_t)part->split_site + (self == part->cases[1])};
}

/* Frees `record`. */
static gridcert_status put(const gc_parts_solver *solver, record_name name, gc_buffer *record) {
    gc_buffer key = {0};
    gridcert_status status = write_key(solver, name, &key);
    if (!status) status = gc_store_put(solver->shard->store, key.data, record, solver->space.error);
    gc_buffer_free(&key);
    gc_buffer_free(record);
    return status;
}

/* `text` is the workspace's, or NULL if there is no such record. */
static gridcert_status get(gc_parts_solver *solver, record_name name, char **text) {
    gc_workspace *space = &solver->space;
    const gc_budget budget = gc_workspace_budget(space);
    gc_buffer key = {0}, record = {0};
    *text = NULL;
    gridcert_status status = write_key(solver, name, &key);
    if (!status)
        status = gc_store_get(solver->shard->store, key.data, &budget, &record, space->error);
    if (!status && record.data) status = gc_solver_copy_text(solver, &record, text);
    gc_buffer_free(&key);
    gc_buffer_free(&record);
    return status;
}

gridcert_status gc_keep_split(gc_parts_solver *solver, const gc_part *part) {
    if (!solver->shard) return GRIDCERT_OK;
    gc_buffer record = {0};
    gc_buffer_printf(&record, "%" PRId32 "\n", part->split_site);
    return put(solver, (record_name){part, "split", 0}, &record);
}

gridcert_status gc_keep_filling(gc_parts_solver *solver, gc_part *part) {
    if (!solver->shard || !solver->shard->number || part->bounds.lower <= part->kept_lower)
        return GRIDCERT_OK;
    gc_buffer record = {0};
    for (int32_t site = 0; site < part->system.site_count; site++)
        gc_buffer_puts(&record, part->bounds.is_x[site] ? "X" : ".");
    part->kept_lower = part->bounds.lower;
    return put(solver, (record_name){part, "filling", solver->shard->number}, &record);
}

gridcert_status gc_keep_case(gc_parts_solver *solver, gc_proof_case *self) {
    if (!solver->shard || !self->is_stored || self->bounds.upper >= self->kept_upper)
        return GRIDCERT_OK;
    gc_buffer record = {0};
    gc_buffer_printf(&record, "%" PRId64 "\n", self->bounds.upper);
    gc_case_write(solver, self, &record);
    GC_TRY(put(solver, name_of_case(self), &record));
    self->kept_upper = self->bounds.upper;
    solver->shard->kept++;
    gc_budget_progress(&solver->space.meter.budget, "cases finished",
                       solver->shard->kept + solver->shard->reused, 0);
    return GRIDCERT_OK;
}

static gridcert_status offer_filling(gc_workspace *space, gc_part *part, const char *text) {
    const gc_system *system = &part->system;
    if (strlen(text) != (size_t)system->site_count) return GRIDCERT_OK;
    bool *is_x = NULL;
    GC_TAKE(space, is_x, system->site_count);
    for (int32_t site = 0; site < system->site_count; site++) is_x[site] = text[site] == GC_X;
    const int64_t lower =
        gc_system_allows(system, is_x) ? gc_system_worth(system, is_x) : GC_NO_BOARD;
    if (lower > part->kept_lower) part->kept_lower = lower;
    if (lower > part->bounds.lower) {
        part->bounds.lower = lower;
        memcpy(part->bounds.is_x, is_x, (size_t)system->site_count);
    }
    gc_workspace_release(space, is_x);
    return GRIDCERT_OK;
}

/* A merge needs every shard's fillings. One of many shards takes only its own, since asking for all
 * at each of the splits would cost the square of their number. */
static gridcert_status recall_fillings(gc_parts_solver *solver, gc_part *part) {
    const gc_shard *shard = solver->shard;
    const bool takes_all = !shard->number || shard->shards <= GC_FEW_SHARDS;
    const int64_t last = takes_all ? shard->shards : shard->number;
    for (int64_t other = takes_all ? 1 : shard->number; other <= last; other++) {
        GC_TRY(gc_workspace_spend(&solver->space, WORK_PER_RECORD));
        char *text = NULL;
        GC_TRY(get(solver, (record_name){part, "filling", other}, &text));
        if (text) GC_TRY(offer_filling(&solver->space, part, text));
        gc_workspace_release(&solver->space, text);
    }
    return GRIDCERT_OK;
}

static gridcert_status recall_case(gc_parts_solver *solver, gc_proof_case *self) {
    char *text = NULL, *end = NULL;
    GC_TRY(get(solver, name_of_case(self), &text));
    if (!text) return GRIDCERT_OK;
    int64_t upper = strtoll(text, &end, DECIMAL);
    if (*end != '\n' || upper < self->bounds.lower) return GRIDCERT_OK;
    self->written_proof = memmove(text, end + 1, strlen(end + 1) + 1);
    self->written_upper = self->kept_upper = upper;
    solver->shard->reused++;
    gc_case_gather(self);
    return GRIDCERT_OK;
}

static bool can_split(const gc_part *part) {
    return part->system.constraint_count && gc_member_count(&part->system, 0) > 1 &&
           part->parent->depth < GC_MOST_DEPTH;
}

gridcert_status gc_recall_split(gc_parts_solver *solver, gc_part *part) {
    if (!solver->shard || !can_split(part)) return GRIDCERT_OK;
    char *text = NULL;
    GC_TRY(get(solver, (record_name){part, "split", 0}, &text));
    int64_t site = text ? strtoll(text, NULL, DECIMAL) : -1;
    gc_workspace_release(&solver->space, text);
    if (site < 0 || site >= part->system.site_count) return GRIDCERT_OK;
    GC_TRY(recall_fillings(solver, part));
    GC_TRY(gc_part_split(solver, part, (int32_t)site));
    for (int side = 0; side < 2; side++) GC_TRY(recall_case(solver, part->cases[side]));
    gc_part_gather(part);
    return GRIDCERT_OK;
}

/* The sweep has the most states in the middle of a part, so that is where a split helps. */
static int32_t middle_site(const gc_system *system) {
    const gridcert_window extent = gc_system_extent(system);
    int32_t nearest = 0;
    int64_t least = INT64_MAX;
    for (int32_t site = 0; site < system->site_count; site++) {
        int64_t down = system->sites[site].row - extent.row - extent.rows / 2;
        int64_t across = system->sites[site].column - extent.column - extent.columns / 2;
        if (down * down + across * across >= least) continue;
        least = down * down + across * across;
        nearest = site;
    }
    return nearest;
}

/* Marks the parts to split, and returns their number. */
static int64_t choose_shared_parts(gc_proof_case *self) {
    int32_t largest = 0;
    for (int32_t k = 0; k < self->part_count; k++)
        if (can_split(&self->parts[k]) && self->parts[k].system.site_count > largest)
            largest = self->parts[k].system.site_count;
    int64_t count = 0;
    for (int32_t k = 0; k < self->part_count; k++) {
        gc_part *part = &self->parts[k];
        int32_t size = part->system.site_count;
        part->is_shared =
            can_split(part) && size >= LEAST_SHARED_SITES && size >= largest / MOST_SIZE_RATIO;
        count += part->is_shared;
    }
    return count;
}

static gridcert_status share_out(gc_parts_solver *solver, gc_proof_case *self, int64_t wanted) {
    int64_t cases = wanted > 1 ? 2 * choose_shared_parts(self) : 0;
    self->is_stored = !cases && self->parent;
    if (self->is_stored) {
        self->number = solver->numbered++;
        return recall_case(solver, self);
    }
    for (int32_t k = 0; cases && k < self->part_count; k++) {
        gc_part *part = &self->parts[k];
        if (!part->is_shared) continue;
        GC_TRY(recall_fillings(solver, part));
        GC_TRY(gc_embed(&solver->space, &part->system));
        GC_TRY(gc_part_split(solver, part, middle_site(&part->system)));
        for (int side = 0; side < 2; side++)
            GC_TRY(share_out(solver, part->cases[side], (wanted + cases - 1) / cases));
        gc_part_gather(part);
    }
    gc_case_gather(self);
    return GRIDCERT_OK;
}

gridcert_status gc_share_out(gc_parts_solver *solver) {
    int64_t shards = solver->shard->shards;
    GC_TRY(share_out(solver, solver->root, shards > GC_FEW_SHARDS ? shards : GC_FEW_SHARDS));
    solver->is_shared_out = true;
    return GRIDCERT_OK;
}

bool gc_is_foreign(const gc_parts_solver *solver, const gc_proof_case *self) {
    return self->number >= 0 &&
           gc_shard_owner(solver->shard, self->number) != solver->shard->number;
}

static void report_case(const gc_parts_solver *solver, const gc_proof_case *self, int64_t enough) {
    gc_shard *shard = solver->shard;
    if (gc_bounds_suffice(&self->bounds, enough)) return;
    if (gc_is_foreign(solver, self)) {
        if (!shard->left++) shard->first_left = self->number;
        return;
    }
    for (int32_t k = 0; k < self->part_count; k++) {
        const gc_part *part = &self->parts[k];
        int64_t its_enough = enough - (self->bounds.upper - part->bounds.upper);
        if (part->bounds.lower > its_enough) its_enough = part->bounds.lower;
        if (part->bounds.upper <= its_enough) continue;
        if (!part->is_shared) shard->is_done = false;
        for (int side = 0; part->is_shared && part->cases[0] && side < 2; side++)
            report_case(solver, part->cases[side], its_enough);
    }
}

void gc_report_shares(const gc_parts_solver *solver) {
    solver->shard->left = 0;
    solver->shard->is_done = solver->is_shared_out;
    if (solver->is_shared_out) report_case(solver, solver->root, GC_NO_BOARD);
}
