/* What a draft has solved, as the certificate of a theorem. */
#include "models/encode/certificate.h"
#include "src/theorem/draft.h"

static void write_cases(const gc_theorem_draft *draft, const gc_width *cases, gc_buffer *text) {
    gc_buffer_printf(text, "%s %d", cases->is_tall ? "length" : "height", cases->width);
    if (draft->height || cases->width <= draft->solved)
        gc_buffer_printf(text, " from %d period %d", cases->from, cases->period);
    gc_buffer_puts(text, "\n");
    for (size_t k = 0; k < cases->cases.count; k++) {
        const gc_stretch *board = &cases->cases.items[k];
        gc_buffer_puts(text, board->stored ? "board " : "none\n");
        if (board->stored) gc_stretch_write(board, text);
    }
}

static void write_bounds(gc_theorem_draft *draft, const gc_width *cases, gc_buffer *text) {
    gc_rectangles *lemmas = draft->lemmas;
    if (cases->strip && draft->rule->has_star) {
        gc_write_strip(cases->strip, text);
        return;
    }
    if (cases->strip) {
        gc_rectangles_write_strip(lemmas, cases->width, cases->is_tall, text);
        return;
    }
    const int period = cases->period;
    const bool is_wide = !draft->height && cases->width > draft->solved;
    const gridcert_board slab = gc_board_of(draft, cases, period);
    gc_rectangles_write(lemmas, slab.length, slab.height, text);
    if (is_wide) gc_rectangles_write(lemmas, period, period, text);
    for (int extent = cases->first; extent < cases->from + period; extent++) {
        const gridcert_board board = gc_board_of(draft, cases, extent);
        gc_rectangles_write(lemmas, board.length, board.height, text);
        if (!is_wide) continue;
        gc_rectangles_write(lemmas, board.length, period, text);
        gc_rectangles_write(lemmas, period, board.height, text);
    }
}

void gc_theorem_draft_write(gc_theorem_draft *draft, gc_buffer *text) {
    gc_buffer_puts(text, "gridcert certificate 2\nclaim theorem ");
    gc_write_rule(text, draft->rule);
    if (draft->height)
        gc_buffer_printf(text, "only %d\n", draft->height);
    else if (draft->period)
        gc_buffer_printf(text, "all from %d period %d\n", draft->solved + 1, draft->period);
    else
        gc_buffer_printf(text, "widths %d\n", draft->solved);
    /* A width may have been solved one way round and not the other. */
    size_t count = draft->widths.count;
    if (!draft->height && !draft->period && count &&
        draft->widths.items[count - 1].width > draft->solved)
        count--;
    for (size_t k = 0; k < count; k++) write_cases(draft, &draft->widths.items[k], text);
    const bool has_density =
        !draft->period && draft->dense.columns.period && draft->dense.rows.period;
    if (has_density) {
        gc_buffer_puts(text, "density ");
        gc_stretch_write(&draft->dense, text);
    }
    for (size_t k = 0; k < count; k++) write_bounds(draft, &draft->widths.items[k], text);
    if (has_density) gc_rectangles_write_sparsest(draft->lemmas, text);
    gc_buffer_puts(text, "end\n");
    gc_rectangles_rewind(draft->lemmas);
}
