#include "system.h"

#include "state.h"

/* A term is heavy if it takes the sum past the range by itself. This adds up the others. */
static int32_t light_sum(const check_constraint *constraint) {
    int32_t sum = 0;
    for (const check_term *term = constraint->terms; term < constraint->terms + constraint->size;
         term++)
        if (abs(term->weight) <= constraint->barred.high) sum += abs(term->weight);
    return sum;
}

/* A constraint is broken just if no heavy term counts, and the light ones add up to the range. */
bool check_simplify(check_constraint *constraint) {
    check_range *barred = &constraint->barred;
    check_term *terms = constraint->terms;
    if (barred->low < 0) barred->low = 0;
    const int32_t light = light_sum(constraint);
    if (barred->low > barred->high || barred->low > light) return false;

    /* For the light terms to reach `low` is for their opposites not to pass the rest. */
    if (barred->low > 0 && barred->high >= light) {
        for (int32_t k = 0; k < constraint->size; k++)
            if (abs(terms[k].weight) <= barred->high) terms[k].weight = -terms[k].weight;
        *barred = (check_range){0, light - barred->low};
    }
    /* If every sum of the light terms is barred, they make no difference. */
    if (barred->low == 0 && barred->high >= light_sum(constraint)) {
        int32_t kept = 0;
        for (int32_t k = 0; k < constraint->size; k++)
            if (abs(terms[k].weight) > barred->high) terms[kept++] = terms[k];
        constraint->size = kept;
        barred->high = 0;
    }
    for (int32_t k = 0; k < constraint->size; k++)
        if (abs(terms[k].weight) > barred->high)
            terms[k].weight = terms[k].weight > 0 ? barred->high + 1 : -barred->high - 1;
    return true;
}

int64_t check_total_worth(const check_system *system) {
    int64_t total = 0;
    for (int64_t site = 0; site < system->site_count; site++) total += check_worth(system, site);
    return total;
}

bool check_is_set(const check_system *system, int64_t constraint) {
    bool is_set = check_barred(system, constraint).high == 0;
    for (int32_t at = system->starts[constraint];
         system->weights && at < system->starts[constraint + 1]; at++)
        is_set &= system->weights[at] < 0;
    return is_set;
}

check_system check_new_system(checker *self, bool is_general, int64_t worth) {
    check_system system = {.starts = check_grow(self, NULL, 0, sizeof(int32_t)), .worth = worth};
    if (is_general) system.weights = check_grow(self, NULL, 0, sizeof *system.weights);
    if (is_general) system.barred = check_grow(self, NULL, 0, sizeof *system.barred);
    return system;
}

void check_release_system(checker *self, check_system *system) {
    void *blocks[] = {system->starts, system->members, system->weights, system->barred,
                      system->cells};
    for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++) check_release(self, blocks[k]);
}

check_term *check_terms(checker *self, int64_t count) {
    if ((size_t)count >= self->term_room) {
        self->term_room = 2 * (size_t)count + 1;
        self->terms = check_resize(self, self->terms, self->term_room, sizeof *self->terms);
    }
    return self->terms;
}

static int compare_terms(const void *first, const void *second) {
    return ((const check_term *)first)->site - ((const check_term *)second)->site;
}

void check_add_constraint(checker *self, check_system *to, check_constraint constraint) {
    const check_term *terms = constraint.terms;
    check_spend(self, 8 * (uint64_t)constraint.size);
    if (to->weights && !check_simplify(&constraint)) return;
    int32_t sorted = 1, end = to->starts[to->constraint_count];
    while (sorted < constraint.size && terms[sorted - 1].site < terms[sorted].site) sorted++;
    if (sorted < constraint.size)
        qsort(constraint.terms, (size_t)constraint.size, sizeof *terms, compare_terms);
    if (constraint.size > INT32_MAX - end || to->constraint_count == INT32_MAX)
        check_leave(self, CHECK_STOPPED, "the board has too many constraints to list");

    for (int32_t k = 0; k < constraint.size; k++, end++) {
        to->members = check_grow(self, to->members, end, sizeof *to->members);
        to->members[end] = terms[k].site;
        if (!to->weights) continue;
        to->weights = check_grow(self, to->weights, end, sizeof *to->weights);
        to->weights[end] = terms[k].weight;
    }
    if (to->barred) {
        to->barred = check_grow(self, to->barred, to->constraint_count, sizeof *to->barred);
        to->barred[to->constraint_count] = constraint.barred;
    }
    to->starts = check_grow(self, to->starts, ++to->constraint_count, sizeof *to->starts);
    to->starts[to->constraint_count] = end;
    to->is_broken |= constraint.size == 0;
}

/* Keeps `sign` times the sum at `least` or above. A constraint counts from the lowest sum. */
static void add_inequality(checker *self, check_system *to, const check_term *terms, int32_t size,
                           int32_t sign, int64_t least) {
    check_constraint made = {.terms = check_alloc(self, (size_t)size, sizeof *terms)};
    int64_t total = 0;
    for (int32_t k = 0; k < size; k++) {
        const check_term term = {terms[k].site, sign * terms[k].weight};
        if (term.weight) made.terms[made.size++] = term;
        least += check_counted(term.weight, 0);
        total += abs(term.weight);
    }
    made.barred.high = (int32_t)(least > total ? total : least - 1);
    if (least > 0) check_add_constraint(self, to, made);
    check_release(self, made.terms);
}

void check_add_linear(checker *self, check_system *to, const check_term *terms, int32_t size,
                      int64_t least, int64_t most) {
    add_inequality(self, to, terms, size, 1, least);
    add_inequality(self, to, terms, size, -1, -most);
}

void check_carry(checker *self, check_system *to, const check_system *from, int64_t constraint,
                 const int32_t *fates) {
    const int32_t start = from->starts[constraint], end = from->starts[constraint + 1];
    check_constraint rest = {check_terms(self, end - start), 0, check_barred(from, constraint)};
    check_spend(self, 2 * (uint64_t)(end - start));
    for (int32_t at = start; at < end; at++) {
        const check_term term = {fates[from->members[at]], check_weight(from, at)};
        if (term.site == CHECK_FATE_LEFT_OUT) return;
        if (term.site >= 0) {
            rest.terms[rest.size++] = term;
            continue;
        }
        rest.barred.low -= check_counted(term.weight, term.site == CHECK_FATE_X);
        rest.barred.high -= check_counted(term.weight, term.site == CHECK_FATE_X);
        if (rest.barred.high < 0) return;
    }
    check_add_constraint(self, to, rest);
}
