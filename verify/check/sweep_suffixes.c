/* A sweep without bands. For each t the proof gives bound[t], the most worth from site t on.
 *
 * At each t, a node with no remainder joins the sweep, and needs bound[t] + 1. Suppose that some
 * bound is false, and take the last such. A filling that breaks it never needs more than a later
 * bound, since those are true. So it is never dropped, and a node is left at the end. */
#include "sweep.h"

/* Fillings that meet in a node can go on in the same ways, so only the least need is kept. */
static void note_need(int64_t *needs, size_t known, uint32_t node, int64_t need) {
    if (node != CHECK_NO_NODE && (node == known || need < needs[node])) needs[node] = need;
}

int64_t check_suffixes(checker *self, const check_system *system) {
    const int64_t sites = system->site_count, total = check_total_worth(system);
    const int64_t bound = check_number(self, 0, total);
    check_walk *walk = check_walk_new(self, system);
    check_keys from = check_keys_new(self, 1, 1);
    int64_t *needs = check_alloc(self, 1, sizeof *needs);
    for (int64_t site = 0, own = bound; site < sites; site++) {
        uint64_t *no_remainder = check_alloc(self, from.words, sizeof *no_remainder);
        size_t known = from.count;
        note_need(needs, known, check_keys_add(self, &from, no_remainder), own + 1);
        check_release(self, no_remainder);

        own = site + 1 < sites ? check_number(self, 0, total) : 0;
        check_keys to = check_walk_on(self, walk, 2 * from.count + 1);
        int64_t *later_needs = check_alloc(self, 2 * from.count + 1, sizeof *later_needs);
        for (size_t node = 0; node < from.count; node++)
            for (int x = 0; x < 2; x++) {
                const int64_t need = needs[node] - x * check_worth(system, site);
                if (need > own) continue;
                known = to.count;
                note_need(later_needs, known, check_walk_arc(self, walk, &from, node, x, &to),
                          need);
            }
        check_keys_release(self, &from);
        check_release(self, needs);
        from = to;
        needs = later_needs;
    }
    REQUIRE(self, from.count == 0, "a filling breaks one of the bounds on suffixes");
    check_keys_release(self, &from);
    check_release(self, needs);
    check_walk_release(self, walk);
    return bound;
}
