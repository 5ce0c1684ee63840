/* Which boards a table needs, and what is known of each. */
#ifndef GC_TABLE_PLAN_H
#define GC_TABLE_PLAN_H

#include "models/base/budget.h"
#include "models/base/buffer.h"
#include "models/puzzle/board.h"
#include "verify/check/check.h"

#include <gridcert/table.h>

enum { GC_ENTRY_NAME_SIZE = 96, GC_PUZZLE_NAME_SIZE = 40 };

#define GC_CERTIFICATES_NAME "certificates"
/** A plan keeps these among its formats, since a folder remembers them as it does those. */
enum { GC_TABLE_BLANKS = 1 << 16, GC_TABLE_COUNTS = 1 << 17 };

/** The formats for the OEIS, by the boards that they list. */
enum {
    GC_SQUARE_FORMATS = GRIDCERT_TABLE_BFILE | GRIDCERT_TABLE_DATA,
    GC_ANTIDIAGONAL_FORMATS = GRIDCERT_TABLE_ANTIDIAGONALS | GRIDCERT_TABLE_DATA_ANTIDIAGONALS
};

/** Reads "A..B", or "A" for A..A. The ends lie from 1 to 2,147,483,647. */
gridcert_status gc_range_parse(const char *text, gridcert_range *range, gridcert_error *error);

#define GC_THEOREM_NAME "theorem.cert"

/** What a row's bounds rest on. */
typedef enum gc_basis {
    GC_BASIS_NONE,     /**< Nothing: they are 0 and the number of cells, or both missing. */
    GC_BASIS_PROOF,    /**< The board's own certificate. */
    GC_BASIS_CITATION, /**< The board's own certificate, which cites the theorem. */
    GC_BASIS_THEOREM   /**< The folder's theorem, with no file for the board. */
} gc_basis;

typedef struct gc_finding {
    int64_t lower, upper; /**< As in a gridcert_result. */
    const char *method;   /**< One of the words of check_method_of. */
    char *count;          /**< The number of optimal boards, which the finding owns; or NULL. */
    gc_basis basis;
} gc_finding;

/** A board. If the puzzle may be transposed it serves the rows l,h and h,l, and length >= height.
 */
typedef struct gc_entry {
    int32_t length, height;
    gc_finding known;
    bool has_file; /**< Whether the folder has a file of its certificate's name, true or not. */
} gc_entry;

typedef struct gc_plan {
    /** Only its ranges, shard, formats, time limit and comparison are used. */
    gridcert_table_spec spec;
    gridcert_rule *rule; /**< Owned. */
    gridcert_wrap wrap;
    gridcert_method method;
    bool is_squares;   /**< If so, the two ranges are equal. */
    bool is_triangles; /**< If so, it `is_squares` too, and the rule is hexagonal. */

    const gridcert_theorem *theorem; /**< The one that rows may rest on, borrowed; or NULL. */
    /** The SHA-256 of the theorem that the manifest names; empty if there is none, or if the rows
     *  only cite it. */
    char theorem_hash[CHECK_HASH_SIZE];
    bool has_bare_rows; /**< Whether some finished rows have no certificate of their own. */
    bool lacks_boards;  /**< Whether a rule that is not general leaves some size no legal board. */

    /* Set by gc_plan_list. */
    gc_entry *entries; /**< Those of the spec's shard, smallest first. */
    size_t count;
    gc_entry **rows;                       /**< By length and then height; NULL in other shards. */
    char puzzle_name[GC_PUZZLE_NAME_SIZE]; /**< As the certificates' names have it. */
    gc_buffer rule_lines; /**< Of a rule that is no run, as the report on a puzzle has them. */
} gc_plan;

/** Fills in the defaults of `plan->spec`, and refuses a plan that is out of range. */
gridcert_status gc_plan_validate(gc_plan *plan, gridcert_error *error);

/** Lists the entries of a valid plan, and adds their size to `budget->held`. */
gridcert_status gc_plan_list(gc_plan *plan, gc_budget *budget, gridcert_error *error);

/** Frees what gc_plan_list made. */
void gc_plan_unlist(gc_plan *plan);

/** Frees that and the rule. */
void gc_plan_release(gc_plan *plan);

/** Whether one certificate serves the rows l,h and h,l. */
bool gc_plan_is_transposable(const gc_plan *plan);

/** The number of rows in all the shards. */
int64_t gc_plan_row_count(const gc_plan *plan);

/** The board of row number `row`, from 0, by length and then by height. */
void gc_plan_row_size(const gc_plan *plan, int64_t row, int64_t *length, int64_t *height);

/** The entry for a row, or NULL if it is outside the ranges or in another shard. */
gc_entry *gc_plan_row(const gc_plan *plan, int64_t length, int64_t height);

/** The entry for a board, either way round if the puzzle allows; or NULL. */
gc_entry *gc_plan_find(const gc_plan *plan, int64_t length, int64_t height);

/** Counts the certificates, the rows and the undecided rows. */
gridcert_table_summary gc_plan_summary(const gc_plan *plan);

/** Sets `theorem_hash` from `theorem`. */
void gc_plan_name_theorem(gc_plan *plan);

/** The library's own theorem for the plan's puzzle, if its method may use one; or NULL. */
const gridcert_theorem *gc_plan_stored_theorem(const gc_plan *plan);

/** Whether a board's certificate may cite the stored theorem whole, as one of run 3 does. */
bool gc_plan_is_cited_whole(const gc_plan *plan);

/** Whether any entry has this basis. */
bool gc_plan_has_basis(const gc_plan *plan, gc_basis basis);

/** Whether one folder may hold the certificates of both. */
bool gc_plan_matches(const gc_plan *plan, const gc_plan *other);

/** Whether a verified certificate is about the entry's board, under the plan's rule. */
bool gc_plan_is_claimed(const gc_plan *plan, const gc_entry *entry, const check_report *report);

/** Words the outline, the rule, the wrap and the method for a message. */
const char *gc_plan_describe(const gc_plan *plan, char text[GC_ENTRY_NAME_SIZE]);

/** Whether a finding by this method may stand in the table. */
bool gc_plan_admits(const gc_plan *plan, const char *method);

/** The `method` column: the one method asked for, or else what the row rests on. */
const char *gc_plan_method_of(const gc_plan *plan, const gc_entry *entry);

/** The path of an entry's own certificate, relative to the table. */
const char *gc_plan_name_of(const gc_plan *plan, const gc_entry *entry,
                            char name[GC_ENTRY_NAME_SIZE]);

/** The entry whose own certificate has this path, or NULL. */
gc_entry *gc_plan_named(const gc_plan *plan, const char *name);

static inline bool gc_plan_wants(const gc_plan *plan, unsigned formats) {
    return (plan->spec.formats & formats) == formats;
}

/** The least side that is not below either range. */
static inline int64_t gc_plan_first_square(const gc_plan *plan) {
    const int64_t length = plan->spec.length.first, height = plan->spec.height.first;
    return length > height ? length : height;
}

/** It borrows the plan's rule. In a table of triangles it is the bounding box. */
static inline gridcert_board gc_plan_rectangle(const gc_plan *plan, int64_t length,
                                               int64_t height) {
    return (gridcert_board){
        .length = length, .height = height, .rule = plan->rule, .wrap = plan->wrap};
}

/** The last board of the ranges. A triangle has no cells here. */
static inline gridcert_board gc_plan_largest(const gc_plan *plan) {
    gridcert_board board = gc_plan_rectangle(plan, plan->spec.length.last, plan->spec.height.last);
    if (plan->is_triangles) board.hexagonal = GRIDCERT_TRIANGLE;
    return board;
}

/** Whether it is optimal or infeasible. */
static inline bool gc_entry_is_decided(const gc_entry *entry) {
    return entry->known.basis != GC_BASIS_NONE && entry->known.lower == entry->known.upper;
}

/** Whether it is proven that no board is legal. */
static inline bool gc_entry_is_infeasible(const gc_entry *entry) {
    return gc_entry_is_decided(entry) && entry->known.lower == GRIDCERT_NO_VALUE;
}

/** The number of optimal boards; NULL if it is not known. */
static inline const char *gc_entry_count(const gc_entry *entry) {
    return gc_entry_is_infeasible(entry) ? "0" : entry->known.count;
}

/** Whether it has all that the plan asks for. */
static inline bool gc_entry_is_settled(const gc_plan *plan, const gc_entry *entry) {
    bool lacks_count = gc_plan_wants(plan, GC_TABLE_COUNTS) && !gc_entry_count(entry);
    return gc_entry_is_decided(entry) && !lacks_count;
}

/** Whether `found` leaves less open than the entry does. Two bounds leave less than one. */
bool gc_entry_gains_from(const gc_entry *entry, const gc_finding *found);

/** Moves `found` into the entry. */
void gc_entry_take(gc_entry *entry, gc_finding *found);

#endif
