#include "tests/support/scratch.h"

#include "models/base/file.h"

#include <ftw.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void write_scratch_file(const char *path, const char *text) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    if (gc_make_folder(dirname(folder), NULL) || gc_file_write(path, text, strlen(text), NULL))
        abort();
}

static int remove_file(const char *path, const struct stat *file, int kind, struct FTW *place) {
    (void)file, (void)kind, (void)place;
    return remove(path);
}

void remove_tree(const char *path) {
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_file, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

int enter_scratch(void **state) {
    char *folder = strdup("/tmp/gridcert-test-XXXXXX");
    *state = folder;
    return !folder || !mkdtemp(folder) || chdir(folder) != 0;
}

int leave_scratch(void **state) {
    int failed = chdir("/");
    remove_tree(*state);
    free(*state);
    return failed;
}

bool fuse_has_burnt(void *context) {
    fuse *self = context;
    if (self->polls_left-- > 0) return false;
    if (self->kills) raise(SIGKILL);
    return true;
}

bool is_killed_at(int poll, gridcert_status (*work)(void *context, fuse *polls), void *context) {
    pid_t child = fork();
    if (!child) _exit((int)work(context, &(fuse){poll, .kills = true}));
    int outcome;
    if (child < 0 || waitpid(child, &outcome, 0) != child) abort();
    return WIFSIGNALED(outcome) && WTERMSIG(outcome) == SIGKILL;
}
