#include "models/encode/certificate.h"

#include "models/base/error.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void gc_witness_release(gc_witness *witness) {
    free(witness->placement);
    free(witness->stretch.stored);
    *witness = (gc_witness){0};
}

void gc_bound_release(gc_bound *bound) {
    gc_buffer_free(&bound->proof);
    *bound = (gc_bound){.upper = INT64_MAX};
}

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

static void write_claim(gc_buffer *text, const gridcert_board *board, int64_t lower, int64_t upper,
                        const char *count) {
    static const char *const wraps[] = {"", "wrap length ", "wrap height ", "wrap both "};
    gc_buffer_printf(text, "claim %s %" PRId64 " %" PRId64 " ", board->cells ? "shape" : "maxx",
                     board->length, board->height);
    gc_write_rule(text, board->rule);
    gc_buffer_puts(text, wraps[board->wrap]);
    if (lower == upper)
        gc_buffer_printf(text, "= %" PRId64, lower);
    else
        gc_buffer_printf(text, "between %" PRId64 " %" PRId64, lower, upper);
    if (count) gc_buffer_printf(text, " count %s", count);
    gc_buffer_puts(text, "\n");
    if (board->cells) write_rows(text, board, board->cells);
}

static void write_witness(gc_buffer *text, const gridcert_board *board, const gc_witness *witness) {
    if (witness->stretch.stored) {
        gc_buffer_puts(text, "witness stretched ");
        gc_stretch_write(&witness->stretch, text);
    } else if (witness->placement) {
        gc_buffer_puts(text, "witness\n");
        write_rows(text, board, witness->placement->cells);
    } else {
        gc_buffer_puts(text, "witness none\n");
    }
}

static bool fits_version_1(const gridcert_board *board, const gc_witness *witness,
                           const gc_bound *bound) {
    static const char *const rules[] = {"proof trivial\n", "proof dp\n", "proof sat\n",
                                        "proof ilp\n"};
    if (!board->rule->run || board->wrap != GRIDCERT_WRAP_NONE) return false;
    if (bound->citing == GC_CITES_VALUE) return true;
    if (!witness->placement || witness->stretch.stored) return false;
    for (size_t k = 0; k < sizeof rules / sizeof *rules; k++)
        if (strncmp(bound->proof.data, rules[k], strlen(rules[k])) == 0) return true;
    return false;
}

gridcert_status gc_write_certificate(const gridcert_board *board, const gc_witness *witness,
                                     const gc_bound *bound, const char *count, gc_buffer *text,
                                     gridcert_error *error) {
    *text = (gc_buffer){0};
    if (bound->proof.failed) return gc_out_of_memory(error);
    assert(bound->proof.size > 0);
    const int version = !count && fits_version_1(board, witness, bound) ? 1 : 2;
    gc_buffer_printf(text, "gridcert certificate %d\n", version);
    write_claim(text, board, witness->count, bound->upper, count);
    if (bound->citing != GC_CITES_VALUE) write_witness(text, board, witness);
    gc_buffer_append(text, bound->proof.data, bound->proof.size);
    gc_buffer_puts(text, "end\n");
    if (!text->failed) return GRIDCERT_OK;
    gc_buffer_free(text);
    return gc_out_of_memory(error);
}
