#include "models/base/file.h"
#include "src/cli/parse.h"

#include <malloc.h>
#include <signal.h>
#include <string.h>

enum { LARGEST_KEPT_BLOCK = 1 << 20 };

#define CLI_COMMAND(name) extern const cli_command cli_command_##name;
#include "cli_commands.inc"
#undef CLI_COMMAND

static const cli_command *const commands[] = {
#define CLI_COMMAND(name) &cli_command_##name,
#include "cli_commands.inc"
#undef CLI_COMMAND
    NULL};

static gridcert_status print_version(void) {
    puts("gridcert " GRIDCERT_VERSION);
    return GRIDCERT_OK;
}

static gridcert_status run_command(const char *name, int count, char **words,
                                   gridcert_error *error) {
    const cli_command *const *entry = commands;
    while (*entry && strcmp((*entry)->name, name) != 0) entry++;
    const cli_command *command = *entry;
    if (!command)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "'%s' is no command; 'gridcert --help' lists them", name);
    cli_arguments arguments;
    if (cli_parse(command, count, words, &arguments, error))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s\nUsage: gridcert %s %s", error->message,
                       command->name, command->usage);
    if (cli_given(&arguments, "version")) return print_version();
    if (cli_given(&arguments, "help")) {
        cli_print_help(&arguments);
        return GRIDCERT_OK;
    }
    /* Left to itself, malloc keeps freed blocks of up to 32 MiB for each thread. */
    if (cli_given(&arguments, "memory-limit")) mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT_BLOCK);
    GC_TRY(cli_guard(&arguments, error));
    return command->run(&arguments, error);
}

static gridcert_status dispatch(int count, char **words, gridcert_error *error) {
    if (count < 2) {
        cli_print_overview(commands, stderr);
        return GRIDCERT_BAD_INPUT;
    }
    const char *first = words[1];
    if (strcmp(first, "--version") == 0) return print_version();
    if (strcmp(first, "--help") != 0 && strcmp(first, "-h") != 0 && strcmp(first, "help") != 0)
        return run_command(first, count - 1, words + 1, error);
    if (count > 2)
        return run_command(words[2], 2, (char *[]){words[2], (char[]){"-h"}, NULL}, error);
    cli_print_overview(commands, stdout);
    return GRIDCERT_OK;
}

/* With this handler a write past `ulimit -f` fails like any other. Programs that we start would
 * inherit SIG_IGN, but do not inherit a handler. */
static void do_nothing(int number) {
    (void)number;
}

int main(int count, char **words) {
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    cli_clock_start();
    gridcert_error error = {""};
    gridcert_status status = dispatch(count, words, &error);
    cli_progress_clear();
    cli_puzzle_end();
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != GRIDCERT_FAILED)
        status = gc_system_failure(&error, "write", "stdout");
    if (status && error.message[0]) fprintf(stderr, "gridcert: %s\n", error.message);
    return (int)status;
}
