#include "src/contest/problems/text.h"

#include "models/base/error.h"
#include "models/base/random.h"

#include <inttypes.h>
#include <string.h>

enum { WORD_QUOTE_SIZE = 64, EXCERPT_LINES = 60, EXCERPT_BYTES = 2000 };

uint64_t gc_hash_bytes(uint64_t hash, const gc_buffer *bytes) {
    for (size_t i = 0; i < bytes->size; i++) hash = gc_mix(hash + (unsigned char)bytes->data[i]);
    return hash;
}

bool gc_same_bytes(const gc_buffer *first, const gc_buffer *second) {
    return first->size == second->size &&
           (!first->size || memcmp(first->data, second->data, first->size) == 0);
}

FILE *gc_open_bytes(const gc_buffer *bytes) {
    return fmemopen(bytes->data, bytes->size, "r");
}

typedef struct cursor {
    const gc_buffer *text;
    size_t start, end, line; /* Of the current word; past the last, the line is still that one's. */
} cursor;

static bool is_space_at(const cursor *c, size_t at) {
    char byte = c->text->data[at];
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* Moves to the next word and returns its length, which is 0 at the end. */
static size_t next_word(cursor *c) {
    size_t line = c->line;
    for (c->start = c->end; c->start < c->text->size && is_space_at(c, c->start); c->start++)
        line += c->text->data[c->start] == '\n';
    c->end = c->start;
    while (c->end < c->text->size && !is_space_at(c, c->end)) c->end++;
    if (c->end > c->start) c->line = line;
    return c->end - c->start;
}

static const char *quote(const cursor *c, char quoted[WORD_QUOTE_SIZE + 2]) {
    if (c->start == c->end) return "nothing";
    char word[WORD_QUOTE_SIZE];
    gc_printable_line(c->text->data + c->start, c->end - c->start, word, sizeof word);
    snprintf(quoted, WORD_QUOTE_SIZE + 2, "'%s'", word);
    return quoted;
}

gridcert_status gc_compare_words(const gc_buffer *expected, const gc_buffer *actual,
                                 size_t *expected_line, gridcert_error *error) {
    cursor wanted = {expected, .line = 1};
    cursor found = {actual, .line = 1};
    size_t line_before;
    for (;;) {
        line_before = wanted.line;
        size_t length = next_word(&wanted);
        if (next_word(&found) != length) break;
        if (!length) return GRIDCERT_OK;
        if (memcmp(expected->data + wanted.start, actual->data + found.start, length) != 0) break;
    }
    if (expected_line) *expected_line = wanted.line;
    bool lacks_whole_line = found.start == found.end && wanted.line > line_before;
    char first[WORD_QUOTE_SIZE + 2], second[WORD_QUOTE_SIZE + 2];
    return gc_fail(error, GRIDCERT_WRONG, "line %zu: expected %s, found %s",
                   found.line + lacks_whole_line, quote(&wanted, first), quote(&found, second));
}

static char *finish(gc_buffer *excerpt) {
    gc_buffer_puts(excerpt, "");
    if (excerpt->failed) gc_buffer_free(excerpt);
    return excerpt->data;
}

char *gc_excerpt_start(const gc_buffer *text, uint64_t lost) {
    size_t end = 0;
    for (int lines = 0; end < text->size && end < EXCERPT_BYTES && lines < EXCERPT_LINES; end++)
        lines += text->data[end] == '\n';
    gc_buffer excerpt = {0};
    gc_printable_append(&excerpt, text->data, end);
    uint64_t left_out = text->size - end + lost;
    if (left_out) gc_buffer_printf(&excerpt, "... (%" PRIu64 " more bytes)\n", left_out);
    return finish(&excerpt);
}

char *gc_excerpt_end(const gc_buffer *text, uint64_t lost) {
    size_t start = text->size;
    for (int lines = 0; start && text->size - start < EXCERPT_BYTES; start--) {
        lines += text->data[start - 1] == '\n';
        if (lines > EXCERPT_LINES) break;
    }
    gc_buffer excerpt = {0};
    if (start + lost) gc_buffer_printf(&excerpt, "(%" PRIu64 " earlier bytes) ...\n", start + lost);
    if (text->size) gc_printable_append(&excerpt, text->data + start, text->size - start);
    return finish(&excerpt);
}
