#include "verify/lemma/cache.h"

#include "models/support/random.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 1024 };

typedef struct entry {
    struct entry *next;
    gc_lemma_origin origin;
    gc_step lemma;
} entry;

struct gc_lemma_cache {
    pthread_mutex_t lock;
    entry *buckets[BUCKETS];
};

static void release_lemma(gc_step *lemma) {
    gc_step_clear(lemma);
    free(lemma->board.cells);
}

gc_lemma_cache *gc_lemma_cache_new(void) {
    gc_lemma_cache *cache = calloc(1, sizeof *cache);
    if (cache && pthread_mutex_init(&cache->lock, NULL) == 0) return cache;
    free(cache);
    return NULL;
}

void gc_lemma_cache_free(gc_lemma_cache *cache) {
    if (!cache) return;
    for (size_t k = 0; k < BUCKETS; k++)
        for (entry *item = cache->buckets[k], *next = NULL; item; item = next) {
            next = item->next;
            release_lemma(&item->lemma);
            free(item);
        }
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

static bool is_same_board(const gridcert_board *a, const gridcert_board *b) {
    if (a->length != b->length || a->height != b->height || a->rule->run != b->rule->run)
        return false;
    if (!a->cells || !b->cells) return a->cells == b->cells;
    return memcmp(a->cells, b->cells, (size_t)(a->length * a->height)) == 0;
}

/* The link that holds the lemma, or else the null one where it belongs. Needs the lock. */
static entry **locate(gc_lemma_cache *cache, gc_lemma_origin origin, const gridcert_board *board) {
    uint64_t hash = (uint64_t)(board->length * GC_MAX_STEP_CELLS + board->height);
    for (int64_t k = 0; board->cells && k < board->length * board->height; k++)
        hash = hash * 31 + (unsigned char)board->cells[k];
    entry **link = &cache->buckets[gc_mix(hash) % BUCKETS];
    while (*link &&
           ((*link)->origin.method != origin.method || (*link)->origin.seed != origin.seed ||
            !is_same_board(&(*link)->lemma.board, board)))
        link = &(*link)->next;
    return link;
}

const gc_step *gc_lemma_cache_find(gc_lemma_cache *cache, gc_lemma_origin origin,
                                   const gridcert_board *board) {
    pthread_mutex_lock(&cache->lock);
    const entry *found = *locate(cache, origin, board);
    pthread_mutex_unlock(&cache->lock);
    return found ? &found->lemma : NULL;
}

const gc_step *gc_lemma_cache_add(gc_lemma_cache *cache, gc_lemma_origin origin, gc_step *lemma) {
    pthread_mutex_lock(&cache->lock);
    entry **link = locate(cache, origin, &lemma->board);
    if (!*link && (*link = malloc(sizeof **link)))
        **link = (entry){NULL, origin, *lemma};
    else
        release_lemma(lemma);
    const entry *stored = *link;
    pthread_mutex_unlock(&cache->lock);
    return stored ? &stored->lemma : NULL;
}
