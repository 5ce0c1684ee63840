/* A function that runs in slices of counted work. It has a thread of its own, and pauses inside
 * gc_coroutine_spend, so that it needs no code to save its state. */
#ifndef GC_BASE_COROUTINE_H
#define GC_BASE_COROUTINE_H

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/** The owner sets `body` and `context`, and zeroes the rest. It may read all that the body writes
 *  whenever that is paused or has ended. */
typedef struct gc_coroutine {
    void (*body)(void *context);
    void *context;
    uint64_t work;  /**< Spent so far. */
    double seconds; /**< Spent so far, less the pauses. */
    bool has_ended;
    atomic_bool must_end;

    uint64_t slice_end;
    double resumed_at;
    bool has_thread, is_running;
    pthread_t thread;
    sem_t resumed, paused;
} gc_coroutine;

/** Lets the body spend `slice` more, less what it overdrew before, and returns at once. False if no
 *  thread can be started. */
bool gc_coroutine_resume(gc_coroutine *self, uint64_t slice);

/** Waits until the body has paused or ended. */
void gc_coroutine_wait(gc_coroutine *self);

/** Sets `must_end`, which the body has to poll, and waits until it has ended. */
void gc_coroutine_end(gc_coroutine *self);

/** For the body, from one thread at a time: counts work, and pauses if the slice is spent. */
void gc_coroutine_spend(gc_coroutine *self, uint64_t work);

#endif
