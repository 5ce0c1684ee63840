/* MPS, which goes column by column. The sets of a cell are found from its position. The rows of a
 * general rule are listed by variable beforehand. */
#include "models/encode/ilp.h"
#include "models/puzzle/grid.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_WIDTH = 8, COLUMN_SIZE = 32 };

/* Variable v has the entries from `starts[v]` to before `starts[v + 1]`. */
typedef struct columns {
    int64_t *starts;
    struct column_entry {
        gc_row_name row;
        int64_t coefficient;
    } * entries;
} columns;

static void count_entries(void *context, const gc_program_row *row) {
    columns *self = context;
    for (int64_t k = 0; k < row->size; k++) self->starts[row->entries[k].variable + 2]++;
}

static void file_entries(void *context, const gc_program_row *row) {
    columns *self = context;
    for (const gc_coefficient *entry = row->entries; entry < row->entries + row->size; entry++)
        self->entries[self->starts[entry->variable + 1]++] =
            (struct column_entry){row->name, entry->coefficient};
}

static gridcert_status list_columns(const gc_program *program, columns *self) {
    const size_t count = (size_t)program->variables + 3;
    self->starts = calloc(count, sizeof *self->starts);
    if (!self->starts) return gc_out_of_memory(program->error);
    GC_TRY(gc_program_visit_rule(program, count_entries, self));
    for (size_t k = 1; k < count; k++) self->starts[k] += self->starts[k - 1];
    const size_t bytes = ((size_t)self->starts[count - 1] + 1) * sizeof *self->entries;
    GC_TRY(gc_budget_afford(program->budget, bytes, "the list of columns", program->error));
    self->entries = malloc(bytes);
    if (!self->entries) return gc_out_of_memory(program->error);
    return gc_program_visit_rule(program, file_entries, self);
}

/* `column` is the start of the line. */
static void write_entry(const char *column, gc_row_name row, int64_t number, FILE *stream) {
    fprintf(stream, "%s%s%-*.0" PRId64 "  %" PRId64 "\n", column, row.stem,
            NAME_WIDTH - (int)strlen(row.stem), row.number, number);
}

/* Where the anchor lies if mark `mark` of the pattern lies at `at`. */
static gridcert_position anchor_for(const gridcert_board *board, const gc_pattern *pattern,
                                    int mark, gridcert_position at) {
    at.row += pattern->marks[pattern->anchor].row - pattern->marks[mark].row;
    at.column += pattern->marks[pattern->anchor].column - pattern->marks[mark].column;
    if (board->wrap & GRIDCERT_WRAP_HEIGHT)
        at.row = (at.row % board->height + board->height) % board->height;
    if (board->wrap & GRIDCERT_WRAP_LENGTH)
        at.column = (at.column % board->length + board->length) % board->length;
    return at;
}

/* Writes a 1 for each copy of the pattern whose set has the cell at `at`. On a narrow wrapped board
 * several marks lead to the same copy. */
static void write_copies(const gridcert_board *board, const gc_pattern *pattern,
                         gridcert_position at, const char *column, FILE *stream) {
    int64_t written[GRIDCERT_MAX_PATTERN_MARKS];
    int count = 0;
    gc_sets copy = {.board = board, .pattern = pattern};
    for (int mark = pattern->mark_count - 1; mark >= 0; mark--) {
        if (pattern->marks[mark].kind == GC_MARK_PLUS) continue;
        gridcert_position anchor = anchor_for(board, pattern, mark, at);
        copy.row = anchor.row;
        copy.column = anchor.column;
        if (!gc_set_at(board, pattern, copy.row, copy.column, &copy.set)) continue;
        gc_row_name name = gc_name_of_set(&copy);
        bool is_repeat = false;
        for (int k = 0; board->wrap && k < count; k++) is_repeat |= written[k] == name.number;
        if (is_repeat) continue;
        written[count++] = name.number;
        write_entry(column, name, 1, stream);
    }
}

static void write_rule_entries(const gc_program *program, const columns *listed, int64_t variable,
                               const char *column) {
    const gridcert_board *board = program->board;
    if (listed->entries) {
        for (int64_t k = listed->starts[variable]; k < listed->starts[variable + 1]; k++)
            write_entry(column, listed->entries[k].row, listed->entries[k].coefficient,
                        program->stream);
        return;
    }
    const gridcert_position at = gc_flat_position(board->length, variable - 1);
    if (gc_board_cell(board, at.row, at.column) == GC_HOLE) return;
    for (size_t k = 0; k < board->rule->pattern_count; k++)
        write_copies(board, &board->rule->patterns[k], at, column, program->stream);
}

/* `worth` is the variable's entry in the value, or NULL. */
static void write_column(const gc_program *program, const columns *listed, int64_t variable,
                         const gc_coefficient *worth) {
    FILE *stream = program->stream;
    char column[COLUMN_SIZE];
    snprintf(column, sizeof column, "    x%-7" PRId64 "  ", variable);
    if (worth)
        write_entry(column, (gc_row_name){"count", 0},
                    gc_program_cost_sign(program) * worth->coefficient, stream);
    write_rule_entries(program, listed, variable, column);
    int value = 0;
    if (gc_program_fixes(program, variable, &value))
        write_entry(column, (gc_row_name){"f", variable}, 1, stream);
    if (worth && program->has_value_row)
        write_entry(column, program->value.name, worth->coefficient, stream);
}

static void write_sense(void *stream, const gc_program_row *row) {
    static const char senses[] = {[GC_AT_MOST] = 'L', [GC_EXACTLY] = 'E', [GC_AT_LEAST] = 'G'};
    fprintf(stream, " %c  " GC_ROW_NAME "\n", senses[row->sense], row->name.stem, row->name.number);
}

static void write_right_side(void *stream, const gc_program_row *row) {
    if (row->right_side || row->sense != GC_EXACTLY)
        write_entry("    rhs       ", row->name, row->right_side, stream);
}

static gridcert_status write_sections(const gc_program *program, const columns *listed) {
    FILE *stream = program->stream;
    gc_program_write_legend(program, '*');
    fputs("NAME          maxx\nROWS\n N  count\n", stream);
    GC_TRY(gc_program_visit(program, write_sense, stream));
    fputs("COLUMNS\n    begin     'MARKER'                 'INTORG'\n", stream);
    const gc_coefficient *worth = program->value.entries, *end = worth + program->value.size;
    for (int64_t variable = 1; variable <= program->variables && !ferror(stream); variable++)
        write_column(program, listed, variable,
                     worth < end && worth->variable == variable ? worth++ : NULL);
    fputs("    finish    'MARKER'                 'INTEND'\nRHS\n", stream);
    GC_TRY(gc_program_visit(program, write_right_side, stream));
    fputs("BOUNDS\n", stream);
    for (int64_t variable = 1; variable <= program->variables && !ferror(stream); variable++)
        fprintf(stream, " UP bound     x%-7" PRId64 "  1\n", variable);
    return GRIDCERT_OK;
}

gridcert_status gc_program_write_mps(const gc_program *program) {
    columns listed = {0};
    gridcert_status status =
        program->board->rule->is_general ? list_columns(program, &listed) : GRIDCERT_OK;
    if (!status) status = write_sections(program, &listed);
    free(listed.starts);
    free(listed.entries);
    return status;
}
