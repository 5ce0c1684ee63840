#ifndef PACKAGED
/* Strict reading for the validators. */
#pragma once
#endif
#include <stdbool.h>
#include <stdio.h>

enum { VALID = 42, INVALID = 43, COMPLAINT_SIZE = 200, MOST_DIGITS = 18 };

struct scanner {
    FILE *in;
    int line;
    char *complaint;
};

/* Always returns false. */
static inline bool unexpected(const struct scanner *s, const char *wanted, int byte) {
    char other[16];
    snprintf(other, sizeof other, byte > ' ' && byte <= '~' ? "'%c'" : "byte 0x%02x", byte);
    const char *found = byte == EOF    ? "the end of the file"
                        : byte == '\n' ? "a line end"
                        : byte == '\r' ? "a carriage return (lines must end in LF alone)"
                        : byte == '\t' ? "a tab"
                        : byte == ' '  ? "a space"
                        : byte == 0xef || byte >= 0xfe ? "a byte-order mark or other non-ASCII text"
                                                       : other;
    snprintf(s->complaint, COMPLAINT_SIZE, "line %d: expected %s, found %s", s->line, wanted,
             found);
    return false;
}

/* Reads a number with no sign or leading zero, and the one space or line end that follows it. */
static inline bool number(struct scanner *s, const char *name, long long least, long long most,
                          int separator, long long *value) {
    char digits[MOST_DIGITS + 1] = "";
    int byte = getc(s->in), count = 0;
    for (*value = 0; byte >= '0' && byte <= '9' && count < MOST_DIGITS; byte = getc(s->in)) {
        digits[count++] = (char)byte;
        *value = *value * 10 + (byte - '0');
    }
    if (!count) return unexpected(s, name, byte);
    const char *more = byte >= '0' && byte <= '9' ? "..." : "";
    if (digits[0] == '0' && count > 1) {
        snprintf(s->complaint, COMPLAINT_SIZE, "line %d: %s has a leading zero: %s%s", s->line,
                 name, digits, more);
        return false;
    }
    if (*value < least || *value > most) {
        snprintf(s->complaint, COMPLAINT_SIZE, "line %d: %s must be from %lld to %lld, not %s%s",
                 s->line, name, least, most, digits, more);
        return false;
    }
    if (byte != separator) return unexpected(s, separator == ' ' ? "a space" : "a line end", byte);
    s->line += separator == '\n';
    return true;
}

static inline bool at_end(const struct scanner *s) {
    int byte = getc(s->in);
    return byte == EOF || unexpected(s, "the end of the file", byte);
}
