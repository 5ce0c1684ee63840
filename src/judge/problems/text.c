#include "src/judge/problems/text.h"

#include "models/support/random.h"

#include <stdio.h>
#include <string.h>

enum { EXCERPT_LINES = 60, EXCERPT_BYTES = 2000, QUOTE_SIZE = 64, CHARACTER_SIZE = 5 };

uint64_t gc_hash_bytes(uint64_t hash, const gc_buffer *bytes) {
    for (size_t i = 0; i < bytes->size; i++) hash = gc_mix(hash + (unsigned char)bytes->data[i]);
    return hash;
}

bool gc_same_bytes(const gc_buffer *first, const gc_buffer *second) {
    return first->size == second->size &&
           (!first->size || memcmp(first->data, second->data, first->size) == 0);
}

/* The length of the printable character at `bytes`, or 0 if there is none. */
static size_t printable_length(const unsigned char *bytes, size_t size) {
    if (bytes[0] < 0x80) return bytes[0] >= ' ' && bytes[0] != 0x7f;
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > size) return 0;
    uint32_t code = bytes[0] & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    const uint32_t least[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    bool surrogate = code >= 0xd800 && code < 0xe000;
    bool hidden = code == 0xfeff || code == 0xfffe || code == 0xffff;
    return code >= least[length] && code <= 0x10ffff && !surrogate && !hidden ? length : 0;
}

/* Writes the printable form of the next character, and returns how many bytes that used. */
static size_t next_character(const char *bytes, size_t size, char character[CHARACTER_SIZE]) {
    size_t length = printable_length((const unsigned char *)bytes, size);
    memcpy(character, bytes, length);
    character[length] = '\0';
    if (!length) snprintf(character, CHARACTER_SIZE, "\\x%02x", (unsigned char)*bytes);
    return length ? length : 1;
}

void gc_printable_line(const char *bytes, size_t size, char *line, size_t room) {
    size_t at = 0, written = 0;
    while (at < size && room - written >= CHARACTER_SIZE + strlen("...")) {
        at += next_character(bytes + at, size - at, line + written);
        written += strlen(line + written);
    }
    snprintf(line + written, room - written, "%s", at < size ? "..." : "");
}

char *gc_printable_excerpt(const gc_buffer *text) {
    gc_buffer excerpt = {0};
    gc_buffer_puts(&excerpt, "");
    size_t at = 0;
    for (int lines = 0; at < text->size && lines < EXCERPT_LINES && excerpt.size < EXCERPT_BYTES;) {
        char character[CHARACTER_SIZE] = {text->data[at]};
        bool kept = character[0] == '\n' || character[0] == '\t';
        lines += character[0] == '\n';
        at += kept ? 1 : next_character(text->data + at, text->size - at, character);
        gc_buffer_puts(&excerpt, character);
    }
    if (at < text->size) gc_buffer_printf(&excerpt, "... (%zu more bytes)\n", text->size - at);
    if (excerpt.failed) gc_buffer_free(&excerpt);
    return excerpt.data;
}

typedef struct cursor {
    const gc_buffer *text;
    size_t start, end, line; /* Of the current word. */
} cursor;

static bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* Moves to the next word and returns its length, which is 0 at the end. */
static size_t next_word(cursor *c) {
    size_t line = c->line;
    for (c->start = c->end; c->start < c->text->size && is_space(c->text->data[c->start]);)
        line += c->text->data[c->start++] == '\n';
    for (c->end = c->start; c->end < c->text->size && !is_space(c->text->data[c->end]);) c->end++;
    if (c->end > c->start) c->line = line;
    return c->end - c->start;
}

static const char *quote(const cursor *c, char quoted[QUOTE_SIZE + 2]) {
    if (c->start == c->end) return "nothing";
    char word[QUOTE_SIZE];
    gc_printable_line(c->text->data + c->start, c->end - c->start, word, sizeof word);
    snprintf(quoted, QUOTE_SIZE + 2, "'%s'", word);
    return quoted;
}

bool gc_same_words(const gc_buffer *expected, const gc_buffer *actual, gc_difference *difference) {
    cursor wanted = {expected, .line = 1}, found = {actual, .line = 1};
    for (;;) {
        size_t length = next_word(&wanted);
        if (next_word(&found) != length) break;
        if (!length) return true;
        if (memcmp(expected->data + wanted.start, actual->data + found.start, length) != 0) break;
    }
    if (!difference) return false;
    char first[QUOTE_SIZE + 2], second[QUOTE_SIZE + 2];
    difference->line = wanted.line;
    snprintf(difference->text, sizeof difference->text, "line %zu: expected %s, found %s",
             wanted.line, quote(&wanted, first), quote(&found, second));
    return false;
}
