/* The frame's own parts: parsing a command's arguments, and describing them. */
#ifndef CLI_PARSE_H
#define CLI_PARSE_H

#include "src/cli/cli.h"

/** `words[0]` is the command's name. The operands are gathered in `words` itself. Parsing stops
 *  early at --help and --version. */
gridcert_status cli_parse(const cli_command *command, int count, char **words,
                          cli_arguments *arguments, gridcert_error *error);

/** Refuses an output that is an input, another output, inside a folder that is read, or a file that
 *  is not gridcert's own and unedited; and one that cannot be written. */
gridcert_status cli_guard(const cli_arguments *arguments, gridcert_error *error);

/** Frees what cli_theorem has read. */
void cli_puzzle_end(void);

void cli_print_help(const cli_arguments *arguments);

/** `commands` ends in NULL. */
void cli_print_overview(const cli_command *const *commands, FILE *stream);

#endif
