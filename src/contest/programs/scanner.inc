/* Strict reading for the validators. */
#include <stdbool.h>
#include <stdio.h>

enum { COMPLAINT_SIZE = 200, MOST_DIGITS = 18 };

struct scanner {
    FILE *in;
    int line;
    char *complaint;
};

/* Words for a byte that does not show, or else NULL. */
static const char *name_of_byte(int byte) {
    enum { UTF8_MARK = 0xef, UTF16_MARK = 0xfe };
    if (byte == EOF) return "the end of the file";
    if (byte == '\n') return "a line end";
    if (byte == '\r') return "a carriage return (lines must end in LF alone)";
    if (byte == '\t') return "a tab";
    if (byte == ' ') return "a space";
    if (byte == UTF8_MARK || byte >= UTF16_MARK) return "a byte-order mark or other non-ASCII text";
    return NULL;
}

/* Always returns false. */
static bool unexpected(const struct scanner *s, const char *wanted, int byte) {
    char shown[sizeof "byte 0xff"];
    snprintf(shown, sizeof shown, byte > ' ' && byte <= '~' ? "'%c'" : "byte 0x%02x",
             (unsigned char)byte);
    const char *name = name_of_byte(byte);
    snprintf(s->complaint, COMPLAINT_SIZE, "line %d: expected %s, found %s", s->line, wanted,
             name ? name : shown);
    return false;
}

/* Reads a number with no sign or leading zero, and the one space or line end that follows it. */
static bool number(struct scanner *s, const char *name, long long least, long long most,
                   int separator, long long *value) {
    char digits[MOST_DIGITS + 1] = "";
    int byte = getc(s->in);
    int count = 0;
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

static bool at_end(const struct scanner *s) {
    int byte = getc(s->in);
    return byte == EOF || unexpected(s, "the end of the file", byte);
}
