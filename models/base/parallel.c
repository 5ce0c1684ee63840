#include "models/base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    atomic_size_t next;
    atomic_uint workers;
    size_t count;
    gc_job *job;
    void *context;
} loop;

static void *work(void *argument) {
    loop *shared = argument;
    unsigned worker = atomic_fetch_add(&shared->workers, 1);
    for (size_t index; (index = atomic_fetch_add(&shared->next, 1)) < shared->count;)
        shared->job(shared->context, index, worker);
    return NULL;
}

void gc_parallel_for(unsigned threads, size_t count, gc_job *job, void *context) {
    loop shared = {.count = count, .job = job, .context = context};
    pthread_t helpers[GC_MAX_THREADS];
    size_t started = 0;
    while (started + 1 < threads && started + 1 < count && started + 1 < GC_MAX_THREADS &&
           pthread_create(&helpers[started], NULL, work, &shared) == 0)
        started++;
    work(&shared);
    while (started) pthread_join(helpers[--started], NULL);
}
