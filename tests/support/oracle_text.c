/* Reading a puzzle's rule for the oracle, from the checker's report of it. */
#include "tests/support/oracle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Takes the next word. It is empty at the end. */
static const char *next_word(const char **text, char word[ORACLE_WORD]) {
    *text += strspn(*text, " \n");
    const int size = (int)strcspn(*text, " \n");
    snprintf(word, ORACLE_WORD, "%.*s", size, *text);
    *text += size;
    return word;
}

static bool read_pattern(oracle_pattern *pattern, const char **text) {
    char word[ORACLE_WORD];
    pattern->columns = (int)strtol(next_word(text, word), NULL, 10);
    pattern->rows = (int)strtol(next_word(text, word), NULL, 10);
    if (pattern->columns > ORACLE_SIDE || pattern->rows > ORACLE_SIDE) return false;
    for (int row = 0; row < pattern->rows; row++)
        memcpy(pattern->marks[row], next_word(text, word), (size_t)pattern->columns + 1);
    return true;
}

static void read_statement(oracle_statement *statement, const char **text) {
    char keyword[ORACLE_WORD];
    next_word(text, statement->subject);
    next_word(text, keyword);
    statement->is_negated = strcmp(next_word(text, statement->count), "not") == 0;
    if (statement->is_negated) next_word(text, statement->count);
    next_word(text, statement->object);
    next_word(text, keyword);
    next_word(text, statement->move);
}

bool oracle_read_rule(oracle_puzzle *puzzle, const char *text) {
    char word[ORACLE_WORD];
    *puzzle = (oracle_puzzle){.turn = "none"};
    for (int64_t factor = 1; *next_word(&text, word);) {
        if (puzzle->pattern_count == ORACLE_ITEMS || puzzle->tile_count == ORACLE_ITEMS ||
            puzzle->statement_count == ORACLE_ITEMS)
            return false;
        puzzle->is_hex |= strcmp(word, "hex") == 0;
        puzzle->is_fewest |= strcmp(word, "fewest") == 0;
        if (*word >= 'A' && *word <= 'Z') puzzle->factors[(int)*word] += factor;
        if (strcmp(word, "empty") == 0) puzzle->factors['.'] += factor;
        factor = strchr("-0123456789", *word) ? strtol(word, NULL, 10) : 1;
        if (strcmp(word, "pieces") == 0) next_word(&text, puzzle->pieces);
        if (strcmp(word, "each") == 0)
            read_statement(&puzzle->statements[puzzle->statement_count++], &text);
        if (strcmp(word, "pattern") == 0 &&
            !read_pattern(&puzzle->patterns[puzzle->pattern_count++], &text))
            return false;
        if (strcmp(word, "tile") == 0 && next_word(&text, word) &&
            !read_pattern(&puzzle->tiles[puzzle->tile_count++], &text))
            return false;
    }
    if (!*puzzle->pieces && !puzzle->tile_count) *puzzle->pieces = 'X';
    return true;
}
