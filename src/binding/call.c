#include "src/binding/call.h"

#include "models/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_SIZE = 24 };

#define SETTING_PREFIX "set "

static const double seconds_between_progress = 0.1;

gridcert_call *gridcert_call_new(gridcert_listener *listener, void (*breathe)(void),
                                 const gridcert_call *lender) {
    gridcert_call *call = malloc(sizeof *call);
    if (call)
        *call = (gridcert_call){listener, breathe, .theorem = lender ? lender->theorem : NULL};
    return call;
}

bool gridcert_call_give(gridcert_call *call, const char *name, const char *bytes, size_t size) {
    gc_binding_field field = {0};
    gc_buffer_puts(&field.name, name);
    gc_buffer_append(&field.value, bytes, size);
    if (!field.name.failed && !field.value.failed && GC_PUSH(&call->fields, field)) return true;
    gc_buffer_free(&field.name);
    gc_buffer_free(&field.value);
    return false;
}

void gridcert_call_cancel(gridcert_call *call) {
    call->is_cancelled = true;
}

void gridcert_call_free(gridcert_call *call) {
    if (!call) return;
    for (size_t k = 0; k < call->fields.count; k++) {
        gc_buffer_free(&call->fields.items[k].name);
        gc_buffer_free(&call->fields.items[k].value);
    }
    free(call->fields.items);
    gridcert_theorem_free(call->own_theorem);
    gridcert_rule_free(call->rule);
    gridcert_board_free(call->board);
    gridcert_placement_free(call->drawing);
    free(call);
}

const gc_buffer *gc_field_text(const gridcert_call *call, const char *name) {
    for (size_t k = 0; k < call->fields.count; k++)
        if (strcmp(call->fields.items[k].name.data, name) == 0) return &call->fields.items[k].value;
    return NULL;
}

const char *gc_field_word(const gridcert_call *call, const char *name) {
    const gc_buffer *text = gc_field_text(call, name);
    return text ? text->data : NULL;
}

gridcert_status gc_field_number(const gridcert_call *call, const char *name, int64_t least,
                                int64_t most, int64_t *value, gridcert_error *error) {
    const gc_buffer *text = gc_field_text(call, name);
    if (!text) return GRIDCERT_OK;
    return gc_parse_number(text->data, text->size, name, least, most, value, error);
}

gridcert_status gc_field_choice(const gridcert_call *call, const char *name,
                                const char *const *choices, int *value, gridcert_error *error) {
    const char *word = gc_field_word(call, name);
    if (!word) return GRIDCERT_OK;
    gridcert_error all = {""};
    for (int k = 0; choices[k]; k++) {
        *value = k;
        if (strcmp(word, choices[k]) == 0) return GRIDCERT_OK;
        gc_describe(&all, "%s%s%s", all.message, k ? ", " : "", choices[k]);
    }
    return gc_fail(error, GRIDCERT_BAD_INPUT, "%s must be one of %s, not '%.64s'", name,
                   all.message, word);
}

static bool is_cancelled(void *context) {
    const gridcert_call *call = context;
    if (call->breathe) call->breathe();
    return call->is_cancelled;
}

/* A stage with no count is told of only once, so it is never held back. */
static void tell_progress(void *context, const char *stage, uint64_t done, uint64_t total) {
    gridcert_call *call = context;
    if (done && gc_now() < call->next_progress) return;
    call->next_progress = gc_now() + seconds_between_progress;
    gc_tell_text(call, "stage", stage);
    gc_tell_number(call, "done", (int64_t)done);
    gc_tell_number(call, "total", (int64_t)total);
    gc_tell_kind(call, "progress");
}

gridcert_status gc_binding_start(gridcert_call *call, gridcert_error *error) {
    gridcert_options options = {.cancelled = is_cancelled, .context = call};
    if (gc_field_text(call, "progress")) options.progress = tell_progress;
    const char *methods[GRIDCERT_METHOD_HEURISTIC + 2] = {0};
    for (int k = 0; k <= GRIDCERT_METHOD_HEURISTIC; k++)
        methods[k] = gridcert_method_name((gridcert_method)k);
    int method = GRIDCERT_METHOD_AUTO;
    GC_TRY(gc_field_choice(call, "method", methods, &method, error));
    options.method = (gridcert_method)method;
    const size_t prefix = strlen(SETTING_PREFIX);
    for (size_t k = 0; k < call->fields.count; k++) {
        const gc_binding_field *field = &call->fields.items[k];
        if (strncmp(field->name.data, SETTING_PREFIX, prefix) == 0)
            GC_TRY(gridcert_options_set(&options, field->name.data + prefix, field->value.data,
                                        error));
    }
    call->clock = gc_budget_start_clock(&options);
    return GRIDCERT_OK;
}

gridcert_options gc_binding_options(const gridcert_call *call) {
    return gc_options_after(&call->clock.options, &call->clock);
}

void gc_tell_text(const gridcert_call *call, const char *name, const char *text) {
    if (text) call->listener(name, text, strlen(text));
}

void gc_tell_number(const gridcert_call *call, const char *name, int64_t value) {
    char digits[NUMBER_SIZE];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    if (value != GRIDCERT_NO_VALUE) gc_tell_text(call, name, digits);
}

void gc_tell_flag(const gridcert_call *call, const char *name, bool is_set) {
    if (is_set) gc_tell_text(call, name, "");
}

void gc_tell_bounds(const gridcert_call *call, int64_t lower, int64_t upper) {
    gc_tell_number(call, "lower", lower);
    gc_tell_number(call, "upper", upper);
}

void gc_tell_kind(const gridcert_call *call, const char *kind) {
    gc_tell_text(call, "kind", kind);
}

gridcert_status gc_tell_written(const gridcert_call *call, const char *name, gc_buffer *text,
                                FILE *stream, gridcert_status status, gridcert_error *error) {
    if (!gc_buffer_close(text, stream) && !status) status = gc_out_of_memory(error);
    if (!status) call->listener(name, text->data, text->size);
    gc_buffer_free(text);
    return status;
}
