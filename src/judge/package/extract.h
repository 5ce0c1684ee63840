/* Makes the files of a package from the texts that are embedded in the library. */
#ifndef GC_EXTRACT_H
#define GC_EXTRACT_H

#include "src/judge/problems/problem.h"

/* A source in src/judge/programs/ becomes a program that stands alone by these rules:
 *
 *   #ifndef PACKAGED ... [#else ...] #endif   leaves only the part after #else;
 *   #include "FILE"                           becomes that file, and "table" the Max-X table;
 *   a statement that starts `if (HAS(name)`   is dropped, unless `name` is the fault asked for.
 */

/** `fault` is NULL for the accepted solution. */
void gc_extract_solution(const gc_judge *judge, const gridcert_fault *fault, gc_buffer *source);

void gc_extract_validator(const gc_judge *judge, gc_buffer *source);

/** The statement as Markdown, or as the LaTeX of a Kattis package. */
void gc_extract_statement(const gc_judge *judge, bool latex, gc_buffer *text);

/** The statement's title. */
void gc_extract_title(const gc_judge *judge, gc_buffer *text);

#endif
