/* The callbacks that the library gets: Ctrl-C, progress and the reports of --verbose. */
#include "src/cli/cli.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { REDRAW_MS = 100, INSIST_MS = 1000, USUAL_COLUMNS = 80, TAIL_SIZE = 96 };

static const int stop_signals[] = {SIGINT, SIGTERM, SIGXCPU};
static atomic_llong interrupted_at; /* Milliseconds; 0 before any signal. */
static long long started_at, drawn_at;
static bool line_shown;

static long long milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (long long)now.tv_sec * 1000 + now.tv_nsec / 1000000 + 1;
}

/* A user who insists ends the process. Signals close together count as one, since `timeout` sends
 * each twice. */
static void on_signal(int number) {
    long long now = milliseconds(), first = 0;
    if (atomic_compare_exchange_strong(&interrupted_at, &first, now) || now - first < INSIST_MS)
        return;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(number);
}

static void handle_signals(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (size_t k = 0; k < sizeof stop_signals / sizeof *stop_signals; k++)
        sigaction(stop_signals[k], &action, NULL);
}

static bool cancelled(void *context) {
    (void)context;
    return atomic_load_explicit(&interrupted_at, memory_order_relaxed) != 0;
}

static int terminal_columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col
                                                                       : USUAL_COLUMNS;
}

/* The stage, which starts with any bounds, gives way so that the text never wraps. */
static void draw_progress(void *context, const char *stage, uint64_t done, uint64_t total) {
    (void)context;
    long long now = milliseconds();
    if (now - drawn_at < REDRAW_MS) return;
    drawn_at = now;
    line_shown = true;
    char steps[TAIL_SIZE] = "", tail[TAIL_SIZE];
    if (total)
        snprintf(steps, sizeof steps, ": %" PRIu64 "/%" PRIu64, done, total);
    else if (done)
        snprintf(steps, sizeof steps, ": %" PRIu64, done);
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    int size = snprintf(tail, sizeof tail, "%s, %lld s, %ld MiB", steps, (now - started_at) / 1000,
                        usage.ru_maxrss / 1024);
    int room = terminal_columns() - 1 - size;
    fprintf(stderr, "\r%.*s%s\033[K", room > 0 ? room : 0, stage, tail);
}

static void print_attempt(void *context, const gridcert_attempt *attempt) {
    (void)context;
    flockfile(stderr);
    fprintf(stderr, "c %s: %s..%s in %.3f s", attempt->engine, cli_value_word(attempt->lower).text,
            cli_value_word(attempt->upper).text,
            attempt->seconds_proposing + attempt->seconds_proving);
    if (attempt->work) fprintf(stderr, " and %" PRIu64 " steps", attempt->work);
    if (attempt->checked) fprintf(stderr, ", checked in %.3f s", attempt->seconds_checking);
    fprintf(stderr, "%s%s\n", attempt->status ? "; " : "",
            attempt->status ? attempt->reason.message : "");
    funlockfile(stderr);
}

void cli_clock_start(void) {
    started_at = milliseconds();
}

gridcert_options cli_limits(const cli_arguments *arguments) {
    const unsigned shared = arguments->command->shared;
    const bool has_method = shared & CLI_METHOD;
    return (gridcert_options){
        .method = has_method ? (gridcert_method)cli_integer(arguments, "method", 0)
                             : GRIDCERT_METHOD_AUTO,
        .time_limit = shared & CLI_TIME_LIMIT ? cli_seconds(arguments, "time-limit", 0) : 0,
        .time_spent = (double)(milliseconds() - started_at) / 1000,
        .memory_limit =
            shared & CLI_MEMORY_LIMIT ? (uint64_t)cli_integer(arguments, "memory-limit", 0) : 0,
        .threads = (unsigned)cli_integer(arguments, "threads", 0),
        .seed = (uint64_t)cli_integer(arguments, "seed", 0),
        .cancelled = cancelled,
        .report = cli_given(arguments, "verbose") ? print_attempt : NULL,
        .tuning = arguments->tuned.tuning,
    };
}

gridcert_options cli_options(const cli_arguments *arguments) {
    handle_signals(on_signal);
    drawn_at = milliseconds();
    gridcert_options options = cli_limits(arguments);
    if (!cli_given(arguments, "quiet") && !options.report && isatty(STDERR_FILENO))
        options.progress = draw_progress;
    return options;
}

void cli_progress_clear(void) {
    if (line_shown) fputs("\r\033[K", stderr);
    line_shown = false;
}

void cli_options_end(void) {
    cli_progress_clear();
    if (!cancelled(NULL)) handle_signals(SIG_DFL);
}
