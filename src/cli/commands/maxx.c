#include "src/cli/answer.h"

const cli_command cli_command_maxx = {
    .name = "maxx",
    .usage = "[BOARD]",
    .summary = "The same as solve, under the contest problem's name",
    .details = "See 'gridcert solve --help'.\n",
    .shared = CLI_SOLVING | CLI_MODEL,
    .most_operands = 2,
    .run = cli_run_solve,
};
