#include "src/theorem/draft.h"

#include <stdlib.h>
#include <string.h>

void gc_width_clear(gc_width *cases) {
    for (size_t k = 0; k < cases->cases.count; k++) free(cases->cases.items[k].stored);
    free(cases->cases.items);
    free(cases->cuts.items);
    free(cases->strip);
    gc_buffer_free(&cases->proof);
    *cases = (gc_width){.width = cases->width, .is_tall = cases->is_tall, .first = cases->first};
}

void gc_widths_free(gc_widths *widths) {
    for (size_t k = 0; k < widths->count; k++) gc_width_clear(&widths->items[k]);
    free(widths->items);
    *widths = (gc_widths){0};
}

void gc_wide_free(gc_wide *wide) {
    gc_widths_free(&wide->widths);
    free(wide->regions.items);
    gc_buffer_free(&wide->proof);
    *wide = (gc_wide){0};
}

gc_case_size gc_size_of(const gc_theorem_draft *draft, const gc_wide *wide, const gc_width *cases,
                        int extent) {
    const gridcert_board board = gc_board_of(draft, cases, extent);
    const int along = extent >= cases->from ? cases->period : 0;
    const int across = wide && cases->width >= wide->from ? wide->period : 0;
    return (gc_case_size){board.length, board.height, cases->is_tall ? across : along,
                          cases->is_tall ? along : across};
}

static int64_t reduced(int64_t side, int from, int period) {
    return side < from || !period ? side : from + (side - from) % period;
}

/* The board of the case that a width and an extent come to; NULL if the draft has no such width. */
static const gc_stretch *find_case(const gc_widths *widths, int64_t width, bool is_tall,
                                   int64_t extent) {
    for (size_t k = 0; k < widths->count; k++) {
        const gc_width *cases = &widths->items[k];
        if (cases->width == width && cases->is_tall == is_tall)
            return &cases->cases.items[reduced(extent, cases->from, cases->period) - cases->first];
    }
    return NULL;
}

int64_t gc_draft_xs(const gc_theorem_draft *draft, int64_t length, int64_t height) {
    const gc_wide *wide = &draft->wide;
    const int64_t shorter = length < height ? length : height;
    const bool is_wide = wide->period && shorter >= wide->first;
    int64_t l = length, h = height;
    if (is_wide) {
        const int64_t peeled = shorter - reduced(shorter, wide->from, wide->period);
        l = wide->is_peeled ? l - peeled : reduced(l, wide->from, wide->period);
        h = wide->is_peeled ? h - peeled : reduced(h, wide->from, wide->period);
    }
    const bool is_turned = l < h && !gc_has_tall_widths(draft);
    const gc_stretch *board = find_case(is_wide ? &wide->widths : &draft->widths, l < h ? l : h,
                                        l < h && !is_turned, l < h ? h : l);
    if (!board || !board->stored) return GC_NO_BOARD;
    return gc_stretch_count(board, is_turned ? height : length, is_turned ? length : height);
}

int64_t gc_draft_value(const gc_theorem_draft *draft, int64_t length, int64_t height, int64_t xs) {
    const int64_t cells = draft->has_triangles ? length * (length + 1) / 2 : length * height;
    if (xs < 0) return GRIDCERT_NO_VALUE;
    return gc_goal_value(gc_stated_rule(draft)->goal, cells,
                         draft->normal->is_exchanged ? cells - xs : xs);
}

int64_t gc_draft_optimum(const void *draft, int64_t length, int64_t height) {
    return gc_draft_value(draft, length, height, gc_draft_xs(draft, length, height));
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
