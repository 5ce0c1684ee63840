/* The parts of the Max-X problem. An input is one or more sizes; with boards, just one. */
#ifndef GC_JUDGE_MAXX_H
#define GC_JUDGE_MAXX_H

#include "src/contest/problems/problem.h"

/** The whole answer for a size that has no legal board. */
#define GC_MAXX_NONE "none\n"

/** One size of an input. */
typedef struct gc_maxx_case {
    int64_t length, height;
    size_t among; /**< How many sizes the input has. */
} gc_maxx_case;

/** Reads size `number` of an input, from 1. `name` is for messages. */
gridcert_status gc_maxx_case_of(const gc_judge *judge, const gc_buffer *input, size_t number,
                                const char *name, gc_maxx_case *found, gridcert_error *error);

gc_buffer gc_maxx_input(int64_t length, int64_t height);

void gc_maxx_choose(const gc_judge *judge, gc_suite *suite);
void gc_maxx_draw_at_random(const gc_judge *judge, gc_random *random, gc_buffer *input);
void gc_maxx_shrink(const gc_judge *judge, const gc_buffer *input, gc_shrinker *shrinker);
gridcert_status gc_maxx_mark(const gc_judge *judge, const gc_test *test, const gc_buffer *output,
                             gridcert_error *error);
gridcert_status gc_maxx_picture(gc_judge *judge, const gc_test *test, const gc_buffer *output,
                                gc_buffer *text, gridcert_error *error);

/** Appends the rows of a window of an optimal board. */
gridcert_status gc_maxx_append_rows(gc_judge *judge, gc_maxx_case size, gridcert_window window,
                                    gc_buffer *text, gridcert_error *error);

#endif
