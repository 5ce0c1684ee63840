/* A sheet of a rule's patterns and statements. */
#include "models/base/error.h"
#include "src/picture/sheet.h"

#include <gridcert/picture.h>

#include <stdlib.h>

enum { SLIDER_REACH = 3, LEAST_SLIDER_STEPS = 2 };

static char *cell_of(const gc_figure *figure, int64_t row, int64_t column) {
    return &figure->cells->cells[row * figure->cells->length + column];
}

static void put_mark(const gc_figure *figure, gridcert_position at, char mark, bool is_tile) {
    if (figure->letters && gc_is_letter(mark))
        gc_figure_put(figure, at, mark, is_tile);
    else
        *cell_of(figure, at.row, at.column) = mark;
}

static bool add_pattern(const gc_pattern *pattern, bool is_tile, gc_sheet *sheet) {
    const gc_figure *figure = gc_sheet_add(sheet, pattern->columns, pattern->rows);
    for (const gc_mark *mark = pattern->marks;
         figure && mark < pattern->marks + pattern->mark_count; mark++)
        put_mark(figure, (gridcert_position){mark->row, mark->column}, mark->kind, is_tile);
    return figure != NULL;
}

static char mark_of(int contents) {
    if (contents == GC_ANY_CELL) return GC_MARK_PLUS;
    return contents == GC_HAS_EMPTY ? GC_MARK_EMPTY : gc_cell_of(contents);
}

/* The subject, amid a square or a hexagon of cells that has its first steps. */
static bool add_statement(const gc_statement *statement, gc_sheet *sheet) {
    const gc_steps steps = gc_steps_of(statement, sheet->lattice);
    int64_t shown = 1;
    if (gc_slides(statement)) shown = steps.reach == 1 ? SLIDER_REACH : LEAST_SLIDER_STEPS;
    const int64_t centre = shown * steps.reach, side = 2 * centre + 1;
    gc_figure *figure = gc_sheet_add(sheet, side, side);
    if (!figure) return false;
    gc_statement_text(statement, figure->label);
    for (int64_t row = 0; sheet->lattice == GRIDCERT_LATTICE_HEX && row < side; row++)
        for (int64_t column = 0; column < side; column++)
            if (llabs(column - row) > centre) *cell_of(figure, row, column) = GC_HOLE;
    if (statement->subject == GC_NO_CELL)
        *cell_of(figure, centre, centre) = GC_OUTSIDE;
    else
        put_mark(figure, (gridcert_position){centre, centre}, mark_of(statement->subject), false);
    for (const gridcert_position *step = steps.offsets; step < steps.offsets + steps.count; step++)
        for (int64_t far = 1; far <= shown; far++) {
            const gridcert_position seen = {centre + far * step->row, centre + far * step->column};
            if (!GC_PUSH(&figure->ringed, seen)) return false;
        }
    return true;
}

/* False if there is no memory. */
static bool add_figures(const gridcert_rule *rule, gc_sheet *sheet) {
    for (const gc_pattern *tile = rule->tiles; tile < rule->tiles + rule->tile_count; tile++)
        if (gc_rule_draws(rule, tile) && !add_pattern(tile, true, sheet)) return false;
    for (size_t k = 0; k < rule->pattern_count; k++)
        if (gc_rule_draws(rule, &rule->patterns[k]) &&
            !add_pattern(&rule->patterns[k], false, sheet))
            return false;
    for (size_t k = 0; k < rule->statement_count; k++)
        if (!add_statement(&rule->statements[k], sheet)) return false;
    return true;
}

gridcert_status gridcert_rule_svg(const gridcert_rule *rule, const char *path,
                                  gridcert_error *error) {
    char goal[GRIDCERT_GOAL_SIZE] = "", caption[GRIDCERT_GOAL_SIZE + sizeof ", turn rotate"];
    if (rule->is_general) gc_goal_text(rule->goal, goal);
    const int size = snprintf(caption, sizeof caption, "%s", goal);
    if (rule->pattern_count || rule->tile_count)
        snprintf(caption + size, sizeof caption - (size_t)size, "%sturn %s", size ? ", " : "",
                 gc_rule_turn_word(rule));
    gc_sheet sheet = {
        .lattice = rule->lattice, .caption = caption, .has_letters = rule->depth, .is_small = true};
    const gridcert_status status =
        add_figures(rule, &sheet) ? gc_sheet_write(&sheet, path, error) : gc_out_of_memory(error);
    gc_sheet_release(&sheet);
    return status;
}
