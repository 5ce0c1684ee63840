#include "src/contest/gate/family.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_PROCESSES = 1024, ID_DIGITS = 8, PATH_SIZE = 64, LISTING_ENTRIES = 16, KIB = 1024 };
enum { STATM_RESIDENT = 1, STATM_FIELDS };

typedef struct family {
    long ids[MOST_PROCESSES];
    int count;
} family;

static char *put_number(char *at, long number) {
    if (number >= 10) at = put_number(at, number / 10);
    *at = (char)('0' + number % 10);
    return at + 1;
}

/* Reads the first numbers of the file `name` in `folder`. Returns how many, or -1. */
static int read_numbers(int folder, const char *name, long *numbers, int most) {
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
    if (file < 0) return -1;
    char text[ID_DIGITS * MOST_PROCESSES];
    ssize_t size = read(file, text, sizeof text);
    close(file);

    /* A number counts only once its end is seen, since half a process id is another's. */
    int count = 0;
    long number = 0;
    for (ssize_t at = 0; at < size && count < most; at++) {
        bool is_digit = text[at] >= '0' && text[at] <= '9';
        if (!is_digit) numbers[count++] = number;
        number = is_digit ? number * 10 + (text[at] - '0') : 0;
    }
    return count;
}

/* Adds a thread's children to `found`, and notes its process's pages if it still sees them: a main
 * thread that has ended shows none. Returns false if the children cannot be read. */
static bool visit_thread(int threads, const char *id, family *found, long *pages) {
    int thread = openat(threads, id, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (thread < 0) return false;
    long statm[STATM_FIELDS];
    if (!*pages && read_numbers(thread, "statm", statm, STATM_FIELDS) == STATM_FIELDS)
        *pages = statm[STATM_RESIDENT];
    int room = MOST_PROCESSES - found->count;
    int added = read_numbers(thread, "children", found->ids + found->count, room);
    close(thread);
    if (added > 0) found->count += added;
    return added >= 0;
}

/* Adds the children of each thread of a process to `found`. Returns its resident pages, or -1 if
 * nothing of it can be read. */
static long visit_process(long id, family *found) {
    char path[PATH_SIZE];
    stpcpy(put_number(stpcpy(path, "/proc/"), id), "/task");
    int threads = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (threads < 0) return -1;
    long pages = 0;
    bool is_readable = false;
    struct dirent64 listing[LISTING_ENTRIES];
    for (ssize_t size; (size = getdents64(threads, listing, sizeof listing)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)((const char *)listing + at);
            if (entry->d_name[0] != '.')
                is_readable |= visit_thread(threads, entry->d_name, found, &pages);
            at += entry->d_reclen;
        }
    }
    close(threads);
    return is_readable ? pages : -1;
}

uint64_t gc_family_resident_kib(void) {
    family found = {.count = 0};
    visit_process(getpid(), &found);
    uint64_t pages = 0;
    for (int next = 0; next < found.count; next++) {
        long own = visit_process(found.ids[next], &found);
        if (own > 0) pages += (uint64_t)own;
    }
    return pages * (uint64_t)getpagesize() / KIB;
}

/* Reaps the children that have ended. Returns whether any is left. */
static bool has_living_child(void) {
    pid_t reaped;
    do reaped = waitpid(-1, NULL, WNOHANG | __WALL);
    while (reaped > 0);
    return reaped == 0;
}

/* The orphans of each killed child become children in turn. A child's id cannot be reused until it
 * is reaped here, and its process group lies within our session or one made below it. */
int gc_family_end(void) {
    while (has_living_child()) {
        family children = {.count = 0};
        if (visit_process(getpid(), &children) < 0) return errno;
        int killed = 0;
        for (int k = 0; k < children.count; k++) {
            pid_t child = (pid_t)children.ids[k];
            pid_t group = getpgid(child);
            if (group > 1 && group != getpgrp()) kill(-group, SIGKILL);
            killed += kill(child, SIGKILL) == 0;
        }
        if (children.count && !killed) return EPERM;
        if (killed) waitpid(-1, NULL, __WALL);
    }
    return 0;
}
