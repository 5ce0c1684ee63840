#include "models/encode/certificate.h"

#include <gridcert/theorem.h>

#include <inttypes.h>

static void write_pattern(gc_buffer *text, const gc_pattern *pattern) {
    gc_pattern_rows rows;
    gc_pattern_draw(pattern, rows);
    gc_buffer_printf(text, "pattern %d %d", pattern->columns, pattern->rows);
    for (int row = 0; row < pattern->rows; row++) {
        gc_buffer_puts(text, " ");
        gc_buffer_puts(text, rows[row]);
    }
    gc_buffer_puts(text, "\n");
}

void gc_write_patterns(gc_buffer *text, const gridcert_rule *rule) {
    for (size_t k = 0; k < rule->pattern_count; k++) write_pattern(text, &rule->patterns[k]);
}

void gc_write_rule(gc_buffer *text, const gridcert_rule *rule) {
    if (rule->run) {
        gc_buffer_printf(text, "run %d ", rule->run);
        return;
    }
    gc_buffer_printf(text, "rule %zu\n", rule->pattern_count);
    gc_write_patterns(text, rule);
}

static void write_rows(gc_buffer *text, const gridcert_board *board, const char *cells) {
    for (int64_t row = 0; row < board->height; row++) {
        gc_buffer_append(text, cells + row * board->length, (size_t)board->length);
        gc_buffer_puts(text, "\n");
    }
}

static void write_claim(gc_buffer *text, int version, const gc_certificate *claim) {
    static const char *const wraps[] = {"", "wrap length ", "wrap height ", "wrap both "};
    const gridcert_board *board = claim->board;
    gc_buffer_printf(text, "gridcert certificate %d\nclaim %s %" PRId64 " %" PRId64 " ", version,
                     board->cells ? "shape" : "maxx", board->length, board->height);
    gc_write_rule(text, board->rule);
    gc_buffer_puts(text, wraps[board->wrap]);
    if (claim->lower == claim->upper)
        gc_buffer_printf(text, "= %" PRId64, claim->lower);
    else
        gc_buffer_printf(text, "between %" PRId64 " %" PRId64, claim->lower, claim->upper);
    if (claim->count) gc_buffer_printf(text, " count %s", claim->count);
    gc_buffer_puts(text, "\n");
    if (board->cells) write_rows(text, board, board->cells);
}

static bool fits_version_1(const gc_certificate *certificate) {
    const gridcert_board *board = certificate->board;
    return board->rule->run && board->wrap == GRIDCERT_WRAP_NONE && !certificate->count &&
           certificate->placement && !certificate->needs_version_2;
}

void gc_write_certificate(gc_buffer *text, const gc_certificate *certificate) {
    write_claim(text, fits_version_1(certificate) ? 1 : 2, certificate);
    if (certificate->placement) {
        gc_buffer_puts(text, "witness\n");
        write_rows(text, certificate->board, certificate->placement->cells);
    } else if (certificate->stretch) {
        gc_buffer_printf(text, "witness stretched %s", certificate->stretch);
    } else {
        gc_buffer_puts(text, "witness none\n");
    }
    gc_buffer_puts(text, certificate->proof);
    gc_buffer_puts(text, "end\n");
}

void gc_write_citation(gc_buffer *text, const gridcert_board *board, int64_t value) {
    write_claim(text, 1, &(gc_certificate){.board = board, .lower = value, .upper = value});
    gc_buffer_printf(text, "proof theorem %s\nend\n", gridcert_theorem_hash());
}
