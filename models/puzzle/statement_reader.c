#include "models/puzzle/statement_reader.h"

#include "models/base/error.h"
#include "models/base/reader.h"
#include "models/base/spelling.h"
#include "models/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\f"
#define DIGITS "0123456789"

enum { DECIMAL = 10, NEAR_SPELLING = 2 };

typedef struct word {
    const char *text;
    size_t size; /* 0 at the end of the line. */
} word;

/* Reading goes on past a fault, with a guess at what was meant, to make a line that would do. */
typedef struct reading {
    const char *rest;
    int letters;
    gridcert_error fault; /* The first. */
} reading;

static word peek(const reading *self) {
    const char *text = self->rest + strspn(self->rest, BLANKS);
    return (word){text, strcspn(text, BLANKS)};
}

static word take(reading *self) {
    const word next = peek(self);
    self->rest = next.text + next.size;
    return next;
}

static bool is(word given, const char *text) {
    return given.size == strlen(text) && memcmp(given.text, text, given.size) == 0;
}

static size_t distance(word given, const char *text) {
    return gc_spelling_distance(given.text, given.size, text, strlen(text));
}

/* `wanted` is what should stand there. */
static void fault(reading *self, word given, const char *wanted) {
    char quote[GC_QUOTE_SIZE];
    gc_printable_line(given.text, given.size, quote, sizeof quote);
    if (*self->fault.message) return;
    if (given.size)
        gc_describe(&self->fault, "'%s' stands where %s should", quote, wanted);
    else
        gc_describe(&self->fault, "the line ends where %s should stand", wanted);
}

/* A word that is not near the keyword is left for what follows. */
static void take_keyword(reading *self, const char *keyword, const char *quoted) {
    const word given = peek(self);
    if (!is(given, keyword)) fault(self, given, quoted);
    if (distance(given, keyword) <= strlen(keyword) / 2 && !isdigit((unsigned char)*given.text))
        take(self);
}

/* The number at the start of `rest`, which moves past it; -1 if there is none up to `most`. */
static int32_t take_number(word *rest, int32_t most) {
    const size_t digits = rest->size ? strspn(rest->text, DIGITS) : 0;
    const long number = digits ? strtol(rest->text, NULL, DECIMAL) : -1;
    *rest = (word){rest->text + digits, rest->size - digits};
    return number > most ? -1 : (int32_t)number;
}

static bool skip(word *rest, const char *start) {
    const size_t size = strlen(start);
    if (rest->size < size || memcmp(rest->text, start, size) != 0) return false;
    *rest = (word){rest->text + size, rest->size - size};
    return true;
}

static bool take_amount(word *rest, gc_amount *amount) {
    *amount = (gc_amount){take_number(rest, GRIDCERT_MAX_RULE_NUMBER), 0};
    if (!skip(rest, "/")) return amount->number >= 0;
    amount->parts = take_number(rest, GRIDCERT_MAX_RULE_NUMBER);
    return amount->number >= 0 && amount->parts > 0 && amount->number <= amount->parts;
}

static bool parse_count(word rest, gc_amount *least, gc_amount *most) {
    *least = *most = (gc_amount){GC_OPEN_END, 0};
    if (skip(&rest, "..")) return take_amount(&rest, most) && !rest.size;
    if (!take_amount(&rest, least)) return false;
    if (!skip(&rest, ".."))
        *most = *least;
    else if (rest.size && !take_amount(&rest, most))
        return false;
    return !rest.size;
}

/* A number and a share can be in either order, by the cells in sight. */
static bool is_backwards(gc_amount least, gc_amount most) {
    if (least.number == GC_OPEN_END || most.number == GC_OPEN_END || !least.parts != !most.parts)
        return false;
    return least.parts ? (int64_t)least.number * most.parts > (int64_t)most.number * least.parts
                       : least.number > most.number;
}

/* 0 if it names no content that the rule has. */
static int contents_of(const reading *self, word name) {
    if (is(name, "x")) return GC_HAS_X & self->letters;
    if (name.size == 1 && gc_is_letter(*name.text))
        return gc_content_of(*name.text) & self->letters;
    return is(name, "empty") ? GC_HAS_EMPTY : 0;
}

static int nearest_contents(const reading *self, word name) {
    if (contents_of(self, name)) return contents_of(self, name);
    return distance(name, "empty") <= NEAR_SPELLING + 1 || is(name, "_") || is(name, ".")
               ? GC_HAS_EMPTY
               : self->letters & -self->letters;
}

/* `others` may stand there too. A capital that is not declared gets a word on that. */
static void fault_letter(reading *self, word given, const char *others) {
    char letters[GC_SPELLED_SIZE];
    gridcert_error wanted;
    const bool is_first = !*self->fault.message;
    gc_describe(&wanted, "%s%s", gc_spell(self->letters, ", ", letters), others);
    fault(self, given, wanted.message);
    if (is_first && given.size == 1 && gc_is_letter(*given.text))
        gc_describe(&self->fault, "%s, since no 'pieces' or 'tile' line declares it",
                    self->fault.message);
}

static void take_count(reading *self, gc_statement *statement) {
    statement->is_negated = is(peek(self), "not");
    if (statement->is_negated) take(self);
    const word given = peek(self);
    if (!contents_of(self, given)) take(self);
    if (!parse_count(given, &statement->least, &statement->most)) {
        fault(self, given,
              "a count such as 2, 2..3, 1.., ..1 or ..1/2, with no number past 1000000 and no "
              "share past 1,");
        statement->least = (gc_amount){1, 0};
        statement->most = (gc_amount){GC_OPEN_END, 0};
    } else if (is_backwards(statement->least, statement->most)) {
        fault(self, given, "a count with its lesser end first");
        const gc_amount greater = statement->least;
        statement->least = statement->most;
        statement->most = greater;
    }
}

static void take_subject(reading *self, gc_statement *statement) {
    const word given = peek(self);
    if (!is(given, "sees")) take(self);
    statement->subject = is(given, "cell")      ? GC_ANY_CELL
                         : is(given, "outside") ? GC_NO_CELL
                                                : contents_of(self, given);
    if (statement->subject) return;
    fault_letter(self, given, ", empty, cell or outside");
    statement->subject = distance(given, "cell") <= NEAR_SPELLING ? GC_ANY_CELL
                         : distance(given, "outside") <= NEAR_SPELLING
                             ? GC_NO_CELL
                             : nearest_contents(self, given);
}

/* Blanks may stand round a `+`. */
static void take_object(reading *self, gc_statement *statement) {
    for (bool has_more = true; has_more;) {
        word name = peek(self);
        name.size = strcspn(name.text, BLANKS "+");
        if (!contents_of(self, name))
            fault_letter(self, name,
                         self->letters == GC_HAS_X ? ", empty or X+empty"
                                                   : " or empty, or several joined by +,");
        if (!is(name, "by")) self->rest = name.text + name.size;
        statement->object |= nearest_contents(self, name);
        has_more = *peek(self).text == '+';
        if (has_more) self->rest = peek(self).text + 1;
    }
}

gridcert_status gc_move_read(const char *text, size_t size, gc_statement *statement,
                             gridcert_error *error) {
    const char *colon = memchr(text, ':', size);
    const word name = {text, colon ? (size_t)(colon - text) : size};
    statement->move = GC_MOVE_GRID;
    for (gc_move_kind move = 0; size && move < GC_MOVE_KINDS; move++)
        if (distance(name, gc_move_name(move)) < distance(name, gc_move_name(statement->move)))
            statement->move = move;
    const bool has_legs = statement->move == GC_MOVE_LEAPER || statement->move == GC_MOVE_RIDER;
    word rest = {text + name.size, size - name.size};
    int32_t *legs = statement->legs;
    legs[0] = has_legs && skip(&rest, ":") ? take_number(&rest, GRIDCERT_MAX_LEG) : -has_legs;
    legs[1] = has_legs && skip(&rest, ",") ? take_number(&rest, GRIDCERT_MAX_LEG) : -has_legs;
    const bool legs_fit = !has_legs || (legs[0] >= 0 && legs[1] >= 0 && legs[0] + legs[1] > 0);
    if (is(name, gc_move_name(statement->move)) && legs_fit && !rest.size) return GRIDCERT_OK;

    if (!legs_fit) legs[0] = 1;
    if (!legs_fit) legs[1] = 2;
    reading failed = {.rest = text};
    fault(&failed, (word){text, size},
          legs_fit ? "a move (grid, king, knight, leaper:M,N, rook, bishop, queen or rider:M,N)"
                   : "a move with two legs from 0 to 63, not both 0,");
    return gc_fail(error, GRIDCERT_BAD_INPUT, "%s", failed.fault.message);
}

static void take_move(reading *self, gc_statement *statement) {
    const word given = take(self);
    gridcert_error flaw;
    if (gc_move_read(given.text, given.size, statement, &flaw) && !*self->fault.message)
        self->fault = flaw;
    if (statement->subject != GC_NO_CELL || !gc_slides(statement)) return;
    fault(self, given, "a move that does not slide, as 'outside' needs,");
    *statement = (gc_statement){GC_NO_CELL,
                                statement->object,
                                statement->is_negated,
                                statement->least,
                                statement->most,
                                GC_MOVE_KING,
                                {0, 0}};
}

static gridcert_status finish(reading *self, const char *would_do, gridcert_error *error) {
    if (peek(self).size) fault(self, peek(self), "the end of the line");
    if (!*self->fault.message) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "%s; this line would do: %s", self->fault.message,
                   would_do);
}

gridcert_status gc_statement_read(const char *line, int letters, gc_statement *statement,
                                  gridcert_error *error) {
    reading self = {line, .letters = letters};
    *statement = (gc_statement){0};
    const word first = peek(&self);
    if (!is(first, "each")) fault(&self, first, "'each'");
    if (!contents_of(&self, first) && !is(first, "cell") && !is(first, "outside")) take(&self);
    take_subject(&self, statement);
    take_keyword(&self, "sees", "'sees'");
    word count = peek(&self);
    take_count(&self, statement);
    /* Far from the board, endless places see nothing. */
    if (statement->subject == GC_NO_CELL && !gc_allows(statement, 0, 0)) {
        count.size = self.rest > count.text ? (size_t)(self.rest - count.text) : 0;
        fault(&self, count, "a count that allows 0, as 'outside' needs,");
        statement->is_negated = !statement->is_negated;
    }
    take_object(&self, statement);
    take_keyword(&self, "by", "'by'");
    take_move(&self, statement);
    char text[GC_STATEMENT_SIZE];
    return finish(&self, gc_statement_text(statement, text), error);
}

gridcert_status gc_check_hex_move(const gc_statement *statement, gridcert_error *error) {
    if (gc_has_hex_move(statement)) return GRIDCERT_OK;
    gc_statement other = *statement;
    other.move = gc_slides(statement) ? GC_MOVE_ROOK : GC_MOVE_GRID;
    char text[GC_STATEMENT_SIZE];
    return gc_fail(
        error, GRIDCERT_BAD_INPUT,
        "'%s' is no move on hexagons, which have grid, knight and rook; this line would do: %s",
        gc_move_name(statement->move), gc_statement_text(&other, text));
}

/* Takes the signs that come next, and returns their product; or 0 if there are none. */
static int take_signs(reading *self) {
    int sign = 0;
    for (const char *at = peek(self).text; *at == '+' || *at == '-'; at = peek(self).text) {
        sign = (sign ? sign : 1) * (*at == '-' ? -1 : 1);
        self->rest = at + 1;
    }
    return sign;
}

static void take_term(reading *self, int sign, gc_goal *goal) {
    const word whole = peek(self);
    word rest = whole;
    int32_t factor =
        isdigit((unsigned char)*rest.text) ? take_number(&rest, GRIDCERT_MAX_RULE_NUMBER) : 1;
    self->rest = rest.text;
    word name = peek(self);
    name.size = strcspn(name.text, BLANKS "+-");
    self->rest = name.text + name.size;
    if (!contents_of(self, name))
        fault_letter(self, name.text == rest.text ? whole : name,
                     " or empty, perhaps after a whole number,");
    const char cell = gc_cell_of(nearest_contents(self, name));
    const int32_t sum = gc_factor(goal, cell);
    if (factor < 0 || abs(sum + sign * factor) > GRIDCERT_MAX_RULE_NUMBER) {
        fault(self, whole, "a number that keeps the goal's factors within 1000000");
        factor = sum ? 0 : 1;
    }
    gc_set_factor(goal, cell, sum + sign * factor);
}

gridcert_status gc_goal_read(const char *line, int letters, gc_goal *goal, gridcert_error *error) {
    reading self = {line, .letters = letters};
    const word first = take(&self);
    *goal = (gc_goal){.is_fewest = distance(first, "fewest") < distance(first, "most")};
    if (!is(first, goal->is_fewest ? "fewest" : "most")) fault(&self, first, "'most' or 'fewest'");
    int sign = take_signs(&self);
    do take_term(&self, sign ? sign : 1, goal);
    while ((sign = take_signs(&self)) != 0);
    char text[GRIDCERT_GOAL_SIZE];
    return finish(&self, gc_goal_text(*goal, text), error);
}
