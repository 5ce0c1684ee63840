#include "models/encode/cnf_counter.h"

enum { WORDS_PER_NODE = 8 }; /* Two clauses, of at most three literals and a 0. */

/* A node is a partial sum of the light literals. Those of one layer rise. */
typedef struct counter {
    gc_cnf *cnf;
    gc_range barred;
    const gc_budget *budget;
    gridcert_error *error;
    int32_t to_come;    /* The weight of the light literals after the last layer. */
    int first_variable; /* That of node 0. */
    size_t last_layer;  /* Its first node. */
    GC_ARRAY(int32_t) nodes;
} counter;

static gridcert_status make_room(counter *self, size_t words, size_t nodes) {
    gc_cnf *cnf = self->cnf;
    if (cnf->clauses > GC_CNF_MAX_CLAUSES)
        return gc_stop(self->budget, GC_CAUSE_EFFORT, self->error,
                       "the CNF needs more than %d clauses", GC_CNF_MAX_CLAUSES);
    const size_t wanted = cnf->literals.count + words;
    /* A block that grows is doubled, and the old one is held meanwhile. */
    if (wanted > cnf->literals.capacity)
        GC_TRY(
            gc_budget_afford(self->budget, 3 * wanted * sizeof(int32_t), "the CNF", self->error));
    return GC_RESERVE(&cnf->literals, words) && GC_RESERVE(&self->nodes, nodes)
               ? GRIDCERT_OK
               : gc_out_of_memory(self->error);
}

/* Ends a clause with the node of a sum, unless that is sure to break the constraint. */
static void lead_to(counter *self, int32_t sum) {
    const bool is_doomed = sum >= self->barred.low && sum + self->to_come <= self->barred.high;
    if (!is_doomed) {
        const size_t count = self->nodes.count;
        if (count == self->last_layer || self->nodes.items[count - 1] < sum) {
            self->nodes.items[self->nodes.count++] = sum;
            self->cnf->variables++;
        }
        gc_cnf_add(self->cnf, self->cnf->variables);
    }
    gc_cnf_add(self->cnf, 0);
}

/* `unless` is the literal that frees the node from leading to the sum, or 0. */
static void add_arc(counter *self, size_t node, int unless, int32_t sum) {
    if (sum > self->barred.high || sum + self->to_come < self->barred.low) return;
    gc_cnf_add(self->cnf, -(self->first_variable + (int)node));
    if (unless) gc_cnf_add(self->cnf, unless);
    lead_to(self, sum);
}

/* The arcs come in the order of their sums, and of equals first the one that gains nothing. */
static gridcert_status add_layer(counter *self, int literal, int32_t weight) {
    const size_t first = self->last_layer, end = self->nodes.count;
    GC_TRY(make_room(self, WORDS_PER_NODE * (end - first), 2 * (end - first)));
    const int32_t *sums = self->nodes.items;
    self->last_layer = end;
    self->to_come -= weight;
    for (size_t node = first, idle = first; node < end; node++) {
        for (; idle < end && sums[idle] <= sums[node] + weight; idle++)
            add_arc(self, idle, literal, sums[idle]);
        add_arc(self, node, self->barred.low > 0 ? -literal : 0, sums[node] + weight);
    }
    return GRIDCERT_OK;
}

static gridcert_status encode(counter *self, const gc_system *system, int32_t constraint) {
    const int32_t size = gc_member_count(system, constraint);
    const int32_t *sites = gc_members(system, constraint);
    GC_TRY(make_room(self, (size_t)size + 1, 0));
    for (int32_t k = 0; k < size; k++) {
        const int32_t weight = gc_weight(system, constraint, k);
        if (abs(weight) > self->barred.high)
            gc_cnf_add(self->cnf, weight > 0 ? sites[k] + 1 : -sites[k] - 1);
        else
            self->to_come += abs(weight);
    }
    if (self->barred.high == 0) {
        gc_cnf_add(self->cnf, 0);
        return GRIDCERT_OK;
    }
    GC_TRY(make_room(self, 2, 1));
    lead_to(self, 0);
    for (int32_t k = 0; k < size; k++) {
        const int32_t weight = gc_weight(system, constraint, k);
        if (abs(weight) <= self->barred.high)
            GC_TRY(add_layer(self, weight > 0 ? sites[k] + 1 : -sites[k] - 1, abs(weight)));
    }
    return GRIDCERT_OK;
}

gridcert_status gc_cnf_add_constraint(gc_cnf *cnf, const gc_system *system, int32_t constraint,
                                      const gc_budget *budget, gridcert_error *error) {
    counter self = {cnf, gc_barred(system, constraint), budget, error,
                    .first_variable = cnf->variables + 1};
    const gridcert_status status = encode(&self, system, constraint);
    free(self.nodes.items);
    return status;
}
