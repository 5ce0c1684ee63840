#include "tests/support/binding.h"

#include "models/base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRANSCRIPT_SIZE = 1 << 14, MOST_VALUE_BYTES = 1 << 12 };

static _Thread_local struct {
    char text[TRANSCRIPT_SIZE];
    gridcert_status status;
    gridcert_error error;
} heard;

static void hear(const char *name, const char *bytes, size_t size) {
    const size_t used = strlen(heard.text);
    const int shown = size < MOST_VALUE_BYTES ? (int)size : MOST_VALUE_BYTES;
    snprintf(heard.text + used, TRANSCRIPT_SIZE - used, "%s=%.*s ", name, shown, bytes);
    if (strcmp(name, "status") == 0) heard.status = (gridcert_status)(*bytes - '0');
    if (strcmp(name, "message") == 0) gc_describe(&heard.error, "%.*s", shown, bytes);
}

gridcert_status call_binding(const char *job, const char *const *fields,
                             const gridcert_call *lender, gridcert_call **kept,
                             gridcert_error *error) {
    *heard.text = '\0';
    gridcert_call *call = gridcert_call_new(hear, NULL, lender);
    bool has_memory = call && gridcert_call_give(call, "set threads", "1", 1);
    for (; has_memory && *fields; fields += 2)
        has_memory = gridcert_call_give(call, fields[0], fields[1], strlen(fields[1]));
    if (has_memory) gridcert_call_run(call, job);
    if (kept)
        *kept = call;
    else
        gridcert_call_free(call);
    if (!has_memory) return gc_out_of_memory(error);
    return gc_fail(error, heard.status, "%s", heard.error.message);
}

const char *binding_transcript(void) {
    return heard.text;
}
