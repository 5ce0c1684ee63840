#include "src/theorem/probe.h"

#include "src/solve/check.h"
#include "src/theorem/boards.h"
#include "src/theorem/write.h"

#include <stdlib.h>

/* So that the whole theorem stays within the checker's defaults. */
#define MOST_BYTES (UINT64_C(3800) << 20)
#define MOST_WORK (CHECK_DEFAULT_WORK / 4)

enum { MENDING_SEARCHES = 3 };

typedef struct listening {
    gc_shortfalls *open;
    bool lacks_memory;
} listening;

static void note(void *context, int64_t length, int64_t height, int64_t most) {
    listening *self = context;
    self->lacks_memory |= !GC_PUSH(self->open, (gc_shortfall){length, height, most});
}

static gridcert_status check(const gc_buffer *text, gc_budget budget, gc_shortfalls *open,
                             gridcert_error *error) {
    if (text->failed) return gc_out_of_memory(error);
    listening self = {.open = open};
    const check_request request = {text->data, text->size, .work_limit = MOST_WORK,
                                   .falls_short = note, .wants_context = &self};
    check_report report;
    gridcert_error reason;
    const gridcert_status status = gc_check_with(request, &budget, &report, &reason);
    if (!status) check_report_release(&report);
    if (self.lacks_memory) return gc_out_of_memory(error);
    if (!status || open->count) return GRIDCERT_OK;
    if (status == GRIDCERT_WRONG)
        return gc_stop(&budget, GC_CAUSE_EFFORT, error, "%s", reason.message);
    return gc_fail(error, status, "%s", reason.message);
}

gridcert_status gc_probe(const gc_theorem_draft *draft, const gc_wide *part, gc_shortfalls *open,
                         gridcert_error *error) {
    gc_buffer text = {0};
    open->count = 0;
    gc_write_alone(draft, part, &text);
    const gridcert_status status =
        check(&text, gc_budget_within(*draft->budget, MOST_BYTES), open, error);
    gc_buffer_free(&text);
    return status;
}

gridcert_status gc_mend(gc_theorem_draft *draft, gc_case_size size, int64_t most,
                        bool *has_improved, gridcert_error *error) {
    gc_gains wanted = gc_gains_at(gc_best_board(draft, size), size);
    const int64_t before = wanted.stored;
    wanted.stored = most;
    *has_improved = false;
    for (int k = 0; k < MENDING_SEARCHES && !*has_improved; k++) {
        GC_TRY(gc_seek_board(draft, size, &wanted, GC_LONG_SEARCH, has_improved, error));
        *has_improved |= gc_gains_at(gc_best_board(draft, size), size).stored > before;
    }
    return GRIDCERT_OK;
}
