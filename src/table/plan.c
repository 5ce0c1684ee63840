#include "src/table/plan.h"

#include "models/support/error.h"

#include <gridcert/prove.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char name_prefix[] = "certificates/";

static int64_t size_of(gridcert_range range) {
    return range.last - range.first + 1;
}

static bool is_valid(gridcert_range range) {
    return 1 <= range.first && range.first <= range.last && range.last <= INT32_MAX;
}

static bool has_row(const gridcert_table_spec *spec, int64_t length, int64_t height) {
    return spec->length.first <= length && length <= spec->length.last &&
           spec->height.first <= height && height <= spec->height.last;
}

gridcert_status gc_plan_validate(gc_plan *plan, gridcert_error *error) {
    gridcert_table_spec *spec = &plan->spec;
    if (!spec->run) spec->run = GRIDCERT_DEFAULT_RUN;
    if (!spec->shard && !spec->shards) spec->shard = spec->shards = 1;
    if (!is_valid(spec->length) || !is_valid(spec->height))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a range must rise, within 1..%d", INT32_MAX);
    int64_t rows = size_of(spec->length) * size_of(spec->height);
    if (rows > GRIDCERT_TABLE_MAX_ROWS)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the table would have %" PRId64 " rows, past the limit of %d", rows,
                       GRIDCERT_TABLE_MAX_ROWS);
    if (spec->shard < 1 || spec->shard > spec->shards || spec->shards > GRIDCERT_TABLE_MAX_ROWS)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no shard %" PRId64 "/%" PRId64,
                       spec->shard, spec->shards);
    if (plan->method == GRIDCERT_METHOD_THEOREM && spec->run != 3)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the theorem is about run 3, not run %d",
                       spec->run);
    if (spec->run < GRIDCERT_MIN_RUN || spec->run > GRIDCERT_MAX_RUN)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the run must be from %d to %d, not %d",
                       GRIDCERT_MIN_RUN, GRIDCERT_MAX_RUN, spec->run);
    bool may_cite = spec->run == 3 && (plan->method == GRIDCERT_METHOD_AUTO ||
                                       plan->method == GRIDCERT_METHOD_THEOREM);
    if (!may_cite && spec->length.last * spec->height.last > GRIDCERT_MAX_CELLS)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%" PRId64 "x%" PRId64 " is past the limit of %d cells for a certificate "
                       "that does not cite the theorem",
                       spec->length.last, spec->height.last, GRIDCERT_MAX_CELLS);
    return GRIDCERT_OK;
}

static gc_entry entry_for(int64_t length, int64_t height) {
    return (gc_entry){.length = length > height ? length : height,
                      .height = length > height ? height : length};
}

static int by_size(const void *left, const void *right) {
    const gc_entry *a = left, *b = right;
    int64_t order = a->length * a->height - b->length * b->height;
    if (!order) order = a->height - b->height;
    return (order > 0) - (order < 0);
}

gridcert_status gc_plan_list(gc_plan *plan, gridcert_error *error) {
    const gridcert_table_spec *spec = &plan->spec;
    size_t count = 0, rows = (size_t)(size_of(spec->length) * size_of(spec->height));
    plan->entries = malloc(rows * sizeof *plan->entries);
    if (!plan->entries) return gc_out_of_memory(error);
    for (int64_t length = spec->length.first; length <= spec->length.last; length++)
        for (int64_t height = spec->height.first; height <= spec->height.last; height++)
            if (length >= height || !has_row(spec, height, length))
                plan->entries[count++] = entry_for(length, height);

    /* Small boards come first, since they are the lemmas of larger ones. Dealing them out in that
     * order gives each shard its share of the hard ones. */
    qsort(plan->entries, count, sizeof *plan->entries, by_size);
    plan->count = 0;
    for (size_t k = (size_t)spec->shard - 1; k < count; k += (size_t)spec->shards)
        plan->entries[plan->count++] = plan->entries[k];
    return GRIDCERT_OK;
}

gc_entry *gc_plan_find(const gc_plan *plan, int64_t length, int64_t height) {
    gc_entry key = entry_for(length, height);
    return bsearch(&key, plan->entries, plan->count, sizeof key, by_size);
}

const gc_entry *gc_plan_row(const gc_plan *plan, int64_t length, int64_t height) {
    return has_row(&plan->spec, length, height) ? gc_plan_find(plan, length, height) : NULL;
}

gridcert_table_summary gc_plan_summary(const gc_plan *plan) {
    gridcert_table_summary summary = {.boards = plan->count};
    for (const gc_entry *entry = plan->entries; entry < plan->entries + plan->count; entry++) {
        bool both_ways = entry->length != entry->height &&
                         has_row(&plan->spec, entry->length, entry->height) &&
                         has_row(&plan->spec, entry->height, entry->length);
        size_t rows = both_ways ? 2 : 1;
        summary.rows += rows;
        if (!gc_entry_is_optimal(entry)) summary.undecided += rows;
    }
    return summary;
}

bool gc_plan_cites_theorem(const gc_plan *plan) {
    for (size_t k = 0; k < plan->count; k++)
        if (plan->entries[k].rule && strcmp(plan->entries[k].rule, "theorem") == 0) return true;
    return false;
}

static bool has_one_method(const gc_plan *plan) {
    return plan->method != GRIDCERT_METHOD_AUTO && plan->method != GRIDCERT_METHOD_ALL;
}

const char *gc_plan_method_of(const gc_plan *plan, const gc_entry *entry) {
    return has_one_method(plan) ? gridcert_method_name(plan->method) : entry->rule;
}

bool gc_plan_admits(const gc_plan *plan, const char *rule) {
    if (!has_one_method(plan) || strcmp(rule, "trivial") == 0) return true;
    return strcmp(rule, gridcert_method_name(plan->method)) == 0;
}

const char *gc_plan_name_of(const gc_plan *plan, const gc_entry *entry,
                            char name[GC_ENTRY_NAME_SIZE]) {
    snprintf(name, GC_ENTRY_NAME_SIZE, "%s%" PRId64 "x%" PRId64 "-run%d.cert", name_prefix,
             entry->length, entry->height, plan->spec.run);
    return name;
}

const gc_entry *gc_plan_named(const gc_plan *plan, const char *name) {
    if (strncmp(name, name_prefix, sizeof name_prefix - 1) != 0) return NULL;
    char *end, expected[GC_ENTRY_NAME_SIZE];
    int64_t length = strtoll(name + sizeof name_prefix - 1, &end, 10);
    int64_t height = *end == 'x' ? strtoll(end + 1, NULL, 10) : 0;
    if (!is_valid((gridcert_range){height, length})) return NULL;
    const gc_entry *entry = gc_plan_find(plan, length, height);
    return entry && strcmp(name, gc_plan_name_of(plan, entry, expected)) == 0 ? entry : NULL;
}
