#include "src/solve/subject.h"

#include "models/base/error.h"
#include "models/puzzle/model.h"
#include "models/puzzle/wrap.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_SIZE = 32 };

#define TRIANGLE "triangle"
#define HEXAGON "hexagon"
#define MODEL "prove model\n"

/* False if there is no memory. */
static bool write_puzzle(const gridcert_board *board, FILE *stream) {
    fprintf(stream, "prove %" PRId64 "x%" PRId64 "\nwrap %s\n", board->length, board->height,
            gridcert_wrap_name(board->wrap));
    if (board->hexagonal)
        fprintf(stream, "%s\n", board->hexagonal == GRIDCERT_TRIANGLE ? TRIANGLE : HEXAGON);
    for (int64_t row = 0; gc_outline(board) == GRIDCERT_SHAPE && row < board->height; row++)
        fprintf(stream, "%.*s\n", (int)board->length, board->cells + row * board->length);
    fputc('\n', stream);
    return !gridcert_rule_write(board->rule, stream, NULL);
}

gridcert_status gc_subject_write(const gridcert_board *board, char **text, gridcert_error *error) {
    *text = NULL;
    gc_buffer subject;
    FILE *stream = gc_buffer_open(&subject);
    if (!stream) return gc_out_of_memory(error);
    const bool is_whole = board->model ? fprintf(stream, MODEL "%s", board->model->text.data) > 0
                                       : write_puzzle(board, stream);
    if (!gc_buffer_close(&subject, stream) || !is_whole) gc_buffer_free(&subject);
    *text = subject.data;
    return *text ? GRIDCERT_OK : gc_out_of_memory(error);
}

/* Takes a line that starts with `key`, and copies the rest of it. False if there is none. */
static bool take_line(const char **text, const char *key, char value[VALUE_SIZE]) {
    if (strncmp(*text, key, strlen(key)) != 0) return false;
    const char *start = *text + strlen(key), *end = strchr(start, '\n');
    if (!end || end - start >= VALUE_SIZE) return false;
    snprintf(value, VALUE_SIZE, "%.*s", (int)(end - start), start);
    *text = end + 1;
    return true;
}

gridcert_status gc_subject_parse(const char *text, const char *folder, gridcert_board **board,
                                 gridcert_error *error) {
    *board = NULL;
    if (strncmp(text, MODEL, strlen(MODEL)) == 0)
        return gridcert_board_parse_model(text + strlen(MODEL), strlen(text + strlen(MODEL)),
                                          folder, board, error);
    char size[VALUE_SIZE], wrap_name[VALUE_SIZE];
    int64_t length, height;
    gridcert_wrap wrap;
    bool is_proof = take_line(&text, "prove ", size) && take_line(&text, "wrap ", wrap_name) &&
                    !gridcert_size_parse(size, &length, &height, NULL) &&
                    gc_wrap_named(wrap_name, &wrap);
    const char *last_line_end = is_proof ? strstr(text - 1, "\n\n") : NULL;
    if (!last_line_end)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s does not hold the work of `prove`", folder);

    const char *rule_file = last_line_end + strlen("\n\n");
    size_t shape_size = (size_t)(last_line_end + 1 - text);
    gridcert_rule *rule;
    GC_TRY(gridcert_rule_parse(rule_file, strlen(rule_file), folder, &rule, error));
    gridcert_status status;
    char rest[VALUE_SIZE];
    if (take_line(&text, TRIANGLE, rest))
        status = gridcert_board_hexagonal(GRIDCERT_TRIANGLE, length, rule, board, error);
    else if (take_line(&text, HEXAGON, rest))
        status = gridcert_board_hexagonal(GRIDCERT_HEXAGON, (length + 1) / 2, rule, board, error);
    else if (shape_size)
        status = gc_board_from_rows(text, shape_size, folder, rule, wrap, board, error);
    else
        status = gridcert_board_new(length, height, rule, wrap, board, error);
    gridcert_rule_free(rule);
    return status;
}
