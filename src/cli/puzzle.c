/* The puzzle that the arguments describe: its rule, its theorem and its board. */
#include "models/base/buffer.h"
#include "src/cli/parse.h"

static gridcert_theorem *users_theorem;
static gridcert_rule *users_rule;

gridcert_status cli_theorem(const cli_arguments *arguments, const gridcert_theorem **theorem,
                            gridcert_error *error) {
    const char *path = cli_text(arguments, "theorem");
    gridcert_status status = GRIDCERT_OK;
    if (path && !users_theorem) {
        gridcert_options options = cli_options(arguments);
        status = gridcert_theorem_read(path, &options, &users_theorem, error);
        cli_options_end();
    }
    *theorem = users_theorem;
    return status;
}

void cli_puzzle_end(void) {
    gridcert_theorem_free(users_theorem);
    gridcert_rule_free(users_rule);
}

static gridcert_status named_rule(const cli_arguments *arguments, gridcert_rule **rule,
                                  gridcert_error *error) {
    const cli_value *given = cli_value_of(arguments, "rule");
    char run[sizeof "run:-2147483648"];
    snprintf(run, sizeof run, "run:%d", (int)cli_integer(arguments, "run", GRIDCERT_DEFAULT_RUN));
    const char *words[CLI_MAX_TEXTS + 1] = {run};
    int count = !given || cli_given(arguments, "run");
    for (int k = 0; given && k < given->text_count; k++) words[count++] = given->texts[k];
    const gridcert_options limits = cli_limits(arguments);
    return gridcert_rule_open(words, (size_t)count, &limits, rule, error);
}

/* Those that a board takes from its rule. */
static gridcert_status describe_rule(const gridcert_rule *rule, gridcert_board_facts *facts,
                                     gridcert_error *error) {
    gridcert_board *cell;
    GC_TRY(gridcert_board_new(1, 1, rule, GRIDCERT_WRAP_NONE, &cell, error));
    *facts = gridcert_board_describe(cell);
    facts->rule = rule;
    gridcert_board_free(cell);
    return GRIDCERT_OK;
}

gridcert_status cli_rule(const cli_arguments *arguments, const gridcert_rule **rule,
                         gridcert_error *error) {
    const bool is_named = cli_given(arguments, "run") || cli_given(arguments, "rule");
    if (!users_rule && (is_named || !cli_given(arguments, "theorem")))
        GC_TRY(named_rule(arguments, &users_rule, error));
    const gridcert_theorem *theorem;
    GC_TRY(cli_theorem(arguments, &theorem, error));
    *rule = users_rule ? users_rule : gridcert_theorem_describe(theorem).rule;
    gridcert_board_facts facts;
    GC_TRY(describe_rule(*rule, &facts, error));
    if (cli_given(arguments, "blanks") && (facts.is_fewest || !facts.counts_xs))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "--blanks is for the goal 'most X' alone, and the goal is '%s'", facts.goal);
    /* A general rule may come to a theorem's patterns, which the proof of each board decides. */
    if (facts.is_general && arguments->command->shared & CLI_SHAPE) return GRIDCERT_OK;
    /* So it is with a rule that has yet to be put on hexagons. */
    if (cli_given(arguments, "triangle") || cli_given(arguments, "triangles")) return GRIDCERT_OK;
    if (!theorem ||
        gridcert_theorem_for(theorem, *rule, gridcert_theorem_describe(theorem).has_triangles))
        return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "%s is a theorem about another rule; without --%s its own is taken",
                   cli_text(arguments, "theorem"), cli_given(arguments, "run") ? "run" : "rule");
}

gridcert_wrap cli_wrap(const cli_arguments *arguments) {
    return (gridcert_wrap)cli_integer(arguments, "wrap", GRIDCERT_WRAP_NONE);
}

static gridcert_status size_of(const cli_arguments *arguments, int64_t *length, int64_t *height,
                               gridcert_error *error) {
    const char *first = arguments->operands[0];
    if (arguments->operand_count == 1) {
        if (!gridcert_size_parse(first, length, height, error)) return GRIDCERT_OK;
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "'%s' is no board: %s; give L H, LxH or --shape FILE", first,
                       error->message);
    }
    gc_buffer joined = {0};
    gc_buffer_printf(&joined, "%s %s", first, arguments->operands[1]);
    gridcert_status status = joined.failed
                                 ? gc_out_of_memory(error)
                                 : gridcert_size_parse(joined.data, length, height, error);
    gc_buffer_free(&joined);
    return status;
}

static int count_outlines(const cli_arguments *arguments) {
    return cli_given(arguments, "shape") + cli_given(arguments, "triangle") +
           cli_given(arguments, "hexagon");
}

bool cli_has_outline(const cli_arguments *arguments) {
    return count_outlines(arguments) > 0 || cli_given(arguments, "model");
}

static gridcert_status make_hexagonal(const cli_arguments *arguments, const gridcert_rule *rule,
                                      gridcert_board **board, gridcert_error *error) {
    const bool is_triangle = cli_given(arguments, "triangle");
    const char *name = is_triangle ? "triangle" : "hexagon";
    if (cli_wrap(arguments))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a %s does not wrap; a parallelogram does: L H --rule 'grid hex'", name);
    return gridcert_board_hexagonal(is_triangle ? GRIDCERT_TRIANGLE : GRIDCERT_HEXAGON,
                                    cli_integer(arguments, name, 0), rule, board, error);
}

static gridcert_status make_board(const cli_arguments *arguments, const gridcert_rule *rule,
                                  gridcert_board **board, gridcert_error *error) {
    gridcert_wrap wrap = cli_wrap(arguments);
    const char *shape = cli_text(arguments, "shape");
    if (count_outlines(arguments) + (arguments->operand_count > 0) > 1)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "give only one of a size, --shape, --triangle and --hexagon");
    const gridcert_options limits = cli_limits(arguments);
    if (shape) return gridcert_board_load_shape(shape, rule, wrap, &limits, board, error);
    if (cli_has_outline(arguments)) return make_hexagonal(arguments, rule, board, error);
    if (!arguments->operand_count)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "give a board: L H, --shape FILE, --triangle N or --hexagon N");

    int64_t length, height;
    GC_TRY(size_of(arguments, &length, &height, error));
    return gridcert_board_new(length, height, rule, wrap, board, error);
}

static gridcert_status load_model(const cli_arguments *arguments, gridcert_board **board,
                                  gridcert_error *error) {
    static const char *const others[] = {"shape",  "triangle", "hexagon",       "run",     "rule",
                                         "wrap",   "blanks",   "from",          "theorem", "svg",
                                         "window", "format",   "up-to-symmetry"};
    if (arguments->operand_count)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "--model stands in place of a board, so it takes no size");
    for (size_t k = 0; k < sizeof others / sizeof *others; k++)
        if (cli_given(arguments, others[k]))
            return gc_fail(error, GRIDCERT_BAD_INPUT,
                           "--model stands in place of a board and a rule, so it takes no --%s",
                           others[k]);
    const gridcert_options limits = cli_limits(arguments);
    return gridcert_board_load_model(cli_text(arguments, "model"), &limits, board, error);
}

gridcert_status cli_board(const cli_arguments *arguments, gridcert_board **board,
                          gridcert_error *error) {
    *board = NULL;
    if (cli_given(arguments, "model")) return load_model(arguments, board, error);
    const gridcert_rule *rule;
    GC_TRY(cli_rule(arguments, &rule, error));
    return make_board(arguments, rule, board, error);
}
