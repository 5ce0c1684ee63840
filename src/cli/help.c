#include "src/cli/parse.h"

enum { HELP_COLUMN = 28 };

static void print_option(const cli_option *option) {
    int width = option->letter ? printf("  -%c, --%s", option->letter, option->name)
                               : printf("      --%s", option->name);
    if (option->value) width += printf(" %s", option->value);
    if (width + 2 > HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

void cli_print_help(const cli_arguments *arguments) {
    const cli_command *command = arguments->command;
    printf("Usage: gridcert %s %s\n\n%s\n", command->name, command->usage, command->summary);
    if (command->details) printf("\n%s", command->details);
    if (command->shared & CLI_SHAPE)
        puts(
            "\nBOARD is L H (columns, then rows), LxH, --shape FILE, --triangle N or --hexagon N.\n"
            "A FILE of - is stdin.");
    puts("\nOptions:");
    for (int k = 0; k < arguments->value_count; k++) print_option(arguments->values[k].option);
}

void cli_print_overview(const cli_command *const *commands, FILE *stream) {
    fputs("Usage: gridcert COMMAND [ARGUMENTS] [OPTIONS]\n\n"
          "Answers grid puzzles and proves its answers. 'gridcert solve 9 9' prints the most Xs\n"
          "that fit on a 9x9 board with no three in a row, a column or a diagonal; --rule takes\n"
          "any other rule, as in 'gridcert solve 8 8 --rule cover:knight'.\n\nCommands:\n",
          stream);
    for (; *commands; commands++)
        fprintf(stream, "  %-10s%s\n", (*commands)->name, (*commands)->summary);
    fputs("\nOptions:\n"
          "  -h, --help     print this help; after a command, print that command's\n"
          "      --version  print the version\n\n"
          "Exit codes: 0 done and proven, 1 wrong, 2 bad usage or input, 3 undecided within the\n"
          "limits, 4 system failure. gridcert-check verifies certificates.\n",
          stream);
}
