#include "verify/engines/lemma/cache.h"

#include "models/base/random.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 4096, HASH_BASE = 31 };

typedef struct entry {
    struct entry *next;
    gc_lemma_origin origin;
    gc_step lemma;
} entry;

struct gc_lemma_cache {
    pthread_mutex_t lock;
    GC_ARRAY(gridcert_rule *) rules;
    size_t count;
    uint64_t bytes;
    entry *buckets[BUCKETS];
};

gc_lemma_cache *gc_lemma_cache_new(void) {
    gc_lemma_cache *cache = calloc(1, sizeof *cache);
    if (cache && pthread_mutex_init(&cache->lock, NULL) == 0) return cache;
    free(cache);
    return NULL;
}

void gc_lemma_cache_free(gc_lemma_cache *cache) {
    if (!cache) return;
    for (size_t k = 0; k < BUCKETS; k++)
        while (cache->buckets[k]) {
            entry *item = cache->buckets[k];
            cache->buckets[k] = item->next;
            gc_lemma_release(&item->lemma);
            free(item);
        }
    for (size_t k = 0; k < cache->rules.count; k++) gridcert_rule_free(cache->rules.items[k]);
    free((void *)cache->rules.items);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

/* Needs the lock. */
static const gridcert_rule *keep_rule(gc_lemma_cache *cache, const gridcert_rule *rule) {
    for (size_t k = 0; k < cache->rules.count; k++) {
        const gridcert_rule *kept = cache->rules.items[k];
        if (kept->is_general == rule->is_general && kept->depth == rule->depth &&
            gridcert_rule_equal(kept, rule))
            return kept;
    }
    gridcert_rule *copy = gc_rule_copy(rule);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
    if (copy && GC_PUSH(&cache->rules, copy)) return copy;
    gridcert_rule_free(copy);
    return NULL;
}

const gridcert_rule *gc_lemma_cache_rule(gc_lemma_cache *cache, const gridcert_rule *rule) {
    pthread_mutex_lock(&cache->lock);
    const gridcert_rule *kept = keep_rule(cache, rule);
    pthread_mutex_unlock(&cache->lock);
    return kept;
}

static bool is_same_board(const gridcert_board *a, const gridcert_board *b) {
    if (a->length != b->length || a->height != b->height || a->wrap != b->wrap) return false;
    if (a->rule != b->rule) return false;
    if (!a->cells || !b->cells) return a->cells == b->cells;
    return memcmp(a->cells, b->cells, (size_t)(a->length * a->height)) == 0;
}

static bool holds(const entry *item, gc_lemma_origin origin, const gc_step *wanted) {
    if (item->origin.method != origin.method || item->origin.seed != origin.seed) return false;
    if (!is_same_board(&item->lemma.board, &wanted->board)) return false;
    assert(item->lemma.is_window == wanted->is_window);
    return !wanted->is_window || gc_board_system_equal(&item->lemma.system, &wanted->system);
}

/* The link that holds the lemma, or else the null one where it belongs. Needs the lock. */
static entry **locate(gc_lemma_cache *cache, gc_lemma_origin origin, const gc_step *wanted) {
    const gridcert_board *board = &wanted->board;
    uint64_t hash = (uint64_t)(board->length * GC_MAX_STEP_CELLS + board->height);
    for (int k = 0; board->cells && k < gc_step_cells(wanted); k++)
        hash = hash * HASH_BASE + (unsigned char)board->cells[k];
    if (wanted->is_window) hash = hash * HASH_BASE + (uint64_t)wanted->system.constraint_count;
    entry **link = &cache->buckets[gc_mix(hash) % BUCKETS];
    while (*link && !holds(*link, origin, wanted)) link = &(*link)->next;
    return link;
}

const gc_step *gc_lemma_cache_find(gc_lemma_cache *cache, gc_lemma_origin origin,
                                   const gc_step *wanted) {
    pthread_mutex_lock(&cache->lock);
    const entry *found = *locate(cache, origin, wanted);
    pthread_mutex_unlock(&cache->lock);
    return found ? &found->lemma : NULL;
}

const gc_step *gc_lemma_cache_add(gc_lemma_cache *cache, gc_lemma_origin origin, gc_step *lemma) {
    pthread_mutex_lock(&cache->lock);
    entry **link = locate(cache, origin, lemma);
    entry *added = *link ? NULL : malloc(sizeof *added);
    if (added) {
        *added = (entry){.origin = origin, .lemma = *lemma};
        added->lemma.serial = cache->count++;
        cache->bytes += gc_step_bytes(lemma);
        *link = added;
        *lemma = (gc_step){0};
    }
    const entry *stored = *link;
    pthread_mutex_unlock(&cache->lock);
    return stored ? &stored->lemma : NULL;
}

uint64_t gc_lemma_cache_bytes(gc_lemma_cache *cache) {
    pthread_mutex_lock(&cache->lock);
    uint64_t bytes = cache->bytes;
    pthread_mutex_unlock(&cache->lock);
    return bytes;
}
