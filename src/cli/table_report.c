#include "src/cli/table_report.h"

enum { MOST_OEIS_DIGITS = 1000 };

gridcert_status cli_table_spec(const cli_arguments *arguments, gridcert_table_spec *spec,
                               gridcert_error *error) {
    static const char *const names[] = {"length",    "height", "squares",
                                        "triangles", "shard",  "format"};
    *spec =
        (gridcert_table_spec){.wrap = cli_wrap(arguments),
                              .shows_blanks = cli_given(arguments, "blanks"),
                              .has_counts = cli_given(arguments, "counts"),
                              .board_time_limit = cli_seconds(arguments, "board-time-limit", 0)};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (cli_given(arguments, names[k]))
            GC_TRY(gridcert_table_set(spec, names[k], cli_text(arguments, names[k]), error));
    return GRIDCERT_OK;
}

static void give_notices(const gridcert_table_summary *summary) {
    if (summary->longest_term > MOST_OEIS_DIGITS)
        fprintf(stderr,
                "gridcert: a b-file has a term of %zu digits; the OEIS asks for at most %d, so "
                "cut the file before the first such term to submit it\n",
                summary->longest_term, MOST_OEIS_DIGITS);
    if (summary->stand_ins)
        fprintf(stderr, "gridcert: a b-file has 0 for %zu %s with no legal board\n",
                summary->stand_ins, summary->stand_ins == 1 ? "size" : "sizes");
}

static json_t *as_json(const gridcert_table_summary *summary) {
    return json_pack("{ss sI sI sI sI so*}", "status", summary->undecided ? "bounds" : "optimal",
                     "rows", (json_int_t)summary->rows, "undecided", (json_int_t)summary->undecided,
                     "certificates", (json_int_t)summary->boards, "reused",
                     (json_int_t)summary->reused, "infeasible",
                     summary->infeasible ? json_integer((json_int_t)summary->infeasible) : NULL);
}

gridcert_status cli_table_report(const cli_arguments *arguments, gridcert_status status,
                                 const gridcert_table_summary *summary, gridcert_error *error) {
    cli_options_end();
    if (!summary->written) return status;
    give_notices(summary);
    if (cli_given(arguments, "json")) {
        GC_TRY(cli_print_json(as_json(summary), error));
        return status;
    }
    cli_comment(arguments, "%zu certificates, %zu of them from an earlier run", summary->boards,
                summary->reused);
    printf("s %s table of %zu rows: %zu optimal, ", status ? "BOUNDS" : "OPTIMAL", summary->rows,
           summary->rows - summary->infeasible - summary->undecided);
    if (summary->infeasible) printf("%zu infeasible, ", summary->infeasible);
    printf("%zu undecided\n", summary->undecided);
    return status;
}
