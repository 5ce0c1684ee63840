#include "models/puzzle/opb_tokens.h"

#include <string.h>

enum { DECIMAL = 10, FIRST_FOREIGN = 0x80 };

static bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

static bool starts_name(int byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
}

static bool goes_on_name(int byte) {
    return starts_name(byte) || is_digit(byte) || (byte > ' ' && strchr("[]{}^(),", byte));
}

static int64_t with_digit(int64_t number, int digit) {
    return number < GC_HUGE_NUMBER / DECIMAL ? DECIMAL * number + digit - '0' : GC_HUGE_NUMBER;
}

static void skip_comment(gc_tokens *self) {
    static const char header[] = "#variable=";
    gc_reader *reader = self->reader;
    size_t matched = 0;
    for (int byte; (byte = gc_reader_peek(reader)) != EOF && byte != '\n';) {
        gc_reader_take(reader);
        if (self->at.line || self->header_line) continue;
        matched = byte == header[matched] ? matched + 1 : byte == *header;
        if (header[matched]) continue;
        self->header_line = reader->line;
        gc_reader_skip_blanks(reader);
        while (is_digit(gc_reader_peek(reader)))
            self->declared = with_digit(self->declared, gc_reader_take(reader));
    }
}

/* Elsewhere a `*` is a sign of multiplication. */
static bool is_at_comment(const gc_tokens *self) {
    return gc_reader_peek(self->reader) == '*' &&
           (self->at.kind == ';' || self->reader->line > self->at.line);
}

gridcert_status gc_tokens_next(gc_tokens *self, gridcert_error *error) {
    gc_reader *reader = self->reader;
    gc_token *token = &self->at;
    while (gc_reader_skip_space(reader) && is_at_comment(self)) skip_comment(self);
    const int first = gc_reader_peek(reader);
    token->kind = is_digit(first) ? GC_TOKEN_NUMBER : starts_name(first) ? GC_TOKEN_NAME : first;
    token->size = 0;
    token->number = 0;
    if (first == EOF)
        return reader->failure ? gc_reader_fail(reader, error, "cannot read") : GRIDCERT_OK;
    token->line = reader->line;
    for (bool goes_on = true; goes_on;) {
        if (token->size == GC_MOST_TOKEN)
            return gc_reader_fail(reader, error, "'%.20s...' is past the limit of %d characters",
                                  token->text, GC_MOST_TOKEN);
        const int byte = gc_reader_take(reader), next = gc_reader_peek(reader);
        token->text[token->size++] = (char)byte;
        if (token->kind == GC_TOKEN_NUMBER) token->number = with_digit(token->number, byte);
        goes_on = token->kind == GC_TOKEN_NAME ? goes_on_name(next)
                  : token->kind == GC_TOKEN_NUMBER
                      ? is_digit(next)
                      : first >= FIRST_FOREIGN && next >= FIRST_FOREIGN;
    }
    token->text[token->size] = '\0';
    return GRIDCERT_OK;
}
