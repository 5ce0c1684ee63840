/* Reading a model in the OPB format, and comparing it, token by token, with a file. */
#include "model.h"

#include <inttypes.h>
#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define HEADER "#variable="

/* The kind of any other token is its one character. */
enum { END = 0, NAME = 'a', NUMBER = '0' };

typedef struct token {
    char kind;
    const char *text;
    size_t size;
} token;

typedef struct scanner {
    const char *next, *end;
    size_t line;
    bool may_comment; /* At the start of a line, and after a `;`. */
    bool has_begun;
    int64_t declared; /* By the first header, if that is before any token; or else -1. */
} scanner;

static size_t span(const char *at, const char *end, const char *characters) {
    size_t size = 0;
    while (at + size < end && at[size] && strchr(characters, at[size])) size++;
    return size;
}

/* Sums stay far below the number at which this stops, so no greater one differs from that. */
static int64_t value_of(const char *digits, size_t size) {
    int64_t value = 0;
    for (size_t k = 0; k < size && value <= 4 * (int64_t)CHECK_MAX_SUM; k++)
        value = 10 * value + digits[k] - '0';
    return value;
}

static void skip_comment(scanner *self) {
    for (; self->next < self->end && *self->next != '\n' && *self->next != '\r'; self->next++) {
        if (self->has_begun || self->declared >= 0 ||
            self->end - self->next < (int)strlen(HEADER) ||
            memcmp(self->next, HEADER, strlen(HEADER)) != 0)
            continue;
        const char *number = self->next + strlen(HEADER);
        number += span(number, self->end, " \t");
        self->declared = value_of(number, span(number, self->end, DIGITS));
    }
}

static token scan(checker *check, scanner *self) {
    const char *start = self->next;
    while (span(self->next, self->end, " \t\r\n") ||
           (self->may_comment && span(self->next, self->end, "*"))) {
        const char byte = *self->next++;
        if (byte == '*') skip_comment(self);
        self->may_comment |= byte == '\n' || byte == '\r';
        self->line += byte == '\n';
    }
    token found = {NUMBER, self->next, span(self->next, self->end, DIGITS)};
    if (span(self->next, self->end, LETTERS))
        found = (token){NAME, self->next, span(self->next, self->end, LETTERS DIGITS "[]{}^(),")};
    if (!found.size && self->next < self->end) found = (token){*self->next, self->next, 1};
    if (!found.size) found.kind = END;
    self->next += found.size;
    self->may_comment = found.kind == ';';
    self->has_begun = true;
    check_spend(check, 16 * (uint64_t)(self->next - start));
    return found;
}

typedef struct reading {
    checker *check;
    scanner own, file; /* The file's `next` is NULL if there is none. */
    token at;
    int64_t variable_count, named;
    token *names;     /* By variable, in the order in which they first stand. */
    int32_t *numbers; /* A hash table of variables plus 1, twice as long as there are variables. */
    /* The sum that was read last: `constant`, and a term for each variable that has a `places`. */
    check_term *terms;
    int32_t *places, size; /* By variable: its term's place plus 1. */
    int64_t constant;
} reading;

static bool is_same(token a, token b) {
    return a.size == b.size && memcmp(a.text, b.text, a.size) == 0;
}

static void advance(reading *self) {
    self->at = scan(self->check, &self->own);
    self->check->line = self->own.line;
    const token other = self->file.next ? scan(self->check, &self->file) : self->at;
    REQUIRE(self->check, is_same(self->at, other), "the model's file differs, in its line %zu",
            self->file.line);
}

static bool accept(reading *self, char kind) {
    if (self->at.kind != kind) return false;
    advance(self);
    return true;
}

/* The product of the signs that come next; 0 if there are none. */
static int64_t take_signs(reading *self) {
    int64_t sign = 0;
    for (; self->at.kind == '+' || self->at.kind == '-'; advance(self))
        sign = (sign < 0) == (self->at.kind == '-') ? 1 : -1;
    return sign;
}

static int32_t take_variable(reading *self) {
    const token name = self->at;
    REQUIRE(self->check, accept(self, NAME), "expected a variable");
    uint64_t hash = 0;
    for (size_t k = 0; k < name.size; k++)
        hash = (hash ^ hash >> 32 ^ (uint64_t)name.text[k]) * UINT64_C(0x9e3779b97f4a7c15);
    for (hash >>= 32;; hash++) {
        int32_t *number = &self->numbers[hash % (2 * (uint64_t)self->variable_count)];
        check_spend(self->check, 32 + name.size);
        if (*number && is_same(self->names[*number - 1], name)) return *number - 1;
        if (*number) continue;
        REQUIRE(self->check, self->named < self->variable_count,
                "the model has more variables than it says");
        self->names[self->named++] = name;
        *number = (int32_t)self->named;
        return *number - 1;
    }
}

static void add_term(reading *self, int64_t coefficient) {
    for (; accept(self, '~'); coefficient = -coefficient) self->constant += coefficient;
    const int32_t variable = take_variable(self);
    if (!self->places[variable]) {
        self->terms[self->size++] = (check_term){variable, 0};
        self->places[variable] = self->size;
    }
    self->terms[self->places[variable] - 1].weight += (int32_t)coefficient;
}

/* Only the first term may have neither a sign nor a number, so no product passes for a sum. */
static void read_sum(reading *self) {
    self->size = 0;
    self->constant = 0;
    for (int64_t room = CHECK_MAX_SUM, count = 0; !strchr(";<=>", self->at.kind); count++) {
        const int64_t sign = take_signs(self);
        const token number = self->at;
        const bool has_number = accept(self, NUMBER);
        REQUIRE(self->check, sign || has_number || !count, "expected a sign or a number");
        const int64_t size = has_number ? value_of(number.text, number.size) : 1;
        room -= size;
        REQUIRE(self->check, room >= 0, "the coefficients add up to more than %d", CHECK_MAX_SUM);
        if (has_number && strchr("+-;", self->at.kind)) {
            self->constant += sign < 0 ? -size : size;
            continue;
        }
        if (has_number) accept(self, '*');
        add_term(self, sign < 0 ? -size : size);
    }
    for (int32_t k = 0; k < self->size; k++) self->places[self->terms[k].site] = 0;
}

static void read_constraint(reading *self, check_system *system) {
    read_sum(self);
    const bool is_above = accept(self, '>'), is_below = !is_above && accept(self, '<');
    const bool is_strict = !accept(self, '=');
    const int64_t sign = take_signs(self);
    const token number = self->at;
    REQUIRE(self->check, accept(self, NUMBER), "expected a relation and a number");
    const int64_t bound = (sign < 0 ? -1 : 1) * value_of(number.text, number.size) - self->constant;
    check_add_linear(self->check, system, self->terms, self->size,
                     is_below ? -CHECK_MAX_SUM : bound + is_strict,
                     is_above ? CHECK_MAX_SUM : bound - is_strict);
}

/* Takes `min:` or `max:` if that comes next, and returns its first token; or one of no size. */
static token take_objective(reading *self) {
    scanner ahead = self->own;
    const token word = self->at;
    if (!is_same(word, (token){NAME, "min", 3}) && !is_same(word, (token){NAME, "max", 3}))
        return (token){0};
    if (scan(self->check, &ahead).kind != ':') return (token){0};
    advance(self);
    advance(self);
    return word;
}

static scanner scan_file(const check_request *request) {
    scanner file = {request->model, .line = 1, .may_comment = true, .declared = -1};
    if (!file.next) return file;
    file.end = file.next + request->model_size;
    if (request->model_size >= 3 && memcmp(file.next, "\xEF\xBB\xBF", 3) == 0) file.next += 3;
    return file;
}

/* The file's variables are those that it names, and as many more as its header declares. */
static void end_file(reading *self) {
    REQUIRE(self->check, scan(self->check, &self->file).size == 0,
            "the model's file has more, from its line %zu", self->file.line);
    const int64_t count = self->file.declared > self->named ? self->file.declared : self->named;
    REQUIRE(self->check, count == self->variable_count,
            "the model's file has %" PRId64 " variables, not %" PRId64, count,
            self->variable_count);
}

void check_read_model(checker *self, check_claim *claim, check_text *words) {
    const int64_t count = check_number(self, 1, CHECK_MAX_VARIABLES);
    const int64_t statements = check_number(self, 0, INT32_MAX);
    reading state = {self,
                     {self->next, self->end, self->line, .may_comment = true},
                     scan_file(self->request),
                     .variable_count = count,
                     .names = check_alloc(self, (size_t)count, sizeof(token)),
                     .numbers = check_alloc(self, 2 * (size_t)count, sizeof(int32_t)),
                     .terms = check_alloc(self, (size_t)count, sizeof(check_term)),
                     .places = check_alloc(self, (size_t)count, sizeof(int32_t))};
    check_system system = check_new_system(self, true, 0);
    system.site_count = count;
    int64_t *gains = check_alloc(self, (size_t)count, sizeof *gains), constant = 0;
    token objective = {0};
    for (int64_t n = 0; n < statements; n++) {
        advance(&state);
        const token word = objective.size ? (token){0} : take_objective(&state);
        if (word.size) {
            objective = word;
            read_sum(&state);
            constant = state.constant;
            for (int32_t k = 0; k < state.size; k++)
                gains[state.terms[k].site] = state.terms[k].weight;
        } else {
            read_constraint(&state, &system);
        }
        REQUIRE(self, state.at.kind == ';', "expected `;`");
    }
    self->next = state.own.next;
    if (state.file.next) end_file(&state);
    check_say(self, state.file.next ? "c the model is that of the given file\n"
                                    : "c the model is compared with no file; --model does that\n");

    check_rule *rule = check_alloc(self, 1, sizeof *rule);
    *rule = (check_rule){.rows = 1, .columns = 1, .is_general = true, .depth = 1};
    claim->board = (check_board){count, 1, rule, .cells = check_free_cells(self, count, 1)};
    claim->is_fewest = !objective.size || objective.text[1] == 'i';
    check_adopt_model(self, claim, claim->board, system, gains, constant);
    check_append(self, words, "model%s %" PRId64 " variables %" PRId64 " constraints",
                 !objective.size    ? ""
                 : claim->is_fewest ? " min"
                                    : " max",
                 count, statements - (objective.size > 0));
    void *blocks[] = {state.names, state.numbers, state.terms, state.places, gains};
    for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++) check_release(self, blocks[k]);
}
