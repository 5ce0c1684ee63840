#include "src/contest/problems/lookup.h"

#include "models/puzzle/board.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static_assert((int)MAXX_NO_BOARD == (int)GC_NO_BOARD &&
                  (int)MAXX_MOST_STEPS == (int)GC_MOST_STEPS && GC_OPEN_END < 0,
              "the programs' constants are the library's");

/* A board of the table, and the period by which it grows: 0 if it does not. */
typedef struct entry {
    int length, height, period;
    bool is_wide;
} entry;

typedef gridcert_status entry_adder(gc_forecast forecast, entry board, gc_lookup_half *half,
                                    gridcert_error *error);

static gridcert_status add_growth(gc_forecast forecast, entry board, gc_lookup_half *half,
                                  gridcert_error *error) {
    struct maxx_growth growth;
    GC_TRY(gc_forecast_growth(forecast, board.length, board.height, board.period, board.is_wide,
                              &growth, error));
    return GC_PUSH(&half->growths, growth) ? GRIDCERT_OK : gc_out_of_memory(error);
}

/* NULL if there is no memory. */
static char *spell(const gridcert_placement *board) {
    size_t cells = (size_t)(board->length * board->height);
    size_t letters = (cells + MAXX_CELLS_PER_LETTER - 1) / MAXX_CELLS_PER_LETTER;
    char *text = calloc(letters + 1, 1);
    for (size_t cell = 0; text && cell < cells; cell++) {
        char *letter = &text[cell / MAXX_CELLS_PER_LETTER];
        unsigned bit = cell % MAXX_CELLS_PER_LETTER;
        if (!bit) *letter = 'a';
        if (board->cells[cell] == GC_X) *letter = (char)(*letter + (1 << bit));
    }
    return text;
}

static gridcert_status add_drawing(gc_forecast forecast, entry board, gc_lookup_half *half,
                                   gridcert_error *error) {
    if (!GC_RESERVE(&half->drawings, 1)) return gc_out_of_memory(error);
    struct maxx_drawing drawing = {0};
    if (board.period) {
        gridcert_status status = gc_forecast_seams(forecast, board.length, board.height,
                                                   board.period, board.is_wide, &drawing, error);
        assert(status != GRIDCERT_WRONG);
        GC_TRY(status);
    }
    struct maxx_growth growth;
    GC_TRY(gc_forecast_growth(forecast, board.length, board.height, 0, false, &growth, error));
    gridcert_placement *placement = NULL;
    if (growth.value != MAXX_NO_BOARD)
        GC_TRY(gc_forecast_board(forecast, board.length, board.height, &placement, error));
    drawing.cells = placement ? spell(placement) : strdup("");
    free(placement);
    if (!drawing.cells) return gc_out_of_memory(error);
    half->drawings.items[half->drawings.count++] = drawing;
    return GRIDCERT_OK;
}

/* Adds each entry that `periods` calls for, in order, and numbers them in `index`. */
static gridcert_status add_entries(gc_forecast forecast, gc_periods *periods, entry_adder *add,
                                   gc_lookup_half *half, struct maxx_index *index,
                                   gridcert_error *error) {
    int count = 0;
    for (int height = 1; height < periods->wide; height++) {
        struct maxx_strip *strip = &periods->strips[height];
        strip->first = count;
        for (int length = height; length < strip->from + strip->period; length++, count++) {
            entry board = {length, height, length < strip->from ? 0 : strip->period, false};
            GC_TRY(add(forecast, board, half, error));
        }
    }
    int wide = periods->wide, period = periods->period;
    *index = (struct maxx_index){wide, period, count, periods->strips};
    for (int height = wide; height < wide + period; height++)
        for (int length = wide; length < wide + period; length++)
            GC_TRY(add(forecast, (entry){length, height, period, true}, half, error));
    return GRIDCERT_OK;
}

/* Without a theorem nothing repeats, and each board is an entry. */
static gc_periods no_periods(const struct maxx_table *table) {
    assert(table->max_side < GC_MOST_WIDE);
    gc_periods periods = {.wide = table->max_side + 1};
    for (int height = table->least_side; height <= table->max_side; height++)
        periods.strips[height].from = table->max_side + 1;
    return periods;
}

static bool add_marks(gc_lookup *lookup, const gc_pattern *pattern) {
    gc_mark anchor = pattern->marks[pattern->anchor];
    for (int k = 0; k < pattern->mark_count; k++) {
        gc_mark mark = pattern->marks[k];
        struct maxx_mark placed = {mark.row - anchor.row, mark.column - anchor.column, mark.kind,
                                   k == pattern->mark_count - 1};
        if (!GC_PUSH(&lookup->marks, placed)) return false;
    }
    return true;
}

static bool add_statement(gc_lookup *lookup, const gc_statement *given, gridcert_lattice lattice) {
    static const char *const contents[] = {
        [GC_HAS_EMPTY] = ".", [GC_HAS_X] = "X", [GC_ANY_CELL] = "X.", [GC_NO_CELL] = "#"};
    if (!GC_RESERVE(&lookup->statements, 1)) return false;
    const gc_steps steps = gc_steps_of(given, lattice);
    char text[GC_STATEMENT_SIZE];
    struct maxx_statement *made = &lookup->statements.items[lookup->statements.count++];
    *made = (struct maxx_statement){.text = strdup(gc_statement_text(given, text)),
                                    .subject = contents[given->subject],
                                    .object = contents[given->object],
                                    .least = {given->least.number, given->least.parts},
                                    .most = {given->most.number, given->most.parts},
                                    .is_negated = given->is_negated,
                                    .slides = gc_slides(given),
                                    .margin = given->subject == GC_NO_CELL ? steps.reach : 0,
                                    .step_count = steps.count};
    for (int k = 0; k < steps.count; k++) {
        made->down[k] = (int)steps.offsets[k].row;
        made->right[k] = (int)steps.offsets[k].column;
    }
    return made->text;
}

gridcert_status gc_lookup_describe(gc_lookup *lookup, const gc_answers *answers, gc_goal goal,
                                   gridcert_error *error) {
    const gridcert_rule *rule = answers->rule;
    for (size_t k = 0; !rule->depth && k < rule->pattern_count; k++)
        if (!add_marks(lookup, &rule->patterns[k])) return gc_out_of_memory(error);
    for (size_t k = 0; !rule->depth && k < rule->statement_count; k++)
        if (!add_statement(lookup, &rule->statements[k], rule->lattice))
            return gc_out_of_memory(error);
    lookup->puzzle =
        (struct maxx_puzzle){.marks = lookup->marks.items,
                             .mark_count = (int)lookup->marks.count,
                             .wraps_length = answers->wrap & GRIDCERT_WRAP_LENGTH,
                             .wraps_height = answers->wrap & GRIDCERT_WRAP_HEIGHT,
                             .counts_blanks = goal.per_x == 0 && goal.per_empty == 1,
                             .is_general = rule->is_general,
                             .statements = lookup->statements.items,
                             .statement_count = (int)lookup->statements.count,
                             .per_x = goal.per_x,
                             .per_empty = goal.per_empty,
                             .favours_blanks = goal.is_fewest ? goal.per_x > goal.per_empty
                                                              : goal.per_x < goal.per_empty};
    return GRIDCERT_OK;
}

static int half_count(const gc_answers *answers) {
    return gc_answers_are_transposable(answers) ? 1 : 2;
}

gridcert_status gc_lookup_fill(gc_lookup *lookup, gc_answers *answers, int64_t least_side,
                               int64_t max_side, gridcert_error *error) {
    lookup->table = (struct maxx_table){.puzzle = &lookup->puzzle,
                                        .lying = &lookup->halves[0].half,
                                        .standing = &lookup->halves[half_count(answers) - 1].half,
                                        .least_side = (int)least_side,
                                        .max_side = (int)max_side};
    for (int k = 0; k < half_count(answers); k++) {
        gc_forecast forecast = {answers, .is_transposed = k};
        gc_lookup_half *half = &lookup->halves[k];
        if (answers->theorem)
            GC_TRY(gc_periods_of_values(forecast, &half->growth_periods, error));
        else
            half->growth_periods = no_periods(&lookup->table);
        GC_TRY(add_entries(forecast, &half->growth_periods, add_growth, half,
                           &half->half.growth_index, error));
        half->half.growths = half->growths.items;
    }
    return GRIDCERT_OK;
}

gridcert_status gc_lookup_draw(gc_lookup *lookup, gc_answers *answers, gridcert_error *error) {
    for (int k = 0; k < half_count(answers); k++) {
        gc_forecast forecast = {answers, .is_transposed = k};
        gc_lookup_half *half = &lookup->halves[k];
        if (answers->theorem)
            GC_TRY(gc_periods_of_boards(forecast, &half->growth_periods, &half->drawing_periods,
                                        error));
        else
            half->drawing_periods = half->growth_periods;
        GC_TRY(add_entries(forecast, &half->drawing_periods, add_drawing, half,
                           &half->half.drawing_index, error));
        half->half.drawings = half->drawings.items;
    }
    lookup->puzzle.wants_board = true;
    return GRIDCERT_OK;
}

void gc_lookup_release(gc_lookup *lookup) {
    for (size_t k = 0; k < sizeof lookup->halves / sizeof *lookup->halves; k++) {
        gc_lookup_half *half = &lookup->halves[k];
        for (size_t d = 0; d < half->drawings.count; d++)
            free((char *)half->drawings.items[d].cells);
        free(half->drawings.items);
        free(half->growths.items);
    }
    free(lookup->marks.items);
    for (size_t k = 0; k < lookup->statements.count; k++)
        free((char *)lookup->statements.items[k].text);
    free(lookup->statements.items);
    *lookup = (gc_lookup){0};
}
