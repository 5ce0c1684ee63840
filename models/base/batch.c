/* After its version, the record has a line `NAME SEAL` for each file. While files change places it
 * has the old lines and the new, so that it is true whenever the process is killed. */
#include "models/base/batch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RECORD_LIMIT = 1 << 24 };

static const char record_name[] = ".gridcert-seals", version_line[] = "gridcert seals 1\n";

static gridcert_status read_record(gc_batch *batch, gridcert_error *error) {
    if (batch->old_seals.data) return GRIDCERT_OK;
    char path[PATH_MAX];
    GC_TRY(gc_path_in(batch->folder, record_name, path, error));
    if (gc_output_replaces(path))
        GC_TRY(gc_file_read(path, RECORD_LIMIT, NULL, &batch->old_seals, error));
    if (!batch->old_seals.size) gc_buffer_puts(&batch->old_seals, version_line);
    return batch->old_seals.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

/* The seal in the next line for `name`, or NULL. */
static const char *find_seal(const char *lines, const char *name) {
    char start[NAME_MAX + sizeof "\n "];
    const int size = snprintf(start, sizeof start, "\n%s ", name);
    const char *found = strstr(lines, start);
    return found ? found + size : NULL;
}

gridcert_status gc_batch_guard(gc_batch *batch, const char *name, const gc_form *form,
                               const gc_budget *budget, gridcert_error *error) {
    char path[PATH_MAX];
    GC_TRY(gc_path_in(batch->folder, name, path, error));
    GC_TRY(read_record(batch, error));
    gc_buffer seals = {0};
    for (const char *at = batch->old_seals.data; (at = find_seal(at, name));)
        gc_buffer_printf(&seals, "%.*s ", GC_SEAL_SIZE - 1, at);
    gridcert_status status = seals.failed ? gc_out_of_memory(error)
                                          : gc_form_guard(form, path, seals.data, budget, error);
    gc_buffer_free(&seals);
    return status;
}

gridcert_status gc_batch_begin(gc_batch *batch, const char *name, gridcert_error *error) {
    GC_TRY(gc_path_in(batch->folder, name, batch->path, error));
    batch->name = batch->path + strlen(batch->path) - strlen(name);
    return gc_sealed_open(&batch->output, batch->path, error);
}

gridcert_status gc_batch_end(gc_batch *batch, gridcert_status status, gridcert_error *error) {
    gc_output *file = &batch->output.file;
    gc_sealed_flush(&batch->output);
    GC_TRY(gc_output_set_aside(file, status, error));
    char seal[GC_SEAL_SIZE];
    gc_seal_of(batch->output.sum, seal);
    gc_buffer_printf(&batch->new_seals, "%s%s %s\n", batch->new_seals.size ? "" : version_line,
                     batch->name, seal);
    if (!*file->temporary) return GRIDCERT_OK;
    gc_buffer move = {0};
    gc_buffer_printf(&move, "%s%c%s", file->temporary, '\0', file->target);
    if (!move.failed && !batch->new_seals.failed && GC_PUSH(&batch->moves, move.data))
        return GRIDCERT_OK;
    gc_buffer_free(&move);
    unlink(file->temporary);
    return gc_out_of_memory(error);
}

bool gc_batch_has(const gc_batch *batch, const char *name) {
    return batch->new_seals.data && find_seal(batch->new_seals.data, name);
}

static gridcert_status write_record(const gc_batch *batch, const gc_buffer *text,
                                    gridcert_error *error) {
    char path[PATH_MAX];
    GC_TRY(gc_path_in(batch->folder, record_name, path, error));
    return text->failed ? gc_out_of_memory(error)
                        : gc_file_write(path, text->data, text->size, error);
}

gridcert_status gc_batch_commit(gc_batch *batch, gridcert_error *error) {
    if (!batch->new_seals.data) return GRIDCERT_OK;
    GC_TRY(read_record(batch, error));
    const bool has_old_seals = batch->old_seals.size > strlen(version_line);
    if (has_old_seals) {
        gc_buffer_puts(&batch->old_seals, batch->new_seals.data + strlen(version_line));
        GC_TRY(write_record(batch, &batch->old_seals, error));
    }
    for (size_t k = 0; k < batch->moves.count; k++) {
        char *temporary = batch->moves.items[k];
        const char *target = temporary + strlen(temporary) + 1;
        if (rename(temporary, target) != 0) return gc_system_failure(error, "write", target);
        *temporary = '\0';
    }
    return write_record(batch, &batch->new_seals, error);
}

void gc_batch_release(gc_batch *batch) {
    if (batch->output.stream) gc_sealed_close(&batch->output, GRIDCERT_FAILED, NULL);
    for (size_t k = 0; k < batch->moves.count; k++) {
        if (*batch->moves.items[k]) unlink(batch->moves.items[k]);
        free(batch->moves.items[k]);
    }
    free((void *)batch->moves.items);
    gc_buffer_free(&batch->old_seals);
    gc_buffer_free(&batch->new_seals);
}
