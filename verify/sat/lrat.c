#include "verify/sat/lrat.h"

#include "models/support/error.h"
#include "verify/sat/replay.h"

#include <stdlib.h>

enum { CLAUSES_PER_POLL = 256 };

static gridcert_status replay_learned(gc_replay *replay, const gc_cnf *cnf,
                                      const gc_buffer *learned, const gc_budget *budget,
                                      gridcert_error *error) {
    int *clause = calloc((size_t)cnf->variables + 1, sizeof *clause);
    gridcert_status status = clause ? GRIDCERT_OK : gc_out_of_memory(error);
    char *at = learned->data;
    for (int count = 0; !status && !gc_replay_refuted(replay); count++) {
        int size = 0;
        /* The end of the text reads as the empty clause, which PicoSAT does not always write. */
        for (long literal; at && (literal = strtol(at, &at, 10)) != 0;) {
            if (size == cnf->variables || labs(literal) > cnf->variables) break;
            clause[size++] = (int)literal;
        }
        status = gc_replay_derive(replay, clause, size, error);
        if (status || count % CLAUSES_PER_POLL) continue;
        status = gc_budget_poll(budget, error);
        if (!status)
            status = gc_budget_afford(budget, gc_replay_bytes(replay) + learned->capacity,
                                      "the SAT proof", error);
    }
    free(clause);
    return status;
}

/* Most of a proof is these numbers, and printf would take most of the time to write it. */
static void write_number(gc_buffer *proof, int number, char after) {
    char text[16], *start = text + sizeof text;
    *--start = after;
    int rest = abs(number);
    do *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0) *--start = '-';
    gc_buffer_append(proof, start, (size_t)(text + sizeof text - start));
}

static gridcert_status write_needed(const gc_replay *replay, int given, const gc_budget *budget,
                                    gc_buffer *proof, gridcert_error *error) {
    int last = gc_replay_count(replay);
    int *numbers = calloc((size_t)last + 1, sizeof *numbers); /* 0 for a clause that is dropped. */
    if (!numbers) return gc_out_of_memory(error);
    numbers[last] = 1;
    for (int id = last; id > given; id--) {
        gc_derivation clause = gc_replay_clause(replay, id);
        for (int k = 0; numbers[id] && k < clause.hint_count; k++) numbers[clause.hints[k]] = 1;
    }
    gridcert_status status = GRIDCERT_OK;
    for (int id = 1, written = 0; id <= last && !status; id++) {
        if (id > given && !numbers[id]) continue;
        numbers[id] = ++written;
        if (id <= given) continue;
        gc_derivation clause = gc_replay_clause(replay, id);
        write_number(proof, written, ' ');
        for (int k = 0; k < clause.size; k++) write_number(proof, clause.literals[k], ' ');
        write_number(proof, 0, ' ');
        for (int k = 0; k < clause.hint_count; k++)
            write_number(proof, numbers[clause.hints[k]], ' ');
        write_number(proof, 0, '\n');
        status = gc_budget_afford(budget, gc_replay_bytes(replay) + proof->capacity,
                                  "the SAT proof", error);
    }
    free(numbers);
    return !status && proof->failed ? gc_out_of_memory(error) : status;
}

gridcert_status gc_lrat_from_rup(const gc_cnf *cnf, const gc_buffer *learned,
                                 const gc_budget *budget, gc_buffer *proof, gridcert_error *error) {
    gc_replay *replay = gc_replay_new(cnf);
    if (!replay) return gc_out_of_memory(error);
    gridcert_status status = replay_learned(replay, cnf, learned, budget, error);
    if (!status) status = write_needed(replay, cnf->clauses, budget, proof, error);
    gc_replay_free(replay);
    return status;
}
