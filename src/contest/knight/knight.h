/* A knight case, and its text in the judge's format. */
#ifndef GC_KNIGHT_H
#define GC_KNIGHT_H

#include <gridcert/knight.h>

#include "models/base/reader.h"

struct gridcert_knight {
    int64_t rows, columns, m, n;
    /** Bit k % 64 of word k / 64 is set if the square with grid index k is water. */
    uint64_t water[];
};

static inline size_t gc_knight_squares(const gridcert_knight *knight) {
    return (size_t)(knight->rows * knight->columns);
}

static inline size_t gc_knight_words(const gridcert_knight *knight) {
    return (gc_knight_squares(knight) + 63) / 64;
}

static inline size_t gc_knight_bytes(const gridcert_knight *knight) {
    return gc_knight_words(knight) * sizeof *knight->water;
}

static inline bool gc_knight_is_water(const gridcert_knight *knight, int64_t row, int64_t column) {
    uint64_t index = (uint64_t)(row * knight->columns + column);
    return knight->water[index / 64] >> index % 64 & 1;
}

/** Borrows `knight`, which is case `number`, from 1. Any status but GRIDCERT_OK ends the file. */
typedef gridcert_status gc_knight_visit(void *context, int64_t number,
                                        const gridcert_knight *knight, gridcert_error *error);

/** Reads a whole file, one case at a time. */
gridcert_status gc_knight_read(gc_reader *reader, gc_knight_visit *visit, void *context,
                               gridcert_error *error);

/** Writes a file that holds this one case. The caller tests the stream. */
void gc_knight_write(const gridcert_knight *knight, FILE *stream);

#endif
