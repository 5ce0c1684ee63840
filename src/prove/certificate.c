#include "src/prove/certificate.h"

#include <gridcert/theorem.h>

#include <inttypes.h>

static void write_claim(gc_buffer *text, const gridcert_board *board, int64_t lower,
                        int64_t upper) {
    gc_buffer_printf(text, "gridcert certificate 1\nclaim %s %" PRId64 " %" PRId64 " run %d ",
                     board->cells ? "shape" : "maxx", board->length, board->height,
                     board->rule->run);
    if (lower == upper)
        gc_buffer_printf(text, "= %" PRId64 "\n", lower);
    else
        gc_buffer_printf(text, "between %" PRId64 " %" PRId64 "\n", lower, upper);
}

static void write_rows(gc_buffer *text, const gridcert_board *board, const char *cells) {
    for (int64_t row = 0; row < board->height; row++) {
        gc_buffer_append(text, cells + row * board->length, (size_t)board->length);
        gc_buffer_puts(text, "\n");
    }
}

void gc_write_certificate(gc_buffer *text, const gridcert_board *board,
                          const gridcert_placement *witness, int64_t upper,
                          const gc_buffer *proof) {
    write_claim(text, board, gc_placement_count(witness), upper);
    if (board->cells) write_rows(text, board, board->cells);
    gc_buffer_puts(text, "witness\n");
    write_rows(text, board, witness->cells);
    if (proof->size)
        gc_buffer_append(text, proof->data, proof->size);
    else
        gc_buffer_puts(text, "proof trivial\n");
    gc_buffer_puts(text, "end\n");
}

void gc_write_citation(gc_buffer *text, const gridcert_board *board, int64_t value) {
    write_claim(text, board, value, value);
    gc_buffer_printf(text, "proof theorem %s\nend\n", gridcert_theorem_hash());
}
