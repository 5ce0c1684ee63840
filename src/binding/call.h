/* What the jobs share: the fields of a call, its limits, and the telling of records. */
#ifndef GC_BINDING_CALL_H
#define GC_BINDING_CALL_H

#include "models/base/array.h"
#include "models/base/budget.h"
#include "models/base/buffer.h"
#include "src/binding/binding.h"

#include <gridcert/prove.h>

typedef struct gc_binding_field {
    gc_buffer name, value;
} gc_binding_field;

struct gridcert_call {
    gridcert_listener *listener;
    void (*breathe)(void);
    const gridcert_theorem *theorem; /**< The lender's, or that of the job; or NULL. */
    gridcert_theorem *own_theorem;
    GC_ARRAY(gc_binding_field) fields;
    atomic_bool is_cancelled;
    gc_budget clock;      /**< Has the options, and runs from the start of the job. */
    double next_progress; /**< When a stage may be told of again. */

    /* What the job has opened. Each may be NULL. */
    gridcert_rule *rule;
    gridcert_board *board;
    gridcert_placement *drawing;
};

typedef gridcert_status gc_binding_job(gridcert_call *call, gridcert_error *error);

/** The first field of this name, or NULL. Its data has a terminator. */
const gc_buffer *gc_field_text(const gridcert_call *call, const char *name);

/** Its data; or NULL. */
const char *gc_field_word(const gridcert_call *call, const char *name);

/** Leaves `*value` as it is if there is no such field. */
gridcert_status gc_field_number(const gridcert_call *call, const char *name, int64_t least,
                                int64_t most, int64_t *value, gridcert_error *error);

/** The same for the place of a word in a list that ends with NULL. */
gridcert_status gc_field_choice(const gridcert_call *call, const char *name,
                                const char *const *choices, int *value, gridcert_error *error);

/** Starts the clock, with the `method` and each field "set NAME". */
gridcert_status gc_binding_start(gridcert_call *call, gridcert_error *error);

/** The options for the next call of the library, with the time that is left. */
gridcert_options gc_binding_options(const gridcert_call *call);

/** These leave out NULL, GRIDCERT_NO_VALUE and false. */
void gc_tell_text(const gridcert_call *call, const char *name, const char *text);
void gc_tell_number(const gridcert_call *call, const char *name, int64_t value);
void gc_tell_flag(const gridcert_call *call, const char *name, bool is_set);

void gc_tell_bounds(const gridcert_call *call, int64_t lower, int64_t upper);

/** Ends a record. */
void gc_tell_kind(const gridcert_call *call, const char *kind);

/** Closes the stream of gc_buffer_open and frees its text, which it first tells as a field if
 *  `status` is GRIDCERT_OK. */
gridcert_status gc_tell_written(const gridcert_call *call, const char *name, gc_buffer *text,
                                FILE *stream, gridcert_status status, gridcert_error *error);

#endif
