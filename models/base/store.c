/* The folder holds gridcert-work.txt, which is the version's line and then the subject, and a file
 * HASH.record for each key. HASH covers the subject and the key. A record's first line is a
 * checksum of HASH and of the bytes that follow. */
#include "models/base/store.h"

#include "models/base/array.h"
#include "models/base/file.h"

#include <dirent.h>
#include <search.h>
#include <sha2.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    HASH_SIZE = SHA256_DIGEST_STRING_LENGTH, /* With its terminator, or its line's end. */
    SUBJECT_LIMIT = 1 << 26
};

#define RECORD ".piece"

static const char label_name[] = "gridcert-work.txt", version_line[] = "gridcert work 1\n";

typedef struct listed_record {
    char name[HASH_SIZE]; /* First, so that strcmp orders these. */
    size_t folder;
    struct listed_record *next; /* Of the same name, in a later folder. */
} listed_record;

static int compare_names(const void *a, const void *b) {
    return strcmp(a, b);
}

static void free_listed(void *first) {
    for (listed_record *record = first, *next; record; record = next) {
        next = record->next;
        free(record);
    }
}

struct gc_store {
    char subject_hash[HASH_SIZE];
    GC_ARRAY(char *) folders; /* Pieces are put in the first. */
    /* The records of the others, as a tree of search.h. A merge may have thousands of folders, and
     * asks for many records that none has. */
    void *listed;
};

static void hash_after(const char *earlier, const char *bytes, size_t size, char hash[HASH_SIZE]) {
    SHA2_CTX state;
    SHA256Init(&state);
    SHA256Update(&state, (const uint8_t *)earlier, strlen(earlier));
    if (size) SHA256Update(&state, (const uint8_t *)bytes, size);
    SHA256End(&state, hash);
}

static gridcert_status record_path(const char *folder, const char *hash, char path[PATH_MAX],
                                   gridcert_error *error) {
    char name[HASH_SIZE + sizeof RECORD];
    snprintf(name, sizeof name, "%s" RECORD, hash);
    return gc_path_in(folder, name, path, error);
}

static void drop_start(gc_buffer *text, size_t size) {
    text->size -= size;
    memmove(text->data, text->data + size, text->size + 1);
}

bool gc_store_exists(const char *folder) {
    char path[PATH_MAX];
    struct stat file;
    return !gc_path_in(folder, label_name, path, NULL) && lstat(path, &file) == 0;
}

gridcert_status gc_store_read_subject(const char *folder, gc_buffer *subject,
                                      gridcert_error *error) {
    char path[PATH_MAX];
    GC_TRY(gc_path_in(folder, label_name, path, error));
    GC_TRY(gc_file_read(path, SUBJECT_LIMIT, NULL, subject, error));
    size_t size = strlen(version_line);
    if (subject->size < size || memcmp(subject->data, version_line, size) != 0)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s, line 1: expected '%.*s'", path,
                       (int)size - 1, version_line);
    drop_start(subject, size);
    return GRIDCERT_OK;
}

static gridcert_status compare_subject(const char *folder, const char *subject,
                                       gridcert_error *error) {
    gc_buffer held = {0};
    gridcert_status status = gc_store_read_subject(folder, &held, error);
    if (!status && strcmp(held.data, subject) != 0)
        status = gc_fail(error, GRIDCERT_BAD_INPUT,
                         "%s holds other work, which its %s describes; choose another folder",
                         folder, label_name);
    gc_buffer_free(&held);
    return status;
}

static gridcert_status claim(const char *folder, const char *subject, gridcert_error *error) {
    if (gc_store_exists(folder)) return compare_subject(folder, subject, error);
    char path[PATH_MAX];
    GC_TRY(gc_path_in(folder, label_name, path, error));
    GC_TRY(gc_make_folder(folder, error));
    gc_output output;
    GC_TRY(gc_output_open(&output, path, error));
    fputs(version_line, output.stream);
    fputs(subject, output.stream);
    return gc_output_close(&output, GRIDCERT_OK, error);
}

static gridcert_status add_folder(gc_store *store, const char *folder, gridcert_error *error) {
    char *copy = strdup(folder);
    if (copy && GC_PUSH(&store->folders, copy)) return GRIDCERT_OK;
    free(copy);
    return gc_out_of_memory(error);
}

static bool list_record(gc_store *store, const char *name) {
    listed_record *record = calloc(1, sizeof *record);
    if (!record) return false;
    memcpy(record->name, name, HASH_SIZE - 1);
    record->folder = store->folders.count - 1;
    listed_record **last = (listed_record **)tsearch(record, &store->listed, compare_names);
    if (!last) {
        free(record);
        return false;
    }
    while (*last && *last != record) last = &(*last)->next;
    *last = record;
    return true;
}

gridcert_status gc_store_include(gc_store *store, const char *folder, gridcert_error *error) {
    GC_TRY(add_folder(store, folder, error));
    DIR *listing = opendir(folder);
    if (!listing) return gc_system_failure(error, "read", folder);
    bool is_whole = true;
    for (const struct dirent *file; is_whole && (file = readdir(listing));)
        if (strlen(file->d_name) == HASH_SIZE - 1 + strlen(RECORD))
            is_whole = list_record(store, file->d_name);
    closedir(listing);
    return is_whole ? GRIDCERT_OK : gc_out_of_memory(error);
}

gridcert_status gc_store_open(const char *folder, const char *subject, gc_store **store,
                              gridcert_error *error) {
    *store = NULL;
    GC_TRY(claim(folder, subject, error));
    gc_store *opened = calloc(1, sizeof *opened);
    if (!opened) return gc_out_of_memory(error);
    hash_after(version_line, subject, strlen(subject), opened->subject_hash);
    gridcert_status status = add_folder(opened, folder, error);
    if (status)
        gc_store_free(opened);
    else
        *store = opened;
    return status;
}

void gc_store_free(gc_store *store) {
    if (!store) return;
    for (size_t k = 0; k < store->folders.count; k++) free(store->folders.items[k]);
    free((void *)store->folders.items);
    tdestroy(store->listed, free_listed);
    free(store);
}

static bool is_intact(const char *name, const gc_buffer *file) {
    if (file->size < HASH_SIZE) return false;
    char checksum[HASH_SIZE];
    hash_after(name, file->data + HASH_SIZE, file->size - HASH_SIZE, checksum);
    return memcmp(checksum, file->data, HASH_SIZE - 1) == 0;
}

static gridcert_status read_record(const char *folder, const char *name, const gc_budget *budget,
                                   gc_buffer *record, gridcert_error *error) {
    char path[PATH_MAX];
    GC_TRY(record_path(folder, name, path, error));
    struct stat file;
    if (stat(path, &file) != 0) return GRIDCERT_OK;
    GC_TRY(gc_budget_afford(budget, (uint64_t)file.st_size, path, error));
    gridcert_status status = gc_file_read(path, gc_budget_bytes(budget), budget, record, error);
    if (!status && is_intact(name, record))
        drop_start(record, HASH_SIZE);
    else
        gc_buffer_free(record);
    return status;
}

gridcert_status gc_store_get(const gc_store *store, const char *key, const gc_budget *budget,
                             gc_buffer *record, gridcert_error *error) {
    if (!store) return GRIDCERT_OK;
    char name[HASH_SIZE];
    hash_after(store->subject_hash, key, strlen(key), name);
    GC_TRY(read_record(store->folders.items[0], name, budget, record, error));
    listed_record *const *found =
        (listed_record *const *)tfind(name, &store->listed, compare_names);
    for (const listed_record *at = found ? *found : NULL; at && !record->data; at = at->next)
        GC_TRY(read_record(store->folders.items[at->folder], name, budget, record, error));
    return GRIDCERT_OK;
}

gridcert_status gc_store_put(const gc_store *store, const char *key, const gc_buffer *record,
                             gridcert_error *error) {
    if (record->failed) return gc_out_of_memory(error);
    if (!store) return GRIDCERT_OK;
    char name[HASH_SIZE], checksum[HASH_SIZE], path[PATH_MAX];
    hash_after(store->subject_hash, key, strlen(key), name);
    hash_after(name, record->data, record->size, checksum);
    GC_TRY(record_path(store->folders.items[0], name, path, error));
    gc_output output;
    GC_TRY(gc_output_open(&output, path, error));
    fprintf(output.stream, "%s\n", checksum);
    if (record->size) fwrite(record->data, 1, record->size, output.stream);
    return gc_output_close(&output, GRIDCERT_OK, error);
}
