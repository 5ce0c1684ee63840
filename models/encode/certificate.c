#include "models/encode/certificate.h"

#include "models/base/error.h"
#include "models/puzzle/model.h"
#include "models/puzzle/normal.h"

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

static void write_drawn(gc_buffer *text, const char *heading, const gc_pattern *pattern) {
    gc_pattern_rows rows;
    gc_pattern_draw(pattern, rows);
    gc_buffer_printf(text, "%s %d %d", heading, pattern->columns, pattern->rows);
    for (int row = 0; row < pattern->rows; row++) {
        gc_buffer_puts(text, " ");
        gc_buffer_puts(text, rows[row]);
    }
    gc_buffer_puts(text, "\n");
}

static void write_patterns(gc_buffer *text, const gridcert_rule *rule) {
    for (size_t k = 0; k < rule->pattern_count; k++)
        write_drawn(text, "pattern", &rule->patterns[k]);
}

void gc_write_rule(gc_buffer *text, const gridcert_rule *rule) {
    if (rule->run) {
        gc_buffer_printf(text, "run %d ", rule->run);
        return;
    }
    gc_buffer_printf(text, "rule %zu\n", rule->pattern_count);
    write_patterns(text, rule);
}

static void write_statements(gc_buffer *text, const gridcert_rule *rule) {
    char line[GC_STATEMENT_SIZE];
    for (size_t k = 0; k < rule->statement_count; k++)
        gc_buffer_printf(text, "%s\n", gc_statement_text(&rule->statements[k], line));
}

static void write_heading(gc_buffer *text, const gridcert_rule *rule) {
    char goal[GRIDCERT_GOAL_SIZE];
    gc_buffer_printf(text, "grid %s\n%s\n", gc_lattice_name(rule->lattice),
                     gc_goal_text(rule->goal, goal));
    if (rule->depth && rule->pieces)
        gc_buffer_printf(text, "pieces %s\n", gc_spell(rule->pieces, "", goal));
}

static void write_tiles(gc_buffer *text, const gridcert_rule *rule) {
    for (size_t k = 0; k < rule->tile_count; k++) {
        gc_buffer_puts(text, "tile ");
        write_drawn(text, (char[]){rule->tiles[k].marks[0].kind, '\0'}, &rule->tiles[k]);
    }
}

void gc_write_rule_lines(gc_buffer *text, const gridcert_rule *rule, bool is_puzzle) {
    if (is_puzzle) write_heading(text, rule);
    write_tiles(text, rule);
    write_patterns(text, rule);
    write_statements(text, rule);
}

static void write_rows(gc_buffer *text, const gridcert_board *board, const char *cells) {
    for (int64_t row = 0; row < board->height; row++) {
        gc_buffer_append(text, cells + row * board->length, (size_t)board->length);
        gc_buffer_puts(text, "\n");
    }
}

void gc_write_puzzle_rule(gc_buffer *text, const gridcert_rule *rule) {
    gc_buffer_puts(text, "puzzle\n");
    write_heading(text, rule);
    if (rule->tile_count) gc_buffer_printf(text, "tiles %zu\n", rule->tile_count);
    write_tiles(text, rule);
    gc_buffer_printf(text, "patterns %zu\n", rule->pattern_count);
    write_patterns(text, rule);
    gc_buffer_printf(text, "statements %zu\n", rule->statement_count);
    write_statements(text, rule);
}

static void write_puzzle(gc_buffer *text, const gridcert_board *board) {
    static const char *const outlines[] = {"rectangle", "shape", "triangle", "hexagon"};
    gc_buffer_puts(text, "claim ");
    gc_write_puzzle_rule(text, board->rule);
    if (board->hexagonal)
        gc_buffer_printf(text, "%s %" PRId64 " ", outlines[board->hexagonal],
                         gridcert_board_describe(board).side);
    else
        gc_buffer_printf(text, "%s %" PRId64 " %" PRId64 " ", outlines[gc_outline(board)],
                         board->length, board->height);
}

static void write_model(gc_buffer *text, const gc_model *model) {
    gc_buffer_printf(text, "claim model %zu %zu\n", model->gains.count,
                     model->rows.count + model->has_objective);
    gc_buffer_append(text, model->text.data + model->header_size,
                     model->text.size - model->header_size);
}

static void write_value(gc_buffer *text, int64_t value) {
    if (value == GRIDCERT_NO_VALUE)
        gc_buffer_puts(text, " none");
    else
        gc_buffer_printf(text, " %" PRId64, value);
}

static void write_claim(gc_buffer *text, const gridcert_board *board, int64_t lower,
                        const gc_bound *bound, const char *count) {
    static const char *const wraps[] = {"", "wrap length ", "wrap height ", "wrap both "};
    const gridcert_board *given = gc_given_board(board);
    if (given->model) {
        write_model(text, given->model);
    } else if (board->stands_for) {
        write_puzzle(text, given);
    } else {
        gc_buffer_printf(text, "claim %s %" PRId64 " %" PRId64 " ", board->cells ? "shape" : "maxx",
                         board->length, board->height);
        gc_write_rule(text, board->rule);
    }
    int64_t upper = bound->upper;
    gc_restate_bounds(board, &lower, &upper);
    gc_buffer_printf(text, "%s%s", wraps[given->wrap], lower == upper ? "=" : "between");
    write_value(text, lower);
    if (lower != upper) write_value(text, upper);
    if (count) gc_buffer_printf(text, " count %s", count);
    if (bound->symmetries) gc_buffer_printf(text, " symmetries %d", bound->symmetries);
    if (count && bound->classes) gc_buffer_printf(text, " classes %s", bound->classes);
    gc_buffer_puts(text, "\n");
    if (gc_outline(given) == GRIDCERT_SHAPE) write_rows(text, given, given->cells);
}

/* Writes the rows as the given board has them, or with a depth its variables. */
static void write_placement(gc_buffer *text, const gridcert_board *board,
                            const gridcert_placement *placement) {
    for (int64_t row = 0; row < placement->height; row++) {
        gc_buffer_append(text, gridcert_placement_row(placement, row), (size_t)placement->length);
        if (!text->failed)
            gc_restate_cells(board, row * placement->length,
                             text->data + text->size - placement->length, placement->length);
        gc_buffer_puts(text, "\n");
    }
}

void gc_write_stretch(gc_buffer *text, const gridcert_board *board, gc_stretch stretch) {
    stretch.stored = gc_placement_copy(stretch.stored);
    text->failed |= !stretch.stored;
    if (!stretch.stored) return;
    gc_restate_cells(board, 0, stretch.stored->cells,
                     stretch.stored->length * stretch.stored->height);
    gc_stretch_write(&stretch, text);
    free(stretch.stored);
}

static void write_witness(gc_buffer *text, const gridcert_board *board, const gc_witness *witness) {
    if (witness->stretch.stored) {
        gc_buffer_puts(text, "witness stretched ");
        gc_write_stretch(text, board, witness->stretch);
    } else if (witness->placement) {
        gc_buffer_puts(text, "witness\n");
        write_placement(text, board, witness->placement);
    } else {
        gc_buffer_puts(text, "witness none\n");
    }
}

/* A puzzle's witness is always drawn. */
static void write_blank(gc_buffer *text, const gridcert_board *board) {
    const gc_stretch blank = gc_uniform_board(board, false);
    gc_witness witness = {.placement = blank.stored};
    if (blank.columns.period || blank.rows.period) witness.stretch = blank;
    text->failed |= !blank.stored;
    if (blank.stored) write_witness(text, board, &witness);
    free(blank.stored);
}

static void write_body(gc_buffer *text, const gridcert_board *board, const gc_witness *witness,
                       const gc_bound *bound) {
    const bool is_drawn = witness->placement || witness->stretch.stored;
    const bool has_steps = bound->citing != GC_CITES_VALUE;
    if (has_steps && !board->stands_for) {
        write_witness(text, board, witness);
    } else if (has_steps && witness->count != GC_NO_BOARD) {
        if (is_drawn) write_witness(text, board, witness);
        if (!is_drawn) write_blank(text, board);
    }
    if (has_steps && board->stands_for && !board->rule->is_general && !bound->is_general) {
        gc_buffer_puts(text, "proof patterns ");
        gc_write_rule(text, board->rule);
    }
    gc_buffer_append(text, bound->proof.data, bound->proof.size);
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
    int version = board->stands_for || bound->needs_version_3 || bound->symmetries ? 3 : 2;
    if (version == 2 && !count && fits_version_1(board, witness, bound)) version = 1;
    gc_buffer_printf(text, "gridcert certificate %d\n", version);
    write_claim(text, board, witness->count, bound, count);
    write_body(text, board, witness, bound);
    gc_buffer_puts(text, "end\n");
    if (!text->failed) return GRIDCERT_OK;
    gc_buffer_free(text);
    return gc_out_of_memory(error);
}
