/* A sheet of placements of one board. */
#ifndef GC_PICTURE_H
#define GC_PICTURE_H

#include "src/picture/sheet.h"

#include <gridcert/picture.h>

/** What gridcert_picture_write draws. It borrows from both arguments. */
gc_sheet gc_picture_sheet(const gridcert_picture *picture, const char *caption);

#endif
