/* Any window of a solved board, even of one that is far too large to hold. */
#ifndef GRIDCERT_VIEW_H
#define GRIDCERT_VIEW_H

#include <gridcert/prove.h>

/** The cells of one placement, which need not be in memory. Threads may share one. */
typedef struct gridcert_view gridcert_view;

/** gridcert_prove_with, and a view of a legal board with `result->lower` Xs. The view borrows from
 *  `result`. It is NULL after a failure, and if a limit left no board to show. */
GRIDCERT_API gridcert_status gridcert_view_prove(const gridcert_board *board, gridcert_goal goal,
                                                 const gridcert_options *options,
                                                 const gridcert_settings *settings,
                                                 gridcert_result *result, gridcert_view **view,
                                                 gridcert_error *error);

/** A view of `placement`, which it borrows. */
GRIDCERT_API gridcert_status gridcert_view_of(const gridcert_placement *placement,
                                              gridcert_view **view, gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_view_free(gridcert_view *view);

/** Copies a window's cells to `cells`, row by row, with no line ends and no terminator. */
GRIDCERT_API gridcert_status gridcert_view_read(const gridcert_view *view, gridcert_window window,
                                                char *cells, gridcert_error *error);

/** Writes a window, of at most GRIDCERT_MAX_WRITTEN_CELLS, as lines of text, in constant memory.
 *  GRIDCERT_UNDECIDED if a limit cuts it off. */
GRIDCERT_API gridcert_status gridcert_view_write(const gridcert_view *view, gridcert_window window,
                                                 const gridcert_options *options, FILE *stream,
                                                 gridcert_error *error);

/** A window, of at most GRIDCERT_MAX_CELLS, as a placement that the caller frees. */
GRIDCERT_API gridcert_status gridcert_view_copy(const gridcert_view *view, gridcert_window window,
                                                gridcert_placement **part, gridcert_error *error);

/** Whether the value by this method is only looked up in a theorem, at once and with no search. */
GRIDCERT_API bool gridcert_is_lookup(const gridcert_board *board, gridcert_method method);

#endif
