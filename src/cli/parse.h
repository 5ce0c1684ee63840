/* The frame's own parts: parsing a command's arguments, and describing them. */
#ifndef CLI_PARSE_H
#define CLI_PARSE_H

#include "src/cli/cli.h"

/** `words[0]` is the command's name. The operands are gathered in `words` itself. Parsing stops
 *  early at --help and --version. */
gridcert_status cli_parse(const cli_command *command, int count, char **words,
                          cli_arguments *arguments, gridcert_error *error);

/** GRIDCERT_BAD_INPUT if an output is an input or another output, or a picture cannot be written.
 *  It knows the options by their names, such as --output and --shape, whichever command has them.
 */
gridcert_status cli_check_files(const cli_arguments *arguments, gridcert_error *error);

/** Frees what cli_theorem has read. */
void cli_theorem_end(void);

void cli_print_help(const cli_arguments *arguments);

/** `commands` ends in NULL. */
void cli_print_overview(const cli_command *const *commands, FILE *stream);

#endif
