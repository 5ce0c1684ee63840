#include "models/support/decoder.h"

#include <stdint.h>
#include <string.h>

enum { DOS_END_OF_FILE = 0x1a, BYTE_ORDER_MARK = 0xfeff, REPLACEMENT = 0xfffd };

/* Our formats begin with an ASCII character, so a zero beside it tells UTF-16 with no mark. */
static gc_encoding detect(const unsigned char *bytes, size_t size) {
    if (size < 2) return GC_UTF8;
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] && !bytes[1])) return GC_UTF16_LE;
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) || (!bytes[0] && bytes[1])) return GC_UTF16_BE;
    return GC_UTF8;
}

/* Whether the bytes need no change. Eight are tested at a time: this is the common case. */
static bool is_plain(const unsigned char *bytes, size_t size) {
    uint64_t seen = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        seen |= word;
    }
    for (; at < size; at++) seen |= bytes[at];
    return !(seen & UINT64_C(0x8080808080808080)) && !memchr(bytes, '\r', size) &&
           !memchr(bytes, DOS_END_OF_FILE, size);
}

/* Returns the character's width in bytes, or 0 if more are needed. A byte that is not UTF-8 is
 * taken as Latin-1. */
static size_t read_utf8(const unsigned char *bytes, size_t size, bool last, unsigned *code) {
    *code = bytes[0];
    if (bytes[0] < 0xc2 || bytes[0] > 0xef) return 1;
    size_t width = bytes[0] < 0xe0 ? 2 : 3;
    unsigned value = bytes[0] & (width == 2 ? 0x1fU : 0x0fU);
    for (size_t k = 1; k < width; k++) {
        if (k == size) return last ? 1 : 0;
        if ((bytes[k] & 0xc0) != 0x80) return 1;
        value = value << 6 | (bytes[k] & 0x3fU);
    }
    *code = value < 0x80 ? REPLACEMENT : value;
    return width;
}

static size_t read_character(gc_encoding encoding, const unsigned char *bytes, size_t size,
                             bool last, unsigned *code) {
    if (encoding == GC_UTF8) return read_utf8(bytes, size, last, code);
    *code = '?';
    if (size < 2) return last ? 1 : 0;
    size_t high = encoding == GC_UTF16_LE;
    *code = (unsigned)bytes[high] << 8 | bytes[1 - high];
    return 2;
}

static size_t write_utf8(unsigned code, unsigned char *text) {
    if (code < 0x80) {
        text[0] = (unsigned char)code;
        return 1;
    }
    if (code >= 0xd800 && code < 0xe000) code = REPLACEMENT;
    size_t width = code < 0x800 ? 2 : 3;
    for (size_t k = width - 1; k > 0; k--, code >>= 6)
        text[k] = (unsigned char)(0x80 | (code & 0x3f));
    text[0] = (unsigned char)((width == 2 ? 0xc0 : 0xe0) | code);
    return width;
}

static bool is_invisible(unsigned code) {
    return code == BYTE_ORDER_MARK || code == DOS_END_OF_FILE || code == 0x200b;
}

static bool is_wide_space(unsigned code) {
    return code == 0xa0 || (code >= 0x2000 && code <= 0x200a) || code == 0x202f || code == 0x3000;
}

size_t gc_decode(gc_decoder *decoder, const unsigned char *bytes, size_t size, bool last,
                 unsigned char *text, size_t *used) {
    *used = 0;
    if (decoder->encoding == GC_UNKNOWN_ENCODING) {
        if (size < 2 && !last) return 0;
        decoder->encoding = detect(bytes, size);
    }
    if (decoder->encoding == GC_UTF8 && !decoder->after_return && is_plain(bytes, size)) {
        memcpy(text, bytes, size);
        *used = size;
        return size;
    }
    size_t at = 0, length = 0;
    bool after_return = decoder->after_return;
    while (at < size) {
        unsigned code;
        size_t width = read_character(decoder->encoding, bytes + at, size - at, last, &code);
        if (!width) break;
        at += width;
        bool skipped = (code == '\n' && after_return) || is_invisible(code);
        after_return = code == '\r';
        if (after_return) code = '\n';
        if (!skipped) length += write_utf8(is_wide_space(code) ? ' ' : code, text + length);
    }
    decoder->after_return = after_return;
    *used = at;
    return length;
}
