#include "models/base/text.h"

#include "models/base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

enum { NUMBER_QUOTE_SIZE = 48 };
enum { CHARACTER_SIZE = sizeof "\\x00", BYTE_ORDER_MARK = 0xfeff };

gridcert_status gc_parse_number(const char *word, size_t size, const char *what, int64_t least,
                                int64_t most, int64_t *value, gridcert_error *error) {
    size_t first = size && (word[0] == '+' || word[0] == '-'), at = first;
    int64_t number = 0;
    bool fits = true;
    for (; at < size && word[at] >= '0' && word[at] <= '9'; at++)
        fits = fits && !__builtin_mul_overflow(number, 10, &number) &&
               !__builtin_add_overflow(number, word[at] - '0', &number);
    bool is_number = at == size && at > first;
    if (fits && first && word[0] == '-') number = -number;
    if (is_number && fits && number >= least && number <= most) {
        *value = number;
        return GRIDCERT_OK;
    }
    char quote[NUMBER_QUOTE_SIZE];
    gc_printable_line(word, size, quote, sizeof quote);
    if (!is_number)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s must be a whole number, not '%s'", what,
                       quote);
    return gc_fail(error, GRIDCERT_BAD_INPUT, "%s must be from %" PRId64 " to %" PRId64 ", not %s",
                   what, least, most, quote);
}

/* Writes the printable form of the next character, and returns how many bytes that used. */
static size_t next_character(const char *bytes, size_t size, char character[CHARACTER_SIZE]) {
    ucs4_t code;
    int width = u8_mbtoucr(&code, (const uint8_t *)bytes, size);
    if (width < 0 || uc_is_cntrl(code) || uc_is_property_not_a_character(code) ||
        code == BYTE_ORDER_MARK) {
        snprintf(character, CHARACTER_SIZE, "\\x%02x", (unsigned char)*bytes);
        return 1;
    }
    memcpy(character, bytes, (size_t)width);
    character[width] = '\0';
    return (size_t)width;
}

void gc_printable_line(const char *bytes, size_t size, char *line, size_t room) {
    size_t at = 0, written = 0;
    while (at < size && room - written >= CHARACTER_SIZE + strlen("...")) {
        at += next_character(bytes + at, size - at, line + written);
        written += strlen(line + written);
    }
    snprintf(line + written, room - written, "%s", at < size ? "..." : "");
}

void gc_printable_append(gc_buffer *text, const char *bytes, size_t size) {
    gc_buffer_puts(text, "");
    for (size_t at = 0; at < size;) {
        char character[CHARACTER_SIZE] = {bytes[at]};
        bool is_kept = bytes[at] == '\n' || bytes[at] == '\t';
        at += is_kept ? 1 : next_character(bytes + at, size - at, character);
        gc_buffer_puts(text, character);
    }
}
