/* The jobs of a call. Those that tell a "board" first tell the record "puzzle", but for `judge`. */
#ifndef GC_BINDING_JOBS_H
#define GC_BINDING_JOBS_H

#include "src/binding/call.h"

/** Tells "rule". */
gc_binding_job gc_job_rule;

/** Starts from the drawing, if there is one, and keeps its cases in the folder "work". With
 *  "watch", it tells each new "board" and "standing". Then it tells the best "board", if that is a
 *  given window or no larger than a picture, and the "answer", which has a "certificate" if that is
 *  asked for. */
gc_binding_job gc_job_solve;

/** Tells "count", perhaps "up-to-symmetry" and with a "certificate". */
gc_binding_job gc_job_count;

/** Tells each optimal "board", perhaps "up-to-symmetry": after "skip" of them, at most "limit". */
gc_binding_job gc_job_list;

/** Tells the drawing as a "board", and its "score". That of `judge` has no bounds. An illegal
 *  drawing is GRIDCERT_WRONG. */
gc_binding_job gc_job_score, gc_job_judge;

/** Tells the "picture" of the drawing, which is the window's; under a "caption", and with its fault
 *  if it is "judged". With a "path", it writes that file. */
gc_binding_job gc_job_picture;

/** Tells the "claim" of the "certificate", or of the "certificate-file". */
gc_binding_job gc_job_check;

/** These keep a theorem, and tell "theorem". The first takes a stored one unless it is to "derive",
 *  and is about "triangles", one "height" or all rectangles. The second reads the file "path". */
gc_binding_job gc_job_theorem, gc_job_load;

/** On the lender's theorem: tells the "answer" for a "length" and a "height"; and writes it to
 *  "path", and tells in "saved" whether it "was". */
gc_binding_job gc_job_look_up, gc_job_save;

#endif
