#include "verify/engines/strip/engine.h"

#include "verify/engines/strip/strips.h"

#include <stdlib.h>

struct gc_strip_cache {
    pthread_mutex_t lock;
    struct cached_strip {
        gc_exact *exact;
        bool is_out_of_reach;
    } strips[2][GC_MAX_STRIP_WIDTH + 1]; /* By `is_tall`, then by width. */
};

gc_strip_cache *gc_strip_cache_new(void) {
    gc_strip_cache *cache = malloc(sizeof *cache);
    if (cache) *cache = (gc_strip_cache){.lock = PTHREAD_MUTEX_INITIALIZER};
    return cache;
}

void gc_strip_cache_free(gc_strip_cache *cache) {
    for (int width = 0; cache && width <= GC_MAX_STRIP_WIDTH; width++)
        for (int is_tall = 0; is_tall < 2; is_tall++)
            gc_exact_free(cache->strips[is_tall][width].exact);
    free(cache);
}

static bool is_tall(const gridcert_board *board) {
    return board->length < board->height;
}

static gridcert_status settle(gc_task *task, struct cached_strip *strip, uint64_t most_size,
                              gridcert_error *error) {
    const gridcert_board *board = task->board;
    if (strip->is_out_of_reach)
        return gc_stop(task->budget, GC_CAUSE_EFFORT, error, "the strip is too wide");
    if (!strip->exact) {
        gc_causes causes;
        const gc_budget budget = gc_budget_watch(task->budget, &causes);
        gridcert_status status =
            gc_exact_solve(board->rule, (int)gc_shorter_side(board), is_tall(board), most_size,
                           &budget, &strip->exact, error);
        strip->is_out_of_reach = status && gc_causes_include(&causes, GC_CAUSE_EFFORT);
        GC_TRY(status);
    }
    const int64_t value = gc_strip_value(gc_exact_values(strip->exact), gc_longer_side(board));
    if (value == GC_NO_BOARD)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "under this rule no such board is legal");
    gc_stretch found = {0};
    const gridcert_status status = gc_strip_stretch(
        strip->exact, board->rule, gc_longer_side(board), task->budget, &found, error);
    if (status) {
        free(found.stored);
        return status;
    }
    gc_task_take_stretch(task, found);
    gc_buffer_free(&task->bound.proof);
    task->bound.upper = value;
    gc_buffer_puts(&task->bound.proof, "proof pieces\n");
    gc_write_strip(gc_exact_values(strip->exact), &task->bound.proof);
    return GRIDCERT_OK;
}

gridcert_status gc_settle_by_strip(gc_task *task, uint64_t most_size, gridcert_error *error) {
    struct cached_strip strip = {0};
    const gridcert_status status = settle(task, &strip, most_size, error);
    gc_exact_free(strip.exact);
    return status;
}

static gridcert_status run(gc_task *task, gridcert_error *error) {
    gc_strip_cache *cache = task->request->given.strips;
    if (!cache) return gc_settle_by_strip(task, GC_STRIP_QUICK, error);
    struct cached_strip *strip = &cache->strips[is_tall(task->board)][gc_shorter_side(task->board)];
    pthread_mutex_lock(&cache->lock);
    const gridcert_status status = settle(task, strip, GC_STRIP_QUICK, error);
    pthread_mutex_unlock(&cache->lock);
    return status;
}

/* A strip that serves a whole table pays for itself on shorter boards. */
static bool applies(const gc_task *task) {
    const gridcert_board *board = task->board;
    if (!gc_is_plain(board) || gc_shorter_side(board) > GC_MAX_STRIP_WIDTH) return false;
    return gc_is_large(task) || (task->request->given.strips && gc_is_long_strip(board));
}

const gc_engine gc_strip_engine = {"strip", "solve a long rectangle's width at every length",
                                   GRIDCERT_METHOD_THEOREM, .applies = applies, .run = run};
