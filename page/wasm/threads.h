/* Threads that take turns on the worker's one stack.
 *
 * A page on disk or on a plain host gets no shared memory, and so no real threads. But with
 * `threads` at 1 the library runs one at a time anyway, and hands over only at a semaphore or a
 * join. So those calls are linked to the fibers here, and the schedule is the same as anywhere. */
#ifndef PAGE_THREADS_H
#define PAGE_THREADS_H

/** For the worker: runs the threads until one calls page_threads_pause, or all have ended. */
void page_threads_run(void);

/** For a thread: returns from page_threads_run, and goes on at the next. */
void page_threads_pause(void);

#endif
