#include "src/judge/gate/supervisor.h"

#include "models/support/budget.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SAMPLE_MS = 10, MAX_PROCESSES = 1024, PATH_SIZE = 64, SLACK_KIB = 4096, NOT_STARTED = 127 };

static char *put_number(char *at, long number) {
    if (number >= 10) at = put_number(at, number / 10);
    *at = (char)('0' + number % 10);
    return at + 1;
}

/* Reads the first numbers of /proc/PID/task/PID/`name`. Returns how many, or -1. */
static int read_numbers(long pid, const char *name, long *numbers, int most) {
    char path[PATH_SIZE], text[8 * MAX_PROCESSES];
    char *at = stpcpy(put_number(stpcpy(path, "/proc/"), pid), "/task/");
    stpcpy(stpcpy(put_number(at, pid), "/"), name);
    int file = open(path, O_RDONLY | O_CLOEXEC), count = 0;
    if (file < 0) return -1;
    ssize_t size = read(file, text, sizeof text);
    close(file);
    /* A number counts only once its end is seen, since half a process id is another's. */
    for (long i = 0, number = 0; i < size && count < most; i++) {
        bool is_digit = text[i] >= '0' && text[i] <= '9';
        if (!is_digit) numbers[count++] = number;
        number = is_digit ? number * 10 + (text[i] - '0') : 0;
    }
    return count;
}

static uint64_t resident_kib_below(long root) {
    long found[MAX_PROCESSES] = {root}, pages = 0;
    for (int next = 0, count = 1; next < count; next++) {
        long sizes[2];
        if (next && read_numbers(found[next], "statm", sizes, 2) == 2) pages += sizes[1];
        int more = read_numbers(found[next], "children", found + count, MAX_PROCESSES - count);
        if (more > 0) count += more;
    }
    return (uint64_t)pages * (uint64_t)getpagesize() / 1024;
}

/* The orphans of each killed child become children in turn. A child's id cannot be reused until it
 * is reaped here, and its process group lies within our session or one made below it. Returns 0 or
 * an errno. */
static int end_descendants(void) {
    for (;;) {
        pid_t reaped;
        do reaped = waitpid(-1, NULL, WNOHANG | __WALL);
        while (reaped > 0);
        if (reaped < 0) return 0;
        long children[MAX_PROCESSES];
        int count = read_numbers(getpid(), "children", children, MAX_PROCESSES);
        if (count < 0) return errno;
        int killed = 0;
        for (int i = 0; i < count; i++) {
            pid_t child = (pid_t)children[i], group = getpgid(child);
            if (group > 1 && group != getpgrp()) kill(-group, SIGKILL);
            killed += kill(child, SIGKILL) == 0;
        }
        if (count && !killed) return EPERM;
        if (killed) waitpid(-1, NULL, __WALL);
    }
}

/* Another thread's pipes must not be held open here. Returns whether it worked. */
static bool keep_only(const int descriptors[GC_DESCRIPTORS]) {
    int copies[GC_DESCRIPTORS];
    for (int i = 0; i < GC_DESCRIPTORS; i++)
        if ((copies[i] = fcntl(descriptors[i], F_DUPFD, GC_DESCRIPTORS)) < 0) return false;
    for (int i = 0; i < GC_DESCRIPTORS; i++)
        if (dup2(copies[i], i) < 0) return false;
#ifdef SYS_close_range
    if (syscall(SYS_close_range, GC_DESCRIPTORS, ~0U, 0) == 0) return true;
#endif
    for (int i = GC_DESCRIPTORS, end = getdtablesize(); i < end; i++) close(i);
    return true;
}

static _Noreturn void become(const char *const *command, int failure_pipe) {
    close(GC_CONTROL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    for (int number = 1; number < NSIG; number++)
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execvp(command[0], (char *const *)command);
    int cause = errno;
    _exit(write(failure_pipe, &cause, sizeof cause) < 0 ? NOT_STARTED - 1 : NOT_STARTED);
}

/* Reaps whatever has ended. Returns whether that includes the program. */
static bool has_ended(pid_t program, gc_ending *ending) {
    struct rusage usage, own;
    int status;
    for (pid_t reaped; (reaped = wait4(-1, &status, WNOHANG | __WALL, &usage)) > 0;) {
        /* The kernel's peak sees what sampling misses, but starts from the size of the forked copy
         * of the gate. So it tells of the program only above that. */
        getrusage(RUSAGE_SELF, &own);
        if (usage.ru_maxrss > own.ru_maxrss + SLACK_KIB &&
            (uint64_t)usage.ru_maxrss > ending->resident_kib)
            ending->resident_kib = (uint64_t)usage.ru_maxrss;
        if (reaped != program) continue;
        ending->wait_status = status;
        return true;
    }
    return false;
}

/* Returns whether the program ended by itself. */
static bool watch(pid_t program, int signals, const gc_run_limits *limits, gc_ending *ending) {
    struct pollfd events[] = {{.fd = GC_CONTROL, .events = POLLIN},
                              {.fd = signals, .events = POLLIN}};
    for (double start = gc_now();;) {
        poll(events, 2, SAMPLE_MS);
        struct signalfd_siginfo signal;
        while (read(signals, &signal, sizeof signal) > 0) continue;
        ending->seconds = gc_now() - start;
        if (has_ended(program, ending)) return true;
        uint64_t resident = resident_kib_below(getpid());
        if (resident > ending->resident_kib) ending->resident_kib = resident;
        if (events[0].revents || ending->seconds > limits->seconds ||
            ending->resident_kib > limits->resident_kib)
            return false;
    }
}

/* Returns 0 or an errno. */
static int supervise(const char *const *command, const gc_run_limits *limits, gc_ending *ending) {
    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    int signals = signalfd(-1, &child_signal, SFD_CLOEXEC | SFD_NONBLOCK), failure[2];
    /* In its own session it outlives a signal to the gate's group, and can still clean up. */
    if (signals < 0 || pipe2(failure, O_CLOEXEC) != 0 || setsid() < 0 ||
        prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
        return errno;
    pid_t program = fork();
    if (program < 0) return errno;
    if (program == 0) become(command, failure[1]);
    /* This waits for the exec, before which the program has the size of the gate. */
    close(failure[1]);
    if (read(failure[0], &ending->start_failure, sizeof(int)) <= 0) ending->start_failure = 0;
    if (!watch(program, signals, limits, ending)) {
        kill(-program, SIGKILL);
        if (kill(program, SIGKILL) == 0) waitpid(program, NULL, 0);
    }
    return end_descendants();
}

void gc_supervise(const char *const *command, const gc_run_limits *limits,
                  const int descriptors[GC_DESCRIPTORS]) {
    if (!keep_only(descriptors)) _exit(1);
    gc_ending ending;
    memset(&ending, 0, sizeof ending);
    ending.system_failure = supervise(command, limits, &ending);
    _exit(write(GC_CONTROL, &ending, sizeof ending) < 0);
}
