#include "src/table/plan.h"

#include "src/solve/closer.h"

#include "models/encode/certificate.h"
#include "verify/engines/theorem/theorem.h"

#include <gridcert/prove.h>

#include <assert.h>
#include <inttypes.h>
#include <sha2.h>
#include <stdlib.h>
#include <string.h>

static int64_t size_of(gridcert_range range) {
    return range.last - range.first + 1;
}

static bool is_valid(gridcert_range range) {
    return 1 <= range.first && range.first <= range.last && range.last <= GRIDCERT_MAX_SIDE;
}

static bool is_within(gridcert_range range, int64_t side) {
    return range.first <= side && side <= range.last;
}

/* Transposing a cylinder gives one that wraps the other way, which is another table's puzzle. */
bool gc_plan_is_transposable(const gc_plan *plan) {
    bool wraps_alike = plan->wrap == GRIDCERT_WRAP_NONE || plan->wrap == GRIDCERT_WRAP_BOTH;
    return wraps_alike && gc_rule_keeps(plan->rule, GC_TRANSPOSE);
}

static bool has_one_method(const gc_plan *plan) {
    return plan->method != GRIDCERT_METHOD_AUTO && plan->method != GRIDCERT_METHOD_ALL;
}

static bool may_use_theorem(const gc_plan *plan) {
    return plan->method == GRIDCERT_METHOD_AUTO || plan->method == GRIDCERT_METHOD_THEOREM;
}

static gridcert_status validate_ranges(gc_plan *plan, gridcert_error *error) {
    gridcert_range *lengths = &plan->spec.length, *heights = &plan->spec.height;
    if (!is_valid(*lengths) || !is_valid(*heights))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a range must rise, within 1..%d",
                       GRIDCERT_MAX_SIDE);
    if (plan->is_squares) {
        if (lengths->first < heights->first) lengths->first = heights->first;
        if (lengths->last > heights->last) lengths->last = heights->last;
        *heights = *lengths;
        if (!is_valid(*lengths))
            return gc_fail(error, GRIDCERT_BAD_INPUT, "the ranges hold no square");
    }
    if (gc_plan_row_count(plan) <= GRIDCERT_TABLE_MAX_ROWS) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "the table would have %" PRId64 " rows, past the limit of %d",
                   gc_plan_row_count(plan), GRIDCERT_TABLE_MAX_ROWS);
}

static gridcert_status validate_method(const gc_plan *plan, gridcert_error *error) {
    if ((unsigned)plan->method > GRIDCERT_METHOD_ALL)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no method %d", (int)plan->method);
    bool counts = gc_plan_wants(plan, GC_TABLE_COUNTS);
    if (counts && plan->method != GRIDCERT_METHOD_AUTO && plan->method != GRIDCERT_METHOD_DP)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "only the method dp counts boards, not %s",
                       gridcert_method_name(plan->method));
    if (*plan->theorem_hash && (plan->wrap || !may_use_theorem(plan)))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a theorem serves only on a plane, and with the method auto or theorem");
    bool takes_any_size = !counts && may_use_theorem(plan);
    int64_t length = plan->spec.length.last, height = plan->spec.height.last;
    if (takes_any_size || length * height <= GRIDCERT_MAX_CELLS) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "%" PRId64 "x%" PRId64 " is past the limit of %d cells for %s", length, height,
                   GRIDCERT_MAX_CELLS, counts ? "a count" : "this method");
}

static gridcert_status validate_triangles(const gc_plan *plan, gridcert_error *error) {
    if (!plan->is_squares || plan->rule->lattice != GRIDCERT_LATTICE_HEX)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "triangles need one range, and hexagonal cells");
    if (plan->wrap) return gc_fail(error, GRIDCERT_BAD_INPUT, "a triangle does not wrap");
    return GRIDCERT_OK;
}

static gridcert_status validate_goal(const gc_plan *plan, gridcert_error *error) {
    char goal[GRIDCERT_GOAL_SIZE];
    if (gc_plan_wants(plan, GC_TABLE_BLANKS) && !gc_goals_equal(plan->rule->goal, GC_MOST_X))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--blanks is for the goal 'most X', not '%s'",
                       gc_goal_text(plan->rule->goal, goal));
    const gridcert_board largest = gc_plan_largest(plan);
    return gc_check_values_fit(&largest, error);
}

gridcert_status gc_plan_validate(gc_plan *plan, gridcert_error *error) {
    gridcert_table_spec *spec = &plan->spec;
    GC_TRY(validate_ranges(plan, error));
    if (plan->is_triangles) GC_TRY(validate_triangles(plan, error));
    GC_TRY(validate_goal(plan, error));
    if (!spec->shard && !spec->shards) spec->shard = spec->shards = 1;
    if (spec->shard < 1 || spec->shard > spec->shards || spec->shards > GRIDCERT_TABLE_MAX_ROWS)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no shard %" PRId64 "/%" PRId64,
                       spec->shard, spec->shards);
    return validate_method(plan, error);
}

int64_t gc_plan_row_count(const gc_plan *plan) {
    return size_of(plan->spec.length) * (plan->is_squares ? 1 : size_of(plan->spec.height));
}

void gc_plan_row_size(const gc_plan *plan, int64_t row, int64_t *length, int64_t *height) {
    assert(0 <= row && row < gc_plan_row_count(plan));
    int64_t heights = plan->is_squares ? 1 : size_of(plan->spec.height);
    *length = plan->spec.length.first + row / heights;
    *height = plan->is_squares ? *length : plan->spec.height.first + row % heights;
}

/* The inverse of gc_plan_row_size; -1 outside the ranges. */
static int64_t row_number(const gc_plan *plan, int64_t length, int64_t height) {
    const gridcert_table_spec *spec = &plan->spec;
    if (!is_within(spec->length, length) || !is_within(spec->height, height)) return -1;
    if (plan->is_squares) return length == height ? length - spec->length.first : -1;
    return (length - spec->length.first) * size_of(spec->height) + height - spec->height.first;
}

typedef struct {
    int32_t length, height;
} sides;

static int by_size(const void *left, const void *right) {
    const sides *a = left, *b = right;
    int64_t order = (int64_t)a->length * a->height - (int64_t)b->length * b->height;
    if (!order) order = a->height - b->height;
    return (order > 0) - (order < 0);
}

/* Returns the number of boards in all the shards. */
static size_t list_boards(const gc_plan *plan, sides *boards) {
    size_t count = 0;
    for (int64_t row = 0; row < gc_plan_row_count(plan); row++) {
        int64_t length, height;
        gc_plan_row_size(plan, row, &length, &height);
        if (length >= height || !gc_plan_is_transposable(plan))
            boards[count++] = (sides){(int32_t)length, (int32_t)height};
        else if (row_number(plan, height, length) < 0)
            boards[count++] = (sides){(int32_t)height, (int32_t)length};
    }
    return count;
}

static void add_entry(gc_plan *plan, sides board) {
    gc_entry *entry = &plan->entries[plan->count++];
    *entry = (gc_entry){.length = board.length, .height = board.height};
    entry->known = (gc_finding){GRIDCERT_NO_VALUE, GRIDCERT_NO_VALUE, .method = "trivial"};
    int64_t row = row_number(plan, board.length, board.height);
    int64_t turned = row_number(plan, board.height, board.length);
    if (row >= 0) plan->rows[row] = entry;
    if (turned >= 0 && gc_plan_is_transposable(plan)) plan->rows[turned] = entry;
}

/* The rule's lines in the lowest version of a certificate that can state it. */
static const char *shortest_lines(const gc_plan *plan) {
    const char *lines = plan->rule_lines.data;
    return plan->rule->is_general ? lines : strstr(lines, "pattern");
}

/* Each puzzle has names of its own, so that none can replace a certificate of another. */
static gridcert_status name_puzzle(gc_plan *plan, gridcert_error *error) {
    char *name = plan->puzzle_name;
    int size = snprintf(name, GC_PUZZLE_NAME_SIZE, "run%d", plan->rule->run);
    if (!plan->rule->run) {
        gc_write_rule_lines(&plan->rule_lines, plan->rule, true);
        if (plan->rule_lines.failed) return gc_out_of_memory(error);
        const char *lines = shortest_lines(plan);
        char hash[SHA256_DIGEST_STRING_LENGTH];
        SHA256Data((const uint8_t *)lines, strlen(lines), hash);
        size = snprintf(name, GC_PUZZLE_NAME_SIZE, "rule-%.8s%s", hash,
                        plan->is_triangles ? "-triangle" : "");
    }
    if (plan->wrap)
        snprintf(name + size, GC_PUZZLE_NAME_SIZE - (size_t)size, "-wrap-%s",
                 gridcert_wrap_name(plan->wrap));
    return GRIDCERT_OK;
}

gridcert_status gc_plan_list(gc_plan *plan, gc_budget *budget, gridcert_error *error) {
    GC_TRY(name_puzzle(plan, error));
    size_t rows = (size_t)gc_plan_row_count(plan), shards = (size_t)plan->spec.shards;
    size_t most_entries = rows / shards + 1;
    uint64_t bytes = rows * sizeof(gc_entry *) + most_entries * sizeof(gc_entry);
    GC_TRY(gc_budget_afford(budget, bytes + rows * sizeof(sides), "the list of rows", error));
    budget->held += bytes + plan->rule_lines.size;
    sides *boards = malloc(rows * sizeof *boards);
    plan->rows = calloc(rows, sizeof(gc_entry *));
    plan->entries = malloc(most_entries * sizeof *plan->entries);
    if (!boards || !plan->rows || !plan->entries) {
        free(boards);
        return gc_out_of_memory(error);
    }
    /* Small boards come first, since they are the lemmas of larger ones. Dealing them out in that
     * order gives each shard its share of the hard ones. */
    size_t count = list_boards(plan, boards);
    qsort(boards, count, sizeof *boards, by_size);
    for (size_t k = (size_t)plan->spec.shard - 1; k < count; k += shards)
        add_entry(plan, boards[k]);
    free(boards);
    return GRIDCERT_OK;
}

void gc_plan_unlist(gc_plan *plan) {
    for (size_t k = 0; k < plan->count; k++) free(plan->entries[k].known.count);
    free(plan->entries);
    free((void *)plan->rows);
    gc_buffer_free(&plan->rule_lines);
    plan->entries = NULL;
    plan->rows = NULL;
    plan->count = 0;
}

void gc_plan_release(gc_plan *plan) {
    gc_plan_unlist(plan);
    gridcert_rule_free(plan->rule);
    plan->rule = NULL;
}

gc_entry *gc_plan_row(const gc_plan *plan, int64_t length, int64_t height) {
    int64_t row = row_number(plan, length, height);
    return row < 0 ? NULL : plan->rows[row];
}

gc_entry *gc_plan_find(const gc_plan *plan, int64_t length, int64_t height) {
    gc_entry *entry = gc_plan_row(plan, length, height);
    return entry || !gc_plan_is_transposable(plan) ? entry : gc_plan_row(plan, height, length);
}

gridcert_table_summary gc_plan_summary(const gc_plan *plan) {
    gridcert_table_summary summary = {0};
    for (size_t k = 0; k < plan->count; k++) {
        gc_basis basis = plan->entries[k].known.basis;
        if (basis == GC_BASIS_PROOF || basis == GC_BASIS_CITATION) summary.boards++;
    }
    for (int64_t row = 0; row < gc_plan_row_count(plan); row++) {
        if (!plan->rows[row]) continue;
        summary.rows++;
        if (!gc_entry_is_settled(plan, plan->rows[row])) summary.undecided++;
        if (gc_entry_is_infeasible(plan->rows[row])) summary.infeasible++;
    }
    return summary;
}

void gc_plan_name_theorem(gc_plan *plan) {
    memcpy(plan->theorem_hash, gridcert_theorem_describe(plan->theorem).sha256, CHECK_HASH_SIZE);
}

const gridcert_theorem *gc_plan_stored_theorem(const gc_plan *plan) {
    if (!may_use_theorem(plan) || plan->wrap) return NULL;
    return gridcert_theorem_for(NULL, plan->rule, plan->is_triangles);
}

bool gc_plan_is_cited_whole(const gc_plan *plan) {
    const gridcert_board board = gc_plan_rectangle(plan, 1, 1);
    return gc_is_cited_whole(&board);
}

bool gc_plan_has_basis(const gc_plan *plan, gc_basis basis) {
    for (size_t k = 0; k < plan->count; k++)
        if (plan->entries[k].known.basis == basis) return true;
    return false;
}

bool gc_plan_matches(const gc_plan *plan, const gc_plan *other) {
    return gridcert_rule_equal(plan->rule, other->rule) && plan->wrap == other->wrap &&
           plan->is_triangles == other->is_triangles && plan->method == other->method;
}

bool gc_plan_is_claimed(const gc_plan *plan, const gc_entry *entry, const check_report *report) {
    if (!report->proof || report->length != entry->length || report->height != entry->height)
        return false;
    if (report->outline != (plan->is_triangles ? CHECK_TRIANGLE : CHECK_RECTANGLE)) return false;
    if ((int)report->wrap != (int)plan->wrap || report->run != plan->rule->run) return false;
    return report->run || strcmp(report->rule, plan->rule_lines.data) == 0 ||
           strcmp(report->rule, shortest_lines(plan)) == 0;
}

const char *gc_plan_describe(const gc_plan *plan, char text[GC_ENTRY_NAME_SIZE]) {
    char rule[GC_PUZZLE_NAME_SIZE] = "the rule in its manifest";
    if (plan->rule->run) snprintf(rule, sizeof rule, "run %d", plan->rule->run);
    snprintf(text, GC_ENTRY_NAME_SIZE, "%s%s%s%s by method %s",
             plan->is_triangles ? "triangles under " : "", rule, plan->wrap ? " wrap " : "",
             plan->wrap ? gridcert_wrap_name(plan->wrap) : "", gridcert_method_name(plan->method));
    return text;
}

bool gc_plan_admits(const gc_plan *plan, const char *method) {
    if (!has_one_method(plan) || strcmp(method, "trivial") == 0) return true;
    return strcmp(method, gridcert_method_name(plan->method)) == 0;
}

const char *gc_plan_method_of(const gc_plan *plan, const gc_entry *entry) {
    return has_one_method(plan) ? gridcert_method_name(plan->method) : entry->known.method;
}

const char *gc_plan_name_of(const gc_plan *plan, const gc_entry *entry,
                            char name[GC_ENTRY_NAME_SIZE]) {
    snprintf(name, GC_ENTRY_NAME_SIZE, GC_CERTIFICATES_NAME "/%" PRId32 "x%" PRId32 "-%s.cert",
             entry->length, entry->height, plan->puzzle_name);
    return name;
}

gc_entry *gc_plan_named(const gc_plan *plan, const char *name) {
    const char *slash = strchr(name, '/');
    if (!slash) return NULL;
    char *end, expected[GC_ENTRY_NAME_SIZE];
    int64_t length = strtoll(slash + 1, &end, 10);
    int64_t height = *end == 'x' ? strtoll(end + 1, NULL, 10) : 0;
    gc_entry *entry = gc_plan_find(plan, length, height);
    return entry && strcmp(name, gc_plan_name_of(plan, entry, expected)) == 0 ? entry : NULL;
}

bool gc_entry_gains_from(const gc_entry *entry, const gc_finding *found) {
    const gc_finding *known = &entry->known;
    if (known->basis == GC_BASIS_NONE) return found->basis != GC_BASIS_NONE;
    if (found->count && !known->count) return true;
    return gc_is_closer((gc_value_range){found->lower, found->upper},
                        (gc_value_range){known->lower, known->upper});
}

void gc_entry_take(gc_entry *entry, gc_finding *found) {
    free(entry->known.count);
    entry->known = *found;
    found->count = NULL;
}
