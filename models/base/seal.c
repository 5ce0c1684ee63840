#include "models/base/seal.h"

#include "models/base/error.h"

#include <string.h>

void gc_seal_add(MD5_CTX *sum, const char *bytes, size_t size) {
    for (const char *end = bytes + size; bytes < end;) {
        const char *stop = memchr(bytes, '\r', (size_t)(end - bytes));
        MD5Update(sum, (const uint8_t *)bytes, (size_t)((stop ? stop : end) - bytes));
        bytes = stop ? stop + 1 : end;
    }
}

void gc_seal_of(MD5_CTX sum, char seal[GC_SEAL_SIZE]) {
    char digits[MD5_DIGEST_STRING_LENGTH];
    snprintf(seal, GC_SEAL_SIZE, "%.*s", GC_SEAL_SIZE - 1, MD5End(&sum, digits));
}

static ssize_t write_through(void *cookie, const char *bytes, size_t size) {
    gc_sealed *output = cookie;
    gc_seal_add(&output->sum, bytes, size);
    return (ssize_t)fwrite(bytes, 1, size, output->file.stream);
}

bool gc_sealed_start(gc_sealed *output) {
    MD5Init(&output->sum);
    output->stream = fopencookie(output, "w", (cookie_io_functions_t){.write = write_through});
    return output->stream != NULL;
}

gridcert_status gc_sealed_open(gc_sealed *output, const char *path, gridcert_error *error) {
    output->stream = NULL;
    GC_TRY(gc_output_open(&output->file, path, error));
    if (gc_sealed_start(output)) return GRIDCERT_OK;
    gc_output_close(&output->file, GRIDCERT_FAILED, NULL);
    return gc_out_of_memory(error);
}

void gc_sealed_stamp(gc_sealed *output, const char *comment_start, const char *comment_end,
                     const char *ending) {
    fflush(output->stream);
    gc_seal_add(&output->sum, ending, strlen(ending));
    char seal[GC_SEAL_SIZE];
    gc_seal_of(output->sum, seal);
    fprintf(output->file.stream, "%s " GC_SEAL_WORDS "%s%s\n%s", comment_start, seal, comment_end,
            ending);
}

/* A write that has failed shows in `file`. */
void gc_sealed_flush(gc_sealed *output) {
    fclose(output->stream);
    output->stream = NULL;
}

gridcert_status gc_sealed_close(gc_sealed *output, gridcert_status status, gridcert_error *error) {
    gc_sealed_flush(output);
    return gc_output_close(&output->file, status, error);
}
