#include "verify/lemma/step.h"

#include "models/support/error.h"

#include <inttypes.h>

void gc_step_clear(gc_step *step) {
    gc_buffer_free(&step->citations);
    gc_buffer_free(&step->refutation);
}

/* `written` lists the addresses of the lemmas so far. Returns a place in it from 1, or else 0. */
static size_t number_of(const gc_buffer *written, const gc_step *lemma) {
    const void *const *lemmas = (const void *)written->data;
    size_t number = written->size / sizeof *lemmas;
    while (number > 0 && lemmas[number - 1] != lemma) number--;
    return number;
}

static void write_board(const gridcert_board *board, gc_buffer *proof) {
    gc_buffer_printf(proof, "lemma %" PRId64 " %" PRId64 "\n", board->length, board->height);
    for (int64_t row = 0; row < board->height; row++) {
        for (int64_t column = 0; column < board->length; column++)
            gc_buffer_append(proof, &(char){gc_board_cell(board, row, column)}, 1);
        gc_buffer_puts(proof, "\n");
    }
}

static void write_step(const gc_step *step, bool is_lemma, gc_buffer *written, gc_buffer *proof) {
    const gc_citation *citations = gc_step_citations(step);
    size_t count = gc_step_citation_count(step);
    for (size_t k = 0; k < count && !written->failed; k++)
        if (!number_of(written, citations[k].lemma))
            write_step(citations[k].lemma, true, written, proof);
    if (is_lemma) write_board(&step->board, proof);
    gc_buffer_printf(proof, "at-most %d\n", step->most);
    for (size_t k = 0; k < count; k++)
        gc_buffer_printf(proof, "cut %zu%s %d %d\n", number_of(written, citations[k].lemma),
                         citations[k].turned ? " turned" : "", citations[k].cut.area.row,
                         citations[k].cut.area.column);
    gc_buffer_append(proof, step->refutation.data, step->refutation.size);
    const void *address = step;
    gc_buffer_append(written, &address, sizeof address);
}

gridcert_status gc_step_write(const gc_step *last, const char *method, gc_buffer *proof,
                              gridcert_error *error) {
    gc_buffer written = {0};
    gc_buffer_printf(proof, "proof %s\n", method);
    write_step(last, false, &written, proof);
    bool failed = written.failed || proof->failed;
    gc_buffer_free(&written);
    if (!failed) return GRIDCERT_OK;
    gc_buffer_free(proof);
    return gc_out_of_memory(error);
}
