/* The exact maximum of a narrow system, by eliminating its sites in order.
 *
 * A site's scope is the later sites of the constraints that start at it and of the tables that wait
 * at it. For each filling of the scope, its table has the most Xs on the site and on all sites that
 * those tables stand for, or FORBIDDEN if none of their fillings is legal. The table then waits at
 * the first site of its scope. Each constraint and each table is used once. */
#include "natural.h"
#include "parts.h"

#include <string.h>

enum { MOST_WIDTH = 22, FORBIDDEN = -1 };

/* Bit k of an entry's index tells whether `scope[k]` holds an X. The scope is rising. */
typedef struct site_table {
    int32_t scope[MOST_WIDTH + 1];
    int width;
    int32_t *most;
    uint32_t *ways;
    struct site_table *next; /* That waits at the same site. */
} site_table;

static void add_to_scope(checker *self, site_table *table, const int32_t *sites, int64_t count) {
    for (int64_t k = 0; k < count; k++) {
        int place = table->width;
        while (place > 0 && table->scope[place - 1] > sites[k]) place--;
        if (place > 0 && table->scope[place - 1] == sites[k]) continue;
        REQUIRE(self, table->width < MOST_WIDTH, "a table has more than %d sites", MOST_WIDTH);
        for (int at = table->width++; at > place; at--) table->scope[at] = table->scope[at - 1];
        table->scope[place] = sites[k];
    }
}

static int32_t plus(int32_t a, int32_t b) {
    return (a | b) < 0 ? FORBIDDEN : a + b;
}

/* Adds a waiting table to the two choices for its first site, which is bit 0 of its index. */
static void absorb(checker *self, const site_table *waiting, site_table *empty, site_table *filled,
                   size_t limbs) {
    size_t size = (size_t)1 << empty->width;
    uint32_t *where = check_alloc(self, size, sizeof *where);
    for (int bit = 0, matched = 1; bit < empty->width; bit++) {
        bool is_shared = matched < waiting->width && waiting->scope[matched] == empty->scope[bit];
        uint32_t stride = is_shared ? UINT32_C(1) << matched++ : 0;
        size_t half = (size_t)1 << bit;
        for (size_t index = 0; index < half; index++) where[half + index] = where[index] + stride;
    }
    for (size_t index = 0; index < size; index++) {
        empty->most[index] = plus(empty->most[index], waiting->most[where[index]]);
        filled->most[index] = plus(filled->most[index], waiting->most[where[index] + 1]);
    }
    for (size_t index = 0; limbs && index < size; index++) {
        const uint32_t *factors = waiting->ways + where[index] * limbs;
        check_natural_multiply(self, empty->ways + index * limbs, factors, limbs);
        check_natural_multiply(self, filled->ways + index * limbs, factors + limbs, limbs);
    }
    check_spend(self, 2 * size);
    check_release(self, where);
}

/* Marks the entries in which all of `others` hold an X. */
static void forbid(checker *self, site_table *filled, const int32_t *others, int32_t count) {
    size_t size = (size_t)1 << filled->width, mask = 0;
    for (int bit = 0, matched = 0; matched < count; bit++)
        if (filled->scope[bit] == others[matched]) {
            mask |= (size_t)1 << bit;
            matched++;
        }
    for (size_t index = mask; index < size; index = (index + 1) | mask)
        filled->most[index] = FORBIDDEN;
    check_spend(self, size >> count);
}

/* Marks the entries in which a constraint is broken, if its first site holds `x`. */
static void bar(checker *self, site_table *table, const check_system *system, int32_t constraint,
                int x) {
    const size_t size = (size_t)1 << table->width;
    const check_range barred = check_barred(system, constraint);
    int32_t *sums = check_alloc(self, size, sizeof *sums);
    int32_t at = system->starts[constraint];
    sums[0] = check_counted(check_weight(system, at++), x);
    for (int bit = 0; bit < table->width; bit++) {
        const bool is_member =
            at < system->starts[constraint + 1] && system->members[at] == table->scope[bit];
        const int32_t weight = is_member ? check_weight(system, at++) : 0;
        const size_t half = (size_t)1 << bit;
        for (size_t index = 0; index < half; index++) {
            sums[half + index] = sums[index] + check_counted(weight, 1);
            sums[index] += check_counted(weight, 0);
        }
    }
    for (size_t index = 0; index < size; index++)
        if (barred.low <= sums[index] && sums[index] <= barred.high) table->most[index] = FORBIDDEN;
    check_spend(self, 2 * size);
    check_release(self, sums);
}

/* Leaves the better of the two choices in `empty`. */
static void choose(site_table *empty, const site_table *filled, size_t limbs) {
    size_t size = (size_t)1 << empty->width;
    for (size_t index = 0; limbs && index < size; index++) {
        uint32_t *ways = empty->ways + index * limbs;
        if (filled->most[index] > empty->most[index]) memset(ways, 0, limbs * sizeof *ways);
        if (filled->most[index] >= empty->most[index])
            check_natural_add(ways, filled->ways + index * limbs, limbs);
    }
    for (size_t index = 0; index < size; index++) {
        int32_t without = empty->most[index], with = filled->most[index];
        empty->most[index] = with > without ? with : without;
    }
}

static site_table *new_table(checker *self, const site_table *shape, int32_t xs, size_t limbs) {
    size_t size = (size_t)1 << shape->width;
    site_table *table = check_alloc(self, 1, sizeof *table);
    *table = *shape;
    table->most = check_alloc(self, size, sizeof *table->most);
    for (size_t index = 0; index < size; index++) table->most[index] = xs;
    if (limbs) table->ways = check_natural_ones(self, size, limbs);
    return table;
}

static void release_table(checker *self, site_table *table) {
    check_release(self, table->most);
    check_release(self, table->ways);
    check_release(self, table);
}

/* `starting` are the `count` constraints that start at the site. Releases the tables that wait. */
static site_table *eliminate_site(checker *self, const check_system *system, int64_t site,
                                  const int32_t *starting, int32_t count, site_table *waiting,
                                  size_t limbs) {
    site_table shape = {0};
    for (const site_table *table = waiting; table; table = table->next)
        add_to_scope(self, &shape, table->scope + 1, table->width - 1);
    for (int32_t k = 0; k < count; k++) {
        const int32_t *start = &system->starts[starting[k]];
        add_to_scope(self, &shape, system->members + start[0] + 1, start[1] - start[0] - 1);
    }
    site_table *empty = new_table(self, &shape, 0, limbs);
    site_table *filled = new_table(self, &shape, (int32_t)check_worth(system, site), limbs);
    while (waiting) {
        site_table *next = waiting->next;
        absorb(self, waiting, empty, filled, limbs);
        release_table(self, waiting);
        waiting = next;
    }
    for (int32_t k = 0; k < count; k++) {
        const int32_t *start = &system->starts[starting[k]];
        if (check_is_set(system, starting[k])) {
            forbid(self, filled, system->members + start[0] + 1, start[1] - start[0] - 1);
        } else {
            bar(self, empty, system, starting[k], 0);
            bar(self, filled, system, starting[k], 1);
        }
    }
    choose(empty, filled, limbs);
    release_table(self, filled);
    return empty;
}

int64_t check_eliminate(checker *self, const check_system *system, uint32_t *ways, size_t limbs) {
    check_incidence by_first = check_list_incidence(self, system, true);
    site_table **waiting = check_alloc(self, (size_t)system->site_count, sizeof(site_table *));
    int64_t most = 0;
    for (size_t k = 0; k < limbs; k++) ways[k] = k == 0;
    for (int64_t site = 0; site < system->site_count; site++) {
        const int32_t *start = &by_first.starts[site];
        site_table *table = eliminate_site(self, system, site, by_first.constraints + start[0],
                                           start[1] - start[0], waiting[site], limbs);
        if (table->width > 0) {
            table->next = waiting[table->scope[0]];
            waiting[table->scope[0]] = table;
            continue;
        }
        most = check_plus(most, table->most[0]);
        check_natural_multiply(self, ways, table->ways, limbs);
        release_table(self, table);
    }
    check_release(self, waiting);
    check_release_incidence(self, &by_first);
    return most;
}
