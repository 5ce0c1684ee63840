/* SVG pictures of boards and of rules. The path "-" is stdout. */
#ifndef GRIDCERT_PICTURE_H
#define GRIDCERT_PICTURE_H

#include <gridcert/prove.h>

enum { GRIDCERT_MAX_SVG_BOARDS = 1000 };

/** A picture being made, of one placement or of a sheet of them. It tells fixed cells from chosen
 *  ones, and shows which edges are joined. */
typedef struct gridcert_picture gridcert_picture;

/** Starts a picture of a window of `board`, which it borrows until it is freed. The window has at
 *  most GRIDCERT_MAX_SVG_CELLS. `*picture` is NULL after a failure. */
GRIDCERT_API gridcert_status gridcert_picture_new(const gridcert_board *board,
                                                  gridcert_window window,
                                                  gridcert_picture **picture,
                                                  gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_picture_free(gridcert_picture *picture);

/** Copies in `part`, which has the window's size, unless the picture would then pass
 *  GRIDCERT_MAX_SVG_BOARDS or GRIDCERT_MAX_SVG_CELLS. If `score` is given, the fault that
 * it names is drawn in red, with rings on the cells that a statement sees from there. */
GRIDCERT_API gridcert_status gridcert_picture_add(gridcert_picture *picture,
                                                  const gridcert_placement *part,
                                                  const gridcert_score *score,
                                                  gridcert_error *error);

/** Writes a picture that has at least one placement. `caption` is any text, or NULL. */
GRIDCERT_API gridcert_status gridcert_picture_write(const gridcert_picture *picture,
                                                    const char *caption, const char *path,
                                                    gridcert_error *error);

/** Draws the tiles, the patterns and the statements that gridcert_rule_write spells out. */
GRIDCERT_API gridcert_status gridcert_rule_svg(const gridcert_rule *rule, const char *path,
                                               gridcert_error *error);

#endif
