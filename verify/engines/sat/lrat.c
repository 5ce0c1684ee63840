#include "verify/engines/sat/lrat.h"

#include "verify/engines/sat/replay.h"

#include <stdlib.h>

enum { CLAUSES_PER_POLL = 64, MAX_NUMBER_BYTES = 12 };

typedef struct converter {
    const gc_cnf *cnf;
    const gc_budget *budget;
    gridcert_error *error;
    gc_replay *replay;
    uint64_t clauses; /* Taken so far, to time the polls. */
    /* What has been read of the next clause. A piece of the feed may end anywhere. */
    int *literals, size;
    int64_t variable;
    bool is_negated;
} converter;

static gridcert_status poll_now_and_then(converter *self, uint64_t more_bytes) {
    if (self->clauses++ % CLAUSES_PER_POLL) return GRIDCERT_OK;
    GC_TRY(gc_budget_poll(self->budget, self->error));
    return gc_budget_afford(self->budget, gc_replay_bytes(self->replay) + more_bytes,
                            "the SAT proof", self->error);
}

static gridcert_status take_formula(converter *self) {
    const int *literals = self->cnf->literals.items;
    size_t start = 0;
    for (size_t end = 0; end < self->cnf->literals.count; end++) {
        if (literals[end]) continue;
        GC_TRY(gc_replay_give(self->replay, literals + start, (int)(end - start), self->error));
        GC_TRY(poll_now_and_then(self, 0));
        start = end + 1;
    }
    for (int id = 1; id <= self->cnf->clauses && !gc_replay_refuted(self->replay); id++) {
        GC_TRY(gc_replay_use(self->replay, id, self->error));
        GC_TRY(poll_now_and_then(self, 0));
    }
    return GRIDCERT_OK;
}

static gridcert_status take_byte(converter *self, char byte) {
    if (byte == '-') {
        self->is_negated = true;
    } else if (byte == '\n') {
        GC_TRY(gc_replay_derive(self->replay, self->literals, self->size, self->error));
        self->size = 0;
        return poll_now_and_then(self, 0);
    } else if (byte == ' ') {
        self->literals[self->size++] = (int)(self->is_negated ? -self->variable : self->variable);
        self->variable = 0;
        self->is_negated = false;
    } else {
        self->variable = self->variable * 10 + (byte - '0');
    }
    if (self->variable > self->cnf->variables || self->size > self->cnf->variables)
        return gc_fail(self->error, GRIDCERT_FAILED, "PicoSAT learned a clause that cannot be");
    return GRIDCERT_OK;
}

/* `text` is scratch. */
static gridcert_status take_learned(converter *self, gc_feed *learned, gc_buffer *text) {
    while (gc_feed_read(learned, text))
        for (size_t k = 0; k < text->size; k++) {
            if (gc_replay_refuted(self->replay) || learned->abandoned) return GRIDCERT_OK;
            GC_TRY(take_byte(self, text->data[k]));
        }
    if (gc_replay_refuted(self->replay) || learned->abandoned) return GRIDCERT_OK;
    /* PicoSAT does not always write the empty clause. */
    return gc_replay_derive(self->replay, NULL, 0, self->error);
}

/* Most of a proof is these numbers, and printf would take most of the time to write it. Writes the
 * number and a space before `end`, and returns where they start. */
static char *prepend_number(char *end, int number) {
    *--end = ' ';
    unsigned rest = (unsigned)abs(number);
    do {
        *--end = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0) *--end = '-';
    return end;
}

/* Builds the line from its end, which is `end`. */
static void write_clause(gc_derivation clause, int id, const int *numbers, char *end,
                         gc_buffer *proof) {
    char *start = prepend_number(end, 0);
    end[-1] = '\n';
    for (int k = clause.hint_count; k-- > 0;)
        start = prepend_number(start, numbers[clause.hints[k]]);
    start = prepend_number(start, 0);
    for (int k = clause.size; k-- > 0;) start = prepend_number(start, clause.literals[k]);
    start = prepend_number(start, numbers[id]);
    gc_buffer_append(proof, start, (size_t)(end - start));
}

/* Numbers the formula's clauses and those that the last one rests on; the others keep their 0. */
static gridcert_status number_needed(converter *self, int *numbers) {
    int given = self->cnf->clauses;
    int last = gc_replay_count(self->replay);
    numbers[last] = 1;
    for (int id = last; id > given; id--) {
        gc_derivation clause = gc_replay_clause(self->replay, id);
        for (int k = 0; numbers[id] && k < clause.hint_count; k++) numbers[clause.hints[k]] = 1;
        GC_TRY(poll_now_and_then(self, 0));
    }
    int count = 0;
    for (int id = 1; id <= last; id++)
        if (id <= given || numbers[id]) numbers[id] = ++count;
    return GRIDCERT_OK;
}

static gridcert_status write_needed(converter *self, int *numbers, char *end_of_line,
                                    gc_buffer *proof) {
    GC_TRY(number_needed(self, numbers));
    for (int id = self->cnf->clauses + 1; id <= gc_replay_count(self->replay); id++) {
        if (!numbers[id]) continue;
        write_clause(gc_replay_clause(self->replay, id), id, numbers, end_of_line, proof);
        GC_TRY(poll_now_and_then(self, proof->size));
    }
    return proof->failed ? gc_out_of_memory(self->error) : GRIDCERT_OK;
}

static gridcert_status write_proof(converter *self, gc_buffer *proof) {
    /* A literal and a hint for each variable, one hint more, the clause's number and two zeros. */
    size_t line_size = (2 * (size_t)self->cnf->variables + 4) * MAX_NUMBER_BYTES;
    char *line = malloc(line_size);
    int *numbers = calloc((size_t)gc_replay_count(self->replay) + 1, sizeof *numbers);
    gridcert_status status = line && numbers ? write_needed(self, numbers, line + line_size, proof)
                                             : gc_out_of_memory(self->error);
    free(line);
    free(numbers);
    return status;
}

static gridcert_status convert(converter *self, gc_feed *learned, gc_buffer *proof) {
    if (!self->replay || !self->literals) return gc_out_of_memory(self->error);
    GC_TRY(take_formula(self));
    gc_buffer text = {0};
    gridcert_status status = take_learned(self, learned, &text);
    gc_buffer_free(&text);
    if (status || !gc_replay_refuted(self->replay)) return status;
    return write_proof(self, proof);
}

gridcert_status gc_lrat_from_rup(const gc_cnf *cnf, gc_feed *learned, const gc_budget *budget,
                                 gc_buffer *proof, gridcert_error *error) {
    GC_TRY(gc_budget_afford(budget, (uint64_t)cnf->variables * GC_REPLAY_BYTES_PER_VARIABLE,
                            "the SAT proof", error));
    converter self = {.cnf = cnf,
                      .budget = budget,
                      .error = error,
                      .replay = gc_replay_new(cnf->variables, budget),
                      .literals = calloc((size_t)cnf->variables + 1, sizeof *self.literals)};
    gridcert_status status = convert(&self, learned, proof);
    gc_replay_free(self.replay);
    free(self.literals);
    return status;
}
