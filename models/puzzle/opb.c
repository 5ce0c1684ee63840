#include "models/puzzle/opb.h"

#include "models/base/error.h"
#include "models/base/random.h"
#include "models/base/text.h"
#include "models/puzzle/opb_tokens.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_PLACES = 1 << 10, BYTES_PER_POLL = 1 << 20, HEADER_ROOM = 24 };

typedef struct reading {
    gc_tokens tokens;
    gc_model *model;
    gridcert_error *error;
    int32_t *table; /* Variables plus 1, by the hash of their names. It is at most half full. */
    size_t places;
    GC_ARRAY(size_t) seats; /* By variable: the place of its last summand, plus 1. */
    size_t afforded;        /* The size of the text when the memory was last counted. */
    /* Of the sum that is being read. */
    size_t first;
    int64_t constant, room;
} reading;

/* Messages name the line of the present token. */
#define FAIL(self, ...)                                                                            \
    (gc_reader_recall((self)->tokens.reader, (self)->tokens.at.line),                              \
     gc_reader_fail((self)->tokens.reader, (self)->error, __VA_ARGS__))

static gridcert_status refuse(const reading *self, const char *wanted) {
    const gc_token *at = &self->tokens.at;
    char quote[GC_QUOTE_SIZE];
    if (at->kind == GC_TOKEN_END) return FAIL(self, "the file ends where %s should stand", wanted);
    if (at->kind == '.') return FAIL(self, "a '.' stands in a number or a name; numbers are whole");
    gc_printable_line(at->text, at->size, quote, sizeof quote);
    return FAIL(self, "'%s' stands where %s should", quote, wanted);
}

static gridcert_status afford(reading *self) {
    const gc_budget *budget = self->tokens.reader->budget;
    if (self->model->text.failed || self->model->names.failed) return gc_out_of_memory(self->error);
    self->afforded = self->model->text.size;
    const uint64_t bytes = gc_model_bytes(self->model) + self->seats.count * sizeof(size_t) +
                           3 * self->places * sizeof *self->table;
    gridcert_error cause;
    if (!budget || !gc_budget_afford(budget, bytes, "the model", &cause)) return GRIDCERT_OK;
    gc_reader_describe(self->tokens.reader, self->error, "%s", cause.message);
    return GRIDCERT_UNDECIDED;
}

/* Copies the present token to the model's text. */
static gridcert_status advance(reading *self) {
    const gc_token *at = &self->tokens.at;
    gc_buffer *text = &self->model->text;
    gc_buffer_append(text, at->text, at->size);
    if (!strchr("+-~<>", at->kind)) gc_buffer_append(text, at->kind == ';' ? "\n" : " ", 1);
    if (text->failed || text->size - self->afforded > BYTES_PER_POLL) GC_TRY(afford(self));
    return gc_tokens_next(&self->tokens, self->error);
}

static bool is_at(const reading *self, const char *kinds) {
    return self->tokens.at.kind > 0 && strchr(kinds, self->tokens.at.kind);
}

/* The entry that has the name's variable, or else the free one where it belongs. */
static int32_t *locate(const reading *self, const char *name) {
    uint64_t hash = 0;
    for (const char *at = name; *at; at++) hash = gc_mix(hash ^ (unsigned char)*at);
    for (;; hash++) {
        int32_t *entry = &self->table[hash & (self->places - 1)];
        if (!*entry || strcmp(gc_variable_name(self->model, *entry - 1), name) == 0) return entry;
    }
}

static bool grow_table(reading *self) {
    free(self->table);
    self->places = self->places ? 2 * self->places : FIRST_PLACES;
    self->table = calloc(self->places, sizeof *self->table);
    for (size_t k = 0; self->table && k < self->seats.count; k++)
        *locate(self, gc_variable_name(self->model, (int64_t)k)) = (int32_t)k + 1;
    return self->table;
}

static bool add_variable(gc_model *model, const char *name) {
    const bool has_room =
        GC_PUSH(&model->name_starts, model->names.size) && GC_PUSH(&model->gains, 0);
    gc_buffer_append(&model->names, name, strlen(name) + 1);
    return has_room && !model->names.failed;
}

static gridcert_status find_variable(reading *self, int32_t *variable) {
    const char *name = self->tokens.at.text;
    int32_t *entry = locate(self, name);
    *variable = *entry ? *entry - 1 : (int32_t)self->seats.count;
    if (*entry) return GRIDCERT_OK;
    if (*variable == GRIDCERT_MAX_VARIABLES)
        return FAIL(self, "'%s' is past the limit of %d variables", name, GRIDCERT_MAX_VARIABLES);
    if (!add_variable(self->model, name) || !GC_PUSH(&self->seats, 0))
        return gc_out_of_memory(self->error);
    *entry = *variable + 1;
    return 2 * self->seats.count < self->places || grow_table(self) ? GRIDCERT_OK
                                                                    : gc_out_of_memory(self->error);
}

static gridcert_status take_signs(reading *self, int64_t *sign) {
    for (*sign = 0; is_at(self, "+-");) {
        *sign = (*sign < 0) == is_at(self, "-") ? 1 : -1;
        GC_TRY(advance(self));
    }
    return GRIDCERT_OK;
}

static gridcert_status take_literal(reading *self, int64_t coefficient) {
    gc_model *model = self->model;
    for (; is_at(self, "~"); coefficient = -coefficient) {
        self->constant += coefficient;
        GC_TRY(advance(self));
    }
    if (self->tokens.at.kind != GC_TOKEN_NAME) return refuse(self, "a variable");
    int32_t variable = 0;
    GC_TRY(find_variable(self, &variable));
    size_t *seat = &self->seats.items[variable];
    if (*seat <= self->first || *seat > model->summands.count ||
        model->summands.items[*seat - 1].variable != variable) {
        if (!GC_PUSH(&model->summands, (gc_summand){variable, 0}))
            return gc_out_of_memory(self->error);
        *seat = model->summands.count;
    }
    model->summands.items[*seat - 1].coefficient += (int32_t)coefficient;
    GC_TRY(advance(self));
    const char *name = gc_variable_name(model, variable);
    if (is_at(self, ":"))
        return FAIL(self,
                    "'%s:' is not read; a linear model has only 'min:' or 'max:', and constraints",
                    name);
    if (self->tokens.at.kind != GC_TOKEN_NAME && !is_at(self, "~*")) return GRIDCERT_OK;
    return FAIL(self,
                "'%.40s %.40s' starts a product of variables, and only linear models are read",
                name, self->tokens.at.text);
}

static gridcert_status take_term(reading *self, bool is_objective) {
    const gc_token *at = &self->tokens.at;
    int64_t sign = 0;
    GC_TRY(take_signs(self, &sign));
    const bool has_number = at->kind == GC_TOKEN_NUMBER;
    const int64_t size = has_number ? at->number : 1, coefficient = sign < 0 ? -size : size;
    if ((self->room -= size) < 0)
        return FAIL(
            self,
            "the coefficient '%.40s' takes the sizes in its statement past the limit of %d in all",
            has_number ? at->text : "1", GRIDCERT_MAX_SUM);
    if (has_number) GC_TRY(advance(self));
    if (has_number && is_objective && is_at(self, "+-;")) {
        self->constant += coefficient;
        return GRIDCERT_OK;
    }
    if (has_number && is_at(self, "*")) GC_TRY(advance(self));
    return take_literal(self, coefficient);
}

static gridcert_status take_sum(reading *self, bool is_objective) {
    self->first = self->model->summands.count;
    self->constant = 0;
    self->room = GRIDCERT_MAX_SUM;
    while (is_at(self, "+-~a0")) GC_TRY(take_term(self, is_objective));
    return GRIDCERT_OK;
}

static int32_t within_sums(int64_t bound) {
    return (int32_t)(llabs(bound) <= GRIDCERT_MAX_SUM ? bound
                     : bound < 0                      ? -GRIDCERT_MAX_SUM - 1
                                                      : GRIDCERT_MAX_SUM + 1);
}

static gridcert_status take_constraint(reading *self) {
    GC_TRY(take_sum(self, false));
    if (is_at(self, "[")) return FAIL(self, "'[' starts a soft constraint, which is not read");
    if (!is_at(self, "<=>")) return refuse(self, "a term, '>=', '=' or '<='");
    const bool is_above = is_at(self, ">"), is_below = is_at(self, "<");
    if (is_above || is_below) GC_TRY(advance(self));
    const bool is_strict = !is_at(self, "=");
    if (!is_strict) GC_TRY(advance(self));
    int64_t sign = 0;
    GC_TRY(take_signs(self, &sign));
    if (self->tokens.at.kind != GC_TOKEN_NUMBER) return refuse(self, "a whole number");
    const int64_t bound = (sign < 0 ? -1 : 1) * self->tokens.at.number - self->constant;
    const gc_linear_row row = {self->model->summands.count,
                               within_sums(is_below ? -GC_HUGE_NUMBER : bound + is_strict),
                               within_sums(is_above ? GC_HUGE_NUMBER : bound - is_strict)};
    return GC_PUSH(&self->model->rows, row) ? advance(self) : gc_out_of_memory(self->error);
}

static bool is_at_objective(const reading *self) {
    const gc_token *at = &self->tokens.at;
    return at->kind == GC_TOKEN_NAME &&
           (strcmp(at->text, "min") == 0 || strcmp(at->text, "max") == 0) &&
           gc_reader_peek_word(self->tokens.reader) == ':';
}

static gridcert_status take_objective(reading *self) {
    gc_model *model = self->model;
    if (model->has_objective)
        return FAIL(self, "'%s:' starts a second objective", self->tokens.at.text);
    model->has_objective = true;
    model->is_maximised = strcmp(self->tokens.at.text, "max") == 0;
    GC_TRY(advance(self));
    model->text.size--; /* The colon follows with no blank. */
    GC_TRY(advance(self));
    GC_TRY(take_sum(self, true));
    model->constant = self->constant;
    while (model->summands.count > self->first) {
        const gc_summand last = model->summands.items[--model->summands.count];
        model->gains.items[last.variable] = last.coefficient;
    }
    return GRIDCERT_OK;
}

/* They get the first names of the usual kind that are free. */
static gridcert_status add_declared(reading *self) {
    gc_model *model = self->model;
    for (int64_t number = 1; (int64_t)model->gains.count < self->tokens.declared; number++) {
        char name[sizeof "x9223372036854775807"];
        snprintf(name, sizeof name, "x%" PRId64, number);
        if (!*locate(self, name) && !add_variable(model, name))
            return gc_out_of_memory(self->error);
        if (number % (BYTES_PER_POLL / HEADER_ROOM)) continue;
        GC_TRY(afford(self));
        if (self->tokens.reader->budget)
            GC_TRY(gc_budget_poll(self->tokens.reader->budget, self->error));
    }
    return GRIDCERT_OK;
}

static gridcert_status take_file(reading *self) {
    gc_model *model = self->model;
    gc_buffer_printf(&model->text, "%*s\n", HEADER_ROOM, "");
    model->header_size = model->text.size;
    if (model->text.failed || !grow_table(self)) return gc_out_of_memory(self->error);
    GC_TRY(gc_tokens_next(&self->tokens, self->error));
    if (self->tokens.declared > GRIDCERT_MAX_VARIABLES) {
        self->tokens.at.line = self->tokens.header_line;
        return FAIL(self, "the header is past the limit of %d variables", GRIDCERT_MAX_VARIABLES);
    }
    while (self->tokens.at.kind != GC_TOKEN_END) {
        GC_TRY(is_at_objective(self) ? take_objective(self) : take_constraint(self));
        if (!is_at(self, ";")) return refuse(self, "the ';' that ends a statement");
        GC_TRY(advance(self));
    }
    GC_TRY(add_declared(self));
    if (!model->gains.count)
        return gc_reader_fail(self->tokens.reader, self->error,
                              "the model has no variable; a constraint reads: +1 x1 +1 x2 >= 1 ;");
    char header[HEADER_ROOM];
    memcpy(model->text.data, header,
           (size_t)snprintf(header, sizeof header, "* #variable= %d", (int)model->gains.count));
    return afford(self);
}

gridcert_status gc_opb_read(gc_reader *reader, gc_model *model, gridcert_error *error) {
    reading self = {.tokens.reader = reader, .model = model, .error = error};
    const gridcert_status status = take_file(&self);
    free(self.table);
    free(self.seats.items);
    return status;
}
