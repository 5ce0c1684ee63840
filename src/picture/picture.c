#include "src/picture/picture.h"

#include "models/base/error.h"
#include "models/puzzle/grid.h"
#include "models/puzzle/sight.h"

#include <inttypes.h>
#include <stdlib.h>

struct gridcert_picture {
    const gridcert_board *board;
    gridcert_window window;
    gc_sheet sheet;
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
    if (board->model) return gc_fail(error, GRIDCERT_BAD_INPUT, "a model has no picture");
    GC_TRY(gridcert_window_check(board, window, GRIDCERT_MAX_SVG_CELLS, error));
    *picture = malloc(sizeof **picture);
    if (!*picture) return gc_out_of_memory(error);
    **picture = (gridcert_picture){board, window,
                                   .sheet = {.lattice = board->rule->lattice,
                                             .joined_edges = joined_edges(board, window),
                                             .has_letters = board->rule->depth}};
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

static bool is_within(gridcert_window window, gridcert_position at) {
    return at.row >= window.row && at.row < window.row + window.rows &&
           at.column >= window.column && at.column < window.column + window.columns;
}

/* A figure, and the part of the plane that it shows. */
typedef struct view {
    gc_figure *figure;
    gridcert_window frame;
} view;

static gridcert_position in_figure(view self, gridcert_position at) {
    return (gridcert_position){at.row - self.frame.row, at.column - self.frame.column};
}

static char *cell_at(view self, gridcert_position at) {
    at = in_figure(self, at);
    return &self.figure->cells->cells[at.row * self.frame.columns + at.column];
}

static void widen(int64_t *first, int64_t *count, int64_t place) {
    if (place < *first) {
        *count += *first - place;
        *first = place;
    }
    if (place >= *first + *count) *count = place - *first + 1;
}

/* A picture of the whole board also takes in a place beyond it at which a statement fails. */
static gridcert_window frame_for(const gridcert_picture *picture, const gridcert_breach *breach) {
    gridcert_window frame = picture->window;
    if (!breach || frame.rows * frame.columns < gc_area(picture->board)) return frame;
    widen(&frame.row, &frame.rows, breach->at.row);
    widen(&frame.column, &frame.columns, breach->at.column);
    return frame;
}

static void copy_cells(const gridcert_picture *picture, const gridcert_placement *part, view self) {
    const gridcert_window window = picture->window;
    memset(self.figure->cells->cells, GC_HOLE, (size_t)(self.frame.rows * self.frame.columns));
    for (int64_t row = 0; row < window.rows; row++)
        for (int64_t column = 0; column < window.columns; column++) {
            const gridcert_position at = {window.row + row, window.column + column};
            const char given = gc_board_cell(picture->board, at.row, at.column);
            char drawn = gridcert_placement_row(part, row)[column];
            if (self.figure->letters && gc_is_letter(drawn)) {
                gc_figure_put(self.figure, in_figure(self, at), drawn,
                              gridcert_placement_tile(part, row, column));
                drawn = given == drawn ? GC_REQUIRED_LETTER : GC_LETTER;
            }
            if (given == GC_X && drawn == GC_X) drawn = GC_REQUIRED_X;
            if (given == GC_KEPT_EMPTY && drawn == GC_FREE) drawn = GC_KEPT_CELL;
            *cell_at(self, at) = drawn;
        }
}

static void mark(view self, gridcert_position at) {
    if (!is_within(self.frame, at)) return;
    char *cell = cell_at(self, at);
    if (*cell == GC_HOLE)
        *cell = GC_MARKED_OUTSIDE;
    else if (*cell == GC_LETTER || *cell == GC_REQUIRED_LETTER)
        *cell = GC_MARKED_LETTER;
    else
        *cell = *cell == GC_X || *cell == GC_REQUIRED_X ? GC_MARKED_X : GC_MARKED_EMPTY;
}

static gridcert_status mark_breach(gridcert_picture *picture, const gridcert_breach *breach,
                                   view self, gridcert_error *error) {
    const gridcert_board *board = picture->board;
    const gc_statement *statement = &board->rule->statements[breach->number];
    char text[GC_STATEMENT_SIZE];
    snprintf(picture->sheet.fault, sizeof picture->sheet.fault, "sees %" PRId64 ", against '%s'",
             breach->count, gc_statement_text(statement, text));
    mark(self, breach->at);
    gc_sight sight = {.board = board};
    gc_sight_aim(&sight, statement);
    bool has_memory = gc_look(&sight, breach->at, 0, sight.steps.count);
    for (size_t k = 0; has_memory && k < sight.cells.count; k++) {
        const gridcert_position at = gc_flat_position(board->length, sight.cells.items[k]);
        if (is_within(self.frame, at))
            has_memory = GC_PUSH(&self.figure->ringed, in_figure(self, at));
    }
    free(sight.cells.items);
    return has_memory ? GRIDCERT_OK : gc_out_of_memory(error);
}

static void mark_copy(gridcert_picture *picture, const gridcert_score *score, view self) {
    if (score->first_run.length) {
        self.figure->struck = score->first_run;
        self.figure->struck.start = in_figure(self, score->first_run.start);
        return;
    }
    snprintf(picture->sheet.fault, sizeof picture->sheet.fault, "a %s",
             score->is_misshapen                ? "tile of the wrong shape"
             : picture->board->rule->is_general ? "forbidden pattern"
                                                : "forbidden set");
    for (int k = 0; k < score->first_set.size; k++) mark(self, score->first_set.cells[k]);
}

gridcert_status gridcert_picture_add(gridcert_picture *picture, const gridcert_placement *part,
                                     const gridcert_score *score, gridcert_error *error) {
    if (part->length != picture->window.columns || part->height != picture->window.rows)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the placement is not of the window's size");
    if (is_full(picture))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a picture holds at most %d boards and %d cells",
                       GRIDCERT_MAX_SVG_BOARDS, GRIDCERT_MAX_SVG_CELLS);
    const gridcert_breach *breach = score && *score->breach.statement ? &score->breach : NULL;
    if (breach && breach->number >= picture->board->rule->statement_count)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the score is of another board");
    view self = {.frame = frame_for(picture, breach)};
    self.figure = gc_sheet_add(&picture->sheet, self.frame.columns, self.frame.rows);
    if (!self.figure) return gc_out_of_memory(error);
    if (self.frame.rows * self.frame.columns == gc_area(picture->board))
        self.figure->wrap = picture->board->wrap;
    copy_cells(picture, part, self);
    if (breach) return mark_breach(picture, breach, self, error);
    if (score) mark_copy(picture, score, self);
    return GRIDCERT_OK;
}

gc_sheet gc_picture_sheet(const gridcert_picture *picture, const char *caption) {
    gc_sheet captioned = picture->sheet;
    captioned.caption = caption;
    return captioned;
}

gridcert_status gridcert_picture_write(const gridcert_picture *picture, const char *caption,
                                       const char *path, gridcert_error *error) {
    if (!picture->sheet.figures.count)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the picture has no placement");
    const gc_sheet captioned = gc_picture_sheet(picture, caption);
    return gc_sheet_write(&captioned, path, error);
}
