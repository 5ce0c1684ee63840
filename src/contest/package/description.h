/* A package's problem text. */
#ifndef GC_DESCRIPTION_H
#define GC_DESCRIPTION_H

#include "src/contest/problems/problem.h"

/** In plain letters, so that YAML and LaTeX take it as it is. */
const char *gc_description_title(const gc_judge *judge);

/** Appends it as the LaTeX of a Kattis package, or else as Markdown. */
void gc_description_write(const gc_judge *judge, bool is_latex, gc_buffer *text);

#endif
