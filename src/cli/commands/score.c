#include "src/cli/answer.h"

#include "models/base/file.h"

#include <inttypes.h>

typedef struct {
    const cli_arguments *arguments;
    const gridcert_board *board;
    const gridcert_placement *drawing;
    gridcert_board_facts facts;
    bool counts_blanks;
    gridcert_status verdict;
    gridcert_score score;
    cli_bounds best; /* As they are to be reported. */
    cli_bounds gap;
} judgement;

static bool holds_a_run(const judgement *self) {
    return self->score.first_run.length > 0;
}

static const char *name_of_best(const judgement *self) {
    return self->counts_blanks || self->facts.is_fewest ? "minimum" : "maximum";
}

static void print_breach(const gridcert_breach *breach) {
    printf("illegal: '%s' fails at (row, column) (%" PRId64 ", %" PRId64 "), which sees %" PRId64
           " of %" PRId64 "\n",
           breach->statement, breach->at.row, breach->at.column, breach->count, breach->in_sight);
}

static void print_copy(const judgement *self) {
    const gridcert_set *set = &self->score.first_set;
    if (self->score.is_misshapen)
        printf("illegal: a tile of the wrong shape");
    else if (holds_a_run(self))
        printf("illegal: a run of %d", set->size);
    else
        printf("illegal: a forbidden %s", self->facts.is_general ? "pattern" : "set");
    fputs(set->size ? " at (row, column)" : " that every board has", stdout);
    for (int k = 0; k < set->size; k++)
        printf(" (%" PRId64 ", %" PRId64 ")", set->cells[k].row, set->cells[k].column);
    putchar('\n');
}

static void print_text(const judgement *self) {
    const gridcert_score *score = &self->score;
    if (self->verdict != GRIDCERT_WRONG)
        puts("legal");
    else if (*score->breach.statement)
        print_breach(&score->breach);
    else
        print_copy(self);
    printf("count: %" PRId64 "\n", score->count);
    if (self->counts_blanks) printf("blanks: %" PRId64 "\n", self->facts.cells - score->count);
    if (!self->facts.counts_xs) printf("value: %" PRId64 "\n", score->value);
    if (self->verdict == GRIDCERT_UNDECIDED)
        printf("%s: between %" PRId64 " and %" PRId64 "\ngap: between %" PRId64 " and %" PRId64
               "\n",
               name_of_best(self), self->best.lower, self->best.upper, self->gap.lower,
               self->gap.upper);
    else if (self->verdict == GRIDCERT_OK)
        printf("%s: %" PRId64 "\ngap: %" PRId64 "%s\n", name_of_best(self), self->best.lower,
               self->gap.lower, self->gap.lower ? "" : " (optimal)");
}

static json_t *breach_to_json(const gridcert_breach *breach) {
    return json_pack("{ss sI sI sI sI}", "statement", breach->statement, "row",
                     (json_int_t)breach->at.row, "column", (json_int_t)breach->at.column, "sees",
                     (json_int_t)breach->count, "in_sight", (json_int_t)breach->in_sight);
}

static json_t *set_to_json(const gridcert_set *set) {
    json_t *cells = json_array();
    for (int k = 0; k < set->size; k++)
        cells = cli_json_append(cells, json_pack("[II]", (json_int_t)set->cells[k].row,
                                                 (json_int_t)set->cells[k].column));
    return cells;
}

static json_t *to_json(const judgement *self) {
    const gridcert_score *score = &self->score;
    const gridcert_run *run = &score->first_run;
    json_t *object = json_pack("{sb so}", "legal", self->verdict != GRIDCERT_WRONG, "count",
                               cli_json_exact(score->count));
    if (self->counts_blanks)
        object = cli_json_with(object, "blanks", cli_json_exact(self->facts.cells - score->count));
    if (self->facts.is_general)
        object = cli_json_joined(object, json_pack("{ss so}", "goal", self->facts.goal, "value",
                                                   cli_json_exact(score->value)));
    if (*score->breach.statement)
        return cli_json_with(object, "first_breach", breach_to_json(&score->breach));
    if (holds_a_run(self))
        object = cli_json_with(object, "first_run",
                               json_pack("{sI sI si si si}", "row", (json_int_t)run->start.row,
                                         "column", (json_int_t)run->start.column, "down", run->down,
                                         "right", run->right, "length", run->length));
    if (self->verdict == GRIDCERT_WRONG)
        return cli_json_with(object, score->is_misshapen ? "first_tile" : "first_set",
                             set_to_json(&self->score.first_set));
    bool is_proven = self->verdict == GRIDCERT_OK;
    return cli_json_joined(
        object,
        json_pack("{so so so so}", name_of_best(self),
                  is_proven ? cli_json_exact(self->best.lower) : json_null(), "gap",
                  is_proven ? cli_json_exact(self->gap.lower) : json_null(), "lower",
                  cli_json_exact(self->best.lower), "upper", cli_json_exact(self->best.upper)));
}

static gridcert_status draw(const judgement *self, const char *path, gridcert_error *error) {
    gridcert_picture *picture;
    GC_TRY(gridcert_picture_new(self->board, cli_whole_window(self->board), &picture, error));
    const char *caption =
        self->verdict == GRIDCERT_UNDECIDED ? "Unproven: legal, but perhaps not optimal" : NULL;
    gridcert_status status = gridcert_picture_add(picture, self->drawing, &self->score, error);
    if (!status) status = gridcert_picture_write(picture, caption, path, error);
    gridcert_picture_free(picture);
    return status;
}

static void measure(judgement *self) {
    const int64_t lower = self->score.lower, upper = self->score.upper, value = self->score.value;
    self->best = cli_reported(self->arguments, self->board, lower, upper);
    self->gap = self->facts.is_fewest ? (cli_bounds){value - upper, value - lower}
                                      : (cli_bounds){lower - value, upper - value};
}

static gridcert_status judge(const cli_arguments *arguments, const gridcert_board *board,
                             const gridcert_placement *drawing, gridcert_error *error) {
    GC_TRY(cli_check_drawable(arguments, board, error));
    judgement self = {arguments, board, drawing, gridcert_board_describe(board),
                      .counts_blanks = cli_given(arguments, "blanks")};
    cli_start start;
    self.verdict = cli_start_read(arguments, board, &start, error);
    const gridcert_options options = cli_options(arguments);
    if (!self.verdict)
        self.verdict =
            gridcert_board_score(board, drawing, &options, start.settings, &self.score, error);
    cli_start_release(&start);
    cli_options_end();
    if (!gc_has_bounds(self.verdict) && self.verdict != GRIDCERT_WRONG) return self.verdict;
    if (self.verdict == GRIDCERT_UNDECIDED && !self.score.is_legal)
        return gc_fail(error, self.verdict, "the board was not judged: %s", error->message);
    if (self.score.is_legal) measure(&self);
    if (cli_given(arguments, "json"))
        GC_TRY(cli_print_json(to_json(&self), error));
    else if (!cli_takes_stdout(arguments, "svg"))
        print_text(&self);
    if (cli_given(arguments, "svg")) GC_TRY(draw(&self, cli_text(arguments, "svg"), error));
    return self.verdict;
}

static gridcert_status read_with_board(const cli_arguments *arguments, const char *path,
                                       gridcert_placement **drawing, gridcert_board **board,
                                       gridcert_error *error) {
    cli_arguments rest = *arguments;
    rest.operands++;
    rest.operand_count--;
    GC_TRY(cli_board(&rest, board, error));
    const gridcert_options limits = cli_limits(arguments);
    return gridcert_placement_load(path, NULL, *board, &limits, drawing, error);
}

static gridcert_status read_alone(const cli_arguments *arguments, const char *path,
                                  gridcert_placement **drawing, gridcert_board **board,
                                  gridcert_error *error) {
    const gridcert_rule *rule;
    GC_TRY(cli_rule(arguments, &rule, error));
    gridcert_options limits = cli_limits(arguments);
    GC_TRY(gridcert_placement_load(path, rule, NULL, &limits, drawing, error));
    limits = cli_limits(arguments);
    const gridcert_status status =
        gridcert_board_under(*drawing, rule, cli_wrap(arguments), &limits, board, error);
    return status ? gc_fail(error, status, "%s: %s", gc_input_name(path), error->message) : status;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_placement *drawing = NULL;
    gridcert_board *board = NULL;
    const bool has_board = arguments->operand_count > 1 || cli_has_outline(arguments);
    gridcert_status status = (has_board ? read_with_board : read_alone)(
        arguments, arguments->operands[0], &drawing, &board, error);
    if (!status) status = judge(arguments, board, drawing, error);
    gridcert_board_free(board);
    gridcert_placement_free(drawing);
    return status;
}

const cli_command cli_command_score = {
    .name = "score",
    .usage = "FILE [BOARD] [--run K] [--rule R]",
    .summary = "Judge a board that you drew",
    .details =
        "FILE has one row a line: X, '.' for an empty cell and '#' for no cell. It may also be\n"
        "Life's RLE or plaintext. Pieces and tiles stand as `board` prints them. Without BOARD,\n"
        "the board is the cells that it has.\n"
        "Prints whether it is legal or else its first fault (exit code 1), its count, and how\n"
        "far it is from the optimum. Rows and columns count from 0.\n",
    .shared = CLI_SOLVING & ~CLI_FROM,
    .least_operands = 1,
    .most_operands = 3,
    .operand_access = CLI_READS_FILE,
    .run = run,
};
