#include "src/contest/gate/supervisor.h"

#include "models/base/budget.h"
#include "src/contest/gate/family.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SAMPLE_MS = 10, KIB = 1024, SLACK_KIB = 4096, NOT_STARTED = 127 };

/* Another thread's pipes must not be held open here. Returns whether it worked. */
static bool keep_only(const int descriptors[GC_DESCRIPTORS]) {
    int copies[GC_DESCRIPTORS];
    for (int i = 0; i < GC_DESCRIPTORS; i++) {
        copies[i] = fcntl(descriptors[i], F_DUPFD, GC_DESCRIPTORS);
        if (copies[i] < 0) return false;
    }
    for (int i = 0; i < GC_DESCRIPTORS; i++)
        if (dup2(copies[i], i) < 0) return false;
#ifdef SYS_close_range
    if (syscall(SYS_close_range, GC_DESCRIPTORS, ~0U, 0) == 0) return true;
#endif
    for (int i = GC_DESCRIPTORS, end = getdtablesize(); i < end; i++) close(i);
    return true;
}

static bool is_limited(unsigned resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

/* As on a judge, the stack may grow to the memory limit. Each new thread reserves as much, and the
 * kernel refuses to reserve more than the machine has. Under a limit on what a process may reserve,
 * the program keeps the stack that it would have alone, and so as many threads. */
static void lift_stack_limit(const gc_run_limits *limits) {
    if (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA)) return;
    struct rlimit stack;
    struct sysinfo machine;
    if (getrlimit(RLIMIT_STACK, &stack) != 0 || sysinfo(&machine) != 0) return;
    rlim_t wanted = limits->resident_kib * KIB;
    rlim_t reservable = (rlim_t)machine.totalram * machine.mem_unit / 2;
    if (wanted > reservable) wanted = reservable;
    if (wanted > stack.rlim_max) wanted = stack.rlim_max;
    if (wanted <= stack.rlim_cur) return;
    stack.rlim_cur = wanted;
    setrlimit(RLIMIT_STACK, &stack);
}

static _Noreturn void become(const char *const *command, const gc_run_limits *limits,
                             int failure_pipe) {
    close(GC_CONTROL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    lift_stack_limit(limits);
    for (int number = 1; number < NSIG; number++)
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execvp(command[0], (char *const *)command);
    int cause = errno;
    _exit(write(failure_pipe, &cause, sizeof cause) < 0 ? NOT_STARTED - 1 : NOT_STARTED);
}

static void note_memory(gc_ending *ending, uint64_t resident_kib) {
    if (resident_kib > ending->resident_kib) ending->resident_kib = resident_kib;
}

/* Reaps whatever has ended. Returns whether that includes the program. */
static bool has_ended(pid_t program, gc_ending *ending) {
    struct rusage usage, own;
    int status;
    for (pid_t reaped; (reaped = wait4(-1, &status, WNOHANG | __WALL, &usage)) > 0;) {
        /* The kernel's peak sees what sampling misses, but starts from the size of the forked copy
         * of the gate. So it tells of the program only above that. */
        getrusage(RUSAGE_SELF, &own);
        if (usage.ru_maxrss > own.ru_maxrss + SLACK_KIB)
            note_memory(ending, (uint64_t)usage.ru_maxrss);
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
        note_memory(ending, gc_family_resident_kib());
        bool is_told_to_stop = events[0].revents;
        if (is_told_to_stop || ending->seconds > limits->seconds) return false;
        if (ending->resident_kib > limits->resident_kib) return false;
    }
}

/* Returns 0 or an errno. */
static int supervise(const char *const *command, const gc_run_limits *limits, gc_ending *ending) {
    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    int signals = signalfd(-1, &child_signal, SFD_CLOEXEC | SFD_NONBLOCK);
    int failure[2];
    if (signals < 0 || pipe2(failure, O_CLOEXEC) != 0) return errno;
    /* In its own session it outlives a signal to the gate's group, and can still clean up. */
    if (setsid() < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) return errno;
    pid_t program = fork();
    if (program < 0) return errno;
    if (program == 0) become(command, limits, failure[1]);
    /* This waits for the exec, before which the program has the size of the gate. */
    close(failure[1]);
    if (read(failure[0], &ending->start_failure, sizeof(int)) <= 0) ending->start_failure = 0;
    if (!watch(program, signals, limits, ending)) {
        kill(-program, SIGKILL);
        if (kill(program, SIGKILL) == 0) waitpid(program, NULL, 0);
    }
    return gc_family_end();
}

void gc_supervise(const char *const *command, const gc_run_limits *limits,
                  const int descriptors[GC_DESCRIPTORS]) {
    if (!keep_only(descriptors)) _exit(1);
    gc_ending ending;
    memset(&ending, 0, sizeof ending);
    ending.system_failure = supervise(command, limits, &ending);
    _exit(write(GC_CONTROL, &ending, sizeof ending) < 0);
}
