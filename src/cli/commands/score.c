#include "src/cli/answer.h"

#include "models/base/file.h"

#include <inttypes.h>

typedef struct {
    const cli_arguments *arguments;
    const gridcert_board *board;
    const gridcert_placement *drawing;
    gridcert_status verdict;
    gridcert_score score;
    bool counts_blanks;
    int64_t blanks;
    cli_bounds best; /* As they are to be reported. */
} judgement;

static bool holds_a_run(const judgement *self) {
    return self->score.first_run.length > 0;
}

static void print_fault(const judgement *self) {
    if (holds_a_run(self))
        printf("illegal: a run of %d at (row, column)", self->score.first_set.size);
    else
        printf("illegal: a forbidden set at (row, column)");
    for (int k = 0; k < self->score.first_set.size; k++)
        printf(" (%" PRId64 ", %" PRId64 ")", self->score.first_set.cells[k].row,
               self->score.first_set.cells[k].column);
    putchar('\n');
}

static void print_text(const judgement *self) {
    const gridcert_score *score = &self->score;
    if (self->verdict == GRIDCERT_WRONG)
        print_fault(self);
    else
        puts("legal");
    printf("count: %" PRId64 "\n", score->count);
    if (self->counts_blanks) printf("blanks: %" PRId64 "\n", self->blanks);
    const char *best = self->counts_blanks ? "minimum" : "maximum";
    int64_t gap = score->lower - score->count;
    if (self->verdict == GRIDCERT_UNDECIDED)
        printf("%s: between %" PRId64 " and %" PRId64 "\ngap: between %" PRId64 " and %" PRId64
               "\n",
               best, self->best.lower, self->best.upper, gap, score->upper - score->count);
    else if (self->verdict == GRIDCERT_OK)
        printf("%s: %" PRId64 "\ngap: %" PRId64 "%s\n", best, self->best.lower, gap,
               gap ? "" : " (optimal)");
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
    if (self->counts_blanks) object = cli_json_with(object, "blanks", cli_json_exact(self->blanks));
    if (holds_a_run(self))
        object = cli_json_with(object, "first_run",
                               json_pack("{sI sI si si si}", "row", (json_int_t)run->start.row,
                                         "column", (json_int_t)run->start.column, "down", run->down,
                                         "right", run->right, "length", run->length));
    if (self->verdict == GRIDCERT_WRONG)
        return cli_json_with(object, "first_set", set_to_json(&self->score.first_set));
    bool is_proven = self->verdict == GRIDCERT_OK;
    return cli_json_joined(
        object,
        json_pack("{so so so so}", self->counts_blanks ? "minimum" : "maximum",
                  is_proven ? cli_json_exact(self->best.lower) : json_null(), "gap",
                  is_proven ? cli_json_exact(score->lower - score->count) : json_null(), "lower",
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

static gridcert_status judge(const cli_arguments *arguments, const gridcert_board *board,
                             const gridcert_placement *drawing, gridcert_error *error) {
    GC_TRY(cli_check_drawable(arguments, board, error));
    judgement self = {arguments, board, drawing, .counts_blanks = cli_given(arguments, "blanks")};
    cli_start start;
    self.verdict = cli_start_read(arguments, &start, error);
    const gridcert_options options = cli_options(arguments);
    if (!self.verdict)
        self.verdict =
            gridcert_board_score(board, drawing, &options, start.settings, &self.score, error);
    cli_start_release(&start);
    cli_options_end();
    if (!gc_has_bounds(self.verdict) && self.verdict != GRIDCERT_WRONG) return self.verdict;
    if (self.verdict == GRIDCERT_UNDECIDED && !self.score.is_legal)
        return gc_fail(error, self.verdict, "the board was not judged: %s", error->message);
    self.blanks = gridcert_board_describe(board).cells - self.score.count;
    self.best = cli_reported(arguments, board, self.score.lower, self.score.upper);
    if (cli_given(arguments, "json"))
        GC_TRY(cli_print_json(to_json(&self), error));
    else if (!cli_takes_stdout(arguments, "svg"))
        print_text(&self);
    if (cli_given(arguments, "svg")) GC_TRY(draw(&self, cli_text(arguments, "svg"), error));
    return self.verdict;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    const gridcert_rule *rule;
    GC_TRY(cli_rule(arguments, &rule, error));
    gridcert_placement *drawing;
    gridcert_board *board = NULL;
    const char *path = arguments->operands[0];
    gridcert_options limits = cli_limits(arguments);
    gridcert_status status = gridcert_placement_load(path, &limits, &drawing, error);
    if (!status) {
        limits = cli_limits(arguments);
        status = gridcert_board_under(drawing, rule, cli_wrap(arguments), &limits, &board, error);
        if (status) gc_describe(error, "%s: %s", gc_input_name(path), error->message);
    }
    if (!status) status = judge(arguments, board, drawing, error);
    gridcert_board_free(board);
    gridcert_placement_free(drawing);
    return status;
}

const cli_command cli_command_score = {
    .name = "score",
    .usage = "FILE [--run K | --rule NAME|FILE]",
    .summary = "Judge a board that you drew",
    .details =
        "FILE has one row a line: X, '.' for an empty cell and '#' for no cell; - is stdin.\n"
        "Prints whether it is legal or else its first forbidden set (exit code 1), its\n"
        "count, and how far that is from the maximum. Rows and columns count from 0.\n",
    .shared = CLI_SOLVING & ~(CLI_SHAPE | CLI_FROM),
    .least_operands = 1,
    .most_operands = 1,
    .operand_access = CLI_READS_FILE,
    .run = run,
};
