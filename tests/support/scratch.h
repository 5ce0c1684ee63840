/* For tests of work that is kept on disk: a folder to work in, and stops at a counted poll. */
#ifndef TEST_SCRATCH_H
#define TEST_SCRATCH_H

#include <gridcert/status.h>

#include <stdbool.h>

/** Writes a file, and the folders on its path. */
void write_scratch_file(const char *path, const char *text);

/** Removes a folder and all that it holds, if it is there. */
void remove_tree(const char *path);

/** For cmocka's setup: makes a new folder the working directory. */
int enter_scratch(void **state);

/** For its teardown: leaves that folder, and removes it. */
int leave_scratch(void **state);

/** What a `cancelled` callback does once it has been asked `polls_left` times. */
typedef struct fuse {
    int polls_left;
    bool kills; /**< If so it ends the process with SIGKILL; or else it cancels the call. */
} fuse;

/** That callback, for one thread. */
bool fuse_has_burnt(void *context);

/** Runs `work` in a child process, with a fuse that kills. False if it ends before that poll. */
bool is_killed_at(int poll, gridcert_status (*work)(void *context, fuse *polls), void *context);

#endif
