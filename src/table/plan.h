/* Which boards a table needs, and what is known of each. */
#ifndef GC_TABLE_PLAN_H
#define GC_TABLE_PLAN_H

#include <gridcert/table.h>

enum { GC_ENTRY_NAME_SIZE = 64 };

/** A board, which serves the rows l,h and h,l. */
typedef struct gc_entry {
    int64_t length, height; /**< length >= height. */
    int64_t lower, upper;
    const char *rule; /**< trivial, dp, sat, ilp or theorem; NULL while there is no certificate. */
} gc_entry;

typedef struct gc_plan {
    gridcert_table_spec spec; /**< With no default left as 0. */
    gridcert_method method;
    gc_entry *entries; /**< Those of the spec's shard, smallest first. The owner frees them. */
    size_t count;
} gc_plan;

/** Fills in the defaults of `plan->spec`, and refuses one that is out of range. */
gridcert_status gc_plan_validate(gc_plan *plan, gridcert_error *error);

/** Lists the entries of a valid plan. */
gridcert_status gc_plan_list(gc_plan *plan, gridcert_error *error);

/** The entry for a board, either way round, or NULL if the plan has none. */
gc_entry *gc_plan_find(const gc_plan *plan, int64_t length, int64_t height);

/** The entry for a row, or NULL if it is outside the ranges or in another shard. */
const gc_entry *gc_plan_row(const gc_plan *plan, int64_t length, int64_t height);

/** Counts the boards, the rows and the undecided rows. */
gridcert_table_summary gc_plan_summary(const gc_plan *plan);

bool gc_plan_cites_theorem(const gc_plan *plan);

/** The `method` column: the one method asked for, or else what the certificate rests on. */
const char *gc_plan_method_of(const gc_plan *plan, const gc_entry *entry);

/** Whether a certificate with this rule may stand in the table. */
bool gc_plan_admits(const gc_plan *plan, const char *rule);

/** The path of an entry's certificate, relative to the table. */
const char *gc_plan_name_of(const gc_plan *plan, const gc_entry *entry,
                            char name[GC_ENTRY_NAME_SIZE]);

/** The entry whose certificate has this path, or NULL. */
const gc_entry *gc_plan_named(const gc_plan *plan, const char *name);

static inline bool gc_entry_is_optimal(const gc_entry *entry) {
    return entry->rule && entry->lower == entry->upper;
}

/** Whether `entry`, which has a certificate, leaves less open than `other`. */
static inline bool gc_entry_improves(const gc_entry *entry, const gc_entry *other) {
    return !other->rule || entry->upper - entry->lower < other->upper - other->lower;
}

#endif
