#include "src/theorem/draft.h"

#include <stdlib.h>
#include <string.h>

void gc_width_clear(gc_width *cases) {
    for (size_t k = 0; k < cases->cases.count; k++) free(cases->cases.items[k].stored);
    free(cases->cases.items);
    free(cases->strip);
    *cases = (gc_width){.width = cases->width, .is_tall = cases->is_tall, .first = cases->first};
}

gridcert_status gc_width_add(gc_width *cases, gc_stretch board, gridcert_error *error) {
    if (GC_PUSH(&cases->cases, board)) return GRIDCERT_OK;
    free(board.stored);
    return gc_out_of_memory(error);
}

void gc_keep_cells(const gridcert_placement *board, gc_buffer *text) {
    gc_buffer_append(text, board->cells, (size_t)(board->length * board->height));
}

gridcert_placement *gc_recall_cells(const gridcert_board *board, const char **text) {
    const size_t size = (size_t)(board->length * board->height);
    gridcert_placement *read = gc_placement_new(board);
    if (read) memcpy(read->cells, *text, size);
    *text += size;
    return read;
}
