/* Reading a list of board sizes, one a line. */
#include "models/support/reader.h"

#include <gridcert/board.h>

#include <string.h>

#define TIMES_SIGN "\xc3\x97"

static const char separators[] = "xX,;" TIMES_SIGN;

static void skip_separator(gc_reader *reader) {
    gc_reader_skip_blanks(reader);
    int byte = gc_reader_peek(reader);
    if (byte <= 0 || !strchr(separators, byte)) return;
    gc_reader_take(reader);
    if (byte == (unsigned char)TIMES_SIGN[0] &&
        gc_reader_peek(reader) == (unsigned char)TIMES_SIGN[1])
        gc_reader_take(reader);
}

static gridcert_status read_size(gc_reader *reader, int64_t *length, int64_t *height,
                                 gridcert_error *error) {
    reader->separators = separators;
    gridcert_status status =
        gc_reader_number(reader, "the length", 1, GRIDCERT_MAX_SIDE, length, error);
    if (status) return status;
    skip_separator(reader);
    reader->separators = "";
    if (!gc_reader_skip_blanks(reader))
        return gc_reader_fail(reader, error, "the length %lld has no height after it",
                              (long long)*length);
    status = gc_reader_number(reader, "the height", 1, GRIDCERT_MAX_SIDE, height, error);
    if (status || !gc_reader_skip_blanks(reader)) return status;
    return gc_reader_finish(reader, "the height; give one board a line", error);
}

gridcert_status gridcert_read_sizes(FILE *stream, const char *name, FILE *answers,
                                    gridcert_size_handler *handler, void *context,
                                    gridcert_error *error) {
    gc_reader reader;
    gc_reader_from_stream(&reader, stream, name);
    reader.tied = answers;
    if (!gc_reader_skip_space(&reader))
        return gc_reader_fail(&reader, error, "there is no board; give lines such as '9 9'");
    do {
        int64_t length = 0, height = 0;
        gridcert_status status = read_size(&reader, &length, &height, error);
        if (!status) status = handler(context, length, height, error);
        if (status) return status;
    } while (gc_reader_skip_space(&reader));
    return gc_reader_finish(&reader, "the last board", error);
}
