#include "src/theorem/write.h"

#include "models/encode/certificate.h"
#include "src/theorem/formulas.h"
#include "src/theorem/regions.h"
#include "src/theorem/ring.h"

#include <inttypes.h>

void gc_write_theorem_rule(const gc_normal *normal, bool has_triangles, gc_buffer *text) {
    const gridcert_rule *stated = normal->given->rule, *rule = normal->board.rule;
    const bool is_puzzle = normal->board.stands_for;
    if (is_puzzle) gc_write_puzzle_rule(text, stated);
    if (is_puzzle && !rule->is_general) gc_buffer_puts(text, "forbids ");
    if (!rule->is_general) gc_write_rule(text, rule);
    if (has_triangles) gc_buffer_puts(text, "triangles ");
}

static void write_heading(const gc_theorem_draft *draft, gc_buffer *text) {
    gc_buffer_puts(text, "gridcert certificate 3\nclaim theorem ");
    gc_write_theorem_rule(draft->normal, draft->has_triangles, text);
}

static void write_sizes(const gc_wide *wide, int solved, gc_buffer *text) {
    gc_buffer_printf(text, "all from %d period %d%s", wide->from, wide->period,
                     wide->is_peeled ? " peeled" : "");
    if (solved + 1 < wide->first)
        gc_buffer_printf(text, " open %d %d", solved + 1, wide->first - 1);
    gc_buffer_puts(text, "\n");
}

static void write_width(const gc_theorem_draft *draft, const gc_width *cases, bool has_own_period,
                        gc_buffer *text) {
    if (!draft->has_triangles) {
        gc_buffer_printf(text, "%s %d", cases->is_tall ? "length" : "height", cases->width);
        if (has_own_period)
            gc_buffer_printf(text, " from %d period %d", cases->from, cases->period);
        gc_buffer_puts(text, "\n");
    }
    for (size_t k = 0; k < cases->cases.count; k++) {
        const gc_stretch *board = &cases->cases.items[k];
        gc_buffer_puts(text, board->stored ? "board " : "none\n");
        if (board->stored) gc_write_stretch(text, &draft->normal->board, *board);
        if (cases->cuts.count)
            gc_buffer_printf(text, "cut-at %" PRId64 " %" PRId64 "\n", cases->cuts.items[k].column,
                             cases->cuts.items[k].row);
    }
}

static void write_wide(const gc_theorem_draft *draft, const gc_wide *wide, gc_buffer *text) {
    for (size_t k = 0; k < wide->widths.count; k++)
        write_width(draft, &wide->widths.items[k], wide->widths.items[k].width < wide->from, text);
}

static void write_pieces(const gc_theorem_draft *draft, const gc_width *cases, gc_buffer *text) {
    gc_rectangles *lemmas = draft->lemmas;
    if (cases->proof.size) return;
    if (!gc_is_dissectable(draft)) {
        gc_write_strip(cases->strip, text);
    } else if (cases->strip) {
        gc_rectangles_write_strip(lemmas, cases->width, cases->is_tall, text);
    } else {
        const gridcert_board slab = gc_board_of(draft, cases, cases->period);
        gc_rectangles_write(lemmas, slab.length, slab.height, text);
        for (int extent = cases->first; extent < cases->from + cases->period; extent++) {
            const gridcert_board board = gc_board_of(draft, cases, extent);
            gc_rectangles_write(lemmas, board.length, board.height, text);
        }
    }
}

static void append(gc_buffer *text, const gc_buffer *more) {
    text->failed |= more->failed;
    if (more->size) gc_buffer_append(text, more->data, more->size);
}

/* A width may have been solved one way round and not the other, or be among the wide ones. */
static size_t narrow_count(const gc_theorem_draft *draft) {
    const int last = gc_is_closed(draft) ? draft->wide.first - 1 : draft->solved;
    size_t count = draft->widths.count;
    while (!draft->height && count && draft->widths.items[count - 1].width > last) count--;
    return count;
}

void gc_theorem_draft_write(const gc_theorem_draft *draft, gc_buffer *text) {
    const gc_wide *wide = &draft->wide;
    const size_t count = narrow_count(draft);
    const bool has_density = !wide->period && draft->dense.stored;
    write_heading(draft, text);
    if (wide->period) {
        write_sizes(wide, draft->solved, text);
        gc_write_formulas(draft, text);
    } else {
        gc_buffer_printf(text, draft->height ? "only %d\n" : "widths %d\n",
                         draft->height ? draft->height : draft->solved);
    }
    for (size_t k = 0; k < count; k++) write_width(draft, &draft->widths.items[k], true, text);
    write_wide(draft, wide, text);
    if (has_density) {
        gc_buffer_puts(text, "density ");
        gc_write_stretch(text, &draft->normal->board, draft->dense);
    }
    if (wide->is_peeled) append(text, &wide->proof);
    for (size_t k = 0; k < count; k++) write_pieces(draft, &draft->widths.items[k], text);
    gc_write_regions(draft, text);
    if (has_density) gc_rectangles_write_sparsest(draft->lemmas, text);
    for (size_t k = 0; k < count; k++) append(text, &draft->widths.items[k].proof);
    if (!wide->is_peeled) append(text, &wide->proof);
    if (has_density && draft->window.side) gc_write_window(&draft->window, text);
    gc_buffer_puts(text, "end\n");
    gc_rectangles_rewind(draft->lemmas);
}

void gc_write_alone(const gc_theorem_draft *draft, const gc_wide *part, gc_buffer *text) {
    if (part->is_peeled) {
        gc_theorem_draft whole = *draft;
        whole.wide = *part;
        gc_theorem_draft_write(&whole, text);
        return;
    }
    write_heading(draft, text);
    if (part->period)
        write_sizes(part, 0, text);
    else
        gc_buffer_printf(text, "widths %d open 1 %d\n", part->first, part->first - 1);
    write_wide(draft, part, text);
    for (size_t k = 0; k < part->widths.count; k++) append(text, &part->widths.items[k].proof);
    append(text, &part->proof);
    gc_buffer_puts(text, "end\n");
}
