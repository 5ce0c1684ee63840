/* A grid whose sites are shuffled gets its rows and columns back from its constraints. */
#include "models/base/random.h"
#include "verify/engines/parts/embed.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* The same constraints, on sites with other numbers and no places. Each keeps its `cell`. */
static void shuffle(gc_workspace *space, const gc_system *system, gc_random *random,
                    gc_system *made) {
    int32_t *names = gc_workspace_resize(space, NULL, (size_t)system->site_count, sizeof *names);
    assert_non_null(names);
    for (int32_t site = 0; site < system->site_count; site++) {
        const uint64_t other = gc_random_below(random, (uint64_t)site + 1);
        names[site] = names[other];
        names[other] = site;
    }
    assert_int_equal(gc_system_derive(space, system, names, system->site_count, made), GRIDCERT_OK);
    made->length = made->height = 0;
    for (int32_t site = 0; site < made->site_count; site++)
        made->sites[site].row = made->sites[site].column = 0;
}

static int32_t squared_distance(gc_site a, gc_site b) {
    return (a.row - b.row) * (a.row - b.row) + (a.column - b.column) * (a.column - b.column);
}

static void expect_recovered(const char *name, int32_t length, int32_t height, gc_random *random) {
    gridcert_rule *rule;
    assert_int_equal(gridcert_rule_named(name, &rule, NULL), GRIDCERT_OK);
    const gc_budget budget = gc_budget_start(NULL);
    gc_workspace space;
    gc_workspace_open(&space, &budget, NULL);
    gc_system system = {0}, shuffled = {0};
    int64_t required = 0;
    assert_int_equal(gc_system_lay(&space, &(gridcert_board){length, height, rule, .cells = NULL},
                                   NULL, &system, &required),
                     GRIDCERT_OK);
    shuffle(&space, &system, random, &shuffled);
    assert_int_equal(gc_embed(&space, &shuffled), GRIDCERT_OK);
    assert_int_equal(shuffled.length * shuffled.height, length * height);
    for (const gc_site *a = shuffled.sites; a < shuffled.sites + shuffled.site_count; a++)
        for (const gc_site *b = shuffled.sites; b < a; b++)
            assert_int_equal(squared_distance(*a, *b),
                             squared_distance(system.sites[a->cell], system.sites[b->cell]));
    gc_workspace_close(&space);
    gridcert_rule_free(rule);
}

static void a_shuffled_grid_is_laid_out_as_it_was(void **state) {
    (void)state;
    gc_random random = {1};
    for (int round = 0; round < 3; round++) {
        expect_recovered("run:4", 16, 16, &random);
        expect_recovered("run:4", 10, 10, &random);
        expect_recovered("run:4", 10, 30, &random);
        expect_recovered("run:3", 20, 20, &random);
        expect_recovered("cover:grid", 14, 14, &random);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_shuffled_grid_is_laid_out_as_it_was)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
