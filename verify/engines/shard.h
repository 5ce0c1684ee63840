/* A proof whose cases are kept on disk, and may be shared out among runs. */
#ifndef GC_WORK_H
#define GC_WORK_H

#include "models/base/store.h"

/** Up to this many shards share the same first splits. */
enum { GC_FEW_SHARDS = 16 };

/** With more than one shard, the prover first splits the board into some cases for each, in a way
 *  that depends on the board and `shards` alone, and numbers those from 0. It takes from the store
 *  every case that is there, proves those others that are its own, and leaves the rest open. */
typedef struct gc_shard {
    gc_store *store;
    int64_t number, shards; /**< From 1; but shard 0, for a merge, owns no case. */

    /* The prover's report. */
    size_t reused;      /**< Finished cases that it took from the store. */
    size_t kept;        /**< Finished cases that it put there. */
    size_t left;        /**< Numbered cases that it left open, as they are another shard's. */
    int64_t first_left; /**< The number of the first of those. */
    bool is_done;       /**< Whether all the cases of its own are finished. */
} gc_shard;

/** The shard that the case with this number belongs to. */
static inline int64_t gc_shard_owner(const gc_shard *shard, int64_t number) {
    return number % shard->shards + 1;
}

#endif
