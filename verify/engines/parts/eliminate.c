#include "verify/engines/parts/eliminate.h"

#include <assert.h>

enum { MAY_BE_EMPTY = 1, MAY_BE_X = 2, PAIR_BITS = 2, PAIRS_PER_BYTE = 4, FORBIDDEN = -1 };

static size_t entry_count(const gc_tree *tree, int32_t rank) {
    return (size_t)1 << gc_scope_size(tree, rank);
}

static unsigned choice_at(const gc_choices *choices, int32_t rank, size_t index) {
    uint64_t entry = choices->starts[rank] + index;
    unsigned byte = choices->pairs[entry / PAIRS_PER_BYTE];
    return byte >> entry % PAIRS_PER_BYTE * PAIR_BITS & (MAY_BE_EMPTY | MAY_BE_X);
}

/* For each entry of the parent's table, finds the child's entry in which the parent is empty. The
 * parent is bit 0 of the child's scope, so the entry in which it holds an X is the next. */
static void locate(const gc_tree *tree, int32_t parent, int32_t child, uint32_t *where) {
    const int32_t *scope = gc_scope(tree, child);
    int32_t matched = 1;
    where[0] = 0;
    for (int32_t bit = 0; bit < gc_scope_size(tree, parent); bit++) {
        bool is_shared =
            matched < gc_scope_size(tree, child) && scope[matched] == gc_scope(tree, parent)[bit];
        uint32_t stride = is_shared ? UINT32_C(1) << matched++ : 0;
        size_t half = (size_t)1 << bit;
        for (size_t index = 0; index < half; index++) where[half + index] = where[index] + stride;
    }
    assert(matched == gc_scope_size(tree, child));
}

/* Marks the entries in which an X at `rank` would fill a set. */
static void forbid(const gc_choices *choices, int32_t rank, int32_t set, int32_t *filled) {
    const gc_tree *tree = choices->tree;
    size_t mask = 0;
    for (int32_t k = 0; k < gc_member_count(choices->system, set); k++) {
        int32_t member = tree->ranks[gc_members(choices->system, set)[k]];
        for (int32_t bit = 0; bit < gc_scope_size(tree, rank); bit++)
            mask |= (size_t)(gc_scope(tree, rank)[bit] == member) << bit;
    }
    size_t size = entry_count(tree, rank);
    for (size_t index = mask; index < size; index = (index + 1) | mask) filled[index] = FORBIDDEN;
}

/* The weight of a rank in a constraint, or 0. */
static int32_t weight_at(const gc_choices *choices, int32_t constraint, int32_t rank) {
    for (int32_t k = 0; k < gc_member_count(choices->system, constraint); k++)
        if (gc_members(choices->system, constraint)[k] == choices->tree->order[rank])
            return gc_weight(choices->system, constraint, k);
    return 0;
}

/* The same for any constraint, and for both choices. `sums` has room for the entries. */
static void bar(const gc_choices *choices, int32_t rank, int32_t constraint, int32_t *restrict sums,
                int32_t *restrict empty, int32_t *restrict filled) {
    const gc_tree *tree = choices->tree;
    sums[0] = 0;
    for (int32_t bit = 0; bit < gc_scope_size(tree, rank); bit++) {
        const int32_t weight = weight_at(choices, constraint, gc_scope(tree, rank)[bit]);
        const size_t half = (size_t)1 << bit;
        for (size_t index = 0; index < half; index++)
            sums[half + index] = sums[index] + gc_counted(weight, true);
        for (size_t index = 0; weight < 0 && index < half; index++) sums[index] -= weight;
    }
    const gc_range barred = gc_barred(choices->system, constraint);
    const int32_t own = weight_at(choices, constraint, rank);
    for (size_t index = 0; index < entry_count(tree, rank); index++) {
        empty[index] =
            gc_is_barred(barred, sums[index] + gc_counted(own, false)) ? FORBIDDEN : empty[index];
        filled[index] =
            gc_is_barred(barred, sums[index] + gc_counted(own, true)) ? FORBIDDEN : filled[index];
    }
}

static int32_t plus(int32_t a, int32_t b) {
    return (a | b) < 0 ? FORBIDDEN : a + b;
}

/* Sets `empty` to the greater of each two, and notes which reach it. */
static void choose(int32_t *restrict empty, const int32_t *restrict filled, size_t size,
                   uint8_t *restrict pairs) {
    for (size_t first = 0; first < size; first += PAIRS_PER_BYTE) {
        unsigned byte = 0;
        for (unsigned k = 0; k < PAIRS_PER_BYTE; k++) {
            int32_t without = empty[first + k], with = filled[first + k];
            unsigned pair = (without >= with ? MAY_BE_EMPTY : 0) | (with >= without ? MAY_BE_X : 0);
            byte |= pair << k * PAIR_BITS;
            empty[first + k] = with > without ? with : without;
        }
        pairs[first / PAIRS_PER_BYTE] = (uint8_t)byte;
    }
}

static size_t padded(size_t entries) {
    return entries < PAIRS_PER_BYTE ? PAIRS_PER_BYTE : entries;
}

typedef struct elimination {
    gc_choices *choices;
    int32_t **tables; /* By rank, until the parent has used them. */
    int32_t *filled;
    uint32_t *where;
} elimination;

static gridcert_status fill_table(gc_workspace *space, elimination *self, int32_t rank) {
    gc_choices *choices = self->choices;
    const gc_tree *tree = choices->tree;
    size_t size = entry_count(tree, rank);
    int32_t *empty = NULL, *filled = self->filled;
    int32_t worth = choices->system->sites[tree->order[rank]].worth;
    GC_TAKE(space, empty, padded(size));
    for (size_t index = 0; index < size; index++) filled[index] = worth;
    for (int32_t child = tree->first_child[rank]; child != GC_TREE_NONE;
         child = tree->next_sibling[child]) {
        const int32_t *table = self->tables[child];
        locate(tree, rank, child, self->where);
        for (size_t index = 0; index < size; index++) {
            const int32_t *both = table + self->where[index];
            empty[index] = plus(empty[index], both[0]);
            filled[index] = plus(filled[index], both[1]);
        }
        gc_workspace_release(space, self->tables[child]);
        GC_TRY(gc_workspace_spend(space, size));
    }
    for (int32_t n = tree->first_constraint[rank]; n != GC_TREE_NONE;
         n = tree->next_constraint[n]) {
        if (gc_is_set(choices->system, n)) {
            forbid(choices, rank, n, filled);
            continue;
        }
        bar(choices, rank, n, (int32_t *)self->where, empty, filled);
        GC_TRY(gc_workspace_spend(space, 2 * size));
    }
    choose(empty, filled, padded(size), choices->pairs + choices->starts[rank] / PAIRS_PER_BYTE);
    choices->starts[rank + 1] = choices->starts[rank] + padded(size);
    self->tables[rank] = empty;
    if (size == 1) choices->most = gc_plus(choices->most, empty[0]);
    if (size == 1) gc_workspace_release(space, empty);
    return gc_workspace_spend(space, 3 * size + 150);
}

uint64_t gc_elimination_bytes(const gc_system *system, const gc_tree *tree) {
    enum { BYTES_PER_SITE = 24 };
    uint64_t words = tree->peak_entries + (UINT64_C(2) << tree->width);
    return tree->entries / PAIRS_PER_BYTE + words * sizeof(int32_t) +
           (uint64_t)system->site_count * BYTES_PER_SITE;
}

gridcert_status gc_eliminate(gc_workspace *space, const gc_system *system, const gc_tree *tree,
                             gc_choices *choices) {
    *choices = (gc_choices){.system = system, .tree = tree};
    elimination self = {.choices = choices};
    size_t widest = padded((size_t)1 << tree->width);
    GC_TAKE(space, choices->starts, system->site_count + 1);
    GC_TAKE(space, choices->pairs, tree->entries / PAIRS_PER_BYTE + (size_t)system->site_count);
    GC_TAKE(space, self.tables, system->site_count);
    GC_TAKE(space, self.filled, widest);
    GC_TAKE(space, self.where, widest);
    for (int32_t rank = 0; rank < system->site_count; rank++)
        GC_TRY(fill_table(space, &self, rank));
    gc_workspace_release(space, self.tables);
    gc_workspace_release(space, self.filled);
    gc_workspace_release(space, self.where);
    return GRIDCERT_OK;
}

void gc_choices_release(gc_workspace *space, gc_choices *choices) {
    gc_workspace_release(space, choices->starts);
    gc_workspace_release(space, choices->pairs);
}

/* The choice at a rank, given what the later ranks hold. */
static unsigned choice_in(const gc_choices *choices, int32_t rank, const bool *is_x) {
    const gc_tree *tree = choices->tree;
    size_t index = 0;
    for (int32_t bit = 0; bit < gc_scope_size(tree, rank); bit++)
        index |= (size_t)is_x[tree->order[gc_scope(tree, rank)[bit]]] << bit;
    return choice_at(choices, rank, index);
}

/* Decides the ranks before `end`, the last first, with an X wherever one is optimal. */
static void complete(const gc_choices *choices, int32_t end, bool *is_x) {
    for (int32_t rank = end - 1; rank >= 0; rank--)
        is_x[choices->tree->order[rank]] = choice_in(choices, rank, is_x) & MAY_BE_X;
}

void gc_choices_first(const gc_choices *choices, bool *is_x) {
    complete(choices, choices->system->site_count, is_x);
}

bool gc_choices_next(const gc_choices *choices, bool *is_x) {
    for (int32_t rank = 0; rank < choices->system->site_count; rank++) {
        int32_t site = choices->tree->order[rank];
        if (!is_x[site] || !(choice_in(choices, rank, is_x) & MAY_BE_EMPTY)) continue;
        is_x[site] = false;
        complete(choices, rank, is_x);
        return true;
    }
    return false;
}

/* For each entry of a table, the optimal fillings of the site and those below it. */
typedef struct ways_table {
    mp_limb_t *limbs;
    size_t size; /* Limbs an entry. */
    size_t bits; /* In the greatest entry. */
} ways_table;

/* Borrows the table's limbs. */
static gc_natural entry_of(const ways_table *table, size_t index) {
    mp_limb_t *limbs = table->limbs + index * table->size;
    return (gc_natural){.limbs = limbs, .size = gc_limbs_used(limbs, table->size)};
}

typedef struct counting {
    const gc_choices *choices;
    ways_table *tables; /* By rank. */
    uint32_t *where;
} counting;

/* Multiplies the ways of each choice, which `terms` has side by side, by those of a child. */
static gridcert_status multiply_by(gc_workspace *space, counting *self, int32_t rank, int32_t child,
                                   ways_table *terms) {
    const gc_tree *tree = self->choices->tree;
    const ways_table *factors = &self->tables[child];
    mp_limb_t *product = NULL;
    if (terms->size > 1) GC_TAKE(space, product, terms->size + factors->size);
    locate(tree, rank, child, self->where);
    for (size_t term = 0; term < 2 * entry_count(tree, rank); term++) {
        size_t factor = self->where[term / 2] + term % 2;
        if (!product) {
            terms->limbs[term] *= factors->limbs[factor * factors->size];
            continue;
        }
        const gc_natural a = entry_of(terms, term), b = entry_of(factors, factor);
        const gc_natural *longer = a.size < b.size ? &b : &a, *shorter = a.size < b.size ? &a : &b;
        gc_limbs_multiply(product, longer->limbs, longer->size, shorter->limbs, shorter->size);
        const size_t used = gc_limbs_used(product, a.size + b.size);
        assert(used <= terms->size);
        for (size_t k = 0; k < terms->size; k++) a.limbs[k] = k < used ? product[k] : 0;
        GC_TRY(gc_workspace_spend(space, 20 + terms->size + a.size * b.size));
    }
    gc_workspace_release(space, product);
    gc_workspace_release(space, factors->limbs);
    return gc_workspace_spend(space, 2 * entry_count(tree, rank));
}

static gridcert_status count_table(gc_workspace *space, counting *self, int32_t rank) {
    const gc_tree *tree = self->choices->tree;
    size_t entries = entry_count(tree, rank), bits = 1;
    for (int32_t child = tree->first_child[rank]; child != GC_TREE_NONE;
         child = tree->next_sibling[child])
        bits += self->tables[child].bits;
    ways_table terms = {.size = bits / GMP_NUMB_BITS + 1};
    GC_TAKE(space, terms.limbs, 2 * (uint64_t)entries * terms.size);
    for (size_t index = 0; index < entries; index++) {
        unsigned choice = choice_at(self->choices, rank, index);
        terms.limbs[2 * index * terms.size] = (choice & MAY_BE_EMPTY) != 0;
        terms.limbs[(2 * index + 1) * terms.size] = (choice & MAY_BE_X) != 0;
    }
    for (int32_t child = tree->first_child[rank]; child != GC_TREE_NONE;
         child = tree->next_sibling[child])
        GC_TRY(multiply_by(space, self, rank, child, &terms));

    ways_table *table = &self->tables[rank];
    table->size = terms.size;
    GC_TAKE(space, table->limbs, entries * table->size);
    for (size_t index = 0; index < entries; index++) {
        const mp_limb_t *both = terms.limbs + 2 * index * terms.size;
        mpn_add_n(table->limbs + index * table->size, both, both + terms.size,
                  (mp_size_t)terms.size);
        const gc_natural sum = entry_of(table, index);
        size_t sum_bits = sum.size ? mpn_sizeinbase(sum.limbs, (mp_size_t)sum.size, 2) : 1;
        if (sum_bits > table->bits) table->bits = sum_bits;
        GC_TRY(gc_workspace_spend(space, 10 + terms.size));
    }
    gc_workspace_release(space, terms.limbs);
    return GRIDCERT_OK;
}

static gridcert_status count_tables(gc_workspace *space, counting *self, gc_natural *count) {
    const gc_tree *tree = self->choices->tree;
    int32_t site_count = self->choices->system->site_count;
    GC_TAKE(space, self->tables, site_count);
    GC_TAKE(space, self->where, (size_t)1 << tree->width);
    gc_natural_set_small(count, 1);
    for (int32_t rank = 0; rank < site_count; rank++) {
        GC_TRY(count_table(space, self, rank));
        if (gc_scope_size(tree, rank)) continue;
        const gc_natural root = entry_of(&self->tables[rank], 0);
        gc_natural_multiply(count, &root);
        gc_workspace_release(space, self->tables[rank].limbs);
    }
    gc_workspace_release(space, self->tables);
    gc_workspace_release(space, self->where);
    return GRIDCERT_OK;
}

gridcert_status gc_choices_count(gc_workspace *space, const gc_choices *choices,
                                 gc_natural *count) {
    return count_tables(space, &(counting){.choices = choices}, count);
}
