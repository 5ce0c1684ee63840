#include "src/cli/cli.h"

#include <gridcert/model.h>

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_options options = cli_options(arguments);
    size_t steps = 0;
    gridcert_status status =
        gridcert_export(arguments->operands[0], cli_text(arguments, "output"),
                        !cli_given(arguments, "quiet"), &options, &steps, error);
    cli_options_end();
    if (status) return status;
    if (cli_given(arguments, "json"))
        return cli_print_json(json_pack("{sI}", "steps", (json_int_t)steps), error);
    cli_comment(arguments, "wrote the CNF and LRAT of the board and of %zu lemmas", steps - 1);
    return GRIDCERT_OK;
}

static const cli_option options[] = {{"output", CLI_TEXT, "DIR", "the folder to write into",
                                      .use = {.access = CLI_WRITES_FOLDER}, .letter = 'o',
                                      .required = true},
                                     {0}};

const cli_command cli_command_export = {
    .name = "export",
    .usage = "CERT -o DIR",
    .summary = "Write a certificate's SAT steps as CNF and LRAT files",
    .details =
        "Checks the certificate, then writes lemma-N.cnf and lemma-N.lrat for each lemma, and\n"
        "board.cnf and board.lrat for the claim. They replace any earlier export in DIR.\n"
        "With --quiet the files have no comments.\n",
    .options = options,
    .shared = CLI_JSON | CLI_TIME_LIMIT | CLI_MEMORY_LIMIT,
    .least_operands = 1,
    .most_operands = 1,
    .operand_access = CLI_READS_FILE,
    .run = run,
};
