/* What goes on a sheet: placements of a board, or the patterns of a rule. */
#include "models/base/error.h"
#include "src/picture/sheet.h"

#include <gridcert/picture.h>

#include <stdlib.h>

struct gridcert_picture {
    const gridcert_board *board;
    gridcert_window window;
    gc_sheet sheet;
    gridcert_run struck;
};

/* The window's edges that are wrapped edges of the board. */
static unsigned joined_edges(const gridcert_board *board, gridcert_window window) {
    unsigned edges = 0;
    if (board->wrap & GRIDCERT_WRAP_LENGTH) {
        if (window.column == 0) edges |= GC_LEFT_EDGE;
        if (window.column + window.columns == board->length) edges |= GC_RIGHT_EDGE;
    }
    if (board->wrap & GRIDCERT_WRAP_HEIGHT) {
        if (window.row == 0) edges |= GC_TOP_EDGE;
        if (window.row + window.rows == board->height) edges |= GC_BOTTOM_EDGE;
    }
    return edges;
}

gridcert_status gridcert_picture_new(const gridcert_board *board, gridcert_window window,
                                     gridcert_picture **picture, gridcert_error *error) {
    *picture = NULL;
    GC_TRY(gridcert_window_check(board, window, GRIDCERT_MAX_SVG_CELLS, error));
    *picture = malloc(sizeof **picture);
    if (!*picture) return gc_out_of_memory(error);
    **picture =
        (gridcert_picture){board, window, .sheet.joined_edges = joined_edges(board, window)};
    return GRIDCERT_OK;
}

void gridcert_picture_free(gridcert_picture *picture) {
    if (picture) gc_sheet_release(&picture->sheet);
    free(picture);
}

static bool is_full(const gridcert_picture *picture) {
    int64_t boards = (int64_t)picture->sheet.figures.count + 1;
    return boards > GRIDCERT_MAX_SVG_BOARDS ||
           boards * picture->window.rows * picture->window.columns > GRIDCERT_MAX_SVG_CELLS;
}

gridcert_status gridcert_picture_add(gridcert_picture *picture, const gridcert_placement *part,
                                     const gridcert_score *score, gridcert_error *error) {
    const gridcert_window window = picture->window;
    if (part->length != window.columns || part->height != window.rows)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the placement is not of the window's size");
    if (is_full(picture))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a picture holds at most %d boards and %d cells",
                       GRIDCERT_MAX_SVG_BOARDS, GRIDCERT_MAX_SVG_CELLS);
    gridcert_placement *figure = gc_sheet_add(&picture->sheet, part->length, part->height);
    if (!figure) return gc_out_of_memory(error);
    for (int64_t row = 0; row < window.rows; row++)
        for (int64_t column = 0; column < window.columns; column++) {
            char given = gc_board_cell(picture->board, window.row + row, window.column + column);
            char drawn = gridcert_placement_row(part, row)[column];
            bool is_required = given == GC_X && drawn == GC_X;
            figure->cells[row * window.columns + column] = is_required ? GC_REQUIRED_X : drawn;
        }
    if (score && score->first_run.length) {
        picture->struck = score->first_run;
        picture->struck.start.row -= window.row;
        picture->struck.start.column -= window.column;
        picture->sheet.struck = &picture->struck;
        return GRIDCERT_OK;
    }
    const gridcert_set *marked = score ? &score->first_set : NULL;
    for (int k = 0; marked && k < marked->size; k++) {
        int64_t row = marked->cells[k].row - window.row,
                column = marked->cells[k].column - window.column;
        if (row >= 0 && row < window.rows && column >= 0 && column < window.columns)
            figure->cells[row * window.columns + column] = GC_MARKED_X;
    }
    return GRIDCERT_OK;
}

gridcert_status gridcert_picture_write(const gridcert_picture *picture, const char *caption,
                                       const char *path, gridcert_error *error) {
    if (!picture->sheet.figures.count)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the picture has no placement");
    gc_sheet captioned = picture->sheet;
    captioned.caption = caption;
    return gc_sheet_write(&captioned, path, error);
}

static gridcert_status add_patterns(const gridcert_rule *rule, gc_sheet *sheet,
                                    gridcert_error *error) {
    for (size_t k = 0; k < rule->pattern_count; k = gc_rule_next_drawn(rule, k + 1)) {
        const gc_pattern *pattern = &rule->patterns[k];
        gridcert_placement *figure = gc_sheet_add(sheet, pattern->columns, pattern->rows);
        if (!figure) return gc_out_of_memory(error);
        for (const gc_mark *mark = pattern->marks; mark < pattern->marks + pattern->mark_count;
             mark++)
            figure->cells[mark->row * pattern->columns + mark->column] = mark->kind;
    }
    return GRIDCERT_OK;
}

gridcert_status gridcert_rule_svg(const gridcert_rule *rule, const char *path,
                                  gridcert_error *error) {
    char caption[sizeof "turn rotate"];
    snprintf(caption, sizeof caption, "turn %s", gc_rule_turn_word(rule));
    gc_sheet sheet = {.caption = caption, .is_small = true};
    gridcert_status status = add_patterns(rule, &sheet, error);
    if (!status) status = gc_sheet_write(&sheet, path, error);
    gc_sheet_release(&sheet);
    return status;
}
