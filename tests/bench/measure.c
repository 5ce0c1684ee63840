/* Times a command.
 *
 * Usage: measure CAP REPEAT INPUT OUTPUT COMMAND...
 *
 * Runs COMMAND from the file INPUT to the file OUTPUT, again and again until REPEAT seconds have
 * passed, and kills it after CAP seconds. Prints the median wall time in seconds, the peak resident
 * memory in KiB and the exit code, which is 124 for a time-out. */
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_RUNS = 2001, TIMED_OUT = 124, NOT_STARTED = 127, SIGNALLED = 128 };

typedef struct {
    double seconds;
    long kib;
    int code;
} sample;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* The alarm has only to interrupt the wait. */
static void wake(int number) {
    (void)number;
}

static sample run_once(unsigned cap, const char *input, const char *output, char **command) {
    /* The files are opened off the clock: truncating one can take longer than a query. */
    int from = open(input, O_RDONLY), to = open(output, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, from, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, to, STDOUT_FILENO);

    sample result = {.code = NOT_STARTED};
    pid_t child;
    alarm(cap);
    double start = now();
    if (from >= 0 && to >= 0 && !posix_spawnp(&child, *command, &actions, NULL, command, environ)) {
        int status;
        struct rusage usage;
        if (wait4(child, &status, 0, &usage) == child) {
            result.code = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
        } else {
            kill(child, SIGKILL);
            wait4(child, &status, 0, &usage);
            result.code = TIMED_OUT;
        }
        result.seconds = now() - start;
        result.kib = usage.ru_maxrss;
    }
    alarm(0);
    posix_spawn_file_actions_destroy(&actions);
    if (from >= 0) close(from);
    if (to >= 0) close(to);
    return result;
}

static int by_time(const void *left, const void *right) {
    double a = ((const sample *)left)->seconds, b = ((const sample *)right)->seconds;
    return (a > b) - (a < b);
}

int main(int argc, char **argv) {
    if (argc < 6) return 2;
    unsigned cap = (unsigned)strtoul(argv[1], NULL, 10);
    double end = now() + strtod(argv[2], NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = wake}, NULL);

    static sample samples[MAX_RUNS];
    size_t count = 0;
    sample last;
    do {
        last = samples[count++] = run_once(cap, argv[3], argv[4], argv + 5);
    } while (count < MAX_RUNS && last.code < TIMED_OUT && now() < end);

    qsort(samples, count, sizeof *samples, by_time);
    printf("%.6f %ld %d\n", samples[count / 2].seconds, samples[count / 2].kib, last.code);
    return 0;
}
