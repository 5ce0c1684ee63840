#include "models/encode/legend.h"

#include "models/puzzle/grid.h"
#include "models/puzzle/variables.h"

#include <inttypes.h>

void gc_write_surface(int64_t length, int64_t height, gridcert_wrap wrap, FILE *stream) {
    static const char *const surfaces[] = {[GRIDCERT_WRAP_NONE] = "",
                                           [GRIDCERT_WRAP_LENGTH] = ", wrapped in length",
                                           [GRIDCERT_WRAP_HEIGHT] = ", wrapped in height",
                                           [GRIDCERT_WRAP_BOTH] = " of a torus"};
    fprintf(stream, "on %" PRId64 " by %" PRId64 " cells%s", length, height, surfaces[wrap]);
}

void gc_write_forbidden(int64_t run, gridcert_wrap wrap, FILE *stream) {
    if (wrap == GRIDCERT_WRAP_LENGTH || wrap == GRIDCERT_WRAP_HEIGHT) fputc(',', stream);
    if (run)
        fprintf(stream, " with no %" PRId64 " in a line.\n", run);
    else
        fputs(" with no forbidden set full.\n", stream);
}

void gc_write_puzzle_legend(const gridcert_board *board, char mark, FILE *stream) {
    char goal[GRIDCERT_GOAL_SIZE];
    fprintf(stream, "%c A puzzle ", mark);
    gc_write_surface(board->length, board->height, board->wrap, stream);
    fprintf(stream, ": %s\n", gc_goal_text(board->rule->goal, goal));
    if (board->rule->lattice != GRIDCERT_LATTICE_SQUARE)
        fprintf(stream, "%c Cells are hexagons: (r, c) touches (r + 1, c) and (r + 1, c + 1).\n",
                mark);
}

const char *gc_rule_part_text(const gridcert_rule *rule, size_t part,
                              char text[GC_STATEMENT_SIZE]) {
    return part ? gc_statement_text(&rule->statements[part - 1], text)
                : "no copy of a pattern matches";
}

void gc_write_cell_legend(int64_t length, int64_t height, char mark, const char *prefix,
                          FILE *stream) {
    for (int64_t cell = 0; cell < length * height && !ferror(stream); cell++) {
        gridcert_position at = gc_flat_position(length, cell);
        fprintf(stream, "%c %s%" PRId64 " is an X in row %" PRId64 ", column %" PRId64 "\n", mark,
                prefix, cell + 1, at.row, at.column);
    }
}

void gc_write_variable_legend(const gridcert_board *board, char mark, const char *prefix,
                              FILE *stream) {
    if (!board->rule->depth)
        gc_write_cell_legend(board->length, board->height, mark, prefix, stream);
    for (int64_t variable = 0;
         board->rule->depth && variable < gc_variable_count(board) && !ferror(stream); variable++) {
        if (!gc_variable_exists(board, variable)) continue;
        const char letter = gc_letter_of(board->rule, variable);
        gc_set own;
        gc_variable_cells(board, variable, &own);
        fprintf(stream, "%c %s%" PRId64 " is %s%s", mark, prefix, variable + 1,
                gc_tile_of(board->rule, variable) ? "a tile " : "",
                letter == GC_FREE ? "an empty cell" : (char[]){letter, '\0'});
        for (int k = 0; k < own.size; k++)
            fprintf(stream, "%s (%" PRId64 ", %" PRId64 ")", k ? "" : " at (row, column)",
                    own.cells[k] / board->length, own.cells[k] % board->length);
        fputc('\n', stream);
    }
}
