/* The clauses of one constraint, with any weights, from the engines and from the checker. */
#include "models/base/random.h"
#include "models/encode/cnf_counter.h"
#include "verify/check/sat.h"
#include "verify/check/state.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <string.h>

enum { MOST_SITES = 6, LONG_LINE = 200, MOST_VARIABLES = 1024, TRIALS = 1500 };

typedef struct sample {
    int32_t starts[2], members[LONG_LINE], weights[LONG_LINE];
    gc_range barred;
    gc_system system;
    gc_cnf cnf;
} sample;

/* False if nothing can break the constraint. */
static bool encode(sample *self, gc_constraint constraint) {
    *self = (sample){.system = {.site_count = constraint.size}, .cnf.variables = constraint.size};
    self->system.starts = self->starts;
    self->system.members = self->members;
    self->system.weights = self->weights;
    self->system.barred = &self->barred;
    if (!gc_constraint_simplify(&constraint)) return false;
    gc_system_append(&self->system, &constraint);
    const gc_budget budget = gc_budget_start(&(gridcert_options){.threads = 1, .memory_limit = 64});
    assert_int_equal(gc_cnf_add_constraint(&self->cnf, &self->system, 0, &budget, NULL),
                     GRIDCERT_OK);
    assert_true(self->cnf.variables < MOST_VARIABLES);
    return true;
}

static void draw(gc_random *random, sample *self) {
    for (bool is_drawn = false; !is_drawn;) {
        gc_literal literals[MOST_SITES];
        gc_constraint constraint = {literals,
                                    .size = 1 + (int32_t)gc_random_below(random, MOST_SITES)};
        const uint64_t heaviest = gc_random_below(random, 4) ? 4 : 1000000;
        uint64_t total = 0;
        for (int32_t k = 0; k < constraint.size; k++) {
            const int32_t weight = 1 + (int32_t)gc_random_below(random, heaviest);
            literals[k] = (gc_literal){k, gc_random_below(random, 2) ? weight : -weight};
            total += (uint64_t)weight;
        }
        const int32_t high = (int32_t)gc_random_below(random, total);
        const bool is_inequality = gc_random_below(random, 2);
        constraint.barred = (gc_range){
            is_inequality ? 0 : (int32_t)gc_random_below(random, (uint64_t)high + 1), high};
        is_drawn = encode(self, constraint);
    }
}

/* Values are 1, -1 or 0 for open. False at a conflict. */
static bool propagate(const gc_cnf *cnf, int *values) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const int32_t *at = cnf->literals.items;
             at < cnf->literals.items + cnf->literals.count; at++) {
            int open = 0, last = 0;
            bool is_true = false;
            for (; *at; at++) {
                is_true |= values[abs(*at)] * *at > 0;
                if (values[abs(*at)]) continue;
                open++;
                last = *at;
            }
            if (is_true || open > 1) continue;
            if (!open) return false;
            values[abs(last)] = last > 0 ? 1 : -1;
            has_changed = true;
        }
    }
    return true;
}

/* Whether some filling that has these values meets the constraint. */
static bool can_meet(const sample *self, const int *values) {
    for (unsigned xs = 0; xs < 1U << self->system.site_count; xs++) {
        bool is_x[MOST_SITES], fits = true;
        for (int site = 0; site < self->system.site_count; site++) {
            is_x[site] = xs >> site & 1;
            fits &= values[site + 1] != (is_x[site] ? -1 : 1);
        }
        if (fits && gc_system_allows(&self->system, is_x)) return true;
    }
    return false;
}

/* No clause has two new variables unnegated, so with the sites decided, propagation decides it. */
static void its_models_are_the_fillings_that_meet_it(void **state) {
    (void)state;
    gc_random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        sample self;
        draw(&random, &self);
        for (unsigned xs = 0; xs < 1U << self.system.site_count; xs++) {
            int values[MOST_VARIABLES] = {0};
            for (int site = 0; site < self.system.site_count; site++)
                values[site + 1] = xs >> site & 1 ? 1 : -1;
            const bool is_met = can_meet(&self, values);
            assert_int_equal(propagate(&self.cnf, values), is_met);
        }
        gc_cnf_release(&self.cnf);
    }
}

static void propagation_finds_all_that_an_inequality_forces(void **state) {
    (void)state;
    gc_random random = {2};
    for (int trial = 0; trial < 2 * TRIALS; trial++) {
        sample self;
        draw(&random, &self);
        int values[MOST_VARIABLES] = {0};
        for (int site = 1; site <= self.system.site_count; site++)
            values[site] = (int)gc_random_below(&random, 3) - 1;
        const bool is_inequality = self.barred.low == 0, is_possible = can_meet(&self, values);
        if (is_inequality) assert_int_equal(propagate(&self.cnf, values), is_possible);
        for (int site = 1; is_inequality && is_possible && site <= self.system.site_count; site++) {
            if (values[site]) continue;
            for (values[site] = -1; values[site] <= 1; values[site] += 2)
                assert_true(can_meet(&self, values));
            values[site] = 0;
        }
        gc_cnf_release(&self.cnf);
    }
}

static void compare_with_checker(checker *check) {
    sample *self = check->request->context;
    check_range barred = {self->barred.low, self->barred.high};
    const check_system system = {
        self->system.site_count, 1, self->starts, self->members, self->weights, .barred = &barred};
    check_formula formula = {.variables = system.site_count};
    check_encode_constraint(check, &system, 0, &formula);
    assert_int_equal(formula.variables, self->cnf.variables);
    assert_int_equal(formula.literal_count, self->cnf.literals.count);
    assert_memory_equal(formula.literals, self->cnf.literals.items,
                        self->cnf.literals.count * sizeof(int32_t));
}

static void the_checker_has_the_same_clauses(void **state) {
    (void)state;
    gc_random random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        sample self;
        draw(&random, &self);
        check_report report;
        assert_int_equal(check_run(&(check_request){.text = "", .context = &self}, &report,
                                   compare_with_checker),
                         CHECK_VERIFIED);
        gc_cnf_release(&self.cnf);
    }
}

/* The last site is a subject, which may see at most one X. */
static void a_line_costs_two_variables_a_cell(void **state) {
    (void)state;
    gc_literal literals[LONG_LINE];
    for (int32_t k = 0; k < LONG_LINE; k++) literals[k] = (gc_literal){k, -1};
    literals[LONG_LINE - 1].weight = -LONG_LINE;
    sample self;
    assert_true(encode(&self, (gc_constraint){literals, LONG_LINE, {0, LONG_LINE - 3}}));
    assert_in_range(self.cnf.variables - LONG_LINE, LONG_LINE, 2 * LONG_LINE);
    gc_cnf_release(&self.cnf);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_models_are_the_fillings_that_meet_it),
        cmocka_unit_test(propagation_finds_all_that_an_inequality_forces),
        cmocka_unit_test(the_checker_has_the_same_clauses),
        cmocka_unit_test(a_line_costs_two_variables_a_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
