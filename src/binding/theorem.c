/* The jobs that find, load, use and save a theorem. */
#include "models/puzzle/rule.h"
#include "src/binding/jobs.h"
#include "src/binding/puzzle.h"

/* Takes over `own_theorem`, if the job has left one. */
static void tell_theorem(gridcert_call *call) {
    if (call->own_theorem) call->theorem = call->own_theorem;
    if (!call->theorem) return;
    const gridcert_theorem_facts facts = gridcert_theorem_describe(call->theorem);
    gc_tell_text(call, "claim", facts.claim);
    gc_tell_text(call, "formula", facts.formula);
    gc_tell_text(call, "outlook", facts.outlook);
    gc_tell_text(call, "sha256", facts.sha256);
    gc_tell_flag(call, "complete", facts.is_complete);
    gc_tell_flag(call, "triangles", facts.has_triangles);
    call->listener("certificate", facts.text, facts.size);
    gc_tell_kind(call, "theorem");
}

/* A theorem about triangles is stored under its rule on hexagons. */
static const gridcert_theorem *find_stored(const gridcert_rule *rule, bool has_triangles) {
    if (!has_triangles) return gridcert_theorem_stored(rule);
    gridcert_rule *hexagonal;
    if (gc_rule_on_hexagons(rule, &hexagonal, NULL)) return NULL;
    const gridcert_theorem *stored = gridcert_theorem_for(NULL, hexagonal, true);
    gridcert_rule_free(hexagonal);
    return stored;
}

gridcert_status gc_job_theorem(gridcert_call *call, gridcert_error *error) {
    GC_TRY(gc_open_rule(call, error));
    const bool has_triangles = gc_field_text(call, "triangles");
    int64_t boards = has_triangles ? GRIDCERT_ALL_TRIANGLES : GRIDCERT_ALL_RECTANGLES;
    GC_TRY(gc_field_number(call, "height", 1, GRIDCERT_MAX_THEOREM_WIDTH, &boards, error));
    const bool derives = boards > 0 || gc_field_text(call, "derive");
    call->theorem = derives ? NULL : find_stored(call->rule, has_triangles);
    const gridcert_options options = gc_binding_options(call);
    const gridcert_status status =
        call->theorem ? GRIDCERT_OK
                      : gridcert_theorem_find(call->rule, boards, gc_field_word(call, "work"),
                                              &options, &call->own_theorem, error);
    tell_theorem(call);
    return status;
}

gridcert_status gc_job_load(gridcert_call *call, gridcert_error *error) {
    const char *path = gc_field_word(call, "path");
    if (!path) return gc_fail(error, GRIDCERT_BAD_INPUT, "give a path");
    const gridcert_options options = gc_binding_options(call);
    GC_TRY(gridcert_theorem_read(path, &options, &call->own_theorem, error));
    tell_theorem(call);
    return GRIDCERT_OK;
}

gridcert_status gc_job_look_up(gridcert_call *call, gridcert_error *error) {
    if (!call->theorem) return gc_fail(error, GRIDCERT_BAD_INPUT, "give a theorem");
    int64_t length = 0, height = 0, value;
    GC_TRY(gc_field_number(call, "length", 1, GRIDCERT_MAX_SIDE, &length, error));
    GC_TRY(gc_field_number(call, "height", 1, GRIDCERT_MAX_SIDE, &height, error));
    GC_TRY(gridcert_theorem_maximum(call->theorem, length, height, &value, error));
    gc_tell_bounds(call, value, value);
    gc_tell_kind(call, "answer");
    return GRIDCERT_OK;
}

gridcert_status gc_job_save(gridcert_call *call, gridcert_error *error) {
    const char *path = gc_field_word(call, "path");
    if (!call->theorem || !path)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "give a theorem and a path");
    const gridcert_options options = gc_binding_options(call);
    bool was_saved;
    GC_TRY(gridcert_theorem_save(call->theorem, path, &options, &was_saved, error));
    gc_tell_flag(call, "was", was_saved);
    gc_tell_kind(call, "saved");
    return GRIDCERT_OK;
}
