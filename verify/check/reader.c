/* Words, numbers and grids. */
#include "state.h"

#include <inttypes.h>
#include <string.h>

enum { BYTES_PER_CHARGE = 1 << 12, MOST_SHOWN = 40 };

/* Whether a word that has got as far as `at` ends there. */
static bool ends_word(const checker *self, const char *at) {
    return at == self->end || *at == ' ' || *at == '\n' || *at == '\r' || *at == '\t';
}

/* How much of a word a message shows. */
static int shown(size_t size) {
    return size < MOST_SHOWN ? (int)size : MOST_SHOWN;
}

bool check_at_end(checker *self) {
    for (bool comment = false; self->next < self->end; self->next++) {
        const char *at = self->next;
        if ((self->end - at) % BYTES_PER_CHARGE == 0) check_spend(self, BYTES_PER_CHARGE);
        if (*at == '\n' || (*at == '\r' && (at + 1 == self->end || at[1] != '\n'))) {
            self->line++;
            self->line_has_word = comment = false;
        } else if (!comment && !ends_word(self, at)) {
            comment = *at == 'c' && !self->line_has_word && ends_word(self, at + 1);
            if (!comment) return false;
        }
    }
    return true;
}

const char *check_word(checker *self, size_t *size) {
    REQUIRE(self, !check_at_end(self), "the certificate is cut short");
    const char *word = self->next;
    while (!ends_word(self, self->next)) self->next++;
    self->line_has_word = true;
    *size = (size_t)(self->next - word);
    check_spend(self, *size);
    return word;
}

bool check_peek(checker *self, const char *word) {
    size_t size = strlen(word);
    return !check_at_end(self) && size <= (size_t)(self->end - self->next) &&
           memcmp(self->next, word, size) == 0 && ends_word(self, self->next + size);
}

bool check_accept(checker *self, const char *word) {
    size_t size = 0;
    if (!check_peek(self, word)) return false;
    check_word(self, &size);
    return true;
}

void check_expect(checker *self, const char *word) {
    size_t size = 0;
    bool matches = check_peek(self, word);
    const char *found = check_word(self, &size);
    REQUIRE(self, matches, "expected `%s`, found `%.*s`", word, shown(size), found);
}

int64_t check_number(checker *self, int64_t least, int64_t most) {
    size_t size = 0;
    const char *word = check_word(self, &size);
    int64_t value = 0;
    for (size_t k = size > 1 && (*word == '-' || *word == '+') ? 1 : 0; k < size; k++) {
        int digit = word[k] - '0';
        REQUIRE(self, digit >= 0 && digit <= 9, "`%.*s` is not a number", shown(size), word);
        REQUIRE(self, value <= (INT64_MAX - digit) / 10, "`%.*s` is too long", shown(size), word);
        value = value * 10 + digit;
    }
    if (*word == '-') value = -value;
    REQUIRE(self, least <= value && value <= most,
            "%" PRId64 " is not from %" PRId64 " to %" PRId64, value, least, most);
    return value;
}

char *check_drawing(checker *self, int64_t length, int64_t height, const char *marks) {
    REQUIRE(self, length > 0 && height <= (self->end - self->next) / length,
            "the file is too short for a grid of %" PRId64 " by %" PRId64, length, height);
    char *cells = check_alloc(self, (size_t)(height * length) + 1, 1);
    for (int64_t row = 0; row < height; row++) {
        size_t size = 0;
        const char *word = check_word(self, &size);
        REQUIRE(self, size == (size_t)length, "the row `%.*s` does not have %" PRId64 " cells",
                shown(size), word, length);
        const char *copy = memcpy(cells + row * length, word, size); /* Zeros follow it. */
        REQUIRE(self, strspn(copy, marks) == size, "the row `%.*s` has a cell other than %s",
                shown(size), word, marks);
    }
    return cells;
}

char *check_grid(checker *self, int64_t length, int64_t height) {
    return check_drawing(self, length, height, "X.#");
}

void check_needs_version(checker *self, int version, const char *what) {
    REQUIRE(self, self->version >= version, "`%s` needs version %d of the format", what, version);
}
