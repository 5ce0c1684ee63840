/* A user's model: 0/1 variables, linear constraints, and perhaps an objective. Its board has one
 * row, with a cell for each variable. */
#ifndef GC_MODEL_H
#define GC_MODEL_H

#include "models/base/array.h"
#include "models/base/reader.h"
#include "models/puzzle/board.h"

/** `coefficient` counts if the variable is 1. */
typedef struct gc_summand {
    int32_t variable, coefficient;
} gc_summand;

/** The sum of the summands from the last row's `end` to before this one's lies from `least` to
 * `most`. A variable stands in it once. */
typedef struct gc_linear_row {
    size_t end;
    int32_t least, most;
} gc_linear_row;

/** Variables are numbered from 0: as they first stand in the file, and then those that only its
 * header declares. All zeros is an empty model. */
typedef struct gc_model {
    gc_buffer names;              /**< Each with a terminator. */
    GC_ARRAY(size_t) name_starts; /**< By variable. */
    GC_ARRAY(int32_t) gains;      /**< By variable: its coefficient in the objective. */
    int64_t constant;
    bool has_objective, is_maximised;
    GC_ARRAY(gc_summand) summands;
    GC_ARRAY(gc_linear_row) rows;
    /** An OPB file with the same tokens: a header that declares every variable, and then from
     * `header_size` on a line for each statement. */
    gc_buffer text;
    size_t header_size;
} gc_model;

static inline const char *gc_variable_name(const gc_model *model, int64_t variable) {
    return model->names.data + model->name_starts.items[variable];
}

/** With room for one more copy of its text, which a certificate has. 0 for NULL. */
uint64_t gc_model_bytes(const gc_model *model);

/** Takes NULL. */
void gc_model_free(gc_model *model);

#endif
