/* A loop spread over threads. */
#ifndef GC_PARALLEL_H
#define GC_PARALLEL_H

#include <stddef.h>

enum { GC_MAX_THREADS = 256 };

/** `worker` is below the number of threads, and no two calls under way share one. */
typedef void gc_job(void *context, size_t index, unsigned worker);

/** Calls `job` once for each index below `count`, handed out in order to at most `threads`
 *  threads, the caller's among them. It cannot fail: where no thread can be started, the caller
 *  does all the work. */
void gc_parallel_for(unsigned threads, size_t count, gc_job *job, void *context);

#endif
