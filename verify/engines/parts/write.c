/* The text of a proof. */
#include "verify/engines/parts/case.h"

#include <inttypes.h>

enum { NUMBERS_PER_LINE = 16 };

/* `picks` gives the order, or is NULL for the one that they have. */
static void write_numbers(gc_buffer *proof, const int32_t *numbers, const int32_t *picks,
                          int32_t count) {
    for (int32_t k = 0; k < count; k++) {
        bool ends_line = k + 1 == count || (k + 1) % NUMBERS_PER_LINE == 0;
        gc_buffer_printf(proof, "%" PRId32 "%c", numbers[picks ? picks[k] : k],
                         ends_line ? '\n' : ' ');
    }
}

static void write_part(const gc_part *part, gc_buffer *proof) {
    if (part->method == GC_PART_UNPROVEN) return;
    const int32_t *order =
        part->method == GC_PART_SWEPT ? gc_sweep_order(part->sweep) : part->order;
    gc_buffer_printf(proof, "part %" PRId32 "\n", part->system.site_count);
    write_numbers(proof, part->numbers, order, part->system.site_count);
    if (part->method == GC_PART_ELIMINATED) {
        gc_buffer_puts(proof, "eliminate\n");
    } else if (part->method == GC_PART_SWEPT) {
        gc_buffer_puts(proof, "sweep ");
        gc_sweep_write(part->sweep, proof);
    } else {
        gc_buffer_printf(proof, "split %" PRId32 "\n", part->split_site);
        gc_case_write(part->cases[0], proof);
        gc_case_write(part->cases[1], proof);
    }
}

void gc_case_write(const gc_proof_case *self, gc_buffer *proof) {
    if (self->bounds.upper == self->written_upper) {
        gc_buffer_puts(proof, self->written_proof);
        return;
    }
    for (size_t at = 0; at < self->fill_size; at += 1 + 2 * (size_t)self->fills[at]) {
        gc_buffer_printf(proof, "fill %" PRId32 "\n", self->fills[at]);
        write_numbers(proof, self->fills + at + 1, NULL, 2 * self->fills[at]);
    }
    for (int32_t k = 0; k < self->part_count; k++) write_part(&self->parts[k], proof);
    gc_buffer_puts(proof, "sum\n");
}

void gc_solver_write(const gc_parts_solver *solver, gc_bound *bound) {
    bound->upper = solver->required + solver->root->bounds.upper;
    bound->method = GRIDCERT_METHOD_DP;
    gc_buffer_puts(&bound->proof, "proof parts\n");
    gc_case_write(solver->root, &bound->proof);
}
