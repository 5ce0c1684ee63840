/* The C programs of a package: the texts of src/contest/programs, joined, with the judge's table.
 */
#ifndef GC_SOURCES_H
#define GC_SOURCES_H

#include "src/contest/problems/problem.h"

/** `fault` is NULL for the accepted solution. */
void gc_source_of_solution(const gc_judge *judge, const gridcert_fault *fault, gc_buffer *source);

void gc_source_of_input_validator(const gc_judge *judge, gc_buffer *source);

/** For a problem with boards. It is called as Kattis does, or else as online-judge-tools does. */
void gc_source_of_output_validator(const gc_judge *judge, bool is_for_kattis, gc_buffer *source);

#endif
