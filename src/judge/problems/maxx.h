/* Max-X inputs. */
#ifndef GC_JUDGE_MAXX_H
#define GC_JUDGE_MAXX_H

#include "src/judge/problems/problem.h"

/** Appends a certificate for the board of a valid input. It cites the theorem. */
gridcert_status gc_maxx_certify(const gc_buffer *input, gc_buffer *certificate,
                                gridcert_error *error);

#endif
