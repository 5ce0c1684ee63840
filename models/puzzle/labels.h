/* Drawings under several pieces or tiles. A cell that holds one has a label: a letter, perhaps with
 * a number. The labels are taken out of the text, which leaves a drawing of Xs in any notation, and
 * are then put back on the Xs of its placement. */
#ifndef GC_LABELS_H
#define GC_LABELS_H

#include "models/base/array.h"
#include "models/base/reader.h"
#include "models/puzzle/drawing.h"

typedef struct gc_label {
    char letter;
    int32_t number; /**< 0 if it has none. */
} gc_label;

/** Starts as all zeros. */
typedef struct gc_labels {
    gc_buffer text; /**< With the same lines, and an X for each label. */
    GC_ARRAY(gc_label) list;
} gc_labels;

/** Reads all of the text. It refuses a label that cannot stand in such a drawing. */
gridcert_status gc_labels_take(gc_labels *self, gc_reader *reader, gc_drawing_use use,
                               gridcert_error *error);

/** Replaces `*placement`, which was read from the text, by one with letters and tiles. */
gridcert_status gc_labels_put(const gc_labels *self, gc_drawing_use use,
                              gridcert_placement **placement, gridcert_error *error);

void gc_labels_release(gc_labels *self);

#endif
