#include "src/judge/problems/suite.h"

#include "models/support/error.h"
#include "models/support/file.h"
#include "src/judge/problems/text.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_INPUTS = 100000 };

static const char input_suffix[] = ".in";

void gc_test_free(gc_test *test) {
    gc_buffer_free(&test->input);
    gc_buffer_free(&test->answer);
}

static bool is_new(const gc_suite *suite, const gc_buffer *input) {
    for (size_t i = 0; i < suite->count; i++)
        if (gc_same_bytes(&suite->tests[i].input, input)) return false;
    return true;
}

static bool make_room(gc_suite *suite) {
    if (suite->count < suite->capacity) return true;
    size_t capacity = 2 * suite->capacity + 64;
    gc_test *tests = realloc(suite->tests, capacity * sizeof *tests);
    if (!tests) return false;
    suite->tests = tests;
    suite->capacity = capacity;
    return true;
}

void gc_suite_add(gc_suite *suite, gc_buffer *input, const char *name, const char *description) {
    suite->failed = suite->failed || input->failed || !make_room(suite);
    if (suite->failed || !is_new(suite, input)) {
        gc_buffer_free(input);
        return;
    }
    gc_test *test = &suite->tests[suite->count++];
    *test = (gc_test){.input = *input, .sample = strcmp(name, "sample") == 0};
    *input = (gc_buffer){0};
    snprintf(test->name, sizeof test->name, "%03zu-%s", suite->count, name);
    snprintf(test->description, sizeof test->description, "%s", description);
}

void gc_suite_free(gc_suite *suite) {
    for (size_t i = 0; i < suite->count; i++) gc_test_free(&suite->tests[i]);
    free(suite->tests);
    *suite = (gc_suite){0};
}

static int by_name(const FTSENT **first, const FTSENT **second) {
    return strcmp((*first)->fts_name, (*second)->fts_name);
}

static bool is_input(const FTSENT *entry) {
    size_t length = strlen(entry->fts_name), suffix = strlen(input_suffix);
    bool is_file = entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE;
    return is_file && length > suffix &&
           strcmp(entry->fts_name + length - suffix, input_suffix) == 0;
}

static gridcert_status add_path(gc_paths *inputs, const char *path, gridcert_error *error) {
    if (inputs->count == MAX_INPUTS)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s is past the limit of %d inputs", path,
                       MAX_INPUTS);
    /* The room doubles whenever the count reaches a power of two. */
    if (!(inputs->count & (inputs->count - 1))) {
        char **paths = realloc(inputs->paths, (2 * inputs->count + 1) * sizeof *paths);
        if (!paths) return gc_out_of_memory(error);
        inputs->paths = paths;
    }
    if (!(inputs->paths[inputs->count] = strdup(path))) return gc_out_of_memory(error);
    inputs->count++;
    return GRIDCERT_OK;
}

static gridcert_status unreadable(const char *path, int cause, gridcert_error *error) {
    errno = cause;
    gc_describe_errno(error, "read the folder", path);
    return cause == ENOMEM || cause == EIO ? GRIDCERT_FAILED : GRIDCERT_BAD_INPUT;
}

gridcert_status gc_find_inputs(const char *folder, gc_paths *inputs, gridcert_error *error) {
    struct stat kind;
    if (stat(folder, &kind) != 0) return unreadable(folder, errno, error);
    if (!S_ISDIR(kind.st_mode)) return unreadable(folder, ENOTDIR, error);
    char *roots[] = {(char *)folder, NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk) return unreadable(folder, errno, error);
    gridcert_status status = GRIDCERT_OK;
    while (!status) {
        errno = 0;
        FTSENT *entry = fts_read(walk);
        if (!entry) {
            if (errno) status = unreadable(folder, errno, error);
            break;
        }
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR ||
                 entry->fts_info == FTS_NS)
            status = unreadable(entry->fts_path, entry->fts_errno, error);
        else if (is_input(entry))
            status = add_path(inputs, entry->fts_path, error);
    }
    fts_close(walk);
    return status;
}

void gc_paths_free(gc_paths *paths) {
    for (size_t i = 0; i < paths->count; i++) free(paths->paths[i]);
    free(paths->paths);
    *paths = (gc_paths){0};
}

gridcert_status gc_test_load(const char *folder, const char *path, gc_test *test,
                             gridcert_error *error) {
    const char *name = path + strlen(folder);
    name += strspn(name, "/");
    gc_printable_line(name, strlen(name) - strlen(input_suffix), test->name, sizeof test->name);
    return gc_file_read(path, GC_MAX_TEST_BYTES, &test->input, error);
}
