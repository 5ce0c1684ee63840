#include "models/puzzle/sight.h"

#include "models/base/error.h"

#include <stdlib.h>

void gc_sight_aim(gc_sight *sight, const gc_statement *statement) {
    const gridcert_board *board = sight->board;
    sight->statement = statement;
    sight->steps = gc_steps_of(statement, board->rule->lattice);
    const int reach = statement->subject == GC_NO_CELL ? sight->steps.reach : 0;
    sight->margin = (gridcert_position){board->wrap & GRIDCERT_WRAP_HEIGHT ? 0 : reach,
                                        board->wrap & GRIDCERT_WRAP_LENGTH ? 0 : reach};
}

static int compare_cells(const void *first, const void *second) {
    const int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

/* Only round a wrap can two steps lead to one cell. */
static void drop_repeats(gc_sight *sight) {
    int64_t *cells = sight->cells.items;
    qsort(cells, sight->cells.count, sizeof *cells, compare_cells);
    size_t kept = 1;
    for (size_t k = 1; k < sight->cells.count; k++)
        if (cells[k] != cells[kept - 1]) cells[kept++] = cells[k];
    sight->cells.count = kept;
}

bool gc_look(gc_sight *sight, gridcert_position from, int first, int end) {
    const int64_t own = gc_cell_at(sight->board, from.row, from.column);
    const bool slides = gc_slides(sight->statement);
    sight->cells.count = 0;
    for (int k = first; k < end; k++) {
        const gridcert_position step = sight->steps.offsets[k];
        for (int64_t far = 1; far == 1 || slides; far++) {
            const int64_t cell = gc_cell_at(sight->board, from.row + far * step.row,
                                            from.column + far * step.column);
            if (cell < 0 || cell == own) break;
            if (!GC_PUSH(&sight->cells, cell)) return false;
        }
    }
    if (sight->board->wrap && sight->cells.count > 1) drop_repeats(sight);
    return true;
}

bool gc_lands_apart(const gridcert_board *board, const gc_statement *statement) {
    const int64_t span = 2 * (int64_t)gc_steps_of(statement, board->rule->lattice).reach;
    return (!(board->wrap & GRIDCERT_WRAP_LENGTH) || board->length > span) &&
           (!(board->wrap & GRIDCERT_WRAP_HEIGHT) || board->height > span);
}

static int contents_of(const char *cells, int64_t cell) {
    return cell < 0 ? GC_NO_CELL : gc_content_of(cells[cell]);
}

static gridcert_status check_statement(gc_sight *sight, const char *cells, const gc_budget *budget,
                                       gc_breach *breach, gridcert_error *error) {
    enum { CELLS_PER_POLL = 1 << 16 };
    const gridcert_board *board = sight->board;
    const gc_statement *statement = sight->statement;
    size_t unpolled = 0;
    for (gridcert_position at = {-sight->margin.row, 0}; at.row < board->height + sight->margin.row;
         at.row++)
        for (at.column = -sight->margin.column; at.column < board->length + sight->margin.column;
             at.column++) {
            if (budget && ++unpolled > CELLS_PER_POLL) GC_TRY(gc_budget_poll(budget, error));
            if (unpolled > CELLS_PER_POLL) unpolled = 0;
            if (!gc_is_subject(statement, contents_of(cells, gc_cell_at(board, at.row, at.column))))
                continue;
            if (!gc_look(sight, at, 0, sight->steps.count)) return gc_out_of_memory(error);
            unpolled += sight->cells.count;
            int64_t count = 0;
            for (size_t k = 0; k < sight->cells.count; k++)
                count += (statement->object & contents_of(cells, sight->cells.items[k])) != 0;
            if (gc_allows(statement, count, (int64_t)sight->cells.count)) continue;
            *breach = (gc_breach){at, .statement = statement, count, (int64_t)sight->cells.count};
            return GRIDCERT_WRONG;
        }
    return GRIDCERT_OK;
}

gridcert_status gc_check_legal(const gridcert_board *board, const char *cells,
                               const gc_budget *budget, gc_breach *breach, gridcert_error *error) {
    gc_breach found = {0};
    gridcert_status status = gc_check_patterns(board, cells, budget, &found.copy, error);
    found.at = (gridcert_position){found.copy.row, found.copy.column};
    gc_sight sight = {.board = board};
    for (size_t k = 0; k < board->rule->statement_count && !status; k++) {
        gc_sight_aim(&sight, &board->rule->statements[k]);
        status = check_statement(&sight, cells, budget, &found, error);
    }
    free(sight.cells.items);
    if (breach && status == GRIDCERT_WRONG) *breach = found;
    return status;
}
