#include "src/contest/gate/run.h"

#include "models/base/error.h"
#include "models/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANCEL_POLL_MS = 20, CHUNK = 1 << 14, DIAGNOSTIC_BYTES = 1 << 14 };

/* Each descriptor of the supervisor, and our end of it. */
typedef struct channels {
    int theirs[GC_DESCRIPTORS], ours[GC_DESCRIPTORS];
} channels;

static void close_all(int descriptors[GC_DESCRIPTORS]) {
    for (int i = 0; i < GC_DESCRIPTORS; i++) {
        if (descriptors[i] >= 0) close(descriptors[i]);
        descriptors[i] = -1;
    }
}

/* The input is a file, as on a judge, so a program that never reads it blocks no one. */
static bool open_channels(channels *c, const gc_buffer *input) {
    c->theirs[GC_STDIN] = memfd_create("input", MFD_CLOEXEC);
    if (c->theirs[GC_STDIN] < 0) return false;
    for (size_t done = 0; done < input->size;) {
        ssize_t size =
            pwrite(c->theirs[GC_STDIN], input->data + done, input->size - done, (off_t)done);
        if (size < 0 && errno != EINTR) return false;
        if (size > 0) done += (size_t)size;
    }
    for (int i = GC_STDOUT; i <= GC_CONTROL; i++) {
        int ends[2];
        int failed = i == GC_CONTROL ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)
                                     : pipe2(ends, O_CLOEXEC);
        if (failed) return false;
        c->ours[i] = ends[0];
        c->theirs[i] = ends[1];
        if (fcntl(c->ours[i], F_SETFL, O_NONBLOCK) != 0) return false;
    }
    return true;
}

/* Signals are blocked so that none of the caller's handlers runs in the child. */
static pid_t start_supervisor(const char *const *command, const gc_run_limits *limits,
                              const channels *c) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t supervisor = fork();
    if (supervisor == 0) gc_supervise(command, limits, c->theirs);
    int cause = errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return supervisor;
}

/* Reads once, and returns how many bytes there were. */
static size_t read_chunk(struct pollfd *source, char chunk[CHUNK]) {
    if (source->fd < 0) return 0;
    ssize_t size = read(source->fd, chunk, CHUNK);
    if (size == 0) source->fd = -1;
    return size > 0 ? (size_t)size : 0;
}

static void keep_end_of_diagnostics(gc_run *run) {
    gc_buffer *text = &run->diagnostics;
    if (text->size <= DIAGNOSTIC_BYTES) return;
    size_t dropped = text->size - DIAGNOSTIC_BYTES;
    memmove(text->data, text->data + dropped, DIAGNOSTIC_BYTES + 1);
    text->size = DIAGNOSTIC_BYTES;
    run->diagnostics_left_out += dropped;
}

/* Reads stdout and stderr once each. Returns whether there was anything. */
static bool collect(struct pollfd events[GC_DESCRIPTORS], const gc_run_limits *limits,
                    gc_run *run) {
    char chunk[CHUNK];
    size_t printed = read_chunk(&events[GC_STDOUT], chunk);
    if (run->output.size > limits->output_bytes)
        run->output_left_out += printed;
    else if (printed)
        gc_buffer_append(&run->output, chunk, printed);

    size_t complained = read_chunk(&events[GC_STDERR], chunk);
    if (complained) gc_buffer_append(&run->diagnostics, chunk, complained);
    keep_end_of_diagnostics(run);
    return printed || complained;
}

static gridcert_status follow(const channels *c, const gc_run_limits *limits,
                              const gc_budget *budget, gc_run *run, gridcert_error *error) {
    struct pollfd events[GC_DESCRIPTORS];
    for (int i = 0; i < GC_DESCRIPTORS; i++) events[i] = (struct pollfd){c->ours[i], POLLIN, 0};
    gridcert_status stopped = GRIDCERT_OK;
    while (!events[GC_CONTROL].revents) {
        poll(events, GC_DESCRIPTORS, CANCEL_POLL_MS);
        collect(events, limits, run);
        if (!stopped) stopped = gc_budget_poll(budget, error);
        if (stopped || run->output.size > limits->output_bytes || run->output.failed)
            shutdown(c->ours[GC_CONTROL], SHUT_WR);
    }
    if (read(c->ours[GC_CONTROL], &run->ending, sizeof run->ending) != sizeof run->ending)
        return gc_fail(error, GRIDCERT_FAILED, "the process that watches the program was lost");
    errno = run->ending.system_failure;
    if (errno) return gc_system_failure(error, "supervise", "the program");
    /* No writer is left, so this ends. */
    while (collect(events, limits, run)) continue;
    if (run->output.failed || run->diagnostics.failed) return gc_out_of_memory(error);
    return stopped;
}

gridcert_status gc_run_program(const char *const *command, const gc_buffer *input,
                               const gc_run_limits *limits, const gc_budget *budget, gc_run *run,
                               gridcert_error *error) {
    *run = (gc_run){0};
    channels c = {{-1, -1, -1, -1}, {-1, -1, -1, -1}};
    pid_t supervisor = open_channels(&c, input) ? start_supervisor(command, limits, &c) : -1;
    gridcert_status status =
        supervisor < 0 ? gc_system_failure(error, "start", command[0]) : GRIDCERT_OK;
    close_all(c.theirs);
    if (!status) status = follow(&c, limits, budget, run, error);
    close_all(c.ours);
    /* ECHILD does no harm: the caller may ignore SIGCHLD, or reap every child. */
    while (supervisor > 0 && waitpid(supervisor, NULL, 0) < 0 && errno == EINTR) continue;
    if (status || !run->ending.start_failure) return status;
    errno = run->ending.start_failure;
    gc_describe_errno(error, "run", command[0]);
    return GRIDCERT_BAD_INPUT;
}

void gc_run_free(gc_run *run) {
    gc_buffer_free(&run->output);
    gc_buffer_free(&run->diagnostics);
}
