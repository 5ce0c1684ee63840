/* Local search inside a window, for any run length. */
#ifndef GC_WINDOW_H
#define GC_WINDOW_H

#include "models/support/random.h"
#include "src/propose/canvas.h"

enum { GC_MAX_WINDOW_CELLS = 400 };

/** Working memory. */
typedef struct gc_window gc_window;

/** NULL if there is no memory. Released by free. */
gc_window *gc_window_new(void);

/** Searches `region`, of at most GC_MAX_WINDOW_CELLS, for this many steps with the cells around it
 *  held fixed, and keeps the best filling seen. */
void gc_window_repair(gc_window *window, gc_canvas *canvas, gc_region region, int64_t steps,
                      gc_random *random);

#endif
