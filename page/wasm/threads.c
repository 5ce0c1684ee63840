#include "page/wasm/threads.h"

#include <emscripten/fiber.h>

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdalign.h>
#include <stdlib.h>

/* A stack has no guard page here, so it is as large as a native thread's. Locals are saved apart.
 */
enum { STACK_BYTES = 8 << 20, LOCALS_BYTES = 2 << 20, WORKER_LOCALS_BYTES = 1 << 10 };

typedef struct thread {
    alignas(16) char stack[STACK_BYTES];
    char locals[LOCALS_BYTES];
    emscripten_fiber_t fiber;
    void *(*body)(void *argument);
    void *argument;
    const volatile int *awaited; /* It can run while this is NULL, or positive. */
    int has_ended;
    struct thread *next;
} thread;

static thread *threads, *running;
static emscripten_fiber_t worker;

static thread *find_ready(void) {
    thread *each = threads;
    while (each && (each->has_ended || (each->awaited && *each->awaited <= 0))) each = each->next;
    return each;
}

static void hand_over(void) {
    thread *self = running;
    running = find_ready();
    emscripten_fiber_swap(&self->fiber, running ? &running->fiber : &worker);
}

static void await(const volatile int *number) {
    if (*number > 0) return;
    running->awaited = number;
    hand_over();
    running->awaited = NULL;
}

static void run_body(void *argument) {
    thread *self = argument;
    self->body(self->argument);
    self->has_ended = 1;
    hand_over();
}

void page_threads_run(void) {
    static char locals[WORKER_LOCALS_BYTES];
    if (!running) running = find_ready();
    if (!running) return;
    emscripten_fiber_init_from_current_context(&worker, locals, sizeof locals);
    emscripten_fiber_swap(&worker, &running->fiber);
}

void page_threads_pause(void) {
    emscripten_fiber_swap(&running->fiber, &worker);
}

/* The linker's --wrap sends the library's calls to these. */
int __wrap_pthread_create(pthread_t *handle, const pthread_attr_t *attributes,
                          void *(*body)(void *), void *argument);
int __wrap_pthread_join(pthread_t handle, void **result);
int __wrap_sem_post(sem_t *semaphore);
int __wrap_sem_wait(sem_t *semaphore);

int __wrap_pthread_create(pthread_t *handle, const pthread_attr_t *attributes,
                          void *(*body)(void *), void *argument) {
    (void)attributes;
    thread *made = aligned_alloc(alignof(thread), sizeof *made);
    if (!made) return EAGAIN;
    made->body = body;
    made->argument = argument;
    made->awaited = NULL;
    made->has_ended = 0;
    made->next = threads;
    emscripten_fiber_init(&made->fiber, run_body, made, made->stack, sizeof made->stack,
                          made->locals, sizeof made->locals);
    threads = made;
    *handle = (pthread_t)made;
    return 0;
}

int __wrap_pthread_join(pthread_t handle, void **result) {
    (void)result;
    thread **link = &threads;
    while ((pthread_t)*link != handle) link = &(*link)->next;
    thread *joined = *link;
    await(&joined->has_ended);
    for (link = &threads; *link != joined;) link = &(*link)->next;
    *link = joined->next;
    free(joined);
    return 0;
}

/* musl's sem_init keeps the count in the first word. */
int __wrap_sem_post(sem_t *semaphore) {
    semaphore->__val[0]++;
    return 0;
}

int __wrap_sem_wait(sem_t *semaphore) {
    await(semaphore->__val);
    semaphore->__val[0]--;
    return 0;
}
