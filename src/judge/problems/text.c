#include "src/judge/problems/text.h"

#include "models/support/random.h"

#include <stdio.h>
#include <string.h>

enum { QUOTE_SIZE = 64 };

uint64_t gc_hash_bytes(uint64_t hash, const gc_buffer *bytes) {
    for (size_t i = 0; i < bytes->size; i++) hash = gc_mix(hash + (unsigned char)bytes->data[i]);
    return hash;
}

bool gc_same_bytes(const gc_buffer *first, const gc_buffer *second) {
    return first->size == second->size &&
           (!first->size || memcmp(first->data, second->data, first->size) == 0);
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
