/* What a survey has solved, as the certificate of a theorem. */
#include "models/encode/certificate.h"
#include "src/theorem/survey.h"

static void write_cases(const gc_survey *survey, const gc_width *cases, gc_buffer *text) {
    gc_buffer_printf(text, "%s %d", cases->is_tall ? "length" : "height", cases->width);
    if (survey->height || cases->width <= survey->solved)
        gc_buffer_printf(text, " from %d period %d", cases->from, cases->period);
    gc_buffer_puts(text, "\n");
    for (size_t k = 0; k < cases->cases.count; k++) {
        const gc_stretch *board = &cases->cases.items[k];
        gc_buffer_puts(text, board->stored ? "board " : "none\n");
        if (board->stored) gc_stretch_write(board, text);
    }
}

static void write_bounds(gc_survey *survey, const gc_width *cases, gc_buffer *text) {
    gc_pieces *pieces = survey->pieces;
    if (cases->strip && survey->rule->has_star) {
        gc_write_strip(cases->strip, text);
        return;
    }
    if (cases->strip) {
        gc_pieces_write_strip(pieces, cases->width, cases->is_tall, text);
        return;
    }
    const int period = cases->period;
    const bool is_wide = !survey->height && cases->width > survey->solved;
    const gridcert_board slab = gc_board_of(survey, cases, period);
    gc_pieces_write(pieces, slab.length, slab.height, text);
    if (is_wide) gc_pieces_write(pieces, period, period, text);
    for (int extent = cases->first; extent < cases->from + period; extent++) {
        const gridcert_board board = gc_board_of(survey, cases, extent);
        gc_pieces_write(pieces, board.length, board.height, text);
        if (!is_wide) continue;
        gc_pieces_write(pieces, board.length, period, text);
        gc_pieces_write(pieces, period, board.height, text);
    }
}

void gc_survey_write(gc_survey *survey, gc_buffer *text) {
    gc_buffer_puts(text, "gridcert certificate 2\nclaim theorem ");
    gc_write_rule(text, survey->rule);
    if (survey->height)
        gc_buffer_printf(text, "only %d\n", survey->height);
    else if (survey->period)
        gc_buffer_printf(text, "all from %d period %d\n", survey->solved + 1, survey->period);
    else
        gc_buffer_printf(text, "widths %d\n", survey->solved);
    /* A width may have been solved one way round and not the other. */
    size_t count = survey->widths.count;
    if (!survey->height && !survey->period && count &&
        survey->widths.items[count - 1].width > survey->solved)
        count--;
    for (size_t k = 0; k < count; k++) write_cases(survey, &survey->widths.items[k], text);
    const bool has_density =
        !survey->period && survey->dense.columns.period && survey->dense.rows.period;
    if (has_density) {
        gc_buffer_puts(text, "density ");
        gc_stretch_write(&survey->dense, text);
    }
    for (size_t k = 0; k < count; k++) write_bounds(survey, &survey->widths.items[k], text);
    if (has_density) gc_pieces_write_sparsest(survey->pieces, text);
    gc_buffer_puts(text, "end\n");
    gc_pieces_rewind(survey->pieces);
}
