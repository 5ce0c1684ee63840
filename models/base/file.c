#include "models/base/file.h"

#include "models/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_NAME_TRIES = 1 << 16, READ_CHUNK = 1 << 14, POLL_MS = 100 };

void gc_describe_errno(gridcert_error *error, const char *verb, const char *path) {
    gc_describe(error, "cannot %s %s: %s", verb, path, strerror(errno ? errno : EIO));
}

const char *gc_input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

gridcert_status gc_input_open(const char *path, FILE **stream, gridcert_error *error) {
    *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    struct stat status;
    if (*stream && fstat(fileno(*stream), &status) == 0 && S_ISDIR(status.st_mode)) {
        gc_input_close(*stream);
        *stream = NULL;
        errno = EISDIR;
    }
    if (*stream) return GRIDCERT_OK;
    bool system_failed = errno == ENOMEM || errno == EMFILE || errno == ENFILE || errno == EIO;
    gc_describe_errno(error, "read", gc_input_name(path));
    return system_failed ? GRIDCERT_FAILED : GRIDCERT_BAD_INPUT;
}

void gc_input_close(FILE *stream) {
    if (stream && stream != stdin) fclose(stream);
}

gridcert_status gc_input_await(int descriptor, const gc_budget *budget, gridcert_error *error) {
    struct pollfd input = {.fd = descriptor, .events = POLLIN};
    do GC_TRY(gc_budget_poll(budget, error));
    while (descriptor >= 0 && poll(&input, 1, POLL_MS) <= 0);
    return GRIDCERT_OK;
}

static gridcert_status read_all(int descriptor, const char *name, uint64_t limit,
                                const gc_budget *budget, gc_buffer *text, gridcert_error *error) {
    struct stat status;
    const bool is_regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    bool too_large = is_regular && (uint64_t)status.st_size > limit;
    char chunk[READ_CHUNK];
    for (size_t total = 0; !too_large;) {
        gridcert_error cause;
        if (budget && gc_input_await(is_regular ? -1 : descriptor, budget, &cause))
            return gc_fail(error, GRIDCERT_UNDECIDED, "%s: %s", name, cause.message);
        const ssize_t size = read(descriptor, chunk, sizeof chunk);
        if (size < 0 && errno == EINTR) continue;
        if (size < 0) return gc_system_failure(error, "read", name);
        gc_buffer_append(text, chunk, (size_t)size);
        if (text->failed) return gc_out_of_memory(error);
        if (!size) return GRIDCERT_OK;
        too_large = (total += (size_t)size) > limit;
    }
    return gc_fail(error, GRIDCERT_BAD_INPUT, "%s is larger than the limit of %" PRIu64 " bytes",
                   name, limit);
}

gridcert_status gc_file_read(const char *path, uint64_t limit, const gc_budget *budget,
                             gc_buffer *text, gridcert_error *error) {
    FILE *stream;
    GC_TRY(gc_input_open(path, &stream, error));
    gridcert_status status =
        read_all(fileno(stream), gc_input_name(path), limit, budget, text, error);
    gc_input_close(stream);
    return status;
}

static bool is_same_node(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_open_as(const struct stat *file, FILE *stream) {
    struct stat open;
    return fstat(fileno(stream), &open) == 0 && is_same_node(&open, file);
}

/* Replaces the last component of `path`, or all of it if `name` is absolute. */
static bool replace_name(char path[PATH_MAX], const char *name) {
    const char *slash = strrchr(path, '/');
    size_t kept = slash && name[0] != '/' ? (size_t)(slash - path) + 1 : 0;
    if ((size_t)snprintf(path + kept, PATH_MAX - kept, "%s", name) < PATH_MAX - kept) return true;
    errno = ENAMETOOLONG;
    return false;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static bool follow_links(const char *path, char target[PATH_MAX]) {
    target[0] = '\0';
    if (!replace_name(target, path)) return false;
    for (int depth = 0; depth < MAX_LINKS; depth++) {
        char link[PATH_MAX];
        ssize_t size = readlink(target, link, sizeof link - 1);
        if (size < 0) return true;
        link[size] = '\0';
        if (!replace_name(target, link)) return false;
    }
    errno = ELOOP;
    return false;
}

/* The folder in which writing to `path` would make a file, and that file's name. */
static bool locate(const char *path, char folder[PATH_MAX], char name[PATH_MAX]) {
    if (!follow_links(path, folder)) return false;
    const char *slash = strrchr(folder, '/');
    snprintf(name, PATH_MAX, "%s", slash ? slash + 1 : folder);
    return replace_name(folder, ".");
}

bool gc_is_same_file(const char *first, const char *second) {
    struct stat a, b;
    if (stat(first, &a) == 0)
        return S_ISREG(a.st_mode) && stat(second, &b) == 0 && is_same_node(&a, &b);
    char folders[2][PATH_MAX], names[2][PATH_MAX];
    return locate(first, folders[0], names[0]) && locate(second, folders[1], names[1]) &&
           strcmp(names[0], names[1]) == 0 && stat(folders[0], &a) == 0 &&
           stat(folders[1], &b) == 0 && is_same_node(&a, &b);
}

/* As realpath, but the last components need not exist. */
static bool resolve(const char *path, char resolved[PATH_MAX]) {
    char head[PATH_MAX];
    if (!follow_links(path, head)) return false;
    if (realpath(head, resolved)) return true;
    if (errno != ENOENT || !*head || strcmp(head, ".") == 0) return false;
    char *slash = strrchr(head, '/');
    const char *name = slash ? slash + 1 : head;
    if (slash) *slash = '\0';
    if (!resolve(!slash ? "." : *head ? head : "/", resolved)) return false;
    if (!*name || strcmp(name, ".") == 0) return true;
    const size_t size = strlen(resolved);
    return (size_t)snprintf(resolved + size, PATH_MAX - size, "/%s", name) < PATH_MAX - size;
}

bool gc_is_inside(const char *path, const char *folder) {
    char file[PATH_MAX], top[PATH_MAX];
    if (!resolve(path, file) || !resolve(folder, top)) return false;
    const size_t size = strlen(top);
    return strncmp(file, top, size) == 0 && (!file[size] || file[size] == '/');
}

gridcert_status gc_path_in(const char *folder, const char *name, char path[PATH_MAX],
                           gridcert_error *error) {
    if (!*folder) return gc_fail(error, GRIDCERT_BAD_INPUT, "the folder's name is empty");
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (snprintf(path, PATH_MAX, "%s%s%s", folder, slash, name) < PATH_MAX) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "the path '%.60s...' is too long", folder);
}

bool gc_output_replaces(const char *path) {
    struct stat file;
    return strcmp(path, "-") != 0 && stat(path, &file) == 0 && S_ISREG(file.st_mode) &&
           file.st_size > 0 && !is_open_as(&file, stdout) && !is_open_as(&file, stderr);
}

static bool is_writable(const char *path) {
    struct stat file;
    if (stat(path, &file) == 0) {
        if (is_open_as(&file, stdout) || is_open_as(&file, stderr)) return true;
        errno = EISDIR;
        if (S_ISDIR(file.st_mode) || access(path, W_OK) != 0) return false;
        if (!S_ISREG(file.st_mode)) return true;
    }
    char folder[PATH_MAX], name[PATH_MAX];
    return locate(path, folder, name) && access(folder, W_OK | X_OK) == 0;
}

gridcert_status gc_output_check(const char *path, gridcert_error *error) {
    if (strcmp(path, "-") == 0 || is_writable(path)) return GRIDCERT_OK;
    return gc_system_failure(error, "write", path);
}

static int create_temporary(gc_output *output) {
    static atomic_uint made;
    for (int attempt = 0; attempt < MAX_NAME_TRIES; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".gridcert-%ld-%u.tmp", (long)getpid(), made++);
        memcpy(output->temporary, output->target, strlen(output->target) + 1);
        if (!replace_name(output->temporary, name)) return -1;
        int descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
    return -1;
}

static FILE *open_temporary(gc_output *output, const struct stat *replaced) {
    if (replaced && access(output->path, W_OK) != 0) return NULL;
    int descriptor = follow_links(output->path, output->target) ? create_temporary(output) : -1;
    if (descriptor < 0) return NULL;
    /* Some file systems have no modes, so a failure here is no reason to stop. */
    if (replaced) fchmod(descriptor, replaced->st_mode & 0777);
    FILE *stream = fdopen(descriptor, "wb");
    if (stream) return stream;
    close(descriptor);
    unlink(output->temporary);
    return NULL;
}

gridcert_status gc_output_open(gc_output *output, const char *path, gridcert_error *error) {
    bool is_dash = strcmp(path, "-") == 0;
    output->path = is_dash ? "stdout" : path;
    output->temporary[0] = '\0';
    struct stat file;
    bool exists = !is_dash && stat(path, &file) == 0;
    if (is_dash || (exists && is_open_as(&file, stdout)))
        output->stream = stdout;
    else if (exists && is_open_as(&file, stderr))
        output->stream = stderr;
    else if (exists && !S_ISREG(file.st_mode))
        output->stream = fopen(path, "wbe");
    else
        output->stream = open_temporary(output, exists ? &file : NULL);
    return output->stream ? GRIDCERT_OK : gc_system_failure(error, "write", path);
}

gridcert_status gc_output_set_aside(gc_output *output, gridcert_status status,
                                    gridcert_error *error) {
    FILE *stream = output->stream;
    output->stream = NULL;
    if ((fflush(stream) != 0 || ferror(stream)) && !status)
        status = gc_system_failure(error, "write", output->path);
    if (stream != stdout && stream != stderr && fclose(stream) != 0 && !status)
        status = gc_system_failure(error, "write", output->path);
    if (status && output->temporary[0]) unlink(output->temporary);
    return status;
}

gridcert_status gc_output_close(gc_output *output, gridcert_status status, gridcert_error *error) {
    GC_TRY(gc_output_set_aside(output, status, error));
    if (!output->temporary[0] || rename(output->temporary, output->target) == 0) return GRIDCERT_OK;
    status = gc_system_failure(error, "write", output->path);
    unlink(output->temporary);
    return status;
}

gridcert_status gc_file_write(const char *path, const void *bytes, size_t size,
                              gridcert_error *error) {
    gc_output output;
    GC_TRY(gc_output_open(&output, path, error));
    if (size) fwrite(bytes, 1, size, output.stream);
    return gc_output_close(&output, GRIDCERT_OK, error);
}

static bool make_one_folder(const char *path) {
    if (mkdir(path, 0777) == 0) return true;
    int cause = errno;
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) return true;
    errno = cause == EEXIST ? ENOTDIR : cause;
    return false;
}

gridcert_status gc_make_folder(const char *path, gridcert_error *error) {
    char prefix[PATH_MAX] = "";
    bool made = replace_name(prefix, path);
    for (size_t at = 0; made && prefix[at]; at++) {
        if (!at || prefix[at] != '/') continue;
        prefix[at] = '\0';
        made = make_one_folder(prefix);
        prefix[at] = '/';
    }
    if (made && make_one_folder(path)) return GRIDCERT_OK;
    return gc_system_failure(error, "make the folder", path);
}
