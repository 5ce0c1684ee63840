#include "src/contest/problems/suite.h"

#include "models/base/file.h"
#include "src/contest/problems/text.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_INPUTS = 100000, LEAST_DIGITS = 3 };

static const char input_suffix[] = ".in";

void gc_test_free(gc_test *test) {
    gc_buffer_free(&test->input);
    gc_buffer_free(&test->answer);
}

static bool is_new(const gc_suite *suite, const gc_buffer *input) {
    for (size_t k = 0; k < suite->tests.count; k++)
        if (gc_same_bytes(&suite->tests.items[k].input, input)) return false;
    return true;
}

void gc_suite_add(gc_suite *suite, gc_buffer *input, const char *name, const char *description) {
    suite->failed = suite->failed || input->failed || !GC_RESERVE(&suite->tests, 1);
    if (suite->failed || !is_new(suite, input)) {
        gc_buffer_free(input);
        return;
    }
    gc_test *test = &suite->tests.items[suite->tests.count++];
    *test = (gc_test){.input = *input, .sample = strcmp(name, "sample") == 0};
    *input = (gc_buffer){0};
    snprintf(test->name, sizeof test->name, "%s", name);
    snprintf(test->description, sizeof test->description, "%s", description);
}

void gc_suite_number(gc_suite *suite) {
    int digits = snprintf(NULL, 0, "%zu", suite->tests.count);
    if (digits < LEAST_DIGITS) digits = LEAST_DIGITS;
    for (size_t k = 0; k < suite->tests.count; k++) {
        gc_test *test = &suite->tests.items[k];
        char numbered[sizeof test->name];
        snprintf(numbered, sizeof numbered, "%0*zu-%s", digits, k + 1, test->name);
        memcpy(test->name, numbered, sizeof numbered);
    }
}

void gc_suite_free(gc_suite *suite) {
    for (size_t k = 0; k < suite->tests.count; k++) gc_test_free(&suite->tests.items[k]);
    free(suite->tests.items);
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
    char *copy = strdup(path);
    if (copy && GC_PUSH(inputs, copy)) return GRIDCERT_OK;
    free(copy);
    return gc_out_of_memory(error);
}

static gridcert_status unreadable(const char *path, int cause, gridcert_error *error) {
    errno = cause;
    gc_describe_errno(error, "read the folder", path);
    return cause == ENOMEM || cause == EIO ? GRIDCERT_FAILED : GRIDCERT_BAD_INPUT;
}

static gridcert_status add_paths(FTS *walk, const char *folder, const gc_budget *budget,
                                 gc_paths *inputs, gridcert_error *error) {
    for (;;) {
        GC_TRY(gc_budget_poll(budget, error));
        errno = 0;
        FTSENT *entry = fts_read(walk);
        if (!entry) return errno ? unreadable(folder, errno, error) : GRIDCERT_OK;
        int kind = entry->fts_info;
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
            return unreadable(entry->fts_path, entry->fts_errno, error);
        else if (is_input(entry))
            GC_TRY(add_path(inputs, entry->fts_path, error));
    }
}

gridcert_status gc_find_inputs(const char *folder, const gc_budget *budget, gc_paths *inputs,
                               gridcert_error *error) {
    struct stat kind;
    if (stat(folder, &kind) != 0) return unreadable(folder, errno, error);
    if (!S_ISDIR(kind.st_mode)) return unreadable(folder, ENOTDIR, error);
    char *roots[] = {(char *)folder, NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk) return unreadable(folder, errno, error);
    gridcert_status status = add_paths(walk, folder, budget, inputs, error);
    fts_close(walk);
    return status;
}

gridcert_status gc_find_tests(const char *folder, const gc_budget *budget, gc_paths *inputs,
                              gridcert_error *error) {
    GC_TRY(gc_find_inputs(folder, budget, inputs, error));
    if (inputs->count) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "%s holds no NAME.in file", folder);
}

void gc_paths_free(gc_paths *paths) {
    for (size_t k = 0; k < paths->count; k++) free(paths->items[k]);
    free(paths->items);
    *paths = (gc_paths){0};
}

gridcert_status gc_test_load(const char *folder, const char *path, gc_test *test,
                             gridcert_error *error) {
    const char *name = path + strlen(folder);
    name += strspn(name, "/");
    gc_printable_line(name, strlen(name) - strlen(input_suffix), test->name, sizeof test->name);
    return gc_file_read(path, GC_MAX_TEST_BYTES, NULL, &test->input, error);
}
