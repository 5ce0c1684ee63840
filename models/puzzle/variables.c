#include "models/puzzle/variables.h"

#include "models/base/error.h"
#include "models/puzzle/grid.h"
#include "models/puzzle/model.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COMPARISONS = 1 << 27 };

char gc_letter_of(const gridcert_rule *rule, int64_t variable) {
    const gc_pattern *tile = gc_tile_of(rule, variable);
    if (tile) return tile->marks[0].kind;
    int rest = rule->depth ? rule->named : GC_HAS_X;
    for (int64_t slot = variable % gc_per_cell(rule); slot > (int64_t)rule->tile_count; slot--)
        rest &= rest - 1;
    return gc_cell_of(rest & -rest);
}

bool gc_variable_cells(const gridcert_board *board, int64_t variable, gc_set *cells) {
    const int64_t cell = variable / gc_per_cell(board->rule);
    const gc_pattern *tile = gc_tile_of(board->rule, variable);
    if (tile)
        return gc_set_at(board, tile, cell / board->length, cell % board->length, cells) &&
               cells->size == tile->mark_count;
    cells->size = 1;
    cells->cells[0] = cell;
    return !board->cells || board->cells[cell] != GC_HOLE;
}

int64_t gc_find_copy(const gridcert_board *board, char letter, const gc_set *cells) {
    const gridcert_rule *rule = board->rule;
    for (int k = 0; k < cells->size; k++)
        for (size_t n = 0; n < rule->tile_count; n++) {
            const gc_pattern *tile = &rule->tiles[n];
            if (tile->marks[0].kind != letter || tile->mark_count != cells->size) continue;
            const int64_t variable = cells->cells[k] * rule->depth + (int64_t)n;
            gc_set own;
            if (gc_variable_cells(board, variable, &own) &&
                memcmp(own.cells, cells->cells, (size_t)own.size * sizeof *own.cells) == 0)
                return variable;
        }
    return -1;
}

/* Only round a short wrap can two copies lie on the same cells. */
static bool may_repeat(const gridcert_board *board, const gc_pattern *tile) {
    return (board->wrap & GRIDCERT_WRAP_LENGTH &&
            board->length <= tile->columns + board->rule->tile_side) ||
           (board->wrap & GRIDCERT_WRAP_HEIGHT &&
            board->height <= tile->rows + board->rule->tile_side);
}

bool gc_variable_exists(const gridcert_board *board, int64_t variable) {
    const gc_pattern *tile = gc_tile_of(board->rule, variable);
    gc_set cells;
    return gc_variable_cells(board, variable, &cells) &&
           (!tile || !may_repeat(board, tile) ||
            gc_find_copy(board, tile->marks[0].kind, &cells) == variable);
}

/* A copy that may repeat is compared with each of its letter that starts on one of its cells. */
int64_t gc_most_cells(const gridcert_board *board) {
    const gridcert_rule *rule = board->rule;
    int64_t marks[GC_LETTERS] = {0}, comparisons = 1;
    for (const gc_pattern *tile = rule->tiles; tile < rule->tiles + rule->tile_count; tile++)
        marks[tile->marks[0].kind - 'A'] += tile->mark_count;
    for (const gc_pattern *tile = rule->tiles; tile < rule->tiles + rule->tile_count; tile++)
        if (may_repeat(board, tile))
            comparisons += tile->mark_count * marks[tile->marks[0].kind - 'A'];
    const int64_t most = GRIDCERT_MAX_VARIABLES / rule->holders;
    return most < MOST_COMPARISONS / comparisons ? most : MOST_COMPARISONS / comparisons;
}

/* A piece or a tile gains its factor, less that of the empty cells that it takes. */
int64_t gc_gain(const gridcert_board *board, int64_t variable) {
    if (board->model) return board->model->gains.items[variable];
    const gridcert_rule *rule = board->rule;
    const gc_pattern *tile = gc_tile_of(rule, variable);
    const char letter = gc_letter_of(rule, variable);
    if (!tile && !(gc_content_of(letter) & rule->pieces)) return 0;
    return gc_factor(&rule->goal, letter) -
           (int64_t)rule->goal.per_empty * (tile ? tile->mark_count : 1);
}

int64_t gc_constant(const gridcert_board *board) {
    if (board->model) return board->model->constant;
    return board->rule->goal.per_empty * gridcert_board_describe(board).cells;
}

gridcert_position gc_variable_place(const gridcert_board *board, int64_t variable) {
    gridcert_position at = gc_flat_position(board->length, variable / gc_per_cell(board->rule));
    const gc_pattern *tile = gc_tile_of(board->rule, variable);
    if (!tile) return at;
    at.row = (at.row + (tile->rows - 1) / 2) % board->height;
    at.column += (tile->columns - 1) / 2 - tile->marks[0].column;
    at.column = (at.column % board->length + board->length) % board->length;
    return at;
}

gridcert_placement *gc_placement_of(const gridcert_board *board, const char *values) {
    const gridcert_rule *rule = board->rule;
    gridcert_placement *placement =
        gc_placement_blank(board->length, board->height, rule->tile_count);
    if (!placement) return NULL;
    for (int64_t cell = 0; board->cells && cell < gc_area(board); cell++)
        if (board->cells[cell] == GC_HOLE) placement->cells[cell] = GC_HOLE;
    int32_t tiles = 0;
    for (int64_t variable = 0; variable < gc_variable_count(board); variable++) {
        gc_set cells;
        if (values[variable] != GC_X || !gc_variable_cells(board, variable, &cells)) continue;
        const bool is_tile = gc_tile_of(rule, variable);
        tiles += is_tile;
        for (int k = 0; k < cells.size; k++) {
            placement->cells[cells.cells[k]] = gc_letter_of(rule, variable);
            if (is_tile) placement->tiles[cells.cells[k]] = tiles;
        }
    }
    /* Round a wrap, a tile's first mark need not be on its first cell. */
    if (!tiles || gc_renumber_tiles(placement, tiles)) return placement;
    free(placement);
    return NULL;
}

/* Whether the cells that `next` chains from `first` on are a copy. */
static bool find_tile(const gridcert_board *board, const gridcert_placement *placement,
                      const int32_t *next, int64_t first, char *values, gc_set *drawn) {
    int64_t cell = first;
    for (drawn->size = 0; cell >= 0 && drawn->size < GRIDCERT_MAX_PATTERN_MARKS; cell = next[cell])
        drawn->cells[drawn->size++] = cell;
    const int64_t variable = cell < 0 ? gc_find_copy(board, placement->cells[first], drawn) : -1;
    if (values && variable >= 0) values[variable] = GC_X;
    return variable >= 0;
}

gridcert_status gc_find_ones(const gridcert_board *board, const gridcert_placement *placement,
                             char *values, gc_set *drawn, gridcert_error *error) {
    const gridcert_rule *rule = board->rule;
    const int64_t size = gc_area(board);
    for (int64_t cell = 0; values && cell < size; cell++) {
        const int content = gc_content_of(placement->cells[cell]);
        if (!rule->depth && content == GC_HAS_X) values[cell] = GC_X;
        if (rule->depth && content & rule->named)
            values[gc_variable_of(rule, cell, content)] = GC_X;
    }
    if (!placement->tiles) return GRIDCERT_OK;

    /* No tile's number is past the cells. Each has a chain of its cells, which ends in -1. */
    int32_t *next = malloc((2 * (size_t)size + 1) * sizeof *next);
    if (!next) return gc_out_of_memory(error);
    int32_t *firsts = memset(next + size, -1, ((size_t)size + 1) * sizeof *next);
    for (int64_t cell = size - 1; cell >= 0; cell--) {
        next[cell] = firsts[placement->tiles[cell]];
        firsts[placement->tiles[cell]] = (int32_t)cell;
    }
    bool are_copies = true;
    for (int64_t tile = 1; tile <= size && are_copies; tile++)
        are_copies =
            firsts[tile] < 0 || find_tile(board, placement, next, firsts[tile], values, drawn);
    free(next);
    return are_copies ? GRIDCERT_OK : GRIDCERT_WRONG;
}
