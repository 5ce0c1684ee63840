#include "verify/engines/strip/engine.h"

#include "verify/engines/strip/strips.h"

#include <stdlib.h>

/* Where a strip is the only bound whose cost does not grow, it soon overtakes the DP. */
enum { LEAST_EXTENT = 32, LEAST_ELONGATION = 4, SIZE_PER_CELL = 1 << 13 };

struct gc_strip_cache {
    pthread_mutex_t lock;
    struct cached_strip {
        gc_exact *exact;
        bool is_out_of_reach;
    } strips[GC_MAX_STRIP_WIDTH + 1][2][2]; /* By width, `is_tall`, and the rule's `is_general`. */
};

gc_strip_cache *gc_strip_cache_new(void) {
    gc_strip_cache *cache = malloc(sizeof *cache);
    if (cache) *cache = (gc_strip_cache){.lock = PTHREAD_MUTEX_INITIALIZER};
    return cache;
}

void gc_strip_cache_free(gc_strip_cache *cache) {
    for (int width = 0; cache && width <= GC_MAX_STRIP_WIDTH; width++)
        for (int k = 0; k < 4; k++) gc_exact_free(cache->strips[width][k / 2][k % 2].exact);
    free(cache);
}

/* A cylinder's strip runs along its axis. */
static bool is_tall(const gridcert_board *board) {
    return board->wrap ? board->wrap == GRIDCERT_WRAP_LENGTH : board->length < board->height;
}

static int64_t width_of(const gridcert_board *board) {
    return is_tall(board) ? board->length : board->height;
}

static int64_t extent_of(const gridcert_board *board) {
    return is_tall(board) ? board->height : board->length;
}

static gc_strip_boards boards_like(const gridcert_board *board) {
    return (gc_strip_boards){board->rule, (int)width_of(board), is_tall(board),
                             .wraps = board->wrap != GRIDCERT_WRAP_NONE};
}

static gridcert_status take_board(gc_task *task, gc_exact *exact, gridcert_error *error) {
    gc_stretch found = {0};
    const gridcert_status status = gc_strip_stretch(
        exact, task->board->rule, extent_of(task->board), task->budget, &found, error);
    if (status)
        free(found.stored);
    else
        gc_task_take_stretch(task, found);
    return status;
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
            gc_exact_solve(boards_like(board), most_size, &budget, &strip->exact, error);
        strip->is_out_of_reach = status && gc_causes_include(&causes, GC_CAUSE_EFFORT);
        GC_TRY(status);
    }
    const int64_t value = gc_strip_value(gc_exact_values(strip->exact), extent_of(board));
    if (value != GC_NO_BOARD) GC_TRY(take_board(task, strip->exact, error));
    gc_buffer_free(&task->bound.proof);
    task->bound.upper = value;
    task->bound.needs_version_3 = task->board->wrap != GRIDCERT_WRAP_NONE;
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

static gridcert_status settle_quickly(gc_task *task, gridcert_error *error) {
    const gridcert_board *board = task->board;
    gc_strip_cache *cache = task->request->given.strips;
    if (!cache) return gc_settle_by_strip(task, GC_STRIP_QUICK, error);
    struct cached_strip *strip =
        &cache->strips[width_of(board)][is_tall(board)][board->rule->is_general];
    pthread_mutex_lock(&cache->lock);
    const gridcert_status status = settle(task, strip, GC_STRIP_QUICK, error);
    pthread_mutex_unlock(&cache->lock);
    return status;
}

/* Otherwise crystals and slabs have their turn before a larger strip. */
static bool has_no_slabs(const gridcert_board *board) {
    return board->rule->is_general || board->wrap != GRIDCERT_WRAP_NONE;
}

static gridcert_status run(gc_task *task, gridcert_error *error) {
    const gridcert_board *board = task->board;
    if (!has_no_slabs(board)) return settle_quickly(task, error);
    if (task->request->given.strips && !settle_quickly(task, error)) return GRIDCERT_OK;
    const uint64_t area = (uint64_t)gc_area(board);
    const uint64_t most_size =
        area < GC_STRIP_LARGE / SIZE_PER_CELL ? area * SIZE_PER_CELL : GC_STRIP_LARGE;
    GC_TRY(gc_foresee_strip(boards_like(board), most_size, task->budget, error));
    return gc_settle_by_strip(task, most_size, error);
}

static bool has_strip(const gridcert_board *board) {
    if (board->cells || board->wrap == GRIDCERT_WRAP_BOTH) return false;
    return width_of(board) <= GC_MAX_STRIP_WIDTH && gc_may_stretch(board);
}

/* A strip that serves a whole table pays for itself on shorter boards. */
static bool applies(const gc_task *task) {
    const gridcert_board *board = task->board;
    const gc_given *given = &task->request->given;
    if (!has_strip(board)) return false;
    if (gc_is_large(task) || (given->strips && gc_is_long_strip(board))) return true;
    return has_no_slabs(board) && !given->shard && extent_of(board) >= LEAST_EXTENT &&
           extent_of(board) >= LEAST_ELONGATION * width_of(board);
}

const gc_engine gc_strip_engine = {"strip",
                                   "solve a long rectangle's width at every length",
                                   GRIDCERT_METHOD_THEOREM,
                                   .takes_general = true,
                                   .applies = applies,
                                   .run = run};
