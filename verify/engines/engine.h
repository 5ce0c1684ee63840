/* The one interface of the engines. An engine is a plain function that seeks a board, a bound or
 * both. Nothing that it finds is believed until the checker has seen it. */
#ifndef GC_ENGINES_ENGINE_H
#define GC_ENGINES_ENGINE_H

#include "models/base/budget.h"
#include "models/encode/certificate.h"
#include "verify/engines/shard.h"

#include <gridcert/prove.h>

/** What a search is given besides its board. All may be NULL, and all is borrowed. */
typedef struct gc_given {
    const gridcert_placement *start; /**< It passes gc_check_start. */
    const gridcert_theorem *theorem; /**< The caller's, in place of a stored one. */
    gc_shard *shard;                 /**< Where finished cases are kept. */
    const struct gc_watcher *watcher;
    /* What the boards of one table share. */
    struct gc_lemma_cache *lemmas;
    struct gc_strip_cache *strips;
} gc_given;

/** The bit of a method, in a set of them. */
#define GC_METHOD(name) (1U << GRIDCERT_METHOD_##name)

typedef struct gc_request {
    const gridcert_board *board; /**< In normal form. */
    gridcert_goal goal;
    gc_given given;
    const gridcert_theorem *theorem; /**< The given one, or else the stored one, or else NULL. */
    /** Whose engines may run. Without GC_METHOD(AUTO), the trivial bound does not end the search.
     */
    unsigned methods;
    bool is_hasty;         /**< Whether a rough board is all that the proposer is to give. */
    bool wants_best_board; /**< Whether the proposer's best is wanted, and no start for a proof. */
    bool avoids_theorem;   /**< Whether a proof from nothing is wanted, and will be quick. */
} gc_request;

typedef struct gc_task {
    const gc_request *request;
    const gridcert_board *board; /**< The request's. */
    const gc_budget *budget;
    int64_t upper;    /**< The incumbent's bound, when the engine starts. */
    bool is_held;     /**< Whether the limits leave room for placements on the board. */
    bool has_stretch; /**< Whether the incumbent's board is a stretch. */

    /** The count is the incumbent's at first, and with `needs_placement` so is the placement. While
     * the count is GC_NO_BOARD, that is only the required Xs, and may be illegal. The engine may
     * change all of it, if it is legal and has its count whenever the engine pauses. */
    gc_witness witness;
    /** None at first. While the engine is paused `upper` needs no proof, but must be one that it
     *  would prove if it were ended. */
    gc_bound bound;
    gc_bound spare; /**< None, or a weaker one to check first, if time may not suffice for that. */
    /** If the engine sets it, it is called at each pause to bring those two up to date. */
    void (*on_pause)(void *context);
    void *context;
    int64_t best;    /**< During that call: the incumbent's count. */
    bool heeds_best; /**< The engine sets it if that count serves it as well as the board would. */
    struct gc_lemma_cache **lemmas; /**< Lasts from one start of this engine to the next. */
} gc_task;

typedef struct gc_engine {
    const char *name;
    const char *meaning;
    gridcert_method method;
    bool needs_placement;
    bool takes_general;   /**< Whether it takes a board whose rule is general. */
    bool takes_variables; /**< Whether it takes one whose rule has a depth, too. */
    bool is_verified;     /**< Whether the checker has seen its answers beforehand. */
    /** Constant time. NULL if it takes every board. */
    bool (*applies)(const gc_task *task);
    /** Whether it proves this board in a moment. May be NULL. */
    bool (*is_quick)(const gridcert_board *board);
    /** GRIDCERT_UNDECIDED, with the reason, if a limit stopped it; its findings then count too. */
    gridcert_status (*run)(gc_task *task, gridcert_error *error);
} gc_engine;

/** Whether other runs have a share in the proof, which only cases allow. */
static inline bool gc_is_shared_out(const gc_task *task) {
    return task->request->given.shard && task->request->given.shard->shards > 1;
}

/** Whether a rectangle is so long or large that bounds whose cost does not grow with its size
 *  should come first. */
bool gc_is_large(const gc_task *task);

/** Whether this is a plain rectangle, so long and narrow that its strip is likely to settle it. */
bool gc_is_long_strip(const gridcert_board *board);

/** Makes one of these the task's witness, and takes it over. */
void gc_task_take_placement(gc_task *task, gridcert_placement *placement);
void gc_task_take_stretch(gc_task *task, gc_stretch stretch);

#endif
