/* What the library uses of glibc, and Emscripten's C library lacks. Each source starts with it. */
#ifndef PAGE_GLIBC_H
#define PAGE_GLIBC_H

#include <malloc.h>
#include <sched.h>
#include <stddef.h>

/** From gnulib. */
void qsort_r(void *items, size_t count, size_t size,
             int (*compare)(const void *a, const void *b, void *context), void *context);

/* A WebAssembly memory never shrinks. */
#define malloc_trim(kept) ((void)(kept))

/* It fails, which stands for one core. */
#define sched_getaffinity(process, size, cores) (-1)

#endif
