/* Reading a statement. docs/rules.md says what it means. */
#include "statement.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_SIZE = 64, MOST_NUMBER = 1000000, MOST_LEG = 63, ROTATIONS = 6 };

typedef char word[WORD_SIZE];

static void read_word(checker *self, word copy) {
    size_t size = 0;
    const char *text = check_word(self, &size);
    REQUIRE(self, size < WORD_SIZE, "a word of a statement has %zu characters", size);
    (void)snprintf(copy, WORD_SIZE, "%.*s", (int)size, text);
}

/* Moves past `start` if the text begins with that. */
static bool skip(const char **at, const char *start) {
    const bool begins = strncmp(*at, start, strlen(start)) == 0;
    if (begins) *at += strlen(start);
    return begins;
}

static int64_t take_number(checker *self, const char **at, int64_t least, int64_t most) {
    const size_t digits = strspn(*at, "0123456789");
    const int64_t number = digits ? strtoll(*at, NULL, 10) : -1;
    REQUIRE(self, least <= number && number <= most,
            "expected a number from %" PRId64 " to %" PRId64 " at `%s`", least, most, *at);
    *at += digits;
    return number;
}

static check_amount take_amount(checker *self, const char **at) {
    const int64_t number = take_number(self, at, 0, MOST_NUMBER);
    return (check_amount){number, skip(at, "/") ? take_number(self, at, 1, MOST_NUMBER) : 0};
}

static void take_count(checker *self, const char *at, check_statement *statement) {
    if (*at != '.') statement->least = statement->most = take_amount(self, &at);
    if (skip(&at, "..")) statement->most = *at ? take_amount(self, &at) : (check_amount){1, 1};
    REQUIRE(self, !*at, "a count cannot end in `%s`", at);
}

int check_content(const char *name, size_t size) {
    if (size == 1) return check_letter(*name);
    return size == strlen("empty") && memcmp(name, "empty", size) == 0 ? CHECK_EMPTY : 0;
}

/* Contents that are joined by `+`. */
static int take_object(checker *self, const char *object) {
    int contents = 0;
    const char *at = object;
    do {
        const int content = check_content(at, strcspn(at, "+"));
        REQUIRE(self, content, "`%s` is no object", object);
        contents |= content;
        at += strcspn(at, "+");
    } while (skip(&at, "+"));
    return contents;
}

/* Adds a step in each of its turns. On hexagons, (0, 1), (1, 1) and (1, 0) are 60 degrees apart. */
static void add_steps(check_statement *statement, check_offset step, bool is_hex) {
    for (int turn = 0; turn < 2 * ROTATIONS; turn++) {
        if (turn == ROTATIONS) step = (check_offset){step.right, step.down};
        step = (check_offset){step.right, is_hex ? step.right - step.down : -step.down};
        bool is_new = true;
        for (int k = 0; k < statement->step_count; k++)
            is_new &=
                statement->steps[k].down != step.down || statement->steps[k].right != step.right;
        if (!is_new) continue;
        statement->steps[statement->step_count++] = step;
        statement->steps[statement->step_count++] = (check_offset){-step.down, -step.right};
        if (llabs(step.down) > statement->reach) statement->reach = llabs(step.down);
    }
}

static void take_legs(checker *self, const char *at, check_statement *statement) {
    const int64_t down = take_number(self, &at, 0, MOST_LEG);
    const int64_t right = skip(&at, ",") ? take_number(self, &at, down ? 0 : 1, MOST_LEG) : -1;
    REQUIRE(self, right >= 0 && !*at, "a move has two legs, as in leaper:1,2");
    add_steps(statement, (check_offset){down, right}, false);
}

static void take_move(checker *self, const char *name, bool is_hex, check_statement *statement) {
    static const struct named_move {
        const char *name;
        bool is_hex, slides;
        int count;
        check_offset steps[2];
    } moves[] = {{"grid", false, false, 1, {{0, 1}}},   {"king", false, false, 2, {{0, 1}, {1, 1}}},
                 {"knight", false, false, 1, {{1, 2}}}, {"rook", false, true, 1, {{0, 1}}},
                 {"bishop", false, true, 1, {{1, 1}}},  {"queen", false, true, 2, {{0, 1}, {1, 1}}},
                 {"grid", true, false, 1, {{0, 1}}},    {"knight", true, false, 1, {{1, 3}}},
                 {"rook", true, true, 1, {{0, 1}}}};
    for (const struct named_move *move = moves; move < moves + sizeof moves / sizeof *moves;
         move++) {
        if (move->is_hex != is_hex || strcmp(move->name, name) != 0) continue;
        statement->slides = move->slides;
        for (int k = 0; k < move->count; k++) add_steps(statement, move->steps[k], is_hex);
        return;
    }
    const char *legs = name;
    statement->slides = skip(&legs, "rider:");
    REQUIRE(self, !is_hex && (statement->slides || skip(&legs, "leaper:")),
            "this lattice has no move `%s`", name);
    take_legs(self, legs, statement);
}

check_statement check_read_statement(checker *self, bool is_hex) {
    check_statement read = {0};
    word subject, count, object, move;
    check_expect(self, "each");
    read_word(self, subject);
    check_expect(self, "sees");
    read.is_negated = check_accept(self, "not");
    read_word(self, count);
    read_word(self, object);
    check_expect(self, "by");
    read_word(self, move);
    (void)snprintf(read.text, sizeof read.text, "each %s sees %s%s %s by %s", subject,
                   read.is_negated ? "not " : "", count, object, move);

    read.subject =
        strcmp(subject, "cell") == 0 ? CHECK_ANY_CELL : check_content(subject, strlen(subject));
    if (strcmp(subject, "outside") == 0) read.subject = CHECK_NO_CELL;
    REQUIRE(self, read.subject, "`%s` is no subject", subject);
    read.object = take_object(self, object);
    take_count(self, count, &read);
    take_move(self, move, is_hex, &read);
    /* So the endless places beyond its reach of the board need no test. */
    if (read.subject != CHECK_NO_CELL) return read;
    REQUIRE(self, !read.slides, "`outside` takes no slider");
    REQUIRE(self, check_allows(&read, 0, 0), "`outside` takes only a count that allows 0");
    return read;
}
