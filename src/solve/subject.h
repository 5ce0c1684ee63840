/* The text that ties a folder of work to its puzzle, and from which a merge gets the puzzle back:
 * a line `prove LxH`, a line `wrap W`, a shape's rows or the line `triangle` or `hexagon`, an empty
 * line, and a rule file. */
#ifndef GC_WORK_SUBJECT_H
#define GC_WORK_SUBJECT_H

#include <gridcert/board.h>

/** The caller frees `*text`, which is NULL on failure. */
gridcert_status gc_subject_write(const gridcert_board *board, char **text, gridcert_error *error);

/** The caller frees `*board`, which is NULL on failure. `folder` is for messages. */
gridcert_status gc_subject_parse(const char *text, const char *folder, gridcert_board **board,
                                 gridcert_error *error);

#endif
