/* A constraint as clauses. Either a heavy term counts, which passes the range by itself, or a
 * counter adds up the light ones, with a layer of variables before each.
 *
 * A variable says that no heavy term counts, and that the light ones so far add up to its sum; or,
 * if the range is from 0, to no more than that. A sum from which the range cannot be met needs no
 * clause. One from which it cannot be missed is false for a legal filling, so it is left out. */
#include "sat.h"

typedef struct counter {
    checker *check;
    check_formula *formula;
    check_range barred;
    int64_t rest;  /* The weight of the light terms to come. */
    int64_t base;  /* Variable `base` + k + 1 is for `sums[k]`. */
    int64_t *sums; /* Layer after layer, each rising. */
    int64_t count;
    int64_t layer; /* Where the last layer begins. */
} counter;

static int64_t literal_of(const check_system *system, int32_t at) {
    return check_weight(system, at) > 0 ? system->members[at] + 1 : -(system->members[at] + 1);
}

/* Ends a clause with the variable of a sum in the last layer, which has no higher one. */
static void end_with_sum(counter *self, int64_t sum) {
    if (sum < self->barred.low || sum + self->rest > self->barred.high) {
        if (self->count == self->layer || self->sums[self->count - 1] != sum) {
            self->sums = check_grow(self->check, self->sums, self->count, sizeof *self->sums);
            self->sums[self->count++] = sum;
            self->formula->variables++;
        }
        check_literal(self->check, self->formula, self->base + self->count);
    }
    check_literal(self->check, self->formula, 0);
}

/* Each sum of a layer either stays or gains the weight. The two lists are merged. */
static void add_layer(counter *self, int64_t literal, int64_t weight) {
    const int64_t end = self->count;
    int64_t stays = self->layer, gains = self->layer;
    self->layer = end;
    self->rest -= weight;
    while (gains < end) {
        const bool counts = stays == end || self->sums[gains] + weight < self->sums[stays];
        const int64_t from = counts ? gains++ : stays++;
        const int64_t sum = self->sums[from] + (counts ? weight : 0);
        if (sum > self->barred.high || sum + self->rest < self->barred.low) continue;
        check_literal(self->check, self->formula, -(self->base + from + 1));
        if (!counts) check_literal(self->check, self->formula, literal);
        if (counts && self->barred.low > 0) check_literal(self->check, self->formula, -literal);
        end_with_sum(self, sum);
    }
}

void check_encode_constraint(checker *self, const check_system *system, int64_t constraint,
                             check_formula *formula) {
    const int32_t start = system->starts[constraint], end = system->starts[constraint + 1];
    counter state = {self, formula, check_barred(system, constraint), .base = formula->variables};
    for (int32_t at = start; at < end; at++) {
        const int32_t weight = abs(check_weight(system, at));
        if (weight > state.barred.high)
            check_literal(self, formula, literal_of(system, at));
        else
            state.rest += weight;
    }
    end_with_sum(&state, 0);
    for (int32_t at = start; at < end; at++) {
        const int32_t weight = abs(check_weight(system, at));
        if (weight <= state.barred.high) add_layer(&state, literal_of(system, at), weight);
    }
    check_release(self, state.sums);
}
