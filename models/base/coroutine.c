#include "models/base/coroutine.h"

#include "models/base/budget.h"

/* A signal handler may interrupt the wait. */
static void await(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0) continue;
}

static void hand_back(gc_coroutine *self) {
    self->seconds += gc_now() - self->resumed_at;
    sem_post(&self->paused);
}

static void *run_body(void *argument) {
    gc_coroutine *self = argument;
    self->body(self->context);
    self->has_ended = true;
    hand_back(self);
    return NULL;
}

bool gc_coroutine_resume(gc_coroutine *self, uint64_t slice) {
    if (__builtin_add_overflow(self->slice_end, slice, &self->slice_end))
        self->slice_end = UINT64_MAX;
    if (self->has_ended || self->work >= self->slice_end) return true;
    self->resumed_at = gc_now();
    if (self->has_thread) {
        sem_post(&self->resumed);
    } else {
        sem_init(&self->resumed, 0, 0);
        sem_init(&self->paused, 0, 0);
        self->has_thread = pthread_create(&self->thread, NULL, run_body, self) == 0;
    }
    return self->is_running = self->has_thread;
}

void gc_coroutine_wait(gc_coroutine *self) {
    if (!self->is_running) return;
    await(&self->paused);
    self->is_running = false;
    if (!self->has_ended) return;
    pthread_join(self->thread, NULL);
    sem_destroy(&self->resumed);
    sem_destroy(&self->paused);
}

void gc_coroutine_end(gc_coroutine *self) {
    gc_coroutine_wait(self);
    self->must_end = true;
    if (self->has_thread) gc_coroutine_resume(self, UINT64_MAX);
    gc_coroutine_wait(self);
    self->has_ended = true;
}

void gc_coroutine_spend(gc_coroutine *self, uint64_t work) {
    self->work += work;
    if (self->work < self->slice_end) return;
    hand_back(self);
    await(&self->resumed);
}
