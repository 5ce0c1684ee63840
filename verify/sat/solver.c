#include "verify/sat/solver.h"

#include "models/support/error.h"

#include <limits.h>
#include <picosat/picosat.h>
#include <setjmp.h>
#include <stdalign.h>
#include <string.h>

/* PicoSAT aborts when an allocation fails, so its allocator leaves by longjmp instead. That leaves
 * the solver in no state to free itself; its blocks are kept on a ring and freed from there. */
typedef struct block {
    alignas(max_align_t) struct block *previous;
    struct block *next;
} block;

struct gc_sat {
    PicoSAT *solver;
    const gc_budget *budget;
    gc_buffer *learned;
    FILE *rup;
    bool past_header, has_model, clause_open;
    block ring;
    uint64_t bytes;
    jmp_buf escape;
    gridcert_status status;
    gridcert_error error;
};

static void link_block(gc_sat *sat, block *entry) {
    *entry = (block){&sat->ring, sat->ring.next};
    entry->previous->next = entry->next->previous = entry;
}

static block *unlink_block(void *memory) {
    block *entry = (block *)memory - 1;
    entry->previous->next = entry->next;
    entry->next->previous = entry->previous;
    return entry;
}

static gridcert_status afford(gc_sat *sat, size_t more) {
    uint64_t bytes = sat->bytes + more + (sat->learned ? sat->learned->capacity : 0);
    return gc_budget_afford(sat->budget, bytes, "PicoSAT", &sat->error);
}

static void *resize(void *context, void *memory, size_t old_size, size_t size) {
    gc_sat *sat = context;
    if (size > old_size && (sat->status = afford(sat, size - old_size))) longjmp(sat->escape, 1);
    block *old = memory ? unlink_block(memory) : NULL;
    block *entry = realloc(old, sizeof *entry + size);
    if (!entry) {
        free(old);
        sat->status = gc_out_of_memory(&sat->error);
        longjmp(sat->escape, 1);
    }
    link_block(sat, entry);
    sat->bytes += size - old_size + (memory ? 0 : sizeof *entry);
    return entry + 1;
}

static void *allocate(void *context, size_t size) {
    return resize(context, NULL, 0, size);
}

static void release(void *context, void *memory, size_t size) {
    if (!memory) return;
    ((gc_sat *)context)->bytes -= size + sizeof(block);
    free(unlink_block(memory));
}

static int interrupted(void *context) {
    gc_sat *sat = context;
    if (!sat->status) sat->status = gc_budget_poll(sat->budget, &sat->error);
    if (!sat->status && sat->budget->sat_effort && --*sat->budget->sat_effort < 0)
        sat->status = gc_fail(&sat->error, GRIDCERT_UNDECIDED,
                              "auto gave up on SAT; --method sat or a --time-limit searches on");
    return sat->status != GRIDCERT_OK || (sat->learned && sat->learned->failed);
}

/* The first line that PicoSAT writes is a header, which is dropped. */
static ssize_t write_rup(void *context, const char *bytes, size_t size) {
    gc_sat *sat = context;
    const char *start = bytes;
    if (!sat->past_header) {
        const char *end_of_line = memchr(bytes, '\n', size);
        sat->past_header = end_of_line != NULL;
        start = end_of_line ? end_of_line + 1 : bytes + size;
    }
    gc_buffer_append(sat->learned, start, size - (size_t)(start - bytes));
    return (ssize_t)size;
}

/* The sizes given for the RUP header are ones that no formula passes, since PicoSAT would abort. */
static void start(gc_sat *sat) {
    if (setjmp(sat->escape)) return;
    sat->solver = picosat_minit(sat, allocate, resize, release);
    picosat_set_interrupt(sat->solver, sat, interrupted);
    if (sat->rup) picosat_set_incremental_rup_file(sat->solver, sat->rup, INT_MAX, INT_MAX);
}

gc_sat *gc_sat_new(const gc_budget *budget, gc_buffer *learned) {
    gc_sat *sat = calloc(1, sizeof *sat);
    if (!sat) return NULL;
    sat->budget = budget;
    sat->learned = learned;
    sat->ring = (block){&sat->ring, &sat->ring};
    if (learned &&
        !(sat->rup = fopencookie(sat, "w", (cookie_io_functions_t){.write = write_rup}))) {
        free(sat);
        return NULL;
    }
    start(sat);
    return sat;
}

void gc_sat_free(gc_sat *sat) {
    if (!sat) return;
    if (sat->rup) (void)fclose(sat->rup);
    for (block *entry = sat->ring.next, *next = NULL; entry != &sat->ring; entry = next) {
        next = entry->next;
        free(entry);
    }
    free(sat);
}

void gc_sat_add(gc_sat *sat, const int *literals, size_t count) {
    if (sat->status || !count) return;
    sat->has_model = false;
    sat->clause_open = literals[count - 1] != 0;
    if (setjmp(sat->escape)) return;
    for (size_t k = 0; k < count; k++) picosat_add(sat->solver, literals[k]);
}

static void search(gc_sat *sat) {
    if (setjmp(sat->escape)) return;
    if (interrupted(sat)) return;
    sat->has_model = picosat_sat(sat->solver, -1) == PICOSAT_SATISFIABLE;
}

gridcert_status gc_sat_solve(gc_sat *sat, bool *satisfiable, gridcert_error *error) {
    sat->has_model = false;
    if (!sat->status && sat->clause_open)
        sat->status = gc_fail(&sat->error, GRIDCERT_FAILED, "a clause for PicoSAT has no end");
    search(sat);
    if (!sat->status && sat->rup && (fflush(sat->rup) != 0 || sat->learned->failed))
        sat->status = gc_out_of_memory(&sat->error);
    *satisfiable = sat->has_model;
    if (sat->status && error) *error = sat->error;
    return sat->status;
}

bool gc_sat_value(const gc_sat *sat, int variable) {
    return sat->has_model && variable > 0 && picosat_deref(sat->solver, variable) > 0;
}
