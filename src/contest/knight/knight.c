#include "src/contest/knight/knight.h"

#include "models/base/error.h"

#include <inttypes.h>
#include <stdlib.h>

gridcert_status gridcert_knight_new(int64_t rows, int64_t columns, int64_t m, int64_t n,
                                    gridcert_knight **knight, gridcert_error *error) {
    *knight = NULL;
    if (rows < 1 || columns < 1 || rows > GRIDCERT_KNIGHT_MAX_SQUARES / columns)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a board must have from 1 to %d squares, not %" PRId64 " x %" PRId64,
                       GRIDCERT_KNIGHT_MAX_SQUARES, rows, columns);
    if (m < 0 || n < 0 || (m == 0 && n == 0))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the legs M and N must be at least 0 and not both 0, not %" PRId64
                       " and %" PRId64,
                       m, n);
    gridcert_knight dry = {.rows = rows, .columns = columns, .m = m, .n = n};
    *knight = calloc(1, sizeof dry + gc_knight_bytes(&dry));
    if (!*knight) return gc_out_of_memory(error);
    **knight = dry;
    return GRIDCERT_OK;
}

void gridcert_knight_free(gridcert_knight *knight) {
    free(knight);
}

gridcert_status gridcert_knight_add_water(gridcert_knight *knight, int64_t row, int64_t column,
                                          gridcert_error *error) {
    if (row < 0 || column < 0 || row >= knight->rows || column >= knight->columns)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the water at %" PRId64 " %" PRId64 " is off the %" PRId64 " x %" PRId64
                       " board",
                       row, column, knight->rows, knight->columns);
    uint64_t index = (uint64_t)(row * knight->columns + column);
    if (!index) return gc_fail(error, GRIDCERT_BAD_INPUT, "the start, 0 0, cannot be water");
    knight->water[index / 64] |= UINT64_C(1) << index % 64;
    return GRIDCERT_OK;
}

/* Puts the file and line before the message of a call that knows neither. */
static gridcert_status located(const gc_reader *reader, gridcert_status status,
                               gridcert_error *error) {
    if (status != GRIDCERT_BAD_INPUT || !error) return status;
    return gc_reader_fail(reader, error, "%s", error->message);
}

static gridcert_status read_water(gc_reader *reader, gridcert_knight *knight,
                                  gridcert_error *error) {
    int64_t count = 0, row, column;
    GC_TRY(gc_reader_number(reader, "the number of water squares", 0, INT64_MAX, &count, error));
    if (reader->budget)
        GC_TRY(gc_budget_afford(reader->budget, gc_knight_bytes(knight), "the water", error));
    for (; count; count--) {
        GC_TRY(gc_reader_number(reader, "the water's row", 0, knight->rows - 1, &row, error));
        GC_TRY(
            gc_reader_number(reader, "the water's column", 0, knight->columns - 1, &column, error));
        GC_TRY(located(reader, gridcert_knight_add_water(knight, row, column, error), error));
    }
    return GRIDCERT_OK;
}

/* The caller frees `*knight` whatever the status. */
static gridcert_status read_case(gc_reader *reader, gridcert_knight **knight,
                                 gridcert_error *error) {
    int64_t rows, columns, m, n, most = GRIDCERT_KNIGHT_MAX_SQUARES;
    GC_TRY(gc_reader_number(reader, "the number of rows", 1, most, &rows, error));
    GC_TRY(gc_reader_number(reader, "the number of columns", 1, most, &columns, error));
    GC_TRY(gc_reader_number(reader, "the leg M", 0, INT64_MAX, &m, error));
    GC_TRY(gc_reader_number(reader, "the leg N", 0, INT64_MAX, &n, error));
    GC_TRY(located(reader, gridcert_knight_new(rows, columns, m, n, knight, error), error));
    return read_water(reader, *knight, error);
}

gridcert_status gc_knight_read(gc_reader *reader, gc_knight_visit *visit, void *context,
                               gridcert_error *error) {
    int64_t count = 0;
    gridcert_status status =
        gc_reader_number(reader, "the number of cases", 0, INT64_MAX, &count, error);
    for (int64_t done = 0; !status && done < count; done++) {
        gridcert_knight *knight = NULL;
        status = read_case(reader, &knight, error);
        if (!status) status = visit(context, done + 1, knight, error);
        gridcert_knight_free(knight);
    }
    return status ? status : gc_reader_finish(reader, "the last case", error);
}

void gc_knight_write(const gridcert_knight *knight, FILE *stream) {
    int count = 0;
    for (size_t word = 0; word < gc_knight_words(knight); word++)
        count += __builtin_popcountll(knight->water[word]);
    fprintf(stream, "1\n%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 "\n%d\n", knight->rows,
            knight->columns, knight->m, knight->n, count);
    for (int64_t row = 0; row < knight->rows; row++)
        for (int64_t column = 0; column < knight->columns; column++)
            if (gc_knight_is_water(knight, row, column))
                fprintf(stream, "%" PRId64 " %" PRId64 "\n", row, column);
}
