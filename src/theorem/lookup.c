#include <gridcert/theorem.h>

#include "models/support/error.h"
#include "src/theorem/table.h"

#include <inttypes.h>

/* How one direction of a board comes from a stored case. */
typedef struct {
    int64_t size, stored; /* lines of the board, and of the case */
    int64_t seam;         /* the first stored line that repeats */
    int64_t stride;       /* between lines in the certificate's text */
} axis;

typedef struct {
    const gc_case *stored;
    const gc_period *rule;
    axis rows, columns;
} origin;

static axis reduce(int64_t size, const gc_period *rule) {
    int64_t stored = size < rule->from ? size : rule->from + (size - rule->from) % rule->period;
    return (axis){.size = size, .stored = stored};
}

static gridcert_status find_origin(int64_t length, int64_t height, origin *found,
                                   gridcert_error *error) {
    if (length < 1 || height < 1 || length > INT32_MAX || height > INT32_MAX)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "each side must be from 1 to %d, not %" PRId64 " by %" PRId64, INT32_MAX,
                       length, height);
    const int64_t width = length < height ? length : height;
    found->rule = &gc_theorem_periods[width < gc_theorem_wide ? width : gc_theorem_wide];
    /* A strip's width is below its `from`, so it stays as it is. */
    found->columns = reduce(length, found->rule);
    found->rows = reduce(height, found->rule);
    const bool turned = found->columns.stored < found->rows.stored ||
                        (found->columns.stored == found->rows.stored && length < height);
    axis *along = turned ? &found->rows : &found->columns;
    axis *across = turned ? &found->columns : &found->rows;
    found->stored = &gc_theorem_cases[across->stored][along->stored];
    along->seam = found->stored->column;
    along->stride = 1;
    across->seam = found->stored->row;
    across->stride = along->stored + 1;
    return GRIDCERT_OK;
}

gridcert_status gridcert_theorem_value(int64_t length, int64_t height, int64_t *value,
                                       gridcert_error *error) {
    origin from;
    gridcert_status status = find_origin(length, height, &from, error);
    if (status) return status;
    const int64_t lines = length - from.columns.stored + height - from.rows.stored;
    const int64_t cells = length * height - from.columns.stored * from.rows.stored;
    const bool is_strip = length < gc_theorem_wide || height < gc_theorem_wide;
    *value =
        from.stored->value + (is_strip ? lines / from.rule->period * from.rule->gain : cells / 2);
    return GRIDCERT_OK;
}

/* Where a line of the board stands in the case's text. */
static int64_t offset_of(const axis *way, int period, int64_t line) {
    const int64_t added = way->size - way->stored;
    if (line >= way->seam + added)
        line -= added;
    else if (line > way->seam)
        line = way->seam + (line - way->seam) % period;
    return line * way->stride;
}

gridcert_status gridcert_theorem_row(int64_t length, int64_t height, int64_t row, int64_t column,
                                     size_t count, char *cells, gridcert_error *error) {
    origin from;
    gridcert_status status = find_origin(length, height, &from, error);
    if (status) return status;
    if (row < 0 || row >= height || column < 0 || column > length ||
        count > (uint64_t)(length - column))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%zu cells from row %" PRId64 ", column %" PRId64
                       " are not all on the board",
                       count, row, column);
    const int period = from.rule->period;
    const char *text = gc_theorem_text + from.stored->text + offset_of(&from.rows, period, row);
    const int64_t repeats_from = (column > from.columns.seam ? column : from.columns.seam) + period;
    const int64_t repeats_to = from.columns.seam + length - from.columns.stored;
    for (int64_t k = 0; k < (int64_t)count; k++)
        cells[k] = *(column + k >= repeats_from && column + k < repeats_to
                         ? &cells[k - period]
                         : &text[offset_of(&from.columns, period, column + k)]);
    return GRIDCERT_OK;
}

const char *gridcert_theorem_certificate(size_t *size) {
    *size = gc_theorem_text_size;
    return gc_theorem_text;
}

const char *gridcert_theorem_hash(void) {
    return gc_theorem_hash;
}
