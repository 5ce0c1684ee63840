/* The gridcert-check command: options, verdict lines and the exit code. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L // NOLINT: the C library's own switch, for readlink
#endif

#include "command.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifndef GRIDCERT_VERSION
#define GRIDCERT_VERSION "(unversioned build)"
#endif

#define CLEAR_REST "\033[K" /* Of a terminal's line. */

enum { EXIT_USAGE = 2, EXIT_SYSTEM = 4 };

/* The verdict line and the exit code both come from here. */
static const struct {
    const char *word;
    int exit_code;
} verdicts[] = {[OUTCOME_VERIFIED] = {"VERIFIED", 0},   [OUTCOME_BOUNDS] = {"BOUNDS", 3},
                [OUTCOME_STOPPED] = {"UNDECIDED", 3},   [OUTCOME_REJECTED] = {"REJECTED", 1},
                [OUTCOME_UNREADABLE] = {"REJECTED", 2}, [OUTCOME_FAILED] = {"UNDECIDED", 4}};

static const char help[] =
    "Usage: gridcert-check [OPTION]... FILE...\n"
    "Verifies certificates, and each row of a table (FILE.csv). - is stdin.\n\n"
    "  --model FILE        require each claim to be about the model in this OPB file\n"
    "  --theorem FILE      look here first for a cited theorem\n"
    "  --memory-limit MIB  for each certificate (default %" PRIu64 "); a file may take an eighth\n"
    "  --work-limit N      for each certificate, in millions of steps (default %" PRIu64 ")\n"
    "  --help              print this text\n"
    "  --version           print the version\n\n"
    "Each file gets one line: s VERIFIED (exit 0), s REJECTED (1, or 2 if unreadable),\n"
    "s BOUNDS (3: true, but no optimum) or s UNDECIDED (3 at a limit, 4 out of memory).\n";

static _Noreturn void finish(int exit_code) {
    if (fflush(stdout) == 0 && !ferror(stdout)) exit(exit_code);
    perror("gridcert-check: cannot write the output");
    exit(EXIT_SYSTEM);
}

/* A copy of a word from the command line that is safe to print. */
static const char *printable(const char *word, char copy[CHECK_PATH_SIZE]) {
    (void)snprintf(copy, CHECK_PATH_SIZE, "%s", word);
    check_make_printable(copy);
    return copy;
}

static _Noreturn void refuse(const char *why, const char *word) {
    char copy[CHECK_PATH_SIZE];
    (void)fprintf(stderr, "gridcert-check: %s%s (see gridcert-check --help)\n", why,
                  printable(word, copy));
    exit(EXIT_USAGE);
}

/* The value of the option `name`, if `**argv` is that option, as `name VALUE` or `name=VALUE`. */
static const char *option(char ***argv, const char *name) {
    const char *word = **argv;
    size_t size = strlen(name);
    if (strncmp(word, name, size) != 0 || (word[size] && word[size] != '=')) return NULL;
    if (word[size]) return word + size + 1;
    if (!*++*argv) refuse("a value is missing after ", name);
    return **argv;
}

static uint64_t limit(const char *word, uint64_t unit) {
    char *end = NULL;
    long long value = strtoll(word, &end, 10);
    if (*end || value < 1 || value > INT64_C(1000000000000))
        refuse("a limit is a whole number from 1 to 10^12, not ", word);
    return (uint64_t)value * unit;
}

/* Moves the files to the front of `argv`, and returns their number. */
static size_t parse(char **argv, check_session *session) {
    size_t count = 0;
    bool options = true;
    for (char **at = argv + 1; *at; at++) {
        const char *value = NULL;
        if (!options || (*at)[0] != '-' || !(*at)[1]) {
            argv[count++] = *at;
        } else if (strcmp(*at, "--") == 0) {
            options = false;
        } else if ((value = option(&at, "--theorem"))) {
            if (access(value, R_OK) != 0) refuse("cannot read the theorem ", value);
            session->theorem_option = value;
        } else if ((value = option(&at, "--model"))) {
            if (session->model_option) refuse("only one model can be given, so not ", value);
            session->model_option = value;
        } else if ((value = option(&at, "--memory-limit"))) {
            session->memory_limit = limit(value, 1 << 20);
        } else if ((value = option(&at, "--work-limit"))) {
            session->work_limit = limit(value, 1000000);
        } else if (strcmp(*at, "--help") == 0 || strcmp(*at, "-h") == 0) {
            printf(help, CHECK_DEFAULT_MEMORY >> 20, CHECK_DEFAULT_WORK / 1000000);
            finish(0);
        } else if (strcmp(*at, "--version") == 0) {
            printf("gridcert-check " GRIDCERT_VERSION ", certificate format 1 to %d\n",
                   CHECK_LATEST_VERSION);
            finish(0);
        } else {
            refuse("unknown option ", *at);
        }
    }
    return count;
}

/* A session whose stderr may be a terminal. */
typedef struct watched_session {
    check_session session; /* First, so that its address leads here. */
    time_t started, shown; /* When the file's check began, and when progress was last shown. */
} watched_session;

static bool show_progress(void *context) {
    watched_session *watched = context;
    const time_t now = time(NULL);
    if (now == watched->shown) return false;
    watched->shown = now;
    (void)fprintf(stderr, "\rchecking%s: %.0f s" CLEAR_REST,
                  watched->session.is_in_cited ? " the cited theorem" : "",
                  difftime(now, watched->started));
    return false;
}

static check_outcome report_on(watched_session *watched, const char *path, bool names_it) {
    char name[CHECK_PATH_SIZE];
    check_report report;
    printable(path, name);
    if (names_it) printf("c %s\n", name);
    watched->started = time(NULL);
    watched->shown = 0;
    check_outcome outcome = check_argument(&watched->session, path, &report);
    if (watched->shown) (void)fputs("\r" CLEAR_REST, stderr);
    printf("s %s %s\n", verdicts[outcome].word, report.text);
    (void)fflush(stdout);
    if (outcome >= OUTCOME_UNREADABLE)
        (void)fprintf(stderr, "gridcert-check: %s: %s\n", name, report.text);
    check_report_release(&report);
    return outcome;
}

int main(int argc, char **argv) {
    char program[CHECK_PATH_SIZE] = "";
    watched_session watched = {.session = {.work_limit = CHECK_DEFAULT_WORK,
                                           .memory_limit = CHECK_DEFAULT_MEMORY,
                                           .poll = isatty(STDERR_FILENO) ? show_progress : NULL}};
    bool knows_itself = readlink("/proc/self/exe", program, sizeof program - 1) > 0;
    watched.session.program = knows_itself ? program : *argv;
    (void)setvbuf(stdout, NULL, _IOFBF, BUFSIZ); /* So that `c` lines wait for progress to go. */
    size_t count = argc > 1 ? parse(argv, &watched.session) : 0;
    if (!count) refuse("name a certificate or a table", "");
    check_outcome worst = OUTCOME_VERIFIED;
    for (size_t k = 0; k < count; k++) {
        check_outcome outcome = report_on(&watched, argv[k], count > 1);
        if (outcome > worst) worst = outcome;
    }
    check_session_end(&watched.session);
    finish(verdicts[worst].exit_code);
}
